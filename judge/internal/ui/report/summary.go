package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
)

// summary says in a sentence or two how a problem went.
func summary(p result.Problem) string {
	judged := p.Judged()
	tally := judged.Tally()
	var text string
	switch verified, isVerified := p.Outcome.(*result.Verified); {
	case p.CompilerOutput() != "":
		return Visible(p.Header.Solution) + " does not compile."
	case p.Err != nil:
		text, _, _ = strings.Cut(p.Err.Error(), "\n")
		return Visible(text)
	case isVerified:
		return fmt.Sprintf("%d of %s hold.", len(verified.Checks)-len(verified.Broken()),
			units.Plural(len(verified.Checks), "check"))
	case isWaiting(p) && judged.Failed() && judged.Failure().IsUnwritten():
		return Visible(p.Header.Solution) + " is not written yet."
	case !judged.Failed() && judged.Finding() != nil:
		text = string(judged.Finding().Verdict) + ", if this input is legal"
		if breaks := judged.Finding().Breaks; breaks != nil {
			text += "; " + Visible(sameInSamples(breaks[0]))
		}
		if more := len(judged.Suspects) - 1; more > 0 {
			text += "; " + units.Plural(more, "more suspect")
		}
		if _, suspected, _, _ := judged.AtRisk(); suspected > 0 {
			text += "; " + forecastSummary(judged)
		}
		return text + "."
	case judged.Slowest() != nil:
		text = slowestSummary(p)
	case judged.Forecast != nil && judged.Failed():
		text = forecastSummary(judged)
	case tally.Failed > 0:
		text = fmt.Sprintf("%s of %s failed", units.Count(tally.Failed), units.Count(len(judged.Tests)))
	case judged.Stress != nil && (judged.Failed() || len(judged.Tests) == 0):
		text = stressSummary(judged.Stress, judged.Excused != nil)
	default:
		text = units.Plural(tally.Passed, "test") + " passed"
	}
	if tally.WithinLimits > 0 && tally.Failed == 0 && !(judged.Failed() && judged.Forecast != nil) {
		text += fmt.Sprintf(", %s within the limits", units.Plural(tally.WithinLimits, "edge test"))
	}
	if tally.Plausible > 0 {
		text += fmt.Sprintf(", %s with another answer", units.Count(tally.Plausible))
	}
	if tally.Unchecked > 0 {
		text += fmt.Sprintf(", %s not checked", units.Count(tally.Unchecked))
	}
	if tally.Warned > 0 {
		text += ", " + units.Count(tally.Warned) + " with a warning"
	}
	if len(judged.Suspects) > 0 {
		text += "; " + units.Plural(len(judged.Suspects), "suspect")
	}
	if won, possible := judged.Score(); len(judged.Subtasks) > 0 {
		text += fmt.Sprintf("; score %g of %g", won, possible)
		if won == possible && judged.Failed() {
			text += " on the subtasks' own tests"
		}
	}
	if judged.NeedsPyPy && !judged.Failed() {
		return text + ". Submit it as PyPy."
	} else if judged.Python == lang.PyPy {
		return text + ", under PyPy."
	}
	return text + "."
}

func stressSummary(s *result.Stress, isExcused bool) string {
	switch {
	case s.Given != "" && s.Failure == nil:
		return Visible(s.Given) + " passed"
	case s.Given != "":
		return Visible(s.Given) + " failed"
	case s.Failure == nil:
		return units.Plural(s.Cases, "random case") + " passed"
	case s.Failed():
		return "A random case failed"
	case isExcused:
		return "The random cases were given up"
	}
	return "A random case may have failed"
}

func sameInSamples(invariant string) string {
	if strings.ContainsAny(invariant, "<=") {
		return "every sample has " + invariant
	}
	return "in every sample, " + invariant
}

// argument writes a path so that the command takes it for one.
func (t *Terminal) argument(path string) string {
	if strings.HasPrefix(path, "-") || slices.Contains(t.Verbs, path) {
		path = "./" + path
	}
	return Word(path)
}

// target names a problem as the command did.
func (t *Terminal) target(p result.Problem) string {
	if p.Header.NamedAsFile {
		return t.argument(p.Header.Solution)
	}
	return t.argument(p.Header.Dir)
}

// again is the command that judges a problem as this run did.
func (t *Terminal) again(p result.Problem) string { return t.Command + " " + t.target(p) + t.Flags }

// nextStep is the command to run next, or "".
func (t *Terminal) nextStep(p result.Problem) string {
	judged, dir := p.Judged(), t.target(p)
	switch {
	case isWaiting(p) && judged.Failed() && judged.Failure().IsUnwritten():
		return "Put your solution in place of the line that says so."
	case judged.Failed() && lostSubtask(judged) != "" && (judged.Shrunk() == nil || judged.Shrunk().Saved == "") &&
		judged.Failure().Edge:
		return "Again: " + t.again(p) + " --subtask " + Word(lostSubtask(judged))
	case judged.Failed():
		name := judged.Failure().Name
		if shrunk := judged.Shrunk(); shrunk != nil && shrunk.Saved != "" {
			name = shrunk.Name
		} else if judged.Stress.Failed() || strings.Contains(name, "/") && judged.Failure().IsSearched {
			name = "last"
		}
		return "Again: " + t.again(p) + " --only " + Word(name)
	case judged.Finding() != nil:
		return t.gapStep(p, result.Gap{Rerun: &result.Rerun{Verb: "ask"}})
	case len(judged.Suspects) > 0 && !judged.Strict:
		return "--strict counts a suspect as a failure."
	case judged.Slowest() != nil:
		return fmt.Sprintf("Again: %s run %s %s", t.Command, dir, t.argument(judged.Slowest().Input))
	case judged.ExportTo != "":
		return fmt.Sprintf("Paste it as %s: %s export %s", judged.ExportTo, t.Command, dir)
	case len(judged.Tests) == 0 && judged.Stress != nil && judged.Stress.Given == "":
		return fmt.Sprintf("More: %s stress %s%s --seed %d", t.Command, dir, t.Flags, judged.Stress.NextSeed)
	}
	return ""
}

// SumUp closes a run of several problems.
func (t *Terminal) SumUp(problems []result.Problem) {
	t.Progress("")
	if t.RoundWidth > 0 {
		t.sumUpRound(problems)
	}
	if t.RoundWidth > 0 || len(problems) < 2 {
		return
	}
	t.line("")
	for _, p := range problems {
		if troubleOf(p) > 0 {
			t.line("  %s %s", t.problemBadge(p, 3), Visible(p.Header.Dir))
		}
	}
	t.line("%s  %s.", t.problemBadge(worstOf(problems), 0), passedOf(problems))
}

// troubleOf ranks a problem by how much it needs a look. It is 0 for a clean pass.
func troubleOf(p result.Problem) int {
	switch v := p.Verdict(); {
	case v == verdict.Error:
		return 4
	case v.Against():
		return 3
	case isSuspected(p):
		return 2
	case v == verdict.Unchecked:
		return 1
	}
	return 0
}

// isSuspected reports a problem that did not fail, and has a suspect.
func isSuspected(p result.Problem) bool {
	return (p.Verdict() == verdict.AC || p.Verdict() == verdict.Unchecked) && len(p.Judged().Suspects) > 0
}

// worstOf returns the first of those that most need a look.
func worstOf(problems []result.Problem) result.Problem {
	return slices.MaxFunc(problems, func(a, b result.Problem) int { return troubleOf(a) - troubleOf(b) })
}

// passedOf counts the problems that passed, and those of them with a suspect or a gap.
func passedOf(problems []result.Problem) string {
	var passed, suspected, gapped int
	for _, p := range problems {
		if judged := p.Judged(); p.Verdict() == verdict.AC {
			passed, suspected, gapped = passed+1, suspected+
				min(len(judged.Suspects), 1), gapped+min(len(judged.Gaps), 1)
		}
	}
	text := fmt.Sprintf("%d of %s passed", passed, units.Plural(len(problems), "problem"))
	if suspected > 0 {
		text += fmt.Sprintf(", %d with a suspect", suspected)
	}
	if gapped > 0 {
		text += fmt.Sprintf(", %d with something unchecked", gapped)
	}
	return text
}

// SumUpVet closes a run of judge vet.
func (t *Terminal) SumUpVet(problems []result.Problem) {
	vetted, faults, warnings, broken := 0, 0, 0, false
	for _, p := range problems {
		broken = broken || p.Err != nil
		if p.Verdict() != verdict.Unchecked {
			vetted++
		}
		for _, finding := range p.Findings() {
			if finding.Severity == result.Error {
				faults++
			} else if finding.Severity == result.Warning {
				warnings++
			}
		}
	}
	if faults > 0 {
		t.line("%s. To silence one, end its line with //vet:ignore RULE", units.Plural(faults, "finding"))
	} else if warnings > 0 {
		t.line("%s. To silence one, end its line with a comment that holds vet:ignore RULE",
			units.Plural(warnings, "warning"))
	} else if !broken && vetted == 0 {
		t.line("Nothing was vetted: judge vet has rules for Go, C, C++ and Python.")
	} else if !broken && vetted < len(problems) {
		t.line("No findings in %s; %d in another language not vetted.",
			units.Plural(vetted, "solution"), len(problems)-vetted)
	} else if !broken {
		t.line("No findings in %s.", units.Plural(vetted, "solution"))
	}
}
