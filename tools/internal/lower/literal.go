package lower

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
)

func (f *function) compositeLiteral(e *ast.CompositeLit) value {
	typ := f.typeOf(e)
	if pointer, elided := under[*types.Pointer](typ); elided { // as in []*T{{…}}
		return f.onHeap(f.composed(e, pointer.Elem())).as(typ)
	}
	return f.composed(e, typ)
}

func (f *function) composed(e *ast.CompositeLit, typ types.Type) value {
	keys, parts := make([]ast.Expr, len(e.Elts)), slices.Clone(e.Elts)

	for i, part := range e.Elts {
		if pair, keyed := part.(*ast.KeyValueExpr); keyed {
			keys[i], parts[i] = pair.Key, pair.Value
		}
	}
	switch under := typ.Underlying().(type) {
	case *types.Struct:
		return f.structLiteral(typ, under, keys, f.operands(parts...))
	case *types.Map:
		m := f.callLibrary("rt", "NewMap", []types.Type{under.Key(), under.Elem()}).as(typ)
		if len(parts) > 0 {
			m = f.spill(m)
		}
		// Go's compiler sets one entry at a time, as if each were a statement.
		outer := f.hoisting
		f.hoisting = false
		for i := range parts {
			pair := f.operands(keys[i], parts[i])
			f.line("%s;", f.mapCall(m, "Set", f.convert(pair[0], under.Key()), f.convert(pair[1], under.Elem())).text)
		}
		f.hoisting = outer
		return m
	}
	values := f.operands(parts...)
	for i := range values {
		values[i] = f.convert(values[i], element(typ))
	}
	if slices.ContainsFunc(keys, func(key ast.Expr) bool { return key != nil }) {
		return f.keyedLiteral(typ, keys, values)
	}
	if has[*types.Array](typ) {
		return f.aggregate(typ, values...)
	}
	if len(values) > 0 && !f.hoisting && !f.escapes(f.info, e) { // a temporary would read its values too early
		return f.view(f.spill(f.aggregate(types.NewArray(element(typ), int64(len(values))), values...)), typ)
	}
	return f.sliceOf(typ, values)
}

func (f *function) sliceOf(typ types.Type, values []value) value {
	if len(values) == 0 {
		return f.makeSlice(typ, number(0), number(0))
	}
	arguments := []value{kindOf(element(typ)), f.typeName(typ), f.typeName(element(typ))}
	for _, v := range values {
		arguments = append(arguments, raw(v.initialiser()))
	}
	return f.invoke(typ, "GO_LIST", arguments...)
}

func (f *function) structLiteral(typ types.Type, fields *types.Struct, keys []ast.Expr, values []value) value {
	if len(values) == 0 {
		return f.zero(typ)
	}
	var members []value
	for field := range fields.Fields() {
		i := len(members)
		if keys[0] != nil {
			i = slices.IndexFunc(keys, func(key ast.Expr) bool { return key.(*ast.Ident).Name == field.Name() })
		}
		if i < 0 {
			members = append(members, f.zero(field.Type()))
		} else {
			members = append(members, f.convert(values[i], field.Type()))
		}
	}
	return f.aggregate(typ, members...)
}

func (f *function) keyedLiteral(typ types.Type, keys []ast.Expr, values []value) value {
	places, next, length := make([]int64, len(keys)), int64(0), int64(0)
	for i, key := range keys {
		if key != nil {
			next, _ = constant.Int64Val(constant.ToInt(f.info.Types[key].Value))
		}
		places[i], next, length = next, next+1, max(length, next+1)
	}
	made := f.zero(typ)
	if has[*types.Slice](typ) {
		made = f.makeSlice(typ, number(length), number(length))
	}
	made = f.spill(made)
	for i, v := range values {
		f.store(made.item(number(places[i])), v)
	}
	return made
}
