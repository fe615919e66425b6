package workers

import (
	"context"
	"os"
	"time"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/proc"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/tools/worker"
)

// A workerProcess is a rewritten program that reads requests on standard input.
type workerProcess struct {
	limits units.Limits
	conn   worker.Conn
	kill   context.CancelFunc
	ended  chan struct{}
}

func startProcess(program *build.Program, dir string, env []string, limits units.Limits) (Worker, error) {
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
	// One thread, as there is a worker for each core; and few collections where memory allows.
	env = build.Changed(env, "GOMAXPROCS=1")
	if limits.Memory >= 128*units.MB {
		env = build.Changed(env, "GOGC=200")
	}
	ctx, kill := context.WithCancel(context.Background())
	w := &workerProcess{limits, worker.Conn{In: replies, Out: requests}, kill, make(chan struct{})}
	go func() {
		defer close(w.ended)
		proc.Run(ctx, proc.Spec{Argv: program.Command(limits.Memory), Dir: dir, Env: env, Stdin: stdin, RawStdout: stdout, Limits: units.Limits{Memory: limits.Memory}})
		requests.Close()
		replies.Close()
	}()
	return w, nil
}

func (w *workerProcess) Ask(ctx context.Context, requests []worker.Request) ([]worker.Reply, bool) {
	defer time.AfterFunc(w.limits.CPU+250*time.Millisecond, w.kill).Stop()
	defer context.AfterFunc(ctx, w.kill)()
	if w.conn.WriteRequests(requests) != nil {
		return nil, false
	}
	batch, err := w.conn.ReadBatch()
	return batch.Replies, err == nil && units.Size(batch.PeakKB)*units.KB <= w.limits.Memory && len(batch.Replies) <= len(requests)
}

func (w *workerProcess) Stop() {
	w.kill()
	<-w.ended
}
