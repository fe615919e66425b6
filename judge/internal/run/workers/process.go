package workers

import (
	"context"
	"os"
	"time"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/run/proc"
	"example.com/judgekit/tools/worker"
)

// A process is one running worker. It reads requests on standard input: a rewritten program, or a fork server.
type process struct {
	limits units.Limits
	conn   worker.Conn
	kill   context.CancelFunc
	ended  chan struct{}
}

func startProcess(spec proc.Spec, limits units.Limits) (*process, error) {
	stdin, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	replies, stdout, err := os.Pipe()
	if err != nil {
		stdin.Close()
		requests.Close()
		return nil, err
	}
	spec.Stdin, spec.RawStdout, spec.Limits.Memory = stdin, stdout, limits.Memory
	ctx, kill := context.WithCancel(context.Background())
	w := &process{limits, worker.Conn{In: replies, Out: requests}, kill, make(chan struct{})}
	go func() {
		defer close(w.ended)
		proc.Run(ctx, spec)
		requests.Close()
		replies.Close()
	}()
	return w, nil
}

// Ask returns replies to the first requests. It is not ok if the worker took
// longer than allowed, died or passed its memory, and it must then be stopped.
func (w *process) Ask(ctx context.Context, allowed time.Duration,
	requests []worker.Request) ([]worker.Reply, bool) {
	defer time.AfterFunc(allowed, w.kill).Stop()
	defer context.AfterFunc(ctx, w.kill)()
	if w.conn.WriteRequests(requests) != nil {
		return nil, false
	}
	batch, err := w.conn.ReadBatch()
	return batch.Replies, err == nil && units.Size(batch.PeakKB)*units.KB <= w.limits.Memory &&
		len(batch.Replies) <= len(requests)
}

func (w *process) Stop() {
	w.kill()
	<-w.ended
}
