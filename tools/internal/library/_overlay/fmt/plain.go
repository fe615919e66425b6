package fmt

import (
	"io"
	"rt"
)

// These serve the calls that the translator writes out by type.

func here() int { return len(text) }

func writeFrom(start int, w io.Writer) (int, error) {
	n, err := w.Write(text[start:])
	text = text[:start]
	return n, err
}

func takeFrom(start int) string {
	s := string(text[start:])
	text = text[:start]
	return s
}

// put grows the buffer itself, which takes less code than append.
func put(s string) {
	used := len(text)
	if used+len(s) > cap(text) {
		old := text
		text = make([]byte, 2*used+len(s)+64)
		copy(text, old)
	}
	text = text[:used+len(s)]
	copy(text[used:], s)
}

func putBytes(b []byte) { put(rt.Frozen(b)) }

var digits [20]byte

func putUnsigned(value uint64) {
	i := len(digits)
	for ; value > 0 || i == len(digits); value /= 10 {
		i--
		digits[i] = byte('0' + value%10)
	}
	putBytes(digits[i:])
}

func putSigned(value int64) {
	if value < 0 {
		put("-")
		value = -value
	}
	putUnsigned(uint64(value))
}

func putRune(value uint64) { text = rt.AppendRune(text, rune(min(value, 1<<30))) }

func putFloat(value float64, verb byte, precision, bits int) {
	text = rt.AppendFloat(text, value, verb, precision, bits)
}

func putValue[T any](value T) {
	m := begin()
	printValue(value)
	spec = m.outer
}
