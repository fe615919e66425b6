package driver

import (
	"context"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/hunt/traps"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/helpers"
	"example.com/judgekit/judge/internal/run/referee"
)

// A Hunt is the searches on one solution, and what they share.
type Hunt struct {
	Referee  *referee.Referee
	Inputs   *helpers.Inputs
	Solution *referee.Solution
	Progress func(status string)
	Seed     int64 // the first

	tracing       sync.Once
	traced        *explore.Traced
	wasTracingCut bool // the search ended before the build
}

// New starts a hunt, which must be closed.
func New(r *referee.Referee, in *helpers.Inputs, solution *referee.Solution, progress func(string)) *Hunt {
	return &Hunt{Referee: r, Inputs: in, Solution: solution, Progress: progress, Seed: 1}
}

// Close stops the traced build's worker.
func (h *Hunt) Close() {
	if h.tracing.Do(func() {}); h.traced != nil {
		h.traced.Close()
	}
}

func (h *Hunt) timeLimit() time.Duration {
	return h.Referee.Limits(h.Solution.Program).CPU
}

// watch keeps the line of progress up to date.
func (h *Hunt) watch(status func() string) (stop func()) {
	ticker, stopping := time.NewTicker(100*time.Millisecond), make(chan struct{})
	go func() {
		for {
			select {
			case <-ticker.C:
				h.Progress(status())
			case <-stopping:
				return
			}
		}
	}()
	return func() { stopping <- struct{}{} }
}

// Constants returns those of the solution's source.
func (h *Hunt) Constants() making.Constants {
	return explore.ConstantsOf(h.Solution.Program)
}

// Traced returns the traced build, which the first call makes.
func (h *Hunt) Traced(ctx context.Context) *explore.Traced {
	h.tracing.Do(func() {
		h.traced = explore.Build(ctx, h.Referee, h.Solution.Program, h.SmallStored(ctx)...)
		h.wasTracingCut = ctx.Err() != nil
	})
	return h.traced
}

// TracingGaps returns a gap if a search wanted a traced build that did not work. Call it after the searches.
func (h *Hunt) TracingGaps() []result.Gap {
	h.tracing.Do(func() {})
	if h.traced == nil || h.traced.Untraced == "" || h.wasTracingCut || h.Solution.Tools().Tracer == nil {
		return nil
	}
	return []result.Gap{{
		Kind: result.ChecksGap, Reason: "The search was not guided by the solution, as " + h.traced.Untraced + ".",
		Advice: "Try another version of the compiler.",
	}}
}

// Features lists what the traced build did in a trial, and what its input is like.
func (h *Hunt) Features(t Trial) []explore.Feature {
	return append(h.traced.Features(t.Traced), explore.FeaturesOf(h.Inputs.Source, t.Input)...)
}

// Tracing is the build that only traces. It gives up a run that takes longer than timeout.
func (h *Hunt) Tracing(ctx context.Context, timeout time.Duration) Build {
	traced := h.Traced(ctx)
	return Build{Screen: func(ctx context.Context, trials []Trial) int {
		var texts []blob.Blob
		for _, t := range trials {
			texts = append(texts, t.Input.Text)
		}
		runs := traced.Run(ctx, timeout, texts...)
		for i, run := range runs {
			trials[i].Traced = run
		}
		return len(runs)
	}}
}

// Plain is the build that the site makes, as a process. With no solver, no answer is sought.
func (h *Hunt) Plain(solve referee.Solver) Build {
	return Build{Run: func(ctx context.Context, t *Trial) error {
		c, err := h.Referee.CaseOf(ctx, t.Input, solve)
		if c.Fault != nil && c.Fault.IsIllegal {
			t.Skipped = inputs.ErrRefused
		} else if err == nil {
			t.Outcome, err = h.Referee.Judge(ctx, h.Solution, c)
			traps.Explain(t.Input.Name, &t.Decision)
			h.weighCost(ctx, &t.Outcome)
		}
		return err
	}}
}

// Timing is like Plain, but checks only the limits and not the output.
func (h *Hunt) Timing() Build {
	return Build{Run: func(ctx context.Context, t *Trial) (err error) {
		t.Outcome, err = h.Referee.Keeps(ctx, h.Solution, t.Input)
		traps.Explain(t.Input.Name, &t.Decision)
		h.weighCost(ctx, &t.Outcome)
		return err
	}}
}
