package clock

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestADeadlineOnlyComesForwardAndCancelsWhatSpendsPastIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		job := Within(Start(t.Context()), time.Minute)
		ctx, stop := Spend(Within(job, time.Hour), time.Second)
		defer stop()
		if <-ctx.Done(); Left(job) != -time.Second {
			t.Errorf("it is cancelled with %v left", Left(job))
		}
	})
}

func TestAStoppedClockNeverReachesADeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := Spend(Within(t.Context(), time.Second), 0)
		defer stop()
		if time.Sleep(time.Hour); IsOver(ctx) {
			t.Error("it is over")
		}
	})
}
