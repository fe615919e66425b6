// Package suite judges whole problems: it decides which runs to make, and
// hands their results to a listener in order.
package suite

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/helpers"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/judge/internal/run/toolchain"
)

// A Suite judges problems.
type Suite struct {
	Builder   *build.Builder
	Overrides problem.Overrides
	Strict    bool   // suspects count as failures
	Quick     bool   // only the stored and [[generate]] tests are run
	Suggest   bool   // edits are sought that mend a failure
	Only      string // a pattern of test names
	Subtask   string // the one that all inputs are held to
	// StopsClock ends each search by its count of cases, so that a busy machine cannot change what it finds.
	StopsClock bool
	// First names, for each folder, a test to run before the others.
	First map[string]string
}

// A Task is one folder being worked on.
type Task struct {
	suite    *Suite
	problem  *problem.Problem
	referee  *referee.Referee
	inputs   *helpers.Inputs // once openInputs has been called
	tools    toolchain.Tools // of the solution's language
	header   result.Header
	listener result.Listener
	hunts    sync.Map        // the set of them, which are closed when the task ends
	lifetime context.Context // for what the stages' conditions need to run
}

// A Job does one verb's work. With an error, its outcome is what was done so far.
type Job func(*Task, context.Context) (result.Outcome, error)

// Do loads a folder and does a job on it. A fault there ends only that job.
func (s *Suite) Do(ctx context.Context, dir string, job Job, listener result.Listener) (done result.Problem) {
	defer func() {
		if fault := recover(); fault != nil {
			done.Err = fmt.Errorf("%s: the judge itself failed (%v); please report this with the folder", dir, fault)
		}
	}()
	overrides := s.Overrides
	if info, err := os.Stat(dir); err == nil && !info.IsDir() && lang.Of(dir) != nil {
		// a solution stands for its folder
		dir, overrides.Solution = filepath.Dir(dir), dir
	}
	done.Header.Dir = dir
	p, err := problem.Load(dir, overrides)
	if done.Err = cmp.Or(ctx.Err(), err); done.Err != nil {
		return done
	}
	t := &Task{suite: s, problem: p, referee: &referee.Referee{Builder: s.Builder, Problem: p}, listener: listener,
		lifetime: ctx, tools: toolchain.Of(p.Solution.Language)}
	if done.Err = t.inferTime(ctx); done.Err != nil {
		return done
	}
	t.header = result.Header{Dir: dir, Solution: p.Solution.Path, Site: p.Site.Name,
		Limits: p.Limits(p.Solution.Language.ID), Stated: p.Stated,
		Subtask: s.Subtask, NamedAsFile: overrides != s.Overrides, Unwritten: p.IsUnwritten(),
		IsEditable:   t.tools.Mutator != nil && !p.IsInteractive(),
		IsDebuggable: t.tools.Debugger != nil && !p.IsInteractive(),
		Library:      p.Options(p.Solution.Language).Library}
	done.Header = t.header
	defer func() {
		for h := range t.hunts.Range {
			h.(*driver.Hunt).Close()
		}
		if t.inputs != nil {
			t.inputs.Team.Close()
		}
	}()
	if !s.StopsClock {
		ctx = clock.Start(ctx)
	}
	done.Outcome, done.Err = job(t, ctx)
	return done
}

// openInputs opens the source of inputs, and returns what it and the folder have to say.
func (t *Task) openInputs(ctx context.Context) (remarks result.Remarks, err error) {
	t.inputs, err = t.suite.open(ctx, t.referee)
	if remarks = (result.Remarks{Warnings: t.problem.Warnings, Notes: t.problem.Notes}); err == nil && !t.suite.Quick {
		warnings, notes := t.inputs.Remarks()
		remarks.InDoubt = t.inputs.LinesInDoubt()
		remarks.Warnings, remarks.Notes = append(remarks.Warnings, warnings...), append(remarks.Notes, notes...)
	}
	return remarks, err
}
