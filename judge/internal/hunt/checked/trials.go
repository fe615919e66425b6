package checked

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/hunt/traps"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
)

const (
	storedTrials = 4 // of the smallest, and as many of the largest
	randomTrials = 24
)

// A trial is an input to check on, made when it is first needed.
type trial struct {
	name  string
	large bool
	maker driver.Maker

	once  sync.Once
	input inputs.Input
	err   error
}

// make skips an input that cannot be made, as other runs report that.
func (t *trial) make(ctx context.Context) (inputs.Input, error) {
	t.once.Do(func() {
		if t.input, t.err = t.maker(ctx); t.err != nil {
			t.err = inputs.ErrRefused
		}
		t.input.Name = t.name
	})
	return t.input, t.err
}

// Overflow and overruns show on the largest values, so these edge tests run first, in reverse order.
var firstEdges = []string{making.ManyCases, making.Min, making.MaxRandom, making.MaxGreatest}

// chooseTrials mixes stored, edge and random inputs, so that each kind has its turn if time is short.
func (s *Search) chooseTrials(ctx context.Context, tests []result.Test, withRandom bool) error {
	tests = slices.DeleteFunc(slices.Clone(tests), func(test result.Test) bool {
		return !test.Edge || test.Suspected || traps.Is(test.Name)
	})
	rank := func(test result.Test) int { // the longest input shows a buffer that is too short
		if !slices.ContainsFunc(tests, func(other result.Test) bool { return other.Made > test.Made }) {
			return len(firstEdges)
		}
		return slices.Index(firstEdges, test.Name)
	}
	var edges []*trial
	for _, test := range slices.SortedStableFunc(slices.Values(tests),
		func(a, b result.Test) int { return rank(b) - rank(a) }) {
		edges = append(edges, &trial{name: test.Name, large: test.Name != making.Min,
			maker: func(ctx context.Context) (inputs.Input, error) { return s.Inputs.Edge(ctx, test.Name) }})
	}
	small, large := s.stored(ctx)
	large = slices.Concat(edges[:min(len(edges), 2)], large, edges[min(len(edges), 2):])

	if s.Inputs.MakerName() != "" && withRandom {
		if err := s.Inputs.Prepare(ctx, 1); err != nil {
			return err
		}
		for i := range int64(clock.Sample(ctx, randomTrials)) {
			seed := 1 + 3*i // later seeds give larger inputs
			small = append(small,
				&trial{name: fmt.Sprint("seed ", seed), maker: func(ctx context.Context) (inputs.Input, error) {
					made, err := s.Inputs.Small(ctx, seed, 1)
					return append(made, inputs.Input{})[0], err
				}})
		}
	}
	for len(small)+len(large) > 0 {
		few, one := min(len(small), 3), min(len(large), 1)
		s.trials, small, large = slices.Concat(s.trials, small[:few], large[:one]), small[few:], large[one:]
	}
	return nil
}

// stored returns the smallest and the largest stored tests. Generated ones count as the largest.
func (s *Search) stored(ctx context.Context) (small, large []*trial) {
	// The stored answer is left out, since the input may be shrunk or split.
	tests := slices.DeleteFunc(s.Referee.Problem.TestsBySize(), func(test problem.Test) bool {
		return test.Rules.AddsInput()
	})
	if len(tests) > 2*storedTrials {
		tests = slices.Delete(tests, storedTrials, len(tests)-storedTrials)
	}
	for _, test := range tests {
		t := &trial{name: test.Name, large: test.Size() > problem.LargeInput,
			maker: func(ctx context.Context) (inputs.Input, error) {
				return s.Inputs.OfTest(ctx, test)
			}}
		if t.large {
			large = append(large, t)
		} else {
			small = append(small, t)
		}
	}
	return small, large
}
