package facts

import (
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/layout"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// findTexts tells texts from numbers, which digits alone do not.
func (r *Reader) findTexts() {
	for _, v := range r.variables {
		v.isText = v.Kind == layout.Textual || slices.ContainsFunc(v.Seen.Tokens, func(token string) bool {
			return !layout.IsNumber(token) || len(token) > 1 && token[0] == '0' && !strings.Contains(token, ".")
		})
	}
	for _, s := range r.page.In(language.Input, language.Constraints) {
		for _, t := range s.Tokens { // the absolute value of a number is never said to equal another
			if left, right := equation(t.Chain); left != nil && left.Op == syntax.Abs &&
				left.Args[0].Op == syntax.Name && right[0].Op == syntax.Name {
				for _, v := range r.resolve(left.Args[0], s) {
					v.isText = v.isText || v.Kind == layout.AnyKind
				}
			}
		}
		first := slices.IndexFunc(s.Tokens, func(t page.Token) bool { return t.Kind == page.Formula })
		if first < 0 || first >= s.ClauseAt(0).To || s.SaysIn(0, first, language.Copula) || !r.describesText(s) {
			continue
		}
		for i := first; s.At(i).Kind == page.Formula || s.At(i).Text == "," || s.Is(i, language.Conjunction); i++ {
			for _, v := range r.namedAt(s, i) {
				v.isText = v.isText || v.Kind == layout.AnyKind && !r.isCounter(v)
			}
		}
	}
}

// findLengthNames finds a name that the input does not have, and that
// stands for a text's length: "of length n", or n = |s|.
func (r *Reader) findLengthNames() {
	for _, s := range slices.Concat(r.described, r.page.In(language.Story)) {
		for i, t := range s.Tokens {
			length, texts := t.Expr, []*variable(nil)
			if left, right := equation(t.Chain); left != nil && right[0].Op == syntax.Abs {
				length, texts = left, r.translate(s, right[0]).about
			} else if t.Kind == page.Formula && s.Is(i-1, language.LengthWord) {
				texts = r.textsAt(s, i)
			}
			if names := syntax.Find(syntax.Name, length); len(texts) > 0 && texts[0].Length == nil && len(names) == 1 &&
				r.resolve(names[0], s) == nil {
				texts[0].Length = page.WithFixedNames(length)
			}
		}
	}
}

// textsAt returns the texts that the words at a place are most likely about.
func (r *Reader) textsAt(s *page.Sentence, i int) []*variable {
	all := r.subjectsOf(source{Sentence: s, Span: page.Span{From: i, To: i + 1}}, nil,
		func(v *variable) bool { return v.isText })
	if all == nil {
		return nil
	}
	best := slices.MinFunc(all, func(a, b subject) int { return int(a.cost - b.cost) })
	if best.cost < byNothing || len(best.values) == 1 {
		return best.values
	}
	return nil
}

// isOfCharacters reports a formula that says what each character of a text may be, as 1 <= s_i <= 9 does.
func (r *Reader) isOfCharacters(s *page.Sentence, i int) bool {
	c, named := s.At(i).Chain, r.namedAt(s, i)
	if c == nil || named == nil || slices.Contains(c.Signs, syntax.Unequal) ||
		slices.ContainsFunc(named, func(v *variable) bool { return !v.isText }) {
		return false
	}
	return !slices.ContainsFunc(c.Exprs(), func(e *syntax.Expr) bool {
		isOnePlace := len(e.Subscripts) > 0 && !page.IsIndexed(e) && len(c.Exprs()) == 2
		return e.Op == syntax.Name && isOnePlace || e.Op != syntax.Name && (len(e.Text) != 1 || e.Op > syntax.Quote)
	})
}

func (r *Reader) describesText(s *page.Sentence) bool {
	return s.Section == language.Constraints && s.Has(language.StringNoun) || s.Has(language.LengthWord) &&
		slices.ContainsFunc(r.page.Language.Alphabets, func(rule language.AlphabetRule) bool {
			return s.Find(rule.Pattern) != nil
		})
}

// readTexts says what each text is made of, and how long it is.
func (r *Reader) readTexts() {
	for _, v := range r.variables {
		if !v.isText {
			r.guessDecimals(v)
		} else if !r.readAlphabet(v) {
			r.readLength(v)
		}
	}
}

// readAlphabet looks in the sentences about a text, then in all that describe the input, and then in the story.
// It reports whether the text is one of a few listed words.
func (r *Reader) readAlphabet(v *variable) (isWord bool) {
	about := slices.DeleteFunc(slices.Clone(r.described), func(s *page.Sentence) bool {
		return !slices.Contains(r.textsAt(s, len(s.Tokens)-1), v) && !r.mentions(s, v)
	})
	for _, sentences := range [][]*page.Sentence{about, r.described, r.page.In(language.Story)} {
		said := r.alphabetIn(sentences, v)
		items := said.wordsFor(v.Seen.Tokens)
		if isWord = items != nil; !isWord {
			items = said.charactersFor(v.Seen.Tokens)
		}
		if items != nil {
			r.add(said.sources[0], &syntax.Set{Subjects: []*syntax.Expr{v.ref()}, Items: items})
			for _, at := range said.sources {
				r.use(at)
			}
			return isWord
		}
	}
	r.guessAlphabet(v)
	return false
}

// readLength gives a text a length, if no sentence has.
func (r *Reader) readLength(v *variable) {
	if v.Length != nil {
		if t := r.translate(new(page.Sentence), v.Length); t.versions != nil && !slices.Contains(t.about, v) {
			r.add(source{}, syntax.Compare(v.size(), syntax.Equal, t.versions[0][0]))
		}
	}
	if v.Longest != nil {
		least := int64(1)
		if slices.Contains(v.Seen.Tokens, "") {
			least = 0
		}
		r.add(source{}, syntax.Between(syntax.Int(least), v.size(), v.Longest))
	}
	isBounded := false
	for _, c := range claims[*syntax.Chain](r) {
		if slices.ContainsFunc(syntax.Find(syntax.Abs, c.Exprs()...), func(bars *syntax.Expr) bool {
			return bars.Args[0].Is(v.Name)
		}) {
			if left, _ := equation(c); left != nil {
				return
			}
			isBounded = true
		}
	}
	if isBounded {
		if at := slices.IndexFunc(v.Seen.Lengths, func(name string) bool {
			return r.lacksBound(r.variables[r.position(name)]) &&
				r.isCalled(r.variables[r.position(name)], language.LengthWord)
		}); at >= 0 {
			r.add(source{}, syntax.Compare(v.size(), syntax.Equal, syntax.Ref(v.Seen.Lengths[at])))
		}
		return
	}
	shortest, longest := 1<<30, 0
	for _, token := range v.Seen.Tokens {
		shortest, longest = min(shortest, len(token)), max(longest, len(token))
	}
	switch stated := r.unusedNumber(v, int64(longest)); {
	case longest == 1:
		if f := r.add(source{}, syntax.Compare(v.size(), syntax.Equal, syntax.Int(1))); r.isCalled(v,
			language.StringNoun) {
			f.Doubt = guessed
		}
	case len(v.Seen.Lengths) > 0: // the last such name is the likeliest, as with a grid's width
		length := slices.MaxFunc(v.Seen.Lengths, func(a, b string) int { return r.position(a) - r.position(b) })
		if f := r.add(source{}, syntax.Compare(v.size(), syntax.Equal, syntax.Ref(length))); shortest == longest &&
			!r.isCalled(r.variables[r.position(length)], language.LengthWord) {
			f.Doubt = guessed
		}
	case shortest == longest && len(v.Seen.Tokens) > 2: // a grid of a fixed width
		r.guess(syntax.Compare(v.size(), syntax.Equal, syntax.Int(int64(longest))))
	case stated != nil:
		r.add(source{}, syntax.Between(syntax.Int(1), v.size(), stated)).Doubt = guessedNumber
	default:
		r.guess(syntax.Between(syntax.Int(1), v.size(), roundedUp(int64(longest))))
	}
}

// isCalled reports a value that is introduced with a word of some class, such as "length".
func (r *Reader) isCalled(v *variable, class language.Class) bool {
	return v.Sentence >= 0 && r.page.Sentences[v.Sentence].Has(class)
}
