package driver

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/judgetest"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/proc"
	"example.com/judgekit/judge/internal/run/referee"
)

func idleHunt(t *testing.T) *Hunt {
	return New(&referee.Referee{Builder: judgetest.Builder(t)}, nil, nil, func(string) {})
}

// numbered gives the seeds from 0 up to a count.
func numbered(count int64) Source {
	seed := int64(-1)
	return Each(func() Maker {
		if seed++; seed == count {
			return nil
		}
		input := inputs.Input{Seed: seed}
		return func(context.Context) (inputs.Input, error) { return input, nil }
	})
}

func TestTheFirstFailureOfTheSourceIsKeptThoughALaterOneEndsSooner(t *testing.T) {
	laterHasFailed := make(chan struct{})
	found, err := idleHunt(t).Drive(t.Context(), Search{From: numbered(100), Build: Build{Run: func(_ context.Context, t *Trial) error {
		switch t.Case.From = t.Input; t.Input.Seed {
		case 3:
			<-laterHasFailed
		case 5:
			close(laterHasFailed)
		default:
			return nil
		}
		t.Verdict = verdict.WA
		return nil
	}}})
	if err != nil || found.Failure.Case.From.Seed != 3 || found.Cases != 4 || found.Tried != 4 {
		t.Errorf("got %+v, %v", found, err)
	}
}

// Each run takes a minute, by a clock that the test moves.
func TestTheClockDecidesWhatStarts(t *testing.T) {
	for allowed, want := range map[time.Duration]int64{clock.Forever: 20, -1: 1, 150 * time.Second: 3} { // the first always does
		h := idleHunt(t)
		synctest.Test(t, func(t *testing.T) {
			h.Referee.Builder.Slots = proc.NewSlots(1)
			found, _ := h.Drive(clock.Within(clock.Start(t.Context()), allowed), Search{From: numbered(20),
				Build: Build{Run: func(context.Context, *Trial) error { time.Sleep(time.Minute); return nil }}})
			if found.Cases != want {
				t.Errorf("%v is enough for %d", allowed, found.Cases)
			}
		})
	}
}

func TestAnErrorNamesItsInputAndASkippedOneIsNoCase(t *testing.T) {
	found, err := idleHunt(t).Drive(t.Context(), Search{From: numbered(9), Build: Build{Run: func(_ context.Context, t *Trial) error {
		t.Skipped = map[int64]error{1: errSkipped}[t.Input.Seed]
		return map[int64]error{4: errors.New("broken")}[t.Input.Seed]
	}}})
	if fmt.Sprint(err) != "seed 4: broken" || found.Cases != 3 || found.Tried != 4 {
		t.Errorf("got %+v, %v", found, err)
	}
}
