package lower

import (
	"go/types"
)

// convert makes the conversions that an assignment does.
func (f *function) convert(v value, to types.Type) value {
	switch {
	case v.typ == types.Typ[types.UntypedNil]:
		return f.zero(to)
	case types.IsInterface(to):
		return f.box(v, to)
	case f.ctype(v.typ) != f.ctype(to):
		f.refuse("the conversion of %s to %s", v.typ, to)
	}
	return v.as(to)
}

// conversion makes one that is written out.
func (f *function) conversion(v value, to types.Type) value {
	from := v.typ
	isRunes := func(typ types.Type) bool { return has[*types.Slice](typ) && f.ctype(element(typ)) == "i32" }
	switch {
	case is(from, types.IsComplex) && is(to, types.IsComplex):
		return f.resized(v, to)
	case is(from, types.IsNumeric) && is(to, types.IsComplex): // a constant, to a type parameter
		return f.aggregate(to, f.cast(v, partOf(to)), number(0))
	case is(from, types.IsFloat) && is(to, types.IsInteger):
		bits, signed := f.integer(to)
		name := "go_to_i64"
		if bits == 64 && !signed {
			name = "go_to_u64"
		} else if bits < 32 || bits == 32 && signed {
			name = "go_to_i32"
		}
		return f.cast(f.invoke(to, name, v), to)
	case is(from, types.IsNumeric) && is(to, types.IsNumeric) && (v.constant || f.ctype(from) != f.ctype(to)):
		return f.cast(v, to)
	case is(from, types.IsInteger) && is(to, types.IsString):
		return f.callLibrary("rt", "StringOfRune", nil, f.cast(v, intType)).as(to)
	case isRunes(from) && is(to, types.IsString):
		return f.callLibrary("rt", "StringOfRunes", []types.Type{element(from)}, v).as(to)
	case is(from, types.IsString) && isRunes(to):
		return f.callLibrary("rt", "RunesOfString", []types.Type{element(to)}, v).as(to)
	case has[*types.Slice](from) && is(to, types.IsString):
		return f.invoke(to, "go_string_of", v)
	case is(from, types.IsString) && has[*types.Slice](to):
		return f.invoke(to, "go_bytes_of", v)
	case has[*types.Slice](from) && has[*types.Array](to):
		array, length := f.spill(f.zero(to)), number(to.Underlying().(*types.Array).Len())
		v = f.spill(v)
		f.line("go_bounds(0, %s, %s, %[2]s);", length.text, v.length().text)
		f.discard(f.invoke(intType, "GO_COPY", f.view(array, from), v))
		return array
	}
	return f.convert(v, to)
}
