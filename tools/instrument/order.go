package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"example.com/judgekit/tools/internal/load"
)

// Go makes a statement's calls first, and reads its variables last. So in
// "x+1 + f()", to turn x+1 into a call would read x before f can change it.
// An order knows where that would matter.
type order struct {
	info *types.Info
	// shared holds the local variables that a call may change.
	shared map[types.Object]bool
	pure   map[types.Object]bool
	// early holds the expressions that a call with effects follows in their statement.
	early map[ast.Expr]bool
}

func orderOf(p *load.Package) *order {
	o := &order{p.Info, map[types.Object]bool{}, map[types.Object]bool{}, map[ast.Expr]bool{}}
	file := p.Files[0].File
	for _, declaration := range file.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok && f.Body != nil {
			o.pure[p.Info.Defs[f.Name]] = o.changesOnlyItsOwn(f)
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			for inner := range ast.Preorder(n) {
				if name, ok := inner.(*ast.Ident); ok && p.Info.Uses[name] != nil && p.Info.Uses[name].Pos() < n.Pos() {
					o.shared[p.Info.Uses[name]] = true
				}
			}
		case *ast.UnaryExpr:
			if name, ok := ast.Unparen(n.X).(*ast.Ident); ok && n.Op == token.AND {
				o.shared[p.Info.Uses[name]] = true
			}
		case *ast.AssignStmt, *ast.ReturnStmt, *ast.ValueSpec, *ast.SendStmt,
			*ast.IncDecStmt, *ast.ExprStmt, *ast.DeferStmt, *ast.GoStmt,
			*ast.IfStmt, *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.CaseClause:
			o.markEarly(n)
		}
		return true
	})
	return o
}

// expressionsOf lists those of a statement, without those of statements inside it.
func expressionsOf(statement ast.Node) (all []ast.Expr) {
	ast.Inspect(statement, func(n ast.Node) bool {
		if e, ok := n.(ast.Expr); ok {
			all = append(all, e)
		}
		_, isStatement := n.(ast.Stmt)
		return n == statement || !isStatement
	})
	return all
}

func (o *order) markEarly(statement ast.Node) {
	all, last := expressionsOf(statement), token.NoPos
	for _, e := range all {
		if o.isEffect(e) {
			last = max(last, e.End())
		}
	}
	for _, e := range all {
		o.early[e] = e.End() < last && slices.ContainsFunc(all, func(call ast.Expr) bool {
			// A call round it reads it first in any case.
			return call.Pos() >= e.End() && o.isEffect(call)
		})
	}
}

// isEffect reports a call that may change what the caller reads, or a receive.
func (o *order) isEffect(e ast.Expr) bool {
	call, isCall := e.(*ast.CallExpr)
	if !isCall {
		receive, ok := e.(*ast.UnaryExpr)
		return ok && receive.Op == token.ARROW
	}
	if o.info.Types[call.Fun].IsType() {
		return false
	}
	callee := typeutil.Callee(o.info, call)
	if builtin, ok := callee.(*types.Builtin); ok {
		return slices.Contains([]string{"append", "copy", "delete", "clear"}, builtin.Name())
	}
	return callee == nil ||
		!o.pure[callee] && (callee.Pkg() == nil || callee.Pkg().Path() != "math" && callee.Pkg().Path() != "math/bits")
}

func (o *order) hasEffects(e ast.Expr) bool { return slices.ContainsFunc(expressionsOf(e), o.isEffect) }

// changesOnlyItsOwn reports a function such as abs, which assigns to nothing but its own variables.
func (o *order) changesOnlyItsOwn(f *ast.FuncDecl) bool {
	for n := range ast.Preorder(f.Body) {
		var targets []ast.Expr
		switch n := n.(type) {
		case *ast.AssignStmt:
			targets = n.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{n.X}
		case *ast.RangeStmt:
			_, callsFunction := o.info.TypeOf(n.X).Underlying().(*types.Signature)
			if n.Tok == token.ASSIGN || callsFunction {
				return false
			}
		case *ast.SendStmt:
			return false
		case ast.Expr:
			if o.isEffect(n) {
				return false
			}
		}
		for _, target := range targets {
			name, ok := target.(*ast.Ident)
			if !ok || o.info.Uses[name] != nil && isGlobal(o.info.Uses[name]) {
				return false
			}
		}
	}
	return true
}

func isGlobal(v types.Object) bool { return v.Pkg() != nil && v.Parent() == v.Pkg().Scope() }

// mayBeCall reports whether an expression has the same value when it is made a call.
func (o *order) mayBeCall(e ast.Expr) bool {
	steady := true
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr: // its value is taken at its own turn
			return o.info.Types[n.Fun].IsType() || o.info.Types[n.Fun].IsBuiltin()
		case *ast.Ident:
			if v, ok := o.info.Uses[n].(*types.Var); ok {
				_, isPlain := types.Unalias(v.Type()).(*types.Basic)
				steady = steady && isPlain && !isGlobal(v) && !v.IsField() && !o.shared[v]
			}
		case *ast.IndexExpr, *ast.StarExpr:
			steady = false
		}
		return steady && o.early[e]
	})
	return steady || !o.early[e]
}
