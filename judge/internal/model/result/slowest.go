package result

import (
	"math"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/format/meaning"
)

// A Slowest is the input on which a search found a solution to take longest.
type Slowest struct {
	What, Input string // what it is like, and its path
	// SlowestEdge is the time on the slowest edge test that is no trap.
	CPU, SlowestEdge time.Duration
	Growth
}

// A Growth is the times that inputs of one shape take.
type Growth struct {
	StartUp time.Duration // on the smallest input
	Times   []SizeTime    // the smallest first
}

// A SizeTime is the time that an input of the same kind takes at one size.
type SizeTime struct {
	Size    meaning.Size
	CPU     time.Duration
	Stopped bool // at the limit
}

// Rate says in words how the time grows with the size, or returns "" if the runs were too few or too quick to tell.
func (s Growth) Rate() string {
	times := slices.DeleteFunc(slices.Clone(s.Times), func(t SizeTime) bool {
		return t.Stopped || t.CPU-s.StartUp < 4*time.Millisecond
	})
	if len(times) < 2 {
		return ""
	}
	small, large := times[0], times[len(times)-1]
	power := math.Log(float64(large.CPU-s.StartUp)/float64(small.CPU-s.StartUp)) / math.Log(
		float64(large.Size.Value)/float64(small.Size.Value))
	switch n := large.Size.Name; {
	case power < 0.3:
		return "hardly at all with " + n
	case power < 0.7:
		return "as about √" + n
	case power < 1.35:
		return "as about " + n
	case power < 1.7:
		return "as about " + n + "√" + n
	case power < 2.5:
		return "as about " + n + "²"
	case power < 3.5:
		return "as about " + n + "³"
	default:
		return "faster than " + n + "³"
	}
}
