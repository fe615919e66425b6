package ask

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/hunt/mutants"
	"example.com/judgekit/judge/internal/run/mutate"
	"example.com/judgekit/judge/internal/run/workers"
)

const (
	mostMutants = 250
	// There are only as many mutants as run in this time on one input, so that the pool still fills.
	timePerInput = 20 * time.Millisecond
	// askingTime is what a run costs beyond its own time.
	askingTime = 30 * time.Microsecond
)

// survivors are the mutants that pass the tests. There may be none.
type survivors struct {
	programs *mutants.Set
	edits    []mutate.Edit
	// ruledOut holds the numbers of those that crash or loop on a legal input. They are no fix, and are slow to run.
	ruledOut sync.Map
}

func (s Subject) buildMutants(ctx context.Context) (n *survivors, err error) {
	// With a process for each run, too few would fit in the time.
	program := s.Solution.Program
	if n = new(survivors); program.Tools().Mutator != nil && s.Referee.WhyNoWorker()+workers.Lacks(program) == "" {
		n.programs, err = mutants.Build(ctx, s.Hunt, s.IsUsers)
	}
	return n, err
}

func (n *survivors) close() {
	if n.programs != nil {
		n.programs.Close()
	}
}

// sieve keeps the mutants that agree with the solution on the answered tests. It runs the quickest test first.
func (n *survivors) sieve(ctx context.Context, answered []candidate) {
	p := n.programs
	if p == nil {
		return
	}
	fastest := time.Duration(0)
	for _, c := range slices.SortedFunc(slices.Values(answered), func(a, b candidate) int {
		return cmp.Compare(a.steps, b.steps)
	}) {
		if c.run.Ending != explore.Finished || fastest > 0 && clock.IsOver(ctx) {
			continue
		} else if b := p.Baseline(ctx, c.input.Text, slowRun); b.Ending == explore.Finished {
			untried := p.Sieve(ctx, b, func(run explore.Run) bool { return p.Agree(run, b.Run) })
			if fastest > 0 { // they have passed one test at least
				p.Left = append(p.Left, untried...)
			}
			fastest = min(cmp.Or(fastest, time.Hour), b.Elapsed+askingTime)
		}
	}
	if fastest > 0 || answered == nil {
		n.edits = mutate.Thin(p.Left, min(mostMutants, int(timePerInput/max(fastest, askingTime))))
	}
}

// run runs the mutants on a trial that the traced build has finished.
func (n *survivors) run(ctx context.Context, t *driver.Trial) error {
	n.runWhere(ctx, t, func(e mutate.Edit) bool {
		_, isOut := n.ruledOut.Load(e.Number)
		return !isOut
	})
	return nil
}

// runOnly runs the mutants that a question was chosen to tell from the solution.
func (n *survivors) runOnly(ctx context.Context, t *driver.Trial, features []explore.Feature) {
	n.runWhere(ctx, t, func(e mutate.Edit) bool { return slices.Contains(features, differs(e)) })
}

func (n *survivors) runWhere(ctx context.Context, t *driver.Trial, isWanted func(mutate.Edit) bool) {
	wanted := slices.DeleteFunc(slices.Clone(n.edits), func(e mutate.Edit) bool { return !isWanted(e) })
	if len(wanted) == 0 || t.Traced.Ending != explore.Finished || isLongAnswer(t.Traced.Output) {
		return
	}
	limited, cancel := context.WithTimeout(ctx, clock.Timeout(ctx, slowRun))
	defer cancel()
	b := n.programs.Baseline(limited, t.Input.Text, slowRun)
	if n.programs.Agree(b.Run, t.Traced) && b.Elapsed < timePerInput {
		t.Mutants = n.programs.Run(limited, b, wanted)
	}
}

func differs(e mutate.Edit) explore.Feature {
	return explore.Feature{Kind: explore.Differs, Site: uint64(e.Number)}
}

// featuresOf lists the mutants that give another answer in a trial.
func (n *survivors) featuresOf(t driver.Trial) (all []explore.Feature) {
	for _, mutant := range t.Mutants {
		switch {
		case n.programs.Agree(mutant.Run, t.Traced):
		case !mutants.IsRuledOut(n.programs.Hunt, t.Input, mutant.Run):
			all = append(all, differs(mutant.Edit))
		case t.Input.Doubts == nil || mutant.Ending == explore.Unfinished:
			n.ruledOut.Store(mutant.Number, true)
		}
	}
	return all
}

// commonestPlace names the line with the most mutants that a question tells from the solution.
func (n *survivors) commonestPlace(features []explore.Feature) string {
	counts, commonest := map[int]int{}, mutate.Edit{}
	for _, e := range n.edits {
		if slices.Contains(features, differs(e)) {
			if counts[e.Line]++; counts[e.Line] > counts[commonest.Line] {
				commonest = e
			}
		}
	}
	return fmt.Sprint(filepath.Base(n.programs.Solution.Source.Path), ":", commonest.Line)
}
