package main

import (
	"cmp"
	"context"
	"os"

	"example.com/judgekit/judge/internal/author/importer"
	"example.com/judgekit/judge/internal/author/scaffold"
	"example.com/judgekit/judge/internal/ui/clipboard"
)

var importVerb = &verb{
	name: "import", arguments: "SOURCE DIR", summary: "make a problem from a statement, a zip, a folder or a package",
	flags:    []string{"--paste", "--trust", "--judge", "--time", "--memory", "--lang", "--template"},
	examples: "judge import --paste climb\njudge import statement.html climb\njudge import ~/Downloads/prob1_silver_jan25.zip tables",
	run: func(ctx context.Context, call *invocation) (exitCode, error) {
		if call.paste {
			call.arguments = append([]string{"the clipboard"}, call.arguments...)
		}
		if err := cmp.Or(call.wants(2, 2), call.open()); err != nil {
			return cannotJudge, err
		}
		plan, err := call.readSource(ctx, call.arguments[0])
		if err != nil {
			return cannotJudge, err
		}
		if call.trust {
			plan.Trust()
		}
		return accepted, call.writeFolder(ctx, plan, call.arguments[1])
	},
}

func (call *invocation) readSource(ctx context.Context, source string) (*scaffold.Plan, error) {
	switch {
	case call.paste:
		text, err := clipboard.Paste(ctx)
		if err != nil {
			return nil, err
		}
		return importer.ReadClipboard(source, clipboard.PasteHTML(ctx), text)
	case source == "-":
		prompt("Paste the statement")
		defer call.exitOnInterrupt(ctx)()
		return importer.ReadText("standard input", os.Stdin)
	}
	return importer.Read(ctx, source, call.scratch.Dir)
}
