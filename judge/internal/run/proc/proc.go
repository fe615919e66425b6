// Package proc runs a process under limits and reports what it used. It
// returns measurements, never a verdict, and holds all the code that differs
// by system. It guards against accidents, not attackers.
//
// On Linux, ru_maxrss includes the parent's memory. So a run is traced, and its own VmHWM is read as it
// exits; where tracing is barred, a small shell forks it instead. Orphans are adopted and ended. macOS has
// rusage and ps, and Windows a job object.
package proc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/measured"
)

// A Spec describes a run.
type Spec struct {
	Argv   []string // Argv[0] is a path
	Dir    string
	Env    []string
	Stdin  *os.File  // empty if nil; Run closes it
	Stdout io.Writer // discarded if nil
	// RawStdout, if set, is given to the process instead, and Run closes it.
	RawStdout *os.File
	// Stderr, if set, gets all of standard error as it comes.
	Stderr io.Writer
	// MergeStderr sends standard error to Stdout too.
	MergeStderr bool
	// OutputFile, if set, counts towards the output limit.
	OutputFile string
	Limits     units.Limits
	// Excused, if set, returns the time so far that the wall limit leaves out.
	Excused func() time.Duration
	// Precise asks for true peak memory even if the run is brief, and for a
	// stack as large as the memory limit.
	Precise bool
	// Stack, if set, is the stack's size in a run that is not precise.
	Stack units.Size
	// MostStack, if set, caps that size in any run.
	MostStack units.Size
	// Confined keeps the process from writing outside Dir, where CanConfine.
	Confined bool
}

// usage is a running process's account so far.
type usage struct {
	cpu    time.Duration
	memory units.Size
	queued time.Duration // ready to run, but kept waiting by a busy machine
}

// Run runs a process to its end. No process that it started outlives the call.
func Run(ctx context.Context, spec Spec) (result measured.Run, err error) {
	var running sync.WaitGroup
	running.Go(func() {
		// The tracer, and the parent whose death kills the child, is a thread. A confined one ends with the run.
		runtime.LockOSThread()
		if spec.Confined = spec.Confined && CanConfine(); !spec.Confined {
			defer runtime.UnlockOSThread()
		}
		result, err = runOnThread(ctx, spec)
	})
	running.Wait()
	return result, err
}

func runOnThread(ctx context.Context, spec Spec) (measured.Run, error) {

	streams, err := openStreams(spec)
	defer streams.close()
	if err == nil && spec.Confined {
		err = confineThread(spec.Dir)
	}
	if err = errors.Join(err, ctx.Err()); err != nil {
		return measured.Run{}, err
	}
	began := time.Now()
	child, err := start(spec, streams.child)
	streams.closeChildEnds()
	if err != nil {
		return measured.Run{}, fmt.Errorf("cannot start %s: %w", spec.Argv[0], err)
	}
	guard := &guard{child: child, spec: spec, began: began}
	guard.watch()
	defer context.AfterFunc(ctx, func() { guard.stop(measured.NoLimit) })()
	streams.copy(guard.stop)

	result, err := child.wait()
	result.Wall = time.Since(began)
	guard.retire()
	result.CPU += child.release()
	err = errors.Join(ctx.Err(), err, streams.finish())

	result.Stopped, result.Stderr = guard.stopped, bytes.ReplaceAll(streams.stderr.bytes(),
		[]byte("\r\n"), []byte("\n"))
	result.Memory = max(result.Memory, guard.peak)
	result.Output = max(streams.stdout.written, fileSize(spec.OutputFile))
	return result, err
}

// A guard stops a process that passes a limit.
type guard struct {
	child *process
	spec  Spec
	began time.Time

	mu      sync.Mutex
	timer   *time.Timer
	done    bool
	stopped measured.Limit
	peak    units.Size
}

func (g *guard) watch() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.done {
		return
	}
	if g.timer == nil {
		g.timer = time.AfterFunc(pollInterval, g.watch)
		return
	}
	g.stopped = g.passed()
	if g.stopped != measured.NoLimit {
		g.done = true
		g.child.kill()
		return
	}
	g.timer.Reset(pollInterval)
}

func (g *guard) passed() measured.Limit {
	limits, wall := g.spec.Limits, time.Since(g.began)
	if g.spec.Excused != nil {
		wall -= g.spec.Excused()
	}
	lateByClock := limits.Wall > 0 && wall > limits.Wall
	used := g.child.sample(lateByClock)
	g.peak = max(g.peak, used.memory)
	switch {
	case limits.Memory > 0 && g.peak > limits.Memory:
		return measured.MemoryLimit
	case limits.CPU > 0 && used.cpu > limits.CPU+limits.CPU/10+20*time.Millisecond:
		// a little over, to show by how much
		return measured.CPULimit
	case lateByClock && wall-used.queued > limits.Wall:
		return measured.WallLimit
	case limits.Output > 0 && fileSize(g.spec.OutputFile) > limits.Output:
		return measured.OutputLimit
	}
	return measured.NoLimit
}

func (g *guard) stop(reason measured.Limit) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.done {
		g.done, g.stopped = true, reason
		g.child.kill()
	}
}

func (g *guard) retire() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.done = true
	g.timer.Stop()
}

func fileSize(path string) units.Size {
	if path != "" {
		if info, err := os.Stat(path); err == nil {
			return units.Size(info.Size())
		}
	}
	return 0
}
