package lower

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"slices"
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

	braces      string      // its form as an initialiser, if that is shorter
	pointer     *value      // if it is a location, reached through this
	start       token.Token // the unary operator that its text starts with, or CHAR for a character
	isName      bool
	isTemporary bool
	isResult    bool // a member of a temporary that holds a call's results
	costly      bool // it calls or builds something, so its text must not be written twice
	notNil      bool
	constant    bool // its C type may be narrower than its Go type
	// wide is the same sum or product in unsigned arithmetic, before the cast back.
	wide *value
}

func expression(typ types.Type, prec precedence, format string, values ...any) value {
	return value{text: fmt.Sprintf(format, values...), typ: typ, prec: prec}
}

func variableOf(name string, typ types.Type) value { return value{text: name, typ: typ, isName: true} }

// of marks a value as made of some operands.
func (v value) of(operands ...value) value {
	v.costly = v.costly || slices.ContainsFunc(operands, func(operand value) bool { return operand.costly })
	return v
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
	if v.pointer != nil {
		return value{text: v.pointer.within(primary) + "->" + name, typ: typ}.of(v)
	}
	return value{text: v.within(primary) + "." + name, typ: typ}.of(v)
}

func (v value) length() value { return v.member("len", intType) }

// item is an element whose index needs no check.
func (v value) item(index value) value {
	return v.member("at["+index.text+"]", element(v.typ)).of(index)
}

var (
	// These parts of the runtime are quick, and have no effect but to fail.
	cheapCalls = strings.Fields("GO_AT GO_PTR go_index go_div go_mod go_divisor go_shl go_shr go_sar go_count")
	// These too cannot start a collection, or at least do not return from it.
	plainCalls = strings.Fields(`GO_ADD GO_SUB GO_MIN GO_MAX GO_SLICE GO_SLICE3 GO_FROM GO_COPY GO_CLEAR GO_BOX GO_UNBOX
		go_same go_compare go_substring go_suffix go_fmin go_fmax go_to_i32 go_to_i64 go_to_u64 go_fail go_panic`)
)

func (t *translator) invoke(typ types.Type, name string, arguments ...value) value {
	isCheap := slices.Contains(cheapCalls, name)
	if !isCheap && !slices.Contains(plainCalls, name) {
		t.allocations++
	}
	texts := make([]string, len(arguments))
	for i, argument := range arguments {
		texts[i] = argument.text
	}
	return value{text: name + "(" + strings.Join(texts, ", ") + ")", typ: typ, costly: !isCheap}.of(arguments...)
}

// raw is text that is passed to a macro, such as a type.
func raw(text string) value { return value{text: text} }

func (t *translator) typeName(typ types.Type) value { return raw(t.ctype(typ)) }

func (t *translator) cast(v value, to types.Type) value {
	return expression(to, unary, "(%s)%s", t.ctype(to), v.within(unary)).of(v)
}

// aggregate builds a struct from its members.
func (t *translator) aggregate(typ types.Type, members ...value) value {
	t.noteSize(typ)
	texts := make([]string, len(members))
	for i, member := range members {
		texts[i] = member.initialiser()
	}
	braces := "{" + strings.Join(texts, ", ") + "}"
	if has[*types.Array](typ) && len(members) > 0 {
		braces = "{" + braces + "}"
	}
	return value{text: "((" + t.ctype(typ) + ")" + braces + ")", typ: typ, braces: braces, costly: true}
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
	pointer := expression(nil, unary, "&%s", location.within(primary)).of(location)
	if location.pointer != nil {
		pointer = value{text: location.pointer.within(primary), isName: location.pointer.isName}.of(location)
	}
	pointer.typ, pointer.notNil = types.NewPointer(location.typ), true
	return pointer
}

// pointee follows a pointer that cannot be nil.
func (t *translator) pointee(pointer value) value {
	return value{text: "*" + pointer.within(primary), typ: element(pointer.typ), prec: unary, pointer: &pointer}.of(pointer)
}

func (t *translator) dereference(pointer value) value {
	if !pointer.notNil {
		pointer = t.invoke(pointer.typ, "GO_PTR", pointer)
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
