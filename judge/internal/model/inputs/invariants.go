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
	"example.com/judgekit/judge/internal/format/values"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/verdict"
)

// Where the format is in doubt, an input that keeps the stored tests' invariants is likelier to be legal. So such
// inputs are tried first, and a failure is moved towards them. They never end a search, and never convict.

func reads(m *meaning.Model, text blob.Blob) bool {
	_, err := read(m, text)
	return err == nil
}

func (s *Source) findInvariants() []format.Invariant {
	if known := s.survey(); s.HasDoubts() && known.small != nil && known.rejected == "" {
		return s.whole.Invariants(known.small)
	}
	return nil
}

// keepingModel returns the model that inputs are made from while they keep the invariants, and else the usual one.
func (s *Source) keepingModel(ctx context.Context, invariants []format.Invariant) *meaning.Model {
	if narrow := s.Format.Keeping(ctx, s.whole, invariants); narrow.Input != s.Format.Input &&
		s.survey().model == s.Format.Input {
		return narrow.Input
	}
	return s.survey().model
}

// keptBy returns the invariants that an input obeys.
func (s *Source) keptBy(text blob.Blob) []format.Invariant {
	whole := text.All()
	return slices.DeleteFunc(slices.Clone(s.invariants()), func(i format.Invariant) bool { return i.IsBrokenBy(whole) })
}

// KeepsInvariants reports an input that is like the stored tests in every way that inputs are made to be.
func (s *Source) KeepsInvariants(text blob.Blob) bool {
	return s.invariants() == nil || reads(s.kept(), text)
}

// Broken returns the invariants that an input breaks: the weakest of each family, where the format's bounds allow it.
func (s *Source) Broken(text blob.Blob) (broken []format.Invariant) {
	if s.KeepsInvariants(text) {
		return nil
	}
	whole := text.All()
	for _, i := range s.invariants() {
		if !i.IsBrokenBy(whole) || !s.whole.Fits(s.whole.InputWith(nil, i.Fact)) {
			continue
		} else if last := len(broken) - 1; last >= 0 && broken[last].Family == i.Family {
			broken = broken[:last]
		}
		broken = append(broken, i)
	}
	return broken
}

// Mended returns inputs near one that breaks invariants. The first keeps them all, and each of the others keeps one more.
func (s *Source) Mended(ctx context.Context, from Input) (all []Input) {
	parsed, ok := s.Values(from.Text)
	models := []*meaning.Model{s.kept()}
	for _, i := range s.Broken(from.Text) {
		models = append(models, s.keepingModel(ctx, append(s.keptBy(from.Text), i)))
	}
	for i := 0; ok && i < len(models) && len(models) > 1; i++ {
		if mended, ok := (values.Draft{Model: models[i], Root: parsed.Root}).Repair(ctx); ok {
			all = append(all, s.Smaller(from, mended.Text()))
		}
	}
	return all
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

// guessedBounds returns the invariants that compare a guessed name with another. Its true bound may be just that.
func (s *Source) guessedBounds() []format.Invariant {
	return slices.DeleteFunc(slices.Clone(s.invariants()),
		func(i format.Invariant) bool { return s.guessAt(i.Bounded) == nil })
}

// brokenGuess doubts an input that breaks one of those.
func (s *Source) brokenGuess(text blob.Blob) verdict.Doubts {
	for _, i := range slices.Backward(s.guessedBounds()) {
		if line := s.guessAt(i.Bounded); i.IsBrokenBy(text.All()) {
			return verdict.Doubts{{Kind: verdict.IllegalInput, Line: line,
				Why: fmt.Sprintf("%s is a guess, and every stored test has %s: %s", line.Where(), i.Line.Text, line.Text)}}
		}
	}
	return nil
}

// Unstated returns an invariant that all the stored tests obey, large ones too, and that made inputs break, or "".
func (s *Source) Unstated(ctx context.Context) string {
	for seed := range int64(60) {
		made, _ := s.FromFormat(ctx, making.Request{Seed: -1 - seed, Style: making.Small})
		for _, i := range s.Broken(made.Text) {
			if !slices.ContainsFunc(s.problem.Tests, func(test problem.Test) bool {
				text, err := textfile.Read(test.Input)
				return err == nil && i.IsBrokenBy(text)
			}) {
				return i.Line.Text
			}
		}
	}
	return ""
}

// Rejected says which stored test the format refuses, and why, or is "".
func (s *Source) Rejected() string { return s.survey().rejected }
