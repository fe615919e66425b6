// Package stress runs a solution against a brute force on random inputs, and on edits of those that did something new.
package stress

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/hunt/stage"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/helpers"
	"example.com/judgekit/judge/internal/run/referee"
)

// A Plan bounds a stress run, beside its context's deadline. A zero bound is none.
type Plan struct {
	// Cases counts seeds, or with a Least, those that were not skipped.
	Cases int64
	// Once it has Least cases, it is content with usualTime.
	Least int64
	// Guided gives part of the time to a search that is guided by what the solution does.
	Guided bool
}

const (
	usualTime = 2 * time.Second
	// A run that starts processes for each case aims at no more cases than this.
	leastByProcesses = 100
	// A run that should reach a number of cases gives up after this many seeds for each.
	seedsPerCase = 20
	guidedBatch  = 16
	// Each failure costs a real process, so a run ends once so many in doubt have only repeated earlier ones.
	mostRepeats = 20
)

// Possible reports whether random inputs can be made and anything learnt from
// them. A format's are worth running for crashes alone.
func Possible(ctx context.Context, r *referee.Referee, in *helpers.Inputs) bool {
	return in.Format != nil || in.Generator != nil &&
		(r.Problem.Has(problem.Brute) || r.Problem.Has(problem.Reference) || r.Original != nil || r.NeedsNoAnswer(ctx))
}

// A run is one pass over the seeds.
type run struct {
	*driver.Workers
	Plan
	failures        driver.Failures
	cases, nextSeed int64
	repeats         int   // how many more failures in doubt may repeat an earlier one
	caught          int32 // the workers that had been caught differing when it began
}

// Run stresses a solution, up to the first sure failure.
func Run(ctx context.Context, h *driver.Hunt, plan Plan) (*result.Stress, driver.Failures, error) {
	w, err := h.Workers(ctx, inputs.Input{Kind: inputs.Small})
	if err != nil {
		return nil, nil, err
	}
	if h.BuildWorkers(ctx); plan.Least > 0 && (!w.AreQuick() || clock.IsStopped(ctx)) {
		plan.Least = min(plan.Least, leastByProcesses)
		plan.Cases = plan.Least
	}
	began, r := time.Now(), &run{Workers: w, caught: -1}
	// When a worker is caught differing, what it passed is in doubt too.
	for err == nil && r.failures == nil && !r.isTrusted() {
		r = &run{Workers: w, Plan: plan, nextSeed: h.Seed, repeats: clock.Sample(ctx, mostRepeats),
			caught: h.Inputs.Team.Disagreements.Load()}
		_, err = stages.Run(ctx, r)
	}
	return &result.Stress{
		Cases: r.cases, Elapsed: time.Since(began), NextSeed: r.nextSeed,
		Against: w.Against(ctx), Wanted: plan.Least, Skipped: w.Skipped(),
	}, r.failures, err
}

var stages = stage.Table[*run]{
	stage.Row("seeds, while the traced build is made", (*run).hasBoth, 1, (*run).trySeedsAndBuild),
	stage.Row("guided search", (*run).mayEdit, 2, (*run).tryEdits),
	stage.Row("seeds", (*run).hasSeeds, 1, (*run).trySeeds),
}

func (r *run) isTrusted() bool { return r.caught == r.Inputs.Team.Disagreements.Load() }

func (r *run) goesOn() bool {
	return r.isTrusted() && r.repeats > 0 && !slices.ContainsFunc(r.failures, referee.Outcome.Convicts)
}

func (r *run) hasSeeds() bool { return r.goesOn() && r.Inputs.MakerName() != "" }

// mayEdit is false for gen/, which may keep a promise that edits would break, unless validate/ guards it.
func (r *run) mayEdit() bool {
	return r.Plan.Guided && r.goesOn() && !r.Referee.Problem.IsInteractive() &&
		(r.Inputs.Generator == nil || r.Inputs.Validator != nil && r.Inputs.Format != nil)
}

func (r *run) hasBoth() bool { return r.hasSeeds() && r.mayEdit() }

// keep counts a trial, and reports whether to go on.
func (r *run) keep(t driver.Trial) bool {
	if t.Skipped == nil {
		r.cases++
	}
	if t.Failed() && !r.Note(&r.failures, t.Outcome) {
		r.repeats--
	}
	return r.goesOn()
}

// trySeedsAndBuild leaves the build unfinished if the seeds end the run.
func (r *run) trySeedsAndBuild(ctx context.Context) error {
	building, cancel := context.WithCancel(ctx)
	defer cancel()
	go r.Traced(building)
	err := r.trySeeds(ctx)
	if err == nil && r.goesOn() {
		r.Traced(building)
	}
	return err
}

func (r *run) trySeeds(ctx context.Context) error {
	end, usual := r.Seed+cmp.Or(seedsPerCase*r.Least, r.Cases, math.MaxInt64/4), clock.Within(ctx, usualTime)
	found, err := r.Drive(ctx, driver.Search{
		Name: "stress", From: driver.Seeds(r.Inputs.Source, r.nextSeed, end), Build: r.Build(), Batch: driver.Timed,
		Keep: func(t driver.Trial) bool {
			return r.keep(t) && r.cases != cmp.Or(r.Cases, -1) && (r.Least == 0 || r.cases < r.Least || !clock.IsOver(usual))
		},
	})
	r.nextSeed += found.Tried
	return err
}

func (r *run) tryEdits(ctx context.Context) error {
	// The seeds run gen/ faster than this search would, so it ends if validate/ refuses all the format's inputs.
	source := *r.Inputs.Source
	source.Generator = nil
	explorer := explore.New(&source, r.Constants(), r.Seed, r.SmallStored(ctx), driver.Editable)
	_, err := r.Drive(ctx, driver.Search{
		Name: "guided stress", From: driver.Edits(ctx, explorer), Build: r.Workers.Guided(ctx).Build(), Batch: guidedBatch,
		Keep: func(t driver.Trial) bool {
			explorer.Record(t.Input, r.Features(t))
			return r.keep(t)
		},
	})
	return err
}

// Within runs random cases of a subtask, up to the first failure.
func Within(ctx context.Context, h *driver.Hunt, subtask *inputs.Source) (driver.Found, error) {
	w, err := h.Workers(ctx, inputs.Input{Kind: inputs.Small})
	if err != nil {
		return driver.Found{}, err
	}
	h.BuildWorkers(ctx)
	return h.Drive(ctx, driver.Search{
		Name: "stress", From: driver.Seeds(subtask, h.Seed, h.Seed+leastByProcesses), Build: w.Build(), Batch: driver.Timed,
	})
}

// Given runs one input of the user's.
func Given(ctx context.Context, h *driver.Hunt, input inputs.Input) (*result.Stress, referee.Outcome, error) {
	t, began := driver.Trial{Input: input}, time.Now()
	w, err := h.Workers(ctx, input)
	if err != nil {
		return nil, t.Outcome, err
	}
	// A crash needs no second program, which may be too slow for this input.
	if err = w.Unanswered().Decide(ctx, &t, true); err == nil && !t.Failed() {
		err = w.Decide(ctx, &t, true)
	}
	report := &result.Stress{Cases: 1, Elapsed: time.Since(began), Skipped: w.Skipped()}
	if t.Skipped == nil {
		report.Against = w.Against(ctx)
	}
	return report, t.Outcome, err
}
