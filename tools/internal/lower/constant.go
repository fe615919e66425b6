package lower

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"strconv"
	"strings"

	c "example.com/judgekit/tools/internal/csource"
)

func number(n int64) value { return value{text: fmt.Sprint(n), typ: intType, constant: true} }

func (t *translator) text(s string) value { return t.literal(constant.MakeString(s), stringType) }

func (t *translator) literal(known constant.Value, typ types.Type) value {
	v := value{typ: typ, constant: true}
	switch ctype := t.ctype(typ); {
	case is(typ, types.IsString):
		s := constant.StringVal(known)
		v.text = "GO_STR(" + quote(s) + ")"
		if len(s) == 0 {
			return t.zero(typ)
		}
	case is(typ, types.IsComplex):
		return t.complexLiteral(known, typ)
	case is(typ, types.IsBoolean):
		v.text = known.String()
	case is(typ, types.IsFloat):
		x, _ := constant.Float64Val(constant.ToFloat(known))
		if v.text = strconv.FormatFloat(x, 'g', -1, 64); ctype == "float" {
			narrow, _ := constant.Float32Val(constant.ToFloat(known))
			v.text = strconv.FormatFloat(float64(narrow), 'g', -1, 32)
		}
		if !strings.ContainsAny(v.text, ".e") {
			v.text += ".0"
		}
		if ctype == "float" {
			v.text += "f"
		}
	default:
		v.text = constant.ToInt(known).ExactString()
		if n, fits := constant.Int64Val(constant.ToInt(known)); fits && n == math.MinInt64 {
			v.text = "INT64_MIN"
		} else if is(typ, types.IsUnsigned) && (!fits || n > math.MaxInt32) {
			v.text += "u"
		}
	}
	if is(typ, types.IsNumeric) && constant.Sign(known) < 0 {
		v.prec, v.start = unary, token.SUB
	}
	return v
}

// quote writes a C string. Its escapes are octal, since a hexadecimal one has no end.
func quote(s string) string {
	var text strings.Builder
	for i := range len(s) {
		switch b := s[i]; {
		case b == '\n':
			text.WriteString(`\n`)
		case b == '"' || b == '\\' || b == '?' && i > 0 && s[i-1] == '?':
			text.WriteString(`\` + string(b))
		case b < ' ' || b > '~':
			fmt.Fprintf(&text, `\%03o`, b)
		default:
			text.WriteByte(b)
		}
	}
	return `"` + text.String() + `"`
}

// constantExpr keeps the author's name or spelling of a constant where it can.
func (f *function) constantExpr(e ast.Expr, known constant.Value) value {
	typ := f.typeOf(e)
	v := f.literal(known, typ)
	if f.pkg != f.Main || !is(typ, types.IsInteger|types.IsFloat) {
		return v
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		if e.Kind == token.CHAR && is(typ, types.IsInteger) && (len(e.Value) == 3 || e.Value == `'\n'`) {
			v.text, v.start = e.Value, token.CHAR
		}
		return v
	case *ast.Ident:
		if object := f.info.Uses[e]; f.declarations[object].pkg == f.Main && is(object.Type(), types.IsInteger) &&
			is(typ, types.IsInteger) {
			if n, fits := constant.Int64Val(known); fits {
				return f.namedConstant(object, n, typ)
			}
		}
	}
	for node := range ast.Preorder(e) {
		if _, named := node.(*ast.Ident); named {
			if source := types.ExprString(e); len(source) < 40 && !strings.ContainsAny(source, "({\"'`…") {
				v.text, v.prec = v.text+" /* "+c.Remark(source)+" */", max(v.prec, unary)
			}
			break
		}
	}
	return v
}

func (f *function) namedConstant(object types.Object, n int64, typ types.Type) value {
	declared := types.Typ[types.Int64]
	if n == int64(int32(n)) {
		declared = types.Typ[types.Int32]
	}
	v := value{typ: typ, text: f.once(fmt.Sprintf("constant %p", object), func() string {
		name := f.nameOf(object, nil)
		f.addGlobal(f.declarations[object], object,
			fmt.Sprintf("static const %s = %s;", f.declare(declared, name),
				f.literal(constant.MakeInt64(n), declared).text))
		return name
	})}
	if bits, signed := f.integer(typ); !signed || bits < 32 {
		v = f.cast(v, typ)
	}
	v.constant = true
	return v
}
