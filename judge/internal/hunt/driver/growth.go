package driver

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

const (
	// The sizes stop rising once a run uses this share of its limit.
	enoughCost = 0.06
	// At most this many of the smaller runs may exceed the limit, since each costs a whole time limit.
	mostOverruns = 2
	leastSize    = 4
)

// Growth runs inputs of the same shape as a run's, from small sizes upwards. It keeps the last few, and that run.
func (h *Hunt) Growth(ctx context.Context, worst referee.Outcome) (points result.Growth) {
	from, limits := worst.Case.From, h.Referee.Limits(h.Solution.Program)
	least, err := h.Inputs.Edge(ctx, making.Min)
	if len(from.Sizes) == 0 || from.Mix == nil || err != nil {
		return nil
	}
	size := slices.MaxFunc(from.Sizes, func(a, b meaning.Size) int { return cmp.Compare(a.Value, b.Value) })
	if size.Value <= leastSize {
		return nil
	}
	startUp, _ := h.Referee.Observe(ctx, h.Solution.Program, least.Text)
	if startUp.Failed() && startUp.Verdict == worst.Verdict { // size is not the cause
		return nil
	} else if startUp.Failed() { // it may not be legal
		startUp = referee.Outcome{}
	}
	pointOf := func(size meaning.Size, o referee.Outcome) result.SizeCost {
		cost := float64(o.Run.CPU-startUp.Run.CPU) / float64(limits.CPU)
		if worst.Verdict == verdict.MLE {
			cost = float64(o.Run.Memory-startUp.Run.Memory) / float64(limits.Memory)
		}
		return result.SizeCost{Size: size, CPU: o.Run.CPU, Cost: cost, Stopped: o.Failed()}
	}
	last, finished := pointOf(size, worst), 1.0
	for wanted, overruns := float64(leastSize), 0; wanted < 0.9*float64(last.Size.Value) && wanted > 1.1*finished &&
		overruns <= mostOverruns; {
		input, err := h.Inputs.OfMix(ctx, *from.Mix, math.Log(wanted)/math.Log(float64(size.Value)))
		at := slices.IndexFunc(input.Sizes, func(other meaning.Size) bool { return other.Name == size.Name })
		if err != nil || at < 0 {
			break
		}
		o, err := h.Referee.Keeps(ctx, h.Solution, input)
		point, step := pointOf(input.Sizes[at], o), 2.0
		if err != nil || o.Failed() && (o.Verdict != worst.Verdict || points == nil) {
			break
		} else if point.Stopped {
			last, overruns, wanted = point, overruns+1, math.Sqrt(finished*wanted)
			continue
		} else if points, finished = append(points, point), wanted; point.Cost > enoughCost && worst.Failed() {
			break
		} else if point.Cost < result.LeastCost && 16*wanted < float64(size.Value) {
			step = 4
		}
		if wanted *= step; wanted >= 0.9*float64(last.Size.Value) && worst.Failed() {
			wanted = math.Sqrt(finished * float64(last.Size.Value))
		}
	}
	points = slices.CompactFunc(append(points, last), func(a, b result.SizeCost) bool { return a.Size == b.Size })
	return points[max(0, len(points)-4):]
}

// weighCost makes a verdict of a TLE or an MLE whose only doubt is the draft line, if the cost of smaller inputs
// grows towards the limit. An illegal input seldom does that: it hangs or fills the memory at any size, or at none.
func (h *Hunt) weighCost(ctx context.Context, o *referee.Outcome) {
	isOfCost := o.Verdict == verdict.TLE || o.Verdict == verdict.MLE
	if !isOfCost || len(o.Doubts) != 1 || !o.Doubts.Has(verdict.Draft) {
		return
	}
	if growth := h.Growth(ctx, *o); growth.ReachesLimit() {
		o.Doubts = nil
		o.AddHint("smaller inputs finish, and their cost grows " + growth.Rate())
	}
}
