package suite

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/stress"
	"example.com/judgekit/judge/internal/verdict"
)

// Verify is the job of judge verify. Each check is reported as a test: AC if
// it holds, and WA if it does not.
func (s *Suite) Verify(ctx context.Context, r *referee.Referee, outcome *result.Problem, report result.Reporter) error {
	p := r.Problem
	tests, err := s.selected(p)
	wrong, wrongErr := p.Wrong()
	if err := errors.Join(err, wrongErr); err != nil {
		return err
	}

	for _, missing := range []struct {
		when bool
		note string
	}{
		{!p.Has(problem.Validate), "no validate/, so the inputs are not checked"},
		{!p.Has(problem.Reference), "no reference/, so the answers are not checked"},
		{len(wrong) == 0, "no wrong/, so nothing shows that the tests can fail"},
	} {
		if missing.when {
			outcome.Notes = append(outcome.Notes, missing.note)
		}
	}
	checked := tests
	if !p.Has(problem.Validate) && !p.Has(problem.Reference) {
		checked = nil
	}
	for _, test := range checked {
		outcome.Names = append(outcome.Names, test.Name)
	}
	for _, source := range wrong {
		outcome.Names = append(outcome.Names, wrongName(source))
	}
	report.Begin(outcome.Header)

	outcome.Verdict = verdict.AC
	if len(outcome.Names) == 0 {
		outcome.Verdict = verdict.Unchecked
	}
	return inOrder(ctx, r, len(outcome.Names), func(desk *referee.Desk, i int) (check result.Test, err error) {
		check.Name = outcome.Names[i]
		if i < len(checked) {
			check.Decision, err = verifyTest(ctx, desk, checked[i])
		} else {
			check.Decision, err = verifyRejected(ctx, desk, wrong[i-len(checked)], tests)
		}
		if err != nil {
			err = fmt.Errorf("%s: %v", check.Name, err) // not wrapped: no helper's fault is a CE
		}
		return check, err
	}, func(check result.Test) {
		if outcome.Tests = append(outcome.Tests, check); check.Verdict != verdict.AC {
			outcome.Verdict = verdict.WA
		}
		report.Test(check)
	})
}

func wrongName(source lang.Source) string {
	if parent := filepath.Base(filepath.Dir(source.Path)); !strings.EqualFold(parent, "wrong") {
		return "wrong/" + parent
	}
	return "wrong/" + filepath.Base(source.Path)
}

func verifyTest(ctx context.Context, desk *referee.Desk, test problem.Test) (decision verdict.Decision, err error) {
	_, err = desk.EachReading(ctx, test, func(input blob.Blob) (bool, error) {
		decision, err = verifyInput(ctx, desk, test, input)
		return decision.Verdict == verdict.AC, err
	})
	return decision, err
}

func verifyInput(ctx context.Context, desk *referee.Desk, test problem.Test, input blob.Blob) (verdict.Decision, error) {
	p := desk.Problem
	if complaint, err := desk.Validate(ctx, input); err != nil || complaint != "" {
		return verdict.Decision{Verdict: verdict.WA, Reason: "validate/ refuses it: " + complaint}, err
	}
	var held []string
	if p.Has(problem.Validate) {
		held = append(held, "valid")
	}
	if p.Has(problem.Reference) && (len(test.Answers) > 0 || p.Has(problem.Interact)) {
		decision, err := tryReference(ctx, desk, test, input)
		if err != nil || decision.Verdict != verdict.AC {
			return verdict.Decision{Verdict: verdict.WA, Reason: "reference/ disagrees: " + decision.Reason, Diff: decision.Diff}, err
		}
		held = append(held, "reference/ agrees")
	} else {
		held = append(held, "answer not compared")
	}
	return verdict.Decision{Verdict: verdict.AC, Reason: strings.Join(held, "; ")}, nil
}

func tryReference(ctx context.Context, desk *referee.Desk, test problem.Test, input blob.Blob) (verdict.Decision, error) {
	c, err := desk.Case(ctx, test, input)
	if err != nil {
		return verdict.Decision{}, err
	}
	if desk.Problem.Has(problem.Interact) {
		reference, err := desk.Program(ctx, problem.Reference)
		if err != nil {
			return verdict.Decision{}, err
		}
		outcome, err := desk.Judge(ctx, reference, c)
		return outcome.Decision, err
	}
	output, err := desk.CachedAnswer(ctx, problem.Reference, input)
	if err != nil {
		return verdict.Decision{}, err
	}
	return desk.Check(ctx, &c, output)
}

// verifyRejected runs what judge test would, up to the first failure.
func verifyRejected(ctx context.Context, desk *referee.Desk, source lang.Source, tests []problem.Test) (verdict.Decision, error) {
	solution, err := desk.Solution(ctx, source)
	if err != nil {
		return verdict.Decision{}, err
	}
	for _, test := range tests {
		if outcome, err := desk.JudgeTest(ctx, solution, test); err != nil || outcome.Verdict.Against() {
			return verdict.Decision{Verdict: verdict.AC, Reason: fmt.Sprintf("rejected: %s on %s", outcome.Verdict, test.Name)}, err
		}
	}
	return missedByTests(ctx, desk, solution)
}

func missedByTests(ctx context.Context, desk *referee.Desk, solution *build.Program) (verdict.Decision, error) {
	decision := verdict.Decision{Verdict: verdict.WA, Reason: "passes every test; add one that rejects it"}
	if !desk.Problem.CanStress() {
		return decision, nil
	}
	plan := shortStress
	plan.FindOnly = true
	found, err := stress.Run(ctx, desk.Referee, solution, plan, func(string) {})
	if err == nil && found.Failure != nil {
		return verdict.Decision{Verdict: verdict.AC, Reason: fmt.Sprintf("rejected: %s on seed %d of the short stress run", found.Failure.Verdict, found.Failure.Seed)}, nil
	}
	return decision, err
}
