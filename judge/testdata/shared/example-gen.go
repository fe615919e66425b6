// gen SEED prints one small input. Draw every choice from random, and a
// failure can be shrunk.
package main

import (
	"fmt"
	"math/rand"
	"os"
	"strconv"
)

func main() {
	seed, _ := strconv.ParseInt(os.Args[1], 10, 64)
	random := rand.New(rand.NewSource(seed))

	n := 1 + random.Intn(8)
	fmt.Println(n)
	for i := 0; i < n; i++ {
		if i > 0 {
			fmt.Print(" ")
		}
		fmt.Print(1 + random.Intn(10))
	}
	fmt.Println()
}
