package facts

import (
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// USACO has no list of constraints. Its bounds stand in the story, in brackets or in words.

// takeBrackets makes a constraint of each bracket of the story that bounds a value which nothing else does.
func (r *Reader) takeBrackets() (taken []*page.Sentence) {
	for _, s := range r.page.In(language.Story) {
		for i, t := range s.Tokens {
			if t.Text != "(" || t.Depth > 0 {
				continue
			}
			inner := s.Bracket(i)
			if slices.ContainsFunc(inner.Tokens, func(t page.Token) bool { return r.boundsNewValue(s, t.Chain) }) {
				r.used[inner], taken = make([]bool, len(inner.Tokens)), append(taken, inner)
				r.use(source{Sentence: s, Span: page.Span{From: i, To: i + len(inner.Tokens) + 2}})
			}
		}
	}
	r.storyHasBounds = taken != nil && !r.hasConstraints()
	return taken
}

func (r *Reader) boundsNewValue(s *page.Sentence, c *syntax.Chain) bool {
	if c == nil || !isUpperBound(c) ||
		slices.ContainsFunc(c.Exprs(), func(e *syntax.Expr) bool { return r.isPlace(e, s) }) {
		return false
	}
	limited := limitedBy(c, r.translate(s, c.Exprs()...).about, r.translate(s, c.Groups[len(c.Signs)]...).about)
	return slices.ContainsFunc(limited, func(v *variable) bool {
		return r.lacksBound(v) ||
			endsInNumber(c) && !slices.ContainsFunc(claims[*syntax.Chain](r), func(known *syntax.Chain) bool {
				return isUpperBound(known) &&
					slices.Contains(r.variablesIn(slices.Concat(known.Groups[:len(known.Signs)]...)...), v)
			})
	})
}

func endsInNumber(c *syntax.Chain) bool {
	return syntax.Find(syntax.Name, c.Groups[len(c.Signs)]...) == nil
}

// readStory reads the story's other bounds, for the values that still lack one.
func (r *Reader) readStory() {
	for _, s := range r.page.In(language.Story) {
		if slices.Contains(r.described, s) || !r.storyHasBounds && r.hasConstraints() {
			continue
		}
		for i, t := range s.Tokens {
			// as in "cow a_i (a_i != i)"
			isAside := t.Depth > 0 && t.Chain != nil && t.Chain.Signs[0] == syntax.Unequal &&
				page.IsIndexed(t.Chain.Exprs()[0]) && r.storyHasBounds
			if !r.isUsed(s, i) && (isAside || r.boundsNewValue(s, t.Chain) && len(t.Chain.Exprs()) > 2) {
				r.readComparison(source{"comparison", s, page.Span{From: i, To: i + 1}})
			}
		}
		for _, rule := range r.page.Language.Rules {
			isOfPoints := rule.About == language.APair && r.storyHasBounds && r.hasPoints()
			if !s.Says(language.Example) &&
				(rule.About == language.Unbounded || rule.About == language.AText || isOfPoints) {
				r.readRule(s, rule)
			}
		}
		r.markBounded()
	}
}

// storySubjects returns the variables that a phrase of the story is about. It needs a name or a noun beside the
// phrase.
func (r *Reader) storySubjects(at source, kind language.Subject) []*variable {
	isOpen := func(v *variable) bool { return r.lacksBound(v) && (!v.isText || v.Length == nil) }
	for i := at.From - 1; i >= max(at.ClauseAt(at.From).From, at.From-5); i-- {
		if named := r.namedAt(at.Sentence, i); named != nil && !isCount(at.Sentence, i) && at.At(i).IsName() {
			return keep(r.nearest(at.Sentence, i, -1, kind), isOpen)
		}
	}
	found := keep(r.byNoun(at, kind), isOpen)
	// "Seven integers in the range 1..9" is of the only line that has no names.
	open := keep(r.variables, func(v *variable) bool { return isOpen(v) && r.fits(v, kind, at.Sentence) })
	if found == nil && kind == language.AText && len(open) == 1 && at.Has(language.StringNoun) {
		return open
	} else if found == nil && at.Is(at.From-1, language.NumberNoun) && at.Is(at.From-1, language.Plural) &&
		!slices.ContainsFunc(open, func(v *variable) bool {
			return v.Stated != nil || v.Sentence != open[0].Sentence
		}) {
		return open
	}
	return found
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

// readIndices bounds the values that stand for one of n things, as in "barn K" or "the two barns that it connects".
func (r *Reader) readIndices() {
	for _, v := range r.variables {
		count := r.namedThing(v)
		if count == nil && v.isSeries() {
			count = r.joins(v)
		}
		if count == nil || v.isText || !r.lacksBound(v) || !slices.Contains(v.Seen.Above, count.Name) {
			continue
		}
		claim := syntax.Between(syntax.Int(1), v.ref(), count.ref())
		if slices.Contains(v.Seen.Tokens, "0") {
			claim = syntax.Between(syntax.Int(0), v.ref(), count.ref().Plus(-1))
		}
		r.bound(source{}, claim, []*variable{v})
	}
}

// namedThing returns n for a value that is introduced as "barn K", where there are n barns.
func (r *Reader) namedThing(v *variable) *variable {
	for _, s := range r.page.In(language.Story, language.Input) {
		for i, t := range s.Tokens {
			if count := r.counted[nounAt(s, i-1)]; t.IsName() && count != nil && count != v &&
				!s.Is(i-1, language.Plural) && slices.Contains(r.namedAt(s, i), v) {
				return count
			}
		}
	}
	return nil
}

// joins returns n for a value whose line is said to join or list barns, where there are n barns.
func (r *Reader) joins(v *variable) *variable {
	s, words := r.wordsOn(v)
	if s == nil || !s.SaysIn(words.From, words.To, language.Joins) ||
		!v.isList() && (v.in == nil || len(v.in.Body[0].Fields) != 2) {
		return nil
	}
	for i := words.From; i < words.To; i++ {
		count := r.counted[nounAt(s, i)]
		if count != nil && s.Is(i, language.Plural) && !(v.in != nil && v.in.Count.N.Is(count.Name)) &&
			!v.Count.N.Is(count.Name) {
			return count
		}
	}
	return nil
}

func (r *Reader) hasConstraints() bool { return len(r.page.In(language.Constraints)) > 0 }

// hasPoints reports that the first pair on repeated lines is called x and y.
func (r *Reader) hasPoints() bool {
	for a, b := range r.pairs {
		return strings.EqualFold(a.Name[:1]+b.Name[:1], "xy")
	}
	return false
}
