package facts

import (
	"slices"
	"strconv"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/layout"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// choices returns the kinds of query of the layout.
func (r *Reader) choices() (all [][]layout.Field) {
	for _, v := range r.variables {
		if v.in != nil && all == nil {
			for _, row := range v.in.Body {
				all = append(all, row.Choices...)
			}
		}
	}
	return all
}

func (r *Reader) isInChoice(v *variable) bool {
	return v.in != nil && slices.ContainsFunc(v.in.Body, func(row layout.Row) bool { return row.Choices != nil })
}

// kindAt returns the fixed word of the kind of query that is named at a token:
// by t = 2, "type 2" or "the second type". Else it is "".
func (r *Reader) kindAt(s *page.Sentence, i int) string {
	t := s.At(i)
	if name, value := equation(t.Chain); name != nil && name.Op == syntax.Name && r.resolve(name, s) == nil {
		return value[0].Text
	} else if !s.Is(i-1, language.KindOfQuery) && !s.Is(i+1, language.KindOfQuery) &&
		!s.SaysIn(0, i, language.Equals) {
		return ""
	} else if nth := slices.Index(r.page.Language.Ordinals, t.Text); nth >= 0 {
		return strconv.Itoa(nth + 1)
	} else if t.Expr != nil && t.Expr.Op == syntax.Number {
		return t.Expr.Text
	}
	return ""
}

// nameQueries gives a query's values the names that follow the words for its kind,
// as in "if t = 2, an integer x follows (1 <= x <= 10^9)".
func (r *Reader) nameQueries() {
	for _, choice := range r.choices() {
		if len(choice) < 2 || choice[1].Stated != nil {
			continue
		}
		for _, s := range r.page.In(language.Input) {
			names := r.namesAfterKind(s, choice[0].Literal)
			if len(names) != len(choice)-1 {
				continue
			}
			for i, name := range names {
				choice[i+1].Stated, choice[i+1].Sentence = name, s.Index
				if name := page.Fixed(name); !layout.IsReserved(name) && r.isFreeForChoice(name) {
					choice[i+1].Name = name
				}
			}
			break
		}
	}
}

func (r *Reader) isFreeForChoice(name string) bool {
	return !slices.ContainsFunc(r.variables, func(v *variable) bool { return v.Name == name && !r.isInChoice(v) })
}

// namesAfterKind lists the new names between the words for one kind of query and those for another.
func (r *Reader) namesAfterKind(s *page.Sentence, kind string) (names []*syntax.Expr) {
	current := ""
	for i, t := range s.Tokens {
		if named := r.kindAt(s, i); named != "" {
			current = named
			continue
		}
		for _, name := range t.Names() {
			known := r.resolve(name, s)
			isListed := slices.ContainsFunc(names, func(other *syntax.Expr) bool {
				return page.Fixed(other) == page.Fixed(name)
			})
			isPlace := r.isPlace(name, s) && t.Chain == nil
			if current == kind && !isListed && !isPlace && !s.IsArticle(i) && (known == nil || r.isInChoice(known[0])) {
				names = append(names, name)
			}
		}
	}
	return names
}

// readKinds passes over what only names or counts the kinds of query, such as t = 2 or 1 <= t <= 3.
func (r *Reader) readKinds(at source) {
	kinds, c := int64(len(r.choices())), at.chain()
	if kinds == 0 || c == nil || len(at.At(at.From).Names()) != 1 || r.namedAt(at.Sentence, at.From) != nil {
		return
	}
	last, _ := c.Exprs()[len(c.Exprs())-1].Whole()
	if r.kindAt(at.Sentence, at.From) != "" || last > 0 && last <= kinds+1 {
		r.use(at)
	}
}
