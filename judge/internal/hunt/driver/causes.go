package driver

import (
	"fmt"
	"regexp"
	"slices"

	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/cache"
	"example.com/judgekit/judge/internal/run/referee"
)

var numbers = regexp.MustCompile(`-?(0x[0-9a-f]+|\d+)`)

// A Symptom tells failures apart, so that shrinking does not slide from one bug to another, and each is shown once.
type Symptom struct {
	isOfRule               bool // it breaks a rule in doubt
	verdict                verdict.Verdict
	exitCode               int
	where, signal, message string // of a crash; the message is without its numbers
}

func (h *Hunt) SymptomOf(o referee.Outcome) Symptom {
	s, program := Symptom{isOfRule: o.Doubts.Has(verdict.WrongRule), verdict: o.Verdict}, h.Solution.Program
	if o.Verdict == verdict.RE {
		s.exitCode, s.signal, s.where = o.Run.ExitCode, o.Run.Signal, program.CrashedAt(o.Run.Stderr)
		s.message = numbers.ReplaceAllString(verdict.CrashLine(o.Run, program.Source.Language), "")
	}
	return s
}

// Failures are those that a search has seen: any sure one, and for each symptom in doubt,
// the first on a small input and the first on a large one.
type Failures []referee.Outcome

// Note adds a failure to a list, and reports whether it is new there.
func (h *Hunt) Note(all *Failures, o referee.Outcome) bool {
	isNew := o.Convicts() || !slices.ContainsFunc(*all, func(other referee.Outcome) bool {
		return Editable(other.Case.From) == Editable(o.Case.From) && h.SymptomOf(other) == h.SymptomOf(o)
	})
	if isNew {
		*all = append(*all, o)
	}
	return isNew
}

const illegalCauses = "illegal"

// CauseOf is the same for failures that have one symptom, are in doubt for the same lines,
// and are both small or both large, while the solution is unchanged.
func (h *Hunt) CauseOf(failed referee.Outcome) string {
	return h.causeOf(failed, failed.Case.Input.Size() > LargestEdited)
}

func (h *Hunt) causeOf(failed referee.Outcome, isLarge bool) string {
	parts := []string{string(h.Solution.Key), fmt.Sprint(h.SymptomOf(failed), isLarge)}
	for _, line := range failed.Doubts.OfInput().Lines() {
		parts = append(parts, line.Text)
	}
	return string(cache.KeyOf(parts...))
}

// CallIllegal records that the user has called a failure's input illegal.
func (h *Hunt) CallIllegal(failed referee.Outcome) {
	h.Referee.Remember(illegalCauses, append(h.Referee.Recall(illegalCauses), failed.Case.Input.Hash(), h.CauseOf(failed)))
}

// WasCalledIllegal reports a failure in doubt on such an input, or with the same cause.
func (h *Hunt) WasCalledIllegal(failed referee.Outcome) bool {
	known := h.Referee.Recall(illegalCauses)
	return failed.Doubts.OfInput() != nil &&
		(slices.Contains(known, failed.Case.Input.Hash()) || slices.Contains(known, h.CauseOf(failed)))
}

// IsTooSlow reports a TLE on a large input that may well be legal. Each other large input would cost a time limit to
// say the same.
func (h *Hunt) IsTooSlow(o referee.Outcome) bool {
	return o.Verdict == verdict.TLE && !Editable(o.Case.From) && !o.Doubts.Has(verdict.UnusualTest) && !h.WasCalledIllegal(o)
}
