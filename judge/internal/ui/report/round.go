package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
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
		text = headingOf(*failure, true)
	case p.Judged().Finding() != nil:
		text = string(p.Judged().Finding().Verdict) + ", if its input is legal"
	case len(p.Judged().Gaps) > 0:
		text += "  " + Visible(p.Judged().Gaps[0].Reason)
	}
	t.line("  %s %-*s  %s", badge, t.RoundWidth, Visible(p.Header.Dir), clip(text, max(20, t.columns()-t.RoundWidth-8)))
}

func isWaiting(p result.Problem) bool { return p.Header.Unwritten && p.Verdict() != verdict.AC }

// sumUpRound closes a round, and names the first problem that needs a look.
func (t *Terminal) sumUpRound(problems []result.Problem) {
	written := slices.DeleteFunc(slices.Clone(problems), isWaiting)
	badge, text, next := "-", passedOf(problems), ""
	if waiting := len(problems) - len(written); waiting > 0 {
		text += fmt.Sprintf(", %d not written yet", waiting)
	}
	i := slices.IndexFunc(written, func(p result.Problem) bool { return troubleOf(p) > 0 })
	if i >= 0 {
		next = "Next: " + t.again(written[i])
	}
	if i >= 0 || len(written) == len(problems) && len(written) > 0 {
		badge = t.problemBadge(worstOf(written), 0)
	}
	p := page{Terminal: t, width: t.columns()}
	p.addStep(essential, badge+"  "+text+".", next)
	p.print(linesOfPass)
}
