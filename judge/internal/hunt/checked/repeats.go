package checked

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"slices"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

// repeats runs the checks that compare the plain program with itself.
func (s *Search) repeats(ctx context.Context) []found {
	p := s.Referee.Problem
	if p.IsInteractive() || p.Config.AnyAnswer && !p.Has(problem.Check) { // two outputs that differ may both be right
		return nil
	}
	// This check goes first, since time may run out, and it notices an output that varies too.
	var all []found
	if s.Inputs.HasCases() {
		all = s.run(ctx, s.keepsState, s.trials)
	}
	if p.Has(problem.Check) {
		return all
	}
	varies := s.varies(8) // a smaller input has fewer ways to vary
	if all != nil {
		switch unstable := varies.on(ctx, all[0].Case.From); {
		case unstable == nil:
			return all
		case all[0].Case.From.Doubts != nil: // nothing is promised of an illegal input
			return nil
		default:
			return []found{{unstable[0], varies}}
		}
	}
	if all = s.run(ctx, s.varies(2), toRepeat(ctx, s.trials)); all != nil {
		all[0].check = varies
	}
	return all
}

// toRepeat returns the small trials and a large one. Random values are preferred, since equal ones have no order to vary.
func toRepeat(ctx context.Context, all []*trial) []*trial {
	small := slices.DeleteFunc(slices.Clone(all), func(t *trial) bool { return t.large })
	small = small[:clock.Sample(ctx, len(small))]
	large := slices.IndexFunc(all, func(t *trial) bool { return t.name == making.MaxRandom })
	if large < 0 {
		large = slices.IndexFunc(all, func(t *trial) bool { return t.large })
	}
	if large < 0 {
		return small
	}
	return slices.Insert(small, min(len(small), 3), all[large])
}

// output runs the plain program, and reports whether it ended well.
func (s *Search) output(ctx context.Context, input blob.Blob) (referee.Outcome, bool) {
	s.runs.Add(1)
	outcome, err := s.Referee.Observe(ctx, s.Solution.Program, input)
	return outcome, err == nil && !outcome.Verdict.Against()
}

// differs judges an output with an earlier run's as the answer, and returns it if it is refused.
func (s *Search) differs(ctx context.Context, earlier referee.Outcome, output blob.Blob) (verdict.Decision, bool) {
	decision, err := s.Referee.Check(ctx,
		referee.Case{Input: earlier.Case.Input, Answer: earlier.Output, HasAnswer: true, ByHelper: true}, output)
	// A rule of the output may refuse both alike.
	return decision, err == nil && decision.Verdict == verdict.WA && !compare.Identical(earlier.Output, output) &&
		(decision.Diff != nil || s.Referee.Problem.Has(problem.Check))
}

// varies returns a check that some runs on one input print the same.
func (s *Search) varies(runs int) check {
	return func(ctx context.Context, input blob.Blob) []referee.Outcome {
		first, ok := s.output(ctx, input)
		for i := 1; i < runs && ok; i++ {
			var again referee.Outcome
			if again, ok = s.output(ctx, input); !ok {
				break
			}
			if decision, differs := s.differs(ctx, first, again.Output); differs {
				again.Decision = decision
				return []referee.Outcome{fault(again, result.Unstable, "", "two runs differ at "+decision.Reason,
					"want and got are two runs of this program; look for the order of a map or set, or memory that is not set")}
			}
		}
		return nil
	}
}

// keepsState checks that an input's last case has the same answer alone.
func (s *Search) keepsState(ctx context.Context, input blob.Blob) []referee.Outcome {
	cases := s.Inputs.Cases(input)
	if cases == nil {
		return nil
	}
	last, lone := cases.Len(), blob.Of(cases.Alone(cases.Len()))
	whole, wholeOK := s.output(ctx, input)
	split := referee.NewSplit(cases, whole.Output, func(first blob.Blob) (referee.Outcome, bool) {
		return s.output(ctx, first)
	})
	part := trimmed(split.Part(last))
	alone, aloneOK := s.output(ctx, lone)
	// An output that is the same for one case as for several cannot be divided among them.
	if !wholeOK || !aloneOK || split.Broken || compare.Identical(whole.Output, alone.Output) {
		return nil
	}
	// Blank lines may stand between the cases' answers, but not around a lone one.
	alone.Output = blob.Of(trimmed(alone.Output.All()))
	decision, differs := s.differs(ctx, alone, blob.Of(part))
	label := regexp.MustCompile(fmt.Sprintf(`(?m)^([\pL= ]*#? ?)%d\b`, last))
	if differs && !numberFirst.Match(part) && label.Match(part) {
		decision, differs = s.differs(ctx, alone, blob.Of(label.ReplaceAll(part, []byte("${1}1")))) // as in "Case #2:"
	}
	if !differs || !s.IsLegal(ctx, inputs.Input{Text: lone}) {
		return nil
	}
	whole.Decision = decision
	return []referee.Outcome{fault(whole, result.State, "",
		fmt.Sprintf("case %d has another answer alone, at %s", last, decision.Reason),
		"want is its output alone, and got its output after the other cases; clear what they leave, and read all of each")}
}

var numberFirst = regexp.MustCompile(`^ *[-\d]`)

func trimmed(output []byte) []byte {
	return slices.Concat(bytes.TrimLeft(bytes.TrimRight(output, " \n"), " \n"), []byte("\n"))
}
