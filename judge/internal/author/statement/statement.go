// Package statement reads a problem's statement: its samples, its limits, how
// output is compared, and a format.txt for its input.
//
// The stages are the packages below it. page takes the text apart into samples,
// and sentences of words and parsed formulas. layout finds a layout that reads the
// samples. facts turns sentences into nodes of the format's tree, and holds them to
// the samples. language has the words and the rules of each language.
package statement

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/judgekit/judge/internal/author/statement/facts"
	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/layout"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/model/problem"
)

// A text past Largest is refused. A page may be larger, since a browser copies the style of each element.
const (
	Largest     = units.MB
	LargestPage = 16 * units.MB
)

// ErrTooLarge refuses a text past Largest.
var ErrTooLarge = fmt.Errorf(
	"it is larger than the %v that a statement may be; copy only the problem's own text", Largest)

// ErrNone marks a text with no sign of being a statement.
var ErrNone = errors.New("it has no samples and no section on the input")

// ErrFunction marks a task that has no program to judge.
var ErrFunction = errors.New("it asks for a function, and has no input; write a main that calls it, and start with judge new")

// A Statement is what was read. Zero fields were not stated.
type Statement struct {
	problem.Config
	Markdown       string // the text, as it was understood
	Samples        []page.Sample
	Format         string // the text of format.txt, or "" if no layout fits
	HasOutputRules bool
	Notes          []string

	saysAny bool // AnyAnswer rests on the statement's own words
}

// Read reads clean text: as copied from a browser, Markdown or HTML.
func Read(text string) (*Statement, error) {
	if size := units.Size(len(text)); size > LargestPage || size > Largest && !page.IsHTML(text) {
		return nil, ErrTooLarge
	}
	d := page.Read(text)
	s := &Statement{Markdown: strings.Map(printable, d.Markdown)}
	s.readSettings(d)
	if len(d.Samples) == 0 && len(d.In(language.Input)) == 0 && d.Items == nil && !s.Interactive {
		if d.Language.Has(language.OfFunction, d.Text()) {
			return nil, ErrFunction
		}
		return nil, ErrNone
	} else if s.Interactive {
		s.Notes = append(s.Notes,
			"it is interactive: write its interactor with judge new DIR --helper interact, and make each sample an input for it")
		s.takeSamples(d)
		return s, nil
	}
	s.Format = s.describe(d)
	if s.takeSamples(d); len(s.Samples) == 0 {
		s.Notes = append(s.Notes, "no sample was found in it")
	}
	if s.Format == "" {
		s.Notes = append(s.Notes, "no layout fits its samples, so there are no edge tests until you fill in format.txt")
	} else if len(d.Powers) > 0 {
		s.Notes = append(s.Notes, "copying flattens powers, so "+d.Powers.String())
	}
	return s, nil
}

// takeSamples leaves out those that are still joined, since a wrong sample would convict a right solution.
func (s *Statement) takeSamples(d *page.Page) {
	s.Samples = slices.DeleteFunc(slices.Clone(d.Samples), func(sample page.Sample) bool { return sample.Joined })
	if d.HasMoreSamples {
		s.Notes = append(s.Notes,
			fmt.Sprintf("only its first %d samples were taken; add others with judge add", page.MostSamples))
	}
	if len(s.Samples) < len(d.Samples) {
		s.Notes = append(s.Notes,
			"the text does not show where a sample's input ends; import the saved page, or use judge add")
	}
}

// describe returns a format.txt that reads every sample, or "".
func (s *Statement) describe(d *page.Page) string {
	found := layout.Find(d)
	if found == nil {
		return ""
	}
	judging := facts.Judging{
		Tolerant: s.HasTolerance(), IgnoreCase: s.IgnoreCase != nil, AnyAnswer: s.AnyAnswer, SaysAny: s.saysAny,
	}
	reader := facts.Read(d, found)
	file := reader.Check(judging)
	if file == nil {
		return ""
	}
	// Only English lists have been measured to leave no promise in the story.
	if !reader.HasReadEveryConstraint() || d.Language != language.English || s.Site.Site != nil && s.Site.PromisesInStory {
		file.Facts = slices.Insert(file.Facts, 0, syntax.Draft())
	}
	if reader.HasUnreadPromise() {
		s.Notes = append(s.Notes, "if no fact can say a ? sentence, code can: judge new DIR --helper gen")
	}
	s.HasOutputRules = file.Output != nil
	return strings.Map(printable, file.String())
}

// printable drops the characters that a terminal or an editor would act on.
func printable(r rune) rune {
	if r != '\n' && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) {
		return -1
	}
	return r
}
