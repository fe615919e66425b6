package skeleton

import (
	"fmt"
	"slices"
	"strings"
	"text/template"

	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/model/problem"
)

// A walker writes one program's statements, each by the dialect's template
// of that name. The templates use its exported names.
type walker struct {
	*Dialect
	Request
	// ByLines says that the program has a reader of lines, and IsFixed that its arrays are sized from the bounds.
	ByLines, IsFixed bool
	// Solve reads one case, and Main calls it. All is the two in one, for where there can be no second function.
	Solve, Main, All string
	Constants        []constant
	Values           []*value
	// Letters is the size of the array that texts are cut from, or "".
	Letters string

	templates *template.Template
	template  []byte // the user's
	model     *meaning.Model
	cases     *meaning.Block
	used      []helper

	reserved, declared, indices []string
	taken                       map[string]bool
	values                      map[*meaning.Variable]*value
	isDeclared                  map[*value]bool
	open                        map[*meaning.Block]string // the counters of the loops that are being read
	reader                      string                    // the one being read from
	guessed                     []int                     // variables, by id

	letters                      int64
	guessesLetters, keepsLetters bool
}

// A statement is what a template is given. Each uses a few of the fields.
type statement struct {
	*walker
	Places                   []place
	Index, Count, Test, Body string
	Arms                     []arm
	Text                     string
}

// An arm is one of an if or a switch. The last of an if may have no test.
type arm struct{ Test, Body string }

func newWalker(d *Dialect, r Request, usersTemplate []byte, byLines bool) *walker {
	w := &walker{Dialect: d, Request: r, ByLines: byLines, IsFixed: d.isFixed &&
		!byLines, template: usersTemplate, reader: "reader"}
	w.taken, w.values, w.isDeclared, w.open = map[string]bool{},
		map[*meaning.Variable]*value{}, map[*value]bool{}, map[*meaning.Block]string{}
	if r.Role != Solution { // a checker or an interactor gets its paths as arguments
		w.InputFile, w.OutputFile = "", ""
	}
	if w.reserved = strings.Fields(d.reserved); r.Role != Solution {
		w.reserved = append(strings.Fields(d.reserved+judgesWords),
			w.From("input"), w.From("output"), w.From("answer"), w.From("solution"))
		w.reader = w.From("input")
	}
	if r.Helper != "" {
		w.reserved = append(w.reserved, strings.Fields(helpersWords)...)
	}
	if d == Go && usersTemplate != nil {
		w.declared = declaredIn(usersTemplate)
	}
	for _, name := range w.declared {
		w.taken[name] = true
	}
	w.templates = template.New("").Funcs(template.FuncMap{
		"indent": func(text string) string { return indented("    ", text) },
		"quoted": quoted, "alike": alike, "byCutting": byCutting,
		"repeat": strings.Repeat, "fields": strings.Fields, "piece": w.piece, "own": w.Own,
	})
	template.Must(w.templates.ParseFS(files, "templates/shared.tmpl", "templates/helpers.tmpl", "templates/"+d.templates))
	return w
}

// piece runs a template, and drops the lines that it leaves empty.
func (w *walker) piece(name string, data any) string {
	var text strings.Builder
	if err := w.templates.ExecuteTemplate(&text, name, data); err != nil {
		panic(err)
	}
	return lines(strings.Split(text.String(), "\n")...)
}

func lines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }), "\n")
}

func (w *walker) write(name string, s statement) string {
	s.walker = w
	return w.piece(name, s)
}

func (w *walker) use(helpers ...helper) { w.used = append(w.used, helpers...) }

// Uses reports whether any of some helpers is needed.
func (w *walker) Uses(names ...helper) bool {
	return slices.ContainsFunc(names, func(name helper) bool { return slices.Contains(w.used, name) })
}

func (w *walker) UsesNamed(name string) bool { return w.Uses(helper(name)) }

// Holds reports whether a Java program needs to read an Int, a Long or a Double.
func (w *walker) Holds(name string) bool {
	wanted := map[string][]kind{"Int": {small, count}, "Long": {large}, "Double": {decimal}}[name]
	return (w.Format == nil || w.Judges()) && name != "Double" ||
		slices.ContainsFunc(w.Values, func(v *value) bool { return slices.Contains(wanted, v.kind) })
}

// Operand is the count, in brackets unless it is one name or number.
func (s statement) Operand() string {
	if strings.Contains(s.Count, " ") {
		return "(" + s.Count + ")"
	}
	return s.Count
}

func (w *walker) IsPlain() bool           { return w.Format == nil && w.Role == Solution }
func (w *walker) Judges() bool            { return w.Role == Checker || w.Role == Interactor }
func (w *walker) IsInserted() bool        { return w.template != nil }
func (w *walker) From(what string) string { return w.joined("from", what) }

// Refusal writes the function by which a brute force or a validator refuses an input, if it is one.
func (w *walker) Refusal() string {
	type refusal struct {
		Name string
		Code int
		Says bool // why
	}
	if r, ok := map[problem.Role]refusal{problem.Brute: {"illegal", problem.IllegalCode, false},
		problem.Validate: {"reject", 1, true}}[w.Helper]; ok {
		return w.piece(w.Name+" refusal", r)
	}
	return ""
}

// Declared returns every value.
func (w *walker) Declared() []place { return slices.Concat(w.Globals()...) }

func (w *walker) giveUp(line *syntax.Line, why string) {
	panic(&Shortfall{
		fmt.Sprintf("no reading code is written for format.txt:%d (%s), since %s", line.Number, line.Text, why),
	})
}

func (w *walker) run() (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			shortfall, ok := fault.(*Shortfall)
			if err = shortfall; !ok {
				panic(fault)
			}
		}
	}()
	if w.Format == nil {
		w.use(readsInt, readsInts, readsWord)
		w.All = w.write("mark", statement{})
		if w.Solve, w.Main = w.All, "solve()"+w.end; w.Role == Generator {
			w.Main = "fill()" + w.end
		}
		return nil
	}
	if w.prepare(); w.Role == Generator {
		w.printAll()
		return nil
	}
	root := w.model.Root
	caseAt := slices.IndexFunc(root.Nodes, func(n meaning.Node) bool { return n.Loop != nil && n.Loop == w.cases })
	if caseAt < 0 {
		w.All = lines(w.startCase(), w.nodes(root.Nodes), w.endCase())
		w.Solve, w.Main = w.All, "solve()"+w.end
	} else {
		w.walkCases(root.Nodes[:caseAt], root.Nodes[caseAt+1:])
	}
	return nil
}

// prepare settles the names, the input's first, so that they are the ones to stay as they are.
func (w *walker) prepare() {
	if w.model = w.Format.Input; w.Role == Checker && w.Format.Output != nil {
		w.model = w.Format.Output
	}
	w.cases = w.model.CaseLoop()
	w.findGuessed()
	w.addValues(false, "")
	w.addValues(true, "")
	w.addChoices(false, "")
	if w.Role == Solution && w.Helper != problem.Validate {
		w.addAnswers()
	}
	if !w.IsFixed {
		return
	}
	w.keepsLetters = w.cases == nil ||
		slices.ContainsFunc(w.Values, func(v *value) bool { return v.Is("text") && !v.from[0].Block.Within(w.cases) })
	for _, v := range w.Values {
		w.addSizes(v)
	}
	if w.letters > 0 {
		w.Letters = w.addTotal("letters", w.letters, w.guessesLetters)
	}
}

// walkCases gives a case a function of its own, unless it needs a value that was read before the cases.
func (w *walker) walkCases(before, after []meaning.Node) {
	head, counter := w.nodes(before), "_"
	if w.Dialect != Python && w.Dialect != Rust {
		counter = w.claim("test")
	}
	loop := func(body string) string {
		if w.cases.Uncounted {
			return w.write("while", statement{Test: w.goesOn(w.cases), Body: body})
		}
		return w.write("loop",
			statement{Index: counter, Count: w.arithmetic(w.cases.Line, w.cases.Count, loose), Body: body})
	}
	body := lines(w.startCase(), w.nodes(w.cases.Nodes), w.endCase())
	tail := w.nodes(after)
	w.All = lines(head, loop(body), tail)
	w.Solve, w.Main = w.All, "solve()"+w.end
	isInside := func(b *meaning.Block) bool { return b != w.cases && b.Within(w.cases) }
	outside := slices.DeleteFunc(w.valuesIn(before...), func(v *value) bool {
		return v.from != nil && w.cases.Count.Mentions(v.from[0]) > 0 &&
			!slices.ContainsFunc(w.model.Blocks, func(b *meaning.Block) bool {
				return isInside(b) && b.Count.Mentions(v.from[0]) > 0
			})
	})
	if len(outside) == 0 || w.Dialect == Go { // Go's values are all global
		w.Solve, w.Main = body, lines(head, loop("solve()"+w.end), tail)
	}
}

func (w *walker) startCase() string {
	if w.Letters == "" || w.keepsLetters {
		return ""
	}
	return w.write("freeLetters", statement{})
}

func (w *walker) endCase() string {
	if w.Role == Checker && w.model.Output != nil {
		return w.check()
	}
	if w.Helper == problem.Validate {
		return lines(w.call("comment")+
			" Call reject if the input breaks a promise. Any other that format.txt allows then counts as legal.",
			w.write("mark", statement{}))
	}
	return w.write("mark", statement{})
}

// nodes reads a part of the layout. Values that follow each other on a line share a statement.
func (w *walker) nodes(nodes []meaning.Node) (text string) {
	isPlain := func(n meaning.Node) bool {
		v := n.Variable
		return v != nil && n.Branches == nil && !n.Silent && w.values[v].kind != line && !w.mayBeEmpty(v)
	}
	for len(nodes) > 0 {
		n, length, more := nodes[0], 1, ""
		switch {
		case isPlain(n):
			for length < len(nodes) && isPlain(nodes[length]) {
				length++
			}
			more = w.read(nodes[:length]...)
		case n.Silent:
		case n.Branches != nil:
			more = w.choose(n)
		case n.Variable != nil:
			more = w.readText(n)
		case n.Loop != nil:
			more = w.loop(n)
		case n.Literal != "":
			more = w.skip(n.Literal)
		}
		text, nodes = lines(text, more), nodes[length:]
	}
	return text
}

var helperOf = [kinds]helper{readsInt, readsInt, readsInt, readsReal, readsWord, readsLine}

func (w *walker) readValues(values ...*value) string {
	for _, v := range values {
		w.use(helperOf[v.kind])
	}
	return w.write("read", statement{Places: w.declaring(values...)})
}

func (w *walker) read(nodes ...meaning.Node) string {
	text := w.readValues(w.valuesIn(nodes...)...)
	for _, n := range nodes {
		text = lines(text, w.requireRange(n.Variable))
	}
	return text
}

func (w *walker) mayBeEmpty(v *meaning.Variable) bool {
	return v.Kind == meaning.Text && v.Bounds.Lo == 0 && !v.Block.IsOutput()
}

// readText reads a text that has spaces, or that may be empty, when there is no word to read.
func (w *walker) readText(n meaning.Node) string {
	v := n.Variable
	if !w.mayBeEmpty(v) {
		return w.read(n)
	}
	test := ""
	if length := statedLength(v); length != nil {
		test = w.arithmetic(v.Line, length, sum) + " > 0"
	} else if later := w.model.Root.Nodes; v.Block == w.model.Root &&
		len(w.valuesIn(later[slices.IndexFunc(later, func(o meaning.Node) bool { return o.Variable == v }):]...)) == 1 {
		test = w.more()
	} else {
		w.giveUp(v.Line, "nothing says when "+v.Name+" is empty; if it never is, give its length a lower bound")
	}
	empty := w.write("clear", statement{Places: w.declaring(w.values[v])})
	return lines(empty, w.write("if", statement{Arms: []arm{{test, w.read(n)}}}))
}

func (w *walker) more() string {
	w.use(hasMore)
	return w.write("more", statement{Text: w.reader})
}

func (w *walker) take(how helper, words string) string {
	w.use(how)
	return w.write(string(how), statement{Text: w.reader, Test: quoted(words)})
}

// goesOn spells the test that a loop with no count has another round.
func (w *walker) goesOn(loop *meaning.Block) string {
	if loop.Terminator == "" {
		return w.more()
	}
	return w.call("and", w.more(), w.call("not", w.take(takesLine, loop.Terminator)))
}

func (w *walker) loop(n meaning.Node) string {
	loop, values := n.Loop, w.valuesIn(n)
	defer delete(w.open, loop)
	if loop.Uncounted {
		rounds := w.declaring(w.values[loop.Count.Variable])
		start := lines(w.write("clear", statement{Places: rounds}),
			w.write("allocate", statement{Places: w.declaring(values...), Count: "0"}))
		grow := w.write("grow", statement{Places: w.declaring(values...), Index: rounds[0].At})
		w.open[loop] = rounds[0].At
		return lines(start,
			w.write("while", statement{
				Test: w.goesOn(loop), Body: lines(grow, w.nodes(loop.Nodes), rounds[0].At+" += 1"+w.end),
			}))
	}
	s := statement{
		Places: w.declaring(values...), Count: w.arithmetic(loop.Line, loop.Count, loose), Index: w.index(len(w.open)),
	}
	w.open[loop] = s.Index
	first := loop.Nodes[0].Variable
	isList := len(values) == 1 && first != nil && w.values[first] == values[0] && len(loop.Nodes) <= 2 &&
		values[0].kind != line &&
		(len(loop.Nodes) == 1 || loop.Nodes[1].EndsLine()) && !w.mayBeEmpty(first) && w.requireRange(first) == ""
	if isList && w.templates.Lookup("list") != nil {
		if k := values[0].kind; k <= count {
			w.use(readsInts)
		} else {
			w.use(helperOf[k])
		}
		return w.write("list", s)
	}
	s.Body = w.nodes(loop.Nodes)
	return lines(w.write("allocate", s), w.write("loop", s))
}
