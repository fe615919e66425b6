package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	c "example.com/judgekit/tools/internal/csource"
)

// Every composite type is a C struct, so that it is passed and copied as a
// value. Types that Go converts between freely are the same struct.
type ctypes struct {
	structs   map[string]*cstruct
	order     []string
	expanding []types.Type
}

type cstruct struct {
	isOwn   bool // the author wrote it
	doc     []c.Stmt
	members []c.Stmt
	needs   []string // the types that it holds by value
	fields  []string // the names of a Go struct's
}

var basicTypes = map[types.BasicKind]string{
	types.Bool: "bool", types.String: "go_string", types.Float32: "float", types.Float64: "double",
	types.Int: "i64", types.Int8: "i8", types.Int16: "i16", types.Int32: "i32", types.Int64: "i64",
	types.Uint: "u64", types.Uint8: "u8", types.Uint16: "u16",
	types.Uint32: "u32", types.Uint64: "u64", types.Uintptr: "u64",
}

// declare writes a declaration, such as "node *next".
func (t *translator) declare(typ types.Type, name string) string { return join(t.ctype(typ), name) }

func join(ctype, name string) string {
	if strings.HasSuffix(ctype, "*") {
		return ctype + name
	}
	return ctype + " " + name
}

func (t *translator) ctype(typ types.Type) string {
	typ = types.Unalias(typ)
	if slices.Contains(t.expanding, typ) {
		t.refuse("the type %s, which contains itself with no struct between", t.mangle(typ))
	}
	t.expanding = append(t.expanding, typ)
	defer func() { t.expanding = t.expanding[:len(t.expanding)-1] }()

	switch under := typ.Underlying().(type) {
	case *types.Basic:
		if is(under, types.IsComplex) {
			return t.composite("complex", nil, t.declare(partOf(under), "re, im;"))
		}
		if name := basicTypes[types.Default(under).Underlying().(*types.Basic).Kind()]; name != "" {
			return name
		}
	case *types.Interface:
		return "go_any"
	case *types.Pointer:
		return join(t.ctype(under.Elem()), "*")
	case *types.Map:
		return t.ctype(t.mapStruct(under)) + " *"
	case *types.Struct:
		return t.structType(typ, under)
	case *types.Slice:
		if element := t.ctype(under.Elem()); element != "u8" {
			return t.composite("slice_"+word(element), nil, join(element, "*at;"), "i64 len, cap;")
		}
		return "go_bytes"
	case *types.Array:
		element := t.ctype(under.Elem())
		return t.composite(fmt.Sprint("array", under.Len(), "_", word(element)),
			[]string{element}, join(element, fmt.Sprintf("at[%d];", max(under.Len(), 1))))
	case *types.Signature:
		parameters := []string{"void *"}
		for parameter := range under.Params().Variables() {
			parameters = append(parameters, t.ctype(parameter.Type()))
		}
		result := t.ctype(under.Results())
		return t.composite("func_"+word(strings.Join(parameters[1:], " ")+" to "+result),
			nil, join(result, "(*call)("+strings.Join(parameters, ", ")+");"), "void *env;")
	case *types.Tuple:
		return t.tupleType(under)
	case *types.Chan:
		t.refuse("a channel")
	}
	t.refuse("the type %s", typ)
	return ""
}

func (t *translator) tupleType(tuple *types.Tuple) string {
	var needs, members []string
	for i := range tuple.Len() {
		needs = append(needs, t.ctype(tuple.At(i).Type()))
		members = append(members, join(needs[i], fmt.Sprintf("r%d;", i)))
	}
	if len(needs) < 2 {
		return cmp.Or(strings.Join(needs, ""), "void")
	}
	name := strings.Join(needs, " and ")
	if tuple.At(tuple.Len()-1).Type().String() == "error" {
		name = strings.TrimSuffix(name, "go_any") + "error"
	}
	return t.composite(word(name), needs, members...)
}

func (t *translator) composite(name string, needs []string, members ...string) string {
	text := strings.Join(members, " ")
	return t.once("type "+text, func() string {
		return t.addStruct(t.global(name), &cstruct{needs: needs, members: []c.Stmt{{Text: text}}})
	})
}

func (t *translator) addStruct(name string, s *cstruct) string {
	if t.structs == nil {
		t.structs = map[string]*cstruct{}
	}
	t.structs[name], t.order = s, append(t.order, name)
	return name
}

func (t *translator) structType(typ types.Type, fields *types.Struct) string {
	return t.once("struct"+t.id(fields), func() string {
		s, name, written := &cstruct{}, "", map[string]*ast.Field{}
		if named, ok := typ.(*types.Named); ok {
			name = t.nameOf(named.Obj(), slices.Collect(named.TypeArgs().Types()))
			if d := t.declarations[named.Obj()]; d.pkg == t.Main {
				s.isOwn, s.doc = true, comments(d.doc)
				for node := range ast.Preorder(d.node) {
					if field, ok := node.(*ast.Field); ok && len(field.Names) > 0 {
						written[field.Names[0].Name] = field
					}
				}
			}
		} else {
			name = t.global("struct_" + fieldList(fields))
		}
		for field := range fields.Fields() {
			member := cName(field.Name())
			// In C++ a member must not take the name of a type that its struct uses.
			for t.typeNames[member] || t.structs[member] != nil || slices.Contains(s.fields, member) {
				member += "_"
			}
			s.fields = append(s.fields, member)
		}
		t.later(func() { // its fields may lead back to it
			for i, member := range s.fields {
				source := cmp.Or(written[fields.Field(i).Name()], &ast.Field{})
				s.needs = append(s.needs, t.ctype(fields.Field(i).Type()))
				s.members = append(append(s.members, comments(source.Doc)...),
					c.Stmt{Text: join(s.needs[i], member+";"), Comment: trailing(source.Comment)})
			}
			if len(s.fields) == 0 {
				s.members = []c.Stmt{{Text: "char unused;"}}
			}
		})
		return t.addStruct(name, s)
	})
}

func fieldList(fields *types.Struct) (text string) {
	for field := range fields.Fields() {
		text += " " + field.Name()
	}
	return word(text)
}

// definitions writes each struct after those that it holds.
func (t *translator) definitions() (lines []c.Stmt) {
	var early []c.Stmt
	named := map[string]bool{} // by a definition so far
	// Those that hold none of the author's go first, where they can be packed.
	var holdsOwn func(string) bool
	holdsOwn = func(name string) bool {
		s := t.structs[name]
		return s != nil && (s.isOwn || slices.ContainsFunc(s.needs, holdsOwn))
	}
	order := slices.Concat(slices.DeleteFunc(slices.Clone(t.order), holdsOwn), t.order)
	var define func(string)
	define = func(name string) {
		s := t.structs[name]
		if s == nil {
			return
		}
		delete(t.structs, name)
		for _, needed := range s.needs {
			define(needed)
		}
		var members []string
		for _, member := range s.members {
			members = append(members, member.Text)
			for _, word := range strings.FieldsFunc(member.Text,
				func(r rune) bool { return strings.ContainsRune(" *(),;", r) }) {
				named[word] = true
			}
		}
		first, head, end := len(lines), "typedef struct", " "+name+";"
		if named[name] {
			early = append(early, c.Stmt{Text: fmt.Sprintf("typedef struct %s %[1]s;", name)})
			head, end = "struct "+name, ";"
		}
		if lines = append(lines, s.doc...); len(s.members) == 1 || !s.isOwn {
			lines = append(lines, c.Stmt{Text: head + " { " + strings.Join(members, " ") + " }" + end,
				Comment: s.members[0].Comment})
		} else {
			lines = append(lines, c.Stmt{Text: head, IsBlock: true, Body: s.members, After: end})
		}
		lines[first].IsOwn = s.isOwn
	}
	for _, name := range order {
		define(name)
	}
	return append(early, lines...)
}

// mapStruct returns the library type that stands for a map.
func (t *translator) mapStruct(m *types.Map) types.Type {
	instance, _ := types.Instantiate(nil, t.Package("rt").Types.Scope().Lookup("Map").Type(),
		[]types.Type{m.Key(), m.Elem()}, false)
	return instance
}

func is(typ types.Type, kind types.BasicInfo) bool {
	basic, ok := typ.Underlying().(*types.Basic)
	return ok && basic.Info()&kind != 0
}

func under[T types.Type](typ types.Type) (T, bool) {
	found, ok := typ.Underlying().(T)
	return found, ok
}

func has[T types.Type](typ types.Type) bool {
	_, ok := under[T](typ)
	return ok
}

// element returns what a pointer, slice, array, map or string holds.
func element(typ types.Type) types.Type {
	if container, ok := typ.Underlying().(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return types.Typ[types.Byte]
}

var (
	intType    = types.Typ[types.Int]
	boolType   = types.Typ[types.Bool]
	stringType = types.Typ[types.String]
	uint64Type = types.Typ[types.Uint64]
	anyType    = types.Universe.Lookup("any").Type()
)
