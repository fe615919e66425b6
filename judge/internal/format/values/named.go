package values

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A Named is a value, a list or a line of an input, under the names that the layout has for it.
type Named struct {
	Names  string // "" for a further line of the same repeat
	Tokens []string
	Shape  Shape
	IsRow  bool // of a repeat
	// An edge has its graph, and the count of that graph's vertices.
	Graph    *meaning.Graph
	Vertices int64
}

// A Shape says what a part stands for in a picture. An edge, an interval or a point starts with its two numbers.
type Shape int

const (
	Plain Shape = iota
	OfVertices
	Edge
	Interval
	Point
)

// shapeOf goes by the facts about a loop's first two values, or by their names.
func shapeOf(m *meaning.Model, loop *meaning.Block) Shape {
	all := loop.Variables
	isPair := loop.Kind == meaning.Repeat && len(all) > 1 && all[0].Kind == meaning.Integer &&
		all[1].Kind == meaning.Integer &&
		all[0].Block == loop && all[1].Block == loop && all[0].Line == all[1].Line
	switch {
	case isPair && loop.Graphs != nil && loop.Graphs[0].From == all[0]:
		return Edge
	case isPair && strings.EqualFold(all[0].Name+all[1].Name, "xy"):
		return Point
	case isPair && slices.ContainsFunc(all[1].Checks, func(c *meaning.Constraint) bool {
		other, relation, ok := c.Isolate(all[1])
		return ok && other.Variable == all[0] && relation&syntax.Less == 0
	}):
		return Interval
	case loop.IsSeries() && loop.Count != nil && slices.ContainsFunc(m.Variables, func(v *meaning.Variable) bool {
		graphs := v.Block.Loop.Graphs
		return graphs != nil && v.Block.Loop != loop && graphs[0].Vertices.Variable == loop.Count.Variable
	}):
		return OfVertices
	}
	return Plain
}

// Named lists an input's parts in order, as a person would want to see them.
func (in Input) Named() (all []Named) {
	text := in.Text()
	lines, names, line := strings.Split(string(text), "\n"), map[*meaning.Block][]string{}, -1
	for _, v := range in.Model.Variables {
		if v.Name != "" && v.Block.Kind != meaning.Branch {
			names[v.Block.Loop] = append(names[v.Block.Loop], v.Name)
		}
	}
	var last *meaning.Block
	latest := map[*meaning.Variable]int64{}
	ReadPrefix(in.Model, text, func(v *meaning.Variable, token []byte, sofar Prefix) bool {
		switch loop := v.Block.Loop; {
		case !loop.IsSeries() && loop == last && line == sofar.Lines && v.Name != "":
			all[len(all)-1].Names += " " + v.Name
			fallthrough
		case loop.Kind == meaning.List && loop.Parent.Loop.Kind != meaning.Repeat && loop == last &&
			line == sofar.Lines:
			all[len(all)-1].Tokens = append(all[len(all)-1].Tokens, string(token))
		case loop.Kind != meaning.Repeat && (loop.Kind != meaning.List || loop.Parent.Loop.Kind != meaning.Repeat):
			all, last = append(all, Named{Names: v.Name, Tokens: []string{string(token)},
				Shape: shapeOf(in.Model, loop)}), loop
		case line != sofar.Lines: // a repeated line stays whole
			named := Named{Tokens: strings.Fields(lines[sofar.Lines]), Shape: shapeOf(in.Model, loop), IsRow: true}
			if loop != last {
				named.Names = strings.Join(names[loop], " ")
			}
			if named.Shape == Edge {
				named.Graph, named.Vertices = loop.Graphs[0], latest[loop.Graphs[0].Vertices.Variable]
			}
			all, last = append(all, named), loop
		}
		line = sofar.Lines
		latest[v], _ = strconv.ParseInt(string(token), 10, 64)
		return true
	})
	return all
}

// Largest returns how far from zero the input's numbers go, and the length of its longest text.
func (in Input) Largest() (value, length int64) {
	in.Rewrite(func(v *meaning.Variable, c *Column) {
		for row, n := range c.Numbers {
			switch {
			case n == Unset:
			case v.Kind == meaning.Integer:
				value = max(value, n, -n)
			case v.Kind == meaning.Text:
				length = max(length, n)
			case v.IsWide():
				wide, _ := strconv.ParseFloat(c.Texts[row], 64)
				value = max(value, int64(min(math.Abs(wide), 1e18)))
			}
		}
	})
	return value, length
}
