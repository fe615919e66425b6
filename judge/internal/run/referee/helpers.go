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
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/measured"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/cache"
	"example.com/judgekit/judge/internal/run/proc"
)

// A helper gets one of these timeouts.
const (
	// TrialTimeout is for a brute force on an input that may be too large for it.
	TrialTimeout = 3 * time.Second
	// These two stretch to five times the time limit.
	ShortTimeout = 10 * time.Second // for checkers, and for small inputs
	LongTimeout  = time.Minute      // for full-size tests, which are made once and cached
)

// Helper returns a helper program, which is built when it is first needed.
func (r *Referee) Helper(ctx context.Context, role problem.Role) (*build.Program, error) {
	return r.helper(ctx, role, r.Problem.Helpers[role])
}

func (r *Referee) helper(ctx context.Context, role problem.Role, source lang.Source) (*build.Program, error) {
	once, _ := r.helpers.LoadOrStore(source.Path,
		sync.OnceValues(func() (*build.Program, error) { return r.buildHelper(ctx, role, source) }))
	return once.(func() (*build.Program, error))()
}

// buildHelper builds a program that is not judged. It gets the site's flags and
// definitions, so that it behaves as it would there, but none of its restrictions.
func (r *Referee) buildHelper(ctx context.Context, role problem.Role, source lang.Source) (*build.Program, error) {
	site, usual := r.Problem.Options(source.Language), source.Language.Options
	options := lang.Options{Version: site.Version, Flags: site.Flags, Added: site.Added,
		Library: site.Library, UsualLibraries: site.Installable(), RunFlags: slices.Clone(usual.RunFlags),
		Stack: site.Stack, OwnHeaders: true,
		Interpreter: source.Requested()}
	if role == problem.Validate && source.Language.ID == lang.CPP {
		// or on Windows, testlib wants CR LF, which no input here has
		options.Flags = slices.Concat(options.Flags, []string{"-DFOR_LINUX"})
	}
	for _, flag := range site.RunFlags {
		if strings.HasPrefix(flag, "-D") {
			options.RunFlags = append(options.RunFlags, flag)
		}
	}
	if usual.Version == "" { // with no version, the compiler uses its own newest
		options.Version = ""
	}
	program, err := r.Builder.Build(ctx, source, options)
	if errors.As(err, new(*lang.CompileError)) && options.Version != usual.Version {
		options.Version = usual.Version
		program, err = r.Builder.Build(ctx, source, options)
	}
	if errors.As(err, new(*lang.CompileError)) {
		advice := ""
		if missingTestlib.MatchString(err.Error()) {
			advice = fmt.Sprintf("testlib.h is missing; save it from https://github.com/MikeMirzayanov/testlib as %s, "+
				"or in a folder that flags names with -I\n", filepath.Join(filepath.Dir(source.Path), "testlib.h"))
		}
		err = errors.New(advice + err.Error()) // so that it is never taken for the solution's CE
	}
	return program, err
}

var missingTestlib = regexp.MustCompile(`testlib\.h.*(No such file|file not found)`)

func (r *Referee) helperLimits(timeout time.Duration) units.Limits {
	solution := r.Problem.Limits("")
	if timeout >= ShortTimeout {
		timeout = max(timeout, 5*solution.CPU)
	}
	return units.Limits{CPU: timeout, Wall: timeout,
		Memory: max(4*units.GB, solution.Memory), Output: max(512*units.MB, solution.Output)}
}

// A helperRun is a helper that has been run.
type helperRun struct {
	name    string
	program *build.Program
	limits  units.Limits
	run     measured.Run
	output  blob.Blob
}

func (r *Referee) runHelper(ctx context.Context, w *Workspace,
	program *build.Program, spec proc.Spec) (helperRun, error) {
	defer r.Builder.Slots.Take()()
	run, output, err := w.run(ctx, spec)
	if !run.Crashed() && program.Source.Language.LostThread(run.Stderr) {
		run.ExitCode = 1 // its output is not to be trusted
	}
	if err != nil || run.Crashed() {
		err = cmp.Or(program.Missing(), err)
	}
	return helperRun{r.NameOf(program), program, spec.Limits, run, output}, err
}

// fault blames the helper, or returns nil if its run ended well.
func (h helperRun) fault() error {
	var what string
	switch {
	case h.run.Stopped == measured.CPULimit || h.run.Stopped == measured.WallLimit:
		what = "did not finish in " + units.Duration(h.limits.CPU)
	case h.run.Stopped == measured.MemoryLimit:
		what = fmt.Sprint("used more than ", h.limits.Memory)
	case h.run.Output > h.limits.Output:
		what = fmt.Sprint("printed more than ", h.limits.Output)
	case h.run.ExitCode == problem.IllegalCode:
		what = "calls the input illegal"
	case h.run.Crashed():
		what = "failed: " + verdict.Ending(h.run, h.program.Source.Language)
	default:
		return nil
	}
	return h.blame(what, string(h.run.Stderr))
}

// A HelperError is a helper's run that ended badly.
type HelperError struct {
	// Who names it, and What says how, such as "did not finish in 3 s".
	Who, What string
	// TooSlow says that it passed a limit, and did not fail by itself.
	TooSlow bool
	// IsIllegal says that it called illegal(), so that the input is to be skipped.
	IsIllegal bool
	message   string
}

func (e *HelperError) Error() string { return e.message }

func (h helperRun) blame(what, said string) error {
	lines := strings.Split(strings.TrimSpace(h.program.OwnPaths(said)), "\n")
	message := fmt.Sprintf("%s %s; fix it, as the solution is not to blame\n%s",
		h.program.Source.Path, what, strings.Join(lines[max(0, len(lines)-6):], "\n"))
	return &HelperError{h.name, what, h.run.Stopped != measured.NoLimit, h.run.ExitCode == problem.IllegalCode,
		strings.TrimSpace(message)}
}

// GeneratorEnv lets rand.Seed work again: since Go 1.24 it does nothing.
var GeneratorEnv = sync.OnceValue(func() []string { return build.Changed(build.RunEnv(), "GODEBUG=randseednop=0") })

// Generate runs a generator.
func (r *Referee) Generate(ctx context.Context, generator *build.Program,
	timeout time.Duration, arguments ...string) (blob.Blob, error) {
	w := r.newWorkspace()
	defer w.close()
	spec := w.spec(generator, r.helperLimits(timeout), arguments...)
	spec.Env = GeneratorEnv()
	h, err := r.runHelper(ctx, w, generator, spec)
	if err == nil && h.fault() != nil {
		err = fmt.Errorf("gen %s: %w", strings.Join(arguments, " "), h.fault())
	}
	return h.output, err
}

// Solve has a program that is taken as right answer an input. It may use the
// standard streams even where the problem has files.
func (r *Referee) Solve(ctx context.Context, right *build.Program,
	timeout time.Duration, c Case) (answer blob.Blob, cpu time.Duration, err error) {
	w := r.newWorkspace()
	defer w.close()
	spec := r.solverSpec(w, right, r.helperLimits(timeout), c)
	w.useFiles(&spec, r.Problem.Config, c.Input)
	spec.Stdin = w.stdin(c.Input)
	h, err := r.runHelper(ctx, w, right, spec)
	if err = cmp.Or(err, h.fault()); err != nil || spec.OutputFile == "" {
		return h.output, h.run.CPU, err
	}
	if written, err := w.written(spec.OutputFile); !errors.Is(err, os.ErrNotExist) {
		return written, h.run.CPU, err
	}
	return h.output, h.run.CPU, nil
}

// Cached returns what a program prints for something that depends identifies,
// calling produce only the first time.
func (r *Referee) Cached(program *build.Program, depends []string,
	produce func() (blob.Blob, error)) (blob.Blob, error) {
	dir, err := r.Builder.Cache.Get(cache.KeyOf(append([]string{"output", string(program.Key)}, depends...)...),
		func(dir string) error {
			text, err := produce()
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
