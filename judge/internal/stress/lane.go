package stress

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/proc"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
	"example.com/judgekit/judge/internal/verdict/compare"
	"example.com/judgekit/tools/worker"
)

// A lane takes cases through the three programs, using one core.
type lane struct {
	*campaign
	desk                             *referee.Desk
	limits                           units.Limits
	genHand, bruteHand, solutionHand *hand
}

func (s *campaign) newLane() (*lane, error) {
	desk, err := s.NewDesk()
	if err != nil {
		return nil, err
	}
	limits := s.Problem.Limits(s.solution.program.Source.Language.ID)
	handOf := func(p *part, memory units.Size) *hand {
		return &hand{part: p, campaign: s, dir: desk.Spare(""), memory: memory, patience: limits.CPU + 250*time.Millisecond}
	}
	return &lane{s, desk, limits, handOf(s.gen, units.GB), handOf(s.brute, units.GB), handOf(s.solution, limits.Memory)}, nil
}

func (l *lane) close() {
	l.genHand.stop()
	l.bruteHand.stop()
	l.solutionHand.stop()
	l.desk.Close()
}

// A sample is a case, with what the workers made of it.
type sample struct {
	seed           int64
	input          blob.Blob
	draws          []worker.Draw
	inputByWorker  bool
	answer, output *worker.Reply // nil where no worker answered
}

// try runs up to count cases from index, and returns how many passed before it
// stopped, or before a failure.
func (l *lane) try(ctx context.Context, index, count int64) (passed int64, found *finding, err error) {
	samples, err := l.generate(ctx, l.plan.FirstSeed+index, count, worker.Plain)
	if err != nil {
		return 0, nil, err
	}
	for _, s := range l.screen(ctx, samples) {
		audit := index+passed < auditedFirst || (index+passed)%auditEvery == 0
		if outcome, err := l.settle(ctx, s, audit); err != nil {
			return passed, nil, fmt.Errorf("seed %d: %w", s.seed, err)
		} else if outcome != nil {
			return passed, &finding{lane: l, seed: s.seed, outcome: *outcome}, nil
		}
		passed++
	}
	return passed, nil, ctx.Err()
}

// generate returns at least one sample.
func (l *lane) generate(ctx context.Context, seed, count int64, mode worker.Mode) (samples []sample, err error) {
	if l.gen.worker.Load() != nil {
		requests := make([]worker.Request, count)
		for i := range requests {
			requests[i] = seedRequest(seed + int64(i))
			requests[i].Mode = mode
		}
		for i, reply := range l.genHand.ask(ctx, requests) {
			if reply.Ending != worker.Finished {
				break
			}
			samples = append(samples, sample{seed: seed + int64(i), input: blob.Of(reply.Output), draws: reply.Draws, inputByWorker: true})
		}
	}
	if len(samples) > 0 {
		return samples, nil
	}
	input, err := l.desk.Generate(ctx, referee.Brief, strconv.FormatInt(seed, 10))
	return []sample{{seed: seed, input: input}}, err
}

// screen has the workers answer samples. It drops those that a worker left for
// lack of time.
func (l *lane) screen(ctx context.Context, samples []sample) []sample {
	requests := make([]worker.Request, len(samples))
	for i, s := range samples {
		var small bool
		if requests[i].Input, small = s.input.Bytes(); !small {
			return samples
		}
	}
	if answers := l.bruteHand.ask(ctx, requests); len(answers) > 0 {
		samples = samples[:len(answers)]
		for i := range answers {
			if answers[i].Ending == worker.Finished {
				samples[i].answer = &answers[i]
			}
		}
	}
	if outputs := l.solutionHand.ask(ctx, requests[:len(samples)]); len(outputs) > 0 {
		samples = samples[:len(outputs)]
		for i, output := range outputs {
			if output.Ending != worker.Abandoned && output.Elapsed < l.limits.CPU/2 && units.Size(len(output.Output)) <= l.limits.Output {
				samples[i].output = &outputs[i]
			}
		}
	}
	return samples
}

// settle returns a case's confirmed failure, or nil if it passes. With audit
// set, it checks each worker against its real program.
func (l *lane) settle(ctx context.Context, s sample, audit bool) (*referee.Outcome, error) {
	c, err := l.answered(ctx, s, audit)
	if err != nil {
		return nil, err
	}
	if !audit && s.output != nil {
		if passes, err := l.passes(ctx, c, s.output); passes || err != nil {
			return nil, err
		}
		return l.settle(ctx, s, true)
	}
	outcome, err := l.desk.Judge(ctx, l.solution.program, c)
	if err != nil {
		return nil, err
	}
	failed := outcome.Verdict.Against()
	if failed && !audit && (s.inputByWorker && s.draws == nil || s.answer != nil) {
		// Only the real generator and brute force may accuse the solution. It
		// is not run again: that could take long, and might not fail twice.
		if _, err := l.answered(ctx, s, true); err != nil {
			return nil, err
		}
	}
	if s.output != nil && !agrees(s.output, outcome) {
		if err := l.disagree(l.solution, s.seed); !failed {
			return nil, err
		}
	}
	if failed {
		return &outcome, nil
	}
	return nil, nil
}

func agrees(reply *worker.Reply, real referee.Outcome) bool {
	if real.Run.Stopped != proc.NoLimit || real.Run.Crashed() {
		return reply.Ending == worker.Crashed || real.Verdict != verdict.RE
	}
	return reply.Ending == worker.Finished && compare.Identical(blob.Of(reply.Output), real.Output)
}

// answered makes a sample into a case. With audit set, it checks the input and
// the answer against the real generator's and brute force's.
func (l *lane) answered(ctx context.Context, s sample, audit bool) (c referee.Case, err error) {
	if audit && s.inputByWorker && s.draws == nil && l.repeatable {
		input, err := l.desk.Generate(ctx, referee.Brief, strconv.FormatInt(s.seed, 10))
		if err != nil {
			return c, err
		}
		if !compare.Identical(input, s.input) {
			return c, l.disagree(l.gen, s.seed)
		}
	}
	c = referee.Case{Input: s.input, HasAnswer: l.brute.program != nil, ByHelper: l.plan.Against == nil}
	switch {
	case !c.HasAnswer:
	case s.answer != nil && !audit:
		c.Answer = blob.Of(s.answer.Output)
	default:
		c.Answer, err = l.desk.Solve(ctx, l.brute.program, referee.Brief, s.input)
		if err == nil && s.answer != nil && !compare.Identical(c.Answer, blob.Of(s.answer.Output)) {
			err = l.disagree(l.brute, s.seed)
		}
	}
	return c, err
}

func (l *lane) passes(ctx context.Context, c referee.Case, reply *worker.Reply) (bool, error) {
	output := blob.Of(reply.Output)
	if reply.Ending != worker.Finished || compare.Identical(c.Answer, output) {
		return reply.Ending == worker.Finished, nil
	}
	decision, err := l.desk.Check(ctx, &c, output)
	return decision.Verdict == verdict.AC, err
}
