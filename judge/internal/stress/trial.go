package stress

import (
	"context"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/inputs"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict/compare"
	"example.com/judgekit/tools/worker"
)

// A trial is an input, with what the workers made of it.
type trial struct {
	input          inputs.Input
	answer, output *worker.Reply // nil where no worker answered
}

// screen has the workers answer a batch. It drops the inputs that a worker
// left for lack of time.
func (s *session) screen(ctx context.Context, batch ...inputs.Input) []trial {
	trials, requests := make([]trial, len(batch)), make([]worker.Request, 0, len(batch))
	for i, input := range batch {
		trials[i].input = input
		if text, small := input.Text.Bytes(); small && len(requests) == i {
			requests = append(requests, worker.Request{Input: text})
		}
	}
	if answers := s.oracle.Ask(ctx, requests...); len(answers) > 0 {
		trials, requests = trials[:len(answers)], requests[:len(answers)]
		for i := range answers {
			if answers[i].Ending == worker.Finished {
				trials[i].answer = &answers[i]
			}
		}
	}
	if outputs := s.solution.Ask(ctx, requests...); len(outputs) > 0 {
		trials = trials[:len(outputs)]
		for i, output := range outputs {
			if limits := s.solution.Limits; output.Ending != worker.Abandoned && output.Elapsed < limits.CPU/2 && units.Size(len(output.Output)) <= limits.Output {
				trials[i].output = &outputs[i]
			}
		}
	}
	return trials
}

// decide returns a trial's confirmed failure, or nil. A pass by the workers
// stands unless audited is set.
func (s *session) decide(ctx context.Context, t trial, audited bool) (*referee.Outcome, error) {
	c := referee.Case{Input: t.input.Text, Doubt: t.input.Doubt, HasAnswer: s.oracle != nil, ByHelper: !s.plan.Exact, NoAnswer: "no answer",
		LimitsOnly: s.oracle == nil && !s.checkerAlone && !s.referee.Problem.Has(problem.Interact)}
	var err error
	if t.answer != nil {
		c.Answer = blob.Of(t.answer.Output)
		s.reach.record(t.input.Scale, t.answer.Elapsed)
	} else if c.HasAnswer {
		if c.Answer, err = s.answer(ctx, t.input); err != nil {
			return nil, err
		}
	}
	if t.output != nil && !audited {
		if passed, err := s.passes(ctx, c, t.output); passed || err != nil {
			return nil, err
		}
	}
	outcome, err := s.confirm(ctx, c, t)
	if err != nil || !audited && outcome.Failure() == nil && t.output == nil {
		return nil, err
	}
	if trusted, err := s.audit(ctx, t, outcome); !trusted || err != nil || outcome.Failure() == nil {
		return nil, err
	}
	return &outcome, nil
}

// passes checks a worker's output, through the checker's own worker if it has one.
func (s *session) passes(ctx context.Context, c referee.Case, reply *worker.Reply) (bool, error) {
	if reply.Ending != worker.Finished {
		return false, nil
	}
	if answer, small := c.Answer.Bytes(); small && s.checker.HasWorker() && !c.LimitsOnly {
		input, _ := c.Input.Bytes()
		request := worker.Request{
			Arguments: s.referee.CheckerArguments(c, referee.CheckerFiles{Input: "input", Output: "output", Answer: "answer", FeedbackDir: "."}),
			Files:     []worker.File{{Name: "input", Content: input}, {Name: "output", Content: reply.Output}, {Name: "answer", Content: answer}},
		}
		protocol := s.referee.Protocol()
		if protocol.OutputOnStdin {
			request.Input = reply.Output
		}
		for _, said := range s.checker.Ask(ctx, request) {
			if protocol.Accepts(said.ExitCode, said.Stderr) && (said.Ending == worker.Finished || said.ExitCode != 0) {
				return true, nil
			}
		}
	}
	decision, err := s.referee.Check(ctx, c, blob.Of(reply.Output))
	return !decision.Verdict.Against(), err
}

// confirm runs the solution as a real process. If that passes with another
// output than the worker's, the output may vary, so it is run again.
func (s *session) confirm(ctx context.Context, c referee.Case, t trial) (referee.Outcome, error) {
	outcome, err := s.referee.Judge(ctx, s.judged, c)
	if err != nil || outcome.Failure() != nil || t.output == nil || agrees(t.output, outcome) {
		return outcome, err
	}
	outcome, err = s.rerun(ctx, outcome, 2*time.Second)
	if err != nil || outcome.Failure() != nil || t.output.Ending != worker.Finished {
		return outcome, err
	}
	// No process failed. A worker that is wrong each time is at fault itself; one
	// that is wrong only now and then has shown a rare wrong answer.
	seen := outcome
	seen.Output = blob.Of(t.output.Output)
	if seen.Decision, err = s.referee.Check(ctx, c, seen.Output); err != nil || !seen.Verdict.Against() {
		return outcome, err
	}
	input, _ := c.Input.Bytes()
	for _, again := range s.solution.Ask(ctx, slices.Repeat([]worker.Request{{Input: input}}, mostReruns)...) {
		if agrees(&again, outcome) {
			outcome.Suspect = &referee.Suspect{Kind: result.Unstable, Failed: seen, Why: "its output varies between runs; this one came from a worker, and no real process repeated it"}
		}
	}
	return outcome, nil
}

// Go's order for a map of two keys changes in one run of eight.
const mostReruns = 60

// rerun runs a case until its verdict changes, and then returns the run that failed.
func (s *session) rerun(ctx context.Context, first referee.Outcome, allowed time.Duration) (referee.Outcome, error) {
	for runs, began := 0, time.Now(); runs < mostReruns && time.Since(began) < allowed; runs++ {
		again, err := s.referee.Judge(ctx, s.judged, first.Case)
		if err != nil {
			return first, err
		}
		if (again.Failure() == nil) != (first.Failure() == nil) {
			if again.Failure() != nil {
				first = again
			}
			first.Failure().AddHint("its output varies between runs, and is sometimes right; look for map order, or memory that is not set")
			break
		}
	}
	return first, nil
}

// audit checks each worker against its real program, and drops one that differs.
// It reports whether the input and the answer can be trusted.
func (s *session) audit(ctx context.Context, t trial, real referee.Outcome) (trusted bool, err error) {
	if t.input.Audit != nil {
		if agrees, err := t.input.Audit(ctx); !agrees || err != nil {
			return false, err
		}
	}
	if t.answer != nil {
		answer, err := s.answer(ctx, t.input)
		if err != nil {
			return false, err
		}
		if !compare.Identical(answer, real.Case.Answer) {
			s.oracle.Disagreed(t.input.Seed)
			return false, nil
		}
	}
	if t.output != nil && real.Failure() == nil && !agrees(t.output, real) {
		s.solution.Disagreed(t.input.Seed)
	}
	return true, nil
}

// agrees reports whether a worker did what a real run that passed did.
func agrees(reply *worker.Reply, passed referee.Outcome) bool {
	return reply.Ending == worker.Finished && compare.Identical(blob.Of(reply.Output), passed.Output)
}
