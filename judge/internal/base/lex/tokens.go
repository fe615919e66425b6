package lex

import (
	"bytes"
	"slices"
	"strings"
)

// A Token is a word, a literal, an operator, a comment or a line break.
type Token struct {
	Text       string
	Start, End int // offsets
	Kind       Kind
	// InDirective marks those on a line for C's preprocessor.
	InDirective bool
	// Closer is set by Code. It is the index of the bracket that closes the token, or else its own.
	Closer int
}

// A Kind is a sort of token.
type Kind int

const (
	Operator Kind = iota
	Name
	Number
	Quoted
	Comment
	LineEnd
)

// Is reports whether the token is one of some texts.
func (t Token) Is(texts ...string) bool { return slices.Contains(texts, t.Text) }

// Tokens are those of one source, in order.
type Tokens []Token

// At returns an empty token for an index out of range.
func (all Tokens) At(i int) Token {
	if i < 0 || i >= len(all) {
		return Token{Closer: i}
	}
	return all[i]
}

// Code returns the tokens that a compiler would parse, with their brackets matched.
// Only Python keeps the line breaks that end its statements.
func (s *Syntax) Code(text string) (code Tokens) {
	var open []int
	for _, t := range s.Scan(text) {
		if t.Closer = len(code); t.Kind == Comment || t.InDirective || t.Kind == LineEnd && (s != Python || len(open) > 0) {
			continue
		} else if t.Is("(", "[", "{") {
			open = append(open, len(code))
		} else if last := len(open) - 1; t.Is(")", "]", "}") && last >= 0 {
			code[open[last]].Closer, open = len(code), open[:last]
		}
		code = append(code, t)
	}
	return code
}

// Blanked returns a text with spaces in place of some kinds of token, so that a pattern cannot match inside them.
func (s *Syntax) Blanked(text string, kinds ...Kind) string {
	blanked := bytes.Repeat([]byte(" "), len(text))
	for _, t := range s.Scan(text) {
		if !slices.Contains(kinds, t.Kind) {
			copy(blanked[t.Start:], t.Text)
		}
	}
	return string(blanked)
}

// LineAt returns the line of an offset, counted from 1.
func LineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

// A Directive is a line for C's preprocessor, with the lines that continue it.
type Directive struct {
	Start, End, Line int
	// Operand is what follows the name, without comments, and with one space for each gap.
	Name, Operand string
	// FollowsCode is set if anything but comments stands between it and the directive before.
	FollowsCode bool
}

// Directives lists those of a C or C++ text, and reports whether code follows the last.
func Directives(text string) (all []Directive, endsInCode bool) {
	d, words, end := Directive{Line: 1}, "", 0
	for _, t := range C.Scan(text) {
		switch {
		case t.Kind == LineEnd:
			if t.InDirective {
				d.Operand, d.End = strings.TrimSpace(words), t.End
				all, words, d.Name, d.FollowsCode = append(all, d), "", "", false
			}
			d.Line, d.Start = d.Line+strings.Count(text[d.Start:t.End], "\n"), t.End
		case t.Kind == Comment:
		case !t.InDirective:
			d.FollowsCode = true
		case d.Name == "":
			d.Name = strings.TrimPrefix(t.Text, "#")
		case t.Start > end:
			words, end = words+" "+t.Text, t.End
		default:
			words, end = words+t.Text, t.End
		}
	}
	return all, d.FollowsCode
}

// IncludesAll reports an #include of GCC's header for the whole library.
func (d Directive) IncludesAll() bool {
	return d.Name == "include" && strings.Trim(d.Operand, `<>"`) == "bits/stdc++.h"
}

// Macro returns the name that a #define or an #undef is of.
func (d Directive) Macro() string { return C.Scan(d.Operand).At(0).Text }

// PythonPreamble measures what must stay first in a program: the comments at the top, and any imports from __future__.
func PythonPreamble(text string) (length int) {
	isTop, isFuture := true, false
	for _, t := range Python.Code(text) {
		if t.Kind != LineEnd {
			isTop, isFuture = false, isFuture || t.Is("__future__")
		} else if isTop || isFuture {
			length, isFuture = t.End, false
		}
	}
	return length
}
