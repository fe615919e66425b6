// Package csource holds a C file as statements, and prints it with the run-time
// support that it uses.
package csource

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// A Stmt is a line, or a line that opens a block.
type Stmt struct {
	Text         string
	Comment      string // at the end of the line
	IsBlock      bool
	ForCollector bool // it is dropped where there is none
	IsOwn        bool // a type's definition, or its comment, is the author's
	Body         []Stmt
	After        string // follows the closing brace
	// Else follows the block: one if statement alone is printed as "else if".
	Else []Stmt
}

// Block returns a statement such as "if (x) { body }".
func Block(head string, body []Stmt) Stmt { return Stmt{Text: head, IsBlock: true, Body: body} }

// A Function is a definition. Its prototype is printed where that is needed.
type Function struct {
	Doc             []Stmt
	Name, Signature string
	Body            []Stmt
}

// A Part is the author's share of a file, or the libraries'.
type Part struct {
	Globals   []Stmt
	Functions []*Function
}

// A File is a whole program.
type File struct {
	Header         []Stmt
	Licence        string // of the library's part, if it needs one
	Types          []Stmt // from the first of the author's on, they are not packed
	Own, Library   Part
	Roots          []Stmt // give the collector the globals that hold pointers
	HasLargeValues bool   // on its stack
	// Reserved are the words that C, C++ or their library give a meaning.
	Reserved []string
}

// Start names the function that runs the program.
const Start = "go_start"

var commentHazards = strings.NewReplacer("??", "? ?", "/*", "/ *", "*/", "* /", "\r", "", "\x00", "")

// Remark makes text safe within a comment.
func Remark(text string) string {
	text = strings.TrimRight(commentHazards.Replace(commentHazards.Replace(text)), " \t")
	if strings.HasSuffix(text, `\`) { // it would swallow the next line
		text += "."
	}
	return text
}

type printer struct {
	bytes.Buffer
	terse bool // leaves out braces that C does not need
}

func printed(write func(*printer)) string {
	var p printer
	write(&p)
	return p.String()
}

// Print returns the file's text. What the solution does not need to know of comes after it. A program with a
// collector is large, so all but the author's part is packed.
func (f *File) Print() []byte {
	k := f.kindOf()
	for _, function := range slices.Concat(f.Own.Functions, f.Library.Functions) {
		function.Body = k.tidy(function.Body)
	}
	var ownTypes, otherTypes printer
	usedEarly := usedBeforeDefined(f.Own.Functions)
	own := printed(func(p *printer) {
		p.declarations(f.Own, func(function *Function) bool { return usedEarly[function.Name] })
		p.functions(f.Own.Functions)
	})
	functions, prototypes := inCallOrder(f.Library.Functions, own)
	declared := printed(func(p *printer) {
		p.declarations(Part{f.Library.Globals, prototypes}, func(*Function) bool { return true })
	})
	library := printed(func(p *printer) { p.terse = true; p.functions(functions) })
	for _, definition := range f.Types {
		if definition.IsOwn || ownTypes.Len() > 0 {
			ownTypes.statements([]Stmt{definition}, 0)
		} else {
			otherTypes.statements([]Stmt{definition}, 0)
		}
	}
	first, rest := ownTypes.String()+otherTypes.String()+own+declared, ""
	if k.isDeep {
		rest = " go_main "
	} else {
		library += "\nint main(void) { " + Start + "(); }\n"
	}
	if k.collects {
		library += printed(func(p *printer) { p.statements([]Stmt{Block("static void go_roots(void)", f.Roots)}, 0) })
	}
	if hasFloats.MatchString(first + library) {
		first += " GO_FLOATS"
	}
	if strings.Contains(strings.Join(k.support(first+library), ""), "noreturn, cold") {
		rest += " go_say "
	}
	early, late := k.support(first), k.support(first+rest+library)
	late = slices.DeleteFunc(late, func(paragraph string) bool { return slices.Contains(early, paragraph) })
	head, tail := strings.Join(early[1:], "")+otherTypes.String(), strings.Join(late, "")+library
	counts := counted(head + first + tail)
	for _, name := range strings.Fields("u64 u32 u16 u8 i64 i32 i16 i8") {
		if counts[name] > 0 {
			head = "typedef " + strings.TrimSuffix(name[:1], "i") + "int" + name[1:] + "_t " + name + ";\n" + head
		}
	}
	head = early[0] + head // the headers
	if k.collects {
		packer := newPacker(f.Reserved, ownTypes.String()+own, head+declared, tail)
		head, declared, tail = packer.pack(head, false), packer.pack(declared, false), packer.aliases+packer.pack(tail, true)
	}
	if f.Licence != "" {
		tail = "/* Parts of what follows are translated from Go's standard library:\n" +
			Remark(blankRun.ReplaceAllString(strings.TrimSpace(f.Licence), "\n")) + " */\n" + tail
	}
	section := func(title, text string) string {
		if text == "" {
			return ""
		}
		return "\n// ---- " + title + " ----\n\n" + strings.TrimLeft(text, "\n")
	}
	return []byte(printed(func(p *printer) { p.statements(f.Header, 0) }) + banner + head +
		section("Types", ownTypes.String()) + declared + section("The solution", own) + section("Library code", tail))
}

func usedBeforeDefined(all []*Function) map[string]bool {
	used, early := map[string]bool{}, map[string]bool{}
	for _, function := range all {
		early[function.Name] = used[function.Name]
		for _, token := range tokens(printed(func(p *printer) { p.statements(function.Body, 0) })) {
			used[token] = true
		}
	}
	return early
}

var hasFloats = regexp.MustCompile(`\b(double|float)\b`)

var blankRun = regexp.MustCompile(`\n\s+`)

// inCallOrder puts each function after those that it calls, where it can. The rest
// need prototypes, as do those that earlier code calls. What nothing calls is dropped.
func inCallOrder(all []*Function, earlier string) (ordered, prototypes []*Function) {
	byName, begun, done := map[string]*Function{}, map[*Function]bool{}, map[*Function]bool{}
	for _, function := range all {
		byName[function.Name] = function
	}
	var visit func(text string, isEarlier bool)
	visit = func(text string, isEarlier bool) {
		for _, token := range tokens(text) {
			callee := byName[token]
			if callee != nil && (isEarlier || begun[callee] && !done[callee]) && !slices.Contains(prototypes, callee) {
				prototypes = append(prototypes, callee)
			}
			if callee != nil && !begun[callee] {
				begun[callee] = true
				visit(printed(func(p *printer) { p.statements(callee.Body, 0) }), false)
				done[callee], ordered = true, append(ordered, callee)
			}
		}
	}
	visit(earlier, true)
	return ordered, prototypes
}

const banner = "// Translated from Go by judge export.\n"

func (p *printer) declarations(part Part, isNeeded func(*Function) bool) {
	if p.statements(part.Globals, 0); len(part.Globals) > 0 {
		p.WriteByte('\n')
	}
	for _, function := range part.Functions {
		if isNeeded(function) {
			p.WriteString(strings.Replace(function.Signature, "static inline ", "static ", 1) + ";\n")
		}
	}
}

func (p *printer) functions(all []*Function) {
	for _, function := range all {
		if !p.terse {
			p.WriteByte('\n')
		}
		p.statements(append(slices.Clip(function.Doc), Block(function.Signature, function.Body)), 0)
	}
}

func (p *printer) statements(list []Stmt, depth int) {
	indent := strings.Repeat("\t", depth)
	for _, s := range list {
		if s.Text != "" || s.IsBlock {
			p.WriteString(indent)
		}
		if p.terse && p.withoutBraces(s, depth) {
			continue
		}
		for s.IsBlock {
			p.line(strings.TrimLeft(s.Text+" {", " "), s.Comment)
			p.statements(s.Body, depth+1)
			p.WriteString(indent)
			if len(s.Else) == 1 && s.Else[0].IsBlock && strings.HasPrefix(s.Else[0].Text, "if (") {
				s = s.Else[0]
			} else if len(s.Else) > 0 {
				s = Block("", s.Else)
			} else {
				s = Stmt{Text: "}" + s.After}
				break
			}
			p.WriteString("} else ")
		}
		p.line(s.Text, s.Comment)
	}
}

// withoutBraces writes a block of one plain statement, or an if whose arms are such, and reports whether s was one.
func (p *printer) withoutBraces(s Stmt, depth int) bool {
	isPlain := func(list []Stmt) bool {
		return len(list) == 1 && !list[0].IsBlock && !strings.HasPrefix(list[0].Text, "if (")
	}
	if !s.IsBlock || s.Text == "" || !isPlain(s.Body) || strings.HasPrefix(s.Text, "static ") ||
		s.Else != nil && !isPlain(s.Else) {
		return false
	}
	if p.line(s.Text+" "+s.Body[0].Text, ""); s.Else != nil {
		p.line(strings.Repeat("\t", depth)+"else "+s.Else[0].Text, "")
	}
	return true
}

func (p *printer) line(text, comment string) {
	if p.WriteString(text); comment != "" {
		p.WriteString(" " + comment)
	}
	p.WriteByte('\n')
}
