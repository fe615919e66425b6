package bits

import "rt"

func Len64(x uint64) int           { return 64 - rt.LeadingZeros(x) }
func Len32(x uint32) int           { return Len64(uint64(x)) }
func Len16(x uint16) int           { return Len64(uint64(x)) }
func Len8(x uint8) int             { return Len64(uint64(x)) }
func TrailingZeros64(x uint64) int { return rt.TrailingZeros(x) }
func TrailingZeros32(x uint32) int { return rt.TrailingZeros(uint64(x) | 1<<32) }
func OnesCount64(x uint64) int     { return rt.OnesCount(x) }
func OnesCount32(x uint32) int     { return rt.OnesCount(uint64(x)) }

func Mul64(x, y uint64) (hi, lo uint64) { return rt.MulHigh(x, y), x * y }
