package page

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
)

// A Sample is an input and its answer, each ending in a line feed.
type Sample struct {
	Input, Output string
	// Joined is set while Input holds the answer too, since nothing in the text parts them.
	Joined bool
	// Unsure is set if the answer may end earlier or later than it does here.
	Unsure bool
}

// A sampleBody is the lines under a sample's two headings.
type sampleBody struct {
	number        string // "" if its heading has none
	input, output *[]line
	// closed is set where the answer runs up to a heading, on a site that explains its samples elsewhere.
	closed bool
}

// takeSamples turns the lines under the headings into samples.
func (d *Page) takeSamples(bodies []sampleBody) {
	bodies = slices.DeleteFunc(bodies, func(b sampleBody) bool { return b.output == nil })
	for _, b := range bodies {
		d.takeOffMarkdown(*b.input, *b.output)
	}
	evidence := d.evidenceOf(bodies)
	for _, b := range bodies {
		input, output := *b.input, *b.output
		isTogether := len(d.rowsOf(input)) == 0 && len(input) < 2
		if isTogether { // the two headings stand side by side
			input, output = splitTogether(output)
		}
		given, rows := d.rowsOf(input), d.rowsOf(output)
		if !slices.ContainsFunc(input, line.isPreformatted) {
			given = withoutRemark(given)
		}
		if margin := marginOf(given); margin != "" {
			given, rows = withoutMargin(given, margin), withoutMargin(rows, margin)
		}
		sample := Sample{Input: textOf(given)}
		if !slices.ContainsFunc(output, line.isPreformatted) && !b.closed {
			rows, sample.Unsure = evidence.answerIn(rows)
		}
		if sample.Output = textOf(rows); isTogether && input == nil && len(rows) > 1 {
			sample.Input, sample.Output, sample.Joined = sample.Output, "", true
		}
		if sample.Input+sample.Output != "" && !slices.Contains(d.Samples, sample) {
			d.Samples = append(d.Samples, sample)
		}
	}
}

// withoutRemark drops the paragraphs that explain an input which has no sentences of its own.
func withoutRemark(rows []string) []string {
	first := slices.IndexFunc(rows, sentenceLine.MatchString)
	if first > 1 && rows[first-1] == "" && !plainData.MatchString(rows[len(rows)-1]) {
		return rows[:first]
	}
	return rows
}

var sentenceLine = regexp.MustCompile(`^\p{Lu}\p{Ll}+,? (?:\S+ )+?\p{Ll}{2,} .*`)

func (l line) isPreformatted() bool { return l.block > 0 }

// splitTogether parts an input from its answer at the end of its block, or at
// the tab between two cells. Without either, all is output.
func splitTogether(lines []line) (input, output []line) {
	first := slices.IndexFunc(lines, line.isPreformatted)
	for i, l := range lines {
		if first >= 0 && l.block > lines[first].block {
			return lines[:i], lines[i:]
		} else if before, after, isCut := strings.Cut(l.raw, "\t"); isCut && first < 0 {
			return append(slices.Clip(lines[:i]), line{raw: before}), append([]line{{raw: after}}, lines[i+1:]...)
		}
	}
	return nil, lines
}

// rowsOf returns the rows of a sample: of its first block if it has one, and without a site's buttons and line numbers.
func (d *Page) rowsOf(lines []line) (rows []string) {
	first := slices.IndexFunc(lines, line.isPreformatted)
	for _, l := range lines {
		if first >= 0 && l.block == lines[first].block ||
			first < 0 && (len(rows) > 0 || !isBlank(l) && !d.Language.Is(l.raw, language.CopyButton)) {
			rows = append(rows, l.raw)
		}
	}
	// Some sites number a sample's lines, and copying puts the numbers first.
	numbered := 0
	for numbered < len(rows) && rows[numbered] == strconv.Itoa(numbered+1) {
		numbered++
	}
	past := 2*numbered + 1
	if first < 0 && d.numbersLines && numbered > 0 && past <= len(rows) && rows[numbered] == "" {
		return rows[numbered+1:]
	}
	return rows
}

// textOf joins rows. The spaces that end them are kept only in a picture, where a row may start with a space too.
func textOf(rows []string) string {
	isPicture := slices.ContainsFunc(rows, func(row string) bool {
		return strings.HasPrefix(row, " ") && strings.TrimSpace(row) != ""
	})
	var text strings.Builder
	for _, row := range rows {
		if !isPicture {
			row = strings.TrimRight(row, " \t")
		}
		text.WriteString(row + "\n")
	}
	if strings.TrimSpace(text.String()) == "" {
		return ""
	}
	return strings.TrimRight(text.String(), "\n") + "\n"
}

// An evidence is what a page shows of its answers. It is used to find where an answer ends and its explanation
// starts.
type evidence struct {
	*Page
	rules      string // the section on the output, and the story
	characters string // of the answers' first rows, and of the inputs
	words      []string
	hasProse   bool // the answers themselves read like sentences
}

func (d *Page) evidenceOf(bodies []sampleBody) evidence {
	e := evidence{Page: d, hasProse: true}
	var rules, characters strings.Builder
	for i, l := range d.lines {
		if d.parts[i] == language.Output || d.parts[i] == language.Story {
			rules.WriteString(l.text + " ")
		}
	}
	for _, b := range bodies {
		characters.WriteString(textOf(d.rowsOf(*b.input)))
		if first := append(d.rowsOf(*b.output), "")[0]; !e.isProse(first) {
			e.hasProse, e.words = false, append(e.words, strings.Fields(first)...)
			characters.WriteString(first)
		}
	}
	e.rules, e.characters = rules.String(), characters.String()+" 0123456789-"
	return e
}

var (
	proseLine = regexp.MustCompile(`(?:\b\p{Ll}{2,}\b[ ,].*){3}[.:!?)]$|` +
		`^\p{Lu}\p{Ll}+,? (?:\S+ ){2,}.*[.:]$|[^\x00-\x7f]|\w[<=>]\S*\w[.,]$`)
	numbersOnly      = regexp.MustCompile(`^-?\d[-\d. ]*$`)
	plainData        = regexp.MustCompile(`^(?: *-?\d+(?:\.\d+)?)+ *$`)
	numbersThenProse = regexp.MustCompile(`^(-?\d[-\d. ]*) (\p{Lu}\p{Ll}+,? \p{Ll}+,? \p{Ll}+)(?:,? \S+){3}`)
	sentenceGoesOn   = regexp.MustCompile(`^(?:[ ,]+\p{Ll}+ |[.,;:] |\.$|\p{Ll}{2,} .*\p{Ll}{2}.*\.$)`)
	wordsOnly        = regexp.MustCompile(`^\p{Lu}\p{Ll}*(?:[ ,']+\pL+)*[,:]? *$`)
)

// isProse reports a sentence, or the start of one that a formula breaks off.
func (e evidence) isProse(row string) bool {
	isBrokenOff := strings.HasSuffix(row, " ") && wordsOnly.MatchString(row) &&
		!strings.Contains(e.rules, `"`+strings.TrimSpace(row)+`"`)
	return proseLine.MatchString(strings.TrimSpace(row)) || isBrokenOff
}

// isQuoted reports a word that the rules give, as they give Yes or Impossible.
func (e evidence) isQuoted(word string) bool {
	return strings.Contains(e.rules, `"`+word+`"`) || len(word) > 1 && strings.Contains(e.rules, " "+word) &&
		!strings.Contains(e.rules, ". "+word) && !e.Language.Common.Matches(" "+word+" ")
}

var formulaSigns = regexp.MustCompile(`[\pL\d)\]][-+*/=<>^_(\[]|^[$\\(\[{]`)

// isFormula reports a row with a sign of mathematics that neither the samples nor the rules have shown.
func (e evidence) isFormula(row string, before []string) bool {
	return formulaSigns.MatchString(row) && slices.ContainsFunc([]rune(row), func(sign rune) bool {
		known := e.characters + strings.Join(before, "")
		return strings.ContainsRune(`+*/=<>^_([{$\`, sign) && !strings.ContainsRune(known, sign) &&
			!e.isQuoted(string(sign))
	})
}

// isData reports a row that is surely part of an answer, given the rows before it.
func (e evidence) isData(row string, before []string) bool {
	if plainData.MatchString(row) || e.isProse(row) {
		return !e.isProse(row) ||
			e.hasProse && e.isProse(before[0]) && strings.Fields(row)[0] == strings.Fields(before[0])[0]
	}
	if !strings.Contains(row, " ") && row != "" && !isCapitalized(row) && !e.Language.Has(language.Footer, row) {
		return !e.isFormula(row, before) // no other sentence starts with such a word
	}
	// Copying leaves a space where a formula cuts a sentence short, so a fixed word with no space after it is data.
	if isCapitalized(row) && strings.Contains(e.rules, " "+row) &&
		!e.Language.Common.Matches(" "+strings.ToLower(row)+" ") {
		return true
	}
	known := slices.Concat(e.words, strings.Fields(strings.Join(before, " ")))
	return !slices.ContainsFunc(strings.Fields(row), func(token string) bool {
		isOfKnownCharacters := strings.Trim(token, e.characters+strings.Join(known, "")) == "" && !isCapitalized(token)
		isLikeKnown := slices.ContainsFunc(known, func(other string) bool {
			return shapeOf(other) == shapeOf(token) && !isCapitalized(token)
		})
		return !slices.Contains(known, token) && !e.isQuoted(token) && !isOfKnownCharacters && !isLikeKnown &&
			!slices.Contains(strings.Fields(e.characters), token)
	})
}

var (
	capitalized = regexp.MustCompile(`^\p{Lu}\p{Ll}+\pP?$`)
	shapes      = regexp.MustCompile(`(\p{Lu}+)|(\p{Ll}+)|\d+`)
)

func isCapitalized(token string) bool { return capitalized.MatchString(token) }

// shapeOf writes each run of capitals, small letters or digits as one character.
func shapeOf(token string) string {
	return replaceEach(shapes, token, func(found []string) string {
		return string("0aA"[min(len(found[2]), 1)+2*min(len(found[1]), 1)])
	})
}

// answerIn returns the rows up to where an explanation, a sidebar or a footer starts.
func (e evidence) answerIn(rows []string) (answer []string, isUnsure bool) {
	// Wrapping a text anew may join the answer's last row to its explanation.
	for i := 0; i < len(rows) && (i == 0 || plainData.MatchString(rows[i-1])); i++ {
		if found := numbersThenProse.FindStringSubmatch(rows[i]); found != nil && !strings.Contains(e.rules, found[2]) {
			return append(rows[:i:i], found[1]), true
		}
	}
	if len(rows) == 0 || e.isProse(rows[0]) && !e.hasProse {
		return nil, false
	}
	end := 1
	for end < len(rows) && e.isData(rows[end], rows[:end]) {
		end++
	}
	// An answer that reads like a sentence may be the explanation of an empty one.
	start := strings.Fields(rows[0])
	mayExplain := e.isProse(rows[0]) && !strings.Contains(e.rules, strings.Join(start[:min(len(start), 2)], " "))
	if end == len(rows) {
		return rows, mayExplain
	}
	next, stop := rows[end], end
	// An explanation that opens with a formula has a blank line before it, or else a second copy of that formula.
	for i := end - 1; i > 0 && i > stop-longestFormula; i-- {
		if _, past := doubleAt(rows, i); e.isDoubled && past > stop || rows[i] == "" && stop-i < 4 {
			end = i
		}
	}
	// A sentence that starts in the middle has its first words in the row above.
	if end == stop && end > 1 && sentenceGoesOn.MatchString(next) && rows[end-1] != "" {
		return rows[:end-1], mayExplain || !strings.HasPrefix(next, " ")
	}
	// A row that is no sentence may still belong to the answer, though no other answer has one like it.
	isText := e.isProse(next) || end < stop || rows[end-1] == "" ||
		len(strings.Fields(next)) > 1 && !slices.ContainsFunc(strings.Fields(next), plainData.MatchString) ||
		e.Language.Has(language.Footer, next) ||
		slices.ContainsFunc(rows[end:end+slices.Index(append(rows[end:len(rows):len(rows)], ""), "")],
			func(row string) bool {
				return e.isProse(row) || row == "."
			})
	return rows[:end], !isText || mayExplain
}

// marginOf returns the indent that all of an input's rows share, which belongs to the page.
func marginOf(rows []string) string {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return strings.TrimSpace(row) == "" })
	if len(rows) == 0 {
		return ""
	}
	margin := strings.TrimSuffix(rows[0], strings.TrimLeft(rows[0], " \t"))
	if slices.ContainsFunc(rows, func(row string) bool { return !strings.HasPrefix(row, margin) }) {
		return ""
	}
	return margin
}

func withoutMargin(rows []string, margin string) (bare []string) {
	for _, row := range rows {
		bare = append(bare, strings.TrimPrefix(row, margin))
	}
	return bare
}
