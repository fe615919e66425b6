package skeleton

import (
	"fmt"
	"slices"

	"example.com/judgekit/judge/internal/format/meaning"
)

// printAll writes a generator's main: it has the user's fill set the values, and prints them.
func (w *walker) printAll() {
	fill, root := "fill()"+w.end, w.model.Root
	w.Solve, w.Main = w.write("mark", statement{}), w.print(root.Nodes)
	var count *value
	if w.cases != nil {
		count = w.values[w.cases.Count.Variable]
	}
	// Each case calls fill too, so it is called here only for what stands outside them.
	if w.cases == nil || count == nil || slices.ContainsFunc(w.Values, func(v *value) bool {
		return v != count && v.from != nil && !v.from[0].Block.Within(w.cases)
	}) {
		w.Main = lines(fill, w.Main)
	}
	if count != nil {
		w.Main = lines(fmt.Sprint(count.Name, " = ", max(1, w.cases.Rounds.Lo), w.end), w.Main)
	}
}

func (w *walker) print(nodes []meaning.Node) (text string) {
	put := func(what string) string { return "put(" + what + ")" + w.end }
	endLine := w.joined("end", "line") + "()" + w.end
	for _, n := range nodes {
		switch {
		case n.Silent:
		case n.Branches != nil:
			var arms []arm
			for i, branch := range n.Branches {
				arms = append(arms, arm{fmt.Sprint(w.placeOf(w.values[n.Variable]).At, " == ", i+1), w.print(branch.Nodes)})
			}
			text = lines(text, w.write("if", statement{Arms: arms}))
		case n.Variable != nil:
			text = lines(text, put(w.placeOf(w.values[n.Variable]).At))
		case n.Loop != nil:
			if text = lines(text, w.printLoop(n.Loop)); n.Loop.Terminator != "" {
				text = lines(text, put(quoted(n.Loop.Terminator)), endLine)
			}
		case n.Literal != "":
			text = lines(text, put(quoted(n.Literal)))
		default:
			text = lines(text, endLine)
		}
	}
	return text
}

func (w *walker) printLoop(loop *meaning.Block) string {
	s := statement{Count: "1", Index: w.index(len(w.open))}
	if loop != w.cases || !loop.Uncounted {
		s.Count = w.arithmetic(loop.Line, loop.Count, loose)
	}
	w.open[loop] = s.Index
	defer delete(w.open, loop)
	if s.Body = w.print(loop.Nodes); loop == w.cases {
		s.Body = lines("fill()"+w.end, s.Body)
	}
	return w.write("loop", s)
}
