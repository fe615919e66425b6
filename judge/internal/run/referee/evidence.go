package referee

import (
	"cmp"
	"context"
	"path/filepath"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/safefile"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/values"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/cache"
)

// Result names an outcome for the reporters. As a test, a suspect has no verdict against the solution.
func (o Outcome) Result(name string) result.Test {
	test := result.Test{Name: name, Decision: o.Decision, CPU: o.Run.CPU, Wall: o.Run.Wall, Memory: o.Run.Memory}
	if test.Suspected = o.IsSuspect(); test.Suspected {
		test.Decision = *cmp.Or(o.Otherwise,
			&verdict.Decision{Verdict: verdict.Unchecked, Reason: "suspect " + string(o.Verdict)})
	}
	if input := o.Case.From; input.Kind != inputs.Stored {
		test.Edge, test.Sizes, test.Made = input.Kind == inputs.Edge, input.Sizes, units.Size(input.Text.Size())
	}
	return test
}

// FailureOf reports an outcome that failed, surely or not, with its evidence.
func (r *Referee) FailureOf(ctx context.Context, solution *Solution,
	name, inputPath string, o Outcome) *result.Failure {
	test := result.Test{Name: name, Decision: o.Decision, CPU: o.Run.CPU, Wall: o.Run.Wall, Memory: o.Run.Memory}
	if test.Evidence = r.Evidence(solution, name, inputPath, o); o.Kind == "" {
		test.Case = r.LocateCase(ctx, solution, o)
	}
	return &result.Failure{Test: test, Kind: cmp.Or(o.Kind, result.KindOf(o.Verdict)), Where: o.Where}
}

const (
	shownInput   = 400 // bytes
	shownPrinted = 8 << 10
)

// keep saves part of a run in the cache, and returns its path.
func (r *Referee) keep(solution *Solution, name, file string, content blob.Blob) string {
	folder, _ := filepath.Abs(r.Problem.Dir)
	path := filepath.Join(
		r.Builder.Cache.Folder(cache.KeyOf("failure", folder, name, string(solution.Key))), file)
	if safefile.Replace(path, content) != nil {
		return ""
	}
	return path
}

// Printed keeps one of a run's streams in a file, unless it is empty.
func (r *Referee) Printed(solution *Solution, name, stream string, content blob.Blob) result.Printed {
	if content.Size() == 0 {
		return result.Printed{}
	}
	return result.Printed{Start: string(content.Range(0, shownPrinted)),
		Size: units.Size(content.Size()), Path: r.keep(solution, name, stream, content)}
}

// Evidence gathers what explains a failure, and keeps its output in a file.
// An input with no inputPath is kept too.
func (r *Referee) Evidence(solution *Solution, name, inputPath string, o Outcome) *result.Evidence {
	input, answerPath := o.Case.Input, ""
	if o.Case.HasAnswer && (inputPath == "" || o.Case.From.Test.IsKept) {
		answerPath = r.keep(solution, name, "answer", o.Case.Answer)
	}
	if inputPath == "" {
		inputPath = r.keep(solution, name, "input", input)
	}
	output := r.Printed(solution, name, "output", o.Output)
	var named []values.Named
	if input.Size() <= shownInput && r.Inputs != nil {
		if parsed, ok := r.Inputs.Values(input); ok {
			named = parsed.Named()
		}
	}
	var crash *result.Cause
	if where := solution.CrashedAt(o.Run.Stderr); where != "" &&
		verdict.CrashLine(o.Run, solution.Source.Language) != "" {
		crash = &result.Cause{Where: where, Source: lang.SourceAt(where)}
	}
	return &result.Evidence{
		Named: named, Crash: crash, AnswerPath: answerPath,
		Input: string(input.Range(0, shownInput)), InputSize: units.Size(input.Size()), InputPath: inputPath,
		Output:       output,
		Stderr:       solution.OwnPaths(string(o.Run.Stderr)),
		StderrPath:   r.Printed(solution, name, "stderr", o.Stderr).Path,
		Conversation: o.Conversation,
	}
}
