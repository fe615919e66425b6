// Counts distinct values, with a 1.6 MB table of which each case dirties a part.
package main

import (
	"bufio"
	"fmt"
	"os"
)

var (
	in   = bufio.NewReader(os.Stdin)
	seen [200_000]int
)

func main() {
	var n, x, distinct int
	for fmt.Fscan(in, &n); n > 0; n-- {
		fmt.Fscan(in, &x)
		if seen[x]++; seen[x] == 1 {
			distinct++
		}
	}
	fmt.Println(distinct)
}
