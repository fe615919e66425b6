package mutants

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/hunt/stage"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/mutate"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/judge/internal/run/toolchain"
)

const (
	mostSuggested = 3
	randomCases   = 200
	// A larger test is run only on the few mutants that get as far as being confirmed.
	largestSieved = 16 << 10
)

// A suggester looks for the mutants that mend one failure.
type suggester struct {
	*Set
	*result.Suggested
	cases []referee.Case // the failed one first
	// changes and faults count, for each mutant, the random cases on which it differs from the solution, and those on
	// which it is ruled out.
	changes, faults map[int]int
}

var suggestStages = stage.Table[*suggester]{
	stage.Row("the failed test", nil, 8, (*suggester).sieveByFailure),
	stage.Row("the other tests", nil, 2, (*suggester).sieveByTests),
	stage.Row("random cases", nil, 3, (*suggester).tryRandomCases),
	stage.Row("real processes", nil, 4, (*suggester).confirmBest),
}

// Suggest looks for mutants that pass an input which the solution fails, and every test with an answer.
func Suggest(ctx context.Context, h *driver.Hunt, failed inputs.Input,
	isEditable func(line int) bool) *result.Suggested {
	if h.Referee.Problem.IsInteractive() {
		return &result.Suggested{WhyNot: "the problem is interactive"}
	}
	ctx, stop := clock.Spend(ctx, 0) // the user is waiting, so builds count too
	defer stop()
	s, err := &suggester{Suggested: new(result.Suggested), changes: map[int]int{}, faults: map[int]int{}}, error(nil)
	if s.Set, err = Build(ctx, h, isEditable); err == nil {
		defer s.Close()
		err = s.loadCases(ctx, failed)
	}
	if clock.IsOver(ctx) {
		return &result.Suggested{WhyNot: "building the mutants and loading the tests took too long"}
	} else if err != nil {
		return &result.Suggested{WhyNot: err.Error()}
	}
	suggestStages.Run(ctx, s)
	return s.Suggested
}

func (s *suggester) sieveByFailure(ctx context.Context) error {
	slices.SortStableFunc(s.Left, func(a, b mutate.Edit) int { return cmp.Compare(a.Kind, b.Kind) })
	s.Tried = len(s.Left)
	s.Untried = len(s.sieve(ctx, s.cases[0]))
	s.Tried -= s.Untried
	return nil
}

func (s *suggester) sieveByTests(ctx context.Context) error {
	for _, c := range s.cases[1:] {
		if c.Input.Size() <= largestSieved && len(s.Left) > 0 && !clock.IsOver(ctx) {
			untried := s.sieve(ctx, c)
			s.Left = append(s.Left, untried...)
		}
	}
	return nil
}

func (s *suggester) loadCases(ctx context.Context, failed inputs.Input) error {
	c, err := s.Referee.CaseOf(ctx, failed, s.Referee.CachedAnswer)
	s.cases = []referee.Case{c}
	isStored := false
	for _, test := range s.Referee.Problem.TestsBySize() {
		var input inputs.Input
		if err == nil {
			input, err = s.Inputs.OfTest(ctx, test)
		}
		if err == nil {
			c, err = s.Referee.CaseOf(ctx, input, s.Referee.CachedAnswer)
		}
		if err == nil && !isStored && compare.Identical(input.Text, failed.Text) {
			s.cases[0], isStored = c, true
		} else if err == nil {
			s.cases = append(s.cases, c)
		}
	}
	s.Tests = len(s.cases)
	return err
}

// passes returns the check of a case's runs. It remembers outputs, as many mutants print the same.
func (s *suggester) passes(ctx context.Context, c referee.Case) func(explore.Run) bool {
	known := map[string]bool{}
	return func(run explore.Run) bool {
		if _, isKnown := known[string(run.Output)]; !isKnown && run.Ending == explore.Finished {
			decision, err := s.Referee.Check(ctx, c, blob.Of(run.Output))
			known[string(run.Output)] = err == nil && !decision.Failed()
		}
		return run.Ending == explore.Finished && known[string(run.Output)]
	}
}

func (s *suggester) sieve(ctx context.Context, c referee.Case) (untried []mutate.Edit) {
	return s.Sieve(ctx, s.Baseline(ctx, c.Input, time.Second), s.passes(ctx, c))
}

// tryRandomCases drops the mutants that a right program refutes, and counts the answers that each one changes.
func (s *suggester) tryRandomCases(ctx context.Context) error {
	if len(s.Left) == 0 || s.Inputs.MakerName() == "" || s.Inputs.Prepare(ctx, 1) != nil {
		return nil
	}
	ctx, stop := clock.Spend(ctx, 0)
	defer stop()
	edits, isWrong := s.Left, map[int]bool{}
	run := func(ctx context.Context, t *driver.Trial) (err error) {
		if t.Case, err = s.Referee.CaseOf(ctx, t.Input, s.Referee.CachedAnswer); err == nil {
			b := s.Baseline(ctx, t.Input.Text, spareTime)
			if t.Traced = b.Run; b.Ending != explore.Unfinished {
				t.Mutants = s.Run(ctx, b, edits)
			}
		}
		return err
	}
	keep := func(t driver.Trial) bool {
		if ctx.Err() != nil { // its runs may have been cut short
			return false
		}
		passes, isSure := s.passes(ctx, t.Case), t.Input.Doubts == nil
		for _, mutant := range t.Mutants {
			if !s.Agree(mutant.Run, t.Traced) {
				s.changes[mutant.Number]++
			}
			if t.Case.HasAnswer && !passes(mutant.Run) || !t.Case.HasAnswer && IsRuledOut(s.Hunt, t.Input, mutant.Run) {
				s.faults[mutant.Number]++
				isWrong[mutant.Number] = isWrong[mutant.Number] || t.Case.HasAnswer ||
					isSure && mutant.Ending == explore.Crashed
			}
		}
		if t.Case.HasAnswer && len(t.Mutants) == len(edits) {
			s.RandomCases++
		}
		return s.RandomCases < randomCases
	}
	s.Drive(ctx, driver.Search{
		Name: "trying edits on random cases", From: driver.Seeds(s.Inputs.Source, 1, 1+2*randomCases),
		Build: driver.Build{Run: run}, Keep: keep,
	})
	s.Left = slices.DeleteFunc(slices.Clone(edits), func(e mutate.Edit) bool { return isWrong[e.Number] })
	return nil
}

// confirmBest builds the likeliest mutants one by one, and keeps those that pass as real processes. A fix is likely
// to change few answers. Each line gets one suggestion before any gets two.
func (s *suggester) confirmBest(ctx context.Context) error {
	s.Progress("confirming edits")
	slices.SortStableFunc(s.Left, func(a, b mutate.Edit) int {
		return cmp.Or(s.faults[a.Number]-s.faults[b.Number],
			s.changes[a.Number]-s.changes[b.Number], cmp.Compare(a.Kind, b.Kind))
	})
	isShown := map[int]bool{}
	for len(s.Left) > 0 && len(s.Edits) < mostSuggested && ctx.Err() == nil {
		i := max(0, slices.IndexFunc(s.Left, func(e mutate.Edit) bool { return !isShown[e.Line] }))
		e := s.Left[i]
		if s.Left = slices.Delete(s.Left, i, i+1); s.confirm(ctx, e) {
			from, to := s.set.Describe(e)
			s.Edits, isShown[e.Line] = append(s.Edits, result.Edit{Line: e.Line, From: from, To: to}), true
		} else if ctx.Err() != nil {
			s.Untried += 1 + len(s.Left)
			s.Tried -= 1 + len(s.Left)
		}
	}
	return nil
}

func (s *suggester) confirm(ctx context.Context, e mutate.Edit) bool {
	plain := s.Solution.Program
	program, err := s.Referee.Builder.Variant(ctx, plain,
		toolchain.Variant{Edit: func([]byte) []byte { return s.set.Apply(e) }})
	return err == nil && !slices.ContainsFunc(s.cases, func(c referee.Case) bool {
		outcome, err := s.Referee.Judge(ctx, &referee.Solution{Program: program}, c)
		return err != nil || outcome.Failed()
	})
}
