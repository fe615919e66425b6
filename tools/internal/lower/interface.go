package lower

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"

	c "example.com/judgekit/tools/internal/csource"
)

// The whole program is known, so interfaces need no method tables: each use of
// one is a dispatcher, a function that tests for each type that can be in it.
type dynamic struct {
	types []types.Type // those put into any interface
	// opened holds the types, concrete or not, that are converted to the empty
	// interface. Only they can reach fmt.
	opened      []types.Type
	dispatchers []*dispatcher
}

type dispatcher struct {
	*function
	made       *c.Function
	parameters []value
	at         token.Pos
	applies    func(types.Type) bool
	arm        func(f *function, concrete value, rest []value)
	otherwise  func(f *function, parameters []value)
	covered    []types.Type
}

func includes(list []types.Type, typ types.Type) bool {
	return slices.ContainsFunc(list, func(other types.Type) bool { return types.Identical(other, typ) })
}

var goSpellings = regexp.MustCompile(`\b(byte|rune|any)\b|interface\{\}`)

// nameAtRunTime is what %T prints.
func nameAtRunTime(typ types.Type) string {
	return goSpellings.ReplaceAllStringFunc(types.TypeString(typ, (*types.Package).Name), func(name string) string {
		return map[byte]string{'b': "uint8", 'r': "int32", 'a': "interface {}", 'i': "interface {}"}[name[0]]
	})
}

func (t *translator) descriptor(typ types.Type) string {
	return t.once("descriptor"+t.id(typ), func() string {
		name, size := t.global("type_"+t.mangle(typ)), "0"
		if has[*types.Slice](typ) {
			size = "sizeof(" + t.ctype(element(typ)) + ")"
		}
		t.file.Library.Globals = append(t.file.Library.Globals,
			c.Stmt{Text: "static const go_type " + name + " = {" + quote(nameAtRunTime(typ)) + ", " + size + "};"})
		return name
	})
}

func (t *translator) box(v value, to types.Type) value {
	if to.Underlying().(*types.Interface).NumMethods() == 0 && !includes(t.dynamic.opened, v.typ) {
		t.dynamic.opened = append(t.dynamic.opened, v.typ)
	}
	if types.IsInterface(v.typ) {
		return v.as(to)
	}
	if !includes(t.dynamic.types, v.typ) {
		t.dynamic.types = append(t.dynamic.types, v.typ)
	}
	if !fitsInInterface(v.typ) {
		pointer := t.onHeap(v)
		return t.invoke(to, "GO_BOX", raw(t.descriptor(v.typ)), t.typeName(pointer.typ), pointer)
	}
	return t.invoke(to, "GO_BOX", raw(t.descriptor(v.typ)), t.typeName(v.typ), v)
}

// unbox takes a value out of an interface that is known to hold it.
func (t *translator) unbox(x value, to types.Type) value {
	if types.IsInterface(to) {
		return t.box(x, to)
	}
	if pointer := types.NewPointer(to); !fitsInInterface(to) {
		return t.pointee(t.invoke(pointer, "GO_UNBOX", t.typeName(pointer), x))
	}
	return t.invoke(to, "GO_UNBOX", t.typeName(to), x)
}

func fitsInInterface(typ types.Type) bool { return sizeOf(typ) <= 24 }

// isOpened reports whether a concrete type may be in an empty interface.
func (t *translator) isOpened(typ types.Type) bool {
	return slices.ContainsFunc(t.dynamic.opened, func(other types.Type) bool {
		contract, isInterface := under[*types.Interface](other)
		return types.Identical(other, typ) ||
			isInterface && contract.NumMethods() > 0 && types.Implements(typ, contract)
	})
}

// holds tests an interface for a type, or for nil.
func (f *function) holds(x value, typ types.Type) value {
	dynamic := x.member("type", nil)
	contract, isInterface := under[*types.Interface](typ)
	switch {
	case typ == types.Typ[types.UntypedNil]:
		return infix(token.EQL, dynamic, raw("NULL"))
	case !isInterface:
		return infix(token.EQL, dynamic, raw("&"+f.descriptor(typ)))
	}
	return f.invoke(boolType, f.dispatch("is"+f.id(typ), "is_"+f.mangle(typ), signatureOf(boolType, anyType), dispatcher{
		applies:   func(concrete types.Type) bool { return types.Implements(concrete, contract) },
		arm:       func(f *function, _ value, _ []value) { f.line("return true;") },
		otherwise: func(f *function, _ []value) { f.line("return false;") },
	}), x)
}

func (t *translator) methodDispatcher(typ types.Type, method *types.Func) string {
	contract := typ.Underlying().(*types.Interface)
	signature := signatureOf(method.Signature().Results(),
		append([]types.Type{anyType}, typesOf(method.Signature().Params())...)...)
	return t.dispatch("method "+method.Id()+t.id(typ),
		t.mangle(typ)[:min(24, len(t.mangle(typ)))]+"_"+method.Name(), signature, dispatcher{
			applies: func(concrete types.Type) bool { return types.Implements(concrete, contract) },
			arm: func(f *function, concrete value, rest []value) {
				receiver, method := f.receiver(concrete, method)
				f.finish(f.callMethod(receiver, method, rest...))
			},
			otherwise: func(f *function, _ []value) { f.line("go_nil();") },
		})
}

// dispatch names a dispatcher, whose first parameter is the interface.
func (t *translator) dispatch(key, name string, signature *types.Signature, d dispatcher) string {
	return t.once(key, func() string {
		d.function, d.at = t.newFunction(t.Package("rt"), nil), t.at
		d.name = t.global(name)
		d.made = d.write(signature, "", func(parameters []value) { d.parameters = parameters })
		t.dynamic.dispatchers = append(t.dynamic.dispatchers, &d)
		t.later(func() {}) // so that the search goes round again
		return d.name
	})
}

// extendDispatchers adds the arms that are missing, which may ask for more code.
func (t *translator) extendDispatchers() {
	for _, d := range t.dynamic.dispatchers {
		for _, typ := range t.dynamic.types {
			t.attempt(func() {
				if !includes(d.covered, typ) && d.applies(typ) {
					t.at, d.covered = d.at, append(d.covered, typ)
					d.when(d.holds(d.parameters[0], typ), func() {
						d.arm(d.function, t.unbox(d.parameters[0], typ), d.parameters[1:])
					})
					t.later(func() {})
				}
			})
		}
	}
}

func (t *translator) finishDispatchers() {
	for _, d := range t.dynamic.dispatchers {
		d.otherwise(d.function, d.parameters)
		d.made.Body = d.out
		d.add(token.NoPos, d.made)
	}
}
