package report

import (
	"cmp"
	"fmt"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
)

// addSuggestions follows the verdict with the edits that pass, or says that there are none.
func (t *page) addSuggestions(p result.Problem) {
	s := p.Judged().Suggested
	switch {
	case s == nil:
		if random := p.Judged().Stress; random.Failed() && random.Failure.Saved != "" && t.offer(p) != "" {
			t.add(useful, "%s", t.offer(p))
		}
		if v := p.Verdict(); (v == verdict.WA || v == verdict.RE) && p.Header.IsDebuggable && !isWaiting(p) {
			t.add(useful, "    To step through it: %s debug %s", t.Command, t.target(p))
		}
		return
	case s.WhyNot != "":
		t.add(essential, "    No edit was tried: %s.", twoRows(s.WhyNot))
		return
	case s.Edits == nil && s.Untried > 0:
		t.add(essential, "    None of %s passes; there was no time for %s more.",
			units.Plural(s.Tried, "small edit"), units.Count(s.Untried))
		return
	case s.Edits == nil:
		t.add(essential, "    None of %s passes.", units.Plural(s.Tried, "small edit"))
		return
	}
	passed := fmt.Sprintf("all %s pass", units.Plural(s.Tests, "test"))
	if s.Tests == 1 {
		passed = "the test passes"
	}
	if s.RandomCases > 0 {
		passed += ", and so do " + units.Plural(s.RandomCases, "random case")
	}
	for _, e := range s.Edits {
		t.add(essential, "    %s  with this edit, %s", Visible(fmt.Sprint(p.Header.Solution, ":", e.Line)), passed)
		t.add(essential, "      %s\n      %s", t.paint(red, "- "+oneRow(e.From)),
			t.paint(green, "+ "+cmp.Or(oneRow(e.To), "(no line)")))
	}
	if s.Disagree {
		t.addStep(essential, "    These edits disagree on a small input.",
			t.gapStep(p, result.Gap{Rerun: &result.Rerun{Verb: "ask"}}))
	}
	t.add(essential, "    %s", t.paint(faint,
		"An edit is a lead, not a proof: it may only fit these tests. Your file is unchanged."))
}

// offer gives the command that looks for the line to change, where that may help, or "".
func (t *Terminal) offer(p result.Problem) string {
	if p.Verdict() != verdict.WA || !p.Header.IsEditable {
		return ""
	}
	return "    For the line to change: " + t.again(p) + " --suggest"
}
