package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
)

type jsonProblem struct {
	Dir            string            `json:"dir"`
	Verdict        verdict.Verdict   `json:"verdict"`
	Judge          string            `json:"judge,omitempty"`
	Solution       string            `json:"solution,omitempty"`
	Python         lang.Interpreter  `json:"python,omitempty"`
	TimeLimit      float64           `json:"time_limit_ms"`
	MemoryLimit    int64             `json:"memory_limit_kb"`
	StatedMemory   int64             `json:"stated_memory_kb,omitempty"`
	Tests          []jsonTest        `json:"tests"`
	Stress         *jsonStress       `json:"stress,omitempty"`
	Suspects       []jsonSuspect     `json:"suspects,omitempty"`
	Gaps           []jsonGap         `json:"gaps,omitempty"`
	Checks         *jsonChecks       `json:"checks,omitempty"`
	Profile        *result.Profile   `json:"profile,omitempty"`
	Edits          []jsonEdit        `json:"edits,omitzero"`
	Subtasks       []result.Subtask  `json:"subtasks,omitempty"`
	Forecast       []result.Forecast `json:"forecast,omitempty"`
	Score          *float64          `json:"score,omitempty"`
	MaxScore       *float64          `json:"max_score,omitempty"`
	Findings       []jsonFinding     `json:"findings,omitempty"`
	CompilerOutput string            `json:"compiler_output,omitempty"`
	Error          string            `json:"error,omitempty"`
	Warnings       []string          `json:"warnings,omitempty"`
	Notes          []string          `json:"notes,omitempty"`
}

type jsonTest struct {
	Name     string           `json:"name"`
	Verdict  verdict.Verdict  `json:"verdict"`
	CPU      float64          `json:"cpu_ms"`
	Wall     float64          `json:"wall_ms"`
	Memory   int64            `json:"memory_kb"`
	Reason   string           `json:"reason,omitempty"`
	Hint     string           `json:"hint,omitempty"`
	Cause    string           `json:"cause,omitempty"`
	Want     *string          `json:"want,omitempty"`
	Got      *string          `json:"got,omitempty"`
	Output   string           `json:"output,omitempty"`
	Input    string           `json:"input,omitempty"`
	Stderr   string           `json:"stderr,omitempty"`
	Sizes    map[string]int64 `json:"sizes,omitempty"`
	Case     int              `json:"case,omitempty"`
	Warnings []string         `json:"warnings,omitempty"`
}

type jsonStress struct {
	Cases    int64         `json:"cases"`
	Seconds  float64       `json:"seconds"`
	NextSeed int64         `json:"next_seed,omitempty"`
	Failure  *jsonFailure  `json:"failure,omitempty"`
	Slowest  *jsonSlowest  `json:"slowest,omitempty"`
	Suspects []jsonSuspect `json:"suspects,omitempty"`
	Gaps     []jsonGap     `json:"gaps,omitempty"`
	Skipped  int64         `json:"skipped,omitempty"`
	Warnings []string      `json:"warnings,omitempty"`
	Error    string        `json:"error,omitempty"`
}

type jsonSlowest struct {
	Input  string  `json:"input"`
	CPU    float64 `json:"cpu_ms"`
	Edge   float64 `json:"slowest_edge_ms"`
	What   string  `json:"what"`
	Growth string  `json:"growth,omitempty"`
}

type jsonFailure struct {
	Verdict      verdict.Verdict `json:"verdict"`
	Seed         int64           `json:"seed"`
	Guided       bool            `json:"guided,omitempty"`
	Input        string          `json:"input"`
	Reason       string          `json:"reason,omitempty"`
	TokensBefore int             `json:"tokens_before"`
	TokensAfter  int             `json:"tokens_after"`
	Note         string          `json:"note,omitempty"`
	Suspect      bool            `json:"suspect,omitempty"`
}

type jsonSuspect struct {
	Kind   result.Kind `json:"kind"`
	Where  string      `json:"where,omitempty"`
	Reason string      `json:"reason"`
	Input  string      `json:"input,omitempty"`
	Test   string      `json:"test,omitempty"`
	Breaks []string    `json:"breaks,omitempty"`
}

type jsonGap struct {
	Kind   result.GapKind `json:"kind"`
	Reason string         `json:"reason"`
	Next   string         `json:"next"`
}

type jsonChecks struct {
	Runs    int64   `json:"runs"`
	Seconds float64 `json:"seconds"`
}

type jsonEdit struct {
	Where string `json:"where"`
	From  string `json:"from"`
	To    string `json:"to"`
}

type jsonFinding struct {
	File     string          `json:"file"`
	Line     int             `json:"line"`
	Column   int             `json:"column"`
	Rule     string          `json:"rule"`
	Severity result.Severity `json:"severity"`
	Message  string          `json:"message"`
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// JSON prints the object of judge test, verify and vet.
func JSON(to io.Writer, problems []result.Problem) error {
	all := []jsonProblem{}
	for _, p := range problems {
		all = append(all, problemJSON(p))
	}
	return printJSON(to, map[string][]jsonProblem{"problems": all})
}

// StressJSON prints the object of judge stress.
func StressJSON(to io.Writer, problems []result.Problem) error {
	if len(problems) != 1 {
		return JSON(to, problems)
	}
	p := problemJSON(problems[0])
	stress := cmp.Or(p.Stress, &jsonStress{Error: p.Error})
	stress.Suspects, stress.Gaps = p.Suspects, p.Gaps
	if p.CompilerOutput != "" {
		stress.Failure = &jsonFailure{Verdict: verdict.CE, Reason: p.CompilerOutput}
	}
	return printJSON(to, stress)
}

// JSONError prints the object for a command that could not start.
func JSONError(to io.Writer, err error) { printJSON(to, map[string]string{"error": err.Error()}) }

func printJSON[T any](to io.Writer, value T) error {
	text, err := json.Marshal(value)
	if err == nil {
		// Escaped, it is the same JSON and no workflow command.
		_, err = to.Write(append(bytes.ReplaceAll(text, []byte("##["), []byte(`#\u0023[`)), '\n'))
	}
	return err
}

// testsOf lists a problem's tests as JSON and JUnit do, where a check that holds is AC.
func testsOf(p result.Problem) (tests []result.Test) {
	if verified, ok := p.Outcome.(*result.Verified); ok {
		for _, check := range verified.Checks {
			tests = append(tests, asTest(check))
		}
	}
	return append(tests, p.Judged().Tests...)
}

func asTest(check result.Check) result.Test {
	test := result.Test{
		Name: check.Name, Decision: verdict.Decision{Verdict: verdict.WA, Reason: check.Reason, Diff: check.Diff},
	}
	if check.Holds {
		test.Verdict = verdict.AC
	}
	return test
}

func problemJSON(p result.Problem) jsonProblem {
	header, judged := p.Header, p.Judged()
	out := jsonProblem{Dir: header.Dir, Verdict: p.Verdict(),
		Judge: header.Site, Solution: header.Solution, Tests: []jsonTest{}, Python: judged.Python,
		Subtasks: judged.Subtasks, Forecast: judged.Forecast, Profile: judged.Profile,
		TimeLimit:   milliseconds(header.Limits.CPU),
		MemoryLimit: header.Limits.Memory.KB(), StatedMemory: header.Stated.Memory.KB(),
		CompilerOutput: p.CompilerOutput(), Warnings: p.Remarks().Warnings, Notes: slices.Concat(p.Remarks().Notes,
			p.Remarks().InDoubt)}
	if out.Verdict == verdict.Error {
		out.Error = p.Err.Error()
	}
	for _, test := range testsOf(p) {
		out.Tests = append(out.Tests, testJSON(test))
	}
	if won, possible := judged.Score(); judged.Subtasks != nil {
		out.Score, out.MaxScore = &won, &possible
	}
	for _, s := range judged.Suspects {
		suspect := jsonSuspect{Kind: s.Kind, Breaks: s.Breaks,
			Where: s.Where, Reason: strings.ReplaceAll(s.Doubts.String(), "\n", "; ")}
		if s.Evidence != nil {
			suspect.Reason, suspect.Input, suspect.Test = s.Reason+"; "+suspect.Reason, s.Evidence.InputPath, s.Name
		}
		out.Suspects = append(out.Suspects, suspect)
	}
	for _, gap := range judged.Gaps {
		out.Gaps = append(out.Gaps, jsonGap{gap.Kind, gap.Reason, strings.TrimPrefix(stepOf(p, gap), "Next: ")})
	}
	if checks := judged.Checks; checks != nil {
		out.Checks = &jsonChecks{checks.Runs, checks.Elapsed.Seconds()}
	}
	if suggested := judged.Suggested; suggested != nil {
		out.Edits = []jsonEdit{}
		for _, edit := range suggested.Edits {
			out.Edits = append(out.Edits,
				jsonEdit{fmt.Sprint(filepath.Base(header.Solution), ":", edit.Line), edit.From, edit.To})
		}
		if suggested.WhyNot != "" {
			out.Notes = append(slices.Clip(out.Notes), "no edit was tried: "+suggested.WhyNot)
		}
	}
	for _, f := range p.Findings() {
		out.Findings = append(out.Findings, jsonFinding{f.Filename, f.Line, f.Column, f.Rule, f.Severity, f.Message})
	}
	if s := judged.Stress; s != nil {
		out.Stress = &jsonStress{Cases: s.Cases, Seconds: s.Elapsed.Seconds(), NextSeed: s.NextSeed, Warnings: s.Notes}
		out.Stress.Skipped = s.Skipped.Slow + s.Skipped.Crashed
		if found := s.Slowest; found != nil {
			growth := strings.TrimPrefix(found.Rate(), "as ")
			out.Stress.Slowest = &jsonSlowest{
				found.Input, milliseconds(found.CPU), milliseconds(found.SlowestEdge), found.What, growth,
			}
		}
		if f := s.Failure; f != nil {
			out.Stress.Failure = &jsonFailure{Verdict: f.Verdict, Seed: f.Seed,
				Guided: f.Guided, Input: f.Evidence.InputPath, Reason: f.Reason,
				TokensBefore: f.Before.Tokens, TokensAfter: f.After.Tokens, Note: f.Method, Suspect: f.IsSuspect()}
		}
		if s.Failed() {
			out.Tests = append(out.Tests, testJSON(s.Failure.Test))
		}
	}
	return out
}

func testJSON(test result.Test) jsonTest {
	out := jsonTest{Name: test.Name, Verdict: test.Verdict, CPU: milliseconds(test.CPU),
		Wall: milliseconds(test.Wall), Memory: test.Memory.KB(),
		Reason: test.Reason, Hint: test.Hint, Warnings: test.Warnings, Stderr: test.Stderr.Path}
	for _, size := range test.Sizes {
		if out.Sizes == nil {
			out.Sizes = map[string]int64{}
		}
		out.Sizes[size.Name] = size.Value
	}
	if test.Output != nil {
		out.Output = test.Output.Path
	}
	if test.Diff != nil {
		out.Want, out.Got = &test.Diff.Want, &test.Diff.Got
	}
	if test.Evidence != nil {
		out.Input, out.Output, out.Stderr = test.Evidence.InputPath, test.Evidence.Output.Path, test.Evidence.StderrPath
	}
	if test.Cause != nil {
		out.Cause = test.Cause.Where + ": " + test.Cause.What
	}
	if test.Case != nil {
		out.Case = test.Case.Number
	}
	return out
}
