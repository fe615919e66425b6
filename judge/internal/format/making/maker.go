package making

import (
	"bytes"
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/format/interval"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/format/values"
)

// A maker draws one attempt at an input, in a style.
type maker struct {
	*values.Builder
	random *rand.Rand
	style  *style
	looks  []look // by variable
	recent int64  // the last value drawn

	enumerations []*enumeration              // by distinct, in this run of its scope
	room         map[*meaning.Variable]int64 // the most that a count can be, as failed attempts have shown

	// retrying lets go of the patterns, and anySize of the sizes, as they may be what stands in the way.
	retrying, anySize bool
	retries           int // left for rounds that fail
	estimating        bool
	special           special
}

func newMaker(ctx context.Context, m *meaning.Model, random *rand.Rand, s *style) *maker {
	b := &maker{random: random, style: s, looks: make([]look, len(m.Variables)),
		enumerations: make([]*enumeration, m.Distincts)}
	b.Builder = values.NewBuilder(ctx, m, b)
	return b
}

// Plan draws the columns that have a pattern.
func (b *maker) Plan(loop *meaning.Block, t *values.Table) *syntax.Line {
	for _, d := range loop.Scoped {
		b.enumerations[d.ID] = nil
	}
	if t.Rows == 0 || !loop.IsSeries() {
		return nil
	}
	for _, v := range loop.Variables {
		isWhole := !v.Varies || loop.Promises != nil || v.Order != nil ||
			len(v.Distincts) > 0 && len(v.Distincts[0].Variables) == 1
		if isWhole && !b.Ranges[v.ID].Empty() && !v.HasText() && v.Depth == 0 {
			b.drawColumn(v, b.Ranges[v.ID], t.Columns[v.Slot].Numbers)
		}
	}
	for _, d := range loop.Distincts {
		if e := b.enumerationOf(d, int64(t.Rows)); e != nil && !b.drawDistinct(d, e, t) {
			return d.Line
		}
	}
	for _, g := range loop.Graphs {
		grown, plain := b.style.shape, b.style.shape != bushy
		if !b.style.large {
			grown, plain = []shape{bushy, shape(b.random.IntN(int(shapes)))}[b.random.IntN(2)], b.random.IntN(3) == 0
		}
		from, to := t.Columns[g.From.Slot].Numbers, t.Columns[g.To.Slot].Numbers
		drawEdges(g, b.random, g.Vertices.Eval(b.Known).Lo, from, to, grown, b.Model.Ends(g), plain)
		if b.style.isReversed && b.Model.Ends(g)&syntax.Greater != 0 && !(g.Tree && g.Directed) {
			t.Columns[g.From.Slot].Numbers, t.Columns[g.To.Slot].Numbers = to, from
		} else if b.style.wiring != nil && !b.retrying {
			b.wire(g, t)
		}
	}
	return nil
}

// Round tries a round again with looser patterns, and then with looser sizes.
func (b *maker) Round(loop *meaning.Block, attempt func(again bool) *syntax.Line) *syntax.Line {
	wasRetrying, wasAnySize := b.retrying, b.anySize
	for tries := 0; ; tries++ {
		unmet := attempt(tries > 0)
		if unmet == nil {
			break
		}
		isSpent := b.retries <= 0 || b.Work > b.MostWork || tries == 100 || b.Ctx.Err() != nil
		if isSpent || loop.Kind == meaning.WholeInput || loop.Graphs != nil {
			return unmet
		}
		b.retrying, b.anySize = true, b.anySize || tries > 0 || !b.style.large
		b.retries--
	}
	b.retrying, b.anySize = wasRetrying, wasAnySize
	b.retries++
	return nil
}

// Share leaves the terms that are still to come an even share each.
func (b *maker) Share(s *meaning.Sum) int64 {
	switch {
	case (b.retrying || b.style.firstIsFull) && !b.estimating:
		return 0
	case !b.style.large || s.Last.Depth == 0 && b.looks[s.Last.ID].pattern == uniform:
		return 2 // draws average half of what they may be
	}
	return 1
}

func (b *maker) Number(v *meaning.Variable, within interval.Range) (wish int64, narrowed interval.Range) {
	if b.style.large && !b.anySize && v.Depth == 0 && v.Kind != meaning.Hidden && !v.Block.Loop.IsSeries() {
		within = b.leavingRoom(v, within)
	}
	return b.draw(v, within), within
}

// leavingRoom narrows a range to the values that let later sizes be as large as
// they can, as h and w must be in k <= h*w. It follows a call of rangeOf.
func (b *maker) leavingRoom(v *meaning.Variable, within interval.Range) interval.Range {
	known := slices.Clone(b.Known)
	for _, u := range v.Open {
		if _, isScarce := b.room[u]; isScarce {
			return interval.Point(within.Hi)
		}
		if _, isSet := b.style.sizes[u]; u.Depth > 0 && !isSet {
			trial := slices.Clone(known)
			trial[u.ID].Lo = trial[u.ID].Hi
			if meaning.NarrowTo(v, trial, meaning.Unguarded(v.Related), 8) == nil && !trial[v.ID].Meet(within).Empty() {
				known, within = trial, trial[v.ID].Meet(within)
			}
		}
	}
	return within
}

func (b *maker) Text(v *meaning.Variable, alphabet string, length int, again bool) string {
	indices, made := make([]int64, length), make([]byte, length)
	l := b.lookOf(v)
	if again || len(v.Distincts) > 0 && b.style.large {
		l = look{reach: interval.Infinity}
	}
	if loop := v.Block.Loop; l.pattern == counting && loop.IsSeries() { // each row of a grid is of one character
		l.pattern, l.anchor = allEqual, uint64(b.Known[loop.Place.ID].Lo)
	}
	b.fill(l, interval.Of(0, int64(len(alphabet)-1)), indices)
	for i, index := range indices {
		made[i] = alphabet[index]
	}
	// What may not begin or end a text gives way to the alphabet's last character.
	if last := alphabet[len(alphabet)-1]; length > 0 {
		if made[0] == ' ' || made[0] == '0' && v.NoLeadingZero != nil && length > 1 {
			made[0] = last
		}
		if bytes.HasSuffix(made, []byte(" ")) {
			made[length-1] = last
		}
	}
	return string(made)
}

// Finish puts in the characters that a grid must have.
func (b *maker) Finish(loop *meaning.Block, t *values.Table) {
	for _, v := range loop.Variables {
		for i, once := range v.Occurrences {
			for _, grid := range values.Grids(v, t) {
				isThere := once.OrMore && strings.IndexByte(strings.Join(grid, ""), once.Character) >= 0
				for try := 0; try < 20 && len(grid) > 0 && !isThere; try++ {
					row := b.random.IntN(len(grid))
					column := b.random.IntN(max(1, len(grid[row])))
					if b.style.large && try == 0 && i < 2 { // a start and a goal are best far apart
						row = i * (len(grid) - 1)
						column = i * max(0, len(grid[row])-1)
					}
					isNeeded := func(o meaning.Occurrence) bool {
						return o.Character == grid[row][column] && (!o.OrMore || try < 10)
					}
					if column < len(grid[row]) && !slices.ContainsFunc(v.Occurrences, isNeeded) {
						grid[row] = grid[row][:column] + string(once.Character) + grid[row][column+1:]
						break
					}
				}
			}
		}
	}
}
