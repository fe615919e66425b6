// Round 42: round each cell to a neighbouring multiple of 42, keeping every
// row and column sum, in the fewest clicks.
//
// Round to the nearest multiple first, then repair the sums along cheapest
// paths: a minimum-cost flow between rows and columns. O(n⁴) time, 30 KB.
// Tested against brute/ and reference/.
package main

import (
	"bufio"
	"os"
	"strconv"
)

const (
	base     = 42
	maxN     = 42
	maxCell  = 1764
	maxNodes = 2 * maxN // rows are nodes 0 to n-1, columns n to 2n-1
	far      = 1 << 24  // above any path's cost
	absent   = 1 << 30  // above any entry of the queue
)

var (
	n int
	// price[from][to] is the change in clicks when the cell between two nodes
	// flips: up from a row, down from a column. It is far if it cannot.
	price [maxNodes][maxNodes]int32
	// surplus counts the round-ups that a row still owes, or that a column
	// has too many of. Flipping along a path moves one unit of it.
	surplus [maxNodes]int32
	// price + potential[from] - potential[to] is never negative.
	potential [maxNodes]int32
	distance  [maxNodes]int32
	cameFrom  [maxNodes]int
	// queue holds the entry of each node that is reached and not yet settled.
	queue [maxNodes]int32
)

func main() {
	clicks := readAndRoundToNearest()
	for node := 0; node < 2*n; node++ {
		for surplus[node] > 0 {
			clicks += flipPath(node, nearestDeficit(node))
		}
	}
	writeInt(int64(clicks))
	out.WriteByte('\n')
	out.Flush()
}

func readAndRoundToNearest() (clicks int32) {
	n = int(readInt(1, maxN, "n must be from 1 to 42\n"))
	for row := 0; row < n; row++ {
		for column := n; column < 2*n; column++ {
			down := int32(readInt(0, maxCell, "expected a cell from 0 to 1764\n") % base)
			up, change := base-down, -down
			price[row][column], price[column][row] = far, far
			if down > up {
				change, price[column][row] = up, down-up
				clicks += up
			} else if down > 0 {
				price[row][column] = up - down
				clicks += down
			}
			surplus[row] -= change
			surplus[column] += change
		}
	}
	for node := 0; node < 2*n; node++ {
		if surplus[node]%base != 0 {
			fail("each row and column must sum to a multiple of 42\n")
		}
		surplus[node] /= base
	}
	return clicks
}

// nearestDeficit runs Dijkstra's algorithm up to the first node in deficit.
// One is always in reach, since a valid rounding exists.
func nearestDeficit(source int) int {
	for node := range distance {
		distance[node], queue[node] = far, absent
	}
	distance[source] = 0
	from := source
	for surplus[from] >= 0 {
		queue[from] = absent
		relax(from)
		least := int32(absent)
		for _, entry := range queue[:2*n] {
			if entry < least {
				least = entry
			}
		}
		from = int(least & 127)
	}
	for node, d := range distance[:2*n] {
		if d < distance[from] {
			potential[node] += d - distance[from]
		}
	}
	return from
}

// entryOf orders nodes by distance. Among equals, a deficit ends the search soonest.
func entryOf(node int, distance int32) int32 {
	if surplus[node] < 0 {
		return distance<<8 | int32(node)
	}
	return distance<<8 | 128 | int32(node)
}

func relax(from int) {
	first := 0
	if from < n {
		first = n
	}
	start := distance[from] + potential[from]
	known, height := distance[first:][:n], potential[first:][:n]
	for i, cost := range price[from][first:][:n] {
		if d := start + cost - height[i]; d < known[i] && cost != far {
			known[i], cameFrom[first+i], queue[first+i] = d, from, entryOf(first+i, d)
		}
	}
}

func flipPath(source, sink int) (clicks int32) {
	surplus[source]--
	surplus[sink]++
	for to := sink; to != source; to = cameFrom[to] {
		from := cameFrom[to]
		clicks += price[from][to]
		price[from][to], price[to][from] = far, -price[from][to]
	}
	return clicks
}

var (
	in      = bufio.NewReaderSize(os.Stdin, 4096)
	out     = bufio.NewWriterSize(os.Stdout, 4096)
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
