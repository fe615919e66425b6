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
	n := 1 + random.Intn(40)
	fmt.Println(n)
	for range n {
		fmt.Print(random.Intn(200)*1000, " ")
	}
	fmt.Println()
}
