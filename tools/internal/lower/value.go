package lower

import (
	"cmp"
	"fmt"
	"go/types"
	"strings"
)

// A precedence says how loosely an expression binds.
type precedence int

const (
	primary precedence = iota
	unary
	product
	sum
	comparison
	conjunction
	loosest // also shifts and bit operations, which C ranks oddly
)

// A value is a C expression of a Go type.
type value struct {
	text string
	typ  types.Type
	prec precedence

	braces   string // its form as an initialiser, if that is shorter
	pointer  string // if it is a location, reached through this
	notNil   bool
	constant bool // its C type may be narrower than its Go type
	// wide is the same sum or product in unsigned arithmetic, before the cast back.
	wide *value
}

func expression(typ types.Type, prec precedence, format string, values ...any) value {
	return value{text: fmt.Sprintf(format, values...), typ: typ, prec: prec}
}

// within returns the text for a place that takes nothing looser than prec.
func (v value) within(prec precedence) string {
	if v.prec > prec {
		return "(" + v.text + ")"
	}
	return v.text
}

func (v value) initialiser() string { return cmp.Or(v.braces, v.text) }

func (v value) as(typ types.Type) value {
	v.typ = typ
	return v
}

// member selects a member of the C struct.
func (v value) member(name string, typ types.Type) value {
	if v.pointer != "" {
		return value{text: v.pointer + "->" + name, typ: typ}
	}
	return value{text: v.within(primary) + "." + name, typ: typ}
}

func (v value) length() value { return v.member("len", intType) }

// item is an element whose index needs no check.
func (v value) item(index string) value { return v.member("at["+index+"]", element(v.typ)) }

func invoke(typ types.Type, name string, arguments ...value) value {
	texts := make([]string, len(arguments))
	for i, argument := range arguments {
		texts[i] = argument.text
	}
	return expression(typ, primary, "%s(%s)", name, strings.Join(texts, ", "))
}

// raw is text that is passed to a macro, such as a type.
func raw(text string) value { return value{text: text} }

func (t *translator) typeName(typ types.Type) value { return raw(t.ctype(typ)) }

func (t *translator) cast(v value, to types.Type) value {
	return expression(to, unary, "(%s)%s", t.ctype(to), v.within(unary))
}

// aggregate builds a struct from its members.
func (t *translator) aggregate(typ types.Type, members ...value) value {
	texts := make([]string, len(members))
	for i, member := range members {
		texts[i] = member.initialiser()
	}
	braces := "{" + strings.Join(texts, ", ") + "}"
	if has[*types.Array](typ) && len(members) > 0 {
		braces = "{" + braces + "}"
	}
	return value{text: "((" + t.ctype(typ) + ")" + braces + ")", typ: typ, braces: braces}
}

func (t *translator) zero(typ types.Type) value {
	switch {
	case is(typ, types.IsBoolean):
		return value{text: "false", typ: typ, constant: true}
	case is(typ, types.IsInteger|types.IsFloat):
		t.ctype(typ)
		return value{text: "0", typ: typ, constant: true}
	case has[*types.Pointer](typ) || has[*types.Map](typ):
		return value{text: "(" + t.ctype(typ) + ")NULL", typ: typ, prec: unary, braces: "NULL"}
	}
	return t.aggregate(typ)
}

func (t *translator) address(location value) value {
	pointer := value{text: location.pointer, typ: types.NewPointer(location.typ), notNil: true}
	if pointer.text == "" {
		pointer.text, pointer.prec = "&"+location.within(primary), unary
	}
	return pointer
}

// pointee follows a pointer that cannot be nil.
func (t *translator) pointee(pointer value) value {
	text := pointer.within(primary)
	return value{text: "*" + text, typ: element(pointer.typ), prec: unary, pointer: text}
}

func (t *translator) dereference(pointer value) value {
	if !pointer.notNil {
		pointer = invoke(pointer.typ, "GO_PTR", pointer)
	}
	return t.pointee(pointer)
}

// field selects a field of a struct, or of what a pointer points to.
func (t *translator) field(v value, index int) value {
	if has[*types.Pointer](v.typ) {
		v = t.dereference(v)
	}
	return v.member(t.structs[t.ctype(v.typ)].fields[index], v.typ.Underlying().(*types.Struct).Field(index).Type())
}
