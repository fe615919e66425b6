package meaning

import (
	"cmp"
	"slices"

	"example.com/judgekit/judge/internal/format/syntax"
)

// A resolver builds a model.
type resolver struct {
	*Model
	overall bool     // a bare "distinct" on a table is read as "distinct overall"
	unbound []func() // bind the counts, once all of a layout's names are known
}

// Unbounded is the mistake of a variable that lacks a bound.
type Unbounded struct {
	Mistake            *syntax.Error
	Name               string
	HasLower, HasUpper bool
}

func (u *Unbounded) Error() string { return u.Mistake.Error() }
func (u *Unbounded) Unwrap() error { return u.Mistake }

// Resolve returns the model of an input. With overall set, a bare "distinct" on a
// table holds of the whole table, and else of each row. An error is a *syntax.Error.
func Resolve(layout []syntax.Node, facts []*syntax.Fact, overall bool) (*Model, error) {
	m := &resolver{Model: new(Model), overall: overall}
	return m.Model, syntax.Catch(func() { m.addInput(layout, facts) })
}

// ResolveOutput returns the model of an output, which is read against an input of
// the same layout and facts. Its facts, the rules, never narrow the input.
func ResolveOutput(layout []syntax.Node, facts []*syntax.Fact,
	output *syntax.Output, rules []*syntax.Fact) (*Model, error) {
	m := &resolver{Model: new(Model)}
	return m.Model, syntax.Catch(func() {
		m.addInput(layout, facts)
		settled := len(m.Constraints)
		m.Output = m.addLayout(WholeOutput, cmp.Or(m.CaseLoop(), m.Root), output.Line, output.Body)
		m.addFacts(rules, m.Output)
		m.attachChecks(m.Constraints[settled:])
	})
}

// ResolveChecks returns a model that can only check an input. Its values need no bounds.
func ResolveChecks(layout []syntax.Node, facts []*syntax.Fact) (*Model, error) {
	m := &resolver{Model: new(Model)}
	return m.Model, syntax.Catch(func() {
		m.Root = m.addLayout(WholeInput, nil, firstLine(layout), layout)
		m.addFacts(facts, m.Root)
		m.attachChecks(m.Constraints)
	})
}

// ResolveLayout returns the model of a layout alone, in which any token fits a name.
func ResolveLayout(layout []syntax.Node) (*Model, error) {
	m := &resolver{Model: new(Model)}
	return m.Model, syntax.Catch(func() {
		m.Root = m.addLayout(WholeInput, nil, firstLine(layout), layout)
		for _, v := range m.Variables {
			if v.Kind == Integer {
				v.Kind = Untyped
			}
		}
	})
}

func (m *resolver) addInput(layout []syntax.Node, facts []*syntax.Fact) {
	m.Root = m.addLayout(WholeInput, nil, firstLine(layout), layout)
	m.addFacts(facts, m.Root)
	m.settleBounds()
}

func firstLine(layout []syntax.Node) *syntax.Line {
	switch n := layout[0].(type) {
	case *syntax.Loop:
		return n.Line
	case *syntax.Either:
		return n.Line
	}
	return layout[0].(*syntax.Row).Line
}

// attachChecks gives each constraint to the last of its variables to be read.
func (m *resolver) attachChecks(constraints []*Constraint) {
	for _, c := range constraints {
		if c.implied {
			continue
		}
		c.Last().Checks = append(c.Last().Checks, c)
		for _, b := range m.Blocks {
			if b.Uncounted && slices.Contains(c.Variables, b.Count.Variable) && c.Last().Block.Within(b) {
				c.Line.Fail("the number of rounds is not known until they end, so it cannot bound a value in them")
			}
		}
	}
}
