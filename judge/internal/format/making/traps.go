package making

import (
	"maps"
	"math/bits"
	"slices"

	"example.com/judgekit/judge/internal/format/interval"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/values"
)

// The names of the traps: large inputs that are each aimed at one kind of careless code.
const (
	MapCollisions  = "map-collisions"
	DictCollisions = "dict-collisions"
	SetCollisions  = "set-collisions"
	PyPyCollisions = "pypy-collisions"
	ThueMorse      = "thue-morse"
	Periodic       = "periodic"
	OrganPipe      = "organ-pipe"
	NearlySorted   = "nearly-sorted"
	StaleEntries   = "stale-entries"
	Shortcuts      = "shortcuts"
	UnionsLeft     = "unions-left"
	UnionsRight    = "unions-right"
	EqualPath      = "equal-path"
	EqualPathBack  = "equal-path-back"
	Caterpillar    = "caterpillar"
	Broom          = "broom"
	OneFullCase    = "one-full-case"
	Primes         = "primes"
	ManyDivisors   = "many-divisors"
)

// A Table says that a hash table has so many buckets while it holds from Least to Most keys.
type Table struct{ Buckets, Least, Most int64 }

// usualTables are libstdc++'s, in GCC 12 to 15.
var usualTables = []Table{{10273, 5088, 10273}, {20753, 10274, 20753},
	{42043, 20754, 42043}, {85229, 42044, 85229}, {172933, 85230, 172933}}

// A list that is shorter than this cannot be made slow.
const longList = 2000

// Traps names those that the format allows. Each is a Request's Style.
func Traps(m *meaning.Model) (names []string) {
	for _, e := range trapsOf(m, nil) {
		names = append(names, e.name)
	}
	return names
}

func (s *style) clone() *style {
	copied := *s
	copied.sizes, copied.limits, copied.looks = maps.Clone(s.sizes), maps.Clone(s.limits), maps.Clone(s.looks)
	if copied.looks == nil {
		copied.looks = map[*meaning.Variable]look{}
	}
	return &copied
}

func isEnd(m *meaning.Model, v *meaning.Variable) bool {
	return slices.ContainsFunc(m.Graphs, func(g *meaning.Graph) bool { return g.From == v || g.To == v })
}

func trapsOf(m *meaning.Model, tables []Table) (all []edge) {
	edges := edgesOf(m)
	base := edges[1].style // the largest, with random values
	matching := func(is func(*meaning.Variable) bool) []*meaning.Variable {
		return slices.DeleteFunc(slices.Clone(m.Variables), func(v *meaning.Variable) bool {
			return v.Name == "" || isEnd(m, v) || !is(v)
		})
	}
	numbers := matching(func(v *meaning.Variable) bool {
		return v.Kind == meaning.Integer && v.Depth == 0 && !v.IsFiltered() && v.Bounds.Hi > longList
	})
	lists := slices.DeleteFunc(slices.Clone(numbers), func(v *meaning.Variable) bool {
		return !v.Block.Loop.IsSeries() || v.Block.Loop.Rounds.Hi < longList || v.Order != nil
	})
	keys := slices.DeleteFunc(slices.Clone(lists), func(v *meaning.Variable) bool {
		return v.Varies || v.IsDistinct() || v.Bounds.Lo > 1 || v.Sums != nil
	})
	texts := matching(func(v *meaning.Variable) bool {
		return v.Kind == meaning.Text && v.Bounds.Hi >= longList && len(v.Alphabet) > 1
	})
	add := func(name string, variables []*meaning.Variable, l look) *style {
		s := base.clone()
		for _, v := range variables {
			s.looks[v] = l
		}
		if len(variables) > 0 {
			all = append(all, edge{name, s})
		}
		return s
	}
	roomy := slices.DeleteFunc(slices.Clone(lists), func(v *meaning.Variable) bool {
		return v.Varies || v.Bounds.Hi < 1e7 || v.Sums != nil
	})
	if tables == nil {
		tables = usualTables
	}
	add(MapCollisions, roomy, look{draw: multiplesOf(tables)})
	add(DictCollisions, keys, look{draw: probeChain(6, 1)})
	add(SetCollisions, keys, look{draw: probeChain(6, 10)})
	add(PyPyCollisions, keys, look{draw: probeChain(7, 1)})
	add(ThueMorse, texts, look{pattern: thueMorse})
	// a pattern to search for is slowest at half the text's length
	if s := add(Periodic, texts, look{pattern: lastDiffers}); len(texts) > 1 {
		for _, size := range sizesOf(texts[len(texts)-1]) {
			if !slices.Contains(sizesOf(texts[0]), size) {
				s.sizes[size] = meaning.Number(size.Bounds.Hi / 2)
			}
		}
	}
	add(OrganPipe, lists, look{pattern: organPipe})
	add(NearlySorted, lists, look{pattern: nearlySorted})
	add(Primes, numbers, look{pattern: prime})
	add(ManyDivisors, numbers, look{pattern: manyDivisors})
	if i := slices.IndexFunc(edges, func(e edge) bool { return e.name == ManyCases }); i >= 0 && len(m.Sums) > 0 {
		s := edges[i].style.clone()
		s.firstIsFull, s.limits = true, base.limits
		all = append(all, edge{OneFullCase, s})
	}
	return append(all, graphTraps(m, base)...)
}

// sizesOf returns a text, and the variables that its length is tied to.
func sizesOf(text *meaning.Variable) []*meaning.Variable {
	sizes := []*meaning.Variable{text}
	for _, c := range text.Checks {
		if other, _, ok := c.Isolate(text); ok && other.Variable != nil && other.Variable.Kind == meaning.Integer {
			sizes = append(sizes, other.Variable)
		}
	}
	return sizes
}

// multiplesOf draws keys that all fall into one bucket, of the table in which the range leaves room for most.
func multiplesOf(tables []Table) func(interval.Range, []int64) {
	return func(within interval.Range, numbers []int64) {
		var best Table
		var colliding, cost int64
		for _, t := range tables {
			others := max(0, t.Least-within.Hi/t.Buckets) // it takes these to make the table grow
			count := min(within.Hi/t.Buckets, t.Most-others, int64(len(numbers))-others)
			if total := count * (int64(len(numbers)) - others - count/2); count > 0 && total > cost {
				best, colliding, cost = t, count, total
			}
		}
		for i, others := 0, max(0, best.Least-colliding); i < len(numbers); i++ {
			if numbers[i] = within.Clamp(int64(i) + 1); int64(i) >= others && colliding > 0 {
				numbers[i] = within.Clamp(((int64(i)-others)%colliding + 1) * best.Buckets)
			}
		}
	}
}

// probeChain fills the slots that Python probes for the key 1, and then repeats that key. A set probes runs of ten.
func probeChain(first, run int64) func(interval.Range, []int64) {
	return func(within interval.Range, numbers []int64) {
		size := int64(1) << min(bits.Len64(uint64(max(within.Hi-2, 2)))-1, bits.Len(uint(len(numbers)))+1)
		keys, taken := []int64{size + 1}, map[int64]bool{0: true, 1: true}
		for slot, next := int64(1), first; len(keys) < min(len(numbers)/2, int(size/4)) &&
			next != 1; slot, next = next, (5*next+1)%size {
			for key := slot; key < min(slot+run, size); key++ {
				if !taken[key] {
					keys, taken[key] = append(keys, key), true
				}
			}
		}
		for i := range numbers {
			numbers[i] = 1
		}
		copy(numbers, keys)
	}
}

// A wiring gives the edge that has a number, in a graph of n vertices and m edges whose weights may go up to
// heaviest. Vertices count from 0. It reports false for an edge that may be any heavy one.
type wiring func(edge, n, m, heaviest int64) (from, to, weight int64, ok bool)

// staleEntries reaches a hub by ever shorter ways, so that it enters the
// heap once for each. The rest hang from the hub.
func staleEntries(edge, n, m, heaviest int64) (from, to, weight int64, ok bool) {
	ways := max(1, min(m-n+2, n/2, heaviest/2-1))
	switch hub := ways + 1; {
	case edge < ways:
		return 0, edge + 1, edge + 1, true
	case edge < 2*ways:
		return edge - ways + 1, hub, 2 * (2*ways - edge), true
	default:
		return hub, edge - ways + 2, heaviest, edge-ways+2 < n
	}
}

// shortcuts is a light path with a heavier edge from its start to each
// vertex, so that a queue improves each again and again.
func shortcuts(edge, n, _, heaviest int64) (from, to, weight int64, ok bool) {
	if edge < n-1 {
		return edge, edge + 1, 1, true
	}
	return 0, edge - n + 3, min(2*(edge-n+3), heaviest), edge-n+3 < n
}

func graphTraps(m *meaning.Model, base *style) (all []edge) {
	add := func(name string) *style {
		all = append(all, edge{name, base.clone()})
		return all[len(all)-1].style
	}
	if i := slices.IndexFunc(m.Graphs, func(g *meaning.Graph) bool { return !g.Tree && weightOf(g) != nil }); i >= 0 {
		g := m.Graphs[i]
		if vertices, _ := g.Vertices.Shifted(); vertices != nil && g.From.Block.Rounds.Hi >= longList {
			s, edges := add(StaleEntries), g.From.Block.Rounds.Hi
			s.wiring, s.sizes[vertices] = staleEntries, meaning.Number(2*edges/3)
			s = add(Shortcuts)
			s.wiring, s.sizes[vertices] = shortcuts, meaning.Number(edges/2)
		}
	}
	if slices.ContainsFunc(m.Graphs, func(g *meaning.Graph) bool {
		return g.Tree && g.From.Block.Rounds.Hi >= longList
	}) {
		add(Caterpillar).shape = caterpillar
		add(Broom).shape = broom
	}
	if slices.ContainsFunc(m.Graphs, func(g *meaning.Graph) bool { return g.From.Block.Rounds.Hi >= longList }) {
		for i, name := range []string{EqualPath, EqualPathBack} {
			s := add(name)
			s.shape, s.isReversed = path, i == 1
			for _, v := range m.Variables { // queries still name random vertices
				isVertex := slices.ContainsFunc(m.Variables, func(size *meaning.Variable) bool { return m.IsIndex(v, size) })
				isLabel := v.Kind == meaning.Text || v.Block.Kind == meaning.List || v.Block.Loop.IsSeries() && !isVertex
				if v.Name != "" && !isEnd(m, v) && isLabel {
					s.looks[v] = look{pattern: allEqual}
				}
			}
		}
	}
	if first, second := pairOf(m); first != nil {
		for i, name := range []string{UnionsLeft, UnionsRight} {
			s, fixed, moving := add(name), []*meaning.Variable{first, second}[i], []*meaning.Variable{second, first}[i]
			s.shape, s.isReversed = star, i == 1
			s.looks[fixed], s.looks[moving] = look{pattern: least}, look{pattern: counting}
		}
	}
	return all
}

// weightOf returns the number that follows an edge's ends, or nil.
func weightOf(g *meaning.Graph) *meaning.Variable {
	for _, v := range g.To.Block.Loop.Variables {
		if v.ID > g.To.ID && v.Kind == meaning.Integer && v.Bounds.Hi >= longList {
			return v
		}
	}
	return nil
}

// pairOf returns two vertices that stand side by side in a long list, or nil.
func pairOf(m *meaning.Model) (first, second *meaning.Variable) {
	for i, second := range m.Variables[1:] {
		first := m.Variables[i]
		isVertex := func(size *meaning.Variable) bool {
			return size.Kind == meaning.Integer && m.IsIndex(first, size) && m.IsIndex(second, size)
		}
		isPair := isEnd(m, first) && isEnd(m, second) || slices.ContainsFunc(m.Variables, isVertex)
		if first.Block == second.Block && first.Name != "" && first.Block.Loop.IsSeries() &&
			first.Block.Loop.Rounds.Hi >= longList && isPair {
			return first, second
		}
	}
	return nil, nil
}

// wire lays a style's own edges over those of a graph, in a random order.
func (b *maker) wire(g *meaning.Graph, t *values.Table) {
	weight, n, m := weightOf(g), g.Vertices.Eval(b.Known).Lo, int64(t.Rows)
	if weight == nil || g.Tree || n < 4 {
		return
	}
	heaviest, taken := b.Ranges[weight.ID].Hi, map[[2]int64]bool{}
	for edge, row := range b.random.Perm(t.Rows) {
		from, to, w, ok := b.style.wiring(int64(edge), n, m, heaviest)
		for tries := 0; !ok && tries < 100; tries++ {
			from, to = b.random.Int64N(n), b.random.Int64N(n)
			w, ok = heaviest, from < to && !taken[[2]int64{from, to}]
		}
		taken[[2]int64{from, to}] = true
		t.Columns[g.From.Slot].Numbers[row], t.Columns[g.To.Slot].Numbers[row], t.Columns[weight.Slot].Numbers[row] = from+g.First,
			to+g.First, w
	}
}
