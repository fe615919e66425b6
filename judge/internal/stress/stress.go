// Package stress runs a solution against a brute force on random inputs.
//
// Workers make it fast but never decide: a case that one fails, and a
// steady sample of the rest, is run again as real processes under real limits.
package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/inputs"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/stress/workers"
	"example.com/judgekit/judge/internal/units"
)

// A Plan bounds a stress run. A zero bound is none.
type Plan struct {
	FirstSeed int64
	Cases     int64
	For       time.Duration
	// Shrink is how long a failure is shrunk for, if not the usual few seconds.
	Shrink time.Duration
	// ProcessesOnly builds no worker until there is a failure to shrink.
	ProcessesOnly bool
	// FindOnly neither shrinks nor saves a failure.
	FindOnly bool
	// Against, if set, gives the answers in place of the brute force.
	Against *build.Program
}

const (
	// These cases are run both ways: the first few, and one in so many after.
	auditedFirst = 16
	auditEvery   = 1000

	largestBatch = 512
	batchTime    = 20 * time.Millisecond
)

// A session is one stress run.
type session struct {
	referee  *referee.Referee
	source   inputs.Source
	judged   *referee.Solution
	plan     Plan
	progress func(string)

	team                      *workers.Team
	solution, oracle, checker *workers.Participant // the last two may be nil
	against                   string               // what outputs are checked with
}

// Possible reports whether random inputs can be made and their outputs checked.
func Possible(ctx context.Context, r *referee.Referee, source inputs.Source) bool {
	return source.Maker() != "" && (r.Problem.Oracle(problem.Brute, problem.Reference) != "" || r.Problem.Has(problem.Interact) || r.CheckerWorksAlone(ctx))
}

// Run stresses a solution. A failure is shrunk and saved as a test.
func Run(ctx context.Context, r *referee.Referee, source inputs.Source, solution *referee.Solution, plan Plan, progress func(string)) (*result.Stress, error) {
	s := &session{referee: r, source: source, judged: solution, plan: plan, progress: progress, team: &workers.Team{Builder: r.Builder, Quiet: plan.ProcessesOnly}}
	if err := s.buildPrograms(ctx, solution.Program); err != nil {
		return nil, err
	}
	if !plan.ProcessesOnly {
		progress("building workers")
		s.team.Build(ctx)
	}
	began := time.Now()
	var found search
	// When a worker is caught differing, what it passed is in doubt too.
	for caught := int32(-1); caught != s.team.Disagreements.Load() && found.failure == nil && found.err == nil; {
		caught = s.team.Disagreements.Load()
		found = s.search(ctx)
	}
	report := &result.Stress{Cases: found.cases, Elapsed: time.Since(began), NextSeed: plan.FirstSeed + found.cases, Against: s.against}
	if found.failure != nil {
		report.Failure, found.err = s.conclude(ctx, *found.failure)
	}
	report.Notes = s.team.Close()
	if found.err != nil {
		return nil, found.err
	}
	return report, nil
}

// buildPrograms builds the real programs, and puts them on the team.
func (s *session) buildPrograms(ctx context.Context, solution *build.Program) error {
	p := s.referee.Problem
	oracle, role := s.plan.Against, p.Oracle(problem.Brute, problem.Reference)
	if p.Has(problem.Interact) {
		role = problem.Interact
	}
	s.against = string(cmp.Or(role, problem.Check)) + "/"
	var checker *build.Program
	var errs [3]error
	var group sync.WaitGroup
	if oracle == nil && role != problem.Interact && role != "" {
		group.Go(func() { oracle, errs[1] = s.referee.Helper(ctx, role) })
	}
	if p.Has(problem.Check) {
		group.Go(func() { checker, errs[2] = s.referee.Helper(ctx, problem.Check) })
	}
	errs[0] = s.source.Join(ctx, s.team, s.plan.FirstSeed)
	group.Wait()

	noWorker := ""
	if p.Has(problem.Interact) {
		noWorker = "the problem is interactive"
	} else if p.Config.Input+p.Config.Output != "" {
		noWorker = "the problem uses files"
	}
	limits := p.Limits(solution.Source.Language.ID)
	add := func(program *build.Program, memory units.Size) *workers.Participant {
		if program == nil {
			return nil
		}
		return s.team.Add(&workers.Participant{Program: program, Env: build.RunEnv(), NoWorker: noWorker, Limits: units.Limits{CPU: limits.CPU, Memory: memory, Output: limits.Output}})
	}
	s.oracle, s.solution, s.checker = add(oracle, units.GB), add(solution, limits.Memory), add(checker, units.GB)
	return errors.Join(errs[:]...)
}

// A failure is an input, and the real run that failed on it.
type failure struct {
	input   inputs.Input
	outcome referee.Outcome
}

// A search is how far the seeds were tried, and what ended that, if anything.
type search struct {
	cases   int64
	failure *failure
	err     error
}

// search tries seeds on every slot, and returns the failure with the lowest.
func (s *session) search(ctx context.Context) (found search) {
	var (
		next, end, done atomic.Int64 // counted from the first seed
		mu              sync.Mutex
		group           sync.WaitGroup
	)
	end.Store(cmp.Or(s.plan.Cases, math.MaxInt64/2))
	began, caught := time.Now(), s.team.Disagreements.Load()
	defer s.showProgress(func() string {
		return fmt.Sprintf("stress: %s, %s a second", units.Plural(done.Load(), "case"), units.Count(int64(float64(done.Load())/time.Since(began).Seconds())))
	})()
	goesOn := func() bool {
		return next.Load() < end.Load() && caught == s.team.Disagreements.Load() && (s.plan.For == 0 || next.Load() == 0 || time.Since(began) < s.plan.For)
	}
	for range s.referee.Builder.Slots.Len() {
		group.Go(func() {
			for size := int64(1); goesOn(); {
				last, batchBegan := next.Add(size), time.Now()
				for index := last - size; index < min(last, end.Load()); {
					batch := s.tryBatch(ctx, index, min(last, end.Load())-index)
					index += batch.cases
					done.Add(batch.cases)
					if batch.failure != nil || batch.err != nil {
						mu.Lock()
						if index < end.Load() {
							end.Store(index)
							found = search{index + 1, batch.failure, batch.err}
						}
						mu.Unlock()
					}
				}
				size = max(1, min(2*size, largestBatch, size*int64(batchTime)/int64(time.Since(batchBegan)+1)))
			}
		})
	}
	group.Wait()
	if found.failure == nil {
		found.cases = done.Load()
	}
	return found
}

// tryBatch runs up to count cases from index, and counts those that pass.
func (s *session) tryBatch(ctx context.Context, index, count int64) (found search) {
	batch, err := s.source.Small(ctx, s.team, s.plan.FirstSeed+index, count)
	if err != nil {
		return search{err: err}
	}
	for _, t := range s.screen(ctx, batch...) {
		at := index + found.cases
		outcome, err := s.decide(ctx, t, at < auditedFirst || at%auditEvery == 0)
		if err != nil {
			return search{found.cases, nil, fmt.Errorf("seed %d: %w", t.input.Seed, err)}
		} else if outcome != nil {
			return search{found.cases, &failure{t.input, *outcome}, nil}
		}
		found.cases++
	}
	found.err = ctx.Err()
	return found
}

func (s *session) showProgress(status func() string) (stop func()) {
	ticker, stopping := time.NewTicker(100*time.Millisecond), make(chan struct{})
	go func() {
		for {
			select {
			case <-ticker.C:
				s.progress(status())
			case <-stopping:
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		stopping <- struct{}{}
	}
}
