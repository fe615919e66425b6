package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math/big"
)

// A span holds every value that an integer expression can have.
type span struct{ least, most *big.Int }

func (s span) within(other span) bool {
	return s.least.Cmp(other.least) >= 0 && s.most.Cmp(other.most) <= 0
}

func upTo(most int64) span { return span{new(big.Int), big.NewInt(most)} }

func (f *function) spanOfType(typ types.Type) span {
	bits, signed := f.integer(typ)
	size := new(big.Int).Lsh(big.NewInt(1), uint(bits))
	least := new(big.Int)
	if signed {
		least.Neg(least.Rsh(size, 1))
	}
	return span{least, size.Add(size, least).Sub(size, big.NewInt(1))}
}

// spanOf knows constants, loop counters, lengths, and arithmetic on them that does not wrap round.
func (f *function) spanOf(e ast.Expr) span {
	whole := f.spanOfType(f.typeOf(e))
	if known := f.info.Types[e].Value; known != nil {
		n, _ := new(big.Int).SetString(constant.ToInt(known).ExactString(), 10)
		return span{n, n}
	}
	found := whole
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		found = f.counters[f.info.Uses[e]]
	case *ast.BinaryExpr:
		found = f.exactSpan(e)
	case *ast.CallExpr:
		if f.info.Types[e.Fun].IsType() && is(f.typeOf(e.Args[0]), types.IsInteger) {
			found = f.spanOf(e.Args[0])
		} else if f.info.Types[e.Fun].IsBuiltin() && types.ExprString(e.Fun) == "len" {
			found = upTo(1 << 48)
		}
	}
	if found.least == nil || !found.within(whole) {
		return whole
	}
	return found
}

// exactSpan is that of an operation on unbounded integers. It is empty if that is not known.
func (f *function) exactSpan(e *ast.BinaryExpr) (found span) {
	x, y := f.spanOf(e.X), f.spanOf(e.Y)
	apply := map[token.Token]func(z, x, y *big.Int) *big.Int{
		token.ADD: (*big.Int).Add, token.SUB: (*big.Int).Sub, token.MUL: (*big.Int).Mul,
	}[e.Op]
	if (e.Op == token.AND || e.Op == token.REM && x.least.Sign() >= 0) && y.least.Sign() > 0 {
		return span{new(big.Int), new(big.Int).Sub(y.most, big.NewInt(map[token.Token]int64{token.REM: 1}[e.Op]))}
	}
	for i := 0; i < 4 && apply != nil; i++ {
		n := apply(new(big.Int), []*big.Int{x.least, x.most}[i/2], []*big.Int{y.least, y.most}[i%2])
		if found.least == nil || n.Cmp(found.least) < 0 {
			found.least = n
		}
		if found.most == nil || n.Cmp(found.most) > 0 {
			found.most = n
		}
	}
	return found
}

// cannotWrap reports a sum or a product of signed 64-bit numbers that C may do as it is written.
func (f *function) cannotWrap(e *ast.BinaryExpr) bool {
	if e.Op != token.ADD && e.Op != token.SUB && e.Op != token.MUL || !is(f.typeOf(e), types.IsInteger) ||
		f.ctype(f.typeOf(e)) != "i64" {
		return false
	}
	return f.exactSpan(e).within(f.spanOfType(f.typeOf(e)))
}

// isInRange reports an index of an array that needs no check.
func (f *function) isInRange(e *ast.IndexExpr) bool {
	array, isArray := under[*types.Array](f.typeOf(e.X))
	return isArray && f.spanOf(e.Index).within(upTo(array.Len()-1))
}

// noteCounter records the span that a loop's own variable has in its body, if only the loop steps it.
func (f *function) noteCounter(s *ast.ForStmt) {
	start, _ := s.Init.(*ast.AssignStmt)
	test, _ := s.Cond.(*ast.BinaryExpr)
	post, _ := s.Post.(*ast.IncDecStmt)
	if start == nil || test == nil || post == nil || len(start.Lhs) != 1 || start.Tok != token.DEFINE {
		return
	}
	counter := f.info.Defs[start.Lhs[0].(*ast.Ident)]
	name, _ := test.X.(*ast.Ident)
	stepped, _ := post.X.(*ast.Ident)
	if counter == nil || f.info.Uses[name] != counter || f.info.Uses[stepped] != counter ||
		!is(f.typeOf(name), types.IsInteger) ||
		!f.stable(name) || f.assignsWithin(name, s.Body) || test.Op < token.LSS || test.Op == token.NEQ {
		return
	}
	first, bound, whole := f.spanOf(start.Rhs[0]), f.spanOf(test.Y), f.spanOfType(f.typeOf(name))
	strict := big.NewInt(map[token.Token]int64{token.LSS: -1, token.GTR: 1}[test.Op])
	// A step from the type's end would wrap round.
	if most := new(big.Int).Add(bound.most, strict); post.Tok == token.INC &&
		(test.Op == token.LSS || test.Op == token.LEQ) &&
		most.Cmp(whole.most) < 0 {
		f.counters[counter] = span{first.least, most}
	} else if least := new(big.Int).Add(bound.least, strict); post.Tok == token.DEC &&
		(test.Op == token.GTR || test.Op == token.GEQ) &&
		least.Cmp(whole.least) > 0 {
		f.counters[counter] = span{least, first.most}
	}
}

// isFixedElement reports one of an array variable that no call or other element's assignment can move.
// With mayFail, its indices need not be known to be in range.
func (f *function) isFixedElement(e ast.Expr, mayFail bool) bool {
	index, ok := e.(*ast.IndexExpr)
	if !ok || !has[*types.Array](f.typeOf(index.X)) || !f.stable(index.Index) || !mayFail && !f.isInRange(index) {
		return false
	}
	_, isVariable := index.X.(*ast.Ident)
	return isVariable || f.isFixedElement(index.X, mayFail)
}
