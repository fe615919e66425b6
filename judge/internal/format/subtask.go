package format

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A Subtask is a block of format.txt, and the narrower format that it makes.
type Subtask struct {
	*syntax.Subtask
	Format *Format
	// OwnTests are the official tests that earn its points, which Worth counts.
	OwnTests []int
	Worth    float64
}

// shareTests gives each official test to the narrowest subtask that names it, so that none counts twice.
func (f *Format) shareTests(file *syntax.File) {
	isTaken := map[int]bool{}
	for _, block := range slices.SortedStableFunc(slices.Values(file.Subtasks), func(a, b *syntax.Subtask) int {
		return len(a.Tests()) - len(b.Tests())
	}) {
		s := &f.Subtasks[slices.Index(file.Subtasks, block)]
		if s.OwnTests, s.Worth = s.Tests(), block.Worth(); s.Points == nil && s.OwnTests != nil {
			s.OwnTests = slices.DeleteFunc(s.OwnTests, func(number int) bool { return isTaken[number] })
			s.Worth = float64(len(s.OwnTests))
		}
		for _, number := range s.OwnTests {
			isTaken[number] = true
		}
	}
}

// Conditions returns its facts on one line.
func (s Subtask) Conditions() string {
	var texts []string
	for _, fact := range s.Facts {
		texts = append(texts, fact.Line.Text)
	}
	return strings.Join(texts, "; ")
}

// Assumptions returns those of its own lines.
func (s Subtask) Assumptions() []Assumption {
	return slices.DeleteFunc(s.Format.Assumptions(), func(a Assumption) bool { return !s.has(a.Line) })
}

func (s Subtask) has(line *syntax.Line) bool {
	return slices.ContainsFunc(s.Facts, func(fact *syntax.Fact) bool { return fact.Line == line })
}

func (f *Format) addSubtask(ctx context.Context, block *syntax.Subtask) (err error) {
	subtask := Subtask{Subtask: block}
	if subtask.Format, err = f.Narrowed(ctx, block.Facts); err == nil {
		err = f.requireWithin(subtask.Format)
	}
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		line, message := mistake.Line, mistake.Message
		if !subtask.has(line) {
			line, message = block.Line, fmt.Sprintf("on line %d, %s", line.Number, message)
		}
		return &syntax.Error{Line: line, Message: "no input can obey subtask " + block.Name + ": " + message}
	}
	f.Subtasks = append(f.Subtasks, subtask)
	return err
}

// requireWithin refuses a narrower format that lists a character, a word or a number which this one does not.
func (f *Format) requireWithin(narrow *Format) error {
	for _, v := range narrow.Input.Variables {
		wide := f.variable(v.Name)
		isWider := v.Kind != wide.Kind || strings.Trim(v.Alphabet, wide.Alphabet) != "" ||
			slices.ContainsFunc(v.Words, func(word string) bool { return !slices.Contains(wide.Words, word) }) ||
			wide.Numbers != nil &&
				slices.ContainsFunc(v.Numbers, func(n int64) bool { return !slices.Contains(wide.Numbers, n) })
		if v.Name != "" && v.Form != nil && v.Kind != meaning.Huge && wide.Kind != meaning.Huge && isWider {
			return &syntax.Error{Line: v.Form,
				Message: "the format does not allow all of these in " + v.Name + "; list only what it does"}
		}
	}
	return nil
}

// Narrowed returns the format with more facts. One that says what a name is made of replaces the format's own.
func (f *Format) Narrowed(ctx context.Context, more []*syntax.Fact) (*Format, error) {
	var listed []*syntax.Expr
	for _, fact := range more {
		for _, claim := range fact.Claims {
			if set, ok := claim.(*syntax.Set); ok {
				listed = append(listed, set.Subjects...)
			}
		}
	}
	narrow := &Format{
		Path: f.Path, Output: f.Output, Unconfirmed: slices.Clone(f.Unconfirmed), file: f.file, rules: f.rules,
	}
	for _, fact := range f.facts {
		narrow.facts = append(narrow.facts, withoutSets(fact, listed))
	}
	for _, fact := range more {
		if narrow.facts = append(narrow.facts, fact); fact.Line.Unconfirmed {
			narrow.Unconfirmed = append(narrow.Unconfirmed, fact.Line)
		}
	}
	err := settle(&narrow.facts, func() (err error) {
		narrow.Input, err = Resolve(ctx, f.file.Input, narrow.facts, false)
		return err
	})
	if err == nil && f.Output != nil {
		err = narrow.resolveOutput()
	}
	return narrow, err
}

// withoutSets returns a fact that no longer says what some names are made of.
func withoutSets(fact *syntax.Fact, names []*syntax.Expr) *syntax.Fact {
	left := &syntax.Fact{Line: fact.Line}
	for _, claim := range fact.Claims {
		if set, ok := claim.(*syntax.Set); ok {
			subjects := slices.DeleteFunc(slices.Clone(set.Subjects), func(subject *syntax.Expr) bool {
				return slices.ContainsFunc(names, func(name *syntax.Expr) bool { return name.Is(subject.Text) })
			})
			if claim = (&syntax.Set{Subjects: subjects, Items: set.Items}); len(subjects) == 0 {
				continue
			}
		}
		left.Claims = append(left.Claims, claim)
	}
	return left
}
