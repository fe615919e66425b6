package rand

import "rt"

// An unseeded source needs no table.
type unseeded struct{}

func (unseeded) Seed(int64)     {}
func (unseeded) Int63() int64   { return int64(rt.Random() >> 1) }
func (unseeded) Uint64() uint64 { return rt.Random() }

var shared = &Rand{src: unseeded{}, s64: unseeded{}}

func globalRand() *Rand { return shared }

// Seed works as it did before Go 1.24. Since then any sequence is right.
func Seed(seed int64) { shared = New(NewSource(seed)) }

func (r *Rand) Seed(seed int64) {
	r.readPos = 0
	r.src.Seed(seed)
}

func (r *Rand) Read(p []byte) (int, error) { return read(p, r.src, &r.readVal, &r.readPos) }
