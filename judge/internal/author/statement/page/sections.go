package page

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
)

// No statement has more than these, so no more are read.
const (
	mostProse       = 60_000 // bytes
	longestSentence = 1000
	sentenceCost    = 30 // so that short ones are bounded in number too
	MostSamples     = 1000
)

type sampleBodies []sampleBody

var sampleNumber = regexp.MustCompile(`\d+`)

// open returns where the lines under a heading go, and the sample if they are its answer.
// An output belongs to the first input of its number that has none; any more are other right answers.
func (all *sampleBodies) open(heading language.Section, number string) (body *[]line, answered int) {
	body = new([]line)
	waiting := slices.IndexFunc(*all, func(s sampleBody) bool {
		return s.output == nil && (s.number == number || s.number == "" || number == "")
	})
	if heading == language.SampleInput && len(*all) <= MostSamples {
		*all = append(*all, sampleBody{number: number, input: body})
	} else if heading == language.SampleOutput && waiting >= 0 {
		(*all)[waiting].output = body
		return body, waiting
	}
	return body, -1
}

func isSample(section language.Section) bool {
	return section == language.SampleInput || section == language.SampleOutput
}

// split finds the sections and the samples.
func (d *Page) split() {
	d.openBlocks()
	d.joinStreams()
	d.freeHeadings()
	d.parts = make([]language.Section, len(d.lines))
	var bodies sampleBodies
	var body *[]line
	section, inExamples, hadOutput, answered := language.Story, false, false, -1
	for i, l := range d.lines {
		opened, rest := d.headingAt(i, section, inExamples)
		if opened == language.NoSection && isSample(section) {
			*body = append(*body, l)
		} else if opened != language.NoSection {
			// Where samples stand under a plain "Input" and "Output", what explains them has a heading too.
			if answered >= 0 {
				bodies[answered].closed = d.hasPlainHeadings &&
					(opened == language.SampleInput || opened == language.Note)
			}
			if answered = -1; isSample(opened) {
				body, answered = bodies.open(opened, sampleNumber.FindString(l.text))
			}
			section, inExamples = opened, inExamples || opened == language.Examples ||
				opened == language.SampleInput && hadOutput
		}
		if opened != language.NoSection {
			d.lines[i].heading = strings.Trim(cmp.Or(strings.TrimSuffix(l.text, rest), sampleHeadings[opened]), ": ")
		}
		d.lines[i].text, d.parts[i], hadOutput = rest, section, hadOutput || section == language.Output
	}
	d.numbersLines = len(bodies) > 0 && !slices.ContainsFunc(bodies, func(b sampleBody) bool {
		rows := d.rowsOf(*b.input)
		return len(rows) < 3 || rows[0] != "1" || !slices.Contains(rows[:len(rows)-1], "")
	})
	d.HasMoreSamples = len(bodies) > MostSamples
	d.takeSamples(bodies[:min(len(bodies), MostSamples)])
}

// headingAt returns the section that a line opens, if any, and the rest of its text.
func (d *Page) headingAt(i int, within language.Section, inExamples bool) (opened language.Section, rest string) {
	l := d.lines[i]
	if l.opens != language.NoSection {
		return l.opens, ""
	} else if l.block > 0 || numbersOnly.MatchString(l.text) {
		return language.NoSection, l.text
	}
	opened, rest = d.Language.Heading(l.text)
	isRules := within == language.Input || within == language.Constraints || within == language.Output
	switch {
	case opened == language.NoSection:
		return opened, l.text
	case within == language.Scoring && rest != "" && d.Language.Has(language.SubtaskOfTests, l.text): // "Input 5: N=1"
		return language.NoSection, l.text
	// A note within a paragraph, as "Note: no two are equal" is, opens no section.
	case opened == language.Note && strings.TrimSpace(rest) != "" && (isRules || within == language.Story):
		return language.NoSection, rest
	case opened == language.Input && d.opensSample(d.lines[i+1:], inExamples):
		d.hasPlainHeadings = true
		return language.SampleInput, rest
	case opened == language.Output && within == language.SampleInput && !d.hasLaterAnswer(i):
		return language.SampleOutput, rest
	}
	d.hasPlainHeadings = d.hasPlainHeadings && opened != language.SampleInput
	return opened, rest
}

// opensSample reports whether data follows a plain "Input".
func (d *Page) opensSample(following []line, inExamples bool) bool {
	inExamples = inExamples && !slices.ContainsFunc(following, func(l line) bool {
		section, _ := d.Language.Heading(l.text)
		return section == language.SampleInput
	})
	i := slices.IndexFunc(following, func(l line) bool { return l.text != "" })
	if i < 0 {
		return inExamples
	}
	first := strings.TrimSpace(following[i].text)
	// A story may have an example of its own, before the section on the input.
	isRule := proseLine.MatchString(first) && slices.ContainsFunc(strings.Fields(first), func(word string) bool {
		return d.Language.Is(word, language.LayoutVerb)
	})
	return numbersOnly.MatchString(first) || inExamples && (following[i].block > 0 || !isRule)
}

// freeHeadings gives a line of its own to each of two headings that stand side by
// side, as in a table. It also takes them out of a block that holds both parts of a sample.
func (d *Page) freeHeadings() {
	is := func(text string, sections ...language.Section) bool {
		section, rest := d.Language.Heading(text)
		return rest == "" && slices.Contains(sections, section)
	}
	isInput := func(text string) bool { return is(text, language.Input, language.SampleInput) }
	isOutput := func(text string) bool { return is(text, language.Output, language.SampleOutput) }
	var lines []line
	mixed := 0 // the block that has headings
	for i, l := range d.lines {
		if l.block > 0 && (i == 0 || d.lines[i-1].block != l.block) && isInput(l.text) {
			mixed = l.block
		}
		if l.block *= 2; l.block == 2*mixed && mixed > 0 && (isInput(l.text) || isOutput(l.text)) {
			if l.block, l.opens = 0, language.SampleOutput; isInput(l.text) {
				l.opens = language.SampleInput
			}
		}
		for at := 0; l.block == 0 && len(l.text) < 60 && at < len(l.text); at++ {
			if l.text[at] == ' ' && isInput(l.text[:at]) && isOutput(l.text[at:]) {
				lines, l.text = append(lines, line{text: l.text[:at]}), l.text[at:]
			}
		}
		lines = append(lines, l)
	}
	d.lines = lines
}

var streamName = regexp.MustCompile(`^(?:standard (?:in|out)put|std(?:in|out)|\w+\.(?:txt|in|out))$`)

// joinStreams puts "input" and "output" on one line with the stream or file that each names
// at the top of a Codeforces page, where they are no headings.
func (d *Page) joinStreams() {
	var at []int // the first line that opens a section on the input, and the next three with text
	for i := 0; i < len(d.lines) && len(at) < 4; i++ {
		if section, _ := d.Language.Heading(d.lines[i].text); section == language.Input ||
			at != nil && strings.TrimSpace(d.lines[i].text) != "" {
			at = append(at, i)
		}
	}
	text := func(i int) string { return strings.TrimSpace(d.lines[at[i]].text) }
	if len(at) == 4 && d.lines[at[1]].block == 0 && streamName.MatchString(text(1)) && streamName.MatchString(text(3)) {
		for i := 0; i < 4; i += 2 {
			d.lines[at[i]].text, d.lines[at[i+1]].text = text(i)+text(i+1), ""
		}
	}
}

// hasLaterAnswer reports that a heading on the output stands between the
// two halves of a sample, as on USACO until 2014.
func (d *Page) hasLaterAnswer(at int) bool {
	for _, l := range d.lines[at+1:] {
		if section, _ := d.Language.Heading(l.text); l.block == 0 && (isSample(section) || section == language.Input) {
			return section == language.SampleOutput
		}
	}
	return false
}

// openBlocks takes a block that holds a whole statement for plain text.
func (d *Page) openBlocks() {
	has := map[int][]language.Section{}
	for _, l := range d.lines {
		if l.block > 0 && len(l.text) < 100 && !numbersOnly.MatchString(l.text) {
			if section, _ := d.Language.Heading(l.text); section != language.NoSection {
				has[l.block] = append(has[l.block], section)
			}
		}
	}
	for i, l := range d.lines {
		if slices.Contains(has[l.block], language.SampleInput) && slices.Contains(has[l.block], language.SampleOutput) {
			d.lines[i].block = 0
		}
	}
}
