package inputs

import (
	"context"
	"fmt"
	"slices"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/verdict"
)

// An Invariant is a fact that every stored test obeys, and that the format does not state. It never convicts.
type Invariant struct {
	format.Candidate
	model *meaning.Model // the format's, with the fact
}

type invariants struct {
	all      []Invariant
	together *meaning.Model // the format's, with them all; nil if they do not resolve
}

func reads(m *meaning.Model, text blob.Blob) bool {
	_, err := read(m, text)
	return err == nil
}

// findInvariants tries the format's candidates on the small stored tests: all, or those on the names that have a guess.
func (s *Source) findInvariants(guessAt func(name string) *syntax.Line) (found invariants) {
	known := s.survey()
	if known.small == nil || known.rejected != "" {
		return found
	}
	var facts []*syntax.Fact
	for _, c := range s.Format.Candidates() {
		if guessAt != nil && guessAt(c.Bounded) == nil {
			continue
		}
		m := s.Format.InputWith(nil, c.Fact)
		if m != nil && !slices.ContainsFunc(known.small, func(text blob.Blob) bool { return !reads(m, text) }) {
			found.all, facts = append(found.all, Invariant{c, m}), append(facts, c.Fact)
		}
	}
	found.together = s.Format.InputWith(nil, facts...)
	return found
}

// brokenBy returns those that an input breaks.
func (found invariants) brokenBy(text blob.Blob) []Invariant {
	if found.all == nil || found.together != nil && reads(found.together, text) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(found.all), func(i Invariant) bool { return reads(i.model, text) })
}

// guessAt returns the line that guesses a bound of a name, or nil.
func (s *Source) guessAt(name string) *syntax.Line {
	for _, assumption := range s.survey().assumptions {
		if slices.ContainsFunc(assumption.Limits, func(l format.Limit) bool { return l.Name == name && !l.OfKind }) {
			return assumption.Line
		}
	}
	return nil
}

// brokenGuess doubts an input in which a guessed name compares with another as in no stored test. The true bound may
// be just that.
func (s *Source) brokenGuess(text blob.Blob) verdict.Doubts {
	broken := s.guessedBounds().brokenBy(text)
	if len(broken) == 0 {
		return nil
	}
	weakest := broken[len(broken)-1]
	line := s.guessAt(weakest.Bounded)
	return verdict.Doubts{{Kind: verdict.IllegalInput, Line: line,
		Why: fmt.Sprintf("%s is a guess, and every stored test has %s: %s", line.Where(), weakest.Line.Text, line.Text)}}
}

// Unstated returns an invariant that all the stored tests obey, large ones too, and that made inputs break, or "".
func (s *Source) Unstated(ctx context.Context) string {
	for seed := range int64(60) {
		made, _ := s.FromFormat(ctx, making.Request{Seed: seed, Style: making.Small})
		for _, i := range s.invariants().brokenBy(made.Text) {
			if !slices.ContainsFunc(s.problem.Tests, func(test problem.Test) bool {
				text, err := textfile.Load(test.Input, s.scratch)
				return err == nil && !reads(i.model, text)
			}) {
				return i.Line.Text
			}
		}
	}
	return ""
}

// TakesAll reports that the format reads every stored test.
func (s *Source) TakesAll() bool { return s.survey().rejected == "" }
