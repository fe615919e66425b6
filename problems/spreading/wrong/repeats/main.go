// Wrong: counts a repeated house twice.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var height, width, target, count int
	fmt.Fscan(in, &height, &width, &target, &count)
	grey := map[[2]int]bool{}
	var fresh [][2]int
	for ; count > 0; count-- {
		var h [2]int
		fmt.Fscan(in, &h[0], &h[1])
		grey[h], fresh = true, append(fresh, h)
	}
	months := 0
	for total := len(fresh); total < target; total += len(fresh) {
		months++
		last := fresh
		fresh = nil
		for _, h := range last {
			for _, step := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
				next := [2]int{h[0] + step[0], h[1] + step[1]}
				if next[0] >= 1 && next[0] <= height && next[1] >= 1 && next[1] <= width && !grey[next] {
					grey[next], fresh = true, append(fresh, next)
				}
			}
		}
	}
	fmt.Println(months)
}
