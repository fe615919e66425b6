package statement

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A role is what a phrase of a language does.
type role int

const (
	// Headings, matched at the start of a line.
	story role = iota + 1
	inputSection
	outputSection
	constraintsSection
	limitsSection
	examples
	sampleInput
	sampleOutput
	noteSection
	otherSection
	copyButton

	// Settings, matched in the text.
	timeLimit
	memoryLimit
	inputFile
	outputFile
	interactive
	anyCase
	anyAnswer
	anyAnswerElsewhere
	alwaysSolvable
	oneAnswer
	witness // the output is a list that the solver chooses
	optimum
	witnessFollows // an optimum, and then what reaches it
	fixedOrder
	tolerance
	smallNumber
	decimalPlaces
	absoluteError
	relativeError

	// The layout's words, each matched whole.
	numberNoun
	textNoun
	characterNoun
	tableNoun
	lineNoun
	adjective
	conjunction
	explanation // what follows says what the names mean
	startsLimit // the number after it is a limit, not a count
	filler      // says nothing of the input, in a constraint

	// The rest are matched in a sentence's words, joined by spaces.
	layoutVerb
	ofCases
	promise   // in any section
	property  // of the input, where it is described
	storyCue  // of the input perhaps, in the story
	task      // the sentence defines or asks, and promises nothing
	proven    // what it says follows from the rest
	condition // what it says does not always hold
	total     // opens a bound on a sum
	atMost    // closes one
	lengthWord
	perCase
	makesFact    // has a subject and a fact
	alphabetPart // has a fact, which is a range of characters
	graphWord    // has a fact, which is a word of a graph's
)

// A subject is the kind of name that a phrase is about.
type subject int

const (
	aNumber subject = iota + 1
	aText
	aSeries
	aPair       // the first two values of a repeated line
	unbounded   // a number that no comparison bounds
	ifUnbounded // the same, and the fact is used only for a bound that is missing
)

// A phrase is one row of a language's table. In its pattern, § is a number or a
// formula; in its fact, @ is the subject and $1 the first §.
type phrase struct {
	role    role
	pattern string
	of      subject
	fact    string
}

type compiled struct {
	phrase
	*regexp.Regexp
}

var phrases = sync.OnceValue(func() map[role][]compiled {
	byRole := map[role][]compiled{}
	for _, p := range slices.Concat(english, french) {
		pattern := strings.ReplaceAll(p.pattern, "§", `([^\s,.][^\s]*)`)
		switch {
		case p.role < copyButton:
			pattern = `^(?:` + pattern + `)(?: ?(?:Copy|Copier))* ?(?:: *|$)`
		case p.role == copyButton || p.role >= numberNoun && p.role <= filler:
			pattern = `^(?:` + pattern + `)$`
		case p.role >= layoutVerb:
			pattern = `(?:^| )(?:` + pattern + `)(?: |$)`
		}
		byRole[p.role] = append(byRole[p.role], compiled{p, regexp.MustCompile(`(?i)` + pattern)})
	}
	return byRole
})

// find returns the first match of a role's phrases, in any language, or nil.
func find(r role, text string) []string {
	for _, p := range phrases()[r] {
		if found := p.FindStringSubmatch(text); found != nil {
			return found
		}
	}
	return nil
}

func says(r role, text string) bool {
	return slices.ContainsFunc(phrases()[r], func(p compiled) bool { return p.MatchString(text) })
}

var numberWords = map[string]string{
	"one": "1", "single": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10",
	"deux": "2", "trois": "3", "quatre": "4", "cinq": "5",
}

// siteSigns tell a site by its own wording.
var siteSigns = []struct {
	name string
	sign *regexp.Regexp
}{
	{"codeforces", regexp.MustCompile(`(?i)time limit per test`)},
	{"atcoder", regexp.MustCompile(`(?m)Time Limit: [\d.]+ sec /|^Score ?: .{1,30} points|is given from Standard Input in the following format`)},
	{"usaco", regexp.MustCompile(`INPUT FORMAT \(|Problem credits:|\bUSACO\b|\bBessie\b(?s:.*)(?:SAMPLE INPUT|Auteur du problème)`)},
	{"prologin", regexp.MustCompile(`\bPrologin\b|Utilisation mémoire maximum`)},
	{"coddy", regexp.MustCompile(`\bCoddy\b`)},
	{"kattis", regexp.MustCompile(`\bKattis\b`)},
}
