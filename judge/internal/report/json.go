package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"time"

	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/verdict"
	"example.com/judgekit/tools/vet"
)

// JSON prints one object when the run is over.
type JSON struct {
	collector
	Out io.Writer
	// StressOnly prints the object of judge stress.
	StressOnly bool
}

// A collector keeps each problem, for reporters that need them all.
type collector struct {
	result.Silent
	problems []result.Problem
}

func (c *collector) End(p result.Problem) { c.problems = append(c.problems, p) }

type jsonProblem struct {
	Dir           string          `json:"dir"`
	Verdict       verdict.Verdict `json:"verdict"`
	Judge         string          `json:"judge,omitempty"`
	Solution      string          `json:"solution,omitempty"`
	TimeLimit     float64         `json:"time_limit_ms"`
	MemoryLimit   int64           `json:"memory_limit_kb"`
	StatedMemory  int64           `json:"stated_memory_kb,omitempty"`
	Tests         []jsonTest      `json:"tests"`
	Stress        *jsonStress     `json:"stress,omitempty"`
	Subtasks      []jsonSubtask   `json:"subtasks,omitempty"`
	Score         *float64        `json:"score,omitempty"`
	MaxScore      *float64        `json:"max_score,omitempty"`
	Findings      []jsonFinding   `json:"findings,omitempty"`
	CompilerWords string          `json:"compiler_output,omitempty"`
	Error         string          `json:"error,omitempty"`
	Warnings      []string        `json:"warnings,omitempty"`
	Notes         []string        `json:"notes,omitempty"`
}

type jsonTest struct {
	Name     string          `json:"name"`
	Verdict  verdict.Verdict `json:"verdict"`
	CPU      float64         `json:"cpu_ms"`
	Wall     float64         `json:"wall_ms"`
	Memory   int64           `json:"memory_kb"`
	Reason   string          `json:"reason,omitempty"`
	Hint     string          `json:"hint,omitempty"`
	Want     *string         `json:"want,omitempty"`
	Got      *string         `json:"got,omitempty"`
	Output   string          `json:"output,omitempty"`
	Warnings []string        `json:"warnings,omitempty"`
}

type jsonStress struct {
	Cases    int64        `json:"cases"`
	Seconds  float64      `json:"seconds"`
	NextSeed int64        `json:"next_seed,omitempty"`
	Failure  *jsonFailure `json:"failure,omitempty"`
	Warnings []string     `json:"warnings,omitempty"`
	Error    string       `json:"error,omitempty"`
}

type jsonFailure struct {
	Verdict      verdict.Verdict `json:"verdict"`
	Seed         int64           `json:"seed"`
	Input        string          `json:"input"`
	Reason       string          `json:"reason,omitempty"`
	TokensBefore int             `json:"tokens_before"`
	TokensAfter  int             `json:"tokens_after"`
	Note         string          `json:"note,omitempty"`
}

type jsonSubtask struct {
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	Score  float64 `json:"score"`
}

type jsonFinding struct {
	File     string       `json:"file"`
	Line     int          `json:"line"`
	Column   int          `json:"column"`
	Rule     string       `json:"rule"`
	Severity vet.Severity `json:"severity"`
	Message  string       `json:"message"`
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func (j *JSON) Close() error {
	problems := []jsonProblem{}
	for _, p := range j.problems {
		problems = append(problems, problemJSON(p))
	}
	if !j.StressOnly || len(problems) != 1 {
		return printJSON(j.Out, map[string][]jsonProblem{"problems": problems})
	}
	p := problems[0]
	stress := cmp.Or(p.Stress, &jsonStress{Error: p.Error})
	if p.Verdict == verdict.CE {
		stress.Failure = &jsonFailure{Verdict: verdict.CE, Reason: p.CompilerWords}
	}
	return printJSON(j.Out, stress)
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

func problemJSON(p result.Problem) jsonProblem {
	out := jsonProblem{Dir: p.Dir, Verdict: p.Verdict, Judge: p.Site, Solution: p.Solution, Tests: []jsonTest{},
		TimeLimit: milliseconds(p.Limits.CPU), MemoryLimit: p.Limits.Memory.KB(), StatedMemory: p.Stated.Memory.KB(),
		CompilerWords: p.Compile, Warnings: p.Warnings, Notes: p.Notes}
	if p.Err != nil {
		out.Error = p.Err.Error()
	}
	for _, test := range p.Tests {
		out.Tests = append(out.Tests, testJSON(test))
	}
	for _, subtask := range p.Subtasks {
		won, possible := p.Score()
		out.Subtasks, out.Score, out.MaxScore = append(out.Subtasks, jsonSubtask(subtask)), &won, &possible
	}
	for _, finding := range p.Findings {
		out.Findings = append(out.Findings, jsonFinding(finding))
	}
	if s := p.Stress; s != nil {
		out.Stress = &jsonStress{Cases: s.Cases, Seconds: s.Elapsed.Seconds(), NextSeed: s.NextSeed, Warnings: s.Notes}
		if f := s.Failure; f != nil {
			out.Stress.Failure = &jsonFailure{f.Verdict, f.Seed, f.Evidence.InputPath, f.Reason, f.Before.Tokens, f.After.Tokens, f.Method}
			out.Tests = append(out.Tests, testJSON(f.Test))
		}
	}
	return out
}

func testJSON(test result.Test) jsonTest {
	out := jsonTest{Name: test.Name, Verdict: test.Verdict, CPU: milliseconds(test.CPU), Wall: milliseconds(test.Wall), Memory: test.Memory.KB(),
		Reason: test.Reason, Hint: test.Hint, Warnings: test.Warnings}
	if test.Diff != nil {
		out.Want, out.Got = &test.Diff.Want, &test.Diff.Got
	}
	if test.Evidence != nil {
		out.Output = test.Evidence.OutputPath
	}
	return out
}
