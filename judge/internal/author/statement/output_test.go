package statement

import (
	"strings"
	"testing"
)

// Each row is a section on the output, the answers to two samples, and what the format must say of the output.
func TestOutputRules(t *testing.T) {
	for _, c := range [][4]string{
		{"Print the number of ways, modulo $998244353$.", "4", "7", "output:/  answer/0 <= answer < 998244353"},
		{"Print the count modulo $10^9+7$, or `-1` if it is endless.", "4", "7", "output:/  either/    -1/    answer/0 <= answer < 10^9+7"},
		{"Print the number of steps.", "4", "7", "output:/  answer/0 <= answer"},
		{"Print the total cost.", "4", "7", "output:/  answer"},
		{"Print the greatest difference.", "4", "7", "output:/  answer"},
		{"Print `Yes` if it can be done, and else `No`.", "Yes", "Yes", `output:/  answer/answer in "Yes", "No"`},
		{"Print the mean, with an absolute error of at most $10^{-6}$.", "2", "2.5", "output:/  answer/answer is decimal"},
		{"Print $n$ integers.", "4 5", "7 8 9", "output:/  answer[n]"},
		{"Print the results.", "4/5", "7/8/9", ""},
		{"Print $n$ lines, each with a distance or `-1`.", "4/-1", "7/8/9",
			"output:/  repeat n/    answer"},
		{"Print $2n-3$ integers, for the $n$ towns.", "4 5", "7 8 9", ""},
		{"For each gap, print its width on a line.", "3/5/6/4", "1/7", ""},
		{"Print the number of steps. It is preferred to use the `cin`, `cout` streams.", "4", "7", "output:/  answer/0 <= answer"},
		{"Print the word.", "ab", "abc", ""},
		{"Print a permutation of length $n$. If there are several, print any.", "2 1", "3 1 2", "output:/  answer[n]/answer is a permutation"},
		{"If it cannot be done, print NO. Otherwise print YES, and then $n$ integers.", "NO", "YES/1 5 2",
			`output:/  either/    "NO"/  or/    "YES"/    answer[n]`},
		{"Print the minimum number of items $k$ ($1 \\le k \\le n$), and then their indices $b_i$ ($1 \\le b_i \\le n$). Print any answer.",
			"1/2", "2/3 1", "output:/  count/  b[count]/1 <= b <= n/match count"},
	} {
		text := "Input\nThe first line contains $n$ ($1 \\le n \\le 9$). The second line contains $n$ integers $a_i$ ($1 \\le a_i \\le 9$).\n\nOutput\n" + c[0] +
			"\n\n```input1\n2\n6 6\n```\n```output1\n" + c[1] + "\n```\n```input2\n3\n6 6 7\n```\n```output2\n" + c[2] + "\n```\n"
		text = text[:strings.Index(text, "```")] + strings.ReplaceAll(text[strings.Index(text, "```"):], "/", "\n")
		got := strings.NewReplacer("n\na[n]\n", "", "\n1 <= n <= 9\n1 <= a <= 9\n", "").Replace(mustRead(t, text).Format)
		if got = strings.ReplaceAll(strings.TrimSpace(got), "\n", "/"); got != c[3] {
			t.Errorf("%s\ngives %s\nwant  %s", c[0], got, c[3])
		}
	}
}

func TestTheArticleIsNotTakenForAListCalledA(t *testing.T) {
	text := "Input\nThe only line contains $x$ ($1 \\le x \\le 9$).\n\nOutput\nPrint a single integer $n$ ($1 \\le n \\le 9$). " +
		"Then print $n$ integers $a_i$ ($1 \\le a_i \\le 99$).\n\n```input1\n5\n```\n```output1\n2\n6 6\n```\n```input2\n7\n```\n```output2\n3\n1 2 3\n```\n"
	if got := mustRead(t, text).Format; !strings.Contains(got, "  n\n  a[n]\n") {
		t.Error(got)
	}
}
