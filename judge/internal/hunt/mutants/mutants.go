// Package mutants runs the solution with one small edit at a time. Most real fixes are such an edit.
// So an input on which many mutants differ from the solution is worth asking about, and a mutant that
// passes a test which the solution fails is a lead.
package mutants

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/mutate"
	"example.com/judgekit/judge/internal/run/workers"
	"example.com/judgekit/tools/worker"
)

// A Set is the mutants of a solution that have not been ruled out.
type Set struct {
	Left []mutate.Edit

	*driver.Hunt
	runner *explore.Runner
	set    *mutate.Set
}

// Build builds them all at once, with edits on the lines that are editable. Close stops their worker.
func Build(ctx context.Context, h *driver.Hunt, isEditable func(line int) bool) (*Set, error) {
	program, set, err := h.Referee.Builder.Mutated(ctx, h.Solution.Program, isEditable)
	if err != nil {
		return nil, errors.New(build.Reason(err, "its mutants do not build"))
	}
	runner := explore.NewRunner(ctx, h.Referee, &workers.Participant{Program: program, IsRough: true})
	return &Set{Left: set.Edits, Hunt: h, runner: runner, set: set}, nil
}

func (p *Set) Close() { p.runner.Close() }

// A Baseline is what the solution does on an input with no edit.
type Baseline struct {
	explore.Run
	input   []byte
	steps   uint64
	reached map[int]bool // units
}

// Baseline runs the solution with no edit, for up to a time.
func (p *Set) Baseline(ctx context.Context, input blob.Blob, timeout time.Duration) Baseline {
	b := Baseline{input: input.All(), reached: map[int]bool{}}
	request := worker.Request{Argument: mutate.Edit{}.Argument(math.MaxInt64), Input: b.input}
	b.Run = p.runner.RunFirst(ctx, timeout, request)[0]
	for _, hit := range b.Trace {
		b.reached[int(hit.Site)], b.steps = true, max(b.steps, hit.Count)
	}
	return b
}

const (
	// A mutant counts as looping after this multiple of the solution's steps, plus a constant.
	stepsFactor, spareSteps = 16, 4000
	// This constant is used if the solution itself does not finish.
	blindSteps = 100_000
	// A mutant may also be stuck inside one step. Its timeout is this multiple of the solution's time, plus a
	// constant that covers a worker's batch.
	timeFactor, spareTime = 4, 150 * time.Millisecond
)

// Run runs some mutants on a baseline's input. One that the solution does not reach there needs no run.
// Those that the context leaves no time for are left out.
func (p *Set) Run(ctx context.Context, b Baseline, edits []mutate.Edit) (all []explore.MutantRun) {
	steps := stepsFactor*b.steps + spareSteps
	if b.Ending != explore.Finished {
		steps += blindSteps
	}
	var reached []mutate.Edit
	var requests []worker.Request
	for _, e := range edits {
		if b.reached[e.Unit] || b.Ending == explore.Unfinished {
			reached, requests = append(reached, e), append(requests,
				worker.Request{Argument: e.Argument(steps), Input: b.input})
		} else {
			all = append(all, explore.MutantRun{Edit: e, Run: b.Run})
		}
	}
	for i, run := range p.runner.RunAll(ctx, timeFactor*b.Elapsed+spareTime, requests) {
		all = append(all, explore.MutantRun{Edit: reached[i], Run: run})
	}
	return all
}

// A slot takes so many mutants at once.
const mutantsAtOnce = 24

// Sieve keeps the mutants that pass on a baseline's input. It returns those that there was no time to try.
func (p *Set) Sieve(ctx context.Context, b Baseline, passes func(explore.Run) bool) (untried []mutate.Edit) {
	edits, tried := p.Left, map[int]bool{}
	p.Left = nil
	rest := edits
	ctx, stop := clock.Spend(ctx, 0)
	defer stop()
	p.Drive(context.WithoutCancel(ctx), driver.Search{
		Name: "trying edits",
		From: func(int) func(context.Context) ([]driver.Trial, error) {
			some := rest[:min(len(rest), mutantsAtOnce)]
			if rest = rest[len(some):]; len(some) == 0 || ctx.Err() != nil {
				return nil
			}
			return func(context.Context) ([]driver.Trial, error) {
				return []driver.Trial{{Mutants: p.Run(ctx, b, some)}}, nil
			}
		},
		Keep: func(t driver.Trial) bool {
			for _, mutant := range t.Mutants {
				if tried[mutant.Number] = true; passes(mutant.Run) {
					p.Left = append(p.Left, mutant.Edit)
				}
			}
			return true
		},
	})
	return slices.DeleteFunc(slices.Clone(edits), func(e mutate.Edit) bool { return tried[e.Number] })
}

// Agree reports that two runs finish with the same answer.
func (p *Set) Agree(a, b explore.Run) bool {
	return a.Ending == explore.Finished && b.Ending == explore.Finished &&
		p.Referee.Problem.Rules.Compare.Matches(blob.Of(a.Output), blob.Of(b.Output))
}

// IsRuledOut reports a run that no right program makes, if the input is
// legal: it does not finish, or breaks a sure rule.
func IsRuledOut(h *driver.Hunt, input inputs.Input, run explore.Run) bool {
	if run.Ending != explore.Finished || !h.Inputs.HasOutputRules() {
		return run.Ending != explore.Finished
	}
	breach := h.Inputs.CheckOutput(input.Text, blob.Of(run.Output), h.Referee.Problem.Rules.Compare)
	return breach != nil && breach.Doubts == nil
}
