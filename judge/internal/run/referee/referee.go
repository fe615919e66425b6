// Package referee runs one program on one input, the way a problem asks:
// through streams, files or an interactor, checked by a rule or a checker.
package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/measured"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/proc"
	"example.com/judgekit/judge/internal/run/toolchain"
)

// A Referee judges runs for one problem, any number at once.
type Referee struct {
	Builder *build.Builder
	Problem *problem.Problem
	// Original, if set, is the program that the solution was translated from. It
	// gives the answers, and even the spaces that end its lines must be matched.
	Original *build.Program

	// Inputs has the rules that outputs are held to. It is nil until the format has been read.
	Inputs *inputs.Source

	// seen is what has been noticed of the outputs so far.
	seen struct {
		otherAnswer atomic.Bool
		shortNumber atomic.Pointer[string]
	}
	// checkerAlone remembers what checkerWorksAlone found.
	checkerAlone struct {
		sync.Once
		works bool
	}
	helpers   sync.Map // a helper's path, to the function that builds it once
	confirmed sync.Map // a right program, to the function that tries it once on the stored tests
}

// A Case is an input and what is known of its answer.
type Case struct {
	Input, Answer blob.Blob
	HasAnswer     bool
	LimitsOnly    bool // not even a checker is asked
	Unread        bool // nor are the format's rules
	// From is where the input came from, with its doubts. It is zero if nothing has to know.
	From     inputs.Input
	NoAnswer string       // why a made input has none
	Fault    *HelperError // the right program's, if that is why
	// ByHelper marks an answer that a helper printed, whose stray spaces are
	// not the solution's fault.
	ByHelper bool
	// Rejected is an output that the user has called wrong, if RejectedPath is set.
	Rejected     blob.Blob
	RejectedPath string
	// Rules are a stored test's; nil stands for the problem's own.
	Rules *problem.Rules
}

// Limits returns those of a program that stands as the solution.
func (r *Referee) Limits(program *build.Program) units.Limits {
	return r.Problem.Limits(program.Source.Language.ID)
}

func (r *Referee) rules(c Case) *problem.Rules { return cmp.Or(c.Rules, r.Problem.Rules) }

// An Outcome is a judged run.
type Outcome struct {
	verdict.Decision
	Case           Case
	Run            measured.Run
	Output, Stderr blob.Blob
	Conversation   []result.Utterance
	// Kind is set if it is not the verdict's own, and Where if a line is to blame.
	Kind  result.Kind
	Where string
	// Otherwise is the decision under the compiler's own version of the language, if only the assumed one fails.
	Otherwise *verdict.Decision
}

// An execution is a run that is not judged yet.
type execution struct {
	run            measured.Run
	output, stderr blob.Blob
	conversation   []result.Utterance
	hint           string // for a failure that has none of its own
	// rejected is an interactor's decision from before the solution ended.
	rejected *verdict.Decision
	// checked replaces the check of the output.
	checked *verdict.Decision
}

// Judge runs a solution on a case as a real process under the real limits.
func (r *Referee) Judge(ctx context.Context, solution *Solution, c Case) (Outcome, error) {
	outcome, err := r.judgeProgram(ctx, solution.Program, c)
	if err != nil || !outcome.Verdict.Against() {
		return outcome, err
	}
	if outcome.Doubts = slices.Concat(c.From.Doubts, outcome.Doubts); outcome.Doubts != nil {
		return outcome, nil
	}
	return r.tryNewest(ctx, solution, outcome)
}

// Keeps judges only whether a solution keeps the limits on an input.
func (r *Referee) Keeps(ctx context.Context, solution *Solution, input inputs.Input) (Outcome, error) {
	return r.Judge(ctx, solution,
		Case{Input: input.Text, From: input, Rules: input.Test.Rules, LimitsOnly: true, Unread: true})
}

// Observe runs a program for what it prints, under limits loose enough for a checked build.
func (r *Referee) Observe(ctx context.Context, program *build.Program, input blob.Blob) (Outcome, error) {
	limits := r.Limits(program)
	limits.CPU, limits.Wall, limits.Memory = 2*limits.CPU+
		time.Second, 2*limits.Wall+time.Second, 2*limits.Memory+512*units.MB
	return r.judgeUnder(ctx, limits, program, Case{Input: input, LimitsOnly: true, Unread: true})
}

// Time returns the CPU time that a program takes on a case, up to a helper's limit.
func (r *Referee) Time(ctx context.Context, program *build.Program, c Case) (time.Duration, error) {
	limits := r.Limits(program)
	limits.CPU, limits.Wall, c.LimitsOnly, c.Unread = LongTimeout, LongTimeout, true, true
	outcome, err := r.judgeUnder(ctx, limits, program, c)
	return outcome.Run.CPU, err
}

// solverSpec prepares a run of a program that answers a case.
func (r *Referee) solverSpec(w *Workspace, program *build.Program, limits units.Limits, c Case) proc.Spec {
	spec := w.spec(program, limits, r.rules(c).Args...)
	w.provide(spec, r.Problem.Included(program.Source.Language), r.rules(c).Files)
	return spec
}

func (r *Referee) judgeProgram(ctx context.Context, solution *build.Program, c Case) (Outcome, error) {
	return r.judgeUnder(ctx, r.Limits(solution), solution, c)
}

func (r *Referee) judgeUnder(ctx context.Context, limits units.Limits,
	solution *build.Program, c Case) (Outcome, error) {
	execute := r.executeAlone
	if r.Problem.IsInteractive() {
		if _, err := r.Helper(ctx, problem.Interact); err != nil { // built before a slot is held
			return Outcome{}, err
		}
		execute = r.executeInteractively
	}
	attempt := func(takeSlots func() func()) (execution, error) {
		defer takeSlots()()
		w := r.newWorkspace()
		defer w.close()
		return execute(ctx, w, solution, limits, c)
	}
	e, err := attempt(r.Builder.Slots.Take)
	if err == nil && e.run.Stopped == measured.WallLimit && e.run.CPU <= limits.CPU && e.rejected == nil {
		e, err = attempt(r.Builder.Slots.TakeAll) // other runs may have been in its way
	}
	if err != nil || e.run.Crashed() {
		err = cmp.Or(solution.Missing(), err)
	}
	if err != nil {
		return Outcome{}, err
	}
	return r.decide(ctx, e, limits, solution, c)
}

func (r *Referee) decide(ctx context.Context, e execution, limits units.Limits,
	solution *build.Program, c Case) (outcome Outcome, err error) {
	written := e.run.Output
	if !c.Unread { // a checked build writes its reports to standard error
		e.run.Output = r.Problem.Site.Stderr.Charged(written, units.Size(e.stderr.Size()))
	}
	outcome = Outcome{Case: c, Run: e.run, Output: e.output, Stderr: e.stderr, Conversation: e.conversation}
	if e.rejected != nil {
		outcome.Decision = *e.rejected
		return outcome, nil
	}
	outcome.Decision, err = verdict.Decide(e.run, limits, solution.Source.Language, func() (verdict.Decision, error) {
		if e.checked != nil {
			return *e.checked, nil
		}
		return r.Check(ctx, c, e.output)
	})
	if outcome.Verdict.Against() {
		outcome.AddHint(e.hint)
	}
	if logged := units.Size(e.stderr.Size()); logged >= units.MB && !c.Unread && verdict.IsNear(e.run.CPU, limits.CPU) {
		said := fmt.Sprintf("wrote %v to standard error, which takes time; remove the debugging lines",
			logged/units.MB*units.MB)
		if outcome.Verdict == verdict.TLE {
			outcome.AddHint("it " + said)
		} else {
			outcome.Warnings = append(outcome.Warnings, said)
		}
	}
	if outcome.Verdict == verdict.OLE && e.run.Output > written {
		outcome.AddHint(r.Problem.Site.Name + " counts standard error as output; remove the debugging lines")
	}
	if outcome.Verdict == verdict.RE && !r.Problem.Site.IsUnknown() {
		outcome.Doubts = r.pythonDoubts(solution, outcome.Reason)
	}
	return outcome, err
}

// pythonDoubts excuses a crash at a limit that the site's Python may not have.
func (r *Referee) pythonDoubts(solution *build.Program, reason string) verdict.Doubts {
	site, release := r.Problem.Site.Name, solution.PythonRelease()
	switch {
	case strings.Contains(reason, "integer string conversion"):
		return verdict.Doubted(verdict.SiteRule, fmt.Sprintf(
			"we assume that the Python of %s limits an integer's digits; call sys.set_int_max_str_digits(0)", site))
	case strings.Contains(reason, "RecursionError") && (release == "3.12" || release == "3.13") &&
		release != solution.Options.SiteVersion && toolchain.CachedRecursion(string(solution.Bundle.Text)) >= 0:
		return verdict.Doubted(verdict.SiteRule, fmt.Sprintf(
			"your Python %s caps a recursion through a cache, and that of %s may not; use a dict, or another Python", release, site))
	}
	return nil
}

func (r *Referee) executeAlone(ctx context.Context, w *Workspace,
	solution *build.Program, limits units.Limits, c Case) (e execution, err error) {
	config, spec := r.Problem.Config, r.solverSpec(w, solution, limits, c)
	stderr := &blob.Spool{Dir: w.scratch.Dir, Most: mostStderr}
	spec.Precise, spec.Stderr = true, stderr
	w.useFiles(&spec, config, c.Input)
	if config.Input == "" {
		spec.Stdin = r.stdinOf(w, c.Input)
	} else if !namesFile(solution, string(config.Input)) {
		e.hint = fmt.Sprintf("the input is in the file %s, not on standard input", config.Input)
	}
	e.run, e.output, err = w.run(ctx, spec)
	e.stderr, _ = stderr.Finish()
	if err == nil && config.Output == "" && e.output.Size() == 0 && config.Include == "" && !c.Rules.AddsInput() {
		e.hint = cmp.Or(strayOutput(spec.Dir, config), e.hint)
	}
	if err != nil || config.Output == "" {
		return e, err
	}
	printed := e.output.Size() > 0
	e.output, err = w.written(spec.OutputFile)
	if errors.Is(err, os.ErrNotExist) || err == nil && e.output.Size() == 0 && printed && c.Answer.Size() > 0 {
		e.checked, err = &verdict.Decision{
			Verdict: verdict.WA, Reason: "nothing was written to " + string(config.Output),
		}, nil
		if printed {
			e.checked.Hint = fmt.Sprintf("it printed to standard output; this problem wants the file %s", config.Output)
		}
	}
	return e, err
}

// stdinOf gives a solution its input as the site does.
func (r *Referee) stdinOf(w *Workspace, input blob.Blob) *os.File {
	if r.Problem.Site.InputIsPipe {
		return w.pipe(input)
	}
	return w.stdin(input)
}

// strayOutput names a file that a run wrote in place of standard output.
func strayOutput(dir string, config problem.Config) string {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != string(config.Input) {
			return fmt.Sprintf(
				"it wrote %s and printed nothing; remove the redirection, or set a judge that defines ONLINE_JUDGE",
				entry.Name())
		}
	}
	return ""
}

// mostStderr bounds what a program that logs in an endless loop can leave on disk.
const mostStderr = 256 << 20

// namesFile reports a source that has a file's name in quotes, perhaps without its extension.
func namesFile(program *build.Program, name string) bool {
	stem := regexp.QuoteMeta(strings.TrimSuffix(name, filepath.Ext(name)))
	return regexp.MustCompile(`["'/` + "`" + `]` + stem + `\b|define\s+\w+\s+` + stem).Match(program.Bundle.Text)
}
