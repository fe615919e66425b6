package main

import "fmt"

func main() {
	var later []func() int8
	for i := int8(0); i < 3; i++ {
		later = append(later, func() int8 { return i * 50 }) // want 3 * 50 does not fit in int8
	}
	fmt.Println(later[0]())
}
