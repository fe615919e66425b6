package facts

import (
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// readPhrases offers the candidates of each phrase that a rule matches. Words that an earlier rule may read are left.
func (r *Reader) readPhrases(s *page.Sentence, rules []language.Rule) {
	for _, rule := range rules {
		for _, m := range r.unread(s, rule.Pattern) {
			at := source{rule.Name, s, m.Span}
			isOffered := slices.ContainsFunc(r.waiting, func(c candidate) bool {
				return c.Sentence == s && rule.About != language.TwoTexts && overlaps([]page.Span{c.Span}, at.Span)
			})
			args, ok := r.arguments(s, m.Captures, rule.About)
			if ok && !isOffered && !r.isUsed(s, m.From) && !s.SaysIn(0, m.From, language.Numbering) &&
				!s.SaysIn(0, m.To, language.ForEachLine) {
				r.readPhrase(phrase{rule, at, m.Captures, args, r.stanceOn(at)})
			}
		}
	}
}

// A phrase is a match of a rule.
type phrase struct {
	language.Rule
	source
	captures []int
	args     []*syntax.Expr // what they hold, in the layout's names
	stance   stance
}

// A stance says whether the words before a phrase affirm it, deny it, or only allow it.
type stance int

const (
	affirms stance = iota
	denies
	hedges // the phrase need not hold, so it says nothing
)

// stanceOn marks a phrase that need not hold as read.
func (r *Reader) stanceOn(at source) stance {
	for from := at.From - 1; from >= 0 && at.At(from).Depth <= at.At(at.From).Depth; from-- {
		if at.SaysIn(from, at.From, language.Hedge) {
			at.From = from
			r.use(at)
			return hedges
		}
	}
	from := 0
	for i := range at.From { // "and" with a verb of its own ends a denial
		if at.Is(i, language.Conjunction) && (at.SaysIn(i+1, i+2, language.Copula) || at.Is(i+1, language.LayoutVerb)) {
			from = i
		}
	}
	if at.SaysIn(from, at.From, language.Negation) {
		return denies
	}
	return affirms
}

func (r *Reader) readPhrase(p phrase) {
	isKind := p.About == language.AText || p.About == language.IfUnbounded ||
		p.About == language.Unbounded && p.Is(p.To-2, language.Or)
	if p.About == language.ACharacter && p.stance != hedges && p.SaysIn(p.From, p.To-1, language.Negation) {
		p.stance = denies
	}
	isConditional := r.says(p.Sentence, page.Span{To: p.From}, language.Question) ||
		r.says(p.Sentence, page.Span{From: p.ClauseAt(p.From).From, To: p.From}, language.Condition)
	if p.stance == hedges || isConditional && !isKind {
		return
	}
	var all []candidate
	for _, found := range r.subjectsFor(p) {
		c := r.candidateOf(p, found)
		if r.isStory(p.Sentence) {
			if c.cost += r.storyCost(p); c.cost >= doubtful && !r.storyHasBounds && r.hasConstraints() {
				continue
			}
		}
		all = append(all, c)
	}
	if formula := r.formulaBefore(p.source); formula != nil &&
		(p.About == language.ANumber || p.About == language.Unbounded) {
		all = []candidate{{source: p.source, claims: r.claimsOf(p, formula)}}
		if r.isStory(p.Sentence) {
			all[0].cost = r.storyCost(p)
		}
	}
	isViable := r.offer(all...)
	if isViable {
		r.readLikewise(p)
	} else if p.About == language.IfUnbounded || p.About == language.AText && p.args == nil && !p.Has(language.StringNoun) {
		r.use(source{Sentence: p.Sentence, Span: p.Span}) // as with a number's "no leading zero"
	} else if !r.isStory(p.Sentence) && slices.ContainsFunc(all, func(c candidate) bool { return c.cost <= byLine }) &&
		p.About != language.Unbounded && p.About != language.AText {
		r.note(p.Sentence) // a sample breaks it, or a format cannot deny it
	}
}

// readLikewise reads "and similarly for y".
func (r *Reader) readLikewise(p phrase) {
	for _, m := range r.unread(p.Sentence, p.Cue(language.Likewise)) {
		if named := r.namedAt(p.Sentence, m.To); named != nil && m.From >= p.To {
			p.Span = page.Span{From: m.From, To: m.To + 1}
			r.offer(r.candidateOf(p, subject{values: named}))
		}
	}
}

// storyCost is high where the story is likely to speak of something other than the input.
func (r *Reader) storyCost(p phrase) cost {
	isGiven := p.SaysIn(0, p.From, language.Given) && p.To <= p.ClauseAt(0).To && p.About == language.ASeries
	isBound := p.About == language.Unbounded || p.About == language.AText
	switch {
	case p.Sentence.Says(language.Example) || r.hasConstraints() && !r.storyHasBounds && !isGiven:
		return tooCostly
	case isGiven || isBound && len(p.args) > 1:
		return inStory
	case !isBound && !r.storyHasBounds && (p.About != language.Unequal || p.SaysIn(0, p.From, language.Supposes)):
		return tooCostly
	case !isBound && !r.storyHasBounds:
		return doubtful
	case p.SaysIn(0, p.From, language.Supposes):
		return inStory + supposed
	}
	return inStory + otherClause
}

// subjectsFor lists what a phrase may be about, by its rule's kind.
func (r *Reader) subjectsFor(p phrase) (all []subject) {
	isText := p.About == language.AText || p.About == language.ACharacter || p.About == language.TwoTexts
	if !isText && r.isDerived(p.source) || isText && p.SaysIn(0, p.From, language.Combined) ||
		p.About == language.Unequal && !r.isOfValues(p) {
		return nil
	}
	if counted := keep(r.variables, func(v *variable) bool { // as in "k distinct integers"
		return v.isList() && v.Sentence == p.Index && v.Count.N.Equal(p.At(p.From-1).Expr)
	}); counted != nil && p.About == language.Unequal {
		return []subject{{values: counted}}
	}
	all = r.subjectsOf(p.source, p.captures, func(v *variable) bool {
		return map[language.Subject]bool{language.Unequal: true, language.APair: v.isSeries(),
			language.ASeries: v.isSeries()}[p.About] ||
			isText == v.isText && p.About != language.ASeries && p.About != language.APair
	})
	if point := r.pointAt(p.Sentence); point != nil && (p.About == language.APair &&
		(!r.isStory(p.Sentence) || strings.EqualFold(point[0].Name[:1], "x")) || p.About == language.AnInterval) {
		all = append(all, subject{values: point, cost: byLineNoun})
	}
	isBound := p.About == language.Unbounded || p.About == language.IfUnbounded
	for i := range all {
		found := &all[i]
		switch isBare := found.To == 0 && found.cost == byNothing; {
		case isBare && isBound && r.isStory(p.Sentence):
			if found.values = keep(found.values, r.lacksBound); !r.areOnOneLine(found.values) {
				found.cost = tooCostly
			}
		case isBare && r.isCondition:
			found.values = keep(found.values, (*variable).isSeries)
		case isBare && isBound && p.SaysIn(p.ClauseAt(p.From).From, p.From, language.AllValues):
			found.cost = otherClause
		case isBare && isBound && p.Section == language.Constraints:
		case isBare && len(found.values) > 1 && p.About != language.TwoTexts:
			found.cost = tooCostly
		case isBound && (p.Section != language.Constraints || p.About == language.IfUnbounded):
			found.cost = max(found.cost, otherClause) // so it yields to a comparison
		}
		if p.About == language.Unbounded && len(p.args) == 1 && nounAt(p.Sentence, p.To) != "" {
			found.cost += countsThings
		}
	}
	return all
}

func (r *Reader) areOnOneLine(values []*variable) bool {
	return !slices.ContainsFunc(values, func(v *variable) bool { return v.Sentence != values[0].Sentence })
}

// isOfValues tells "two different towns" and "they are different" from "the number of different coins".
func (r *Reader) isOfValues(p phrase) bool {
	return p.To-p.From > 1 || p.SaysIn(0, p.From, language.Couple) || p.At(p.From-1).Kind == page.Formula ||
		p.SaysIn(p.From-1, p.From, language.Copula) || p.At(p.To).Kind == page.Mark || p.Is(p.To, language.Conjunction) ||
		(p.Is(p.To, language.NumberNoun, language.Adjective, language.StringNoun) || p.At(p.To+1).IsName()) &&
			!p.Is(p.From-1, language.Of)
}

func (r *Reader) candidateOf(p phrase, found subject) candidate {
	c := candidate{source: p.source, cost: found.cost, about: p.About}
	switch refs := refsOf(found.values); p.About {
	case language.Unequal, language.APair:
		if p.stance == affirms {
			c.claims, c.doubt = r.distinct(p, found)
		}
	case language.TwoTexts, language.AnInterval:
		if len(refs) == 2 {
			c.claims = r.claimsOf(p, syntax.Apply(syntax.Tuple, refs...))
		}
	default:
		for i, v := range found.values {
			if p.About == language.ACharacter && v.isSeries() {
				refs[i].Subscripts = []string{"i"}
			}
			c.claims = append(c.claims, r.claimsOf(p, refs[i])...)
		}
	}
	return c
}

// claimsOf returns what a phrase says of one subject, if a format can say it.
func (r *Reader) claimsOf(p phrase, subject *syntax.Expr) []syntax.Claim {
	claim := p.Rule.Says(subject, p.args)
	if p.stance == denies {
		claim = language.Denial(claim)
	}
	// A format counts a character in a whole grid, and never in each of its lines.
	if has, _ := claim.(*syntax.Property); has != nil && has.Text != "" && r.variables[r.position(subject.Text)].in != nil &&
		(p.Has(language.Every) && p.Has(language.LineNoun) || slices.ContainsFunc(p.Tokens, func(t page.Token) bool {
			return t.IsName() && len(t.Expr.Subscripts) == 1 && page.IsIndexed(t.Expr)
		})) || claim == nil || slices.ContainsFunc(p.args, subject.Equal) {
		return nil
	}
	return []syntax.Claim{claim}
}

// distinct decides what differs: whole lines, the values on one line, or those of each list.
func (r *Reader) distinct(p phrase, found subject) (claims []syntax.Claim, doubt string) {
	series, first := keep(found.values, (*variable).isSeries), found.values[0]
	// A word and a number differ anyway, so it is said of the numbers.
	if numbers := keep(series, func(v *variable) bool { return !v.isText }); len(numbers) == 1 &&
		!found.isTuple && p.About != language.APair {
		series = numbers
	}
	claim := &syntax.Property{Kind: syntax.Distinct, Subjects: refsOf(series)}
	isOneLine := len(series) > 1 && !slices.ContainsFunc(series, func(v *variable) bool {
		return v.isList() ||
			v.in != first.in
	})
	isCouple := p.SaysIn(0, p.From, language.Couple)
	switch {
	case series == nil && len(found.values) > 1 && !found.isTuple && found.cost < byLine:
		claim.Subjects = refsOf(found.values)
	case series == nil || isCouple && !isOneLine:
		return nil, ""
	case isOneLine && (found.isTuple || p.About == language.APair):
		claim.Together = true
	case isOneLine && (isCouple || len(series) == 2 && !p.Has(language.All)):
		return []syntax.Claim{syntax.Compare(series[0].ref(), syntax.Unequal, series[1].ref())}, ""
	case len(series) > 1:
		if claim.Extent = syntax.Across; !r.samplesObey([]syntax.Claim{claim}) {
			claim.Extent = syntax.Unstated
		} else if found.cost == byName {
			doubt = "the statement may mean each by itself"
		}
	case series[0].isList() && series[0].in != nil && series[0].Sentence == p.Index && !p.Has(language.All):
		claim.Extent = syntax.EachRow
	case series[0].isList() && series[0].in != nil:
		doubt = "of each line; the statement may mean all the lines together"
	}
	return []syntax.Claim{claim}, doubt
}

// arguments returns what a pattern captured, in the layout's names. It
// reports false if one is not a formula of known names.
func (r *Reader) arguments(s *page.Sentence, captures []int, about language.Subject) (args []*syntax.Expr, ok bool) {
	for _, i := range captures {
		token := s.At(i)
		word, _, _ := strings.Cut(strings.ToLower(token.Text), "-") // as in two-digit
		number, isNumber := r.page.Language.Numbers[word]
		switch {
		case isNumber && about != language.Unbounded: // "at least one" counts things, and bounds no value
			args = append(args, syntax.Int(number))
		case token.Kind == page.Quoted && about == language.Unbounded && len(word) == 3 && word[1] <= '9':
			args = append(args, &syntax.Expr{Op: syntax.Number, Text: word[1:2]})
		case token.Kind == page.Quoted:
			args = append(args, &syntax.Expr{Op: syntax.Quote, Text: strings.Trim(token.Text, `"`)})
		case token.Expr == nil || s.IsArticle(i) || r.translate(s, token.Expr).versions == nil:
			return nil, false
		default:
			args = append(args, r.translate(s, token.Expr).versions[0][0])
		}
	}
	return args, true
}
