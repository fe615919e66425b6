package format

import (
	"math"
	"math/big"
	"math/bits"
)

// An interval holds the whole numbers from lo to hi. Arithmetic on it stops at
// ±infinity, and rounds outwards.
type interval struct{ lo, hi int64 }

const infinity = math.MaxInt64

var everything = interval{-infinity, infinity}

func point(n int64) interval { return interval{n, n} }

func (a interval) empty() bool              { return a.lo > a.hi }
func (a interval) isPoint() bool            { return a.lo == a.hi && isFinite(a.lo) }
func (a interval) has(n int64) bool         { return a.lo <= n && n <= a.hi }
func (a interval) meet(b interval) interval { return interval{max(a.lo, b.lo), min(a.hi, b.hi)} }
func (a interval) clamp(n int64) int64      { return max(a.lo, min(n, a.hi)) }
func (a interval) width() uint64            { return uint64(a.hi) - uint64(a.lo) }
func (a interval) negated() interval        { return interval{-a.hi, -a.lo} }

// simplest returns the value nearest to zero.
func (a interval) simplest() int64 { return a.clamp(0) }

func isFinite(n int64) bool { return n != infinity && n != -infinity }

func saturate(n *big.Int) int64 {
	if n.IsInt64() {
		return max(n.Int64(), -infinity)
	}
	return int64(n.Sign()) * infinity
}

func plus(a, b int64) int64 {
	switch sum := a + b; {
	case !isFinite(a):
		return a
	case !isFinite(b):
		return b
	case a > 0 && b > 0 && sum < 0:
		return infinity
	case a < 0 && b < 0 && (sum >= 0 || sum == math.MinInt64):
		return -infinity
	default:
		return sum
	}
}

func abs(n int64) int64 { return max(n, -n) }

func times(a, b int64) int64 {
	high, low := bits.Mul64(uint64(abs(a)), uint64(abs(b)))
	if high != 0 || low > infinity {
		low = infinity
	}
	if (a < 0) != (b < 0) {
		return -int64(low)
	}
	return int64(low)
}

// floorDiv and ceilDiv take a positive divisor.
func floorDiv(a, b int64) int64 {
	if !isFinite(a) {
		return a
	} else if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

func ceilDiv(a, b int64) int64 { return -floorDiv(-a, b) }

func (a interval) plus(b interval) interval {
	sum := interval{plus(a.lo, b.lo), plus(a.hi, b.hi)}
	if a.lo == -infinity || b.lo == -infinity {
		sum.lo = -infinity
	}
	if a.hi == infinity || b.hi == infinity {
		sum.hi = infinity
	}
	return sum
}

func (a interval) times(b interval) interval {
	w, x, y, z := times(a.lo, b.lo), times(a.lo, b.hi), times(a.hi, b.lo), times(a.hi, b.hi)
	return interval{min(w, x, y, z), max(w, x, y, z)}
}

// over divides by a positive interval, rounding the two ends as it is told.
func (a interval) over(b interval, lower, upper func(a, b int64) int64) interval {
	if b.lo <= 0 {
		return everything
	}
	return interval{min(lower(a.lo, b.lo), lower(a.lo, b.hi)), max(upper(a.hi, b.lo), upper(a.hi, b.hi))}
}

func raise(base, exponent int64) int64 {
	result := int64(1)
	for range min(exponent, 64) {
		result = times(result, base)
	}
	return result
}

// eval returns an interval that holds the expression's value, given one for each variable.
func (e *expr) eval(known []interval) interval {
	switch e.op {
	case constant:
		return e.rounded
	case named:
		return known[e.variable.id]
	}
	a, b := e.left.eval(known), interval{}
	if e.right != nil {
		b = e.right.eval(known)
	}
	switch e.op {
	case add:
		return a.plus(b)
	case subtract:
		return a.plus(b.negated())
	case multiply:
		return a.times(b)
	case divide:
		return a.over(b, floorDiv, ceilDiv)
	case minimum:
		return interval{min(a.lo, b.lo), min(a.hi, b.hi)}
	case maximum:
		return interval{max(a.lo, b.lo), max(a.hi, b.hi)}
	case absolute:
		return interval{abs(a.simplest()), max(abs(a.lo), abs(a.hi))}
	case floor, ceiling:
		if e.left.op != divide || e.left.left.isFraction() || e.left.right.isFraction() {
			return a
		}
		round := ceilDiv
		if e.op == floor {
			round = floorDiv
		}
		return e.left.left.eval(known).over(e.left.right.eval(known), round, round)
	case modulo:
		if a.isPoint() && b.isPoint() && b.lo > 0 {
			return point((a.lo%b.lo + b.lo) % b.lo)
		}
		return interval{0, max(0, b.hi)}
	case power:
		if a.lo >= 0 && b.lo >= 0 {
			return interval{min(raise(a.lo, b.lo), raise(a.lo, b.hi)), max(raise(a.hi, b.lo), raise(a.hi, b.hi))}
		} else if b == point(2) {
			return interval{raise(a.simplest(), 2), max(raise(a.lo, 2), raise(a.hi, 2))}
		}
	case squareRoot:
		if a.lo >= 0 && isFinite(a.hi) {
			root := func(n int64) int64 { return new(big.Int).Sqrt(big.NewInt(n)).Int64() }
			return interval{root(a.lo), root(a.hi) + 1}
		}
	}
	return everything
}

// isFraction reports whether the expression's value may not be whole.
func (e *expr) isFraction() bool {
	switch {
	case e == nil || e.op == floor || e.op == ceiling:
		return false
	case e.op == constant:
		return !e.value.IsInt()
	case e.op == named:
		return e.variable.kind == decimal
	}
	return e.op == divide || e.op == squareRoot || e.left.isFraction() || e.right.isFraction()
}

// narrow shrinks the variables' intervals so that the expression may lie in
// want. It reports whether it still can, and sets changed if any shrank.
func (e *expr) narrow(known []interval, want interval, changed *bool) bool {
	if e.op == named {
		now := known[e.variable.id].meet(want)
		if !now.empty() && now != known[e.variable.id] {
			known[e.variable.id], *changed = now, true
		}
		return !now.empty()
	}
	if e.eval(known).meet(want).empty() {
		return false
	}
	both := func(left, right interval) bool {
		return e.left.narrow(known, left, changed) && (e.right == nil || e.right.narrow(known, right, changed))
	}
	switch e.op {
	case add:
		return both(want.plus(e.right.eval(known).negated()), want.plus(e.left.eval(known).negated()))
	case subtract:
		return both(want.plus(e.right.eval(known)), e.left.eval(known).plus(want.negated()))
	case multiply:
		return both(want.over(e.right.eval(known), ceilDiv, floorDiv), want.over(e.left.eval(known), ceilDiv, floorDiv))
	case minimum:
		return both(interval{want.lo, infinity}, interval{want.lo, infinity})
	case maximum:
		return both(interval{-infinity, want.hi}, interval{-infinity, want.hi})
	case absolute:
		return both(interval{-want.hi, want.hi}, everything)
	}
	return true
}

// A relation is the set of orders that two values may be in.
type relation int

const (
	less relation = 1 << iota
	equal
	greater
	unequal = less | greater
)

var relations = map[string]relation{"<": less, "<=": less | equal, "=": equal, ">=": greater | equal, ">": greater, "!=": unequal}

// allows takes the result of a comparison: -1, 0 or 1.
func (r relation) allows(order int) bool { return r&(1<<(order+1)) != 0 }

func (r relation) reversed() relation { return r&equal | r&less<<2 | r&greater>>2 }

// facing returns the values that stand in the relation to some value of other.
func (r relation) facing(other interval) interval {
	gap, allowed := int64(0), everything
	if r&equal == 0 {
		gap = 1
	}
	if r&greater == 0 {
		allowed.hi = plus(other.hi, -gap)
	}
	if r&less == 0 {
		allowed.lo = plus(other.lo, gap)
	}
	return allowed
}

// propagate narrows the variables by the constraints, and returns one that
// cannot hold, or nil. It is sound, not complete: a value that it leaves may
// still lead nowhere.
func propagate(known []interval, constraints []*constraint, passes int) *constraint {
	for changed := true; changed && passes > 0; passes-- {
		changed = false
		for _, c := range constraints {
			if c.relation == unequal {
				continue
			}
			if !c.left.narrow(known, c.relation.facing(c.right.eval(known)), &changed) ||
				!c.right.narrow(known, c.relation.reversed().facing(c.left.eval(known)), &changed) {
				return c
			}
		}
	}
	return nil
}
