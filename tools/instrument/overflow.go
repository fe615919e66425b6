package instrument

import (
	"context"
	_ "embed"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"strings"

	"example.com/judgekit/tools/internal/load"
)

//go:embed _helpers/overflow.go
var overflowHelpers string

// Overflow returns the files of a program that reports each line's first signed
// overflow, conversion to a signed type that loses the value, or loss of input, and carries on.
func Overflow(ctx context.Context, env []string, text []byte, goVersion string) (map[string][]byte, error) {
	p, fset, err := loadMain(ctx, env, text)
	if err != nil {
		return nil, err
	}
	r := &rewriter{Package: p, file: p.Files[0], fset: fset, order: orderOf(p),
		silenced: p.Silenced(fset, "overflow"), indexes: map[string]int{}, heeded: map[ast.Expr]bool{}}
	source := string(text[:r.file.Offset(r.file.Pos())]) + r.inside(r.file.File) + "\n"
	return withHelpers(source,
		fmt.Sprintf("%s\nvar %splaces = [...]string{%s}\n", overflowHelpers, prefix, r.places.String()), goVersion), nil
}

// An Overflowed is one report of such a program.
type Overflowed struct {
	Where, What string
	IsOfInput   bool // a buffer was too small for it
}

var overflowReport = regexp.MustCompile("\x1e(overflow|input)\t(.*)\t(.*)\n")

// ReadOverflows finds the reports in a run's standard error.
func ReadOverflows(stderr string) (all []Overflowed) {
	for _, found := range overflowReport.FindAllStringSubmatch(stderr, -1) {
		all = append(all, Overflowed{found[2], found[3], found[1] == "input"})
	}
	return all
}

type rewriter struct {
	*load.Package
	file     load.File
	fset     *token.FileSet
	order    *order
	silenced func(token.Pos) bool
	places   strings.Builder
	indexes  map[string]int    // into places
	heeded   map[ast.Expr]bool // the calls whose second result is kept
}

func (r *rewriter) text(n ast.Node) string {
	if checked := r.checked(n); checked != "" {
		return checked
	}
	return r.inside(n)
}

// inside returns a node's text, with the checks of the nodes under it.
func (r *rewriter) inside(n ast.Node) string {
	var text strings.Builder
	at := r.file.Offset(n.Pos())
	ast.Inspect(n, func(inner ast.Node) bool {
		if e, ok := inner.(ast.Expr); inner == nil || ok && r.Info.Types[e].Value != nil {
			return false
		} else if inner == n {
			return true
		}
		checked := r.checked(inner)
		if checked != "" {
			text.Write(r.file.Text[at:r.file.Offset(inner.Pos())])
			text.WriteString(checked)
			at = r.file.Offset(inner.End())
		}
		return checked == ""
	})
	text.Write(r.file.Text[at:r.file.Offset(n.End())])
	return text.String()
}

var helperOf = map[token.Token]string{
	token.ADD: "add", token.ADD_ASSIGN: "add", token.INC: "add",
	token.SUB: "sub", token.SUB_ASSIGN: "sub", token.DEC: "sub",
	token.MUL: "mul", token.MUL_ASSIGN: "mul", token.SHL: "shl", token.SHL_ASSIGN: "shl",
}

// checked returns a node as a call of a helper, or "" if it is not one to check.
func (r *rewriter) checked(n ast.Node) string {
	switch n := n.(type) {
	case *ast.BinaryExpr:
		if helper := helperOf[n.Op]; helper != "" && r.checks(n, n.OpPos) {
			// A shifted constant takes its type from round it, which an argument cannot.
			if r.isUntyped(n) {
				helper += "[" + types.TypeString(r.Info.TypeOf(n), r.Qualifier) + "]"
			}
			return r.call(helper, n.OpPos, r.text(n.X), r.text(n.Y))
		}
	case *ast.UnaryExpr:
		if n.Op == token.SUB && r.checks(n, n.OpPos) && !r.isUntyped(n) {
			return r.call("sub", n.OpPos, "0", r.text(n.X))
		}
	case *ast.CallExpr:
		if read := r.checkedRead(n); read != "" {
			return read
		}
		if len(n.Args) == 1 && r.Info.Types[n.Fun].IsType() && r.checks(n, n.Lparen) {
			if helper := conversion(r.Info.TypeOf(n.Args[0]), r.Info.TypeOf(n)); helper != "" {
				return r.call(helper+"["+r.text(n.Fun)+"]", n.Lparen, r.text(n.Args[0]))
			}
		}
	case *ast.ValueSpec:
		if len(n.Names) > 1 && len(n.Values) == 1 {
			r.heeded[n.Values[0]] = n.Names[1].Name != "_"
		}
	case *ast.ReturnStmt:
		for _, result := range n.Results {
			r.heeded[result] = true
		}
	case *ast.AssignStmt:
		r.heeded[n.Rhs[0]] = len(n.Lhs) > 1 && types.ExprString(n.Lhs[1]) != "_"
		if helperOf[n.Tok] != "" {
			return r.update(n.Lhs[0], n.Tok, n.TokPos, func() string { return r.text(n.Rhs[0]) })
		}
	case *ast.IncDecStmt:
		return r.update(n.X, n.Tok, n.TokPos, func() string { return "1" })
	}
	return ""
}

// checkedRead returns a call of bufio that may lose long input as one of a helper, or "".
func (r *rewriter) checkedRead(call *ast.CallExpr) string {
	method, _ := call.Fun.(*ast.SelectorExpr)
	if method == nil || r.Info.Selections[method] == nil || r.Info.Selections[method].Kind() != types.MethodVal {
		return ""
	}
	function, _ := r.Info.Uses[method.Sel].(*types.Func)
	switch name := function.FullName(); {
	case name == "(*bufio.Scanner).Scan" && !r.order.hasEffects(method.X):
		return r.call("scan", call.Lparen, r.text(method), r.text(method.X)+".Err")
	case r.heeded[call]:
	case name == "(*bufio.Reader).ReadLine":
		return r.call("readLine", call.Lparen, r.text(method))
	case name == "(*bufio.Reader).ReadSlice":
		return r.call("readSlice", call.Lparen, r.text(method), r.text(call.Args[0]))
	}
	return ""
}

func (r *rewriter) checks(e ast.Expr, at token.Pos) bool {
	return r.Info.Types[e].Value == nil && maybeSigned(r.Info.TypeOf(e)) && !r.silenced(at) && r.order.mayBeCall(e)
}

// update writes x += y as x = add(x, y), unless x cannot be evaluated twice.
func (r *rewriter) update(target ast.Expr, op token.Token, at token.Pos, operand func() string) string {
	if !maybeSigned(r.Info.TypeOf(target)) || r.silenced(at) || r.order.hasEffects(target) {
		return ""
	}
	text := r.text(target)
	return text + " = " + r.call(helperOf[op], at, text, operand())
}

func (r *rewriter) call(helper string, at token.Pos, operands ...string) string {
	position := r.fset.Position(at)
	place := fmt.Sprint(position.Filename, ":", position.Line)
	if _, known := r.indexes[place]; !known {
		r.indexes[place] = len(r.indexes)
		fmt.Fprintf(&r.places, "%q, ", place)
	}
	return fmt.Sprintf("%s%s(%s, %d)", prefix, helper, strings.Join(operands, ", "), r.indexes[place])
}

// isUntyped reports an expression whose type may come from round it.
func (r *rewriter) isUntyped(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		return r.isUntyped(e.X) && (e.Op == token.SHL || e.Op == token.SHR || r.isUntyped(e.Y))
	case *ast.UnaryExpr:
		return r.isUntyped(e.X)
	}
	return r.Info.Types[e].Value != nil
}

var integers = func() *types.Interface {
	var terms []*types.Term
	for kind := types.Int; kind <= types.Uintptr; kind++ {
		terms = append(terms, types.NewTerm(true, types.Typ[kind]))
	}
	return types.NewInterfaceType(nil, []types.Type{types.NewUnion(terms)}).Complete()
}()

// maybeSigned reports a signed type, or a type parameter that is always an integer.
func maybeSigned(t types.Type) bool {
	if _, isParameter := types.Unalias(t).(*types.TypeParam); isParameter {
		return types.Implements(t, integers)
	}
	return t != nil && infoOf(t)&(types.IsInteger|types.IsUnsigned|types.IsUntyped) == types.IsInteger
}

func infoOf(t types.Type) types.BasicInfo {
	if basic, ok := t.Underlying().(*types.Basic); ok {
		return basic.Info()
	}
	return 0
}

// conversion names the helper for one that may lose the value, or returns "".
func conversion(from, to types.Type) string {
	switch info := infoOf(from); {
	case infoOf(to) == 0 || info&types.IsUntyped != 0:
	case info&types.IsFloat != 0:
		return "truncate"
	case info&types.IsInteger != 0 && load.Sizes.Sizeof(from) > load.Sizes.Sizeof(to),
		info&types.IsUnsigned != 0 && load.Sizes.Sizeof(from) == load.Sizes.Sizeof(to):
		return "narrow"
	}
	return ""
}
