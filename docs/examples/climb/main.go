// This passes the sample, but takes it that there are two posts.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n int
	fmt.Fscan(in, &n)
	h := make([]int, n)
	for i := range h {
		fmt.Fscan(in, &h[i])
	}
	best := h[1] - h[0]
	for i := 2; i < n; i++ {
		best = max(best, h[i]-h[i-1])
	}
	fmt.Println(max(best, 0))
}
