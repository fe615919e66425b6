package report

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
)

const widestConditions = 44

// forecast gives a line to each subtask.
func (t *Terminal) forecast(all []result.Forecast, needsSpace bool) {
	conditions := func(f result.Forecast) string { return clip(Visible(f.Conditions), widestConditions) }
	names, facts := 0, 0
	for _, f := range all {
		names, facts = max(names, utf8.RuneCountInString(Visible(f.Name))), max(facts,
			utf8.RuneCountInString(conditions(f)))
	}
	for i, f := range all {
		said := t.badge(f.Verdict, 0)
		switch {
		case f.IsSuspect:
			said = t.paint(yellow, "suspect "+string(f.Verdict))
		case f.IsLeftOut:
			said = t.paint(yellow, "not run")
		case f.Verdict == verdict.Unchecked:
			said = "within the limits"
		}
		if f.CPU > 0 {
			said += fmt.Sprintf("  %7s", units.Duration(f.CPU))
		}
		if i == 0 && needsSpace {
			t.line("")
		}
		t.line("  %-*s  %-*s   %s", names, Visible(f.Name), facts, conditions(f), said)
	}
}

// forecastSummary gives no bound, since a site scores each test alone.
func forecastSummary(judged *result.Judged) string {
	sure, suspected, possible, arePoints := judged.AtRisk()
	unit := "subtasks"
	if arePoints {
		unit = "points"
	}
	switch {
	case suspected == 0:
		return "no subtask was seen to fail"
	case sure == 0 || sure == suspected:
		return fmt.Sprintf("%g of %g %s are at risk", suspected, possible, unit)
	}
	return fmt.Sprintf("%g of %g %s are at risk, and perhaps %g", sure, possible, unit, suspected)
}

// lostSubtask names the first that fails, or is "".
func lostSubtask(judged *result.Judged) string {
	at := slices.IndexFunc(judged.Forecast, func(f result.Forecast) bool { return f.Verdict.Against() && !f.IsSuspect })
	if at >= 0 {
		return judged.Forecast[at].Name
	}
	return ""
}

type jsonForecast struct {
	Name    string          `json:"name"`
	Points  float64         `json:"points"`
	Verdict verdict.Verdict `json:"verdict"`
	Suspect bool            `json:"suspect,omitempty"`
	NotRun  bool            `json:"not_run,omitempty"`
}
