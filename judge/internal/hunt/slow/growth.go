package slow

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

func (s *search) measureGrowth(ctx context.Context) error {
	s.Growth = Growth(ctx, s.Hunt, s.timed[0])
	return nil
}

// Growth times inputs of the same shape as a run's at smaller sizes, until one is too quick to tell anything.
func Growth(ctx context.Context, h *driver.Hunt, worst referee.Outcome) (growth result.Growth) {
	from := worst.Case.From
	if len(from.Sizes) == 0 {
		return growth
	}
	h.Progress("timing it at other sizes")
	ctx, stop := clock.Spend(ctx, clock.Forever)
	defer stop()
	size := slices.MaxFunc(from.Sizes, func(a, b meaning.Size) int { return cmp.Compare(a.Value, b.Value) })
	add := func(size meaning.Size, o referee.Outcome) {
		growth.Times = slices.Insert(growth.Times, 0, result.SizeTime{Size: size, CPU: o.Run.CPU, Stopped: o.Verdict == verdict.TLE})
	}
	add(size, worst)
	if least, err := h.Inputs.Edge(ctx, making.Min); err == nil {
		outcome, _ := h.Referee.Keeps(ctx, h.Solution, least)
		growth.StartUp = outcome.Run.CPU
	}
	for wanted, finished := float64(size.Value), 0; from.Mix != nil && finished < 3 && len(growth.Times) < 6; {
		last := growth.Times[0]
		if wanted /= 2; last.Stopped { // it may be far over the limit, so take a longer step
			wanted /= 2
		}
		if wanted < 8 || last.CPU <= 2*growth.StartUp+5*time.Millisecond || clock.IsOver(ctx) {
			break
		}
		input, err := h.Inputs.OfMix(ctx, *from.Mix, math.Log(wanted)/math.Log(float64(size.Value)))
		at := slices.IndexFunc(input.Sizes, func(other meaning.Size) bool { return other.Name == size.Name })
		if err != nil || at < 0 || input.Sizes[at].Value >= last.Size.Value {
			break
		}
		outcome, err := h.Referee.Keeps(ctx, h.Solution, input)
		if err != nil {
			break
		}
		if add(input.Sizes[at], outcome); outcome.Verdict != verdict.TLE {
			finished++
		}
	}
	return growth
}
