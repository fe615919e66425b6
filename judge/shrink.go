package main

import (
	"context"
	"time"

	"example.com/judgekit/judge/internal/suite"
	"example.com/judgekit/judge/internal/ui/report"
)

var shrinkVerb = &verb{
	name: "shrink", arguments: "DIR INPUT", summary: "make a failing input small, and save it",
	flags:    append([]string{"--shrink", "--against"}, judging...),
	examples: "judge shrink climb test17.txt --against editorial.cpp",
	sumUp:    (*report.Terminal).SumUp, printJSON: report.StressJSON, takesOneFolder: true,
	run: func(ctx context.Context, call *invocation) (exitCode, error) {
		if err := call.wants(1, 2); err != nil {
			return cannotJudge, err
		}
		last := len(call.arguments) - 1
		input := call.arguments[last]
		call.arguments = call.arguments[:last]
		return call.judge(ctx, suite.Shrink(input, suite.Search{Seed: 1, Shrink: time.Duration(call.shrink)}))
	},
}
