package checked

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"regexp"
	"strings"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/judge/internal/run/toolchain"
)

var missingRuntime = regexp.MustCompile(`(?i)l(ib)?(asan|ubsan)|clang_rt|-fsanitize`)

// checkedBuild returns the check that the language's checked build makes, or nil,
// and the compiler's warnings.
func (s *Search) checkedBuild(ctx context.Context) (_ check, warnings []*result.Failure) {
	checked := s.Solution.Tools().Checked
	if checked == nil {
		return nil, nil
	}
	program, err := s.Referee.Builder.Variant(ctx, s.Solution.Program, checked.Variant)
	if err != nil {
		s.Failed = "No checked run was made, as " + build.Reason(err, "that build failed") + "."
		if missingRuntime.MatchString(err.Error()) {
			s.Failed = "No checked run was made, as the compiler lacks its sanitizers."
			s.Advice = "Install libasan and libubsan, or Clang's libclang-rt."
		}
		return nil, nil
	}
	if checked.Warnings != nil {
		for _, fault := range checked.Warnings(program.CompilerOutput(), program.Paths()...) {
			warning := result.Suspect(fault.Kind, fault.Where, verdict.Harmless, "the compiler warns: "+fault.What)
			warning.Source, warnings = lang.SourceAt(fault.Where), append(warnings, warning)
		}
	}
	return func(ctx context.Context, input blob.Blob) (findings []referee.Outcome) {
		faults, outcome := faultsOn(ctx, s.Referee, program, input)
		for _, f := range faults {
			if f.Kind != toolchain.Crash {
				findings = append(findings, fault(outcome, f.Kind, f.Where, f.What,
					cmp.Or(checked.Advice[f.Kind], checked.Advice[""])))
			}
		}
		if len(findings) > 0 || outcome.Verdict != "" && !outcome.Verdict.Against() {
			s.runs.Add(1)
			s.finished.Add(1)
		} else if ctx.Err() == nil {
			s.unfinished.Add(1)
			s.ending.Store(new(endingOf(outcome, faults)))
		}
		return findings
	}, warnings
}

// Warnings returns the compiler's serious warnings, for judge vet.
func Warnings(ctx context.Context, r *referee.Referee, solution *referee.Solution) (findings []result.Finding) {
	checked := solution.Tools().Checked
	if checked == nil || checked.Warnings == nil {
		return nil
	}
	program, err := r.Builder.Variant(ctx, solution.Program, checked.Variant)
	if err != nil {
		return nil
	}
	for _, fault := range checked.Warnings(program.CompilerOutput(), program.Paths()...) {
		place := lang.PlaceAt(fault.Where)
		position := token.Position{Filename: place.File, Line: place.Line, Column: 1}
		findings = append(findings,
			result.Finding{Position: position, Rule: "compiler", Severity: result.Warning, Message: fault.What})
	}
	return findings
}

var sanitizerError = regexp.MustCompile(`(?m)^==\d+==(?:ERROR: )?(.*(?:Sanitizer|Shadow|ASan).*)$`)

// endingOf says how a checked run ended that showed nothing.
func endingOf(outcome referee.Outcome, faults []toolchain.Fault) string {
	if len(faults) > 0 {
		return faults[0].What
	} else if said := sanitizerError.FindSubmatch(outcome.Stderr.Range(0, stderrRead)); said != nil {
		return string(said[1])
	}
	return outcome.Reason
}

// reportUnfinished says so if the checked build did not get to the end of some inputs.
func (s *Search) reportUnfinished() {
	finished, unfinished := s.finished.Load(), s.unfinished.Load()
	if unfinished == 0 {
		return
	}
	ending := *s.ending.Load()
	s.Failed = fmt.Sprintf("The checked build did not finish %d of %d inputs: %s.",
		unfinished, finished+unfinished, ending)
	if finished == 0 {
		s.Failed = fmt.Sprintf("The checked build does not run here: %s.", ending)
	}
	if strings.Contains(ending, "failed to allocate") || strings.Contains(ending, "Shadow") {
		s.Failed = "The checked build cannot reserve its address space."
		s.Advice = "Run the judge in a shell with no ulimit -v."
	}
}

// Reports are looked for in this much of standard error, from each end.
const stderrRead = 1 << 20

func stderrOf(program *build.Program, outcome referee.Outcome) string {
	all := outcome.Stderr

	head := min(all.Size(), stderrRead)
	return program.OwnPaths(string(all.Range(0, head)) +
		string(all.Range(max(head, all.Size()-stderrRead), all.Size())))
}

func faultsOn(ctx context.Context, r *referee.Referee, program *build.Program,
	input blob.Blob) ([]toolchain.Fault, referee.Outcome) {
	outcome, err := r.Observe(ctx, program, input)
	if err != nil {
		return nil, referee.Outcome{Decision: verdict.Decision{Reason: err.Error()}}
	}
	return program.Tools().Checked.Faults(stderrOf(program, outcome), program.Paths()...), outcome
}

// Cause finds the line behind a crash that names none, or returns nil.
func Cause(ctx context.Context, r *referee.Referee, solution *referee.Solution, input blob.Blob) *result.Cause {
	checked := solution.Tools().Checked
	if checked == nil || !checked.ExplainsCrashes {
		return nil
	}
	program, err := r.Builder.Variant(ctx, solution.Program, checked.Variant)
	if err != nil {
		return nil
	}
	faults, outcome := faultsOn(ctx, r, program, input)
	if len(faults) == 0 {
		return nil
	}
	// An earlier overflow may be harmless, so the report that ended the run is taken, or the first on its line.
	cause := faults[0]
	for i := len(faults) - 1; i >= 0 && outcome.Run.Crashed() && faults[i].Where == faults[len(faults)-1].Where; i-- {
		cause = faults[i]
	}
	return &result.Cause{Where: cause.Where, Source: lang.SourceAt(cause.Where), What: cause.What}
}
