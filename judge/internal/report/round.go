package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
)

// roundLine says in one line how a problem of a round went.
func (t *Terminal) roundLine(p result.Problem) {
	badge, text := t.problemBadge(p, 3), summary(p)
	switch failure := p.Judged().Failure(); {
	case isWaiting(p):
		badge, text = "-  ", "not written yet"
	case p.Verdict() == verdict.Error:
		badge, text = t.paint(red, "ERR"), strings.TrimPrefix(text, Visible(p.Header.Dir)+": ")
	case failure != nil:
		text = explainTest(*failure)[0].text
	}
	t.line("  %s %-*s  %s", badge, t.RoundWidth, Visible(p.Header.Dir), clip(text, widest))
}

func isWaiting(p result.Problem) bool { return p.Header.Unwritten && p.Verdict() != verdict.AC }

// sumUpRound closes a round, and names the first problem that needs a look.
func (t *Terminal) sumUpRound(problems []result.Problem) {
	badge, good, waiting, next := t.badge(verdict.AC, 0), 0, 0, ""
	for _, p := range slices.Backward(problems) {
		needsLook := p.Verdict() != verdict.AC || len(p.Judged().Suspects) > 0
		if isWaiting(p) {
			waiting++
		} else if needsLook {
			next = fmt.Sprintf("Next: %s %s%s", t.Command, t.argument(p.Header.Dir), t.Flags)
		}
		if p.Verdict() == verdict.AC {
			good++
		} else if !isWaiting(p) {
			badge = t.problemBadge(p, 0)
		}
	}
	text := fmt.Sprintf("%d of %s passed", good, units.Plural(len(problems), "problem"))
	if waiting > 0 {
		text += fmt.Sprintf(", %d not written yet", waiting)
	}
	if waiting > 0 && good+waiting == len(problems) {
		badge = "-"
	}
	t.line("%s  %s.  %s", badge, text, next)
}
