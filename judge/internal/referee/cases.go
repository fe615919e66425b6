package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/build/cache"
	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/files/safefile"
	"example.com/judgekit/judge/internal/files/textfile"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict/compare"
)

// Load returns one of the user's files as clean text.
func (r *Referee) Load(path string) (blob.Blob, error) {
	return textfile.Load(path, r.Builder.Scratch.Dir)
}

// CachedAnswer has a program answer an input once, and remembers it. It also
// remembers a trial that was too slow, so that the wait is not repeated.
func (r *Referee) CachedAnswer(ctx context.Context, oracle *build.Program, timeout time.Duration, c Case) (blob.Blob, error) {
	if c.Rules.AddsInput() || r.Problem.Config.Include != "" { // the input alone does not name it
		answer, _, err := r.Solve(ctx, oracle, timeout, c)
		return answer, err
	}
	hash, err := c.Input.Hash()
	if err != nil {
		return blob.Blob{}, err
	}
	depends := []string{"answer", hash, string(r.Problem.Config.Input), string(r.Problem.Config.Output)}
	return r.Cached(oracle, depends, func() (blob.Blob, error) {
		record := filepath.Join(r.Builder.Cache.Folder(cache.KeyOf("slow", string(oracle.Key), hash, timeout.String())), "what")
		if what, err := os.ReadFile(record); err == nil {
			return blob.Blob{}, &HelperError{string(what), true, oracle.Source.Path + " " + string(what)}
		}
		answer, _, err := r.Solve(ctx, oracle, timeout, c)
		if fault, ok := errors.AsType[*HelperError](err); ok && fault.TooSlow && timeout < ShortTimeout {
			safefile.Replace(record, blob.Of([]byte(fault.What)))
		}
		return answer, err
	})
}

// Case pairs a test's input with its answer.
func (r *Referee) Case(ctx context.Context, test problem.Test, input blob.Blob) (c Case, err error) {
	c.Input, c.Rules = input, test.Rules
	role := r.Problem.Oracle(problem.Reference, problem.Brute)
	if test.Recipe != nil {
		role = problem.Role(test.Recipe.Answer)
		c.LimitsOnly = role == ""
	}
	for _, path := range test.Answers {
		answer, err := r.Load(path)
		if err != nil {
			return c, err
		}
		if c.HasAnswer && !compare.Identical(textfile.WithoutBlankTail(answer), textfile.WithoutBlankTail(c.Answer)) {
			return c, fmt.Errorf("%s and %s differ; remove the wrong one", test.Answers[0], path)
		}
		c.Answer, c.HasAnswer = answer, true
	}
	if c.HasAnswer || role == "" || r.Problem.Has(problem.Interact) {
		return c, nil
	}
	timeout := LongTimeout
	if role == problem.Brute && test.Recipe == nil { // nobody said that it can do this one
		timeout = TrialTimeout
	}
	oracle, err := r.Helper(ctx, role)
	if err != nil {
		return c, err
	}
	c.Answer, err = r.CachedAnswer(ctx, oracle, timeout, c)
	if fault, ok := errors.AsType[*HelperError](err); ok && fault.TooSlow && timeout == TrialTimeout {
		return Case{Input: input, Rules: test.Rules, LimitsOnly: !r.CheckerWorksAlone(ctx), NoAnswer: "brute/ " + fault.What}, nil
	}
	c.HasAnswer, c.ByHelper = true, true
	return c, err
}

// Result names an outcome for the reporters.
func (o Outcome) Result(name string) result.Test {
	return result.Test{Name: name, Decision: o.Decision, CPU: o.Run.CPU, Wall: o.Run.Wall, Memory: o.Run.Memory, Suspected: o.Suspect != nil}
}

// SuspectOf reports an outcome's suspect, with its evidence.
func (r *Referee) SuspectOf(solution *Solution, name, inputPath string, s *Suspect) result.Suspect {
	test := s.Failed.Result(name)
	test.Evidence = r.Evidence(solution, name, inputPath, s.Failed)
	return result.Suspect{Kind: cmp.Or(s.Kind, result.KindOf(test.Verdict)), Where: s.Where, Reason: s.Why, Test: &test}
}

const (
	shownInput   = 400 // bytes
	shownPrinted = 8 << 10
)

// keep saves part of a run in the cache, and returns its path.
func (r *Referee) keep(solution *Solution, name, file string, content blob.Blob) string {
	folder, _ := filepath.Abs(r.Problem.Dir)
	path := filepath.Join(r.Builder.Cache.Folder(cache.KeyOf("failure", folder, name, string(solution.Program.Key))), file)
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
	return result.Printed{Start: string(content.Range(0, shownPrinted)), Size: units.Size(content.Size()), Path: r.keep(solution, name, stream, content)}
}

// Evidence gathers what explains a failure, and keeps its output in a file.
// An input with no inputPath is kept too.
func (r *Referee) Evidence(solution *Solution, name, inputPath string, o Outcome) *result.Evidence {
	input := o.Case.Input
	if inputPath == "" {
		inputPath = r.keep(solution, name, "input", input)
	}
	output := r.Printed(solution, name, "output", o.Output)
	return &result.Evidence{
		Input: string(input.Range(0, shownInput)), InputSize: units.Size(input.Size()), InputPath: inputPath,
		OutputSize: output.Size, OutputPath: output.Path,
		Stderr: solution.Program.OwnPaths(string(o.Run.Stderr)), StderrPath: r.Printed(solution, name, "stderr", o.Stderr).Path,
		Conversation: o.Conversation,
	}
}
