package stress

import (
	"context"
	"os"
	"time"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/proc"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/tools/worker"
)

// A hand is one lane's running copy of a part's worker.
type hand struct {
	*part
	campaign *campaign
	dir      string
	memory   units.Size
	patience time.Duration // for a batch

	conn *worker.Conn
	kill context.CancelFunc
	gone chan struct{}
}

// ask returns replies to the first requests. It returns none if there is no
// worker, or if that hangs, dies or passes its memory; it is then replaced.
func (h *hand) ask(ctx context.Context, requests []worker.Request) []worker.Reply {
	program := h.worker.Load()
	if program == nil || len(requests) == 0 || ctx.Err() != nil || h.conn == nil && h.start(program) != nil {
		return nil
	}
	defer h.campaign.Slots.Take()()
	defer time.AfterFunc(h.patience, h.kill).Stop()
	defer context.AfterFunc(ctx, h.kill)()
	if h.conn.WriteRequests(requests) == nil {
		batch, err := h.conn.ReadBatch()
		if err == nil && units.Size(batch.PeakKB)*units.KB <= h.memory && len(batch.Replies) <= len(requests) {
			return batch.Replies
		}
	}
	if h.stop(); ctx.Err() == nil && requests[0].Mode == worker.Plain && h.deaths.Add(1) > mostDeaths+int32(h.campaign.Slots.Len()) {
		h.campaign.dismiss(h.part, "its worker keeps dying, or passing the limits")
	}
	return nil
}

func (h *hand) start(program *build.Program) error {
	stdin, requests, err := os.Pipe()
	if err != nil {
		return err
	}
	replies, stdout, err := os.Pipe()
	if err != nil {
		stdin.Close()
		requests.Close()
		return err
	}
	env := h.env
	if env == nil {
		env = referee.RunEnv()
	}
	// One thread, as each lane has one core; and few collections where memory allows.
	if env = build.Changed(env, "GOMAXPROCS=1"); h.memory >= 128*units.MB {
		env = build.Changed(env, "GOGC=200")
	}
	ctx, kill := context.WithCancel(context.Background())
	gone := make(chan struct{})
	h.conn, h.kill, h.gone = &worker.Conn{In: replies, Out: requests}, kill, gone
	go func() {
		defer close(gone)
		proc.Run(ctx, proc.Spec{Argv: program.Command(h.memory), Dir: h.dir, Env: env, Stdin: stdin, RawStdout: stdout, Limits: units.Limits{Memory: h.memory}})
		requests.Close()
		replies.Close()
	}()
	return nil
}

func (h *hand) stop() {
	if h.conn != nil {
		h.kill()
		<-h.gone
		h.conn = nil
	}
}
