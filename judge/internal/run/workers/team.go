// Package workers runs a program on many cases without a process for each.
//
// A Go worker is the program rewritten to run main again, with fresh globals and streams. C, C++, Rust and
// Python are put under a fork server, which stops before the program's own code and forks for each case. Java's
// worker loads the classes again.
// A worker that hangs, dies or passes the memory limit is replaced.
//
// What a worker says is never a verdict. The driver runs each failure, each run near a limit and a sample
// of the rest again as real processes, and drops a worker that disagrees with its program.
package workers

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/tools/worker"
)

// A Team is the programs of one problem that may have workers.
type Team struct {
	Builder *build.Builder
	// Disagreements counts the workers that were caught differing from their programs.
	Disagreements atomic.Int32

	mu           sync.Mutex
	participants []*Participant
	notes        []string
}

// A Participant is a program of a team, and its workers while they are trusted.
type Participant struct {
	Program *build.Program
	Env     []string
	Limits  units.Limits
	Files   Files
	// NoWorker says why it has none. Set beforehand, it prevents one.
	NoWorker string
	// Optional marks one that is run too seldom for its lack of a worker to be noted.
	Optional bool
	// IsRough marks one whose runs decide nothing. Its worker may die without being dropped,
	// and Python's runs its cases with no fork.
	IsRough bool

	team   *Team
	built  sync.Once
	lost   string // why its worker was dropped
	start  atomic.Pointer[starter]
	deaths atomic.Int32
	idle   chan *process
}

// Add puts a program on the team. If it is there already, that participant is returned.
func (t *Team) Add(p *Participant) *Participant {
	t.mu.Lock()
	defer t.mu.Unlock()
	i := slices.IndexFunc(t.participants, func(other *Participant) bool { return other.Program == p.Program })
	if i >= 0 {
		return t.participants[i]
	}
	p.team, p.idle = t, make(chan *process, t.Builder.Slots.Len())
	t.participants = append(t.participants, p)
	return p
}

func (t *Team) all() []*Participant {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.participants)
}

// Find returns a program's participant, or nil.
func (t *Team) Find(program *build.Program) *Participant {
	for _, p := range t.all() {
		if p.Program == program {
			return p
		}
	}
	return nil
}

// Note adds a warning for the user.
func (t *Team) Note(format string, values ...any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.notes = append(t.notes, fmt.Sprintf(format, values...))
}

// Close stops the workers.
func (t *Team) Close() {
	for _, p := range t.all() {
		for len(p.idle) > 0 {
			(<-p.idle).Stop()
		}
	}
}

// Notes returns the warnings, and one that names the programs that run a process
// for each case. With quiet, that leaves out those that never had a worker.
func (t *Team) Notes(quiet bool) []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	slow := map[string][]string{}
	for _, p := range t.participants {
		if p.lost != "" || !quiet && !p.Optional && p.NoWorker != "" {
			reason := cmp.Or(p.lost, p.NoWorker)
			slow[reason] = append(slow[reason], p.Program.Source.Path)
		}
	}
	var clauses []string
	for _, reason := range slices.Sorted(maps.Keys(slow)) {
		paths, verb := slow[reason], "runs"
		if last := len(paths) - 1; last > 0 {
			paths, verb = []string{strings.Join(paths[:last], ", "), paths[last]}, "run"
		}
		if len(clauses) == 0 {
			clauses = append(clauses,
				fmt.Sprintf("%s %s a process for each case: %s", strings.Join(paths, " and "), verb, reason))
		} else {
			clauses = append(clauses, fmt.Sprintf("%s too: %s", strings.Join(paths, " and "), reason))
		}
	}
	if len(clauses) > 0 {
		return append(slices.Clone(t.notes), strings.Join(clauses, "; "))
	}
	return t.notes
}

// Build builds a worker for each participant that can have one.
func (t *Team) Build(ctx context.Context) {
	var group sync.WaitGroup
	for _, p := range t.all() {
		group.Go(func() {
			p.built.Do(func() {
				var start starter
				if p.NoWorker == "" {
					start, p.NoWorker = p.buildWorker(ctx)
				}
				if start != nil {
					p.start.Store(&start)
				}
			})
		})
	}
	group.Wait()
}

// HasWorker reports whether there is a participant, and it has a trusted worker.
func (p *Participant) HasWorker() bool { return p != nil && p.start.Load() != nil }

// A worker that dies this often on cases that pass costs more than it saves.
const mostDeaths = 4

// A worker has this long beyond its program's time limit, since a batch may have begun before the case.
const slack = 250 * time.Millisecond

// Ask returns replies to the first requests, or none if no worker answered.
func (p *Participant) Ask(ctx context.Context, requests ...worker.Request) []worker.Reply {
	if !p.HasWorker() {
		return nil
	}
	replies, _ := p.AskWithin(ctx, p.Limits.CPU+slack, requests...)
	return replies
}

// AskWithin is Ask for a program that is expected to be too slow now and then.
// It reports whether the time ran out.
func (p *Participant) AskWithin(ctx context.Context, allowed time.Duration,
	requests ...worker.Request) (_ []worker.Reply, late bool) {
	if !p.HasWorker() || len(requests) == 0 || ctx.Err() != nil {
		return nil, false
	}
	defer p.team.Builder.Slots.Take()()
	w, full := p.take(ctx, requests[0]), p.Limits.CPU+slack
	if w != nil {
		began := time.Now()
		if replies, ok := w.Ask(ctx, min(allowed, full), p.Files.into(requests)); ok {
			p.idle <- w
			for i, reply := range replies {
				replies[i].Output = p.Files.outputOf(reply)
				if reply.Ending == worker.Finished && p.Program.Source.Language.LostThread(reply.Stderr) {
					replies[i].Ending = worker.Crashed
				}
			}
			return replies, false
		}
		late = allowed < full && time.Since(began) >= allowed
		w.Stop()
	}
	if ctx.Err() == nil && !late && !p.IsRough && requests[0].Mode == worker.Plain &&
		int(p.deaths.Add(1)) > mostDeaths+cap(p.idle) {
		p.dropWorker("its worker keeps dying, or passing the limits")
	}
	return nil, late
}

// take returns an idle worker, or a new one that has finished starting, or nil.
func (p *Participant) take(ctx context.Context, like worker.Request) *process {
	select {
	case w := <-p.idle:
		return w
	default:
	}
	start := p.start.Load()
	if start == nil {
		return nil
	}
	dir, err := os.MkdirTemp(p.team.Builder.Scratch.Dir, "")
	if err != nil {
		return nil
	}
	w, err := (*start)(dir, like)
	if err != nil {
		return nil
	}
	if _, ok := w.Ask(ctx, p.Limits.CPU+slack, nil); !ok {
		w.Stop()
		return nil
	}
	return w
}

// Disagreed drops a worker that answered a seed differently from its program.
func (p *Participant) Disagreed(seed int64) {
	p.dropWorker(fmt.Sprintf("its worker and the real program disagreed on seed %d", seed))
	p.team.Disagreements.Add(1)
}

func (p *Participant) dropWorker(reason string) {
	if p.start.Swap(nil) != nil {
		p.team.mu.Lock()
		defer p.team.mu.Unlock()
		p.lost = reason
	}
}
