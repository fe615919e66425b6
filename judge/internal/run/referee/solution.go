package referee

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/toolchain"
)

// A Solution is a program as the site would build it, and what building it showed.
type Solution struct {
	*build.Program
	Suspects []*result.Failure
	Notes    []string
	// newest builds it under the compiler's own version, where the site's is only
	// assumed and may change what it does. It returns nil if that cannot be.
	newest func() (*build.Program, *result.Finding)

	findings []result.Finding
	isLinted bool
}

// Solution builds a source under the site's rules. To break a rule that the user
// set or that has a source is an error; one that we assume gives a suspect.
func (r *Referee) Solution(ctx context.Context, source lang.Source) (*Solution, error) {
	return r.solution(ctx, source, r.Problem.Options(source.Language))
}

// Under is Solution with a Python interpreter chosen.
func (r *Referee) Under(ctx context.Context, source lang.Source, interpreter lang.Interpreter) (*Solution, error) {
	options := r.Problem.Options(source.Language)
	options.Interpreter = interpreter
	return r.solution(ctx, source, options)
}

// Python returns the interpreter that runs it, or "" if it is in another language.
func (s *Solution) Python() lang.Interpreter {
	if s.Program.Source.Language.ID != lang.Python {
		return ""
	}
	return cmp.Or(s.Program.Options.Interpreter, lang.CPython)
}

// OnSite is Solution without the user's flags, which the site will not have.
func (r *Referee) OnSite(ctx context.Context, source lang.Source) (*Solution, error) {
	options := r.Problem.Options(source.Language).OnSite()
	solution, err := r.solution(ctx, source, options)
	refused, ok := errors.AsType[*lang.CompileError](err)
	if !ok || !r.Problem.Site.IsUnknown() {
		return solution, err
	}
	// With no site named, the user's version of the language may well be there.
	for _, flag := range options.Dropped {
		if version, ok := strings.CutPrefix(flag, source.Language.VersionFlag); ok &&
			source.Language.VersionFlag != "" {
			options.Version = version
			if solution, err = r.solution(ctx, source, options); err == nil {
				solution.Suspects = append(solution.Suspects,
					CompileSuspect(refused,
						"it needs "+flag+"; choose that version on the site, or set judge in problem.toml"))
			}
		}
	}
	return solution, err
}

func (r *Referee) solution(ctx context.Context, source lang.Source, options lang.Options) (*Solution, error) {
	site, language, solution := r.Problem.Site, source.Language, new(Solution)
	if r.Problem.Config.Languages != nil && !site.Takes(language.ID) &&
		(toolchain.Of(language).Translator == nil || !site.Takes(lang.CPP)) {
		return nil,
			&lang.CompileError{Path: source.Path,
				Output: fmt.Sprintf("%s: this problem does not take %s; see languages in problem.toml",
					source.Path, language.Name)}
	}
	if err := r.chooseInterpreter(ctx, source, &options, solution); err != nil {
		return nil, err
	}
	own := options
	own.Version = language.Options.Version
	assumption := fmt.Sprintf("we assume that %s has %s %s", site.Name, language.Name, options.Version)
	if problem.HasVersionKey(language.ID) {
		assumption += fmt.Sprintf("; set %s in problem.toml if you know", language.ID)
	}

	program, err := r.Builder.Build(ctx, source, options)
	if refused, ok := errors.AsType[*lang.CompileError](err); ok {
		err = cmp.Or(lang.MissingIn(refused, options.Installable()), err)
	}
	if err == nil && program.Tools().Vetter != nil && options.Version != "" {
		err = r.refuseTooNew(ctx, program)
	}
	if refused, ok := errors.AsType[*lang.CompileError](err); ok && options.Assumed {
		solution.Suspects = append(solution.Suspects, CompileSuspect(refused, assumption))
		program, err = r.Builder.Build(ctx, source, own)
	} else if ok && options.AssumedLimits != nil && strings.Contains(refused.Output, "-fconstexpr-") {
		solution.Suspects = append(solution.Suspects, CompileSuspect(refused,
			fmt.Sprintf("we assume that %s limits constexpr so; work it out when the program runs", site.Name)))
		options.AssumedLimits = nil
		program, err = r.Builder.Build(ctx, source, options)
	} else if err == nil && program.Options.Version != options.Version && program.Options.Version != "" {
		solution.Notes = append(solution.Notes,
			fmt.Sprintf("the site has %s %s, which this compiler lacks; built as %s",
				language.Name, options.Version, program.Options.Version))
	} else if err == nil && options.Assumed {
		solution.newest = sync.OnceValues(func() (*build.Program, *result.Finding) {
			if place := r.VersionMatters(ctx, program, options.Version); place != nil {
				if newest, err := r.Builder.Build(ctx, source, own); err == nil {
					place.Message += "\n" + assumption
					return newest, place
				}
			}
			return nil, nil
		})
	}
	if err != nil {
		return nil, err
	}
	solution.Program = program
	if line := program.Entry.PackageLine; line > 0 && !site.Namespaces {
		solution.Suspects = append(solution.Suspects,
			siteSuspect(verdict.RE, fmt.Sprint(source.Path, ":", line),
				fmt.Sprintf("we assume that %s cannot start a class in a package; remove the package line", site.Name)))
	}
	if entry, wanted := program.Entry, options.MainClass; wanted != "" && (entry.File != wanted || entry.Class != wanted) {
		solution.Suspects = append(solution.Suspects, siteSuspect(verdict.CE, source.Path,
			fmt.Sprintf("%s starts the class %s; give that name to the one with main, and make no other public",
				site.Name, wanted)))
	}
	if err := r.addRefusals(ctx, solution); err != nil {
		return nil, err
	}
	tooLong, err := r.CheckSize(source, units.Size(len(program.Bundle.Text)))
	solution.Suspects = append(solution.Suspects, tooLong...)
	return solution, err
}

// VersionMatters returns the likeliest place at which a program behaves differently under a version of its language
// than under the newest, or nil.
func (r *Referee) VersionMatters(ctx context.Context, program *build.Program, version string) *result.Finding {
	if vetter := program.Tools().Vetter; vetter != nil && version != "" {
		env, _ := r.Builder.Env(ctx, program.Source.Language)
		if places, _ := vetter.Differs(ctx, env, program.Source.Path, program.Bundle.Mapped, version); places != nil {
			return &places[0]
		}
	}
	return nil
}

// Lint reads a program in a language that has no Vetter.
func (r *Referee) Lint(ctx context.Context, solution *Solution) (_ []result.Finding, err error) {
	program, named := solution.Program, r.Problem.Site.Name
	if r.Problem.Site.IsUnknown() {
		named = ""
	}
	if !solution.isLinted {
		solution.findings, err = r.Builder.Lint(ctx, program, named, r.Limits(program).Memory)
		solution.isLinted = err == nil
	}
	return slices.Clone(solution.findings), err
}

// addRefusals makes suspects of what builds here, and that the site is thought to refuse.
func (r *Referee) addRefusals(ctx context.Context, solution *Solution) error {
	program := solution.Program
	isNamed := func(library lang.Library) bool { return bytes.Contains(program.Bundle.Text, []byte(library.Name)) }
	if program.Tools().Linter == nil ||
		r.Problem.Site.IsUnknown() && !slices.ContainsFunc(program.Options.Installable(), isNamed) {
		return nil
	}
	findings, err := r.Lint(ctx, solution)
	for _, f := range findings {
		if kind, ok := map[string]verdict.Verdict{toolchain.RefusedBuild: verdict.CE, toolchain.TooNewToBuild: verdict.CE,
			toolchain.NoPackage: verdict.RE, toolchain.TooNew: verdict.RE, toolchain.OnlyUnix: verdict.RE}[f.Rule]; ok {
			solution.Suspects = append(solution.Suspects,
				siteSuspect(kind, f.Where(), f.Message))
		}
	}
	return err
}

func (r *Referee) refuseTooNew(ctx context.Context, program *build.Program) error {
	source, text, version := program.Source, program.Bundle.Mapped, program.Options.Version
	said, err := r.Cached(program, []string{"too new", source.Path, version, string(text)}, func() (blob.Blob, error) {
		env, _ := r.Builder.Env(ctx, source.Language)
		findings, err := program.Tools().Vetter.TooNew(ctx, env, source.Path, text, version)
		var lines []string
		for _, f := range findings {
			lines = append(lines, fmt.Sprintf("%v: %s", f.Position, f.Message))
		}
		return blob.Text(strings.Join(lines, "\n")), err
	})
	if said.Size() == 0 {
		return err
	}
	return &lang.CompileError{Path: source.Path, Output: said.String()}
}

func siteSuspect(v verdict.Verdict, where, why string) *result.Failure {
	return result.Suspect(result.KindOf(v), where, verdict.SiteRule, why)
}

// CompileSuspect reports a build that the site may or may not refuse.
func CompileSuspect(refused *lang.CompileError, assumption string) *result.Failure {
	if first, ok := refused.FirstError(); ok {
		return siteSuspect(verdict.CE, first.String(), first.Message+"\n"+assumption)
	}
	return siteSuspect(verdict.CE, refused.Path, refused.Output+"\n"+assumption)
}

// CheckSize holds what would be pasted to the site's limit, as an error or a suspect.
func (r *Referee) CheckSize(source lang.Source, size units.Size) ([]*result.Failure, error) {
	site := r.Problem.Site
	if site.SourceSize == 0 || size <= site.SourceSize || !site.Takes(source.Language.ID) {
		return nil, nil
	}
	over := fmt.Sprintf("the source has %s bytes", units.Count(size))
	rule := fmt.Sprintf("%s takes at most %s", site.Name, units.Count(site.SourceSize))
	if site.SourceSizeAssumed {
		return []*result.Failure{siteSuspect(verdict.CE, source.Path, over+", and we assume that "+rule)}, nil
	}
	return nil,
		&lang.CompileError{Path: source.Path,
			Output: fmt.Sprintf("%s: %s, and %s; remove unused code and tables", source.Path, over, rule)}
}

// tryNewest makes a suspect of a failure that only the assumed version causes.
func (r *Referee) tryNewest(ctx context.Context, solution *Solution, failed Outcome) (Outcome, error) {
	if solution.newest == nil {
		return failed, nil
	}
	newest, place := solution.newest()
	if newest == nil {
		return failed, nil
	}
	outcome, err := r.judgeProgram(ctx, newest, failed.Case)
	if err != nil || outcome.Verdict.Against() {
		return failed, err
	}
	failed.Where, failed.Otherwise = place.Where(), &outcome.Decision
	failed.Doubts = verdict.Doubted(verdict.SiteRule, place.Message)
	return failed, nil
}

// WhyNoWorker says why the problem's programs need a process for each case, or is "".
func (r *Referee) WhyNoWorker() string {
	switch p := r.Problem; {
	case p.IsInteractive():
		return "the problem is interactive"
	case p.Config.Include != "":
		return "the problem has files to include"
	}
	return ""
}

// chooseInterpreter takes the one that the settings or the source ask for, or else the site's own.
func (r *Referee) chooseInterpreter(ctx context.Context,
	source lang.Source, options *lang.Options, solution *Solution) error {
	site, remedy := r.Problem.Site, `set python = "cpython" in `+problem.ConfigName
	if options.Interpreter == "" {
		options.Interpreter, remedy = source.Requested(), "remove its first line"
	}
	if options.Interpreter == lang.PyPy && !site.MayHavePyPy() {
		return fmt.Errorf("%s: PyPy is asked for, but %s has no PyPy; %s", source.Path, site.Name, remedy)
	}
	if source.Language.ID != lang.Python || options.Interpreter != "" || site.Interpreter == "" {
		return nil
	}
	if _, err := r.Builder.Env(ctx, source.Language.Under(site.Interpreter)); err != nil {
		note := fmt.Sprintf("%s runs %s, so it may take another time there: %v",
			site.Name, site.Interpreter.Name(), err)
		solution.Notes = append(solution.Notes, note)
	} else {
		options.Interpreter = site.Interpreter
	}
	return nil
}
