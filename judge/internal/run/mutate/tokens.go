package mutate

import (
	"slices"

	"example.com/judgekit/judge/internal/base/lex"
)

// A run is some tokens in a row, by their indices.
type run struct{ from, to int }

// tokens are those of a whole source.
type tokens lex.Tokens

func (all tokens) at(i int) lex.Token { return lex.Tokens(all).At(i) }

// find returns the first of some texts that is in no bracket of the run, or the run's end.
func (all tokens) find(r run, texts ...string) int {
	for i := r.from; i < r.to; i = all[i].Closer + 1 {
		if all[i].Is(texts...) {
			return i
		}
	}
	return r.to
}

// split cuts a run at each of some texts that is in no bracket. A part may be empty.
func (all tokens) split(r run, texts ...string) (parts []run) {
	for r.from <= r.to {
		end := all.find(r, texts...)
		parts, r.from = append(parts, run{r.from, end}), end+1
	}
	return parts
}

// has reports whether a run holds any of some texts, in brackets or not.
func (all tokens) has(r run, texts ...string) bool {
	return slices.ContainsFunc(all[r.from:r.to], func(t lex.Token) bool { return t.Is(texts...) })
}

// inside returns what lies between a bracket and its closer.
func (all tokens) inside(open int) run { return run{open + 1, max(open+1, all[open].Closer)} }

// within returns the tokens between two offsets.
func (all tokens) within(start, end int) run {
	byStart := func(t lex.Token, offset int) int { return t.Start - offset }
	from, _ := slices.BinarySearchFunc(all, start, byStart)
	to, _ := slices.BinarySearchFunc(all, end, byStart)
	return run{from, to}
}
