package inputs

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/search"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/format/values"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/verdict"
)

// record notes what a stored test shows to be legal.
func (found *survey) record(parsed values.Input, text blob.Blob) {
	for _, assumption := range found.assumptions {
		for _, limit := range assumption.Limits {
			found.spans[limit.Name] = parsed.Widen(found.spans[limit.Name], limit.Name)
		}
	}
	if found.assumptions != nil && units.Size(text.Size()) < problem.LargeInput {
		found.texts[string(parsed.Text())] = true
	}
}

// HasDoubts reports that some of the inputs that the format takes may not be legal.
func (s *Source) HasDoubts() bool {
	return s.Format != nil && s.Validator == nil && (s.survey().rejected != "" || s.survey().assumptions != nil)
}

// DoubtsOn says why a text that the format takes may not be legal.
func (s *Source) DoubtsOn(text blob.Blob) verdict.Doubts {
	if !s.HasDoubts() {
		return nil
	} else if parsed, err := read(s.Format.Input, text); err == nil {
		return s.weigh(parsed, text)
	}
	return verdict.Doubted(verdict.IllegalInput, s.Format.Path+" does not take this input")
}

// weigh holds each assumption of the format against one input, and returns those that are left.
func (s *Source) weigh(parsed values.Input, text blob.Blob) (left verdict.Doubts) {
	if !s.HasDoubts() {
		return nil
	}
	known := s.survey()
	if known.rejected != "" {
		return verdict.Doubted(verdict.IllegalInput,
			s.Format.Path+" rejects a stored test, so this input may not be legal")
	} else if small, ok := text.Bytes(); ok && known.texts[string(small)] {
		return s.subtaskDoubts()
	}
	for _, assumption := range known.assumptions {
		line := assumption.Line
		if assumption.Limits == nil {
			left = append(left, unread(line))
		}
		for _, limit := range assumption.Limits {
			if how := beyond(limit, parsed.Widen(values.Span{}, limit.Name), known.spans[limit.Name]); how != "" {
				left = append(left, verdict.Doubt{Kind: verdict.IllegalInput, Line: line,
					Why: fmt.Sprintf("%s is a guess, and %s: %s", line.Where(), how, line.Text)})
				break
			}
		}
	}
	if !left.Has(verdict.IllegalInput) {
		left = append(left, s.brokenGuess(text)...)
	}
	return left
}

func unread(line *syntax.Line) verdict.Doubt {
	if line.IsDraft() {
		return verdict.Doubt{Kind: verdict.Draft, Line: line, Why: line.Where() + " says that the format is a draft"}
	}
	return verdict.Doubt{Kind: verdict.UnreadLine, Line: line,
		Why: fmt.Sprintf("%s may rule this input out: %s", line.Where(), line.WithComment())}
}

// beyond says how an input's values of a name go past the stored ones where only a guess allows that, or returns "".
func beyond(limit format.Limit, own, stored values.Span) string {
	isNew := func(member string) bool { return !slices.Contains(stored.Members, member) }
	switch at := slices.IndexFunc(own.Members, isNew); {
	case !stored.IsSet:
		return "no stored test shows what " + limit.Name + " may be"
	case !own.IsSet:
	case limit.OfKind && at >= 0:
		return fmt.Sprintf("no stored test has %q in %s", own.Members[at], limit.Name)
	case limit.Upper && own.Greatest > stored.Greatest:
		return fmt.Sprintf("no stored test has %s above %s", limit.Name, units.Count(stored.Greatest))
	case limit.Lower && own.Least < stored.Least:
		return fmt.Sprintf("no stored test has %s below %s", limit.Name, units.Count(stored.Least))
	}
	return ""
}

// Sure returns a source of the inputs that no guess is needed for, or nil if there are none but the stored tests.
func (s *Source) Sure(ctx context.Context) *Source {
	known := s.survey()
	var facts []*syntax.Fact
	for _, assumption := range known.assumptions {
		if assumption.Limits == nil {
			return nil
		}
		fact := &syntax.Fact{Line: &syntax.Line{Path: assumption.Line.Path, Number: assumption.Line.Number}}
		for _, limit := range assumption.Limits {
			fact.Claims = append(fact.Claims, s.Format.Within(limit, known.spans[limit.Name]))
		}
		facts = append(facts, fact)
	}
	for _, invariant := range s.guessedBounds() {
		facts = append(facts, invariant.Fact)
	}
	narrow, err := s.Format.Narrowed(ctx, facts)
	if err != nil || known.rejected != "" {
		return nil
	}
	return s.making(ctx, narrow)
}

// Clamped returns an input with its guessed numbers moved to the nearest that the stored tests have.
func (s *Source) Clamped(ctx context.Context, input Input) (Input, bool) {
	parsed, ok := s.Values(input.Text)
	if !ok {
		return Input{}, false
	}
	parsed, ok = parsed.Rewrite(func(v *meaning.Variable, c *values.Column) {
		span := s.survey().spans[v.Name]
		for row, n := range c.Numbers {
			if span.IsSet && v.Kind == meaning.Integer && n != values.Unset {
				c.Numbers[row] = max(span.Least, min(n, span.Greatest))
			}
		}
	}).Repair(ctx)
	if !ok {
		return Input{}, false
	}
	clamped := s.Smaller(input, parsed.Text())
	clamped.Name, clamped.Sizes = input.Name, parsed.Sizes()
	return clamped, clamped.Doubts == nil
}

// Nudged returns an input with the least change that can be made to it: one value goes up or down
// by one, or takes that of its neighbour. It reports false if nothing that it tried is legal.
func (s *Source) Nudged(ctx context.Context, from Input, random *rand.Rand) (Input, bool) {
	if parsed, ok := s.Values(from.Text); ok {
		if parsed, ok = search.Nudge(ctx, parsed, random); ok {
			return s.OfValues(ctx, parsed)
		}
	}
	return Input{}, false
}
