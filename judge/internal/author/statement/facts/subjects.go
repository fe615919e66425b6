package facts

import (
	"slices"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A subject is some values that a phrase may be about.
type subject struct {
	page.Span // of the words that refer to them, if any do
	values    []*variable
	cost      cost
	isTuple   bool
}

// referencesIn lists a sentence's runs of names and of nouns, such as "a, b and c" or "width and depth".
func (r *Reader) referencesIn(s *page.Sentence) (all []subject) {
	for i := range s.Tokens {
		next := r.referenceAt(s, i)
		if next.values == nil {
			continue
		}
		isListed := len(all) > 0 && all[len(all)-1].cost == next.cost
		for j := i - 1; isListed && j >= all[len(all)-1].To; j-- {
			isListed = s.At(j).Text == "," || s.At(j).Text == "..." || s.Is(j, language.Conjunction)
		}
		if !isListed {
			all = append(all, next)
			continue
		}
		last := &all[len(all)-1]
		last.To, last.values = i+1, slices.Concat(last.values, next.values)
	}
	return all
}

func (r *Reader) referenceAt(s *page.Sentence, i int) subject {
	t := s.At(i)
	found := subject{Span: page.Span{From: i, To: i + 1}, values: r.namedAt(s, i)}
	isLineNumber := s.Is(i-1, language.LineNoun) || s.Is(i-3, language.LineNoun) && s.Is(i-1, language.Through)
	switch {
	case t.Chain != nil: // a bound is about what stands in its middle
		found.values = r.translate(s, t.Chain.Groups[(len(t.Chain.Groups)-1)/2]...).about
	case found.values == nil:
		found.values, found.cost = r.valuesWithNoun(s, i)
	case isLineNumber || !found.values[0].isSeries() &&
		(isCount(s, i) || r.things[countedAfter(s, i)] != nil && s.At(i+1).Kind == page.Word):
		found.values = nil
	case t.Kind == page.Formula:
		found.isTuple = t.Expr.Op == syntax.Tuple
		if !found.isTuple && !t.IsName() && t.Expr.Op != syntax.Abs {
			found.values = nil
		}
	}
	return found
}

// valuesWithNoun returns those that a noun may stand for. On one line, a value's own noun beats the line's.
func (r *Reader) valuesWithNoun(s *page.Sentence, i int) (found []*variable, c cost) {
	noun, c := nounAt(s, i), byLineNoun
	if noun == "" {
		return nil, c
	}
	own := keep(r.variables, func(v *variable) bool { return slices.Contains(v.ownNouns, noun) })
	if own != nil {
		c = byOwnNoun
	}
	return keep(r.variables, func(v *variable) bool {
		if s.SaysIn(0, i, language.PointsBack) && s.Section == language.Input &&
			!slices.Contains(r.lineAt(source{Sentence: s, Span: page.Span{From: i}}), v) {
			return false
		}
		return slices.Contains(own, v) || slices.Contains(v.lineNouns, noun) && !slices.ContainsFunc(own, v.isBeside)
	}), c
}

func (v *variable) isBeside(other *variable) bool {
	return v.Sentence == other.Sentence && v.From == other.From
}

// subjectsOf lists all that a phrase may be about, of the values that fit it. captures are the places of its own numbers.
func (r *Reader) subjectsOf(at source, captures []int, fits func(*variable) bool) (all []subject) {
	add := func(found subject, c cost) {
		found.values = keep(r.variables, func(v *variable) bool { return slices.Contains(found.values, v) && fits(v) })
		if found.cost += c; found.values != nil {
			all = append(all, found)
		}
	}
	for _, found := range r.referencesIn(at.Sentence) {
		if !slices.Contains(captures, found.From) {
			add(found, 0)
		}
	}
	named := slices.DeleteFunc(slices.Clone(all), func(found subject) bool { return found.cost != byName })
	for i, found := range all {
		all[i].cost += r.distance(at, found.Span, named)
	}
	if at.Section == language.Input {
		add(subject{values: r.lineAt(at)}, byLine)
	}
	add(subject{values: r.variables}, byNothing)
	return all
}

// distance is the cost of what stands between a phrase and the words that it may be about.
func (r *Reader) distance(at source, words page.Span, named []subject) (c cost) {
	between := page.Span{From: min(at.To, words.To), To: max(at.From, words.From)}
	for _, other := range named {
		if other.From >= between.From && other.To <= between.To {
			c += otherMention
		}
	}
	// A bracket belongs to the words before it.
	isApart := at.ClauseAt(words.To-1) != at.ClauseAt(at.From) && at.ClauseAt(words.From) != at.ClauseAt(at.To-1) &&
		at.Opening(at.From) != words.To
	if isApart {
		c += otherClause
	}
	if isApart && words.From >= at.To { // what is said of a value mostly follows it
		c += otherClause
	}
	if isApart && r.isStory(at.Sentence) {
		c += supposed
	}
	return c
}

// lineAt returns the values of the line that was last described before a phrase.
func (r *Reader) lineAt(at source) (line []*variable) {
	for _, v := range r.variables {
		switch {
		case v.Sentence < 0 || v.Sentence > at.Index || v.Sentence == at.Index && v.From > at.From && line != nil &&
			line[0].Sentence == at.Index:
		case line != nil && v.isBeside(line[0]) || line != nil && v.Sentence == line[0].Sentence && v.Sentence < at.Index:
			line = append(line, v)
		default:
			line = []*variable{v}
		}
	}
	return line
}

// formulaBefore returns the subject of "a+b is at most 9" or "the length of s is even", or nil.
func (r *Reader) formulaBefore(at source) *syntax.Expr {
	i := at.From - 1
	for at.SaysIn(i, i+1, language.Copula) || at.SaysIn(i, i+1, language.Negation) {
		i--
	}
	if at.At(i).Kind != page.Formula || !at.SaysIn(i+1, at.From+1, language.Copula) {
		return nil
	}
	switch t := r.translate(at.Sentence, at.At(i).Expr); {
	case t.about == nil || at.At(i).Expr.Op == syntax.Tuple || at.At(i-1).Text == "," || at.Is(i-1, language.Conjunction):
	case !at.At(i).IsName() || !t.about[0].isText && !at.Is(i-1, language.Of):
		return t.versions[0][0]
	case t.about[0].isText && slices.ContainsFunc(at.Tokens[at.ClauseAt(i).From:i], r.isLengthWord):
		return t.about[0].size()
	}
	return nil
}

// isDerived reports a phrase about something that is worked out from the values, as in "the sums are distinct".
func (r *Reader) isDerived(at source) bool {
	for i := at.ClauseAt(at.From).From; i < at.From; i++ {
		if at.Is(i, language.Derived) && !r.isUsed(at.Sentence, i) && at.SaysIn(i, at.From+1, language.Copula) {
			return true
		}
	}
	return false
}

// pairs yields each two adjacent single numbers on a repeated line.
func (r *Reader) pairs(yield func(a, b *variable) bool) {
	for i := 1; i < len(r.variables); i++ {
		a, b := r.variables[i-1], r.variables[i]
		if a.in != nil && a.in == b.in && !a.isList() && !b.isList() && !a.isText && !b.isText && !r.isInChoice(a) &&
			!yield(a, b) {
			return
		}
	}
}

// pointAt returns the coordinates, or the first two numbers, of the repeated line that a sentence may be about.
func (r *Reader) pointAt(s *page.Sentence) (point []*variable) {
	for a, b := range r.pairs {
		if point == nil || a.in != point[0].in && s.Section == language.Input && a.Sentence <= s.Index {
			point = []*variable{a, b}
		} else if a == point[len(point)-1] && a.Name+b.Name == "yz" {
			point = append(point, b)
		}
	}
	return point
}

// keep returns the variables that pass a test, or nil.
func keep(variables []*variable, passes func(*variable) bool) (kept []*variable) {
	for _, v := range variables {
		if passes(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

func refsOf(variables []*variable) (refs []*syntax.Expr) {
	for _, v := range variables {
		refs = append(refs, v.ref())
	}
	return refs
}
