package mutants

import (
	"bytes"
	"context"
	"slices"
	"testing"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/judgetest/hunttest"
	"example.com/judgekit/judge/internal/run/mutate"
	"example.com/judgekit/judge/internal/run/toolchain"
)

// Each counts the halvings of a number.
var sources = map[string]string{
	"main.py": "import sys\ndef half(n): return n // 2\nn = int(open(0).read()); steps = 0\n" +
		"while n > 1 and steps < 99:\n\tn = half(n); steps += 1\nsys.exit(print(max(steps, 1)))\n",
	"main.c": "#include <stdio.h>\nint main(void) {\n  int n, steps = 0;\n  scanf(\"%d\", &n);\n" +
		"  for (; n > 1 && steps < 99; n /= 2) if (n) steps++; else break;\n  printf(\"%d\\n\", steps);\n}\n",
	"main.go": "package main\n\nimport \"fmt\"\n\nvar n int\n\nfunc main() {\n\tfmt.Scan(&n)\n\tsteps := 0\n" +
		"\tfor n > 1 && steps < 99 {\n\t\tn /= 2\n\t\tsteps++\n\t}\n\tfmt.Println(steps)\n}\n",
}

func programsOf(t *testing.T, name, source string) *Set {
	t.Helper()
	p, err := Build(t.Context(), hunttest.Of(t, "-- "+name+" --\n"+source), func(int) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

func TestASwitchedEditPrintsWhatTheEditedSourceDoes(t *testing.T) {
	for name, source := range sources {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, input, compared := programsOf(t, name, source), blob.Text("37\n"), 0
			b := p.Baseline(t.Context(), input, 5*time.Second)
			if string(b.Output) != "5\n" {
				t.Fatalf("with no edit, got %+v", b.Run)
			}
			for _, edited := range p.Run(t.Context(), b, mutate.Thin(p.Left, 10)) {
				if edited.Ending != explore.Finished {
					continue
				}
				alone, err := p.Referee.Builder.Variant(t.Context(), p.Solution.Program,
					toolchain.Variant{Edit: func([]byte) []byte { return p.set.Apply(edited.Edit) }})
				if err != nil { // Go refuses a variable that an edit leaves unused
					continue
				}
				real, _ := p.Referee.Observe(t.Context(), alone, input)
				if compared++; !bytes.Equal(real.Output.All(), edited.Output) {
					t.Errorf("got %q from\n%s", edited.Output, p.set.Apply(edited.Edit))
				}
			}
			if compared < 4 {
				t.Errorf("only %d edits were compared", compared)
			}
		})
	}
}

func TestAnEditThatIsStuckInOneStepCostsOnlyItsOwnRun(t *testing.T) {
	p := programsOf(t, "main.py", "n = int('9')\nif n < 0: n = n ** n ** n ** n\nprint(n * 2 + 5)\n")
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	// Many edits of the condition get stuck, and each costs a timeout, so only the one that forces it is kept.
	p.Left = slices.DeleteFunc(p.Left, func(e mutate.Edit) bool { return e.Line == 2 && e.Kind != mutate.Forced })
	endings := map[explore.Ending]int{}
	for _, edited := range p.Run(ctx, p.Baseline(ctx, blob.Blob{}, 5*time.Second), p.Left) {
		endings[edited.Ending]++
	}
	if endings[explore.Unfinished] == 0 || endings[explore.Finished] < 5 ||
		endings[explore.Unfinished]+endings[explore.Finished]+endings[explore.Crashed] != len(p.Left) {
		t.Errorf("got %v of %d", endings, len(p.Left))
	}
}
