package facts

import (
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/layout"
	"example.com/judgekit/judge/internal/author/statement/page"
)

// A task is what a statement says of the output, whatever the layout.
type task struct {
	statement   *page.Page
	ignoresCase bool
	// asked is the section on the output, and the story's sentences that set the task.
	asked []*page.Sentence
	words []string // that are to be printed as they stand
}

func taskOf(d *page.Page, ignoresCase bool) task {
	t := task{statement: d, ignoresCase: ignoresCase, asked: d.In(language.Output)}
	for _, s := range d.In(language.Story) {
		if s.Says(language.Asks) {
			t.asked = append(t.asked, s)
		}
	}
	t.words = t.findWords()
	return t
}

// findWords lists what the statement says to print as it stands: -1, words in quotes, and yes and no.
func (t task) findWords() (words []string) {
	var shown []string
	for _, sample := range t.statement.Samples {
		shown = append(shown, strings.Fields(sample.Output)...)
	}
	for _, s := range t.asked {
		for i, token := range s.Tokens {
			word := strings.Trim(token.Text, `"`)
			isBare := token.Kind == page.Word || token.IsName()
			isWord := token.Kind == page.Quoted && len(word) > 1 && !layout.IsNumber(word) &&
				!strings.ContainsAny(word, ` "%`) &&
				(hasWord(shown, word) || s.Section == language.Output && !s.Says(language.Boilerplate) ||
					s.SaysIn(s.ClauseAt(i).From, i, language.Asks)) ||
				isBare && len(word) > 1 && word[0] < 'a' &&
					(slices.Contains(shown, word) || i > 0 && s.Is(i, language.Verdict))
			at := slices.IndexFunc(shown, func(token string) bool { return strings.EqualFold(token, word) })
			if at >= 0 && t.ignoresCase {
				word = shown[at]
			}
			if (isWord && (hasWord(shown, word) || !s.Says(language.Boilerplate)) || word == "-1") &&
				!slices.Contains(words, word) && !(t.ignoresCase && hasWord(words, word)) {
				words = append(words, word)
			}
		}
	}
	return words
}

func hasWord(words []string, token string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, token) })
}

// A mention is a place where a fixed word is named.
type mention struct {
	*page.Sentence
	at int
}

func (t task) mentionsOf(word string) (all []mention) {
	for _, s := range t.asked {
		for i, token := range s.Tokens {
			if strings.EqualFold(strings.Trim(token.Text, `"`), word) &&
				(token.Kind != page.Word || token.Text[0] < 'a') {
				all = append(all, mention{s, i})
			}
		}
	}
	return all
}

// branch returns the side of "otherwise" on which the word stands.
func (m mention) branch() page.Span {
	part := m.Whole()
	for _, other := range m.Find(m.Cue(language.Otherwise)) {
		if other.From <= m.at {
			part.From = other.From
		} else {
			part.To = min(part.To, other.From)
		}
	}
	return part
}

// isFollowed reports a word after which more is to be printed.
func (t task) isFollowed(m mention) bool {
	next := t.statement.Sentences[min(m.Index+1, len(t.statement.Sentences)-1)]
	return m.SaysIn(m.at, m.branch().To, language.Follows) ||
		m.branch().To == len(m.Tokens) && next.SaysIn(0, next.ClauseAt(0).To+1, language.Follows)
}

// saysWhether reports a word that is printed according to whether there is an answer.
func (m mention) saysWhether() bool {
	return m.SaysIn(m.branch().From, m.branch().To, language.Impossible) &&
		m.SaysIn(m.ClauseAt(m.at).From, m.at, language.Asks)
}

var negativeNumber = regexp.MustCompile(`(?m)(?:^|[ (\[{,=])- ?\d+`)

// SharedWords lists the fixed words that say whether there is an answer. Every right output must agree on those.
func SharedWords(d *page.Page, ignoresCase bool) (shared []string) {
	t := taskOf(d, ignoresCase)
	isWhether := func(word string) bool { return slices.ContainsFunc(t.mentionsOf(word), mention.saysWhether) }
	isVerdict := func(word string) bool { return d.Language.Is(word, language.Verdict) }
	// Any other yes or no may be what the solver chooses for an item.
	hasVerdicts := slices.ContainsFunc(t.words, func(word string) bool {
		return isVerdict(word) && (isWhether(word) || t.scopeOf(word) != oneValue && t.startsAnswers(word))
	})
	for _, word := range t.words {
		switch {
		case word == "-1" && !t.isOnlyRefusal(word):
		case isWhether(word) && t.standsAlone(word) || hasVerdicts && isVerdict(word):
			shared = append(shared, word)
		}
	}
	// An answer that is nothing but a series of such words is itself what the solver chooses.
	isSeries := func(s page.Sample) bool { return len(strings.Fields(s.Output)) > 1 }
	hasOthers := func(s page.Sample) bool {
		return slices.ContainsFunc(strings.Fields(s.Output), func(token string) bool { return !hasWord(shared, token) })
	}
	if slices.ContainsFunc(d.Samples, isSeries) && !slices.ContainsFunc(d.Samples, hasOthers) {
		return nil
	}
	return shared
}

func (t task) startsAnswers(word string) bool {
	return slices.ContainsFunc(t.statement.Samples, func(s page.Sample) bool {
		first, _, _ := strings.Cut(s.Output, "\n")
		return strings.EqualFold(first, word)
	})
}

// standsAlone reports a word that no sample has beside another token.
func (t task) standsAlone(word string) bool {
	for _, sample := range t.statement.Samples {
		for line := range strings.Lines(sample.Output) {
			if tokens := strings.Fields(line); len(tokens) > 1 && hasWord(tokens, word) {
				return false
			}
		}
	}
	return true
}

// isOnlyRefusal reports that -1 can only mean "no answer", as no other negative number occurs in the statement or the
// answers.
func (t task) isOnlyRefusal(word string) bool {
	text := t.statement.Text(language.Output)
	for _, sample := range t.statement.Samples {
		text += strings.ReplaceAll("\n"+sample.Output, "\n"+word, "")
	}
	refusals := 0
	for _, m := range t.mentionsOf(word) {
		if !m.saysWhether() {
			return false
		} else if m.Section == language.Output {
			refusals++
		}
	}
	return len(negativeNumber.FindAllString(strings.ReplaceAll(text, " - ", " "), -1)) <= refusals
}

// A scope says whether a word such as -1 replaces the whole answer, one line, or one value.
type scope int

const (
	unknownScope scope = iota
	wholeAnswer
	oneValue
)

// scopeOf goes by what is said first: the word, or that there are several lines or values.
func (t task) scopeOf(word string) scope {
	for _, m := range t.mentionsOf(word) {
		before := t.statement.Sentences[max(0, m.Index-1)]
		isOfEach := func(s *page.Sentence) bool { return s.Says(language.EachItem) && !s.Says(language.OfCases) }
		hasOtherwise := slices.ContainsFunc(t.asked, func(s *page.Sentence) bool {
			return s.Section == m.Section && s.Index >= m.Index && s.Index <= m.Index+2 && s.Says(language.Otherwise)
		})
		switch isFirst := m.Section == language.Output &&
			(before.Section != m.Section || before.Says(language.OfCases)); {
		case isFirst && hasOtherwise && (!m.SaysIn(0, m.at, language.EachItem) || m.Says(language.OfCases)):
			return wholeAnswer
		case isOfEach(m.Sentence) || before.Section == m.Section && isOfEach(before) && !hasOtherwise:
			return oneValue
		}
	}
	return unknownScope
}
