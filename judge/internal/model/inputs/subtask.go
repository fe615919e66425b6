package inputs

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"sync"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/suggest"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/verdict"
)

// Subtasks returns the format's.
func (s *Source) Subtasks() []format.Subtask {
	if s.Format == nil {
		return nil
	}
	return s.Format.Subtasks
}

// Within returns a source of one subtask's inputs. They are weighed as inputs of the whole problem.
func (s *Source) Within(ctx context.Context, subtask format.Subtask) *Source {
	return s.making(ctx, subtask.Format)
}

// making returns the source with its inputs made from a narrower format.
func (s *Source) making(ctx context.Context, narrow *format.Format) *Source {
	copied, known := *s, s.survey()
	isOverall := known.model != s.Format.Input
	if known.model = narrow.Input; isOverall {
		known.model = cmp.Or(narrow.Overall(ctx), narrow.Input)
	}
	copied.Format, copied.Generator, copied.survey = narrow, nil, func() survey { return known }
	copied.kept = sync.OnceValue(func() *meaning.Model { return copied.keepingModel(ctx, s.invariants()) })
	return &copied
}

// HoldTo makes a subtask the whole problem. The stored tests outside it are left out.
func (s *Source) HoldTo(ctx context.Context, name string) error {
	var names []string
	for _, subtask := range s.Subtasks() {
		if names = append(names, subtask.Name); !strings.EqualFold(subtask.Name, name) {
			continue
		}
		if s.HasOutputRules() {
			s.outputRules() // every stored answer may disprove a rule, also one that is left out
		}
		narrow, tests := s.Within(ctx, subtask), slices.Clone(s.problem.Tests)
		known := narrow.survey()
		known.assumptions = slices.Concat(known.assumptions, subtask.Assumptions())
		s.HeldTo, s.unread, s.named = subtask.Name, subtask.Assumptions(), map[string]bool{}
		for _, test := range tests {
			origin, _ := os.ReadFile(strings.TrimSuffix(test.Input, ".in") + problem.OriginSuffix)
			s.named[test.Name] = s.Names(subtask, test.Name) || string(origin) == AskedIn(subtask.Name)
		}
		s.problem.Tests = slices.DeleteFunc(tests, func(test problem.Test) bool {
			text, err := textfile.Load(test.Input, s.scratch)
			return !s.named[test.Name] && (err != nil || !s.Holds(subtask, test.Name, text))
		})
		s.Format, s.Generator, s.survey = narrow.Format, nil, func() survey { return known }
		return nil
	}
	if names == nil {
		return fmt.Errorf(
			"%s: --subtask needs subtask blocks in %s; add a line such as \"subtask small:\" after the facts",
			s.problem.Dir, problem.FormatName)
	}
	return fmt.Errorf("%s has no subtask %q; %s", s.Format.Path, name, suggest.Hint(name, names))
}

// AskedIn is the origin of a test that the user has answered as one of a subtask's.
func AskedIn(subtask string) string { return "asked in subtask " + subtask + "\n" }

func (s *Source) subtaskDoubts() (all verdict.Doubts) {
	for _, assumption := range s.unread {
		all = append(all, unread(assumption.Line))
	}
	return all
}

// Names reports a subtask that names a stored test, by its number or in problem.toml.
func (s *Source) Names(subtask format.Subtask, test string) bool {
	return slices.Contains(subtask.Tests(), problem.Test{Name: test}.Number()) ||
		slices.ContainsFunc(s.problem.Config.Subtasks, func(each problem.Subtask) bool {
			return each.Name == subtask.Name && each.Covers(test)
		})
}

// Holds reports whether an input lies in a subtask. A stored test goes by the subtasks that name it, if any does.
func (s *Source) Holds(subtask format.Subtask, test string, text blob.Blob) bool {
	if slices.ContainsFunc(s.Subtasks(), func(each format.Subtask) bool { return s.Names(each, test) }) {
		return s.Names(subtask, test)
	}
	return subtask.Facts == nil || reads(subtask.Format.Input, text)
}

// The subtask by this name has the official tests that no other names.
const rest = "rest"

// Scored returns the subtasks that have stored tests: those of problem.toml, and those of the format whose
// official tests have all been imported. The other official tests then count too, but for the samples.
func (s *Source) Scored() []problem.Subtask {
	all, byNumber := slices.Clone(s.problem.Config.Subtasks), map[int]string{}
	for _, test := range s.problem.Tests {
		byNumber[test.Number()] = test.Name
	}
	others, firstNamed := maps.Clone(byNumber), math.MaxInt
	for _, subtask := range s.Subtasks() {
		scored := problem.Subtask{Name: subtask.Name, Points: subtask.Worth, Each: true}
		for _, number := range subtask.OwnTests {
			scored.Tests, firstNamed = append(scored.Tests, byNumber[number]), min(firstNamed, number)
			delete(others, number)
		}
		if subtask.Tests() != nil && !slices.Contains(scored.Tests, "") &&
			!slices.ContainsFunc(all, func(other problem.Subtask) bool { return other.Name == subtask.Name }) {
			all = append(all, scored)
		}
	}
	maps.DeleteFunc(others, func(number int, name string) bool {
		return number <= 1 ||
			number < firstNamed && s.isSample(name)
	})
	if len(others) > 0 && len(all) > 0 && s.problem.Config.Subtasks == nil {
		all = append(all, problem.Subtask{Name: rest, Points: float64(len(others)),
			Tests: slices.Collect(maps.Values(others)), Each: true})
	}
	return all
}

// isSample reports a test whose input is a sample's too.
func (s *Source) isSample(name string) bool {
	named, _ := s.problem.TestNamed(name)
	own := s.textOf(named)
	return slices.ContainsFunc(s.problem.Tests, func(test problem.Test) bool {
		return strings.HasPrefix(test.Name, problem.Placeholder) && compare.Identical(s.textOf(test), own)
	})
}

// IsScored reports that every subtask has its tests, so that the score is known and needs no forecast.
func (s *Source) IsScored() bool {
	scored := s.Scored()
	return !slices.ContainsFunc(s.Subtasks(), func(subtask format.Subtask) bool {
		return !slices.ContainsFunc(scored, func(each problem.Subtask) bool { return each.Name == subtask.Name }) &&
			(subtask.Name != rest || scored == nil)
	})
}

// SubtaskComplaint says how a stored test breaks the facts of a subtask that names it, or is "".
func (s *Source) SubtaskComplaint(input Input) string {
	for _, subtask := range s.Subtasks() {
		if !s.Names(subtask, input.Test.Name) {
			continue
		} else if _, err := read(subtask.Format.Input, input.Text); err != nil {
			return fmt.Sprintf("subtask %s refuses it: %v", subtask.Name, err)
		}
	}
	return ""
}
