package main

import (
	"fmt"
	"math"
	"time"
)

type weight int16

func sum[T ~int8 | ~uint8](a, b T) T {
	return a + b // want 100 + 100 does not fit in int8
}

func twice[T int | float64](a T) T { return a + a }

var most, start = math.MaxInt, most + 1 // want 9223372036854775807 + 1 does not fit in int64

func main() {
	big, least, k := int32(50000), math.MinInt, 40
	fmt.Println(big * big) // want 50000 * 50000 does not fit in int32
	fmt.Println(-least)    // want 0 - -9223372036854775808 does not fit in int64
	counts := map[string]weight{"a": 32767}
	counts["a"]++             // want 32767 + 1 does not fit in int16
	var mask int32 = 1<<k - 1 // want 1 << 40 does not fit in int32
	var wide int64 = 1<<k + 1<<(k+1)
	var wait time.Duration = 1<<k + 1
	fmt.Println(int32(wide)) // want 3298534883328 does not fit in int32
	huge := 1e30
	_ = int(huge) // want 1e+30 does not fit in int64
	fmt.Println(sum[uint8](200, 200), sum[int8](100, 100), twice(1.5), start, counts, mask, wait)

	// These are meant, or fit.
	hash := uint64(1) << 63
	hash = hash*31 + uint64(least)
	fmt.Println(hash, byte(k*9), int32(1)<<(k-9), int(2.5*float64(k)), int8(k), "a"+fmt.Sprint(k))
	fmt.Println(most + 1) //vet:ignore overflow
	//vet:ignore overflow
	most *= 3
	for i := 0; i < 3; i += 1 + // a line break
		i {
		fmt.Println(i, [2 + 1]int{i + 1}, most)
	}
}
