package suite

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/referee"
)

// inferTime settles a time limit that is given as a multiple of what the right
// solutions take, as a Kattis package's may be. They are timed once.
func (t *Task) inferTime(ctx context.Context) error {
	p := t.problem
	if p.Config.TimeMultiplier == 0 || p.Stated.CPU != 0 {
		return nil
	}
	sources, err := p.Timed()
	if err != nil {
		return err
	}
	t.listener.Progress("timing the accepted solutions")
	defer t.listener.Progress("")
	slowest, by := time.Duration(0), ""
	for _, source := range sources {
		program, err := t.suite.Builder.Build(ctx, source, p.Options(source.Language))
		if err != nil {
			reason, _, _ := strings.Cut(err.Error(), "\n")
			p.Warnings = append(p.Warnings,
				fmt.Sprintf("the time limit leaves out %s: %s", source.Path, strings.TrimSuffix(reason, ":")))
			continue
		}
		took, err := t.slowestRun(ctx, program)
		if err != nil {
			return err
		} else if took >= slowest {
			slowest, by = took, source.Path
		}
	}
	if by == "" {
		return cmp.Or(ctx.Err(),
			fmt.Errorf("%s: time_multiplier needs a reference/ that builds; add one, or set time in problem.toml",
				p.Dir))
	}
	step := cmp.Or(time.Duration(p.Config.TimeResolution), time.Second)
	p.Stated.CPU = step * time.Duration(max(1, math.Ceil(p.Config.TimeMultiplier*float64(slowest)/float64(step))))
	p.Notes = append(p.Notes,
		fmt.Sprintf("the time limit is %v times the %s of %s, rounded up",
			p.Config.TimeMultiplier, units.Duration(slowest), by))
	return nil
}

func (t *Task) slowestRun(ctx context.Context, program *build.Program) (time.Duration, error) {
	stored := slices.DeleteFunc(slices.Clone(t.problem.Tests), func(test problem.Test) bool {
		return test.Recipe != nil || strings.HasPrefix(test.Name, problem.SavedPrefix)
	})
	depends := []string{"slowest"}
	for _, test := range stored {
		if info, err := os.Stat(test.Input); err == nil {
			depends = append(depends, fmt.Sprint(test.Name, info.Size(), info.ModTime().UnixNano(), test.Rules.Args))
		}
	}
	text, err := t.referee.Cached(program, depends, func() (blob.Blob, error) {
		var slowest time.Duration
		err := inOrder(ctx, t.suite.Builder.Slots.Len(), len(stored), func(i int) (run result.Test, err error) {
			c := referee.Case{Rules: stored[i].Rules}
			if c.Input, err = t.referee.Load(stored[i].Input); err == nil && len(stored[i].Answers) > 0 {
				// an interactor may read it
				c.Answer, err = t.referee.Load(stored[i].Answers[0])
			}
			if err == nil {
				run.CPU, err = t.referee.Time(ctx, program, c)
			}
			return run, err
		}, func(run result.Test) { slowest = max(slowest, run.CPU) })
		return blob.Text(slowest.String()), err
	})
	if err != nil {
		return 0, err
	}
	return time.ParseDuration(text.String())
}
