package statement

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/values"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/site"
)

// examplesOf returns each statement in testdata, and what should be read from it.
func examplesOf(t testing.TB) map[string][2]string {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("no statements")
	}
	all := map[string][2]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		statement, want, _ := strings.Cut(string(text), "-- want --\n")
		all[path] = [2]string{statement, want}
	}
	return all
}

func summary(s *Statement) string {
	var settings []string
	none := new(problem.Tolerance)
	absolute, relative := *cmp.Or(s.AbsoluteTolerance, s.Tolerance, none), *cmp.Or(s.RelativeTolerance, s.Tolerance, none)
	for _, setting := range []struct {
		stated bool
		text   any
	}{
		{s.Site.Site != nil, cmp.Or(s.Site.Site, site.All[0]).Name}, {s.Time > 0, time.Duration(s.Time)}, {s.Memory > 0, units.Size(s.Memory)},
		{s.Input != "", s.Input}, {s.Output != "", s.Output},
		{absolute > 0, fmt.Sprint("absolute=", absolute)}, {relative > 0, fmt.Sprint("relative=", relative)},
		{s.IgnoreCase != nil, "ignore-case"}, {s.AnyAnswer, "any-answer"}, {s.Interactive, "interactive"},
	} {
		if setting.stated {
			settings = append(settings, fmt.Sprint(setting.text))
		}
	}
	text := strings.Join(settings, " ") + "\n"
	for _, sample := range s.Samples {
		text += fmt.Sprintf("%q %q\n", sample.Input, sample.Output)
	}
	text += s.Format
	for _, note := range s.Notes {
		text += "note: " + note + "\n"
	}
	return text
}

func mustRead(t *testing.T, text string) *Statement {
	t.Helper()
	s, err := Read(text)
	if err != nil {
		t.Fatal(err)
	}
	s.Format = draftLine.ReplaceAllString(s.Format, "")
	return s
}

var draftLine = regexp.MustCompile(`(?m)^\? draft .*\n`)

func TestOnlyConstraintsThatWereReadInFullLeaveTheDraftLineOut(t *testing.T) {
	const input = "The first line contains $n$. The second line contains $n$ integers $a_1, \\ldots, a_n$."
	const list = "Constraints\n- $1 \\le n \\le 9$\n- $1 \\le a_i \\le 9$\n"
	plain := statementOf(input, "Print it.", "2/3 1")
	for text, want := range map[string]bool{
		list + "\n" + plain: false,
		statementOf(input+" They sum to a square.", "Print it.", "2/3 1"):                                  true,
		list + "- The sum is a square.\n\n" + plain:                                                        true,
		statementOf("The only line contains $n$ ($1 \\le n \\le 9$).", "Print it.", "2"):                   true,
		list + "\n" + usaco("There are $N$ ducks ($1\\le N\\le 9$).", "The first line contains $N$.", "2"): true,
	} {
		if s, err := Read(text); err != nil || draftLine.MatchString(s.Format) != want {
			t.Errorf("%s\ngives %+v, %v; want a draft: %v", text, s, err, want)
		}
	}
}

func TestWholeStatements(t *testing.T) {
	for path, example := range examplesOf(t) {
		if got := summary(mustRead(t, example[0])); got != example[1] {
			t.Errorf("%s:\ngot\n%s\nwant\n%s", path, got, example[1])
		}
	}
}

func statementOf(input, output, sample string) string {
	return fmt.Sprintf("Input\n%s\n\nOutput\n%s\n\nSample Input\n%s\n\nSample Output\n1\n", input, output, strings.ReplaceAll(sample, "/", "\n"))
}

// Each row is a section on the input, a sample, and lines that the format must have.
func TestLayoutsAndFacts(t *testing.T) {
	const list = `The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_1, \ldots, a_n$ ($1 \le a_i \le 9$). `
	for _, c := range [][3]string{
		{list + "The integers are distinct.", "2/3 1", "a[n]|a is distinct"},
		{list + "They form a permutation.", "2/2 1", "a is a permutation"},
		{list + "They are given in non-decreasing order.", "2/1 1", "a is sorted"},
		{list, "2/3/1", "repeat n|  a"},
		{`The first line contains $n$ ($2 \le n \le 9$). Each of the next $n-1$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$). The edges form a tree.`, "3/1 2/1 3", "repeat n-1|u v is a tree on n"},
		{`The first line contains $m$ ($1 \le m \le 9$). Each of the next $m$ lines contains two integers. The $i$-th line contains $x_i$ and $y_i$ ($0 \le x_i, y_i \le 5$).`, "1/1 2", "  x y|0 <= x, y <= 5"},
		{`The only line contains a string $s$ of length $n$ ($1 \le n \le 50$) of lowercase letters.`, "abc", "1 <= |s| <= 50|s in a-z"},
		{`Single integer $n$ ($1 \le n \le 9$).`, "3", "n|1 <= n <= 9"},
		{`The only line contains a string $s$ of at most $10^5$ lowercase letters.`, "abc", "|s| <= 10^5"},
		{`The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ non-negative integers not exceeding $50$.`,
			"1/7", "0 <= a|a <= 50"},
		{`The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ integers in the range $[1, 70]$.`, "1/7", "1 <= a <= 70"},
		{`The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_1, \ldots, a_n$ ($a_i = -1$ or $1 \le a_i \le n$).`,
			"2/-1 2", "-1 <= a <= n|a != 0"},
		{`The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_1, \ldots, a_n$ ($0 = a_1 < a_2 < .. < a_n \le 99$).`,
			"2/0 7", "a_1 = 0|0 <= a_1 < a_2 < ... < a_n <= 99"},
		{`Each of the next three lines contains two integers $x$ and $y$ ($0 \le x, y \le 9$).`, "1 2/3 4/5 6", "repeat 3|  x y"},
		{`The first line contains $n$ ($1 \le n \le 9$). Each of the next $n$ lines contains a character "+" or "-", and an integer $d$ ($1 \le d \le 9$).`,
			"2/+ 1/- 2", `  character d|character in "+-"`},
		{`The first line contains $n$ ($1 \le n \le 9$). Each of the next $n$ lines contains a string $s$ of lowercase letters. The total length of all $n$ strings is at most $500$.`, "2/a/bc", "sum |s| <= 500"},
		{`The first line contains $n$ and $m$ ($2 \le n, m \le 9$). Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$). It is a simple connected graph.`, "3 2/1 2/1 3", "u v is a simple connected graph on n"},
		{`The only line contains a string $s$ ($1 \le |s| \le 9$) of the digits "1", "2", ..., or "9".`, "15", `s in "123456789"`},
		{`The first line contains $t$ and $k$ ($1 \le t, k \le 9$), where $t$ is the number of test cases. The next $t$ lines contain two integers $a_i$ and $b_i$ ($1 \le a_i, b_i \le 9$).`, "3 2/1 3/2 3/4 4", "cases t|  a b"},
		{list + "The integers are not necessarily distinct.", "2/3 1", "a[n]"},
		{list + "The answer won't fit into 32 bits, so you should use at least a 64-bit type.", "2/3 1", "a[n]"},
		{`The first line contains $n$ ($1 \le n \le 9$). Each of the next $n$ lines contains three integers $x$, $y$ and $z$ ($1 \le x, y, z \le 9$). ` +
			`No two cities are at the same point.`, "2/1 2 3/2 2 4", "x y z is distinct"},
		{`The first line contains a string $s$ ($1 \le |s| \le 9$). The second line contains a string $t$ ($1 \le |t| \le 9$). ` +
			`Both have lowercase letters. The product of lengths $|s| \cdot |t|$ won't exceed $20$.`, "ab/c", "? The product of lengths |s| * ¦t¦ won't exceed 20."},
		{list + "Some of them may be equal. Each test has exactly two lines.", "2/3 1", "a[n]"},
		{`The first line contains $q$ ($1 \le q \le 9$). Each of the next $q$ lines starts with an integer $t$ ($1 \le t \le 2$). ` +
			`If $t = 2$, an integer $x$ follows ($1 \le x \le 10^9$).`, "3/1/2 5/1", "? The layout is partly guessed from the samples.|    2 x|1 <= x <= 10^9"},
		{"The input is given in the following format:\nT\nA B\n⋮\nA B\n\nConstraints\n1 <= T, A, B <= 9", "2/1 1/3 4", "repeat T|  A B"},
		{`The first line contains $n$ ($2 \le n \le 9$). Each of the next $n-1$ lines contains two integers $u$ and $v$ ($0 \le u, v < n$). ` +
			`It is guaranteed that one can travel between every pair of cities. The roads form a tree.`, "3/0 1/0 2", "u v is a tree on n, numbered from 0"},
		// What cannot be said, what the sample denies, and what is guessed, all stay in doubt.
		{`The first line contains $n$ ($2 \le n \le 9$). Each of the next $n-1$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$).`,
			"3/1 2/1 3", "? u v is a tree on n   # guessed from the samples"},
		{list + "It is guaranteed that $n$ is not a prime.", "4/3 1 2 2", "? It is guaranteed that n is not a prime."},
		{list + "Let $A$ be the sum of all the integers. It is guaranteed that $A \\le 20$.", "2/3 1", "? It is guaranteed that A <= 20."},
		{list + "It is guaranteed that the answer exists.", "2/3 1", "? It is guaranteed that the answer exists."},
		{list + "\n\nNote: the integers are distinct.", "2/3 1", "a is distinct"},
		{list + "The integers are distinct.", "2/3 3", "? The integers are distinct."},
		{`The first line contains $n$ ($1 \le n \le 9$). Each of the next $n$ lines contains $n$ integers $v_{i,j}$ ($1 \le v_{i,j} \le 99$). All $v$ are distinct.`, "2/1 2/3 4",
			"? v is distinct   # of each line; the statement may mean all the lines together"},
		{`The first line contains $t$ ($1 \le t \le 9$). Each of the next $t$ lines contains a string $s$ ($1 \le |s| \le 8$) of lowercase letters. The length of $s$ is even.`, "2/ab/cd", "|s|%2 = 0"},
		{list + `The third line contains $n$ integers $b_1, \ldots, b_n$ ($1 \le b_i \le 9$). All $a_i$ and $b_i$ are distinct.`,
			"2/1 2/3 4", "? a, b are distinct together   # the statement may mean each by itself"},
		{"The only line contains a string $s$ ($1 \\le |s| \\le 8$).\n\nConstraints\n$s$ is a valid bracket sequence.",
			"()", "? s is a valid bracket sequence."},
		{"The only line contains $n$ and $m$ ($1 \\le n, m \\le 9$).\n\nConstraints\n$n - m$ is either $0$ or $1$.", "2 1", "? n - m is either 0 or 1."},
		{`The first line contains $n$ and $k$ ($1 \le n, k \le 9$). The next $n$ lines contain two integers $a_i$ and $b_i$ ($1 \le a_i, b_i \le 9$).`,
			"5 2/1 3/2 3", "? The layout is partly guessed from the samples."},
		{"The only line contains $n$.\n\nFor 30 points: $1 \\le n \\le 9$.\n\nFor 100 points: $1 \\le n \\le 10^6$.",
			"2", "? 1 <= n <= 10^6   # the statement gives other bounds too, as for subtasks"},
		{list + strings.Repeat("sum of n ", 999), "2/3 1", "? Some of the statement was too long to be read."},
		{`The first line contains $n$ ($1 \le n \le 9$). Each of the next $n$ lines contains a word $s$, "S" or "NS", and an integer $w$ ($1 \le w \le 99$). All of them are distinct.`,
			"3/S 10/NS 4/S 1", `? s in "NS"   # guessed from the samples|w is distinct`},
		{"The only line contains an integer $n$.", "37", "? 1 <= n <= 100   # guessed from the samples"},
		{"The only line contains an integer n (1≤n≤102).", "37", "? 1 <= n <= 10^2   # or 102, as it was copied"},
	} {
		lines := strings.Split(mustRead(t, statementOf(c[0], "Print it.", c[1])).Format, "\n")
		wants := strings.Split(strings.ReplaceAll(c[2], "|s|", "¦s¦"), "|")
		for _, want := range wants {
			if !slices.Contains(lines, strings.ReplaceAll(want, "¦", "|")) {
				t.Errorf("%s\nlacks %q in %q", c[0], want, lines)
			}
		}
		if inDoubt := slices.ContainsFunc(lines, func(l string) bool {
			return strings.HasPrefix(l, "?") && !strings.Contains(l, "output")
		}); inDoubt != (c[2][0] == '?') {
			t.Errorf("%s\nin doubt is %v: %q", c[0], inDoubt, lines)
		}
	}
}

func TestHowOutputIsCompared(t *testing.T) {
	for output, want := range map[string]string{
		"Print the least number.":                                               "",
		"Print the pairs in any order.":                                         "any-answer",
		"If there are several answers, print any.":                              "any-answer",
		"If there are several answers, print the least.":                        "",
		"Print a good order. It is always possible.":                            "any-answer",
		"Print the minimum cost. It is always possible.":                        "",
		"Print the indices of the chosen edges.":                                "any-answer",
		"Print the any maximum subsequence.":                                    "any-answer",
		"Print the indices in the order of the visits; this order is unique.":   "",
		"Print the indices in increasing order.":                                "",
		"If there is no route, print -1. Otherwise, print its towns in a line.": "any-answer",
		"Print YES or NO, in any case (upper or lower).":                        "ignore-case",
		"The absolute error must not exceed $10^{-4}$.":                         "absolute=0.0001",
		"The relative error must be at most 0.01.":                              "relative=0.01",
		"This is an interactive problem. Flush your output.":                    "interactive",
	} {
		text := statementOf("One integer $n$.", output, "1")
		if strings.Contains(output, "indices") || strings.Contains(output, "in a line") {
			text += "2 3\n"
		}
		if got, _, _ := strings.Cut(summary(mustRead(t, text)), "\n"); got != want {
			t.Errorf("%s gives %q, want %q", output, got, want)
		}
	}
}

// Each row is a section on the output, a sample's answer, and whether another may be right.
func TestAnOptimumMayBeReachedInSeveralWays(t *testing.T) {
	for _, c := range []struct {
		output, answer string
		several        bool
	}{
		{"Print the least cost. In the second line print the route.", "3\nDDRR", true},
		{"Print the grid, changed in the minimum number of cells.", "ab\nba", true},
		{"Print the least cost. Then print the lexicographically first route.", "3\nDDRR", false},
		{"Print the least cost, or Never if there is none.", "Never", false},
		{"Print the decoded word.", "abba", false},
	} {
		text := strings.TrimSuffix(statementOf("One integer $n$.", c.output, "1"), "1\n") + c.answer + "\n"
		if got := mustRead(t, text).AnyAnswer; got != c.several {
			t.Errorf("%s: several answers is %v", c.output, got)
		}
	}
}

func TestASampleCutFromAPageIsUnescaped(t *testing.T) {
	const samples = "\n\n```input1\n&lt;&gt;\n```\n\n```output1\n1\n```\n"
	for story, want := range map[string]string{"<p>Count the signs.</p>": "<>\n", "Count the entities.": "&lt;&gt;\n"} {
		if got := mustRead(t, story+samples).Samples[0].Input; got != want {
			t.Errorf("after %q it is %q, want %q", story, got, want)
		}
	}
}

func TestEachSampleGetsItsOwnOutput(t *testing.T) {
	for _, order := range []string{"i1 o1 i2 o2", "i1 i2 o1 o2", "i1 i2 o2 o1", "i1 o1 x1 i2 o2", "i0 i1 o1 i2 o2"} {
		text := ""
		for _, part := range strings.Fields(order) {
			heading := map[byte]string{'i': "Input", 'o': "Output", 'x': "Output"}[part[0]]
			text += fmt.Sprintf("Sample %s %c\n%s\n\n", heading, part[1], part)
		}
		if got := mustRead(t, text).Samples; !slices.Equal(got, []page.Sample{{Input: "i1\n", Output: "o1\n"}, {Input: "i2\n", Output: "o2\n"}}) {
			t.Errorf("%s gives %v", order, got)
		}
	}
}

func TestAnExampleInTheStoryDoesNotMakeProseASample(t *testing.T) {
	s := mustRead(t, "Example\nSee the picture.\n"+statementOf("The only line contains an integer $n$ ($1 \\le n \\le 9$).", "Print it.", "7"))
	if !slices.Equal(s.Samples, []page.Sample{{Input: "7\n", Output: "1\n"}}) || !strings.Contains(s.Format, "\n1 <= n <= 9\n") {
		t.Errorf("got %+v", s)
	}
}

func TestRefusals(t *testing.T) {
	if _, err := Read("A shopping list: eggs."); !errors.Is(err, ErrNone) {
		t.Errorf("got %v", err)
	}
	if _, err := Read(statementOf("One integer.", "Print it.", strings.Repeat("1 ", int(Largest)/2))); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

// Whatever is read, its format parses and takes every sample.
func FuzzRead(f *testing.F) {
	for _, example := range examplesOf(f) {
		f.Add(example[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Read(strings.ToValidUTF8(text, ""))
		if err != nil || s.Format == "" {
			return
		}
		parsed, err := format.Load(t.Context(), "format.txt", s.Format)
		if err != nil {
			t.Fatalf("%v\n%s", err, s.Format)
		}
		for _, sample := range s.Samples {
			if _, violation := values.Read(parsed.Input, []byte(sample.Input)); violation != nil {
				t.Fatalf("%v\n%s", violation, s.Format)
			}
		}
	})
}

func TestControlCharactersStayOutOfTheFormat(t *testing.T) {
	s := mustRead(t, statementOf("One integer $n$ ($1 \\le n \\le 9$). It is guaranteed that \x1b[2Jit\u202e ends.", "Print it.", "7"))
	if !strings.Contains(s.Format, "? It is guaranteed") || strings.ContainsAny(s.Format, "\x1b\u202e") {
		t.Errorf("got %q", s.Format)
	}
}

func TestASamplesExplanationMayAllowOtherAnswers(t *testing.T) {
	text := "Input\nOne integer $n$.\n\nOutput\nPrint a good path.\n\n```input1\n1\n```\n```output1\n2 1\n```\n"
	if mustRead(t, text).AnyAnswer || !mustRead(t, text+"\nPaths like (1, 2) are also accepted.\n").AnyAnswer {
		t.Error("only the explanation says that several answers are right")
	}
}
