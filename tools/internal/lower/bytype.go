package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Most calls of fmt pass plain values, in a constant format if any. Each such call
// becomes a helper that names the routine for each argument's type, so that the
// program carries neither interfaces for them nor the code that reads formats.

var fmtFamily = regexp.MustCompile(`^fmt\.(?:(F?)[Ss]can|([FS]?)[Pp]rint(ln|f)?)$`)

// A step is one call in such a helper, given the helper's values.
type step func(f *function, values []value)

// isRoomForDigits reports a[:0] of an array variable that any number fits in, so that appending one needs no memory.
func (f *function) isRoomForDigits(e ast.Expr) bool {
	slice, _ := e.(*ast.SliceExpr)
	if slice == nil || slice.Low != nil || slice.Slice3 || fmt.Sprint(f.info.Types[slice.High].Value) != "0" {
		return false
	}
	_, isVariable := slice.X.(*ast.Ident)
	array, isArray := under[*types.Array](f.typeOf(slice.X))
	return isVariable && isArray && array.Len() >= 20
}

func (f *function) callByType(callee *types.Func, e *ast.CallExpr) (value, bool) {
	if callee.FullName() == "strconv.AppendInt" && len(e.Args) == 3 && f.isRoomForDigits(e.Args[0]) &&
		fmt.Sprint(f.info.Types[e.Args[2]].Value) == "10" {
		array := f.expr(e.Args[0].(*ast.SliceExpr).X)
		return f.invoke(f.typeOf(e), "go_decimal", f.view(array, f.typeOf(e)), f.expr(e.Args[1])), true
	}
	family := fmtFamily.FindStringSubmatch(callee.FullName())
	if family == nil || e.Ellipsis.IsValid() ||
		slices.ContainsFunc(e.Args, func(a ast.Expr) bool {
			return has[*types.Tuple](f.info.TypeOf(a)) || f.info.Types[a].IsNil()
		}) {
		return value{}, false
	}
	var parameters []types.Type
	for _, argument := range e.Args {
		parameters = append(parameters, f.typeOf(argument))
	}
	first, format, scans := callee.Signature().Params().Len()-1, "", !strings.Contains(callee.Name(), "rint")
	var steps []step
	var ok bool
	switch {
	case scans:
		steps, ok = f.scanSteps(parameters[first:])
	case family[3] != "f":
		steps, ok = f.printSteps(parameters[first:], family[3] == "ln")
	case f.info.Types[e.Args[first-1]].Value != nil:
		format = constant.StringVal(f.info.Types[e.Args[first-1]].Value)
		steps, ok = f.formatSteps(format, parameters[first:])
	}
	if !ok {
		return value{}, false
	}
	name := "fmt_" + callee.Name()
	for _, typ := range parameters[first:] {
		name += "_" + strings.TrimPrefix(f.mangle(typ), "ptr_")
	}
	result := resultOf(callee.Signature())
	helper := f.helper(fmt.Sprint(callee.Name(), f.id(parameters...), " ", format),
		name, result, parameters, func(f *function, values []value) {
			stream := func(standard, kind string) value {
				to := f.Package("io").Types.Scope().Lookup(kind).Type()
				if family[1]+family[2] == "F" {
					return f.convert(values[0], to)
				}
				return f.convert(f.variable(f.Package("os").Types.Scope().Lookup(standard).(*types.Var)), to)
			}
			var start value
			if scans {
				f.callFmt("startScan", nil, stream("Stdin", "Reader"), boolean(false))
			} else {
				start = f.spill(f.callLibrary("fmt", "here", nil))
			}
			for _, step := range steps {
				step(f, values[first:])
			}
			switch {
			case scans:
				f.finish(f.callLibrary("fmt", "finishScan", nil))
			case family[2] == "S":
				f.finish(f.callLibrary("fmt", "takeFrom", nil, start))
			default:
				f.finish(f.callLibrary("fmt", "writeFrom", nil, start, stream("Stdout", "Writer")))
			}
		})
	values := f.operands(e.Args...)
	f.visit(e)
	return f.invoke(result, helper, values...), true
}

func (f *function) scanSteps(targets []types.Type) (steps []step, ok bool) {
	for i, typ := range targets {
		if scannerFor(typ) == "" {
			return nil, false
		}
		steps = append(steps, func(f *function, values []value) { f.line("%s;", f.scan(values[i], true).text) })
	}
	return steps, true
}

func putText(text string) step {
	return func(f *function, _ []value) {
		if text != "" {
			f.callFmt("put", nil, f.text(text))
		}
	}
}

func (f *function) printSteps(values []types.Type, line bool) (steps []step, ok bool) {
	for i, typ := range values {
		if !line && types.IsInterface(typ) && len(values) > 1 { // the spaces depend on what it holds
			return nil, false
		} else if i > 0 && (line || !is(typ, types.IsString) && !is(values[i-1], types.IsString)) {
			steps = append(steps, putText(" "))
		}
		steps = append(steps, putValue(i, typ, "%v"))
	}
	if line {
		steps = append(steps, putText("\n"))
	}
	return steps, true
}

func (f *function) formatSteps(format string, values []types.Type) (steps []step, ok bool) {
	between, next := formatVerb.Split(format, -1), 0
	for i, verb := range formatVerb.FindAllString(format, -1) {
		made := putText("%")
		if verb != "%%" {
			if next == len(values) {
				return nil, false
			}
			made, next = putValue(next, values[next], verb), next+1
		}
		if steps = append(steps, putText(between[i]), made); made == nil {
			return nil, false
		}
	}
	return append(steps, putText(between[len(between)-1])), next == len(values) &&
		!strings.Contains(strings.Join(between, ""), "%")
}

var fixedPoint = regexp.MustCompile(`^%(?:\.(\d\d?))?f$`)

// putValue returns the step that prints the ith value by a verb, or nil if only the general code can.
func putValue(i int, typ types.Type, verb string) step {
	call := func(name string, typeArguments []types.Type, more func(*function) []value) step {
		return func(f *function, values []value) {
			f.callFmt(name, typeArguments, append([]value{values[i]}, more(f)...)...)
		}
	}
	alone := func(*function) []value { return nil }
	switch fixed := fixedPoint.FindStringSubmatch(verb); {
	case types.NewMethodSet(typ).Len() > 0: // fmt may have to call a String method
	case is(typ, types.IsUnsigned) && (verb == "%v" || verb == "%d"):
		return call("putUnsigned", nil, alone)
	case is(typ, types.IsInteger) && (verb == "%v" || verb == "%d"):
		return call("putSigned", nil, alone)
	case is(typ, types.IsInteger) && verb == "%c":
		return call("putRune", nil, alone)
	case is(typ, types.IsString) && (verb == "%v" || verb == "%s"):
		return call("put", nil, alone)
	case types.Identical(typ, types.NewSlice(types.Typ[types.Byte])) && verb == "%s":
		return call("putBytes", nil, alone)
	case is(typ, types.IsFloat) && verb == "%v":
		return call("putFloat", nil, func(f *function) []value {
			return []value{number('g'), number(-1), f.floatBits(typ)}
		})
	case is(typ, types.IsFloat) && fixed != nil:
		places, _ := strconv.ParseInt(cmp.Or(fixed[1], "6"), 10, 64)
		return call("putFloat", nil, func(f *function) []value {
			return []value{number('f'), number(places), f.floatBits(typ)}
		})
	}
	if verb != "%v" {
		return nil
	}
	return call("putValue", []types.Type{typ}, alone)
}
