// This adds up prices, in a type that is too small.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, total, price int32
	fmt.Fscan(in, &n)
	for range n {
		fmt.Fscan(in, &price)
		total += price
	}
	fmt.Println(total)
}
