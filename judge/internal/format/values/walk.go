package values

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/format/interval"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A walker goes through an input in order, and checks each value against the facts.
type walker struct {
	Model  *meaning.Model
	Known  []interval.Range // by variable; a point once it is read
	texts  []string
	latest []*Column // each variable's column in the last run of its loop
	seen   []map[tuple]struct{}
}

func newWalker(m *meaning.Model) walker {
	n := len(m.Variables)
	return walker{m, m.AllBounds(), make([]string, n), make([]*Column, n), make([]map[tuple]struct{}, m.Distincts)}
}

// rounds returns how many a loop has here.
func (w *walker) rounds(loop *meaning.Block) int64 {
	count := loop.Count.Eval(w.Known)
	if !count.IsPoint() {
		if exact := loop.Count.Exact(w.exactly); exact != nil {
			count.Lo = interval.Saturate(meaning.FloorOf(exact))
		}
	}
	return max(0, count.Lo)
}

func (w *walker) enter(loop *meaning.Block, t *Table) {
	for _, v := range loop.Variables {
		w.latest[v.ID] = &t.Columns[v.Slot]
	}
	for _, d := range loop.Scoped {
		w.seen[d.ID] = make(map[tuple]struct{}, t.Rows)
	}
}

func (w *walker) beginRow(loop *meaning.Block, row int) {
	w.Known[loop.Place.ID] = interval.Point(loop.First + int64(row))
	for _, v := range loop.Borrowed {
		w.load(v, row)
	}
	for _, s := range loop.Sums {
		w.Known[s.Total.ID] = interval.Point(0)
	}
}

// load makes a cell the variable's current value.
func (w *walker) load(v *meaning.Variable, row int) {
	c := w.latest[v.ID]
	w.Known[v.ID] = interval.Point(c.Numbers[row])
	if v.HasText() {
		w.texts[v.ID] = c.Texts[row]
	}
	if v.IsWide() {
		w.Known[v.ID] = interval.All
	}
}

func (w *walker) exactly(v *meaning.Variable) *big.Rat {
	if !v.IsWide() {
		return big.NewRat(w.Known[v.ID].Lo, 1)
	}
	value, _ := new(big.Rat).SetString(w.texts[v.ID])
	return value
}

func (w *walker) applies(c *meaning.Constraint) bool {
	return c.At == nil || c.At.Eval(w.Known) == w.Known[c.Last().Block.Place.ID]
}

func (w *walker) Holds(c *meaning.Constraint) bool {
	if a, b := c.Left.Variable, c.Right.Variable; a != nil && b != nil &&
		(c.OfTexts || a.Kind == meaning.Word || b.Kind == meaning.Word) {
		return w.show(a) != w.show(b)
	}
	if a, b := c.Left.Eval(w.Known), c.Right.Eval(w.Known); a.IsPoint() && b.IsPoint() {
		return c.Relation.Allows(cmp.Compare(a.Lo, b.Lo))
	}
	a, b := c.Left.Exact(w.exactly), c.Right.Exact(w.exactly)
	return a != nil && b != nil && c.Relation.Allows(a.Cmp(b))
}

// show returns a variable's current value as it is written.
func (w *walker) show(v *meaning.Variable) string {
	switch {
	case v.HasText():
		return w.texts[v.ID]
	case v.Kind == meaning.Word:
		return v.Words[w.Known[v.ID].Lo]
	}
	return strconv.FormatInt(w.Known[v.ID].Lo, 10)
}

// A tuple is the values that a distinct compares.
type tuple struct {
	a, b int64
	rest string
}

func (w *walker) tupleOf(d *meaning.Distinct) (t tuple) {
	for i, v := range d.Variables {
		switch {
		case v.HasText() || i > 1:
			t.rest += w.show(v) + "\n"
		case i == 0:
			t.a = w.Known[v.ID].Lo
		default:
			t.b = w.Known[v.ID].Lo
		}
	}
	if d.Unordered && t.a > t.b {
		t.a, t.b = t.b, t.a
	}
	return t
}

// broken returns a fact that the value just loaded breaks, or nil.
func (w *walker) broken(v *meaning.Variable, row int) *syntax.Line {
	value := w.Known[v.ID].Lo
	for _, c := range v.Checks {
		if w.applies(c) && !w.Holds(c) {
			return c.Line
		}
	}
	switch written := w.texts[v.ID]; {
	case v.Numbers != nil && !slices.Contains(v.Numbers, value):
		return v.Form
	case v.Prime != nil && !IsPrime(value):
		return v.Prime
	case v.Order != nil && row > 0 && !v.Order.Relation.Allows(cmp.Compare(w.latest[v.ID].Numbers[row-1], value)):
		return v.Order.Line
	case v.Kind != meaning.Text:
	case strings.HasPrefix(written, " ") || strings.HasSuffix(written, " "):
		return v.Form
	case v.NoLeadingZero != nil && len(written) > 1 && written[0] == '0':
		return v.NoLeadingZero
	}
	for _, p := range v.Placed {
		if at, applies := w.placeOf(v, p, len(w.texts[v.ID])); applies &&
			(w.texts[v.ID][at] == p.Character) != p.Present {
			return p.Line
		}
	}
	for _, d := range v.Distincts {
		if _, repeated := w.seen[d.ID][w.tupleOf(d)]; repeated {
			return d.Line
		}
	}
	return nil
}

// placeOf returns where a fact puts a character in the current text, if it applies to that text.
func (w *walker) placeOf(v *meaning.Variable, p meaning.PlacedCharacter, length int) (at int64, applies bool) {
	if at = int64(length) - 1; p.Column != nil {
		at = p.Column.Eval(w.Known).Lo - 1
	}
	return at, 0 <= at && at < int64(length) && (p.Row == nil || p.Row.Eval(w.Known) == w.Known[v.Block.Place.ID])
}

// addTerms adds to the sums whose term a variable completes, and returns one
// that can no longer hold, or nil.
func (w *walker) addTerms(v *meaning.Variable) *syntax.Line {
	for _, s := range v.Sums {
		if s.Last == v {
			w.Known[s.Total.ID] = interval.Point(interval.Plus(w.Known[s.Total.ID].Lo, s.Term.Eval(w.Known).Lo))
			if s.Check.Relation&syntax.Greater == 0 && s.Terms.Lo >= 0 &&
				w.Known[s.Total.ID].Lo > s.Check.Right.Eval(w.Known).Hi {
				return s.Check.Line
			}
		}
	}
	return nil
}

// endRow returns a sum that the round breaks, or nil.
func (w *walker) endRow(loop *meaning.Block) *syntax.Line {
	for _, s := range loop.Sums {
		if !w.Holds(s.Check) {
			return s.Check.Line
		}
	}
	for _, d := range loop.Distincts {
		w.seen[d.ID][w.tupleOf(d)] = struct{}{}
	}
	return nil
}

// A flaw is a fact that a loop's rounds break together.
type flaw struct {
	fact *syntax.Line
	row  int
	what string
}

// leave checks the facts about a whole table.
func (w *walker) leave(loop *meaning.Block, t *Table) *flaw {
	for _, g := range loop.Graphs {
		if row, what := graphFlaw(g, g.Vertices.Eval(w.Known).Lo,
			t.Columns[g.From.Slot].Numbers, t.Columns[g.To.Slot].Numbers); what != "" {
			return &flaw{g.Line, row, what}
		}
	}
	for _, p := range loop.Promises {
		if !t.keeps(p) {
			return &flaw{p.Line, 0, "the values from here on break it"}
		}
	}
	for _, v := range loop.Variables {
		for _, once := range v.Occurrences {
			for first, grid := range Grids(v, t) {
				if n := strings.Count(strings.Join(grid, ""), string(once.Character)); n == 0 || n > 1 && !once.OrMore {
					return &flaw{once.Line, first, strconv.Itoa(n) + " of them stand here"}
				}
			}
		}
	}
	return nil
}

// Grids yields the runs of a text's column that count as one: all rows of a
// repeat, or else each alone.
func Grids(v *meaning.Variable, t *Table) func(yield func(first int, grid []string) bool) {
	return func(yield func(int, []string) bool) {
		c := t.Columns[v.Slot]
		if v.Block.IsSeries() {
			yield(0, c.Texts)
			return
		}
		for row := range t.Rows {
			if c.Numbers[row] != Unset && !yield(row, c.Texts[row:row+1]) {
				return
			}
		}
	}
}
