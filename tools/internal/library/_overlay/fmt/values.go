package fmt

import (
	"rt"
	"slices"
)

// pad widens what was printed since start. Zeros go after the first kept bytes.
func pad(start, kept int) {
	if spec.width == 0 {
		return
	}
	missing, end, filler := spec.width, len(text), byte(' ')
	for range rt.Frozen(text[start:]) {
		missing--
	}
	if spec.zero {
		filler, start = '0', start+kept
	}
	for range missing {
		text = append(text, ' ')
	}
	if missing > 0 && !spec.left {
		copy(text[start+missing:], text[start:end])
		for i := range missing {
			text[start+i] = filler
		}
	}
}

func padded(s string) {
	put(s)
	pad(len(text)-len(s), 0)
}

// misfit starts the complaint about a verb that does not suit a type, unless
// it is one of verbs. The value is then printed as by %v, and endMisfit called.
func misfit(verbs, typeName string) (verb rune) {
	for _, suited := range verbs {
		if spec.verb == suited {
			return 0
		}
	}
	verb, spec.verb = spec.verb, 'v'
	text = append(rt.AppendRune(append(text, "%!"...), verb), '(')
	if put(typeName); typeName != "" {
		put("=")
	}
	return verb
}

func endMisfit(verb rune) {
	if verb != 0 {
		put(")")
		spec.verb = verb
	}
}

func printNil() {
	if spec.depth > 0 {
		put("<nil>")
		return
	}
	verb := misfit("vT", "")
	padded("<nil>")
	endMisfit(verb)
}

func printBool(value bool, typeName string) {
	verb := misfit("vt", typeName)
	if value {
		padded("true")
	} else {
		padded("false")
	}
	endMisfit(verb)
}

func sign(negative bool) {
	if negative {
		put("-")
	} else if spec.plus {
		put("+")
	} else if spec.space {
		put(" ")
	}
}

func printInteger(value uint64, signed bool, typeName string) {
	verb, start := misfit("vdcxXob", typeName), len(text)
	if spec.verb == 'c' {
		text = rt.AppendRune(text, rune(min(value, 1<<30)))
		pad(start, 0)
		return
	}
	negative, base, least := signed && int64(value) < 0, uint64(baseOf(spec.verb)), spec.precision
	if sign(negative); negative {
		value = -value
	}
	if least < 0 && spec.zero {
		least = max(1, spec.width-(len(text)-start))
	} else if least < 0 {
		least = 1
	} else if least == 0 && value == 0 {
		text = text[:start]
	}
	if spec.prefix && base != 8 && base != 10 {
		text = append(text, '0', byte(spec.verb))
	}
	first := len(text)
	for ; value > 0 || least > 0; least-- {
		rest := value / 10
		if base != 10 {
			rest = value / base
		}
		digit := byte(value - rest*base)
		if digit > 9 {
			digit += 7 + byte(spec.verb)&32
		}
		text, value = append(text, '0'+digit), rest
	}
	if spec.prefix && base == 8 && text[len(text)-1] != '0' {
		put("0")
	}
	slices.Reverse(text[first:])
	zero := spec.zero
	spec.zero = false
	pad(start, 0)
	spec.zero = zero
	endMisfit(verb)
}

func printFloat(value float64, bits int, typeName string) {
	verb, start := misfit("vfFeEgGxXb", typeName), len(text)
	style, precision := byte(spec.verb), spec.precision
	if style == 'v' {
		style = 'g'
	} else if style == 'F' {
		style = 'f'
	}
	if precision < 0 && style|32 != 'g' {
		precision = 6
	}
	if infinite := value-value != 0 && value == value; infinite && value > 0 && spec.space && !spec.plus {
		put(" Inf")
	} else {
		if value != value || !infinite && rt.Bits64(value)>>63 == 0 {
			sign(false)
		}
		text = rt.AppendFloat(text, value, style, precision, bits)
	}
	zero, kept := spec.zero, 0
	if spec.zero = zero && value-value == 0; text[start] < '0' {
		kept = 1
	}
	pad(start, kept)
	spec.zero = zero
	endMisfit(verb)
}

func printComplex(value complex128, bits int, typeName string) {
	verb, plus := misfit("vfFeEgGxXb", typeName), spec.plus
	put("(")
	printFloat(real(value), bits, "")
	spec.plus = true
	printFloat(imag(value), bits, "")
	put("i)")
	spec.plus = plus
	endMisfit(verb)
}

type bigInt interface {
	comparable
	Text(base int) string
	Assign(digits string, base int) bool
}

func baseOf(verb rune) int {
	switch verb {
	case 'x', 'X':
		return 16
	case 'o':
		return 8
	case 'b':
		return 2
	}
	return 10
}

func printBig[T bigInt](value T) {
	if spec.hidden > 0 || spec.precision >= 0 || spec.prefix {
		panic("this way to print a big.Int is not translated")
	}
	verb, start, digits := misfit("vdsxXob", "big.Int"), len(text), value.Text(baseOf(spec.verb))
	if digits[0] != '<' { // not nil
		if sign(digits[0] == '-'); digits[0] == '-' {
			digits = digits[1:]
		}
	}
	kept := len(text) - start
	put(digits)
	for i := start; spec.verb == 'X' && i < len(text); i++ {
		if 'a' <= text[i] && text[i] <= 'f' {
			text[i] -= 'a' - 'A'
		}
	}
	pad(start, kept)
	endMisfit(verb)
}

func printString(value, typeName string) {
	verb, start, count := misfit("vsxX", typeName), len(text), 0
	if spec.verb|32 == 'x' {
		if spec.prefix || spec.space || spec.precision >= 0 {
			panic("these flags of %x are not translated")
		}
		for i := range 2 * len(value) {
			digit := value[i/2] >> (4 - i%2*4) & 15
			if digit > 9 {
				digit += 7 + byte(spec.verb)&32
			}
			text = append(text, '0'+digit)
		}
		pad(start, 0)
		return
	}
	if spec.precision >= 0 {
		for i := range value {
			if count++; count > spec.precision {
				value = value[:i]
				break
			}
		}
	}
	padded(value)
	endMisfit(verb)
}

func takesText() bool { return spec.verb == 's' || spec.verb|32 == 'x' }

// wantsMethod reports whether an Error or String method is to be used.
func wantsMethod() bool { return spec.hidden == 0 && (spec.verb == 'v' || takesText()) }

func printBytes[E ~byte](values []E) {
	if !takesText() {
		printSlice(values)
		return
	}
	plain := make([]byte, len(values))
	for i, b := range values {
		plain[i] = byte(b)
	}
	printString(rt.Frozen(plain), "")
}

func printSlice[E any](values []E) {
	open("[")
	for i := range values {
		if i > 0 {
			put(" ")
		}
		printValue(values[i])
	}
	finish("]")
}

func open(bracket string) {
	put(bracket)
	spec.depth++
}

func finish(bracket string) {
	put(bracket)
	spec.depth--
}

func printField[T any](value T, label string, first, exported bool) {
	if !first {
		put(" ")
	}
	if spec.names {
		put(label)
	}
	outer := spec.hidden
	if !exported {
		spec.hidden++
	}
	printValue(value)
	spec.hidden = outer
}

// compareKeys orders a map's keys, field by field.
func compareKeys[K any](a, b K) int

func printMap[K comparable, V any](values map[K]V) {
	var keys []K
	for key := range values {
		keys = append(keys, key)
	}
	slices.SortStableFunc(keys, compareKeys[K])
	open("map[")
	for i, key := range keys {
		if i > 0 {
			put(" ")
		}
		printValue(key)
		put(":")
		printValue(values[key])
	}
	finish("]")
}

// printPointer follows a pointer to a composite value, at the top only.
func printPointer[T any](pointer *T) {
	if pointer == nil || spec.depth > 0 {
		printAddress(pointer == nil)
		return
	}
	open("&")
	printValue(*pointer)
	finish("")
}

// No address could match Go's, so one stands for all.
func printAddress(isNil bool) {
	if isNil {
		padded("<nil>")
	} else {
		padded("0xc000000000")
	}
}
