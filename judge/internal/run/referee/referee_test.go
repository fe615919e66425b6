package referee_test

import (
	"cmp"
	"errors"
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/judgetest"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/helpers"
	"example.com/judgekit/judge/internal/run/referee"
)

// judge runs a folder's solution on one input, and names the outcome: a verdict, "suspect" and one, or "error".
func judge(t *testing.T, archive string, input inputs.Input) (string, referee.Outcome) {
	t.Helper()
	r := &referee.Referee{Builder: judgetest.Builder(t), Problem: judgetest.Problem(t, archive)}
	_, err := helpers.Open(t.Context(), r)
	solution, buildErr := r.Solution(t.Context(), r.Problem.Solution)
	if err := errors.Join(err, buildErr); err != nil {
		t.Fatal(err)
	}
	if input.Kind == inputs.Stored {
		input.Test = r.Problem.Tests[0]
	}
	c, err := r.CaseOf(t.Context(), input, r.CachedAnswer)
	if err != nil {
		return "error", referee.Outcome{}
	}
	outcome, err := r.Judge(t.Context(), solution, c)
	if err != nil {
		t.Fatal(err)
	} else if outcome.IsSuspect() {
		return "suspect " + string(outcome.Verdict), outcome
	}
	return string(outcome.Verdict), outcome
}

const (
	one, two, crash = "print(1)\n", "print(2)\n", "raise SystemExit(3)\n"
)

func TestDoubtAndTheRightProgramDecideTheVerdict(t *testing.T) {
	for _, c := range []struct {
		kind                      inputs.Kind
		doubt, solution           string
		brute, reference, outcome string
	}{
		{inputs.Edge, "", one, "", "", "UNCHECKED"},
		{inputs.Edge, "", crash, "", "", "RE"},
		{inputs.Edge, "a guess", crash, "", "", "suspect RE"},
		{inputs.Edge, "", two, "", one, "WA"},
		{inputs.Edge, "a guess", two, "", one, "suspect WA"},
		{inputs.Edge, "a guess", one, "", one, "AC"},
		{inputs.Small, "a guess", two, one, "", "suspect WA"},
		// A large input goes to the reference, and a small one to the simpler program.
		{inputs.Edge, "", one, two, one, "AC"},
		{inputs.Small, "", one, two, one, "WA"},
		// A right program may crash only on an input that is too large for it, or that may be illegal.
		{inputs.Edge, "", one, crash, "", "UNCHECKED"},
		{inputs.Edge, "", one, "", crash, "error"},
		{inputs.Edge, "a guess", one, "", crash, "UNCHECKED"},
		{inputs.Small, "", one, crash, "", "error"},
		{inputs.Small, "a guess", one, crash, "", "UNCHECKED"},
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			archive := "-- main.py --\n" + c.solution
			for role, source := range map[string]string{"brute": c.brute, "reference": c.reference} {
				if source != "" {
					archive += "-- " + role + "/main.py --\n" + source
				}
			}
			if got, _ := judge(t, archive, inputs.Input{Kind: c.kind, Text: blob.Text("5\n"), Doubts: map[string]verdict.Doubts{"a guess": {{}}}[c.doubt]}); got != c.outcome {
				t.Errorf("%+v gives %s", c, got)
			}
		})
	}
}

func TestARightProgramMustPassTheStoredTests(t *testing.T) {
	const archive = "-- main.py --\n" + one + "-- brute/main.py --\n" + two + "-- tests/a.in --\n5\n-- tests/a.out --\n1\n"
	if got, _ := judge(t, archive, inputs.Input{Kind: inputs.Small, Text: blob.Text("6\n")}); got != "error" {
		t.Errorf("a wrong brute force gives %s", got)
	}
}

func TestOutputsAreHeldToTheRules(t *testing.T) {
	const (
		bounded  = "output:\n  x\n0 <= x <= n\n"
		choosing = "output:\n  either\n    -1\n  or\n    k\n    b[k]\n1 <= b <= n\nmatch k\n"
		several  = "any_answer = true\n"
	)
	for _, c := range []struct {
		rules, settings, answer, printed string
		kind                             inputs.Kind
		outcome, reason                  string
	}{
		{rules: bounded, kind: inputs.Edge, printed: "5", outcome: "UNCHECKED"},
		{rules: bounded, kind: inputs.Edge, printed: "6", outcome: "WA", reason: "says: 0 <= x <= n"},
		{rules: bounded, kind: inputs.Edge, printed: "2.0", outcome: "WA", reason: "not a whole number"},
		{rules: bounded, kind: inputs.Edge, printed: "", outcome: "WA", reason: "x is missing"},
		{rules: "? " + bounded, kind: inputs.Edge, printed: "6", outcome: "suspect WA"},
		{rules: "output:\n  x\n? x <= 2\n", kind: inputs.Edge, printed: "3", outcome: "suspect WA"},
		// A rule in doubt hides no sure one, and a stored answer puts only its own rule in doubt.
		{rules: "output:\n  x y\n? x <= 2\ny <= 2\n", answer: "1 1", kind: inputs.Edge, printed: "3 3", outcome: "WA", reason: "y <= 2"},
		{rules: bounded, answer: "9", kind: inputs.Edge, printed: "6", outcome: "UNCHECKED"},
		{rules: bounded, answer: "9", kind: inputs.Edge, printed: "x", outcome: "WA"},
		{rules: bounded, answer: "9", printed: "9", outcome: "AC"},

		{rules: choosing, settings: several, answer: "2\n1 2", printed: "2\n3 4", outcome: "UNCHECKED", reason: "another answer"},
		{rules: choosing, settings: several, answer: "2\n1 2", printed: "1\n3", outcome: "WA", reason: "the right answer's is 2"},
		{rules: choosing, settings: several, answer: "2\n1 2", printed: "-1", outcome: "WA", reason: "where the right answer has"},
		{rules: choosing, settings: several, answer: "2\n1 2", printed: "2\n3 9", outcome: "WA", reason: "1 <= b <= n"},
		{rules: choosing, settings: several, answer: "2\n1 9", printed: "2\n3 4", outcome: "UNCHECKED"},
		{settings: several, answer: "1", printed: "2", outcome: "UNCHECKED"},
		{settings: several, answer: "1", printed: "", outcome: "WA"},

		{settings: `cut_answers = ["a"]` + "\n", answer: "1", printed: "1\n2", outcome: "suspect WA"},
		{settings: `cut_answers = ["a"]` + "\n", answer: "1", printed: "2", outcome: "WA"},
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			archive := "-- main.py --\nprint('''" + c.printed + "''')\n-- problem.toml --\n" + c.settings +
				"-- format.txt --\nn\n1 <= n <= 9\n" + c.rules + "-- tests/a.in --\n5\n-- tests/a.out --\n" + cmp.Or(c.answer, "1") + "\n"
			got, outcome := judge(t, archive, inputs.Input{Kind: cmp.Or(c.kind, inputs.Stored), Text: blob.Text("5\n")})
			if got != c.outcome || !strings.Contains(outcome.Reason, c.reason) {
				t.Errorf("%+v gives %s: %s", c, got, outcome.Reason)
			}
		})
	}
}

func TestASuspectBuildPointsAtTheFirstError(t *testing.T) {
	for output, want := range map[string]string{"a.go:3:9: too new\na.go:4:1: more": "a.go:3 too new\nassumed", "no place": "a.go no place\nassumed"} {
		if s := referee.CompileSuspect(&lang.CompileError{Path: "a.go", Output: output}, "assumed"); s.Where+" "+s.Doubts.String() != want {
			t.Errorf("got %+v, want %q", s, want)
		}
	}
}

func TestASanitizersReportIsNotTooMuchOutput(t *testing.T) {
	p := judgetest.Problem(t, "-- problem.toml --\njudge = 'kattis'\npython = 'cpython'\noutput_limit = '1 KB'\n"+
		"-- main.py --\nimport sys\nsys.stderr.write('x' * 5000)\n-- tests/a.in --\n1\n")
	r := &referee.Referee{Builder: judgetest.Builder(t), Problem: p}
	solution, err := r.Solution(t.Context(), p.Solution)
	if err != nil {
		t.Fatal(err)
	}
	if outcome, err := r.Observe(t.Context(), solution.Program, blob.Of(nil)); err != nil || outcome.Verdict.Against() {
		t.Error(outcome.Verdict, err)
	}
}
