package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
)

const (
	widestConditions = 44
	// More subtasks than this share a line for each outcome.
	subtasksListed = 5
)

// addScores adds the subtasks' scores, or their forecast.
func (p *page) addScores(judged *result.Judged) {
	var names, outcomes []string
	for _, subtask := range judged.Subtasks {
		names, outcomes = append(names, subtask.Name), append(outcomes,
			map[bool]string{true: "full score", false: "points lost"}[subtask.Score == subtask.Points])
		if len(judged.Subtasks) <= subtasksListed || p.Verbose {
			p.add(important, "  subtask %s: %g of %g", Visible(subtask.Name), subtask.Score, subtask.Points)
		}
	}
	conditions := func(f result.Forecast) string { return clip(Visible(f.Conditions), widestConditions) }
	nameWidth, factsWidth := 0, 0
	for _, f := range judged.Forecast {
		nameWidth, factsWidth = max(nameWidth, widthOf(Visible(f.Name))), max(factsWidth, widthOf(conditions(f)))
	}
	for _, f := range judged.Forecast {
		said := p.outcomeOf(f)
		if names, outcomes = append(names, f.Name), append(outcomes, said); f.CPU > 0 {
			said += fmt.Sprintf("  %7s", units.Duration(f.CPU))
		}
		if len(judged.Forecast) <= subtasksListed || p.Verbose {
			p.add(important, "  %-*s  %-*s   %s", nameWidth, Visible(f.Name), factsWidth, conditions(f), said)
		}
	}
	for i, outcome := range outcomes {
		var alike []string
		for j, name := range names {
			if outcomes[j] == outcome {
				alike = append(alike, Visible(name))
			}
		}
		if max(len(judged.Subtasks), len(judged.Forecast)) > subtasksListed && !p.Verbose &&
			slices.Index(outcomes, outcome) == i {
			start := fmt.Sprintf("  %s%*s %s: ", outcome, 18-widthOf(outcome), "", units.Plural(len(alike), "subtask"))
			p.add(important, "%s%s", start, clip(strings.Join(alike, " "), max(20, p.width-widthOf(start))))
		}
	}
}

func (t *Terminal) outcomeOf(f result.Forecast) string {
	switch {
	case f.IsSuspect:
		return t.paint(yellow, "suspect "+string(f.Verdict))
	case f.IsLeftOut:
		return t.paint(yellow, "not run")
	case f.Verdict == verdict.Unchecked:
		return "within the limits"
	}
	return t.badge(f.Verdict, 0)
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
