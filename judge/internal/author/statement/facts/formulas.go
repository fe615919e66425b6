package facts

import (
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A formulaRule reads mathematics, in any language. It is given the one token at which it may start.
type formulaRule struct {
	name string
	read func(r *Reader, at source)
}

// formulaRules are tried in order, each over the whole sentence, and a token is read by only one of them.
var formulaRules = []formulaRule{
	{"range of places", (*Reader).readPlaces},
	{"kinds of query", (*Reader).readKinds},
	{"range or -1", (*Reader).readMissingValue},
	{"member of a set", (*Reader).readMember},
	{"equal to one of", (*Reader).readAlternatives},
	{"value for each case", (*Reader).readValuesByCase},
	{"either differs", (*Reader).readEitherDiffers},
	{"tuples differ", (*Reader).readTuples},
	{"comparison", (*Reader).readComparison},
}

// readAllFormulas reads the story's too. USACO has no list of constraints, and gives its bounds there, in brackets.
func (r *Reader) readAllFormulas() {
	for _, s := range r.described {
		r.readFormulas(s)
	}
	r.widenToLargeTests()
	r.keepLastSubtask()
	var brackets []*page.Sentence
	for _, s := range r.story() {
		for i, t := range s.Tokens {
			if t.Text != "(" || t.Depth > 0 {
				continue
			}
			inner := s.Bracket(i)
			addsBound := slices.ContainsFunc(inner.Tokens, func(t page.Token) bool { return r.addsBound(s, t.Chain) })
			r.storyHasBounds = r.storyHasBounds || addsBound && !r.hasConstraints()
			if addsBound || r.storyHasBounds && inner.At(0).Chain != nil && !s.Says(language.Example) {
				brackets = append(brackets, inner)
				r.use(source{Sentence: s, Span: page.Span{From: i, To: i + len(inner.Tokens) + 2}})
			}
		}
	}
	for _, inner := range brackets {
		r.described = append(r.described, inner)
		r.readFormulas(inner)
	}
	for _, s := range r.story() {
		for i, t := range s.Tokens {
			isBound := r.addsBound(s, t.Chain) && len(t.Chain.Exprs()) > 2 && !r.hasConstraints() &&
				!slices.ContainsFunc(t.Chain.Exprs(), func(e *syntax.Expr) bool { return r.isPlace(e, s) })
			element, _ := equation(t.Chain)
			isFixed := r.storyHasBounds && element != nil && r.isOneElement(element, s) && !s.Says(language.Supposes)
			if !r.isUsed(s, i) && (isBound || isFixed) && !s.Says(language.Example) {
				r.readComparison(source{"comparison", s, page.Span{From: i, To: i + 1}})
			}
		}
	}
}

// addsBound reports a comparison of the story that bounds a value from above, as no fact does by a number.
func (r *Reader) addsBound(s *page.Sentence, c *syntax.Chain) bool {
	if c == nil || !isUpperBound(c) || r.isPlace(c.Groups[len(c.Signs)-1][0], s) {
		return false
	}
	t := r.translate(s, c.Exprs()...)
	return t.versions != nil && slices.ContainsFunc(limitsOf(c.With(t.versions[0])), func(l limit) bool {
		return l.isUpper && !slices.ContainsFunc(claims[*syntax.Chain](r), func(known *syntax.Chain) bool {
			return slices.Contains(limitsOf(known), l) && (endsInNumber(known) || !endsInNumber(c) || len(known.Signs) > 1)
		})
	})
}

func endsInNumber(c *syntax.Chain) bool {
	return syntax.Find(syntax.Name, c.Groups[len(c.Signs)]...) == nil
}

func (r *Reader) readFormulas(s *page.Sentence) {
	r.readSums(s)
	for _, rule := range formulaRules {
		for i, t := range s.Tokens {
			if !r.isUsed(s, i) && (t.Kind == page.Comparison || t.Kind == page.Formula) && !r.isOfCharacters(s, i) {
				rule.read(r, source{rule.name, s, page.Span{From: i, To: i + 1}})
			}
		}
	}
}

func (s source) chain() *syntax.Chain { return s.At(s.From).Chain }

// equation returns the sides of a chain such as x = 1 or x = 1, 2, or nil.
func equation(c *syntax.Chain) (left *syntax.Expr, right []*syntax.Expr) {
	if c == nil || len(c.Signs) != 1 || c.Signs[0] != syntax.Equal || len(c.Groups[0]) != 1 {
		return nil, nil
	}
	return c.Groups[0][0], c.Groups[1]
}

// readMissingValue reads "1 <= a <= n or a = -1", either way round.
func (r *Reader) readMissingValue(at source) {
	bounds, missing := at.chain(), at.At(at.From+2).Chain
	if left, _ := equation(bounds); left != nil {
		bounds, missing = missing, bounds
	}
	name, value := equation(missing)
	if name == nil || bounds == nil || !at.Is(at.From+1, language.Or) || !value[0].Equal(syntax.Int(-1)) ||
		len(bounds.Exprs()) != 3 {
		return
	}
	least, isNumber := bounds.Groups[0][0].Whole()
	t := r.translate(at.Sentence, name, bounds.Exprs()[2])
	if !isNumber || least < 0 || least > 1 || t.about == nil ||
		!bounds.Equal(syntax.Between(syntax.Int(least), name, bounds.Exprs()[2])) {
		return
	}
	at.To += 2
	r.add(at, syntax.Between(syntax.Int(-1), t.versions[0][0], t.versions[0][1]))
	if least == 1 {
		r.add(at, syntax.Compare(t.versions[0][0], syntax.Unequal, syntax.Int(0)))
	}
	r.use(at)
}

// readMember reads "x, y ∈ {1, 2}" and "x ∈ [1, n]". The sign has been respelled as "in".
func (r *Reader) readMember(at source) {
	var subjects []*syntax.Expr
	for ; at.At(at.To-1).Kind == page.Formula; at.To += 2 {
		if subjects = append(subjects, at.At(at.To-1).Expr); at.At(at.To).Text != "," {
			break
		}
	}
	set := at.At(at.To + 1).Expr
	if at.At(at.To).Text != "in" || set == nil || set.Op != syntax.Braces && set.Op != syntax.Square {
		return
	}
	at.To += 2
	for _, subject := range subjects {
		r.addMember(at, subject, set)
	}
}

func (r *Reader) addMember(at source, subject, set *syntax.Expr) {
	t := r.translate(at.Sentence, subject, set)
	if t.about == nil || t.about[0].isText {
		return
	}
	for _, version := range t.versions {
		subject, members := version[0], version[1].Args
		claim := language.OneOf(subject, members)
		if set.Op == syntax.Square && len(members) == 2 ||
			syntax.Find(syntax.Ellipsis, set) != nil && members[1].Equal(members[0].Plus(1)) {
			claim = syntax.Between(members[0], subject, members[len(members)-1])
		}
		if claim != nil {
			r.add(at, claim)
			r.use(at)
		}
	}
}

// readAlternatives reads "x = 1, 2", "x = 0 or 1" and "x = 0 or x = 1".
func (r *Reader) readAlternatives(at source) {
	subject, members := equation(at.chain())
	for subject != nil {
		next := at.To
		for at.At(next).Text == "," || at.Is(next, language.Or) {
			next++
		}
		if again, more := equation(at.At(next).Chain); next > at.To && subject.Equal(again) {
			members = slices.Concat(members, more)
		} else if _, isNumber := at.At(next).Expr.Whole(); next > at.To && isNumber &&
			at.At(next).Kind == page.Formula {
			members = append(slices.Clip(members), at.At(next).Expr)
		} else {
			break
		}
		at.To = next + 1
	}
	if len(members) > 1 && slices.ContainsFunc(r.translate(at.Sentence, subject).about, r.lacksBound) {
		r.addMember(at, subject, syntax.Apply(syntax.Braces, members...))
	}
}

// readPlaces marks a range of indices, such as 1 <= i <= n, as read. It gives no fact.
func (r *Reader) readPlaces(at source) {
	if at.chain() == nil {
		return
	}
	all := at.chain().Exprs()
	isElement := func(e *syntax.Expr) bool { return e.Subscripts != nil }
	bounded := all[:max(2, len(all)-1)] // the last of a long chain may be a length, as in 1 <= j <= K_i
	if slices.ContainsFunc(all, func(e *syntax.Expr) bool { return r.isPlace(e, at.Sentence) }) &&
		!slices.ContainsFunc(syntax.Find(syntax.Name, bounded...), isElement) {
		// "If i != j" is no condition, but "for some i" is.
		if at.SaysIn(at.From-1, at.From, language.Question) && !at.Is(at.To, language.Conjunction, language.Or) {
			at.From--
		}
		r.use(source{Sentence: at.Sentence, Span: at.Span})
	}
}

// isConditional reports a formula that does not always hold. In brackets, only the words beside it count.
// A condition on the kind of query is none, since a query's values stand only in its own line.
func (r *Reader) isConditional(at source) bool {
	scope := at.Whole()
	if at.At(at.From).Depth > 0 {
		scope = page.Span{From: max(at.Opening(at.From), at.ClauseAt(at.From).From-1), To: at.ClauseAt(at.From).To}
	}
	named := r.namedAt(at.Sentence, at.From)
	if slices.ContainsFunc(named, r.isInChoice) && !at.Is(at.From-1, language.Or) && !at.Is(at.To, language.Or) &&
		!at.SaysIn(at.From-1, at.From, language.Condition) {
		return false
	}
	return r.says(at.Sentence, page.Span{From: scope.From, To: at.From}, language.Condition) ||
		r.says(at.Sentence, page.Span{From: at.To, To: scope.To}, language.Condition)
}

// readComparison reads any other chain.
func (r *Reader) readComparison(at source) {
	c := at.chain()
	if c == nil {
		return
	}
	isEquation := !slices.ContainsFunc(c.Signs, func(sign syntax.Relation) bool { return sign != syntax.Equal })
	isConditional := r.isConditional(at)
	if isEquation && at.Section != language.Constraints && (at.At(at.From).Depth == 0 || isConditional) &&
		!at.Says(language.Promise) && !r.isStory(at.Sentence) && syntax.Find(syntax.Abs, c.Exprs()...) == nil {
		r.use(source{Sentence: at.Sentence, Span: at.Span}) // it explains what a value means
		return
	}
	c = withSums(c)
	t := r.translate(at.Sentence, c.Exprs()...)
	if t.versions == nil || relatesTwoElements(c) || at.SaysIn(at.To, at.ClauseAt(at.From).To, language.Possible) {
		return
	}
	// A bound under a condition is better than none, but its sentence stays as a note.
	if isConditional && !(isUpperBound(c) && slices.ContainsFunc(limitsOf(c.With(t.versions[0])),
		func(l limit) bool { return !r.hasLimit(l) })) {
		return
	}
	for _, version := range t.versions {
		claim := r.withoutFixedEnds(at, c.With(version))
		if last := len(claim.Signs); isEquation && last > 1 { // as in a_1 = a_n = 0
			for _, e := range slices.Concat(claim.Groups[:last]...) {
				r.add(at, syntax.Compare(e, syntax.Equal, claim.Groups[last][0]))
			}
		} else {
			r.add(at, claim)
		}
	}
	if !isConditional {
		r.use(at)
	}
}

// relatesTwoElements reports a comparison such as a_i != b_j or r_i < l_{i+1}, which a format would misread as being
// about one index.
func relatesTwoElements(c *syntax.Chain) bool {
	isWithin := func(a, b *syntax.Expr) bool {
		return !slices.ContainsFunc(a.Subscripts, func(s string) bool {
			return strings.ContainsAny(s, "ijk") && !slices.Contains(b.Subscripts, s)
		})
	}
	for i := range c.Signs {
		for _, left := range c.Groups[i] {
			for _, right := range c.Groups[i+1] {
				names := syntax.Find(syntax.Name, left, right)
				for _, a := range names {
					if slices.ContainsFunc(names, func(b *syntax.Expr) bool {
						return a.Text != b.Text && !isWithin(a, b) && !isWithin(b, a)
					}) {
						return true
					}
				}
			}
		}
	}
	return false
}

func isUpperBound(c *syntax.Chain) bool {
	return slices.Contains(c.Signs, syntax.AtMost) || slices.Contains(c.Signs, syntax.Less)
}

// withoutFixedEnds makes facts of their own of the ends of 0 = a_1 < ... < a_n = m.
func (r *Reader) withoutFixedEnds(at source, c *syntax.Chain) *syntax.Chain {
	last := len(c.Signs) - 1
	if last < 2 || syntax.Find(syntax.Ellipsis, c.Exprs()...) == nil || !isUpperBound(c) {
		return c
	}
	if c.Signs[0] == syntax.Equal {
		r.add(at, syntax.Compare(c.Groups[1][0], syntax.Equal, c.Groups[0][0]))
		c.Signs[0] = syntax.AtMost
	}
	if c.Signs[last] == syntax.Equal {
		r.add(at, syntax.Compare(c.Groups[last][0], syntax.Equal, c.Groups[last+1][0]))
		c.Signs[last] = syntax.AtMost
	}
	return c
}

// withSums writes each a_1 + ... + a_n of a chain as a sum.
func withSums(c *syntax.Chain) *syntax.Chain {
	members := c.Exprs()
	for i, e := range members {
		if e.Op != syntax.Add || syntax.Find(syntax.Ellipsis, e) == nil {
			continue
		}
		names, term := syntax.Find(syntax.Name, e), e.Args[1]
		if term.Subject() != nil &&
			!slices.ContainsFunc(names, func(name *syntax.Expr) bool {
				return !name.Is(names[0].Text) || len(name.Subscripts) != 1
			}) {
			members[i] = syntax.Apply(syntax.Sum,
				term.Replace(func(name *syntax.Expr) *syntax.Expr { return syntax.Ref(name.Text, "i") }))
		}
	}
	return c.With(members)
}

// readValuesByCase reads "q = 0 if it is a pad, and q = 1 if it is a target".
func (r *Reader) readValuesByCase(at source) {
	subject, _ := equation(at.chain())
	var members []*syntax.Expr
	for i := at.From; subject != nil && i < len(at.Tokens); i++ {
		if again, value := equation(at.At(i).Chain); subject.Equal(again) && at.SaysIn(i+1, i+2, language.Question) {
			members = append(members, value...)
		}
	}
	if len(members) > 1 && slices.ContainsFunc(r.translate(at.Sentence, subject).about, r.lacksBound) {
		r.addMember(at, subject, syntax.Apply(syntax.Braces, members...))
	}
}
