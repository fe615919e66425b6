package lower

import (
	"go/token"
	"go/types"
)

// equal lowers == or !=.
func (f *function) equal(x, y value, op token.Token) value {
	isNil := func(v value) bool { return v.typ == types.Typ[types.UntypedNil] }
	if isNil(x) || types.IsInterface(y.typ) && !types.IsInterface(x.typ) {
		x, y = y, x
	}
	var same value
	switch under := x.typ.Underlying(); {
	case isNil(y):
		for member, applies := range map[string]bool{"at": has[*types.Slice](under),
			"call": has[*types.Signature](under), "type": types.IsInterface(under)} {
			if applies {
				x = x.member(member, nil)
			}
		}
		return infix(op, x, raw("NULL"))
	case types.IsInterface(under):
		same = f.invoke(boolType, f.interfaceEquality(), x, f.convert(y, x.typ))
	case is(under, types.IsString):
		same = f.invoke(boolType, "go_same", x, y)
	case has[*types.Struct](under) || has[*types.Array](under) || is(under, types.IsComplex):
		same = f.invoke(boolType, f.helper("equal"+f.id(under), "equal_"+word(f.ctype(x.typ)),
			boolType, []types.Type{x.typ, x.typ}, func(f *function, pair []value) {
				f.eachPart(pair, func(pair []value) {
					f.when(f.equal(pair[0], pair[1], token.NEQ), func() { f.line("return false;") })
				})
				f.line("return true;")
			}), x, y)
	default:
		return infix(op, x, y)
	}
	if op == token.NEQ {
		return not(same)
	}
	return same
}

// eachPart visits the same field or element of some structs or arrays.
func (f *function) eachPart(wholes []value, visit func(parts []value)) {
	parts := func(of func(value) value) (list []value) {
		for _, whole := range wholes {
			list = append(list, of(whole))
		}
		return list
	}
	if array, ok := under[*types.Array](wholes[0].typ); ok {
		loop := f.count("i", number(array.Len()), func(i value) {
			visit(parts(func(whole value) value { return whole.item(i) }))
		})
		f.out = append(f.out, loop)
		return
	}
	if is(wholes[0].typ, types.IsComplex) {
		visit(parts(realPart))
		visit(parts(imaginaryPart))
		return
	}
	fields := wholes[0].typ.Underlying().(*types.Struct)
	for i := range fields.NumFields() {
		if fields.Field(i).Name() != "_" {
			visit(parts(func(whole value) value { return f.field(whole, i) }))
		}
	}
}

func (f *function) interfaceEquality() string {
	return f.dispatch("equal any", "equal_any", signatureOf(boolType, anyType, anyType), dispatcher{
		applies: types.Comparable,
		arm: func(f *function, x value, y []value) {
			f.line("return %s;", both(f.holds(y[0], x.typ), f.equal(x, f.unbox(y[0], x.typ), token.EQL)).text)
		},
		otherwise: func(f *function, pair []value) {
			f.line(`if (%[1]s.type && %[1]s.type == %s.type) go_fail("runtime error: comparing uncomparable type");`,
				pair[0].text, pair[1].text)
			f.line("return %s.type == %s.type;", pair[0].text, pair[1].text)
		},
	})
}

// writeHash is the body of rt.Hash.
func writeHash(f *function, parameters []value) {
	hashOf := func(f *function, v value) value { return f.callLibrary("rt", "Hash", []types.Type{v.typ}, v) }
	switch key := parameters[0]; {
	case is(key.typ, types.IsString):
		f.line("return go_hash_string(%s);", key.text)
	case is(key.typ, types.IsFloat):
		f.line("return go_mix(0, go_bits64(%s + 0.0));", key.text) // -0 equals 0
	case has[*types.Pointer](key.typ):
		f.line("return go_mix(0, (uintptr_t)%s);", key.text)
	case is(key.typ, types.IsInteger|types.IsBoolean):
		f.line("return go_mix(0, (u64)%s);", key.text)
	case types.IsInterface(key.typ):
		f.finish(f.invoke(uint64Type, f.dispatch("hash any", "hash_any", signatureOf(uint64Type, anyType), dispatcher{
			applies: types.Comparable,
			arm:     func(f *function, concrete value, _ []value) { f.finish(hashOf(f, concrete)) },
			otherwise: func(f *function, parameters []value) {
				f.line(`if (%s.type) go_fail("runtime error: hash of unhashable type");`, parameters[0].text)
				f.line("return 0;")
			},
		}), key))
	default:
		hash := f.spill(f.zero(uint64Type))
		f.eachPart(parameters, func(part []value) {
			f.line("%s = go_mix(%[1]s, %s);", hash.text, hashOf(f, part[0]).text)
		})
		f.finish(hash)
	}
}
