package report

import (
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/values"
)

// Each row is a format, an input, and what is shown.
func TestPicturesStandBesideTheTokens(t *testing.T) {
	const pairs = "n\nrepeat n\n  %s\n1 <= n <= 99\n"
	for _, c := range [][3]string{
		{"n\nc[n]\nrepeat n-1\n  u v w\n2 <= n <= 9\n1 <= c, w <= 9\nu v is a tree on n\n", "4\n5 6 7 8\n2 1 9\n2 3 4\n1 4 2\n", `
n      4
c      5 6 7 8
u v w  2 1 9    1 (5)
       2 3 4    ├─9─ 2 (6)
       1 4 2    │    └─4─ 3 (7)
                └─2─ 4 (8)`},
		{"n m\nrepeat m\n  u v\n1 <= n, m <= 9\nu v is a directed graph on n\n", "4 3\n1 2\n3 2\n3 1\n", `
n m  4 3
u v  1 2    1
     3 2    └─> 2
     3 1        └─< 3
                    └┄> 1
            4`},
		{strings.Replace(pairs, "%s", "l r", 1) + "1 <= l <= r <= 99\n", "3\n1 3\n2 2\n3 4\n", `
n    3
l r  1 3    ├───┤
     2 2      •
     3 4        ├─┤`},
		{strings.Replace(pairs, "%s", "x y", 1) + "0 <= x, y <= 99\n", "3\n0 0\n2 1\n2 1\n", `
n    3
x y  0 0    · · *
     2 1    1 · ·
     2 1    → 0 to 2, ↑ 0 to 1`},
		{"n m\nrepeat m\n  u v\n1 <= n, m <= 99\nu v is a graph on n\n", "14 1\n1 2\n", `
n m  14 1
u v  1 2`}, // too tall
	} {
		f, err := format.Load(t.Context(), "", c[0])
		if err != nil {
			t.Fatal(err)
		}
		input, _ := values.Read(f.Input, []byte(c[1]))
		if got := "\n" + strings.Join(picturedRows(input.Named()), "\n"); got != c[2] {
			t.Errorf("got%s\nwant%s", got, c[2])
		}
	}
}
