// Spreading: the first month in which at least N houses are grey.
//
// After t months the grey houses are a union of diamonds. Along the diagonals
// u = row+column and v = row-column these are equal squares, which one sweep
// counts; a binary search finds t. O(M log(H+W)) time, 3.2 MB, and no grid.
// Tested against brute/ and reference/.
package main

import (
	"bufio"
	"math/bits"
	"os"
	"strconv"
)

const (
	maxSide   = 1000000000
	maxHouses = 100000
	places    = 1 << 17 // a power of two above maxHouses+1: a mask then spares the bounds check
	infinity  = 1 << 40
)

// A house is ordered by key, a diagonal, and carries one more number along.
type house struct{ key, other uint32 }

var (
	height, width, target int64
	houseCount            int
	byV                   [maxHouses]house // key is v+width, other is u
	byU                   [maxHouses]house // key is u, other is its place
	// vAt holds the squares in order of v, between two that lie at infinity.
	vAt [places]int64
)

func main() {
	readHouses()
	sortHouses(byV[:houseCount])
	vAt[0], vAt[houseCount+1] = -infinity, infinity
	for i, h := range byV[:houseCount] {
		byU[i], vAt[i+1] = house{h.other, uint32(i + 1)}, int64(h.key)-width
	}
	sortHouses(byU[:houseCount])
	for _, place := range [2]uint{0, uint(houseCount + 1)} { // these are always active
		active[place/64] |= 1 << (place % 64)
		summary[place/64/64] |= 1 << (place / 64 % 64)
		top |= 1 << (place / 64 / 64)
	}

	low, high := int64(0), height+width-2 // by then any one house has reached all
	for low < high {
		if months := (low + high) / 2; greyAfter(months) >= target {
			high = months
		} else {
			low = months + 1
		}
	}
	writeInt(low)
	out.WriteByte('\n')
	out.Flush()
}

// greyAfter sweeps along u. A square that enters adds the band of v that only
// it covers, from there to the far corner; one that leaves takes its band back.
func greyAfter(months int64) (grey int64) {
	houses, entered := byU[:houseCount], 0
	for _, leaving := range houses {
		end := int64(leaving.key) + months + 1
		for ; entered < len(houses) && int64(houses[entered].key)-months < end; entered++ {
			grey += toggle(uint(houses[entered].other), int64(houses[entered].key)-months, months)
		}
		grey -= toggle(uint(leaving.other), end, months)
	}
	return grey
}

// The squares under the sweep line, as a bit for each place, and above that
// two levels with a bit for each word that is not empty.
var (
	active  [places / 64]uint64
	summary [places / 64 / 64]uint64
	top     uint64
)

// toggle makes a square enter or leave, and counts the houses from u on whose v
// is within it and no other. All squares are the same size, so its two active
// neighbours decide.
func toggle(place uint, u, months int64) int64 {
	place %= places
	word, bit := place/64, uint64(1)<<(place%64)
	others := active[word] &^ bit
	active[word] ^= bit
	if others == 0 && flip(&summary[word/64], word) {
		flip(&top, word/64)
	}
	wordBefore, before, wordAfter, after := word, others&(bit-1), word, others&-bit
	if before == 0 {
		wordBefore = activeWordBefore(word) % (places / 64)
		before = active[wordBefore]
	}
	if after == 0 {
		wordAfter = activeWordAfter(word) % (places / 64)
		after = active[wordAfter]
	}
	low := larger(vAt[place]-months-1, vAt[(wordBefore*64+highest(before))%places]+months)
	high := smaller(vAt[place]+months, vAt[(wordAfter*64+lowest(after))%places]-months-1)
	if low >= high {
		return 0
	}
	// Take the houses with row+column >= u and row-column <= v, from 0. The first
	// condition binds in the rows before a split, the second in the rest, and
	// each part is a ramp. The other terms are in u alone, which cancel in a
	// band, or in v alone, which cancel between entering and leaving.
	highSplit, lowSplit := split(u, high), split(u, low)
	return (twiceRamp(width-u+highSplit-1)-twiceRamp(width-u+lowSplit-1))>>1 +
		(twiceRamp(width+high-highSplit)-twiceRamp(width+low-lowSplit))>>1
}

func split(u, v int64) int64 { return smaller(larger((u+v)>>1+1, 0), height) }

// A ramp is the rows of lengths 1, 2, ..., k, each cut to the grid's width.
func twiceRamp(k int64) int64 {
	rising := smaller(larger(k, 0), width)
	return rising * (2*k - rising + 1)
}

// flip reports whether the set became empty, or ceased to be.
func flip(set *uint64, bit uint) bool {
	mask := uint64(1) << (bit % 64)
	*set ^= mask
	return *set&^mask == 0
}

func activeWordBefore(word uint) uint {
	group, words := word/64, summary[word/64]&(1<<(word%64)-1)
	if words == 0 {
		group = highest(top & (1<<(group%64) - 1))
		words = summary[group]
	}
	return group*64 + highest(words)
}

func activeWordAfter(word uint) uint {
	group, words := word/64, summary[word/64]&^(2<<(word%64)-1)
	if words == 0 {
		group = lowest(top &^ (2<<(group%64) - 1))
		words = summary[group]
	}
	return group*64 + lowest(words)
}

// No set here is empty; saying so with an extra bit spares the test for it.
func highest(set uint64) uint { return uint(bits.Len64(set|1) - 1) }
func lowest(set uint64) uint  { return uint(bits.TrailingZeros64(set | 1<<63)) }

var spare [maxHouses]house

// sortHouses is a radix sort; its four passes leave the result in place.
func sortHouses(from []house) {
	to := spare[:len(from)]
	for shift := uint(0); shift < 32; shift += 8 {
		var next [257]int32
		for _, h := range from {
			next[h.key>>shift&255+1]++
		}
		for digit := 1; digit < 256; digit++ {
			next[digit] += next[digit-1]
		}
		for _, h := range from {
			digit := h.key >> shift & 255
			to[next[digit]] = h
			next[digit]++
		}
		from, to = to, from
	}
}

func smaller(a, b int64) int64 {
	if a < b {
		return a
	}
	return b
}

func larger(a, b int64) int64 {
	if a > b {
		return a
	}
	return b
}

func readHouses() {
	height = readInt(1, maxSide, "H must be from 1 to 10^9\n")
	width = readInt(1, maxSide, "W must be from 1 to 10^9\n")
	target = readInt(0, height*width, "N must be from 0 to H*W\n")
	houseCount = int(readInt(smaller(target, 1), maxHouses, "M must be from 1 to 100000\n"))
	for i := range byV[:houseCount] {
		row := readInt(1, height, "expected a row from 1 to H\n") - 1
		column := readInt(1, width, "expected a column from 1 to W\n") - 1
		byV[i] = house{uint32(row - column + width), uint32(row + column)}
	}
}

var (
	in      = bufio.NewReaderSize(os.Stdin, 1<<16)
	out     = bufio.NewWriterSize(os.Stdout, 1<<16)
	written [20]byte // the digits of a number
	window  []byte   // input taken from the reader's buffer
	cursor  int      // the first byte of window not yet parsed
)

// peek returns the next byte of input, or -1 at its end.
func peek() int {
	if cursor == len(window) {
		refill()
		if len(window) == 0 {
			return -1
		}
	}
	return int(window[cursor])
}

func refill() {
	in.Discard(len(window))
	in.Peek(1)
	window, _ = in.Peek(in.Buffered())
	cursor = 0
}

// readInt reads a number from low to high, or stops with the complaint.
func readInt(low, high int64, complaint string) int64 {
	skipSpace()
	value, digits := int64(0), 0
	for c := peek(); c > ' '; c = peek() {
		if c < '0' || c > '9' || value > high/10 {
			fail(complaint)
		}
		value = value*10 + int64(c-'0')
		digits++
		cursor++
	}
	if digits == 0 || value < low || value > high {
		fail(complaint)
	}
	return value
}

func skipSpace() {
	for c := peek(); c >= 0 && c <= ' '; c = peek() {
		cursor++
	}
}

func fail(line string) {
	os.Stderr.WriteString(line)
	os.Exit(1)
}

func writeInt(value int64) {
	out.Write(strconv.AppendInt(written[:0], value, 10))
}
