package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
)

// GitHub annotates failures, and adds a table to the job's summary.
type GitHub struct {
	collector
	Out         io.Writer
	SummaryPath string
}

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "##[", `#\[`)
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C", "##[", `#\[`)
)

func (g *GitHub) annotate(level, file string, line int, title, message string) {
	if workspace := os.Getenv("GITHUB_WORKSPACE"); workspace != "" {
		if absolute, err := filepath.Abs(file); err == nil {
			if relative, err := filepath.Rel(workspace, absolute); err == nil && filepath.IsLocal(relative) {
				file = relative
			}
		}
	}
	fmt.Fprintf(g.Out, "::%s file=%s,line=%d,title=%s::%s\n", level, escapeProperty.Replace(Visible(filepath.ToSlash(file))), line,
		escapeProperty.Replace(Visible(title)), escapeData.Replace(message))
}

var firstErrorLine = regexp.MustCompile(`:(\d+):\d+:`)

func (g *GitHub) End(p result.Problem) {
	g.collector.End(p)
	for _, finding := range p.Findings {
		level := strings.Replace(string(finding.Severity), "note", "notice", 1)
		g.annotate(level, finding.File, finding.Line, finding.Rule, Visible(finding.Message))
	}
	if onlyVetted := len(p.Findings) > 0 && p.Shown() == nil; p.Verdict == verdict.Error || p.Verdict.Against() && !onlyVetted {
		line := 1
		if found := firstErrorLine.FindStringSubmatch(p.Compile); found != nil {
			fmt.Sscan(found[1], &line)
		}
		g.annotate("error", cmp.Or(p.Solution, p.Dir), line, string(p.Verdict)+" "+p.Dir, strings.TrimSpace(Summary(p)+"\n"+Explanation(p)))
	}
}

var markdownSyntax = regexp.MustCompile("[\\\\`*_{}\\[\\]()#+!|<>&~$@:]")

func markdown(text string) string {
	return markdownSyntax.ReplaceAllStringFunc(Visible(text), func(c string) string { return fmt.Sprintf("&#%d;", c[0]) })
}

func (g *GitHub) Close() error {
	if g.SummaryPath == "" || len(g.problems) == 0 {
		return nil
	}
	table := "\n| Problem | Verdict | Slowest | Peak memory | Result |\n|---|---|--:|--:|---|\n"
	for _, p := range g.problems {
		var slowest time.Duration
		var peak units.Size
		for _, test := range p.Tests {
			slowest, peak = max(slowest, test.CPU), max(peak, test.Memory)
		}
		table += fmt.Sprintf("| %s | %s | %s | %v | %s |\n", markdown(p.Dir), p.Verdict, units.Duration(slowest), peak, markdown(Summary(p)))
	}
	file, err := os.OpenFile(g.SummaryPath, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(table)
	return cmp.Or(err, file.Close())
}
