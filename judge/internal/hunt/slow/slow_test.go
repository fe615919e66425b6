package slow

import (
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/judgetest/hunttest"
	"example.com/judgekit/judge/internal/model/verdict"
)

func TestAListFullOfAConstantIsTried(t *testing.T) {
	const source = `n = int(input())
a = list(map(int, input().split()))
for i in range(n):
    j = i
    while j < n and a[j] == 4711:
        j += 1
`
	h := hunttest.Of(t, "-- problem.toml --\ntime = '0.3 s'\n-- format.txt --\nn\na[n]\n1 <= n <= 20000\n1 <= a <= 10^9\n-- main.py --\n"+source)
	s := &search{Hunt: h, bases: making.Mixes(h.Inputs.Format.Input, h.Constants()), random: rand.New(rand.NewPCG(1, 27))}
	if err := s.timeCountedMixes(t.Context()); err != nil || !strings.Contains(s.timed[0].Case.From.Name, "a full of 4711") || s.timed[0].Verdict != verdict.TLE {
		t.Errorf("got %+v, %v", s.timed[0], err)
	}
}
