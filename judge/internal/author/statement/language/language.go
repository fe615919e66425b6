// Package language has the words by which statements are read, one table for each language.
package language

import (
	"slices"
	"strings"
)

// A Language is a table of patterns. Those that it lacks match nothing.
type Language struct {
	Name string
	// Common matches its most frequent words, or its script.
	Common   *Pattern
	Headings map[Section]*Pattern // matched at the start of a line
	Signs    map[Sign]*Pattern    // matched anywhere in a text
	Words    map[Class]*Pattern   // matched with one whole word
	Cues     map[Cue]*Pattern     // matched with whole words of a sentence
	Numbers  map[string]int64     // in words
	Ordinals []string             // from "first" on

	// These are nil where only formulas are read, and no sentences.
	Rules     []Rule
	Alphabets []AlphabetRule
	Graphs    []GraphRule
	Generated *Generated
}

// Known lists the languages. The first is taken where nothing tells.
var Known = []*Language{English, French, Russian, Japanese, Chinese}

// Detect chooses the one language in which a document is read.
func Detect(text string) *Language {
	best, most := Known[0], 0
	for _, l := range Known {
		if n := len(l.Common.Regexp().FindAllStringIndex(text, 2000)); n > most {
			best, most = l, n
		}
	}
	return best
}

// A Section is a part of a statement.
type Section int

const (
	NoSection Section = iota
	SampleInput
	SampleOutput
	Examples
	Limits
	Input
	Output
	LargeConstraints // those of the large tests, which replace the first ones
	Constraints
	Note
	Scoring
	Other
	Story
)

// Heading returns the section that a line opens, and any text that follows on the line.
// A site's own headings are often English, whatever the statement's language.
func (l *Language) Heading(line string) (section Section, rest string) {
	line = strings.Replace(strings.TrimSpace(line), "  (", " (", 1)
	for _, l := range slices.Compact([]*Language{l, English}) {
		for _, section := range []Section{SampleInput, SampleOutput, Examples, Limits,
			Input, Output, LargeConstraints, Constraints, Note, Scoring, Other, Story} {
			if found := l.Headings[section].Find(line[:min(len(line), 200)]); found != nil {
				return section, line[len(found[0]):]
			}
		}
	}
	return NoSection, line
}

// A Sign tells something of how the problem is judged.
type Sign int

const (
	TimeLimit   Sign = iota // captures a number, and then its unit as milliseconds or as seconds
	MemoryLimit             // captures a number, and then its unit as kilobytes, megabytes or gigabytes
	InputFile
	OutputFile
	FileStem     // names both files
	TimeMultiple // captures a word such as "twice", said of the site's usual limit
	MemoryMultiple
	Interactive
	OfFunction // the task is to write one
	// These start what is said of one subtask, and its conditions follow.
	SubtaskOfTests  // captures their numbers
	OtherTests      // starts the subtask of all that no other names
	OfTests         // in a sentence on scoring that was not read
	SubtaskOfShare  // captures a word such as "another", and the percentage
	SubtaskOfPoints // captures the points, in a list of subtasks
	PartialScore    // the same, in any section
	Unconstrained   // the subtask has the whole problem's constraints
	TotalScore
	AnyCase
	AnyAnswer // in the section on the output
	AnyAnswerElsewhere
	AlwaysSolvable
	OneAnswer
	UniqueAnswer
	NeedNotBeBest
	Witness // the output is a list that the solver chooses
	Optimum
	WitnessFollows // an optimum, and then what reaches it
	FixedOrder
	Tolerance
	DecimalPlaces
	AbsoluteError
	RelativeError
	Bounding     // the line may hold a bound, in which copying flattens powers
	Footer       // starts what a site puts under a statement
	Abbreviation // at the end of a text, where its full stop ends no sentence
)

// Find returns the first match of a sign with its captures, or nil. As with headings, English may stand in any page.
func (l *Language) Find(sign Sign, text string) []string {
	if found := l.Signs[sign].Find(text); found != nil || l == English {
		return found
	}
	return English.Signs[sign].Find(text)
}

// Has reports whether a text has a sign.
func (l *Language) Has(sign Sign, text string) bool { return l.Find(sign, text) != nil }

// A Class is a kind of word.
type Class int

const (
	CopyButton Class = iota
	NumberNoun
	TextNoun
	StringNoun // a text noun that never stands for a digit or a number
	CharacterNoun
	TableNoun
	LineNoun
	Plural
	Adjective
	Conjunction
	Definite
	Each
	Of
	AlsoAWord   // a name of one letter that is a word too
	FollowsName // shows that such a word before it is a name
	Explanation // what follows says what the names mean
	StartsLimit // the number after it is a limit, not a count
	Filler      // says nothing of the input, in a constraint
	LayoutVerb
	LengthWord
	Total       // opens a bound on a sum
	Defines     // starts a sentence that gives a name its meaning
	Placeholder // stands for a case or a query in a drawing of the input
	Or
	Derived     // stands for something worked out from the values, of which no fact can be made
	Every       // what is said holds of each line apart
	All         // what is said holds of all together
	Verdict     // such as YES
	KindOfQuery // stands beside the number of one
	WhichLine   // such as "second", beside a line
	Through     // stands between the ends of a range
	Form        // the quotes after it draw a line
	// These tell the shape of a line whose values have no names.
	ListNoun
	PairNoun
	GridNoun
	Function // a word of grammar, which names nothing
)

// Is reports whether a word is of a class.
func (l *Language) Is(word string, class Class) bool { return l.Words[class].Matches(word) }

// A Cue is a phrase that tells what a sentence does.
type Cue int

const (
	OfCases     Cue = iota
	Promise         // in any section
	Given           // opens a sentence of the story that describes the input
	Question        // what follows is asked or supposed, not said
	Permissive      // the clause allows something, and so restricts nothing
	Restrictive     // unless it has this too
	Combined        // the next noun is of several values together
	InParts         // the output has one part, and then another
	Restates        // what follows says the same in other words
	Boilerplate     // has a word for a property, and says nothing of the values
	Equals          // ends just before the value that something equals
	Couple          // ends just before a word such as "different" that is said of two values
	AllValues
	NumberOf   // follows a name that counts what comes next
	PointsBack // ends just before a noun that stands for what was last described
	// These point to an invariant of the samples.
	OfOrdering
	OfIntervals
	OfRoutes
	OfPairs
	OverCases
	Possible  // the formula before it may hold, and need not
	Property  // of the input, where it is described
	Task      // the sentence defines or asks, and promises nothing
	Proven    // what it says follows from the rest
	Condition // what it says does not always hold
	AtMost    // closes a bound on a sum
	PerCase
	Negation  // ends just before a phrase, and denies it
	Hedge     // the same, but it only says that the phrase need not hold
	Numbering // ends just before a range of labels, which bounds nothing
	Copula
	ForEachLine // captures how many lines there are, as in "for each i from 1 to m, line i+1 has"
	MoreValues  // goes on with a line's values, after words that explained the last
	Gives       // what follows names what the values are
	Joins       // the line's values are the numbers of things
	Likewise    // what was said holds of the next name too
	Describes   // the sentence says what values mean, or how they are set out
	Example
	Only      // a text has nothing but some characters
	OfJudging // its numbers are points or limits, not bounds
	Supposes  // what follows is wished, asked or supposed

	// These are about the output.
	Asks          // the sentence of the story sets the task
	JustTheAnswer // it says no more than "print the answer"
	Modulo        // captures the modulus
	Counts        // the answer is how many there are of something
	Measures      // it is a cost or the like, which only negative inputs could make negative
	BestValue     // it is an optimum itself, not what reaches one
	MayBeNegative
	MayBeEmpty
	Several // it may have more than one value
	OneValue
	EachQuery
	EachItem   // what is said holds of each line or value of the output apart
	Impossible // there may be no answer
	Otherwise
	Follows // more is printed after a word
	AllDiffer
	OfNumber
	OfReal
	OfText
	OfPermutation
)
