package fmt

import (
	"errors"
	"io"
	"os"
	"rt"
)

// scanValue calls the function below that suits what target points to.
func scanValue(target any)

const (
	end  = -1
	none = -2
)

var (
	source       io.Reader
	runes        io.RuneScanner // source, if it can take a rune back
	ahead        rune           // read from source, and not used yet
	room         int            // runes that the value may still take
	failure      error
	scanned      int // values so far
	lineEndsScan bool
	scanVerb     rune
	token        []byte

	errSyntax = errors.New("input does not match")
	oneRune   [4]byte
)

func startScan(r io.Reader, stopAtLine bool) {
	source = r
	lineEndsScan = stopAtLine
	ahead, room, failure, scanned, scanVerb = none, 1<<62, nil, 0, 'v'
	runes, _ = r.(io.RuneScanner)
}

// As in Go, a reader that cannot take a rune back loses the one looked at.
func finishScan() (int, error) {
	if ahead >= 0 && runes != nil {
		runes.UnreadRune()
	}
	return scanned, failure
}

// store ends the reading of a value.
func store[T any](target *T, value T) {
	if failure == nil {
		*target = value
		scanned++
	}
}

func fail(err error) {
	if failure == nil {
		failure = err
	}
}

func peek() rune {
	if room <= 0 {
		return end
	}
	if ahead == none {
		ahead = readRune()
	}
	return ahead
}

func readRune() rune {
	if runes != nil {
		if r, _, err := runes.ReadRune(); err == nil {
			return r
		}
		return end
	}
	n := 0
	for ; n == 0 || n < rt.RuneLength(oneRune[0]); n++ {
		if read, _ := source.Read(oneRune[n : n+1]); read == 0 {
			break
		}
	}
	if n == 0 {
		return end
	}
	return rune(rt.Decode(rt.Frozen(oneRune[:n])))
}

func take() rune {
	r := peek()
	if r != end {
		ahead = none
		room--
	}
	return r
}

func takeOneOf(choices string) bool {
	for _, choice := range choices {
		if peek() == choice {
			token = append(token, byte(take()))
			return true
		}
	}
	return false
}

func isSpace(r rune) bool {
	if r < 0x85 {
		return r == ' ' || '\t' <= r && r <= '\r'
	}
	return r == 0x85 || r == 0xa0 || r == 0x1680 || 0x2000 <= r && r <= 0x200a || r == 0x2028 || r == 0x2029 || r == 0x202f || r == 0x205f || r == 0x3000
}

func skipSpace() {
	for failure == nil && isSpace(peek()) {
		if take() == '\n' && lineEndsScan {
			fail(errors.New("unexpected newline"))
		}
	}
}

// startToken skips to a value, and reports whether there is one.
func startToken() bool {
	if skipSpace(); failure == nil && peek() == end {
		fail(io.EOF)
	}
	token = token[:0]
	return failure == nil
}

func digitValue(r rune) uint64 {
	if '0' <= r && r <= '9' {
		return uint64(r - '0')
	} else if 'a' <= r|32 && r|32 <= 'f' {
		return uint64(r | 32 - 'a' + 10)
	}
	return 99
}

func takeIf(wanted bool) bool {
	if wanted {
		take()
	}
	return wanted
}

// readInteger reads in a base, or for 0 in the one that the number itself names.
func readInteger(signed bool, base uint64) (value uint64) {
	if !startToken() {
		return 0
	}
	negative, digits, named := signed && peek() == '-', 0, base == 0
	if takeIf(negative || signed && peek() == '+'); named {
		if base = 10; takeIf(peek() == '0') {
			if base = 8; takeIf(peek()|32 == 'x') {
				base = 16
			} else if takeIf(peek()|32 == 'b') {
				base = 2
			} else if !takeIf(peek()|32 == 'o') {
				digits = 1
			}
		}
	}
	for last := rune(0); ; last = take() {
		next := peek()
		if digit := digitValue(next); digit < base {
			if value > 1<<59 && value > (1<<64-1-digit)/base {
				fail(errSyntax)
			}
			value = value*base + digit
			digits++
			continue
		}
		if digits == 0 && next == end {
			fail(io.EOF)
		}
		goesOn := named && next == '_'
		if last == '_' || digits == 0 && (!goesOn || base == 10) {
			fail(errSyntax)
		}
		if !goesOn {
			break
		}
	}
	if signed && value > 1<<63-1 && !(negative && value == 1<<63) {
		fail(errSyntax)
	}
	if negative {
		return -value
	}
	return value
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

func storeInteger[T integer](target *T, value uint64) {
	if uint64(T(value)) != value {
		fail(errSyntax)
	}
	store(target, T(value))
}

func scanPlainInteger[T integer](target *T) { storeInteger(target, readInteger(^T(0) < 0, 0)) }

func scanInteger[T integer](target *T) {
	switch {
	case scanVerb == 'v':
		scanPlainInteger(target)
	case scanVerb == 'd' || baseOf(scanVerb) != 10:
		storeInteger(target, readInteger(^T(0) < 0, uint64(baseOf(scanVerb))))
	case scanVerb != 'c':
		fail(errSyntax)
	case peek() == end:
		fail(io.EOF)
	case ^T(0) > 0 && uint64(peek()) > uint64(^T(0)>>1): // Go reads %c as a signed number, even into an unsigned type
		take()
		fail(errSyntax)
	default:
		storeInteger(target, uint64(take()))
	}
}

func scanBig[T bigInt](target T) {
	if !startToken() {
		return
	}
	takeOneOf("+-")
	given, base := baseOf(scanVerb), baseOf(scanVerb)
	if scanVerb == 'v' || scanVerb == 's' {
		if given = 0; takeOneOf("0") {
			if base = 8; takeOneOf("xX") {
				base = 16
			} else if takeOneOf("bB") {
				base = 2
			} else {
				takeOneOf("oO")
			}
		}
	}
	for digitValue(peek()) < uint64(base) || given == 0 && peek() == '_' {
		token = append(token, byte(take()))
	}
	if target.Assign(rt.Frozen(token), given) {
		scanned++
	} else {
		fail(errSyntax)
	}
}

func scanComplex[T ~complex64 | ~complex128](target *T, bits int) {
	if !startToken() {
		return
	}
	bracketed := takeIf(peek() == '(')
	re := readFloat(bits)
	if peek() != '+' && peek() != '-' {
		fail(errSyntax)
		return
	}
	im := readFloat(bits)
	if !takeIf(peek() == 'i') || bracketed && !takeIf(peek() == ')') {
		fail(errSyntax)
	}
	store(target, T(complex(re, im)))
}

func scanFloat[T ~float32 | ~float64](target *T, bits int) {
	if startToken() {
		store(target, T(readFloat(bits)))
	}
}

func readFloat(bits int) float64 {
	token = token[:0]
	digits, exponent := "0123456789", "eE"
	if !(takeOneOf("nN") && takeOneOf("aA") && takeOneOf("nN")) {
		if takeOneOf("+-"); !(takeOneOf("iI") && takeOneOf("nN") && takeOneOf("fF")) {
			if takeOneOf("0") && takeOneOf("xX") {
				digits, exponent = "0123456789abcdefABCDEF", ""
			}
			for takeOneOf(digits) {
			}
			for point := takeOneOf("."); point && takeOneOf(digits); {
			}
			if takeOneOf("pP_") {
				panic("this form of float is not translated")
			} else if takeOneOf(exponent) {
				for takeOneOf("+-"); takeOneOf(digits); {
				}
			}
		}
	}
	value, wellFormed, inRange := rt.ParseFloat(rt.Frozen(token), bits)
	if !wellFormed || !inRange {
		fail(errSyntax)
	}
	return value
}

func scanWord[T ~string | ~[]byte](target *T) {
	if scanVerb != 'v' && scanVerb != 's' {
		panic("this fmt verb is not translated")
	}
	if startToken() {
		for peek() != end && !isSpace(peek()) {
			token = rt.AppendRune(token, take())
		}
		store(target, T(string(token)))
	}
}

func scanBool[T ~bool](target *T) {
	if !startToken() {
		return
	}
	first := take()
	if first|32 == 't' && takeOneOf("rR") && !(takeOneOf("uU") && takeOneOf("eE")) ||
		first|32 == 'f' && takeOneOf("aA") && !(takeOneOf("lL") && takeOneOf("sS") && takeOneOf("eE")) {
		fail(errSyntax)
		return
	}
	store(target, T(first == '1' || first|32 == 't'))
}

func scanNothing() { fail(errSyntax) }

func scanAll(r io.Reader, a []any, line bool) (int, error) {
	for startScan(r, line); scanned < len(a); {
		if scanValue(a[scanned]); failure != nil {
			return finishScan()
		}
	}
	for line {
		r := take()
		if line = r != '\n' && isSpace(r); r != end && !isSpace(r) {
			fail(errors.New("expected newline"))
		}
	}
	return finishScan()
}

// matchSpace matches a run of white space in a format: its newlines must be in
// the input, and its other spaces stand for any number of spaces.
func matchSpace(d *directive) {
	newlines, trailing := 0, false
	for ; d.rest != "" && isSpace(rune(d.rest[0])) && d.rest[0] < 0x80; d.rest = d.rest[1:] {
		if trailing = d.rest[0] != '\n'; !trailing {
			newlines++
		}
	}
	for i := 0; i < newlines && failure == nil; i++ {
		r := take()
		for isSpace(r) && r != '\n' {
			r = take()
		}
		if r != '\n' && r != end {
			fail(errSyntax)
		}
	}
	if trailing && failure == nil {
		if r := peek(); newlines == 0 && (r == '\n' || r != end && !isSpace(r)) {
			take()
			fail(errSyntax)
		}
		for failure == nil && isSpace(peek()) && peek() != '\n' {
			take()
		}
	}
}

func Fscanf(r io.Reader, f string, a ...any) (int, error) {
	d := directive{rest: f}
	for startScan(r, true); d.rest != "" && failure == nil; {
		if d.rest[0] <= ' ' && isSpace(rune(d.rest[0])) {
			matchSpace(&d)
		} else if !d.skip('%') || d.rest != "" && d.rest[0] == '%' {
			if literal := d.rune(); peek() == literal {
				take()
			} else if peek() == end {
				fail(io.ErrUnexpectedEOF)
			} else {
				fail(errSyntax)
			}
		} else {
			width := d.digits()
			if scanVerb = d.rune(); scanned == len(a) {
				fail(errSyntax)
				break
			}
			if scanVerb != 'c' {
				skipSpace()
			}
			if width > 0 {
				room = width
			}
			if failure == nil {
				scanValue(a[scanned])
			}
			room = 1 << 62
		}
	}
	if scanned < len(a) {
		fail(errSyntax)
	}
	return finishScan()
}

type stringReader struct{ rest string }

func (r *stringReader) Read(p []byte) (int, error) {
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

func Fscan(r io.Reader, a ...any) (int, error)   { return scanAll(r, a, false) }
func Fscanln(r io.Reader, a ...any) (int, error) { return scanAll(r, a, true) }
func Scan(a ...any) (int, error)                 { return scanAll(os.Stdin, a, false) }
func Scanln(a ...any) (int, error)               { return scanAll(os.Stdin, a, true) }
func Scanf(f string, a ...any) (int, error)      { return Fscanf(os.Stdin, f, a...) }
func Sscan(s string, a ...any) (int, error)      { return scanAll(&stringReader{s}, a, false) }
func Sscanln(s string, a ...any) (int, error)    { return scanAll(&stringReader{s}, a, true) }
func Sscanf(s, f string, a ...any) (int, error)  { return Fscanf(&stringReader{s}, f, a...) }
