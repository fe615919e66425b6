package lower

import (
	"go/token"
	"go/types"
	"strconv"
)

// generators write the bodies that the overlay leaves out, since each depends on a type.
func generators() map[string]func(*function, []value) {
	return map[string]func(*function, []value){
		"Hash": writeHash, "printValue": writePrint, "scanValue": writeScan,
		"isString": writeIsString, "compareKeys": writeCompare,
	}
}

func (f *function) callFmt(name string, typeArguments []types.Type, arguments ...value) {
	f.line("%s;", f.callLibrary("fmt", name, typeArguments, arguments...).text)
}

func boolean(b bool) value { return raw(strconv.FormatBool(b)) }

// isBigInt reports the one type whose own Format and Scan methods are honoured, through the overlay.
func isBigInt(typ types.Type) bool { return types.TypeString(typ, nil) == "*math/big.Int" }

func writePrint(f *function, parameters []value) {
	v := parameters[0]
	if types.IsInterface(v.typ) {
		printNil := f.callLibrary("fmt", "printNil", nil)
		f.finish(f.invoke(nil, f.dispatch("print any", "print_any", signatureOf(nil, anyType), dispatcher{
			applies: f.isOpened,
			arm: func(f *function, concrete value, _ []value) {
				f.finish(f.callLibrary("fmt", "printValue", []types.Type{concrete.typ}, concrete))
			},
			otherwise: func(f *function, _ []value) { f.line("%s;", printNil.text) },
		}), f.box(v, anyType)))
		return
	}
	if isBigInt(v.typ) {
		f.callFmt("printBig", []types.Type{v.typ}, v)
		return
	}
	f.refuseMethod(v.typ, "Format")
	f.printByMethod(v)
	name := f.text(nameAtRunTime(v.typ))
	switch typ := v.typ.Underlying().(type) {
	case *types.Basic:
		f.printBasic(v, name)
	case *types.Array, *types.Slice:
		if has[*types.Array](typ) {
			v = f.view(v, types.NewSlice(element(typ)))
		}
		if f.ctype(element(typ)) == "u8" {
			f.callFmt("printBytes", []types.Type{element(typ)}, v)
		} else {
			f.callFmt("printSlice", []types.Type{element(typ)}, v)
		}
	case *types.Map:
		f.callFmt("printMap", []types.Type{typ.Key(), typ.Elem()}, v)
	case *types.Struct:
		f.callFmt("open", nil, f.text("{"))
		for i := range typ.NumFields() {
			field := typ.Field(i)
			f.callFmt("printField", []types.Type{field.Type()}, f.field(v, i),
				f.text(field.Name()+":"), boolean(i == 0), boolean(field.Exported()))
		}
		f.callFmt("finish", nil, f.text("}"))
	default:
		if pointer, ok := typ.(*types.Pointer); ok && f.isWorthPrinting(pointer.Elem()) {
			f.callFmt("printPointer", []types.Type{pointer.Elem()}, v)
		} else {
			f.callFmt("printAddress", nil, f.equal(v, value{typ: types.Typ[types.UntypedNil]}, token.EQL))
		}
	}
}

// isWorthPrinting reports a composite value that a pointer is followed to. The
// insides of the library's own structs are not Go's, so they are left out.
func (f *function) isWorthPrinting(typ types.Type) bool {
	named, ok := types.Unalias(typ).(*types.Named)
	if ok && named.Obj().Pkg() != f.Main.Types && has[*types.Struct](typ) {
		return false
	}
	return has[*types.Struct](typ) || has[*types.Array](typ) || has[*types.Slice](typ) || has[*types.Map](typ)
}

// refuseMethod refuses a fmt.Formatter or a fmt.Scanner, which fmt here would not call.
func (t *translator) refuseMethod(typ types.Type, name string) {
	method := types.NewMethodSet(typ).Lookup(nil, name)
	if method == nil {
		return
	}
	if parameters := method.Type().(*types.Signature).Params(); parameters.Len() == 2 &&
		parameters.At(0).Type() == types.Typ[types.Invalid] {
		if method.Obj().Pkg() == t.Main.Types {
			t.at = method.Obj().Pos()
		}
		t.refuse("a %s method for fmt", name)
	}
}

func (f *function) printByMethod(v value) {
	for _, name := range []string{"Error", "String"} {
		selection := types.NewMethodSet(v.typ).Lookup(nil, name)
		if selection == nil || !types.Identical(selection.Type(), signatureOf(stringType)) {
			continue
		}
		f.when(f.callLibrary("fmt", "wantsMethod", nil), func() {
			if has[*types.Pointer](v.typ) && !wantsPointer(selection.Obj()) {
				f.when(not(v), func() { f.finish(f.callLibrary("fmt", "printAddress", nil, boolean(true))) })
			}
			receiver, method := f.receiver(v, selection.Obj())
			f.finish(f.callLibrary("fmt", "printString", nil, f.callMethod(receiver, method), f.text("")))
		})
		return
	}
}

func (f *function) floatBits(typ types.Type) value {
	return number(map[string]int64{"float": 32, "double": 64}[f.ctype(typ)])
}

func (f *function) printBasic(v, name value) {
	switch {
	case is(v.typ, types.IsBoolean):
		f.callFmt("printBool", nil, v, name)
	case is(v.typ, types.IsString):
		f.callFmt("printString", nil, v, name)
	case is(v.typ, types.IsComplex):
		f.callFmt("printComplex", nil, f.resized(v, complex128Type), f.floatBits(partOf(v.typ)), name)
	case is(v.typ, types.IsFloat):
		f.callFmt("printFloat", nil, v, f.floatBits(v.typ), name)
	default:
		f.callFmt("printInteger", nil, f.cast(v, uint64Type), boolean(!is(v.typ, types.IsUnsigned)), name)
	}
}

func writeIsString(f *function, parameters []value) {
	f.finish(f.invoke(boolType, f.dispatch("is string", "is_string", signatureOf(boolType, anyType), dispatcher{
		applies:   func(typ types.Type) bool { return is(typ, types.IsString) },
		arm:       func(f *function, _ value, _ []value) { f.line("return true;") },
		otherwise: func(f *function, _ []value) { f.line("return false;") },
	}), parameters...))
}

// scannerFor names the routine that reads into a pointer, or is "".
func scannerFor(target types.Type) string {
	switch typ := element(target); {
	case isBigInt(target):
		return "scanBig"
	case !has[*types.Pointer](target) || types.NewMethodSet(target).Lookup(nil, "Scan") != nil:
	case is(typ, types.IsInteger):
		return "scanInteger"
	case is(typ, types.IsFloat):
		return "scanFloat"
	case is(typ, types.IsComplex):
		return "scanComplex"
	case is(typ, types.IsBoolean):
		return "scanBool"
	case is(typ, types.IsString) || has[*types.Slice](typ) && types.Identical(element(typ), types.Typ[types.Byte]):
		return "scanWord"
	}
	return ""
}

// scan calls that routine. plain says that the verb is %v.
func (f *function) scan(target value, plain bool) value {
	name, typ := scannerFor(target.typ), element(target.typ)
	switch {
	case name == "scanBig":
		typ = target.typ
	case name == "scanInteger" && plain:
		name = "scanPlainInteger"
	case name == "scanFloat":
		return f.callLibrary("fmt", name, []types.Type{typ}, target, f.floatBits(typ))
	case name == "scanComplex":
		return f.callLibrary("fmt", name, []types.Type{typ}, target, f.floatBits(partOf(typ)))
	}
	return f.callLibrary("fmt", name, []types.Type{typ}, target)
}

func writeScan(f *function, parameters []value) {
	scanNothing := f.callLibrary("fmt", "scanNothing", nil)
	f.finish(f.invoke(nil, f.dispatch("scan any", "scan_any", signatureOf(nil, anyType), dispatcher{
		applies: func(typ types.Type) bool {
			if !isBigInt(typ) && f.isOpened(typ) {
				f.refuseMethod(typ, "Scan")
			}
			return scannerFor(typ) != "" && f.isOpened(typ)
		},
		arm:       func(f *function, target value, _ []value) { f.finish(f.scan(target, false)) },
		otherwise: func(f *function, _ []value) { f.line("%s;", scanNothing.text) },
	}), parameters...))
}

// writeCompare orders the keys of a map that is printed.
func writeCompare(f *function, pair []value) {
	switch typ := pair[0].typ; {
	case has[*types.Basic](typ) && !is(typ, types.IsComplex):
		f.line("return (%s) - (%s);", f.binary(token.GTR, pair[0], pair[1], nil).text,
			f.binary(token.LSS, pair[0], pair[1], nil).text)
	case holdsParts(typ) || is(typ, types.IsComplex):
		f.eachPart(pair, func(parts []value) {
			order := f.spill(f.callLibrary("fmt", "compareKeys", []types.Type{parts[0].typ}, parts...))
			f.when(order, func() { f.finish(order) })
		})
		f.line("return 0;")
	default:
		f.line(`go_fail("printing a map with keys of this type is not translated");`)
	}
}
