package result

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/values"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/verdict"
)

// Judged is the outcome of running a solution: judge test and judge stress.
type Judged struct {
	Remarks
	Tests     []Test
	Stress    *Stress
	Checks    *Checks
	Profile   *Profile
	Suggested *Suggested
	Subtasks  []Subtask
	Forecast  []Forecast // where the subtasks have no tests to be scored by
	Findings  []Finding  // what vet says: all of it after a pass, and else what may explain the failure
	Sources   []string   // the files of the solution
	// Chosen says that one test was asked for by name.
	Chosen bool
	// ExportTo names the language to export to, where the site does not take this one.
	ExportTo string
	Suspects []*Failure
	Excused  []*Failure // each is reported as a gap
	Gaps     []Gap
	// Python is the interpreter that decided the verdict, and NeedsPyPy says that CPython was too slow.
	Python    lang.Interpreter
	NeedsPyPy bool
	// Strict makes a suspect count as a failure.
	Strict bool
}

// A Test is one run.
type Test struct {
	Name string
	verdict.Decision
	CPU, Wall time.Duration
	Memory    units.Size
	// Sizes say how large a made input is. Where there are none, Made is its size in bytes.
	Sizes []meaning.Size
	Made  units.Size
	// Evidence is kept for a failure that may be the one to show.
	Evidence *Evidence
	Case     *FailedCase // set if its input has several cases, and one is to blame
	Cause    *Cause
	// Output is kept for a test with no answer, and Stderr for any that wrote some.
	Output *Printed
	Stderr Printed
	// Edge marks an edge test, and Suspected one that gave a suspect.
	Edge, Suspected bool
	// IsSearched marks one that a search made. A listener is told of it only with the outcome.
	IsSearched bool
	// Shrunk is set on an edge test that failed. Its decision and evidence are then the shrunk input's.
	Shrunk *Failure
}

// IsUnwritten reports a run that reached a skeleton's line that is still to be replaced.
func (t *Test) IsUnwritten() bool {
	return t.Verdict == verdict.RE &&
		(strings.Contains(t.Reason, lang.Unwritten) ||
			t.Evidence != nil && strings.Contains(t.Evidence.Stderr, lang.Unwritten))
}

// Printed is one stream of a run.
type Printed struct {
	Start, Path string
	Size        units.Size
}

// A FailedCase is one of an input's cases, and how its own output differs.
type FailedCase struct {
	Number, Of int // from 1
	Input      string
	Lines      []compare.Line
}

// Evidence is what a user needs to understand a failure.
type Evidence struct {
	Input, Stderr         string // the start of one, and the end of the other
	InputSize             units.Size
	InputPath, StderrPath string
	AnswerPath            string // of a made input, if a right program gave one
	Output                Printed
	Conversation          []Utterance
	Named                 []values.Named // the input's parts, if it is small
	Crash                 *Cause         // the line that its own traceback names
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
	Against  string // what the outputs were checked with; "" if nothing
	Given    string // the path of the one input, for judge shrink
	Wanted   int64  // the cases that it should have reached, if it had such a number
	Skipped  Skipped
	Notes    []string
	Failure  *Failure
	// Suspected says that some case failed, though perhaps only as an edge test had.
	Suspected bool
	Slowest   *Slowest // set by judge stress --slow
}

// Skipped counts the inputs that the right program gave no answer to.
type Skipped struct {
	Illegal       int64 // as the program itself said
	Slow, Crashed int64
	How           string // it crashed
}

// Failed reports whether there was a run, and it found a sure failure.
func (s *Stress) Failed() bool { return s != nil && s.Failure != nil && s.Failure.Convicts() }

// A Subtask is a group's score.
type Subtask struct {
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	Score  float64 `json:"score"`
}

// Failure returns the failure to explain, or nil: the one with the smallest
// input, and the first among equals.
func (j *Judged) Failure() (shown *Test) {
	for i, test := range j.Tests {
		if test.Verdict.Against() && test.Evidence != nil &&
			(shown == nil || test.Evidence.InputSize < shown.Evidence.InputSize) {
			shown = &j.Tests[i]
		}
	}
	if shown == nil && j.Stress.Failed() {
		return &j.Stress.Failure.Test
	}
	return shown
}

// Finding returns the suspect with the smallest input, of those that only need the word that their input is legal, or nil.
func (j *Judged) Finding() (shown *Failure) {
	for _, s := range j.Suspects {
		if s.Doubts.AreOfInput() && (shown == nil || s.Evidence.InputSize < shown.Evidence.InputSize) {
			shown = s
		}
	}
	return shown
}

// Failed reports whether any run went against the solution.
func (j *Judged) Failed() bool {
	return j.Tally().Failed > 0 || j.Stress.Failed()
}

func (j *Judged) Verdict() verdict.Verdict {
	if j.Failed() {
		return j.Failure().Verdict
	}
	if j.Strict && len(j.Suspects) > 0 {
		return j.Suspects[0].Kind.Verdict()
	}
	passes := func(test Test) bool { return test.Verdict == verdict.AC || test.ObeysRules }
	return passOrFail(slices.ContainsFunc(j.Tests, passes) ||
		j.Stress != nil && j.Stress.Cases > 0 && !j.Stress.Suspected && j.Stress.Against != "", false)
}

// AddSuspects keeps only the first with each cause, and sets apart those that have an excuse.
func (j *Judged) AddSuspects(suspects ...*Failure) {
	for _, s := range suspects {
		switch {
		case slices.ContainsFunc(slices.Concat(j.Suspects, j.Excused), s.HasSameCause):
		case s.Excuse != NoExcuse:
			j.Excused = append(j.Excused, s)
		default:
			j.Suspects = append(j.Suspects, s)
		}
	}
}

// Slowest returns what judge stress --slow found, or nil.
func (j *Judged) Slowest() *Slowest { return cmp.Or(j.Stress, new(Stress)).Slowest }

// Shrunk returns how the failure to explain was shrunk, or nil.
func (j *Judged) Shrunk() *Failure {
	switch shown := j.Failure(); {
	case shown == nil:
		return nil
	case j.Stress.Failed():
		return j.Stress.Failure
	default:
		return shown.Shrunk
	}
}

// A Tally counts tests. Those with a warning are among the others too, and
// WithinLimits counts the edge tests that had no answer.
type Tally struct{ Passed, Failed, Unchecked, WithinLimits, Plausible, Suspected, Warned int }

func (j *Judged) Tally() (t Tally) {
	for _, test := range j.Tests {
		switch {
		case test.Verdict.Against():
			t.Failed++
		case test.Verdict == verdict.AC:
			t.Passed++
		case test.Suspected:
			t.Suspected++
		case test.Plausible:
			t.Plausible++
		case test.Edge:
			t.WithinLimits++
		default:
			t.Unchecked++
		}
		t.Warned += min(len(test.Warnings), 1)
	}
	return t
}

// Score returns the points won and the points there are.
func (j *Judged) Score() (won, possible float64) {
	for _, subtask := range j.Subtasks {
		won, possible = won+subtask.Score, possible+subtask.Points
	}
	return won, possible
}
