package suite

import (
	"context"
	"fmt"
	"time"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/hunt/stage"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
)

// A job is a table of stages: a name, when it applies, its share of the time, and what it does.
// The searches share searchTime, builds apart. One that is left no time becomes a gap.

const (
	searchTime  = 8 * time.Second
	shrinkTime  = 4 * time.Second // for each of the first two failures
	suggestTime = 17 * time.Second
)

var (
	row = stage.Row[*trial]

	searches = stage.Table[*trial]{
		row("edge tests", (*trial).hasEdges, 8, (*trial).runEdges),
		row("random cases", (*trial).hasRandomCases, 5, (*trial).runRandomCases),
		row("subtasks", (*trial).hasForecast, 4, (*trial).runSubtasks),
		row("traps", (*trial).hasOtherTraps, 2, (*trial).runOtherTraps),
		row("checked runs", (*trial).hasChecks, 4, (*trial).runChecks),
	}
	finding = stage.Table[*trial]{
		row("stored tests", nil, 0, (*trial).runStored),
		row("searches", nil, 0, (*trial).search),
	}

	testJob = stage.Table[*trial]{
		row("finding a failure", nil, 0, underEitherPython(finding)),
		row("shrinking", nil, 0, (*trial).shrink),
		row("score", (*trial).hasScore, 0, (*trial).addScore),
		row("forecast", (*trial).hasForecast, 0, (*trial).addForecast),
		row("cause", (*trial).isFull, 0, (*trial).diagnose),
		row("suggestions", (*trial).wantsSuggestions, 0, (*trial).suggest),
		row("without the user's flags", (*trial).hasOwnFlags, 0, (*trial).runWithoutFlags),
		row("vet", nil, 0, (*trial).addFindings),
		row("closing", nil, 0, (*trial).close),
		row("gaps", nil, 0, (*trial).addGaps),
	}

	// quietJob is for export and verify, which only need to know whether anything fails.
	quietJob = stage.Table[*trial]{testJob[0], testJob[1]}

	// afterSearch ends judge stress and judge shrink.
	afterSearch = stage.Table[*trial]{
		row("shrinking", nil, 0, (*trial).shrink),
		row("cause", nil, 0, (*trial).diagnose),
		row("vet", (*trial).isRejected, 0, (*trial).addFindings),
		row("closing", nil, 0, (*trial).close),
		row("gaps", nil, 0, (*trial).addStressGaps),
	}
)

// search runs the searches in the time that the flags allow.
func (t *trial) search(ctx context.Context) error {
	allowed := searchTime
	if t.suite.Quick {
		allowed = 0
	} else if t.suite.Strict || t.suite.Only != "" && !t.findOnly {
		allowed = clock.Forever
	}
	skipped, err := searches.Run(clock.Within(ctx, allowed), t)
	t.leftOut = append(t.leftOut, skipped...)
	return err
}

// Test is the job of judge test.
func (task *Task) Test(ctx context.Context) (result.Outcome, error) {
	t, err := task.newTrial(ctx)
	if err == nil {
		t.tests, err = task.selectedTests(ctx)
	}
	if err == nil {
		names := append(namesOf(t.tests), t.selectedEdges(t.namedTraps()...)...)
		t.judged.Chosen, t.emit = t.suite.Only != "" && len(names) == 1, task.listener.Test
		err = t.begin(ctx, names)
	}
	if err == nil {
		_, err = testJob.Run(ctx, t)
	}
	return t.judged, err
}

// A Search is what the flags of judge stress and judge shrink ask for. A zero bound is none.
type Search struct {
	Seed, Cases int64
	For, Shrink time.Duration
}

// job returns one that checks that the problem is fit for a search, runs that, and shrinks what it finds.
func (s Search) job(check, search func(*trial, context.Context) error) Job {
	return func(task *Task, ctx context.Context) (result.Outcome, error) {
		t, err := task.newTrial(ctx)
		if err != nil {
			return t.judged, err
		} else if s.For > 0 { // only the clock ends such a search
			ctx = clock.Start(ctx)
		}
		t.asked = s
		_, err = append(stage.Table[*trial]{
			row("checking the problem", nil, 0, check),
			row("building", nil, 0, func(t *trial, ctx context.Context) error { return t.begin(ctx, nil) }),
			row("searching", nil, 0, search),
		}, afterSearch...).Run(ctx, t)
		return t.judged, err
	}
}

// Stress returns the job of judge stress.
func Stress(s Search) Job { return s.job((*trial).needRandomCases, (*trial).stress) }

// Slow returns the job of judge stress --slow.
func Slow(s Search) Job {
	return s.job(needFormat("--slow needs the input's bounds; describe them in"),
		underEitherPython(stage.Table[*trial]{row("timing", nil, 0, (*trial).findSlowest)}))
}

// Shrink returns the job of judge shrink.
func Shrink(path string, s Search) Job {
	return s.job(needFormat("shrinking an input needs to know its structure; write"),
		func(t *trial, ctx context.Context) error { return t.runGiven(ctx, path) })
}

func needFormat(why string) func(*trial, context.Context) error {
	return func(t *trial, _ context.Context) error {
		if t.inputs.Format == nil {
			return fmt.Errorf("%s: %s %s", t.problem.Dir, why, problem.FormatName)
		}
		return nil
	}
}
