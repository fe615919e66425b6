package suite

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/hunt/stress"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

func (t *Task) selectedTests(ctx context.Context) ([]problem.Test, error) {
	p, only := t.problem, t.suite.Only
	if p.Config.Interactive && !p.IsInteractive() {
		return nil, fmt.Errorf("%s: the problem is interactive; write its interactor with: %s",
			p.Dir, p.HelperCommand(problem.Interact))
	}
	if last, isLast, err := t.lastTest(only); isLast {
		return []problem.Test{last}, err
	}
	if len(p.Tests) == 0 && (t.suite.Quick || !stress.Possible(ctx, t.referee, t.inputs)) {
		return nil, fmt.Errorf(
			"%s: no tests; put one in tests/sample.in and tests/sample.out, or write format.txt and brute/", p.Dir)
	}
	tests := slices.DeleteFunc(slices.Clone(p.Tests), func(test problem.Test) bool {
		return only != "" && !problem.Matches(only, test.Name)
	})
	if only != "" && len(tests) == 0 && (t.suite.Quick || len(t.selectedEdges(t.inputs.Traps()...)) == 0) {
		return nil,
			fmt.Errorf("%s: no test is named %q; --only takes a name, or a pattern such as 'sample*'", p.Dir, only)
	}
	if i := slices.Index(namesOf(tests), t.suite.First[p.Dir]); i > 0 {
		tests = slices.Concat(tests[i:i+1], tests[:i], tests[i+1:])
	}
	return tests, nil
}

func namesOf(tests []problem.Test) (names []string) {
	for _, test := range tests {
		names = append(names, test.Name)
	}
	return names
}

// judgeTest runs a solution on a stored or generated test.
func (t *Task) judgeTest(ctx context.Context, solution *referee.Solution,
	test problem.Test) (outcome referee.Outcome, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("test %s: %w", test.Name, err)
		}
	}()
	input, err := t.inputs.OfTest(ctx, test)
	if err != nil {
		return outcome, err
	}
	c, err := t.referee.CaseOf(ctx, input, t.referee.CachedAnswer)
	if err != nil {
		return outcome, err
	}
	outcome, err = t.referee.Judge(ctx, solution, c)
	if outcome.Convicts() && test.Input != "" {
		outcome.AddHint(blankTail(input.Text))
	}
	return outcome, err
}

// blankTail names the blank lines that end an input, which an editor may have added.
func blankTail(input blob.Blob) string {
	tail := input.Range(textfile.WithoutBlankTail(input).Size(), input.Size())
	if len(tail) == 0 {
		return ""
	}
	return fmt.Sprintf("the input ends in %s, which the site's may not; remove what is not data",
		units.Plural(bytes.Count(tail, []byte("\n")), "blank line"))
}

// runStored judges the solution on the stored tests, and emits each in order.
func (t *trial) runStored(ctx context.Context) error {
	judged, solution, tests := t.judged, t.solution, t.tests
	// Evidence costs files, so a failure larger than an earlier one gets none.
	var mu sync.Mutex
	leastSize, leastIndex := int64(math.MaxInt64), 0
	isSmallest := func(size int64, i int) bool {
		mu.Lock()
		defer mu.Unlock()
		if cmp.Or(cmp.Compare(size, leastSize), cmp.Compare(i, leastIndex)) > 0 {
			return false
		}
		leastSize, leastIndex = size, i
		return true
	}
	suspects := make([][]*result.Failure, len(tests))
	waiting := suspects
	return inOrder(ctx, t.suite.Builder.Slots.Len(), len(tests), func(i int) (result.Test, error) {
		outcome, err := t.judgeTest(ctx, solution, tests[i])
		test := outcome.Result(tests[i].Name)
		if err != nil {
			return test, err
		}
		t.keepPrinted(&test, outcome, judged.Chosen || tests[i].Recipe == nil)
		if test.Verdict.Against() && isSmallest(outcome.Case.Input.Size(), i) {
			test.Evidence = t.referee.Evidence(solution, test.Name, tests[i].Input, outcome)
		}
		if test.Verdict.Against() && (test.Evidence != nil || outcome.Case.Input.Size() <= blob.InMemory) {
			test.Case = t.referee.LocateCase(ctx, solution, outcome)
		}
		if outcome.Failed() {
			mu.Lock()
			t.failed = append(t.failed, failedInput{test.Name, outcome.Case.Input, outcome.Decision})
			mu.Unlock()
		}
		if outcome.IsSuspect() {
			suspects[i] = []*result.Failure{t.referee.FailureOf(ctx, solution, test.Name, tests[i].Input, outcome)}
			suspects[i][0].Symptom = fmt.Sprint(t.hunt.SymptomOf(outcome))
		}
		return test, nil
	}, func(test result.Test) {
		judged.Tests = append(judged.Tests, test)
		judged.AddSuspects(waiting[0]...)
		waiting = waiting[1:]
		t.emit(test)
	})
}

// keepPrinted keeps a run's standard error and, if it is wanted and nothing checked it, its output.
func (t *trial) keepPrinted(test *result.Test, outcome referee.Outcome, outputWanted bool) {
	test.Stderr = t.referee.Printed(t.solution, test.Name, "stderr", outcome.Stderr)
	if outputWanted && test.Verdict == verdict.Unchecked && !test.Suspected && !test.Plausible {
		test.Output = new(t.referee.Printed(t.solution, test.Name, "output", outcome.Output))
	}
}

func (t *trial) hasScore() bool {
	return t.suite.Only == "" && t.inputs.HeldTo == "" && (t.inputs.IsScored() || t.problem.Config.Subtasks != nil)
}

func (t *trial) addScore(context.Context) error {
	t.judged.Subtasks = score(t.inputs.Scored(), t.judged.Tests)
	return nil
}

func score(subtasks []problem.Subtask, tests []result.Test) (scores []result.Subtask) {
	for _, subtask := range subtasks {
		scored := result.Subtask{Name: subtask.Name, Points: subtask.Points}
		var passed, all float64
		for _, test := range tests {
			if subtask.Covers(test.Name) {
				if all++; test.Verdict == verdict.AC {
					passed++
				}
			}
		}
		if passed == all {
			scored.Score = subtask.Points
		} else if subtask.Each {
			scored.Score = math.Round(100*subtask.Points*passed/all) / 100
		}
		scores = append(scores, scored)
	}
	return scores
}
