package main

import (
	"fmt"
	"math"
	"math/big"
	"os"
)

var (
	jk__places = [...]string{"here"}
	wrong      int
)

func compare[T jk__integer](what string, exact *big.Int, got T) {
	if reported := jk__reported[0].Swap(false); reported == (exact.Cmp(big.NewInt(int64(got))) == 0) {
		fmt.Println(what, exact, got, reported)
		wrong++
	}
}

func try[T jk__integer](values []T, bits uint) {
	for _, a := range values {
		x := big.NewInt(int64(a))
		compare("narrow", x, jk__narrow[int8](a, 0))
		compare("unsigned", new(big.Int).SetUint64(uint64(a)), jk__narrow[int64](uint64(a), 0))
		for _, b := range values {
			y := big.NewInt(int64(b))
			compare("add", new(big.Int).Add(x, y), jk__add(a, b, 0))
			compare("sub", new(big.Int).Sub(x, y), jk__sub(a, b, 0))
			compare("mul", new(big.Int).Mul(x, y), jk__mul(a, b, 0))
		}
		for by := range bits + 3 {
			exact := new(big.Int).Lsh(x, by)
			if a > 0 && exact.BitLen() == int(bits) { // into the sign, and no further
				exact.Sub(exact, new(big.Int).Lsh(big.NewInt(1), bits))
			}
			compare("shl", exact, jk__shl(a, by, 0))
		}
	}
}

func main() {
	os.Stderr.Close()
	var all []int8
	for i := range 256 {
		all = append(all, int8(i))
	}
	try(all, 8)
	try([]int32{0, 1, -1, 2, 46340, 46341, -46341, 65536, -32768, math.MaxInt32, math.MinInt32}, 32)
	try([]int64{0, 1, -1, 2, -2, 3037000499, 3037000500, -3037000500, 1 << 31, -1 << 31, 1 << 32, 1 << 62, -1 << 62, math.MaxInt64, math.MinInt64}, 64)
	for _, f := range []float64{0.5, 127.9, 128, -128.9, -129, 1e30} {
		exact, _ := big.NewFloat(f).Int(nil)
		compare("truncate", exact, jk__truncate[int8](f, 0))
	}
	fmt.Println(wrong, "wrong")
}
