package explore

import (
	"context"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/mutate"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/judge/internal/run/workers"
	"example.com/judgekit/tools/worker"
)

// A Runner runs a build whose runs decide nothing: in a worker if it can, and else as processes.
type Runner struct {
	*workers.Participant
	referee *referee.Referee
	team    *workers.Team // its own, so that no note tells of its worker
}

// NewRunner gives a participant its limits, and builds its worker, which Close stops.
func NewRunner(ctx context.Context, r *referee.Referee, p *workers.Participant) *Runner {
	team, limits := &workers.Team{Builder: r.Builder}, r.Limits(p.Program)
	p.Env, p.NoWorker, p.Files = build.RunEnv(), r.WhyNoWorker(), FilesOf(r.Problem)
	p.Limits = units.Limits{CPU: limits.CPU, Memory: 2*limits.Memory + 64*units.MB, Output: limits.Output}
	runner := &Runner{team.Add(p), r, team}
	team.Build(ctx)
	return runner
}

// FilesOf returns those that a problem's solution reads and writes.
func FilesOf(p *problem.Problem) workers.Files {
	return workers.Files{Input: string(p.Config.Input), Output: string(p.Config.Output)}
}

func (r *Runner) Close() { r.team.Close() }

// A Run is what such a build did on an input. It takes no time by a stopped clock.
type Run struct {
	Output  []byte
	Trace   Trace
	Ending  Ending
	Elapsed time.Duration
}

// An Ending says how a run ended.
type Ending int

const (
	Unfinished Ending = iota // it took too long, or printed too much
	Finished
	Crashed
)

// A MutantRun is what a mutant did on an input.
type MutantRun struct {
	mutate.Edit
	Run
}

// A process has this long to start, as a virtual machine may need.
const startUp = time.Second

// RunFirst runs the first of some requests, and at least one, for up to a time in all.
func (r *Runner) RunFirst(ctx context.Context, allowed time.Duration, requests ...worker.Request) []Run {
	if runs := r.runBatch(ctx, allowed, requests); runs != nil {
		return runs
	} else if len(requests) > 1 { // any of them may be to blame
		return r.RunFirst(ctx, allowed, requests[0])
	}
	return []Run{{}}
}

// RunAll runs every request, each for up to a time. Those that the context leaves no time for are left out.
func (r *Runner) RunAll(ctx context.Context, allowed time.Duration, requests []worker.Request) (all []Run) {
	// After a batch is lost, the requests go one by one until the one to blame is found.
	for size := len(requests); len(all) < len(requests) && ctx.Err() == nil; {
		batch := requests[len(all):min(len(all)+size, len(requests))]
		switch runs := r.runBatch(ctx, allowed, batch); {
		case runs != nil:
			all = append(all, runs...)
		case len(batch) > 1:
			size = 1
		case ctx.Err() == nil:
			all, size = append(all, Run{}), len(requests)
		}
	}
	return all
}

// runBatch returns nil if the worker died or ran out of time.
func (r *Runner) runBatch(ctx context.Context, allowed time.Duration, requests []worker.Request) (runs []Run) {
	allowed = clock.Timeout(ctx, allowed)
	defer func() {
		for i := 0; i < len(runs) && clock.IsStopped(ctx); i++ {
			runs[i].Elapsed = 0
		}
	}()
	if r.HasWorker() {
		replies, _ := r.AskWithin(ctx, allowed, requests...)
		for _, reply := range replies {
			runs = append(runs, RunOf(&reply))
		}
		return runs
	}
	limited, cancel := context.WithTimeout(ctx, allowed+startUp)
	defer cancel()
	program := r.Program
	if requests[0].Argument != "" {
		program = program.With(requests[0].Argument)
	}
	outcome, err := r.referee.Observe(limited, program, blob.Of(requests[0].Input))
	run := Run{Elapsed: outcome.Run.Wall}
	if err == nil {
		run.Ending = map[verdict.Verdict]Ending{verdict.Unchecked: Finished, verdict.RE: Crashed}[outcome.Verdict]
		run.Output, run.Trace = CutTrace(outcome.Output.All())
	}
	return []Run{run}
}

// RunOf takes the trace out of a worker's reply.
func RunOf(reply *worker.Reply) Run {
	run := Run{Elapsed: reply.Elapsed}
	run.Output, run.Trace = CutTrace(reply.Output)
	if reply.Output = run.Output; reply.Ending == worker.Finished {
		run.Ending = Finished
	} else if reply.Ending == worker.Crashed {
		run.Ending = Crashed
	}
	return run
}
