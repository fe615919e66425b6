package driver

import (
	"context"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/tools/worker"
)

// To audit a worker is to run its input as a real process too. The first seeds are audited while that costs little,
// and a falling share of the later ones.
const (
	auditedFirst = 16
	auditingTime = 250 * time.Millisecond
	auditEvery   = 1000
)

func (w Workers) isAudited(ctx context.Context, input inputs.Input) bool {
	index := max(input.Seed, -input.Seed) - w.Seed
	isCheap := time.Duration(w.auditing.Load()) < auditingTime
	return !input.Guided && (isCheap && (index < int64(clock.Sample(ctx, auditedFirst)) || index == 32 || index%auditEvery == 0) ||
		index == 256 || index%(10*auditEvery) == 0)
}

// Decide gives a trial the outcome of a real process, unless the workers pass it and it is not audited.
func (w Workers) Decide(ctx context.Context, t *Trial, isAudited bool) error {
	c, err := w.caseOf(ctx, t)
	if err != nil || t.Skipped != nil {
		return err
	}
	if !isAudited {
		if passed, err := w.passes(ctx, c, t.output); passed || err != nil {
			return err
		}
	}
	defer func(began time.Time) { w.auditing.Add(int64(time.Since(began))) }(time.Now())
	outcome, err := w.confirm(ctx, c, t.output)
	isTrusted := true
	if err == nil && (isAudited || outcome.Failed() || t.output.isGiven) {
		isTrusted, err = w.audit(ctx, t, outcome)
	}
	if isTrusted && err == nil {
		t.Outcome = outcome
	}
	return err
}

// confirm runs the solution as a real process. If that passes with another
// output than the worker's, the output may vary, so it is run again.
func (w Workers) confirm(ctx context.Context, c referee.Case, r reply) (referee.Outcome, error) {
	outcome, err := w.Referee.Judge(ctx, w.Solution, c)
	if err != nil || outcome.Failed() || !r.isGiven || agrees(r.Reply, outcome) {
		return outcome, err
	}
	if outcome = w.rerun(clock.Within(ctx, 2*time.Second), outcome, mostReruns); outcome.Failed() || !r.isFinished() {
		return outcome, nil
	}
	// No process failed. A worker that is wrong each time is at fault itself; one
	// that is wrong only now and then has shown a rare wrong answer.
	seen := outcome
	seen.Output = blob.Of(r.Output)
	if seen.Decision, err = w.Referee.Check(ctx, c, seen.Output); err != nil || !seen.Failed() {
		return outcome, err
	}
	again := w.solution.Ask(ctx, slices.Repeat(requestsOf([]Trial{{Input: c.From}}), mostReruns)...)
	if !slices.ContainsFunc(again, func(r worker.Reply) bool { return agrees(r, outcome) }) {
		return outcome, nil
	}
	seen.Kind, seen.Doubts = result.Unstable, verdict.Doubted(verdict.Harmless,
		"its output varies between runs; this one came from a worker, and no real process repeated it")
	return seen, nil
}

// A rare failure needs many reruns: Go's order for a map of two keys changes in only one run of eight.
const mostReruns = 60

// rerun runs a case until its verdict changes, and then returns the run that failed.
func (h *Hunt) rerun(ctx context.Context, first referee.Outcome, most int) referee.Outcome {
	ctx, stop := clock.Spend(ctx, clock.Forever)
	defer stop()
	for runs := 0; runs < most && !clock.IsOver(ctx); runs++ {
		again, err := h.Referee.Judge(ctx, h.Solution, first.Case)
		if err != nil {
			break
		} else if again.Failed() == first.Failed() {
			continue
		} else if again.Failed() {
			first = again
		}
		first.AddHint(
			"its output varies between runs, and is sometimes right; look for map order, or memory that is not set")
		break
	}
	return first
}

// audit checks each worker against its real program, and drops one that differs.
// It reports whether the input and the answer can be trusted.
func (w Workers) audit(ctx context.Context, t *Trial, real referee.Outcome) (isTrusted bool, err error) {
	if t.Input.Audit != nil {
		if agrees, err := t.Input.Audit(ctx); !agrees || err != nil {
			return false, err
		}
	}
	if t.answer.isFinished() {
		unscreened := Trial{Input: t.Input}
		c, err := w.caseOf(ctx, &unscreened)
		if t.Skipped = unscreened.Skipped; err != nil || t.Skipped != nil {
			return false, err
		} else if !compare.Identical(c.Answer, real.Case.Answer) {
			w.right.Disagreed(t.Input.Seed)
			return false, nil
		}
	}
	if t.output.isGiven && !real.Failed() && !agrees(t.output.Reply, real) {
		w.solution.Disagreed(t.Input.Seed)
	}
	return true, nil
}

// agrees reports whether a worker did what a real run that passed did.
func agrees(reply worker.Reply, passed referee.Outcome) bool {
	return reply.Ending == worker.Finished && compare.Identical(blob.Of(reply.Output), passed.Output)
}
