package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	c "example.com/judgekit/tools/internal/csource"
)

func (f *function) statements(list []ast.Stmt, end token.Pos) {
	for _, s := range list {
		f.remarksBefore(s.Pos())
		f.statement(s, "")
		f.remarkAfter(s.End())
	}
	if f.remarks != nil {
		f.remarks.lastLine = 0
		f.remarksBefore(end)
	}
}

func (f *function) nested(body *ast.BlockStmt) []c.Stmt {
	return f.block(func() { f.statements(body.List, body.Rbrace) })
}

// scoped writes statements, within braces if they need their own scope.
func (f *function) scoped(write func()) {
	if inner := f.block(write); len(inner) == 1 && inner[0].IsBlock {
		f.out = append(f.out, inner...)
	} else if len(inner) > 0 {
		f.out = append(f.out, c.Block("", inner))
	}
}

func (f *function) statement(s ast.Stmt, label string) {
	if s == nil {
		return
	}
	f.visit(s)
	switch s := s.(type) {
	case *ast.EmptyStmt:
	case *ast.ExprStmt:
		call, ok := ast.Unparen(s.X).(*ast.CallExpr)
		if !ok {
			f.refuse("a channel")
		}
		f.callStatement(call)
	case *ast.DeclStmt:
		f.declaration(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		f.assignment(s)
	case *ast.IncDecStmt:
		f.update(s.X, map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok], nil)
	case *ast.BlockStmt:
		f.scoped(func() { f.statements(s.List, s.Rbrace) })
	case *ast.IfStmt:
		f.scoped(func() { f.ifStatement(s) })
	case *ast.ForStmt:
		f.breakable(label, true, func(t *target) { f.forStatement(s, t) })
	case *ast.RangeStmt:
		f.breakable(label, true, func(t *target) { f.rangeStatement(s, t) })
	case *ast.SwitchStmt:
		f.breakable(label, false, func(*target) { f.switchStatement(s) })
	case *ast.TypeSwitchStmt:
		f.breakable(label, false, func(*target) { f.typeSwitch(s) })
	case *ast.LabeledStmt:
		if f.jumps {
			f.line("%s: __attribute__((unused));", cName(s.Label.Name))
		}
		f.statement(s.Stmt, s.Label.Name)
	case *ast.BranchStmt:
		f.branch(s)
	case *ast.ReturnStmt:
		f.returnStatement(s)
	case *ast.DeferStmt:
		f.deferStatement(s)
	default:
		f.refuse("a goroutine or a channel")
	}
}

func (f *function) ifStatement(s *ast.IfStmt) {
	f.statement(s.Init, "")
	condition := f.expr(s.Cond)
	made := c.Block("if ("+condition.text+")", f.nested(s.Body))
	switch other := s.Else.(type) {
	case *ast.IfStmt:
		made.Else = f.block(func() { f.ifStatement(other) })
	case *ast.BlockStmt:
		made.Else = f.nested(other)
	}
	f.out = append(f.out, made)
}

// A target is a statement that break or continue may name.
type target struct {
	label  string
	isLoop bool
	// yields marks the body of a range over a function, which is a closure.
	yields bool
	// slowContinue says that C's own continue would skip something.
	slowContinue bool
	// These C labels are made when they are first needed.
	end, next string
	// allocations is the translator's count at its start.
	allocations int
}

func (f *function) newLabel(base string) string {
	for f.labels++; f.spoken[fmt.Sprint(base, f.labels)]; {
		f.labels++
	}
	return cName(fmt.Sprint(base, f.labels))
}

func (f *function) breakable(label string, isLoop bool, write func(*target)) {
	t := &target{label: label, isLoop: isLoop, allocations: f.allocations}
	f.targets = append(f.targets, t)
	f.scoped(func() { write(t) })
	if f.targets = f.targets[:len(f.targets)-1]; t.end != "" {
		f.line("%s:;", t.end)
	}
}

func (f *function) branch(s *ast.BranchStmt) {
	inClosure := slices.ContainsFunc(f.targets, func(t *target) bool { return t.yields })
	if s.Tok == token.FALLTHROUGH { // the enclosing switch has dealt with it
		return
	} else if s.Tok == token.GOTO && !inClosure {
		f.line("goto %s;", cName(s.Label.Name))
		return
	}
	innermostLoop := true
	for _, t := range slices.Backward(f.targets) {
		if s.Tok == token.GOTO || s.Label != nil && s.Label.Name != t.label || s.Tok == token.CONTINUE && !t.isLoop {
			innermostLoop = innermostLoop && !t.isLoop
			continue
		}
		place, name := &t.end, "done"
		if s.Tok == token.CONTINUE {
			place, name = &t.next, "next"
		}
		switch {
		case t.yields:
			f.line("return %v;", s.Tok == token.CONTINUE)
		case t.isLoop && innermostLoop && !(t.slowContinue && s.Tok == token.CONTINUE):
			f.line("%s;", s.Tok)
		default:
			if *place == "" {
				*place = f.newLabel(cmp.Or(t.label, "loop") + "_" + name)
			}
			f.line("goto %s;", *place)
		}
		return
	}
	f.note("a jump out of a range over a function")
}
