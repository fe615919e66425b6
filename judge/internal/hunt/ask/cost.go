package ask

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/search"
	"example.com/judgekit/judge/internal/model/inputs"
)

// A question is this small, unless the bounds allow none that is.
const (
	handTokens   = 12
	largestValue = 100
	longestText  = 12
	// A question never has more than mostTokens tokens, even if no smaller one is left.
	mostTokens = 16
)

// An input is too hard to do by hand if its answer is longer or larger than this, or the solution takes more steps.
const (
	largestAnswer = 999
	mostSteps     = 1000
)

// A cost is what it takes a person to answer a question.
type cost struct {
	takesComputer bool
	effort        int // about one for each character to read or write, and for ten steps
}

// costOf leaves out the steps that the solution takes on any input, such as those that fill a table.
func (choice *chooser) costOf(c candidate) cost {
	steps, tokens := c.steps-min(c.steps, choice.leastSteps), search.SizeOf(c.input.Text).Tokens
	return cost{
		takesComputer: tokens > handTokens || isLongAnswer(c.run.Output) || steps > mostSteps,
		effort:        int(c.input.Text.Size()) + len(c.run.Output) + int(steps/10),
	}
}

func (c cost) compare(other cost) int {
	switch {
	case c.takesComputer == other.takesComputer:
		return c.effort - other.effort
	case c.takesComputer:
		return 1
	}
	return -1
}

func isLongAnswer(output []byte) bool {
	tokens := strings.Fields(string(output))
	return len(tokens) > handTokens || slices.ContainsFunc(tokens, func(token string) bool {
		n, err := strconv.ParseFloat(token, 64)
		return err == nil && math.Abs(n) >= largestAnswer+1
	})
}

// isSmallEnough returns the test of a question's size.
func (s Subject) isSmallEnough(ctx context.Context) func(inputs.Input) bool {
	largest, longest, most := int64(largestValue), int64(longestText), mostTokens
	sizesOf := func(input inputs.Input) (value, length int64) {
		parsed, ok := s.Inputs.Values(input.Text)
		if ok {
			return parsed.Largest()
		}
		for _, token := range strings.Fields(input.Text.String()) {
			n, _ := strconv.ParseInt(token, 10, 63)
			value, length = max(value, n, -n), max(length, int64(len(token)))
		}
		return value, length
	}
	if least, err := s.Inputs.Edge(ctx, making.Min); err == nil {
		value, length := sizesOf(least)
		largest, longest = max(largest, min(value, 1e17)*10), max(longest, length)
		if search.SizeOf(least.Text).Tokens < handTokens {
			most = handTokens
		}
	}
	return func(input inputs.Input) bool {
		cases := s.Inputs.Cases(input.Text)
		if search.SizeOf(input.Text).Tokens > most || cases != nil && cases.Len() != 1 {
			return false
		}
		value, length := sizesOf(input)
		return value <= largest && length <= longest
	}
}
