package search

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/values"
)

// Each row has a failure that only one pass brings to its smallest input, or to it in half the runs.
func TestEachPassIsNeeded(t *testing.T) {
	const list = "n\na[n]\n1 <= n <= 50\n1 <= a <= 10^9\n"
	for i, c := range []struct {
		format, from, smallest string
		fails                  func(a []int) bool
	}{
		{list, "4\n5 777 6 9\n", "1\n777\n", func(a []int) bool { return slices.Contains(a, 777) }},
		{list, "4\n9001 700 80002 50\n", "4\n3 2 4 1\n", func(a []int) bool { return len(a) == 4 && a[3] < a[1] && a[1] < a[0] && a[0] < a[2] }},
		{list, "3\n9001 9001 777\n", "3\n100 100 777\n", func(a []int) bool { return len(a) == 3 && a[0] == a[1] && a[0] >= 100 && a[2] == 777 }},
		{list, "2\n9001 777\n", "2\n100 777\n", func(a []int) bool { return len(a) == 2 && a[0] >= 100 && a[1] == 777 }},
		{list, "2\n600 400\n", "2\n1 999\n", func(a []int) bool { return len(a) == 2 && a[0]+a[1] == 1000 }},
		{list, "2\n600 400\n", "1\n2\n", func(a []int) bool { return slices.Equal(a, []int{600, 400}) || slices.Equal(a, []int{2}) }},
	} {
		f, err := format.Load(t.Context(), "format.txt", c.format)
		if err != nil {
			t.Fatal(err)
		}
		from, _ := values.Read(f.Input, []byte(c.from))
		shrunk := func(leftOut int) (best string, runs int) {
			best = c.from
			s := newShrinker(clock.Start(t.Context()), from, func(text []byte) bool {
				var a []int
				for _, token := range strings.Fields(string(text))[1:] {
					n, _ := strconv.Atoi(token)
					a = append(a, n)
				}
				if runs++; c.fails(a) {
					best = string(text)
				}
				return c.fails(a)
			})
			used := s.passes()[:max(i+1, len(s.passes())-1)] // resampling would hide what the others do
			if leftOut >= 0 {
				used[leftOut] = func() {}
			}
			RunPasses(t.Context(), &s.Gains, used...)
			return best, runs
		}
		with, runs := shrunk(-1)
		without, runsWithout := shrunk(i)
		if len(with) != len(c.smallest) || without == with && runsWithout < 2*runs {
			t.Errorf("pass %d gives %q in %d runs, and without it %q in %d; want %q", i, with, runs, without, runsWithout, c.smallest)
		}
	}
}
