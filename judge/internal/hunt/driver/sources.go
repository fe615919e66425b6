package driver

import (
	"context"
	"errors"

	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/model/inputs"
)

// A Maker makes one input, on the slot that is to run it.
type Maker func(context.Context) (inputs.Input, error)

// Each is a source that calls next until it returns nil. An input that the format cannot make is skipped.
func Each(next func() Maker) Source {
	return func(int) func(context.Context) ([]Trial, error) {
		make := next()
		if make == nil {
			return nil
		}
		return func(ctx context.Context) ([]Trial, error) {
			input, err := make(ctx)
			if errors.Is(err, inputs.ErrRefused) || making.CannotMake(err) {
				return []Trial{{Input: input, Skipped: err}}, nil
			}
			return []Trial{{Input: input}}, err
		}
	}
}

// List gives an input for each item.
func List[T any](items []T, make func(context.Context, T) (inputs.Input, error)) Source {
	return Each(func() Maker {
		if len(items) == 0 {
			return nil
		}
		item := items[0]
		items = items[1:]
		return func(ctx context.Context) (inputs.Input, error) { return make(ctx, item) }
	})
}

// Given gives inputs that have been made.
func Given(made ...inputs.Input) Source {
	return List(made, func(_ context.Context, input inputs.Input) (inputs.Input, error) { return input, nil })
}

// Seeds gives the small inputs of the seeds from one up to another.
func Seeds(source *inputs.Source, next, end int64) Source {
	return func(count int) func(context.Context) ([]Trial, error) {
		from, to := next, min(next+int64(count), end)
		if next = to; from >= to {
			return nil
		}
		return func(ctx context.Context) (all []Trial, err error) {
			for seed := from; seed < to && err == nil; seed = from + int64(len(all)) {
				var made []inputs.Input
				made, err = source.Small(ctx, seed, to-seed)
				all = append(all, trialsOf(made)...)
			}
			return all, err
		}
	}
}

func trialsOf(made []inputs.Input) (all []Trial) {
	for _, input := range made {
		all = append(all, Trial{Input: input})
	}
	return all
}

// Edits gives what an explorer proposes.
func Edits(ctx context.Context, explorer *explore.Explorer) Source {
	return func(count int) func(context.Context) ([]Trial, error) {
		all := trialsOf(explorer.Propose(ctx, count))
		if all == nil {
			return nil
		}
		return func(context.Context) ([]Trial, error) { return all, nil }
	}
}

// Explorer returns one that starts from some inputs, and knows the solution's constants.
func (h *Hunt) Explorer(from []inputs.Input, accepts func(inputs.Input) bool) *explore.Explorer {
	return explore.New(h.Inputs.Source, h.Constants(), h.Seed, from, accepts)
}

// LargestEdited bounds an input that is edited value by value.
const LargestEdited = 2 << 10

// Editable reports whether an input is within that bound.
func Editable(input inputs.Input) bool { return input.Text.Size() <= LargestEdited }

// SmallStored returns the stored inputs that are within it, the smallest first.
func (h *Hunt) SmallStored(ctx context.Context) (all []inputs.Input) {
	for _, test := range h.Referee.Problem.TestsBySize() {
		if test.Size() > LargestEdited {
			break
		} else if input, err := h.Inputs.OfTest(ctx, test); err == nil {
			all = append(all, input)
		}
	}
	return all
}
