// Package rand stands in for math/rand/v2, and records or replays its draws.
package rand

import (
	"math"
	real "math/rand/v2"

	"example.com/judgekit/tools/internal/standin/process"
)

type (
	Source  = real.Source
	PCG     = real.PCG
	ChaCha8 = real.ChaCha8
	Rand    struct{ real *real.Rand }
	Zipf    struct {
		real *real.Zipf
		most uint64
	}
)

func NewPCG(seed1, seed2 uint64) *PCG   { return real.NewPCG(seed1, seed2) }
func NewChaCha8(seed [32]byte) *ChaCha8 { return real.NewChaCha8(seed) }
func New(source Source) *Rand           { return &Rand{real.New(source)} }

func NewZipf(r *Rand, s, v float64, most uint64) *Zipf {
	return &Zipf{real.NewZipf(r.real, s, v, most), most}
}
func (z *Zipf) Uint64() uint64 { return process.Below(z.real.Uint64(), z.most+1) }

func (r *Rand) Int() int                           { return process.Below(r.real.Int(), math.MaxInt+1) }
func (r *Rand) Int32() int32                       { return process.Below(r.real.Int32(), 1<<31) }
func (r *Rand) Int64() int64                       { return process.Below(r.real.Int64(), 1<<63) }
func (r *Rand) Uint() uint                         { return uint(r.Uint64()) }
func (r *Rand) Uint32() uint32                     { return process.Below(r.real.Uint32(), 1<<32) }
func (r *Rand) Uint64() uint64                     { return process.Below(r.real.Uint64(), 0) }
func (r *Rand) IntN(n int) int                     { return process.Below(r.real.IntN(n), uint64(n)) }
func (r *Rand) Int32N(n int32) int32               { return process.Below(r.real.Int32N(n), uint64(n)) }
func (r *Rand) Int64N(n int64) int64               { return process.Below(r.real.Int64N(n), uint64(n)) }
func (r *Rand) UintN(n uint) uint                  { return process.Below(r.real.UintN(n), uint64(n)) }
func (r *Rand) Uint32N(n uint32) uint32            { return process.Below(r.real.Uint32N(n), uint64(n)) }
func (r *Rand) Uint64N(n uint64) uint64            { return process.Below(r.real.Uint64N(n), n) }
func (r *Rand) Float32() float32                   { return float32(process.Fraction(float64(r.real.Float32()), 24)) }
func (r *Rand) Float64() float64                   { return process.Fraction(r.real.Float64(), 53) }
func (r *Rand) ExpFloat64() float64                { return process.Exponential(r.real.ExpFloat64()) }
func (r *Rand) NormFloat64() float64               { return process.Normal(r.real.NormFloat64()) }
func (r *Rand) Perm(n int) []int                   { return process.Permutation(r.real.Perm(n)) }
func (r *Rand) Shuffle(n int, swap func(i, j int)) { process.Shuffle(r.real.Shuffle, n, swap) }

var global = new(Rand)

func init() { process.BeforeEachCase(func() { *global = *New(NewPCG(process.Entropy(), 0)) }) }

func N[T process.Integer](n T) T {
	if n <= 0 {
		panic("invalid argument to N")
	}
	return T(global.Uint64N(uint64(n)))
}

var (
	Int, Int32, Int64, Uint                   = global.Int, global.Int32, global.Int64, global.Uint
	Uint32, Uint64, IntN, Int32N              = global.Uint32, global.Uint64, global.IntN, global.Int32N
	Int64N, UintN, Uint32N, Uint64N           = global.Int64N, global.UintN, global.Uint32N, global.Uint64N
	Float32, Float64, ExpFloat64, NormFloat64 = global.Float32, global.Float64, global.ExpFloat64, global.NormFloat64
	Perm, Shuffle                             = global.Perm, global.Shuffle
)
