package main

import (
	jk__bufio "bufio"
	jk__os "os"
	jk__strconv "strconv"
	jk__atomic "sync/atomic"
	jk__unsafe "unsafe"
)

type jk__integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

var jk__reported [4096]jk__atomic.Bool

func jk__text[T jk__integer](a T) string {
	if a < 0 {
		return jk__strconv.FormatInt(int64(a), 10)
	}
	return jk__strconv.FormatUint(uint64(a), 10)
}

// jk__isNews is false for a type parameter that is unsigned, and after a place's first report.
func jk__isNews[T jk__integer](place int) bool {
	reported := &jk__reported[place%4096]
	return ^T(0) < 0 && !reported.Load() && !reported.Swap(true)
}

func jk__report[T jk__integer](what string, place int) {
	bits := jk__text(8 * jk__unsafe.Sizeof(T(0)))
	jk__os.Stderr.WriteString("\x1eoverflow\t" + jk__places[place] + "\t" + what + " does not fit in int" + bits + "\n")
}

func jk__overflowed[T, U jk__integer](a T, sign string, b U, place int) {
	if jk__isNews[T](place) {
		jk__report[T](jk__text(a)+sign+jk__text(b), place)
	}
}

func jk__add[T jk__integer](a, b T, place int) T {
	if (a+b < a) != (b < 0) {
		jk__overflowed(a, " + ", b, place)
	}
	return a + b
}

func jk__sub[T jk__integer](a, b T, place int) T {
	if (a-b > a) != (b < 0) {
		jk__overflowed(a, " - ", b, place)
	}
	return a - b
}

func jk__mul[T jk__integer](a, b T, place int) T {
	product := a * b
	if int64(a) == int64(int32(a)) && int64(b) == int64(int32(b)) { // then no division is needed
		if int64(a)*int64(b) != int64(product) {
			jk__overflowed(a, " * ", b, place)
		}
	} else if a != 0 && (product/a != b || product < 0 && a < 0 && b < 0) {
		jk__overflowed(a, " * ", b, place)
	}
	return product
}

// A bit may be shifted into the sign, as sets of bits do, but not past it.
func jk__shl[T, U jk__integer](a T, b U, place int) T {
	shifted := a << b
	if shifted>>b != a && (a < 0 || shifted >= 0 || shifted>>b&^(^T(0)<<(8*jk__unsafe.Sizeof(a)-uintptr(b))) != a) {
		jk__overflowed(a, " << ", b, place)
	}
	return shifted
}

func jk__narrow[T, U jk__integer](a U, place int) T {
	if (U(T(a)) != a || (T(a) < 0) != (a < 0)) && jk__isNews[T](place) {
		jk__report[T](jk__text(a), place)
	}
	return T(a)
}

func jk__truncate[T jk__integer, U ~float32 | ~float64](a U, place int) T {
	bound := float64(uint64(1) << (8*jk__unsafe.Sizeof(T(0)) - 1))
	if !(float64(a) < bound && (float64(a) > -bound-1 || float64(a) == -bound)) && jk__isNews[T](place) {
		jk__report[T](jk__strconv.FormatFloat(float64(a), 'g', -1, 64), place)
	}
	return T(a)
}

func jk__lost(isLost bool, what string, place int) {
	if isLost && jk__isNews[int](place) {
		jk__os.Stderr.WriteString("\x1einput\t" + jk__places[place] + "\t" + what + "\n")
	}
}

func jk__scan(scan func() bool, err func() error, place int) bool {
	ok := scan()
	jk__lost(!ok && err() == jk__bufio.ErrTooLong, "the Scanner gives up on a line or word that does not fit its buffer", place)
	return ok
}

func jk__readLine(read func() ([]byte, bool, error), place int) ([]byte, bool, error) {
	line, isPrefix, err := read()
	jk__lost(isPrefix, "ReadLine returns only the start of a long line", place)
	return line, isPrefix, err
}

func jk__readSlice(read func(byte) ([]byte, error), end byte, place int) ([]byte, error) {
	line, err := read(end)
	jk__lost(err == jk__bufio.ErrBufferFull, "ReadSlice returns only the start of a long line", place)
	return line, err
}
