package main

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/suite"
	"example.com/judgekit/judge/internal/ui/report"
	"example.com/judgekit/judge/internal/ui/screen"
)

func isTyped() bool { return screen.IsKeyboard(os.Stdin) }

// prompt asks for text, if a person is to type it.
func prompt(request string) {
	if isTyped() {
		report.Say(os.Stderr, request+", then press "+screen.EndOfInputKeys+" on a new line.")
	}
}

// exitOnInterrupt covers a read of standard input, which cannot be cancelled.
func (call *invocation) exitOnInterrupt(ctx context.Context) (stop func() bool) {
	return context.AfterFunc(ctx, func() { call.close(); os.Exit(int(interrupted)) })
}

// readInput returns standard input as clean text.
func (call *invocation) readInput(ctx context.Context, request string) (blob.Blob, error) {
	prompt(request)
	defer call.exitOnInterrupt(ctx)()
	return blob.Collect(call.scratch.Dir, func(to io.Writer) error { return textfile.Copy(to, os.Stdin) })
}

// takeDir removes the problem from the arguments. It is . if the first names a plain file, or is absent.
func (call *invocation) takeDir() string {
	if len(call.arguments) == 0 || call.arguments[0] == "-" ||
		len(call.arguments) == 1 && call.arguments[0] == suite.Last && !problem.Exists(suite.Last) {
		return "."
	}
	first := call.arguments[0]
	if info, err := os.Stat(first); err == nil && !info.IsDir() && lang.Of(first) == nil {
		return "."
	}
	call.arguments = call.arguments[1:]
	return filepath.Clean(first)
}
