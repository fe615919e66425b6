package facts

import (
	"slices"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// account keeps each constraint, guarantee or bracketed bound that no rule has read, for a ? line of its own. The
// draft line covers whatever else the rules may have missed.
func (r *Reader) account() {
	if r.page.Language.Rules == nil {
		return
	}
	for _, s := range r.page.Sentences {
		for _, m := range s.Find(r.page.Language.Cues[language.Boilerplate]) {
			r.use(source{Sentence: s, Span: m.Span})
		}
		if !s.Drawn && s.Section != language.Scoring && s.Section != language.Other && r.saysMore(s) {
			r.note(s)
		}
	}
}

// isConstraint reports an item of a list of constraints.
func isConstraint(s *page.Sentence) bool {
	return s.Section == language.Constraints || s.Section == language.LargeConstraints
}

// HasReadEveryConstraint reports a statement with a list of constraints, each of which was read in full.
func (r *Reader) HasReadEveryConstraint() bool {
	return r.hasConstraints() && !slices.ContainsFunc(r.notes, isConstraint)
}

// HasUnreadPromise reports a sentence that no fact has.
func (r *Reader) HasUnreadPromise() bool { return r.notes != nil }

// promiseIn returns where a sentence's promise starts, or -1. A question, or an example's remark, is none.
func (r *Reader) promiseIn(s *page.Sentence) int {
	for _, m := range s.Find(r.page.Language.Cues[language.Promise]) {
		isAsked := s.SaysIn(s.ClauseAt(m.From).From-1, m.From, language.Question) ||
			s.Section == language.Note && s.Says(language.Task)
		if !isAsked && !s.SaysIn(0, m.From, language.Negation) &&
			(s.Section == language.Constraints || !s.Says(language.Proven)) {
			return m.From
		}
	}
	return -1
}

// saysMore reports a sentence that promises something which no fact has.
func (r *Reader) saysMore(s *page.Sentence) bool {
	promise := r.promiseIn(s)
	if isConstraint(s) {
		promise = 0
	} else if promise < 0 {
		return s.Section == language.Input && r.hasUnread(s, s.Whole(), isBound)
	}
	for _, c := range s.Clauses() {
		if s.SaysIn(0, c.To, language.Restates) && r.isReadBefore(s, c) {
			return false
		} else if c.To > promise && !r.onlyDefines(s, c) && r.clauseSaysMore(s, c) {
			return true
		}
	}
	return false
}

// isReadBefore reports that a fact has come from the words before a clause, or from the sentence before.
func (r *Reader) isReadBefore(s *page.Sentence, c page.Span) bool {
	before := r.page.Sentences[max(s.Index-1, 0)]
	opens := s.Index > 0 && s.SaysIn(0, s.ClauseAt(0).To+1, language.Restates)
	return r.hasFactIn(s, page.Span{To: c.From}) ||
		opens && (r.hasFactIn(before, before.Whole()) || slices.Contains(r.notes, before))
}

func (r *Reader) hasFactIn(s *page.Sentence, within page.Span) bool {
	return overlaps(r.settled[s], within) || slices.ContainsFunc(r.Facts, func(f *Fact) bool {
		return f.From == s && overlaps([]page.Span{f.Span}, within)
	})
}

func isFormula(t page.Token) bool {
	return t.Kind == page.Comparison || t.IsSign() || t.Text == page.MissingFormula
}

func (r *Reader) hasUnread(s *page.Sentence, within page.Span, holds func(page.Token) bool) bool {
	for i := within.From; i < within.To; i++ {
		if !r.isUsed(s, i) && holds(s.At(i)) {
			return true
		}
	}
	return false
}

func (r *Reader) clauseSaysMore(s *page.Sentence, c page.Span) bool {
	isContent := func(t page.Token) bool {
		isArithmetic := t.Kind == page.Formula && len(t.Names()) > 1 && t.Expr.Op != syntax.Tuple
		return isArithmetic ||
			t.Kind == page.Word && t.Expr == nil && r.position(t.Text) < 0 &&
				!r.page.Language.Is(t.Text, language.Filler) && r.position(singularOf(t.Text)) < 0
	}
	// Words in brackets after a fact, with no comparison of their own, only define a term of it.
	isGloss := s.At(c.From).Depth > 0 &&
		r.hasFactIn(s, page.Span{From: s.Opening(c.From) - 1, To: s.Opening(c.From)}) &&
		!slices.ContainsFunc(s.Tokens[c.From:c.To], func(t page.Token) bool {
			return len(t.Names()) > 0 && t.Kind == page.Comparison
		})
	switch {
	case isGloss:
		return false
	case r.hasUnread(s, c, isFormula):
		return true
	case r.says(s, c, language.Permissive) && !r.says(s, c, language.Restrictive):
		return false
	case overlaps(r.settled[s], c):
		return r.says(s, c, language.Property)
	}
	return r.hasUnread(s, c, isContent)
}

// isBound reports a comparison in brackets that sets a limit.
func isBound(t page.Token) bool {
	return t.Depth > 0 && t.Chain != nil && slices.ContainsFunc(t.Chain.Signs, syntax.Relation.IsOrder)
}

// onlyDefines reports a clause such as "where n is the number of rows".
func (r *Reader) onlyDefines(s *page.Sentence, c page.Span) bool {
	return s.Is(c.From-1, language.Explanation) && s.At(c.From).IsName() && r.namedAt(s, c.From) != nil &&
		s.SaysIn(c.From+1, c.From+2, language.Copula) && s.Is(c.From+2, language.Definite) &&
		!r.hasUnread(s, c, isFormula) &&
		!r.says(s, c, language.Property)
}
