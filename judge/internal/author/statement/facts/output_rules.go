package facts

import (
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/layout"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
)

// rule adds a rule of the output, if the statement's words surely give it.
func (o *outputReader) rule(claim syntax.Claim, isSure bool) {
	if isSure {
		o.rules = append(o.rules, &syntax.Fact{Line: new(syntax.Line), Claims: []syntax.Claim{claim}})
	}
}

func (o *outputReader) readRules() {
	var numbers []*variable
	o.adoptOutputNames()
	for _, v := range o.outputs {
		if o.readKind(v) {
			numbers = append(numbers, v)
		}
	}
	stated := o.readStatedBounds()
	numbers = slices.DeleteFunc(numbers, func(v *variable) bool {
		return v.Kind == layout.Numeric || slices.Contains(stated, v.Name)
	})
	if len(numbers) == 1 {
		o.readRange(numbers[0])
	}
	o.readDistinct()
	if o.AnyAnswer {
		o.readMatch()
	}
}

// readDistinct reads "n distinct integers", of the one series that has that count.
func (o *outputReader) readDistinct() {
	series := slices.DeleteFunc(slices.Clone(o.outputs), func(v *variable) bool { return !v.isSeries() })
	if len(series) != 1 || series[0].isList() && series[0].in != nil {
		return
	}
	for _, s := range o.page.In(language.Output) {
		for _, m := range s.Find(s.Cue(language.AllDiffer)) {
			if count := s.At(m.From - 1); count.Kind == page.Formula && !s.IsArticle(m.From-1) && isCount(s, m.From-1) {
				o.rule(&syntax.Property{Subjects: []*syntax.Expr{series[0].ref()}, Kind: syntax.Distinct},
					!s.SaysIn(0, m.From, language.Hedge))
				return
			}
		}
	}
}

// isWordsOnly reports a value that is always one of the words that the statement gives.
func (o *outputReader) isWordsOnly(v *variable) bool {
	words := o.words
	return len(words) > 1 && o.query.Refusals == nil &&
		!slices.ContainsFunc(v.Seen.Tokens, func(token string) bool { return !hasWord(words, token) }) &&
		!slices.Contains(words, "-1") &&
		(!o.outputSays(language.OfText) || o.page.Language.Is(words[0], language.Verdict) ||
			o.page.Language.Is(words[1], language.Verdict))
}

// readKind adds a rule on a value's characters or decimals. It adds none for a whole number, and reports that.
func (o *outputReader) readKind(v *variable) (isWhole bool) {
	subjects := []*syntax.Expr{v.ref()}
	has := func(holds func(token string) bool) bool { return slices.ContainsFunc(v.Seen.Tokens, holds) }
	hasText := has(func(token string) bool { return !layout.IsNumber(token) })
	// A statement that speaks of strings may print digits alone in its samples.
	mayBeText := o.outputSays(language.OfText) && len(o.outputs) == 1 && !o.outputSays(language.Counts) &&
		!o.outputSays(language.OfNumber)
	switch v.isText = hasText || mayBeText && v.Kind != layout.Numeric; {
	case hasText && o.isWordsOnly(v):
		set := &syntax.Set{Subjects: subjects}
		for _, word := range o.words {
			set.Items = append(set.Items, syntax.Item{Text: word, Quoted: true})
		}
		o.rule(set, true)
	case v.isText:
		o.rule(&syntax.Property{Subjects: subjects, Kind: syntax.AnyText}, true)
	case v.Kind != layout.Numeric &&
		(o.Tolerant || o.asks(language.OfReal) || has(func(token string) bool { return strings.Contains(token, ".") })):
		o.rule(&syntax.Property{Subjects: subjects, Kind: syntax.Decimal}, true)
	default:
		return true
	}
	return false
}

// adoptOutputNames gives the values the names that the section on the output bounds, if they are as many.
func (o *outputReader) adoptOutputNames() {
	strays := o.strayNames(language.Output)
	outputs := o.outputs
	if len(strays) == len(outputs)-1 && outputs[0].Kind == layout.Numeric { // a count called k is taken for an index
		outputs = outputs[1:]
	}
	for i := 0; i < len(strays) && len(strays) == len(outputs); i++ {
		name := page.Fixed(strays[i])
		if outputs[i].isList() {
			name = strays[i].Text
		}
		isTaken := func(v *variable) bool { return v.Name == name }
		if !layout.IsReserved(name) && o.position(name) < 0 && !slices.ContainsFunc(o.outputs, isTaken) {
			outputs[i].Stated = syntax.Ref(name)
			(&layout.Layout{Rows: o.shape.Rows}).Rename(outputs[i].Name, name)
		}
	}
}

// readStatedBounds reads comparisons such as (1 <= k <= n), and returns the names that they bound.
func (o *outputReader) readStatedBounds() (names []string) {
	both := *o.Reader
	both.variables = slices.Concat(o.variables, o.outputs)
	for _, s := range o.page.In(language.Output) {
		for _, token := range s.Tokens {
			c := token.Chain
			if c == nil || token.Depth == 0 || len(c.Groups) < 3 || !isUpperBound(c) || relatesTwoElements(c) {
				continue
			}
			t := both.translate(s, c.Exprs()...)
			if at := slices.IndexFunc(t.about, func(v *variable) bool {
				return slices.Contains(o.outputs, v) && !v.isText
			}); at >= 0 {
				// Which name is which value is only a guess where there are several.
				o.rule(c.With(t.versions[0]), len(o.outputs) == 1 ||
					len(o.outputs) == 2 && o.outputs[0].Kind == layout.Numeric)
				names = append(names, refNames(t.about)...)
			}
		}
	}
	return names
}

func refNames(variables []*variable) (names []string) {
	for _, v := range variables {
		names = append(names, v.Name)
	}
	return names
}

// readRange bounds the output's one whole number by what it stands for.
func (o *outputReader) readRange(v *variable) {
	least := syntax.Int(0)
	if o.query.Refusals == nil && slices.Contains(o.words, "-1") {
		least = syntax.Int(-1)
	}
	switch modulus := o.modulus(); {
	case modulus != nil:
		o.rule(&syntax.Chain{Groups: [][]*syntax.Expr{{least}, {v.ref()}, {modulus}},
			Signs: []syntax.Relation{syntax.AtMost, syntax.Less}}, true)
	case v.isList() && o.outputSays(language.OfPermutation) && everyRun(v.Seen.Runs, isPermutation):
		first := slices.Min(numbersOf(v.Seen.Tokens))
		o.rule(&syntax.Property{Subjects: []*syntax.Expr{v.ref()}, Kind: syntax.Permutation, N: first}, len(v.Seen.Runs) > 1)
	default:
		o.rule(syntax.Between(least, v.ref(), nil), len(o.outputs) == 1 && o.isAskedAs(language.Counts) &&
			!o.asks(language.MayBeNegative))
	}
}

// isAskedAs reports a cue in the sentence that says what to print. Where that is only "Print the answer", the story's
// task is used.
func (o *outputReader) isAskedAs(cue language.Cue) bool {
	asked := o.page.In(language.Output)
	first := slices.IndexFunc(asked, func(s *page.Sentence) bool { return !s.Says(language.JustTheAnswer) })
	if first >= 0 {
		return asked[first].Says(cue)
	}
	story := o.asked[len(asked):]
	return len(story) > 0 && story[0].Says(cue) &&
		!slices.ContainsFunc(story[1:], func(s *page.Sentence) bool {
			return !s.Says(cue) && !s.Says(language.Question)
		})
}

// modulus returns what the answer is taken modulo, if the statement names just one thing, or nil.
func (o *outputReader) modulus() (modulus *syntax.Expr) {
	for _, s := range o.asked {
		for _, m := range s.Find(o.page.Language.Cues[language.Modulo]) {
			args, ok := o.arguments(s, m.Captures, language.Unbounded)
			if !ok || s.At(m.Captures[0]).Kind != page.Formula {
				continue
			}
			// A story may take something else modulo a small number, or a number of the input.
			e := args[0]
			value := meaning.ValueOf(e)
			if s.Section != language.Output && (value == nil || value.Num().BitLen() < 13) &&
				!s.SaysIn(0, m.From, language.Counts) {
				continue
			} else if modulus != nil && !modulus.Equal(e) &&
				(value == nil || meaning.ValueOf(modulus) == nil || value.Cmp(meaning.ValueOf(modulus)) != 0) {
				return nil
			} else if modulus == nil {
				modulus = e
			}
		}
	}
	return modulus
}

// readMatch names the value that every right answer shares: a verdict, or an optimum that the rest shows how to reach.
func (o *outputReader) readMatch() {
	first, asked := o.outputs[0], o.page.In(language.Output)
	if first.isText && o.isWordsOnly(first) {
		o.rule(&syntax.Match{Subjects: []*syntax.Expr{first.ref()}}, !first.isSeries() || !o.SaysAny)
		return
	}
	has := o.page.Language.Has
	isOptimum := len(asked) > 0 && has(language.Optimum, asked[0].Text) &&
		!has(language.NeedNotBeBest, o.page.Text(language.Story, language.Output))
	o.rule(&syntax.Match{Subjects: []*syntax.Expr{first.ref()}},
		len(o.outputs) > 1 && !first.isSeries() && !first.isText && isOptimum && o.isAskedAs(language.BestValue))
}
