package main

import (
	"cmp"
	"context"
	"os"

	"example.com/judgekit/judge/internal/hunt/ask"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/suite"
	"example.com/judgekit/judge/internal/ui/editor"
	"example.com/judgekit/judge/internal/ui/report"
	"example.com/judgekit/judge/internal/ui/screen"
)

const usualQuestions = 5

var askVerb = &verb{
	name: "ask", arguments: "DIR", summary: "answer a few tiny inputs by hand, chosen to expose a wrong answer",
	flags:    []string{"--count", "--seed", "--subtask", "--solution", "--json", "--jobs"},
	examples: "judge ask climb\njudge ask climb --count 10",
	sumUp:    func(*report.Terminal, []result.Problem) {}, printJSON: report.AskJSON, takesOneFolder: true,
	run: func(ctx context.Context, call *invocation) (exitCode, error) {
		var person ask.Person
		if !call.json && screen.IsKeyboard(os.Stdin) {
			person = report.Keyboard{
				Terminal: call.terminal(), Editor: editor.New(ctx, os.Stdin, os.Stdout, call.interrupt),
			}
		}
		return call.judge(ctx, suite.Ask(call.seed, int(cmp.Or(call.count, usualQuestions)), person))
	},
}
