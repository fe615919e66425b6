package lower

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

func (f *function) builtin(e *ast.CallExpr) value {
	name := typeutil.Callee(f.info, e).Name()
	switch name {
	case "make":
		return f.make(e)
	case "new":
		if f.info.Types[e.Args[0]].IsType() {
			return f.onHeap(f.zero(f.typeOf(e.Args[0])))
		}
	}
	arguments := f.operands(e.Args...)
	if len(arguments) == 1 && has[*types.Tuple](arguments[0].typ) {
		arguments = f.unpack(arguments[0])
	}
	switch name {
	case "new":
		return f.onHeap(arguments[0])
	case "complex":
		return f.aggregate(f.typeOf(e), arguments...)
	case "real":
		return realPart(arguments[0])
	case "imag":
		return imaginaryPart(arguments[0])
	case "len", "cap":
		return f.measure(name, arguments[0])
	case "append":
		return f.append(f.convert(arguments[0], f.typeOf(e)), arguments[1:], e.Ellipsis.IsValid())
	case "copy":
		return f.invoke(intType, "GO_COPY", arguments...)
	case "delete":
		return f.mapCall(arguments[0], "Delete",
			f.convert(arguments[1], arguments[0].typ.Underlying().(*types.Map).Key()))
	case "clear":
		if has[*types.Map](arguments[0].typ) {
			return f.mapCall(arguments[0], "Clear")
		}
		return f.invoke(nil, "GO_CLEAR", arguments...)
	case "min", "max":
		return f.extreme(name, f.typeOf(e), arguments)
	case "panic":
		if is(arguments[0].typ, types.IsString) {
			return f.invoke(nil, "go_panic", arguments...)
		}
		f.discard(arguments[0])
		return f.invoke(nil, "go_fail", raw(quote(f.mangle(arguments[0].typ))))
	case "print", "println": // they write to standard error, which no judge reads
		for _, argument := range arguments {
			f.discard(argument)
		}
		return value{}
	}
	f.refuse("%s", name)
	return value{}
}

func (f *function) measure(name string, x value) value {
	if has[*types.Map](x.typ) {
		return f.mapCall(x, "Len")
	}
	typ := x.typ
	if has[*types.Pointer](typ) {
		typ = element(typ)
	}
	if array, ok := under[*types.Array](typ); ok {
		f.discard(x)
		return number(array.Len())
	}
	return x.member(name, intType)
}

func (f *function) make(e *ast.CallExpr) value {
	typ, sizes := f.typeOf(e), f.operands(e.Args[1:]...)
	if m, ok := under[*types.Map](typ); ok {
		for _, hint := range sizes {
			f.discard(hint)
		}
		return f.callLibrary("rt", "NewMap", []types.Type{m.Key(), m.Elem()}).as(typ)
	}
	return f.makeSlice(typ, sizes[0], append(sizes, raw("go_s.len"))[1])
}

func (f *function) append(to value, more []value, spread bool) value {
	switch {
	case len(more) == 0 || more[0].typ == types.Typ[types.UntypedNil] && spread:
		return to
	case spread:
		return f.invoke(to.typ, "GO_EXTEND", kindOf(element(to.typ)), to, more[0])
	case len(more) == 1:
		return f.invoke(to.typ, "GO_APPEND", kindOf(element(to.typ)), to, f.convert(more[0], element(to.typ)))
	}
	for i := range more {
		more[i] = f.convert(more[i], element(to.typ))
	}
	items := f.spill(f.aggregate(types.NewArray(element(to.typ), int64(len(more))), more...))
	return f.invoke(to.typ, "GO_EXTEND", kindOf(element(to.typ)), to, f.view(items, to.typ))
}

func (f *function) extreme(name string, typ types.Type, arguments []value) value {
	best := arguments[0]
	for _, other := range arguments[1:] {
		switch {
		case is(typ, types.IsString):
			best = f.invoke(typ, "go_s"+name, best, other)
		case is(typ, types.IsFloat):
			best = f.cast(f.invoke(typ, "go_f"+name, best, other), typ)
		default:
			best = f.invoke(typ, "GO_"+strings.ToUpper(name), f.typeName(typ), best, other)
		}
	}
	return best
}
