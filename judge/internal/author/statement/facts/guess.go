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

// takeFallback supplies a missing bound from a word such as "positive", or from what is said of all the numbers.
func (r *Reader) takeFallback(missing *meaning.Unbounded) bool {
	for _, f := range r.Facts {
		c, _ := f.Claim.(*syntax.Chain)
		isOnlyLower := c != nil && c.Groups[len(c.Signs)][0].Is(missing.Name)
		if f.fallback == missing.Name && !f.Negated && !(isOnlyLower && missing.HasLower) {
			f.fallback = ""
			return true
		}
	}
	return false
}

// takeLength gives a number the bound of the text whose length it is.
func (r *Reader) takeLength(missing *meaning.Unbounded) bool {
	for _, c := range claims[*syntax.Chain](r) {
		length, count := equation(c)
		if length == nil || length.Op != syntax.Abs || !count[0].Is(missing.Name) {
			continue
		}
		for _, f := range r.Facts {
			limit, ok := f.Claim.(*syntax.Chain)
			if ok && isUpperBound(limit) && slices.ContainsFunc(limit.Exprs(), length.Equal) {
				members := limit.Exprs()
				members[slices.IndexFunc(members, length.Equal)] = count[0]
				f.Claim = limit.With(members)
				return true
			}
		}
	}
	return false
}

func (r *Reader) guessDecimals() {
	for _, v := range r.variables {
		places := 0
		for _, token := range v.Seen.Tokens {
			_, fraction, _ := strings.Cut(token, ".")
			places = max(places, len(fraction))
		}
		isStated := func(p *syntax.Property) bool { return p.Kind == syntax.Decimals && p.Subjects[0].Is(v.Name) }
		if places > 0 && !v.isText && !slices.ContainsFunc(claims[*syntax.Property](r), isStated) {
			r.guess(&syntax.Property{
				Subjects: []*syntax.Expr{v.ref()}, Kind: syntax.Decimals, N: int64(min(places, 99)),
			})
		}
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
	} else if !v.isText && v.isSeries() && len(v.Seen.Above) > 0 { // it may well be an index
		upper = syntax.Apply(syntax.Min)
		for _, name := range v.Seen.Above {
			upper.Args = append(upper.Args, syntax.Ref(name))
		}
		if len(upper.Args) == 1 {
			upper = upper.Args[0]
		}
	}
	doubt := guessed
	mayBeIndex := syntax.Find(syntax.Name, upper) != nil
	if stated, isAbout := r.unusedNumber(v, most); stated != nil && !missing.HasUpper && (isAbout || !mayBeIndex) {
		upper, doubt = stated, guessedNumber
	}
	if missing.HasLower {
		lower = nil
	} else if missing.HasUpper {
		upper = nil
	}
	// A text is empty only where the statement says that it may be.
	if f := r.add(source{}, syntax.Between(lower, v.size(), upper)); upper != nil || !v.isText {
		f.Doubt = doubt
	}
}

const (
	leastBound = 10
	mostCount  = 1_000_000
)

// unusedNumber returns a number of the statement that no fact has used, and that is at least most, the value's
// greatest in the samples. It prefers one from a sentence about that value, and isAbout says if it found one.
func (r *Reader) unusedNumber(v *variable, most int64) (found *syntax.Expr, isAbout bool) {
	for _, s := range slices.Concat(r.described, r.page.In(language.Story)) {
		if s.Says(language.Modulo) || s.Says(language.Example) || s.Says(language.OfJudging) {
			continue
		}
		isAbout := r.mentions(s, v) || r.hasNounOf(s, v)
		for i := range s.Tokens {
			e, n := limitAt(s, i)
			endsRange := s.Is(i-1, language.Through, language.Conjunction, language.StartsLimit)
			isYear, isRound, isSize := n > 2000 && n < 2040, n%100 == 0, v.isText || r.isCounter(v)
			switch {
			case n < max(most, leastBound) || isSize && n > mostCount || isYear:
			case r.isUsed(s, i) && !(isAbout && s.Is(i-1, language.Through)): // a range may be of several values
			case isAbout && (isRound || endsRange || s.Section != language.Story):
				return e, true
			case found == nil && isRound:
				found = e
			}
		}
	}
	return found, false
}

// limitAt returns the whole number that a token is, or that ends its comparison. n is 0 if there is none.
func limitAt(s *page.Sentence, i int) (e *syntax.Expr, n int64) {
	if t := s.At(i); t.Chain != nil && isUpperBound(t.Chain) {
		e = t.Chain.Groups[len(t.Chain.Signs)][0]
	} else if t.Kind == page.Formula {
		e = t.Expr
	} else {
		return nil, 0
	}
	if value := meaning.ValueOf(e); value != nil && value.IsInt() && value.Num().IsInt64() {
		n = value.Num().Int64()
	}
	return e, n
}
