// Package result holds what the judge found, for reporters to print.
package result

import (
	"time"

	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
	"example.com/judgekit/tools/vet"
)

// A Reporter receives one problem's results after another's, as they come.
type Reporter interface {
	Begin(Header)
	Test(Test)
	// Progress replaces a passing line of status; "" clears it.
	Progress(string)
	End(Problem)
}

// A Header says what is judged, and under which limits. A problem that could
// not be read has only Dir.
type Header struct {
	Dir, Solution, Site string
	Limits, Stated      units.Limits
	Names               []string // of the tests to come
	// NamedAsFile says that the command named the solution in place of its folder.
	NamedAsFile bool
}

// A Test is one run, or one check of judge verify.
type Test struct {
	Name string
	verdict.Decision
	CPU, Wall time.Duration
	Memory    units.Size
	// Evidence is kept for the failure that is to be shown.
	Evidence *Evidence
}

// Evidence is what a user needs to understand a failure.
type Evidence struct {
	Input        string // if it is short
	InputSize    units.Size
	OutputSize   units.Size
	InputPath    string
	OutputPath   string
	Stderr       string
	Conversation []Utterance
}

// An Utterance is a line of an interactive run.
type Utterance struct {
	BySolution bool
	Text       string
}

// A Stress is a run on random inputs.
type Stress struct {
	Cases    int64
	Elapsed  time.Duration
	NextSeed int64
	Against  string // what the outputs were checked with
	Notes    []string
	Failure  *Failure
}

// A Failure is a random input that the solution fails.
type Failure struct {
	Test
	Seed          int64
	Saved         string // the input's path, if it could be saved
	Before, After Extent // shrinking
	Method        string // how it was shrunk, if at all
}

// An Extent is the size of an input.
type Extent struct {
	Tokens int
	Bytes  units.Size
}

// A Subtask is a group's score.
type Subtask struct {
	Name          string
	Points, Score float64
}

// A Finding is a fault seen in the source.
type Finding struct {
	File         string
	Line, Column int
	Rule         string
	Severity     vet.Severity
	Message      string
}

// Fails reports whether the finding is more than a warning or a note.
func (f Finding) Fails() bool { return f.Severity == vet.Error }

// A Problem is everything about one folder.
type Problem struct {
	Header
	Verdict  verdict.Verdict
	Tests    []Test
	Stress   *Stress
	Subtasks []Subtask
	Findings []Finding
	Compile  string   // the compiler's words, for CE
	Sources  []string // the files of a bundled solution
	Err      error
	Notes    []string
	Warnings []string
	// ExportTo names the language to export to, where the judge does not take this one.
	ExportTo string
}

// Shown returns the failure to explain: the one with the smallest input.
func (p *Problem) Shown() (shown *Test) {
	for i, test := range p.Tests {
		if test.Evidence != nil && (shown == nil || test.Evidence.InputSize < shown.Evidence.InputSize) {
			shown = &p.Tests[i]
		}
	}
	if shown == nil && p.Stress != nil && p.Stress.Failure != nil {
		return &p.Stress.Failure.Test
	}
	return shown
}

// Count returns how many tests have a verdict that fits.
func (p *Problem) Count(fits func(verdict.Verdict) bool) (n int) {
	for _, test := range p.Tests {
		if fits(test.Verdict) {
			n++
		}
	}
	return n
}

// Flagged returns how many tests have a warning.
func (p *Problem) Flagged() (n int) {
	for _, test := range p.Tests {
		n += min(len(test.Warnings), 1)
	}
	return n
}

// Score returns the points won and the points there are.
func (p *Problem) Score() (won, possible float64) {
	for _, subtask := range p.Subtasks {
		won, possible = won+subtask.Score, possible+subtask.Points
	}
	return won, possible
}

// Silent is a Reporter that reports nothing. Embed it to report only a part.
type Silent struct{}

func (Silent) Begin(Header)    {}
func (Silent) Test(Test)       {}
func (Silent) Progress(string) {}
func (Silent) End(Problem)     {}
