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
	search.RunPasses(ctx, &s.gains, s.lowerCounts, s.deleteElements, s.deleteSpans, s.lowerEqual,
		s.compressSites, s.lowerEach, s.shiftSites, s.movePairs, s.resample)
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

// groups lists the places of the draws that share a key, in order of first use.
func (s *shrinker) groups(key func(worker.Draw) uint64) (all [][]int) {
	index := map[uint64]int{}
	for i, draw := range s.best.Draws {
		if _, seen := index[key(draw)]; !seen {
			index[key(draw)], all = len(all), append(all, nil)
		}
		all[index[key(draw)]] = append(all[index[key(draw)]], i)
	}
	return all
}

func bySite(draw worker.Draw) uint64  { return uint64(draw.Site) }
func byBound(draw worker.Draw) uint64 { return draw.Bound }

// eachGroup visits groups of two or more, until the draws change shape.
func (s *shrinker) eachGroup(key func(worker.Draw) uint64, visit func(places []int)) {
	length := len(s.best.Draws)
	for _, places := range s.groups(key) {
		if len(places) > 1 && len(s.best.Draws) == length && s.ctx.Err() == nil {
			visit(places)
		}
	}
}

// lowerEqual lowers equal values together, since their being equal may be the bug.
func (s *shrinker) lowerEqual() {
	s.eachGroup(func(draw worker.Draw) uint64 {
		return draw.Value*31 + draw.Bound
	}, func(places []int) { s.lower(places...) })
	s.eachGroup(func(draw worker.Draw) uint64 { return draw.Value }, func(places []int) { s.lower(places...) })
}

// compressSites zeroes a whole array, or replaces its values by their ranks.
func (s *shrinker) compressSites() {
	for _, key := range []func(worker.Draw) uint64{bySite, byBound} {
		s.eachGroup(key, func(places []int) {
			candidate := slices.Clone(s.best.Draws)
			var values []uint64
			for _, i := range places {
				values = append(values, candidate[i].Value)
			}
			slices.Sort(values)
			values = slices.Compact(values)
			for _, i := range places {
				rank, _ := slices.BinarySearch(values, candidate[i].Value)
				candidate[i].Value = uint64(rank)
			}
			_ = s.accept(s.with(0, places...), false) || s.accept(candidate, false)
		})
	}
}

// shiftSites lowers a whole array by one amount, which keeps its differences.
func (s *shrinker) shiftSites() {
	s.eachGroup(byBound, func(places []int) {
		length := len(s.best.Draws)
		for amount := s.best.Draws[places[0]].Value; amount > 0 && len(s.best.Draws) == length && s.ctx.Err() == nil; {
			candidate := slices.Clone(s.best.Draws)
			for _, i := range places {
				candidate[i].Value -= min(amount, candidate[i].Value)
			}
			if !s.accept(candidate, false) {
				amount /= 2
			}
		}
	})
}

// movePairs swaps two values of an array, or pours one into the other.
func (s *shrinker) movePairs() {
	const reach = 8
	s.eachGroup(bySite, func(places []int) {
		for k, i := range places {
			for _, j := range places[k+1 : min(len(places), k+reach)] {
				if j >= len(s.best.Draws) || s.ctx.Err() != nil {
					return
				}
				a, b := s.best.Draws[i], s.best.Draws[j]
				poured := min(a.Value, b.Bound-1-b.Value)
				for _, values := range [][2]uint64{{b.Value, a.Value}, {a.Value - poured, b.Value + poured}} {
					if candidate := s.with(values[0], i); values[0] < a.Value && j < len(candidate) {
						candidate[j].Value = values[1]
						s.accept(candidate, false)
					}
				}
			}
		}
	})
}
