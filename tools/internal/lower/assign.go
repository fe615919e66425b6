package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

func (f *function) declaration(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		variables, ok := spec.(*ast.ValueSpec)
		if !ok || group.Tok != token.VAR {
			continue
		}
		var values []value
		if variables.Values != nil {
			values = f.list(variables.Values, len(variables.Names))
		}
		for i, name := range variables.Names {
			variable := f.info.Defs[name].(*types.Var)
			if values == nil {
				f.define(variable, f.zero(f.binding.apply(variable.Type())))
			} else {
				f.define(variable, values[i])
			}
		}
	}
}

// A destination is the left side of an assignment: a location, a map's entry,
// a new variable or the blank.
type destination struct {
	location value
	key      *value // of the map in location
	defines  *types.Var
	blank    bool
	isFixed  bool // no other destination can move it
}

// reads lists what must be evaluated to find a destination.
func (f *function) reads(e ast.Expr) []ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return nil
	case *ast.IndexExpr:
		if has[*types.Map](f.typeOf(e.X)) {
			return []ast.Expr{e.X, e.Index}
		}
	}
	return []ast.Expr{e}
}

// destination takes the values of what reads listed.
func (f *function) destination(e ast.Expr, read []value) destination {
	switch len(read) {
	case 1:
		return destination{location: read[0]}
	case 2:
		key := f.convert(read[1], read[0].typ.Underlying().(*types.Map).Key())
		return destination{location: read[0], key: &key}
	}
	name := ast.Unparen(e).(*ast.Ident)
	if variable, ok := f.info.Defs[name].(*types.Var); ok || name.Name == "_" {
		return destination{defines: variable, blank: name.Name == "_"}
	}
	return destination{location: f.expr(name)}
}

func (f *function) put(d destination, v value) {
	switch {
	case d.blank:
		f.discard(v)
	case d.defines != nil:
		f.define(d.defines, v)
	case d.key != nil:
		f.line("%s;", f.mapCall(d.location, "Set", *d.key, f.convert(v, element(d.location.typ))).text)
	default:
		f.store(d.location, v)
	}
}

func (f *function) assignment(s *ast.AssignStmt) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		f.update(s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, s.Rhs[0])
		return
	}
	var reads []ast.Expr
	for _, target := range s.Lhs {
		reads = append(reads, f.reads(target)...)
	}
	var read, values []value
	if len(s.Rhs) < len(s.Lhs) {
		f.hoisting = f.impure(f.info, s.Rhs[0])
		read = f.operands(reads...)
		f.hoisting = false
		values = f.values(s.Rhs[0], len(s.Lhs))
	} else if f.isPlainAppend(s) {
		read, values = f.operands(reads...), f.operands(s.Rhs...)
	} else {
		all := f.operands(append(reads, s.Rhs...)...)
		read, values = all[:len(reads)], all[len(reads):]
	}
	destinations := make([]destination, len(s.Lhs))
	areFixed := !slices.ContainsFunc(s.Lhs, func(target ast.Expr) bool { return !f.isFixedElement(target, true) })
	for i, target := range s.Lhs {
		n := len(f.reads(target))
		destinations[i], read = f.destination(target, read[:n]), read[n:]
		destinations[i].isFixed = areFixed
	}
	f.putAll(destinations, values, len(s.Rhs) == len(s.Lhs))
}

// isPlainAppend reports x = append(…) with no other effect, which needs no temporary.
func (f *function) isPlainAppend(s *ast.AssignStmt) bool {
	call, ok := s.Rhs[0].(*ast.CallExpr)
	return ok && len(s.Lhs) == 1 && f.info.Types[call.Fun].IsBuiltin() && types.ExprString(call.Fun) == "append" &&
		!slices.ContainsFunc(append(s.Lhs[:1:1], call.Args...), func(e ast.Expr) bool { return f.impure(f.info, e) })
}

// putAll assigns at once: every destination and value is found before any is set.
func (f *function) putAll(destinations []destination, values []value, valuesMayChange bool) {
	sets := func(d destination) bool { return !d.blank && d.defines == nil }
	for i := range destinations {
		if !slices.ContainsFunc(destinations[:i], sets) {
			continue
		}
		switch d := &destinations[i]; {
		case d.key != nil:
			key := f.spill(*d.key)
			d.location, d.key = f.spill(d.location), &key
		case sets(*d) && !d.isFixed:
			d.location = f.pinned(d.location)
		}
		if valuesMayChange && !values[i].constant && !values[i].isTemporary {
			values[i] = f.spill(values[i])
		}
	}
	for i, d := range destinations {
		f.put(d, values[i])
	}
}

// update lowers x op= y, or with no y, x++ and x--.
func (f *function) update(x ast.Expr, op token.Token, y ast.Expr) {
	reads := f.reads(x)
	if reads == nil {
		reads = []ast.Expr{x}
	}
	values := f.operands(append(reads, y)...)
	d, operand, known := f.destination(x, values[:len(reads)]), values[len(reads)], f.info.Types[y].Value
	if y == nil {
		known = constant.MakeInt64(1)
		operand = f.literal(known, f.typeOf(x))
	}
	location := d.location
	if d.key != nil {
		if !operand.constant {
			operand = f.spill(operand) // before the entry is added
		}
		location = f.pointee(f.mapCall(d.location, "Slot", *d.key))
	}
	if location.costly {
		location = f.pinned(location)
	}
	isInteger := is(location.typ, types.IsInteger)
	switch additive := op == token.ADD || op == token.SUB; {
	case is(location.typ, types.IsFloat), op == token.AND || op == token.OR ||
		op == token.XOR, additive && isInteger && f.wrapsInC(location.typ):
		f.line("%s %s= %s;", location.text, op, operand.text)
	case additive && isInteger:
		if operand.start == token.CHAR {
			operand = f.cast(operand, operand.typ)
		}
		f.line("%s;", f.invoke(nil, map[token.Token]string{token.ADD: "GO_ADD", token.SUB: "GO_SUB"}[op],
			location, operand).text)
	default:
		f.store(location, f.binary(op, location, operand, known))
	}
}
