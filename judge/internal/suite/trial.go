package suite

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/hunt/ask"
	"example.com/judgekit/judge/internal/hunt/checked"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

// A trial is one solution being judged. Its methods are the stages of the jobs.
type trial struct {
	*Task
	judged   *result.Judged
	solution *referee.Solution
	hunt     *driver.Hunt
	tests    []problem.Test // the stored ones that are to be run
	emit     func(result.Test)
	asked    Search
	// findOnly neither shrinks nor saves a failure, and leaves out the subtasks and the checked runs.
	findOnly bool

	found
}

// found is what the searches leave for the later stages.
type found struct {
	pending  []pending
	seen     driver.Failures // on made inputs, one for each cause
	checks   *checked.Search
	failed   []failedInput              // for the forecast
	subtasks map[string]result.Forecast // of those that had tests of their own
	hashes   map[string]bool            // of the edge tests' inputs
	refused  []string                   // the edge tests that validate/ did not take
	leftOut  []string                   // for want of time
}

// A pending is a failure on a made input, which is still to be shrunk and weighed.
type pending struct {
	referee.Outcome
	row int // its place among the tests, or ofStress
}

const ofStress = -1

func (task *Task) newTrial(ctx context.Context) (*trial, error) {
	remarks, err := task.openInputs(ctx)
	judged := &result.Judged{Remarks: remarks, Strict: task.suite.Strict}
	return &trial{Task: task, judged: judged, emit: func(result.Test) {}, asked: Search{Seed: 1}}, err
}

// quietTrial returns one that only finds out whether a built solution fails.
func (task *Task) quietTrial(judged *result.Judged, solution *referee.Solution, tests []problem.Test) *trial {
	t := &trial{Task: task, judged: judged, tests: tests, emit: func(result.Test) {}, asked: Search{Seed: 1}, findOnly: true}
	t.use(solution)
	return t
}

// use starts afresh on a solution. Its hunt lasts until the task ends.
func (t *trial) use(solution *referee.Solution) {
	t.solution, t.hunt = solution, driver.New(t.referee, t.inputs, solution, t.listener.Progress)
	t.hunt.Seed, t.judged.Python = t.asked.Seed, solution.Python()
	t.found = found{subtasks: map[string]result.Forecast{}, hashes: map[string]bool{}}
	t.hunts.Store(t.hunt, true)
}

// begin announces the problem, and builds its solution.
func (t *trial) begin(ctx context.Context, names []string) error {
	judged := t.judged
	t.listener.Begin(t.header, judged, names)
	t.listener.Progress("building")
	solution, err := t.referee.Solution(ctx, t.problem.Solution)
	if err != nil {
		return err
	}
	t.listener.Progress("running")
	t.use(solution)
	bundle := solution.Bundle
	judged.Sources, judged.Suspects, judged.Notes = bundle.Files, solution.Suspects, append(judged.Notes, solution.Notes...)
	// A library that the site has is among the files, but is not written into the text.
	if own, _ := textfile.Read(t.problem.Solution.Path); len(bundle.Files) > 1 && !bytes.Equal(own, bundle.Text) {
		judged.Notes = append(judged.Notes,
			fmt.Sprintf("judged the bundle of %d files; paste what judge export prints", len(judged.Sources)))
	}
	return nil
}

// isRejected reports a sure failure, be it shrunk yet or not.
func (t *trial) isRejected() bool {
	return t.judged.Failed() || slices.ContainsFunc(t.pending, pending.Convicts)
}

func (t *trial) isFull() bool { return !t.suite.Quick }

// goesOn reports that any search may still find the first failure.
func (t *trial) goesOn() bool { return !t.isRejected() && (t.suite.Only == "" || t.findOnly) }

// announce puts the verdict on the screen, ahead of work that cannot change it.
func (t *trial) announce(work string) {
	t.listener.Progress(fmt.Sprintf("%s; %s", t.judged.Verdict(), work))
}

// shrink turns the pending failures into results: a sure one first, and then the smaller inputs.
func (t *trial) shrink(ctx context.Context) error {
	all, judged := t.pending, t.judged
	slices.SortStableFunc(all, func(a, b pending) int {
		return cmp.Or(min(len(a.Doubts), 1)-min(len(b.Doubts), 1), cmp.Compare(a.Case.Input.Size(), b.Case.Input.Size()))
	})
	each := cmp.Or(t.asked.Shrink, shrinkTime)
	ctx = clock.Within(ctx, 2*each)
	explained, isSettled := map[driver.Symptom]bool{}, false
	for i, p := range all {
		if isSettled || explained[t.hunt.SymptomOf(p.Outcome)] {
			t.failed = append(t.failed, failedInput{"", p.Case.Input, p.Decision})
			continue
		}
		failure, err := t.hunt.Conclude(clock.Within(clock.Share(ctx, 1, min(len(all)-i, 2)), each), p.Outcome, t.findOnly)
		if err != nil {
			return err
		}
		t.record(p, failure)
		isSettled, explained[t.hunt.SymptomOf(p.Outcome)] = failure.Convicts(), failure.Excuse != result.CalledIllegal
	}
	if t.pending = nil; t.checks != nil {
		judged.AddSuspects(t.checks.Shrink(clock.Within(ctx, shrinkTime/2))...)
		if t.checks.Runs > 0 || t.checks.Failed != "" {
			judged.Checks = &t.checks.Checks
		}
	}
	// Only a search that was asked for is told of each program that is slow to start.
	if notes := t.inputs.Team.Notes(t.asked.For+time.Duration(t.asked.Cases) == 0); judged.Stress != nil {
		judged.Stress.Notes = notes
	} else {
		judged.Warnings = append(judged.Warnings, notes...)
	}
	return nil
}

// record puts a failure that has been shrunk where its search is reported.
func (t *trial) record(p pending, failure *result.Failure) {
	judged := t.judged
	if text, err := t.referee.Load(failure.Evidence.InputPath); err == nil && failure.Excuse == result.NoExcuse {
		t.failed = slices.Insert(t.failed, 0, failedInput{"", text, failure.Decision},
			failedInput{"", p.Case.Input, p.Decision})
	}
	switch {
	case p.row == ofStress && (judged.Stress.Failure == nil || failure.Convicts()):
		if judged.Stress.Failure = failure; judged.Stress.Slowest != nil {
			judged.Stress.Slowest.Input = failure.Evidence.InputPath
		}
	case p.row == ofStress:
	case failure.Convicts(): // what is left of the input takes its place
		test := &judged.Tests[p.row]
		test.Decision, test.Evidence, test.Case = failure.Decision, failure.Evidence, failure.Case
		test.Suspected, test.Shrunk = false, failure
	default:
		if failure.Name = judged.Tests[p.row].Name; failure.Excuse != result.NoExcuse {
			judged.Tests[p.row].Reason = "perhaps not a legal input"
		}
	}
	if failure.IsSuspect() {
		judged.AddSuspects(failure)
	}
}

const answersAdvice = "write brute/ (judge new DIR --helper brute starts one), name a right program with --against FILE, " +
	"or write a checker that needs no answer"

// close adds the next step to an outcome, and refuses one that checked nothing.
func (t *trial) close(context.Context) error {
	judged, dir, language := t.judged, t.problem.Dir, t.problem.Solution.Language
	ask.Subject{Hunt: t.hunt}.RememberSuspects(judged.Suspects)
	t.rememberLast()
	judged.Warnings = append(judged.Warnings, t.referee.Warnings()...)
	if judged.Verdict() == verdict.AC && t.tools.Translator != nil && t.problem.PastedAs() != language {
		judged.ExportTo = t.problem.PastedAs().Name
	}
	// A recipe with no answer asks for limits only, and so do --slow and the name of an edge test.
	limitsOnly := judged.Slowest() != nil || (len(t.tests) > 0 || t.suite.Only != "") &&
		!slices.ContainsFunc(t.tests, func(test problem.Test) bool { return test.Recipe == nil && !test.IsKept })
	switch gaps := skippedGaps(judged.Stress); {
	case judged.Verdict() != verdict.Unchecked || limitsOnly ||
		len(judged.Suspects)+len(judged.Excused)+judged.Tally().Plausible > 0:
		return nil
	case gaps != nil:
		return fmt.Errorf("%s: no output was checked. %s %s", dir, gaps[0].Reason, gaps[0].Advice)
	case len(t.tests) == 0 && t.inputs.HeldTo != "":
		return fmt.Errorf("%s: it keeps the limits, but no output was checked, as no stored test lies in that subtask; "+
			"run: judge ask %[1]s --subtask %s", dir, t.inputs.HeldTo)
	case len(t.tests) == 0:
		return fmt.Errorf("%s: nothing crashed, but the output was not checked; %s", dir, answersAdvice)
	}
	return fmt.Errorf("%s: the output was not checked; add each test's NAME.out, or reference/ or brute/", dir)
}
