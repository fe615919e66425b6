package referee

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/safefile"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/cache"
)

// RightProgram returns the program that answers inputs such as this one, or nil.
// It has given the stored answers, since a wrong one would convict a right solution.
func (r *Referee) RightProgram(ctx context.Context, like inputs.Input) (*build.Program, error) {
	role := r.termsOf(like).role
	if role == "" {
		return nil, nil
	} else if r.Original != nil {
		return r.Original, nil
	}
	program, err := r.Helper(ctx, role)
	if err == nil {
		once, _ := r.confirmed.LoadOrStore(program,
			sync.OnceValue(func() error { return r.confirmRight(ctx, program) }))
		err = once.(func() error)()
	}
	if err != nil {
		return nil, err
	}
	return program, nil
}

// A NotRightError says that a program that is taken as right fails a stored test.
type NotRightError struct{ Who, Test, How string }

func (e *NotRightError) Error() string {
	return fmt.Sprintf(
		"%s is taken as right, but fails %s: %s; correct the program or the test, as the solution is not to blame",
		e.Who, e.Test, e.How)
}

// A right program is tried on this many stored tests at least, and on more while there is time.
const (
	leastConfirmed = 3
	confirmingTime = 3 * time.Second
)

// confirmRight tries a program on the stored tests, the smallest first. It may be too slow for some.
func (r *Referee) confirmRight(ctx context.Context, program *build.Program) error {
	isBrute := program.Source.Path != r.Problem.Helpers[problem.Reference].Path
	tests := slices.DeleteFunc(r.Problem.TestsBySize(), func(test problem.Test) bool { return len(test.Answers) == 0 })
	began, slow := time.Now(), 0
	for i, test := range tests {
		if i >= leastConfirmed && (slow > 1 || time.Since(began) > confirmingTime) {
			break
		}
		timeout := max(TrialTimeout, r.edgeTimeout())
		if isBrute && i > 0 {
			timeout = bruteTime
		}
		decision, err := r.tryRight(ctx, program, timeout, test)
		how := decision.Reason
		switch fault, _ := errors.AsType[*HelperError](err); {
		case fault != nil && fault.Who != r.NameOf(program): // it is the checker that failed
			return err
		case fault != nil && (fault.TooSlow || isBrute && i > 0): // a brute force need not have room for a larger test
			slow++
			continue
		case fault != nil:
			how = "it " + fault.What
		case err != nil:
			return err
		case !decision.Verdict.Against():
			continue
		case decision.Diff != nil:
			how = fmt.Sprintf("at %s, the answer has %q and it prints %q", how, decision.Diff.Want, decision.Diff.Got)
		}
		return &NotRightError{program.Source.Path, test.Input, how}
	}
	return nil
}

// tryRight judges a right program's output on a stored test. It is held to no
// limits but the timeout, and the spaces that end its lines do not count.
func (r *Referee) tryRight(ctx context.Context, program *build.Program,
	timeout time.Duration, test problem.Test) (verdict.Decision, error) {
	text, err := r.Load(test.Input)
	if err != nil {
		return verdict.Decision{}, err
	}
	c, err := r.CaseOf(ctx, inputs.Input{Kind: inputs.Stored, Text: text, Test: test}, nil)
	if err != nil {
		return verdict.Decision{}, err
	}
	output, err := r.CachedAnswer(ctx, program, timeout, c)
	if err != nil {
		return verdict.Decision{}, err
	}
	decision, err := r.Check(ctx, c, output)
	if decision.Doubts != nil {
		return verdict.Decision{Verdict: verdict.Unchecked}, nil
	} else if err != nil || decision.Diff == nil {
		return decision, err
	}
	c.ByHelper = true
	if output, err = textfile.TrimLineEnds(output, r.Builder.Scratch.Dir); err != nil {
		return decision, err
	}
	return r.Check(ctx, c, output)
}

// NameOf names a program for the user: a helper by its folder, and any other by its path.
func (r *Referee) NameOf(program *build.Program) string {
	folder := filepath.Dir(program.Source.Path)
	role := problem.Role(strings.ToLower(filepath.Base(folder)))
	if filepath.Dir(folder) == filepath.Clean(r.Problem.Dir) && slices.Contains(problem.Roles, role) {
		return filepath.Base(folder) + "/"
	}
	return program.Source.Path
}

// TooSlow returns the error of a program that is known to be too slow for an input.
func (r *Referee) TooSlow(program *build.Program, what string) *HelperError {
	return &HelperError{Who: r.NameOf(program), What: what, TooSlow: true, message: program.Source.Path + " " + what}
}

// CachedAnswer has a program answer an input once, and remembers it. It also
// remembers a trial that was too slow, so that the wait is not repeated.
func (r *Referee) CachedAnswer(ctx context.Context, right *build.Program,
	timeout time.Duration, c Case) (blob.Blob, error) {
	if c.Rules.AddsInput() || r.Problem.Config.Include != "" { // the input alone does not name it
		answer, _, err := r.Solve(ctx, right, timeout, c)
		return answer, err
	}
	hash := c.Input.Hash()
	depends := []string{"answer", hash, string(r.Problem.Config.Input), string(r.Problem.Config.Output)}
	return r.Cached(right, depends, func() (blob.Blob, error) {
		record := filepath.Join(
			r.Builder.Cache.Folder(cache.KeyOf("slow", string(right.Key), hash, timeout.String())), "what")
		if what, err := os.ReadFile(record); err == nil {
			return blob.Blob{}, r.TooSlow(right, string(what))
		}
		answer, _, err := r.Solve(ctx, right, timeout, c)
		if fault, ok := errors.AsType[*HelperError](err); ok && fault.TooSlow && timeout < ShortTimeout {
			safefile.Replace(record, blob.Text(fault.What))
		}
		return answer, err
	})
}
