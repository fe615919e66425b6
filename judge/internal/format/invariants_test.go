package format

import (
	"slices"
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/format/making"
)

func inputsOf(all string) (inputs [][]byte) {
	for input := range strings.SplitSeq(all, ";") {
		inputs = append(inputs, []byte(strings.ReplaceAll(input, "|", "\n")+"\n"))
	}
	return inputs
}

// Each row is a format, some inputs, an invariant of theirs, and a fact that is none.
func TestInvariantsAreObeyedByEveryInputAndThenKept(t *testing.T) {
	for _, c := range [][4]string{
		{"n k / 1 <= n, k <= 99", "5 3;4 4", "k <= n", "k < n"},
		{"n / a[n] / 1 <= n <= 99 / 1 <= a <= 999", "3|9 2 5", "a is distinct", "a is sorted"},
		{"n / a[n] / 1 <= n <= 99 / 1 <= a <= 99", "3|3 1 2", "a is a permutation", "a < n"},
		{"n / a[n] / 1 <= n <= 99 / 1 <= a <= 50", "3|1 1 2", "a is sorted", "a <= n"}, // a's own bound is stated
		{"n / repeat n /   l r / 1 <= n <= 9 / 1 <= l, r <= 999", "2|1 4|2 9", "l < r", "l r are disjoint"},
		{"n m / repeat m /   u v / 2 <= n <= 50 / 1 <= m <= 99 / 1 <= u, v <= n", "3 3|2 1|2 3|3 1",
			"u v is a connected graph on n", "u v is a tree on n"},
		{"h w / m / repeat m /   x y / ? 1 <= h, w, m, x, y <= 10", "3 5|2|3 5|3 3", "y <= w", "y <= h"},
	} {
		f := mustParse(t, c[0])
		all := f.Invariants(inputsOf(c[1]))
		at := func(text string) int {
			return slices.IndexFunc(all, func(i Invariant) bool { return i.Line.Text == text })
		}
		if at(c[2]) < 0 || at(c[3]) >= 0 {
			t.Fatalf("%s: %q is at %d, and %q at %d", c[0], c[2], at(c[2]), c[3], at(c[3]))
		}
		narrow := f.Keeping(t.Context(), f, all)
		for seed := range int64(30) {
			made, err := narrow.Make(t.Context(), making.Request{Seed: seed})
			if err != nil || f.Check(made.Text) != nil || all[at(c[2])].IsBrokenBy(made.Text) {
				t.Fatalf("%s: seed %d gives %q, %v", c[0], seed, made.Text, err)
			}
		}
	}
}

func TestNoInvariantIsKeptThatPutsABoundOutOfReach(t *testing.T) {
	f := mustParse(t, "n k / 1 <= n <= 9 / 1 <= k <= 10^6")
	made, err := f.Keeping(t.Context(), f, f.Invariants(inputsOf("5 3"))).Make(t.Context(), making.Request{Style: making.MaxGreatest})
	if err != nil || string(made.Text) != "9 1000000\n" {
		t.Errorf("got %q, %v", made.Text, err)
	}
}

func TestOnlyGuessesAreLearnt(t *testing.T) {
	f := mustParse(t, "n / a[n] / s / 1 <= n <= 9 / |s| = n / ? 1 <= a <= 10   # guessed from the samples / "+
		`? s in "ab"   # guessed from the samples / ? a is distinct   # guessed from the samples`)
	var got []string
	learnt := f.Learn(inputsOf("2|0 70|ac;2|5 5|bb"))
	for _, line := range f.Unconfirmed {
		if fact, isChanged := learnt[line]; fact != nil {
			got = append(got, fact.String())
		} else if isChanged {
			got = append(got, "none")
		}
	}
	if want := []string{"0 <= a <= 70", `s in "abc"`, "none"}; !slices.Equal(got, want) || len(learnt) != 3 {
		t.Errorf("got %q, want %q", got, want)
	}
}
