// Judge compiles a solution, runs it under an online judge's limits, and says
// why it is wrong. Run it with --help, or see the README.
package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/ui/report"
)

// An exitCode is how the command ends.
type exitCode int

const (
	accepted    exitCode = 0
	rejected    exitCode = 1
	cannotJudge exitCode = 2
	suspected   exitCode = 3 // a failure was found, and only the legality of its input is in doubt
	interrupted exitCode = 130
)

// A verb is one subcommand.
type verb struct {
	name, arguments, summary string
	flags                    []string
	examples                 string
	run                      func(context.Context, *invocation) (exitCode, error)
	endsByInterrupt          bool // Ctrl-C is its usual end
	takesTest                bool // as its second argument
	takesOneFolder           bool
	// hasRoundView gives each of a folder's problems one line.
	hasRoundView bool
	// These end the work of a verb that judges folders.
	sumUp     func(*report.Terminal, []result.Problem)
	printJSON func(io.Writer, []result.Problem) error
}

// verbs lists them; the first is the default.
func verbs() []*verb {
	return []*verb{
		testVerb, runVerb, debugVerb, addVerb, askVerb, stressVerb, shrinkVerb, genVerb, verifyVerb, vetVerb, exportVerb,
		newVerb, importVerb, listenVerb, cacheVerb, versionVerb,
	}
}

func main() { os.Exit(int(run(os.Args[1:]))) }

func run(arguments []string) exitCode {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a closed pipe must not skip the tidying up

	call, err := parse(arguments)
	code := cannotJudge
	call.interrupt = stop
	if err == nil && call.verb == nil { // it has printed help or completions
		return accepted
	} else if err == nil {
		defer call.close()
		code, err = call.verb.run(ctx, call)
	}
	switch {
	case ctx.Err() != nil && call.verb != nil && !call.verb.endsByInterrupt && !call.watch &&
		(code != rejected && code != suspected || errors.Is(err, context.Canceled)):
		report.Say(os.Stderr, "interrupted")
		return interrupted
	case err != nil:
		if call.json && !call.reported {
			report.JSONError(os.Stdout, err)
		}
		report.Say(os.Stderr, err.Error())
		return cannotJudge
	}
	return code
}
