// Package verdict turns a run, its limits and a comparison into a verdict.
package verdict

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/measured"
)

// A Verdict is the judge's decision on a test or a problem.
type Verdict string

const (
	AC  Verdict = "AC"
	WA  Verdict = "WA"
	TLE Verdict = "TLE"
	MLE Verdict = "MLE"
	RE  Verdict = "RE"
	OLE Verdict = "OLE"
	CE  Verdict = "CE"
	// Unchecked kept the limits, but had no answer to be compared with.
	Unchecked Verdict = "UNCHECKED"
	// Error says that the judge could not judge.
	Error Verdict = "ERROR"
)

// Against reports whether the verdict is against the solution.
func (v Verdict) Against() bool { return v != AC && v != Unchecked && v != Error && v != "" }

// A Decision is a verdict and why.
type Decision struct {
	Verdict  Verdict
	Reason   string
	NoAnswer string // with the verdict Unchecked, why there was no answer to compare with
	Hint     string
	Diff     *compare.Diff
	Warnings []string
	// Doubts make a decision against the solution only a suspect.
	Doubts Doubts
	// Plausible marks an Unchecked output that is not the answer, where several are right, and that breaks no rule.
	// ObeysRules adds that the format has rules which could have shown it wrong.
	Plausible, ObeysRules bool
}

// Failed reports a decision against the solution, sure or not.
func (d Decision) Failed() bool { return d.Verdict.Against() }

// Convicts reports a sure failure.
func (d Decision) Convicts() bool { return d.Failed() && d.Doubts == nil }

// IsSuspect reports a failure in doubt.
func (d Decision) IsSuspect() bool { return d.Failed() && d.Doubts != nil }

// AddHint adds a hint, if it is one, on a line of its own.
func (d *Decision) AddHint(hint string) { d.Hint = strings.TrimSpace(d.Hint + "\n" + hint) }

var outOfMemory = regexp.MustCompile(`(?i)out of memory|cannot allocate memory|bad_alloc|MemoryError`)

// Decide judges a run. It calls check only if the run ended well, within limits.
func Decide(run measured.Run, limits units.Limits, language *lang.Language,
	check func() (Decision, error)) (Decision, error) {
	against := func(v Verdict, reason string) (Decision, error) { return Decision{Verdict: v, Reason: reason}, nil }
	switch {
	case run.Memory > limits.Memory:
		return against(MLE, fmt.Sprintf("%v of memory; the limit is %v", run.Memory, limits.Memory))
	case run.Output > limits.Output:
		return against(OLE, fmt.Sprintf("more than %v of output", limits.Output))
	case run.CPU > limits.CPU || run.Stopped == measured.CPULimit:
		reason := fmt.Sprintf("%s of CPU time; the limit is %s", units.Duration(run.CPU), units.Duration(limits.CPU))
		if run.Stopped == measured.CPULimit {
			reason = "stopped after " + reason
		}
		return against(TLE, reason)
	case run.Stopped == measured.WallLimit:
		return against(TLE,
			fmt.Sprintf("still waiting after %s, with %s of CPU time used",
				units.Duration(run.Wall), units.Duration(run.CPU)))
	case run.Crashed():
		return crash(run, language), nil
	}
	decision, err := check()
	if decision.Verdict != AC && language.LostThread(run.Stderr) {
		return crash(run, language), nil
	}
	decision.Warnings = slices.Concat(decision.Warnings, nearLimit("time", run.CPU, limits.CPU),
		nearLimit("memory", run.Memory, limits.Memory), nearLimit("output", run.Output, limits.Output))
	return decision, err
}

func crash(run measured.Run, language *lang.Language) Decision {
	if line := CrashLine(run, language); outOfMemory.MatchString(line) {
		return Decision{Verdict: MLE, Reason: line}
	}
	return Decision{Verdict: RE, Reason: Ending(run, language)}
}

// IsNear reports a use of a limit that earns a warning.
func IsNear[T time.Duration | units.Size](used, limit T) bool { return used > limit/5*4 }

func nearLimit[T time.Duration | units.Size](what string, used, limit T) []string {
	if !IsNear(used, limit) {
		return nil
	}
	return []string{fmt.Sprintf("used %d%% of the %s limit", 100*used/limit, what)}
}

// Compare judges an output against an answer.
func Compare(rule compare.Rule, answer, output blob.Blob) (Decision, error) {
	found, err := rule.Compare(answer, output)
	if err != nil || found.Match {
		decision := Decision{Verdict: AC}
		if found.LayoutDiffers {
			decision.Warnings = []string{"line breaks differ from the answer's; a strict judge would refuse this"}
		}
		return decision, err
	}
	diff := compare.Explain(answer, output, found)
	return Decision{Verdict: WA, Reason: fmt.Sprintf("line %d, token %d", diff.Line, diff.Token),
		Diff: &diff, Hint: nearMiss(rule, answer, output, diff)}, nil
}

// nearMiss names the looser comparison that would take an output, if one would.
func nearMiss(rule compare.Rule, answer, output blob.Blob, diff compare.Diff) string {
	matches := func(mode compare.Mode, ignoreCase bool, absolute, relative float64) bool {
		return compare.Rule{Mode: mode, IgnoreCase: ignoreCase, Absolute: absolute, Relative: relative}.Matches(answer, output)
	}
	const near = 1e-4
	switch {
	case matches(compare.Tokens, rule.IgnoreCase, 0, 0),
		rule.Numbers && rule.Mode == compare.Strict && matches(compare.Float, rule.IgnoreCase, rule.Absolute, rule.Relative):
		return fmt.Sprintf("only white space differs, and the %q comparison counts it", rule.Mode)
	case matches(compare.Tokens, true, 0, 0):
		return "only letter case differs; if the statement allows any case, set ignore_case = true in problem.toml"
	case strings.ContainsAny(diff.Want+diff.Got, ".eE") && matches(compare.Float, rule.IgnoreCase, near, near):
		if rule.HasTolerance() {
			return "the numbers nearly agree, but not within the tolerance; print more digits, or check tolerance in problem.toml"
		}
		return "the numbers nearly agree; if the statement allows an error, set tolerance = 1e-6, or what it says, in problem.toml"
	}
	return ""
}

// CrashLine returns the runtime's own report of a crash, or "".
func CrashLine(run measured.Run, language *lang.Language) string {
	return string(language.Crash.Find(run.Stderr))
}

// Ending says how a run that crashed ended.
func Ending(run measured.Run, language *lang.Language) string {
	ending := fmt.Sprintf("exit code %d", run.ExitCode)
	if run.Signal != "" {
		ending = run.Signal
	} else if run.ExitCode == 0 && language.LostThread(run.Stderr) {
		ending = "a thread died"
	}
	if line := CrashLine(run, language); line != "" {
		return line + " (" + ending + ")"
	}
	return ending
}
