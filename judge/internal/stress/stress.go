// Package stress runs a solution against a brute force on random inputs.
//
// Workers make it fast but never decide: a case that one finds suspect, and a
// steady sample of the rest, is run again as real processes under real limits.
package stress

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/tools/worker"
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

// A campaign is one stress run.
type campaign struct {
	*referee.Referee
	plan     Plan
	oracle   problem.Role // "" for an interactive problem
	progress func(string)

	gen, brute, solution *part
	repeatable           bool // the generator prints the same for the same seed

	mu    sync.Mutex
	notes []string
}

// Run stresses a solution. A failure is shrunk and saved as a test.
func Run(ctx context.Context, r *referee.Referee, solution *build.Program, plan Plan, progress func(string)) (*result.Stress, error) {
	s := &campaign{Referee: r, plan: plan, progress: progress}
	if err := s.cast(ctx, solution); err != nil {
		return nil, err
	}
	if !plan.ProcessesOnly {
		s.hireWorkers(ctx)
	}
	began := time.Now()
	if err := s.probeGenerator(ctx); err != nil {
		return nil, err
	}
	cases, found, err := s.search(ctx)
	for errors.Is(err, errDisagreement) { // what the worker passed is in doubt too
		cases, found, err = s.search(ctx)
	}
	if err != nil {
		return nil, err
	}
	report := &result.Stress{Cases: cases, Elapsed: time.Since(began), NextSeed: plan.FirstSeed + cases, Against: string(problem.Interact)}
	if s.oracle != "" {
		report.Against = string(s.oracle)
	}
	if found != nil {
		defer found.lane.close()
		report.Failure, err = s.conclude(ctx, found)
	}
	report.Notes = s.notes
	return report, err
}

func (s *campaign) note(format string, values ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notes = append(s.notes, fmt.Sprintf(format, values...))
}

// cast builds the real programs.
func (s *campaign) cast(ctx context.Context, solution *build.Program) error {
	s.gen, s.brute, s.solution = &part{env: referee.GeneratorEnv()}, &part{program: s.plan.Against}, &part{program: solution}
	if !s.Problem.Has(problem.Interact) {
		s.oracle = s.Problem.Oracle(problem.Brute, problem.Reference)
	}
	var genErr, bruteErr error
	var group sync.WaitGroup
	group.Go(func() { s.gen.program, genErr = s.Program(ctx, problem.Gen) })
	if s.oracle != "" && s.plan.Against == nil {
		s.brute.program, bruteErr = s.Program(ctx, s.oracle)
	}
	group.Wait()
	return errors.Join(genErr, bruteErr)
}

// probeGenerator warns of one that ignores its seed.
func (s *campaign) probeGenerator(ctx context.Context) error {
	desk, err := s.NewDesk()
	if err != nil {
		return err
	}
	defer desk.Close()
	const seeds = 20
	var first string
	for i := range int64(seeds + 1) {
		input, err := desk.Generate(ctx, referee.Brief, strconv.FormatInt(s.plan.FirstSeed+max(i-1, 0), 10))
		if err != nil {
			return err
		}
		switch hash, err := input.Hash(); {
		case err != nil:
			return err
		case i == 0:
			first = hash
		case hash != first:
			if s.repeatable = i > 1; !s.repeatable {
				s.note("%s ignores its seed: the same seed gives different inputs, so a run cannot be repeated", s.gen.program.Source.Path)
			}
			return nil
		}
	}
	s.repeatable = true
	s.note("%s ignores its seed: %d seeds gave the same input; seed it from its first argument", s.gen.program.Source.Path, seeds)
	return nil
}

// A finding is a confirmed failure. Its lane stays open, since it holds the blobs.
type finding struct {
	lane    *lane
	seed    int64
	outcome referee.Outcome
	redrawn bool // its draws were shrunk
}

// search tries seeds on every slot, and returns the failure with the lowest.
func (s *campaign) search(ctx context.Context) (cases int64, found *finding, err error) {
	var (
		next, end, done atomic.Int64 // counted from the first seed
		mu              sync.Mutex
		group           sync.WaitGroup
	)
	if end.Store(math.MaxInt64 / 2); s.plan.Cases > 0 {
		end.Store(s.plan.Cases)
	}
	stopAt := func(index int64, failure *finding, fault error) {
		mu.Lock()
		defer mu.Unlock()
		if index < end.Load() {
			end.Store(index)
			found, failure, err = failure, found, fault
		}
		if failure != nil {
			failure.lane.close()
		}
	}
	began := time.Now()
	defer s.showProgress(func() string {
		return fmt.Sprintf("stress: %s, %s a second", units.Plural(done.Load(), "case"), units.Count(int64(float64(done.Load())/time.Since(began).Seconds())))
	})()
	for range s.Slots.Len() {
		group.Go(func() {
			l, err := s.newLane()
			if err != nil {
				stopAt(-1, nil, err)
				return
			}
			for size := int64(1); next.Load() < end.Load() && (s.plan.For == 0 || next.Load() == 0 || time.Since(began) < s.plan.For); {
				last, batchBegan := next.Add(size), time.Now()
				for index := last - size; index < min(last, end.Load()); {
					passed, failure, err := l.try(ctx, index, min(last, end.Load())-index)
					index += passed
					done.Add(passed)
					if errors.Is(err, errDisagreement) {
						index = -1
					}
					if failure != nil || err != nil {
						if stopAt(index, failure, err); failure == nil {
							l.close()
						}
						return
					}
				}
				size = max(1, min(2*size, largestBatch, size*int64(batchTime)/int64(time.Since(batchBegan)+1)))
			}
			l.close()
		})
	}
	group.Wait()
	if found != nil {
		return end.Load() + 1, found, nil
	}
	return done.Load(), nil, err
}

func (s *campaign) showProgress(status func() string) (stop func()) {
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

func seedRequest(seed int64) worker.Request {
	return worker.Request{Argument: strconv.FormatInt(seed, 10)}
}
