package facts

import (
	"slices"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/format/values"
)

// A candidate is one way to read some words. Most phrases have several, which differ in the values that they are about.
type candidate struct {
	source
	claims []syntax.Claim
	cost   cost
	doubt  string // why it is unconfirmed at any cost, if it is
	about  language.Subject
}

// A cost is how far a candidate goes beyond what the words say. The costs of its assumptions add up.
type cost int

const (
	// How the words refer to the values.
	byName     cost = 0
	byOwnNoun  cost = 2 // "the width is at most 9", after "w (its width)"
	byLineNoun cost = 3 // a noun of the words on the values' line
	byLine     cost = 4 // the line that is being described, or the one before
	byNothing  cost = 5 // any values that still lack a bound

	// What stands in the way.
	otherClause  cost = 1
	otherMention cost = 2 // other values are named between these and the phrase
	inStory      cost = 1
	supposed     cost = 4 // the sentence asks, wishes or supposes
	countsThings cost = 2 // the number has a noun of its own, as in "at most 3 moves"

	// A candidate that costs this much is written with a ?, and one that costs tooCostly is dropped.
	doubtful  cost = 7
	tooCostly cost = 9
)

const guessedFromWords = "guessed from the statement's words"

// offer takes a candidate that costs nothing. Others wait for choose, if the samples obey them.
// It reports whether any is left.
func (r *Reader) offer(all ...candidate) (isViable bool) {
	for _, c := range all {
		if c.cost == 0 && c.claims != nil {
			r.take(c)
			return true
		}
	}
	for _, c := range all {
		if c.cost < tooCostly && c.claims != nil && r.samplesObey(c.claims) {
			r.waiting, isViable = append(r.waiting, c), true
		}
	}
	return isViable
}

// choose takes the cheapest candidate of each phrase. A bound is taken only for a value that no cheaper one bounds.
func (r *Reader) choose() {
	slices.SortStableFunc(r.waiting, func(a, b candidate) int { return int(a.rank() - b.rank()) })
	isTaken := map[source]bool{}
	for _, c := range r.waiting {
		c.claims = slices.DeleteFunc(c.claims, func(claim syntax.Claim) bool {
			if p, isProperty := claim.(*syntax.Property); isProperty {
				return c.cost >= doubtful && r.hasProperty(p.Subjects[0]) // a second adds little but doubt
			}
			limits := limitsOf(claim)
			return limits != nil && !slices.ContainsFunc(limits, func(l limit) bool { return !r.hasLimit(l) })
		})
		if !isTaken[c.source] && len(c.claims) > 0 {
			isTaken[c.source] = c.Sentence != nil
			r.take(c)
		}
	}
	r.waiting = nil
}

func (r *Reader) take(c candidate) {
	if c.cost >= doubtful {
		c.doubt = guessedFromWords
	}
	for _, claim := range c.claims {
		r.add(c.source, claim).Doubt = c.doubt
	}
	switch c.about {
	case language.AText, language.TwoTexts, language.IfUnbounded: // their clause may well say more
		r.use(c.source)
	default:
		r.settle(c.source)
	}
}

// rank puts a word such as "positive" last, since any range says more.
func (c candidate) rank() cost {
	if c.about == language.IfUnbounded {
		return c.cost + tooCostly
	}
	return c.cost
}

// samplesObey checks some claims by themselves, since the values may have no bounds yet.
func (r *Reader) samplesObey(claims []syntax.Claim) bool {
	m, err := meaning.ResolveChecks(r.nodes, []*syntax.Fact{{Line: new(syntax.Line),
		Claims: slices.Concat(r.kinds, claims)}})
	return err == nil && !slices.ContainsFunc(r.samples, func(sample []byte) bool {
		_, violation := values.Read(m, sample)
		return violation != nil
	})
}

// A limit is a bound on one side of a name.
type limit struct {
	name    string
	isUpper bool
}

// limitsOf returns those that a comparison or a list of members sets. Of a <= n, that is only the upper one of a.
func limitsOf(claim syntax.Claim) (limits []limit) {
	both := func(subjects []*syntax.Expr) {
		for _, e := range subjects {
			limits = append(limits, limit{e.Text, true}, limit{e.Text, false})
		}
	}
	switch claim := claim.(type) {
	case *syntax.Set:
		both(claim.Subjects)
	case *syntax.Graph:
		both(claim.Exprs()[:2])
	case *syntax.Property:
		if claim.Kind == syntax.Permutation {
			both(claim.Subjects)
		}
	case *syntax.Chain:
		for i, group := range claim.Groups {
			isBoundOnly := i > 0 && i == len(claim.Signs) && syntax.Find(syntax.Name, claim.Exprs()[0]) != nil
			for _, e := range group {
				for _, isUpper := range []bool{true, false} {
					end := endOf(claim, i, isUpper)
					if name := e.Subject(); name != nil && end != nil && !(isBoundOnly && !isUpper) &&
						!slices.ContainsFunc(end, func(e *syntax.Expr) bool { return e.Is(name.Text) }) {
						limits = append(limits, limit{name.Text, isUpper})
					}
				}
			}
		}
	}
	return limits
}

// endOf returns the end of a chain that bounds a group from above or from below, or nil.
func endOf(c *syntax.Chain, group int, isUpper bool) []*syntax.Expr {
	beyond := syntax.Less
	if isUpper {
		beyond = syntax.Greater
	}
	if group < len(c.Signs) && c.Signs[group]&beyond == 0 {
		return c.Groups[len(c.Signs)]
	} else if group > 0 && c.Signs[group-1].Reversed()&beyond == 0 {
		return c.Groups[0]
	}
	return nil
}

// hasLimit is false for a in a <= b, while b itself has no upper bound.
func (r *Reader) hasLimit(l limit, asking ...string) bool {
	return !slices.Contains(asking, l.name) && slices.ContainsFunc(r.Facts, func(f *Fact) bool {
		c, _ := f.Claim.(*syntax.Chain)
		if c == nil || len(c.Signs) > 1 || !slices.Contains(limitsOf(c), l) {
			return slices.Contains(limitsOf(f.Claim), l)
		}
		return !slices.ContainsFunc(syntax.Find(syntax.Name, c.Exprs()...), func(e *syntax.Expr) bool {
			return !e.Is(l.name) && r.position(e.Text) >= 0 &&
				!r.hasLimit(limit{e.Text, l.isUpper}, append(asking, l.name)...)
		})
	})
}

func (r *Reader) hasProperty(subject *syntax.Expr) bool {
	return slices.ContainsFunc(claims[*syntax.Property](r), func(p *syntax.Property) bool {
		return p.Subjects[0].Equal(subject)
	})
}

func (r *Reader) lacksBound(v *variable) bool { return !r.hasLimit(limit{v.Name, true}) }
