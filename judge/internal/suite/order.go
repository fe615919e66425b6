package suite

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/judgekit/judge/internal/model/result"
)

// inOrder does n pieces of work, width at once, and emits their results in
// order. The first error ends it.
func inOrder[T result.Test | result.Check](ctx context.Context,
	width, n int, work func(int) (T, error), emit func(T)) error {
	var mu sync.Mutex
	finished, errs, emitted := map[int]T{}, make([]error, n), 0
	group, goingOn := errgroup.WithContext(ctx)
	group.SetLimit(width)
	for i := 0; i < n && goingOn.Err() == nil; i++ {
		group.Go(func() error {
			done, err := work(i)
			mu.Lock()
			defer mu.Unlock()
			if errs[i] = err; err != nil {
				return err
			}
			finished[i] = done
			for ready, ok := finished[emitted]; ok; ready, ok = finished[emitted] {
				delete(finished, emitted)
				emitted++
				emit(ready)
			}
			return nil
		})
	}
	group.Wait()
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}

// Each does a job on every folder, several at once, while the listener sees
// one after another.
func (s *Suite) Each(ctx context.Context, dirs []string, job Job,
	listener result.Reporter) (problems []result.Problem) {
	queues := make([]queue, len(dirs))
	for i := range queues {
		queues[i].done = make(chan result.Problem, 1)
	}
	var group errgroup.Group
	group.SetLimit(s.Builder.Slots.Len())
	go func() {
		for i, dir := range dirs {
			group.Go(func() error {
				queues[i].done <- s.Do(ctx, dir, job, &queues[i])
				return nil
			})
		}
	}()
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

func (q *queue) Restart(why string) { q.send(func() { q.to.Restart(why) }) }
