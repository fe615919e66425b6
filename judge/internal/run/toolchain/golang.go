package toolchain

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/tools/bundle"
	"example.com/judgekit/tools/export"
	"example.com/judgekit/tools/instrument"
	"example.com/judgekit/tools/vet"
)

// golang joins Go's row to the packages under tools/.
type golang struct{}

func (golang) NeedsBundle(path string) bool { return bundle.Needed(path, textfile.Read) }

func (golang) Bundle(ctx context.Context, env []string, path string, options lang.Options) (*Bundle, error) {
	bundled, err := bundle.Bundle(ctx, env, path, textfile.Read)
	if errors.As(err, new(*bundle.Error)) {
		return nil, &lang.CompileError{Path: path, Output: lang.Relative(err.Error())}
	} else if err != nil {
		return nil, err
	}
	absolute, _ := filepath.Abs(path)
	if i := slices.Index(bundled.Files, absolute); i > 0 { // the main file comes first
		bundled.Files[0], bundled.Files[i] = absolute, bundled.Files[0]
	}
	own, _ := textfile.Read(path)
	if options.SiteLibraries != nil && !bundle.NeededBeside(path, textfile.Read, options.HasLibrary) {
		bundled.Text, bundled.Files = own, bundled.Files[:1] // the site has all that it imports
	}
	return &Bundle{Text: bundled.Text, Mapped: bundled.Mapped, Files: bundled.Files}, nil
}

func (golang) Vet(ctx context.Context, env []string, path string, site vet.Site) ([]result.Finding, error) {
	findings, err := vet.Check(ctx, env, path, textfile.Read, site)
	if errors.As(err, new(*vet.SourceError)) {
		return nil, &lang.CompileError{Path: path, Output: lang.Relative(err.Error())}
	}
	return ownFindings(findings, err)
}

func (golang) TooNew(ctx context.Context, env []string, path string,
	text []byte, version string) ([]result.Finding, error) {
	return ownFindings(vet.TooNew(ctx, env, path, text, version))
}

func (golang) Differs(ctx context.Context, env []string, path string,
	text []byte, version string) ([]result.Finding, error) {
	return ownFindings(vet.SharedLoops(ctx, env, path, text, version))
}

func ownFindings(found []vet.Finding, err error) (findings []result.Finding, _ error) {
	for _, f := range found {
		f.Filename = lang.Relative(f.Filename)
		findings = append(findings, result.Finding{
			Position: f.Position, Rule: f.Rule, Message: f.Message, Severity: result.Severity(f.Severity),
		})
	}
	return findings, err
}

func translateGo(ctx context.Context, env []string, path string, text []byte, version string) ([]byte, error) {
	path, _ = filepath.Abs(path)
	translated, err := export.ToC(ctx, env, path, text, version)
	if errors.As(err, new(*export.Refusal)) {
		return nil, fmt.Errorf("%s\nnothing was exported; docs/export.md lists what is translated",
			lang.Relative(err.Error()))
	}
	return translated, err
}

var overflowCheckedGo = &CheckedBuild{
	Variant: Variant{Name: "overflow checks",
		Rewrite: func(ctx context.Context, host Host, text []byte, version string) (lang.Files, error) {
			return instrument.Overflow(ctx, host.Env, text, version)
		}},
	Advice: map[result.Kind]string{
		"":               "Go wraps round; if that is meant, use an unsigned type, or end the line with //vet:ignore overflow",
		result.LostInput: "the rest is lost in silence; call Buffer(nil, 1<<26) on a Scanner, or use ReadString",
	},
	Faults: reportedOverflows,
}

func reportedOverflows(stderr string, _ ...string) (faults []Fault) {
	for _, report := range instrument.ReadOverflows(stderr) {
		kind := result.Overflow
		if report.IsOfInput {
			kind = result.LostInput
		}
		faults = append(faults, Fault{kind, report.Where, report.What})
	}
	return faults
}

var goProfiler = &Profiler{
	Profiled: func(duration time.Duration) Variant {
		return Variant{Name: "profiled for " + duration.String(),
			Rewrite: func(_ context.Context, _ Host, text []byte, version string) (lang.Files, error) {
				return instrument.Profiled(text, version, duration)
			}}
	},
	Samples: func(_ context.Context, run ProfiledRun) []Sample { return instrument.ReadProfile(run.Stderr) },
}
