package suite

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/run/helpers"
	"example.com/judgekit/judge/internal/run/referee"
)

func (s *Suite) inputsOf(ctx context.Context, dir string) (*helpers.Inputs, error) {
	p, err := problem.Load(dir, problem.Overrides{})
	if err != nil && !errors.Is(err, problem.ErrNoSolution) {
		return nil, err
	}
	return s.open(ctx, &referee.Referee{Builder: s.Builder, Problem: p})
}

func (s *Suite) open(ctx context.Context, r *referee.Referee) (*helpers.Inputs, error) {
	in, err := helpers.Open(ctx, r)
	if err == nil && s.Subtask != "" {
		err = in.HoldTo(ctx, s.Subtask)
	}
	return in, err
}

// Complaints says what is wrong with an input for a problem, as far as that can be told.
func (s *Suite) Complaints(ctx context.Context, dir string, input blob.Blob) []string {
	if source, err := s.inputsOf(ctx, dir); err == nil {
		if complaint, _ := source.Validate(ctx, inputs.Input{Text: input}); complaint != "" {
			return []string{source.ValidatorName() + " refuses it: " + complaint}
		}
	}
	return nil
}

// Generate does the work of judge gen, which needs no solution.
func (s *Suite) Generate(ctx context.Context, dir string,
	seed int64, size string, arguments []string) (blob.Blob, error) {
	source, err := s.inputsOf(ctx, dir)
	if err != nil {
		return blob.Blob{}, err
	}
	var input inputs.Input
	switch {
	case source.MakerName() == "":
		err = fmt.Errorf("%s: nothing says what an input looks like; write %s, or gen/main.go", dir, problem.FormatName)
	case size == making.Small && source.Generator != nil:
		input, err = source.Make(ctx, append([]string{strconv.FormatInt(seed, 10)}, arguments...))
	case size == making.Max && source.HasOwnLarge():
		input, err = source.Make(ctx, append([]string{strconv.FormatInt(seed, 10), size}, arguments...))
	default:
		input, err = source.FromFormat(ctx, making.Request{Seed: seed, Style: size, Pins: arguments})
	}
	return input.Text, err
}
