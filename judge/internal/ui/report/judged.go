package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
)

// judged closes the report of a run.
func (t *Terminal) judged(problem result.Problem) {
	p, judged := &page{Terminal: t, width: t.columns()}, problem.Judged()
	var unlisted []string
	for _, badge := range slices.Sorted(maps.Keys(t.unlisted)) {
		unlisted = append(unlisted, units.Count(t.unlisted[badge])+" "+badge)
	}
	if t.begun && len(unlisted) > 0 {
		p.add(essential, "  and %s; --verbose lists all", strings.Join(unlisted, ", "))
	}
	p.addMadeTests(judged)
	p.addSearches(judged)
	p.addRemarks(problem.Remarks(), judged.Stress)
	most := linesOfPass - 1 // the heading is printed already
	if problem.Verdict() == verdict.Error {
		p.addDetails(explainPrinted(judged))
		p.print(linesOfFailure)
		return
	} else if details := explanation(problem, t.Verbose); details != nil {
		if p.addDetails(details); problem.Verdict() != verdict.AC || judged.Suspects != nil || judged.Chosen ||
			explainPrinted(judged) != nil {
			most = linesOfFailure - 2 - min(t.rows, 3)
		}
	}
	if judged.Chosen { // the user asked to see this test
		most += 2 * chosenLines
	}
	if judged.Suggested != nil {
		most += 3 * len(judged.Suggested.Edits)
	}
	p.addScores(judged)
	step := t.nextStep(problem)
	p.addStep(essential, t.problemBadge(problem, 0)+"  "+summary(problem), step)
	p.addSuggestions(problem)
	for i, gap := range judged.Gaps {
		if own := t.gapStep(problem, gap); own != step || t.Verbose {
			p.addStep(rank(min(i, 1)), "    "+t.paint(yellow, oneRow(gap.Reason)), own)
		}
	}
	p.print(most)
}

// addMadeTests gives one line to all that pass, and one to each that is explained below.
func (p *page) addMadeTests(judged *result.Judged) {
	var passed []result.Test
	var rows []string
	for _, test := range judged.Tests {
		isExplained := slices.ContainsFunc(judged.Suspects, func(s *result.Failure) bool { return s.Name == test.Name })
		switch {
		case !test.IsSearched:
		case p.Verbose || judged.Chosen || test.Verdict.Against() || test.Suspected && isExplained && !judged.Failed():
			rows = append(rows, p.testRow(test))
		case !test.Suspected:
			passed = append(passed, test)
		}
	}
	if passed != nil {
		all := result.Test{Name: units.Plural(len(passed), "edge test"), Decision: verdict.Decision{Verdict: verdict.AC}}
		for _, test := range passed {
			all.Memory, all.Sizes = max(all.Memory, test.Memory), meaning.Raise(all.Sizes, test.Sizes...)
			if test.CPU >= all.CPU || all.Warnings == nil && test.Warnings != nil {
				all.CPU, all.Warnings = max(all.CPU, test.CPU), test.Warnings
			}
			if test.Verdict != verdict.AC {
				all.Verdict = verdict.Unchecked
			}
		}
		badge, upTo := p.badge(verdict.AC, 3), ""
		if all.Verdict != verdict.AC {
			badge = p.checkBadge(true, 3)
		}
		if all.Sizes != nil {
			upTo = ", up to " + Visible(sizeOf(all))
		}
		p.add(important, "%s", clip(p.row(badge, all.Name, fmt.Sprintf("%7s  %7s KB at most%s",
			units.Duration(all.CPU), units.Count(all.Memory.KB()), upTo)), p.width+len(badge)-widthOf(badge)))
		for _, warning := range all.Warnings {
			p.add(important, "      %s", p.paint(yellow, "one "+warning))
		}
	}
	for _, row := range rows {
		p.add(important, "%s", row)
	}
}

func (p *page) addSearches(judged *result.Judged) {
	add := func(r rank, badge, name, text string) { p.add(r, "%s", p.row(badge, name, text)) }
	if s := judged.Stress; s != nil {
		switch cases, unsure := units.Plural(s.Cases, "case"), p.badge(verdict.Unchecked, 3); {
		case s.Given != "":
		case s.Slowest != nil:
			p.addSlowest(s)
		case s.Failed():
			add(important, p.badge(s.Failure.Verdict, 3), "stress", fmt.Sprintf("%s, after %s", originOf(s.Failure), cases))
		case s.Failure != nil && s.Failure.Excuse != result.NoExcuse:
			add(important, unsure, "stress", "given up after "+cases)
		case s.Failure != nil:
			add(important, unsure, "stress", fmt.Sprintf("%s  %s", originOf(s.Failure),
				p.paint(yellow, "suspect "+string(s.Failure.Verdict))))
		case s.Suspected:
			add(spare, unsure, "stress", cases+", some of which fail too")
		case s.Against == "" || s.Cases == 0:
			add(important, p.checkBadge(true, 3), "stress",
				fmt.Sprintf("%s in %s, for crashes and limits", cases, units.Duration(s.Elapsed)))
		default:
			add(important, p.badge(verdict.AC, 3), "stress",
				fmt.Sprintf("%s against %s in %s", cases, Visible(s.Against), units.Duration(s.Elapsed)))
		}
	}
	if checks := judged.Checks; checks != nil {
		badge := p.checkBadge(true, 3)
		if checks.Suspects > 0 || checks.Failed != "" {
			badge = p.badge(verdict.Unchecked, 3)
		}
		add(spare, badge, "checks", fmt.Sprintf("%s in %s", units.Plural(checks.Runs, "run"),
			units.Duration(checks.Elapsed)))
	}
}

func originOf(failure *result.Failure) string {
	if failure.Guided {
		return "guided search"
	}
	return fmt.Sprint("seed ", failure.Seed)
}

func (p *page) addRemarks(remarks result.Remarks, stress *result.Stress) {
	if stress != nil {
		remarks.Warnings = slices.Concat(stress.Notes, remarks.Warnings)
	}
	for _, warning := range remarks.Warnings {
		p.add(important, "  %s %s", p.paint(yellow, "warning:"), Visible(warning))
	}
	if p.Verbose {
		remarks.Notes = slices.Concat(remarks.Notes, remarks.InDoubt)
	}
	for _, note := range remarks.Notes {
		p.add(spare, "  note: %s", twoRows(note))
	}
}
