// Package clock is the one clock of every search. A context carries it, with a
// deadline that only a narrower context can bring forward.
//
// The clock runs only while a search does, so builds cost no stage its time. A context that
// was given no clock has a stopped one: its searches end by their counts of cases, as tests need.
package clock

import (
	"context"
	"sync"
	"time"
)

// Forever is a budget that no run uses up.
const Forever = 100_000 * time.Hour

type budget struct {
	watch    *Stopwatch // nil if the clock is stopped
	deadline time.Duration
}

type key struct{}

func budgetOf(ctx context.Context) budget {
	if b, ok := ctx.Value(key{}).(budget); ok {
		return b
	}
	return budget{deadline: Forever}
}

// Start returns a context with a new clock, and no deadline.
func Start(ctx context.Context) context.Context {
	return context.WithValue(ctx, key{}, budget{new(Stopwatch), Forever})
}

// IsStopped reports a context with no clock.
func IsStopped(ctx context.Context) bool { return budgetOf(ctx).watch == nil }

// Left returns the time until the deadline, which is negative once that has passed.
func Left(ctx context.Context) time.Duration {
	b := budgetOf(ctx)
	return b.deadline - b.watch.Total()
}

// IsOver reports that the deadline has passed, or that the context was cancelled.
func IsOver(ctx context.Context) bool { return Left(ctx) <= 0 || ctx.Err() != nil }

// Within returns a context whose deadline is at most so far off.
func Within(ctx context.Context, d time.Duration) context.Context {
	b := budgetOf(ctx)
	b.deadline = min(b.deadline, b.watch.Total()+d)
	return context.WithValue(ctx, key{}, b)
}

// Share returns a context that has some parts of the time left.
func Share(ctx context.Context, parts, of int) context.Context {
	return Within(ctx, Left(ctx)/time.Duration(of)*time.Duration(parts))
}

// Spend runs the clock until stop is called. The context is cancelled once the deadline has passed by a margin.
func Spend(ctx context.Context, margin time.Duration) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	if IsStopped(ctx) {
		return ctx, cancel
	}
	pause, timer := budgetOf(ctx).watch.Start(), time.AfterFunc(Left(ctx)+margin, cancel)
	return ctx, func() { pause(); timer.Stop(); cancel() }
}

// Timeout returns how long to wait for one run that should take at most d. A stopped clock allows for a busy machine.
func Timeout(ctx context.Context, d time.Duration) time.Duration {
	if IsStopped(ctx) {
		return 5 * d
	}
	return d
}

// Tries returns how often a search should try that counts on the clock to end it long before most.
func Tries(ctx context.Context, most int) int {
	if IsStopped(ctx) {
		return min(most, 100)
	}
	return most
}

// Sample returns how many runs to spend on a check whose cost the clock would bound. A stopped clock gives it a third.
func Sample(ctx context.Context, most int) int {
	if IsStopped(ctx) {
		return (most + 2) / 3
	}
	return most
}

// A Stopwatch sums the time in which at least one caller has it started. A nil one stays at zero.
type Stopwatch struct {
	mu      sync.Mutex
	started int
	since   time.Time
	sum     time.Duration
}

func (s *Stopwatch) add(started int) time.Duration {
	if s == nil {
		return 0
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.started > 0 {
		s.sum += time.Since(s.since)
	}
	s.started, s.since = s.started+started, time.Now()
	return s.sum
}

func (s *Stopwatch) Total() time.Duration { return s.add(0) }

func (s *Stopwatch) Start() (stop func()) {
	s.add(1)
	return func() { s.add(-1) }
}
