// Package meaning resolves a format's tree: it binds names, turns facts into
// constraints, and works out each value's range. It makes and reads nothing.
package meaning

import (
	"slices"

	"example.com/judgekit/judge/internal/format/interval"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A Model is what a format means. It is safe for use by several goroutines.
type Model struct {
	Root *Block
	// Output is set only in a model from ResolveOutput. It lies in the cases, if there are any, and else in the root.
	Output      *Block
	Blocks      []*Block    // in the layout's order, as are the variables
	Variables   []*Variable // by id
	Constraints []*Constraint
	Sums        []*Sum
	Graphs      []*Graph
	Distincts   int
	// Ambiguous lists the facts that call a table distinct, and say neither "overall" nor "in each row".
	Ambiguous []*syntax.Line
}

// A Block is the whole layout, a loop, or one alternative of an either.
type Block struct {
	Kind   blockKind
	Line   *syntax.Line
	Parent *Block
	Nodes  []Node

	// A block other than a branch is held as a table, with a row for each round.
	Loop      *Block // itself, or for a branch the loop round it
	Slots     int    // its table's columns
	Slot      int    // its own column in its parent's table
	Variables []*Variable
	First     int64          // the place of its first round
	Count     *Expr          // of rounds
	Rounds    interval.Range // what the count may be
	Place     *Variable      // the round being read
	// An Uncounted loop runs until its terminator, or if that is "" to the end of the text.
	Uncounted  bool
	Terminator string
	Borrowed   []*Variable // of earlier lists, whose matching elements its facts use
	Distincts  []*Distinct // of its own variables
	Scoped     []*Distinct // those that start afresh in each run
	Sums       []*Sum      // those that start afresh in each round
	Graphs     []*Graph
	Promises   []*Promise
}

type blockKind int

const (
	WholeInput blockKind = iota
	List                 // rounds on one line
	Repeat
	Cases
	Branch
	WholeOutput
)

// IsSeries reports a loop whose rounds are the elements of one thing.
func (b *Block) IsSeries() bool { return b.Kind == List || b.Kind == Repeat }

// Within reports whether b is outer, or lies inside it.
func (b *Block) Within(outer *Block) bool {
	return b == outer || b.Parent != nil && b.Parent.Within(outer)
}

// A Node is one item of the layout. With no field set, it is the end of a line.
type Node struct {
	Variable *Variable // with branches, the hidden choice among them
	Branches []*Block
	Literal  string
	Loop     *Block
	Silent   bool // the variable counts the rounds of the next node, and is not written
}

// A Variable is one place in the layout that has a name, or a hidden one.
type Variable struct {
	ID     int
	Name   string
	Line   *syntax.Line
	Block  *Block
	Slot   int
	Kind   kind
	Bounds interval.Range // of its value; for text, of its length
	Checks []*Constraint  // decided once it is known
	Sums   []*Sum         // that it is a term of
	Depth  int            // if it sets how much is read: how deep those loops nest
	traits
	narrowing
}

// traits are the facts about a variable that are not comparisons. A line is the one that gave the fact.
type traits struct {
	Form          *syntax.Line // of the fact that gave its kind
	Numbers       []int64      // all that it may be, in order
	Words         []string     // the words that it may be
	Alphabet      string
	Decimals      int
	AnyDecimals   bool // more than that may be read
	NoLeadingZero *syntax.Line
	Occurrences   []Occurrence
	Prime         *syntax.Line
	MultipleOf    *Expr
	Order         *ordering
	Distincts     []*Distinct // those that it completes
	Placed        []PlacedCharacter
	Matched       *syntax.Line // it must equal the right answer's
}

// A narrowing says how to find a variable's range once the values before it are known.
type narrowing struct {
	Related []*Constraint // narrow it, directly or through open
	Open    []*Variable   // read later, and tied to it
	Varies  bool          // its range differs from round to round
	// bisected is set where propagation learns little, as in n*n <= 100, so
	// each end of its range is found by bisection.
	bisected bool
}

type kind int

const (
	Integer kind = iota
	Text
	Word
	Decimal
	Huge    // an integer beyond 64 bits
	Hidden  // a place, a choice or a running sum
	Untyped // any token, in a layout that has no facts
)

// IsWide reports a number that is held as its digits.
func (v *Variable) IsWide() bool { return v.Kind == Decimal || v.Kind == Huge }

func (v *Variable) HasText() bool { return v.Kind == Text || v.IsWide() }

// A Constraint compares two expressions.
type Constraint struct {
	Left, Right *Expr
	Relation    syntax.Relation
	Line        *syntax.Line
	Variables   []*Variable // by id; it is decided at the last
	// At, if set, is the one place in the last variable's loop where it holds.
	At *Expr
	// implied follows from other facts, and only guides making.
	implied bool
	// OfTexts compares two texts themselves, not their lengths.
	OfTexts bool
}

func (c *Constraint) Last() *Variable { return c.Variables[len(c.Variables)-1] }

// An ordering relates each element to the next.
type ordering struct {
	Relation syntax.Relation
	Line     *syntax.Line
}

// A Distinct says that no two rounds of a loop have the same values.
type Distinct struct {
	ID        int
	Variables []*Variable
	Scope     *Block // the variables' own loop, or with "overall" the outermost repeat round it
	Unordered bool   // as with the ends of an edge
	Line      *syntax.Line
}

// A PlacedCharacter says that a text has, or lacks, a character at one place.
type PlacedCharacter struct {
	Row       *Expr // nil if it holds of every text
	Column    *Expr // counted from 1; nil for the last
	Character byte
	Present   bool
	Line      *syntax.Line
}

// An Occurrence is a character that a text or a grid has exactly once, or at least once.
type Occurrence struct {
	Character byte
	OrMore    bool
	Line      *syntax.Line
}

// A Sum bounds the total of a term over each round of a scope.
type Sum struct {
	Term        *Expr
	Last        *Variable // of the term
	Scope       *Block
	Total, Rest *Variable   // so far; and of all terms but the one being chosen
	Check       *Constraint // on total
	partial     *Constraint // on the term and rest
	Terms       interval.Range
}

// A Graph says that two variables of a loop are the ends of its edges.
type Graph struct {
	From, To                             *Variable
	Vertices                             *Expr
	First                                int64 // the lowest vertex
	Simple, Connected, Directed, Acyclic bool
	Tree                                 bool
	Line                                 *syntax.Line
}

// isOnce reports a block that stands once: the whole input, or the whole output.
func (b *Block) isOnce() bool { return b.Kind == WholeInput || b.Kind == WholeOutput }

// IsOutput reports a block that is read from what a solution prints.
func (b *Block) IsOutput() bool {
	return b.Kind == WholeOutput || b.Parent != nil && b.Parent.IsOutput()
}

// EndsLine reports the node that stands for the end of a line.
func (n Node) EndsLine() bool { return n.Variable == nil && n.Loop == nil && n.Literal == "" }

// CaseLoop returns the loop over independent cases, or nil.
func (m *Model) CaseLoop() *Block {
	if i := slices.IndexFunc(m.Blocks, func(b *Block) bool { return b.Kind == Cases }); i >= 0 {
		return m.Blocks[i]
	}
	return nil
}

// named returns the variables with a name. x_1, x_{1} and x1 are one name.
func (m *Model) named(name string) (all []*Variable) {
	name = syntax.Bare(name)
	for _, v := range m.Variables {
		if v.Name == name && name != "" {
			all = append(all, v)
		}
	}
	return all
}

// Chain lists the loops from the outermost down to one.
func Chain(loop *Block) []*Block {
	if loop.Parent == nil {
		return []*Block{loop}
	}
	return append(Chain(loop.Parent.Loop), loop)
}

// AllBounds returns every variable's range, by id.
func (m *Model) AllBounds() []interval.Range {
	all := make([]interval.Range, len(m.Variables))
	for i, v := range m.Variables {
		all[i] = v.Bounds
	}
	return all
}

// Ends returns how the facts relate the two ends of an edge, as u < v does.
func (m *Model) Ends(g *Graph) syntax.Relation {
	allowed := syntax.Less | syntax.Equal | syntax.Greater
	for _, c := range m.Constraints {
		if other, r, ok := c.Isolate(g.From); ok && other.Variable == g.To {
			allowed &= r
		}
	}
	return allowed
}

// IsFiltered reports a variable that may take only some of the values in its range.
func (v *Variable) IsFiltered() bool {
	return v.Prime != nil || v.Numbers != nil ||
		slices.ContainsFunc(v.Checks, func(c *Constraint) bool { return c.Left.Op == syntax.Modulo })
}

// IsDistinct reports a variable that never repeats a value within a list.
func (v *Variable) IsDistinct() bool {
	return v.Order != nil && (v.Order.Relation == syntax.Less || v.Order.Relation == syntax.Greater) ||
		slices.ContainsFunc(v.Distincts, func(d *Distinct) bool { return len(d.Variables) == 1 })
}

// Inner lists the loops whose runs stand directly in a loop's table.
func (m *Model) Inner(loop *Block) (all []*Block) {
	for _, b := range m.Blocks {
		if b.Kind != Branch && !b.isOnce() && b.Parent.Loop == loop {
			all = append(all, b)
		}
	}
	return all
}
