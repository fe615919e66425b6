package facts

import (
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// subjectsOf returns what a phrase is about: names, a formula, or one tuple.
func (r *Reader) subjectsOf(at source, kind language.Subject) (subjects []*syntax.Expr) {
	switch kind {
	case language.APair, language.Unequal:
		return r.unequalThings(at, kind)
	case language.TwoTexts:
		texts := slices.DeleteFunc(slices.Clone(r.variables), func(v *variable) bool { return !v.isText })
		if len(texts) != 2 {
			return nil
		}
		return []*syntax.Expr{syntax.Apply(syntax.Tuple, texts[0].ref(), texts[1].ref())}
	case language.ANumber, language.Unbounded:
		if formula := r.formulaBefore(at); formula != nil &&
			(at.Section != language.Story || slices.Contains(r.described, at.Sentence)) {
			return []*syntax.Expr{formula}
		} else if r.isDerived(at) {
			return nil
		} else if kind == language.Unbounded && r.isOfAllNumbers(at) &&
			(at.Section != language.Story || slices.Contains(r.described, at.Sentence)) {
			return refsOf(slices.DeleteFunc(slices.Clone(r.variables), func(v *variable) bool { return v.isText }))
		}
	case language.ASeries:
		if r.isDerived(at) {
			return nil
		}
	case language.AText: // a bound on the product of two lengths is a bound on neither
		if at.SaysIn(at.From-3, at.From, language.Combined) {
			return nil
		}
	case language.ACharacter:
		for _, v := range r.variablesOf(at, language.AText) {
			if subjects = append(subjects, v.ref()); v.isSeries() {
				subjects[len(subjects)-1].Subscripts = []string{"i"}
			}
		}
		return subjects
	}
	found := r.variablesOf(at, kind)
	return refsOf(keep(r.variables, func(v *variable) bool { return slices.Contains(found, v) }))
}

// isOfAllNumbers reports a bound that names nothing, as in "all coordinates are at most 10^9".
func (r *Reader) isOfAllNumbers(at source) bool {
	all := slices.IndexFunc(at.Tokens[:at.From], func(t page.Token) bool {
		return r.page.Language.Is(t.Text, language.All)
	})
	return all >= 0 && (at.Is(all+1, language.NumberNoun) || at.Is(all+2, language.NumberNoun)) &&
		!slices.ContainsFunc(at.Tokens, func(t page.Token) bool { return t.Names() != nil })
}

// isDerived reports a phrase about something that is worked out from the values, as in "the sums are distinct".
func (r *Reader) isDerived(at source) bool {
	for i := at.From - 1; i >= at.ClauseAt(at.From).From && i >= at.From-10; i-- {
		if at.Is(i, language.Derived) && !r.isUsed(at.Sentence, i) && at.SaysIn(i, at.From+1, language.Copula) {
			return true
		}
	}
	return false
}

// formulaBefore returns the subject of "a+b is at most 9" or "the length of s is even", or nil.
func (r *Reader) formulaBefore(at source) *syntax.Expr {
	i := at.From - 1
	for i > at.From-3 && at.At(i).Kind == page.Word {
		i--
	}
	if at.At(i).Kind != page.Formula ||
		!at.SaysIn(i+1, i+2, language.Copula) && !at.SaysIn(i+1, i+3, language.Negation) {
		return nil
	}
	t := r.translate(at.Sentence, at.At(i).Expr)
	switch {
	case t.about == nil || at.At(i).Expr.Op == syntax.Tuple || at.At(i-1).Text == "," ||
		at.Is(i-1, language.Conjunction):
		return nil
	case !at.At(i).IsName():
		return t.versions[0][0]
	case t.about[0].isText && slices.ContainsFunc(at.Tokens[max(0, i-4):i], r.isLengthWord):
		return t.about[0].size()
	case !t.about[0].isText && !at.Is(i-1, language.Of):
		return t.versions[0][0]
	}
	return nil
}

// unequalThings returns the values that a phrase calls distinct. A tuple means that whole lines differ, and a set in
// braces that the values on one line differ from each other.
func (r *Reader) unequalThings(at source, kind language.Subject) (subjects []*syntax.Expr) {
	for i := at.To - 1; i >= at.ClauseAt(at.From).From; i-- {
		if t, named := at.At(i),
			r.namedAt(at.Sentence, i); t.Kind == page.Formula && t.Expr.Op == syntax.Tuple && len(named) > 1 &&
			named[0] != named[1] {
			if !named[0].isSeries() {
				return nil
			}
			return []*syntax.Expr{syntax.Apply(syntax.Tuple, refsOf(named)...)}
		}
	}
	if r.isDerived(at) {
		return nil
	} else if u, v := r.pairAt(at.Sentence); kind == language.APair && u != nil {
		point := []*variable{u, v}
		next := r.position(v.Name) + 1
		if next < len(r.variables) && strings.EqualFold(v.Name+r.variables[next].Name, "yz") {
			point = append(point, r.variables[next])
		}
		return []*syntax.Expr{syntax.Apply(syntax.Tuple, refsOf(point)...)}
	} else if kind == language.APair {
		return nil
	}
	if counted := keep(r.variables, func(v *variable) bool {
		return v.Sentence == at.Index && v.Count.N != nil && v.Count.N.Equal(at.At(at.From-1).Expr)
	}); len(counted) == 1 { // as in "k distinct integers"
		return refsOf(counted)
	}
	var single []*variable
	_, isNumberWord := r.page.Language.Numbers[at.At(at.From-1).Text]
	switch copula := at.From - 1; {
	case isNumberWord: // as in "two distinct integers u and v"
		if single = r.nearest(at.Sentence, at.To, 1, language.Unequal); len(single) < 2 {
			return nil
		}
	case at.SaysIn(copula-2, at.To, language.Copula):
		for copula > 0 && at.At(copula).Kind == page.Word && at.From-copula < 3 {
			copula--
		}
		if at.At(copula).IsName() {
			single = r.nearest(at.Sentence, copula, -1, language.Unequal)
			slices.Reverse(single)
		}
	case !isCount(at.Sentence, at.From-1) && !at.Is(at.To, language.NumberNoun, language.Adjective) &&
		at.To-at.From == 1:
		return nil // as in "the number of different coins"
	}
	if len(single) > 1 {
		isOneLine := len(single) == 2 && single[0].in == single[1].in && !single[0].isList() && !single[1].isList() &&
			!at.Has(language.All)
		if isOneLine || !slices.ContainsFunc(single, (*variable).isSeries) {
			return []*syntax.Expr{syntax.Apply(syntax.Braces, refsOf(single)...)}
		}
	}
	return refsOf(r.variablesOf(at, language.ASeries))
}

func refsOf(variables []*variable) (refs []*syntax.Expr) {
	for _, v := range variables {
		refs = append(refs, v.ref())
	}
	return refs
}

func (r *Reader) fits(v *variable, kind language.Subject, s *page.Sentence) bool {
	switch kind {
	case language.AText:
		return v.isText
	case language.Unequal:
		return true
	case language.ASeries:
		return v.isSeries()
	case language.Unbounded:
		return !v.isText && (r.lacksBound(v) || s.Section == language.Constraints)
	}
	return !v.isText
}

// variablesOf returns the variables that a phrase is about: those named just before
// it, or else after it, or else those last introduced.
func (r *Reader) variablesOf(at source, kind language.Subject) []*variable {
	if kind == language.ANumber && at.From > 1 && r.isOfAnotherKind(at.Sentence, at.From-1) {
		return nil
	}
	if at.Section == language.Story && kind != language.ASeries &&
		!slices.Contains(r.described, at.Sentence) && at.rule != "" {
		return r.storySubjects(at, kind)
	}
	last := at.From - 1
	if kind == language.AText || kind == language.ASeries { // the phrase may hold the name, as in "the length of s is"
		last = at.To - 1
	}
	if found := r.nearest(at.Sentence, last, -1, kind); found != nil {
		return found
	} else if found := r.nearest(at.Sentence, at.To, 1, kind); found != nil {
		return found
	} else if found := r.byNoun(at, kind); found != nil && at.rule != "" {
		return found
	}
	candidates := slices.DeleteFunc(slices.Clone(r.variables), func(v *variable) bool {
		return !r.fits(v, kind, at.Sentence) || kind == language.Unbounded && !r.lacksBound(v)
	})
	isConstraint := at.Section == language.Constraints
	if len(candidates) == 1 && (isConstraint || candidates[0].Sentence <= at.Index) ||
		kind == language.Unbounded && isConstraint {
		return candidates
	}
	latest := -1
	for _, v := range r.variables {
		if v.Sentence <= at.Index {
			latest = max(latest, v.Sentence)
		}
	}
	return slices.DeleteFunc(candidates, func(v *variable) bool {
		return v.Sentence != latest || latest < 0 || isConstraint
	})
}

// nearest walks from a token by a step of 1 or -1, and returns the first list of names that fit.
func (r *Reader) nearest(s *page.Sentence, i, step int, kind language.Subject) (found []*variable) {
	for ; i >= 0 && i < len(s.Tokens); i += step {
		named := r.namedAt(s, i)
		if c := s.At(i).Chain; c != nil { // a bound is about what stands in its middle
			named = r.translate(s, c.Groups[(len(c.Groups)-1)/2]...).about
		}
		numbersLines := s.Is(i-1, language.LineNoun) || s.Is(i-3, language.LineNoun) && s.Is(i-1, language.Through)
		named = slices.DeleteFunc(named, func(v *variable) bool {
			return !r.fits(v, kind, s) || isCount(s, i) || numbersLines
		})
		if text := s.At(i).Text; found != nil && len(named) == 0 && text != "," && text != "..." &&
			!s.Is(i, language.Conjunction) {
			break
		}
		for _, v := range named {
			if !slices.Contains(found, v) {
				found = append(found, v)
			}
		}
	}
	return found
}

// isOfAnotherKind reports that the phrase after a token is about a length or a derived formula, and so must not be
// applied to a value of the input.
func (r *Reader) isOfAnotherKind(s *page.Sentence, last int) bool {
	if t := s.At(last); t.Kind == page.Formula && t.Names() != nil {
		named := r.namedAt(s, last)
		return !t.IsName() || named == nil || named[0].isText
	}
	return slices.ContainsFunc(s.Tokens[max(0, last-4):last+1], r.isLengthWord)
}

// pairs yields each two adjacent single values on a repeated line.
func (r *Reader) pairs(yield func(a, b *variable) bool) {
	for i := 1; i < len(r.variables); i++ {
		a, b := r.variables[i-1], r.variables[i]
		if a.in != nil && a.in == b.in && !a.isList() && !b.isList() && a.in.Body[0].Choices == nil && !yield(a, b) {
			return
		}
	}
}

// pairAt returns the first two numbers of the repeated line that a sentence is about.
func (r *Reader) pairAt(s *page.Sentence) (u, v *variable) {
	isNamed := func(v *variable) bool {
		return slices.ContainsFunc(s.Tokens, func(t page.Token) bool {
			return slices.ContainsFunc(t.Names(), func(name *syntax.Expr) bool {
				return name.Subscripts != nil && slices.Contains(r.resolve(name, s), v)
			})
		})
	}
	for a, b := range r.pairs {
		if isNamed(a) && isNamed(b) {
			return a, b
		}
		isLater := s.Section == language.Input && a.Sentence > s.Index
		if (u == nil || a.in != u.in && s.Section == language.Input) && !isLater && !a.isText && !b.isText {
			u, v = a, b
		}
	}
	return u, v
}
