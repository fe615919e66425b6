package main

import (
	"cmp"
	"context"
	"os"
	"time"

	"example.com/judgekit/judge/internal/importer"
	"example.com/judgekit/judge/internal/importer/scaffold"
	"example.com/judgekit/judge/internal/units"
)

var importVerb = &verb{
	name: "import", arguments: "SOURCE DIR", summary: "take tests from a zip, a folder, a Kattis package or JSON",
	flags:    []string{"--judge", "--time", "--memory", "--template"},
	examples: "judge import ~/Downloads/prob1_silver_jan25.zip tables",
	run: func(ctx context.Context, call *invocation) (exitCode, error) {
		if err := cmp.Or(call.wants(2, 2), call.open()); err != nil {
			return cannotJudge, err
		}
		plan, err := importer.Read(ctx, call.arguments[0], call.scratch.Dir)
		if err != nil {
			return cannotJudge, err
		}
		return accepted, call.writeFolder(ctx, plan, call.arguments[1])
	},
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
