// Package fmt formats without reflection: the translator writes printValue and
// scanValue for each type that the program passes.
package fmt

import (
	"errors"
	"io"
	"os"
	"rt"
)

type Stringer interface{ String() string }

// printValue calls the functions in values.go that suit T.
func printValue[T any](value T)

// isString reports a value whose kind is string.
func isString(value any) bool

type format struct {
	verb                            rune
	width, precision                int // precision is -1 if there is none
	left, plus, space, zero, prefix bool
	names                           bool // %+v
	depth, hidden                   int  // within other values, and within unexported fields
}

// A String method may print too, so each call works at the end of one buffer.
var (
	text []byte
	spec format
)

type mark struct {
	start int
	outer format
}

func begin() mark {
	m := mark{len(text), spec}
	spec = format{verb: 'v', precision: -1}
	return m
}

func (m mark) write(w io.Writer) (int, error) {
	spec = m.outer
	return writeFrom(m.start, w)
}

func (m mark) string() string {
	spec = m.outer
	return takeFrom(m.start)
}

func printAll(a []any) mark {
	m := begin()
	for i, value := range a {
		if i > 0 && !isString(value) && !isString(a[i-1]) {
			put(" ")
		}
		printValue(value)
	}
	return m
}

func printLine(a []any) mark {
	m := begin()
	for i, value := range a {
		if i > 0 {
			put(" ")
		}
		printValue(value)
	}
	put("\n")
	return m
}

func Fprint(w io.Writer, a ...any) (int, error)            { return printAll(a).write(w) }
func Fprintln(w io.Writer, a ...any) (int, error)          { return printLine(a).write(w) }
func Fprintf(w io.Writer, f string, a ...any) (int, error) { return printFormat(f, a).write(w) }
func Print(a ...any) (int, error)                          { return printAll(a).write(os.Stdout) }
func Println(a ...any) (int, error)                        { return printLine(a).write(os.Stdout) }
func Printf(f string, a ...any) (int, error)               { return printFormat(f, a).write(os.Stdout) }
func Sprint(a ...any) string                               { return printAll(a).string() }
func Sprintln(a ...any) string                             { return printLine(a).string() }
func Sprintf(f string, a ...any) string                    { return printFormat(f, a).string() }
func Errorf(f string, a ...any) error                      { return errors.New(Sprintf(f, a...)) }

// A directive is a format being read, and the arguments that it takes.
type directive struct {
	rest      string
	next      int
	reordered bool
}

func (d *directive) skip(c byte) bool {
	if d.rest == "" || d.rest[0] != c {
		return false
	}
	d.rest = d.rest[1:]
	return true
}

func (d *directive) digits() (n int) {
	for ; d.rest != "" && d.rest[0]-'0' <= 9; d.rest = d.rest[1:] {
		n = n*10 + int(d.rest[0]-'0')
	}
	return n
}

func (d *directive) rune() rune {
	decoded := rt.Decode(d.rest)
	d.rest = d.rest[decoded>>32:]
	return rune(decoded)
}

func (d *directive) index() {
	if d.skip('[') {
		d.next, d.reordered = d.digits()-1, true
		d.skip(']')
	}
}

func (d *directive) number(a []any) int {
	if d.index(); !d.skip('*') {
		return d.digits()
	}
	d.next++
	return a[d.next-1].(int)
}

func printFormat(f string, a []any) mark {
	m, d := begin(), directive{rest: f}
	for d.rest != "" {
		if !d.skip('%') {
			text, d.rest = append(text, d.rest[0]), d.rest[1:]
			continue
		}
		spec = format{precision: -1}
		for more := true; more; {
			switch {
			case d.skip('-'):
				spec.left = true
			case d.skip('+'):
				spec.plus = true
			case d.skip(' '):
				spec.space = true
			case d.skip('0'):
				spec.zero = true
			case d.skip('#'):
				spec.prefix = true
			default:
				more = false
			}
		}
		if spec.width = d.number(a); spec.width < 0 {
			spec.width, spec.left = -spec.width, true
		}
		if d.skip('.') {
			spec.precision = d.number(a)
		}
		if d.index(); d.rest == "" {
			put("%!(NOVERB)")
			break
		}
		spec.verb, spec.zero = d.rune(), spec.zero && !spec.left
		switch verb := spec.verb; {
		case verb == '%':
			put("%")
			continue
		case verb == 'q' || verb == 'p' || verb == 'U' || verb == 'O' || verb == 'w' || spec.prefix && verb != 'x' && verb != 'X' && verb != 'o' && verb != 'b':
			panic("this fmt verb is not translated")
		case d.next >= len(a) && !d.reordered:
			text = rt.AppendRune(append(text, "%!"...), verb)
			put("(MISSING)")
			continue
		case verb == 'T' && a[d.next] != nil:
			padded(rt.TypeName(a[d.next]))
		default:
			if verb == 'v' {
				spec.names, spec.plus = spec.plus, false
			}
			printValue(a[d.next])
		}
		d.next++
	}
	if spec = (format{verb: 'v', precision: -1}); d.next < len(a) && !d.reordered {
		put("%!(EXTRA ")
		for _, value := range a[d.next:] {
			if value != nil {
				put(rt.TypeName(value))
				put("=")
			}
			printValue(value)
			put(", ")
		}
		text = append(text[:len(text)-2], ')')
	}
	return m
}
