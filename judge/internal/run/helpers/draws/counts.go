package draws

import (
	"slices"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/tools/worker"
)

// A count is a draw that decides how many others are made.
type count struct {
	at int
	// width says, for each site, how many draws one unit of the count stands for.
	width map[uint32]int
}

func tally(all draws) map[uint32]int {
	bySite := map[uint32]int{}
	for _, draw := range all {
		bySite[draw.Site]++
	}
	return bySite
}

// countAt tries a draw one lower, to see whether it is a count.
func (s *shrinker) countAt(at int) (count, bool) {
	if at >= len(s.best.Draws) || s.best.Draws[at].Value == 0 || s.ctx.Err() != nil {
		return count{}, false
	}
	made, ok := s.subject.Generate(s.with(s.best.Draws[at].Value-1, at), false)
	if !ok {
		return count{}, false
	}
	c, left := count{at, map[uint32]int{}}, tally(made.Draws)
	for site, n := range tally(s.best.Draws) {
		if n > left[site] {
			c.width[site] = n - left[site]
		}
	}
	return c, len(c.width) > 0 || made.Tokens < s.best.Tokens
}

// eachCount visits the counts. A site whose first draws are not counts is
// taken to be data, and skipped.
func (s *shrinker) eachCount(visit func(count)) {
	const tries = 6
	misses := map[uint32]int{}
	for at := 0; at < len(s.best.Draws) && s.ctx.Err() == nil; at++ {
		if draw := s.best.Draws[at]; draw.Value > 0 && misses[draw.Site] < tries {
			if c, ok := s.countAt(at); ok {
				visit(c)
			} else {
				misses[draw.Site]++
			}
		}
	}
}

func (s *shrinker) lowerCounts() { s.eachCount(func(c count) { s.lower(c.at) }) }

// A cut picks elements of the arrays that a count governs.
type cut struct {
	count
	first, n int
	layout   layout
	// Draws that look like indices, and are above this, move down with their elements.
	renumberAbove int
}

type layout int

const (
	fromStart layout = iota
	fromEnd          // arrays of n and of n-1 line up at their ends
	columns          // of a grid stored row by row
)

const noRenumbering = -1

// deleteElements removes the same elements from every array of a count.
func (s *shrinker) deleteElements() {
	s.eachCount(func(c count) {
		value := func() int {
			if c.at >= len(s.best.Draws) {
				return 0
			}
			return int(min(s.best.Draws[c.at].Value, uint64(len(s.best.Draws))))
		}
		for n := (value() + 1) / 2; n > 0; n /= 2 {
			// A count drawn as k + Intn(m) has k more elements than its value.
			for first := 0; n <= value() && first+n <= value()+3 && s.ctx.Err() == nil; {
				if !s.tryCuts(c, first, n) {
					first += n
				} else if c, _ = s.countAt(c.at); len(c.width) == 0 {
					return
				}
			}
		}
	})
}

func (s *shrinker) tryCuts(c count, first, n int) bool {
	var tried []draws
	for _, renumberAbove := range []int{noRenumbering, first, first + 1} {
		for _, layout := range []layout{fromStart, fromEnd, columns} {
			candidate := cut{c, first, n, layout, renumberAbove}.apply(s.best.Draws)
			if !slices.ContainsFunc(tried, func(other draws) bool { return slices.Equal(other, candidate) }) {
				if tried = append(tried, candidate); s.accept(candidate, false) {
					return true
				}
			}
		}
	}
	return false
}

func (c cut) apply(all draws) draws {
	kept, seen, total := slices.Clone(all[:c.at+1]), map[uint32]int{}, tally(all[c.at+1:])
	kept[c.at].Value -= uint64(c.n)
	for _, draw := range all[c.at+1:] {
		if width := c.width[draw.Site]; width > 0 {
			element, elements := seen[draw.Site]/width, max(1, total[draw.Site]/width)
			if c.layout == fromEnd {
				element = elements - 1 - element
			} else if c.layout == columns {
				element = seen[draw.Site] % elements
			}
			if seen[draw.Site]++; c.first <= element && element < c.first+c.n {
				continue
			}
		}
		above := uint64(c.renumberAbove)
		if c.renumberAbove != noRenumbering && draw.Bound <= all[c.at].Value+4 && draw.Value > above {
			draw.Value -= min(uint64(c.n), draw.Value-above)
		}
		kept = append(kept, draw)
	}
	return kept
}

// deleteSpans removes elements of uneven width, such as queries or whole
// cases: from a draw up to a later one of the same site, while lowering a
// count drawn before it, or none.
func (s *shrinker) deleteSpans() {
	sweep := func(at int) {
		for n := 1 << 8; n > 0; n /= 4 {
			for start := at + 1; start < len(s.best.Draws) && s.ctx.Err() == nil; {
				if at >= 0 && s.best.Draws[at].Value < uint64(n) {
					break
				}
				// Elements begin at the first site after the count, or at one soon after.
				if !s.mayBegin(at, start) || !s.deleteSpan(at, start, n) {
					start++
				}
			}
		}
	}
	s.eachCount(func(c count) { sweep(c.at) })
	if len(s.best.Draws) < 200 {
		sweep(-1)
	}
}

func (s *shrinker) mayBegin(at, start int) bool {
	all := s.best.Draws
	return len(all) < 200 ||
		slices.ContainsFunc(all[at+1:min(at+3, len(all))], func(d worker.Draw) bool {
			return d.Site == all[start].Site
		})
}

func (s *shrinker) deleteSpan(at, start, n int) bool {
	all, end, passed := s.best.Draws, start, 0
	for ; end < len(all); end++ {
		if all[end].Site == all[start].Site {
			if passed == n {
				break
			}
			passed++
		}
	}
	if passed < n {
		return false
	}
	candidate := slices.Concat(all[:start], all[end:])
	if at >= 0 {
		candidate[at].Value -= uint64(n)
	}
	return s.accept(candidate, false)
}

// resample lowers a count and draws the rest afresh. It finds small failures
// that no chain of failing cases leads to.
func (s *shrinker) resample() {
	tries, search := clock.Tries(s.ctx, 4000), clock.Share(s.ctx, 1, 3)
	var counts []int
	s.eachCount(func(c count) { counts = append(counts, c.at) })
	for try := 0; try < tries && len(counts) > 0 && !clock.IsOver(search); try++ {
		candidate := slices.Clone(s.best.Draws)
		spread := []uint64{2, 3, 5, 10, 1 << 63, 1 << 63}[s.random.IntN(6)]
		share := []float64{0.3, 1, 1}[s.random.IntN(3)]
		for i := range candidate {
			if slices.Contains(counts, i) {
				candidate[i].Value += uint64(s.random.IntN(4) / 3) // one count may grow while another shrinks
			} else if s.random.Float64() < share {
				candidate[i].Value = s.random.Uint64N(spread)
			}
		}
		lowered := counts[s.random.IntN(len(counts))]
		if value := s.best.Draws[lowered].Value; s.random.IntN(2) == 0 {
			candidate[lowered].Value = value - 1
		} else {
			candidate[lowered].Value = s.random.Uint64N(value)
		}
		if s.accept(candidate, true) {
			return
		}
	}
}
