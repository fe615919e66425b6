package layout

import (
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A proseReader lists the input's names from sentences such as "The second line
// contains n integers a_1, ..., a_n".
type proseReader struct {
	language *language.Language
	groups   []group
	current  group
	known    map[string]bool // names that have been introduced
	bounds   map[string]bound

	// What the words so far say of the next name.
	kind   Kind
	count  Count
	length *syntax.Expr
	width  int

	place
}

// A bound says how comparisons speak of a name.
type bound struct {
	exists   bool
	ofValue  bool // it is bounded as it stands, and not by its length
	inStory  bool // a bracket of the story bounds it
	sentence int  // the first on the input that bounds it
}

// A place is how far a sentence has been read.
type place struct {
	*page.Sentence
	i           int
	explaining  bool    // the words now say what the names mean
	afterName   bool    // so another name may follow in the same list
	isAnnounced bool    // the sentence has spoken of one line, as "the second line" does
	onlyBounded []Field // names that have stood only in their bounds
}

// proseGroups reads the section on the input, or the story if there is none.
func proseGroups(d *page.Page) []group {
	sentences := d.In(language.Input)
	if len(sentences) == 0 {
		sentences = d.In(language.Story)
	}
	p := &proseReader{language: d.Language, known: map[string]bool{}}
	p.bounds = boundsIn(slices.Concat(sentences, d.In(language.Constraints)))
	for name := range boundsIn(d.In(language.Story)) {
		b := p.bounds[name]
		b.inStory = len(d.In(language.Constraints)) == 0 && name != "i" && name != "j"
		p.bounds[name] = b
	}
	choices := statedChoices(d, nil, language.Input)
	if len(choices) < 2 {
		choices = statedChoices(d, nil, language.Input, language.Story)
	}
	if len(choices) < 2 {
		choices = nil
	}
	for _, s := range sentences {
		isChoice := slices.ContainsFunc(slices.Concat(choices...), func(f Field) bool {
			return f.Sentence == s.Index && f.Literal == ""
		})
		if !isChoice && p.describesLine(s) {
			p.readSentence(s)
		}
		if s.Says(language.OfCases) && len(p.groups) > 0 {
			p.markCases(s)
		}
	}
	p.endLine(true)
	if choices != nil && len(p.groups) > 0 {
		p.addChoices(choices)
	}
	return p.groups
}

func boundsIn(sentences []*page.Sentence) map[string]bound {
	bounds := map[string]bound{}
	for _, s := range sentences {
		for _, t := range s.Tokens {
			if t.Kind != page.Comparison || !slices.ContainsFunc(t.Chain.Signs, syntax.Relation.IsOrder) {
				continue
			}
			for _, name := range t.Names() {
				b, fixed := bounds[page.Fixed(name)], page.Fixed(name)
				if !b.exists && s.Section == language.Input {
					b.sentence = s.Index
				}
				b.exists, b.ofValue = fixed != "i" && fixed != "j", b.ofValue || slices.Contains(t.Chain.Exprs(), name)
				bounds[fixed] = b
			}
		}
	}
	return bounds
}

func (p *proseReader) describesLine(s *page.Sentence) bool {
	if p.language.Rules == nil {
		return s.Section == language.Input && (s.HasKind(page.Comparison) || s.HasKind(page.Formula))
	} else if len(p.groups) > 0 {
		return s.Has(language.LayoutVerb) && !s.SaysIn(0, 7, language.Promise)
	}
	return s.Has(language.LayoutVerb) || s.Section == language.Input && s.HasKind(page.Comparison)
}

// markCases takes a sentence that speaks of cases to say that the first line counts them.
func (p *proseReader) markCases(s *page.Sentence) {
	if n := p.current.repeat.N; len(p.groups) == 1 && (n == nil || n.Op != syntax.Name) {
		// as in "2t lines of test cases follow"
		p.current.repeat = Count{}
	}
	if len(p.groups[0].fields) <= 2 && (len(p.groups) == 1 || s.Has(language.Each)) {
		p.groups[0].cases = true
	}
}

// addChoices gives the kinds of query to the last repeated lines, or to new ones.
func (p *proseReader) addChoices(choices [][]Field) {
	last := len(p.groups) - 1
	for last > 0 && !p.groups[last].repeat.IsSet() {
		last--
	}
	if len(p.groups[last].fields) > 0 && last == len(p.groups)-1 || !p.groups[last].repeat.IsSet() {
		p.groups, last = append(p.groups, group{repeat: Count{Unknown: true}}), len(p.groups)
		p.groups[last-1].choices = choices
	}
	p.groups[last].choices = choices
}

func (p *proseReader) readSentence(s *page.Sentence) {
	p.place = place{Sentence: s}
	p.current.joined = !s.Has(language.LineNoun) && !p.current.repeat.IsSet() && len(p.groups) > 0
	for ; p.i < len(s.Tokens); p.i++ {
		isRead := slices.ContainsFunc(steps, func(step func(*proseReader) bool) bool { return step(p) })
		if !isRead && p.At(p.i).Text != "," && !p.Is(p.i, language.Conjunction) {
			p.afterName = false
		}
	}
	// Names may stand only in their bounds, as in "the number of rows (1 <= n <= 50)".
	for _, f := range p.onlyBounded {
		fields := p.current.fields
		if !p.known[f.Name] && (len(fields) == 0 || len(fields) < p.width || fields[0].Stated == nil) {
			p.add(f)
		}
	}
	p.endLine(false)
}

// endLine closes the current group. Repeated lines that have no names yet stay open, unless it is forced.
func (p *proseReader) endLine(forced bool) {
	if p.isLineEmpty() && (p.kind != AnyKind || p.count.IsSet() || p.length != nil) && !p.isOnlyShape() {
		p.addUnnamed()
	} else if n := p.count.N; n != nil && hasField(p.current.fields, n.Text) { // as in "k, followed by k integers"
		p.add(Field{})
	}
	last := len(p.groups) - 1
	if last >= 0 && p.current.names(p.groups[last]) {
		p.groups[last].fields, p.current = p.current.fields, group{}
	}
	if !p.isLineEmpty() || forced && p.current.repeat.IsSet() || p.isAnnounced && !p.current.repeat.IsSet() {
		if p.current.sentence == nil {
			p.markLine()
			p.current.from = 0
		}
		p.groups, p.current = append(p.groups, p.current), group{}
	}
	p.kind, p.count, p.length, p.width, p.isAnnounced = AnyKind, Count{}, nil, 0, false
}

func (p *proseReader) isLineEmpty() bool { return len(p.current.fields) == 0 }

// isOnlyShape reports a noun such as "coordinates", which tells that there are a few values but not how many.
func (p *proseReader) isOnlyShape() bool {
	return p.kind == Numeric && p.width == 0 && p.count.N == nil && p.current.shape() == columns
}

// addUnnamed gives the line the values that the words have described and not named.
func (p *proseReader) addUnnamed() {
	if n := p.count.N; n != nil && n.Op == syntax.Multiply && n.Args[0].Equal(p.current.repeat.N) {
		p.count.N = n.Args[1] // as in "n lines hold an n*m matrix"
	} else if p.width > 4 && p.length == nil {
		p.count, p.width = Count{N: syntax.Int(int64(p.width))}, 0
	}
	f := Field{Kind: p.kind, Count: p.count, Length: p.length, Sentence: p.Index}
	if p.current.sentence == p.Sentence {
		f.From = p.current.from
	}
	p.current.fields = slices.Repeat([]Field{f}, max(1, p.width))
}

// names reports whether a group only names the values of the line or lines before it, as
// in "Each of m lines has two integers. The i-th line has u_i and v_i."
func (g group) names(before group) bool {
	if g.repeat.IsSet() || len(g.fields) == 0 ||
		slices.ContainsFunc(before.fields, func(f Field) bool { return f.Name != "" }) {
		return false
	} else if len(before.fields) == 0 {
		return g.joined && !before.repeat.IsSet()
	}
	return before.repeat.IsSet() && g.fields[0].Indexed &&
		(len(g.fields) == len(before.fields) || before.fields[0].Count.Unknown)
}

// countHere returns the count that the token gives, such as n-1 or "two", or nil.
func (p *proseReader) countHere() *syntax.Expr {
	t := p.At(p.i)
	if number, ok := p.language.Numbers[strings.ToLower(t.Text)]; ok {
		return syntax.Int(number)
	} else if t.Kind != page.Formula {
		return nil
	}
	return p.asCount(t.Expr)
}

// asCount returns a formula in the layout's names, or nil if one of them has not been read.
func (p *proseReader) asCount(e *syntax.Expr) *syntax.Expr {
	if e == nil || e.Op == syntax.Ellipsis || e.Op == syntax.Tuple {
		return nil
	}
	isKnown := true
	count := page.WithFixedNames(e).Replace(func(name *syntax.Expr) *syntax.Expr {
		if both := name.Text; !p.known[both] && len(both) == 2 && p.known[both[:1]] && p.known[both[1:]] {
			return syntax.Apply(syntax.Multiply, syntax.Ref(both[:1]), syntax.Ref(both[1:]))
		}
		isKnown = isKnown && p.known[name.Text]
		return name
	})
	if !isKnown {
		return nil
	}
	return count
}

// noun returns the place of the noun after the token, past any adjectives.
func (p *proseReader) noun() int {
	noun := p.i + 1
	for p.Is(noun, language.Adjective) &&
		(p.Is(noun+1, language.Adjective, language.NumberNoun, language.TextNoun) || !p.Is(noun, language.NumberNoun)) {
		noun++
	}
	return noun
}

// lastField returns the current line's last field, or one that is thrown away if it has none.
func (p *proseReader) lastField() *Field {
	if len(p.current.fields) == 0 {
		return new(Field)
	}
	return &p.current.fields[len(p.current.fields)-1]
}

// add puts a field on the current line, with what the words before it said.
func (p *proseReader) add(f Field) {
	if p.current.sentence == p.Sentence {
		f.From = p.current.from
	}
	f.Sentence, f.Kind = p.Index, max(f.Kind, p.kind)
	if f.Length == nil {
		f.Length = p.length
	}
	if f.Kind == Textual && len(p.current.fields) > 0 && p.bounds[f.Name].ofValue { // as in "a word s and its weight w"
		f.Kind = AnyKind
	}
	if !f.Count.IsSet() && f.Length == nil && (!p.count.Unknown || f.Indexed && !p.current.repeat.IsSet()) {
		f.Count = p.count
	}
	if f.Count.IsSet() && p.length != nil {
		f.Count, f.Length = Count{}, f.Count.N
	}
	p.current.fields, p.known[f.Name], p.count, p.length = append(p.current.fields, f), true, Count{}, nil
}
