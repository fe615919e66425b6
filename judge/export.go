package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/safefile"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/cache"
	"example.com/judgekit/judge/internal/suite"
	"example.com/judgekit/judge/internal/ui/clipboard"
	"example.com/judgekit/judge/internal/ui/report"
)

var exportVerb = &verb{
	name: "export", arguments: "DIR|FILE", summary: "print one file to paste: bundled, or Go as C or C++",
	flags: []string{"--lang", "--output", "--copy", "--judge", "--time",
		"--memory", "--compare", "--solution", "--strict", "--jobs"},
	examples: "judge export --copy\njudge export problems/tablerecovery -o table.cpp",
	run:      runExport,
}

func runExport(ctx context.Context, call *invocation) (exitCode, error) {
	target := cmp.Or(call.language.Language, lang.Of(call.output))
	if err := call.wants(0, 1); err != nil {
		return cannotJudge, err
	}
	s, err := call.suite()
	if err != nil {
		return cannotJudge, err
	}
	// Only source goes to standard output.
	terminal := call.terminal()
	terminal.Out = os.Stderr
	done := s.Do(ctx, filepath.Clean(append(call.arguments, ".")[0]), suite.Export(target), terminal)
	if ctx.Err() != nil {
		return cannotJudge, ctx.Err()
	}
	terminal.End(done)
	if code := codeOf(done); code != accepted {
		return code, nil
	}
	exported := done.Outcome.(*result.Exported)
	if call.output != "" {
		if err := call.writeExport(exported); err != nil {
			return cannotJudge, err
		}
		report.Say(os.Stderr, fmt.Sprintf("Wrote %s (%v).", call.output, units.Size(len(exported.Text))))
	}
	if call.copy {
		how, err := clipboard.Copy(ctx, exported.Text)
		if err != nil {
			return cannotJudge, err
		}
		report.Say(os.Stderr,
			fmt.Sprintf("Copied %v to the clipboard, through %s.", units.Size(len(exported.Text)), how))
	}
	if call.output == "" && !call.copy {
		_, err = os.Stdout.Write(exported.Text)
	}
	return accepted, err
}

// writeExport writes the file of -o, unless that holds someone's work: anything
// but an untouched earlier export, of which the cache keeps a receipt.
func (call *invocation) writeExport(exported *result.Exported) error {
	path, _ := filepath.Abs(call.output)
	receipt := func(content blob.Blob) string {
		return filepath.Join(call.cache.Folder(cache.KeyOf("export", path, content.Hash())), "written")
	}
	text := blob.Of(exported.Text)
	if info, err := os.Stat(path); err == nil {
		isSource := slices.ContainsFunc(exported.Sources, func(source string) bool {
			other, err := os.Stat(source)
			return err == nil && os.SameFile(info, other)
		})
		there, err := blob.File(path)
		_, noReceipt := os.Stat(receipt(there))
		if err != nil || isSource || noReceipt != nil && there.Size() > 0 && !compare.Identical(there, text) {
			return fmt.Errorf("%s exists, and is not an untouched export; remove it, or choose another name",
				call.output)
		}
	}
	if err := safefile.Replace(call.output, text); err != nil {
		return err
	}
	safefile.Replace(receipt(text), blob.Blob{}) // without it, the next export is only refused
	return nil
}
