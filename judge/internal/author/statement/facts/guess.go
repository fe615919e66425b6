package facts

import (
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A bound that no fact gives is taken from the next best evidence.

// kindClaims returns the least that lets a format read the samples' texts and decimals.
func (r *Reader) kindClaims() (all []syntax.Claim) {
	for _, v := range r.variables {
		subjects, shown := []*syntax.Expr{v.ref()}, strings.Join(v.Seen.Tokens, "")
		if v.isText {
			all = append(all, &syntax.Set{Subjects: subjects,
				Items: []syntax.Item{{Text: meaning.Printable + among(shown, " "), Quoted: true}}})
		} else if strings.Contains(shown, ".") {
			all = append(all, &syntax.Property{Subjects: subjects, Kind: syntax.Decimal})
		}
	}
	return all
}

// guessDecimals gives a number as many as the samples show, unless the statement says how many.
func (r *Reader) guessDecimals(v *variable) {
	places := 0
	for _, token := range v.Seen.Tokens {
		_, fraction, _ := strings.Cut(token, ".")
		places = max(places, len(fraction))
	}
	isStated := func(p *syntax.Property) bool { return p.Kind == syntax.Decimals && p.Subjects[0].Is(v.Name) }
	if places > 0 && !slices.ContainsFunc(claims[*syntax.Property](r), isStated) {
		r.guess(&syntax.Property{Subjects: []*syntax.Expr{v.ref()}, Kind: syntax.Decimals, N: int64(min(places, 99))})
	}
}

// roundedUp returns the least power of ten, from 10 on, that is at least n.
func roundedUp(n int64) *syntax.Expr {
	digits := len(strconv.FormatInt(max(n, 2)-1, 10))
	if digits > 3 {
		return syntax.Apply(syntax.Power, syntax.Int(10), syntax.Int(int64(digits)))
	}
	return syntax.Int([]int64{10, 100, 1000}[digits-1])
}

// guessBound takes the bounds that a variable lacks from the samples.
func (r *Reader) guessBound(missing *meaning.Unbounded) {
	v, least, most := r.variables[r.position(missing.Name)], int64(1), int64(1)
	for _, token := range v.Seen.Tokens {
		whole, fraction, _ := strings.Cut(token, ".")
		value, _ := strconv.ParseInt(whole, 10, 63)
		if v.isText {
			value, fraction = int64(len(token)), ""
		}
		least, most = min(least, value-int64(min(len(fraction), strings.Count(whole, "-")))), max(most,
			value+int64(min(len(fraction), 1)))
	}
	lower, upper := syntax.Int(least), roundedUp(most)
	if least < 0 {
		lower = syntax.Apply(syntax.Negate, roundedUp(-least))
	} else if least == 0 && most == 1 && v.isList() {
		upper = syntax.Int(1)
	} else if v.isSeries() && !v.isText { // it may well be an index, so it has as much room as one
		for _, c := range claims[*syntax.Chain](r) {
			end, n := limitOf(c)
			if n > most && n <= mostCount && slices.ContainsFunc(limitsOf(c),
				func(l limit) bool { return slices.Contains(v.Seen.Above, l.name) }) {
				upper, most = end, n
			}
		}
	}
	doubt := guessed
	if stated := r.unusedNumber(v, most); stated != nil && !missing.HasUpper && !upper.Equal(syntax.Int(1)) {
		upper, doubt = stated, guessedNumber
	}
	if missing.HasLower {
		lower = nil
	} else if missing.HasUpper {
		upper = nil
	}
	// A text is empty only where the statement says that it may be.
	if f := r.add(source{}, syntax.Between(lower, v.size(), upper)); upper != nil || !v.isText {
		f.Doubt, f.Rule = doubt, guessedBound
	}
}

const (
	guessedBound = "guessed bound" // the rule's name
	leastBound   = 10
	mostCount    = 1_000_000
)

// unusedNumber returns a number of the statement that no fact has used, and that is at least most, the value's
// greatest in the samples. It prefers one from a sentence about that value.
func (r *Reader) unusedNumber(v *variable, most int64) (found *syntax.Expr) {
	for _, s := range slices.Concat(r.described, r.page.In(language.Story)) {
		if s.Says(language.Modulo) || s.Says(language.Example) || s.Says(language.OfJudging) {
			continue
		}
		isAbout := r.mentions(s, v) || v.hasNounIn(s)
		for i := range s.Tokens {
			e, n := numberAt(s, i)
			endsRange := s.Is(i-1, language.Through, language.Conjunction, language.StartsLimit)
			isYear, isRound, isSize := n > 2000 && n < 2040, n%100 == 0, v.isText || r.isCounter(v)
			switch {
			case n < max(most, leastBound) || isSize && n > mostCount || isYear:
			case r.isUsed(s, i) && !(isAbout && s.Is(i-1, language.Through)): // a range may be of several values
			case isAbout && (isRound || endsRange || s.Section != language.Story):
				return e
			case found == nil && isRound:
				found = e
			}
		}
	}
	return found
}

// numberAt returns the whole number that a token is, or that ends its comparison. n is 0 if there is none.
func numberAt(s *page.Sentence, i int) (e *syntax.Expr, n int64) {
	if t := s.At(i); t.Kind == page.Formula {
		return limitOf(syntax.Between(nil, t.Expr, t.Expr))
	} else if t.Chain != nil {
		return limitOf(t.Chain)
	}
	return nil, 0
}

func limitOf(c *syntax.Chain) (end *syntax.Expr, n int64) {
	end = c.Groups[len(c.Signs)][0]
	if value := meaning.ValueOf(end); isUpperBound(c) && value != nil && value.IsInt() && value.Num().IsInt64() {
		n = value.Num().Int64()
	}
	return end, n
}
