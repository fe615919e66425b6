package facts

import (
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// readRanges reads the phrases that may bound a value. They come first, since a graph is known by its bounds.
func (r *Reader) readRanges() {
	for _, s := range r.described {
		for _, rule := range r.page.Language.Rules {
			if rule.About == language.AText || rule.About == language.Unbounded || rule.About == language.ASeries ||
				rule.About == language.TwoTexts || rule.About == language.ANumber {
				r.readRule(s, rule)
			}
		}
	}
	r.markBounded()
}

func (r *Reader) readRule(s *page.Sentence, rule language.Rule) {
	for _, m := range r.unread(s, rule.Pattern) {
		if !r.isUsed(s, m.From) { // an earlier match may have read these words
			r.readPhrase(rule, source{rule.Name, s, m.Span}, m.Captures)
		}
	}
}

// A stance says whether the words before a phrase affirm it, deny it, or only allow it.
type stance int

const (
	affirms stance = iota
	denies
	hedges // the phrase need not hold, so it says nothing
)

// stanceOn returns the stance on a phrase. It marks a phrase that is only allowed, as by "may be", as read.
func (r *Reader) stanceOn(at source) stance {
	for from := at.From - 1; from >= max(0, at.From-12) && at.At(from).Depth <= at.At(at.From).Depth; from-- {
		if at.SaysIn(from, at.From, language.Hedge) {
			at.From = from
			r.use(at)
			return hedges
		}
	}
	if at.SaysIn(at.From-5, at.From, language.Negation) {
		return denies
	}
	return affirms
}

func (r *Reader) readPhrase(rule language.Rule, at source, captures []int) {
	args, ok := r.arguments(at.Sentence, captures, rule.About)
	if !ok || at.SaysIn(at.From-5, at.From, language.Numbering) || at.SaysIn(at.From-3, at.To, language.ForEachLine) {
		return
	}
	stance := r.stanceOn(at)
	if rule.About == language.ACharacter && stance != hedges && at.SaysIn(at.From, at.To-1, language.Negation) {
		stance = denies
	}
	subjects := r.subjectsOf(at, rule.About)
	for _, m := range r.unread(at.Sentence, at.Cue(language.Likewise)) {
		if named := r.namedAt(at.Sentence, m.To); subjects != nil && named != nil && m.From >= at.To {
			r.readPhraseOf(refsOf(named), rule,
				source{rule.Name, at.Sentence, page.Span{From: m.From, To: m.To + 1}}, args, stance)
		}
	}
	r.readPhraseOf(subjects, rule, at, args, stance)
}

func (r *Reader) readPhraseOf(subjects []*syntax.Expr,
	rule language.Rule, at source, args []*syntax.Expr, stance stance) {
	if stance == hedges {
		return
	}
	for _, subject := range subjects {
		claim := rule.Says(subject, args)
		if claim == nil || !r.alwaysHolds(rule, at, claim) || slices.ContainsFunc(args, subject.Equal) {
			return
		}
		isNegated := stance == denies
		if denial := language.Denial(claim); isNegated && denial != nil {
			claim, isNegated = denial, false
		}
		claim, doubt := r.withExtent(at, claim, subjects)
		f := r.add(at, claim)
		if f.Negated, f.Doubt = isNegated, doubt; rule.About == language.IfUnbounded ||
			rule.About == language.Unbounded && r.isOfAllNumbers(at) {
			f.fallback = subject.Text
		}
	}
	switch {
	case rule.About == language.IfUnbounded: // such a word may stand in any clause, which it does not settle
		r.use(source{Sentence: at.Sentence, Span: at.Span})
	case subjects != nil && rule.About != language.AText && rule.About != language.TwoTexts:
		r.settle(at)
	case subjects != nil || rule.About == language.AText && isOfPrinting(rule.Says(syntax.Ref(""), args)):
		r.use(at)
	}
}

// isOfPrinting reports a claim that is true of every printed number, such as that it has no leading zero.
func isOfPrinting(claim syntax.Claim) bool {
	p, _ := claim.(*syntax.Property)
	return p != nil && p.Kind == syntax.NoLeadingZero
}

// alwaysHolds reports false for a phrase under a condition, and for one that counts a character in each line of a grid.
func (r *Reader) alwaysHolds(rule language.Rule, at source, claim syntax.Claim) bool {
	if p, _ := claim.(*syntax.Property); p != nil && (p.Kind == syntax.HasOne || p.Kind == syntax.HasSome) {
		namesOneLine := slices.ContainsFunc(at.Tokens, func(t page.Token) bool {
			return t.IsName() && len(t.Expr.Subscripts) == 1 && page.IsIndexed(t.Expr)
		})
		if v := r.variables[r.position(p.Subjects[0].Text)]; v.in != nil &&
			(namesOneLine || at.Has(language.Every) && at.Has(language.LineNoun)) {
			return false
		}
	} else if _, isSet := claim.(*syntax.Set); isSet || rule.About == language.AText ||
		rule.About == language.IfUnbounded {
		return true
	}
	return !slices.ContainsFunc(r.unread(at.Sentence, r.page.Language.Cues[language.Condition]),
		func(m page.Match) bool { return m.To <= at.From })
}

// withExtent decides whether values are distinct in each row or overall. If the words do not tell, it returns the
// doubt.
func (r *Reader) withExtent(at source, claim syntax.Claim,
	subjects []*syntax.Expr) (settled syntax.Claim, doubt string) {
	p, _ := claim.(*syntax.Property)
	if p == nil || p.Kind != syntax.Distinct {
		return claim, ""
	}
	v := r.variables[r.position(p.Subjects[0].Text)]
	switch isTable := v.isList() && v.in != nil; {
	case p.Together && namedAlone(at, p.Subjects) != nil:
		return &syntax.Property{Kind: syntax.Distinct, Subjects: namedAlone(at, p.Subjects)}, ""
	case p.Together && (!v.isSeries() || subjects[0].Op == syntax.Braces):
		p.Together = false
		if v.isSeries() {
			return syntax.Compare(p.Subjects[0], syntax.Unequal, p.Subjects[1]), ""
		}
	case isTable && v.Sentence == at.Index && !at.Has(language.All):
		p.Extent = syntax.EachRow
	case isTable:
		return p, "of each line; the statement may mean all the lines together"
	case len(subjects) > 1 && !isCount(at.Sentence, at.From-1):
		var names []string
		for _, subject := range subjects {
			names = append(names, subject.Text)
		}
		return p, "by itself; the statement may mean " + strings.Join(names, " and ") + " together"
	}
	return p, ""
}

// namedAlone returns the one value of a pair that a phrase names, as x in "all x coordinates are distinct", or nil.
func namedAlone(at source, pair []*syntax.Expr) []*syntax.Expr {
	one := slices.IndexFunc(pair, func(e *syntax.Expr) bool { return e.Is(at.At(at.From - 1).Text) })
	if one < 0 || at.At(at.From-2).IsName() || at.At(at.From-3).IsName() {
		return nil
	}
	return pair[one : one+1]
}

// readGiven reads a sentence of the story such as "You are given a permutation p", for the lists that it names.
func (r *Reader) readGiven() {
	for _, s := range r.page.In(language.Story) {
		for _, rule := range r.page.Language.Rules {
			if !s.SaysIn(0, 4, language.Given) && (!r.storyHasBounds || s.Says(language.Supposes)) ||
				rule.About != language.ASeries && rule.About != language.Unequal {
				continue
			}
			for _, m := range r.unread(s, rule.Pattern) {
				// It must stand in the first clause, and just before the name.
				named := slices.Concat(r.namedAt(s, m.To), r.namedAt(s, m.To+1))
				if r.storyHasBounds && rule.About == language.Unequal {
					named = keep(slices.Concat(named, r.namedAt(s, m.To+2)), (*variable).isSeries)
					args, ok := r.arguments(s, m.Captures, rule.About)
					if ok && named != nil && s.At(m.To).Kind == page.Word {
						at := source{rule.Name, s, m.Span}
						r.readPhraseOf(refsOf(named[:1]), rule, at, args, r.stanceOn(at))
					}
				} else if m.To <= s.ClauseAt(0).To && slices.ContainsFunc(named, (*variable).isList) {
					r.readPhrase(rule, source{rule.Name, s, m.Span}, m.Captures)
				}
			}
		}
	}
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
