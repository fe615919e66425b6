package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"example.com/judgekit/judge/internal/author/scaffold"
	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/ui/clipboard"
	"example.com/judgekit/judge/internal/ui/report"
)

var addVerb = &verb{
	name: "add", arguments: "DIR [IN [ANSWER]]", summary: "save a test from files, the clipboard or the keyboard",
	flags: []string{"--name", "--paste"},
	examples: "judge add A\njudge add A hack.txt answer.txt --name hack\n" +
		"judge add A --paste\njudge add A last\njudge gen A --size max | judge add A",
	run: runAdd,
}

func runAdd(ctx context.Context, call *invocation) (exitCode, error) {
	dir, name := call.takeDir(), strings.TrimSuffix(call.name, ".in")
	if call.paste {
		call.arguments = append([]string{"the clipboard"}, call.arguments...)
	}
	err := cmp.Or(call.wants(0, 2), call.open(), problem.CheckFolder(dir))
	if err == nil && name != "" { // refuse a bad name before the user types a test
		err = scaffold.CheckName(dir, name)
	}
	if err != nil {
		return cannotJudge, err
	}
	s, err := call.suite()
	if err == nil {
		call.arguments, err = s.FilesOf(dir, call.arguments)
	}
	if err != nil {
		return cannotJudge, err
	}
	input, answer, err := call.readTest(ctx)
	if err != nil {
		return cannotJudge, err
	}
	added, err := scaffold.AddTest(dir, name, input, answer)
	if err != nil {
		return cannotJudge, err
	}
	added.Notes = append(added.Notes, s.Complaints(ctx, dir, input)...)
	call.terminal().Added(added)
	return accepted, nil
}

func (call *invocation) readTest(ctx context.Context) (input blob.Blob, answer *blob.Blob, err error) {
	source := append(call.arguments, "-")[0]
	if call.paste {
		input, err = readClipboard(ctx)
	} else {
		input, err = call.readPart(ctx, source, "Type or paste the input")
	}
	if err == nil && input.Size() == 0 && (source == "-" || call.paste) {
		err = errors.New("the input is empty, so nothing was saved")
	}
	var text blob.Blob
	switch {
	case err != nil:
	case len(call.arguments) == 2:
		text, err = call.readPart(ctx, call.arguments[1], "Type or paste its answer")
		return input, &text, err
	case isTyped() && call.paste:
		report.Say(os.Stderr, "Took the input. Copy its answer, if it has one, then press Enter.")
		defer call.exitOnInterrupt(ctx)()
		bufio.NewReader(os.Stdin).ReadString('\n')
		if text, _ = readClipboard(ctx); compare.Identical(text, input) {
			return input, nil, nil
		}
	case isTyped() && source == "-":
		text, err = call.readInput(ctx, "Now its answer, if it has one")
	}
	if textfile.WithoutBlankTail(text).Size() > 0 {
		answer = &text
	}
	return input, answer, err
}

func (call *invocation) readPart(ctx context.Context, source, request string) (blob.Blob, error) {
	if source == "-" {
		return call.readInput(ctx, request)
	}
	file, err := os.Open(source) // it may be a pipe, as from <(…)
	if err != nil {
		return blob.Blob{}, fmt.Errorf("%w; name a file, or - for standard input", err)
	}
	defer file.Close()
	text, err := blob.Collect(call.scratch.Dir, func(to io.Writer) error { return textfile.Copy(to, file) })
	if err != nil {
		err = fmt.Errorf("%s: %w", source, err)
	}
	return text, err
}

func readClipboard(ctx context.Context) (blob.Blob, error) {
	raw, err := clipboard.Paste(ctx)
	if err != nil {
		return blob.Blob{}, err
	}
	text, err := textfile.Decode("the clipboard", blob.Of(raw))
	return blob.Of(text), err
}
