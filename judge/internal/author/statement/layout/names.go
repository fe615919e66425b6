package layout

import (
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// quotedForm reads: of the form "D S".
func (p *proseReader) quotedForm() bool {
	if p.At(p.i).Kind != page.Quoted || !p.Is(p.i-1, language.Form) || !p.isLineEmpty() {
		return false
	}
	fields := fieldsOf(drawn(strings.Trim(p.At(p.i).Text, `"`)))
	if slices.ContainsFunc(fields, func(f Field) bool { return f.Literal != "" || len(f.Name) > 2 }) {
		return false // it is one kind of query
	}
	p.kind = AnyKind
	for _, f := range fields {
		p.add(f)
	}
	return true
}

// gluedCharacters reads s_1s_2...s_n.
func (p *proseReader) gluedCharacters() bool {
	if p.At(p.i).Kind != page.GluedSeries {
		return false
	}
	if l := drawn(p.At(p.i).Text); l != nil && !p.known[l[0].base] {
		p.add(fieldsOf(l)[0])
	}
	return true
}

// tuple reads (x_i, y_i).
func (p *proseReader) tuple() bool {
	t := p.At(p.i)
	if t.Kind != page.Formula || t.Expr.Op != syntax.Tuple || len(t.Names()) < 2 || p.explaining {
		return false
	}
	mayReuse := p.current.repeat.IsSet() && p.isLineEmpty() && p.Is(p.i+1, language.PairNoun)
	for _, name := range t.Names() {
		if !p.known[page.Fixed(name)] || mayReuse {
			p.add(named(name, p.Index))
		}
	}
	return true
}

// nameHere returns the name that the token is, or nil. A word is one if it is bounded and stands as names do.
func (p *proseReader) nameHere() *syntax.Expr {
	t, next := p.At(p.i), p.At(p.i+1).Text
	switch {
	case t.IsName() && p.Is(p.i-1, language.LineNoun) && !p.bounds[page.Fixed(t.Expr)].exists:
		return nil // as in "line i contains"
	case t.IsName():
		return t.Expr
	case t.Kind == page.Word && p.bounds[t.Text].exists &&
		(next == "(" || next == "," || p.afterName || p.Is(p.i+1, language.Conjunction)):
		return syntax.Ref(t.Text)
	}
	return nil
}

// name reads one name, or a series such as a_1, ..., a_n.
func (p *proseReader) name() bool {
	name, start, count := p.nameHere(), p.i, p.countHere()
	if name == nil {
		return false
	}
	f := named(name, p.Index)
	if end := seriesEnd(p.Sentence, p.i); end > p.i {
		f = named(syntax.Ref(name.Text), p.Index)
		f.Count, p.i = rangeOf(lastOf(name.Subscripts), lastOf(p.At(end).Expr.Subscripts)), end
	}
	earlier := slices.IndexFunc(p.current.fields, func(old Field) bool { return old.Name == f.Name })
	switch last := p.lastField(); {
	case p.isLineEmpty() && p.kind == Textual && p.Is(p.i-1, language.LengthWord) && p.known[f.Name]:
		p.length = syntax.Ref(f.Name) // as in "a string of length n"
	case last.Kind == Textual && p.Is(p.i-1, language.LengthWord):
		last.Length, p.known[f.Name] = syntax.Ref(f.Name), true
	case p.isLineEmpty() && p.kind == Textual && p.Is(p.i-1, language.LengthWord):
		p.add(Field{Length: syntax.Ref(f.Name)})
		p.known[f.Name] = true
	case earlier >= 0 && f.Count.IsSet():
		p.current.fields[earlier].Count = f.Count
	case p.IsArticle(p.i) || p.isForLaterLine(f):
	case p.isNew(f, start) || p.isReused(f, start) && !count.Equal(p.current.repeat.N):
		p.add(f)
		p.afterName = true
	}
	return true
}

// isIntroduced reports a name that stands where a value of the line would: after its noun or the verb, or in a list.
func (p *proseReader) isIntroduced(f Field, at int) bool {
	followsVerb := p.Is(at-1, language.LayoutVerb) && !p.explaining && p.At(at).IsName() &&
		(!p.Is(at, language.Filler) || p.Is(at+1, language.Conjunction))
	if p.At(at-1).Text == "," && p.Is(at-2, language.NumberNoun) && p.isLineEmpty() {
		return true
	}
	return p.afterName || f.Count.IsSet() || p.At(at-1).Text == ":" || followsVerb || p.precedesNoun(at) ||
		p.Is(at-1, language.NumberNoun, language.TextNoun, language.Adjective) || p.countsLaterValues(at)
}

// precedesNoun reports the x of "the x and y coordinates".
func (p *proseReader) precedesNoun(at int) bool {
	return p.Is(at+1, language.Conjunction) && p.At(at+2).IsName() && p.Is(at+3, language.PairNoun)
}

// countsLaterValues reports the first k of "the size k of the set, followed by k integers".
func (p *proseReader) countsLaterValues(at int) bool {
	for i := at + 1; i < len(p.Tokens) && !p.Is(i, language.LineNoun); i++ {
		if p.At(i).Text == p.At(at).Text && p.Is(i+1, language.NumberNoun, language.Adjective) {
			return true
		}
	}
	return false
}

func (p *proseReader) isNew(f Field, at int) bool {
	bound := p.bounds[f.Name]
	return !p.known[f.Name] && (bound.exists || bound.inStory && !p.explaining ||
		p.isIntroduced(f, at) && (!p.explaining || p.isLineEmpty()))
}

// isReused reports a name of an earlier line that stands for a new value on repeated ones.
func (p *proseReader) isReused(f Field, at int) bool {
	return p.known[f.Name] && p.isIntroduced(f, at) && !p.explaining && p.current.repeat.IsSet() &&
		!hasField(p.current.fields, f.Name)
}

// isForLaterLine reports a name in an explanation that a later sentence introduces, with its bound.
func (p *proseReader) isForLaterLine(f Field) bool {
	return p.explaining && !f.Count.IsSet() && p.bounds[f.Name].sentence > p.Index
}

// seriesEnd returns where a run such as "a_1, a_2, ..., a_n" ends, or from if there is none.
func seriesEnd(s *page.Sentence, from int) int {
	isElement := func(i int) bool {
		return s.At(i).IsName() && s.At(i).Expr.Text == s.At(from).Expr.Text && len(s.At(i).Expr.Subscripts) > 0
	}
	for i, hasDots := from+1, false; s.At(from).IsName() && isElement(from); i++ {
		switch text := s.At(i).Text; {
		case text == "..." || text == ".":
			hasDots = hasDots || text == "..." || s.At(i+1).Text == "."
		case isElement(i) && hasDots:
			if s.At(i+1).Text != "," || !isElement(i+2) || !strings.HasSuffix(lastOf(s.At(i).Expr.Subscripts), "-1") {
				return i
			}
		case text != "," && !isElement(i):
			return from
		}
	}
	return from
}
