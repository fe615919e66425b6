package format

import (
	"context"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/format/values"
)

// An Invariant is a fact that some legal inputs all obey, and that statements often give. It never convicts.
type Invariant struct {
	*syntax.Fact
	Kind InvariantKind
	// Family is shared by those that differ only in strength, as K < N and K <= N do. The stronger comes first.
	Family int
	// Bounded names the value that it compares with others, if it is such a comparison.
	Bounded string

	checks *meaning.Model
}

// An InvariantKind groups those that the same words would point to. The earlier kinds are more often promises.
type InvariantKind int

const (
	Index InvariantKind = iota // a list's values are at most a number
	Interval
	Permutation
	Connection
	Distinctness
	Proportion // of two numbers
	Pattern
	Order
	Parity
)

// A family is some patterns of facts. In them, $1 is a name, and $2 and $3 are others.
type family struct {
	kind     InvariantKind
	patterns string // parted by semicolons
}

// The families, by what $1 and $2 are.
var (
	ofList = []family{{Permutation, "$1 is a permutation;$1 is a permutation from 0"},
		{Distinctness, "$1 is distinct in each row"}}
	ofFirstColumn = []family{{Order, "$1 is sorted;$1 is non-increasing"}}
	ofOnlyColumn  = []family{{Pattern, "$1 has each value twice;$1 has each value twice but one;$1 has each value 3 times"}}
	ofNumber      = []family{{Parity, "$1 is even;$1 is odd"}}
	ofIndex       = []family{{Index, "$1 < $2;$1 <= $2"}}
	ofSize        = []family{{Proportion, "$1 < $2;$1 <= $2"}, {Proportion, "2*$1 <= $2"}, {Proportion, "$1 <= 2*$2"}}
	ofArea        = []family{{Proportion, "$1 <= $2*$3"}}
	ofOneLine     = []family{{Interval, "$1 < $2;$1 <= $2"}, {Distinctness, "$1 != $2"}}
	ofTwoLists    = []family{{Distinctness, "$1, $2 are distinct together"}}
	ofPair        = []family{{Pattern, "$1 $2 are disjoint"}, {Distinctness, "$1 $2 is distinct"}}
	ofEdge        = []family{{Connection, "$1 $2 is a tree on $3;$1 $2 is a connected graph on $3"},
		{Distinctness, "$1 $2 is a simple graph on $3"}, {Order, "$1 $2 is a directed acyclic graph on $3"}}
	ofLetter = []family{{Pattern, `$1 has at least one "$2"`}}
)

// mostNamed bounds the pairs of names that are compared.
const mostNamed = 12

// eachFamily visits those that fit the format's names.
func (f *Format) eachFamily(visit func(families []family, names ...string)) {
	named := slices.DeleteFunc(slices.Clone(f.Input.Variables), func(v *meaning.Variable) bool {
		return v.Name == "" || v.Kind != meaning.Integer && v.Kind != meaning.Text || f.variable(v.Name) != v
	})
	named = named[:min(len(named), mostNamed)]
	singles := slices.DeleteFunc(slices.Clone(named), func(v *meaning.Variable) bool { return v.Block.Loop.IsSeries() })
	for i, v := range named {
		isSeries := v.Block.Loop.IsSeries()
		if isSeries {
			visit(ofList, v.Name)
		} else {
			visit(ofNumber, v.Name)
		}
		if columns := v.Block.Loop.Variables; isSeries && columns[0] == v {
			if visit(ofFirstColumn, v.Name); len(columns) == 1 {
				visit(ofOnlyColumn, v.Name)
			}
		}
		for j := 0; j < len(v.Alphabet) && len(v.Alphabet) <= 4; j++ {
			visit(ofLetter, v.Name, v.Alphabet[j:j+1])
		}
		for j, single := range singles {
			if v.Line == single.Line && v.ID+1 == single.ID && v.Kind == meaning.Text {
				visit(ofOneLine, v.Name, single.Name)
			} else if v == single || v.Kind == meaning.Text {
				continue
			} else if isSeries {
				// A statement that gives the list another bound would have given this one.
				if isGuessed(v) || v.Bounds.Hi == single.Bounds.Hi && !isTied(v, single) {
					visit(ofIndex, v.Name, single.Label())
				}
			} else if visit(ofSize, v.Name, single.Label()); j == 1 && i > 1 {
				visit(ofArea, v.Name, singles[0].Label(), single.Label())
			}
		}
		for j, later := range named[i+1:] {
			if !isSeries || !later.Block.Loop.IsSeries() || later.Kind != v.Kind {
				continue
			} else if visit(ofTwoLists, v.Name, later.Name); later.Block == v.Block {
				visit(ofOneLine, v.Name, later.Name)
			}
			if j == 0 && later.Block == v.Block {
				for _, size := range singles {
					if size.Kind == meaning.Integer && v.Block.Loop.Count.Variable != size {
						visit(ofEdge, v.Name, later.Name, size.Name)
					}
				}
				visit(ofPair, v.Name, later.Name)
			}
		}
	}
}

// Invariants returns those of some inputs that the format takes: all, or those of some kinds.
func (f *Format) Invariants(inputs [][]byte, kinds ...InvariantKind) (all []Invariant) {
	families := 0
	f.eachFamily(func(fitting []family, names ...string) {
		names = append(names, "", "")
		replacer := strings.NewReplacer("$1", names[0], "$2", names[1], "$3", names[2])
		for _, family := range fitting {
			// One input has a parity whatever the promise.
			if families++; family.kind == Parity && len(inputs) < 3 || kinds != nil && !slices.Contains(kinds, family.kind) {
				continue
			}
			for pattern := range strings.SplitSeq(family.patterns, ";") {
				if i, ok := f.invariantOf(replacer.Replace(pattern), inputs); ok {
					if i.Kind, i.Family = family.kind, families; i.Kind <= Interval || i.Kind == Proportion {
						i.Bounded = names[0]
					}
					all = append(all, i)
				}
			}
		}
	})
	slices.SortStableFunc(all, func(a, b Invariant) int { return int(a.Kind - b.Kind) })
	return all
}

func (f *Format) invariantOf(text string, inputs [][]byte) (i Invariant, holds bool) {
	if name, isList := strings.CutSuffix(text, " is distinct in each row"); isList &&
		!f.variable(name).Block.Loop.Parent.Loop.IsSeries() {
		text = name + " is distinct"
	}
	var err error
	if i.Fact, err = f.ParseFact(text); err == nil {
		i.checks, err = meaning.ResolveChecks(f.file.Input, append(slices.Clip(f.facts), i.Fact))
	}
	return i, err == nil && !slices.ContainsFunc(inputs, i.IsBrokenBy)
}

// IsBrokenBy is for an input that the format takes.
func (i Invariant) IsBrokenBy(input []byte) bool {
	_, violation := values.Read(i.checks, input)
	return violation != nil
}

// Fits reports whether a narrower model leaves each sure bound within reach. A statement seldom gives one that is not.
func (f *Format) Fits(narrow *meaning.Model) bool {
	return narrow != nil && !slices.ContainsFunc(f.Input.Variables, func(v *meaning.Variable) bool {
		return v.Name != "" && (!isGuessed(v) || v.Depth > 0 && v.Bounds.Hi > 100) &&
			!(meaning.Size{Value: narrow.Variables[v.ID].Bounds.Hi}).IsNear(v.Bounds.Hi)
	})
}

func isGuessed(v *meaning.Variable) bool {
	return slices.ContainsFunc(v.Checks, func(c *meaning.Constraint) bool {
		return c.Line.Unconfirmed && len(c.Variables) == 1 && c.Relation != syntax.Equal
	})
}

func isTied(v, other *meaning.Variable) bool {
	return slices.ContainsFunc(v.Checks, func(c *meaning.Constraint) bool { return slices.Contains(c.Variables, other) })
}

// Keeping returns the format with as many of some invariants as can be made together, and at any size. The earlier ones win.
// If f is a subtask's, its bounds may be out of reach, so long as those of the whole problem are not.
func (f *Format) Keeping(ctx context.Context, whole *Format, invariants []Invariant) *Format {
	narrow, family, sizes := *f, 0, making.MediumSizes(ctx, f.Input)
	for _, i := range invariants {
		if i.Family == family {
			continue
		}
		facts := append(slices.Clip(narrow.facts), i.Fact)
		if m, err := Resolve(ctx, f.file.Input, facts, false); err == nil &&
			(f.Fits(m) || f != whole && whole.Fits(whole.InputWith(nil, facts[len(f.facts):]...))) &&
			reaches(making.MediumSizes(ctx, m), sizes) {
			narrow.facts, narrow.Input, family = facts, m, i.Family
		}
	}
	return &narrow
}

// reaches reports sizes that are each near the wanted one of their name.
func reaches(sizes, wanted []meaning.Size) bool {
	return !slices.ContainsFunc(wanted, func(want meaning.Size) bool {
		return !slices.ContainsFunc(sizes, func(got meaning.Size) bool {
			return got.Name == want.Name && (3*got.Value >= 2*want.Value || want.Value <= 10)
		})
	})
}

// ParseFact reads one about the input.
func (f *Format) ParseFact(text string) (*syntax.Fact, error) { return f.file.ParseFact(text) }
