package language

import (
	"cmp"
	"slices"

	"example.com/judgekit/judge/internal/format/syntax"
)

// A Rule reads one kind of phrase as a fact. The tests have, by its name, phrases
// that it must read and phrases that it must not.
type Rule struct {
	Name    string
	Pattern *Pattern
	About   Subject
	Says    Meaning
}

// A Meaning builds a rule's claim from its subject and from the formulas that its pattern captured.
type Meaning func(subject *syntax.Expr, args []*syntax.Expr) syntax.Claim

// A Subject is the kind of name that a phrase is about.
type Subject int

const (
	ANumber Subject = iota
	AText
	ASeries
	ACharacter  // one place of a text; the rule adds its subscript
	TwoTexts    // as a tuple
	Unequal     // a series, the values of one line, or a tuple
	APair       // the first two values of a repeated line, as a tuple
	AnInterval  // two numbers on a repeated line, as a tuple
	Unbounded   // a number that no comparison bounds
	IfUnbounded // a number; the fact is used only for a lower bound that is missing
)

// An AlphabetRule names characters that a text may have.
type AlphabetRule struct {
	Name    string
	Pattern *Pattern
	Items   []syntax.Item
}

// A GraphRule says one thing of a graph.
type GraphRule struct {
	Name    string
	Pattern *Pattern
	Says    Trait
}

// A Trait is a thing that can be said of the input. Those up to Directed are of a graph.
type Trait int

const (
	Tree Trait = iota
	NoLoops
	Forest
	Simple
	Connected
	Acyclic
	Directed
)

var (
	lowerCase = syntax.Item{Text: "a-z"}
	upperCase = syntax.Item{Text: "A-Z"}
	digits    = syntax.Item{Text: "0-9"}
)

func characters(text string) []syntax.Item { return []syntax.Item{{Text: text, Quoted: true}} }

func between(subject *syntax.Expr, args []*syntax.Expr) syntax.Claim {
	return syntax.Between(args[0], subject, args[1])
}

func atMost(subject *syntax.Expr, args []*syntax.Expr) syntax.Claim {
	return syntax.Between(nil, subject, args[0])
}

func atLeast(subject *syntax.Expr, args []*syntax.Expr) syntax.Claim {
	return syntax.Between(args[0], subject, nil)
}

func from(least int64) Meaning {
	return func(subject *syntax.Expr, _ []*syntax.Expr) syntax.Claim {
		return syntax.Between(syntax.Int(least), subject, nil)
	}
}

func exactly(subject *syntax.Expr, args []*syntax.Expr) syntax.Claim {
	return syntax.Compare(subject, syntax.Equal, args[0])
}

// inBars makes a meaning hold of a text's length, or of a number's absolute value.
func inBars(says Meaning) Meaning {
	return func(subject *syntax.Expr, args []*syntax.Expr) syntax.Claim {
		return says(syntax.Apply(syntax.Abs, subject), args)
	}
}

func inRange(subject *syntax.Expr, args []*syntax.Expr) syntax.Claim {
	if args[0].Op != syntax.Square || len(args[0].Args) != 2 {
		return nil
	}
	return between(subject, args[0].Args)
}

// OneOf says that a number is one of some whole numbers. It is nil if they are not such.
func OneOf(subject *syntax.Expr, args []*syntax.Expr) syntax.Claim {
	if subject.Op != syntax.Name {
		return nil
	}
	set := &syntax.Set{Subjects: []*syntax.Expr{subject}}
	for _, arg := range args {
		if _, ok := arg.Whole(); !ok {
			return nil
		}
		set.Items = append(set.Items, syntax.Item{Text: arg.String()})
	}
	return set
}

// is returns the meaning of a property. What the pattern captures fills in the property's argument.
func is(property syntax.Property) Meaning {
	return func(subject *syntax.Expr, args []*syntax.Expr) syntax.Claim {
		p, ok := property, true
		if p.Subjects = []*syntax.Expr{subject}; subject.Op == syntax.Tuple || subject.Op == syntax.Braces {
			p.Subjects, p.Together = subject.Args, true
		}
		if subject.Op != syntax.Name && !p.Together {
			return nil
		}
		switch p.Kind {
		case syntax.Multiple:
			p.Of = args[0]
		case syntax.Decimals:
			p.N, ok = args[0].Whole()
		case syntax.HasOne, syntax.HasSome:
			p.Text, ok = args[0].Text, len(args[0].Text) == 1 && args[0].Op != syntax.Name
		}
		if !ok {
			return nil
		}
		return &p
	}
}

func isKind(kind syntax.PropertyKind) Meaning { return is(syntax.Property{Kind: kind}) }

func ordered(r syntax.Relation) Meaning { return is(syntax.Property{Kind: syntax.Ordered, Order: r}) }

func permutationFrom(first int64) Meaning {
	return is(syntax.Property{Kind: syntax.Permutation, N: first})
}

// characterAt says what stands at the start of a text, or with "" for its place, at the end.
func characterAt(place string) Meaning {
	return func(subject *syntax.Expr, args []*syntax.Expr) syntax.Claim {
		if len(args[0].Text) != 1 || args[0].Op == syntax.Name {
			return nil
		}
		at := syntax.Ref(subject.Text, append(slices.Clip(subject.Subscripts), cmp.Or(place, "|"+subject.Text+"|"))...)
		return syntax.Compare(at, syntax.Equal, &syntax.Expr{Op: syntax.Quote, Text: args[0].Text})
	}
}

func equalLengths(subject *syntax.Expr, _ []*syntax.Expr) syntax.Claim {
	return syntax.Compare(syntax.Apply(syntax.Abs, subject.Args[1]),
		syntax.Equal, syntax.Apply(syntax.Abs, subject.Args[0]))
}

func atMostLength(subject *syntax.Expr, args []*syntax.Expr) syntax.Claim {
	return syntax.Between(nil, subject, syntax.Apply(syntax.Abs, args[0]))
}

// remainder returns the meaning of "even", "odd" or "a multiple of". Only a plain
// name has a property for it; a formula gets an equation.
func remainder(kind syntax.PropertyKind) Meaning {
	return func(subject *syntax.Expr, args []*syntax.Expr) syntax.Claim {
		if subject.Op == syntax.Name {
			return isKind(kind)(subject, args)
		}
		divisor, left := syntax.Int(2), int64(0)
		if kind == syntax.Multiple {
			divisor = args[0]
		} else if kind == syntax.Odd {
			left = 1
		}
		return syntax.Compare(syntax.Apply(syntax.Modulo, subject, divisor), syntax.Equal, syntax.Int(left))
	}
}

// Denial returns the opposite of a claim, or nil if a format cannot say it.
func Denial(claim syntax.Claim) syntax.Claim {
	switch claim := claim.(type) {
	case *syntax.Chain:
		if all := claim.Exprs(); len(all) == 2 && claim.Signs[0] == syntax.Equal {
			return syntax.Compare(all[0], syntax.Unequal, all[1])
		}
	case *syntax.Property:
		if claim.Kind == syntax.Multiple {
			return syntax.Compare(syntax.Apply(syntax.Modulo, claim.Subjects[0], claim.Of),
				syntax.Unequal, syntax.Int(0))
		}
	}
	return nil
}
