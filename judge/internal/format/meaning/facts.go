package meaning

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"example.com/judgekit/judge/internal/format/interval"
	"example.com/judgekit/judge/internal/format/syntax"
)

// addFacts adds the facts of the input or of the output. Sets come first, since
// they say what kind of thing a name is, which decides what the others mean.
func (m *resolver) addFacts(facts []*syntax.Fact, whole *Block) {
	for _, fact := range facts {
		for _, claim := range fact.Claims {
			if set, ok := claim.(*syntax.Set); ok {
				m.addSet(fact.Line, set, facts)
			} else if p, ok := claim.(*syntax.Property); ok && p.Kind == syntax.AnyText {
				m.addSet(fact.Line, &syntax.Set{
					Subjects: p.Subjects, Items: []syntax.Item{{Text: Printable, Quoted: true}},
				}, facts)
			}
		}
	}
	for _, fact := range facts {
		for _, claim := range fact.Claims {
			m.addClaim(fact.Line, claim)
		}
	}
	for _, b := range m.Blocks {
		if b.Kind != Branch {
			m.requireNumbers(b.Line, b.Count)
		} else if b.IsOutput() == whole.IsOutput() {
			m.fixKeyword(b)
		}
	}
}

// Printable is what a text may be made of, but for the space.
const Printable = "!\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"

func (m *resolver) addClaim(line *syntax.Line, claim syntax.Claim) {
	switch claim := claim.(type) {
	case *syntax.Chain:
		m.addChain(line, claim)
	case *syntax.Graph:
		m.addGraph(line, claim)
	case *syntax.Match:
		for _, v := range m.subjects(line, claim.Subjects...) {
			if !v.Block.IsOutput() {
				line.Fail("%s belongs to the input; match names values of the output", v.Name)
			}
			v.Matched = line
		}
	case *syntax.Property:
		if claim.Kind == syntax.Distinct {
			m.makeDistinct(line, claim)
			return
		} else if claim.Kind >= syntax.Disjoint {
			m.addPromise(line, claim)
			return
		}
		for _, v := range m.subjects(line, claim.Subjects...) {
			m.addProperty(line, v, claim)
		}
	}
}

var capitalWord = regexp.MustCompile(`^\p{Lu}\pL+$`)

// fixKeyword makes a fixed word of a name that starts a choice and has no fact, such
// as ADD. An output's values need no facts, so there the name must look like YES or Yes.
func (m *resolver) fixKeyword(b *Block) {
	v := b.Nodes[0].Variable
	if v == nil || v.Kind == Hidden || b.Nodes[0].Silent || v.Form != nil || v.Matched != nil ||
		b.IsOutput() && !capitalWord.MatchString(v.Name) {
		return
	}
	isCompared := slices.ContainsFunc(m.Constraints, func(c *Constraint) bool {
		return slices.Contains(c.Variables, v)
	})
	if !isCompared && !m.isCount(v) {
		b.Nodes[0] = Node{Literal: v.Name}
		v.Kind, v.Bounds = Hidden, interval.Point(0)
	}
}

func (m *resolver) isCount(v *Variable) bool {
	return slices.ContainsFunc(m.Blocks, func(b *Block) bool { return b.Count.Mentions(v) > 0 })
}

// subjects returns the variables that some names stand for.
func (m *resolver) subjects(line *syntax.Line, names ...*syntax.Expr) (all []*Variable) {
	for _, name := range names {
		if name.Op != syntax.Name ||
			slices.ContainsFunc(name.Subscripts, func(s string) bool { return !m.isPlace(s) }) {
			line.Fail("%q must be a whole list or one name", name)
		}
		all = append(all, m.mustFind(line, name.Text)...)
	}
	return all
}

var letterRange = regexp.MustCompile(`^(?:[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d)+$`)

// A setReading is a set's items, read in each of the three ways.
type setReading struct {
	words    []string
	numbers  []int64
	alphabet []byte
	isText   bool // the items can only be characters
}

func readSet(items []syntax.Item) (set setReading) {
	for _, item := range items {
		if slices.Contains(set.words, item.Text) {
			continue
		}
		set.words = append(set.words, item.Text)
		n, err := strconv.ParseInt(item.Text, 10, 63)
		if err == nil && !item.Quoted && strconv.FormatInt(n, 10) == item.Text {
			set.numbers = append(set.numbers, n)
		}
		if item.Quoted || !letterRange.MatchString(item.Text) {
			set.isText = set.isText || len(items) == 1 && item.Quoted && len(item.Text) > 1
			set.alphabet = append(set.alphabet, item.Text...)
			continue
		}
		set.isText = true
		for part := range slices.Chunk([]byte(item.Text), 3) {
			for c := part[0]; c <= part[2]; c++ {
				set.alphabet = append(set.alphabet, c)
			}
		}
	}
	slices.Sort(set.numbers)
	slices.Sort(set.alphabet)
	set.alphabet = slices.Compact(set.alphabet)
	return set
}

// addSet adds "s in a-z", "op in ADD, DEL" or "x in 1, 2, 5".
func (m *resolver) addSet(line *syntax.Line, claim *syntax.Set, facts []*syntax.Fact) {
	set := readSet(claim.Items)
	if len(set.alphabet) == 0 {
		line.Fail("a range runs from the lower character to the higher, as in a-z")
	}
	for _, v := range m.subjects(line, claim.Subjects...) {
		if v.Form != nil {
			line.Fail("line %d already says what %s is made of; keep one of the two", v.Form.Number, v.Name)
		}
		v.Form = line
		switch isText := set.isText || statesLength(facts, v.Name); {
		case isText && (set.alphabet[0] < ' ' || set.alphabet[len(set.alphabet)-1] > '~'):
			line.Fail("a text is made of printable ASCII characters; use gen/ for others")
		case isText:
			v.Kind, v.Alphabet = Text, string(set.alphabet)
		case len(set.numbers) == len(set.words):
			v.Numbers, v.Bounds = set.numbers, interval.Of(set.numbers[0], set.numbers[len(set.numbers)-1])
		case slices.Contains(set.alphabet, ' '):
			line.Fail("a word has no spaces; give %s a length to make it a text", v.Name)
		default:
			v.Kind, v.Words, v.Bounds = Word, set.words, interval.Of(0, int64(len(set.words)-1))
		}
	}
}

// statesLength reports whether some fact has a name between bars.
func statesLength(facts []*syntax.Fact, name string) bool {
	for _, fact := range facts {
		for _, claim := range fact.Claims {
			if slices.ContainsFunc(syntax.Find(syntax.Abs, claim.Exprs()...),
				func(bars *syntax.Expr) bool { return bars.Args[0].Is(name) }) {
				return true
			}
		}
	}
	return false
}

const usualDecimals = 6

func (m *resolver) addProperty(line *syntax.Line, v *Variable, p *syntax.Property) {
	switch p.Kind {
	case syntax.AnyText:
	case syntax.Ordered:
		m.addOrder(line, v, p.Order)
	case syntax.NoLeadingZero:
		if v.Kind == Text {
			v.NoLeadingZero = line
		}
	case syntax.HasOne, syntax.HasSome:
		addOccurrence(v, Occurrence{Character: p.Text[0], OrMore: p.Kind == syntax.HasSome, Line: line})
	case syntax.Decimal:
		requireKind(line, v, Integer, "a number")
		v.Kind, v.Form, v.Decimals, v.AnyDecimals = Decimal, line, usualDecimals, true
	case syntax.Decimals:
		if v.Kind != Decimal {
			requireKind(line, v, Integer, "a number")
		}
		v.Kind, v.Form, v.Decimals, v.AnyDecimals = Decimal, line, int(p.N), false
	default:
		requireKind(line, v, Integer, "a whole number")
		m.addNumberProperty(line, v, p)
	}
}

func (m *resolver) addNumberProperty(line *syntax.Line, v *Variable, p *syntax.Property) {
	switch p.Kind {
	case syntax.Odd:
		m.constrain(line, Apply(syntax.Modulo, refer(v), Number(2)), syntax.Equal, Number(1))
	case syntax.Even, syntax.Multiple:
		v.MultipleOf = m.bindBefore(v, line, cmp.Or(p.Of, syntax.Int(2)))
		m.constrain(line, Apply(syntax.Modulo, refer(v), v.MultipleOf), syntax.Equal, Number(0))
	case syntax.Prime:
		v.Prime = line
		m.constrain(line, Number(2), syntax.AtMost, refer(v))
	case syntax.PowerOf:
		v.Form, v.Numbers, v.Bounds.Lo = line, nil, 1
		for n := int64(1); n < interval.Infinity; n = interval.Times(n, p.N) {
			v.Numbers = append(v.Numbers, n)
		}
	case syntax.Permutation:
		m.addDistinct(line, syntax.EachRow, v)
		m.constrain(line, Number(p.N), syntax.AtMost, refer(v))
		m.constrain(line, refer(v), syntax.AtMost, Apply(syntax.Add, v.Block.Count, Number(p.N-1)))
	}
}

func requireKind(line *syntax.Line, v *Variable, wanted kind, what string) {
	if v.Kind != wanted {
		line.Fail("%s is not %s, so this cannot be said of it", v.Name, what)
	}
}

func (m *resolver) requireNumbers(line *syntax.Line, e *Expr) {
	for _, v := range VariablesOf(e) {
		if v.Kind == Word || v.Kind == Decimal {
			line.Fail("%s is not a whole number, so it cannot be used here", v.Name)
		}
	}
}

func requireSeries(line *syntax.Line, v *Variable) {
	if !v.Block.IsSeries() {
		line.Fail("%s is one value, not a list; write it as %[1]s[n], or directly under a repeat", v.Name)
	}
}

func (m *resolver) addOrder(line *syntax.Line, v *Variable, r syntax.Relation) {
	requireSeries(line, v)
	if v.Kind != Integer {
		line.Fail("only whole numbers can be in order")
	}
	if v.Order != nil {
		r &= v.Order.Relation
	}
	v.Order = &ordering{r, line}
}

func (m *resolver) addDistinct(line *syntax.Line, within syntax.Extent, variables ...*Variable) *Distinct {
	slices.SortFunc(variables, func(a, b *Variable) int { return a.ID - b.ID })
	last := variables[len(variables)-1]
	requireSeries(line, last)
	d, outermost := &Distinct{ID: m.Distincts, Variables: variables, Scope: last.Block, Line: line}, last.Block
	for outermost.Parent.Loop.IsSeries() {
		outermost = outermost.Parent.Loop
	}
	if within == syntax.Unstated && outermost != last.Block && !slices.Contains(m.Ambiguous, line) {
		m.Ambiguous = append(m.Ambiguous, line)
	}
	if within == syntax.Overall || within == syntax.Unstated && m.overall {
		d.Scope = outermost
	}
	m.Distincts++
	last.Distincts, last.Block.Distincts, d.Scope.Scoped = append(last.Distincts, d),
		append(last.Block.Distincts, d), append(d.Scope.Scoped, d)
	return d
}

// makeDistinct adds "x y is distinct", of pairs, or "a, b are distinct", of
// single values or of lists that are each distinct.
func (m *resolver) makeDistinct(line *syntax.Line, p *syntax.Property) {
	all := m.subjects(line, p.Subjects...)
	switch {
	case len(p.Subjects) > 1 && !slices.ContainsFunc(all, func(v *Variable) bool { return v.Block.IsSeries() }):
		for i, a := range p.Subjects {
			for _, b := range p.Subjects[:i] {
				m.addChain(line, syntax.Compare(syntax.Ref(a.Text), syntax.Unequal, syntax.Ref(b.Text)))
			}
		}
	case p.Extent == syntax.Across:
		m.addAcross(line, all)
	case !p.Together:
		for _, v := range all {
			m.addDistinct(line, p.Extent, v)
		}
	case slices.ContainsFunc(all, func(v *Variable) bool { return v.Block != all[0].Block }):
		line.Fail("the names of a tuple must be read once, together in one repeat")
	default:
		m.addDistinct(line, p.Extent, all...)
	}
}
