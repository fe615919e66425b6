package driver

import (
	"context"
	"fmt"
	"sync/atomic"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/search"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

// Again runs a smaller input, and returns its failure if that is the one being shrunk, or else nil.
type Again func(context.Context, inputs.Input) *referee.Outcome

// Minimize returns the smallest legal input found that fails again, and a note if it may not be the smallest there is.
func (h *Hunt) Minimize(ctx context.Context, best referee.Outcome, again Again) (_ referee.Outcome, note string) {
	ctx, stop := clock.Spend(ctx, 0)
	defer stop()
	size, tokens := search.SizeOf(best.Case.Input), new(atomic.Int64)
	tokens.Store(int64(size.Tokens))
	defer h.watch(func() string {
		return fmt.Sprintf("shrinking: %s; Ctrl-C keeps the best so far", units.Plural(tokens.Load(), "token"))
	})()
	known := map[string]bool{best.Case.Input.Hash(): true}
	fails := func(input inputs.Input) bool {
		hash := input.Text.Hash()
		if failed, isKnown := known[hash]; isKnown {
			return failed
		}
		outcome := again(ctx, input)
		known[hash] = outcome != nil && h.IsLegal(ctx, input)
		if smaller := search.SizeOf(input.Text); known[hash] && smaller.CompareLengths(size) <= 0 {
			best, size = *outcome, smaller
			tokens.Store(int64(size.Tokens))
		}
		return known[hash]
	}
	// The case that failed is tried alone, as the others seldom matter.
	if from := best.Case.From; best.Kind == "" {
		if failed := h.Referee.LocateCase(ctx, h.Solution, best); failed != nil {
			alone := h.Inputs.Smaller(from, h.Inputs.Cases(from.Text).Alone(failed.Number))
			if from.Doubts != nil || alone.Doubts == nil {
				fails(alone)
			}
		}
	}
	if note = h.Inputs.Shrink(ctx, best.Case.From, fails); note == "" && ctx.Err() != nil {
		note = "shrinking stopped early; --shrink 30s, on judge stress or judge shrink, may find a smaller one"
	}
	return best, note
}

// IsLegal reports that the format or the validator takes an input.
func (h *Hunt) IsLegal(ctx context.Context, input inputs.Input) bool {
	complaint, err := h.Inputs.Validate(ctx, input)
	return err == nil && complaint == ""
}

// shrink returns a failure that a real process has shown, on an input of at least floor bytes. A wrong answer is
// shrunk in the workers, which is much quicker. If a real process then passes the result, it is shrunk again with
// real processes.
func (w Workers) shrink(ctx context.Context, first referee.Outcome, floor int64) (referee.Outcome, string) {
	w.BuildWorkers(ctx)
	kind := w.SymptomOf(first)
	confirm := func(ctx context.Context, t Trial) *referee.Outcome {
		if w.Decide(ctx, &t, false); w.SymptomOf(t.Outcome) != kind || first.Convicts() && !t.Convicts() {
			return nil
		}
		return &t.Outcome
	}
	screened := func(ctx context.Context, input inputs.Input) Trial {
		trials := []Trial{{Input: input}}
		w.screen(ctx, trials)
		return trials[0]
	}
	minimize := func(again Again) (referee.Outcome, string) {
		return w.Minimize(ctx, first, func(ctx context.Context, input inputs.Input) *referee.Outcome {
			if input.Text.Size() < floor {
				return nil
			}
			return again(ctx, input)
		})
	}
	if first.Verdict == verdict.WA && w.checker == nil {
		best, note := minimize(func(ctx context.Context, input inputs.Input) *referee.Outcome {
			t := screened(ctx, input)
			if !t.output.isFinished() || !t.answer.isGiven && w.right != nil {
				return confirm(ctx, t)
			}
			c, err := w.caseOf(ctx, &t)
			if passed, _ := w.passes(ctx, c, t.output); passed || err != nil || t.Skipped != nil {
				return nil
			}
			return &referee.Outcome{Case: c}
		})
		if best.Failed() {
			return best, note
		} else if confirmed := confirm(context.WithoutCancel(ctx), Trial{Input: best.Case.From}); confirmed != nil {
			return *confirmed, note
		}
	}
	return minimize(func(ctx context.Context, input inputs.Input) *referee.Outcome {
		return confirm(ctx, screened(ctx, input))
	})
}
