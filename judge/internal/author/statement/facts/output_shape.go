package facts

import (
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A layout of the output can give a WA, so it is written only if no other reading fits the samples and the words.

// How many cases or values of the samples must agree before that is more than chance.
const (
	casesForSeveralValues = 3 // that there are just these few values
	casesForOneValue      = 4 // that one value is not a list which happens to be short
	casesForOwnCount      = 6 // that the output's first number counts the rest
	valuesForCount        = 3 // that a stated count is of this series
)

// isShapeSure reports that the statement's words confirm the layout that the samples' answers show.
func (o *outputReader) isShapeSure() bool {
	if o.hasOtherReading() || slices.ContainsFunc(o.outputs, o.isValueInDoubt) {
		return false
	}
	var counts []*syntax.Expr
	for _, v := range o.outputs {
		counts = append(counts, countsOf(v)...)
	}
	switch isAlone := len(o.outputs) == 1; {
	case o.shape.Open:
		return isAlone
	case counts != nil:
		return !o.statesCountBeside(counts) && (o.shape.Cases >= casesForSeveralValues || isAlone ||
			o.shape.Cases > 1 && len(o.outputs) == 2)
	case isAlone:
		return o.isOneValue()
	}
	return o.shape.Cases >= casesForSeveralValues
}

// hasOtherReading reports that the samples fit another layout too, or that the words allow what this one does not.
func (o *outputReader) hasOtherReading() bool {
	isUnread := o.page.Language.Rules == nil || o.layout.Guessed
	return isUnread || o.shape.Rivals > 0 || o.hasRival || o.asks(language.MayBeEmpty) ||
		slices.ContainsFunc(o.query.Refusals, o.mayHaveMoreAfter) || o.asksForPhrase() || o.hasCountInWords()
}

// countsOf returns the length of a value's list, and the number of its lines.
func countsOf(v *variable) (counts []*syntax.Expr) {
	if v.Count.N != nil {
		counts = append(counts, v.Count.N)
	}
	if v.in != nil && v.in.Count.N != nil {
		counts = append(counts, v.in.Count.N)
	}
	return counts
}

// isValueInDoubt reports a value that may have spaces or be empty, or whose count may fit the samples only by chance.
func (o *outputReader) isValueInDoubt(v *variable) bool {
	return v.Seen.Tokens == nil || v.isText && !o.isWordsOnly(v) ||
		slices.ContainsFunc(countsOf(v), func(count *syntax.Expr) bool {
			return !o.isCountSure(count) || len(v.Seen.Tokens) < valuesForCount
		})
}

// isOneValue tells an answer of one value from a list of one.
func (o *outputReader) isOneValue() bool {
	singular := []language.Cue{language.Counts, language.Measures, language.BestValue, language.Modulo, language.OfReal}
	seemsSingle := o.shape.Cases > 1 || o.outputs[0].isText || slices.ContainsFunc(singular, o.isAskedAs) ||
		o.outputSays(language.JustTheAnswer)
	return seemsSingle && !o.outputSays(language.Several) || o.isAskedAs(language.OneValue) ||
		o.shape.Cases >= casesForOneValue
}

// mayHaveMoreAfter reports a fixed word, such as YES, that no sample shows and that more output is to follow.
func (o *outputReader) mayHaveMoreAfter(word string) bool {
	return !o.someAnswerHas(func(token string) bool { return strings.EqualFold(token, word) }) &&
		slices.ContainsFunc(o.mentionsOf(word), o.isFollowed)
}

var phraseOfWords = regexp.MustCompile(`^"\pL{2,}[,!']? \pL{2}`)

// asksForPhrase reports several words that are to be printed as they stand, which no layout here has.
func (o *outputReader) asksForPhrase() bool {
	return o.someOutputToken(func(s *page.Sentence, i int) bool {
		return s.At(i).Kind == page.Quoted && phraseOfWords.MatchString(s.At(i).Text) &&
			s.SaysIn(0, i, language.Asks)
	})
}

// hasCountInWords reports "three integers" where a list has just that many in every sample.
func (o *outputReader) hasCountInWords() bool {
	return o.someOutputToken(func(s *page.Sentence, i int) bool {
		n, isInWords := o.page.Language.Numbers[s.At(i).Text]
		return isInWords && isCount(s, i) && slices.ContainsFunc(o.outputs, func(v *variable) bool {
			return v.isList() && !slices.ContainsFunc(v.Seen.Runs, func(run []string) bool {
				return int64(len(run)) != n
			})
		})
	})
}

// statesCountBeside reports that the statement gives a count, as in "print n-m+1 integers", which the layout lacks.
func (o *outputReader) statesCountBeside(used []*syntax.Expr) bool {
	return o.someOutputToken(func(s *page.Sentence, i int) bool {
		if t := s.At(i); t.Kind != page.Formula || t.IsName() || !isCount(s, i) {
			return false
		}
		stated := o.translate(s, s.At(i).Expr)
		return stated.about != nil && !slices.ContainsFunc(used, stated.versions[0][0].Equal)
	})
}

// isCountSure reports a count that the statement confirms. A first value of the output may equal it by chance.
func (o *outputReader) isCountSure(count *syntax.Expr) bool {
	if slices.ContainsFunc(o.outputs, func(v *variable) bool { return count.Is(v.Name) }) {
		return o.outputSays(language.InParts) || o.shape.Cases >= casesForOwnCount
	}
	return o.isStatedCount(count)
}

// isStatedCount reports a count that the section on the output names, or that counts the queries which it speaks of.
func (o *outputReader) isStatedCount(count *syntax.Expr) bool {
	last := o.variables[len(o.variables)-1]
	countsQueries := o.outputSays(language.EachQuery) && !o.isInChoice(last) && last.in != nil &&
		last.in.Count.N.Equal(count)
	return countsQueries || o.someOutputToken(func(s *page.Sentence, i int) bool {
		return !s.IsArticle(i) && slices.ContainsFunc(countsIn(s.At(i)), func(e *syntax.Expr) bool {
			return slices.ContainsFunc(o.translate(s, e).versions, func(v []*syntax.Expr) bool {
				return v[0].Equal(count)
			})
		})
	})
}

// countsIn lists the parts of a token that could be a count: its formulas, and the n of a_1 ... a_n.
func countsIn(t page.Token) (written []*syntax.Expr) {
	if t.Chain != nil {
		written = t.Chain.Exprs()
	} else if t.Expr != nil {
		written = append(written, t.Expr)
	}
	for _, name := range t.Names() {
		if last := len(name.Subscripts) - 1; last >= 0 {
			written = append(written, syntax.Ref(name.Subscripts[last]))
		}
	}
	return written
}

func (o *outputReader) someOutputToken(holds func(s *page.Sentence, i int) bool) bool {
	for _, s := range o.page.In(language.Output) {
		for i := range s.Tokens {
			if holds(s, i) {
				return true
			}
		}
	}
	return false
}
