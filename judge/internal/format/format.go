// Package format loads format.txt, which says what a legal input is and what an
// output must be like. docs/format.md describes the language.
//
// Its parts are the packages below it: syntax (a tree, a parser and a printer),
// meaning (names and ranges), values (read, print, edit and repair), making, and
// search. None of them knows of folders or processes.
package format

import (
	"context"
	"errors"
	"slices"

	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A Format is a loaded format.txt. It is safe for use by several goroutines.
type Format struct {
	Path  string
	Input *meaning.Model
	// Output is nil if the file has no output: part.
	Output *meaning.Model
	// Unconfirmed lists the lines about the input that start with "?", used or not.
	Unconfirmed []*syntax.Line
	Subtasks    []Subtask

	file         *syntax.File
	facts, rules []*syntax.Fact // those in use, of the input and of the output
}

// Load reads the clean text of the file at path. A file with no layout, such as
// one of comments only, gives no format and no error.
func Load(ctx context.Context, path, text string) (*Format, error) {
	file, err := syntax.Parse(path, text)
	if err != nil {
		return nil, err
	}
	return Of(ctx, path, file)
}

// Of is Load, for a file that has been parsed or built.
func Of(ctx context.Context, path string, file *syntax.File) (f *Format, err error) {
	f = &Format{Path: path, file: file}
	isOutput := func(name *syntax.Expr) bool {
		return file.Output != nil && slices.Contains(syntax.NamesOf(file.Output.Body), name.Text) &&
			!slices.Contains(syntax.NamesOf(file.Input), name.Text)
	}
	for _, fact := range file.Facts {
		switch {
		case file.Input == nil && !fact.Line.Unconfirmed:
			return nil, &syntax.Error{Line: fact.Line, Message: noLayout}
		case slices.ContainsFunc(fact.Names(), isOutput):
			f.rules = append(f.rules, fact)
		case fact.Line.Unconfirmed:
			f.Unconfirmed = append(f.Unconfirmed, fact.Line)
			fallthrough
		default:
			f.facts = append(f.facts, fact)
		}
	}
	if file.Input == nil && file.Output != nil {
		return nil, &syntax.Error{Line: file.Output.Line, Message: noLayout}
	} else if file.Input == nil {
		return nil, nil
	}
	err = settle(&f.facts, func() (err error) {
		f.Input, err = Resolve(ctx, file.Input, f.facts, false)
		return err
	})
	if err == nil && file.Output != nil {
		err = settle(&f.rules, f.resolveOutput)
	}
	for i := 0; err == nil && i < len(file.Subtasks); i++ {
		err = f.addSubtask(ctx, file.Subtasks[i])
	}
	if err != nil {
		return nil, err
	}
	f.shareTests(file)
	return f, nil
}

const noLayout = "there is no layout; above the facts, write the input's lines as names, such as: n k"

// settle repeats a step until it works, each time leaving out an unconfirmed fact that is to blame.
func settle(facts *[]*syntax.Fact, step func() error) error {
	for {
		err := step()
		mistake, ok := errors.AsType[*syntax.Error](err)
		if !ok {
			return err
		}
		blamed := slices.IndexFunc(*facts, func(fact *syntax.Fact) bool {
			return fact.Line.Unconfirmed && (fact.Line == mistake.Line || fact.Line == mistake.Other)
		})
		if blamed < 0 {
			return err
		}
		*facts = slices.Delete(*facts, blamed, blamed+1)
	}
}

func (f *Format) resolveOutput() (err error) {
	f.Output, err = meaning.ResolveOutput(f.file.Input, f.facts, f.file.Output, f.rules)
	return err
}

// OutputWithout returns the output's model without some of its rules.
// Those that say what a value is made of always stay.
func (f *Format) OutputWithout(leaveOut func(*syntax.Line) bool) *meaning.Model {
	givesKind := func(claim syntax.Claim) bool {
		_, isSet := claim.(*syntax.Set)
		p, _ := claim.(*syntax.Property)
		return isSet || p != nil && (p.Kind == syntax.AnyText || p.Kind == syntax.Decimal || p.Kind == syntax.Decimals)
	}
	rules := slices.DeleteFunc(slices.Clone(f.rules), func(rule *syntax.Fact) bool {
		return leaveOut(rule.Line) && !slices.ContainsFunc(rule.Claims, givesKind)
	})
	if m, err := meaning.ResolveOutput(f.file.Input, f.facts, f.file.Output, rules); err == nil {
		return m
	}
	return f.Output
}

// InputWith returns the input's model without some of its lines, and with more facts. It is nil if they do not resolve.
func (f *Format) InputWith(without []*syntax.Line, more ...*syntax.Fact) *meaning.Model {
	facts := slices.DeleteFunc(slices.Clone(f.facts), func(fact *syntax.Fact) bool {
		return slices.Contains(without,
			fact.Line)
	})
	if m, err := meaning.Resolve(f.file.Input, append(facts, more...), false); err == nil {
		return m
	}
	return nil
}

// Resolve is meaning.Resolve, and also finds the contradictions that show only when the smallest input is made.
func Resolve(ctx context.Context, layout []syntax.Node, facts []*syntax.Fact, overall bool) (*meaning.Model, error) {
	m, err := meaning.Resolve(layout, facts, overall)
	if err == nil {
		_, _, err = making.Make(ctx, m, making.Request{Style: making.Min})
	}
	if errors.Is(err, making.ErrTooLarge) || errors.Is(err, making.ErrTooSlow) { // it can still check inputs
		return m, nil
	}
	return m, err
}

// Overall returns the input's model with its ambiguous facts read as "overall",
// or nil if the bounds leave no room for that at full size.
func (f *Format) Overall(ctx context.Context) *meaning.Model {
	strict, err := Resolve(ctx, f.file.Input, f.facts, true)
	largest := func(m *meaning.Model) int64 { return int64(making.Estimate(m, making.Request{Style: making.Max})) }
	if err != nil || !(meaning.Size{Value: largest(strict)}).IsNear(largest(f.Input)) {
		return nil
	}
	return strict
}
