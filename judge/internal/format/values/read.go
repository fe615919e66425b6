package values

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"example.com/judgekit/judge/internal/format/interval"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A Violation is the first place where a text departs from the format.
type Violation struct {
	Line, Column int
	What         string
	// Fact is the line of the format that it breaks. It is of the layout if OfLayout is set.
	Fact     *syntax.Line
	OfLayout bool
}

func (v *Violation) Error() string {
	return fmt.Sprintf("line %d, column %d: %s; %s says: %s", v.Line, v.Column, v.What, v.Fact.Where(), v.Fact.Text)
}

// A reader fills tables from text. An input's line breaks must be where the
// layout has them, since solutions that read by lines depend on that.
type reader struct {
	walker
	scanner
	// same compares a fixed word with a token. It is nil where they must be identical.
	same func(want, got string) bool
	// visit, if set, is shown each value once it is checked.
	visit func(v *meaning.Variable, token []byte)
	// endsList, if set, is shown each loop at the end of a run.
	endsList func(*meaning.Block)
	// endsLine, if set, is told how far the line has been read where the
	// layout has a line break, and the text need not.
	endsLine func(column int)
}

func newReader(m *meaning.Model, text []byte, source io.Reader) *reader {
	return &reader{walker: newWalker(m),
		scanner: scanner{window: text, source: source, here: position{1, 1}, token: position{1, 1}}}
}

// Read returns the values of clean text, or how it departs from the model.
func Read(m *meaning.Model, text []byte) (input Input, violation *Violation) {
	r := newReader(m, text, nil)
	return input, catch(func() {
		root := r.loop(m.Root)
		r.requireEnd(m.Root, "input")
		input = Input{m, root}
	})
}

// A Prefix is where the reading of a layout stopped.
type Prefix struct {
	Lines int // read so far
	known []interval.Range
}

// Value returns the whole number that a variable had last, if it was one.
func (p Prefix) Value(v *meaning.Variable) (n int64, ok bool) {
	return p.known[v.ID].Lo, p.known[v.ID].IsPoint()
}

// ReadPrefix reads as much of a text as a layout describes. accepts may refuse any token.
func ReadPrefix(m *meaning.Model, text []byte,
	accepts func(v *meaning.Variable, token []byte, sofar Prefix) bool) (prefix Prefix, ok bool) {
	r := newReader(m, text, nil)
	r.visit = func(v *meaning.Variable, token []byte) {
		if v.Kind != meaning.Hidden && !accepts(v, token, Prefix{r.token.line - 1, r.Known}) {
			panic(new(Violation))
		}
	}
	ok = catch(func() { r.loop(m.Root) }) == nil
	return Prefix{r.here.line - 1, r.Known}, ok
}

// catch returns the violation that ended a step of reading, or nil.
func catch(step func()) (violation *Violation) {
	defer func() {
		if fault := recover(); fault != nil {
			if violation, _ = fault.(*Violation); violation == nil {
				panic(fault)
			}
		}
	}()
	step()
	return nil
}

func (r *reader) refuse(fact *syntax.Line, ofLayout bool, format string, numbers ...any) {
	panic(&Violation{Line: r.token.line, Column: r.token.column,
		What: fmt.Sprintf(format, numbers...), Fact: fact, OfLayout: ofLayout})
}

func (r *reader) requireEnd(whole *meaning.Block, what string) {
	if r.skipSpace(true); !r.has(0) {
		return
	}
	last := whole.Line
	for _, v := range r.Model.Variables {
		if v.Name != "" && v.Line.Number > last.Number {
			last = v.Line
		}
	}
	r.refuse(last, true, "%s follows the end of the %s", clip(r.next()), what)
}

func clip(token []byte) string {
	if len(token) > 24 {
		return strconv.Quote(string(token[:24]) + "…")
	}
	return strconv.Quote(string(token))
}

// keeps reports whether a loop's rounds must all be held. An output's need not,
// unless a fact is about all of them, so a large one is read in little memory.
func (r *reader) keeps(loop *meaning.Block) bool {
	return !loop.IsOutput() || loop.Graphs != nil || loop.Promises != nil ||
		slices.ContainsFunc(loop.Variables, func(v *meaning.Variable) bool {
			return v.Occurrences != nil ||
				slices.ContainsFunc(r.Model.Blocks, func(b *meaning.Block) bool {
					return slices.Contains(b.Borrowed, v)
				})
		})
}

// mostEmptyRounds bounds the rounds that read nothing, as those of empty lists do.
const mostEmptyRounds = 1 << 20

// loop reads one run of a loop. If its rounds are not kept, the table has only the last two.
func (r *reader) loop(loop *meaning.Block) *Table {
	rounds, keeps := r.roundsOf(loop), r.keeps(loop)
	room := min(rounds, int64(len(r.window)/2+2)) // a count cannot take more room than the text could fill
	if !keeps || loop.Uncounted {
		room = min(room, 2)
	}
	t := newTable(loop, int(room), nil)
	r.enter(loop, t)
	r.skipSpace(r.anyLines)
	starts, round, empty := []position{r.here}, 0, 0
	for ; int64(round) < rounds && !(loop.Uncounted && r.takeTerminator(loop)); round++ {
		row, before := round, r.here
		if !keeps && round > 1 {
			row = 1
			t.shift()
		} else if row == t.Rows {
			t.resize(loop, int(min(rounds, 2*int64(row))))
		}
		if loop.Graphs != nil && round > 0 {
			starts = append(starts, r.here)
		}
		r.beginRow(loop, round)
		r.nodes(loop, t, row)
		if fact := r.endRow(loop); fact != nil {
			r.refuse(fact, false, "the sum ends here")
		}
		if r.here == before {
			empty++
		}
		if empty > mostEmptyRounds || empty > 0 && loop.Uncounted {
			r.refuse(loop.Line, true, "the text ends too soon")
		}
	}
	if loop.Uncounted {
		r.Known[loop.Count.Variable.ID] = interval.Point(int64(round))
		t.resize(loop, min(round, t.Rows))
	}
	if flaw := r.leave(loop, t); flaw != nil {
		r.token = append(starts, r.here)[min(flaw.row, len(starts))]
		r.refuse(flaw.fact, false, "%s", flaw.what)
	}
	if r.endsList != nil {
		r.endsList(loop)
	}
	return t
}

func (r *reader) roundsOf(loop *meaning.Block) int64 {
	if loop.Uncounted {
		return interval.Infinity
	}
	count := loop.Count.Eval(r.Known)
	if !count.IsPoint() || count.Lo < 0 {
		if slices.ContainsFunc(meaning.VariablesOf(loop.Count), func(v *meaning.Variable) bool {
			return v.Kind == meaning.Untyped || v.Block.IsOutput() && count.Hi < 0
		}) {
			r.refuse(loop.Line, true, "its count is not a whole number from 0 up")
		}
	}
	return r.rounds(loop)
}

// takeTerminator reports whether a loop with no count ends here, and passes its last line.
func (r *reader) takeTerminator(loop *meaning.Block) bool {
	if loop.Terminator == "" {
		return r.atEnd()
	} else if string(bytes.Join(bytes.Fields(r.peekLine(longestPeek)), []byte(" "))) != loop.Terminator {
		return false
	}
	r.restOfLine()
	r.endLine(loop.Line)
	return true
}

func (r *reader) nodes(b *meaning.Block, t *Table, row int) {
	line := b.Line
	for i, n := range b.Nodes {
		switch v := n.Variable; {
		case n.Silent:
		case n.Branches != nil:
			choice := r.choose(n)
			t.Columns[v.Slot].Numbers[row], r.Known[v.ID] = int64(choice), interval.Point(int64(choice))
			if r.visit != nil {
				r.visit(v, r.peekLine(longestPeek))
			}
			r.nodes(n.Branches[choice], t, row)
		case v != nil:
			line = v.Line
			r.value(v, row)
		case n.Loop != nil:
			line = n.Loop.Line
			t.Columns[n.Loop.Slot].tables[row] = r.loop(n.Loop)
			if rounds := n.Loop.Count.Variable; n.Loop.Uncounted {
				t.Columns[rounds.Slot].Numbers[row] = r.Known[rounds.ID].Lo
				r.check(rounds, row, strconv.AppendInt(nil, r.Known[rounds.ID].Lo, 10))
			}
		case n.Literal != "":
			if token := r.next(); !r.matches(n.Literal, token) {
				r.refuse(line, true, "%s stands in place of %q", clip(token), n.Literal)
			}
		case i > 0 && r.isLeftOut(b.Nodes[:i], t, row):
		default:
			r.endLine(line)
		}
	}
}

// isLeftOut reports a line that would hold only empty lists, and has been left out.
func (r *reader) isLeftOut(before []meaning.Node, t *Table, row int) bool {
	lists := 0
	for _, n := range slices.Backward(before) {
		if n.EndsLine() || n.Branches != nil || n.Loop != nil && n.Loop.Kind != meaning.List {
			break
		} else if n.Loop == nil || t.Columns[n.Loop.Slot].tables[row].Rows > 0 {
			return false
		}
		lists++
	}
	return lists > 0 && len(r.peekLine(1)) > 0
}

func (r *reader) endLine(fact *syntax.Line) {
	if r.endsLine != nil && r.here.line == 1 {
		r.endsLine(r.here.column - 1)
	} else if r.endsLine != nil {
		r.endsLine(math.MaxInt)
	}
	if r.anyLines {
		return
	} else if token := r.next(); len(token) > 0 {
		r.refuse(fact, true, "%s stands where the line should end", clip(token))
	}
	r.step()
}

func (r *reader) matches(word string, token []byte) bool {
	return word == string(token) || r.same != nil && r.same(word, string(token))
}
