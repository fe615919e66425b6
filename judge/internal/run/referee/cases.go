package referee

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
)

// Load returns one of the user's files as clean text.
func (r *Referee) Load(path string) (blob.Blob, error) {
	return textfile.Load(path, r.Builder.Scratch.Dir)
}

// terms say who answers an input that has no stored answer, and what is forgiven.
type terms struct {
	role    problem.Role // "" if nobody does
	timeout time.Duration
	// A forgiven fault leaves the input with no answer. Any other is the helper's error.
	mayBeSlow, mayCrash bool
}

// A brute force is tried for this long on an input that may be far too large for it.
const bruteTime = time.Second

// termsOf chooses the right program for an input, and its time.
func (r *Referee) termsOf(input inputs.Input) (t terms) {
	p := r.Problem
	roles := []problem.Role{problem.Reference, problem.Brute}
	switch input.Kind {
	case inputs.Untold:
		roles = nil
	case inputs.Recipe:
		roles = []problem.Role{problem.Role(input.Test.Recipe.Answer)}
	case inputs.Small: // the simpler program is the more likely to be right
		slices.Reverse(roles)
	}
	i := slices.IndexFunc(roles, func(role problem.Role) bool {
		return r.Original == nil && p.Has(role) || r.Original != nil && role == problem.Reference
	})
	if i < 0 || p.IsInteractive() {
		return terms{}
	}
	t = terms{role: roles[i], timeout: ShortTimeout}
	switch isBrute := t.role == problem.Brute; {
	case input.Kind == inputs.Stored && isBrute:
		t.timeout, t.mayBeSlow = TrialTimeout, true
	case input.Kind == inputs.Stored || input.Kind == inputs.Recipe:
		t.timeout = LongTimeout
	case input.Kind == inputs.Edge && isBrute:
		t.timeout, t.mayBeSlow, t.mayCrash = bruteTime, true, true
	case input.Kind == inputs.Edge:
		t.timeout, t.mayBeSlow = r.edgeTimeout(), true
	case !input.Scale.IsTiny():
		t.mayBeSlow, t.mayCrash = true, true
	}
	if input.Doubts != nil { // a right program owes nothing to an illegal input
		t.mayBeSlow, t.mayCrash = true, true
	}
	return t
}

// edgeTimeout stays below ShortTimeout, so that a run that passes it is remembered.
func (r *Referee) edgeTimeout() time.Duration {
	return max(bruteTime, min(3*r.Problem.Limits(r.Problem.Solution.Language.ID).CPU, ShortTimeout-time.Second))
}

// A Solver gets a right program's answer to a case: CachedAnswer, or a quicker way.
type Solver func(ctx context.Context, right *build.Program, timeout time.Duration, c Case) (blob.Blob, error)

// CaseOf turns an input into a case. It is the one place that gives a case its
// answer and its doubt. With no solver, no program is asked for an answer.
func (r *Referee) CaseOf(ctx context.Context, input inputs.Input, solve Solver) (Case, error) {
	c := Case{Input: input.Text, Rules: input.Test.Rules, From: input}
	if err := r.loadAnswer(&c, input.Test); err != nil || c.HasAnswer {
		return c, err
	}
	if t := r.termsOf(input); solve != nil {
		right, err := r.RightProgram(ctx, input)
		if right != nil && err == nil {
			c.Answer, err = solve(ctx, right, t.timeout, c)
			c.HasAnswer, c.ByHelper = err == nil, r.Original == nil
		}
		fault, _ := errors.AsType[*HelperError](err)
		switch {
		case fault != nil && right != nil && (fault.IsIllegal && input.Kind != inputs.Stored ||
			fault.TooSlow && t.mayBeSlow || !fault.TooSlow && t.mayCrash):
			c.Answer, c.Fault = blob.Blob{}, fault
		case err != nil || c.HasAnswer:
			return c, err
		}
	}
	// A stored test with no answer is left to a checker that needs none, which warns of that.
	if input.Kind != inputs.Stored || c.Fault != nil || r.Problem.Has(problem.Check) && !r.NeedsNoAnswer(ctx) {
		c.NoAnswer, c.LimitsOnly = "no answer", input.Kind == inputs.Recipe || !r.NeedsNoAnswer(ctx)
	}
	if c.Fault != nil {
		if c.NoAnswer = c.Fault.Who + " " + c.Fault.What; input.Kind == inputs.Edge && !input.ByGenerator &&
			r.Problem.RefusesInputs() {
			c.From.Doubts = append(c.From.Doubts, verdict.Doubted(verdict.IllegalInput,
				c.NoAnswer+", so it could not call this input illegal")...)
		}
	}
	return c, nil
}

func (r *Referee) loadAnswer(c *Case, test problem.Test) (err error) {
	for _, path := range test.Answers {
		answer, err := r.Load(path)
		if err != nil {
			return err
		}
		if c.HasAnswer && !compare.Identical(textfile.WithoutBlankTail(answer), textfile.WithoutBlankTail(c.Answer)) {
			return fmt.Errorf("%s and %s differ; remove the wrong one", test.Answers[0], path)
		}
		c.Answer, c.HasAnswer = answer, true
	}
	if c.RejectedPath = test.Rejected; c.RejectedPath != "" {
		c.Rejected, err = r.Load(c.RejectedPath)
	}
	return err
}

// NeedsNoAnswer reports whether an interactor or a checker can judge an output by itself.
func (r *Referee) NeedsNoAnswer(ctx context.Context) bool {
	return r.Problem.IsInteractive() || r.checkerWorksAlone(ctx)
}
