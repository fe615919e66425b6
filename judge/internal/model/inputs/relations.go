package inputs

import (
	"fmt"
	"slices"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/model/verdict"
)

// A relation is how a guessed name compares with another name in every stored test, as in K <= N.
// The true bound may well be just that, so an input that breaks one is in doubt.
type relation struct {
	guess *syntax.Line
	fact  *syntax.Fact
	model *meaning.Model // the format's, with the fact
}

// findRelations returns them, and the model that has them all.
func (s *Source) findRelations(assumptions []format.Assumption, stored []blob.Blob) (all []relation, together *meaning.Model) {
	var facts []*syntax.Fact
	for _, assumption := range assumptions {
		for _, limit := range assumption.Limits {
			for _, claim := range possibleRelations(s.Format.Input, limit) {
				fact := &syntax.Fact{Line: &syntax.Line{Text: claim.String()}, Claims: []syntax.Claim{claim}}
				m := s.Format.InputWith(nil, fact)
				if m != nil && stored != nil && !slices.ContainsFunc(stored, func(text blob.Blob) bool { return !reads(m, text) }) {
					all, facts = append(all, relation{assumption.Line, fact, m}), append(facts, fact)
				}
			}
		}
	}
	return all, s.Format.InputWith(nil, facts...)
}

func reads(m *meaning.Model, text blob.Blob) bool {
	_, err := read(m, text)
	return err == nil
}

// possibleRelations lists the bounds by other names that statements commonly put on a number, the plainest first.
func possibleRelations(m *meaning.Model, limit format.Limit) (all []*syntax.Chain) {
	at := slices.IndexFunc(m.Variables, func(v *meaning.Variable) bool { return v.Name == limit.Name && v.Kind == meaning.Integer })
	if at < 0 || limit.OfKind {
		return nil
	}
	guessed, x := m.Variables[at], syntax.Ref(limit.Name)
	var sizes []*syntax.Expr
	for _, v := range m.Variables {
		y, isBeside := syntax.Ref(v.Name), v.Block == guessed.Block
		if v.Kind == meaning.Text {
			y = syntax.Apply(syntax.Abs, y)
		} else if v.Kind != meaning.Integer || v.Name == "" || v == guessed || v.Block.Loop.IsSeries() && !isBeside {
			continue
		}
		if limit.Upper {
			all = append(all, syntax.Compare(x, syntax.AtMost, y), syntax.Compare(x, syntax.Less, y))
		}
		if limit.Lower && isBeside {
			all = append(all, syntax.Compare(y, syntax.AtMost, x), syntax.Compare(y, syntax.Less, x))
		}
		if isBeside && v.Block.Loop.IsSeries() {
			all = append(all, syntax.Compare(x, syntax.Unequal, y))
		} else if limit.Upper && m.IsSize(v) && !guessed.Block.Loop.IsSeries() {
			all, sizes = append(all, syntax.Compare(syntax.Apply(syntax.Multiply, syntax.Int(2), x), syntax.AtMost, y)), append(sizes, y)
			for _, z := range sizes {
				all = append(all, syntax.Compare(x, syntax.AtMost, syntax.Apply(syntax.Multiply, z, y)))
			}
		}
	}
	return all
}

// brokenRelation returns the doubt of the first that an input breaks, or nil.
func (known survey) brokenRelation(text blob.Blob) verdict.Doubts {
	if known.relations == nil || known.related != nil && reads(known.related, text) {
		return nil
	}
	for _, r := range known.relations {
		if !reads(r.model, text) {
			why := fmt.Sprintf("%s is a guess, and every stored test has %s: %s", r.guess.Where(), r.fact.Line.Text, r.guess.Text)
			return verdict.Doubts{{Kind: verdict.IllegalInput, Line: r.guess, Why: why}}
		}
	}
	return nil
}
