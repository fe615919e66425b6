package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/judgekit/judge/internal/cli/clipboard"
	"example.com/judgekit/judge/internal/files/safefile"
	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/report"
	"example.com/judgekit/judge/internal/units"
)

var exportVerb = &verb{
	name: "export", arguments: "DIR|FILE", summary: "print one file to paste: bundled Go, or C or C++",
	flags:    []string{"--lang", "-o", "--copy", "--judge", "--time", "--memory", "--compare", "--solution", "-j"},
	examples: "judge export --copy\njudge export --lang cpp problems/tablerecovery -o table.cpp",
	run:      runExport,
}

func runExport(ctx context.Context, call *invocation) (exitCode, error) {
	target, err := call.exportLanguage()
	if err = cmp.Or(call.wants(0, 1), err); err != nil {
		return cannotJudge, err
	}
	s, err := call.suite()
	if err != nil {
		return cannotJudge, err
	}
	// Only source goes to standard output.
	terminal := call.terminal()
	terminal.Out = os.Stderr
	exported, outcome := s.Export(ctx, filepath.Clean(append(call.arguments, ".")[0]), target, terminal)
	if ctx.Err() != nil {
		return cannotJudge, ctx.Err()
	}
	if terminal.Exported(outcome, target.Name); exported == nil {
		return max(rejected, codeOf(outcome)), nil
	}
	if call.output != "" {
		if err := exported.MayReplace(call.output); err != nil {
			return cannotJudge, err
		}
		if err := safefile.Replace(call.output, bytes.NewReader(exported.Text)); err != nil {
			return cannotJudge, err
		}
		exported.Remember()
		report.Say(os.Stderr, fmt.Sprintf("Wrote %s (%v).", call.output, units.Size(len(exported.Text))))
	}
	if call.copy {
		how, err := clipboard.Copy(ctx, exported.Text)
		if err != nil {
			return cannotJudge, err
		}
		report.Say(os.Stderr, fmt.Sprintf("Copied %v to the clipboard, through %s.", units.Size(len(exported.Text)), how))
	}
	if call.output == "" && !call.copy {
		_, err = os.Stdout.Write(exported.Text)
	}
	return accepted, err
}

// exportLanguage takes --lang, or else the extension of -o.
func (call *invocation) exportLanguage() (*lang.Language, error) {
	target := cmp.Or(lang.Of(call.output), lang.Of(".go"))
	if call.language != "" {
		target = lang.Of("." + call.language)
	}
	if target == nil || target.ID != lang.Go && target.ID != lang.C && target.ID != lang.CPP {
		return nil, errors.New("--lang: export writes go, c or cpp")
	}
	return target, nil
}
