package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

// Verify is the job of judge verify.
func (t *Task) Verify(ctx context.Context) (result.Outcome, error) {
	remarks, err := t.openInputs(ctx)
	verified := &result.Verified{Remarks: remarks}
	if err != nil {
		return verified, err
	}
	tests, err := t.selectedTests(ctx)
	wrong, wrongErr := t.problem.Wrong()
	accepted, acceptedErr := t.problem.Accepted()
	if err := errors.Join(err, wrongErr, acceptedErr); err != nil {
		return verified, err
	}
	validates, hasReference := t.inputs.ValidatorName() != "", t.problem.Has(problem.Reference)
	noteUnless := func(present bool, note string) {
		if !present {
			verified.Notes = append(verified.Notes, note)
		}
	}
	noteUnless(validates, "no format.txt or validate/, so the inputs are not checked")
	noteUnless(hasReference, "no reference/, so the answers are not checked")
	noteUnless(len(wrong) > 0, "no wrong/, so nothing shows that the tests can fail")
	checked := tests
	if !validates && !hasReference {
		checked = nil
	}
	names := namesOf(checked)
	for _, source := range slices.Concat(accepted, wrong) {
		names = append(names, t.nameOf(source))
	}
	t.listener.Begin(t.header, verified, names)
	return verified, inOrder(ctx, t.suite.Builder.Slots.Len(), len(names), func(i int) (check result.Check, err error) {
		if i < len(checked) {
			check, err = t.verifyTest(ctx, checked[i])
		} else if i < len(checked)+len(accepted) {
			check, err = t.verifyAccepted(ctx, accepted[i-len(checked)], tests)
		} else {
			check, err = t.verifyRejected(ctx, wrong[i-len(checked)-len(accepted)], tests)
		}
		if notRight, ok := errors.AsType[*referee.NotRightError](err); ok {
			// verify reports a wrong helper itself, as a failed check
			check, err = result.Check{Reason: "not tried, as " + notRight.Who + " fails " + notRight.Test}, nil
		}
		check.Name = names[i]
		if err != nil {
			err = fmt.Errorf("%s: %v", check.Name, err) // not wrapped: no helper's fault is a CE
		}
		return check, err
	}, func(check result.Check) {
		verified.Checks = append(verified.Checks, check)
		t.listener.Check(check)
	})
}

// nameOf names a solution by its entry in wrong/ or its like.
func (t *Task) nameOf(source lang.Source) string {
	below, _ := filepath.Rel(t.problem.Dir, source.Path)
	return strings.Join(strings.Split(filepath.ToSlash(below), "/")[:2], "/")
}

func (t *Task) verifyTest(ctx context.Context, test problem.Test) (result.Check, error) {
	input, err := t.inputs.OfTest(ctx, test)
	if err != nil {
		return result.Check{}, err
	}
	if complaint, err := t.inputs.Validate(ctx, input); err != nil || complaint != "" {
		return result.Check{Reason: t.inputs.ValidatorName() + " refuses it: " + complaint}, err
	}
	if reason := cmp.Or(t.inputs.SubtaskComplaint(input), t.brokenRule(ctx, input)); reason != "" {
		return result.Check{Reason: reason}, nil
	}
	valid := ""
	if t.inputs.ValidatorName() != "" {
		valid = "valid; "
	}
	if !t.problem.Has(problem.Reference) || len(test.Answers) == 0 && !t.problem.IsInteractive() {
		return result.Check{Holds: true, Reason: valid + "answer not compared"}, nil
	}
	if decision, err := t.tryReference(ctx, input); err != nil || decision.Verdict != verdict.AC {
		return result.Check{Reason: "reference/ disagrees: " + decision.Reason, Diff: decision.Diff}, err
	}
	return result.Check{Holds: true, Reason: valid + "reference/ agrees"}, nil
}

// brokenRule says how a test's stored answer breaks a rule of the output, or returns "".
func (t *Task) brokenRule(ctx context.Context, input inputs.Input) string {
	if c, _ := t.referee.CaseOf(ctx, input, nil); c.HasAnswer && t.inputs.HasOutputRules() {
		if breach := t.inputs.CheckOutput(c.Input, c.Answer, input.Test.Rules.Compare); breach != nil {
			return problem.FormatName + " refuses its answer: " + breach.Error()
		}
	}
	return ""
}

func (t *Task) tryReference(ctx context.Context, input inputs.Input) (verdict.Decision, error) {
	c, err := t.referee.CaseOf(ctx, input, nil)
	reference, buildErr := t.referee.Helper(ctx, problem.Reference)
	if err := cmp.Or(err, buildErr); err != nil {
		return verdict.Decision{}, err
	}
	if t.problem.IsInteractive() {
		outcome, err := t.referee.Judge(ctx, &referee.Solution{Program: reference}, c)
		return outcome.Decision, err
	}
	output, err := t.referee.CachedAnswer(ctx, reference, referee.LongTimeout, c)
	if err != nil {
		return verdict.Decision{}, err
	}
	return t.referee.Check(ctx, c, output)
}

// rejection builds a solution, and returns the first of the tests that it fails, or nil.
func (t *Task) rejection(ctx context.Context, source lang.Source, tests []problem.Test) (*referee.Solution, *result.Test, error) {
	solution, err := t.referee.Solution(ctx, source)
	for i := 0; i < len(tests) && err == nil; i++ {
		var outcome referee.Outcome
		if outcome, err = t.judgeTest(ctx, solution, tests[i]); err == nil && outcome.Convicts() {
			return solution, new(outcome.Result(tests[i].Name)), nil
		}
	}
	return solution, nil, err
}

func rejectedOn(test *result.Test) string {
	return fmt.Sprintf("rejected: %s on %s", test.Verdict, test.Name)
}

func (t *Task) verifyAccepted(ctx context.Context, source lang.Source, tests []problem.Test) (result.Check, error) {
	_, failed, err := t.rejection(ctx, source, tests)
	if failed != nil {
		return result.Check{Reason: rejectedOn(failed), Diff: failed.Diff}, nil
	}
	return result.Check{Holds: true, Reason: "passes " + units.Plural(len(tests), "test")}, err
}

// verifyRejected runs what judge test would, up to the first failure.
func (t *Task) verifyRejected(ctx context.Context, source lang.Source, tests []problem.Test) (result.Check, error) {
	solution, failed, err := t.rejection(ctx, source, tests)
	if err != nil {
		return result.Check{}, err
	} else if failed != nil {
		return result.Check{Holds: true, Reason: rejectedOn(failed)}, nil
	}
	if !clock.IsStopped(ctx) { // several are tried at once, each by its own time
		ctx = clock.Start(ctx)
	}
	trial := t.quietTrial(new(result.Judged), solution, nil)
	trial.hunt.Progress = func(string) {}
	if _, err := quietJob.Run(ctx, trial); err != nil || !trial.judged.Failed() {
		return result.Check{Reason: "passes every test; add one that rejects it"}, err
	} else if random := trial.judged.Stress; random.Failed() {
		return result.Check{Holds: true,
			Reason: fmt.Sprintf("rejected: %s on seed %d of the short stress run", random.Failure.Verdict,
				random.Failure.Seed)}, nil
	}
	return result.Check{Holds: true, Reason: rejectedOn(trial.judged.Failure())}, nil
}
