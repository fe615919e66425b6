// Package driver runs every search for a failure. A search names where its inputs come from, which
// build runs them, and what it keeps. The driver owns the cores and the line of progress, and runs the clock.
//
// Workers make a search fast but never decide: an input that one fails, and a
// steady sample of the rest, is run again as real processes under real limits.
package driver

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/run/referee"
)

// A Search is put together from its parts.
type Search struct {
	Name string // for the line of progress
	From Source
	Build
	// Keep is shown each trial, in the order of the source, and reports whether to go on.
	// It may change what the source gives next. If it is nil, the first failure ends the search.
	Keep func(Trial) bool
	// Cut kills a run that is still going one time limit after the deadline. Without it, a run that has started ends.
	Cut bool
	// Batch is how many inputs a slot takes at once, if more than one. A search with the same
	// seed then gives the same inputs again. Timed lets that number follow the speed of the runs.
	Batch int
}

// Timed is a Batch that adapts to the speed of the runs. Use it only if the source does not depend on Keep.
const Timed = -1

// A Source returns what makes its next inputs, or nil once it has none. The making may run on any slot.
type Source func(count int) func(context.Context) ([]Trial, error)

// A Build is a way to run inputs. Either part may be nil.
type Build struct {
	// Screen shows the first of some trials to workers, and returns how many.
	Screen func(context.Context, []Trial) int
	Run    func(context.Context, *Trial) error
}

// A Trial is an input, and what came of it.
type Trial struct {
	Input   inputs.Input
	Skipped error // says why it could not be made, or has no answer
	// Outcome is that of a real process. It is zero if a worker passed the input and no process was run.
	referee.Outcome
	Faults  []referee.Outcome // that a checked build found
	Traced  explore.Run
	Mutants []explore.MutantRun
	replies
}

// Found is how far a search came.
type Found struct {
	Cases int64 // that were not skipped
	// Tried counts the inputs up to the first that there was no time for.
	Tried int64
	// Failure is the one that ended the search, if one did.
	Failure *referee.Outcome
}

const (
	largestBatch = 512
	batchTime    = 20 * time.Millisecond
	// Each slot may have this many batches under way, so a source hears of a result that many batches late.
	lookAhead = 4
)

// A batch is some inputs that one slot makes and runs.
type batch struct {
	make    func(context.Context) ([]Trial, error)
	isFirst bool
	done    chan struct{}

	trials []Trial // those that were run
	isCut  bool    // the time ended first
	took   time.Duration
	err    error
}

// A drive is one search under way.
type drive struct {
	Search
	began time.Time
	cases atomic.Int64
}

// Drive runs a search on every slot. No run but the first starts after the deadline.
func (h *Hunt) Drive(ctx context.Context, search Search) (found Found, err error) {
	d, slots := &drive{Search: search, began: time.Now()}, h.Referee.Builder.Slots.Len()
	margin := clock.Forever
	if search.Cut {
		margin = h.timeLimit()
	}
	running, stop := clock.Spend(ctx, margin)
	waiting := make(chan *batch, lookAhead*slots)
	var group sync.WaitGroup
	for range slots {
		group.Go(func() {
			for b := range waiting {
				d.run(running, b)
			}
		})
	}
	defer func() { stop(); close(waiting); group.Wait() }()
	defer h.watch(d.status)()

	var queue []*batch
	for size, isFirst, hasGap := max(1, d.Batch), true, false; ; queue = queue[1:] {
		for ; d.From != nil && len(queue) < cap(waiting) && (isFirst || clock.Left(ctx) > 0); isFirst = false {
			b := &batch{make: d.From(size), isFirst: isFirst, done: make(chan struct{})}
			if b.make == nil {
				d.From = nil
				break
			}
			queue = append(queue, b)
			waiting <- b
		}
		if len(queue) == 0 {
			return found, ctx.Err()
		}
		b := queue[0]
		<-b.done
		for _, t := range b.trials {
			if !hasGap {
				found.Tried++
			}
			if t.Skipped == nil {
				found.Cases = d.cases.Add(1)
			}
			if d.Keep == nil && t.Failed() || d.Keep != nil && !d.Keep(t) {
				if t.Failed() {
					found.Failure = &t.Outcome
				}
				return found, nil
			}
		}
		if running.Err() != nil {
			return found, ctx.Err()
		} else if b.err != nil {
			return found, b.err
		}
		if hasGap = hasGap || b.isCut; d.Batch == Timed {
			size = max(1, min(2*len(b.trials), largestBatch, len(b.trials)*int(batchTime)/int(b.took+1)))
		}
	}
}

// run stops at a sure failure, since what follows it seldom matters.
func (d *drive) run(ctx context.Context, b *batch) {
	defer close(b.done)
	defer func(began time.Time) { b.took = time.Since(began) }(time.Now())
	isOver := func() bool {
		b.isCut = ctx.Err() != nil || clock.Left(ctx) <= 0 && !(b.isFirst && b.trials == nil)
		return b.isCut
	}
	if isOver() {
		return
	}
	var all []Trial
	all, b.err = b.make(ctx)
	for i, screened := 0, 0; i < len(all) && b.err == nil && (i == 0 || !isOver()); i++ {
		t := &all[i]
		if d.Screen != nil && i >= screened && t.Skipped == nil {
			screened = i + d.Screen(ctx, all[i:])
		}
		if d.Run != nil && t.Skipped == nil {
			b.err = t.blame(d.Run(ctx, t))
		}
		if b.err != nil || ctx.Err() != nil {
			return
		} else if b.trials = all[:i+1]; t.Convicts() {
			return
		}
	}
}

// blame names the input in an error.
func (t *Trial) blame(err error) error {
	switch {
	case err == nil:
		return nil
	case t.Input.Name != "":
		return fmt.Errorf("test %s: %w", t.Input.Name, err)
	}
	return fmt.Errorf("seed %d: %w", t.Input.Seed, err)
}

func (d *drive) status() string {
	cases, took := d.cases.Load(), time.Since(d.began)
	return fmt.Sprintf("%s: %s, %s a second", d.Name, units.Plural(cases, "case"),
		units.Count(cases*int64(time.Second)/int64(max(took, 1))))
}
