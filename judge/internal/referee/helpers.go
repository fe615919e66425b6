package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/proc"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
)

// A Patience is the least time that a helper is given.
type Patience time.Duration

const (
	// Brief suits checkers, and helpers on small inputs.
	Brief = Patience(10 * time.Second)
	// Long suits full-size tests, which are made once and cached.
	Long = Patience(time.Minute)
)

func (r *Referee) helperLimits(patience Patience) units.Limits {
	solution := r.Problem.Limits("")
	allowed := max(time.Duration(patience), 5*solution.CPU)
	return units.Limits{CPU: allowed, Wall: allowed, Memory: max(4*units.GB, solution.Memory), Output: max(512*units.MB, solution.Output)}
}

// GeneratorEnv lets rand.Seed work again: since Go 1.24 it does nothing.
var GeneratorEnv = sync.OnceValue(func() []string { return build.Changed(RunEnv(), "GODEBUG=randseednop=0") })

// fault blames a helper, or returns nil if its run ended well.
func fault(helper *build.Program, run proc.Result, limits units.Limits) error {
	var what string
	switch {
	case run.Stopped == proc.CPULimit || run.Stopped == proc.WallLimit:
		what = "did not finish in " + units.Duration(limits.CPU)
	case run.Stopped == proc.MemoryLimit:
		what = fmt.Sprint("used more than ", limits.Memory)
	case run.Output > limits.Output:
		what = fmt.Sprint("printed more than ", limits.Output)
	case run.Crashed():
		what = "failed: " + verdict.Ending(run, helper.Source.Language)
	default:
		return nil
	}
	return helperError(helper, what, run.Stderr)
}

func helperError(helper *build.Program, what string, stderr []byte) error {
	lines := strings.Split(strings.TrimSpace(helper.OwnPaths(string(stderr))), "\n")
	return errors.New(strings.TrimSpace(fmt.Sprintf("%s %s; fix it, as the solution is not to blame\n%s",
		helper.Source.Path, what, strings.Join(lines[max(0, len(lines)-6):], "\n"))))
}

// helperRun is a helper that has been run.
type helperRun struct {
	program *build.Program
	spec    proc.Spec
	run     proc.Result
	output  blob.Blob
}

func (h helperRun) fault() error { return fault(h.program, h.run, h.spec.Limits) }

// broke reports an end that is no answer, whatever the exit code.
func (h helperRun) broke() bool {
	return h.run.Stopped != proc.NoLimit || h.run.Signal != "" ||
		h.run.Crashed() && verdict.CrashLine(h.run, h.program.Source.Language) != ""
}

func (d *Desk) runHelper(ctx context.Context, role problem.Role, patience Patience, arguments []string, prepare func(*proc.Spec) error) (helperRun, error) {
	program, err := d.Program(ctx, role)
	if err != nil {
		return helperRun{}, err
	}
	return d.runAs(ctx, role, program, patience, arguments, prepare)
}

func (d *Desk) runAs(ctx context.Context, role problem.Role, program *build.Program, patience Patience, arguments []string, prepare func(*proc.Spec) error) (h helperRun, err error) {
	h.program = program
	if h.spec, err = d.spec(h.program, d.helperLimits(patience), arguments...); err != nil {
		return h, err
	}
	if err = prepare(&h.spec); err != nil {
		return h, err
	}
	defer d.Slots.Take()()
	h.run, h.output, err = capture(ctx, h.spec, d.Spare(string(role)))
	return h, err
}

// Generate runs the generator.
func (d *Desk) Generate(ctx context.Context, patience Patience, arguments ...string) (blob.Blob, error) {
	h, err := d.runHelper(ctx, problem.Gen, patience, arguments, func(spec *proc.Spec) error {
		spec.Env = GeneratorEnv()
		return nil
	})
	if err != nil {
		return h.output, err
	}
	if err := h.fault(); err != nil {
		return h.output, fmt.Errorf("gen %s: %w", strings.Join(arguments, " "), err)
	}
	return h.output, nil
}

// Solve has brute/ or reference/ answer an input. They may use the standard
// streams even where the problem has files.
func (d *Desk) Solve(ctx context.Context, program *build.Program, patience Patience, input blob.Blob) (blob.Blob, error) {
	const role = problem.Brute
	h, err := d.runAs(ctx, role, program, patience, nil, func(spec *proc.Spec) error { return d.supply(spec, input, true) })
	if err != nil || h.fault() != nil {
		return h.output, cmp.Or(err, h.fault())
	}
	if h.spec.OutputFile != "" {
		if written, err := d.takeOutputFile(h.spec, string(role)); !errors.Is(err, os.ErrNotExist) {
			return written, err
		}
	}
	return h.output, nil
}

// Validate returns the validator's complaint, or "" if it has none or is absent.
func (d *Desk) Validate(ctx context.Context, input blob.Blob) (string, error) {
	if !d.Problem.Has(problem.Validate) {
		return "", nil
	}
	h, err := d.runHelper(ctx, problem.Validate, Long, nil, func(spec *proc.Spec) (err error) {
		spec.Stdin, err = d.open(input, "stdin")
		return err
	})
	switch {
	case err != nil || h.run.Stopped != proc.NoLimit:
		return "", cmp.Or(err, h.fault())
	case !h.run.Crashed() || d.Problem.Config.Protocol == problem.Kattis && h.run.ExitCode == kattisAccepted:
		return "", nil
	}
	language := h.program.Source.Language
	return cmp.Or(verdict.CrashLine(h.run, language), message(h.run.Stderr, h.output.Range(0, messageSize)), verdict.Ending(h.run, language)), nil
}

const messageSize = 1024

// message returns the start of the first text that is not blank.
func message(texts ...[]byte) string {
	for _, text := range texts {
		if said := strings.TrimSpace(string(text[:min(len(text), messageSize)])); said != "" {
			return said
		}
	}
	return ""
}
