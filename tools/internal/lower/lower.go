// Package lower turns a type-checked Go program into C statements.
//
// It starts at main and lowers only what is reached, each generic function once
// for each set of type arguments. A value that may outlive its function goes on
// the heap (escape.go). Calls are moved into temporaries wherever C would leave
// their order open (order.go). Whatever it does not know, it refuses.
package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	c "example.com/judgekit/tools/internal/csource"
	"example.com/judgekit/tools/internal/library"
	"example.com/judgekit/tools/internal/load"
)

// A declaration is where a package-level object is written.
type declaration struct {
	pkg  *load.Package
	node ast.Node // a *ast.FuncDecl or a spec
	doc  *ast.CommentGroup
}

// placed is output that keeps the order of the source.
type placed[T any] struct {
	pos  token.Pos
	item T
}

type translator struct {
	*library.Program
	*analysis
	namer
	ctypes

	declarations map[types.Object]declaration
	made         map[string]string // what has been asked for, to its C name
	ids          typeutil.Map
	queue        []func()
	// at is the author's code that led to what is being lowered.
	at token.Pos
	// allocations counts the calls written so far that may start a collection.
	allocations int

	refusals     refusals
	dynamic      dynamic
	initialisers map[*types.Initializer][]c.Stmt
	file         c.File
	ownGlobals   []placed[[]c.Stmt]
	ownFunctions []placed[*c.Function]
}

// Lower translates a program. With sharedLoops, all rounds of a loop share its
// variables, as before Go 1.22.
func Lower(program *library.Program, sharedLoops bool) (*c.File, error) {
	t := &translator{Program: program, declarations: map[types.Object]declaration{}, made: map[string]string{},
		initialisers: map[*types.Initializer][]c.Stmt{}, at: program.Main.Files[0].Package}
	t.refusals.screened = map[ast.Node]bool{}
	t.analysis = newAnalysis(t.declarations, sharedLoops)
	for _, pkg := range append(slices.Clone(program.Libraries), program.Main) {
		t.index(pkg)
	}
	t.reserveNames(program.Main)
	t.attempt(t.lowerProgram)
	if refusal := t.refusals.first(); refusal != nil {
		return nil, refusal
	}
	return &t.file, nil
}

func (t *translator) index(pkg *load.Package) {
	for _, file := range pkg.Files {
		for _, node := range file.Decls {
			switch node := node.(type) {
			case *ast.FuncDecl:
				t.declarations[pkg.Info.Defs[node.Name]] = declaration{pkg, node, node.Doc}
			case *ast.GenDecl:
				for i, spec := range node.Specs {
					var doc *ast.CommentGroup
					if i == 0 {
						doc = node.Doc
					}
					if values, ok := spec.(*ast.ValueSpec); ok {
						for _, name := range values.Names {
							t.declarations[pkg.Info.Defs[name]], doc = declaration{
								pkg, spec, cmp.Or(values.Doc, doc),
							}, nil
						}
					} else if named, ok := spec.(*ast.TypeSpec); ok {
						t.declarations[pkg.Info.Defs[named.Name]] = declaration{pkg, spec, cmp.Or(named.Doc, doc)}
					}
				}
			}
		}
	}
}

// later queues work, which remembers what asked for it.
func (t *translator) later(work func()) {
	at := t.at
	t.queue = append(t.queue, func() {
		t.at = at
		t.attempt(work)
	})
}

// once returns the C name of something, calling name the first time.
func (t *translator) once(key string, name func() string) string {
	if t.made[key] == "" {
		t.made[key] = name()
	}
	return t.made[key]
}

// id numbers types, the same for identical ones.
func (t *translator) id(list ...types.Type) (text string) {
	for _, each := range list {
		if t.ids.At(each) == nil {
			t.ids.Set(each, t.ids.Len())
		}
		text += fmt.Sprint(" ", t.ids.At(each))
	}
	return text
}

func (t *translator) lowerProgram() {
	start := t.newFunction(t.Main, nil)
	call := func(function types.Object) {
		t.attempt(func() { start.line("%s();", t.instance(function.(*types.Func), nil)) })
	}
	for _, step := range t.Main.Info.InitOrder {
		if t.impure(t.Main.Info, step.Rhs) {
			t.initialise(t.Main, step)
		}
	}
	for _, node := range t.Main.Files[0].Decls {
		if function, ok := node.(*ast.FuncDecl); ok && function.Recv == nil && function.Name.Name == "init" {
			call(t.Main.Info.Defs[function.Name])
		}
	}
	call(t.Main.Types.Scope().Lookup("main"))
	for len(t.queue) > 0 {
		for ; len(t.queue) > 0; t.queue = t.queue[1:] {
			t.queue[0]()
		}
		t.extendDispatchers()
	}
	t.finishDispatchers()

	libraries := t.global("start_library")
	t.file.Library.Functions = append(t.file.Library.Functions,
		&c.Function{Name: libraries, Signature: "static void " + libraries + "(void)", Body: t.setUp(t.Libraries...)})
	setUp := append([]c.Stmt{{Text: libraries + "();"}}, t.setUp(t.Main)...)

	t.ownFunctions = append(t.ownFunctions, placed[*c.Function]{t.Main.Files[0].FileEnd,
		&c.Function{Name: c.Start, Signature: "static void " + c.Start + "(void)", Body: append(setUp, start.out...)}})
	t.file.Own = c.Part{Globals: slices.Concat(inOrder(t.ownGlobals)...), Functions: inOrder(t.ownFunctions)}
	t.file.Types, t.file.Reserved = t.definitions(), slices.Concat(reserved, linked)
	for _, group := range t.Main.Files[0].Comments {
		if group.End() < t.Main.Files[0].Package {
			t.file.Header = append(t.file.Header, comments(group)...)
		}
	}
}

// setUp returns the initialisers of the variables in use, in Go's order.
func (t *translator) setUp(packages ...*load.Package) (statements []c.Stmt) {
	for _, pkg := range packages {
		for _, step := range pkg.Info.InitOrder {
			statements = append(statements, t.initialisers[step]...)
		}
	}
	return statements
}

func inOrder[T any](list []placed[T]) (items []T) {
	slices.SortStableFunc(list, func(a, b placed[T]) int { return cmp.Compare(a.pos, b.pos) })
	for _, each := range list {
		items = append(items, each.item)
	}
	return items
}

// lookUp finds an object's source, and refuses it if it cannot be lowered.
func (t *translator) lookUp(object types.Object) declaration {
	d, known := t.declarations[object]
	if !known {
		t.refuse("%s.%s", object.Pkg().Path(), object.Name())
	}
	if d.pkg == t.Main && t.screen(d.node) {
		panic(refused{})
	}
	for _, fault := range d.pkg.Errors {
		if !fault.Soft && d.node.Pos() <= fault.Pos && fault.Pos < d.node.End() {
			t.refuse("this use of the library, which needs %s.%s", object.Pkg().Name(), object.Name())
		}
	}
	if d.pkg != t.Main && t.FromGOROOT(d.node.Pos()) && object.Name() != "EOF" {
		t.file.Licence = t.Licence
	}
	return d
}

// variable returns a package-level variable.
func (t *translator) variable(object *types.Var) value {
	return value{typ: object.Type(), isName: true, text: t.once(fmt.Sprintf("variable %p", object), func() string {
		d, name := t.lookUp(object), t.nameOf(object, nil)
		text := "static " + t.declare(object.Type(), name)
		for _, step := range d.pkg.Info.InitOrder {
			if !slices.Contains(step.Lhs, object) {
				continue
			}
			if known, ok := t.static(d.pkg.Info, step.Rhs, object.Type()); ok {
				text += " = " + known.initialiser()
			} else {
				t.initialise(d.pkg, step)
			}
		}
		t.addGlobal(d, object, text+";")
		t.addRoot(value{text: name, typ: object.Type()})
		return name
	})}
}

// static returns a constant, or a table of them, which needs no code to set it up.
func (t *translator) static(info *types.Info, e ast.Expr, typ types.Type) (value, bool) {
	if known := info.Types[e].Value; known != nil && !types.IsInterface(typ) {
		v := t.literal(known, typ)
		if is(typ, types.IsString) && v.braces == "" { // a compound literal is not constant in C
			v.braces = fmt.Sprintf("{(const u8 *)%s, %d}",
				quote(constant.StringVal(known)), len(constant.StringVal(known)))
		}
		return v, true
	}
	table, ok := e.(*ast.CompositeLit)
	if !ok || !has[*types.Array](typ) {
		return value{}, false
	}
	items := make([]value, len(table.Elts))
	for i := 0; i < len(items) && ok; i++ {
		items[i], ok = t.static(info, table.Elts[i], element(typ))
	}
	return t.aggregate(typ, items...), ok
}

func (t *translator) addGlobal(d declaration, object types.Object, text string) {
	if d.pkg != t.Main {
		t.file.Library.Globals = append(t.file.Library.Globals, c.Stmt{Text: text})
		return
	}
	line := c.Stmt{Text: text, Comment: trailing(d.node.(*ast.ValueSpec).Comment)}
	t.ownGlobals = append(t.ownGlobals, placed[[]c.Stmt]{object.Pos(), append(comments(d.doc), line)})
}

func (t *translator) initialise(pkg *load.Package, step *types.Initializer) {
	if _, asked := t.initialisers[step]; asked {
		return
	}
	t.initialisers[step] = nil
	t.later(func() {
		f := t.newFunction(pkg, nil)
		f.setsUpLibrary = pkg != t.Main
		t.prepare(t.lookUp(step.Lhs[0]).node)
		f.visit(step.Rhs)
		values := f.values(step.Rhs, len(step.Lhs))
		for i, target := range step.Lhs {
			if target.Name() == "_" {
				f.discard(values[i])
			} else {
				f.store(t.variable(target), values[i])
			}
		}
		if t.initialisers[step] = f.out; f.temps > 0 {
			t.initialisers[step] = []c.Stmt{c.Block("", f.out)}
		}
	})
}
