package slow

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/model/inputs"
)

// Steps are counted on inputs of about countedSize bytes. A run that
// takes longer than longestCount is stopped, and counts as endless.
const (
	countedSize  = 6000
	longestCount = 300 * time.Millisecond
)

func stepsOf(run explore.Run) float64 {
	if run.Ending == explore.Unfinished {
		return math.Inf(1)
	}
	return float64(run.Trace.Steps())
}

// countedPower returns the power to raise the bounds to, so that the traced build counts the steps of a random input
// in a small part of longestCount. A mix that takes all of it is then far slower than that input.
func (s *search) countedPower(ctx context.Context) (power float64) {
	full := making.Estimate(s.Inputs.Format.Input, making.Request{Style: making.Max})
	for power = min(0.6, math.Log(countedSize)/math.Log(float64(full)+2)); power > 0.25; power -= 0.1 {
		input, err := s.maker(s.bases[0], power)(ctx)
		s.Traced(ctx).Run(ctx, longestCount, input.Text) // this starts its worker
		began := time.Now()
		if s.Traced(ctx).Run(ctx, longestCount, input.Text); err != nil || time.Since(began) < longestCount/15 {
			break
		}
	}
	return power
}

type countedMix struct {
	making.Mix
	steps float64
}

// timeCountedMixes times the mixes that take most steps at a small size. One that does not finish there is timed at once.
func (s *search) timeCountedMixes(ctx context.Context) error {
	if s.Traced(ctx).Untraced != "" {
		return nil
	}
	var kept []countedMix
	power, untried, build := s.countedPower(ctx), s.bases, s.Tracing(ctx, longestCount)
	left := clock.Tries(ctx, math.MaxInt)
	next := func() driver.Maker {
		if left--; left < 0 {
			return nil
		}
		mix := s.bases[s.random.IntN(len(s.bases))]
		if kept != nil && s.random.IntN(3) > 0 {
			mix = kept[s.random.IntN(len(kept))].Mix
		}
		if mix = mix.Vary(s.random, s.bases); len(untried) > 0 {
			mix, untried = untried[0], untried[1:]
		}
		return s.maker(mix, power)
	}
	build.Run = func(ctx context.Context, t *driver.Trial) error {
		if t.Traced.Ending != explore.Unfinished {
			return nil
		} else if t.Input, t.Skipped = s.full(ctx, *t.Input.Mix); t.Skipped != nil {
			return nil
		}
		return s.Timing().Run(ctx, t)
	}
	keep := func(t driver.Trial) bool {
		if t.Skipped != nil || t.Traced.Ending == explore.Unfinished {
			return s.keepTimed(t)
		}
		counted := countedMix{*t.Input.Mix, stepsOf(t.Traced)}
		// Mixes whose step counts are within a few percent are likely the same input, and would crowd out the others.
		like := slices.IndexFunc(kept, func(other countedMix) bool {
			return math.Abs(other.steps/(counted.steps+1)-1) < 0.03
		})
		if like < 0 {
			kept = append(kept, counted)
		} else if len(counted.String()) < len(kept[like].String()) {
			kept[like] = counted
		}
		slices.SortFunc(kept, func(a, b countedMix) int { return cmp.Compare(b.steps, a.steps) })
		kept = kept[:min(len(kept), mixesKept)]
		return true
	}
	err := s.drive(clock.Share(ctx, 3, 4), driver.Search{Name: "counting steps", From: driver.Each(next), Build: build,
		Keep: keep})
	return cmp.Or(err, s.time(ctx, driver.List(kept, func(ctx context.Context, c countedMix) (inputs.Input, error) {
		return s.full(ctx, c.Mix)
	})))
}

// editValues edits the slowest input value by value, if it is small. A solution that prunes a search is slow on rare
// inputs, which no pattern gives.
func (s *search) editValues(ctx context.Context) error {
	if s.timed == nil || !driver.Editable(s.timed[0].Case.From) || s.Traced(ctx).Untraced != "" {
		return nil
	}
	start := s.timed[0].Case.From
	best, most := start, stepsOf(s.Traced(ctx).Run(ctx, longestCount, start.Text)[0])
	explorer := s.Explorer([]inputs.Input{start}, driver.Editable)
	explorer.Favour(start)
	err := s.drive(ctx, driver.Search{
		Name: "editing values", From: driver.Edits(ctx, explorer),
		Build: s.Tracing(ctx, longestCount),
		Keep: func(t driver.Trial) bool {
			if explorer.Record(t.Input, s.Features(t)); stepsOf(t.Traced) > most {
				best, most = t.Input, stepsOf(t.Traced)
				explorer.Favour(best)
			}
			return !math.IsInf(most, 1)
		},
	})
	if parsed, ok := s.Inputs.Values(best.Text); ok && best.Guided {
		best.Kind, best.Name, best.Sizes = inputs.Edge, start.Name+", with values edited", parsed.Sizes()
		return cmp.Or(err, s.time(ctx, driver.Given(best)))
	}
	return err
}
