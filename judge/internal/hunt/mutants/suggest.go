package mutants

import (
	"cmp"
	"context"
	"encoding/hex"
	"regexp"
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
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/mutate"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/judge/internal/run/toolchain"
)

const (
	mostSuggested = 3
	randomCases   = 200
	mostRebuilt   = 8
	// A mutant that changes every random case, or fails on each, is so many times less likely.
	changeWeight, faultWeight = 4, 50
	// One that is less likely than this share of a suggestion is taken only to fit the tests.
	leastLikely = 0.15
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
	trials          []driver.Trial // those cases
}

var suggestStages = stage.Table[*suggester]{
	stage.Row("the failed test", nil, 8, (*suggester).sieveByFailure),
	stage.Row("the other tests", nil, 2, (*suggester).sieveByTests),
	stage.Row("random cases", nil, 3, (*suggester).tryRandomCases),
	stage.Row("real processes", nil, 6, (*suggester).confirmBest),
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
	slices.SortStableFunc(s.Left, func(a, b mutate.Edit) int { return cmp.Compare(b.Kind.Odds(), a.Kind.Odds()) })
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
	edits, isWrong, wanted := s.Left, map[int]bool{}, clock.Sample(ctx, randomCases)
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
		s.trials = append(s.trials, t)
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
		return s.RandomCases < wanted
	}
	s.Drive(ctx, driver.Search{
		Name: "trying edits on random cases", From: driver.Seeds(s.Inputs.Source, 1, 1+2*int64(wanted)),
		Build: driver.Build{Run: run}, Keep: keep,
	})
	s.Left = slices.DeleteFunc(slices.Clone(edits), func(e mutate.Edit) bool { return isWrong[e.Number] })
	return nil
}

// likelihood weighs a mutant by how often its kind is a real fix. A fix changes few answers, and breaks no rule.
func (s *suggester) likelihood(e mutate.Edit) float64 {
	cases := float64(len(s.trials) + 1)
	changed, faulty := float64(s.changes[e.Number])/cases, float64(s.faults[e.Number])/cases
	return e.Kind.Odds() / (1 + changeWeight*changed) / (1 + faultWeight*faulty)
}

// rebuilt lists the edits of types and sizes that the failure points to: a large number, or a crash.
func (s *suggester) rebuilt(ctx context.Context) (edits []mutate.Edit) {
	c := s.cases[0]
	if largeNumber.Match(c.Answer.Range(0, largestSieved)) {
		edits = s.set.Rebuilt(mutate.Wider)
	}
	if run, _ := s.Referee.Judge(ctx, s.Solution, c); run.Verdict == verdict.RE || c.Input.Size() > largestSieved {
		edits = append(edits, s.set.Rebuilt(mutate.Larger)...)
	}
	return edits[:min(len(edits), mostRebuilt)]
}

var largeNumber = regexp.MustCompile(`\d{10}`)

// confirmBest builds the likeliest mutants one by one, and keeps those that pass as real processes.
// Each line gets one suggestion before any gets two.
func (s *suggester) confirmBest(ctx context.Context) error {
	s.Progress("confirming edits")
	s.Left = append(s.rebuilt(ctx), s.Left...)
	slices.SortStableFunc(s.Left, func(a, b mutate.Edit) int { return cmp.Compare(s.likelihood(b), s.likelihood(a)) })
	var shown []mutate.Edit
	for len(s.Left) > 0 && len(shown) < mostSuggested && ctx.Err() == nil {
		i := max(0, slices.IndexFunc(s.Left, func(e mutate.Edit) bool {
			return !slices.ContainsFunc(shown, func(other mutate.Edit) bool { return other.Line == e.Line })
		}))
		e := s.Left[i]
		if s.Left = slices.Delete(s.Left, i, i+1); s.confirm(ctx, e) {
			from, to := s.set.Describe(e)
			s.Edits, shown = append(s.Edits, result.Edit{Line: e.Line, From: from, To: to}), append(shown, e)
			s.Left = slices.DeleteFunc(s.Left, func(other mutate.Edit) bool {
				return s.likelihood(other) < leastLikely*s.likelihood(e) || e.Number == 0 && other.Line == e.Line
			})
		} else if ctx.Err() != nil {
			s.Untried, s.Tried = s.Untried+1+len(s.Left), max(0, s.Tried-1-len(s.Left))
		}
	}
	s.rememberDisputed(shown)
	return nil
}

// Disputed names the smallest input on which the last suggestions disagree, for judge ask.
const Disputed = "disputed"

func (s *suggester) rememberDisputed(shown []mutate.Edit) {
	var smallest string
	for _, t := range s.trials {
		runs := slices.DeleteFunc(slices.Clone(t.Mutants),
			func(m explore.MutantRun) bool { return !slices.Contains(shown, m.Edit) })
		// Runs that all crash give no answer to choose between.
		answered := slices.IndexFunc(runs, func(m explore.MutantRun) bool { return m.Ending == explore.Finished })
		differs := func(m explore.MutantRun) bool { return !s.Agree(m.Run, runs[answered].Run) }
		if answered >= 0 && slices.ContainsFunc(runs, differs) &&
			(smallest == "" || t.Input.Text.Size() < int64(len(smallest))) {
			smallest = t.Input.Text.String()
		}
	}
	s.Disagree = smallest != ""
	s.Referee.Remember(Disputed, []string{hex.EncodeToString([]byte(smallest))})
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
