package driver

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/judge/internal/run/workers"
	"example.com/judgekit/tools/worker"
)

// Workers run the solution, the right program and the checker with no new process, to pick out inputs that may fail.
type Workers struct {
	*Hunt
	solution, right, checker *workers.Participant // the last two may be nil
	isTraced                 bool                 // the traced build stands in for the solution's worker
	reach                    *reach
	auditing                 *atomic.Int64 // the time spent on the first audits
}

// replies are what the workers made of an input.
type replies struct {
	answer, output reply
	// isLate is set if the right program's worker ran out of time.
	isLate bool
}

// A reply is a worker's, if one was given.
type reply struct {
	worker.Reply
	isGiven bool
}

func (r reply) isFinished() bool { return r.isGiven && r.Ending == worker.Finished }

// Workers builds the real programs for inputs such as this one, and puts them on the team.
func (h *Hunt) Workers(ctx context.Context, like inputs.Input) (w *Workers, err error) {
	r, p := h.Referee, h.Referee.Problem
	var right, checker *build.Program
	var group errgroup.Group
	group.Go(func() (err error) {
		right, err = r.RightProgram(ctx, like)
		return err
	})
	group.Go(func() (err error) {
		if p.Has(problem.Check) {
			checker, err = r.Helper(ctx, problem.Check)
		}
		return err
	})
	err = errors.Join(h.Inputs.Prepare(ctx, h.Seed), group.Wait())
	limits := h.Referee.Limits(h.Solution.Program)
	files := explore.FilesOf(p)
	add := func(program *build.Program, memory units.Size, files workers.Files) *workers.Participant {
		if program == nil {
			return nil
		}
		own := units.Limits{CPU: limits.CPU, Memory: memory, Output: limits.Output}
		return h.Inputs.Team.Add(&workers.Participant{
			Program: program, Env: build.RunEnv(), NoWorker: r.WhyNoWorker(), Limits: own, Files: files,
		})
	}
	w = &Workers{Hunt: h, reach: new(reach), auditing: new(atomic.Int64)}
	w.solution, w.checker = add(h.Solution.Program, limits.Memory, files), add(checker, units.GB, workers.Files{})
	files.AreOptional = true
	w.right = add(right, units.GB, files)
	return w, err
}

// BuildWorkers builds those of the whole team.
func (h *Hunt) BuildWorkers(ctx context.Context) {
	h.Progress("building workers")
	h.Inputs.Team.Build(ctx)
}

// AreQuick reports that an input needs no new process.
func (w Workers) AreQuick() bool {
	return w.solution.HasWorker() && (w.right == nil || w.right.HasWorker())
}

// Skipped counts the inputs that the right program gave no answer to.
func (w Workers) Skipped() result.Skipped { return w.reach.skips() }

// Against names what outputs are checked with, or is "".
func (w Workers) Against(ctx context.Context) string {
	switch {
	case w.right != nil:
		return w.Referee.NameOf(w.right.Program)
	case w.Referee.Problem.IsInteractive():
		return string(problem.Interact) + "/"
	case w.Referee.NeedsNoAnswer(ctx):
		return string(problem.Check) + "/"
	}
	return ""
}

// Unanswered returns a copy that does not run the right program.
func (w Workers) Unanswered() *Workers {
	w.right = nil
	return &w
}

// Guided returns a copy that runs the traced build in place of the solution, if that build has a worker.
func (w Workers) Guided(ctx context.Context) *Workers {
	if traced := w.Traced(ctx); traced.HasWorker() {
		w.solution = traced.Participant
	}
	w.isTraced = true
	return &w
}

// Build runs inputs in the workers, and runs those that fail again as real processes.
func (w Workers) Build() Build {
	return Build{Screen: w.screen, Run: func(ctx context.Context, t *Trial) error {
		return w.Decide(ctx, t, w.isAudited(ctx, t.Input))
	}}
}

func (w Workers) screen(ctx context.Context, trials []Trial) int {
	if w.reach.excludes(trials[0].Input.Scale) {
		trials[0].Skipped = errSkipped
		return 1
	}
	// A worker that times out loses its whole batch, so an input that may be too slow gets a batch of its own.
	goesAlone := func(t Trial) bool {
		return t.Input.Text.Size() > blob.InMemory || w.right != nil && !w.reach.isProven(t.Input.Scale)
	}
	if alone := slices.IndexFunc(trials, goesAlone); alone >= 0 {
		trials = trials[:max(alone, 1)]
	}
	if trials[0].Input.Text.Size() > blob.InMemory {
		return 1
	} else if trials = w.askRight(ctx, trials); trials[0].isLate {
		return 1
	}
	return len(w.askSolution(ctx, trials))
}

func requestsOf(trials []Trial) (requests []worker.Request) {
	for _, t := range trials {
		text, _ := t.Input.Text.Bytes()
		requests = append(requests, worker.Request{Input: text})
	}
	return requests
}

// askRight has the right program's worker answer some trials. It returns those answered, or all if no reply came.
func (w Workers) askRight(ctx context.Context, trials []Trial) []Trial {
	if !w.right.HasWorker() {
		return trials
	}
	scale := trials[0].Input.Scale
	answers, isLate := w.right.AskWithin(ctx,
		w.reach.timeout(scale, asWorker, referee.ShortTimeout), requestsOf(trials)...)
	if isLate && len(trials) > 1 { // any of them may be to blame
		w.reach.distrust()
		return w.askRight(ctx, trials[:1])
	}
	trials[0].isLate = isLate && !scale.IsTiny()
	for i, answer := range answers {
		trials[i].answer = reply{answer, answer.Ending != worker.Abandoned}
	}
	return trials[:cmp.Or(len(answers), len(trials))]
}

// askSolution does the same for the solution. A run near a limit is left to a real process.
func (w Workers) askSolution(ctx context.Context, trials []Trial) []Trial {
	outputs, limits := w.solution.Ask(ctx, requestsOf(trials)...), w.solution.Limits
	for i, output := range outputs {
		if w.isTraced {
			trials[i].Traced = explore.RunOf(&output)
		}
		isNearLimit := output.Elapsed >= limits.CPU/2 || units.Size(len(output.Output)) > limits.Output
		trials[i].output = reply{output, output.Ending != worker.Abandoned && !isNearLimit}
	}
	return trials[:cmp.Or(len(outputs), len(trials))]
}
