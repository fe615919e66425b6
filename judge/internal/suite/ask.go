package suite

import (
	"context"
	"fmt"

	"example.com/judgekit/judge/internal/hunt/ask"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
)

// Ask returns the job of judge ask. With no person, it only finds the questions.
func Ask(seed int64, count int, person ask.Person) Job {
	return func(t *Task, ctx context.Context) (result.Outcome, error) {
		asked := new(result.Asked)
		if _, err := t.openInputs(ctx); err != nil {
			return asked, err
		} else if t.problem.IsInteractive() {
			return asked,
				fmt.Errorf("%s: the problem is interactive, so an input has no answer to ask for", t.problem.Dir)
		} else if t.inputs.MakerName() == "" && len(t.problem.Tests) == 0 {
			return asked, fmt.Errorf("%s: ask needs inputs; describe them in %s, or add a sample",
				t.problem.Dir, problem.FormatName)
		}
		t.listener.Begin(t.header, asked, nil)
		t.listener.Progress("building")
		solution, err := t.referee.Solution(ctx, t.problem.Solution)
		if err != nil {
			return asked, err
		}
		subject := ask.Subject{Hunt: t.quietTrial(new(result.Judged), solution, nil).hunt, IsUsers: t.usersLines()}
		subject.Seed = seed
		found, err := ask.Questions(ctx, subject, count)
		if err != nil {
			return asked, err
		}
		defer found.Close()
		if person == nil {
			return found.Asked, nil
		}
		found.Talked = true
		t.listener.Progress("")
		return found.Asked, ask.Talk(ctx, found, person)
	}
}
