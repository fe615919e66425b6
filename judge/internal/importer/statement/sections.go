package statement

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A document is a statement in its parts.
type document struct {
	lines   []line
	parts   []role // of each line
	samples []Sample
	all     []*sentence
	cut     bool // some of the prose was too long to read
}

// A sentence is one of a section's, or an item of a list.
type sentence struct {
	text    string
	words   []string
	section role
	index   int
	line    int
	drawn   bool // it is a line of a drawing of the input
}

// No statement has more than these, so no more are read.
const (
	mostProse       = 60_000 // bytes
	longestSentence = 1000
	sentenceCost    = 30 // so that short ones are bounded in number too
	mostSamples     = 100
)

// headingOf returns the section that a line opens, or 0, and any text that follows on the line.
func headingOf(text string) (section role, rest string) {
	text = strings.TrimSpace(text)
	for _, section := range []role{sampleInput, sampleOutput, examples, limitsSection, inputSection, outputSection, constraintsSection, noteSection, otherSection, story} {
		if found := find(section, text[:min(len(text), 200)]); found != nil {
			return section, text[len(found[0]):]
		}
	}
	return 0, text
}

// A sampleBody is the lines under a sample's two headings.
type sampleBody struct {
	number        string // "" if its heading has none
	input, output *[]line
}

type sampleBodies []sampleBody

var sampleNumber = regexp.MustCompile(`\d+`)

// open returns where the lines under a heading go. An output belongs to the first
// input of its number that has none; any more are other right answers.
func (all *sampleBodies) open(heading role, number string) *[]line {
	body := new([]line)
	waiting := slices.IndexFunc(*all, func(s sampleBody) bool {
		return s.output == nil && (s.number == number || s.number == "" || number == "")
	})
	if heading == sampleInput && len(*all) < mostSamples {
		*all = append(*all, sampleBody{number: number, input: body})
	} else if heading == sampleOutput && waiting >= 0 {
		(*all)[waiting].output = body
	}
	return body
}

// split finds the sections and the samples.
func split(lines []line) *document {
	d := &document{lines: lines, parts: make([]role, len(lines))}
	var bodies sampleBodies
	var body *[]line
	section, inExamples, hadOutput := story, false, false
	for i, l := range lines {
		opened, rest := role(0), ""
		if l.block == 0 && !numbersOnly.MatchString(l.text) {
			opened, rest = headingOf(l.text)
		}
		// A remark within the rules, as in "Note: no two are equal", is one of them.
		if opened == noteSection && strings.TrimSpace(rest) != "" && (section == inputSection || section == constraintsSection || section == outputSection) {
			opened, lines[i].text = 0, rest
		}
		// A plain "Input" opens a sample only when data follows it.
		if opened == inputSection && opensSample(lines[i+1:], inExamples) {
			opened = sampleInput
		} else if opened == outputSection && section == sampleInput {
			opened = sampleOutput
		}
		switch opened {
		case 0:
		case sampleInput, sampleOutput:
			body = bodies.open(opened, sampleNumber.FindString(l.text))
			fallthrough
		default:
			section, lines[i].text = opened, rest
			inExamples = inExamples || opened == examples || opened == sampleInput && hadOutput
		}
		d.parts[i], hadOutput = section, hadOutput || section == outputSection
		if opened == 0 && (section == sampleInput || section == sampleOutput) {
			*body = append(*body, l)
		}
	}
	for _, pair := range bodies {
		if pair.output == nil {
			continue
		}
		sample := Sample{sampleText(*pair.input, false), sampleText(*pair.output, true)}
		if sample != (Sample{}) && !slices.Contains(d.samples, sample) {
			d.samples = append(d.samples, sample)
		}
	}
	d.findSentences()
	return d
}

var (
	proseLine   = regexp.MustCompile(`(?:\b\p{Ll}{2,}\b[ ,].*){3}[.:!?)]$|^\p{Lu}\p{Ll}+,? (?:\S+ ){3,}.*[.:]$`)
	numbersOnly = regexp.MustCompile(`^-?\d[-\d. ]*$`)
	longDecimal = regexp.MustCompile(`\d\.\d{4}`)
)

func opensSample(following []line, inExamples bool) bool {
	i := slices.IndexFunc(following, func(l line) bool { return l.text != "" })
	if i < 0 {
		return inExamples
	}
	first := strings.TrimSpace(following[i].text)
	// A story may have an example of its own, before the section on the input.
	return numbersOnly.MatchString(first) || inExamples && (following[i].block > 0 || !says(layoutVerb, first) || !proseLine.MatchString(first))
}

// sampleText takes a sample from the lines under its heading. With no markup,
// an answer ends at a blank line or at the prose that explains it.
func sampleText(lines []line, isOutput bool) string {
	if i := slices.IndexFunc(lines, func(l line) bool { return l.block > 0 }); i >= 0 {
		block := lines[i].block
		lines = slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.block != block })
	}
	var rows []string
	for _, l := range lines {
		if l.block > 0 || len(rows) > 0 || l.raw != "" && !says(copyButton, l.raw) {
			rows = append(rows, l.raw)
		}
	}
	// Some sites number a sample's lines, and copying puts the numbers first.
	numbered := 0
	for numbered < len(rows) && rows[numbered] == strconv.Itoa(numbered+1) {
		numbered++
	}
	if past := 2*numbered + 1; numbered > 0 && past <= len(rows) && rows[numbered] == "" && !slices.Contains(rows[numbered+1:past], "") &&
		(past == len(rows) || rows[past] == "") && lines[0].block == 0 && (!isOutput || !proseLine.MatchString(rows[numbered+1]) && len(rows[numbered+1]) < 40 && numbersOnly.MatchString(rows[numbered+1])) {
		rows = rows[numbered+1:]
	}
	if isOutput && len(rows) > 0 && lines[0].block == 0 {
		for i := 1; i < len(rows); i++ {
			// A blank line that data follows may be part of the answer.
			if proseLine.MatchString(rows[i]) && !proseLine.MatchString(rows[0]) || rows[i] == "" && (i+1 == len(rows) || !isLike(rows[i+1], rows[:i])) {
				rows = rows[:i]
			}
		}
	}
	if text := strings.TrimRight(strings.Join(rows, "\n"), "\n"); text != "" {
		return text + "\n"
	}
	return ""
}

// isLike reports whether a line has only the kinds of character that some others have.
func isLike(row string, others []string) bool {
	seen := strings.Join(others, " ") + " 0123456789-"
	return row != "" && strings.Trim(row, seen) == "" && !proseLine.MatchString(row)
}

var (
	sentenceEnd  = regexp.MustCompile(`[.!?]["')]? +(?:\p{Lu}|\p{Ll}(?:_\S+)? \p{Ll}{2})`) // a name may start one
	abbreviation = regexp.MustCompile(`(?:\b(?:i\. ?e|e\. ?g|Mr|Mrs|Dr|St|vs)|\.\.|["' ] ?"?)\.$`)
	// Copying from MathJax breaks the line after each formula.
	continues = regexp.MustCompile(`^(?: +[(\p{Ll}—]|[),.;:—]|-th\b)`)
)

func (d *document) findSentences() {
	room := mostProse
	for i := 0; i < len(d.lines); i++ {
		first, text, section := i, d.lines[i].text, d.parts[i]
		for i+1 < len(d.lines) && d.parts[i+1] == section && d.lines[i+1].block == 0 && len(text) < 5000 && goesOn(text, d.lines[i+1]) {
			i++
			text += " " + d.lines[i].text
		}
		if section == sampleInput || section == sampleOutput {
			continue
		}
		text, from := strings.ReplaceAll(strings.Join(strings.Fields(text), " "), " -th", "-th"), 0
		for _, end := range append(sentenceEnd.FindAllStringIndex(text, -1), nil) {
			to := len(text)
			if end != nil {
				to = end[0] + strings.IndexByte(text[end[0]:], ' ')
			}
			part := strings.TrimSpace(text[from:to])
			if end != nil && len(part) < longestSentence && (abbreviation.MatchString(part) || inBrackets(part)) {
				continue
			}
			from = to
			if kept := min(len(part), longestSentence, room); kept < len(part) {
				part, d.cut = strings.ToValidUTF8(part[:kept], ""), d.cut || section != noteSection
			}
			if part != "" {
				room = max(0, room-len(part)-sentenceCost)
				d.all = append(d.all, &sentence{text: part, words: wordsOf(part), section: section, line: first})
			}
		}
	}
	// A page may hold a section twice, once without its heading.
	stated := map[string]bool{}
	for _, s := range d.all {
		stated[s.text] = stated[s.text] || s.section != story
	}
	d.all = slices.DeleteFunc(d.all, func(s *sentence) bool { return s.section == story && stated[s.text] })
	for i, s := range d.all {
		s.index = i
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
	if before == "" || next.text == "" || bullet.MatchString(next.raw) || strings.HasPrefix(next.text, "...") || next.text == ":" {
		return false
	}
	return continues.MatchString(next.text) || len(before) > 55 && !strings.ContainsAny(before[len(before)-1:], ".:;!?") && !strings.HasPrefix(before, " ") &&
		(unfinished.MatchString(before) && !bullet.MatchString(before) || startsLow.MatchString(next.text)) && len(before) < 1000
}

func (d *document) sentences(sections ...role) []*sentence {
	return slices.DeleteFunc(slices.Clone(d.all), func(s *sentence) bool { return !slices.Contains(sections, s.section) })
}

// text joins some sections' sentences; with none named, it is the whole text with its headings.
func (d *document) text(sections ...role) string {
	var all []string
	for _, s := range d.sentences(sections...) {
		all = append(all, s.text)
	}
	for i := 0; len(sections) == 0 && i < min(len(d.lines), 3000); i++ {
		all = append(all, d.lines[i].raw[:min(len(d.lines[i].raw), 300)])
	}
	return strings.Join(all, "\n")
}
