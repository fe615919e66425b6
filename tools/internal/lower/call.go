package lower

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// staticFunction returns the package-level function that e names, if it does.
func (f *function) staticFunction(e ast.Expr) (*types.Func, []types.Type) {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.staticFunction(e.X)
	case *ast.IndexExpr:
		return f.staticFunction(e.X)
	case *ast.IndexListExpr:
		return f.staticFunction(e.X)
	case *ast.SelectorExpr:
		if f.info.Selections[e] == nil {
			return f.staticFunction(e.Sel)
		}
	case *ast.Ident:
		if object, ok := f.info.Uses[e].(*types.Func); ok {
			return object.Origin(), f.binding.list(f.info.Instances[e].TypeArgs)
		}
	}
	return nil, nil
}

func resultOf(signature *types.Signature) types.Type {
	if signature.Results().Len() == 1 {
		return signature.Results().At(0).Type()
	}
	return signature.Results()
}

func (f *function) call(e *ast.CallExpr) value {
	if known := f.info.Types[e.Fun]; known.IsType() {
		return f.conversion(f.expr(e.Args[0]), f.typeOf(e))
	} else if known.IsBuiltin() {
		return f.builtin(e)
	}
	signature := f.typeOf(e.Fun).Underlying().(*types.Signature)
	if object, arguments := f.staticFunction(e.Fun); object != nil {
		if made, ok := f.callByType(object, e); ok {
			return made
		}
		if f.setsUpLibrary && object.FullName() == "errors.New" {
			return f.box(f.expr(e.Args[0]).as(object.Pkg().Scope().Lookup("standard").Type()), f.typeOf(e))
		}

		_, values := f.arguments(nil, e, signature, object)
		f.visit(e)
		return f.invoke(resultOf(signature), f.callee(object, arguments), values...)
	}
	selector, _ := ast.Unparen(e.Fun).(*ast.SelectorExpr)
	_, given := f.given[e.Fun]
	if !given && f.info.Selections[selector] != nil && f.info.Selections[selector].Kind() == types.MethodVal {
		selected := f.info.Selections[selector].Obj().(*types.Func)
		x, values := f.arguments(selector.X, e, signature, selected.Origin())
		f.visit(e)
		receiver, method := f.receiver(x, selected)
		return f.callMethod(receiver, method, values...)
	}
	closure, values := f.arguments(e.Fun, e, signature, nil)
	return f.callClosure(closure, values...)
}

func (f *function) callClosure(closure value, arguments ...value) value {
	closure = f.repeatable(closure)
	result := resultOf(closure.typ.Underlying().(*types.Signature))
	if len(arguments) == 0 {
		return f.invoke(result, "GO_CALL0", closure)
	}
	return f.invoke(result, "GO_CALL", append([]value{closure}, arguments...)...)
}

var wordStart = regexp.MustCompile(`\B[A-Z]`)

// callee names a function, which may be one of the run-time support's.
func (t *translator) callee(object *types.Func, arguments []types.Type) string {
	written, ok := t.declarations[object].node.(*ast.FuncDecl)
	if ok && written.Body == nil && object.Pkg().Path() == "rt" &&
		generators()[object.Name()] == nil {
		return "go_" + strings.ToLower(wordStart.ReplaceAllString(object.Name(), "_$0"))
	}
	return t.instance(object, arguments)
}

// callLibrary calls a function of the overlay, with arguments of the right types.
func (t *translator) callLibrary(path, name string, typeArguments []types.Type, arguments ...value) value {
	object := t.Package(path).Types.Scope().Lookup(name).(*types.Func)
	return t.invoke(bind(object, typeArguments).apply(resultOf(object.Signature())),
		t.callee(object, typeArguments), arguments...)
}

// arguments lowers a call's arguments, after first, if that is not nil.
func (f *function) arguments(first ast.Expr, e *ast.CallExpr,
	signature *types.Signature, callee *types.Func) (value, []value) {
	values := f.operands(append([]ast.Expr{first}, e.Args...)...)
	head, values := values[0], values[1:]
	if len(values) == 1 && has[*types.Tuple](values[0].typ) {
		values = f.unpack(values[0])
	}
	parameters := typesOf(signature.Params())
	if last := len(parameters) - 1; signature.Variadic() && !e.Ellipsis.IsValid() {
		keeps := callee == nil || f.parameterEscapes(callee, callee.Signature().Params().At(last))
		values = append(values[:last:last], f.variadic(parameters[last], values[last:], keeps))
	}
	for i := range values {
		values[i] = f.convert(values[i], parameters[i])
	}
	return head, values
}

func (f *function) variadic(typ types.Type, values []value, escapes bool) value {
	if len(values) == 0 {
		return f.zero(typ)
	}
	for i := range values {
		values[i] = f.convert(values[i], element(typ))
	}
	if escapes {
		return f.sliceOf(typ, values)
	}
	return f.invoke(typ, "GO_ARGS",
		append([]value{f.typeName(typ), f.typeName(element(typ)), number(int64(len(values)))}, values...)...)
}

// receiver follows embedded fields to what a method is called on. The method
// is looked up again, since x's type may have been a parameter.
func (f *function) receiver(x value, selected types.Object) (value, *types.Func) {
	object, path, _ := types.LookupFieldOrMethod(x.typ, true, selected.Pkg(), selected.Name())
	for _, index := range path[:len(path)-1] {
		x = f.field(x, index)
	}
	switch isPointer := has[*types.Pointer](x.typ); {
	case types.IsInterface(x.typ):
	case wantsPointer(object) && !isPointer:
		x = f.address(x)
	case !wantsPointer(object) && isPointer:
		x = f.dereference(x)
	}
	return x, object.(*types.Func)
}

func (f *function) callMethod(receiver value, method *types.Func, arguments ...value) value {
	name := ""
	if types.IsInterface(receiver.typ) {
		name = f.methodDispatcher(receiver.typ, method)
	} else {
		name = f.instance(method.Origin(), slices.Collect(receiverOf(method).TypeArgs().Types()))
	}
	return f.invoke(resultOf(method.Signature()), name, append([]value{receiver}, arguments...)...)
}

func (f *function) mapCall(m value, name string, arguments ...value) value {
	pointer := types.NewPointer(f.mapStruct(m.typ.Underlying().(*types.Map)))
	method, _, _ := types.LookupFieldOrMethod(pointer, false, nil, name)
	return f.callMethod(m.as(pointer), method.(*types.Func), arguments...)
}

func (f *function) callStatement(e *ast.CallExpr) {
	if v := f.expr(e); f.info.Types[e.Fun].IsBuiltin() && typeutil.Callee(f.info, e).Name() == "copy" {
		f.discard(v)
	} else if v.text != "" {
		f.line("%s;", v.text)
	}
}
