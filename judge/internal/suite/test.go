package suite

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/files/textfile"
	"example.com/judgekit/judge/internal/inputs"
	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/stress"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
)

// shortStress ends every passing run. Its seeds are fixed so that CI repeats,
// and it runs plain processes, since building a worker would take longer.
var shortStress = stress.Plan{FirstSeed: 1, Cases: 100, For: 5 * time.Second, ProcessesOnly: true}

// On a format's inputs it stops sooner, so that the whole takes a few seconds.
const shortStressAfterEdges = 1500 * time.Millisecond

const answersAdvice = "write brute/main.go, name a right program with --against FILE, or write a checker that needs no answer"

// Test is the job of judge test.
func (t *Task) Test(ctx context.Context) (result.Outcome, error) {
	judged, err := t.newJudged()
	if err != nil {
		return judged, err
	}
	tests, err := t.selectedTests(ctx)
	if err != nil {
		return judged, err
	}
	edges := t.selectedEdges()
	judged.Chosen = t.suite.Only != "" && len(tests)+len(edges) == 1
	solution, err := t.begin(ctx, judged, append(namesOf(tests), edges...))
	if err == nil {
		err = t.runAll(ctx, judged, solution, tests, shortStress, t.listener.Test)
	}
	if err != nil {
		return judged, err
	}
	if err := t.conclude(ctx, judged, solution, tests); err != nil || judged.Failed() || t.suite.Only != "" || t.suite.Quick {
		return judged, err
	}
	return judged, t.search(ctx, judged, solution)
}

// runAll runs tests, the edge tests and a short stress run, up to the first kind that fails.
func (t *Task) runAll(ctx context.Context, judged *result.Judged, solution *referee.Solution, tests []problem.Test, plan stress.Plan, emit func(result.Test)) error {
	if err := t.runTests(ctx, judged, solution, tests, emit); err != nil {
		return err
	}
	if t.suite.Only == "" {
		judged.Subtasks = score(t.problem.Config.Subtasks, judged.Tests)
	}
	if !judged.Failed() {
		if err := t.runEdges(ctx, judged, solution, t.selectedEdges(), plan, emit); err != nil {
			return err
		}
	}
	suspected := slices.ContainsFunc(judged.Tests, func(test result.Test) bool { return test.Edge && test.Suspected })
	if judged.Failed() || suspected || t.suite.Only != "" || t.suite.Quick || !stress.Possible(ctx, t.referee, t.inputs) {
		return nil
	}
	if t.inputs.Maker() == problem.FormatName {
		plan.For = shortStressAfterEdges
	}
	return t.stress(ctx, judged, solution, plan)
}

// Stress returns the job of judge stress.
func Stress(plan stress.Plan) Job {
	return func(t *Task, ctx context.Context) (result.Outcome, error) {
		judged, err := t.newJudged()
		if err != nil {
			return judged, err
		} else if t.inputs.Maker() == "" {
			return judged, fmt.Errorf("%s: stress needs inputs; describe them in %s, or write gen/main.go, which prints one for a seed", t.problem.Dir, problem.FormatName)
		} else if !stress.Possible(ctx, t.referee, t.inputs) {
			return judged, fmt.Errorf("%s: stress needs answers; %s", t.problem.Dir, answersAdvice)
		}
		solution, err := t.begin(ctx, judged, nil)
		if err != nil {
			return judged, err
		}
		if err := t.stress(ctx, judged, solution, plan); err != nil {
			return judged, err
		}
		return judged, t.conclude(ctx, judged, solution, nil)
	}
}

// begin announces the problem, and builds its solution.
func (t *Task) begin(ctx context.Context, judged *result.Judged, names []string) (*referee.Solution, error) {
	t.listener.Begin(t.header, judged, names)
	t.listener.Progress("building")
	solution, err := t.referee.Solution(ctx, t.problem.Solution)
	if err != nil {
		return nil, err
	}
	t.listener.Progress("running")
	judged.Sources, judged.Suspects, judged.Notes = solution.Program.Bundle.Files, solution.Suspects, append(judged.Notes, solution.Notes...)
	if len(judged.Sources) > 1 {
		judged.Notes = append(judged.Notes, fmt.Sprintf("judged the bundle of %d files; paste what judge export prints", len(judged.Sources)))
	}
	return solution, nil
}

// stress runs a plan, and adds what it finds to an outcome.
func (t *Task) stress(ctx context.Context, judged *result.Judged, solution *referee.Solution, plan stress.Plan) (err error) {
	judged.Stress, err = stress.Run(ctx, t.referee, t.inputs, solution, plan, t.listener.Progress)
	judged.AddStressSuspect()
	return err
}

func (t *Task) selectedTests(ctx context.Context) ([]problem.Test, error) {
	p, only := t.problem, t.suite.Only
	if p.Config.Interactive && !p.Has(problem.Interact) {
		return nil, fmt.Errorf("%s: the problem is interactive; write its interactor in interact/main.go", p.Dir)
	}
	if len(p.Tests) == 0 && (t.suite.Quick || !stress.Possible(ctx, t.referee, t.inputs)) {
		return nil, fmt.Errorf("%s: no tests; put one in tests/sample.in and tests/sample.out, or write format.txt and brute/", p.Dir)
	}
	tests := slices.DeleteFunc(slices.Clone(p.Tests), func(test problem.Test) bool { return only != "" && !problem.Matches(only, test.Name) })
	if only != "" && len(tests)+len(t.selectedEdges()) == 0 {
		return nil, fmt.Errorf("%s: no test is named %q; --only takes a name, or a pattern such as 'sample*'", p.Dir, only)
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
func (t *Task) judgeTest(ctx context.Context, solution *referee.Solution, test problem.Test) (outcome referee.Outcome, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("test %s: %w", test.Name, err)
		}
	}()
	input, err := inputs.OfTest(ctx, t.referee, t.inputs, test)
	if err != nil {
		return outcome, err
	}
	c, err := t.referee.Case(ctx, test, input.Text)
	if err != nil {
		return outcome, err
	}
	c.Doubt = input.Doubt
	outcome, err = t.referee.Judge(ctx, solution, c)
	if outcome.Verdict.Against() && test.Input != "" {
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
	return fmt.Sprintf("the input ends in %s, which the site's may not; remove what is not data", units.Plural(bytes.Count(tail, []byte("\n")), "blank line"))
}

// runTests judges a built solution on tests, and emits each in order.
func (t *Task) runTests(ctx context.Context, judged *result.Judged, solution *referee.Solution, tests []problem.Test, emit func(result.Test)) error {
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
	suspects := make([][]result.Suspect, len(tests))
	waiting := suspects
	return inOrder(ctx, t.suite.Builder.Slots.Len(), len(tests), func(i int) (result.Test, error) {
		outcome, err := t.judgeTest(ctx, solution, tests[i])
		test := outcome.Result(tests[i].Name)
		if err == nil {
			t.keepPrinted(&test, solution, outcome, judged.Chosen || tests[i].Recipe == nil)
		}
		if err == nil && test.Verdict.Against() && isSmallest(outcome.Case.Input.Size(), i) {
			test.Evidence = t.referee.Evidence(solution, test.Name, tests[i].Input, outcome)
		}
		if err == nil && test.Verdict.Against() && (test.Evidence != nil || outcome.Case.Input.Size() <= blob.InMemory) {
			test.Case = t.referee.LocateCase(ctx, solution, &outcome, t.inputs.Cases(outcome.Case.Input))
		}
		if err == nil && outcome.Suspect != nil {
			suspects[i] = []result.Suspect{t.referee.SuspectOf(solution, test.Name, tests[i].Input, outcome.Suspect)}
			suspects[i][0].Test.Case = t.referee.LocateCase(ctx, solution, outcome.Failure(), t.inputs.Cases(outcome.Case.Input))
		}
		return test, err
	}, func(test result.Test) {
		judged.Tests, judged.Suspects = append(judged.Tests, test), append(judged.Suspects, waiting[0]...)
		waiting = waiting[1:]
		emit(test)
	})
}

// keepPrinted keeps a run's standard error and, if it is wanted and nothing checked it, its output.
func (t *Task) keepPrinted(test *result.Test, solution *referee.Solution, outcome referee.Outcome, outputWanted bool) {
	test.Stderr = t.referee.Printed(solution, test.Name, "stderr", outcome.Stderr)
	if outputWanted && test.Verdict == verdict.Unchecked && !test.Suspected {
		test.Output = new(t.referee.Printed(solution, test.Name, "output", outcome.Output))
	}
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

// conclude adds the next step to an outcome, and refuses one that checked nothing.
func (t *Task) conclude(ctx context.Context, judged *result.Judged, solution *referee.Solution, tests []problem.Test) error {
	t.diagnose(ctx, judged, solution)
	language := t.problem.Solution.Language
	// A recipe with no answer asks for limits only, and so does naming an edge test.
	limitsOnly := (len(tests) > 0 || t.suite.Only != "") && !slices.ContainsFunc(tests, func(test problem.Test) bool { return test.Recipe == nil })
	switch {
	case judged.Failed():
		judged.Findings = t.explain(ctx, judged.Failure())
	case judged.Verdict() == verdict.Unchecked && !limitsOnly && len(judged.Suspects) == 0:
		if len(tests) == 0 {
			return fmt.Errorf("%s: nothing crashed, but the output was not checked; %s", t.problem.Dir, answersAdvice)
		}
		return fmt.Errorf("%s: the output was not checked; add each test's NAME.out, or reference/ or brute/", t.problem.Dir)
	case judged.Verdict() == verdict.AC && language.Translator != nil && !t.problem.Site.Takes(language.ID):
		judged.ExportTo = string(lang.CPP)
	}
	return nil
}
