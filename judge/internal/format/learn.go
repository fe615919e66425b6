package format

import (
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/format/values"
)

// LastFact returns the line of the last sure fact about the input, or else of the last fact.
func (f *Format) LastFact() *syntax.Line {
	for _, fact := range slices.Backward(f.facts) {
		if !fact.Line.Unconfirmed {
			return fact.Line
		}
	}
	return f.facts[len(f.facts)-1].Line
}

// unguessed parts the kit's guesses from the other facts. A guessed alphabet is left as one that allows anything.
func (f *Format) unguessed() (loose, guesses []*syntax.Fact) {
	for _, fact := range f.facts {
		p, _ := append(fact.Claims, nil)[0].(*syntax.Property)
		set, _ := append(fact.Claims, nil)[0].(*syntax.Set)
		if !fact.Line.IsGuess() || p != nil && p.Kind == syntax.Decimals {
			loose = append(loose, fact)
		} else if guesses = append(guesses, fact); set != nil && f.variable(set.Subjects[0].Text).Kind == meaning.Text {
			anything := syntax.Item{Text: f.variable(set.Subjects[0].Text).Alphabet + meaning.Printable, Quoted: true}
			loose = append(loose, &syntax.Fact{Line: fact.Line,
				Claims: []syntax.Claim{&syntax.Set{Subjects: set.Subjects, Items: []syntax.Item{anything}}}})
		}
	}
	return loose, guesses
}

// Unguessed returns a model that only reads inputs, and holds them to no guess.
func (f *Format) Unguessed() *meaning.Model {
	loose, guesses := f.unguessed()
	if m, err := meaning.ResolveChecks(f.file.Input, loose); err == nil && guesses != nil {
		return m
	}
	return f.Input
}

// Learn holds the kit's guesses to some legal inputs. A guessed bound or alphabet gives the one that they show, and any
// other guess that they break gives nil. Inputs that break another line are not counted.
func (f *Format) Learn(texts [][]byte) map[*syntax.Line]*syntax.Fact {
	limits, learnt := map[*syntax.Line][]Limit{}, map[*syntax.Line]*syntax.Fact{}
	for _, assumption := range f.Assumptions() {
		limits[assumption.Line] = assumption.Limits
	}
	loose, guesses := f.unguessed()
	read := func(more ...*syntax.Fact) (inputs []values.Input) {
		m, err := meaning.ResolveChecks(f.file.Input, slices.Concat(loose, more))
		for i := 0; i < len(texts) && err == nil; i++ {
			if input, violation := values.Read(m, texts[i]); violation == nil {
				inputs = append(inputs, input)
			}
		}
		return inputs
	}
	inputs := read()
	for _, guess := range guesses {
		fact := new(syntax.Fact)
		for _, limit := range limits[guess.Line] {
			var span values.Span
			for _, input := range inputs {
				span = input.Widen(span, limit.Name)
			}
			if span.IsSet {
				fact.Claims = append(fact.Claims, f.Within(limit, span))
			}
		}
		isBroken := func() bool { return len(read(guess)) < len(inputs) }
		if fact.Claims != nil && len(fact.Claims) == len(limits[guess.Line]) &&
			(!isRelation(guess.Claims[0]) || isBroken()) {
			learnt[guess.Line] = fact
		} else if limits[guess.Line] == nil && isBroken() {
			learnt[guess.Line] = nil
		}
	}
	return learnt
}

// isRelation reports a comparison with a name at an end, which says more than any numbers would.
func isRelation(claim syntax.Claim) bool {
	c, _ := claim.(*syntax.Chain)
	return c != nil && syntax.Find(syntax.Name, c.Groups[len(c.Signs)]...) != nil &&
		len(syntax.Find(syntax.Name, c.Exprs()...)) > 1
}

// Within returns the claim that holds a guessed name to a span.
func (f *Format) Within(limit Limit, span values.Span) syntax.Claim {
	subject, isText := syntax.Ref(limit.Name), f.variable(limit.Name).Kind == meaning.Text
	if limit.OfKind {
		set := &syntax.Set{Subjects: []*syntax.Expr{subject}}
		if isText {
			span.Members = []string{strings.Join(span.Members, "")}
		}
		for _, member := range span.Members {
			set.Items = append(set.Items, syntax.Item{Text: member, Quoted: isText})
		}
		return set
	} else if isText {
		subject = syntax.Apply(syntax.Abs, subject)
	}
	var least, greatest *syntax.Expr
	if limit.Lower {
		least = syntax.Int(span.Least)
	}
	if limit.Upper || !limit.Lower {
		greatest = syntax.Int(span.Greatest)
	}
	return syntax.Between(least, subject, greatest)
}
