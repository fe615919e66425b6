// Package referee runs one program on one input, the way a problem asks:
// through streams, files or an interactor, checked by a rule or a checker.
package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/files/textfile"
	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/proc"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
	"example.com/judgekit/judge/internal/verdict/compare"
)

// A Referee judges runs for one problem.
type Referee struct {
	*build.Builder
	Problem *problem.Problem
	helpers map[problem.Role]*helperBuild
}

type helperBuild struct {
	once    sync.Once
	program *build.Program
	err     error
}

// New returns a referee, which builds each helper when it is first needed.
func New(builder *build.Builder, p *problem.Problem) *Referee {
	r := &Referee{Builder: builder, Problem: p, helpers: map[problem.Role]*helperBuild{}}
	for role := range p.Helpers {
		r.helpers[role] = new(helperBuild)
	}
	return r
}

// Flags returns the judge's compiler flags for a solution, or nil for the usual.
func (r *Referee) Flags(language lang.ID) []string {
	if version := r.Problem.Config.Go; language == lang.Go && version != "" {
		return []string{"-gcflags=-lang=go" + string(version)}
	}
	return r.Problem.Site.Flags[language]
}

// Solution builds a source as the problem's judge would.
func (r *Referee) Solution(ctx context.Context, source lang.Source) (*build.Program, error) {
	return r.Build(ctx, source, r.Flags(source.Language.ID))
}

// Program returns a helper, built.
func (r *Referee) Program(ctx context.Context, role problem.Role) (*build.Program, error) {
	helper := r.helpers[role]
	helper.once.Do(func() {
		helper.program, helper.err = r.Build(ctx, r.Problem.Helpers[role], nil)
		if failed, ok := errors.AsType[*build.CompileError](helper.err); ok {
			helper.err = errors.New(failed.Error()) // so that it is never taken for the solution's CE
		}
	})
	return helper.program, helper.err
}

// A Case is an input and what is known of its answer.
type Case struct {
	Input, Answer blob.Blob
	HasAnswer     bool
	LimitsOnly    bool // not even a checker is asked
	// ByHelper marks an answer that a helper printed, whose stray spaces are
	// not the solution's fault.
	ByHelper bool
}

// An Outcome is a judged run. Its blobs last until the desk is used again.
type Outcome struct {
	verdict.Decision
	Case         Case
	Run          proc.Result
	Output       blob.Blob
	Conversation []result.Utterance
}

// Judge runs a solution on a case as a real process under the real limits.
func (d *Desk) Judge(ctx context.Context, solution *build.Program, c Case) (Outcome, error) {
	play := d.playAlone
	if d.Problem.Has(problem.Interact) {
		interactor, err := d.Program(ctx, problem.Interact)
		if err != nil {
			return Outcome{}, err
		}
		play = (&interaction{Desk: d, interactor: interactor}).play
	}
	limits := d.Problem.Limits(solution.Source.Language.ID)
	attempt := func(take func() func()) (played, error) {
		defer take()()
		return play(ctx, solution, limits, c)
	}
	p, err := attempt(d.Slots.Take)
	if err == nil && p.run.Stopped == proc.WallLimit && p.run.CPU <= limits.CPU && p.rejected == nil {
		p, err = attempt(d.Slots.TakeAll) // other runs may have been in its way
	}
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Case: c, Run: p.run, Output: p.output, Conversation: p.conversation}
	if p.rejected != nil {
		outcome.Decision = *p.rejected
		return outcome, nil
	}
	outcome.Decision, err = verdict.Decide(p.run, limits, solution.Source.Language, func() (verdict.Decision, error) {
		if p.settled != nil {
			return *p.settled, nil
		}
		return d.Check(ctx, &outcome.Case, p.output)
	})
	if outcome.Verdict.Against() {
		outcome.Hint = cmp.Or(outcome.Hint, p.hint)
	}
	return outcome, err
}

// played is a run that is not judged yet.
type played struct {
	run          proc.Result
	output       blob.Blob
	conversation []result.Utterance
	hint         string
	// rejected is an interactor's word from before the solution ended.
	rejected *verdict.Decision
	// settled replaces the check of the output.
	settled *verdict.Decision
}

func (d *Desk) playAlone(ctx context.Context, solution *build.Program, limits units.Limits, c Case) (p played, err error) {
	config := d.Problem.Config
	spec, err := d.spec(solution, limits)
	if err != nil {
		return p, err
	}
	spec.Precise = true
	if err := d.supply(&spec, c.Input, config.Input == ""); err != nil {
		return p, err
	}
	if p.run, p.output, err = capture(ctx, spec, d.Spare("output")); err != nil {
		return p, err
	}
	if config.Input != "" {
		p.hint = fmt.Sprintf("the input is in the file %s, not on standard input", config.Input)
	}
	if config.Output == "" {
		return p, nil
	}
	printed := p.output.Size() > 0
	p.output, err = d.takeOutputFile(spec, "output")
	if missing := errors.Is(err, os.ErrNotExist); missing || err == nil && p.output.Size() == 0 && printed && c.Answer.Size() > 0 {
		decision := verdict.Decision{Verdict: verdict.WA, Reason: "nothing was written to " + string(config.Output)}
		if printed {
			decision.Hint = fmt.Sprintf("it printed to standard output; this problem wants the file %s", config.Output)
		}
		p.settled, err = &decision, nil
	}
	return p, err
}

func capture(ctx context.Context, spec proc.Spec, spare string) (proc.Result, blob.Blob, error) {
	spool := &blob.Spool{Path: spare}
	spec.Stdout = spool
	run, err := proc.Run(ctx, spec)
	output, closeErr := spool.Finish()
	if err = errors.Join(err, closeErr); err == nil && proc.OutputHasCRLF {
		output, err = textfile.WithoutReturns(output, spare+".lf")
	}
	return run, output, err
}

// Check decides whether an output is right. It may tidy the case's answer.
func (d *Desk) Check(ctx context.Context, c *Case, output blob.Blob) (verdict.Decision, error) {
	if d.Problem.Has(problem.Check) && !c.LimitsOnly {
		return d.runChecker(ctx, *c, output)
	}
	if !c.HasAnswer {
		return verdict.Decision{Verdict: verdict.Unchecked, Reason: "limits only; no answer to compare with"}, nil
	}
	rule := d.Problem.Rule
	found, err := rule.Compare(c.Answer, output)
	if err == nil && !found.Match && c.ByHelper {
		if c.Answer, err = textfile.TrimLineEnds(c.Answer, d.Spare("tidy")); err == nil {
			c.ByHelper = false
			found, err = rule.Compare(c.Answer, output)
		}
	}
	if err != nil || found.Match {
		decision := verdict.Decision{Verdict: verdict.AC}
		if found.LayoutDiffers {
			decision.Warnings = []string{"line breaks differ from the answer's; a strict judge would refuse this"}
		}
		return decision, err
	}
	diff := compare.Explain(c.Answer, output, found)
	decision := verdict.Decision{Verdict: verdict.WA, Reason: fmt.Sprintf("line %d, token %d", diff.Line, diff.Token), Diff: &diff}
	if slices.Contains([]compare.Mode{compare.Exact, compare.Trimmed, compare.Lines}, rule.Mode) {
		if lenient, _ := (compare.Rule{Mode: compare.Tokens}).Compare(c.Answer, output); lenient.Match {
			decision.Hint = fmt.Sprintf("only white space differs, and the %q comparison counts it", rule.Mode)
		}
	}
	return decision, nil
}
