package instrument

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A Unit is a part of a program for which another text can be chosen as it runs. Units do not overlap.
type Unit struct {
	Start, End int // offsets
	Kind       UnitKind
	Type       string // of a value or a condition, in Go
}

// A UnitKind says what may stand in a unit's place.
type UnitKind int

const (
	Statement UnitKind = iota // one that declares nothing
	Condition
	Value
)

// Units lists those of a Go program, in order.
func Units(ctx context.Context, env []string, text []byte) (all []Unit, err error) {
	p, _, err := loadMain(ctx, env, text)
	if err != nil {
		return nil, err
	}
	file := p.Files[0]
	add := func(n ast.Node, kind UnitKind, typeName string) {
		for inner := range ast.Preorder(n) {
			if _, hasOwnUnits := inner.(*ast.FuncLit); hasOwnUnits {
				return
			}
		}
		all = append(all, Unit{file.Offset(n.Pos()), file.Offset(n.End()), kind, typeName})
	}
	addValues := func(kind UnitKind, values ...ast.Expr) {
		for _, value := range values {
			if _, isTuple := p.Info.TypeOf(value).(*types.Tuple); value != nil && !isTuple {
				add(value, kind, types.TypeString(types.Default(p.Info.TypeOf(value)), p.Qualifier))
			}
		}
	}
	addStatements := func(list []ast.Stmt) {
		for _, s := range list {
			if isPlain(s) {
				add(s, Statement, "")
			}
		}
	}
	ast.Inspect(file.File, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.GenDecl:
			return n.Tok == token.VAR
		case *ast.ValueSpec:
			addValues(Value, n.Values...)
		case *ast.AssignStmt:
			if n.Tok == token.DEFINE && len(n.Lhs) == len(n.Rhs) && !isTypeSwitch(n) {
				addValues(Value, n.Rhs...)
			}
		case *ast.RangeStmt:
			addValues(Value, n.X)
		case *ast.IfStmt:
			addValues(Condition, n.Cond)
		case *ast.ForStmt:
			addValues(Condition, n.Cond)
		case *ast.BlockStmt:
			addStatements(n.List)
		case *ast.CaseClause:
			addStatements(n.Body)
			if len(n.List) == 1 && p.Info.Types[n.List[0]].Value == nil && p.Info.Types[n.List[0]].IsValue() {
				addValues(Value, n.List...)
			}
		}
		return true
	})
	slices.SortFunc(all, func(a, b Unit) int { return a.Start - b.Start })
	return all, nil
}

// isPlain reports a statement that means the same inside a block of its own.
func isPlain(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.AssignStmt:
		return s.Tok != token.DEFINE
	case *ast.BranchStmt:
		return s.Tok != token.FALLTHROUGH
	case *ast.ExprStmt, *ast.IncDecStmt, *ast.ReturnStmt:
		return true
	}
	return false
}

func isTypeSwitch(s *ast.AssignStmt) bool {
	assertion, ok := s.Rhs[0].(*ast.TypeAssertExpr)
	return ok && assertion.Type == nil
}
