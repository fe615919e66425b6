package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/lex"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/hunt/stage"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/judge/internal/run/toolchain"
)

// Export returns the job of judge export. It bundles the solution and, for
// another language, translates it. With no target, Go becomes what the site takes.
func Export(target *lang.Language) Job {
	return func(t *Task, ctx context.Context) (result.Outcome, error) {
		p, language := t.problem, t.problem.Solution.Language
		exported := &result.Exported{Language: cmp.Or(target, language), Trial: result.Judged{Strict: t.suite.Strict}}
		if target == nil && t.tools.Translator != nil {
			exported.Language, exported.IsForSite = p.PastedAs(), true
		}
		exported.Translated = exported.Language != language
		if exported.Translated && (t.tools.Translator == nil || exported.Language.Syntax != lex.C) {
			return exported,
				fmt.Errorf("%s: %s is not translated to %s; only Go is, to c or cpp",
					p.Solution.Path, language.Name, exported.Language.Name)
		}
		if _, err := t.openInputs(ctx); err != nil {
			return exported, err
		}
		t.listener.Progress("exporting")
		bundled, err := t.suite.Builder.Bundle(ctx, p.Solution, p.Options(language))
		if refused, ok := errors.AsType[*lang.CompileError](err); ok {
			err = cmp.Or(lang.MissingIn(refused, p.Options(language).Installable()), err)
		}
		if err != nil {
			return exported, err
		}
		exported.Text, exported.Sources = bundled.Text, bundled.Files
		if exported.Translated {
			err = t.translate(ctx, exported, bundled)
		} else {
			err = t.tryOriginal(ctx, exported)
		}
		if err == nil && !exported.Trial.Failed() {
			exported.Trial.Findings = t.doubtfulLines(ctx, nil, exported.Trial.Suspects)
		}
		if err == nil && !p.Site.Takes(exported.Language.ID) {
			exported.Warnings = append(exported.Warnings,
				fmt.Sprintf("%s does not take %s", p.Site.Name, exported.Language.Name))
		}
		return exported, err
	}
}

func (t *Task) translate(ctx context.Context, exported *result.Exported, bundled *toolchain.Bundle) (err error) {
	source, target := t.problem.Solution, exported.Language
	env, _ := t.suite.Builder.Env(ctx, source.Language)
	if exported.Text, err = t.tools.Translator(ctx, env, source.Path, bundled.Mapped, t.unassumed().Version); err != nil {
		return err
	}
	exported.Trial.Suspects, err = t.referee.CheckSize(lang.Source{
		Path: "the exported " + target.Name, Language: target,
	},
		units.Size(len(exported.Text)))
	if err != nil {
		return err
	}
	unchecked, err := t.tryTranslation(ctx, exported)
	if err == nil && exported.Verdict() == verdict.Unchecked {
		exported.Warnings = append(exported.Warnings,
			"the result is unchecked: "+cmp.Or(unchecked, "no test has an answer"))
	} else if err == nil && exported.Verdict() == verdict.AC && !t.hasFullSizeTest(&exported.Trial) {
		exported.Warnings = append(exported.Warnings,
			"no full-size test was run, so its time and memory are not known; write "+problem.FormatName)
	}
	return err
}

// hasFullSizeTest reports whether a test was made to be large, or is.
func (t *Task) hasFullSizeTest(trial *result.Judged) bool {
	return t.hasLargeTest() ||
		slices.ContainsFunc(trial.Tests, func(test result.Test) bool { return test.Edge && test.Name != making.Min })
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

// tryOriginal holds a solution that keeps its language to the site's rules. It runs
// the tests only where the site's version, or its lack of the user's flags, may change what they print.
func (t *Task) tryOriginal(ctx context.Context, exported *result.Exported) error {
	source, trial := t.problem.Solution, &exported.Trial
	options := t.problem.Options(source.Language)
	if options.Version == "" && options.Added == nil && t.problem.Site.SourceSize == 0 && t.tools.Vetter != nil {
		return nil // its bundler has type-checked it
	}
	exported.Dropped = options.Added
	solution, err := t.referee.OnSite(ctx, source)
	if err != nil {
		return err
	}
	exported.HasChoice = solution.Python() != "" && t.problem.Site.HasBothPythons
	quiet := t.quietTrial(trial, solution, t.problem.Tests)
	switch trial.Suspects = solution.Suspects; {
	case t.isStray():
		return nil
	case exported.HasChoice:
		return t.choosePython(ctx, exported, solution)
	case options.Added != nil:
		_, err := quietJob.Run(ctx, quiet)
		return err
	case t.referee.VersionMatters(ctx, solution.Program, options.Version) != nil:
		return quiet.runStored(ctx)
	}
	return nil
}

// choosePython finds out which interpreter a solution should be submitted under.
func (t *Task) choosePython(ctx context.Context, exported *result.Exported, solution *referee.Solution) error {
	if solution.Options.Interpreter != "" {
		return nil
	}
	quiet := t.quietTrial(new(result.Judged), solution, t.problem.Tests)
	// A fault of the tests is for judge to report.
	underEitherPython(stage.Table[*trial]{finding[0], row("edge tests", (*trial).hasEdges, 0,
		func(t *trial, ctx context.Context) error { return t.runEdges(clock.Within(ctx, searchTime/2)) })})(quiet, ctx)
	exported.Trial.Python, exported.Trial.NeedsPyPy = quiet.judged.Python, quiet.judged.NeedsPyPy
	if input, slow := quiet.tooSlow(ctx); slow != nil {
		exported.Warnings = append(exported.Warnings,
			fmt.Sprintf("it is too slow on %s under %s; %s", input.Name, quiet.judged.Python.Name(), slow.Hint))
	}
	return ctx.Err()
}

// tryTranslation fills in an export's trial, or says why it cannot.
func (t *Task) tryTranslation(ctx context.Context, exported *result.Exported) (whyNot string, err error) {
	p, trial := t.problem, &exported.Trial
	if t.isStray() {
		return "name its problem's folder, with --solution, to run the tests on it", nil
	}
	generates := t.inputs.MakerName() != ""
	if len(p.Tests) == 0 && !generates {
		return "the problem has no tests", nil
	}
	source := lang.Source{Path: "the exported " + exported.Language.Name, Language: exported.Language}
	translated, err := t.suite.Builder.BuildBundle(ctx, source,
		toolchain.Bundle{Text: exported.Text, Mapped: exported.Text}, p.Options(exported.Language).OnSite())
	if errors.As(err, new(*build.MissingToolError)) {
		return err.Error(), nil
	} else if err != nil {
		return "", fmt.Errorf("%v\nthis is a fault of the translator; nothing was exported", err)
	}
	quiet := t.quietTrial(trial, &referee.Solution{Program: translated}, p.Tests)
	if err = quiet.runStored(ctx); err != nil || trial.Failed() || !generates {
		return "", err
	}
	if t.referee.Original, err = t.suite.Builder.Build(ctx, p.Solution, t.unassumed()); err != nil {
		return "", err
	}
	quiet.tests = nil
	if _, err = finding.Run(ctx, quiet); err != nil {
		return "", err
	}
	// A solution that is slow in Go too is no fault of the translation, and may be meant for some of the points.
	if input, slow := quiet.tooSlow(ctx); slow != nil {
		outcome, _ := t.referee.Keeps(ctx, &referee.Solution{Program: t.referee.Original}, input)
		if outcome.Verdict == verdict.TLE {
			exported.Warnings = append(exported.Warnings, fmt.Sprintf("it is too slow on %s, as the Go is", input.Name))
			if quiet.forgetTimeouts(); trial.Stress == nil && quiet.hasRandomCases() {
				err = quiet.runRandomCases(ctx)
			}
		}
	}
	return "", cmp.Or(err, quiet.shrink(ctx))
}

// forgetTimeouts takes each TLE on a made input out of what has been found, and leaves the other failures.
func (t *trial) forgetTimeouts() {
	t.pending = slices.DeleteFunc(t.pending, func(p pending) bool { return p.Verdict == verdict.TLE })
	for i, test := range t.judged.Tests {
		if test.Verdict == verdict.TLE {
			t.judged.Tests[i].Verdict = verdict.Unchecked
		}
	}
}
