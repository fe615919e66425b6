// Spreading: the first month in which at least N houses are grey.
//
// After t months the grey houses are a union of diamonds. Along the diagonals
// u = row+column and v = row-column these are equal squares, which one sweep
// counts; a binary search finds t. O(M log(H+W)) time, 4 MB, and no grid.
// Tested against brute/ and reference/.
package main

import (
	"bufio"
	"math/bits"
	"os"
)

const (
	maxSide   = 1000000000
	maxHouses = 100000
	infinity  = 1 << 40
)

// A house is ordered by key, a diagonal, and carries one more number along.
type house struct{ key, other uint32 }

var (
	height, width, target int64
	houseCount            int
	byV                   [maxHouses]house // key is v+width, other is u
	byU                   [maxHouses]house // key is u, other is the place in squares
)

func main() {
	readHouses()
	sortHouses(byV[:houseCount])
	for i, h := range byV[:houseCount] {
		byU[i] = house{h.other, uint32(i + 1)}
		squares[i+1].v = int64(h.key) - width
	}
	sortHouses(byU[:houseCount])
	squares[0], squares[houseCount+1] = square{-infinity, 0, uint32(houseCount + 1)}, square{v: infinity}
	toggle(0)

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
	entered := 0
	houses := byU[:houseCount]
	for _, leaving := range houses {
		end := int64(leaving.key) + months + 1
		for ; entered < len(houses) && int64(houses[entered].key)-months < end; entered++ {
			entering := houses[entered]
			link(entering.other)
			grey += ownBand(&squares[entering.other], int64(entering.key)-months, months)
		}
		grey -= ownBand(&squares[leaving.other], end, months)
		unlink(leaving.other)
	}
	return grey
}

// ownBand counts the houses from u on whose v is within this square and no other
// active one. All squares are the same size, so its two neighbours decide.
func ownBand(s *square, u, months int64) int64 {
	low := larger(s.v-months-1, squares[s.before].v+months)
	high := smaller(s.v+months, squares[s.after].v-months-1)
	if low >= high {
		return 0
	}
	return wedge(u, high) - wedge(u, low)
}

// wedge counts the houses with row+column >= u and row-column <= v, from 0,
// plus a term in u alone, which cancels in a band. The first condition binds
// in the rows before split, the second in the rest.
func wedge(u, v int64) int64 {
	split := smaller(larger((u+v)>>1+1, 0), height)
	return ramp(width-u+split-1) + ramp(width+v-split) - ramp(width+v-height)
}

// ramp sums the row lengths 1, 2, ..., k, each cut to the grid's width.
func ramp(k int64) int64 {
	k = larger(k, 0)
	rising := smaller(k, width)
	return rising*(rising+1)>>1 + (k-rising)*width
}

// A square is active while it is under the sweep line. It then knows the
// places of its active neighbours.
type square struct {
	v             int64
	before, after uint32
}

var (
	// In order of v, between two that lie at infinity and are always active.
	squares [maxHouses + 2]square
	// A bit for each active place, and above that two levels with a bit for
	// each word that is not empty.
	active  [maxHouses/64 + 1]uint64
	summary [maxHouses/64/64 + 1]uint64
	top     uint64
)

func link(place uint32) {
	before := activeBefore(place)
	after := squares[before].after
	squares[place].before, squares[place].after = before, after
	squares[before].after, squares[after].before = place, place
	toggle(place)
}

func unlink(place uint32) {
	before, after := squares[place].before, squares[place].after
	squares[before].after, squares[after].before = after, before
	toggle(place)
}

func toggle(place uint32) {
	if word := place / 64; flip(&active[word], place) && flip(&summary[word/64], word) {
		flip(&top, word/64)
	}
}

// flip reports whether the set became empty, or ceased to be.
func flip(set *uint64, bit uint32) bool {
	mask := uint64(1) << (bit % 64)
	*set ^= mask
	return *set&^mask == 0
}

func activeBefore(place uint32) uint32 {
	word := place / 64
	found := active[word] & (1<<(place%64) - 1)
	if found == 0 {
		words := summary[word/64] & (1<<(word%64) - 1)
		if word /= 64; words == 0 {
			word = highest(top & (1<<(word%64) - 1))
			words = summary[word]
		}
		word = word*64 + highest(words)
		found = active[word]
	}
	return word*64 + highest(found)
}

func highest(set uint64) uint32 { return uint32(bits.Len64(set) - 1) }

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
	in     = bufio.NewReaderSize(os.Stdin, 1<<16)
	out    = bufio.NewWriterSize(os.Stdout, 1<<16)
	window []byte // input taken from the reader's buffer
	cursor int    // the first byte of window not yet parsed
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
	if value >= 10 {
		writeInt(value / 10)
	}
	out.WriteByte(byte('0' + value%10))
}
