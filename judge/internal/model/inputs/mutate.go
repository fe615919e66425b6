package inputs

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/search"
	"example.com/judgekit/judge/internal/format/values"
	"example.com/judgekit/judge/internal/model/verdict"
)

// Values returns an input's, if the format reads it.
func (s *Source) Values(input blob.Blob) (parsed values.Input, ok bool) {
	if s.Format == nil {
		return parsed, false
	}
	parsed, err := read(s.survey().model, input)
	return parsed, err == nil
}

// OfValues returns the input that has some values, if validate/ takes it.
func (s *Source) OfValues(ctx context.Context, made values.Input) (Input, bool) {
	input := Input{Kind: Small, Text: blob.Of(made.Text()), Scale: making.ScaleOfInput(made), Guided: true}
	input.Doubts = s.weigh(made, input.Text)
	allowed, _ := s.allows(ctx, input)
	return input, allowed
}

// OfMix makes a mix at a scale from 0 to 1. No brute force is to answer it.
func (s *Source) OfMix(ctx context.Context, mix making.Mix, power float64) (Input, error) {
	made, err := mix.Make(ctx, power)
	if err != nil {
		return Input{}, fmt.Errorf("%w: %w", ErrRefused, err)
	}
	input := Input{Kind: Edge, Name: mix.String(), Text: blob.Of(made.Text()), Sizes: made.Sizes(), Mix: &mix}
	input.Doubts = s.weigh(made, input.Text)
	if allowed, _ := s.allows(ctx, input); !allowed {
		return input, ErrRefused
	}
	return input, nil
}

// eitherModel keeps the invariants half of the time.
func (s *Source) eitherModel(random *rand.Rand) *meaning.Model {
	if s.kept() != s.survey().model && random.IntN(2) == 0 {
		return s.kept()
	}
	return s.survey().model
}

// Random makes a small input of a scale. It has one case, where the bounds allow.
func (s *Source) Random(ctx context.Context, scale making.Scale, random *rand.Rand) (Input, bool) {
	if s.Generator != nil {
		made, err := s.Generator.Small(ctx, 1+random.Int64N(1<<20), 1)
		return append(made, Input{})[0], err == nil
	}
	made, err := making.MakeSmall(ctx, s.eitherModel(random), scale, random)
	if err != nil {
		return Input{}, false
	} else if cases := made.Cases(); cases != nil && cases.Len() > 1 {
		if alone, ok := s.Values(blob.Of(cases.Alone(1))); ok {
			made = alone
		}
	}
	return s.OfValues(ctx, made)
}

// Mutate returns an input that is a few edits away from another.
func (s *Source) Mutate(ctx context.Context, from Input, random *rand.Rand, constants making.Constants) (Input, bool) {
	if s.Format == nil {
		input := Input{Kind: Small, Scale: making.Scale{Size: 8, Magnitude: 2}, Guided: true}
		input.Text = blob.Of(changeToken(from.Text.All(), random, constants))
		if s.Validator == nil {
			input.Doubts = verdict.Doubted(verdict.IllegalInput,
				"there is no format.txt, so this is a stored input with a value changed, and may not be legal")
		}
		allowed, _ := s.allows(ctx, input)
		return input, allowed
	}
	parsed, ok := s.Values(from.Text)
	if ok {
		parsed.Model = s.eitherModel(random)
		parsed, ok = search.Mutate(ctx, parsed, random, constants)
	}
	if !ok {
		return Input{}, false
	}
	return s.OfValues(ctx, parsed)
}

var token = regexp.MustCompile(`\S+`)

// changeToken needs no layout. It spares a number that could count the lines or the values of a line.
func changeToken(text []byte, random *rand.Rand, constants making.Constants) []byte {
	lines := bytes.Split(bytes.TrimSpace(text), []byte("\n"))
	counts := []int64{int64(len(lines) - 1), int64(len(lines))}
	for _, line := range lines[1:] {
		counts = append(counts, int64(len(bytes.Fields(line))), int64(len(line)))
	}
	all := token.FindAllIndex(text, -1)
	if all == nil {
		return text
	}
	at, other := all[random.IntN(len(all))], all[random.IntN(len(all))]
	changed := slices.Clone(text[at[0]:at[1]])
	if n, err := strconv.ParseInt(string(changed), 10, 63); err != nil {
		changed[random.IntN(len(changed))] = changed[random.IntN(len(changed))]
	} else if len(lines) == 1 || at[0] > len(lines[0]) || !slices.Contains(counts, n) {
		like, _ := strconv.ParseInt(string(text[other[0]:other[1]]), 10, 63)
		choices := append([]int64{1, n + 1, max(n-1, min(n, 1)), like, 1 + random.Int64N(9)}, constants.Numbers...)
		changed = strconv.AppendInt(nil, choices[random.IntN(len(choices))], 10)
	}
	return slices.Concat(text[:at[0]], changed, text[at[1]:])
}
