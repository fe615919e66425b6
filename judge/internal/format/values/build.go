package values

import (
	"bytes"
	"cmp"
	"context"
	"math/big"
	"slices"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/interval"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A Builder fills tables in the layout's order. Each cell gets the legal value nearest
// to the one wished for: by a draft when an input is repaired, and by a Drawer when one is made.
type Builder struct {
	walker
	Ctx    context.Context
	drawer Drawer           // nil in a repair
	Limits []interval.Range // by variable: its bounds, within what the drawer allows
	Ranges []interval.Range // by variable: its range in this run of its loop
	Left   []int64          // by place: the rounds of that loop that are still to come
	// Work counts what has been drawn. An attempt that far outgrows its estimate is given up.
	Work, MostWork int64
}

// A Drawer wishes for the values of a new input.
type Drawer interface {
	// Plan may fill in whole columns of a new table, whose ranges are known.
	// It returns a fact that cannot be met, or nil.
	Plan(loop *meaning.Block, t *Table) *syntax.Line
	// Round builds one round by calling attempt, more than once if it likes.
	Round(loop *meaning.Block, attempt func(again bool) *syntax.Line) *syntax.Line
	// Finish may change a table's texts before the facts about the whole table are checked.
	Finish(loop *meaning.Block, t *Table)
	// Share returns how many even shares of a sum's bound the next term may take, or 0 for all that is left.
	Share(s *meaning.Sum) int64
	// Number may also narrow the range in which a legal value is then sought.
	Number(v *meaning.Variable, within interval.Range) (wish int64, narrowed interval.Range)
	// Wide is Number for a value that is held as its digits. lo and hi count its last decimal.
	Wide(v *meaning.Variable, lo, hi *big.Int) *big.Int
	Text(v *meaning.Variable, alphabet string, length int, again bool) string
}

// Largest is the size past which an input is refused.
const Largest = 256 * units.MB

func NewBuilder(ctx context.Context, m *meaning.Model, drawer Drawer) *Builder {
	n := len(m.Variables)
	return &Builder{
		walker: newWalker(m), Ctx: ctx, drawer: drawer, MostWork: int64(Largest),
		Limits: m.AllBounds(), Ranges: make([]interval.Range, n), Left: make([]int64, n),
	}
}

// Build makes a whole input, or returns a fact that could not be met. wish may be nil.
func (b *Builder) Build(wish *Table) (Input, *syntax.Line) {
	root, unmet := b.loop(b.Model.Root, wish)
	return Input{b.Model, root}, unmet
}

// loop builds one run of a loop.
func (b *Builder) loop(loop *meaning.Block, wish *Table) (*Table, *syntax.Line) {
	rounds := b.rounds(loop)
	if rounds > b.MostWork-b.Work || wish != nil && rounds > 2*int64(wish.Rows)+64 {
		return nil, loop.Line
	}
	t := newTable(loop, int(rounds), wish)
	b.Work += rounds
	b.enter(loop, t)
	if rounds > 0 && loop.IsSeries() {
		b.findRanges(loop, t)
	}
	if b.drawer != nil {
		if unmet := b.drawer.Plan(loop, t); unmet != nil {
			return nil, unmet
		}
	}
	for _, p := range loop.Promises {
		if rounds > 0 && !t.keeps(p) {
			t.arrange(p, b.Ranges[cmp.Or(p.Second, p.First).ID].Hi)
		}
	}
	if rounds > 0 && loop.IsSeries() && loop.Promises == nil && b.clampList(loop, t) {
		return t, nil
	} else if unmet := b.fillRows(loop, t); unmet != nil {
		return nil, unmet
	}
	if b.drawer != nil {
		b.drawer.Finish(loop, t)
	}
	if flaw := b.leave(loop, t); flaw != nil {
		return nil, flaw.fact
	}
	return t, nil
}

func (b *Builder) fillRows(loop *meaning.Block, t *Table) (unmet *syntax.Line) {
	row, totals := 0, make([]interval.Range, len(b.Model.Sums))
	attempt := func(again bool) *syntax.Line {
		for i, s := range b.Model.Sums {
			if again {
				b.Known[s.Total.ID] = totals[i]
			}
			totals[i] = b.Known[s.Total.ID]
		}
		for i := 0; again && i < len(loop.Variables); i++ {
			t.Columns[loop.Variables[i].Slot].Numbers[row] = Unset
		}
		b.beginRow(loop, row)
		if unmet := b.nodes(loop.Nodes, t, row); unmet != nil {
			return unmet
		} else if loop.Terminator != "" &&
			bytes.HasPrefix(t.printRow(nil, loop.Nodes, row), []byte(loop.Terminator+"\n")) {
			return loop.Line
		}
		return b.endRow(loop)
	}
	for ; row < t.Rows && unmet == nil; row++ {
		b.Left[loop.Place.ID] = int64(t.Rows - row - 1)
		switch {
		case b.Ctx.Err() != nil:
			return loop.Line
		case b.drawer == nil:
			unmet = attempt(false)
		default:
			unmet = b.drawer.Round(loop, attempt)
		}
	}
	return unmet
}

// findRanges finds each variable's range for a whole list.
func (b *Builder) findRanges(loop *meaning.Block, t *Table) {
	b.Known[loop.Place.ID] = interval.Of(loop.First, loop.First+int64(t.Rows)-1)
	b.Left[loop.Place.ID] = int64(t.Rows) - 1
	for _, v := range loop.Borrowed {
		b.Known[v.ID] = v.Bounds
	}
	for _, v := range loop.Variables {
		within, unmet := b.RangeOf(v, false)
		if unmet != nil {
			within = interval.Of(1, 0) // each row will find that out again, and say why
			b.Known[v.ID] = b.Limits[v.ID]
		}
		b.Ranges[v.ID] = within
	}
}

// RangeOf returns what a variable may be, given all that is before it, or the fact that leaves nothing.
func (b *Builder) RangeOf(v *meaning.Variable, shared bool) (interval.Range, *syntax.Line) {
	related := v.Related
	if v.Block.Kind != meaning.Branch &&
		slices.ContainsFunc(related, func(c *meaning.Constraint) bool { return !b.applies(c) }) {
		related = slices.DeleteFunc(slices.Clone(related), func(c *meaning.Constraint) bool { return !b.applies(c) })
	}
	b.Known[v.ID] = b.Limits[v.ID]
	for _, u := range v.Open {
		b.Known[u.ID] = b.Limits[u.ID]
	}
	for _, s := range v.Sums {
		b.Known[s.Rest.ID] = b.restOf(s, shared)
	}
	passes := 8
	if len(v.Open) == 0 {
		passes = 1
	}
	if broken := meaning.NarrowTo(v, b.Known, related, passes); broken != nil && shared && len(v.Sums) > 0 {
		return b.RangeOf(v, false)
	} else if broken != nil {
		return interval.Range{}, broken.Line
	}
	return b.Known[v.ID], nil
}

// restOf returns what a sum's other terms may come to. If shared is set, those
// still to come are left an even share of its bound.
func (b *Builder) restOf(s *meaning.Sum, shared bool) interval.Range {
	toCome, inside, isOptional := interval.Point(0), interval.Point(1), false
	sharers := int64(0) // the terms to come, if each choice that has one is taken
	for in := s.Last.Block; in != s.Scope; in = in.Parent {
		if in.Kind == meaning.Branch {
			isOptional = true
			continue
		}
		later := inside.Times(interval.Point(b.Left[in.Place.ID]))
		if sharers = interval.Plus(sharers, later.Lo); isOptional {
			later.Lo = 0
		}
		toCome, inside = toCome.Plus(later), inside.Times(in.Rounds)
	}
	sofar, bound := b.Known[s.Total.ID], s.Check.Right.Eval(b.Known).Hi
	rest := sofar.Plus(toCome.Times(s.Terms))
	if shared && s.Check.Relation&syntax.Greater == 0 && sharers > 0 && b.drawer.Share(s) > 0 {
		share := interval.Times(interval.Plus(bound, -sofar.Lo)/interval.Plus(sharers, 1), b.drawer.Share(s))
		rest.Lo = rest.Clamp(interval.Plus(bound, -share))
	}
	return rest
}

// clampList finishes a list of plain numbers whose range is legal at both ends,
// which needs no check of each element. It reports whether the loop is such a list.
func (b *Builder) clampList(loop *meaning.Block, t *Table) bool {
	v := loop.Nodes[0].Variable
	if len(loop.Nodes) > 2 || len(loop.Variables) != 1 || loop.Slots != 1 || v == nil ||
		v.Kind != meaning.Integer || v.Varies ||
		v.Depth > 0 || v.Numbers != nil ||
		v.Prime != nil || v.Order != nil || v.Distincts != nil || b.Ranges[v.ID].Empty() || loop.Terminator != "" {
		return false
	}
	within := b.Ranges[v.ID]
	for _, c := range v.Checks {
		for _, end := range []int64{within.Lo, within.Hi} {
			b.Known[v.ID] = interval.Point(end)
			if _, r, ok := c.Isolate(v); !ok || r == syntax.Unequal || c.At != nil || !b.Holds(c) {
				return false
			}
		}
	}
	for i, wish := range t.Columns[v.Slot].Numbers {
		if wish == Unset {
			wish = 0
		}
		t.Columns[v.Slot].Numbers[i] = within.Clamp(wish)
	}
	return true
}

func (b *Builder) nodes(nodes []meaning.Node, t *Table, row int) (unmet *syntax.Line) {
	for i := 0; i < len(nodes) && unmet == nil; i++ {
		switch n := &nodes[i]; {
		case n.Branches != nil:
			choice := &t.Columns[n.Variable.Slot].Numbers[row]
			if *choice == Unset {
				*choice, _ = b.wish(n.Variable, n.Variable.Bounds)
			}
			*choice = n.Variable.Bounds.Clamp(*choice)
			unmet = b.nodes(n.Branches[*choice].Nodes, t, row)
		case n.Variable != nil:
			if unmet = b.value(n.Variable, row); unmet == nil {
				unmet = b.addTerms(n.Variable)
			}
		case n.Loop != nil:
			cell := &t.Columns[n.Loop.Slot].tables[row]
			if b.drawer != nil {
				*cell = nil
			}
			*cell, unmet = b.loop(n.Loop, *cell)
		}
	}
	return unmet
}
