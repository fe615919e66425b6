package search

import (
	"context"
	"math/rand/v2"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/interval"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/format/values"
)

// Shrink offers ever smaller legal inputs to fails, until no pass gains or ctx
// ends. A random search has a sixth of the time left.
func Shrink(ctx context.Context, from values.Input, fails func([]byte) bool) {
	s := newShrinker(ctx, from, fails)
	if s.size.Bytes > 64*units.KB { // each step on it is slow, and a small input may well fail too
		s.resample()
	}
	RunPasses(ctx, &s.Gains, s.passes()...)
}

func newShrinker(ctx context.Context, from values.Input, fails func([]byte) bool) *shrinker {
	return &shrinker{Best: from, ctx: ctx, size: SizeOf(blob.Of(from.Text())), fails: fails}
}

func (s *shrinker) passes() []func() {
	return []func(){s.removeItems, s.simplifyColumns, s.lowerEqual, s.lowerEach, s.pourPairs, s.resample}
}

// resample makes small inputs afresh. It finds failures that no chain of failing inputs leads to.
func (s *shrinker) resample() {
	tries := clock.Tries(s.ctx, 6000)
	random := rand.New(rand.NewPCG(uint64(s.Gains), 3))
	for try, search := 0, clock.Share(s.ctx, 1, 6); try < tries && !clock.IsOver(search); try++ {
		scale := making.Scale{Size: 1 + random.IntN(min(s.size.Tokens+int(s.size.Bytes)/2, 8)+1),
			Magnitude: []int{0, 0, 4}[random.IntN(3)]}
		if input, err := making.MakeSmall(s.ctx, s.Best.Model, scale, random); err != nil || s.Offer(input) {
			return
		}
	}
}

// removeItems removes halves, then quarters, and so on, of each size's items.
// Large cuts come first: a size that governs a small share of the input, as
// one case's n does, waits until the cuts are that small.
func (s *shrinker) removeItems() {
	for parts, anyLeft := int64(1), true; anyLeft && s.ctx.Err() == nil; parts *= 2 {
		anyLeft = false
		before, whole := s.Gains, s.Best.Root.Cells(0)
		s.eachCellOf(s.Best.Model.IsSize, func(a values.Address, v *meaning.Variable, row int) {
			items := func() int64 { return s.cell(a, v, row) }
			parts := parts * s.Best.At(a).Cells(row) / whole
			if parts == 0 {
				anyLeft = true
				return
			}
			n := interval.CeilDiv(items(), parts)
			if step := v.MultipleOf; step != nil && step.Op == syntax.Number && step.Rounded.Lo > 0 {
				n = interval.CeilDiv(n, step.Rounded.Lo) * step.Rounded.Lo
			}
			anyLeft = anyLeft || items() > parts
			// In a short list a run may start anywhere, as a pair of brackets does.
			stride := n
			if items() <= 16 {
				stride = 1
			}
			for first := int64(0); n > 0 && first < items(); {
				if n := min(n, items()-first, items()-v.Bounds.Lo); n <= 0 ||
					!s.remove(a, row, values.Removal{Size: v, First: first, N: n}) {
					first += stride
				}
			}
		})
		if s.Gains > before && parts > 1 {
			parts, anyLeft = max(1, parts/4), true
		}
	}
}

// remove tries renaming the values that name a removed item, and then dropping their rows.
func (s *shrinker) remove(a values.Address, row int, r values.Removal) bool {
	if s.Best.At(a) == nil {
		return false
	}
	draft, named := s.Best.Remove(a, row, r)
	if s.Try(draft) {
		return true
	} else if r.Drop = true; named {
		draft, _ = s.Best.Remove(a, row, r)
	}
	return named && s.Try(draft)
}
