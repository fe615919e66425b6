package driver

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

// A failure in doubt becomes a verdict if it is found again on an input that is surely legal. It becomes a gap if the
// format is more likely wrong than the solution. Otherwise it stays a suspect.

const (
	sureSeeds = 400
	// This many inputs of each kind are run, to estimate how common a failure is.
	surveyed = 16
)

// sureFailure looks for a failure on an input that rests on no guess. It first tries inputs like those that failed.
func (w Workers) sureFailure(ctx context.Context, like ...referee.Outcome) *referee.Outcome {
	sure := w.Inputs.Sure(ctx)
	if sure == nil || !w.Inputs.HasDoubts() {
		return nil
	}
	var makers []Maker
	for _, o := range like {
		if clamped, ok := w.Inputs.Clamped(ctx, o.Case.From); ok {
			makers = append(makers, func(context.Context) (inputs.Input, error) { return clamped, nil })
		}
	}
	for _, name := range []string{like[0].Case.From.Name, making.Min, making.MaxGreatest, making.MaxRandom} {
		if slices.Contains(sure.Edges(), name) {
			makers = append(makers, func(ctx context.Context) (inputs.Input, error) { return sure.Edge(ctx, name) })
		}
	}
	for seed := range int64(clock.Tries(ctx, sureSeeds)) {
		makers = append(makers, func(ctx context.Context) (inputs.Input, error) {
			input, err := sure.FromFormat(ctx, making.Request{Seed: w.Seed + seed, Style: making.Small})
			input.Guided = true // its seed gives another input from the whole format
			return input, err
		})
	}
	found := w.try(ctx, "trying inputs that rest on no guess", makers, func(t Trial) bool { return !t.Convicts() })
	return found.Failure
}

// usualFailure looks for the same failure on an input that breaks as few invariants as it can, or returns nil.
// It also returns the inputs that passed on the way.
func (w Workers) usualFailure(ctx context.Context, shrunk referee.Outcome) (best *referee.Outcome, passed []blob.Blob) {
	var makers []Maker
	for seed := range int64(inputs.KeptSeeds) {
		makers = append(makers, func(ctx context.Context) (inputs.Input, error) {
			return w.Inputs.FromFormat(ctx, making.Request{Seed: 1 + seed, Style: making.Small})
		})
	}
	stored, random := w.SmallStored(ctx), rand.New(rand.NewPCG(uint64(w.Seed), 45))
	for from := shrunk.Case.From; Editable(from) && !w.Inputs.KeepsInvariants(from.Text) && !clock.IsOver(ctx); {
		// An edit of a stored input breaks few.
		near := w.Inputs.Mended(ctx, from)
		for i := 0; i < 4*surveyed && stored != nil; i++ {
			if input, ok := w.Inputs.Mutate(ctx, stored[i%len(stored)], random, making.Constants{}); ok {
				near = append(near, input)
			}
		}
		for _, input := range near {
			makers = append(makers, func(context.Context) (inputs.Input, error) { return input, nil })
		}
		broken := len(w.Inputs.Broken(from.Text))
		closer := w.try(ctx, "trying inputs that are like the samples", makers, func(t Trial) bool {
			if !t.Failed() && t.Skipped == nil {
				passed = append(passed, t.Input.Text)
			}
			return w.SymptomOf(t.Outcome) != w.SymptomOf(shrunk) || len(w.Inputs.Broken(t.Input.Text)) >= broken
		}).Failure
		if closer == nil {
			break
		}
		best, from, makers = closer, closer.Case.From, nil
	}
	return best, passed
}

// Breaks lists the invariants that a failure's input breaks. Those that fewer passing inputs break come first.
func (h *Hunt) Breaks(failed blob.Blob, passed []blob.Blob) (all []string) {
	harmless := map[string]int{}
	for _, invariant := range h.Inputs.Broken(failed) {
		all = append(all, invariant.Line.Text)
		for _, text := range passed {
			if invariant.IsBrokenBy(text.All()) {
				harmless[invariant.Line.Text]++
			}
		}
	}
	slices.SortStableFunc(all, func(a, b string) int { return harmless[a] - harmless[b] })
	return all
}

// try runs some inputs.
func (w Workers) try(ctx context.Context, name string, makers []Maker, keep func(Trial) bool) Found {
	w.BuildWorkers(ctx)
	found, _ := w.Drive(ctx, Search{
		Name: name, Build: w.Build(), Keep: keep,
		From: List(makers, func(ctx context.Context, make Maker) (inputs.Input, error) { return make(ctx) }),
	})
	return found
}

// blamesFormat reports a failure that most made inputs have, though the stored tests and their nearest edits do not.
// A bug that passes the samples is seldom so common, and a line that was misread is.
func (w Workers) blamesFormat(ctx context.Context, failed referee.Outcome) bool {
	isOfSize := failed.Verdict != verdict.WA && failed.Verdict != verdict.RE && failed.Case.Input.Size() > LargestEdited
	// A right program that answers the input vouches for it.
	if !failed.Doubts.Has(verdict.UnreadLine) && !failed.Doubts.Has(verdict.WrongRule) || isOfSize || failed.Case.HasAnswer {
		return false
	}
	stored, random := w.SmallStored(ctx), rand.New(rand.NewPCG(uint64(w.Seed), 34))
	var made, nudged []Maker
	for i := 0; i < surveyed && stored != nil; i++ {
		made = append(made, func(ctx context.Context) (inputs.Input, error) {
			return w.Inputs.FromFormat(ctx, making.Request{Seed: 8*surveyed + 2*int64(i), Style: making.Small})
		})
		if input, ok := w.Inputs.Nudged(ctx, stored[i%len(stored)], random); ok {
			nudged = append(nudged, func(context.Context) (inputs.Input, error) { return input, nil })
		}
	}
	share := func(makers []Maker) float64 {
		failures := 0
		found := w.try(clock.Share(ctx, 1, 2), "seeing how common it is", makers, func(t Trial) bool {
			if t.Failed() {
				failures++
			}
			return true
		})
		return float64(failures) / float64(max(found.Cases, 1))
	}
	common := share(made)
	return common > 0.5 && share(nudged) < common/2
}
