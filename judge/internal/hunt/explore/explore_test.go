package explore_test

import (
	"slices"
	"testing"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/judgetest/hunttest"
	"example.com/judgekit/judge/internal/model/inputs"
)

const folder = `
-- format.txt --
n
1 <= n <= 10^9
-- main.py --
n = int(input())  # 555 is in a comment
if n == 123456789:
    print("rare")
elif n == 13:
    print(1 // 0)
else:
    print(n)
`

func TestATraceIsCutOutOfTheOutput(t *testing.T) {
	output, trace := explore.CutTrace([]byte("a\x1etrace 1 a 0\x1fb\n\x1etrace 2 1 4\x1f"))
	want := explore.Trace{{Site: 1, Count: 10}, {Site: 2, Count: 1, Orders: 4}}
	if string(output) != "ab\n" || !slices.Equal(trace, want) || trace.Steps() != 11 {
		t.Errorf("got %q and %v", output, trace)
	}
}

func TestConstantsComeFromCodeAlone(t *testing.T) {
	got := explore.ConstantsOf(hunttest.Of(t, folder).Solution.Program)
	if !slices.Equal(got.Numbers, []int64{123456789, 13, 1, 0}) || !slices.Equal(got.Texts, []string{"rare"}) {
		t.Errorf("got %+v", got)
	}
}

func TestARunNamesItsLinesAndItsEnding(t *testing.T) {
	traced := hunttest.Of(t, folder).Traced(t.Context())
	if run := traced.Run(t.Context(), time.Minute, blob.Text("13\n"))[0]; run.Ending != explore.Crashed {
		t.Errorf("a crash gives %+v", run)
	}
	for _, c := range []struct{ input, output, reached, missed string }{
		{"5\n", "5\n", "main.py:7", "main.py:3"},
		{"123456789\n", "rare\n", "main.py:3", "main.py:7"},
	} {
		run := traced.Run(t.Context(), time.Minute, blob.Text(c.input))[0]
		var lines []string
		for _, hit := range run.Trace {
			lines = append(lines, traced.Where(hit.Site))
		}
		if run.Ending != explore.Finished || string(run.Output) != c.output || !slices.Contains(lines, c.reached) || slices.Contains(lines, c.missed) {
			t.Errorf("%q gives %q, ending %d, at %v", c.input, run.Output, run.Ending, lines)
		}
	}
}

func TestTheSearchReachesARareBranchAndRepeatsNoInput(t *testing.T) {
	h := hunttest.Of(t, folder)
	traced, seen := h.Traced(t.Context()), map[string]bool{}
	explorer := explore.New(h.Inputs.Source, h.Constants(), 1, nil, func(inputs.Input) bool { return true })
	for range 100 {
		for _, input := range explorer.Propose(t.Context(), 10) {
			run, text := traced.Run(t.Context(), time.Minute, input.Text)[0], input.Text.String()
			if string(run.Output) == "rare\n" {
				return
			} else if seen[text] {
				t.Fatalf("%q came twice", text)
			}
			seen[text] = true
			explorer.Record(input, traced.Features(run))
		}
	}
	t.Errorf("%d inputs missed the branch", len(seen))
}
