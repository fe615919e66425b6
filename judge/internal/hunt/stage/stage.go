// Package stage runs a job that is written as a table.
package stage

import (
	"context"

	"example.com/judgekit/judge/internal/base/clock"
)

// A Stage is one row. S is the state that a job's stages work on.
type Stage[S any] struct {
	Name string
	// When says whether the stage concerns the job as it now stands. If it is nil, it always does.
	When func(S) bool
	// Share weighs its claim on the time left against the claims of the later stages, which
	// get what it does not use. A stage with no share is not timed, and is never skipped.
	Share int
	Run   func(S, context.Context) error

	isNeeded bool
}

// Needed marks a timed stage that is run even if no time is left.
func (s Stage[S]) Needed() Stage[S] {
	s.isNeeded = true
	return s
}

// A Table is a job.
type Table[S any] []Stage[S]

// Run runs each stage that applies, up to the first error. It names those that there was no time for.
func (table Table[S]) Run(ctx context.Context, state S) (skipped []string, err error) {
	applies := func(s Stage[S]) bool { return s.When == nil || s.When(state) }
	for i, s := range table {
		switch {
		case !applies(s):
		case s.Share == 0:
			err = s.Run(state, ctx)
		case clock.Left(ctx) <= 0 && !s.isNeeded:
			skipped = append(skipped, s.Name)
		default:
			claims := 0
			for _, later := range table[i:] {
				if later.Share > 0 && applies(later) {
					claims += later.Share
				}
			}
			err = s.Run(state, clock.Share(ctx, s.Share, claims))
		}
		if err != nil {
			break
		}
	}
	return skipped, err
}

// Row makes a stage, so that a table reads as one row to a line.
func Row[S any](name string, when func(S) bool, share int, run func(S, context.Context) error) Stage[S] {
	return Stage[S]{name, when, share, run, false}
}
