package result

import (
	"slices"
	"time"

	"example.com/judgekit/judge/internal/model/verdict"
)

// A Forecast is how a solution is expected to do on one subtask.
type Forecast struct {
	Name, Conditions string
	Points           float64
	// IsWeighed is false if the statement gives no points for it, though it does for others.
	IsWeighed bool
	// Verdict is Unchecked if it kept the limits and nothing checked its answers, or if it was not run.
	Verdict verdict.Verdict
	// IsSuspect marks a failure in doubt, and IsLeftOut a subtask that there was no time for.
	IsSuspect, IsLeftOut bool
	CPU                  time.Duration // of its slowest test, if it had tests of its own
}

// AtRisk returns the points of the subtasks that fail, those with the suspects' too, and all that there are.
// If some are not known, it counts subtasks instead.
func (j *Judged) AtRisk() (sure, suspected, possible float64, arePoints bool) {
	arePoints = !slices.ContainsFunc(j.Forecast, func(f Forecast) bool { return !f.IsWeighed })
	for _, f := range j.Forecast {
		if !arePoints {
			f.Points = 1
		}
		if possible += f.Points; f.Verdict.Against() {
			suspected += f.Points
		}
		if f.Verdict.Against() && !f.IsSuspect {
			sure += f.Points
		}
	}
	return sure, suspected, possible, arePoints
}
