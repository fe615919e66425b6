package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	c "example.com/judgekit/tools/internal/csource"
	"example.com/judgekit/tools/internal/load"
)

// A function is one C function, being written.
type function struct {
	*translator
	pkg     *load.Package
	info    *types.Info
	binding *binding
	name    string
	remarks *remarks

	out      []c.Stmt
	locals   map[*types.Var]value
	counters map[types.Object]span
	scopes   []map[string]bool
	// given holds expressions that were evaluated already, as defer's are.
	given         map[ast.Expr]value
	hoisting      bool
	setsUpLibrary bool // it initialises a library's variable, so it runs once
	temps         int

	results *types.Tuple // with the binding applied
	named   []value      // its results, if they have names
	pending string       // marks the deferred calls of its callers, if it defers any
	// jumps says that a goto may pass a temporary, which C++ allows only with no initialiser.
	jumps   bool
	targets []*target
	labels  int
}

func (t *translator) newFunction(pkg *load.Package, b *binding) *function {
	return &function{translator: t, pkg: pkg, info: pkg.Info, binding: b, name: "start",
		locals: map[*types.Var]value{}, counters: map[types.Object]span{},
		scopes: []map[string]bool{{}}, given: map[ast.Expr]value{}}
}

func (f *function) typeOf(e ast.Expr) types.Type {
	return types.Default(f.binding.apply(f.info.TypeOf(e)))
}

// visit notes the author's code that is being lowered, for a refusal.
func (f *function) visit(node ast.Node) {
	if f.pkg == f.Main {
		f.at = node.Pos()
	}
}

func (f *function) line(format string, values ...any) {
	f.out = append(f.out, c.Stmt{Text: fmt.Sprintf(format, values...)})
}

// block collects the statements that write makes, in a scope of their own.
func (f *function) block(write func()) []c.Stmt {
	outer := f.out
	f.out, f.scopes = nil, append(f.scopes, map[string]bool{})
	write()
	inner := f.out
	f.out, f.scopes = outer, f.scopes[:len(f.scopes)-1]
	return inner
}

// aside collects statements without opening a scope.
func (f *function) aside(write func()) []c.Stmt {
	outer := f.out
	f.out = nil
	write()
	inner := f.out
	f.out = outer
	return inner
}

func (f *function) when(condition value, write func()) {
	body := f.block(write)
	f.out = append(f.out, c.Block("if ("+condition.text+")", body))
}

// fresh returns a local name that hides nothing, since in C a new variable is
// in scope in its own initialiser.
func (f *function) fresh(base string) string {
	base = cName(base)
	name := base
	for i := 2; f.taken[name] && !slices.Contains(linked, name) ||
		slices.ContainsFunc(f.scopes, func(scope map[string]bool) bool { return scope[name] }); i++ {
		name = fmt.Sprint(strings.TrimSuffix(base, "_"), "_", i)
	}
	f.scopes[len(f.scopes)-1][name] = true
	return name
}

func (f *function) temporary() string {
	for f.temps++; f.spoken[fmt.Sprint("t", f.temps)]; {
		f.temps++
	}
	return f.fresh(fmt.Sprint("t", f.temps))
}

// spill evaluates a value now, into a temporary.
func (f *function) spill(v value) value {
	name := f.temporary()
	f.noteSize(v.typ)
	if f.jumps {
		f.line("%s;", f.declare(v.typ, name))
		f.line("%s = %s;", name, v.text)
	} else {
		f.line("%s = %s;", f.declare(v.typ, name), v.initialiser())
	}
	return value{text: name, typ: v.typ, notNil: v.notNil, isName: true, isTemporary: true}
}

func (f *function) store(location, v value) {
	f.line("%s = %s;", location.text, f.convert(v, location.typ).text)
}

func (f *function) discard(v value) {
	if !v.constant && !v.isName && !v.isResult {
		f.line("(void)%s;", v.within(unary))
	}
}

// define declares a local variable with its first value.
func (f *function) define(variable *types.Var, first value) {
	typ := f.binding.apply(variable.Type())
	if first = f.convert(first, typ); variable.Name() == "_" {
		f.discard(first)
		return
	}
	local := variableOf(f.fresh(variable.Name()), typ)
	if f.factsOf(f.info, variable).boxed || first.braces == "{}" && sizeOf(typ) >= largeLocal {
		first = f.onHeap(first)
		f.line("%s = %s;", f.declare(first.typ, local.text), first.text)
		local = f.pointee(local.as(first.typ))
	} else {
		f.noteSize(typ)
		f.line("%s = %s;", f.declare(typ, local.text), first.initialiser())
	}
	f.locals[variable] = local
}

// From this size a zero local is on the heap, as in Go. There the part that is
// never touched costs nothing, and the collector knows whether to scan it.
const largeLocal = 128 << 10

// noteSize notes a value that the system's stack may have no room for, where a few dozen are on it.
func (t *translator) noteSize(typ types.Type) {
	if tuple, isTuple := typ.(*types.Tuple); isTuple {
		for _, part := range typesOf(tuple) {
			t.noteSize(part)
		}
	} else if has[*types.Array](typ) || has[*types.Struct](typ) {
		t.file.HasLargeValues = t.file.HasLargeValues || sizeOf(typ) > 16<<10
	}
}

// instance returns the C name of a function, for some type arguments.
func (t *translator) instance(object *types.Func, arguments []types.Type) string {
	return t.once(fmt.Sprintf("function %p%s", object, t.id(arguments...)), func() string {
		name := t.nameOf(object, arguments)
		t.later(func() {
			d := t.lookUp(object)
			f, written := t.newFunction(d.pkg, bind(object, arguments)), d.node.(*ast.FuncDecl)
			f.name = name
			f.visit(written)
			t.prepare(written)
			if d.pkg == t.Main {
				f.remarks = &remarks{groups: slices.DeleteFunc(slices.Clone(d.pkg.Files[0].Comments),
					func(group *ast.CommentGroup) bool {
						return group.Pos() < written.Pos() || group.Pos() > written.End()
					})}
			}
			made := f.write(object.Signature(), "", func(parameters []value) {
				if written.Body != nil {
					f.body(written.Body, object.Signature())
				} else if generate := generators()[object.Name()]; generate != nil && d.pkg != t.Main {
					generate(f, parameters)
				} else {
					t.refuse("%s, which has no Go body", object.FullName())
				}
			})
			if d.pkg == t.Main {
				made.Doc = comments(d.doc)
			}
			f.add(written.Pos(), made)
		})
		return name
	})
}

func (f *function) add(pos token.Pos, made *c.Function) {
	if f.pkg == f.Main {
		f.ownFunctions = append(f.ownFunctions, placed[*c.Function]{pos, made})
	} else {
		f.file.Library.Functions = append(f.file.Library.Functions, made)
	}
}

// write makes the C function. A closure's first parameter is named env.
func (f *function) write(signature *types.Signature, env string, body func(parameters []value)) *c.Function {
	variables := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		variables = slices.Insert(variables, 0, signature.Recv())
	}
	var declared []string
	var parameters []value
	if env != "" {
		declared = append(declared, "void *"+env)
	}
	for _, variable := range variables {
		parameter := variableOf("", f.binding.apply(variable.Type()))
		base := cmp.Or(strings.TrimLeft(variable.Name(), "_"), "unused")
		if boxed := f.factsOf(f.info, variable).boxed; boxed {
			parameter.text = f.fresh(base + "_given")
			f.define(variable, parameter)
		} else {
			parameter.text = f.fresh(base)
			// A library's nil receiver is left to the processor to catch.
			parameter.notNil = f.pkg != f.Main && variable == signature.Recv() && !f.factsOf(f.info, variable).assigned
			f.locals[variable] = parameter
		}
		f.noteSize(parameter.typ)
		declared, parameters = append(declared, f.declare(parameter.typ, parameter.text)), append(parameters, parameter)
	}
	f.results = f.binding.apply(signature.Results()).(*types.Tuple)
	f.noteSize(f.results)
	body(parameters)
	head := fmt.Sprintf("%s(%s)", f.name, cmp.Or(strings.Join(declared, ", "), "void"))
	if f.pkg != f.Main && len(f.out) < 12 {
		return &c.Function{Name: f.name, Signature: "static inline " + f.declare(f.results, head), Body: f.out}
	}
	return &c.Function{Name: f.name, Signature: "static " + f.declare(f.results, head), Body: f.out}
}

// inspectOwn visits a body's nodes, but not those of the closures in it.
func inspectOwn(body ast.Node, visit func(ast.Node)) {
	ast.Inspect(body, func(node ast.Node) bool {
		_, isLiteral := node.(*ast.FuncLit)
		if node != nil {
			visit(node)
		}
		return !isLiteral
	})
}

func (f *function) findJumps(body ast.Node) {
	inspectOwn(body, func(node ast.Node) {
		branch, ok := node.(*ast.BranchStmt)
		f.jumps = f.jumps || ok && (branch.Tok == token.GOTO || branch.Tok == token.FALLTHROUGH)
	})
}

func (f *function) body(body *ast.BlockStmt, signature *types.Signature) {
	for variable := range signature.Results().Variables() {
		if first := f.zero(f.binding.apply(variable.Type())); variable.Name() == "_" {
			f.named = append(f.named, f.spill(first))
		} else if variable.Name() != "" {
			f.define(variable, first)
			f.named = append(f.named, f.locals[variable])
		}
	}
	inspectOwn(body, func(node ast.Node) {
		if _, ok := node.(*ast.DeferStmt); ok && f.pending == "" {
			f.pending = f.fresh("deferred_before")
			f.line("go_deferred *%s = go_pending;", f.pending)
		}
	})
	f.findJumps(body)
	f.statements(body.List, body.Rbrace)
	if last := len(body.List) - 1; last >= 0 {
		if _, returns := body.List[last].(*ast.ReturnStmt); returns {
			return
		}
	}
	if f.results.Len() > 0 {
		f.line("__builtin_unreachable();")
	} else {
		f.runDeferred()
	}
}

func (f *function) runDeferred() {
	if f.pending != "" {
		f.line("go_run_deferred(%s);", f.pending)
	}
}

func (f *function) returnStatement(s *ast.ReturnStmt) {
	if slices.ContainsFunc(f.targets, func(t *target) bool { return t.yields }) {
		f.note("a return inside a range over a function")
		return
	}
	values := f.named
	if len(s.Results) > 0 {
		values = f.list(s.Results, f.results.Len())
		for i := range values {
			if values[i] = f.convert(values[i], f.results.At(i).Type()); f.pending != "" {
				values[i] = f.spill(values[i])
			}
		}
		// A deferred call or a closure may see named results.
		if f.named != nil && (f.pending != "" ||
			slices.ContainsFunc(f.named, func(v value) bool { return v.pointer != nil })) {
			for i := range values {
				if f.pending == "" {
					values[i] = f.spill(values[i])
				}
			}
			for i := range values {
				f.store(f.named[i], values[i])
			}
			values = f.named
		}
	}
	f.runDeferred()
	switch len(values) {
	case 0:
		f.line("return;")
	case 1:
		f.line("return %s;", values[0].text)
	default:
		f.line("return %s;", f.aggregate(f.results, values...).text)
	}
}

// finish ends a made-up function with a call, returning its results if it has any.
func (f *function) finish(last value) {
	if f.results.Len() > 0 {
		f.line("return %s;", last.text)
	} else {
		f.line("%s;", last.text)
		f.line("return;")
	}
}

// helper returns the name of a made-up function, written once for its key.
func (t *translator) helper(key, name string, result types.Type,
	parameters []types.Type, body func(f *function, parameters []value)) string {
	return t.once(key, func() string {
		f := t.newFunction(t.Package("rt"), nil)
		f.name = t.global(name)
		t.later(func() {
			f.add(token.NoPos, f.write(signatureOf(result, parameters...), "", func(values []value) {
				body(f, values)
			}))
		})
		return f.name
	})
}

func signatureOf(result types.Type, parameters ...types.Type) *types.Signature {
	results, isTuple := result.(*types.Tuple)
	if !isTuple && result != nil {
		results = types.NewTuple(types.NewParam(token.NoPos, nil, "", result))
	}
	var variables []*types.Var
	for i, typ := range parameters {
		variables = append(variables, types.NewParam(token.NoPos, nil, string(rune('a'+i%26)), typ))
	}
	return types.NewSignatureType(nil, nil, nil, types.NewTuple(variables...), results, false)
}

func typesOf(tuple *types.Tuple) (list []types.Type) {
	for variable := range tuple.Variables() {
		list = append(list, variable.Type())
	}
	return list
}
