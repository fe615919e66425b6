package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"syscall"

	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/judge/internal/suite"
	"example.com/judgekit/judge/internal/ui/report"
)

var runVerb = &verb{
	name: "run", arguments: "DIR [INPUT]", summary: "run on a file or on typed input, and show all it prints",
	flags: []string{"--time", "--memory", "--judge", "--solution", "--quick"}, takesTest: true,
	examples: "judge run A\njudge run A sample-1\njudge gen A --size max | judge run A > /dev/null",
	run: func(ctx context.Context, call *invocation) (exitCode, error) {
		dir := call.takeDir()
		s, err := call.suite()
		if err = cmp.Or(call.wants(0, 1), err); err != nil {
			return cannotJudge, err
		}
		// Only the solution's output goes to standard output.
		terminal := call.terminal()
		terminal.Out = os.Stderr
		live := report.NewLive(os.Stdout, os.Stderr)
		done := s.Do(ctx, dir, suite.Run(append(call.arguments, "-")[0], func() io.Reader {
			prompt("Type or paste the input")
			return os.Stdin
		}, referee.Display{Stdout: live.Stdout, Stderr: live.Stderr, Said: live.Said}), terminal)
		if live.Close(); errors.Is(done.Err, syscall.EPIPE) || ctx.Err() != nil { // the reader has quit, as head does
			return accepted, nil
		}
		terminal.End(done)
		return codeOf(done), nil
	},
}
