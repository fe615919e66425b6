// Package explore searches a problem's inputs for those on which a solution does
// something new. It runs a traced build of the solution, mostly in a worker, so
// what it finds are only candidates: a real process decides any verdict.
package explore

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/judge/internal/run/toolchain"
	"example.com/judgekit/judge/internal/run/workers"
	"example.com/judgekit/tools/worker"
)

// A Hit is what a run did at one site.
type Hit struct {
	Site, Count uint64
	// Orders has a bit for each way in which a comparison came out.
	Orders uint64
}

// These orders lie on the edge of a comparison, where < and <= part.
const (
	oneLess, equal, oneMore = 2, 4, 8
)

// A Trace is a run's hits.
type Trace []Hit

// Steps counts all that a run did.
func (t Trace) Steps() (steps uint64) {
	for _, hit := range t {
		steps += hit.Count
	}
	return steps
}

// CutTrace parts what a traced program printed into its own output and its trace, which may come in pieces.
func CutTrace(printed []byte) (output []byte, trace Trace) {
	for len(printed) > 0 {
		before, rest, _ := bytes.Cut(printed, []byte("\x1etrace"))
		report, after, _ := bytes.Cut(rest, []byte("\x1f"))
		for fields := range slices.Chunk(bytes.Fields(report), 3) {
			var numbers [3]uint64
			for i, field := range fields {
				numbers[i], _ = strconv.ParseUint(string(field), 16, 64)
			}
			trace = append(trace, Hit{numbers[0], numbers[1], numbers[2]})
		}
		output, printed = append(output, before...), after
	}
	return output, trace
}

// A Traced is a solution's traced build, or the solution itself if it can have none.
type Traced struct {
	*Runner
	// Sites is nil if the program is not traced.
	Sites toolchain.Sites
	// Untraced says why it is not traced, or is "".
	Untraced string
}

// Build builds it, and its worker, which Close stops. It is tried on a test's input, if one is given.
func Build(ctx context.Context, r *referee.Referee, solution *build.Program, tests ...inputs.Input) *Traced {
	t := new(Traced)
	if solution.Tools().Tracer == nil {
		t.Untraced = solution.Source.Language.Name + " cannot be traced"
	} else if traced, sites, err := r.Builder.Traced(ctx, solution); err != nil {
		t.Untraced = build.Reason(err, "its traced build failed")
	} else if t.Runner, t.Sites = NewRunner(ctx, r, &workers.Participant{Program: traced}), sites; len(tests) > 0 {
		t.Untraced = t.try(ctx, solution, tests[0].Text)
	}
	if t.Untraced != "" {
		t.Runner, t.Sites = NewRunner(ctx, r, &workers.Participant{Program: solution}), nil
	}
	return t
}

// try says what is wrong with a traced build that leaves no trace where the solution ends well, and stops it.
func (t *Traced) try(ctx context.Context, solution *build.Program, input blob.Blob) string {
	const timeout = 200 * time.Millisecond
	if run := t.Run(ctx, timeout, input)[0]; run.Ending == Unfinished || run.Ending == Finished && run.Trace != nil {
		return ""
	} else if plain, err := t.referee.Observe(ctx, solution, input); err != nil || plain.Failed() {
		return ""
	}
	t.Close()
	return "its traced build does not run here"
}

// Run runs the first of some inputs, and at least one, for up to a time in all.
func (t *Traced) Run(ctx context.Context, allowed time.Duration, texts ...blob.Blob) []Run {
	var requests []worker.Request
	for _, text := range texts {
		requests = append(requests, worker.Request{Input: text.All()})
	}
	return t.RunFirst(ctx, allowed, requests...)
}

// Where names a site's line, as main.go:17, or returns "" if that is not known.
func (t *Traced) Where(site uint64) string {
	if line := t.Sites[site].Line; line > 0 {
		return fmt.Sprintf("%s:%d", filepath.Base(t.Program.Source.Path), line)
	}
	return ""
}
