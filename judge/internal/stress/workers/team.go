// Package workers runs a program on many cases without a process for each.
// What a worker says is never a verdict: its caller confirms and audits it.
package workers

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/tools/worker"
)

// A Worker is one running copy of a program.
type Worker interface {
	// Ask returns replies to the first requests. It is not ok if the worker
	// hung, died or passed its memory, and the worker must then be stopped.
	Ask(ctx context.Context, requests []worker.Request) (replies []worker.Reply, ok bool)
	Stop()
}

// A Team is the programs of one stress run.
type Team struct {
	Builder *build.Builder
	// Quiet leaves out the notes on programs that cannot have a worker.
	Quiet bool
	// Disagreements counts the workers that were caught differing from their programs.
	Disagreements atomic.Int32

	mu           sync.Mutex
	participants []*Participant
	notes        []string
	// slow lists the programs that run a process for each case, under each reason.
	slow map[string][]string
}

// A Participant is a program of a team, and its workers while they are trusted.
type Participant struct {
	Program *build.Program
	Env     []string
	Limits  units.Limits
	// NoWorker says why it has none. Set beforehand, it prevents one.
	NoWorker string
	// Optional marks one that is run too seldom for its lack of a worker to be noted.
	Optional bool

	team   *Team
	start  atomic.Pointer[starter]
	deaths atomic.Int32
	idle   chan Worker
}

// Add puts a program on the team.
func (t *Team) Add(p *Participant) *Participant {
	p.team, p.idle = t, make(chan Worker, t.Builder.Slots.Len())
	t.participants = append(t.participants, p)
	return p
}

// Find returns a program's participant, or nil.
func (t *Team) Find(program *build.Program) *Participant {
	for _, p := range t.participants {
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

// Close stops the workers, and returns the notes.
func (t *Team) Close() []string {
	for _, p := range t.participants {
		for len(p.idle) > 0 {
			(<-p.idle).Stop()
		}
	}
	var clauses []string
	for _, reason := range slices.Sorted(maps.Keys(t.slow)) {
		paths, verb := t.slow[reason], "runs"
		if last := len(paths) - 1; last > 0 {
			paths, verb = []string{strings.Join(paths[:last], ", "), paths[last]}, "run"
		}
		if len(clauses) == 0 {
			clauses = append(clauses, fmt.Sprintf("%s %s a process for each case: %s", strings.Join(paths, " and "), verb, reason))
		} else {
			clauses = append(clauses, fmt.Sprintf("%s too: %s", strings.Join(paths, " and "), reason))
		}
	}
	if len(clauses) > 0 {
		return append(t.notes, strings.Join(clauses, "; "))
	}
	return t.notes
}

// Build builds a worker for each participant that can have one.
func (t *Team) Build(ctx context.Context) {
	var group sync.WaitGroup
	for _, p := range t.participants {
		if p.NoWorker == "" {
			group.Go(func() {
				var start starter
				if start, p.NoWorker = p.buildWorker(ctx); start != nil {
					p.start.Store(&start)
				}
			})
		}
	}
	group.Wait()
	for _, p := range t.participants {
		if p.NoWorker != "" && !t.Quiet && !p.Optional {
			p.noteNoWorker(p.NoWorker)
		}
	}
}

// HasWorker reports whether there is a participant, and it has a trusted worker.
func (p *Participant) HasWorker() bool { return p != nil && p.start.Load() != nil }

// A worker that dies this often on cases that pass costs more than it saves.
const mostDeaths = 4

// Ask returns replies to the first requests, or none if no worker answered.
func (p *Participant) Ask(ctx context.Context, requests ...worker.Request) []worker.Reply {
	if !p.HasWorker() || len(requests) == 0 || ctx.Err() != nil {
		return nil
	}
	defer p.team.Builder.Slots.Take()()
	var w Worker
	select {
	case w = <-p.idle:
	default:
		if start := p.start.Load(); start != nil {
			w, _ = (*start)(requests[0])
		}
	}
	if w == nil {
		return nil
	}
	if replies, ok := w.Ask(ctx, requests); ok {
		p.idle <- w
		return replies
	}
	w.Stop()
	if ctx.Err() == nil && requests[0].Mode == worker.Plain && int(p.deaths.Add(1)) > mostDeaths+cap(p.idle) {
		p.dropWorker("its worker keeps dying, or passing the limits")
	}
	return nil
}

// Disagreed drops a worker that answered a seed differently from its program.
func (p *Participant) Disagreed(seed int64) {
	p.dropWorker(fmt.Sprintf("its worker and the real program disagreed on seed %d", seed))
	p.team.Disagreements.Add(1)
}

func (p *Participant) dropWorker(reason string) {
	if p.start.Swap(nil) != nil {
		p.noteNoWorker(reason)
	}
}

func (p *Participant) noteNoWorker(reason string) {
	t := p.team
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.slow == nil {
		t.slow = map[string][]string{}
	}
	t.slow[reason] = append(t.slow[reason], p.Program.Source.Path)
}
