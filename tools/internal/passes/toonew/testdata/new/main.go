package main

import (
	"bufio"
	"math"
	"sort"
	"strings"
)

func main() {
	var later []func() int
	for i := range 3 { // want "requires go1.22"
		later = append(later, func() int { return i }) // want "every round of the loop shares i"
		sort.Search(3, func(j int) bool { return j > i })
	}
	println(max(1, len(later)), 1_000) // want "max requires go1.21"
	strings.Cut("a", "b")              // want "strings.Cut requires go1.18"
	strings.ReplaceAll("a", "b", "c")
	bufio.NewWriter(nil).AvailableBuffer() // want "Writer..AvailableBuffer requires go1.18"
	println(math.MaxInt)                   // want "math.MaxInt requires go1.17"
}
