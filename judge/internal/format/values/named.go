package values

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/format/meaning"
)

// A Named is a value, a list or a line of an input, under the names that the layout has for it.
type Named struct {
	Names  string // "" for a further line of the same repeat
	Tokens []string
	// Tree is set on an edge of a tree.
	Tree *meaning.Graph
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
	ReadPrefix(in.Model, text, func(v *meaning.Variable, token []byte, sofar Prefix) bool {
		switch loop := v.Block.Loop; {
		case !loop.IsSeries() && loop == last && line == sofar.Lines && v.Name != "":
			all[len(all)-1].Names += " " + v.Name
			fallthrough
		case loop.Kind == meaning.List && loop.Parent.Loop.Kind != meaning.Repeat && loop == last &&
			line == sofar.Lines:
			all[len(all)-1].Tokens = append(all[len(all)-1].Tokens, string(token))
		case loop.Kind != meaning.Repeat && (loop.Kind != meaning.List || loop.Parent.Loop.Kind != meaning.Repeat):
			all, last = append(all, Named{Names: v.Name, Tokens: []string{string(token)}}), loop
		case line != sofar.Lines: // a repeated line stays whole
			named := Named{Tokens: strings.Fields(lines[sofar.Lines])}
			if loop != last {
				named.Names = strings.Join(names[loop], " ")
			}
			if i := slices.IndexFunc(loop.Graphs, func(g *meaning.Graph) bool {
				return g.Tree && g.From == v
			}); i >= 0 {
				named.Tree = loop.Graphs[i]
			}
			all, last = append(all, named), loop
		}
		line = sofar.Lines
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
