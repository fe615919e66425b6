package stress

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync/atomic"
	"time"

	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/stress/shrink"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
	"example.com/judgekit/tools/worker"
)

const (
	shrinkTime = 4 * time.Second
	// Seeds are tried briefly even where draws can be shrunk: the seed itself may set a size.
	fewSeeds  = 100
	mostSeeds = 5000
)

// A minimizer looks for smaller inputs that fail as the first did. Whatever
// it keeps has been validated, and has failed as a real process.
type minimizer struct {
	*lane // where candidates are tried
	// keeper holds the best outcome's blobs; it is swapped with the lane's desk.
	keeper   *referee.Desk
	best     referee.Outcome
	bestSeed int64
	bestSize shrink.Case // without its draws
	kind     string

	seed      int64 // of the draws being shrunk
	candidate sample
	verdicts  map[string]bool
	tokensNow atomic.Int64
}

// minimize shrinks a finding in place, and says how.
func (s *campaign) minimize(interrupt context.Context, found *finding) (method string, err error) {
	if s.plan.ProcessesOnly {
		s.hireWorkers(interrupt)
	}
	l, err := s.newLane()
	if err != nil {
		return "", err
	}
	m := &minimizer{lane: l, keeper: found.lane.desk, best: found.outcome, bestSeed: found.seed, bestSize: caseOf(sample{input: found.outcome.Case.Input}), verdicts: map[string]bool{}}
	m.kind = m.kindOf(m.best)
	m.tokensNow.Store(int64(m.bestSize.Tokens))
	defer func() {
		found.lane.desk, found.outcome, found.seed = m.keeper, m.best, m.bestSeed
		l.close()
	}()
	defer s.showProgress(func() string {
		return fmt.Sprintf("shrinking: %s; Ctrl-C keeps the best so far", units.Plural(m.tokensNow.Load(), "token"))
	})()
	allowed := cmp.Or(s.plan.Shrink, shrinkTime)
	ctx, cancel := context.WithTimeout(interrupt, allowed)
	defer cancel()

	start, seeds := m.trySeeds(ctx, found.seed, allowed/2)
	if start.Draws == nil {
		why := "it does not draw from math/rand"
		if s.gen.worker.Load() == nil {
			why = cmp.Or(s.gen.slowBecause, "its worker was dropped")
		}
		return fmt.Sprintf("the shortest failure of %s; the generator's draws cannot be shrunk, as %s", units.Plural(seeds, "seed"), why), nil
	}
	defer func() { m.bestSeed, found.redrawn = found.seed, true }() // no seed prints it now, so the first failure's is named
	shrink.Minimize(start, shrink.Subject{
		Generate: func(draws []worker.Draw, wrap bool) (shrink.Case, bool) { return m.replay(ctx, draws, wrap) },
		Fails:    func() bool { return m.fails(ctx, m.candidate) },
		Patience: allowed / 4,
		Stopped:  func() bool { return ctx.Err() != nil },
	})
	if ctx.Err() != nil {
		return "shrinking stopped early; judge stress --shrink 30s may find a smaller one", nil
	}
	return "", nil
}

// trySeeds returns the smallest failing case that has draws, if any has.
func (m *minimizer) trySeeds(ctx context.Context, seed int64, seedTime time.Duration) (start shrink.Case, tried int64) {
	for began := time.Now(); ctx.Err() == nil && tried < mostSeeds; tried++ {
		if elapsed := time.Since(began); elapsed > seedTime || start.Draws != nil && (tried > fewSeeds || elapsed > seedTime/8) {
			break
		}
		samples, err := m.generate(ctx, seed+tried, 1, worker.Record)
		if err != nil {
			break
		}
		s := samples[0]
		c := caseOf(s)
		firstWithDraws := start.Draws == nil && s.draws != nil
		if (firstWithDraws || c.Smaller(m.bestSize)) && m.fails(ctx, s) && s.draws != nil {
			start, m.seed = c, s.seed
		}
	}
	return start, tried
}

func (m *minimizer) replay(ctx context.Context, draws []worker.Draw, wrap bool) (shrink.Case, bool) {
	request := seedRequest(m.seed)
	request.Mode, request.Draws, request.Wrap = worker.Replay, draws, wrap
	replies := m.genHand.ask(ctx, []worker.Request{request})
	if len(replies) == 0 || replies[0].Ending != worker.Finished {
		return shrink.Case{}, false
	}
	m.candidate = sample{seed: m.seed, input: blob.Of(replies[0].Output), draws: replies[0].Draws, inputByWorker: true}
	return caseOf(m.candidate), true
}

func caseOf(s sample) shrink.Case {
	return shrink.Case{Draws: s.draws, Tokens: extentOf(s.input).Tokens, Bytes: s.input.Size()}
}

// fails reports whether a sample fails in the same way, and keeps it if so.
func (m *minimizer) fails(ctx context.Context, s sample) bool {
	hash, _ := s.input.Hash()
	if failed, known := m.verdicts[hash]; known {
		return failed
	}
	// What is kept must outlast the worker's buffer.
	if data, small := s.input.Bytes(); small {
		s.input = blob.Of(bytes.Clone(data))
	}
	outcome, err := m.settle(ctx, m.screen(ctx, []sample{s})[0], false)
	if errors.Is(err, errDisagreement) {
		outcome, _ = m.settle(ctx, sample{seed: s.seed, input: s.input}, false)
	}
	failed := outcome != nil && m.kindOf(*outcome) == m.kind
	if failed {
		complaint, err := m.desk.Validate(ctx, s.input)
		failed = err == nil && complaint == ""
	}
	if size := caseOf(sample{input: s.input}); failed && !m.bestSize.Smaller(size) {
		m.best, m.bestSeed, m.bestSize = detached(*outcome), s.seed, size
		m.keeper, m.desk = m.desk, m.keeper
		m.tokensNow.Store(int64(size.Tokens))
	}
	m.verdicts[hash] = failed
	return failed
}

// detached copies an answer that may lie in a worker's buffer.
func detached(outcome referee.Outcome) referee.Outcome {
	if data, small := outcome.Case.Answer.Bytes(); small {
		outcome.Case.Answer = blob.Of(bytes.Clone(data))
	}
	return outcome
}

var particulars = regexp.MustCompile(`-?(0x[0-9a-f]+|\d+)`)

// kindOf tells failures apart: by verdict, and a crash by its message without the numbers.
func (m *minimizer) kindOf(outcome referee.Outcome) string {
	if outcome.Verdict != verdict.RE {
		return string(outcome.Verdict)
	}
	line := verdict.CrashLine(outcome.Run, m.solution.program.Source.Language)
	return fmt.Sprint(outcome.Run.ExitCode, outcome.Run.Signal, particulars.ReplaceAllString(line, ""))
}

type tokenCounter struct {
	tokens  int
	inToken bool
}

func (c *tokenCounter) Write(p []byte) (int, error) {
	for _, b := range p {
		if b > ' ' && !c.inToken {
			c.tokens++
		}
		c.inToken = b > ' '
	}
	return len(p), nil
}

func extentOf(input blob.Blob) result.Extent {
	var counter tokenCounter
	input.WriteTo(&counter)
	return result.Extent{Tokens: counter.tokens, Bytes: units.Size(input.Size())}
}
