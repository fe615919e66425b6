package report

import (
	"fmt"
	"strings"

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
		return
	case s.WhyNot != "":
		t.add(essential, "    No edit was tried: %s.", clip(Visible(s.WhyNot), 2*widest))
		return
	case s.Edits == nil && s.Untried > 0:
		t.add(essential, "    None of %s passes; there was no time for %s more.",
			units.Plural(s.Tried, "small edit"), units.Count(s.Untried))
		return
	case s.Edits == nil:
		t.add(essential, "    None of %s passes, so the fix is likely to be larger.", units.Plural(s.Tried, "small edit"))
		return
	}
	passed := fmt.Sprintf("all %s pass", units.Plural(s.Tests, "test"))
	if s.Tests == 1 {
		passed = "the test passes"
	}
	if s.RandomCases > 0 {
		passed += ", and so do " + units.Plural(s.RandomCases, "random case")
	}
	code := func(text string) string { return clip(Visible(strings.Join(strings.Fields(text), " ")), widest/2) }
	for _, e := range s.Edits {
		change := fmt.Sprintf("with %s in place of %s", code(e.To), code(e.From))
		if e.To == "" {
			change = "without " + code(e.From)
		}
		t.add(essential, "    %s  %s, %s", Visible(fmt.Sprint(p.Header.Solution, ":", e.Line)), change, passed)
	}
	t.add(essential, "    %s", t.paint(faint,
		"An edit is a lead, not a proof: it may only fit these tests. Your file is unchanged."))
}

// offer gives the command that looks for the line to change, where that may help, or "".
func (t *Terminal) offer(p result.Problem) string {
	if p.Verdict() != verdict.WA || !p.Header.IsEditable {
		return ""
	}
	return fmt.Sprintf("    For the line to change: %s %s%s --suggest", t.Command, t.target(p), t.Flags)
}
