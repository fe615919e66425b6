package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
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

// Export returns the job of judge export. It bundles the solution and, for
// another language, translates and checks it.
func Export(target *lang.Language) Job {
	return func(t *Task, ctx context.Context) (result.Outcome, error) {
		p, builder, exported := t.problem, t.suite.Builder, &result.Exported{Language: target, Trial: result.Judged{Strict: t.suite.Strict}}
		language := p.Solution.Language
		if language.Translator == nil {
			return exported, fmt.Errorf("%s: only Go is exported; paste this file as it is", p.Solution.Path)
		}
		if _, err := t.openInputs(); err != nil {
			return exported, err
		}
		t.listener.Progress("exporting")
		bundled, err := builder.Bundle(ctx, p.Solution)
		if err != nil {
			return exported, err
		}
		exported.Text, exported.Sources = bundled.Text, bundled.Files
		if target == language {
			if err := t.tryOriginal(ctx, &exported.Trial); err != nil {
				return exported, err
			}
		} else {
			env, _ := builder.Env(ctx, language)
			if exported.Text, err = language.Translator.Translate(ctx, env, p.Solution.Path, bundled.Mapped, t.unassumed().Version); err != nil {
				return exported, err
			}
			exported.Trial.Suspects, err = t.referee.CheckSize(lang.Source{Path: "the exported " + target.Name, Language: target}, units.Size(len(exported.Text)))
			if err != nil {
				return exported, err
			}
			unchecked, err := t.tryTranslation(ctx, exported)
			if err != nil {
				return exported, err
			}
			if exported.Verdict() == verdict.Unchecked {
				exported.Warnings = append(exported.Warnings, "the result is unchecked: "+cmp.Or(unchecked, "no test has an answer"))
			}
		}
		if !p.Site.Takes(target.ID) {
			exported.Warnings = append(exported.Warnings, fmt.Sprintf("%s does not take %s; export with --lang cpp", p.Site.Name, target.Name))
		}
		return exported, nil
	}
}

// unassumed is how the solution is built where the site's own version of its
// language does not matter, as for a translation.
func (t *Task) unassumed() lang.Options {
	if options := t.problem.Options(t.problem.Solution.Language); t.problem.Config.Go != "" {
		return options
	}
	return t.problem.Solution.Language.Options
}

// isStray reports a solution that was named as a file, and may not belong to its folder's tests.
func (t *Task) isStray() bool {
	return t.header.NamedAsFile && filepath.Clean(t.problem.Solution.Path) != t.problem.OwnSolution()
}

// tryOriginal holds a solution that is pasted as it is to the site's rules. It
// runs the tests only where the site's version may change what they print.
func (t *Task) tryOriginal(ctx context.Context, trial *result.Judged) error {
	language := t.problem.Solution.Language
	version := t.problem.Options(language).Version
	if version == "" && t.problem.Site.SourceSize == 0 {
		return nil
	}
	solution, err := t.referee.Solution(ctx, t.problem.Solution)
	if err != nil {
		return err
	}
	trial.Suspects = solution.Suspects
	env, _ := t.suite.Builder.Env(ctx, language)
	if places, err := language.Vetter.Differs(ctx, env, t.problem.Solution.Path, solution.Program.Text, version); version == "" || len(places) == 0 || t.isStray() {
		return err
	}
	return t.runTests(ctx, trial, solution, t.problem.Tests, func(result.Test) {})
}

// exportStress compares a translation with its original, and saves nothing.
var exportStress = stress.Plan{FirstSeed: 1, Cases: 200, For: 5 * time.Second, ProcessesOnly: true, FindOnly: true, Exact: true}

// tryTranslation fills in an export's trial, or says why it cannot.
func (t *Task) tryTranslation(ctx context.Context, exported *result.Exported) (whyNot string, err error) {
	p, trial := t.problem, &exported.Trial
	if t.isStray() {
		return "name its problem's folder, with --solution, to run the tests on it", nil
	}
	generates := t.inputs.Maker() != ""
	if len(p.Tests) == 0 && !generates {
		return "the problem has no tests", nil
	}
	source := lang.Source{Path: "the exported " + exported.Language.Name, Language: exported.Language}
	translated, err := t.suite.Builder.BuildText(ctx, source, exported.Text, p.Options(exported.Language))
	if errors.As(err, new(*build.MissingToolError)) {
		return err.Error(), nil
	} else if err != nil {
		return "", fmt.Errorf("%v\nthis is a fault of the translator; nothing was exported", err)
	}
	err = t.runTests(ctx, trial, &referee.Solution{Program: translated}, p.Tests, func(result.Test) {})
	if err != nil || trial.Failed() || !generates {
		return "", err
	}
	plan := exportStress
	if !p.Has(problem.Interact) {
		if plan.Against, err = t.suite.Builder.Build(ctx, p.Solution, t.unassumed()); err != nil {
			return "", err
		}
	}
	if err := t.runEdges(ctx, trial, &referee.Solution{Program: translated}, t.selectedEdges(), plan, func(result.Test) {}); err != nil || trial.Failed() {
		return "", err
	}
	return "", t.stress(ctx, trial, &referee.Solution{Program: translated}, plan)
}
