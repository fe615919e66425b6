package referee

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/model/measured"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/proc"
)

// A Display shows a run as it goes.
type Display struct {
	Stdout, Stderr io.Writer
	// Said is given each piece of a conversation with an interactor.
	Said func(bySolution bool, text []byte)
}

// Live runs a solution under the real limits, shows what it prints, and checks none
// of it but through an interactor. The outcome's case has the input that was read.
// An input that is not whole yet is passed on as it comes.
func (r *Referee) Live(ctx context.Context, solution *Solution,
	input io.Reader, isWhole bool, rules *problem.Rules, display Display) (Outcome, error) {
	program, config, waits := solution.Program, r.Problem.Config, new(clock.Stopwatch)
	limits, c := r.Limits(program), Case{LimitsOnly: true, Rules: rules}
	w := r.newWorkspace()
	defer w.close()
	spec := r.solverSpec(w, program, limits, c)
	spec.Precise, spec.Excused = true, waits.Total
	spec.Stdout, spec.Stderr = timedWriter{waits, display.Stdout}, timedWriter{waits, ownPaths{program, display.Stderr}}
	feed := &feed{record: blob.Spool{Dir: w.scratch.Dir}, done: make(chan struct{})}
	isOnStdin := config.Input == "" && !r.Problem.IsInteractive()
	if isOnStdin && !isWhole {
		w.try(func() (err error) {
			spec.Stdin, feed.to, err = os.Pipe()
			return err
		})
		defer feed.to.Close()
	}
	go feed.copy(timedReader{waits, input})
	if feed.to == nil { // the whole input is taken before the run starts
		select {
		case <-feed.done:
		case <-ctx.Done():
		}
		c.Input, w.err = feed.finish(cmp.Or(w.err, ctx.Err()))
		if isOnStdin {
			spec.Stdin = r.stdinOf(w, c.Input)
		} else {
			spec.Excused = nil
		}
	}
	var e execution
	w.useFiles(&spec, config, c.Input)
	w.try(func() (err error) {
		if !r.Problem.IsInteractive() {
			e.run, err = proc.Run(ctx, spec)
		} else if _, err = r.Helper(ctx, problem.Interact); err == nil {
			c.LimitsOnly = false
			e, err = r.converse(ctx, w, spec, c, &transcript{said: display.Said})
		}
		return err
	})
	if feed.to != nil {
		if e.run.Stopped == measured.CPULimit { // it may be run again, under another interpreter
			feed.drain()
		}
		c.Input, w.err = feed.finish(w.err)
	}
	if written, err := w.written(spec.OutputFile); err == nil {
		written.WriteTo(display.Stdout)
	} else if config.Output != "" {
		e.checked = &verdict.Decision{Verdict: verdict.WA, Reason: "nothing was written to " + string(config.Output)}
	}
	if w.err != nil {
		return Outcome{}, w.err
	}
	return r.decide(ctx, e, limits, program, c)
}

const drainTime = time.Second

// A feed passes input on as it comes, and keeps a copy. Its source may never end.
type feed struct {
	to       *os.File
	done     chan struct{}
	mu       sync.Mutex
	record   blob.Spool
	err      error
	finished bool
}

func (f *feed) copy(from io.Reader) {
	defer close(f.done)
	err := textfile.Copy(f, from)
	f.mu.Lock()
	f.err = err
	f.mu.Unlock()

	f.to.Close()
}

func (f *feed) Write(p []byte) (n int, err error) {
	f.mu.Lock()
	if n, err = 0, os.ErrClosed; !f.finished {
		n, err = f.record.Write(p)
	}
	f.mu.Unlock()
	f.to.Write(p) // a solution need not read it all
	return n, err
}

// drain takes in what the solution left unread, unless its source does not end.
func (f *feed) drain() {
	f.to.Close()
	select {
	case <-f.done:
	case <-time.After(drainTime):
	}
}

// finish returns the input so far, and the first error.
func (f *feed) finish(earlier error) (blob.Blob, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.finished = true
	input, err := f.record.Finish()
	if f.err != nil {
		err = fmt.Errorf("the input: %w", f.err)
	}
	return input, cmp.Or(earlier, err)
}

// These count the time in which a run may be waiting for a person or a pipe.
type timedReader struct {
	watch *clock.Stopwatch
	from  io.Reader
}

func (r timedReader) Read(p []byte) (int, error) {
	defer r.watch.Start()()
	return r.from.Read(p)
}

type timedWriter struct {
	watch *clock.Stopwatch
	to    io.Writer
}

func (w timedWriter) Write(p []byte) (int, error) {
	defer w.watch.Start()()
	return w.to.Write(p)
}

// ownPaths names the user's files in a trace.
type ownPaths struct {
	program *build.Program
	to      io.Writer
}

func (w ownPaths) Write(p []byte) (int, error) {
	text := string(p)
	if slices.ContainsFunc(w.program.Source.Language.Extensions, func(extension string) bool {
		return strings.Contains(text, extension)
	}) {
		text = w.program.OwnPaths(text)
	}
	_, err := io.WriteString(w.to, text)
	return len(p), err
}
