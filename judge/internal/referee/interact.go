package referee

import (
	"bytes"
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/proc"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
)

// After the solution ends, the interactor has this long to give its word on
// what was said, before it sees the end of its input.
const (
	graceAfterExit  = 30 * time.Millisecond
	graceAfterCrash = 300 * time.Millisecond
)

// An interaction relays between a solution and an interactor. Neither sees the
// other's end until the judge has, so that who failed first is known.
type interaction struct {
	*Desk
	interactor *build.Program
}

// A party is one side, running.
type party struct {
	in   *os.File // the end that the judge writes to
	done chan struct{}
	run  proc.Result
	err  error
}

func (p *party) start(ctx context.Context, spec proc.Spec) {
	go func() {
		defer close(p.done)
		p.run, p.err = proc.Run(ctx, spec)
	}()
}

func (p *party) endsWithin(d time.Duration) bool {
	select {
	case <-p.done:
		return true
	case <-time.After(d):
		return false
	}
}

func (i *interaction) play(ctx context.Context, solution *build.Program, limits units.Limits, c Case) (p played, err error) {
	papers, err := i.paperwork(c)
	spec, specErr := i.spec(solution, limits)
	if err := errors.Join(err, specErr); err != nil {
		return p, err
	}
	hostLimits, written := i.helperLimits(Brief), i.Spare("interactor-output")
	hostLimits.Wall += limits.Wall
	os.Remove(written)
	hostSpec := proc.Spec{Argv: i.interactor.Command(hostLimits.Memory, i.arguments(papers, written)...), Dir: papers.feedback, Env: RunEnv(), Limits: hostLimits}

	player, host := &party{done: make(chan struct{})}, &party{done: make(chan struct{})}
	if spec.Stdin, player.in, err = os.Pipe(); err != nil {
		return p, err
	}
	defer player.in.Close()
	if hostSpec.Stdin, host.in, err = os.Pipe(); err != nil {
		spec.Stdin.Close()
		return p, err
	}
	defer host.in.Close()
	talk := new(transcript)
	spec.Precise, spec.Stdout, hostSpec.Stdout = true, &relay{talk, true, host.in}, &relay{talk, false, player.in}

	playing, stopPlayer := context.WithCancel(ctx)
	defer stopPlayer()
	host.start(ctx, hostSpec)
	player.start(playing, spec)
	hostWasFirst := true // it ended without having seen the solution end
	select {
	case <-host.done:
	case <-player.done:
		grace := graceAfterExit
		if player.run.Crashed() {
			grace = graceAfterCrash
		}
		hostWasFirst = host.endsWithin(grace)
		host.in.Close()
		<-host.done
	}
	ruling, hostErr := verdict.Decision{}, host.err
	if hostErr == nil {
		ruling, hostErr = i.ruling(helperRun{program: i.interactor, spec: hostSpec, run: host.run}, papers)
	}
	if ruling.Verdict != verdict.AC {
		stopPlayer()
	}
	player.in.Close()
	<-player.done
	if p.run, p.conversation = player.run, talk.lines(); !errors.Is(player.err, context.Canceled) && player.err != nil || ctx.Err() != nil {
		return p, errors.Join(player.err, ctx.Err())
	}

	switch {
	case hostErr != nil && (hostWasFirst || host.err != nil || host.run.Stopped != proc.NoLimit):
		return p, hostErr
	case hostWasFirst && ruling.Verdict != verdict.AC:
		p.rejected = &ruling
	case hostErr != nil: // it tripped over the end of its input
		ruling = verdict.Decision{Verdict: verdict.WA, Reason: "the solution ended while the interactor was still reading",
			Hint: "the interactor then ended with " + verdict.Ending(host.run, i.interactor.Source.Language)}
	}
	if p.run.Stopped == proc.WallLimit && !hostWasFirst {
		p.hint = "both programs were waiting to read; flush the output after each line"
	}
	if ruling.Verdict == verdict.AC && i.Problem.Has(problem.Check) && !i.isKattis() {
		p.output, _ = blob.File(written)
	} else {
		p.settled = &ruling
	}
	return p, nil
}

type relay struct {
	talk       *transcript
	bySolution bool
	to         *os.File
}

func (r *relay) Write(p []byte) (int, error) {
	r.talk.add(r.bySolution, p)
	r.to.Write(p) // if the listener is gone, that is not the speaker's fault
	return len(p), nil
}

// A transcript keeps the end of a conversation.
type transcript struct {
	mu    sync.Mutex
	turns []turn
}

type turn struct {
	bySolution bool
	text       []byte
}

const (
	linesKept = 8
	turnKept  = 2048
)

func (t *transcript) add(bySolution bool, p []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if n := len(t.turns); n == 0 || t.turns[n-1].bySolution != bySolution {
		t.turns = append(t.turns[max(0, n-linesKept):], turn{bySolution: bySolution})
	}
	last := &t.turns[len(t.turns)-1]
	last.text = append(last.text, p...)
	last.text = last.text[max(0, len(last.text)-turnKept):]
}

func (t *transcript) lines() (lines []result.Utterance) {
	for _, turn := range t.turns {
		for line := range bytes.Lines(turn.text) {
			lines = append(lines, result.Utterance{BySolution: turn.bySolution, Text: strings.TrimSuffix(string(line), "\n")})
		}
	}
	return lines[max(0, len(lines)-linesKept):]
}
