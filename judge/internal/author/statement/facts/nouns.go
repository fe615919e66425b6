package facts

import (
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// Some statements speak of a value by a noun, as in "their weights", where others would give it a letter.

var (
	plainWord = regexp.MustCompile(`^\pL{2,14}$`)
	plural    = regexp.MustCompile(`(?:([sx]|ch)es|([^su])s)$`)
)

// singularOf spells a noun alike for one and for several.
func singularOf(word string) string {
	if stem, isPlural := strings.CutSuffix(strings.ToLower(word), "ies"); isPlural {
		return stem + "y"
	}
	return plural.ReplaceAllString(strings.ToLower(word), "$1$2")
}

// nounAt returns the singular of a word that could name something, or "". A noun such as "word" is filler in a
// constraint, but may still be all that names a value.
func nounAt(s *page.Sentence, i int) string {
	t := s.At(i)
	isNaming := s.Is(i, language.TextNoun, language.GridNoun, language.LengthWord) && !s.Is(i, language.CharacterNoun)
	if t.Kind != page.Word && !(t.IsName() && t.Text == "ID") || !plainWord.MatchString(t.Text) || !isNaming &&
		s.Is(i, language.Filler, language.Function, language.LayoutVerb, language.Adjective, language.Explanation,
			language.LineNoun, language.WhichLine, language.Each) {
		return ""
	}
	return singularOf(t.Text)
}

func nounsIn(s *page.Sentence, words page.Span) (nouns []string) {
	for i := words.From; i < words.To; i++ {
		if noun := nounAt(s, i); noun != "" {
			nouns = append(nouns, noun)
		}
	}
	return nouns
}

// Things are what the statement counts, as in "N cows", or numbers, as in "stalls numbered 1...100".
type things struct {
	first, last *syntax.Expr // first is nil unless they are numbered
}

// findThings notes what is counted or numbered, by the noun for it.
func (r *Reader) findThings() {
	for _, s := range r.page.In(language.Story, language.Input) {
		noun := "" // the last that was counted
		for i, t := range s.Tokens {
			if t.Kind != page.Formula || s.IsArticle(i) {
				continue
			}
			count := r.translate(s, t.Expr)
			if count.versions == nil || slices.ContainsFunc(count.about, (*variable).isSeries) {
				continue
			}
			if s.SaysIn(0, i, language.Numbering) && s.Is(i-1, language.Through) && noun != "" {
				if first, ok := s.At(i - 2).Expr.Whole(); ok {
					r.things[noun] = &things{syntax.Int(min(first, 1)), count.versions[0][0]}
				}
			} else if counted := countedAfter(s, i); counted != "" && count.about != nil {
				if noun = counted; r.things[noun] == nil {
					r.things[noun] = &things{last: count.versions[0][0]}
				}
			}
		}
	}
}

// countedAfter returns the plural noun that a number stands before, past its bounds and any adjectives, or "".
func countedAfter(s *page.Sentence, at int) string {
	if s.SaysIn(at+1, len(s.Tokens), language.NumberOf) {
		for !s.Is(at, language.Of) {
			at++
		}
	}
	for i := at + 1; i < len(s.Tokens); i++ {
		isAside := s.At(i).Depth > s.At(at).Depth || s.At(i).Text == "(" || s.At(i).Text == ")"
		if !isAside && s.Is(i, language.Plural) {
			return nounAt(s, i)
		} else if !isAside && nounAt(s, i) == "" && !s.Is(i, language.Adjective) && !strings.Contains(s.At(i).Text, "-") {
			break
		}
	}
	return ""
}

// findNouns notes the nouns beside each value's name, and those of the words on its line.
func (r *Reader) findNouns() {
	for _, s := range r.page.In(language.Story, language.Input) {
		for _, found := range r.referencesIn(s) {
			nouns := nounsIn(s, page.Span{From: found.From - 1, To: found.From})
			if s.At(found.To).Text == "(" {
				nouns = append(nouns, nounsIn(s, s.ClauseAt(found.To+1))...)
			}
			for _, v := range found.values {
				if found.cost == byName && s.At(found.From).Chain == nil && !r.isCounter(v) {
					v.ownNouns = append(v.ownNouns, nouns...)
				}
			}
		}
	}
	for _, v := range r.variables {
		s, words := r.wordsOn(v)
		if s == nil || r.isCounter(v) && !v.isSeries() {
			continue
		}
		v.lineNouns = nounsIn(s, words)
		// "The position and speed of a cow" has a noun for each of two values.
		line := keep(r.variables, v.isBeside)
		for i := words.From; i < words.To && len(line) == 2 && v.Stated == nil; i++ {
			if both := nounsIn(s, page.Span{From: i - 1, To: i + 2}); s.Is(i, language.Conjunction) && len(both) == 2 {
				v.ownNouns = both[slices.Index(line, v):][:1]
				break
			}
		}
	}
}

// wordsOn returns the part of a sentence that describes a value's line. It is empty if none does.
func (r *Reader) wordsOn(v *variable) (s *page.Sentence, words page.Span) {
	if v.Sentence < 0 {
		return nil, words
	}
	s = r.page.Sentences[v.Sentence]
	words = page.Span{From: v.From, To: len(s.Tokens)}
	for _, other := range r.variables {
		if other.Sentence == v.Sentence && other.From > v.From {
			words.To = min(words.To, other.From)
		}
	}
	return s, words
}

// readIndices offers to bound each value that may stand for one of some things, as in "barn K" or "the two barns that
// it connects". A name is tied to a count only through a noun.
func (r *Reader) readIndices() {
	for _, v := range keep(r.variables, func(v *variable) bool { return !v.isText && r.lacksBound(v) }) {
		offer := func(nouns []string, c cost) {
			for _, noun := range nouns {
				if all := r.things[noun]; all != nil && !all.last.Is(v.Name) {
					r.offerIndex(v, *all, c)
				}
			}
		}
		offer(v.ownNouns, byLine)
		if !v.isSeries() {
			continue
		}
		s, words := r.wordsOn(v)
		if r.joins(v) {
			offer(r.thingsOn(v), byNothing)
		} else if s != nil && slices.ContainsFunc(s.Tokens[words.From:words.To], func(t page.Token) bool {
			return r.page.Language.Is(t.Text, language.PairNoun)
		}) { // the place of a thing is no index
			continue
		}
		offer(r.thingsOn(v), doubtful)
		for _, s := range r.page.In(language.Story) {
			if nouns := nounsIn(s, s.Whole()); slices.ContainsFunc(v.lineNouns,
				func(n string) bool { return slices.Contains(nouns, n) }) {
				offer(slices.DeleteFunc(nouns, func(noun string) bool {
					return r.things[noun] == nil || r.things[noun].first == nil || slices.Contains(v.lineNouns, noun)
				}), doubtful)
			}
		}
	}
}

// offerIndex counts from 0 only where the samples need it. Things that are numbered leave less doubt.
func (r *Reader) offerIndex(v *variable, all things, c cost) {
	if all.first != nil {
		r.offer(candidate{claims: []syntax.Claim{syntax.Between(all.first, v.ref(), all.last)}, cost: c - otherClause})
	} else if slices.Contains(v.Seen.Tokens, "0") {
		r.offer(candidate{claims: []syntax.Claim{syntax.Between(syntax.Int(0), v.ref(), all.last.Plus(-1))}, cost: c})
	} else {
		r.offer(candidate{claims: []syntax.Claim{syntax.Between(syntax.Int(1), v.ref(), all.last)}, cost: c})
	}
}

// thingsOn returns the nouns for things in the words on a value's line, but for what the lines themselves count.
func (r *Reader) thingsOn(v *variable) []string {
	nouns := slices.DeleteFunc(slices.Clone(v.lineNouns), func(noun string) bool {
		all := r.things[noun]
		return all == nil || v.Count.N.Equal(all.last) || v.in != nil && v.in.Count.N.Equal(all.last)
	})
	return append([]string(nil), nouns...)
}

// joins reports a value whose line is said to join or list some things.
func (r *Reader) joins(v *variable) bool {
	s, words := r.wordsOn(v)
	return r.thingsOn(v) != nil && s.SaysIn(words.From, words.To, language.Joins) &&
		(v.isList() || v.in != nil && len(v.in.Body[0].Fields) == 2)
}

func (v *variable) hasNounIn(s *page.Sentence) bool {
	return slices.ContainsFunc(nounsIn(s, s.Whole()), func(noun string) bool {
		return slices.Contains(v.ownNouns, noun) || slices.Contains(v.lineNouns, noun)
	})
}
