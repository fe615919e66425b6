package facts

import (
	"slices"
	"strings"
	"unicode"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// An alphabet is the characters and words that some sentences allow in a text.
type alphabet struct {
	classes      []syntax.Item // such as a-z
	characters   string        // listed one by one
	words        []string      // in quotes
	sources      []source
	hasBothCases bool // so neither may be left out for want of a sample
}

func (r *Reader) alphabetIn(sentences []*page.Sentence, v *variable) (a alphabet) {
	shown := strings.Join(v.Seen.Tokens, "")
	for _, s := range sentences {
		for _, rule := range r.page.Language.Alphabets {
			for _, m := range s.Find(rule.Pattern) {
				if open := s.Opening(m.From); open < m.From && isQuotedCharacter(s.At(open-1)) {
					// It only says what one listed character is, as in: "X" (a capital letter).
					a.sources = append(a.sources, source{rule.Name, s, m.Span})
					continue
				}
				a.hasBothCases = a.hasBothCases || len(rule.Items) > 1
				a.classes, a.sources = append(a.classes, rule.Items...), append(a.sources, source{rule.Name, s, m.Span})
			}
		}
		hasQuotes := slices.ContainsFunc(s.Tokens, isQuotedCharacter)
		for i, t := range s.Tokens {
			inner, before := strings.Trim(t.Text, `"`), len(a.characters)+len(a.words)
			a.characters += elided(s, i)
			switch {
			case t.Kind == page.Formula && t.Expr.Op == syntax.Braces && slices.Contains(r.namedAt(s, i-2), v):
				for _, member := range t.Expr.Args {
					if len(member.Text) == 1 {
						a.characters += member.Text
					}
				}
			case r.isOfCharacters(s, i) && slices.Contains(r.namedAt(s, i), v):
				a.characters += charactersIn(t.Chain)
			case t.Kind == page.Quoted && len(inner) == 1:
				a.characters += inner
			case t.Kind == page.Quoted && slices.ContainsFunc(s.Tokens[s.ClauseAt(i).From:i], isQuotedCharacter) &&
				s.SaysIn(s.ClauseAt(i).From, i, language.Describes):
				r.use(source{Sentence: s, Span: s.ClauseAt(i)}) // it says what a character means
			case t.Kind == page.Quoted && !strings.Contains(inner, " "):
				a.words = append(a.words, inner)
			// A copy from a browser has lost its quotes.
			case !hasQuotes && r.isBareCharacter(s, i, shown):
				a.characters += t.Text
			case !hasQuotes && s.Section == language.Input && s.Has(language.Or) && t.Kind != page.Mark &&
				len(t.Text) > 1 && slices.Contains(v.Seen.Tokens, t.Text):
				a.words = append(a.words, t.Text)
			}
			if run := elided(s, i); run != "" {
				a.sources = append(a.sources, source{"listed characters", s, page.Span{From: i - 3, To: i + 3}})
			}
			if len(a.characters)+len(a.words) > before {
				a.sources = append(a.sources, source{"listed characters", s, page.Span{From: i, To: i + 1}})
			}
		}
	}
	return a
}

// charactersIn returns those that an equation lists, or that a range spans.
func charactersIn(c *syntax.Chain) (listed string) {
	for _, e := range c.Exprs() {
		if e.Op != syntax.Name {
			listed += e.Text
		}
	}
	if len(listed) == 2 && isUpperBound(c) {
		first, last := listed[0], listed[1]
		if c.Signs[0] == syntax.Less {
			first++
		}
		if c.Signs[len(c.Signs)-1] == syntax.Less {
			last--
		}
		return span(first, last)
	}
	return listed
}

// wordsFor returns the listed words, if each token is one of them.
func (a alphabet) wordsFor(tokens []string) (items []syntax.Item) {
	words := slices.Clone(a.words)
	for _, token := range tokens {
		if len(token) == 1 && strings.Contains(a.characters, token) { // as in: S or NS
			words = append(words, token)
		}
	}
	if tokens == nil || a.classes != nil ||
		slices.ContainsFunc(tokens, func(token string) bool {
			return !slices.Contains(words, token)
		}) || a.words == nil {
		return nil
	}
	for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
		items = append(items, syntax.Item{Text: word, Quoted: true})
	}
	return items
}

// charactersFor returns the classes and characters, if the tokens keep to them.
func (a alphabet) charactersFor(tokens []string) (items []syntax.Item) {
	shown, inClasses := strings.Join(tokens, ""), ""
	classes := slices.SortedFunc(slices.Values(a.classes), func(a, b syntax.Item) int {
		return strings.Compare(a.String(), b.String())
	})
	for _, class := range slices.Compact(classes) {
		members := membersOf(class)
		listed, needed := among(a.characters, members), among(shown, members)
		// Listed characters beat a class that they belong to, as in: the digits 0 and 1.
		isOtherCase := a.hasBothCases && len(members) == 26
		if needed == "" && tokens != nil && !isOtherCase || len(listed) >= 2 && strings.Trim(needed, listed) == "" {
			continue
		}
		if len(listed) == 2 && len(members) > 2 && strings.Trim(needed, span(listed[0], listed[1])) == "" {
			// the ends of a range
			class = syntax.Item{Text: listed[:1] + "-" + listed[1:]}
		}
		inClasses, items = inClasses+members, append(items, class)
	}
	allowed := a.characters + inClasses
	if allowed == "" || strings.Trim(shown, allowed) != "" || strings.Contains(a.characters, `"`) {
		return nil
	}
	for _, class := range []syntax.Item{{Text: "a-z"}, {Text: "A-Z"}, {Text: "0-9"}} {
		if members := membersOf(class); among(a.characters, members) == members && among(inClasses, members) == "" {
			inClasses, items = inClasses+members, append(items, class)
		}
	}
	if others := distinctOutside(a.characters, inClasses); others != "" {
		items = append(items, syntax.Item{Text: others, Quoted: true})
	}
	return items
}

// elided returns the characters that a range such as A...Z, or a list such as "2, ..., or 9", stands for.
func elided(s *page.Sentence, i int) string {
	first, from, to := strings.Trim(s.At(i).Text, `"`), i+3, i+5
	if s.Is(i+1, language.Through) && !s.At(i-1).IsName() && !s.SaysIn(0, i, language.Numbering) {
		from, to = i+2, i+2
	} else if s.At(i+1).Text != "," || s.At(i+2).Text != "..." {
		return ""
	}
	for j := from; j <= to && len(first) == 1; j++ {
		if last := strings.Trim(s.At(j).Text, `"`); len(last) == 1 && last != "," {
			for _, class := range []func(rune) bool{unicode.IsDigit, unicode.IsLower, unicode.IsUpper} {
				if class(rune(first[0])) && class(rune(last[0])) {
					return span(first[0], last[0])
				}
			}
			break
		}
	}
	return ""
}

// isBareCharacter reports a character with no quotes. It must be in the samples, or be listed with one that is.
func (r *Reader) isBareCharacter(s *page.Sentence, i int, shown string) bool {
	isShown := func(i int) bool {
		return len(s.At(i).Text) == 1 && strings.Contains(shown, s.At(i).Text) &&
			r.namedAt(s, i) == nil && !s.IsArticle(i)
	}
	if s.At(i).Kind == page.Mark { // it may be the sentence's own
		return isShown(i) && i < len(s.Tokens)-1 &&
			(s.Section != language.Story || !strings.Contains("(),.:;", s.At(i).Text))
	}
	if r.namedAt(s, i) != nil && !strings.Contains(shown, s.At(i).Text) {
		return false
	}
	list := listAround(s, i)
	isSaidToMean := s.SaysIn(s.ClauseAt(i).From-1, s.ClauseAt(i).To+1, language.Describes)
	return len(list) > 1 && slices.ContainsFunc(list, isShown) ||
		isShown(i) && (s.Section != language.Story || isSaidToMean)
}

// listAround returns the places of the single characters in a list such as "R (red), G (green) or B".
func listAround(s *page.Sentence, at int) (list []int) {
	depth := s.At(at).Depth
	for i, t := range s.Tokens {
		switch {
		case t.Depth > depth || t.Text == "(" || t.Text == ")" && t.Depth == depth || t.Text == "," ||
			s.Is(i, language.Or, language.Conjunction):
		case len(t.Text) == 1 && t.Kind == page.Formula && !s.IsArticle(i) && !isCount(s, i):
			list = append(list, i)
		case i >= at:
			if !slices.Contains(list, at) {
				return nil
			}
			return list
		default:
			list = nil
		}
	}
	return list
}

// among returns the characters of a text that are members, once each and in order.
func among(text, members string) string {
	return distinctOutside(text, distinctOutside(text, members))
}

// distinctOutside returns the characters of a text that are not members, once each and in order.
func distinctOutside(text, members string) string {
	outside := slices.DeleteFunc([]byte(text), func(c byte) bool { return strings.IndexByte(members, c) >= 0 })
	slices.Sort(outside)
	return string(slices.Compact(outside))
}

func span(first, last byte) (members string) {
	for c := first; c <= last && c < unicode.MaxASCII; c++ {
		members += string(c)
	}
	return members
}

func membersOf(class syntax.Item) string {
	if class.Quoted {
		return class.Text
	}
	return span(class.Text[0], class.Text[2])
}

// guessAlphabet takes the samples' characters, and a whole class where they have many of it.
func (r *Reader) guessAlphabet(v *variable) {
	set, shown := &syntax.Set{Subjects: []*syntax.Expr{v.ref()}}, strings.Join(v.Seen.Tokens, "")
	for _, class := range []syntax.Item{{Text: "a-z"}, {Text: "A-Z"}, {Text: "0-9"}} {
		if len(among(shown, membersOf(class))) > 5 || shown == "" && set.Items == nil {
			set.Items, shown = append(set.Items, class), distinctOutside(shown, membersOf(class))
		}
	}
	for _, rest := range []string{distinctOutside(shown, `"`), among(shown, `"`)} {
		if rest != "" {
			set.Items = append(set.Items, syntax.Item{Text: rest, Quoted: true})
		}
	}
	r.guess(set)
}

func isQuotedCharacter(t page.Token) bool { return t.Kind == page.Quoted && len(t.Text) == 3 }
