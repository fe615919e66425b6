package referee

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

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

// Input returns a test's input as clean text, generating it if need be.
func (d *Desk) Input(ctx context.Context, test problem.Test) (blob.Blob, error) {
	if test.Recipe == nil {
		return textfile.Load(test.Input, d.Spare("input"))
	}
	var arguments []string
	for _, argument := range test.Recipe.Args {
		arguments = append(arguments, string(argument))
	}
	return d.cached(ctx, problem.Gen, arguments, func(*build.Program) (blob.Blob, error) { return d.Generate(ctx, Long, arguments...) })
}

// CachedAnswer has a helper answer an input once, and remembers it.
func (d *Desk) CachedAnswer(ctx context.Context, role problem.Role, input blob.Blob) (blob.Blob, error) {
	hash, err := input.Hash()
	if err != nil {
		return blob.Blob{}, err
	}
	depends := []string{hash, string(d.Problem.Config.Input), string(d.Problem.Config.Output)}
	return d.cached(ctx, role, depends, func(helper *build.Program) (blob.Blob, error) { return d.Solve(ctx, helper, Long, input) })
}

func (d *Desk) cached(ctx context.Context, role problem.Role, depends []string, produce func(*build.Program) (blob.Blob, error)) (blob.Blob, error) {
	program, err := d.Program(ctx, role)
	if err != nil {
		return blob.Blob{}, err
	}
	dir, err := d.Cache.Get(cache.KeyOf(append([]string{string(role), string(program.Key)}, depends...)...), func(dir string) error {
		text, err := produce(program)
		if err != nil {
			return err
		}
		return text.Copy(filepath.Join(dir, "text"))
	})
	if err != nil {
		return blob.Blob{}, err
	}
	return blob.File(filepath.Join(dir, "text"))
}

// Case pairs a test's input with its answer.
func (d *Desk) Case(ctx context.Context, test problem.Test, input blob.Blob) (c Case, err error) {
	c.Input = input
	role := d.Problem.Oracle(problem.Reference, problem.Brute)
	if test.Recipe != nil {
		role = problem.Role(test.Recipe.Answer)
		c.LimitsOnly = role == ""
	}
	for i, path := range test.Answers {
		answer, err := textfile.Load(path, d.Spare(fmt.Sprint("answer", i)))
		if err != nil {
			return c, err
		}
		if c.HasAnswer && !compare.Identical(textfile.WithoutBlankTail(answer), textfile.WithoutBlankTail(c.Answer)) {
			return c, fmt.Errorf("%s and %s differ; remove the wrong one", test.Answers[0], path)
		}
		c.Answer, c.HasAnswer = answer, true
	}
	if !c.HasAnswer && role != "" && !d.Problem.Has(problem.Interact) {
		c.HasAnswer, c.ByHelper = true, true
		c.Answer, err = d.CachedAnswer(ctx, role, input)
	}
	return c, err
}

// EachReading calls try on a test's input as saved. Blank lines at its end may
// be data or an editor's, so if that fails, it tries again without them.
func (d *Desk) EachReading(ctx context.Context, test problem.Test, try func(input blob.Blob) (passed bool, err error)) (trimmed bool, err error) {
	input, err := d.Input(ctx, test)
	if err != nil {
		return false, err
	}
	passed, err := try(input)
	if passed && err == nil || test.Recipe != nil || strings.HasPrefix(test.Name, problem.SavedPrefix) {
		return false, err
	}
	if shorter := textfile.WithoutBlankTail(input); shorter.Size() < input.Size() {
		_, err = try(shorter)
		return true, err
	}
	return false, err
}

// JudgeTest runs a solution on a stored or generated test.
func (d *Desk) JudgeTest(ctx context.Context, solution *build.Program, test problem.Test) (outcome Outcome, err error) {
	trimmed, err := d.EachReading(ctx, test, func(input blob.Blob) (bool, error) {
		c, err := d.Case(ctx, test, input)
		if err == nil {
			outcome, err = d.Judge(ctx, solution, c)
		}
		return !outcome.Verdict.Against(), err
	})
	if err != nil {
		return outcome, fmt.Errorf("test %s: %w", test.Name, err)
	}
	if trimmed && !outcome.Verdict.Against() {
		outcome.Warnings = append(outcome.Warnings, "passes only without the blank lines that end its input")
	}

	return outcome, nil
}

// Result names an outcome for the reporters.
func (o Outcome) Result(name string) result.Test {
	return result.Test{Name: name, Decision: o.Decision, CPU: o.Run.CPU, Wall: o.Run.Wall, Memory: o.Run.Memory}
}

const shortInput = 400

// Evidence gathers what explains a failure, and keeps its output in a file.
// An input with no inputPath is kept too.
func (r *Referee) Evidence(solution *build.Program, name, inputPath string, o Outcome) *result.Evidence {
	input := o.Case.Input
	evidence := &result.Evidence{InputSize: units.Size(input.Size()), OutputSize: units.Size(o.Output.Size()), InputPath: inputPath, Conversation: o.Conversation,
		Stderr: solution.OwnPaths(string(o.Run.Stderr))}
	if input.Size() <= shortInput {
		evidence.Input = string(input.Range(0, shortInput))
	}
	folder, _ := filepath.Abs(r.Problem.Dir)
	keep := func(file string, content blob.Blob) string {
		path := filepath.Join(r.Cache.Folder(cache.KeyOf("failure", folder, name, string(solution.Key))), file)
		if safefile.Replace(path, content) != nil {
			return ""
		}
		return path
	}
	if o.Output.Size() > 0 {
		evidence.OutputPath = keep("output", o.Output)
	}
	if inputPath == "" {
		evidence.InputPath = keep("input", input)
	}
	return evidence
}
