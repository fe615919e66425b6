package mutate

import (
	"regexp"
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
	"example.com/judgekit/tools/instrument"
)

// A unit is a part of the source that is switched as a whole.
type unit struct {
	instrument.Unit
	// In Python, a statement is put on a line of its own with this indentation, and the text up to next is dropped.
	indent string
	next   int
}

// A unitFinder reads just enough of a program to find its statements and conditions. Where it
// is mistaken, the compiler refuses the unit, and the unit is left as it was written.
type unitFinder struct {
	tokens
	text   string
	found  []unit
	macros map[string]bool
}

func (f *unitFinder) add(r run, kind instrument.UnitKind) {
	if r.from < r.to {
		start, end := f.tokens[r.from].Start, f.tokens[r.to-1].End
		f.found = append(f.found, unit{Unit: instrument.Unit{Start: start, End: end, Kind: kind}, next: end})
	}
}

var pythonHeaders = strings.Fields("if elif else while for def class try except finally with async")

func (f *unitFinder) python() {
	for _, line := range f.split(run{0, len(f.tokens)}, "\n") {
		first := f.at(line.from)
		if line.from == line.to || first.Is("@") || f.has(line, "__future__") {
			continue
		}
		indent := f.text[strings.LastIndexByte(f.text[:first.Start], '\n')+1 : first.Start]
		if colon := f.find(line, ":"); first.Is(pythonHeaders...) || f.at(line.to-1).Is(":") {
			if first.Is("if", "elif", "while") {
				f.add(run{line.from + 1, colon}, instrument.Condition)
			} else if first.Is("for") {
				f.add(run{f.find(line, "in") + 1, colon}, instrument.Value)
			}
			line.from, indent = colon+1, indent+" "
		}
		for _, statement := range f.split(line, ";") {
			if statement.from < statement.to {
				f.add(statement, instrument.Statement)
				added := &f.found[len(f.found)-1]
				if added.indent = indent; f.at(statement.to).Is(";") {
					added.next = f.at(statement.to).End
				}
			}
		}
	}
}

func (f *unitFinder) native() {
	f.macros = map[string]bool{}
	directives, _ := lex.Directives(f.text)
	for _, d := range directives {
		if d.Name == "define" {
			f.macros[d.Macro()] = true
		}
	}
	f.declarations(run{0, len(f.tokens)})
}

// declarations finds the functions of a file, a namespace or a class.
func (f *unitFinder) declarations(r run) {
	for r.from < r.to {
		end := f.find(r, ";", "{")
		switch head := (run{r.from, end}); {
		case !f.at(end).Is("{") || f.at(end-1).Is("=") || f.has(head, "constexpr", "consteval", "enum"):
		case f.has(head, "("):
			f.statements(f.inside(end))
		default:
			f.declarations(f.inside(end))
		}
		r.from = f.at(end).Closer + 1
	}
}

func (f *unitFinder) statements(r run) {
	for i := r.from; i < r.to; i++ {
		t, isCall := f.tokens[i], f.at(i+1).Is("(")
		switch after := f.at(f.at(i+1).Closer + 1); {
		case t.Is("{", "}", ";", "else", "do", "try"):
		case t.Is("case", "default") || t.Kind == lex.Name && f.at(i+1).Is(":"):
			i = f.find(run{i, r.to}, ":")
		case t.Is("if", "while", "for") && isCall:
			f.header(f.split(f.inside(i+1), ";"), t.Is("for"))
			i = f.tokens[i+1].Closer
		case t.Is("if"): // constexpr
			i = f.at(i + 2).Closer
		case isCall && !t.Is("return") && (after.Is("{") || after.Kind == lex.Name): // a macro such as rep(i, n)
			for _, argument := range f.split(f.inside(i+1), ",")[1:] {
				f.addPlain(argument, instrument.Value)
			}
			i = f.tokens[i+1].Closer
		default:
			end := f.find(run{i, r.to}, ";")
			f.statement(run{i, end})
			i = end
		}
	}
}

// header is given the parts of what stands in brackets after if, while or for.
func (f *unitFinder) header(parts []run, isFor bool) {
	if isFor && len(parts) == 3 {
		f.initialisers(parts[0])
		f.addPlain(parts[1], instrument.Condition)
		f.addPlain(parts[2], instrument.Value)
	} else if condition := parts[len(parts)-1]; !isFor && !f.isDeclaration(condition) {
		f.addPlain(condition, instrument.Condition)
	}
}

func (f *unitFinder) statement(r run) {
	switch first := f.tokens[r.from]; {
	case f.has(r, "{"):
		for i := r.from; i < r.to; i++ {
			if f.tokens[i].Is("{") && f.has(f.inside(i), ";") { // a lambda's body
				f.statements(f.inside(i))
				i = f.tokens[i].Closer
			}
		}
	case f.isDeclaration(r):
		f.initialisers(r)
	case f.at(r.to).Is(";") && !f.macros[first.Text]: // a macro may declare something
		f.addPlain(run{r.from, r.to + 1}, instrument.Statement)
	}
}

var declarationStart = regexp.MustCompile(
	`^(?::: )?\w+(?: :: \w+)*(?: < .* (?:>|>>)(?: :: \w+)?)?(?: \*+| &+)* [\pL_]|^auto `)

func (f *unitFinder) isDeclaration(r run) bool {
	var words []string
	for _, t := range f.tokens[r.from:r.to] {
		words = append(words, t.Text)
	}
	if f.at(r.from).Is("return", "goto", "throw", "delete", "not") || f.at(r.from+1).Is("and", "or") {
		return false
	}
	// In a condition, such as a && b, only an initialiser shows a declaration.
	return (f.at(r.to).Is(";") || f.find(r, "=") < r.to) && declarationStart.MatchString(strings.Join(words, " "))
}

// initialisers adds the values of a declaration, unless they may be constants or references.
func (f *unitFinder) initialisers(r run) {
	for _, declarator := range f.split(r, ",") {
		equals := f.find(declarator, "=")
		if !f.has(run{r.from, equals}, "const", "constexpr", "static", "using", "&", "&&", "[") {
			f.addPlain(run{equals + 1, declarator.to}, instrument.Value)
		}
	}
}

// addPlain passes over a run that holds a block, an allocation or a preprocessor line.
func (f *unitFinder) addPlain(r run, kind instrument.UnitKind) {
	if r.from < r.to && !f.has(r, "{", "new") &&
		!strings.Contains(f.text[f.tokens[r.from].Start:f.tokens[r.to-1].End], "\n#") {
		f.add(r, kind)
	}
}
