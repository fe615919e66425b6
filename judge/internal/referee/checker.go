package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/proc"
	"example.com/judgekit/judge/internal/verdict"
)

const kattisAccepted = 42

// A protocol is how a checker or interactor gives its word.
type protocol struct {
	accepted int
	wrong    []int
	legend   string
}

var (
	// Beside 1 and 2, testlib has 4 for extra output, 7 for partial points and 8 for an early end.
	testlib = protocol{0, []int{1, 2, 4, 7, 8}, "0 accepts, 1 or 2 rejects"}
	kattis  = protocol{kattisAccepted, []int{43}, "42 accepts, 43 rejects"}
)

// paperwork is the files that a checker or interactor is given.
type paperwork struct{ input, answer, feedback string }

func (d *Desk) isKattis() bool { return d.Problem.Config.Protocol == problem.Kattis }

func (d *Desk) file(content blob.Blob, spare string) (string, error) {
	path, err := content.Path(d.Spare(spare))
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

func (d *Desk) paperwork(c Case) (papers paperwork, err error) {
	var errs [3]error
	papers.input, errs[0] = d.file(c.Input, "checker-input")
	papers.answer, errs[1] = d.file(c.Answer, "checker-answer")
	papers.feedback, errs[2] = d.emptyFolder("feedback")
	return papers, errors.Join(errs[:]...)
}

// arguments lists a checker's or interactor's, in the problem's protocol.
func (d *Desk) arguments(papers paperwork, output string) []string {
	arguments := []string{papers.input, output, papers.answer}
	if d.isKattis() {
		arguments = []string{papers.input, papers.answer, papers.feedback + string(filepath.Separator)}
	}
	return append(arguments, d.Problem.Config.CheckerFlags...)
}

func (d *Desk) runChecker(ctx context.Context, c Case, output blob.Blob) (verdict.Decision, error) {
	papers, err := d.paperwork(c)
	outputPath, outputErr := d.file(output, "checker-output")
	if err := errors.Join(err, outputErr); err != nil {
		return verdict.Decision{}, err
	}
	h, err := d.runHelper(ctx, problem.Check, Brief, d.arguments(papers, outputPath), func(spec *proc.Spec) (err error) {
		if d.isKattis() {
			spec.Stdin, err = d.open(output, "stdin")
		}
		return err
	})
	if err != nil {
		return verdict.Decision{}, err
	}
	decision, err := d.ruling(h, papers)
	if !c.HasAnswer && decision.Verdict == verdict.AC {
		decision.Warnings = []string{"the checker was given an empty answer file, as there is no answer"}
	} else if !c.HasAnswer && err == nil {
		decision.Hint = "this test has no answer, so the checker was given an empty one"
	}
	return decision, err
}

// ruling reads a checker's or interactor's word. A crash is never one, though
// a Go panic exits with 2 and a Python exception with 1.
func (d *Desk) ruling(h helperRun, papers paperwork) (verdict.Decision, error) {
	if h.broke() {
		return verdict.Decision{}, h.fault()
	}
	rules, feedback := testlib, blob.Blob{}
	if d.isKattis() {
		rules = kattis
		feedback, _ = blob.File(filepath.Join(papers.feedback, "judgemessage.txt"))
	}
	said := message(feedback.Range(0, messageSize), h.run.Stderr, h.output.Range(0, messageSize))
	switch code := h.run.ExitCode; {
	case code == rules.accepted:
		return verdict.Decision{Verdict: verdict.AC}, nil
	case slices.Contains(rules.wrong, code):
		return verdict.Decision{Verdict: verdict.WA, Reason: cmp.Or(said, fmt.Sprintf("%s exited with %d", h.program.Source.Path, code))}, nil
	default:
		return verdict.Decision{}, helperError(h.program, fmt.Sprintf("exited with %d (%s; see protocol in problem.toml)", code, rules.legend), []byte(said))
	}
}
