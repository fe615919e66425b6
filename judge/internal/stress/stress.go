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
	"path/filepath"
	"slices"
	"strings"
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
	"example.com/judgekit/judge/internal/verdict"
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
	// Exact holds the solution even to the spaces that end the lines of those answers.
	Exact bool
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
	reach                     reach
	checkerAlone              bool
	against                   string // what outputs are checked with
}

// Possible reports whether random inputs can be made and anything learnt from
// them. A format's are worth running for crashes alone.
func Possible(ctx context.Context, r *referee.Referee, source inputs.Source) bool {
	return source.Maker() == problem.FormatName ||
		source.Maker() != "" && (r.Problem.Oracle(problem.Brute, problem.Reference) != "" || r.Problem.Has(problem.Interact) || r.CheckerWorksAlone(ctx))
}

func newSession(ctx context.Context, r *referee.Referee, source inputs.Source, solution *referee.Solution, plan Plan, progress func(string)) (*session, error) {
	s := &session{referee: r, source: source, judged: solution, plan: plan, progress: progress, team: &workers.Team{Builder: r.Builder, Quiet: plan.ProcessesOnly}}
	return s, s.buildPrograms(ctx, solution.Program)
}

// Shrink makes one input small, and saves it, if the solution fails on it.
// failed is that run, or nil if it has yet to be made.
func Shrink(ctx context.Context, r *referee.Referee, source inputs.Source, solution *referee.Solution, plan Plan, input inputs.Input, failed *referee.Outcome, progress func(string)) (*result.Stress, error) {
	plan.ProcessesOnly, plan.FirstSeed = true, 1
	s, err := newSession(ctx, r, source, solution, plan, progress)
	if err != nil {
		return nil, err
	}
	report, began, oracle := &result.Stress{Cases: 1, Against: s.against}, time.Now(), s.oracle
	// A crash needs no second program, which may be too slow for this input.
	if failed == nil {
		s.oracle = nil
		failed, err = s.decide(ctx, trial{input: input}, true)
	}
	s.oracle = oracle
	if failed == nil && err == nil && oracle != nil {
		failed, err = s.decide(ctx, trial{input: input}, true)
	}
	report.Elapsed = time.Since(began)
	if failed != nil {
		if c := failed.Case; !c.HasAnswer || failed.Failure().Verdict != verdict.WA && c.Doubt == "" {
			s.oracle = nil
		}
		largest := largestSaved
		if !isShrinkable(*failed) { // it is still the input that the user has, or can name
			largest = 0
		}
		report.Failure, err = s.conclude(ctx, failure{input, *failed}, largest)
	}
	report.Notes = s.team.Close()
	if err != nil {
		return nil, err
	}
	return report, nil
}

// largestSaved keeps a large input that would not shrink out of the user's tests.
const largestSaved = 64 * units.KB

// Run stresses a solution. A failure is shrunk and saved as a test.
func Run(ctx context.Context, r *referee.Referee, source inputs.Source, solution *referee.Solution, plan Plan, progress func(string)) (*result.Stress, error) {
	s, err := newSession(ctx, r, source, solution, plan, progress)
	if err != nil {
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
	report := &result.Stress{Cases: found.cases, Elapsed: time.Since(began), NextSeed: plan.FirstSeed + found.seeds, Against: s.against}
	if found.failure != nil {
		report.Failure, found.err = s.conclude(ctx, *found.failure, math.MaxInt64)
	}
	if fault, _ := errors.AsType[*referee.HelperError](s.reach.fault); fault != nil && found.cases == 0 {
		found.err = cmp.Or(found.err, s.reach.fault)
	} else if fault != nil && !fault.TooSlow && found.failure == nil {
		s.team.Note("some inputs were skipped, as %s %s", s.oracle.Program.Source.Path, fault.What)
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
	s.checkerAlone = s.referee.CheckerWorksAlone(ctx)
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
	switch {
	case oracle != nil:
		s.against = nameOf(oracle.Source.Path, p.Dir)
	case role == problem.Interact || s.checkerAlone:
		s.against = string(cmp.Or(role, problem.Check)) + "/"
	}

	noWorker := ""
	if p.Has(problem.Interact) {
		noWorker = "the problem is interactive"
	} else if p.Config.Input+p.Config.Output+p.Config.Include != "" {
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
	if s.oracle != nil && s.source.Maker() == problem.FormatName {
		s.oracle.Limits.CPU = min(limits.CPU, 250*time.Millisecond) // some inputs will be too much for it
	}
	return errors.Join(errs[:]...)
}

// nameOf shortens a helper's path to its folder's name.
func nameOf(path, dir string) string {
	if folder := filepath.Dir(path); filepath.Dir(folder) == filepath.Clean(dir) && slices.Contains(problem.Roles, problem.Role(strings.ToLower(filepath.Base(folder)))) {
		return filepath.Base(folder) + "/"
	}
	return path
}

// A failure is an input, and the real run that failed on it.
type failure struct {
	input   inputs.Input
	outcome referee.Outcome
}

// A search is how far the seeds were tried, and what ended that, if anything.
type search struct {
	seeds, cases int64 // some seeds are skipped
	failure      *failure
	err          error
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
					index += batch.seeds
					done.Add(batch.cases)
					if batch.failure != nil || batch.err != nil {
						mu.Lock()
						if index < end.Load() {
							end.Store(index)
							found = search{index + 1, index + 1, batch.failure, batch.err}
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
		found.seeds, found.cases = min(next.Load(), end.Load()), done.Load()
	}
	return found
}

// tryBatch tries up to count seeds from index, and counts those before a failure.
func (s *session) tryBatch(ctx context.Context, index, count int64) (found search) {
	first := s.plan.FirstSeed + index
	batch, err := s.source.Small(ctx, s.team, first, count)
	if err != nil {
		return search{err: err}
	}
	found.seeds = int64(len(batch))
	batch = slices.DeleteFunc(batch, func(input inputs.Input) bool { return s.reach.excludes(input.Scale) })
	trials := s.screen(ctx, batch...)
	if len(trials) < len(batch) {
		found.seeds = batch[len(trials)].Seed - first
	}
	for _, t := range trials {
		at := t.input.Seed - s.plan.FirstSeed
		outcome, err := s.decide(ctx, t, at < auditedFirst || at%auditEvery == 0)
		switch {
		case err == errSkipped:
		case err != nil:
			return search{t.input.Seed - first, found.cases, nil, fmt.Errorf("seed %d: %w", t.input.Seed, err)}
		case outcome != nil:
			return search{t.input.Seed - first, found.cases, &failure{t.input, *outcome}, nil}
		default:
			found.cases++
		}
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
