package suite

import (
	"context"
	"sync"
	"sync/atomic"

	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/report/result"
)

// inOrder does n pieces of work on as many desks as there are slots, and emits
// their results in order. The first error ends it.
func inOrder(ctx context.Context, r *referee.Referee, n int, work func(*referee.Desk, int) (result.Test, error), emit func(result.Test)) error {
	type piece struct {
		test result.Test
		err  error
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
			if emitted, failure = emitted+1, ready.err; failure == nil {
				emit(ready.test)
			}
		}
		if done.err != nil {
			next.Store(int64(n))
		}
	}
	for range min(n, r.Slots.Len()) {
		group.Go(func() {
			desk, err := r.NewDesk()
			if err == nil {
				defer desk.Close()
			}
			for i := int(next.Add(1) - 1); i < n && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				done := piece{err: err}
				if err == nil {
					done.test, done.err = work(desk, i)
				}
				deliver(i, done)
			}
		})
	}
	group.Wait()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return failure
}

// Each does a job on every folder, several at once, while the reporter sees
// one after another.
func (s *Suite) Each(ctx context.Context, dirs []string, job Job, report result.Reporter) []result.Problem {
	outcomes := make([]result.Problem, len(dirs))
	queues := make([]queue, len(dirs))
	for i := range queues {
		queues[i].done = make(chan struct{})
	}
	var next atomic.Int64
	for range min(len(dirs), s.Builder.Slots.Len()) {
		go func() {
			for i := int(next.Add(1) - 1); i < len(dirs); i = int(next.Add(1) - 1) {
				if ctx.Err() == nil {
					outcomes[i] = s.run(ctx, dirs[i], job, &queues[i])
				}
				close(queues[i].done)
			}
		}()
	}
	for i := range queues {
		queues[i].open(report)
		<-queues[i].done
		// Once interrupted, only a stress run still has something true to say.
		if outcome := outcomes[i]; ctx.Err() == nil || outcome.Stress != nil && outcome.Err == nil {
			report.End(outcome)
		}
	}
	return outcomes
}

// A queue holds a problem's results until its turn comes.
type queue struct {
	result.Silent
	mu      sync.Mutex
	to      result.Reporter
	waiting []func()
	done    chan struct{}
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

func (q *queue) open(to result.Reporter) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.to = to
	for _, event := range q.waiting {
		event()
	}
	q.waiting = nil
}

func (q *queue) Begin(header result.Header) { q.send(func() { q.to.Begin(header) }) }
func (q *queue) Test(test result.Test)      { q.send(func() { q.to.Test(test) }) }
func (q *queue) Progress(status string)     { q.send(func() { q.to.Progress(status) }) }
