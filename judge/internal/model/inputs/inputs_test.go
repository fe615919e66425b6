package inputs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/judgetest"
)

func open(t *testing.T, format, test string) *Source {
	t.Helper()
	p := judgetest.Problem(t, "-- main.py --\n-- format.txt --\n"+strings.ReplaceAll(format, " / ", "\n")+"\n-- tests/a.in --\n"+test+"\n")
	s, err := Open(t.Context(), p, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAMadeInputHasTheFormatsDoubt(t *testing.T) {
	for format, want := range map[string]bool{"n / 1 <= n <= 9": false, "n / 1 <= n <= 9 / ? n is lucky": true, "n / 1 <= n <= 4": true} {
		if input, err := open(t, format, "5").Edge(t.Context(), "min"); err != nil || (input.Doubts != nil) != want {
			t.Errorf("%s gives %v, %v", format, input.Doubts, err)
		}
	}
}

func TestAGeneratorMayBreakItsLinesButNoFact(t *testing.T) {
	s := open(t, "a / b / 1 <= a, b <= 9", "1\n2")
	for _, c := range []struct {
		text                 string
		byGenerator, isTaken bool
	}{{"1 2\n", false, false}, {"1 2\n", true, true}, {"1\n22\n", true, false}, {"1\n2\n", false, true}} {
		if complaint, _ := s.Validate(t.Context(), Input{Text: blob.Text(c.text), ByGenerator: c.byGenerator}); (complaint == "") != c.isTaken {
			t.Errorf("%+v gives %q", c, complaint)
		}
	}
}

func TestATableIsDistinctOverallUnlessATestIsNot(t *testing.T) {
	for test, want := range map[string]int{"1 2\n3 4": 4, "1 2\n1 2": 2} {
		input, _ := open(t, "a[2][2] / 1 <= a <= 9 / a is distinct", test).Edge(t.Context(), "min")
		if got := len(slices.Compact(slices.Sorted(strings.FieldsSeq(string(input.Text.Range(0, 99)))))); got != want {
			t.Errorf("after %q, the least input has %d values", test, got)
		}
	}
}

func TestEveryOtherSmallInputHasManyCasesIfNothingAnswersThem(t *testing.T) {
	made, _ := open(t, "t / cases t /   x / 1 <= t <= 99 / 1 <= x <= 9", "1\n1").Small(t.Context(), 1, 2)
	if odd, even := string(made[0].Text.Range(0, 3)), string(made[1].Text.Range(0, 3)); odd == "30\n" || even != "30\n" {
		t.Errorf("they start with %q and %q", odd, even)
	}
}

// The stored test is 2 / 3 5. Each row is a doubt, an input, and how many lines are left.
func TestEachDoubtIsWeighedAgainstTheInput(t *testing.T) {
	for _, c := range []struct {
		doubt, input string
		left         int
	}{
		{"1 <= a <= 9 / ? a is distinct", "3/9 1 2", 0},
		{"? 1 <= a <= 99", "3/4 4 5", 0},
		{"? 1 <= a <= 99", "1/6", 1},
		{"? 1 <= a <= 99", "1/2", 1},
		{"1 <= a / ? a <= 99", "1/2", 0},
		{"1 <= a <= 9 / ? The answer exists.", "2/3 5", 0},
		{"? 1 <= a <= 99 / ? The answer exists.", "2/5 3", 1},
		{"? 1 <= a <= 99 / ? The answer exists.", "1/7", 2},
	} {
		s := open(t, "n / a[n] / 1 <= n <= 9 / "+c.doubt, "2\n3 5")
		if left := s.DoubtsOn(blob.Text(strings.ReplaceAll(c.input, "/", "\n") + "\n")); len(left) != c.left {
			t.Errorf("%+v leaves %v", c, left)
		}
	}
}

func TestARuleThatAStoredAnswerBreaksIsReported(t *testing.T) {
	for answer, want := range map[string]int{"5": 0, "6": 1} {
		if warnings, _ := open(t, "n / output: /   x / 1 <= n <= 9 / x <= n", "5\n-- tests/a.out --\n"+answer).Remarks(); len(warnings) != want {
			t.Errorf("%s gives %q", answer, warnings)
		}
	}
}

func TestAGuessedNameKeepsItsRelationsToOtherNames(t *testing.T) {
	s := open(t, "n k / repeat n /   u v / 1 <= n <= 99 / 1 <= u, v <= 9 / ? 1 <= k <= 10", "4 2\n1 1\n1 1\n1 1\n1 1")
	for n, isSure := range map[int]bool{1: false, 2: false, 3: false, 4: true, 9: true} {
		if doubts := s.DoubtsOn(blob.Text(fmt.Sprint(n, " 2\n", strings.Repeat("1 2\n", n)))); (doubts == nil) != isSure {
			t.Errorf("n = %d has the doubts %q", n, doubts)
		}
	}
}
