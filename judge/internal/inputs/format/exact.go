package format

import (
	"math/big"
	"math/rand/v2"
	"slices"
)

// Exact arithmetic decides what intervals cannot: fractions, decimals, and
// numbers beyond 64 bits.

const mostBits = 3_400_000 // a million digits

func floorOf(r *big.Rat) *big.Int { return new(big.Int).Div(r.Num(), r.Denom()) }

func ceilingOf(r *big.Rat) *big.Int {
	n := floorOf(new(big.Rat).Neg(r))
	return n.Neg(n)
}

func whole(n *big.Int) *big.Rat { return new(big.Rat).SetInt(n) }

// exact returns the expression's value, or nil if it has none.
func (e *expr) exact(valueOf func(*variable) *big.Rat) *big.Rat {
	switch e.op {
	case constant:
		return e.value
	case named:
		return valueOf(e.variable)
	}
	a, b, result := e.left.exact(valueOf), new(big.Rat), new(big.Rat)
	if e.right != nil {
		b = e.right.exact(valueOf)
	}
	switch {
	case a == nil || b == nil:
	case e.op == add:
		return result.Add(a, b)
	case e.op == subtract:
		return result.Sub(a, b)
	case e.op == multiply && a.Num().BitLen()+b.Num().BitLen() <= mostBits:
		return result.Mul(a, b)
	case e.op == divide && b.Sign() != 0:
		return result.Quo(a, b)
	case e.op == modulo && b.Sign() > 0:
		return result.Sub(a, result.Mul(b, whole(floorOf(result.Quo(a, b)))))
	case e.op == minimum || e.op == maximum:
		if (a.Cmp(b) < 0) == (e.op == minimum) {
			return a
		}
		return b
	case e.op == absolute:
		return result.Abs(a)
	case e.op == floor:
		return whole(floorOf(a))
	case e.op == ceiling:
		return whole(ceilingOf(a))
	case e.op == squareRoot && a.Sign() >= 0:
		root := new(big.Float).SetPrec(256).SetRat(a)
		result, _ = root.Sqrt(root).Rat(nil)
		return result
	case e.op == power && b.IsInt() && (b.Sign() >= 0 || a.Sign() != 0):
		exponent := new(big.Int).Abs(b.Num())
		if times(saturate(exponent), int64(max(2, a.Num().BitLen(), a.Denom().BitLen())-1)) > mostBits {
			return nil
		}
		result.SetFrac(new(big.Int).Exp(a.Num(), exponent, nil), new(big.Int).Exp(a.Denom(), exponent, nil))
		if b.Sign() < 0 {
			result.Inv(result)
		}
		return result
	}
	return nil
}

// isolate returns the other side of a constraint that has v alone on one, and
// the relation of v to it.
func (c *constraint) isolate(v *variable) (other *expr, r relation, ok bool) {
	switch {
	case c.left.variable == v && c.right.mentions(v) == 0:
		return c.right, c.relation, true
	case c.right.variable == v && c.left.mentions(v) == 0:
		return c.left, c.relation.reversed(), true
	}
	return nil, 0, false
}

// scaleOf returns what turns a wide variable's values into whole numbers.
func scaleOf(v *variable) *big.Rat {
	return whole(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(v.decimals)), nil))
}

// wideEnd returns a variable's least or greatest value, or nil if it has none.
// side is less or greater. current gives the values of earlier variables, or is nil.
func (f *Format) wideEnd(v *variable, side relation, current func(*variable) *big.Rat, asking ...*variable) (end *big.Rat) {
	asking = append(asking, v)
	for _, c := range f.constraints {
		other, r, ok := c.isolate(v)
		if !ok || r&side != 0 || c.at != nil || !v.block.within(c.last().block) && current != nil {
			continue
		}
		bound := other.exact(func(u *variable) *big.Rat {
			switch {
			case current != nil && u.id < asking[0].id:
				return current(u)
			case slices.Contains(asking, u) || len(asking) > 6:
				return nil
			}
			return f.wideEnd(u, side, current, asking...)
		})
		if bound == nil {
			continue
		}
		// It is rounded inwards to a value that can be written.
		scaled := new(big.Rat).Mul(bound, scaleOf(v))
		steps, inwards := floorOf(scaled), big.NewInt(-1)
		if side == less {
			steps, inwards = ceilingOf(scaled), big.NewInt(1)
		}
		if r&equal == 0 && scaled.IsInt() {
			steps.Add(steps, inwards)
		}
		bound = new(big.Rat).Quo(whole(steps), scaleOf(v))
		if end == nil || side.allows(end.Cmp(bound)) {
			end = bound
		}
	}
	return end
}

// drawWide draws a whole number from lo to hi.
func drawWide(random *rand.Rand, lo, hi *big.Int) *big.Int {
	width := new(big.Int).Sub(hi, lo)
	noise := make([]byte, width.BitLen()/8+9)
	for i := range noise {
		noise[i] = byte(random.Uint64())
	}
	n := new(big.Int).SetBytes(noise)
	return n.Add(lo, n.Mod(n, width.Add(width, big.NewInt(1))))
}
