package lower

import (
	"go/ast"
	"go/token"
	"go/types"
)

func (f *function) expr(e ast.Expr) value {
	if given, ok := f.given[e]; ok {
		return given
	}
	known := f.info.Types[e]
	if known.Value != nil {
		return f.constantExpr(e, known.Value)
	} else if known.IsNil() {
		return value{typ: types.Typ[types.UntypedNil], constant: true}
	}
	if f.hoisting && (f.ordered(e) || f.isCopiedEarly(e)) {
		f.hoisting = false
		defer func() { f.hoisting = true }()
		return f.spill(f.expr(e))
	}
	f.visit(e)
	if object, _ := f.staticFunction(e); object != nil {
		return f.functionValue(e)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.expr(e.X)
	case *ast.Ident:
		variable := f.info.Uses[e].(*types.Var)
		if local, ok := f.locals[variable]; ok {
			return local
		}
		return f.variable(variable)
	case *ast.SelectorExpr:
		return f.selector(e)
	case *ast.StarExpr:
		return f.dereference(f.expr(e.X))
	case *ast.UnaryExpr:
		return f.unary(e)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return f.shortCircuit(e.Op, f.expr(e.X), func() value { return f.expr(e.Y) })
		}
		operands := f.operands(e.X, e.Y)
		if x := operands[0]; f.cannotWrap(e) {
			if x.constant && operands[1].constant {
				x = f.cast(x, x.typ)
			}
			return infix(e.Op, x, operands[1]).as(f.typeOf(e))
		}
		return f.binary(e.Op, operands[0], operands[1], f.info.Types[e.Y].Value).as(f.typeOf(e))
	case *ast.IndexExpr:
		operands := f.operands(e.X, e.Index)
		if m, ok := under[*types.Map](operands[0].typ); ok {
			return f.mapCall(operands[0], "Get", f.convert(operands[1], m.Key()))
		}
		return f.indexInto(operands[0], operands[1], f.info.Types[e.X].Addressable(), f.isInRange(e))
	case *ast.SliceExpr:
		return f.slice(e)
	case *ast.TypeAssertExpr:
		x, to := f.repeatable(f.expr(e.X)), f.typeOf(e.Type)
		f.line("go_assert(%s);", f.holds(x, to).text)
		return f.unbox(x, to)
	case *ast.CallExpr:
		return f.call(e)
	case *ast.CompositeLit:
		return f.compositeLiteral(e)
	case *ast.FuncLit:
		return f.functionLiteral(e)
	}
	f.refuse("this expression")
	return value{}
}

// list lowers what stands where count values are wanted.
func (f *function) list(expressions []ast.Expr, count int) []value {
	if len(expressions) == 1 {
		return f.values(expressions[0], count)
	}
	return f.operands(expressions...)
}

// values lowers one expression that gives count values.
func (f *function) values(e ast.Expr, count int) []value {
	if count == 1 {
		return []value{f.expr(e)}
	}
	var tuple value
	switch inner := ast.Unparen(e).(type) {
	case *ast.TypeAssertExpr:
		x, to := f.spill(f.expr(inner.X)), f.typeOf(inner.Type)
		ok, asserted := f.spill(f.holds(x, to)), f.spill(f.zero(to))
		f.when(ok, func() { f.store(asserted, f.unbox(x, to)) })
		return []value{asserted, ok}
	case *ast.IndexExpr:
		operands := f.operands(inner.X, inner.Index)
		tuple = f.mapCall(operands[0], "Lookup",
			f.convert(operands[1], operands[0].typ.Underlying().(*types.Map).Key()))
	default:
		tuple = f.expr(e)
	}
	return f.unpack(tuple)
}

func (f *function) unpack(tuple value) (values []value) {
	if !tuple.isName {
		tuple = f.spill(tuple)
	}
	for i, typ := range typesOf(tuple.typ.(*types.Tuple)) {
		values = append(values, tuple.member("r"+number(int64(i)).text, typ))
		values[i].isResult = true
	}
	return values
}

func (f *function) selector(e *ast.SelectorExpr) value {
	selection := f.info.Selections[e]
	switch {
	case selection == nil:
		return f.expr(e.Sel)
	case selection.Kind() == types.MethodVal:
		return f.methodValue(e)
	case selection.Kind() == types.MethodExpr:
		return f.methodExpression(e)
	}
	v := f.expr(e.X)
	for _, index := range selection.Index() {
		v = f.field(v, index)
	}
	return v
}

func (f *function) unary(e *ast.UnaryExpr) value {
	x := f.expr(e.X)
	switch e.Op {
	case token.AND:
		if _, isLiteral := ast.Unparen(e.X).(*ast.CompositeLit); isLiteral {
			return f.newVariable(x)
		}
		return f.address(x)
	case token.ADD:
		return x
	case token.NOT:
		return not(x)
	case token.SUB, token.XOR:
		return f.negate(e.Op, x)
	}
	f.refuse("a channel")
	return value{}
}

func not(x value) value {
	v := expression(x.typ, unary, "!%s", x.within(primary)).of(x)
	v.start = token.NOT
	return v
}

// shortCircuit lowers && or ||, whose right side may need statements of its own.
func (f *function) shortCircuit(op token.Token, left value, lowerRight func() value) value {
	var right value
	if before := f.block(func() { right = lowerRight() }); len(before) > 0 {
		result := f.spill(left)
		undecided := result
		if op == token.LOR {
			undecided = not(result)
		}
		f.when(undecided, func() {
			f.out = before
			f.store(result, right)
		})
		return result
	}
	if op == token.LAND {
		return both(left, right)
	}
	return either(left, right)
}

func both(left, right value) value {
	return expression(left.typ, conjunction, "%s && %s", left.within(conjunction), right.within(conjunction)).of(left, right)
}

func either(left, right value) value {
	side := func(v value) string {
		if v.prec == conjunction {
			return v.within(comparison)
		}
		return v.text
	}
	return expression(left.typ, loosest, "%s || %s", side(left), side(right)).of(left, right)
}

func (f *function) indexInto(x, index value, addressable, isInRange bool) value {
	if has[*types.Pointer](x.typ) {
		x, addressable = f.dereference(x), true
	}
	array, isArray := under[*types.Array](x.typ)
	if !isArray {
		return f.invoke(element(x.typ), "GO_AT", f.repeatable(x), index)
	}
	if !addressable {
		x = f.repeatable(x)
	}
	if isInRange || index.constant && f.binding == nil {
		return x.item(index)
	}
	return x.item(f.invoke(intType, "go_index", index, number(array.Len())))
}

// view returns an array, which must be a location, as a slice.
func (f *function) view(array value, typ types.Type) value {
	length := number(array.typ.Underlying().(*types.Array).Len())
	return f.aggregate(typ, array.member("at", nil), length, length)
}

func (f *function) slice(e *ast.SliceExpr) value {
	operands, typ := f.operands(e.X, e.Low, e.High, e.Max), f.typeOf(e)
	x, low, high := operands[0], operands[1], operands[2]
	if has[*types.Pointer](x.typ) {
		x = f.dereference(x)
	}
	if has[*types.Array](x.typ) {
		x = f.view(x, typ)
	}
	if e.Low == nil {
		low = number(0)
	}
	switch isString := is(typ, types.IsString); {
	case e.Low == nil && e.High == nil:
		return x.as(typ)
	case isString && e.High == nil:
		return f.invoke(typ, "go_suffix", x, low)
	case isString:
		return f.invoke(typ, "go_substring", x, low, high)
	case e.High == nil:
		return f.invoke(typ, "GO_FROM", x, low)
	case e.Max == nil:
		return f.invoke(typ, "GO_SLICE", x, low, high)
	}
	return f.invoke(typ, "GO_SLICE3", x, low, high, operands[3])
}
