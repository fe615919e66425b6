package suite

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"example.com/judgekit/judge/internal/author/skeleton"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/hunt/checked"
	"example.com/judgekit/judge/internal/hunt/mutants"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

func (t *trial) hasOwnFlags() bool {
	return t.goesOn() && t.isFull() && t.solution.Options.Added != nil
}

// runWithoutFlags runs the stored tests on the build that the site will make.
func (t *trial) runWithoutFlags(ctx context.Context) error {
	t.announce("trying it without your flags")
	why := "it passes only with your flags, which the site may not have: " + strings.Join(t.solution.Options.Added, " ")
	solution, err := t.referee.OnSite(ctx, t.problem.Solution)
	if refused, ok := errors.AsType[*lang.CompileError](err); ok {
		t.judged.AddSuspects(referee.CompileSuspect(refused, why))
	} else if bare := new(result.Judged); err == nil &&
		t.quietTrial(bare, solution, t.problem.Tests).runStored(ctx) == nil && bare.Failed() {
		suspect := &result.Failure{Test: *bare.Failure(), Kind: result.KindOf(bare.Verdict())}
		suspect.Doubts = verdict.Doubted(verdict.SiteRule, why)
		t.judged.AddSuspects(suspect)
	}
	return ctx.Err()
}

// diagnose finds the line behind a crash, and where a slow test's time goes.
func (t *trial) diagnose(ctx context.Context) error {
	judged, shown := t.judged, t.judged.Failure()
	for i := 0; shown == nil && i < len(judged.Suspects); i++ {
		suspect := judged.Suspects[i]
		if suspect.Where == "" && suspect.Evidence != nil && suspect.Kind == result.KindOf(suspect.Verdict) {
			shown = &suspect.Test
		}
	}
	if shown == nil || shown.Verdict != verdict.RE && shown.Verdict != verdict.TLE {
		shown = t.nearLimit(judged)
	}
	// A solution that may be right, and has used up its time, is not kept waiting.
	if shown == nil || !judged.Failed() && t.leftOut != nil {
		return nil
	}
	input, err := t.inputOf(ctx, shown)
	switch {
	case err != nil || t.rulesOf(shown.Name).AddsInput():
	case shown.Verdict == verdict.RE:
		t.announce("looking for the line that crashes")
		shown.Cause = checked.Cause(ctx, t.referee, t.solution, input.Text)
	case shown.CPU > t.header.Limits.CPU/2: // a run that used less CPU time was only waiting
		t.announce("looking for where the time goes")
		if judged.Profile = checked.Profile(ctx, t.referee, t.solution, input.Text); judged.Profile != nil {
			judged.Profile.Test = shown.Name
		}
	}
	return nil
}

func (t *trial) wantsSuggestions() bool { return t.suite.Suggest && t.isRejected() }

// suggest looks for the edits that mend the failure which is shown.
func (t *trial) suggest(ctx context.Context) error {
	t.announce("looking for an edit that passes")
	input, err := t.inputOf(ctx, t.judged.Failure())
	if err == nil {
		t.judged.Suggested = mutants.Suggest(clock.Within(ctx, suggestTime), t.hunt, input, t.usersLines())
	}
	return cmp.Or(err, ctx.Err())
}

// usersLines tells the solution's lines that the user wrote from the reading code that the kit did.
func (t *Task) usersLines() func(line int) bool {
	p, dialect := t.problem, skeleton.For(t.problem.Solution.Language)
	source, _ := textfile.Read(p.Solution.Path)
	request := skeleton.Request{
		Role: skeleton.Solution, Format: t.inputs.Format,
		InputFile: string(p.Config.Input), OutputFile: string(p.Config.Output),
	}
	ours, _ := dialect.Write(request)
	request.Format = nil // the file may be older than its format
	plain, _ := dialect.Write(request)
	isOurs := skeleton.LinesKept(append(ours, plain...), source)
	return func(line int) bool { return !isOurs[line] }
}

// nearLimit returns the slowest test of a solution that passes, if it has a warning of its time.
func (t *Task) nearLimit(judged *result.Judged) (slowest *result.Test) {
	for i, test := range judged.Tests {
		if verdict.IsNear(test.CPU, t.header.Limits.CPU) && !judged.Failed() &&
			(slowest == nil || test.CPU > slowest.CPU) {
			slowest = &judged.Tests[i]
		}
	}
	return slowest
}

func (t *Task) inputOf(ctx context.Context, test *result.Test) (inputs.Input, error) {
	switch stored, isStored := t.problem.TestNamed(test.Name); {
	case test.Evidence != nil:
		text, err := t.referee.Load(test.Evidence.InputPath)
		return inputs.Input{Text: text}, err
	case isStored:
		return t.inputs.OfTest(ctx, stored)
	}
	return t.inputs.Edge(ctx, test.Name)
}

// rulesOf returns the rules of the test with a name, or nil if there is none.
func (t *Task) rulesOf(name string) *problem.Rules {
	test, _ := t.problem.TestNamed(name)
	return test.Rules
}
