package lower

import (
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
)

// integer returns the width and sign of an integer type.
func (t *translator) integer(typ types.Type) (bits int, signed bool) {
	name := t.ctype(typ)
	bits, _ = strconv.Atoi(name[1:])
	return bits, name[0] == 'i'
}

// wrapsInC reports a type whose C arithmetic is Go's.
func (t *translator) wrapsInC(typ types.Type) bool {
	bits, signed := t.integer(typ)
	return !signed && bits >= 32
}

// widened returns an integer as an unsigned one that C will not promote.
func (t *translator) widened(x value) value {
	bits, _ := t.integer(x.typ)
	switch {
	case x.wide != nil:
		return *x.wide
	case t.wrapsInC(x.typ) && !x.constant:
		return x
	case bits == 64:
		return t.cast(x, uint64Type)
	}
	return t.cast(x, types.Typ[types.Uint32])
}

// narrowed casts unsigned arithmetic back, and remembers it, so that a chain of
// operations is cast only once.
func (t *translator) narrowed(wide value, typ types.Type) value {
	if t.wrapsInC(typ) {
		return wide.as(typ)
	}
	v := t.cast(wide, typ)
	v.wide = &wide
	return v
}

// promoted undoes C's promotion of a small type to int.
func (t *translator) promoted(v value) value {
	if bits, _ := t.integer(v.typ); bits < 32 {
		return t.cast(v, v.typ)
	}
	return v
}

func infix(op token.Token, x, y value) value {
	prec, left, right := loosest, unary, unary
	switch op {
	case token.MUL, token.QUO, token.REM:
		prec, left = product, product
	case token.ADD, token.SUB:
		prec, left, right = sum, sum, product
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		if prec, left, right = comparison, sum, sum; x.start == token.NOT {
			left = primary
		}
		x.typ = boolType
	}
	return expression(x.typ, prec, "%s %s %s", x.within(left), op, y.within(right)).of(x, y)
}

func (f *function) negate(op token.Token, x value) value {
	if is(x.typ, types.IsComplex) {
		return f.complexOperation("Negative", x)
	} else if is(x.typ, types.IsFloat) {
		return expression(x.typ, unary, "-%s", x.within(primary)).of(x)
	}
	wide, sign := f.widened(x), "-"
	if op == token.XOR {
		sign = "~"
	}
	if wide.start == token.SUB { // two signs would be a decrement
		wide.prec = loosest
	}
	negated := expression(x.typ, unary, "%s%s", sign, wide.within(unary)).of(x)
	negated.start = op
	return f.narrowed(negated, x.typ)
}

// binary lowers any operator but && and ||. known is y, if that is constant.
func (f *function) binary(op token.Token, x, y value, known constant.Value) value {
	switch {
	case op == token.EQL:
		return f.equal(x, y, token.EQL)
	case op == token.NEQ:
		return f.equal(x, y, token.NEQ)
	case is(x.typ, types.IsComplex):
		return f.complexOperation(complexOperations[op], x, y)
	case op == token.SHL || op == token.SHR:
		return f.shift(op, x, y, known)
	case is(x.typ, types.IsString) && op == token.ADD:
		return f.invoke(x.typ, "go_join", x, y)
	case is(x.typ, types.IsString):
		return infix(op, f.invoke(intType, "go_compare", x, y), number(0))
	case op.Precedence() == token.EQL.Precedence() || is(x.typ, types.IsFloat):
		return infix(op, x, y)
	}
	switch op {
	case token.ADD, token.SUB, token.MUL:
		if y.wide != nil {
			y = *y.wide
		}
		return f.narrowed(infix(op, f.widened(x), y), x.typ)
	case token.QUO, token.REM:
		return f.divide(op, x, y, known)
	case token.AND_NOT:
		op, y = token.AND, f.negate(token.XOR, y)
	}
	if x.constant && y.constant {
		x = f.cast(x, x.typ)
	}
	return f.promoted(infix(op, x, y))
}

func (f *function) divide(op token.Token, x, y value, known constant.Value) value {
	bits, signed := f.integer(x.typ)
	if known != nil && constant.Sign(known) != 0 && known.ExactString() != "-1" {
		return f.promoted(infix(op, x, y))
	}
	result := infix(op, x, f.invoke(uint64Type, "go_divisor", y))
	if signed {
		result = f.invoke(x.typ, map[token.Token]string{token.QUO: "go_div", token.REM: "go_mod"}[op], x, y)
	}
	if bits < 64 {
		return f.cast(result, x.typ)
	}
	return result
}

func (f *function) shift(op token.Token, x, count value, known constant.Value) value {
	bits, signed := f.integer(x.typ)
	if known != nil {
		n, fits := constant.Uint64Val(constant.ToInt(known))
		if count = number(int64(min(n, 64))); !fits {
			count = number(64)
		} else if n < uint64(bits) && op == token.SHL {
			return f.narrowed(infix(op, f.widened(x), count), x.typ)
		} else if n < uint64(bits) && !x.constant {
			return f.promoted(infix(op, x, count))
		}
	} else if !is(count.typ, types.IsUnsigned) {
		count = f.invoke(uint64Type, "go_count", count)
	}
	name := "go_shl"
	if op == token.SHR {
		name = "go_shr"
	}
	if op == token.SHR && signed {
		name = "go_sar"
	}
	if shifted := f.invoke(x.typ, name, x, count); bits < 64 || signed && op == token.SHL {
		return f.cast(shifted, x.typ)
	} else {
		return shifted
	}
}
