package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A capture is something that a closure carries.
type capture struct {
	name  string
	value value
}

// closure makes a function value. Its body is given its own copies of the captures.
func (f *function) closure(name string, pos token.Pos, signature *types.Signature, captures []capture,
	escapes bool, body func(inner *function, captured, parameters []value)) (code string, env value) {
	var fields []*types.Var
	var carried []value
	for i, each := range captures {
		if slices.ContainsFunc(fields, func(field *types.Var) bool { return field.Name() == each.name }) {
			each.name += fmt.Sprint(i)
		}
		fields, carried = append(fields, types.NewField(token.NoPos, f.Main.Types, each.name, each.value.typ, false)),
			append(carried, each.value)
	}
	inner := f.newFunction(f.pkg, f.binding)
	inner.name, inner.remarks = f.global(name), f.remarks
	envType := types.NewNamed(types.NewTypeName(token.NoPos, f.Main.Types, inner.name+"_env", nil),
		types.NewStruct(fields, nil), nil)
	isOnePointer := len(captures) == 1 && has[*types.Pointer](carried[0].typ) // it then is the environment
	if env = raw("NULL"); isOnePointer {
		env = carried[0]
	} else if len(captures) > 0 && escapes {
		env = f.onHeap(f.aggregate(envType, carried...))
	} else if len(captures) > 0 {
		env = f.address(f.spill(f.aggregate(envType, carried...)))
	}
	envName := inner.fresh("env")
	f.add(pos, inner.write(signature, envName, func(parameters []value) {
		var captured []value
		for i, each := range captures {
			var stored value
			if isOnePointer {
				stored = f.cast(raw(envName), each.value.typ)
			} else {
				stored = f.field(f.pointee(f.cast(raw(envName), types.NewPointer(envType))), i)
			}
			captured = append(captured, variableOf(inner.fresh(each.name), each.value.typ))
			inner.line("%s = %s;", f.declare(stored.typ, captured[i].text), stored.text)
		}
		body(inner, captured, parameters)
	}))
	return inner.name, env
}

// enclose makes a closure of a piece of source, with the variables that it uses.
func (f *function) enclose(name string, source ast.Node, signature *types.Signature,
	escapes bool, body func(inner *function, parameters []value)) value {
	var free []*types.Var
	var captures []capture
	for node := range ast.Preorder(source) {
		ident, _ := node.(*ast.Ident)
		variable, _ := f.info.Uses[ident].(*types.Var)
		if local, outer := f.locals[variable]; outer && !slices.Contains(free, variable) {
			if f.factsOf(f.info, variable).shared {
				local = f.address(local)
			}
			free, captures = append(free, variable), append(captures, capture{variable.Name(), local})
		}
	}
	code, env := f.closure(name, source.Pos(), signature, captures,
		escapes, func(inner *function, captured, parameters []value) {
			for i, variable := range free {
				if inner.locals[variable] = captured[i]; f.factsOf(f.info, variable).shared {
					inner.locals[variable] = f.pointee(captured[i])
				}
			}
			body(inner, parameters)
		})
	return f.aggregate(f.binding.apply(signature), raw(code), env)
}

func (f *function) functionLiteral(literal *ast.FuncLit) value {
	name, signature := "func", f.info.TypeOf(literal).(*types.Signature)
	if assignment, ok := f.parent[literal].(*ast.AssignStmt); ok && len(assignment.Lhs) == 1 {
		name = word(types.ExprString(assignment.Lhs[0]))
	}
	return f.enclose(strings.TrimSuffix(f.name, "_")+"_"+name, literal,
		signature, f.escapes(f.info, literal), func(inner *function, _ []value) {
			inner.body(literal.Body, signature)
		})
}

// adapter makes a function value of something that is not a closure.
func (f *function) adapter(name string, typ types.Type, captures []capture,
	call func(inner *function, captured, parameters []value) value) value {
	signature := typ.Underlying().(*types.Signature)
	outer := f.newFunction(f.Package("rt"), nil) // its types are substituted already
	outer.out, outer.scopes = f.out, f.scopes
	code, env := outer.closure(name+"_value", token.NoPos,
		signatureOf(signature.Results(), typesOf(signature.Params())...),
		captures, true, func(inner *function, captured, parameters []value) {
			inner.finish(call(inner, captured, parameters))
		})
	return f.aggregate(typ, raw(code), env)
}

func (f *function) functionValue(e ast.Expr) value {
	object, arguments := f.staticFunction(e)
	name := f.instance(object, arguments)
	made := f.once("value of "+name, func() string {
		return f.adapter(name, f.typeOf(e), nil, func(_ *function, _, parameters []value) value {
			return f.invoke(nil, name, parameters...)
		}).braces
	})
	return f.aggregate(f.typeOf(e), raw(made[1:len(made)-1]))
}

// methodValue binds a receiver now, as x.M does.
func (f *function) methodValue(e *ast.SelectorExpr) value {
	receiver, method := f.receiver(f.expr(e.X), f.info.Selections[e].Obj())
	if types.IsInterface(receiver.typ) {
		receiver = f.spill(receiver)
		f.line("if (!%s.type) go_nil();", receiver.text)
	}
	return f.adapter(e.Sel.Name, f.typeOf(e), []capture{{"receiver", receiver}},
		func(inner *function, captured, parameters []value) value {
			return inner.callMethod(captured[0], method, parameters...)
		})
}

func (f *function) methodExpression(e *ast.SelectorExpr) value {
	return f.adapter(e.Sel.Name, f.typeOf(e), nil, func(inner *function, _, parameters []value) value {
		receiver, method := inner.receiver(parameters[0], f.info.Selections[e].Obj())
		return inner.callMethod(receiver, method, parameters[1:]...)
	})
}

// deferStatement evaluates the function and its arguments now, and the call later.
func (f *function) deferStatement(s *ast.DeferStmt) {
	if slices.ContainsFunc(f.targets, func(t *target) bool { return t.yields }) {
		f.note("a defer inside a range over a function")
	}
	operands := slices.Clone(s.Call.Args)
	if object, _ := f.staticFunction(s.Call.Fun); object == nil && !f.info.Types[s.Call.Fun].IsBuiltin() {
		function := s.Call.Fun
		// A pointer that is the receiver as it stands needs no method value.
		if method, ok := function.(*ast.SelectorExpr); ok && f.info.Selections[method] != nil &&
			f.info.Selections[method].Kind() == types.MethodVal &&
			len(f.info.Selections[method].Index()) == 1 && has[*types.Pointer](f.typeOf(method.X)) &&
			wantsPointer(f.info.Selections[method].Obj()) {
			function = method.X
		}
		operands = slices.Insert(operands, 0, function)
	}
	operands = slices.DeleteFunc(operands, func(e ast.Expr) bool {
		return f.info.Types[e].IsNil() || f.info.Types[e].Value != nil
	})
	var captures []capture
	for i, v := range f.operands(operands...) {
		captures = append(captures, capture{fmt.Sprint("operand", i), v})
	}
	// In the function's own block it is reached once, and that block lasts until the call is made.
	isOnce := len(f.scopes) == 1 && !f.jumps
	code, env := f.closure(strings.TrimSuffix(f.name, "_")+"_deferred", s.Pos(),
		signatureOf(nil), captures, !isOnce, func(inner *function, captured, _ []value) {
			for i, e := range operands {
				inner.given[e] = captured[i]
			}
			inner.callStatement(s.Call)
		})
	if isOnce {
		f.line("GO_DEFER(%s, %s, %s);", f.fresh("deferred"), code, env.text)
	} else {
		f.line("%s;", f.invoke(nil, "go_defer", raw(code), env).text)
	}
}
