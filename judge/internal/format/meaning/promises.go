package meaning

import "example.com/judgekit/judge/internal/format/syntax"

// A Promise is a fact about all of a loop's rounds, which no one value can be checked against.
type Promise struct {
	// With a Second, the two are the ends of intervals that share no point. Otherwise each value of First stands Times
	// times, but for one that stands once where the count is odd.
	First, Second *Variable
	Times         int
	Line          *syntax.Line
}

// addPromise adds "l r are disjoint" or "a has each value twice".
func (m *resolver) addPromise(line *syntax.Line, claim *syntax.Property) {
	all := m.subjects(line, claim.Subjects...)
	p, loop := &Promise{First: all[0], Times: int(claim.N), Line: line}, all[0].Block
	for _, v := range all {
		requireSeries(line, v)
		requireKind(line, v, Integer, "a whole number")
	}
	switch {
	case claim.Kind == syntax.Disjoint && len(all) == 2 && all[1].Block == loop:
		p.Second = all[1]
		m.constrain(line, refer(p.First), syntax.AtMost, refer(p.Second))
	case claim.Kind == syntax.Disjoint:
		line.Fail("name the two ends of an interval, which one repeat reads, as in: l r are disjoint")
	case len(all) > 1:
		line.Fail("this is said of one list; give each its own line")
	case claim.Kind == syntax.Paired:
		m.constrain(line, Apply(syntax.Modulo, loop.Count, Number(2)), syntax.Equal, Number(1))
	default:
		m.constrain(line, Apply(syntax.Modulo, loop.Count, Number(claim.N)), syntax.Equal, Number(0))
	}
	loop.Promises = append(loop.Promises, p)
}

// addAcross adds "a, b are distinct together". The lists share one set of the values seen, which the first starts.
func (m *resolver) addAcross(line *syntax.Line, all []*Variable) {
	for i, v := range all {
		d := m.addDistinct(line, syntax.EachRow, v)
		if d.ID -= i; i > 0 {
			d.Scope.Scoped = d.Scope.Scoped[:len(d.Scope.Scoped)-1]
		}
		for _, earlier := range all[:i] {
			if earlier.ID > v.ID || earlier.Block.Parent != v.Block.Parent || v.HasText() != earlier.HasText() {
				line.Fail("%s and %s must be of one kind, in the layout's order, and within the same repeat",
					earlier.Name, v.Name)
			} else if earlier.Block == v.Block { // a value is not seen until its row ends
				m.addChain(line, syntax.Compare(syntax.Ref(earlier.Name), syntax.Unequal, syntax.Ref(v.Name)))
			}
		}
	}
}
