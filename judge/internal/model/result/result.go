// Package result holds what the judge found, for reporters to print. Each verb
// has its own type of outcome, from which the verdict is derived.
package result

import (
	"cmp"
	"errors"
	"slices"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/verdict"
)

// A Listener receives one problem's results after another's, as they come.
type Listener interface {
	// Begin is given the names of the tests or checks to come.
	Begin(header Header, outcome Outcome, names []string)
	Test(Test)
	Check(Check)
	// Restart says why the tests that have been shown are run again.
	Restart(why string)
	// Progress replaces a passing line of status; "" clears it.
	Progress(string)
}

// A Reporter is also told of each problem's end.
type Reporter interface {
	Listener
	End(Problem)
}

// A Header says what is judged, and under which limits. A problem that could
// not be read has only Dir.
type Header struct {
	Dir, Solution, Site string
	Limits, Stated      units.Limits
	Subtask             string // if the run is held to one
	// NamedAsFile says that the command named the solution in place of its folder.
	NamedAsFile bool
	// Unwritten says that the solution is still a skeleton.
	Unwritten bool
	// IsEditable says that edits of it can be suggested, and IsDebuggable that judge debug can run it.
	IsEditable, IsDebuggable bool
	// Library lists the folders in which its headers and modules are sought.
	Library []string
}

// A Problem is one verb's work on one folder.
type Problem struct {
	Header  Header
	Outcome Outcome // as far as the work went; nil if it did not begin
	Err     error   // what ended it early
}

// An Outcome is a *Judged, *Verified, *Vetted, *Asked, *Ran or *Exported.
type Outcome interface {
	Verdict() verdict.Verdict
	remarks() Remarks
}

// Remarks are what an outcome says beside its verdict.
type Remarks struct {
	Warnings, Notes []string
	InDoubt         []string // quotes the format's ? lines
}

func (r Remarks) remarks() Remarks { return r }

// Remarks returns the outcome's, if there is one.
func (p Problem) Remarks() Remarks {
	if p.Outcome == nil {
		return Remarks{}
	}
	return p.Outcome.remarks()
}

// Verdict derives the problem's.
func (p Problem) Verdict() verdict.Verdict {
	switch {
	case p.CompilerOutput() != "":
		return verdict.CE
	case p.Err != nil:
		return verdict.Error
	}
	return p.Outcome.Verdict()
}

// CompilerOutput says why the solution does not compile, or is "".
func (p Problem) CompilerOutput() string {
	if failed, ok := errors.AsType[*lang.CompileError](p.Err); ok {
		return cmp.Or(failed.Output, "the compiler failed, and said nothing")
	}
	return ""
}

// Judged returns the runs of the solution, which are none for most verbs.
func (p Problem) Judged() *Judged {
	switch outcome := p.Outcome.(type) {
	case *Judged:
		return outcome
	case *Exported:
		return &outcome.Trial
	}
	return new(Judged)
}

// Sources lists the files that the solution is made of, even if it does not compile.
func (p Problem) Sources() []string {
	if failed, ok := errors.AsType[*lang.CompileError](p.Err); ok {
		return failed.Files
	}
	return p.Judged().Sources
}

// Findings returns what vet found, for judge vet or to explain a failure.
func (p Problem) Findings() []Finding {
	if vetted, ok := p.Outcome.(*Vetted); ok {
		return vetted.Findings
	}
	return p.Judged().Findings
}

// Verified is the outcome of judge verify.
type Verified struct {
	Remarks
	Checks []Check
}

// A Check is one thing that must be true of a problem's tests.
type Check struct {
	Name, Reason string
	Holds        bool
	Diff         *compare.Diff
}

// Broken returns the checks that do not hold.
func (v *Verified) Broken() []Check {
	return slices.DeleteFunc(slices.Clone(v.Checks), func(check Check) bool { return check.Holds })
}

func (v *Verified) Verdict() verdict.Verdict {
	return passOrFail(len(v.Checks) > 0, len(v.Broken()) > 0)
}

// Vetted is the outcome of judge vet.
type Vetted struct {
	Remarks
	Skipped  bool // its language has no rules
	Findings []Finding
}

func (v *Vetted) Verdict() verdict.Verdict {
	return passOrFail(!v.Skipped, slices.ContainsFunc(v.Findings, func(f Finding) bool { return f.Severity == Error }))
}

func passOrFail(checked, failed bool) verdict.Verdict {
	switch {
	case failed:
		return verdict.WA
	case checked:
		return verdict.AC
	}
	return verdict.Unchecked
}

// Ran is the outcome of judge run.
type Ran struct {
	Remarks
	Test   Test
	Python lang.Interpreter
}

func (r *Ran) Verdict() verdict.Verdict { return r.Test.Verdict }

// Exported is the outcome of judge export.
type Exported struct {
	IsForSite bool // the problem chose the language, and no flag did
	Remarks
	Language *lang.Language
	Text     []byte
	Sources  []string // the files that it was made from
	// Trial is how the text did under the site's rules, and on the tests if it is a translation.
	Trial Judged
	// Translated says that it is in another language, and Dropped lists the user's flags, which it was built without.
	Translated bool
	Dropped    []string
	// HasChoice says that the site has both CPython and PyPy.
	HasChoice bool
}

func (e *Exported) Verdict() verdict.Verdict { return e.Trial.Verdict() }
