// Package checked looks for faults in a solution that has passed its tests, with
// no answers to go by. What it finds are suspects; its runs decide no verdict.
package checked

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/hunt/stage"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

// One fault often causes others, so few are worth showing.
const mostFaults = 3

// A check returns the faults that it finds on one input. One that cannot tell finds nothing.
type check func(ctx context.Context, input blob.Blob) []referee.Outcome

// fault makes one of a run. advice says why it may be harmless.
func fault(run referee.Outcome, kind result.Kind, where, what, advice string) referee.Outcome {
	doubts := verdict.Doubted(verdict.Harmless, advice)
	// A sanitizer's page, and what was printed before it, are of no use.
	return referee.Outcome{Decision: verdict.Decision{
		Verdict: kind.Verdict(), Reason: what, Diff: run.Diff, Doubts: doubts,
	}, Kind: kind, Where: where}
}

// on runs a check, and gives each fault its input.
func (c check) on(ctx context.Context, input inputs.Input) []referee.Outcome {
	faults := c(ctx, input.Text)
	for i := range faults {
		faults[i].Case, faults[i].Doubts = referee.Case{
			Input: input.Text, From: input,
		}, append(faults[i].Doubts, input.Doubts...)
	}
	return faults
}

// A found is a fault, and the check that finds it again.
type found struct {
	referee.Outcome
	check check
}

// A Search is the checks of one solution.
type Search struct {
	*driver.Hunt
	result.Checks
	trials   []*trial
	found    []found
	warnings []*result.Failure // of the compiler

	building sync.WaitGroup
	ofBuild  check
	ofSite   []siteCheck

	runs atomic.Int64
	// These count the checked build's runs that ended well or showed a fault, and the others.
	finished, unfinished atomic.Int64
	ending               atomic.Pointer[string] // how one of the others ended
	unmade               atomic.Pointer[string] // says why a check of the site's system could not be made
}

// The checked build finds most, so it has most of the time. The first stage runs while it is made.
var stages = stage.Table[*Search]{
	stage.Row("repeated runs", nil, 1, (*Search).runRepeats),
	stage.Row("the site's system", nil, 1, (*Search).runSiteChecks),
	stage.Row("the checked build", func(s *Search) bool { return s.Solution.Tools().Checked != nil }, 2,
		(*Search).runCheckedBuild),
}

// Run runs every check that applies, on the tests that have passed, and on random cases if withRandom is set.
func Run(ctx context.Context, h *driver.Hunt, tests []result.Test, withRandom bool) (*Search, error) {
	s, began := &Search{Hunt: h}, time.Now()
	if err := s.chooseTrials(ctx, tests, withRandom); err != nil {
		return nil, err
	}
	s.building.Go(func() {
		s.ofBuild, s.warnings = s.checkedBuild(ctx)
		s.ofSite = s.siteChecks(ctx)
	})
	if skipped, _ := stages.Run(ctx, s); skipped != nil {
		s.LeftOut = int64(len(s.trials))
	}
	s.building.Wait()
	s.Runs, s.Elapsed, s.Failed = s.runs.Load(), time.Since(began), cmp.Or(s.Failed, *cmp.Or(s.unmade.Load(), new("")))
	return s, ctx.Err()
}

func (s *Search) runRepeats(ctx context.Context) error {
	s.found = s.repeats(ctx)
	return nil
}

func (s *Search) runSiteChecks(ctx context.Context) error {
	s.building.Wait()
	for i, site := range s.ofSite {
		s.found = append(s.found, s.run(clock.Share(ctx, 1, len(s.ofSite)-i), site.check, site.trials)...)
	}
	return nil
}

func (s *Search) runCheckedBuild(ctx context.Context) error {
	if s.building.Wait(); s.ofBuild != nil {
		faults := s.run(ctx, s.ofBuild, s.trials)
		s.reportUnfinished()
		// A fault that was found may well be why the output varies.
		s.found = append(faults, slices.DeleteFunc(s.found, func(f found) bool {
			return faults != nil &&
				f.Kind == result.Unstable
		})...)
	}
	return nil
}

// Shrink returns what the checks have found, with each input made small.
func (s *Search) Shrink(ctx context.Context) (suspects []*result.Failure) {
	all := s.found[:min(len(s.found), mostFaults)]
	for i, f := range all {
		suspects = append(suspects, s.suspectOf(clock.Share(ctx, 1, len(all)-i), f))
	}
	for _, warning := range s.warnings[:min(len(s.warnings), mostFaults)] {
		// A run that shows the fault says more than a warning of it.
		if !slices.ContainsFunc(all, func(f found) bool { return f.Where == warning.Where || f.Kind == result.Undefined }) {
			suspects = append(suspects, warning)
		}
	}
	s.Suspects = len(suspects)
	return suspects
}

// run applies a check to trials, and returns for each line the fault with the surest input, and then the smallest.
func (s *Search) run(ctx context.Context, c check, trials []*trial) (all []found) {
	left := int64(len(trials))
	s.Drive(ctx, driver.Search{
		Name: "looking for faults that the tests do not show", Cut: true,
		From: driver.List(trials, func(ctx context.Context, t *trial) (inputs.Input, error) { return t.make(ctx) }),
		Build: driver.Build{Run: func(ctx context.Context, t *driver.Trial) error {
			t.Faults = c.on(ctx, t.Input)
			return nil
		}},
		Keep: func(t driver.Trial) bool {
			for _, f := range t.Faults {
				same := slices.IndexFunc(all, func(other found) bool { return other.Where == f.Where })
				switch {
				case t.Input.Kind != inputs.Stored && !s.IsLegal(ctx, t.Input):
				case f.Kind == result.Unstable && t.Input.Doubts != nil: // nothing is promised of an illegal input
				case same < 0:
					all = append(all, found{f, c})
				case cmp.Or(len(f.Doubts)-len(all[same].Doubts),
					cmp.Compare(f.Case.Input.Size(), all[same].Case.Input.Size())) < 0:
					all[same] = found{f, c}
				}
			}
			left--
			return true
		},
	})
	s.LeftOut = max(s.LeftOut, left)
	return all
}

// suspectOf shrinks a fault's input, and reports it.
func (s *Search) suspectOf(ctx context.Context, f found) *result.Failure {
	first, best := f.Case.From, f.Outcome
	if s.Inputs.MakerName() != "" {
		s.BuildWorkers(ctx)
		best, _ = s.Minimize(ctx, best, func(ctx context.Context, smaller inputs.Input) *referee.Outcome {
			for _, again := range f.check.on(ctx, smaller) {
				if again.Kind == f.Kind && again.Where == f.Where {
					return &again
				}
			}
			return nil
		})
	}
	suspect := s.Referee.FailureOf(ctx, s.Solution,
		fmt.Sprint(first.Name, f.Kind, f.Where), best.Case.From.Test.Input, best)
	if suspect.Name, suspect.Source = first.Name, lang.SourceAt(f.Where); best.Case.Input.Size() < first.Text.Size() {
		suspect.Name += ", shrunk"
	}
	return suspect
}
