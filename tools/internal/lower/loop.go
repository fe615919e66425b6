package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math/big"
	"slices"
	"strings"

	c "example.com/judgekit/tools/internal/csource"
)

// loopBody writes a body, and the place that continue jumps to.
func (f *function) loopBody(body *ast.BlockStmt, t *target) {
	inner := f.nested(body)
	if t.next == "" {
		f.out = append(f.out, inner...)

		return
	}
	f.out = append(f.out, c.Block("", inner), c.Stmt{Text: t.next + ":;"})
}

// single returns statements as the part of a for header, if they can be one.
func single(list []c.Stmt) (text string, ok bool) {
	var parts []string
	for _, s := range list {
		parts = append(parts, strings.TrimSuffix(s.Text, ";"))
	}
	return strings.Join(parts, ""), len(list) == 0 || len(list) == 1 && !list[0].IsBlock
}

func (f *function) forStatement(s *ast.ForStmt, t *target) {
	before := f.aside(func() { f.statement(s.Init, "") })
	start, ok := single(before)
	if !ok {
		f.out, start = append(f.out, before...), ""
	}
	var condition value
	var step string
	body := f.block(func() {
		if s.Cond != nil {
			if condition = f.expr(s.Cond); len(f.out) > 0 {
				f.when(not(condition), func() { f.line("break;") })
				condition = value{}
			}
		}
		after := f.block(func() {
			f.renewLoopVariables(s)
			f.step(s)
		})
		if step, ok = single(after); !ok {
			step, t.slowContinue = "", true
		}
		f.noteCounter(s)
		if f.loopBody(s.Body, t); !ok {
			f.out = append(f.out, after...)
		}
	})
	head := fmt.Sprintf("for (%s; %s; %s)", start, condition.text, step)
	if start == "" && step == "" {
		head = "while (" + cmp.Or(condition.text, "true") + ")"
	}
	f.addLoop(s, t, c.Block(head, body))
}

// renewLoopVariables gives the next round its own copy of any that a closure or pointer may keep.
func (f *function) renewLoopVariables(s *ast.ForStmt) {
	definition, _ := s.Init.(*ast.AssignStmt)
	if definition == nil || f.sharedLoops && f.pkg == f.Main {
		return
	}
	for _, target := range definition.Lhs {
		name, _ := target.(*ast.Ident)
		if variable, _ := f.info.Defs[name].(*types.Var); f.locals[variable].pointer != nil {
			f.line("%s = %s;", f.locals[variable].pointer.text, f.onHeap(f.locals[variable]).text)
		}
	}
}

// step writes a plain i++ where the condition shows that it cannot overflow.
func (f *function) step(s *ast.ForStmt) {
	post, isStep := s.Post.(*ast.IncDecStmt)
	test, isTest := s.Cond.(*ast.BinaryExpr)
	if isStep && isTest && f.stable(post.X) && types.ExprString(test.X) == types.ExprString(post.X) {
		bound, known := int64(0), f.info.Types[test.Y].Value != nil && is(f.typeOf(test.Y), types.IsInteger)
		if known {
			bound, known = constant.Int64Val(constant.ToInt(f.info.Types[test.Y].Value))
		}
		modest := known && -100 < bound && bound < 100
		guarded := post.Tok == token.INC && (test.Op == token.LSS || test.Op == token.LEQ && modest) ||
			post.Tok == token.DEC && (test.Op == token.GTR || test.Op == token.GEQ && modest)
		if name, ok := post.X.(*ast.Ident); ok && guarded && !f.assignsWithin(name, s.Body) {
			f.line("%s%s;", f.expr(name).within(primary), post.Tok)
			return
		}
	}
	f.statement(s.Post, "")
}

func (f *function) assignsWithin(name *ast.Ident, body ast.Node) bool {
	return slices.ContainsFunc(f.usesOf(f.info, f.info.Uses[name].(*types.Var)), func(use *ast.Ident) bool {
		place, _, _ := f.place(f.info, use)
		return body.Pos() < use.Pos() && use.Pos() < body.End() && f.isAssigned(place)
	})
}

// count returns a loop from 0 up to limit.
func (f *function) count(name string, limit value, body func(counter value)) c.Stmt {
	counter := variableOf("", limit.typ)
	inner := f.block(func() {
		counter.text = f.fresh(name)
		body(counter)
	})
	return c.Block(fmt.Sprintf("for (%s = 0; %s < %s; %[2]s++)",
		f.declare(counter.typ, counter.text), counter.text, limit.within(sum)), inner)
}

func isBlank(e ast.Expr) bool { return e == nil || types.ExprString(e) == "_" }

// rangeVariable returns what a range declares in a place, or nil.
func (f *function) rangeVariable(e ast.Expr) *types.Var {
	name, _ := e.(*ast.Ident)
	variable, _ := f.info.Defs[name].(*types.Var)
	return variable
}

// round gives a round its key and value, and then writes the body.
func (f *function) round(s *ast.RangeStmt, t *target, parts ...func() value) {
	var destinations []destination
	var values []value
	for i, e := range []ast.Expr{s.Key, s.Value} {
		if isBlank(e) || parts[i] == nil {
			continue
		}
		d := f.destination(e, f.operands(f.reads(e)...))
		if shared, declared := f.locals[d.defines]; declared && f.sharedLoops && f.pkg == f.Main {
			d = destination{location: shared}
		}
		destinations, values = append(destinations, d), append(values, parts[i]())
	}
	f.putAll(destinations, values, true)
	f.loopBody(s.Body, t)
}

func (f *function) rangeStatement(s *ast.RangeStmt, t *target) {
	if rangesOverFunction(f.info, s) {
		f.rangeOverFunction(s, t)
		return
	}
	for _, variable := range []*types.Var{f.rangeVariable(s.Key), f.rangeVariable(s.Value)} {
		if variable != nil && f.sharedLoops && f.pkg == f.Main {
			f.define(variable, f.zero(f.binding.apply(variable.Type())))
		}
	}
	typ := f.typeOf(s.X)
	if has[*types.Pointer](typ) {
		typ = element(typ)
	}
	array, isArray := under[*types.Array](typ)
	var x value
	if onlyLength := isArray && isBlank(s.Value); !onlyLength || f.impure(f.info, s.X) {
		x = f.expr(s.X)
		name, isVariable := s.X.(*ast.Ident)
		if !(x.constant && !is(typ, types.IsString) ||
			isVariable && !x.constant && f.stable(name) && !f.assignsWithin(name, s)) {
			x = f.spill(x)
		}
	}
	switch {
	case has[*types.Map](typ):
		f.rangeOverMap(s, t, x)
	case is(typ, types.IsString):
		f.rangeOverString(s, t, x)
	case isArray:
		f.rangeByIndex(s, t, x, number(array.Len()), func(i value) value {
			if has[*types.Pointer](x.typ) {
				return f.dereference(x).item(i)
			}
			return x.item(i)
		})
	case has[*types.Slice](typ):
		f.rangeByIndex(s, t, x, x.length(), func(i value) value { return x.item(i) })
	case is(typ, types.IsInteger):
		f.rangeByIndex(s, t, x, x, nil)
	default:
		f.refuse("a range over %s", typ)
	}
}

func (f *function) rangeByIndex(s *ast.RangeStmt, t *target, x, limit value, item func(index value) value) {
	// The author's variable is the counter, unless it may change or be kept.
	key, name := f.rangeVariable(s.Key), "i"
	isCounter := key != nil && key.Name() != "_" && f.factsOf(f.info, key) == facts{}
	if isCounter {
		name = key.Name()
	} else if f.spoken[name] {
		name = "index"
	}
	loop := f.count(name, limit, func(counter value) {
		keyPart := func() value { return counter }
		if isCounter {
			f.locals[key], keyPart = counter, nil
			if array, isArray := under[*types.Array](f.typeOf(s.X)); isArray {
				f.counters[key] = upTo(array.Len() - 1)
			} else if is(f.typeOf(s.X), types.IsInteger) {
				f.counters[key] = span{new(big.Int), new(big.Int).Sub(f.spanOf(s.X).most, big.NewInt(1))}
			}
		}
		f.round(s, t, keyPart, func() value { return item(counter) })
	})
	if isBlank(s.Value) {
		f.addLoop(s, t, loop)
	} else {
		f.addLoop(s, t, loop, x)
	}
}

func (f *function) rangeOverString(s *ast.RangeStmt, t *target, x value) {
	at, decoded := f.temporary(), f.temporary()
	body := f.block(func() {
		f.line("%s = go_decode(go_suffix(%s, %s));", decoded, x.text, at)
		f.round(s, t, func() value { return variableOf(at, intType) }, func() value {
			return f.cast(raw(decoded), types.Typ[types.Rune])
		})
	})
	f.addLoop(s, t,
		c.Block(fmt.Sprintf("for (i64 %s = 0, %s = 0; %[1]s < %[3]s; %[1]s += %[2]s >> 32)",
			at, decoded, x.length().text), body), x)
}

func (f *function) rangeOverMap(s *ast.RangeStmt, t *target, m value) {
	at := raw(f.temporary())
	body := f.block(func() {
		f.round(s, t, func() value {
			return f.mapCall(m, "Key", at)
		}, func() value { return f.mapCall(m, "Value", at) })
	})
	f.addLoop(s, t,
		c.Block(fmt.Sprintf("for (i64 %s = -1; (%[1]s = %s) >= 0;)", at.text, f.mapCall(m, "Next", at).text), body))
}

func (f *function) rangeOverFunction(s *ast.RangeStmt, t *target) {
	iterator := f.spill(f.expr(s.X))
	wanted := f.info.TypeOf(s.X).Underlying().(*types.Signature).Params().At(0).Type().Underlying().(*types.Signature)
	yield := f.enclose(strings.TrimSuffix(f.name, "_")+"_loop", s,
		signatureOf(boolType, typesOf(wanted.Params())...), false, func(inner *function, parameters []value) {
			own := &target{label: t.label, isLoop: true, yields: true}
			inner.targets = []*target{own}
			inner.findJumps(s.Body)
			inner.round(s, own, func() value { return parameters[0] }, func() value { return parameters[1] })
			inner.line("return true;")
		})
	f.line("%s;", f.callClosure(iterator, yield).text)
}
