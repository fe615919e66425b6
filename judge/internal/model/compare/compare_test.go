package compare

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/base/blob"
)

const spaces = " \t\n\v\f\r"

// plainly is each mode's definition, on whole strings.
func plainly(mode Mode, want, got string) bool {
	fields := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(spaces, r) })
	}
	switch mode {
	case Strict:
		return want == got
	case Trimmed:
		return strings.Trim(want, spaces) == strings.Trim(got, spaces)
	case Lines:
		tidy := func(s string) string {
			lines := strings.Split(strings.TrimRight(s, spaces), "\n")
			for i := range lines {
				lines[i] = strings.TrimRight(lines[i], spaces)
			}
			return strings.Join(lines, "\n")
		}
		return tidy(want) == tidy(got)
	case Exact:
		ended := func(s string) string { return strings.TrimSuffix(s, "\n") + "\n" }
		tidy := blankTail.ReplaceAllString(want, "\n")
		if strings.Trim(want, " \t\n") == "" {
			tidy = ""
		}
		return want == got || ended(tidy) == ended(got)
	}
	return slices.Equal(fields(want), fields(got))
}

var blankTail = regexp.MustCompile(`\n[ \t\n]*$`)

func checkModes(t *testing.T, want, got string) {
	for _, mode := range []Mode{Tokens, Lines, Trimmed, Exact, Float, Strict} {
		w, g := blob.Text(want), blob.Text(got)
		result, err := Rule{Mode: mode}.Compare(w, g)
		if expected := plainly(mode, want, got); err != nil || result.Match != expected && (mode != Float || expected) {
			t.Fatalf("%s: want %.80q, got %.80q: match is %v, %v", mode, want, got, result.Match, err)
		}
		if diff := Explain(w, g, result); !result.Match && len(diff.Lines) > 2*(linesAfter+2) {
			t.Fatalf("%s: a diff of %d lines", mode, len(diff.Lines))
		}
	}
}

func TestModesMeetTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() (s string) {
		for range random.IntN(6) {
			s += []string{"a", "1", " ", "\n", "\n", "\r"}[random.IntN(6)]
		}
		return s
	}
	for i := range 10_000 {
		shared := text()
		if i%1000 == 0 { // across the end of a buffer
			shared = strings.Repeat("x", 64<<10-3)
		}
		checkModes(t, shared+text(), shared+text())
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("1 2\n", "1  2")
	f.Add("0.5\n\n", "5e-1\xff")
	f.Fuzz(checkModes)
}

func TestLargeNumbersAreComparedExactly(t *testing.T) {
	for got, want := range map[string]bool{"1e18": true, "1000000000000000000.0000005": true,
		"1000000000000000000.000002": false, "999999999999999999": false} {
		if result, _ := (Rule{Mode: Float, Absolute: 1e-6}).Compare(blob.Text("1000000000000000000"), blob.Text(got)); result.Match != want {
			t.Errorf("%s: %v", got, result.Match)
		}
	}
}

func TestFloats(t *testing.T) {
	rule := Rule{Mode: Float, Absolute: 1e-6, Relative: 1e-6}
	for pair, want := range map[[2]string]bool{
		{"Case #1: 0.5", "Case #1: 0.500001"}: true, {"0.5", "0.500002"}: false, {"1e9", "1000000999"}: true, {"1e9", "1000001001"}: false,
		{"Case #1: 1", "Case #1.0: 1"}: false, {"0", "-0.0"}: true, {"1", "NaN"}: false, {"1e308", "inf"}: false, {"1e308", "1e999"}: false,
		{"16", "0x10"}: false, {"10", "1_0"}: false, {"1 2", "1"}: false, {"1", "1 0"}: false, {"inf", "inf "}: true, {"0", ""}: false,
	} {
		if got, _ := rule.Compare(blob.Text(pair[0]), blob.Text(pair[1])); got.Match != want {
			t.Errorf("%q: %v", pair, got.Match)
		}
	}
}
