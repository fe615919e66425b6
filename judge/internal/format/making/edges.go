package making

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"sort"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/interval"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
)

// An edge is a named input at the format's extremes.
type edge struct {
	name  string
	style *style
}

// The names of the styles that other packages ask for.
const (
	Small       = "small"
	Max         = "max" // the same as MaxRandom
	Min         = "min"
	MaxRandom   = "max-random"
	MaxGreatest = "max-greatest"
	ManyCases   = "many-cases"
)

// Where many cases have no sum to bound them, they are held to this size.
const manyCasesSize = 8 * units.MB

// Edges names the edge tests, the likeliest to fail first. Each is a Request's Style.
func Edges(m *meaning.Model) (names []string) {
	for _, e := range edgesOf(m) {
		names = append(names, e.name)
	}
	return names
}

// IsPlain reports a style that asks for a size or a shape, and for no pattern among the values but the greatest.
func IsPlain(m *meaning.Model, name string) bool {
	return name == Small || name == "" || name == Min || name == Max || name == MaxGreatest ||
		slices.ContainsFunc(edgesOf(m), func(e edge) bool {
			return e.name == name &&
				(e.style.pattern == uniform || e.style.shape != bushy)
		})
}

func sizeOf(m *meaning.Model, s *style) units.Size {
	b := newMaker(context.Background(), m, rand.New(rand.NewPCG(0, 0)), s)
	b.prepare(0, nil)
	return b.estimateWhole()
}

func edgesOf(m *meaning.Model) []edge {
	sides := competingSizes(m)
	base := style{large: true, sizes: map[*meaning.Variable]*meaning.Expr{}, limits: balanced(m, sides)}
	var caseCount *meaning.Variable
	if loop := m.CaseLoop(); loop != nil {
		if caseCount, _ = loop.Count.Shifted(); caseCount != nil {
			base.sizes[caseCount] = meaning.Number(1)
		}
	}
	all := []edge{{Min, &style{smallest: true, pattern: least}}}
	add := func(name string, p pattern, applies bool) *style {
		s := base
		s.pattern, s.sizes, s.limits = p, maps.Clone(base.sizes), maps.Clone(base.limits)
		if applies && !slices.ContainsFunc(all, func(e edge) bool { return e.name == name }) {
			all = append(all, edge{name, &s})
		}
		return &s
	}
	has := func(is func(*meaning.Variable) bool) bool {
		return slices.ContainsFunc(m.Variables, func(v *meaning.Variable) bool {
			return v.Kind != meaning.Hidden &&
				!slices.ContainsFunc(m.Graphs, func(g *meaning.Graph) bool { return g.From == v || g.To == v }) && is(v)
		})
	}
	hasValues := has(func(v *meaning.Variable) bool { return v.Depth == 0 || v.Kind == meaning.Text })
	hasLists := has(func(v *meaning.Variable) bool {
		return v.Block.Loop.IsSeries() && v.Depth == 0 || v.Kind == meaning.Text
	})

	add(MaxRandom, uniform, true)
	heaviest := add(MaxGreatest, greatest, hasValues)
	if caseCount != nil && caseCount.Bounds.Hi > 1 {
		many := add(ManyCases, uniform, true)
		many.sizes[caseCount], many.limits = meaning.Number(interval.Infinity), map[*meaning.Variable]interval.Range{}
		for most := int64(1 << 30); most > 0 && sizeOf(m, many) > manyCasesSize; most /= 2 {
			for _, v := range m.Variables {
				if v.Depth > 0 && v != caseCount {
					many.limits[v] = interval.Of(v.Bounds.Lo, max(v.Bounds.Lo, most))
				}
			}
		}
		full := min(caseCount.Bounds.Hi, int64(manyCasesSize/max(1, sizeOf(m, add("", uniform, false)))))
		for _, s := range m.Sums {
			if s.Scope == m.Root && s.Terms.Hi > 0 {
				full = min(full, s.Check.Right.Eval(m.AllBounds()).Hi/s.Terms.Hi)
			}
		}
		heaviest.sizes[caseCount] = meaning.Number(max(full, 1))
		add("full-cases", uniform, full > 1 && full < caseCount.Bounds.Hi).sizes[caseCount] = meaning.Number(full)
	}
	for _, g := range m.Graphs {
		edgeCount, _ := g.From.Block.Count.Shifted()
		free := !g.Tree && edgeCount != nil && g.Vertices.Mentions(edgeCount) == 0
		for _, each := range []edge{{"max-path", &style{shape: path, pattern: greatest}},
			{"max-star", &style{shape: star}}, {"max-binary", &style{shape: binary}}} {
			s := add(each.name, each.style.pattern, g.Tree || each.style.shape != binary)
			s.shape = each.style.shape
			if free {
				s.sizes[edgeCount] = meaning.Apply(syntax.Subtract, g.Vertices, meaning.Number(1))
			}
		}
		if vertices, _ := g.Vertices.Shifted(); free && vertices != nil {
			add("max-sparse", uniform, !g.Connected).sizes[edgeCount] = meaning.Number(0)
			// The fewest vertices that can have the most edges, and never a toy graph.
			dense, most := add("max-dense", uniform, true), interval.Point(edgeCount.Bounds.Hi)
			dense.limits = map[*meaning.Variable]interval.Range{edgeCount: most}
			fewest := int64(sort.Search(1<<16, func(n int) bool { return int64(n)*int64(n-1)/2 >= most.Hi }))
			dense.sizes[vertices] = meaning.Number(fewest)
		}
	}
	for _, v := range sides {
		add("max-"+v.Name, uniform, true).limits = map[*meaning.Variable]interval.Range{v: interval.Point(v.Bounds.Hi)}
	}
	for _, v := range m.Variables {
		// Under a sum, one length can be at its bound only if there are few others.
		if loop := v.Block.Loop; v.Depth > 0 && len(v.Sums) > 0 && loop.IsSeries() {
			if count, _ := loop.Count.Shifted(); count != nil {
				add("max-"+v.Name, uniform, true).sizes[count] = meaning.Number(1)
			}
		}
	}
	add("max-equal", allEqual, hasLists)
	add("max-sorted", ascending, hasLists)
	add("max-reversed", descending, hasLists)
	add("max-least", least, hasValues)
	add("max-wide", wide, has(func(v *meaning.Variable) bool {
		return v.Block.Loop.IsSeries() && v.Varies && len(v.Sums) == 0 && v.Depth == 0
	}))
	add("max-alternating", alternating, hasLists && len(m.Graphs) == 0)
	return all
}

// competingSizes returns the variables that cannot all be greatest at once, as under h*w <= 10^6.
func competingSizes(m *meaning.Model) (sides []*meaning.Variable) {
	for _, c := range m.Constraints {
		smaller, larger := c.Left, c.Right
		if c.Relation&syntax.Less == 0 {
			smaller, larger = larger, smaller
		}
		competing := slices.DeleteFunc(meaning.VariablesOf(smaller), func(v *meaning.Variable) bool {
			return v.Kind == meaning.Hidden || v.IsWide() || v.Block.Loop.IsSeries()
		})
		if c.Relation != syntax.Unequal && len(competing) > 1 &&
			smaller.Eval(m.AllBounds()).Hi > larger.Eval(m.AllBounds()).Hi {
			for _, v := range competing {
				if !slices.Contains(sides, v) {
					sides = append(sides, v)
				}
			}
		}
	}
	return sides
}

// balanced returns limits under which competing sizes are as near to equal as they can be.
func balanced(m *meaning.Model, sides []*meaning.Variable) map[*meaning.Variable]interval.Range {
	limits := map[*meaning.Variable]interval.Range{}
	fits := func(floor int64) bool {
		known := m.AllBounds()
		for _, v := range sides {
			known[v.ID].Lo = v.Bounds.Clamp(floor)
			limits[v] = known[v.ID]
		}
		return !slices.ContainsFunc(sides, func(v *meaning.Variable) bool {
			return meaning.Propagate(known, meaning.Unguarded(v.Related), 8) != nil
		})
	}
	floor := int64(0)
	for step := int64(1) << 61; step > 0 && len(sides) > 0; step /= 2 {
		if fits(floor + step) {
			floor += step
		}
	}
	if !fits(floor) {
		clear(limits)
	}
	return limits
}

// Estimate returns about how many bytes a request's input takes, or 0 if it names no style.
func Estimate(m *meaning.Model, request Request) units.Size {
	s, err := styleOf(m, request)
	if err != nil {
		return 0
	}
	return sizeOf(m, s)
}
