// Package edges runs the tests at a format's extremes.
package edges

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/referee"
)

// Run shows the named tests to keep, up to the first sure failure, or a large one that is too slow.
// It returns how many it had no time for.
func Run(ctx context.Context, h *driver.Hunt, from *inputs.Source, names []string, keep func(driver.Trial)) (late int,
	err error) {
	if _, err = h.Referee.RightProgram(ctx, inputs.Input{Kind: inputs.Edge}); err != nil {
		return 0, err
	}
	right := &answerer{Referee: h.Referee}
	right.slowFrom.Store(math.MaxInt64)
	late = len(names)
	_, err = h.Drive(ctx, driver.Search{
		Name: "edge tests", From: driver.List(names, from.Edge), Build: h.Plain(right.solve),
		Keep: func(t driver.Trial) bool {
			if late--; t.Convicts() {
				late = 0
			}
			keep(t)
			return !t.Convicts() && !h.IsTooSlow(t.Outcome)
		},
	})
	return late, err
}

// An answerer asks the right program, unless it has been too slow for such an input.
type answerer struct {
	*referee.Referee
	slowFrom atomic.Int64 // a size
}

func (a *answerer) solve(ctx context.Context, right *build.Program,
	timeout time.Duration, c referee.Case) (blob.Blob, error) {
	if c.Input.Size() >= a.slowFrom.Load() {
		return blob.Blob{}, a.TooSlow(right, "is too slow for it")
	}
	answer, err := a.CachedAnswer(ctx, right, timeout, c)
	if fault, ok := errors.AsType[*referee.HelperError](err); ok && fault.TooSlow {
		a.slowFrom.Store(min(a.slowFrom.Load(), max(c.Input.Size()/16, 16)))
	}
	return answer, err
}
