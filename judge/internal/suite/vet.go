package suite

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/hunt/checked"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/tools/vet"
)

// Vet is the job of judge vet.
func (t *Task) Vet(ctx context.Context) (result.Outcome, error) {
	source, find := t.problem.Solution, t.findings
	skip := func(why string) (result.Outcome, error) {
		return &result.Vetted{Skipped: true, Remarks: result.Remarks{Notes: []string{source.Path + " is not vetted" + why}}}, nil
	}
	if t.tools.Linter != nil {
		find = t.lint
	} else if t.tools.Vetter == nil {
		return skip(", as there are no rules for " + source.Language.Name)
	}
	findings, err := find(ctx)
	if errors.As(err, new(*build.MissingToolError)) && t.tools.Linter != nil {
		return skip(": " + err.Error())
	}
	return &result.Vetted{Findings: findings}, err
}

// lint gathers the linter's findings and the compiler's serious warnings,
// but for those whose line asks to be left alone.
func (t *Task) lint(ctx context.Context) ([]result.Finding, error) {
	solution, err := t.referee.Solution(ctx, t.problem.Solution)
	if err != nil {
		return nil, err
	}
	findings, err := t.referee.Lint(ctx, solution)
	findings = append(findings, checked.Warnings(ctx, t.referee, solution)...)
	return slices.DeleteFunc(findings, isSilenced), err
}

func isSilenced(f result.Finding) bool {
	return strings.Contains(lang.SourceAt(f.Where()), "vet:ignore "+f.Rule)
}

const findingsShown = 3

func (t *trial) addFindings(ctx context.Context) error {
	if judged := t.judged; judged.Failed() {
		judged.Findings = t.explain(ctx, judged.Failure())
	} else if t.isFull() && t.suite.Only == "" {
		judged.Findings = t.doubtfulLines(ctx, t.solution, judged.Suspects)
	}
	return nil
}

// doubtfulLines returns what vet says of a solution that passes, where no suspect says it already.
// With no solution, it is built if need be.
func (t *Task) doubtfulLines(ctx context.Context, solution *referee.Solution,
	suspects []*result.Failure) (all []result.Finding) {
	// A large test has then shown whether the reading and writing are quick enough.
	wasTimed := solution != nil && t.inputs.Format != nil
	if t.tools.Linter != nil && solution == nil {
		solution, _ = t.referee.OnSite(ctx, t.problem.Solution)
	}
	if t.tools.Vetter != nil {
		all, _ = t.findings(ctx)
	} else if t.tools.Linter != nil && solution != nil {
		all, _ = t.referee.Lint(ctx, solution)
	}
	all = slices.DeleteFunc(all, func(f result.Finding) bool {
		return f.Severity == result.Note || f.Rule == "slowio" && wasTimed || isSilenced(f) ||
			slices.ContainsFunc(suspects, func(s *result.Failure) bool { return s.Where == f.Where() })
	})
	return all[:min(len(all), findingsShown)]
}

func (t *Task) findings(ctx context.Context) ([]result.Finding, error) {
	p, language := t.problem, t.problem.Solution.Language
	env, err := t.suite.Builder.Env(ctx, language)
	if err != nil {
		return nil, err
	}
	return t.tools.Vetter.Vet(ctx, env, p.Solution.Path, vet.Site{
		Name: p.Site.Name, Go: p.Options(language).Version, RefusesGo: !p.Site.Takes(language.ID),
		Memory: int64(p.Limits(language.ID).Memory), Source: int64(p.Site.SourceSize),
		Interactive: p.IsInteractive() || p.Config.Interactive, Fixed: p.Config.Allocation == problem.FixedAllocation,
	})
}

// explains lists the rules whose findings may be the cause of a verdict.
var explains = map[verdict.Verdict][]string{
	verdict.WA:  {"lostoutput", "lostinput"},
	verdict.RE:  {"lostinput"},
	verdict.TLE: {"slowio", "lostinput"},
	verdict.MLE: {"toolarge"},
}

// explain returns the findings that may have caused a failure.
func (t *Task) explain(ctx context.Context, failed *result.Test) []result.Finding {
	rules := explains[failed.Verdict]
	if t.tools.Vetter == nil || rules == nil {
		return nil
	}
	if failed.Verdict == verdict.TLE && t.problem.IsInteractive() {
		rules = []string{"lostoutput", "lostinput"}
	}
	found, _ := t.findings(ctx)
	found = slices.DeleteFunc(found, func(f result.Finding) bool {
		outputIsThere := f.Rule == "lostoutput" && failed.Diff != nil && !failed.Diff.GotEnded &&
			failed.Evidence.Output.Size%4096 != 0
		return !slices.Contains(rules, f.Rule) || f.Severity == result.Note || outputIsThere
	})
	return found[:min(len(found), findingsShown)]
}
