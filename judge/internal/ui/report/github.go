package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
)

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "##[", `#\[`)
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C", "##[", `#\[`)
)

func annotate(to io.Writer, level, file string, line int, title, message string) {
	if workspace := os.Getenv("GITHUB_WORKSPACE"); workspace != "" {
		if absolute, err := filepath.Abs(file); err == nil {
			if relative, err := filepath.Rel(workspace, absolute); err == nil && filepath.IsLocal(relative) {
				file = relative
			}
		}
	}
	fmt.Fprintf(to, "::%s file=%s,line=%d,title=%s::%s\n", level,
		escapeProperty.Replace(Visible(filepath.ToSlash(file))), line,
		escapeProperty.Replace(Visible(title)), escapeData.Replace(message))
}

// placeOfFailure returns the user's line that a compiler or a crash names, and else the solution's first.
func placeOfFailure(p result.Problem) lang.Place {
	place := lang.Place{File: cmp.Or(p.Header.Solution, p.Header.Dir), Line: 1}
	said := p.CompilerOutput()
	if refused, ok := errors.AsType[*lang.CompileError](p.Err); ok {
		// An error in the language's own library is the fault of the line that led there.
		if first, ok := refused.FirstError(); ok &&
			(filepath.IsLocal(first.File) || slices.Contains(refused.Files, first.File)) {
			return first
		}
	} else if failed := p.Judged().Failure(); failed != nil && failed.Cause != nil {
		said = failed.Cause.Where
	} else if failed != nil && failed.Evidence.Crash != nil {
		said = failed.Evidence.Crash.Where
	}
	lines := lang.LinesIn(said, place.File)
	if lines != nil {
		place.Line = lines[0]
	}
	return place
}

// GitHub annotates failures, and adds a table to the job's summary.
func GitHub(to io.Writer, summaryPath string, problems []result.Problem) error {
	for _, p := range problems {
		for _, finding := range p.Findings() {
			annotate(to, strings.Replace(string(finding.Severity), "note", "notice", 1),
				finding.Filename, finding.Line, finding.Rule, Visible(finding.Message))
		}
		for _, s := range p.Judged().Suspects {
			place := cmp.Or(lang.PlaceAt(s.Where), lang.Place{File: p.Header.Solution, Line: 1})
			annotate(to, "warning", place.File, place.Line, "suspect "+string(s.Kind), plain(explainSuspect(s, true)))
		}
		for _, gap := range p.Judged().Gaps {
			annotate(to, "notice", p.Header.Solution, 1,
				"gap "+string(gap.Kind), Visible(gap.Reason)+" "+stepOf(p, gap))
		}
		_, onlyVetted := p.Outcome.(*result.Vetted)
		if v := p.Verdict(); p.Err != nil || v.Against() && !onlyVetted {
			place := placeOfFailure(p)
			annotate(to, "error", place.File, place.Line,
				string(v)+" "+p.Header.Dir, strings.TrimSpace(summary(p)+"\n"+plain(explanation(p, true))))
		}
	}
	return appendTable(summaryPath, problems)
}

var markdownSyntax = regexp.MustCompile("[\\\\`*_{}\\[\\]()#+!|<>&~$@:]")

func markdown(text string) string {
	return markdownSyntax.ReplaceAllStringFunc(Visible(text), func(c string) string {
		return fmt.Sprintf("&#%d;", c[0])
	})
}

func appendTable(path string, problems []result.Problem) error {
	if path == "" || len(problems) == 0 {
		return nil
	}
	table := "\n| Problem | Verdict | Slowest | Peak memory | Result |\n|---|---|--:|--:|---|\n"
	for _, p := range problems {
		var slowest time.Duration
		var peak units.Size
		for _, test := range p.Judged().Tests {
			slowest, peak = max(slowest, test.CPU), max(peak, test.Memory)
		}
		text := markdown(summary(p))
		for _, gap := range p.Judged().Gaps {
			text += "<br>" + markdown(gap.Reason)
		}
		table += fmt.Sprintf("| %s | %s | %s | %v | %s |\n",
			markdown(p.Header.Dir), p.Verdict(), units.Duration(slowest), peak, text)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(table)
	return cmp.Or(err, file.Close())
}
