package inputs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/format/values"
	"example.com/judgekit/judge/internal/model/problem"
)

// A survey is what the stored tests say of the format.
type survey struct {
	rejected string         // the first test that the format refuses, and why
	sizes    []meaning.Size // the greatest among them
	// These are kept only for a format that assumes something.
	assumptions []format.Assumption
	spans       map[string]values.Span // of the names that are guessed
	texts       map[string]bool        // of the small tests, as the format writes them
	small       [][]byte               // those tests, or else the smallest
	// model is the format as inputs are made from it: its ambiguous facts are
	// read in the stricter way, where the bounds and the stored tests allow.
	model *meaning.Model
	// whyLooser says what rules out that stricter reading.
	whyLooser string
}

func (s *Source) surveyTests(ctx context.Context) (found survey) {
	if s.Format == nil {
		return found
	}
	var strict *meaning.Model
	if s.Format.Input.Ambiguous != nil {
		strict, found.whyLooser = s.Format.Overall(ctx), "the bounds leave too few values for the whole table"
	}
	found.assumptions, found.spans, found.texts = s.Format.Assumptions(), map[string]values.Span{}, map[string]bool{}
	for _, test := range s.problem.TestsBySize() {
		input, err := textfile.Load(test.Input, s.scratch)
		if err != nil || ctx.Err() != nil { // a recipe has no file, and other faults are reported when the test is run
			continue
		}
		parsed, err := read(s.Format.Input, input)
		if err != nil {
			found.rejected = fmt.Sprintf("%s, %v", test.Input, err)
			break
		}
		found.sizes = meaning.Raise(found.sizes, parsed.Sizes()...)
		if found.small == nil || test.Size() < problem.LargeInput {
			found.small = append(found.small, input.All())
		}
		if found.record(parsed, input); strict == nil {
			continue
		} else if _, err := read(strict, input); err != nil {
			strict, found.whyLooser = nil, test.Input+" has a value in two rows"
		}
	}
	found.model = cmp.Or(strict, s.Format.Input)
	return found
}

// StoredSizes returns the greatest sizes among the stored tests.
func (s *Source) StoredSizes() []meaning.Size { return slices.Clone(s.survey().sizes) }

// Remarks returns what the user should know of the format.
func (s *Source) Remarks() (warnings, notes []string) {
	if s.Format == nil {
		return nil, nil
	}
	survey := s.survey()
	if survey.rejected != "" {
		warnings = []string{
			fmt.Sprintf("%s rejects a stored test, so it is in doubt: %s", problem.FormatName, survey.rejected),
		}
	}
	warnings = append(warnings, s.outputRemarks()...)
	for _, line := range s.Format.Input.Ambiguous {
		taken := `made inputs are distinct overall, and so in each row too; add "overall" or "in each row" to say which is meant`
		if survey.model == s.Format.Input {
			taken = fmt.Sprintf(`it is taken as "distinct in each row", since %s; add those words if that is right`,
				survey.whyLooser)
		}
		notes = append(notes, fmt.Sprintf("%s: %s", line.Where(), taken))
	}
	return warnings, notes
}

// LinesInDoubt quotes those of the format and of its subtasks.
func (s *Source) LinesInDoubt() (quoted []string) {
	if s.Format == nil {
		return nil
	}
	lines := slices.Clone(s.Format.Unconfirmed)
	for _, subtask := range s.Subtasks() {
		lines = append(lines, subtask.Format.Unconfirmed[len(s.Format.Unconfirmed):]...)
	}
	for _, line := range lines {
		quoted = append(quoted, fmt.Sprintf("%s: ? %s", line.Where(), line.WithComment()))
	}
	return quoted
}

// skipRejected leaves out the tests that the kit made and that the format now rejects, with a note.
// A format that rejects one of the user's own is more likely to be wrong than they are.
func (s *Source) skipRejected() {
	p, why := s.problem, map[string]error{}
	complaint := func(test problem.Test) (err error) {
		if input, loadErr := textfile.Load(test.Input, s.scratch); loadErr == nil {
			_, err = read(s.Format.Input, input)
		}
		return err
	}
	for _, test := range p.Tests {
		if !test.IsMade() {
			continue
		}
		// gen/ may break its lines as it likes.
		violation, ok := errors.AsType[*values.Violation](complaint(test))
		if ok && !(violation.OfLayout && p.Has(problem.Gen)) && !s.isOnlyGuessedIllegal(test) {
			why[test.Name] = violation
		}
	}
	if len(why) == 0 || slices.ContainsFunc(p.Tests, func(test problem.Test) bool {
		return !test.IsMade() && complaint(test) != nil
	}) {
		return
	}
	p.Tests = slices.DeleteFunc(p.Tests, func(test problem.Test) bool {
		if why[test.Name] != nil {
			p.Notes = append(p.Notes,
				fmt.Sprintf("%s is skipped, as it is no longer legal: %v", test.Input, why[test.Name]))
		}
		return why[test.Name] != nil
	})
}

// isOnlyGuessedIllegal reports a test that the user has answered, and that no sure line rejects.
func (s *Source) isOnlyGuessedIllegal(test problem.Test) bool {
	if !strings.HasPrefix(test.Name, problem.AskedPrefix) {
		return false
	}
	input := s.textOf(test)
	var broken []*syntax.Line
	for m := s.Format.Input; m != nil; m = s.Format.InputWith(broken) {
		_, err := read(m, input)
		violation, _ := errors.AsType[*values.Violation](err)
		if violation == nil || !violation.Fact.Unconfirmed || slices.Contains(broken, violation.Fact) {
			return err == nil
		}
		broken = append(broken, violation.Fact)
	}
	return true
}
