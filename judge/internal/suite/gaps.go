package suite

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/hunt/stress"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
)

// addGaps says what a run did not check.
func (t *trial) addGaps(ctx context.Context) error {
	judged := t.judged
	if judged.Failed() {
		judged.Gaps = t.forecastGaps(ctx)
		return nil
	}
	judged.Gaps = slices.Concat(formatGaps(judged), t.otherAnswerGaps(), t.answersGaps(ctx, judged),
		skippedGaps(judged.Stress))
	if t.suite.Only == "" {
		judged.Gaps = slices.Concat(judged.Gaps, t.sizeGaps(), t.timeGaps(), t.forecastGaps(ctx), checksGaps(judged.Checks))
	}
	return nil
}

func (t *trial) addStressGaps(context.Context) error {
	judged := t.judged
	if judged.Failed() {
		return nil
	}
	judged.Gaps = slices.Concat(formatGaps(judged), t.otherAnswerGaps(), skippedGaps(judged.Stress), t.hunt.TracingGaps())
	if judged.Stress.Slowest != nil {
		judged.Gaps = append(judged.Gaps, t.guessGaps()...)
	} else if t.editsOnly() {
		judged.Gaps = append(judged.Gaps, result.Gap{Kind: result.SizeGap,
			Reason: "The inputs were only stored ones with values changed.",
			Advice: "Write " + filepath.Join(t.problem.Dir, problem.FormatName)})
	}
	return nil
}

func (t *Task) answersGaps(ctx context.Context, judged *result.Judged) []result.Gap {
	tally, random := judged.Tally(), judged.Stress
	unanswered := tally.Unchecked + tally.WithinLimits
	gap := result.Gap{Kind: result.AnswersGap, Rerun: newHelper(problem.Brute)}
	tests := fmt.Sprintf("The answers to %s were not checked", units.Plural(unanswered, "test"))
	if unanswered == 1 {
		tests = "The answer to 1 test was not checked"
	}
	switch {
	case random != nil && random.Against == "" || random == nil && unanswered > 0 && !t.hasRightProgram(ctx):
		gap.Reason = "No other answer was checked."
		if tally.Passed == 0 {
			gap.Reason = "No answer was checked."
		}
		if !t.problem.IsInteractive() && (t.inputs.Format != nil || len(t.problem.Tests) > 0) {
			gap.Rerun = &result.Rerun{Verb: "ask"}
		}
		if t.inputs.HasOutputRules() {
			gap.Reason = strings.TrimSuffix(gap.Reason, ".") + ", beyond the output's rules."
		}
	case random == nil && t.inputs.MakerName() != "" && !stress.Possible(ctx, t.referee, t.inputs):
		gap.Reason = "No random case was run, since nothing could check its answer."
	case unanswered == 0:
		return nil
	case tally.WithinLimits == 0:
		gap.Reason, gap.Rerun, gap.Advice = tests+
			".", nil, `Add each test's NAME.out, or answer = "reference" to a [[generate]] test.`
	case t.problem.Has(problem.Reference):
		gap.Reason, gap.Rerun = tests+", as the right program did not finish them.", nil
		gap.Advice = "Use a faster one, or give it more time with --strict."
		if t.suite.Strict {
			gap.Advice = "Use a faster one."
		}
	default:
		gap.Reason, gap.Rerun = tests+", as brute/ did not finish them.", newHelper(problem.Reference)
	}
	return []result.Gap{gap}
}

func (t *Task) otherAnswerGaps() []result.Gap {
	if !t.referee.SawOtherAnswer() {
		return nil
	}
	reason := "Several answers are right. With no check/, another answer was only held to the rules."
	if !t.inputs.HasOutputRules() {
		reason = "Several answers are right. With no check/, an output that differs from the answer was not checked."
	}
	return []result.Gap{{Kind: result.AnswersGap, Reason: reason, Rerun: newHelper(problem.Check)}}
}

func newHelper(role problem.Role) *result.Rerun {
	return &result.Rerun{Verb: "new", Flags: "--helper " + string(role)}
}

func (t *Task) hasRightProgram(ctx context.Context) bool {
	return t.problem.Has(problem.Brute) || t.problem.Has(problem.Reference) || t.referee.NeedsNoAnswer(ctx)
}

// skippedGaps counts the random inputs that the right program crashed on. Those that
// it is too slow for are to be expected, and count only if no other was left.
func skippedGaps(random *result.Stress) []result.Gap {
	switch {
	case random == nil:
	case random.Skipped.Crashed > 0:
		reason := fmt.Sprintf("It skipped %s, on which %s.",
			units.Plural(random.Skipped.Crashed, "random input"), random.Skipped.How)
		advice := "If they are not legal, add the missing fact to " + problem.FormatName + "."
		return []result.Gap{{Kind: result.AnswersGap, Reason: reason, Advice: advice}}
	case random.Skipped.Illegal > 10*random.Cases:
		return []result.Gap{{Kind: result.AnswersGap, Reason: "Nearly every random input was called illegal.",
			Rerun: newHelper(problem.Gen)}}
	case random.Skipped.Slow > 0 && (random.Cases == 0 || random.Against == ""):
		return []result.Gap{{Kind: result.AnswersGap,
			Reason: "The right program was too slow for every input.", Advice: "Use a faster one."}}
	}
	return nil
}

const guessesShown = 2

func (t *trial) sizeGaps() (gaps []result.Gap) {
	f := t.inputs.Format
	if f == nil {
		if t.hasLargeTest() || t.inputs.HasOwnLarge() || !t.isFull() && !t.editsOnly() {
			return nil
		}
		reason := "No large test was run, since nothing gives the input's bounds."
		return []result.Gap{
			{Kind: result.SizeGap, Reason: reason, Advice: "Write " + filepath.Join(t.problem.Dir, problem.FormatName)},
		}
	}
	if !t.isFull() {
		return nil
	}
	reached, gaps := t.inputs.StoredSizes(), t.guessGaps()
	for _, test := range t.judged.Tests {
		reached = meaning.Raise(reached, test.Sizes...)
	}
	// The user's own large tests are the way to stand in for those.
	refused := slices.DeleteFunc(t.refused, func(name string) bool { return name == making.Min })
	if len(refused) > 0 && !t.hasLargeTest() {
		refuser := "brute/"
		if t.inputs.Validator != nil {
			refuser = "validate/"
		}
		reason := fmt.Sprintf("%s refuses %s, such as %s.", refuser, units.Plural(len(refused), "large test"), refused[0])
		return append(gaps, result.Gap{Kind: result.SizeGap, Reason: reason, Rerun: newHelper(problem.Gen)})
	}
	for _, bound := range f.Input.Greatest() {
		i := slices.IndexFunc(reached, func(size meaning.Size) bool { return size.Name == bound.Name })
		if i < 0 || !reached[i].IsNear(bound.Value) {
			reason := fmt.Sprintf("No test has %v, as the bounds allow.", bound)
			if i >= 0 {
				reason = fmt.Sprintf("The largest test has %v, and the bounds allow %s.",
					reached[i], units.Count(bound.Value))
			}
			advice := "Add a larger test, or the fact that keeps it smaller to " + f.Path
			return append(gaps, result.Gap{Kind: result.SizeGap, Reason: reason, Advice: advice})
		}
	}
	return gaps
}

func (t *Task) guessGaps() (gaps []result.Gap) {
	if t.inputs.OnlyGenerates() {
		return nil
	}
	guesses := t.inputs.Format.Guesses()
	slices.SortStableFunc(guesses, func(a, b format.Guess) int { return cmp.Compare(a.Kind, b.Kind) })
	for _, guess := range guesses[:min(len(guesses), guessesShown)] {
		reason := fmt.Sprintf("The largest test has %v, which is a guess.", guess.Size)
		if guess.Kind == format.OfValue {
			reason = fmt.Sprintf("The tests have %s up to %s, which is a guess.", guess.Name, units.Count(guess.Value))
		}
		gaps = append(gaps, result.Gap{Kind: result.SizeGap, Reason: reason, Advice: "See " + guess.Line.Where()})
	}
	return gaps
}

func (t *Task) hasLargeTest() bool {
	return slices.ContainsFunc(t.problem.Tests, func(test problem.Test) bool {
		return test.Size() >= problem.LargeInput
	})
}

// timeGaps names the searches, and the parts of them, that were not run.
func (t *trial) timeGaps() []result.Gap {
	switch list := strings.Join(t.leftOut, ", "); {
	case list == "" || !t.isFull() && t.editsOnly():
		return nil
	case !t.isFull():
		return []result.Gap{{Kind: result.TimeGap, Reason: "--quick leaves out the " + list + ".", Rerun: new(result.Rerun)}}
	default:
		return []result.Gap{{Kind: result.TimeGap, Reason: "Left out to save time: " + list + ".",
			Rerun: &result.Rerun{Flags: "--strict"}}}
	}
}

func checksGaps(checks *result.Checks) []result.Gap {
	if checks == nil || checks.Failed == "" {
		return nil
	}
	advice := cmp.Or(checks.Advice, "Look for overflow and bad indices yourself.")
	return []result.Gap{{Kind: result.ChecksGap, Reason: checks.Failed, Advice: advice}}
}

// formatGaps names the line to correct, for each failure that the format is to blame for.
func formatGaps(judged *result.Judged) (gaps []result.Gap) {
	for _, failure := range judged.Excused {
		gap := result.Gap{Kind: result.FormatGap, Advice: "Correct " + problem.FormatName}
		if gap.Reason = "Made inputs were given up, as you called one illegal."; failure.Excuse == result.TooCommon {
			gap.Reason = fmt.Sprintf(
				"Most made inputs get %s, and those near the stored tests do not, so the format is likely wrong.",
				failure.Verdict)
		}
		if line := failure.Doubts.Likeliest(); line != nil && failure.Doubts.Has(verdict.UnreadLine) {
			gap.Reason += fmt.Sprintf(" If no fact can say %s, code can.", line.Where())
			gap.Advice, gap.Rerun = "", newHelper(problem.Gen)
		} else if line != nil {
			gap.Advice = fmt.Sprintf("Correct %s: %s", line.Where(), line.Text)
		}
		gaps = append(gaps, gap)
	}
	return gaps
}
