// Package traps knows which careless code each trap is aimed at, and how to mend it.
// Package making builds the inputs.
package traps

import (
	"regexp"
	"slices"

	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
)

// A Trap is an edge test that is aimed at one kind of careless code. It runs early if the source looks like that
// code.
type Trap struct {
	Name, Why, Mend string
	sign            string
	// library is the runtime, such as CPython, whose hash tables it attacks, or "". A site may well have no such
	// test.
	library string
}

const (
	pythonTable = `\bdict\b|Counter|\{\s*\}|\{[^{}\n"']*:|cache`
	pythonSet   = `set\(|\{[^{}\n:"']*\bfor\b`
	pythonMend  = "use each key xor a random number, or its str(), in its place; or sort the values"
	heap        = `priority_queue|heappop|heap\.Pop|PriorityQueue|BinaryHeap`
	ownSort     = `(?i)pivot|quick_?s|partition`
	unionFind   = `(?i)\b(find|root|leader)\w* *(\(|:?=)|dsu|union`
	division    = `% *[A-Za-z]\w* *[=!]= *0|(?i)prime|divisor|factor[^i]`
	treeWalk    = `(?i)\blca\b|merge|\b(parent|par|up|fa)\[`
	unionMend   = "hang the smaller tree below the larger, and shorten each path as you walk it"
	sortMend    = "choose the pivot at random, or use the library's sort"
)

// Those that are aimed at a library come last, since a failure on one is only a suspect.
var all = []Trap{
	{making.StaleEntries, "one vertex enters the heap many times",
		"skip an entry whose distance is no longer its vertex's", heap, ""},
	{making.Shortcuts, "each vertex is improved many times",
		"with no negative weights, use Dijkstra's method", `(?i)\bqueue\b|deque|spfa|bellman`, ""},
	{making.UnionsLeft, "one set is joined to each of the others in turn", unionMend, unionFind, ""},
	{making.UnionsRight, "each of the other sets is joined to one in turn", unionMend, unionFind, ""},
	{making.EqualPath, "the graph is a path, with equal values all along it", unionMend, unionFind, ""},
	{making.EqualPathBack, "the graph is a path, with equal values all along it", unionMend, unionFind, ""},
	{making.Caterpillar, "the tree is a long path with many leaves",
		"do not walk a path for each vertex", treeWalk, ""},
	{making.Broom, "the tree has many leaves at the end of a long path",
		"do not walk a path for each vertex", treeWalk, ""},
	{making.OrganPipe, "the values rise and then fall, so the middle one is a bad pivot", sortMend, ownSort, ""},
	{making.NearlySorted, "the values are almost in order, so the first and the last are bad pivots",
		sortMend, ownSort, ""},
	{making.Periodic, "the text almost matches at every place", "use the prefix function, or hashes",
		`\.r?find\(|substr|strstr|strn?cmp|strings\.(Index|Contains|Count|HasPrefix)|starts_?[wW]ith|indexOf|` +
			`:[^][\n]*\] *==`,
		""},
	{making.ThueMorse, "the text's two halves have one hash modulo 2^64",
		"hash modulo a prime, with a random base", `(?i)hash|uint64|unsigned long long`, ""},
	{making.OneFullCase, "one full case comes before many tiny ones",
		"clear only what a case has used", `memset|\bclear\(`, ""},
	{making.Primes, "each number is prime, so trial division runs to its end",
		"sieve once, or use the Miller-Rabin test", division, ""},
	{making.ManyDivisors, "each number has as many divisors as any can",
		"do the work once for each distinct number", division, ""},

	{making.MapCollisions, "every key falls into one bucket of the hash table",
		"use map or sort, or give the table a hash that mixes in a random seed",
		`unordered_(multi)?(map|set) *<`, "C++"},
	{making.DictCollisions, "the keys collide in Python's dict", pythonMend, pythonTable, "CPython"},
	{making.SetCollisions, "the keys collide in Python's set", pythonMend, pythonSet, "CPython"},
	{making.PyPyCollisions, "the keys collide in PyPy's dict and set",
		pythonMend, pythonTable + "|" + pythonSet, "PyPy"},
}

// For names the traps that a format allows, and that suit a program's runtime: those that its source shows a sign of,
// and the others.
func For(program *build.Program, m *meaning.Model) (likely, others []string) {
	runtime := program.Source.Language.Name
	if program.Source.Language.ID == lang.Python {
		runtime = program.Options.Interpreter.Name()
	}
	allowed, code := making.Traps(m), program.Code()
	for _, t := range all {
		switch {
		case !slices.Contains(allowed, t.Name) || t.library != "" && t.library != runtime:
		case regexp.MustCompile(t.sign).MatchString(code):
			likely = append(likely, t.Name)
		default:
			others = append(others, t.Name)
		}
	}
	return likely, others
}

func named(name string) int {
	return slices.IndexFunc(all, func(t Trap) bool { return t.Name == name })
}

// Is reports whether a test's name is a trap's.
func Is(name string) bool { return named(name) >= 0 }

// Explain adds to a TLE on a trap why its input is slow, what to do, and why that may not matter.
func Explain(name string, d *verdict.Decision) {
	if d.Verdict != verdict.TLE || !Is(name) {
		return
	}
	t := all[named(name)]
	if d.AddHint(t.Why + "; " + t.Mend); t.library != "" {
		why := "this input is aimed at " + t.library + "'s hash tables, and the site may have no such test"
		d.Doubts = append(d.Doubts, verdict.Doubt{Kind: verdict.UnusualTest, Why: why})
	}
}
