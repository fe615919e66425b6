package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/suite"
	"example.com/judgekit/judge/internal/ui/report"
)

var debugVerb = &verb{
	name: "debug", arguments: "DIR [TEST]", summary: "step through a test, or the last failure, in a debugger",
	flags: []string{"--print", "--judge", "--solution"}, endsByInterrupt: true, takesTest: true,
	examples: "judge debug A\njudge debug A sample-1",
	run: func(ctx context.Context, call *invocation) (exitCode, error) {
		dir := call.takeDir()
		s, err := call.suite()
		if err = cmp.Or(call.wants(0, 1), err); err != nil {
			return cannotJudge, err
		}
		terminal, session := call.terminal(), suite.Debugging{}
		terminal.Out = os.Stderr
		if done := s.Do(ctx, dir, suite.Debug(append(call.arguments, suite.Last)[0], &session), terminal); done.Err != nil ||
			session.Argv == nil {
			terminal.End(done)
			return codeOf(done), nil
		}
		if call.print {
			words := slices.Clone(session.Env)
			for _, word := range session.Argv {
				words = append(words, report.Quote(word))
			}
			_, err = fmt.Printf("cd %s && %s\n", report.Quote(session.Dir), strings.Join(words, " "))
			return accepted, err
		}
		// Ctrl-C is the debugger's, so the context does not end it.
		debugger := exec.Command(session.Argv[0], session.Argv[1:]...)
		debugger.Dir, debugger.Env = session.Dir, build.Changed(build.RunEnv(), session.Env...)
		debugger.Stdin, debugger.Stdout, debugger.Stderr = os.Stdin, os.Stdout, os.Stderr
		if err = debugger.Run(); debugger.ProcessState != nil {
			err = nil
		}
		return accepted, err
	},
}
