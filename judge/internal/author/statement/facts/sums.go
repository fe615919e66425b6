package facts

import (
	"slices"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// readSums reads "the sum of n over all test cases does not exceed 10^5".
func (r *Reader) readSums(s *page.Sentence) {
	for from := range s.Tokens {
		isSign := s.At(from).Kind == page.Formula && s.At(from).Expr.Op == syntax.Sum
		if r.isUsed(s, from) || !isSign && !s.Is(from, language.Total) {
			continue
		}
		at := source{"sum", s, page.Span{From: from}}
		var limit *syntax.Expr
		if at.To, limit = r.limitAfter(s, from); limit == nil {
			continue
		}
		terms := r.termsIn(at)
		if len(terms) == 0 && slices.ContainsFunc(s.Tokens[from:at.To], r.isLengthWord) {
			// Each text gets a share, so that together they fit.
			if terms = r.summedLengths(); len(terms) > 1 {
				limit = syntax.Apply(syntax.Floor, syntax.Apply(syntax.Divide, limit, syntax.Int(int64(len(terms)))))
			}
		}
		for _, term := range terms {
			claim := syntax.Between(nil, syntax.Apply(syntax.Sum, term), limit)
			claim.PerCase = s.SaysIn(0, at.To, language.PerCase) && !s.SaysIn(0, at.To, language.OverCases)
			r.add(at, claim)
			r.settle(at)
		}
	}
}

func (r *Reader) isLengthWord(t page.Token) bool {
	return r.page.Language.Is(t.Text, language.LengthWord)
}

// limitAfter finds the words that close a bound on a sum. It returns where
// they end, and the limit in the layout's names, or nil.
func (r *Reader) limitAfter(s *page.Sentence, from int) (end int, limit *syntax.Expr) {
	end = len(s.Tokens)
	for _, m := range s.Find(r.page.Language.Cues[language.AtMost]) {
		if m.From > from && m.To <= end && s.At(m.To-1).Kind == page.Formula {
			end, limit = m.To, s.At(m.To-1).Expr
		}
	}
	for i := from + 1; i < end; i++ { // as in "the sum of n <= 10^5"
		if c := s.At(i).Chain; c != nil && s.At(i).Depth == s.At(from).Depth && len(c.Exprs()) == 2 &&
			c.Signs[0] == syntax.AtMost {
			end, limit = i+1, c.Groups[1][0]
		}
	}
	if limit != nil {
		if t := r.translate(s, limit); t.versions != nil {
			return end, t.versions[0][0]
		}
	}
	return 0, nil
}

// termsIn returns what is summed.
func (r *Reader) termsIn(at source) (terms []*syntax.Expr) {
	for i := at.From; i < at.To; i++ {
		token := at.At(i)
		if i == at.To-1 && token.Kind == page.Comparison {
			token.Expr = token.Chain.Groups[0][0]
		} else if i == at.To-1 || token.Kind != page.Formula || isCount(at.Sentence, i) || at.IsArticle(i) {
			continue
		}
		if token.Expr.Op == syntax.Sum {
			token.Expr = token.Expr.Args[0]
		}
		t := r.translate(at.Sentence, token.Expr)
		if t.about == nil {
			continue
		}
		term := t.versions[0][0].Replace(func(name *syntax.Expr) *syntax.Expr { return syntax.Ref(name.Text) })
		if t.about[0].isText && syntax.Find(syntax.Abs, term) == nil {
			term = t.about[0].size()
		}
		terms = append(terms, term)
	}
	return terms
}

// summedLengths returns those that a sum of lengths is about: of the texts with no length of their own, or else of all.
func (r *Reader) summedLengths() []*syntax.Expr {
	var all, open []*syntax.Expr
	for _, v := range r.variables {
		if v.isText {
			all = append(all, v.size())
		}
		if v.isText && v.Length == nil {
			open = append(open, v.size())
		}
	}
	if open != nil {
		return open
	}
	return all
}

// isCount reports a token that counts what follows, as n does in "n distinct integers".
func isCount(s *page.Sentence, i int) bool {
	for i++; s.Is(i, language.Adjective) && !s.Is(i, language.Plural); {
		i++
	}
	return s.Is(i, language.Plural) &&
		s.Is(i, language.NumberNoun, language.TextNoun, language.CharacterNoun, language.LineNoun)
}
