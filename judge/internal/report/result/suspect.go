package result

import (
	"strings"

	"example.com/judgekit/judge/internal/verdict"
)

// A Suspect is a failure that may not be one: it rests on a guess, or the site
// might let it pass.
type Suspect struct {
	Kind   Kind
	Where  string // such as "main.go:17", if a line is to blame
	Reason string // why it is in doubt
	Test   *Test  // the run that showed it, with its evidence, if one did
}

// A Kind is a verdict in lower case, or one of the constants.
type Kind string

// Unstable is output that varies between runs.
const Unstable Kind = "unstable"

// KindOf returns the kind of a suspect that would be this verdict.
func KindOf(v verdict.Verdict) Kind { return Kind(strings.ToLower(string(v))) }

// Verdict is what a suspect of this kind counts as under --strict.
func (k Kind) Verdict() verdict.Verdict {
	if k == Unstable {
		return verdict.WA
	}
	return verdict.Verdict(strings.ToUpper(string(k)))
}
