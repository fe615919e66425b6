package stage

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"example.com/judgekit/judge/internal/base/clock"
)

func TestAStageGetsItsShareOfWhatIsLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var budgets []time.Duration
		takes := func(d time.Duration) func(bool, context.Context) error {
			return func(_ bool, ctx context.Context) error {
				time.Sleep(time.Hour) // as a build does, with the clock not running
				budgets = append(budgets, clock.Left(ctx))
				_, stop := clock.Spend(ctx, 0)
				defer stop()
				time.Sleep(d)
				return nil
			}
		}
		skipped, err := Table[bool]{
			Row("quick", nil, 1, takes(time.Second)),
			Row("of no concern", func(state bool) bool { return state }, 50, takes(0)),
			Row("overruns", nil, 2, takes(11*time.Second)),
			Row("late", nil, 1, takes(0)),
			Row("not timed", nil, 0, takes(0)),
		}.Run(clock.Within(clock.Start(t.Context()), 10*time.Second), false)
		if got := fmt.Sprint(budgets, skipped, err); got != "[2.5s 6s -2s] [late] <nil>" {
			t.Errorf("got %s", got)
		}
	})
}
