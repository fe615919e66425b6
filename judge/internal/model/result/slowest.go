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

// A Growth is what inputs of one shape cost, the smallest first.
type Growth []SizeCost

// A SizeCost is the run on one of them.
type SizeCost struct {
	Size meaning.Size
	CPU  time.Duration
	// Cost is the share of the limit on time or memory that it used, beyond what any run does.
	Cost    float64
	Stopped bool // at the limit
}

// LeastCost is about how much starting a process varies.
const LeastCost = 0.002

// power returns the exponent by which the cost grows, and the largest run that finished. It is not ok if the runs
// were too cheap to tell.
func (g Growth) power() (power float64, large SizeCost, ok bool) {
	finished := slices.DeleteFunc(slices.Clone(g), func(c SizeCost) bool { return c.Stopped })
	if len(finished) < 2 {
		return 0, large, false
	}
	// The smallest one that stands clear of the noise gives the longest lever.
	small, large := finished[len(finished)-2], finished[len(finished)-1]
	if at := slices.IndexFunc(finished, func(c SizeCost) bool { return c.Cost > 2*LeastCost }); at >= 0 &&
		at < len(finished)-1 {
		small = finished[at]
	}
	power = math.Log(large.Cost/max(small.Cost, LeastCost)) / math.Log(float64(large.Size.Value)/float64(small.Size.Value))
	return power, large, large.Cost > 4*LeastCost
}

// ReachesLimit reports that the runs which finished foretell the last one's failure, roughly.
func (g Growth) ReachesLimit() bool {
	power, large, ok := g.power()
	return ok && power > 0.3 && large.Cost*math.Pow(float64(g[len(g)-1].Size.Value)/float64(large.Size.Value), power) > 0.3
}

// Rate says in words how the cost grows with the size, or returns "" if that is not known.
func (g Growth) Rate() string {
	power, large, ok := g.power()
	if !ok {
		return ""
	}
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
