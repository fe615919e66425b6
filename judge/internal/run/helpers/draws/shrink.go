// Package draws makes a failing input small by simplifying the random draws
// that the generator made it from, so that every candidate is an input that
// the generator could print.
package draws

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/format/search"
	"example.com/judgekit/tools/worker"
)

type draws = []worker.Draw

// A Case is an input and the draws behind it.
type Case struct {
	Input blob.Blob
	Draws draws
	search.Size
}

// CaseOf measures an input.
func CaseOf(input blob.Blob, from draws) Case {
	return Case{input, from, search.SizeOf(input)}
}

// Smaller orders cases: by tokens, by bytes, then by fewer and lower draws.
func (c Case) Smaller(other Case) bool {
	return cmp.Or(c.CompareLengths(other.Size), cmp.Compare(len(c.Draws), len(other.Draws)),
		slices.CompareFunc(c.Draws, other.Draws, func(a, b worker.Draw) int {
			return cmp.Compare(a.Value, b.Value)
		})) < 0
}

// A Subject is the generator and the failing program.
type Subject struct {
	// Generate replays draws, and returns those that were really made.
	Generate func(draws draws, wrap bool) (Case, bool)
	Fails    func(Case) bool
}

type shrinker struct {
	subject Subject
	ctx     context.Context
	best    Case
	gains   int
	random  *rand.Rand
}

// Minimize runs the passes until none gains, and returns the smallest case.
func Minimize(ctx context.Context, start Case, subject Subject) Case {
	s := &shrinker{subject: subject, ctx: ctx, best: start, random: rand.New(rand.NewPCG(1, 1))}
	search.RunPasses(ctx, &s.gains, s.lowerCounts, s.deleteElements, s.deleteSpans, s.lowerEqual, s.lowerEach, s.resample)
	return s.best
}

// accept keeps a candidate if it is smaller and still fails.
func (s *shrinker) accept(candidate draws, wrap bool) bool {
	if s.ctx.Err() != nil {
		return false
	}
	made, ok := s.subject.Generate(candidate, wrap)
	if !ok || !made.Smaller(s.best) || !s.subject.Fails(made) {
		return false
	}
	s.best = made
	s.gains++
	return true
}

// with returns the best draws, with some set to a value.
func (s *shrinker) with(value uint64, places ...int) draws {
	candidate := slices.Clone(s.best.Draws)
	for _, i := range places {
		if i < len(candidate) {
			candidate[i].Value = value
		}
	}
	return candidate
}

// lower finds a low value for some draws that now share one.
func (s *shrinker) lower(places ...int) {
	draw := s.best.Draws[places[0]]
	try := func(value uint64) bool { return s.accept(s.with(value, places...), false) }
	const few = 4
	for value := range min(draw.Value, few) {
		if try(value) {
			break
		}
	}
	if places[0] >= len(s.best.Draws) {
		return
	}
	for low, high := uint64(few), s.best.Draws[places[0]].Value; low < high && s.ctx.Err() == nil; {
		if middle := low + (high-low)/2; try(middle) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	// A range such as -100 to 100 has its shortest numbers in the middle.
	if middle := draw.Bound / 2; middle > 1 {
		_ = try(middle) || try(middle+1) || try(middle-1)
	}
}

func (s *shrinker) lowerEach() {
	for i := 0; i < len(s.best.Draws) && s.ctx.Err() == nil; i++ {
		s.lower(i)
	}
}

// lowerEqual lowers equal values together, since their being equal may be the bug: first those with one bound, then all.
func (s *shrinker) lowerEqual() {
	for _, byBound := range []bool{true, false} {
		length, places := len(s.best.Draws), map[worker.Draw][]int{}
		var order []worker.Draw
		for i, draw := range s.best.Draws {
			key := worker.Draw{Value: draw.Value}
			if byBound {
				key.Bound = draw.Bound
			}
			if places[key] = append(places[key], i); len(places[key]) == 2 {
				order = append(order, key)
			}
		}
		for _, key := range order {
			if len(s.best.Draws) == length && s.ctx.Err() == nil { // else the places have moved
				s.lower(places[key]...)
			}
		}
	}
}
