package suite

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/hunt/edges"
	"example.com/judgekit/judge/internal/hunt/stress"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

// A failedInput counts against every subtask that it lies in, so that few subtasks need runs of their own.
type failedInput struct {
	test string // set if it is a stored one
	text blob.Blob
	verdict.Decision
}

// hasForecast reports subtasks whose score is not known. A solution that fails a sample earns nothing, and gets none.
func (t *trial) hasForecast() bool {
	failsSample := slices.ContainsFunc(t.judged.Tests, func(test result.Test) bool {
		return test.Verdict.Against() && strings.HasPrefix(test.Name, problem.Placeholder)
	})
	return t.isFull() && t.suite.Only == "" && !t.findOnly && !t.inputs.IsScored() && !failsSample
}

// runSubtasks tries each subtask that no failure so far lies in, the smallest first.
// One with no facts has had the whole problem's tests.
func (t *trial) runSubtasks(ctx context.Context) error {
	size := func(s format.Subtask) units.Size {
		return making.Estimate(s.Format.Input, making.Request{Style: making.Max})
	}
	all := slices.DeleteFunc(slices.Clone(t.inputs.Subtasks()), func(s format.Subtask) bool { return s.Facts == nil })
	slices.SortStableFunc(all, func(a, b format.Subtask) int { return cmp.Compare(size(a), size(b)) })
	for i, subtask := range all {
		if t.failureIn(subtask) != nil || clock.IsOver(ctx) || t.inputs.OnlyGenerates() {
			continue
		}
		failed, err := t.runSubtask(clock.Share(ctx, 1, len(all)-i), subtask)
		switch {
		case err != nil:
			return err
		case failed.Failed() && !t.isRejected():
			t.addRow(subtask.Name+"/"+cmp.Or(failed.Case.From.Name, "random"), failed)
		case failed.Failed():
			t.failed = append(t.failed, failedInput{"", failed.Case.Input, failed.Decision})
		}
	}
	return nil
}

// runSubtask runs its edge tests and then, if their answers can be checked, random cases. It returns the surest failure.
func (t *trial) runSubtask(ctx context.Context, subtask format.Subtask) (failed referee.Outcome, err error) {
	source, run, tests := t.inputs.Within(ctx, subtask), result.Forecast{Verdict: verdict.AC}, 0
	keep := func(e driver.Trial) {
		if run.CPU, tests = max(run.CPU, e.Run.CPU), tests+1; e.Skipped == nil && e.Verdict != verdict.AC {
			run.Verdict = verdict.Unchecked
		}
		if e.Convicts() || e.Failed() && !failed.Failed() {
			failed = e.Outcome
		}
	}
	_, err = edges.Run(clock.Share(ctx, 2, 3), t.hunt, source, source.Edges(), keep)
	// The same test may fail too with only such values as the stored tests have.
	if err == nil && failed.IsSuspect() && t.isRejected() && source.Sure(ctx) != nil {
		_, err = edges.Run(ctx, t.hunt, source.Sure(ctx), []string{failed.Case.From.Name}, keep)
	}
	var random driver.Found
	if err == nil && !failed.Failed() && t.hasRightProgram(ctx) {
		random, err = stress.Within(ctx, t.hunt, source)
		failed = *cmp.Or(random.Failure, &failed)
		failed.Case.From.Guided = true // its seed gives another input from the whole format
	}
	if random.Cases == 0 {
		run.Verdict = verdict.Unchecked
	}
	if tests >= min(2, len(source.Edges())) { // the first is only the smallest
		t.subtasks[subtask.Name] = run
	}
	return failed, err
}

// failureIn returns a failure on an input of a subtask, a sure one if there is any, or nil.
func (t *trial) failureIn(subtask format.Subtask) (found *verdict.Decision) {
	all := slices.Clone(t.failed)
	for _, p := range t.pending {
		all = append(all, failedInput{"", p.Case.Input, p.Decision})
	}
	for _, failure := range all {
		if (found == nil || found.IsSuspect() && failure.Convicts()) && t.inputs.Holds(subtask, failure.test, failure.text) {
			found = &failure.Decision
		}
	}
	return found
}

// addForecast judges a subtask with no facts by the whole problem's largest tests and random cases.
func (t *trial) addForecast(context.Context) error {
	judged, subtasks := t.judged, t.inputs.Subtasks()
	whole, hasLargest := verdict.Unchecked, len(t.inputs.Edges()) == 1
	if s := judged.Stress; s != nil && s.Cases > 0 && s.Against != "" {
		whole = verdict.AC
	}
	for _, test := range judged.Tests {
		if hasLargest = hasLargest || test.Edge && test.Name != making.Min; test.Edge && test.Verdict != verdict.AC {
			whole = verdict.Unchecked
		}
	}
	hasPoints := func(s format.Subtask) bool { return s.Points != nil || s.Tests() != nil }
	for _, subtask := range subtasks {
		forecast, wasRun := t.subtasks[subtask.Name]
		switch failure := t.failureIn(subtask); {
		case failure != nil:
			forecast = result.Forecast{Verdict: failure.Verdict, IsSuspect: failure.IsSuspect() ||
				len(subtask.Assumptions()) > 0}
		case wasRun:
		case hasLargest && (subtask.Facts == nil || t.inputs.OnlyGenerates() && !judged.Failed()):
			forecast.Verdict = whole
		default:
			forecast.Verdict, forecast.IsLeftOut = verdict.Unchecked, true
		}
		forecast.Name, forecast.Conditions, forecast.Points = subtask.Name, subtask.Conditions(), subtask.Worth
		forecast.IsWeighed = hasPoints(subtask) || !slices.ContainsFunc(subtasks, hasPoints)
		judged.Forecast = append(judged.Forecast, forecast)
	}
	return nil
}

// forecastGaps says what was not checked of the subtasks that the solution may still earn.
func (t *trial) forecastGaps(ctx context.Context) (gaps []result.Gap) {
	var notRun, unchecked []string
	for _, f := range t.judged.Forecast {
		if f.IsLeftOut {
			notRun = append(notRun, f.Name)
		} else if f.Verdict == verdict.Unchecked && t.judged.Failed() {
			unchecked = append(unchecked, f.Name)
		}
	}
	if notRun != nil && t.inputs.OnlyGenerates() {
		gaps = append(gaps, result.Gap{Kind: result.SizeGap, Advice: "Add a test of its size",
			Reason: "gen/ made no large test for subtask " + notRun[0] + "."})
	} else if notRun != nil {
		gaps = append(gaps, result.Gap{Kind: result.TimeGap,
			Reason: "There was no time for " + units.Plural(len(notRun),
				"subtask") + ".", Rerun: &result.Rerun{Subtask: notRun[0]}})
	}
	if unchecked != nil {
		gap := result.Gap{Kind: result.AnswersGap, Reason: "The subtasks' answers were not checked.",
			Rerun: &result.Rerun{Verb: "ask", Subtask: unchecked[0]}}
		if t.hasRightProgram(ctx) {
			gap.Reason, gap.Rerun.Verb = "Some of the subtasks' answers were not checked.", "stress"
		}
		gaps = append(gaps, gap)
	}
	return gaps
}
