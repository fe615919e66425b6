package format

import (
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/suggest"
)

const deepestLoop = 8

// A layoutParser turns indented lines into blocks.
type layoutParser struct {
	f      *Format
	lines  []*Line
	counts map[*block]string // they are read once all names are known
}

func (f *Format) parseLayout(lines []*Line) {
	p := &layoutParser{f: f, lines: lines, counts: map[*block]string{}}
	f.root = p.newBlock(wholeInput, nil, lines[0], "1")
	p.body(f.root, 0)
	if len(p.lines) > 0 {
		fail(p.lines[0], "this line is indented less than the first; line them up")
	}
	for _, b := range f.blocks {
		if b.kind != branch {
			f.parseCount(b, p.counts[b])
		}
	}
}

func (p *layoutParser) newBlock(kind blockKind, parent *block, line *Line, count string) *block {
	b := &block{kind: kind, parent: parent, line: line, first: 1}
	p.f.blocks, p.counts[b] = append(p.f.blocks, b), count
	if kind == branch {
		b.loop = parent.loop
		return b
	}
	b.loop = b
	b.place = p.f.newHidden(b, line)
	if parent != nil {
		b.slot = parent.loop.slots
		parent.loop.slots++
		parent.nodes = append(parent.nodes, node{loop: b})
	}
	return b
}

func (f *Format) newHidden(b *block, line *Line) *variable {
	v := &variable{id: len(f.variables), line: line, block: b, kind: hidden, bounds: everything}
	f.variables = append(f.variables, v)
	return v
}

// newVariable gives a variable a column in its loop's table.
func (f *Format) newVariable(name string, b *block, line *Line) *variable {
	v := f.newHidden(b, line)
	v.name, v.kind, v.slot = name, integer, b.loop.slots
	b.loop.slots++
	b.loop.variables = append(b.loop.variables, v)
	return v
}

// named returns the variables with a name. x_1, x_{1} and x1 are one name.
func (f *Format) named(name string) (all []*variable) {
	name = bareName.Replace(name)
	for _, v := range f.variables {
		if v.name == name && name != "" {
			all = append(all, v)
		}
	}
	return all
}

// body reads the lines that are indented as the next one is.
func (p *layoutParser) body(b *block, depth int) {
	if depth > deepestLoop {
		fail(b.line, "blocks nest more than %d deep", deepestLoop)
	}
	for indent := p.lines[0].indent; len(p.lines) > 0 && p.lines[0].indent >= indent; {
		line := p.lines[0]
		p.lines = p.lines[1:]
		if line.indent > indent {
			fail(line, "this line is indented, but no repeat, cases or either opens a block for it; line it up with the one above")
		}
		keyword, count, _ := strings.Cut(strings.TrimSuffix(normalize(line.Text), ":"), " ")
		keyword = strings.ToLower(keyword)
		if keyword != "repeat" && keyword != "cases" && keyword != "either" {
			p.fields(b, line)
			continue
		}
		if len(p.lines) == 0 || p.lines[0].indent <= indent {
			fail(line, "%s has nothing under it; indent the lines that belong to it", keyword)
		}
		switch {
		case keyword == "either":
			p.either(b, line)
		case strings.TrimSpace(count) == "":
			fail(line, "%s needs a count, as in: %[1]s n", keyword)
		case keyword == "cases" && (b.kind != wholeInput || p.f.cases() != nil):
			fail(line, "cases stands once, outside any block; write repeat here")
		case keyword == "cases":
			p.body(p.newBlock(cases, b, line, count), depth+1)
		default:
			p.body(p.newBlock(repeat, b, line, count), depth+1)
		}
	}
}

// cases returns the loop over independent cases, or nil.
func (f *Format) cases() *block {
	if i := slices.IndexFunc(f.blocks, func(b *block) bool { return b.kind == cases }); i >= 0 {
		return f.blocks[i]
	}
	return nil
}

func (p *layoutParser) either(b *block, line *Line) {
	choice := node{variable: p.f.newVariable("", b, line)}
	for indent := p.lines[0].indent; len(p.lines) > 0 && p.lines[0].indent > line.indent; p.lines = p.lines[1:] {
		if p.lines[0].indent != indent {
			fail(p.lines[0], "each choice of an either is one line; line them up")
		}
		alternative := p.newBlock(branch, b, p.lines[0], "")
		p.fields(alternative, p.lines[0])
		choice.branches = append(choice.branches, alternative)
	}
	choice.variable.kind, choice.variable.bounds = hidden, interval{0, int64(len(choice.branches) - 1)}
	b.nodes = append(b.nodes, choice)
}

var (
	fieldPattern = regexp.MustCompile(`^(?:(` + namePattern + `|\([^()]*\))(?:\[([^\[\]]*)\])?(?:\[([^\[\]]*)\])?|"([^" ]*)"|([-+*/!&^@]|-?\d+)),?(?:\s+|$)`)
	oneName      = regexp.MustCompile(`^` + namePattern + `$`)
)

// fields reads one line of the input's.
func (p *layoutParser) fields(b *block, line *Line) {
	for rest := strings.TrimSpace(normalize(line.Text)); rest != ""; {
		field := fieldPattern.FindStringSubmatch(rest)
		if field == nil {
			fail(line, "%q is not understood in a layout; write names such as n, lists such as a[n], and fixed words in quotes; a fact needs a sign such as <=", strings.Fields(rest)[0])
		}
		names, count, inner := strings.Fields(strings.NewReplacer("(", "", ")", "", ", ", " ").Replace(field[1])), field[2], field[3]
		owner := b
		switch {
		case inner != "" && (len(field[0]) < len(strings.TrimSpace(normalize(line.Text))) || b.kind == branch):
			fail(line, "a table such as a[h][w] needs a line of its own")
		case inner != "":
			b = p.newBlock(repeat, b, line, count)
			owner = p.newBlock(list, b, line, inner)
		case count != "":
			owner = p.newBlock(list, b, line, count)
		case field[4]+field[5] != "":
			b.nodes = append(b.nodes, node{literal: field[4] + field[5]})
		}
		if count != "" && len(names) == 0 {
			fail(line, "a list needs a name, as in a[n]")
		}
		for _, name := range names {
			if !oneName.MatchString(name) {
				fail(line, "%q is not a name", name)
			}
			if i := slices.IndexFunc(p.f.named(name), func(other *variable) bool { return owner.within(other.block) }); i >= 0 {
				fail(line, "%s is already read on line %d; give this one another name", name, p.f.named(name)[i].line.Number)
			}
			owner.nodes = append(owner.nodes, node{variable: p.f.newVariable(bareName.Replace(name), owner, line)})
		}
		rest = rest[len(field[0]):]
	}
	b.nodes = append(b.nodes, node{})
}

// parseCount reads a loop's count, or the range of its places, such as 2..n.
func (f *Format) parseCount(b *block, count string) {
	from, to, isRange := strings.Cut(count, "..")
	if isRange {
		first := f.parseExpr(b.line, from)
		if !first.rounded.isPoint() || first.op != constant || abs(first.rounded.lo) > 1000 {
			fail(b.line, "a range starts at a small number, as in 2..n")
		}
		b.first, count = first.rounded.lo, to
	}
	b.count = f.bind(f.parseExpr(b.line, count), b.line, func(use *expr) *variable {
		for _, v := range slices.Backward(f.named(use.name)) {
			if v.id < b.place.id && b.within(v.block) {
				return v
			}
		}
		if use.name == "i" && b.parent.loop.kind != wholeInput && len(f.named("i")) == 0 {
			return b.parent.loop.place
		}
		if v := f.mustFind(b.line, use.name)[0]; v.id > b.place.id {
			fail(b.line, "the count %s is used before it is read, on line %d; read it first", v.name, v.line.Number)
		}
		fail(b.line, "the count %s belongs to a list or block that has ended; read it outside that", use.name)
		return nil
	})
	if b.first != 1 {
		b.count = apply(subtract, b.count, number(b.first-1))
	}
}

// mustFind is named, for a name that must exist.
func (f *Format) mustFind(line *Line, name string) []*variable {
	found := f.named(name)
	if len(found) == 0 {
		var names []string
		for _, v := range f.variables {
			if strings.EqualFold(v.name, name) {
				fail(line, "unknown name %q; did you mean %q?", name, v.name)
			} else if v.name != "" && !slices.Contains(names, v.name) {
				names = append(names, v.name)
			}
		}
		fail(line, "unknown name %q; put it in the layout, or correct it (%s)", name, suggest.Hint(name, names))
	}
	return found
}

// bind returns a copy of an expression, with its names resolved.
func (f *Format) bind(e *expr, line *Line, resolve func(use *expr) *variable) *expr {
	switch {
	case e == nil || e.op == constant:
		return e
	case e.op == named:
		return refer(resolve(e))
	case e.op == ellipsis || e.op == total:
		fail(line, "a sum or ... cannot stand here; write a fact such as: sum n <= 1000")
	}
	bound := &expr{op: e.op, left: f.bind(e.left, line, resolve), right: f.bind(e.right, line, resolve)}
	// A text's interval is that of its length.
	if v := bound.left.variable; e.op == absolute && v != nil && v.kind == text {
		return bound.left
	}
	return bound
}
