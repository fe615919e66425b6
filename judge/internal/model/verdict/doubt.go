package verdict

import (
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/format/syntax"
)

// A Doubt is a reason why a failure may not be the solution's fault.
type Doubt struct {
	Kind DoubtKind
	// Line is the line of format.txt that the doubt rests on, if one is.
	Line *syntax.Line
	Why  string
}

// A DoubtKind says what is not known.
type DoubtKind int

const (
	IllegalInput DoubtKind = iota // the input may not be legal, as it rests on a guessed bound
	UnreadLine                    // the same, for a sentence or a layout that no input can be held to
	Draft                         // the same, for a format that the user has not checked
	WrongRule                     // a rule of the output may be wrong
	CutAnswer                     // the stored answer may end elsewhere
	SiteRule                      // the site may do otherwise than we assume
	UnusualTest                   // the site may have no such test
	Harmless                      // the fault may not change what the site sees
)

// Doubts are all those of one failure. With none, it is sure.
type Doubts []Doubt

// Doubted returns one doubt that rests on no line.
func Doubted(kind DoubtKind, why string) Doubts { return Doubts{{Kind: kind, Why: why}} }

// Has reports whether any is of a kind.
func (all Doubts) Has(kind DoubtKind) bool {
	return slices.ContainsFunc(all, func(d Doubt) bool { return d.Kind == kind })
}

// String gives each a line.
func (all Doubts) String() string {
	var lines []string
	for _, d := range all {
		lines = append(lines, d.Why)
	}
	return strings.Join(lines, "\n")
}

// OfInput returns those on whether the input is legal.
func (all Doubts) OfInput() (some Doubts) {
	for _, d := range all {
		if d.Kind == IllegalInput || d.Kind == UnreadLine || d.Kind == Draft {
			some = append(some, d)
		}
	}
	return some
}

// AreOfInput reports that there are doubts, and that the word that the input is legal would end them all.
func (all Doubts) AreOfInput() bool { return all != nil && len(all.OfInput()) == len(all) }

// Lines lists the lines of the format that they rest on.
func (all Doubts) Lines() (lines []*syntax.Line) {
	for _, d := range all {
		if d.Line != nil && !slices.Contains(lines, d.Line) {
			lines = append(lines, d.Line)
		}
	}
	return lines
}

// Likeliest returns the line that is most likely to be wrong, or nil: a rule
// that was broken, or else a line that was not read, or else a guess.
func (all Doubts) Likeliest() *syntax.Line {
	for _, kind := range []DoubtKind{WrongRule, UnreadLine, IllegalInput, Draft} {
		if at := slices.IndexFunc(all, func(d Doubt) bool { return d.Kind == kind }); at >= 0 {
			return all[at].Line
		}
	}
	return nil
}
