package result

import (
	"slices"
	"time"

	"example.com/judgekit/judge/internal/model/verdict"
)

// A Forecast is how a solution is expected to do on one subtask.
type Forecast struct {
	Name       string  `json:"name"`
	Conditions string  `json:"-"`
	Points     float64 `json:"points"`
	// IsWeighed is false if the statement gives no points for it, though it does for others.
	IsWeighed bool `json:"-"`
	// Verdict is Unchecked if it kept the limits and nothing checked its answers, or if it was not run.
	Verdict   verdict.Verdict `json:"verdict"`
	IsSuspect bool            `json:"suspect,omitempty"`
	IsLeftOut bool            `json:"not_run,omitempty"` // there was no time for it
	CPU       time.Duration   `json:"-"`                 // of its slowest test, if it had tests of its own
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
