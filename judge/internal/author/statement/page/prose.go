package page

import (
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
)

var (
	sentenceEnd = regexp.MustCompile(`[.!?]["')]? +(?:\p{Lu}|\p{Ll}(?:_\S+)? \p{Ll}{2})`) // a name may start one
	// as between the items of a list that was copied
	lostBreak = regexp.MustCompile(`\.(\p{Lu}\p{Ll}+ )`)
	// dots, or a full stop that is data
	notAnEnd = regexp.MustCompile(`(?:\.\.|["'] ?"?|(?:^|\pL\pL|[^\pL\d)}]) +"?)\.$`)
	// Copying from MathJax breaks the line after each formula.
	continues = regexp.MustCompile(`^(?: +[(\p{Ll}—]|[),.;:—]|-th\b)`)
)

func (d *Page) findSentences() {
	room, isWrapped := mostProse, d.isWrapped()
	for i := 0; i < len(d.lines); i++ {
		// A converter may put a blank line between a sentence and its last formula.
		if next := d.lines[min(i+2, len(d.lines)-1)]; d.parts[i] == language.Input &&
			endsInWord.MatchString(d.lines[i].text) &&
			i+2 < len(d.lines) && isBlank(d.lines[i+1]) && strings.HasPrefix(next.raw, "$") &&
			strings.HasSuffix(next.text, ".") {
			d.lines[i].text, d.lines[i+2].text = d.lines[i].text+" "+next.text, ""
		}
		first, text, section := i, d.lines[i].text, d.parts[i]
		for i+1 < len(d.lines) && d.parts[i+1] == section && d.lines[i+1].block == 0 && len(text) < 5000 &&
			!(section == language.Scoring && d.Language.Has(language.SubtaskOfTests, d.lines[i+1].text)) &&
			(goesOn(text, d.lines[i+1]) || isWrapped && wraps(d.lines[i], d.lines[i+1])) {
			i++
			text += " " + d.lines[i].text
		}
		if section == language.SampleInput || section == language.SampleOutput {
			continue
		}
		if section == language.Scoring {
			text = lostBreak.ReplaceAllString(text, ". $1")
		}
		text, from := strings.ReplaceAll(strings.Join(strings.Fields(text), " "), " -th", "-th"), 0
		for _, end := range append(sentenceEnd.FindAllStringIndex(text, -1), nil) {
			to := len(text)
			if end != nil {
				to = end[0] + strings.IndexByte(text[end[0]:], ' ')
			}
			part := strings.TrimSpace(text[from:to])
			if end != nil && len(part) < longestSentence &&
				(notAnEnd.MatchString(part) || d.Language.Signs[language.Abbreviation].Matches(part) ||
					inBrackets(part)) {
				continue
			}
			from = to
			if kept := min(len(part), longestSentence, room); kept < len(part) {
				part, d.Cut = strings.ToValidUTF8(part[:kept], ""), d.Cut || section != language.Note
			}
			if part != "" {
				room = max(0, room-len(part)-sentenceCost)
				s := d.newSentence(part, section, first)
				s.StartsLine = strings.HasPrefix(text, part)
				if d.Language.Has(language.SubtaskOfShare, part) || d.Language.Has(language.PartialScore, part) {
					s.Section = language.Scoring // its bounds are not the whole problem's
				}
				d.Sentences = append(d.Sentences, s)
			}
		}
	}
	// A page may hold a section twice, once without its heading.
	stated := map[string]bool{}
	for _, s := range d.Sentences {
		stated[s.Text] = stated[s.Text] || s.Section != language.Story
	}
	d.Sentences = slices.DeleteFunc(d.Sentences, func(s *Sentence) bool {
		return s.Section == language.Story && stated[s.Text]
	})
	for i, s := range d.Sentences {
		s.Index = i
	}
}

// inBrackets reports a text that ends inside brackets. A dash ends one that was left open.
func inBrackets(text string) bool {
	text = text[strings.LastIndex(text, "—")+1:]
	return strings.Count(text, "(") > strings.Count(text, ")") && len(text) < 300
}

var (
	unfinished = regexp.MustCompile(`\b\p{Ll}{2,},?$`)
	startsLow  = regexp.MustCompile(`^\p{Ll}{2}`)
)

// goesOn reports whether a line carries on the sentence before it.
func goesOn(before string, next line) bool {
	if before == "" || next.text == "" || bullet.MatchString(next.raw) || strings.HasPrefix(next.text, "...") ||
		next.text == ":" {
		return false
	}
	return continues.MatchString(next.text) || inBrackets(before) && strings.Contains(next.text, ")") ||
		len(before) > 40 && !strings.ContainsAny(before[len(before)-1:], ".:;!?") && !strings.HasPrefix(before, " ") &&
			(len(before) > 55 && unfinished.MatchString(before) && !bullet.MatchString(before) ||
				startsLow.MatchString(next.text)) &&
			len(before) < 1000
}

var endsInWord = regexp.MustCompile(`\p{Ll}{2} *$`)

// isWrapped reports a text whose paragraphs are broken at a fixed width.
func (d *Page) isWrapped() bool {
	breaks := 0
	for i := 1; i < len(d.lines); i++ {
		if before := d.lines[i-1].text; len(before) > 50 && endsInWord.MatchString(before) &&
			startsLow.MatchString(strings.TrimSpace(d.lines[i].text)) {
			breaks++
		}
	}
	return breaks > 2
}

// wraps reports a line of such a text that stops short of its sentence's end.
func wraps(l, next line) bool {
	text := strings.TrimSpace(l.text)
	return len(l.raw) > 45 && text != "" && !strings.ContainsAny(text[len(text)-1:], ".:!?") &&
		next.text != "" && !bullet.MatchString(next.raw)
}
