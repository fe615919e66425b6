package report

import (
	"fmt"
	"strings"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/result"
)

const longestBar = 30

// addSlowest shows what judge stress --slow found, with a bar for the time at each size.
func (p *page) addSlowest(s *result.Stress) {
	found := s.Slowest
	p.add(important, "  The slowest of %s in %s is: %s", units.Plural(s.Cases, "input"),
		units.Duration(s.Elapsed), twoRows(found.What))
	width := 0
	for _, each := range found.Growth {
		width = max(width, len(Visible(each.Size.String())))
	}
	for _, each := range found.Growth {
		took := units.Duration(each.CPU)
		if each.Stopped {
			took = "over " + took
		}
		bar := strings.Repeat("█", int(min(longestBar, 1+longestBar*each.CPU/max(found.CPU, 1))))
		p.add(important, "    %-*s  %11s  %s", width, Visible(each.Size.String()), took, p.paint(faint, bar))
	}
	if growth := found.Rate(); growth != "" {
		p.add(important, "  Its time grows %s.", Visible(growth))
	}
}

func slowestSummary(p result.Problem) string {
	s := p.Judged().Stress
	if s.Failed() {
		return "It fails on a legal input"
	} else if s.Failure != nil {
		return "It may fail on the slowest input"
	}
	return fmt.Sprintf("The slowest input that was found takes %s of the %s allowed; no answer was checked",
		units.Duration(s.Slowest.CPU), units.Duration(p.Header.Limits.CPU))
}
