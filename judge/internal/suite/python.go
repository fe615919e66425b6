package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/judgekit/judge/internal/hunt/stage"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/referee"
)

// tooSlow returns an input on which the solution ran out of time, surely or not, and its decision.
// It is nil if there is another sure failure. A trap that is aimed at a library does not count.
func (t *trial) tooSlow(ctx context.Context) (inputs.Input, *verdict.Decision) {
	if stored := t.judged.Failure(); stored != nil && stored.Verdict == verdict.TLE {
		input, _ := t.inputOf(ctx, stored)
		input.Name, input.Test.Rules = stored.Name, t.rulesOf(stored.Name)
		return input, &stored.Decision
	}
	for i, p := range t.pending {
		if p.Verdict == verdict.TLE && !p.Doubts.Has(verdict.UnusualTest) && p.Convicts() == t.isRejected() {
			return p.Case.From, &t.pending[i].Decision
		}
	}
	return inputs.Input{}, nil
}

// pypyFor builds a solution that is too slow under CPython for PyPy, if nobody chose between them and the site has both.
// Otherwise it may return a hint.
func (t *Task) pypyFor(ctx context.Context, slow *referee.Solution) (_ *referee.Solution, hint string) {
	switch site := t.problem.Site; {
	case slow.Python() != lang.CPython || slow.Options.Interpreter != "":
	case site.IsUnknown():
		return nil, `if the site has PyPy, set python = "pypy" in ` + problem.ConfigName
	case site.HasBothPythons:
		faster, err := t.referee.Under(ctx, t.problem.Solution, lang.PyPy)
		if missing, ok := errors.AsType[*build.MissingToolError](err); ok {
			return nil, fmt.Sprintf("%s also has PyPy, which may be fast enough, but it is not installed here; install %s",
				site.Name, missing.Language.Install)
		} else if err != nil {
			return nil, "it does not run under PyPy here: " + build.Reason(err, "it does not compile")
		}
		return faster, ""
	}
	return nil, ""
}

// underEitherPython returns a stage that runs a table, and runs it again under PyPy if that mends a TLE.
func underEitherPython(table stage.Table[*trial]) func(*trial, context.Context) error {
	return func(t *trial, ctx context.Context) error {
		before := *t.judged
		if _, err := table.Run(ctx, t); err != nil || t.solution.Python() == "" {
			return err
		}
		input, slow := t.tooSlow(ctx)
		if slow == nil {
			return nil
		}
		faster, hint := t.pypyFor(ctx, t.solution)
		if slow.AddHint(hint); faster == nil {
			return ctx.Err()
		}
		t.listener.Progress("TLE; trying it under PyPy")
		if outcome, err := t.referee.Keeps(ctx, faster, input); err != nil || outcome.Failed() {
			slow.AddHint(fmt.Sprintf("PyPy does not help, as it gets %s here: %s", outcome.Verdict, outcome.Reason))
			return err
		} else if !t.findOnly {
			t.listener.Restart(fmt.Sprintf("%s is too slow under CPython, so the tests are run again under PyPy.",
				cmp.Or(input.Name, "A random case")))
		}
		*t.judged = before
		t.judged.NeedsPyPy, t.judged.Suspects = true, slices.Clone(faster.Suspects)
		t.use(faster)
		_, err := table.Run(ctx, t)
		return err
	}
}
