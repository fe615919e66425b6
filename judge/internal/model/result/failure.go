package result

import (
	"strings"
	"time"

	"example.com/judgekit/judge/internal/format/search"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/verdict"
)

// A Failure is a fault of the solution. With doubts it is a suspect: it
// rests on a guess, or the site might let it pass.
type Failure struct {
	// Test is the run that showed it. If none did, it has no evidence.
	Test
	Kind   Kind
	Where  string // such as "main.go:17", if a line is to blame
	Source string // the text of that line

	Seed          int64
	Guided        bool        // a search made the input, and Seed is the first of the run
	Before, After search.Size // shrinking
	Method        string      // how it was shrunk, if not well
	Saved         string      // the input's path, if it is now a test

	// Breaks are the invariants of the stored tests that its input could not keep, the likeliest promise first.
	Breaks []string
	Excuse Excuse
	// Symptom is the same for made inputs that fail alike.
	Symptom string
}

// An Excuse says why a failure in doubt is no evidence against the solution. It is then only a gap.
type Excuse int

const (
	NoExcuse      Excuse = iota
	TooCommon            // most made inputs fail, and those near the stored tests do not
	CalledIllegal        // by the user
)

// HasSameCause reports two suspects that say the same, or that break one rule in doubt.
func (f *Failure) HasSameCause(other *Failure) bool {
	if f.Doubts.Has(verdict.WrongRule) && other.Doubts.Has(verdict.WrongRule) {
		return f.Doubts.Likeliest() == other.Doubts.Likeliest()
	}
	return f.Kind == other.Kind && f.Where == other.Where && f.Symptom == other.Symptom &&
		(f.Symptom != "" || f.Doubts.String() == other.Doubts.String())
}

// Suspect returns one that no run has shown.
func Suspect(kind Kind, where string, doubt verdict.DoubtKind, why string) *Failure {
	decision := verdict.Decision{Verdict: kind.Verdict(), Doubts: verdict.Doubted(doubt, why)}
	return &Failure{Test: Test{Decision: decision}, Kind: kind, Where: where}
}

// A Kind is a verdict in lower case, or one of the constants.
type Kind string

const (
	Overflow  Kind = "overflow"
	Memory    Kind = "memory"
	Undefined Kind = "undefined"
	LostInput Kind = "lostinput" // a buffer was too small for it
	State     Kind = "state"     // one case changes the answer to another
	Unstable  Kind = "unstable"  // the output varies between runs
)

// KindOf returns the kind of a suspect that would be this verdict.
func KindOf(v verdict.Verdict) Kind { return Kind(strings.ToLower(string(v))) }

// Verdict is what a suspect of this kind counts as under --strict.
func (k Kind) Verdict() verdict.Verdict {
	switch k {
	case Overflow, LostInput, State, Unstable:
		return verdict.WA
	case Memory, Undefined:
		return verdict.RE
	}
	return verdict.Verdict(strings.ToUpper(string(k)))
}

// Checks counts the runs that looked for suspects after the tests.
type Checks struct {
	Runs     int64
	Suspects int
	Elapsed  time.Duration
	// LeftOut counts the inputs that a check had no time for.
	LeftOut int64
	// Failed says why the checked build ran on no input, or not to the end of some.
	Failed, Advice string
}

// A Cause is the line behind a crash.
type Cause struct{ Where, Source, What string }

// A Profile says where a test's time goes, in shares of 1.
type Profile struct {
	Test     string    `json:"test"`
	Lines    []HotLine `json:"lines"`
	Reading  float64   `json:"reading"`
	Writing  float64   `json:"writing"`
	Language lang.ID   `json:"-"`
}

// A HotLine is a line of the solution, and its share of the time.
type HotLine struct {
	Where  string  `json:"where"`
	Source string  `json:"source"`
	Share  float64 `json:"share"`
}
