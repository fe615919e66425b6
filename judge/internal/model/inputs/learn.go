package inputs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/safefile"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/format/values"
)

// rewrite saves format.txt with its lines changed, if it still loads, and then reads it again.
func (s *Source) rewrite(ctx context.Context, change func(lines []string) []string,
	accepts func(*format.Format) error) error {
	text, err := textfile.Read(s.problem.Format)
	if err != nil {
		return err
	}
	changed := strings.Join(change(slices.Collect(strings.Lines(string(text)))), "")
	f, err := format.Load(ctx, s.problem.Format, changed)
	if err == nil && accepts != nil {
		err = accepts(f)
	}
	if err == nil {
		err = safefile.Replace(s.problem.Format, blob.Text(changed))
	}
	if err != nil {
		return err
	}
	return s.Reload(ctx)
}

// AddFact writes a fact after the format's last sure one, and returns its place. It must rule out an illegal input,
// and no stored test.
func (s *Source) AddFact(ctx context.Context, fact string, illegal blob.Blob) (where string, err error) {
	defer func() { // the line was never saved, so its place would mislead
		if mistake, ok := errors.AsType[*syntax.Error](err); ok {
			err = errors.New(mistake.Message)
		}
	}()
	if _, err := s.whole.ParseFact(fact); err != nil {
		return "", err
	}
	line, stored := &syntax.Line{Path: s.problem.Format, Number: s.whole.LastFact().Number + 1}, s.survey().small
	err = s.rewrite(ctx, func(lines []string) []string { return slices.Insert(lines, line.Number-1, fact+"\n") },
		func(f *format.Format) error {
			for _, text := range stored {
				if _, violation := values.Read(f.Input, text); violation != nil {
					return fmt.Errorf("in a stored test, %s", violation.What)
				}
			}
			if reads(f.Input, illegal) {
				return errors.New("this input obeys it")
			}
			return nil
		})
	return line.Where(), err
}

// DropDraft takes out the draft line.
func (s *Source) DropDraft(ctx context.Context) error {
	return s.rewrite(ctx, func(lines []string) []string {
		for _, line := range s.whole.Unconfirmed {
			if line.IsDraft() {
				lines[line.Number-1] = ""
			}
		}
		return lines
	}, nil)
}

// LearnFromTests replaces the bounds and alphabets that the kit guessed by those of the stored tests, and takes out
// the other guesses that they break. The new lines are sure only if the tests are enough. It returns what it changed.
func (s *Source) LearnFromTests(ctx context.Context, areEnough bool) (changes []string, err error) {
	var texts [][]byte
	for _, test := range s.problem.Tests {
		if text, err := textfile.Read(test.Input); err == nil {
			texts = append(texts, text)
		}
	}
	learnt := s.whole.Learn(texts)
	if len(learnt) == 0 {
		return nil, nil
	}
	err = s.rewrite(ctx, func(lines []string) []string {
		for _, line := range s.whole.Unconfirmed {
			if fact, isChanged := learnt[line]; fact != nil {
				fact.Line = &syntax.Line{Unconfirmed: !areEnough, Comment: syntax.Guessed + " from the official tests"}
				if areEnough {
					fact.Line.Comment = "as in the official tests"
				}
				lines[line.Number-1] = fact.Marked() + "\n"
				changes = append(changes, fmt.Sprintf("%s is now %v, in place of the guess %s", line.Where(), fact,
					line.Text))
			} else if isChanged {
				lines[line.Number-1] = ""
				changes = append(changes, fmt.Sprintf("the guess %s was taken out, as a test breaks it", line.Text))
			}
		}
		return lines
	}, nil)
	return changes, err
}
