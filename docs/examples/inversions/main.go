// Counts the pairs that are out of order, one by one: too slowly, and ties too.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, pairs int
	fmt.Fscan(in, &n)
	a := make([]int, n)
	for i := range a {
		fmt.Fscan(in, &a[i])
		for _, earlier := range a[:i] {
			if earlier >= a[i] {
				pairs++
			}
		}
	}
	fmt.Println(pairs)
}
