package suite

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"example.com/judgekit/judge/internal/hunt/checked"
	"example.com/judgekit/judge/internal/hunt/traps"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

// Run returns the job of judge run. source is a file, the name of a test, or "-" for what stdin returns.
func Run(source string, stdin func() io.Reader, display referee.Display) Job {
	return func(t *Task, ctx context.Context) (result.Outcome, error) {
		ran, open := new(result.Ran), stdin
		if source != "-" {
			input, err := t.openInput(ctx, source)
			if err != nil {
				return ran, err
			}
			defer input.Close()
			open = func() io.Reader { return input }
		}
		t.listener.Progress("building")
		solution, err := t.referee.Solution(ctx, t.problem.Solution)
		if err == nil && t.problem.IsInteractive() {
			_, err = t.referee.Helper(ctx, problem.Interact)
		}
		if t.listener.Progress(""); err != nil {
			return ran, err
		}
		shown, input := &resumed{to: display.Stdout}, &watched{from: open()}
		display.Stdout = shown
		outcome, err := t.referee.Live(ctx, solution, input, source != "-", t.rulesOf(source), display)
		if err == nil && outcome.Verdict == verdict.TLE {
			if faster, _ := t.pypyFor(ctx, solution); faster != nil {
				fmt.Fprintln(display.Stderr, "It is too slow under CPython, so it is run again under PyPy.")
				read := bytes.NewReader(outcome.Case.Input.All())
				solution, shown.skip = faster, shown.written
				outcome, err = t.referee.Live(ctx, solution, read, true, t.rulesOf(source), display)
			}
		}
		if input.hasReturn.Load() {
			ran.Notes = []string{"the input's lines end in CR LF, and the CRs were taken out"}
		}
		ran.Python = solution.Python()
		ran.Test = outcome.Result("")
		if err == nil && outcome.Verdict == verdict.RE && !t.suite.Quick && !t.rulesOf(source).AddsInput() {
			t.listener.Progress("RE; looking for the line that crashes")
			ran.Test.Cause = checked.Cause(ctx, t.referee, solution, outcome.Case.Input)
		}
		return ran, err
	}
}

// openInput opens a file, or else a test of any kind.
func (t *Task) openInput(ctx context.Context, source string) (io.ReadCloser, error) {
	for _, path := range []string{source, filepath.Join(t.problem.Dir, source)} {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return os.Open(path)
		}
	}
	if last, isLast, err := t.lastTest(source); err != nil {
		return nil, err
	} else if isLast {
		return os.Open(last.Input)
	} else if _, err := t.openInputs(ctx); err != nil {
		return nil, err
	}
	if !slices.Contains(append(namesOf(t.problem.Tests), t.inputs.Edges()...), source) && !traps.Is(source) {
		return nil, fmt.Errorf("%s: no such file, and %s has no test of that name", source, t.problem.Dir)
	}
	input, err := t.inputOf(ctx, &result.Test{Name: source})
	if err != nil {
		return nil, err
	}
	from, to := io.Pipe()
	go func() {
		_, err := input.Text.WriteTo(to)
		to.CloseWithError(err)
	}()
	return from, nil
}

// watched notices the carriage returns of an input.
type watched struct {
	from      io.Reader
	hasReturn atomic.Bool
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.from.Read(p)
	w.hasReturn.CompareAndSwap(false, bytes.IndexByte(p[:n], '\r') >= 0)
	return n, err
}

// resumed leaves out of a second run's output what the first has shown.
type resumed struct {
	to            io.Writer
	written, skip int
}

func (r *resumed) Write(p []byte) (int, error) {
	skipped := min(r.skip, len(p))
	r.written, r.skip = r.written+len(p), r.skip-skipped
	_, err := r.to.Write(p[skipped:])
	return len(p), err
}
