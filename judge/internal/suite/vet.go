package suite

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/files/textfile"
	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/verdict"
	"example.com/judgekit/tools/vet"
)

// Vet is the job of judge vet.
func Vet(ctx context.Context, r *referee.Referee, outcome *result.Problem, _ result.Reporter) (err error) {
	outcome.Verdict, outcome.Warnings, outcome.Notes = verdict.AC, nil, nil
	if solution := r.Problem.Solution; solution.Language.ID != lang.Go {
		outcome.Verdict, outcome.Notes = verdict.Unchecked, []string{solution.Path + " is not Go, so it is not vetted"}
		return nil
	}
	outcome.Findings, err = findings(ctx, r)
	if slices.ContainsFunc(outcome.Findings, result.Finding.Fails) {
		outcome.Verdict = verdict.WA
	}
	return err
}

func findings(ctx context.Context, r *referee.Referee) (all []result.Finding, err error) {
	p := r.Problem
	if err := r.Require(ctx, p.Solution.Language); err != nil {
		return nil, err
	}
	found, err := vet.Check(ctx, r.Env(p.Solution.Language), p.Solution.Path, textfile.Read, vet.Site{
		Name: p.Site.Name, Go: cmp.Or(string(p.Config.Go), p.Site.Go), RefusesGo: !p.Site.Takes(lang.Go),
		Memory: int64(p.Limits(lang.Go).Memory), Source: int64(p.Site.SourceSize),
		Interactive: p.Has(problem.Interact) || p.Config.Interactive, Fixed: p.Config.Allocation == problem.FixedAllocation,
	})
	if broken, ok := errors.AsType[*vet.SourceError](err); ok {
		return nil, &build.CompileError{Path: p.Solution.Path, Words: build.Relative(broken.Error())}
	}
	for _, f := range found {
		all = append(all, result.Finding{File: build.Relative(f.Filename), Line: f.Line, Column: f.Column, Rule: f.Rule, Severity: f.Severity, Message: f.Message})
	}
	return all, err
}

// explains lists the rules whose findings may be the cause of a verdict.
var explains = map[verdict.Verdict][]string{
	verdict.WA:  {"lostoutput", "lostinput"},
	verdict.RE:  {"lostinput"},
	verdict.TLE: {"slowio", "lostinput"},
	verdict.MLE: {"toolarge"},
}

// explain returns the findings that may have caused a failure.
func explain(ctx context.Context, r *referee.Referee, failed *result.Test) []result.Finding {
	rules := explains[failed.Verdict]
	if r.Problem.Solution.Language.ID != lang.Go || rules == nil {
		return nil
	}
	if failed.Verdict == verdict.TLE && r.Problem.Has(problem.Interact) {
		rules = []string{"lostoutput", "lostinput"}
	}
	found, _ := findings(ctx, r)
	found = slices.DeleteFunc(found, func(f result.Finding) bool {
		outputIsThere := f.Rule == "lostoutput" && failed.Diff != nil && !failed.Diff.GotEnded && failed.Evidence.OutputSize%4096 != 0
		return !slices.Contains(rules, f.Rule) || f.Severity == vet.Note || outputIsThere
	})
	return found[:min(len(found), 3)]
}
