package main

import (
	"context"

	"example.com/judgekit/judge/internal/suite"
	"example.com/judgekit/judge/internal/ui/report"
)

// judging are the flags of every verb that runs a solution.
var judging = []string{
	"--time", "--memory", "--judge", "--compare", "--solution", "--strict", "--jobs", "--json", "--junit", "--verbose",
}

var testVerb = &verb{
	name: "test", arguments: "DIR...", summary: "stored tests, edge tests, then a short stress run",
	flags: append([]string{
		"--quick", "--suggest", "--against", "--only", "--subtask", "--watch", "--shard",
	}, judging...),
	examples: "judge problems/round42\njudge problems/... --json\njudge stress --help",
	sumUp:    (*report.Terminal).SumUp, printJSON: report.JSON, hasRoundView: true,
	run: func(ctx context.Context, call *invocation) (exitCode, error) {
		if call.watch {
			return call.keepJudging(ctx)
		}
		return call.judge(ctx, (*suite.Task).Test)
	},
}
