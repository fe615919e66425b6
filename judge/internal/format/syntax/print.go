package syntax

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// String writes a file as Parse reads it: the layouts, and then the facts.
func (f *File) String() string {
	p := new(printer)
	p.nodes(f.Input)
	if f.Output != nil {
		p.block(marked(f.Output.Line, "output:"), f.Output.Body)
	}
	p.WriteString("\n")
	for _, fact := range f.Facts {
		p.line(fact.Marked())
	}
	for i, subtask := range f.Subtasks {
		if i == 0 {
			p.WriteString("\n")
		}
		p.line(subtask.heading())
		for _, fact := range subtask.Facts {
			p.line("  " + fact.Marked())
		}
	}
	return p.String()
}

// marked adds a line's "?" and its comment to a text.
func marked(line *Line, text string) string {
	text = (&Line{Text: text, Comment: line.Comment}).WithComment()
	if line.Unconfirmed {
		return "? " + text
	}
	return text
}

// Marked returns the fact as its line has it.
func (f *Fact) Marked() string { return marked(f.Line, f.String()) }

type printer struct {
	strings.Builder
	indent string
}

func (p *printer) line(text string) { p.WriteString(p.indent + text + "\n") }

func (p *printer) nodes(nodes []Node) {
	for _, node := range nodes {
		node.print(p)
	}
}

func (p *printer) block(heading string, body []Node) {
	p.line(heading)
	p.indent += "  "
	p.nodes(body)
	p.indent = p.indent[2:]
}

func (r *Row) print(p *printer) {
	if len(r.Fields) == 0 {
		p.line(`""`)
	} else {
		p.line(join(r.Fields, " "))
	}
}

func (l *Loop) print(p *printer) {
	keyword := "repeat "
	if l.Cases {
		keyword = "cases "
	}
	switch {
	case l.Count.To != nil:
		p.block(keyword+l.Count.String(), l.Body)
	case l.Terminator == "":
		p.block(keyword+"until end", l.Body)
	default:
		p.block(keyword+`until "`+l.Terminator+`"`, l.Body)
	}
}

func (e *Either) print(p *printer) {
	isLong := func(choice []Node) bool {
		_, isRow := choice[0].(*Row)
		return len(choice) > 1 || !isRow
	}
	if !slices.ContainsFunc(e.Choices, isLong) {
		p.block("either", slices.Concat(e.Choices...))
		return
	}
	for i, choice := range e.Choices {
		p.block([]string{"either", "or"}[min(i, 1)], choice)
	}
}

func join[T fmt.Stringer](all []T, between string) string {
	var texts []string
	for _, each := range all {
		texts = append(texts, each.String())
	}
	return strings.Join(texts, between)
}

var plainNumber = regexp.MustCompile(`^-?\d+$`)

func (f Field) String() string {
	text := strings.Join(f.Names, " ")
	switch {
	case plainNumber.MatchString(f.Word):
		return f.Word
	case f.Word != "":
		return `"` + f.Word + `"`
	case len(f.Names) > 1:
		text = "(" + text + ")"
	}
	for _, count := range f.Counts {
		text += "[" + count.String() + "]"
	}
	return text
}

func (c Count) String() string {
	if c.From == nil {
		return c.To.String()
	}
	return c.From.String() + ".." + c.To.String()
}

// String returns a fact's claims, or the text of a note.
func (f *Fact) String() string {
	if len(f.Claims) == 0 {
		return f.Line.Text
	}
	return join(f.Claims, "; ")
}

func (r Relation) String() string { return [...]string{"", "<", "=", "<=", ">", "!=", ">=", ""}[r] }

func (c *Chain) String() string {
	text := join(c.Groups[0], ", ")
	for i, sign := range c.Signs {
		text += " " + sign.String() + " " + join(c.Groups[i+1], ", ")
	}
	if c.PerCase {
		text += " per case"
	}
	return text
}

func (m *Match) String() string { return "match " + join(m.Subjects, ", ") }

func (s *Set) String() string { return join(s.Subjects, ", ") + " in " + join(s.Items, ", ") }

func (i Item) String() string {
	switch {
	case !i.Quoted:
		return i.Text
	case strings.Contains(i.Text, `"`):
		return "'" + i.Text + "'"
	}
	return `"` + i.Text + `"`
}

func (p *Property) String() string {
	if p.Together {
		return join(p.Subjects, " ") + " " + p.predicate()
	}
	return join(p.Subjects, ", ") + " " + p.predicate()
}

func (p *Property) predicate() string {
	switch p.Kind {
	case Decimals:
		return fmt.Sprintf("has %d decimals", p.N)
	case Multiple:
		return "is a multiple of " + p.Of.String()
	case PowerOf:
		return fmt.Sprint("is a power of ", p.N)
	case Ordered:
		return "is " + map[Relation]string{
			Less: "increasing", AtMost: "sorted", AtLeast: "non-increasing", Greater: "decreasing",
		}[p.Order]
	case Disjoint:
		return "are disjoint"
	case Repeated:
		return strings.Replace(fmt.Sprintf("has each value %d times", p.N), " 2 times", " twice", 1)
	case Paired:
		return "has each value twice but one"
	case Distinct:
		if p.Extent == Across {
			return "are distinct together"
		}
		return "is distinct" + map[Extent]string{EachRow: " in each row", Overall: " overall"}[p.Extent]
	case Permutation:
		return "is a permutation" + map[int64]string{0: " from 0"}[p.N]
	case NoLeadingZero:
		return "has no leading zero"
	case HasOne:
		return `has one "` + p.Text + `"`
	case HasSome:
		return `has at least one "` + p.Text + `"`
	}
	return "is " + map[PropertyKind]string{Integer: "an integer", Decimal: "decimal",
		AnyText: "text", Even: "even", Odd: "odd", Prime: "prime"}[p.Kind]
}

func (g *Graph) String() string {
	when := func(holds bool, words string) string {
		if holds {
			return words
		}
		return ""
	}
	kind := when(g.Simple, "simple ") + when(g.Connected, "connected ") + when(g.Directed, "directed ")
	switch {
	case g.Tree:
		kind = when(g.Directed, "rooted ") + "tree"
	case g.Acyclic && !g.Directed:
		kind += "forest"
	default:
		kind += when(g.Acyclic, "acyclic ") + "graph"
	}
	return fmt.Sprintf("%v %v is a %s on %v%s", g.From, g.To, kind, g.Vertices, when(g.FromZero, ", numbered from 0"))
}

// binding orders the operators by how tightly they hold their operands.
func (e *Expr) binding() int {
	switch e.Op {
	case Add, Subtract, Sum:
		return 1
	case Multiply, Divide, Modulo:
		return 2
	case Negate:
		return 3
	case Power:
		return 4
	}
	return 5
}

// within writes an operand, in brackets if it binds less tightly than least.
func (e *Expr) within(least int) string {
	if e.binding() < least {
		return "(" + e.String() + ")"
	}
	return e.String()
}

var (
	signs    = map[Op]string{Add: "+", Subtract: "-", Multiply: "*", Divide: "/", Modulo: "%"}
	openings = map[Op]string{
		Min: "min(", Max: "max(", Floor: "floor(", Ceil: "ceil(", Sqrt: "sqrt(", Tuple: "(", Braces: "{", Square: "[",
	}
)

func (e *Expr) String() string {
	switch subscripts := strings.Join(e.Subscripts, ","); {
	case len(subscripts) == 1:
		return e.Text + "_" + subscripts
	case subscripts != "":
		return e.Text + "_{" + subscripts + "}"
	}
	switch e.Op {
	case Number, Name:
		return e.Text
	case Quote:
		return `"` + e.Text + `"`
	case Ellipsis:
		return "..."
	case Negate:
		return "-" + e.Args[0].within(4)
	case Power:
		return e.Args[0].within(5) + "^" + e.Args[1].within(5)
	case Sum:
		return "sum " + e.Args[0].within(2)
	case Abs:
		if len(Find(Abs, e)) > 1 {
			return "abs(" + e.Args[0].String() + ")"
		}
		return "|" + e.Args[0].String() + "|"
	case Add, Subtract, Multiply, Divide, Modulo:
		return e.Args[0].within(e.binding()) + signs[e.Op] + e.Args[1].within(e.binding()+1)
	}
	opening := openings[e.Op]
	return opening + join(e.Args, ", ") + closing[opening[len(opening)-1:]]
}
