package mutate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
)

// Rebuilt lists the edits of a type or of an array's size. No switch can make those, so each costs a build.
func (s *Set) Rebuilt(kind Kind) (all []Edit) {
	for i, t := range s.tokens {
		add := func(to string) {
			e := Edit{Kind: kind, Line: s.ownLine(lex.LineAt(s.text, t.Start)), start: t.Start, end: t.End, to: to}
			if e.Line > 0 {
				all = append(all, e)
			}
		}
		before, next := s.tokens.at(i-1), s.tokens.at(i+1)
		n, _ := strconv.Atoi(t.Text)
		isSize := before.Is("[") && next.Is("]") || before.Is("=") && len(s.tokens.at(i-2).Text) > 0 && n >= 100
		if kind == Larger && n > 1 && n <= 1e7 && isSize {
			add(fmt.Sprint(2*n + 10))
			add(fmt.Sprint(10*n + 10))
		} else if kind == Wider && t.Is(s.language.narrow) && !next.Is("main") && !s.tokens.at(i-2).Is("for") {
			add(s.language.wide)
		}
	}
	// What is summed or multiplied is likeliest to need the room.
	grows := func(e Edit) int {
		line, _, _ := strings.Cut(s.text[e.end:], "\n")
		return -len(slices.DeleteFunc(s.language.syntax.Code(line), func(t lex.Token) bool {
			return t.Kind != lex.Name || !strings.Contains(s.text, t.Text+" +=") && !strings.Contains(s.text, t.Text+"+=")
		}))
	}
	slices.SortStableFunc(all, func(a, b Edit) int { return grows(a) - grows(b) })
	return all
}
