package report

import (
	"fmt"
	"io"

	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
)

// Findings prints what judge vet found, a line each, as compilers do.
type Findings struct {
	result.Silent
	Out, Err       io.Writer
	vetted, faults int
	broken         bool
}

func (f *Findings) End(p result.Problem) {
	switch {
	case p.Err != nil:
		f.broken = true
		Say(f.Err, excerpt(p.Err.Error()))
	case p.Verdict == verdict.CE:
		f.broken = true
		Say(f.Out, excerpt(p.Compile))
	case p.Verdict != verdict.Unchecked:
		f.vetted++
	}
	for _, note := range p.Notes {
		Say(f.Out, note)
	}
	for _, finding := range p.Findings {
		if Say(f.Out, FindingLine(finding)); finding.Fails() {
			f.faults++
		}
	}
}

func (f *Findings) Close() error {
	if f.faults > 0 {
		Say(f.Out, units.Plural(f.faults, "finding")+". To silence one, end its line with //vet:ignore RULE")
	} else if !f.broken {
		Say(f.Out, fmt.Sprintf("No findings in %s.", units.Plural(f.vetted, "solution")))
	}
	return nil
}
