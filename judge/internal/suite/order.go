package suite

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"example.com/judgekit/judge/internal/report/result"
)

// inOrder does n pieces of work, width at once, and emits their results in
// order. The first error ends it.
func inOrder[T result.Test | result.Check | edgeTest](ctx context.Context, width, n int, work func(int) (T, error), emit func(T)) error {
	type piece struct {
		result T
		err    error
	}
	var (
		mu       sync.Mutex
		finished = map[int]piece{}
		emitted  int
		failure  error
		next     atomic.Int64
		group    sync.WaitGroup
	)
	deliver := func(i int, done piece) {
		mu.Lock()
		defer mu.Unlock()
		finished[i] = done
		for ready, ok := finished[emitted]; ok && failure == nil; ready, ok = finished[emitted] {
			delete(finished, emitted)
			emitted, failure = emitted+1, ready.err
			if failure == nil {
				emit(ready.result)
			}
		}
		if done.err != nil {
			next.Store(int64(n))
		}
	}
	for range min(n, width) {
		group.Go(func() {
			for i := int(next.Add(1) - 1); i < n && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				done, err := work(i)
				deliver(i, piece{done, err})
			}
		})
	}
	group.Wait()
	return cmp.Or(ctx.Err(), failure)
}

// Each does a job on every folder, several at once, while the listener sees
// one after another.
func (s *Suite) Each(ctx context.Context, dirs []string, job Job, listener result.Listener) (problems []result.Problem) {
	queues := make([]queue, len(dirs))
	for i := range queues {
		queues[i].done = make(chan result.Problem, 1)
	}
	var next atomic.Int64
	for range min(len(dirs), s.Builder.Slots.Len()) {
		go func() {
			for i := int(next.Add(1) - 1); i < len(dirs); i = int(next.Add(1) - 1) {
				queues[i].done <- s.Do(ctx, dirs[i], job, &queues[i])
			}
		}()
	}
	for i := range queues {
		queues[i].open(listener)
		// Once interrupted, only a stress run still has something true to say.
		if p := <-queues[i].done; ctx.Err() == nil || p.Judged().Stress != nil && p.Err == nil {
			problems = append(problems, p)
			listener.End(p)
		}
	}
	return problems
}

// A queue holds a problem's results until its turn comes.
type queue struct {
	mu      sync.Mutex
	to      result.Listener
	waiting []func()
	done    chan result.Problem
}

func (q *queue) send(event func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.to == nil {
		q.waiting = append(q.waiting, event)
	} else {
		event()
	}
}

func (q *queue) open(to result.Listener) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.to = to
	for _, event := range q.waiting {
		event()
	}
	q.waiting = nil
}

func (q *queue) Begin(header result.Header, outcome result.Outcome, names []string) {
	q.send(func() { q.to.Begin(header, outcome, names) })
}
func (q *queue) Test(test result.Test)    { q.send(func() { q.to.Test(test) }) }
func (q *queue) Check(check result.Check) { q.send(func() { q.to.Check(check) }) }
func (q *queue) Progress(status string)   { q.send(func() { q.to.Progress(status) }) }
func (q *queue) End(p result.Problem)     { q.send(func() { q.to.End(p) }) }
