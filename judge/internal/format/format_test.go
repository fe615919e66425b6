package format

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/search"
	"example.com/judgekit/judge/internal/format/values"
)

func linesOf(format string) string { return strings.ReplaceAll(format, " / ", "\n") + "\n" }

func mustParse(t testing.TB, format string) *Format {
	t.Helper()
	f, err := Load(t.Context(), "format.txt", linesOf(format))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// These three work on an input's text, as the tests do.

type made struct {
	Text  []byte
	Sizes []meaning.Size
}

func (f *Format) Make(ctx context.Context, request making.Request) (made, error) {
	input, _, err := making.Make(ctx, f.Input, request)
	if err != nil {
		return made{}, err
	}
	return made{input.Text(), input.Sizes()}, nil
}

func (f *Format) Check(text []byte) *values.Violation {
	_, violation := values.Read(f.Input, text)
	return violation
}

func (f *Format) Shrink(ctx context.Context, text []byte, searchTime time.Duration, fails func([]byte) bool) *values.Violation {
	input, violation := values.Read(f.Input, text)
	if violation == nil {
		search.Shrink(clock.Within(ctx, searchTime), input, fails)
	}
	return violation
}

func mustMake(t testing.TB, f *Format, request making.Request) []byte {
	t.Helper()
	made, err := f.Make(t.Context(), request)
	text := made.Text
	if err != nil {
		t.Fatalf("%+v: %v", request, err)
	}
	return text
}

func eachKnown(t *testing.T, test func(*testing.T, known, *Format)) {
	for _, problem := range knownProblems {
		t.Run(problem.name, func(t *testing.T) {
			t.Parallel()
			test(t, problem, mustParse(t, problem.format))
		})
	}
}

func TestKnownFormatsAreShortAndNeedFewNotes(t *testing.T) {
	var lengths []int
	confirmed := 0
	for _, problem := range knownProblems {
		lengths = append(lengths, strings.Count(linesOf(problem.format), "\n"))
		if len(mustParse(t, problem.format).Unconfirmed) == 0 {
			confirmed++
		}
	}
	slices.Sort(lengths)
	t.Logf("%d of %d need no ? line; the median has %d lines", confirmed, len(lengths), lengths[len(lengths)/2])
	if len(lengths) < 40 || confirmed < 36 || lengths[len(lengths)/2] > 8 {
		t.Fail()
	}
}

var full = flag.Bool("full", false, "make every large input of the known formats, not a part of them")

func TestAllThatIsMadeIsLegal(t *testing.T) {
	eachKnown(t, func(t *testing.T, problem known, f *Format) {
		var requests []making.Request
		for seed := range int64(300) {
			requests = append(requests, making.Request{Seed: seed})
		}
		for _, name := range append(making.Edges(f.Input), making.Traps(f.Input)...) {
			if *full || crc32.ChecksumIEEE([]byte(problem.name+name))%12 == 0 {
				requests = append(requests, making.Request{Seed: 1, Style: name})
			}
		}
		different := map[string]bool{}
		var reached []meaning.Size
		for _, request := range requests {
			made, err := f.Make(t.Context(), request)
			if err != nil {
				t.Fatalf("%+v: %v", request, err)
			}
			text := made.Text
			reached = meaning.Raise(reached, made.Sizes...)
			if why := illegal(problem.read, text); why != "" {
				t.Fatalf("%+v: %s", request, why)
			}
			if len(text) < 100_000 {
				different[string(text)] = true
				if violation := f.Check(text); violation != nil {
					t.Fatalf("%+v: %v", request, violation)
				}
			}
		}
		for i, bound := range f.Input.Greatest() {
			if *full && (reached[i].Name != bound.Name || reached[i].Value < bound.Value/10*9) {
				t.Errorf("the edge tests reach %v, and the bound is %v", reached[i], bound)
			}
		}
		if len(different) < 60 {
			t.Errorf("only %d different inputs", len(different))
		}
	})
}

// A damaged input must be refused by the format exactly when the other reader refuses it.
func TestCheckAgreesWithOtherReaders(t *testing.T) {
	eachKnown(t, func(t *testing.T, problem known, f *Format) {
		for seed := int64(1); seed < 200; seed++ {
			text := mustMake(t, f, making.Request{Seed: seed})
			at := int(crc32.ChecksumIEEE(text)) % len(text)
			if text[at] > '0' && text[at] <= '9' {
				text[at] = "123456789"[seed%9]
			} else if text[at] > '9' {
				text[at] = "aA#."[seed%4]
			}
			if why, violation := illegal(problem.read, text), f.Check(text); (why == "") != (violation == nil) && !strings.Contains(problem.name, "Polygon") {
				t.Fatalf("%q: the format says %v; the other reader says %q", text, violation, why)
			}
		}
	})
}

func TestEveryShrinkingStepIsLegal(t *testing.T) {
	eachKnown(t, func(t *testing.T, problem known, f *Format) {
		for seed := int64(40); seed < 46; seed++ {
			start, steps := mustMake(t, f, making.Request{Seed: seed}), 0
			ctx, stop := context.WithCancel(t.Context())
			violation := f.Shrink(ctx, start, 0, func(text []byte) bool {
				if why := illegal(problem.read, text); why != "" || len(bytes.Fields(text)) > len(bytes.Fields(start)) {
					t.Fatalf("from %q to %q: %s", start, text, why)
				}
				steps++
				if steps > 300 {
					stop()
				}
				return crc32.ChecksumIEEE(text)%4 == 0
			})
			stop()
			if violation != nil {
				t.Fatal(violation)
			}
		}
	})
}

func TestWhatAlwaysFailsShrinksToTheSmallestInput(t *testing.T) {
	for format, want := range map[string]string{
		"n k / a[n] / 1 <= k <= n <= 2*10^5 / -10^9 <= a <= 10^9":                                         "1 1\n0\n",
		"n m / repeat m /   u v / 3 <= n <= 10^5 / 0 <= m <= 10^5 / u v is a simple connected graph on n": "3 2\n",
		"t / cases t /   n /   s / 1 <= t <= 100 / 2 <= n <= 1000 / |s| = n / s in a-z":                   "1\n2\naa\n",
		"l r / 5 <= l < r <= 10^100": "5 6\n",
	} {
		f := mustParse(t, format)
		best := mustMake(t, f, making.Request{Seed: 1, Style: "max"})
		f.Shrink(t.Context(), best, 0, func(text []byte) bool { best = text; return true })
		if !strings.HasPrefix(string(best), want) {
			t.Errorf("%s: got %.100q, want %q", format, best, want)
		}
	}
}

// The sum is this package's own output. It is pinned, and tested on each system, since seeds are quoted in bug reports.
func TestASeedGivesTheSameBytesEverywhere(t *testing.T) {
	sum := sha256.New()
	for _, problem := range knownProblems {
		f := mustParse(t, problem.format)
		for seed := range int64(20) {
			text := mustMake(t, f, making.Request{Seed: seed})
			if again := mustMake(t, mustParse(t, problem.format), making.Request{Seed: seed}); !bytes.Equal(text, again) {
				t.Fatalf("%s, seed %d: %q, and then %q", problem.name, seed, text, again)
			}
			sum.Write(text)
		}
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)[:8]); got != "f5e7ff4dbb381cf3" {
		t.Errorf("the inputs have changed, to %s", got)
	}
}

func TestEdgeTestsAreWhatTheyAreNamed(t *testing.T) {
	const (
		array = "n / a[n] / 1 <= n <= 5 / 1 <= a <= 9"
		tree  = "n / repeat n-1 /   u v / 1 <= n <= 4 / u v is a tree on n"
		graph = "n m / repeat m /   u v / 1 <= n <= 1000 / 0 <= m <= 4950 / u v is a simple graph on n"
		grid  = "h w / a[h][w] / 1 <= h, w <= 10^4 / h*w <= 10^4 / 0 <= a <= 0"
		many  = "t / cases t /   n /   a[n] / 1 <= t <= 100 / 1 <= n <= 500 / sum n <= 1000 / a = 7"
	)
	for _, c := range [][3]string{
		{array, "min", "1\n1\n"}, {array, "max-least", "5\n1 1 1 1 1\n"}, {array, "max-greatest", "5\n9 9 9 9 9\n"},
		{"n / p[n] / 1 <= n <= 4 / p is a permutation", "max-sorted", "4\n1 2 3 4\n"},
		{"n / p[n] / 1 <= n <= 4 / p is a permutation", "max-reversed", "4\n4 3 2 1\n"},
		{tree, "min", "1\n"}, {tree, "max-path", "4\n1 2\n2 3\n3 4\n"}, {tree, "max-star", "4\n1 2\n1 3\n1 4\n"},
		{graph, "min", "1 0\n"}, {graph, "max-random", "1000 4950\n"},
		{graph, "max-dense", "100 4950\n"}, {graph, "max-sparse", "1000 0\n"}, {graph, "max-path", "1000 999\n1 2\n2 3\n"},
		{grid, "max-random", "100 100\n"}, {grid, "max-h", "10000 1\n"}, {grid, "max-w", "1 10000\n"},
		{many, "max-random", "1\n500\n"}, {many, "many-cases", "100\n10\n"}, {many, "full-cases", "2\n500\n"},
		{"n q / repeat q /   l r / 1 <= l <= r <= n <= 9 / 1 <= q <= 2", "max-wide", "9 2\n1 9\n1 9\n"},
		{"n / 1 <= n <= 10^18", "max-greatest", "1000000000000000000\n"}, {"n / 1 <= n < 2^64", "max-greatest", "18446744073709551615\n"},
	} {
		f := mustParse(t, c[0])
		if got := mustMake(t, f, making.Request{Seed: 1, Style: c[1]}); !strings.HasPrefix(string(got), c[2]) || !slices.Contains(making.Edges(f.Input), c[1]) {
			t.Errorf("%s: %s is %.60q, want %q; the edge tests are %v", c[0], c[1], got, c[2], making.Edges(f.Input))
		}
	}
}

func TestAGraphWithNoRoomForItsEdgesIsDrawnAgain(t *testing.T) {
	checkConsistent(t, mustParse(t, "n m / repeat m /   u v / 1 <= n, m <= 5*10^4 / 1 <= u != v <= n / u v is an acyclic graph on n"), 200, false)
	checkConsistent(t, mustParse(t, "n m / repeat m /   u v / 1 <= n, m <= 9 / 1 <= u, v <= n / u != v / u v is a directed acyclic graph on n"), 200, true)
}

// Each fact takes the first input and refuses the second, and what is made from it passes it.
func TestFacts(t *testing.T) {
	for _, c := range [][3]string{
		{"n k / 1 <= n <= 10, 1 <= k <= 3", "10 3", "10 4"},
		{"n k / 1 <= n <= 9; n/2 <= k <= n", "5 3", "5 2"},
		{"n k / 1 <= n <= 9 / 0 <= k < n/2", "5 2", "4 2"},
		{`n k / 2 <= n <= 9 / 1 \le k \le \lfloor n/2 \rfloor`, "5 2", "5 3"},
		{"a b / 1 <= a, b <= 3, a != b", "1 2", "2 2"},
		{"a b c / 1 <= a, b, c <= 3 / a, b, c are distinct", "3 1 2", "3 1 3"},
		{"a b n / 0 <= a, b / a + b <= n <= 20", "5 5 10", "5 6 10"},
		{"n / 1 <= n / n*n <= 1000", "31", "32"},
		{"n / a[n] / b[n] / 1 <= n <= 99 / 1 <= a, b <= 2*n / a, b are distinct together", "2|1 4|3 2", "2|1 4|4 2"},
		{"n / repeat n /   l r / 1 <= n <= 99 / 0 <= l < r <= 999 / l r are disjoint", "2|7 9|1 6", "2|6 9|1 6"},
		{"n / a[2*n] / 1 <= a <= n <= 99 / a has each value twice", "2|1 2 2 1", "2|1 2 2 2"},
		{"n / a[2*n+1] / 1 <= n <= 99 / 1 <= a <= 999 / a has each value twice but one", "1|5 7 5", "1|5 7 6"},
		{"n / a[3*n] / 1 <= n <= 99 / 1 <= a <= 999 / a has each value 3 times", "1|5 5 5", "2|5 5 5 5 5 5"},
		{"x y / x^2 + y^2 <= 25 / -9 <= x, y <= 9", "-3 4", "4 4"},
		{"n k / 1 <= n <= 10^9 / 1 <= k <= 10^18 / k is a multiple of n", "7 21", "7 22"},
		{"n / 1 <= n <= 2^20 / n is a power of 2", "64", "96"},
		{"n / n in 1, 2, 50", "50", "3"},
		{"n / n in [3, 5]", "5", "6"},
		{"n / １ ＜＝ n ≤ １００", "100", "101"},
		{"n / 1 <= n <= 2 x 10^3", "2000", "2001"},
		{"x / 0.5 <= x <= 1", "0.5000001", "0.4999999"},
		{"n / a[n] / 1 <= n <= 9 / 0 <= a <= 9 / sum a = 10", "2|1 9", "2|1 8"},
		{"n / a[n] / 1 <= n <= 9 / 0 <= a_i <= n - i / a_n = 0", "3|2 1 0", "3|1 2 0"},
		{"n / a[n] / 2 <= n <= 9 / 1 <= a <= 9 / a_1 = 1", "2|1 5", "2|2 5"},
		{"n / a[n] / b[n] / 1 <= n <= 9 / 1 <= a_i < b_i <= 9", "2|1 8|2 9", "2|1 8|9 8"},
		{"n / a[n] / 1 <= n <= 9 / 1 <= a <= 3 / a_i != a_{i+1}", "3|1 2 1", "3|1 2 2"},
		{"n / a[n] / m / 0 <= n, m, a <= 9", "0|5", "1|5"},
		{"n / repeat n /   a[i] / 1 <= n, a <= 9", "2|1|1 1", "2|1|1"},
		{"n / (x y)[n] / 1 <= n <= 9 / 1 <= x < y <= 9", "2|1 2 3 4", "2|1 2 4 3"},
		{"n / p[n] / 1 <= n <= 9 / p is a permutation from 0", "2|1 0", "2|1 2"},
		{"s t / s, t in a-b / |s| = |t| / 1 <= |s| <= 5 / s != t", "ab ba", "ab ab"},
		{`s / s in a-z, " " / 1 <= |s| <= 20`, "two words", "Two words"},
		{"s / s in 0-9 / |s| <= 50 / s has no leading zero", "10", "01"},
		{`n / "" / m / 1 <= n, m <= 9`, "1||2", "1|2"},
		{"n m / repeat m /   u v / 1 <= n <= 9 / 0 <= m <= 9 / u v is a forest on n", "4 2|1 2|3 4", "4 3|1 2|2 3|3 1"},
		{"n / repeat n-1 /   u v / 1 <= n <= 9 / u v is a rooted tree on n", "3|1 2|2 3", "3|1 2|3 2"},
		{"t / cases t /   n /   a[n] / 1 <= t, n, a <= 9 / sum a <= 9 per case", "2|1|9|1|9", "1|2|9 1"},
		{"x y / 0 <= x, y <= 2 / (x, y) != (1, 1)", "1 2", "1 1"},
		{`s / s in a-c / 1 <= |s| <= 5 / s has at least one "c"`, "acc", "ab"},
		{`s / s in "01" / 1 <= |s| <= 5 / s_1 != "0" / s_{|s|} = "1"`, "101", "110"},
		{`h w / repeat h /   s / 1 <= h, w <= 5 / |s| = w / s in "#." / s_{1,1}, s_{h,w} = "."`, "2 2|.#|#.", "2 2|..|.#"},
		{`repeat until "0 0" /   a b / 0 <= a, b <= 1 / rounds <= 3`, "1 0|0 1|0 0", "1 0|0 1|1 1|1 1|0 0"},
		{`repeat until "0" /   n /   a[n] / 1 <= n, a <= 3 / rounds <= 9`, "2|1 1|0", "2|1 1"},
		{"k / repeat until end /   a / 1 <= a <= k <= 9 / 2 <= rounds <= 50", "3|1|3", "3|1"},
		{"q / repeat q /   either /     ADD k /     a[k] /   or /     ASK / 1 <= q, k, a <= 4", "2|ASK|ADD 2|1 4", "2|ASK|ADD 2|ASK"},
		// Newer keywords are still names.
		{"output or rounds / match until / repeat until /   end / 1 <= output, or, rounds, match, until, end <= 2", "1 1 1|1 2|1|1", "1 1 1|1 2|1"},
		{"q / repeat q /   either /     1 x /     2 /   or / 1 <= q, x, or <= 2 / ? output:", "1|2|2", "1|2|3"},
		{"n / 1 <= n <= 9 / ? n is even / ? The answer exists. / ? n > 10 / ? m < 3", "4", "3"},
	} {
		f := mustParse(t, c[0])
		check := func(input string) *values.Violation {
			return f.Check([]byte(strings.ReplaceAll(input, "|", "\n") + "\n"))
		}
		if check(c[1]) != nil || check(c[2]) == nil {
			t.Errorf("%s: %q gives %v, and %q gives %v", c[0], c[1], check(c[1]), c[2], check(c[2]))
		}
		checkConsistent(t, f, 100, true)
	}
}

func checkConsistent(t *testing.T, f *Format, seeds int64, mustSucceed bool) {
	t.Helper()
	var requests []making.Request
	for seed := range seeds {
		requests = append(requests, making.Request{Seed: seed})
	}
	for _, name := range making.Edges(f.Input) {
		if request := (making.Request{Style: name}); making.Estimate(f.Input, request) < 20_000 {
			requests = append(requests, request)
		}
	}
	for _, request := range requests {
		made, err := f.Make(t.Context(), request)
		text := made.Text
		if err != nil && mustSucceed || err == nil && f.Check(text) != nil {
			t.Fatalf("%+v gives %q: %v, %v", request, text, err, f.Check(text))
		}
		ctx, stop := context.WithTimeout(t.Context(), 20*time.Millisecond)
		f.Shrink(ctx, text, 0, func(smaller []byte) bool {
			if violation := f.Check(smaller); violation != nil {
				t.Fatalf("%q shrinks to %q: %v", text, smaller, violation)
			}
			return len(smaller)%2 == 0
		})
		stop()
	}
}

func TestMistakesNameTheLineAndTheWayOut(t *testing.T) {
	for format, want := range map[string]string{
		"n / a[n] / 1 <= n <= 9 / 1 <= A <= 9":                          `:4: unknown name "A"; did you mean "a"?`,
		"n / a[n] / 1 <= n <= 9":                                        ":2: a has no bounds; add a fact such as",
		"n / 1 <= n":                                                    ":1: n has no upper bound; add",
		"s / s in a-z":                                                  ":2: s has no greatest length; add",
		"n / 5 <= n <= 9 / n < 3":                                       `:3: "n < 3" contradicts "5 <= n <= 9" on line 2; correct`,
		"a[n] / n / 1 <= n, a <= 9":                                     ":1: the count n is used before it is read, on line 2; read it first",
		"n / repeat n / x / 1 <= n, x <= 9":                             ":2: repeat has nothing under it; indent",
		"n / 1 <= n <= 9 / n is nice":                                   `:3: "nice" is not known;`,
		"n / 24 <= n <= 28 / n is prime":                                `:3: "n is prime" could not be met in 300 tries; check`,
		"n / repeat n /   u v / 1 <= n <= 9 / u v is a tree on n":       ":5: a tree has one edge fewer than it has vertices; write: repeat n-1",
		"s / s in # walls / |s| = 1":                                    `:2: nothing follows "in"; put characters such as # in quotes`,
		"n / 1 <= n <= ٩":                                               ":2: the character U+0669 '٩' is not understood",
		"n / 1 <= n <= (9":                                              ":2: the line ends too soon; add )",
		"repeat until end /   a / 1 <= a <= 9":                          ":1: rounds has no upper bound",
		"repeat until end /   a / b / 1 <= a, b, rounds <= 9":           `:1: nothing can follow "until end"`,
		"repeat until 0 /   a / 1 <= a <= 9":                            `:1: write "until end", or put the last line in quotes`,
		"repeat until end /   a / 1 <= a <= rounds <= 9":                ":3: the number of rounds is not known until they end",
		"n / output: / 1 <= n <= 9":                                     ":2: output: has nothing under it",
		"n / output: /   n / 1 <= n <= 9":                               ":3: n is already read on line 1",
		"n / output: /   x / 1 <= n <= 9 / match n":                     ":5: n belongs to the input",
		"1 <= n <= 9":                                                   ":1: there is no layout;",
		"n / a[n] / 1 <= n <= 9 / 1 <= a <= 9 / a is distinct / n > 10": "contradicts",
	} {
		if _, err := Load(t.Context(), "format.txt", linesOf(format)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s:\ngot  %v\nwant %s", format, err, want)
		}
	}
}

func TestViolationsNameTheLineColumnAndFact(t *testing.T) {
	f := mustParse(t, "n / a[n] / repeat n-1 /   u v / 1 <= n <= 9 / 1 <= a <= 50 / u v is a tree on n")
	for input, want := range map[string]string{
		"3\n1 77 3\n":            "line 2, column 3: a is 77; format.txt:6 says: 1 <= a <= 50",
		"3\n1 2\n3\n":            "line 2, column 4: a is missing; format.txt:2 says: a[n]",
		"3\n1 2 3\n1 2\n2 1\n":   "line 4, column 1: this edge closes a cycle; format.txt:7 says: u v is a tree on n",
		"1\n1\n\nmore\n":         `line 4, column 1: "more" follows the end of the input; format.txt:4 says: u v`,
		"99999999999999999999\n": "line 1, column 1: n is 99999999999999999999; format.txt:5 says: 1 <= n <= 9",
	} {
		if got := f.Check([]byte(input)); got == nil || got.Error() != want {
			t.Errorf("%q:\ngot  %v\nwant %s", input, got, want)
		}
	}
}

func TestTheManualsFormatsWork(t *testing.T) {
	page, _ := os.ReadFile("../../../docs/format.md")
	blocks := regexp.MustCompile("(?s)\n\n```\n(.*?)```").FindAllSubmatch(page, -1)
	for _, block := range blocks {
		checkConsistent(t, mustParse(t, string(block[1])), 50, true)
	}
	if len(blocks) < 3 {
		t.Errorf("found only %d", len(blocks))
	}
}

func TestTooLargeIsRefusedBeforeItIsMade(t *testing.T) {
	f := mustParse(t, "n / a[n][n] / 1 <= n <= 10^9 / 1 <= a <= 10^9")
	if _, err := f.Make(t.Context(), making.Request{Style: "max"}); !errors.Is(err, making.ErrTooLarge) {
		t.Error(err)
	}
	if got := mustMake(t, f, making.Request{Style: "max", Pins: []string{"n=2", "a=5"}}); string(got) != "2\n5 5\n5 5\n" {
		t.Errorf("%q", got)
	}
}

func TestASumInsideAChoiceIsSharedAmongItsRounds(t *testing.T) {
	f := mustParse(t, "q / repeat q /   either /     1 s /     2 x / 1 <= q <= 10^4 / 1 <= |s| <= 10^5 / sum |s| <= 10^5 / s in a / 1 <= x <= 9")
	got := mustMake(t, f, making.Request{Seed: 1, Style: making.Max})
	if letters := bytes.Count(got, []byte("a")); !bytes.HasPrefix(got, []byte("10000\n")) || letters < 90_000 || letters > 100_000 {
		t.Errorf("%d letters in %.40q", letters, got)
	}
}

func FuzzParse(f *testing.F) {
	for _, problem := range knownProblems {
		f.Add(linesOf(problem.format), "2\n1 2\n")
	}
	f.Add("n\ns\n1 <= n, |s| <= 9\ns in a-z\nsubtask 2-4,7:\n  n <= 3\n? s in a\nsubtask rest 2.5:\n", "2\nab\n")
	f.Fuzz(func(t *testing.T, text, input string) {
		format, err := Load(t.Context(), "format.txt", text)
		if err != nil && !strings.HasPrefix(err.Error(), "format.txt:") {
			t.Fatalf("the error does not name the file: %v", err)
		}
		if format != nil && making.Estimate(format.Input, making.Request{Seed: 4}) < 20_000 {
			format.Check([]byte(input))
			checkConsistent(t, format, 3, false)
		}
	})
}

// Each row is a format, and the sizes that its max test must have, as worked out from the bounds.
func TestMaxIsAsLargeAsTheBoundsAllow(t *testing.T) {
	const cells = "h w k / repeat k /   x y / 1 <= k <= h*w / 1 <= x <= h / 1 <= y <= w / x y is distinct / "
	const pairs = "n m / repeat m /   u v / 2 <= n <= 300 / 1 <= m <= n*n / u v is distinct / "
	for format, want := range map[string]string{
		cells + "1 <= h, w <= 300":                                                 "[h = 300 w = 300 k = 90,000]",
		cells + "1 <= h, w <= 1000":                                                "[h = 1,000 w = 1,000 k = 1,000,000]",
		pairs + "1 <= u, v <= n":                                                   "[n = 300 m = 90,000]",
		pairs + "1 <= u < v <= n":                                                  "[n = 300 m = 44,850]",
		pairs + "1 <= u, v <= n / u != v":                                          "[n = 300 m = 89,700]",
		"n m / a[m] / 1 <= n <= 300 / 1 <= m <= n*n / 1 <= a <= 9":                 "[m = 90,000]",
		"n / p[n] / 1 <= n <= 10^4 / 2 <= p <= 10^18 / p is prime / p is distinct": "[n = 10,000]",
		"n / p[n] / 1 <= n <= 10^4 / 2 <= p <= 1000 / p is prime / p is distinct":  "[n = 168]",
		"n / a[n] / 1 <= n <= 10^4 / 1 <= a <= 10^4 / a is odd / a is distinct":    "[n = 5,000]",
		"n m / a[n][m] / 1 <= n, m <= 200 / 1 <= a <= n*m / a is distinct overall": "[n = 200 m = 200]",
	} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			f := mustParse(t, format)
			styles := []string{making.Max, making.MaxGreatest, "max-least", "max-reversed"}
			if strings.Contains(want, "1,000,000") {
				styles = styles[:1]
			}
			for _, style := range styles {
				made, err := f.Make(t.Context(), making.Request{Seed: 1, Style: style})
				if got := fmt.Sprint(made.Sizes); err != nil || got != want || len(styles) > 1 && f.Check(made.Text) != nil {
					t.Errorf("%s has %s, want %s: %v, %v", style, got, want, err, f.Check(made.Text))
				}
			}
		})
	}
	if got := mustMake(t, mustParse(t, cells+"1 <= h, w <= 300"),
		making.Request{Seed: 1, Pins: []string{"k=90000"}}); !bytes.HasPrefix(got, []byte("300 300 90000\n")) {
		t.Errorf("k=90000 gives %.20q", got)
	}
}

func TestDistinctInATable(t *testing.T) {
	const table = "n m / a[n][m] / 1 <= n, m <= 30 / "
	for fact, takesRepeats := range map[string]bool{"a is distinct": true, "a is distinct in each row": true, "a is distinct overall": false} {
		f := mustParse(t, table+"1 <= a <= 900 / "+fact)
		if got := f.Check([]byte("2 2\n1 2\n2 1\n")) == nil; got != takesRepeats || f.Check([]byte("1 2\n1 1\n")) == nil {
			t.Errorf("%s: it takes a value in two rows: %v", fact, got)
		}
		if isBare := fact == "a is distinct"; isBare != (f.Input.Ambiguous != nil) {
			t.Errorf("%s: ambiguous lines are %v", fact, f.Input.Ambiguous)
		}
		checkConsistent(t, f, 100, true)
	}
	strict := &Format{Input: mustParse(t, table+"1 <= a <= 900 / a is distinct").Overall(t.Context())}
	for seed := range int64(200) {
		values := strings.Fields(string(mustMake(t, strict, making.Request{Seed: seed})))[2:]
		if len(slices.Compact(slices.Sorted(slices.Values(values)))) != len(values) {
			t.Fatalf("seed %d repeats a value: %v", seed, values)
		}
	}
	if mustParse(t, table+"1 <= a <= 100 / a is distinct").Overall(t.Context()) != nil {
		t.Error("900 cells cannot have distinct values up to 100")
	}
}

func TestMakingStopsWhenItIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	f := mustParse(t, "n / p[n] / 1 <= n <= 10^7 / 2 <= p <= 10^18 / p is prime")
	time.AfterFunc(50*time.Millisecond, cancel)
	if _, err := f.Make(ctx, making.Request{Style: making.Max}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestGuessedBounds(t *testing.T) {
	const list = "n / a[n] / "
	for format, want := range map[string]string{
		list + "? 1 <= n <= 10 / 1 <= a <= 9":                    "3 n 10 true",
		list + "1 <= n <= 10 / ? 1 <= a <= 9":                    "4 a 9 false",
		list + "1 <= n <= 1000 / 1 <= a <= 9 / ? n <= 50":        "5 n 50 true",
		list + "n <= 10 / ? 1 <= n / 1 <= a <= 9 / ? a is odd":   "",
		"s / s in a-z / ? 1 <= |s| <= 10 / ? The answer exists.": "3 |s| 10 true",
	} {
		got := ""
		for _, guess := range mustParse(t, format).Guesses() {
			got += fmt.Sprint(guess.Line.Number, " ", guess.Name, " ", guess.Value, " ", guess.Kind == OfCount)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", format, got, want)
		}
	}
}

func TestManyCasesShrinkInFewSteps(t *testing.T) {
	f := mustParse(t, "t / cases t /   n /   a[n] / 1 <= t <= 1000 / 1 <= n <= 200 / 1 <= a <= 10^9")
	best, steps := mustMake(t, f, making.Request{Seed: 1, Style: making.ManyCases}), 0
	culprit := strings.Fields(string(best))[637*201+100]
	f.Shrink(t.Context(), best, 0, func(text []byte) bool {
		if len(bytes.Fields(best)) > 3 {
			steps++
		}
		fails := slices.Contains(strings.Fields(string(text)), culprit)
		if fails {
			best = text
		}
		return fails
	})
	if string(best) != "1\n1\n"+culprit+"\n" || steps > 60 {
		t.Errorf("%d steps led to %.50q", steps, best)
	}
}

// What the printer writes must mean the same, so it makes the same inputs.
func TestAPrintedFormatMeansTheSame(t *testing.T) {
	eachKnown(t, func(t *testing.T, problem known, f *Format) {
		printed := f.file.String()
		again := mustParse(t, printed)
		if again.file.String() != printed {
			t.Errorf("%s\nis printed as\n%s", printed, again.file)
		}
		for seed := range int64(30) {
			if a, b := mustMake(t, f, making.Request{Seed: seed}), mustMake(t, again, making.Request{Seed: seed}); !bytes.Equal(a, b) {
				t.Fatalf("%s\nmakes %q, not %q", printed, b, a)
			}
		}
	})
}

func TestMixesAreLegalAtAnyScale(t *testing.T) {
	eachKnown(t, func(t *testing.T, problem known, f *Format) {
		random, bases, made := rand.New(rand.NewPCG(1, 2)), making.Mixes(f.Input, making.Constants{Numbers: []int64{7}, Texts: []string{"a"}}), 0
		for i := range 20 {
			mix := bases[i%len(bases)].Vary(random, bases).Vary(random, bases)
			input, err := mix.Make(t.Context(), 0.3)
			if err != nil {
				continue
			}
			if made++; illegal(problem.read, input.Text()) != "" || len(input.Text()) > 1<<20 {
				t.Fatalf("%v gives %d bytes: %s", mix, len(input.Text()), illegal(problem.read, input.Text()))
			}
		}
		if made < 5 {
			t.Errorf("only %d of 20 could be made", made)
		}
	})
}

func TestEditsKeepAnInputLegal(t *testing.T) {
	eachKnown(t, func(t *testing.T, problem known, f *Format) {
		random := rand.New(rand.NewPCG(3, 4))
		input, _ := making.MakeSmall(t.Context(), f.Input, making.Scale{Size: 5}, random)
		for range 150 {
			if edited, ok := search.Mutate(t.Context(), input, random, making.Constants{Numbers: []int64{-3, 77}, Texts: []string{"ab"}}); ok {
				if why := illegal(problem.read, edited.Text()); why != "" {
					t.Fatalf("%s: %s", edited.Text(), why)
				} else if len(edited.Text()) < 2000 {
					input = edited
				}
			}
		}
	})
}
