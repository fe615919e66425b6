package format

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Violation is the first place where an input departs from the format.
type Violation struct {
	Line, Column int
	What         string
	// Fact is the line of the format that it breaks. It is of the layout if OfLayout is set.
	Fact     Line
	OfLayout bool
	path     string
}

func (v *Violation) Error() string {
	return fmt.Sprintf("line %d, column %d: %s; %s:%d says: %s", v.Line, v.Column, v.What, v.path, v.Fact.Number, v.Fact.Text)
}

// A reader fills tables from text. Line breaks must be where the layout has
// them, since solutions that read by lines depend on that.
type reader struct {
	walker
	text      []byte
	at, token int // where it is, and where the last token began
}

// Check returns how clean text departs from the format, or nil.
func (f *Format) Check(input []byte) *Violation {
	_, violation := f.read(input)
	return violation
}

func (f *Format) read(input []byte) (t *table, violation *Violation) {
	r := &reader{walker: newWalker(f), text: input}
	defer func() {
		if fault := recover(); fault != nil {
			if violation, _ = fault.(*Violation); violation == nil {
				panic(fault)
			}
		}
	}()
	t = r.loop(f.root)
	if rest := bytes.TrimLeft(input[r.at:], " \t\n"); len(rest) > 0 {
		r.at = len(input) - len(rest)
		r.refuse(f.lastLine(), true, "%s follows the end of the input", clip(r.next()))
	}
	return t, nil
}

func (f *Format) lastLine() *Line {
	last := f.root.line
	for _, v := range f.variables {
		if v.name != "" && v.line.Number > last.Number {
			last = v.line
		}
	}
	return last
}

func clip(token []byte) string {
	if len(token) > 24 {
		return strconv.Quote(string(token[:24]) + "…")
	}
	return strconv.Quote(string(token))
}

func (r *reader) refuse(fact *Line, ofLayout bool, format string, values ...any) {
	before := r.text[:r.token]
	panic(&Violation{Line: 1 + bytes.Count(before, []byte("\n")), Column: r.token - bytes.LastIndexByte(before, '\n'),
		What: fmt.Sprintf(format, values...), Fact: *fact, OfLayout: ofLayout, path: r.f.Path})
}

// next returns the line's next token, which is empty at its end.
func (r *reader) next() []byte {
	for r.at < len(r.text) && (r.text[r.at] == ' ' || r.text[r.at] == '\t') {
		r.at++
	}
	for r.token = r.at; r.at < len(r.text) && r.text[r.at] != ' ' && r.text[r.at] != '\n' && r.text[r.at] != '\t'; {
		r.at++
	}
	return r.text[r.token:r.at]
}

func (r *reader) restOfLine() []byte {
	line, _, _ := bytes.Cut(r.text[r.at:], []byte("\n"))
	return line
}

func (r *reader) loop(loop *block) *table {
	// A count cannot make more room than the text could fill.
	rounds := r.rounds(loop)
	t := newTable(loop, int(min(rounds, int64(len(r.text)-r.at+2))), nil)
	r.enter(loop, t)
	var starts []int
	for row := range t.rows {
		if row == 0 || loop.graphs != nil {
			starts = append(starts, r.at)
		}
		r.beginRow(loop, row)
		r.nodes(loop, t, row)
		if fact := r.endRow(loop); fact != nil {
			r.refuse(fact, false, "the sum ends here")
		}
	}
	if int64(t.rows) < rounds {
		r.refuse(loop.line, true, "the input ends too soon")
	}
	if flaw := r.leave(loop, t); flaw != nil {
		r.token = append(starts, r.at)[min(flaw.row, len(starts))]
		r.refuse(flaw.fact, false, "%s", flaw.what)
	}
	return t
}

func (r *reader) nodes(b *block, t *table, row int) {
	line, lineStart := b.line, r.at
	for i, n := range b.nodes {
		switch v := n.variable; {
		case n.branches != nil:
			choice := r.choose(n)
			t.columns[v.slot].numbers[row] = int64(choice)
			r.nodes(n.branches[choice], t, row)
			lineStart = r.at
		case v != nil:
			line = v.line
			r.value(v, row)
		case n.loop != nil:
			line = n.loop.line
			t.columns[n.loop.slot].tables[row] = r.loop(n.loop)
			if n.loop.kind != list {
				lineStart = r.at
			}
		case n.literal != "":
			if token := r.next(); string(token) != n.literal {
				r.refuse(line, true, "%s stands in place of %q", clip(token), n.literal)
			}
		case r.at == lineStart && i > 0 && b.nodes[i-1].loop != nil && b.nodes[i-1].loop.kind == list && len(bytes.TrimSpace(r.restOfLine())) > 0:
			// The line of an empty list may be left out.
		default:
			if token := r.next(); len(token) > 0 {
				r.refuse(line, true, "%s stands where the line should end", clip(token))
			}
			r.at = min(r.at+1, len(r.text))
			lineStart = r.at
		}
	}
}

// choose picks the alternative whose fixed words, and then whose length, fit the line.
func (r *reader) choose(either node) int {
	tokens, best := bytes.Fields(r.restOfLine()), -1
	for i, alternative := range either.branches {
		fits, fixed := true, true
		for at, n := range alternative.nodes[:len(alternative.nodes)-1] {
			fixed = fixed && n.loop == nil
			token := ""
			if at < len(tokens) {
				token = string(tokens[at])
			}
			if v := n.variable; fixed && v != nil && v.kind == word {
				fits = fits && slices.Contains(v.words, token)
			} else if number, err := strconv.ParseInt(token, 10, 64); fixed && v != nil && v.numbers != nil && at == 0 {
				fits = err == nil && slices.Contains(v.numbers, number)
			} else if fixed && n.literal != "" {
				fits = fits && n.literal == token
			}
		}
		if fits && (!fixed || len(tokens) == len(alternative.nodes)-1) {
			return i
		} else if fits && best < 0 {
			best = i
		}
	}
	if best < 0 {
		r.refuse(either.variable.line, true, "no choice starts with %s", clip(r.next()))
	}
	return best
}

var (
	wholeNumber   = regexp.MustCompile(`^[-+]?\d+$`)
	decimalNumber = regexp.MustCompile(`^[-+]?(?:\d+(?:\.(\d*))?|\.(\d+))$`)
)

func (r *reader) value(v *variable, row int) {
	token, c := r.next(), r.latest[v.id]
	if strings.Contains(v.alphabet, " ") {
		r.at = r.token
		token = bytes.TrimRight(r.restOfLine(), " \t")
		r.at += len(token)
	}
	if len(token) == 0 && (v.kind != text || v.bounds.lo > 0) {
		r.refuse(v.line, true, "%s is missing", v.name)
	}
	switch v.kind {
	case integer:
		number, err := strconv.ParseInt(string(token), 10, 64)
		if err != nil && !wholeNumber.Match(token) {
			r.refuse(v.line, true, "%s is %s, which is not a whole number", v.name, clip(token))
		}
		c.numbers[row] = max(number, -infinity)
	case word:
		c.numbers[row] = int64(slices.Index(v.words, string(token)))
		if c.numbers[row] < 0 {
			r.refuse(v.form, false, "%s is %s", v.name, clip(token))
		}
	case text:
		if at := bytes.IndexFunc(token, func(c rune) bool { return !strings.ContainsRune(v.alphabet, c) }); at >= 0 {
			r.token += at
			r.refuse(v.form, false, "%s has %q", v.name, []rune(string(token[at:min(len(token), at+4)]))[0])
		}
		c.numbers[row], c.texts[row] = int64(len(token)), string(token)
	default:
		parts := decimalNumber.FindSubmatch(token)
		if parts == nil || v.kind == huge && !wholeNumber.Match(token) || len(token) > mostBits/3 {
			r.refuse(v.line, true, "%s is %s, which is not a number of its kind", v.name, clip(token))
		}
		if !v.anyDecimals && len(parts[1])+len(parts[2]) > v.decimals {
			r.refuse(v.form, false, "%s is %s", v.name, clip(token))
		}
		c.numbers[row], c.texts[row] = 0, string(token)
	}
	r.load(v, row)
	if fact := r.broken(v, row); fact != nil && v.kind == text {
		r.refuse(fact, false, "%s is %s, of length %d", v.name, clip(token), len(token))
	} else if fact != nil {
		r.refuse(fact, false, "%s is %s", v.name, strings.Trim(clip(token), `"`))
	}
	if fact := r.addTerms(v); fact != nil {
		r.refuse(fact, false, "the sum passes its bound here")
	}
}
