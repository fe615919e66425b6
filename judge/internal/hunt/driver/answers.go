package driver

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/tools/worker"
)

// errSkipped marks an input that the right program could not answer. It is skipped, and is no error.
var errSkipped = errors.New("the input is skipped")

// caseOf gives a trial its answer: the worker's if there is one, and else a real process's.
func (w Workers) caseOf(ctx context.Context, t *Trial) (referee.Case, error) {
	var solve referee.Solver
	if w.right != nil {
		solve = func(ctx context.Context, right *build.Program, timeout time.Duration, c referee.Case) (blob.Blob, error) {
			return w.solve(ctx, t.replies, right, timeout, c)
		}
	}
	c, err := w.Referee.CaseOf(ctx, t.Input, solve)
	if c.Fault != nil {
		w.reach.skip(t.Input, c.Fault)
		t.Skipped = errSkipped
	}
	return c, err
}

func (w Workers) solve(ctx context.Context, r replies, right *build.Program,
	timeout time.Duration, c referee.Case) (blob.Blob, error) {
	scale, isInDoubt := c.From.Scale, c.From.Doubts != nil
	switch known := w.Skipped(); {
	case r.isLate:
		return blob.Blob{}, w.Referee.TooSlow(right, "is too slow for it")
	case r.answer.isGiven && r.answer.ExitCode == problem.IllegalCode:
		return blob.Blob{}, &referee.HelperError{IsIllegal: true}
	case r.answer.isFinished():
		w.reach.record(scale, asWorker, r.answer.Elapsed)
		return blob.Of(r.answer.Output), nil
	case r.answer.isGiven && isInDoubt && known.Crashed >= confirmedCrashes:
		who := w.Referee.NameOf(right)
		return blob.Blob{}, &referee.HelperError{Who: who, What: strings.TrimPrefix(known.How, who+" ")}
	case !scale.IsTiny() || isInDoubt:
		timeout = w.reach.timeout(scale, asProcess, min(timeout, referee.TrialTimeout))
	}
	answer, took, err := w.Referee.Solve(ctx, right, timeout, c)
	if err == nil {
		w.reach.record(scale, asProcess, took)
	}
	return answer, err
}

// Once real processes have crashed on this many inputs in doubt, a worker's crash is believed.
const confirmedCrashes = 3

// passes checks a worker's output, through the checker's own worker if it has one.
func (w Workers) passes(ctx context.Context, c referee.Case, r reply) (bool, error) {
	if !r.isFinished() {
		return false, nil
	} else if w.checkerAccepts(ctx, c, r.Output) {
		return !w.Referee.HoldToRules(c, blob.Of(r.Output), verdict.Decision{Verdict: verdict.AC}).Failed(), nil
	}
	decision, err := w.Referee.Check(ctx, c, blob.Of(r.Output))
	return !decision.Failed(), err
}

func (w Workers) checkerAccepts(ctx context.Context, c referee.Case, output []byte) bool {
	input, _ := c.Input.Bytes()
	answer, isSmall := c.Answer.Bytes()
	if !isSmall || !w.checker.HasWorker() || c.LimitsOnly {
		return false
	}
	names := referee.CheckerFiles{Input: "input", Output: "output", Answer: "answer", FeedbackDir: "."}
	request := worker.Request{
		Arguments: w.Referee.CheckerArguments(c, names),
		Files: []worker.File{{Name: names.Input, Content: input},
			{Name: names.Output, Content: output}, {Name: names.Answer, Content: answer}},
	}
	protocol := w.Referee.Protocol()
	if protocol.OutputOnStdin {
		request.Input = output
	}
	return slices.ContainsFunc(w.checker.Ask(ctx, request), func(said worker.Reply) bool {
		return protocol.Accepts(said.ExitCode, said.Stderr) && (said.Ending == worker.Finished || said.ExitCode != 0)
	})
}
