// Package suite judges whole problems: it decides which runs to make, and
// hands their results to a reporter in order.
package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/build"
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

// A Suite judges problems.
type Suite struct {
	Builder   *build.Builder
	Overrides problem.Overrides
	Only      string // a pattern of test names
	// First names, for each folder, a test to run before the others.
	First map[string]string
}

// A Job does one verb's work on a problem, filling in outcome.
type Job func(ctx context.Context, r *referee.Referee, outcome *result.Problem, report result.Reporter) error

// run loads a folder and does a job on it. A fault there ends only that job.
func (s *Suite) run(ctx context.Context, dir string, job Job, report result.Reporter) (outcome result.Problem) {
	defer func() {
		if fault := recover(); fault != nil {
			outcome.Verdict, outcome.Err = verdict.Error, fmt.Errorf("%s: the judge itself failed (%v); please report this with the folder", dir, fault)
		}
	}()
	overrides := s.Overrides
	if info, err := os.Stat(dir); err == nil && !info.IsDir() && lang.Of(dir) != nil { // a solution stands for its folder
		dir, overrides.Solution = filepath.Dir(dir), dir
	}
	outcome.Dir = dir
	p, err := problem.Load(dir, overrides)

	if err == nil {

		outcome.Header = result.Header{Dir: dir, Solution: p.Solution.Path, Site: p.Site.Name, Limits: p.Limits(p.Solution.Language.ID), Stated: p.Stated,
			NamedAsFile: overrides != s.Overrides}
		outcome.Warnings, outcome.Notes = p.Warnings, p.Notes
		err = job(ctx, referee.New(s.Builder, p), &outcome, report)
	}
	if failed, ok := errors.AsType[*build.CompileError](err); ok {
		outcome.Verdict, outcome.Compile = verdict.CE, failed.Words
	} else if err != nil {
		outcome.Verdict, outcome.Err = verdict.Error, err
	}
	return outcome
}

// Test is the job of judge test.
func (s *Suite) Test(ctx context.Context, r *referee.Referee, outcome *result.Problem, report result.Reporter) error {
	p := r.Problem
	tests, err := s.selected(p)
	if err != nil {
		return err
	}
	for _, test := range tests {
		outcome.Names = append(outcome.Names, test.Name)
	}
	solution, err := begin(ctx, r, outcome, report)
	if err != nil {
		return err
	}
	if err := RunTests(ctx, r, solution, tests, outcome, report); err != nil {
		return err
	}
	if s.Only == "" {
		outcome.Subtasks = score(p.Config.Subtasks, outcome.Tests)
		if outcome.Shown() == nil && p.CanStress() {
			if outcome.Stress, err = stress.Run(ctx, r, solution, shortStress, report.Progress); err != nil {
				return err
			}
		}
	}
	return conclude(ctx, r, tests, outcome)
}

// Stress returns the job of judge stress.
func Stress(plan stress.Plan) Job {
	return func(ctx context.Context, r *referee.Referee, outcome *result.Problem, report result.Reporter) error {
		if p := r.Problem; !p.CanStress() {
			return fmt.Errorf("%s: stress needs gen/main.go, which prints an input for a seed, and brute/main.go, which answers it", p.Dir)
		}
		solution, err := begin(ctx, r, outcome, report)
		if err != nil {
			return err
		}
		if outcome.Stress, err = stress.Run(ctx, r, solution, plan, report.Progress); err != nil {
			return err
		}
		return conclude(ctx, r, nil, outcome)
	}
}

func begin(ctx context.Context, r *referee.Referee, outcome *result.Problem, report result.Reporter) (*build.Program, error) {
	report.Begin(outcome.Header)
	report.Progress("building")
	solution, err := r.Solution(ctx, r.Problem.Solution)
	if err != nil {
		return nil, err
	}
	report.Progress("running")
	if outcome.Sources = solution.Bundled; solution.Bundled != nil {
		outcome.Notes = append(outcome.Notes, fmt.Sprintf("judged the bundle of %d files; paste what judge export prints", len(solution.Bundled)))
	}
	outcome.Warnings = append(outcome.Warnings, tooLong(r.Problem, solution.Size)...)
	return solution, nil
}

func tooLong(p *problem.Problem, size units.Size) (warnings []string) {
	if most := p.Site.SourceSize; most > 0 && size > most {
		return []string{fmt.Sprintf("the source has %s bytes, and %s takes at most %s", units.Count(size), p.Site.Name, units.Count(most))}
	}
	return nil
}

func (s *Suite) selected(p *problem.Problem) ([]problem.Test, error) {
	if p.Config.Interactive && !p.Has(problem.Interact) {
		return nil, fmt.Errorf("%s: the problem is interactive; write its interactor in interact/main.go", p.Dir)
	}
	if len(p.Tests) == 0 && !p.CanStress() {
		return nil, fmt.Errorf("%s: no tests; put one in tests/sample.in and tests/sample.out, or write gen/ and brute/", p.Dir)
	}
	tests := slices.Clone(p.Tests)
	if s.Only != "" {
		if tests = slices.DeleteFunc(tests, func(test problem.Test) bool { return !problem.Matches(s.Only, test.Name) }); len(tests) == 0 {
			return nil, fmt.Errorf("%s: no test is named %q; --only takes a name, or a pattern such as 'sample*'", p.Dir, s.Only)
		}
	}
	if i := slices.IndexFunc(tests, func(test problem.Test) bool { return test.Name == s.First[p.Dir] }); i > 0 {
		tests = slices.Concat(tests[i:i+1], tests[:i], tests[i+1:])
	}
	return tests, nil
}

// RunTests judges a built solution on tests, and reports each in order.
func RunTests(ctx context.Context, r *referee.Referee, solution *build.Program, tests []problem.Test, outcome *result.Problem, report result.Reporter) error {
	// Only the failure with the smallest input, the first among equals, is shown.
	var mu sync.Mutex
	leastSize, leastIndex := int64(math.MaxInt64), 0
	mayBeShown := func(size int64, i int) bool {
		mu.Lock()
		defer mu.Unlock()
		if cmp.Or(cmp.Compare(size, leastSize), cmp.Compare(i, leastIndex)) > 0 {
			return false
		}
		leastSize, leastIndex = size, i
		return true
	}
	return inOrder(ctx, r, len(tests), func(desk *referee.Desk, i int) (result.Test, error) {
		judged, err := desk.JudgeTest(ctx, solution, tests[i])
		test := judged.Result(tests[i].Name)
		if err == nil && test.Verdict.Against() && mayBeShown(judged.Case.Input.Size(), i) {
			test.Evidence = r.Evidence(solution, test.Name, tests[i].Input, judged)
		}
		return test, err
	}, func(test result.Test) {
		outcome.Tests = append(outcome.Tests, test)
		report.Test(test)
	})
}

func score(subtasks []problem.Subtask, tests []result.Test) (scores []result.Subtask) {
	for _, subtask := range subtasks {
		scored := result.Subtask{Name: subtask.Name, Points: subtask.Points}
		if !slices.ContainsFunc(tests, func(test result.Test) bool { return subtask.Covers(test.Name) && test.Verdict != verdict.AC }) {
			scored.Score = subtask.Points
		}
		scores = append(scores, scored)
	}
	return scores
}

func conclude(ctx context.Context, r *referee.Referee, tests []problem.Test, outcome *result.Problem) error {
	p := r.Problem
	checked := outcome.Count(func(v verdict.Verdict) bool { return v == verdict.AC }) > 0 || outcome.Stress != nil && outcome.Stress.Cases > 0
	switch shown := outcome.Shown(); {
	case shown != nil:
		outcome.Verdict = shown.Verdict
		outcome.Findings = explain(ctx, r, shown)
	case checked:
		outcome.Verdict = verdict.AC
		if p.Solution.Language.ID == lang.Go && !p.Site.Takes(lang.Go) {
			outcome.ExportTo = string(lang.CPP)
		}
	case len(tests) > 0 && !slices.ContainsFunc(tests, func(test problem.Test) bool { return test.Recipe == nil }):
		outcome.Verdict = verdict.Unchecked // these recipes ask for limits only
	default:
		return fmt.Errorf("%s: the output was not checked; add each test's NAME.out, or reference/ or brute/", p.Dir)
	}
	return nil
}
