package suite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/build/cache"
	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/files/safefile"
	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/stress"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
	"example.com/judgekit/tools/export"
)

// An Export is one file to paste.
type Export struct {
	Text    []byte
	sources []string
	cache   *cache.Cache
}

// Export bundles a Go solution and, for another language, translates and checks
// it. It returns no export unless that went well.
func (s *Suite) Export(ctx context.Context, dir string, target *lang.Language, report result.Reporter) (*Export, result.Problem) {
	exported := &Export{cache: s.Builder.Cache}
	outcome := s.run(ctx, dir, func(ctx context.Context, r *referee.Referee, outcome *result.Problem, report result.Reporter) error {
		p := r.Problem
		if outcome.Verdict, outcome.Warnings, outcome.Notes = verdict.AC, nil, nil; p.Solution.Language.ID != lang.Go {
			return fmt.Errorf("%s: only Go is exported; paste this file as it is", p.Solution.Path)
		}
		report.Progress("exporting")
		bundled, err := r.Bundle(ctx, p.Solution)
		if err != nil {
			return err
		}
		if exported.Text, exported.sources = bundled.Text, bundled.Files; target.ID != lang.Go {
			path, _ := filepath.Abs(p.Solution.Path)
			exported.Text, err = export.ToC(ctx, r.Env(p.Solution.Language), path, bundled.Mapped, string(p.Config.Go))
			if refusal, ok := errors.AsType[*export.Refusal](err); ok {
				return fmt.Errorf("%s\nnothing was exported; docs/export.md lists what is translated", build.Relative(refusal.Error()))
			} else if err != nil {
				return err
			}
			err = checkExport(ctx, r, exported.Text, target, outcome, report)
		}
		if !p.Site.Takes(target.ID) {
			outcome.Warnings = append(outcome.Warnings, fmt.Sprintf("%s does not take %s; export with --lang cpp", p.Site.Name, target.Name))
		}
		outcome.Warnings = append(outcome.Warnings, tooLong(p, units.Size(len(exported.Text)))...)
		return err
	}, report)
	if outcome.Verdict != verdict.AC && outcome.Verdict != verdict.Unchecked {
		return nil, outcome
	}
	return exported, outcome
}

// exportStress compares a translation with its Go, and saves nothing.
var exportStress = stress.Plan{FirstSeed: 1, Cases: 200, For: 5 * time.Second, ProcessesOnly: true, FindOnly: true}

func checkExport(ctx context.Context, r *referee.Referee, text []byte, target *lang.Language, outcome *result.Problem, report result.Reporter) error {
	p := r.Problem
	unchecked := func(why string) error {
		outcome.Verdict, outcome.Warnings = verdict.Unchecked, append(outcome.Warnings, "the result is unchecked: "+why)
		return nil
	}
	if outcome.NamedAsFile && filepath.Clean(p.Solution.Path) != p.OwnSolution() {
		return unchecked("name its problem's folder, with --solution, to run the tests on it")
	}
	generates := p.Has(problem.Gen) && !p.Skeletal
	if len(p.Tests) == 0 && !generates {
		return unchecked("the problem has no tests")
	}
	source := lang.Source{Path: "the exported " + target.Name, Language: target}
	translated, err := r.BuildText(ctx, source, text, r.Flags(target.ID))
	if missing, ok := errors.AsType[*build.MissingToolError](err); ok {
		return unchecked(missing.Error())
	} else if err != nil {
		return fmt.Errorf("%v\nthis is a fault of the translator; nothing was exported", err)
	}
	outcome.Limits = p.Limits(target.ID)
	if err := RunTests(ctx, r, translated, p.Tests, outcome, result.Silent{}); err != nil {
		return err
	}
	if outcome.Shown() == nil && generates {
		plan := exportStress
		if !p.Has(problem.Interact) {
			if plan.Against, err = r.Solution(ctx, p.Solution); err != nil {
				return err
			}
		}
		if outcome.Stress, err = stress.Run(ctx, r, translated, plan, report.Progress); err != nil {
			return err
		}
	}
	if shown := outcome.Shown(); shown != nil {
		outcome.Verdict = shown.Verdict
	} else if outcome.Count(verdict.AC.Is) == 0 && outcome.Stress == nil {
		return unchecked("no test has an answer")
	}
	return nil
}

// receipt is where the cache notes that a file holds an export, as it was written.
func (e *Export) receipt(content blob.Blob) string {
	hash, _ := content.Hash()
	return filepath.Join(e.cache.Folder(cache.KeyOf("export", hash)), "written")
}

// Remember notes that the export was written, so that a later one may replace it.
func (e *Export) Remember() { safefile.Replace(e.receipt(blob.Of(e.Text)), blob.Blob{}) }

// MayReplace refuses a path that holds someone's work: anything but an
// untouched earlier export.
func (e *Export) MayReplace(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	isSource := slices.ContainsFunc(e.sources, func(source string) bool {
		other, err := os.Stat(source)
		return err == nil && os.SameFile(info, other)
	})
	if there, err := blob.File(path); err == nil && !isSource {
		if _, err := os.Stat(e.receipt(there)); err == nil || there.Size() == 0 || bytes.Equal(there.Range(0, there.Size()), e.Text) {
			return nil
		}
	}
	return fmt.Errorf("%s exists, and is not an untouched export; remove it, or choose another name", path)
}
