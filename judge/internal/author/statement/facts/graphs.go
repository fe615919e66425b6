package facts

import (
	"slices"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/format/syntax"
)

// readGraph gathers what is said of a graph, wherever it stands, into one fact.
func (r *Reader) readGraph() {
	u, v, vertices := r.edgeEnds()
	if u == nil {
		if r.hasParents() { // they form a tree whatever they are
			r.graphTraits(true)
		}
		return
	}
	hasFewest := u.in.Count.N.Equal(vertices.Plus(-1))
	said, from := r.graphTraits(hasFewest)
	for _, at := range r.unorderedPairs {
		if slices.Contains(r.namedAt(at.Sentence, at.From), u) {
			said[language.Simple] = true
			r.use(at)
		}
	}
	g := &syntax.Graph{From: u.ref(), To: v.ref(), Vertices: vertices}
	g.FromZero = slices.Contains(slices.Concat(u.Seen.Tokens, v.Seen.Tokens), "0")
	switch {
	case hasFewest:
		g.Tree, g.Connected, g.Acyclic = true, true, true
	case said[language.Forest]:
		g.Acyclic = true
	case said[language.Simple] || said[language.Connected] || said[language.Acyclic]:
		g.Simple, g.Connected, g.Acyclic = said[language.Simple], said[language.Connected], said[language.Acyclic]
		g.Directed = said[language.Directed]
	}
	if said[language.NoLoops] && !g.Simple && !g.Acyclic {
		r.add(from, syntax.Compare(u.ref(), syntax.Unequal, v.ref()))
	}
	if !g.Simple && !g.Connected && !g.Acyclic {
		return
	}
	if f := r.add(from, g); hasFewest && !said[language.Tree] && !said[language.Connected] {
		f.Doubt = guessed
	} else if g.Directed && g.Connected {
		f.Doubt = "if the edges are taken either way; the statement may mean along their directions"
	}
}

// hasParents reports a list in which each element is bounded by its place, as in 1 <= p_i < i.
func (r *Reader) hasParents() bool {
	return slices.ContainsFunc(claims[*syntax.Chain](r), func(c *syntax.Chain) bool {
		last := sizeIn(c.Groups[len(c.Signs)][0])
		return last != nil && r.position(last.Text) < 0
	})
}

// edgeEnds returns the first pair that a number of vertices bounds, or that stands on one line fewer than it.
func (r *Reader) edgeEnds() (u, v *variable, vertices *syntax.Expr) {
	for a, b := range r.pairs {
		for _, c := range claims[*syntax.Chain](r) {
			last := len(c.Signs) - 1
			if n := sizeIn(c.Groups[last+1][0]); n != nil && isUpperBound(c) && n.Text != a.Name && n.Text != b.Name &&
				slices.ContainsFunc(c.Groups[last], b.ref().Equal) &&
				(a.Seen.Tokens == nil || slices.Contains(a.Seen.Above, n.Text)) {
				vertices = n
			}
		}
		if n := a.in.Count.N.Plus(1); n.Op == syntax.Name && (vertices != nil || r.lacksBound(a)) {
			vertices = n
		}
		if vertices != nil {
			return a, b, vertices
		}
	}
	return nil, nil, nil
}

// sizeIn returns n for n or n-1, or else nil.
func sizeIn(e *syntax.Expr) *syntax.Expr {
	for _, n := range []*syntax.Expr{e, e.Plus(1)} {
		if n.Op == syntax.Name {
			return n
		}
	}
	return nil
}

// graphTraits returns what the statement says of the graph, such as that it is simple, and where it first does so.
func (r *Reader) graphTraits(mayBeTree bool) (said map[language.Trait]bool, first source) {
	said = map[language.Trait]bool{}
	for _, s := range slices.Concat(r.described, r.story()) {
		var read []source // they are marked last, since one phrase may hold another
		for _, rule := range r.page.Language.Graphs {
			isAsked := rule.Says != language.Tree && rule.Says != language.Directed &&
				!slices.Contains(r.described, s) &&
				s.Says(language.Task) && !s.SaysIn(0, s.ClauseAt(0).To, language.Given)
			if isAsked || rule.Says == language.Tree && !mayBeTree {
				continue
			}
			for _, m := range r.unread(s, rule.Pattern) {
				if at := (source{rule.Name, s, m.Span}); r.stanceOn(at) == affirms {
					said[rule.Says], read = true, append(read, at)
				}
			}
		}
		for _, at := range read {
			if r.settle(at); first.Sentence == nil {
				first = at
			}
		}
	}
	return said, first
}
