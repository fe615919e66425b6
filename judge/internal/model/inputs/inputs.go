// Package inputs makes, validates and shrinks a problem's inputs, by format.txt
// or by the programs gen/ and validate/. It runs nothing itself.
package inputs

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/values"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/verdict"
)

// A Kind says why an input is run, which decides who answers it.
type Kind int

const (
	Untold Kind = iota // nobody answers it
	Stored
	Recipe // a [[generate]] test
	Edge   // at the format's extremes
	Small  // one of a stress run's
	Given  // a file of the user's, to be shrunk
)

// An Input is a text, and where it came from.
type Input struct {
	Kind Kind
	Text blob.Blob
	// Name is an edge test's, or says what a made input is like.
	Name string
	// Doubts say why the input may not be legal. A failure on it is then only a suspect.
	Doubts verdict.Doubts
	Test   problem.Test // set for the kinds Stored and Recipe
	Sizes  []meaning.Size

	Mix *making.Mix // makes it at other sizes, if it is set

	Seed        int64
	ByGenerator bool // gen/ made it
	Shrunk      bool // the seed gave the input that this one was shrunk from
	Guided      bool // a search made it, so no seed gives it
	// Scale is set on a format's small input, which may still be too much for a brute force.
	Scale making.Scale
	// Audit is set where a worker made the text. It reports whether the real generator agrees.
	Audit func(context.Context) (bool, error)
}

// A Generator is gen/.
type Generator interface {
	// TakesMax reports that it makes a large input for the arguments SEED max.
	TakesMax() bool
	// Make returns what it prints for a recipe's arguments.
	Make(ctx context.Context, arguments []string) (blob.Blob, error)
	// Small returns the inputs of up to count seeds in a row, and at least one.
	Small(ctx context.Context, seed, count int64) ([]Input, error)
	// Shrink works as Source.Shrink does. If onlyDraws is set, it does not fall back to trying other seeds.
	Shrink(ctx context.Context, from Input, onlyDraws bool, fails func(Input) bool) (note string)
}

// A Validator is validate/.
type Validator interface {
	// Complaint returns what is wrong with an input, or "".
	Complaint(ctx context.Context, input Input) (string, error)
	// Allows is a quicker way to learn only whether there is a complaint.
	Allows(ctx context.Context, input Input) (bool, error)
}

// A Source has a problem's inputs. Where gen/ or validate/ exists, the format leaves its job to it.
type Source struct {
	// Each of these is nil if the problem lacks it.
	Format    *format.Format
	Generator Generator
	Validator Validator
	// Tables are those of the solution's hash tables, once a trap needs them.
	Tables []making.Table
	// HeldTo names the subtask that stands for the whole problem, if one does.
	HeldTo string

	problem *problem.Problem
	// unread are the lines of that subtask that no input can be held to. A test is in it only if named says so.
	unread      []format.Assumption
	named       map[string]bool
	scratch     string
	survey      func() survey
	outputRules func() outputRules
	// whole is the format of the whole problem, of which the invariants are found. kept is Format's model with them.
	whole      *format.Format
	invariants func() []format.Invariant
	kept       func() *meaning.Model
}

// Open reads a problem's format.txt, if it has one. Large texts go to the folder scratch.
func Open(ctx context.Context, p *problem.Problem, scratch string) (*Source, error) {
	s := &Source{problem: p, scratch: scratch}
	return s, s.Reload(ctx)
}

// Reload reads format.txt and the stored tests again.
func (s *Source) Reload(ctx context.Context) error {
	p := s.problem
	s.survey = sync.OnceValue(func() survey { return s.surveyTests(ctx) })
	s.invariants = sync.OnceValue(s.findInvariants)
	s.kept = sync.OnceValue(func() *meaning.Model { return s.keepingModel(ctx, s.invariants()) })
	s.outputRules = sync.OnceValue(s.surveyAnswers)
	if p.Format == "" {
		return nil
	}
	text, err := textfile.Read(p.Format)
	if err == nil {
		s.Format, err = format.Load(ctx, p.Format, string(text))
	}
	if s.whole = s.Format; s.Format != nil {
		s.skipRejected()
	}
	if err == nil && s.HeldTo != "" {
		err = s.HoldTo(ctx, s.HeldTo)
	}
	return err
}

// MakerName names what makes small inputs, or is "" if nothing does.
func (s *Source) MakerName() string { return s.nameOf(problem.Gen, s.Generator != nil) }

// ValidatorName names what validates inputs, or is "" if nothing does.
func (s *Source) ValidatorName() string { return s.nameOf(problem.Validate, s.Validator != nil) }

func (s *Source) nameOf(role problem.Role, exists bool) string {
	switch {
	case exists:
		return string(role) + "/"
	case s.Format != nil:
		return problem.FormatName
	}
	return ""
}

// HasOwnLarge reports a gen/ that makes the large tests too.
func (s *Source) HasOwnLarge() bool { return s.Generator != nil && s.Generator.TakesMax() }

// OnlyGenerates reports that the format's inputs are not used, as nothing holds them to the promise that gen/ keeps.
func (s *Source) OnlyGenerates() bool { return s.HasOwnLarge() && s.Validator == nil }

// ownLarge starts the name of a large test of gen/'s. Its seed follows.
const ownLarge = "max-random-"

// Edges names the edge tests.
func (s *Source) Edges() (names []string) {
	if s.Format != nil && !s.OnlyGenerates() {
		if names = making.Edges(s.Format.Input); s.kept() != s.survey().model {
			names = append(names, making.Min+anySuffix, making.Max+anySuffix)
		}
	}
	if s.HasOwnLarge() {
		names = append(names, ownLarge+"2", ownLarge+"3", ownLarge+"4")
	}
	return names
}

// Traps names all those that the format allows.
func (s *Source) Traps() []string {
	if s.Format == nil || s.OnlyGenerates() {
		return nil
	}
	return making.Traps(s.Format.Input)
}

// Cases takes apart an input of several independent cases, or returns nil.
func (s *Source) Cases(input blob.Blob) *values.Cases {
	if !s.HasCases() {
		return nil
	}
	parsed, err := read(s.Format.Input, input)
	if err != nil {
		return nil
	}
	return parsed.Cases()
}

// HasCases reports a format whose inputs hold independent cases.
func (s *Source) HasCases() bool { return s.Format != nil && s.Format.Input.CaseLoop() != nil }

// Validate returns what is wrong with an input, or "".
func (s *Source) Validate(ctx context.Context, input Input) (complaint string, err error) {
	if s.Validator != nil {
		return s.Validator.Complaint(ctx, input)
	} else if s.Format == nil {
		return "", nil
	}
	m := s.Format.Input
	if input.ByGenerator {
		m = s.Format.Unguessed()
	}
	_, err = read(m, input.Text)
	// A generator may break its lines as it likes, and outranks a guess, or a format that rejects a stored test.
	violation, _ := errors.AsType[*values.Violation](err)
	if err == nil || input.ByGenerator && (violation == nil || violation.OfLayout || s.survey().rejected != "") {
		return "", nil
	}
	return err.Error(), nil
}

// read returns an input's values, or why the model does not take it.
func read(m *meaning.Model, text blob.Blob) (values.Input, error) {
	if units.Size(text.Size()) > values.Largest {
		return values.Input{}, fmt.Errorf("it is larger than the %v that a format can read", values.Largest)
	}
	parsed, violation := values.Read(m, text.All())
	if violation != nil {
		return parsed, violation
	}
	return parsed, nil
}
