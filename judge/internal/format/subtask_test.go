package format

import (
	"fmt"
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/format/making"
)

const scored = "n / a[n] / s / 1 <= n <= 50 / 1 <= a <= 99 / |s| = n / s in a-z / "

func TestSubtasksNarrowTheFormat(t *testing.T) {
	f := mustParse(t, scored+"subtask 2-4,7: /   n <= 3 /   s in \"ab\" / subtask 1 30: / ? a is sorted / subtask rest:")
	var got []string
	for _, s := range f.Subtasks {
		got = append(got, fmt.Sprint(s.Name, s.Tests(), s.Worth))
	}
	if want := "[2-4,7[2 3 4 7] 4 1[] 30 rest[] 1]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
	for seed := range int64(50) {
		input, err := f.Subtasks[0].Format.Make(t.Context(), making.Request{Seed: seed})
		if err != nil {
			t.Fatal(err)
		} else if word := strings.Split(string(input.Text), "\n")[2]; len(word) > 3 || strings.Trim(word, "ab") != "" {
			t.Fatalf("seed %d gives %q", seed, input.Text)
		}
	}
	if f.Assumptions() != nil {
		t.Errorf("a subtask puts the whole format in doubt: %v", f.Assumptions())
	}
}

func TestAnImpossibleSubtaskNamesItsLine(t *testing.T) {
	for blocks, want := range map[string]string{
		"subtask 2: /   n >= 51":       "format.txt:9: no input can obey subtask 2",
		"subtask 2: /   s in A-C":      "format.txt:9: no input can obey subtask 2",
		"subtask 2: / subtask 2:":      "format.txt:9: subtask 2 already stands on line 8",
		"subtask 5-3:":                 "format.txt:8: 5-3 names no test",
		"subtask the small ones here:": "format.txt:8: write subtask NAME:",
	} {
		if _, err := Load(t.Context(), "format.txt", linesOf(scored+blocks)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", blocks, err, want)
		}
	}
}
