// Package lex cuts a program's source into tokens. It is the only code that knows how
// each language writes its comments and quoted texts, and it accepts any text.
package lex

import (
	"slices"
	"strings"
)

// A Syntax is one language's row.
type Syntax struct {
	enclosures []enclosure
	// prefixes may stand before a quote. In C, one that ends in R starts a raw string.
	prefixes, operators []string
	hasDirectives       bool
}

// An enclosure is a kind of comment or quoted text. In a raw one, a backslash escapes nothing.
type enclosure struct {
	open, close string
	kind        Kind
	isRaw       bool
}

const sharedOperators = " <<= >>= << >> && || -> += -= *= /= %= &= |= ^= <= >= == != :="

var (
	quotes = []enclosure{{`"""`, `"""`, Quoted, false}, {`"`, `"`, Quoted, false}, {"'", "'", Quoted, false}}
	braces = []enclosure{{"/*", "*/", Comment, true}, {"//", "\n", Comment, true}, quotes[1], quotes[2]}

	// C is C++ too.
	C = &Syntax{append([]enclosure{{"//", "\n", Comment, false}}, braces...),
		strings.Fields("R u8R uR UR LR u8 u U L"), strings.Fields("++ -- ::" + sharedOperators), true}
	Go     = &Syntax{append(braces, enclosure{"`", "`", Quoted, true}), nil, C.operators, false}
	Java   = &Syntax{slices.Concat(quotes[:1], braces), nil, C.operators, false}
	Rust   = &Syntax{braces, nil, C.operators, false}
	Python = &Syntax{append([]enclosure{{"#", "\n", Comment, true}, {"'''", "'''", Quoted, false}}, quotes...),
		strings.Fields("r b f u t rb br rf fr R B F U RB BR RF FR Rb bR Br rB Rf fR Fr rF"),
		strings.Fields("**= //= ** //" + sharedOperators), false}
)

// Scan returns all the tokens of a text.
func (s *Syntax) Scan(text string) (all Tokens) {
	startsLine, inDirective := true, false
	for at := 0; at < len(text); {
		if strings.HasPrefix(text[at:], "\\\n") {
			at += 2
			continue
		} else if strings.IndexByte(" \t\r\f\v", text[at]) >= 0 {
			at++
			continue
		}
		length, kind := s.next(text[at:])
		inDirective = inDirective || startsLine && s.hasDirectives && text[at] == '#'
		all = append(all, Token{Text: text[at : at+length], Start: at, End: at + length, Kind: kind,
			InDirective: inDirective})
		at += length
		startsLine, inDirective = kind == LineEnd || startsLine && kind == Comment, inDirective && kind != LineEnd
	}
	return all
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isInWord(c byte) bool {
	return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= 0x80
}

// next measures the token that starts a text.
func (s *Syntax) next(text string) (n int, _ Kind) {
	switch {
	case text[0] == '\n':
		return 1, LineEnd
	case isDigit(text[0]) || len(text) > 1 && text[0] == '.' && isDigit(text[1]):
		return s.numberLength(text), Number
	}
	for n < len(text) && isInWord(text[n]) {
		n++
	}
	if n > 0 && !slices.Contains(s.prefixes, text[:n]) {
		return n, Name
	}
	enclosures := s.enclosures
	if s == C && n > 0 && strings.HasPrefix(text[n-1:], `R"`) {
		delimiter, _, _ := strings.Cut(text[n+1:min(len(text), n+18)], "(")
		enclosures = []enclosure{{`"` + delimiter + "(", ")" + delimiter + `"`, Quoted, true}}
	}
	for _, e := range enclosures {
		if length := e.length(text[n:]); length > 0 && (n == 0 || e.kind == Quoted) {
			return n + length, e.kind
		}
	}
	if n > 0 {
		return n, Name
	}
	for _, operator := range s.operators {
		if strings.HasPrefix(text, operator) {
			return len(operator), Operator
		}
	}
	return 1, Operator
}

func (s *Syntax) numberLength(text string) (n int) {
	for n = 1; n < len(text); n++ {
		isSign := (text[n] == '-' || text[n] == '+') && text[n-1]|0x20 == 'e'
		isSeparator := s == C && text[n] == '\'' && n+1 < len(text) && isInWord(text[n+1])
		if !isInWord(text[n]) && text[n] != '.' && !isSign && !isSeparator {
			break
		}
	}
	return n
}

// length returns 0 if the text does not start with the enclosure, or with only a stray quote.
func (e enclosure) length(text string) int {
	if !strings.HasPrefix(text, e.open) {
		return 0
	}
	for at := len(e.open); at < len(text); at++ {
		switch {
		case text[at] == '\n' && e.close == "\n":
			return at
		case strings.HasPrefix(text[at:], e.close):
			return at + len(e.close)
		case e.isRaw:
		case text[at] == '\\':
			at++
		case text[at] == '\n' && len(e.close) == 1:
			return 0
		}
	}
	return len(text)
}
