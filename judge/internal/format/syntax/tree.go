// Package syntax has the tree of a format.txt, with its parser and its printer.
// It knows nothing of what names mean. docs/format.md describes the language.
package syntax

import (
	"errors"
	"fmt"
	"strings"
)

// A File is a whole format.txt.
type File struct {
	Input    []Node
	Output   *Output // nil if the file does not describe it
	Facts    []*Fact
	Subtasks []*Subtask
}

// An Output is the layout of what a solution prints; with cases, of one case's part.
type Output struct {
	Line *Line
	Body []Node
}

// A Line is where a node or a fact stands. Errors blame one, and are compared by its address.
type Line struct {
	Path   string
	Number int
	// Text leaves out the comment and a leading "?".
	Text, Comment string
	Unconfirmed   bool
}

// Draft returns the line that an import writes first, until the user has checked the file.
func Draft() *Fact {
	return &Fact{Line: &Line{Text: "draft", Unconfirmed: true,
		Comment: "check this file against statement.md, then delete this line"}}
}

// IsDraft reports that line.
func (l *Line) IsDraft() bool { return l.Unconfirmed && strings.EqualFold(l.Text, "draft") }

// Guessed starts the comment on a line that the kit has guessed.
const Guessed = "guessed"

// IsGuess reports such a line, which the kit may change again.
func (l *Line) IsGuess() bool { return l.Unconfirmed && strings.HasPrefix(l.Comment, Guessed+" from") }

// Where returns the file's name and the line's number, as in format.txt:4.
func (l *Line) Where() string { return fmt.Sprintf("%s:%d", l.Path, l.Number) }

// WithComment returns the text as it stands after any "?".
func (l *Line) WithComment() string {
	if l.Comment == "" {
		return l.Text
	}
	return l.Text + "   # " + l.Comment
}

// A Node is a part of a layout: a *Row, a *Loop or an *Either.
type Node interface{ print(p *printer) }

// A Row is one line of values. With no fields it is a blank line.
type Row struct {
	Line   *Line
	Fields []Field
}

// A Field is a fixed word, a value, a list such as a[n] or (x y)[n], or a table such as a[h][w].
type Field struct {
	Word   string
	Names  []string
	Counts []Count // one for a list, and two for a table
}

// A Count is a number of rounds, or the range of their places, as in 2..n.
type Count struct {
	From *Expr // nil if the places start at 1
	To   *Expr
}

// A Loop repeats its body.
type Loop struct {
	Line  *Line
	Cases bool  // its rounds are independent, each with its own output
	Count Count // zero if it runs until the terminator
	// Terminator is the line that ends a loop with no count; "" stands for the end of the text.
	Terminator string
	Body       []Node
}

// An Either is one of its choices.
type Either struct {
	Line    *Line
	Choices [][]Node
}

// A Fact is a line that says something of the values. With no claims, it is only a note.
type Fact struct {
	Line   *Line
	Claims []Claim
}

// A Claim is a *Chain, a *Set, a *Property, a *Graph or a *Match.
type Claim interface {
	fmt.Stringer
	// Exprs lists the expressions in it.
	Exprs() []*Expr
}

// A Chain compares each member of a group with each of the next, as in 1 <= l, r <= n.
type Chain struct {
	Groups  [][]*Expr
	Signs   []Relation // one fewer than the groups
	PerCase bool       // a sum in it starts afresh in each case
}

// A Set lists the numbers, words or characters that its subjects may be.
type Set struct {
	Subjects []*Expr
	Items    []Item
}

// An Item is a number, a word, a range such as a-z, or characters in quotes.
type Item struct {
	Text   string
	Quoted bool
}

// A Property is what follows "is" or "has".
type Property struct {
	Subjects []*Expr
	Kind     PropertyKind
	Together bool     // the subjects of Distinct are one tuple
	Extent   Extent   // of Distinct
	Of       *Expr    // the divisor of Multiple
	N        int64    // the base of PowerOf, the first value of Permutation, the places of Decimals, or a count
	Order    Relation // of each element of Ordered to the next
	Text     string   // the character of HasOne or HasSome
}

// A PropertyKind is one of the things that a Property can say.
type PropertyKind int

const (
	Integer PropertyKind = iota + 1
	Decimal
	Decimals
	AnyText
	Even
	Odd
	Multiple
	Prime
	PowerOf
	Ordered
	Distinct
	Permutation
	NoLeadingZero
	HasOne
	HasSome
	Disjoint // the subjects are the ends of intervals
	Repeated // each value stands N times
	Paired   // each value stands twice, but for one
)

// An Extent says how far a table's values are distinct.
type Extent int

const (
	Unstated Extent = iota
	EachRow
	Overall
	Across // no value stands in two of the lists, or twice in one
)

// A Graph says that two names are the ends of its edges. A tree is connected and
// acyclic, and if it is directed, its edges lead away from the first vertex.
type Graph struct {
	From, To, Vertices                         *Expr
	Tree, Simple, Connected, Directed, Acyclic bool
	FromZero                                   bool
}

// A Match names the values of an output that must equal the right answer's.
type Match struct{ Subjects []*Expr }

// An Error is a mistake in a file, or a fact that could not be met.
type Error struct {
	Line    *Line
	Other   *Line // shares the blame, or is nil
	Message string
}

func (e *Error) Error() string { return e.Line.Where() + ": " + e.Message }

// Fail ends the step that Catch is running, as text/template's parser does.
func (l *Line) Fail(format string, values ...any) {
	panic(&Error{Line: l, Message: fmt.Sprintf(format, values...)})
}

// Catch returns the *Error, perhaps wrapped, that a step panics with, or nil.
func Catch(step func()) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			if err, _ = fault.(error); !errors.As(err, new(*Error)) {
				panic(fault)
			}
		}
	}()
	step()
	return nil
}
