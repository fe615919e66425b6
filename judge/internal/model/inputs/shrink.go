package inputs

import (
	"context"
	"fmt"
	"slices"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/search"
)

// Shrink offers smaller and smaller inputs to fails, until the context ends.
// It works on the generator's draws if it has any, and then on the input's
// structure. It returns a note if it had to make do with a weak method.
func (s *Source) Shrink(ctx context.Context, from Input, fails func(Input) bool) (note string) {
	m, misfit := s.modelOf(ctx, from)
	if from.ByGenerator && from.Kind == Edge && m == nil { // a small input of the same seed may fail too
		from.Seed = 1
	}
	if from.ByGenerator {
		note = s.Generator.Shrink(ctx, from, m != nil, func(input Input) bool {
			failed := fails(input)
			if failed && search.SizeOf(input.Text).CompareLengths(search.SizeOf(from.Text)) < 0 {
				from = input
			}
			return failed
		})
	} else if misfit != nil {
		note = fmt.Sprintf("it is not shrunk, as it does not fit the format: %v", misfit)
	}
	if m == nil {
		return note
	}
	parsed, err := read(m, from.Text)
	if err != nil {
		return note
	}
	search.Shrink(ctx, parsed, func(text []byte) bool {
		input := s.Smaller(from, text)
		legal, _ := s.allows(ctx, input)
		// A sure failure is not traded for a smaller one in doubt.
		if !legal || from.Doubts == nil && input.Doubts != nil || !fails(input) {
			return false
		}
		from = input
		return true
	})
	return ""
}

// Smaller returns a text that was cut from an input, with the same origin and its own doubts.
func (s *Source) Smaller(from Input, text []byte) Input {
	input := Input{
		Kind: from.Kind, Text: blob.Of(slices.Clip(text)), Seed: from.Seed, Shrunk: true, Doubts: from.Doubts,
	}
	if s.Format != nil {
		input.Doubts = s.DoubtsOn(input.Text)
	}
	return input
}

// modelOf returns the model that an input can be shrunk by, or nil. It keeps the invariants that the input has.
func (s *Source) modelOf(ctx context.Context, input Input) (m *meaning.Model, misfit error) {
	if s.Format == nil || input.ByGenerator && s.OnlyGenerates() ||
		input.Doubts == nil && s.HasDoubts() && s.Sure(ctx) == nil {
		return nil, nil // every smaller one would be in doubt
	}
	for _, m := range slices.Compact([]*meaning.Model{s.keepingModel(ctx, s.keptBy(input.Text)), s.Format.Input}) {
		if _, misfit = read(m, input.Text); misfit == nil {
			return m, nil
		}
	}
	return nil, misfit
}
