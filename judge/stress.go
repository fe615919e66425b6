package main

import (
	"cmp"
	"context"
	"errors"
	"time"

	"example.com/judgekit/judge/internal/suite"
	"example.com/judgekit/judge/internal/ui/report"
)

var stressVerb = &verb{
	name: "stress", arguments: "DIR", summary: "random inputs against brute/; shrink and save a failure",
	flags: append([]string{"--for", "--cases", "--seed", "--shrink", "--against", "--slow", "--subtask"}, judging...),
	examples: "judge stress problems/round42 --for 30s\njudge stress climb --against " +
		"editorial.cpp\njudge stress --seed 77 --cases 1\njudge stress climb --slow",
	sumUp: (*report.Terminal).SumUp, printJSON: report.StressJSON, takesOneFolder: true,
	run: func(ctx context.Context, call *invocation) (exitCode, error) {
		plan := suite.Search{Seed: call.seed, Cases: call.cases, For: time.Duration(call.duration),
			Shrink: time.Duration(call.shrink)}
		if call.slow && plan.Cases > 0 {
			return cannotJudge, errors.New("--slow runs for a time, and takes no --cases; use --for")
		} else if call.slow {
			plan.For = cmp.Or(plan.For, 20*time.Second)
			return call.judge(ctx, suite.Slow(plan))
		} else if plan.Cases == 0 && plan.For == 0 {
			plan.For = 5 * time.Second
		}
		return call.judge(ctx, suite.Stress(plan))
	},
}
