package suite

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/inputs"
	"example.com/judgekit/judge/internal/inputs/format"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/stress"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
)

const (
	// No edge test starts after this long, unless it was asked for by name.
	edgeTime = 3500 * time.Millisecond
	// A brute force is tried for this long on one.
	bruteTime = time.Second
)

// selectedEdges names the edge tests to run. A stored test keeps its name for itself.
func (t *Task) selectedEdges() []string {
	return slices.DeleteFunc(t.inputs.Edges(), func(name string) bool {
		return t.suite.Quick || t.suite.Only != "" && !problem.Matches(t.suite.Only, name) || slices.Contains(namesOf(t.problem.Tests), name)
	})
}

// An edgeRun is the edge tests of one solution.
type edgeRun struct {
	task     *Task
	solution *referee.Solution
	plan     stress.Plan // for shrinking; its Against gives the answers, if it is set
	// slowFrom is the size of the smallest input that the oracle did not finish.
	slowFrom atomic.Int64
}

// An edgeTest is one that ran, or else why it did not.
type edgeTest struct {
	name    string
	input   inputs.Input
	outcome referee.Outcome
	skipped error
}

var errLate = errors.New("out of time")

// runEdges runs edge tests up to the first failure, which it shrinks.
func (t *Task) runEdges(ctx context.Context, judged *result.Judged, solution *referee.Solution, names []string, plan stress.Plan, emit func(result.Test)) (err error) {
	if role := t.problem.Oracle(problem.Reference, problem.Brute); len(names) > 0 && plan.Against == nil && role != "" && !t.problem.Has(problem.Interact) {
		if plan.Against, err = t.referee.Helper(ctx, role); err != nil {
			return err
		}
	}
	run := &edgeRun{task: t, solution: solution, plan: plan}
	run.slowFrom.Store(math.MaxInt64)
	var failed *edgeTest
	var late []string
	seen, began := map[string]bool{}, time.Now()
	// Those that are still running when one has failed are of no use.
	running, stop := context.WithCancel(ctx)
	defer stop()
	err = inOrder(running, t.suite.Builder.Slots.Len(), len(names), func(i int) (edgeTest, error) {
		if i > 1 && t.suite.Only == "" && time.Since(began) > edgeTime {
			return edgeTest{name: names[i], skipped: errLate}, nil
		}
		return run.judge(running, names[i])
	}, func(e edgeTest) {
		hash, _ := e.input.Text.Hash()
		switch {
		case running.Err() != nil || errors.Is(e.skipped, inputs.ErrRefused):
		case e.skipped == errLate:
			late = append(late, e.name)
		case e.skipped != nil && !seen[e.skipped.Error()]:
			seen[e.skipped.Error()], judged.Warnings = true, append(judged.Warnings, fmt.Sprintf("%s was not run: %v", e.name, e.skipped))
		case e.skipped == nil && !seen[hash]:
			test := e.outcome.Result(e.name)
			if seen[hash], test.Edge = true, true; judged.Chosen {
				t.keepPrinted(&test, solution, e.outcome, true)
			}
			judged.Tests = append(judged.Tests, test)
			emit(test)
			if failed == nil && e.outcome.Failure() != nil {
				failed = &e
			}
			// Where several answers are right, outputs differ on test after test.
			if failure := e.outcome.Failure(); failure != nil && (e.outcome.Suspect == nil || failure.Verdict != verdict.WA) {
				failed = &e
				stop()
			}
		}
	})
	if failed != nil && ctx.Err() == nil {
		return run.explain(ctx, judged, *failed)
	}
	if len(late) > 0 {
		judged.Notes = append(judged.Notes, fmt.Sprintf("%s left out to save time; run one with --only %s", units.Plural(len(late), "edge test"), late[0]))
	}
	return err
}

func (run *edgeRun) judge(ctx context.Context, name string) (e edgeTest, err error) {
	t := run.task
	e.name = name
	e.input, err = t.inputs.Edge(ctx, name, 1, nil)
	if errors.Is(err, format.ErrTooLarge) || errors.Is(err, inputs.ErrRefused) || errors.As(err, new(*format.Error)) {
		e.skipped = err
		return e, nil
	} else if err != nil {
		return e, err
	}
	c, err := run.caseOf(ctx, e.input)
	if err == nil {
		e.outcome, err = t.referee.Judge(ctx, run.solution, c)
	}
	if err != nil {
		err = fmt.Errorf("test %s: %w", name, err)
	}
	return e, err
}

// caseOf gives an edge input the oracle's answer, if it can find one in time.
func (run *edgeRun) caseOf(ctx context.Context, input inputs.Input) (c referee.Case, err error) {
	t, oracle := run.task, run.plan.Against
	c = referee.Case{Input: input.Text, Doubt: input.Doubt, NoAnswer: "no answer", LimitsOnly: !t.referee.CheckerWorksAlone(ctx)}
	if oracle == nil || input.Text.Size() >= run.slowFrom.Load() {
		return c, nil
	}
	isBrute, timeout := run.isBrute(oracle), min(3*t.header.Limits.CPU, referee.ShortTimeout-time.Second)
	if isBrute {
		timeout = bruteTime
	}
	answer, err := t.referee.CachedAnswer(ctx, oracle, max(timeout, bruteTime), referee.Case{Input: input.Text})
	if fault, ok := errors.AsType[*referee.HelperError](err); ok && (fault.TooSlow || isBrute || input.Doubt != "") {
		if fault.TooSlow {
			run.slowFrom.Store(min(run.slowFrom.Load(), max(input.Text.Size()/16, 16)))
		}
		return c, nil
	}
	return referee.Case{Input: input.Text, Doubt: input.Doubt, Answer: answer, HasAnswer: true, ByHelper: !run.plan.Exact}, err
}

func (run *edgeRun) isBrute(oracle *build.Program) bool {
	p := run.task.problem
	return !p.Has(problem.Reference) && p.Helpers[problem.Brute].Path == oracle.Source.Path
}

// explain shrinks an edge test's failure, and puts what is left in its place.
func (run *edgeRun) explain(ctx context.Context, judged *result.Judged, e edgeTest) error {
	t := run.task
	report, err := stress.Shrink(ctx, t.referee, t.inputs, run.solution, run.plan, e.input, &e.outcome, t.listener.Progress)
	if err != nil {
		return err
	}
	failure := report.Failure
	judged.Warnings = append(judged.Warnings, report.Notes...)
	if failure.Suspect != nil {
		failure.Suspect.Test.Name = e.name
		judged.Suspects = append(judged.Suspects, *failure.Suspect)
		return nil
	}
	test := &judged.Tests[slices.IndexFunc(judged.Tests, func(test result.Test) bool { return test.Name == e.name })]
	test.Decision, test.Evidence, test.Case, test.Shrunk = failure.Test.Decision, failure.Test.Evidence, failure.Test.Case, failure
	return nil
}
