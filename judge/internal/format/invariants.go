package format

import (
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A Candidate is a fact that statements often give and imports often miss.
type Candidate struct {
	*syntax.Fact
	// Bounded names the value that it compares with other values, if it is such a comparison.
	Bounded string
}

// Candidates lists those that fit the format's names, the strongest of each kind first.
func (f *Format) Candidates() (all []Candidate) {
	m := f.Input
	named := slices.DeleteFunc(slices.Clone(m.Variables), func(v *meaning.Variable) bool {
		return v.Name == "" || v.Kind != meaning.Integer && v.Kind != meaning.Text || f.variable(v.Name) != v
	})
	named = named[:min(len(named), mostNamed)]
	for i, v := range named {
		add := func(other string, isBound bool, patterns ...string) {
			for _, pattern := range patterns {
				text := strings.NewReplacer("$1", v.Name, "$2", other).Replace(pattern)
				if fact, err := f.file.ParseFact(text); err == nil && isBound {
					all = append(all, Candidate{fact, v.Name})
				} else if err == nil {
					all = append(all, Candidate{Fact: fact})
				}
			}
		}
		isSeries := v.Block.Loop.IsSeries()
		if isSeries {
			add("", false, "$1 is a permutation", "$1 is a permutation from 0", "$1 is distinct", "$1 is sorted",
				"$1 is non-increasing")
		} else if v.Kind == meaning.Integer {
			add("", false, "$1 is even", "$1 is odd")
		}
		for j, other := range named {
			name, isBeside := other.Name, other.Block == v.Block
			if other.Kind == meaning.Text {
				name = "|" + name + "|"
			}
			switch isSize := m.IsSize(other); {
			case v == other || v.Kind == meaning.Text:
			case other.Block.Loop.IsSeries() && isBeside:
				if add(name, true, "$1 < $2", "$1 <= $2", "$1 != $2"); j == i+1 {
					add(name, false, "$1 $2 is distinct")
					for _, size := range slices.DeleteFunc(slices.Clone(named[:i]),
						func(size *meaning.Variable) bool { return size.Block.Loop.IsSeries() }) {
						add(name, false, "$1 $2 is a tree on "+size.Name, "$1 $2 is a connected simple graph on "+size.Name)
					}
				}
			case other.Block.Loop.IsSeries():
			case isSize && !isSeries:
				add(name, true, "2*$1 <= $2", "$1 < $2", "$1 <= $2", "$1 <= $2*$2", "$1 >= $2")
			default:
				add(name, true, "$1 < $2", "$1 <= $2")
			}
		}
	}
	return all
}

// mostNamed bounds the pairs of names that are compared.
const mostNamed = 12

// ParseFact reads one about the input.
func (f *Format) ParseFact(text string) (*syntax.Fact, error) { return f.file.ParseFact(text) }
