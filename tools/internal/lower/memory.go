package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	c "example.com/judgekit/tools/internal/csource"
	"example.com/judgekit/tools/internal/load"
)

// holdsPointers reports whether the collector must look inside a value.
func holdsPointers(typ types.Type) bool {
	switch typ := typ.Underlying().(type) {
	case *types.Basic:
		return is(typ, types.IsString)
	case *types.Array:
		return holdsPointers(typ.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(typ.Fields()), func(field *types.Var) bool {
			return holdsPointers(field.Type())
		})
	}
	return true
}

// kindOf is the first argument of a macro that allocates values of a type.
func kindOf(typ types.Type) value {
	if holdsPointers(typ) {
		return number(1)
	}
	return number(0)
}

// sizeOf is at least the size of a type in C, where an interface has four words and a function two.
func sizeOf(typ types.Type) (size int64) {
	switch under := typ.Underlying().(type) {
	case *types.Interface:
		return 32
	case *types.Signature:
		return 16
	case *types.Array:
		return max(under.Len(), 1) * sizeOf(under.Elem())
	case *types.Struct:
		for field := range under.Fields() {
			align := load.Sizes.Alignof(field.Type())
			size = (size+align-1)/align*align + sizeOf(field.Type())
		}
		align := load.Sizes.Alignof(under)
		return max(1, (size+align-1)/align*align)
	}
	return load.Sizes.Sizeof(types.Default(typ))
}

func (t *translator) onHeap(v value) value {
	pointer := t.invoke(types.NewPointer(v.typ), "GO_HEAP", kindOf(v.typ), t.typeName(v.typ), v)
	if v.braces == "{}" || v.braces == "NULL" || v.text == "0" {
		pointer = t.invoke(pointer.typ, "GO_NEW", kindOf(v.typ), t.typeName(v.typ))
	}
	pointer.notNil = true
	return pointer
}

// newVariable is onHeap, but what a library sets up once is static, so that it needs no collector.
func (f *function) newVariable(v value) value {
	if !f.setsUpLibrary {
		return f.onHeap(v)
	}
	static := variableOf(f.global("made"), v.typ)
	f.file.Library.Globals = append(f.file.Library.Globals,
		c.Stmt{Text: "static " + f.declare(v.typ, static.text) + ";"})
	f.addRoot(static)
	if v.braces != "{}" {
		f.store(static, v)
	}
	return f.address(static)
}

func (t *translator) makeSlice(typ types.Type, length, capacity value) value {
	return t.invoke(typ, "GO_MAKE", kindOf(element(typ)), t.typeName(typ), length, capacity)
}

// addRoot tells the collector of a global.
func (t *translator) addRoot(global value) {
	text := fmt.Sprintf("GO_ROOT(%s)", global.text)
	if sizeOf(global.typ) > 256 {
		text = fmt.Sprintf("go_root(&%s, sizeof %[1]s);", global.text)
	}
	if holdsPointers(global.typ) {
		t.file.Roots = append(t.file.Roots, c.Stmt{Text: text})
	}
}

// arraysIn lists the pointers in a value that a loop may index from.
func (t *translator) arraysIn(v value) (pointers []string) {
	switch under := v.typ.Underlying().(type) {
	case *types.Struct:
		for i := range under.NumFields() {
			pointers = append(pointers, t.arraysIn(t.field(v, i))...)
		}
	case *types.Pointer:
		if has[*types.Array](under.Elem()) {
			return []string{v.text}
		}
	case *types.Array:
		if v.pointer != nil {
			return []string{v.pointer.within(primary)}
		}
	default:
		if has[*types.Slice](under) || is(under, types.IsString) {
			return []string{v.member("at", nil).text}
		}
	}
	return pointers
}

// addLoop writes a loop. An optimiser may replace the start of an array that the loop
// indexes by an address outside it, so the starts are kept if a collection can come.
func (f *function) addLoop(source ast.Stmt, t *target, loop c.Stmt, ranged ...value) {
	for node := range ast.Preorder(source) {
		name, _ := node.(*ast.Ident)
		variable, _ := f.info.Uses[name].(*types.Var)
		if local, ok := f.locals[variable]; ok && variable.Pos() < source.Pos() {
			ranged = append(ranged, local)
		}
	}
	var kept []string
	for _, v := range ranged {
		kept = append(kept, f.arraysIn(v)...)
	}
	if slices.Sort(kept); len(kept) > 0 && f.allocations > t.allocations {
		f.out = append(f.out, c.Stmt{Text: "GO_KEEP(" + strings.Join(slices.Compact(kept), ", ") + ");", ForCollector: true})
	}
	f.out = append(f.out, loop)
}
