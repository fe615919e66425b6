package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"example.com/judgekit/tools/internal/load"
)

// Go makes calls from left to right, and C in any order. Go's compiler also
// reads plain variables after all of a statement's calls, which programs come to
// rely on. So where it could matter, the "ordered" expressions go into
// temporaries, in order, and the reads stay where they are.

// operands lowers expressions whose order C would leave open.
func (f *function) operands(list ...ast.Expr) []value {
	last, unsettled := -1, 0
	for i, e := range list {
		if _, known := f.given[e]; e != nil && !known && !f.stable(e) {
			if unsettled++; f.impure(f.info, e) {
				last = i
			}
		}
	}
	outer, values := f.hoisting, make([]value, len(list))
	for i, e := range list {
		if f.hoisting = outer || i <= last && unsettled > 1; e != nil {
			values[i] = f.expr(e)
		}
	}
	f.hoisting = outer
	return values
}

func (f *function) ordered(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.CallExpr:
		return !f.info.Types[e.Fun].IsType() || has[*types.Slice](f.typeOf(e)) != has[*types.Slice](f.typeOf(e.Args[0]))
	case *ast.BinaryExpr:
		return e.Op == token.LAND || e.Op == token.LOR
	case *ast.SliceExpr, *ast.TypeAssertExpr:
		return true
	}
	return false
}

// isCopiedEarly reports an operand whose address Go's compiler passes to its runtime, and
// so puts in a temporary in its turn: some that become interfaces, and some keys of maps.
func (f *function) isCopiedEarly(e ast.Expr) bool {
	isKey, to := f.role(e)
	if to == nil || f.info.Types[e].Value != nil {
		return false
	}
	typ := f.typeOf(e)
	size, align := load.Sizes.Sizeof(typ), load.Sizes.Alignof(typ)
	if types.IsInterface(to) && !types.IsInterface(typ) {
		byValue := size == align && size > 1 && !holdsPointers(typ) || is(soleComponent(typ), types.IsString) ||
			has[*types.Slice](soleComponent(typ))
		return isKey || !byValue && !f.info.Types[e].Addressable()
	}
	if !isKey {
		return false
	}
	if byValue := isPlainMemory(typ) && (size == 4 || size == 8) || is(soleComponent(typ), types.IsString); byValue {
		return holdsParts(typ)
	}
	return !f.info.Types[e].Addressable()
}

// soleComponent returns the one value that a struct or array holds, or else the type itself.
func soleComponent(typ types.Type) types.Type {
	if fields, ok := under[*types.Struct](typ); ok && fields.NumFields() == 1 {
		return soleComponent(fields.Field(0).Type())
	} else if array, ok := under[*types.Array](typ); ok && array.Len() == 1 {
		return soleComponent(array.Elem())
	}
	return typ
}

// isPlainMemory reports a type whose values are equal just if their bytes are.
func isPlainMemory(typ types.Type) bool {
	switch under := typ.Underlying().(type) {
	case *types.Array:
		return isPlainMemory(under.Elem())
	case *types.Struct:
		size := load.Sizes.Sizeof(typ)
		for field := range under.Fields() {
			if size -= load.Sizes.Sizeof(field.Type()); !isPlainMemory(field.Type()) {
				return false
			}
		}
		return size == 0
	}
	return is(typ, types.IsInteger|types.IsBoolean) || has[*types.Pointer](typ)
}

// role returns the type that an operand is assigned to, if it is, and whether it is a map's key.
func (f *function) role(e ast.Expr) (isKey bool, to types.Type) {
	switch parent := f.parent[e].(type) {
	case *ast.IndexExpr:
		if m, ok := under[*types.Map](f.typeOf(parent.X)); ok && parent.Index == e {
			return true, m.Key()
		}
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, e); i >= 0 && len(parent.Lhs) == len(parent.Rhs) && !isBlank(parent.Lhs[i]) {
			return false, f.typeOf(parent.Lhs[i])
		}
	case *ast.ReturnStmt:
		if len(parent.Results) == f.results.Len() {
			return false, f.results.At(slices.Index(parent.Results, e)).Type()
		}
	case *ast.CallExpr:
		i := slices.Index(parent.Args, e)
		if i < 0 || has[*types.Tuple](f.info.TypeOf(e)) || f.info.Types[e].IsType() {
			break
		} else if f.info.Types[parent.Fun].IsType() {
			return false, f.typeOf(parent)
		}
		if signature, ok := under[*types.Signature](f.typeOf(parent.Fun)); ok {
			last := signature.Params().Len() - 1
			to = signature.Params().At(min(i, last)).Type()
			if signature.Variadic() && i >= last && !parent.Ellipsis.IsValid() {
				to = element(to)
			}
		}
	case *ast.KeyValueExpr:
		return f.roleIn(f.parent[parent].(*ast.CompositeLit), parent, parent.Key == e)
	case *ast.CompositeLit:
		return f.roleIn(parent, e, false)
	}
	return false, to
}

func (f *function) roleIn(literal *ast.CompositeLit, part ast.Expr, isKey bool) (bool, types.Type) {
	typ := f.typeOf(literal)
	if has[*types.Pointer](typ) {
		typ = element(typ)
	}
	fields, isStruct := under[*types.Struct](typ)
	switch pair, keyed := part.(*ast.KeyValueExpr); {
	case isKey && has[*types.Map](typ):
		return true, typ.Underlying().(*types.Map).Key()
	case isKey:
		return false, nil
	case isStruct && keyed:
		return false, f.typeOf(pair.Key)
	case isStruct:
		return false, fields.Field(slices.Index(literal.Elts, part)).Type()
	}
	return false, element(typ)
}

// stable reports an expression that no call can change, and that cannot panic.
func (f *function) stable(e ast.Expr) bool {
	if known := f.info.Types[e]; known.Value != nil || known.IsNil() {
		return true
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.stable(e.X)
	case *ast.Ident:
		variable, ok := f.info.Uses[e].(*types.Var)
		if !ok || isGlobal(variable) {
			return !ok
		}
		facts := f.factsOf(f.info, variable)
		return !facts.addressed && !(facts.shared && facts.assigned)
	case *ast.SelectorExpr:
		selection := f.info.Selections[e]
		return selection != nil && selection.Kind() == types.FieldVal && !selection.Indirect() && f.stable(e.X)
	case *ast.IndexExpr: // as a place to assign to
		assignment, _ := f.parent[e].(*ast.AssignStmt)
		return assignment != nil && assignment.Tok == token.ASSIGN && slices.Contains(assignment.Lhs, ast.Expr(e)) &&
			f.isFixedElement(e, false)
	case *ast.UnaryExpr:
		_, isName := e.X.(*ast.Ident)
		return e.Op == token.AND && isName || e.Op != token.AND && f.stable(e.X)
	case *ast.BinaryExpr:
		mayPanic := slices.Contains([]token.Token{token.QUO, token.REM, token.SHL, token.SHR}, e.Op) &&
			f.info.Types[e.Y].Value == nil
		return !mayPanic && f.stable(e.X) && f.stable(e.Y)
	case *ast.CallExpr:
		return f.info.Types[e.Fun].IsType() && is(f.typeOf(e), types.IsNumeric) && f.stable(e.Args[0])
	case *ast.FuncLit:
		return true
	}
	return false
}

var (
	pureBuiltins   = strings.Fields("len cap min max make new panic")
	pureIntrinsics = strings.Fields("Buffer Frozen Thawed Decode Hash Bits64 TypeName isString")
)

// impure reports whether evaluating a node may change anything.
func (a *analysis) impure(info *types.Info, node ast.Node) (found bool) {
	ast.Inspect(node, func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok && !info.Types[call.Fun].IsType() && info.Types[call].Value == nil {
			if builtin, ok := typeutil.Callee(info, call).(*types.Builtin); ok {
				found = found || !slices.Contains(pureBuiltins, builtin.Name())
			} else {
				found = found || !a.pure(typeutil.StaticCallee(info, call))
			}
		}
		_, isLiteral := node.(*ast.FuncLit)
		return !found && !isLiteral
	})
	return found
}

// pure reports a function that sets only its own variables.
func (a *analysis) pure(function *types.Func) bool {
	if function == nil || a.sources[function.Origin()].node == nil {
		return false
	}
	function = function.Origin()
	if pure, known := a.purity[function]; known {
		return pure
	}
	d := a.sources[function]
	body := d.node.(*ast.FuncDecl).Body
	if path := function.Pkg().Path(); path == "math" || path == "math/bits" || body == nil {
		return body != nil || slices.Contains(pureIntrinsics, function.Name())
	}
	if a.purity[function] = false; hasErrors(d) || a.impure(d.pkg.Info, body) {
		return false
	}
	isLocal := func(target ast.Expr) bool {
		name, ok := target.(*ast.Ident)
		variable, _ := d.pkg.Info.Uses[name].(*types.Var)
		return target == nil || ok && (variable == nil || !isGlobal(variable))
	}
	for node := range ast.Preorder(body) {
		var targets []ast.Expr
		switch node := node.(type) {
		case *ast.AssignStmt:
			targets = node.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{node.X}
		case *ast.RangeStmt:
			targets = []ast.Expr{node.Key, node.Value}
		}
		if rangesOverFunction(d.pkg.Info, node) ||
			slices.ContainsFunc(targets, func(target ast.Expr) bool { return !isLocal(target) }) {
			return false
		}
	}
	a.purity[function] = true
	return true
}

// repeatable returns a value whose text may be written twice.
func (f *function) repeatable(v value) value {
	if v.costly {
		return f.spill(v)
	}
	return v
}

// pinned returns a location that later assignments cannot move.
func (f *function) pinned(location value) value {
	if location.isName || location.pointer != nil && location.pointer.isName {
		return location
	}
	return f.pointee(f.spill(f.address(location)))
}
