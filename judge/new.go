package main

import (
	"context"

	"example.com/judgekit/judge/internal/importer/scaffold"
)

var newVerb = &verb{
	name: "new", arguments: "DIR", summary: "write a problem that is ready to edit",
	flags:    []string{"--judge", "--time", "--memory", "--template"},
	examples: "judge new climb --judge prologin --time 1s --memory 1000KB\njudge new climb --template ~/contest/main.go",
	run: func(ctx context.Context, call *invocation) (exitCode, error) {
		if err := call.wants(1, 1); err != nil {
			return cannotJudge, err
		}
		return accepted, call.writeFolder(ctx, &scaffold.Plan{WithHelpers: true}, call.arguments[0])
	},
}
