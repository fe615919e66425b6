// Table Recovery: undo the relabelling of a shuffled addition table, and
// print the smaller of the tables that fit.
//
// The sum s occurs s-1 times up to N+1, so along the row and column of a value
// that occurs once, each count is a rank. The only other fit is the mirror
// image, s -> 2N+2-s. O(N²) time, 2.2 MB.
// Tested against brute/ and reference/.
package main

import (
	"bufio"
	"math/bits"
	"os"
)

const (
	maxN     = 1000
	valueCap = 2048 // a power of two above 2·maxN: a mask then spares the bounds check
	notTable = "not a shuffled addition table\n"
)

var (
	n                   int
	table               [maxN][maxN]uint16
	count               [valueCap]int32
	rowRank, columnRank [maxN]uint16
)

func main() {
	n = int(readInt(1, maxN, "N must be from 1 to 1000\n"))
	for r := 0; r < n; r++ {
		readRow(table[r][:n])
	}
	rankFrom(findCorner())
	checkRanks()
	if mirrorIsSmaller() {
		for i := 0; i < n; i++ {
			rowRank[i] = uint16(n+1) - rowRank[i]
			columnRank[i] = uint16(n+1) - columnRank[i]
		}
	}
	writeTable()
	out.Flush()
}

// findCorner finds a value that occurs once: it was 2 or 2N.
func findCorner() (row, column int) {
	for r := 0; r < n; r++ {
		for c, value := range table[r][:n] {
			if count[value%valueCap] == 1 {
				return r, c
			}
		}
	}
	fail(notTable)
	return
}

func rankFrom(cornerRow, cornerColumn int) {
	var rowSeen, columnSeen [maxN + 1]bool
	for i := 0; i < n; i++ {
		r, c := count[table[i][cornerColumn]], count[table[cornerRow][i]]
		if int(r) > n || int(c) > n || rowSeen[r] || columnSeen[c] {
			fail(notTable)
		}
		rowSeen[r], columnSeen[c] = true, true
		rowRank[i], columnRank[i] = uint16(r), uint16(c)
	}
}

// checkRanks makes sure that sums and values pair off one to one.
func checkRanks() {
	var label [valueCap]uint16
	for r := 0; r < n; r++ {
		if rank := rowRank[r]; rank == 1 || int(rank) == n {
			for c, value := range table[r][:n] {
				label[rank+columnRank[c]] = value
			}
		}
	}
	for r := 0; r < n; r++ {
		rank := rowRank[r]
		for c, value := range table[r][:n] {
			if label[(rank+columnRank[c])%valueCap] != value {
				fail(notTable)
			}
		}
	}
	for value := 2; value <= 2*n; value++ {
		if count[value] == 0 {
			fail(notTable)
		}
	}
}

// The first sum other than N+1 decides, and a row holds N+1 only once.
func mirrorIsSmaller() bool {
	first := int(rowRank[0] + columnRank[0])
	if first == n+1 && n > 1 {
		first = int(rowRank[0] + columnRank[1])
	}
	return first > n+1
}

var (
	text [valueCap][8]byte // a sum's digits and a space; its length is in the last byte
	line [5*maxN + 8]byte
)

func writeTable() {
	for sum := 2; sum <= 2*n; sum++ {
		length := byte(0)
		for unit := 1000; unit > 0; unit /= 10 {
			if sum >= unit {
				text[sum][length] = byte('0' + sum/unit%10)
				length++
			}
		}
		text[sum][length], text[sum][7] = ' ', length+1
	}
	for _, rank := range rowRank[:n] {
		end := 0
		for _, other := range columnRank[:n] {
			word := &text[(rank+other)%valueCap]
			copy(line[end:end+8], word[:]) // a fixed size compiles to one move
			end += int(word[7])
		}
		line[end-1] = '\n'
		out.Write(line[:end])
	}
}

func readRow(row []uint16) {
	const complaint = "expected a value from 2 to 2N\n"
	for done := readPlainValues(row); done < len(row); done += readPlainValues(row[done:]) {
		row[done] = uint16(readInt(2, int64(2*n), complaint))
		count[row[done]]++
		done++
	}
}

// readPlainValues is the fast path: it takes values of up to four digits, one
// byte apart, from the window, and leaves anything else to readInt.
func readPlainValues(row []uint16) (done int) {
	rest, largest := window[cursor:], uint32(2*n)
	for ; done < len(row) && len(rest) > 6; done++ {
		word := uint32(rest[1]) | uint32(rest[2])<<8 | uint32(rest[3])<<16 | uint32(rest[4])<<24
		word ^= 0x30303030 // digits become 0 to 9, and anything else more
		digits := bits.TrailingZeros32((word|(word+0x06060606))&0xf0f0f0f0) / 8
		word = uint32(uint64(word) << uint(32-8*digits))
		word = (word*10 + word>>8) & 0x00ff00ff
		value := (word*100 + word>>16) & 0xffff
		if rest[0] > ' ' || rest[1+digits] > ' ' || value < 2 || value > largest {
			break
		}
		row[done] = uint16(value)
		count[value%valueCap]++
		rest = rest[1+digits:]
	}
	cursor = len(window) - len(rest)
	return done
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
