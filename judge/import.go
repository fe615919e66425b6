package main

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"time"

	"example.com/judgekit/judge/internal/cli/clipboard"
	"example.com/judgekit/judge/internal/importer"
	"example.com/judgekit/judge/internal/importer/scaffold"
	"example.com/judgekit/judge/internal/proc"
	"example.com/judgekit/judge/internal/report"
	"example.com/judgekit/judge/internal/units"
)

var importVerb = &verb{
	name: "import", arguments: "SOURCE DIR", summary: "make a problem from a statement, a zip, a folder or a package",
	flags:    []string{"--paste", "--judge", "--time", "--memory", "--template"},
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
		return importer.ReadText(source, bytes.NewReader(text))
	case source == "-":
		if _, typed := proc.Terminal(os.Stdin); typed {
			report.Say(os.Stderr, "Paste the statement, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
		}
		defer context.AfterFunc(ctx, func() { call.close(); os.Exit(int(interrupted)) })() // a read of a terminal cannot be cancelled
		return importer.ReadText("standard input", os.Stdin)
	}
	return importer.Read(ctx, source, call.scratch.Dir)
}

// writeFolder completes a plan from the flags, and writes it into dir.
func (call *invocation) writeFolder(ctx context.Context, plan *scaffold.Plan, dir string) error {
	settings := &plan.Settings
	settings.Site = cmp.Or(call.Site.Site, settings.Site)
	settings.Time = cmp.Or(time.Duration(call.Time), settings.Time)
	settings.Memory = cmp.Or(units.Size(call.Memory), settings.Memory)
	if err := plan.AddSkeleton(cmp.Or(call.template, os.Getenv("JUDGEKIT_TEMPLATE"))); err != nil {
		return err
	}
	written, err := plan.Apply(ctx, dir)
	if err == nil {
		call.terminal().Written(written)
	}
	return err
}
