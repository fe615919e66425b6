package statement

import (
	"fmt"
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/author/statement/page"
)

const oneNumber = "Input\nOne integer n (1 <= n <= 9).\n\nOutput\nPrint the sum.\n\n"

// Each row is a statement, with ¶ for a line break, and its samples. A ? marks an answer whose end is unsure.
func TestProseIsNeverStoredAsAnAnswerInSilence(t *testing.T) {
	const plain, markdown = oneNumber + "Sample Input¶3¶¶Sample Output¶", "# Sums¶¶" + oneNumber + "## Sample Input¶¶"
	const old = "INPUT FORMAT:¶¶* Line 1: N.¶¶SAMPLE INPUT (file a.in):¶¶3¶¶INPUT DETAILS:¶¶Three cows.¶¶OUTPUT FORMAT:¶¶* Line 1: The sum.¶¶" +
		"SAMPLE OUTPUT (file a.out):¶¶6¶¶OUTPUT DETAILS:¶¶It is 1+2+3.¶"
	for text, want := range map[string]string{
		plain + "6¶1+2+3=6¶, so the answer is six.¶":         "3¶>6¶",
		plain + "6¶¶1+2+3=6¶":                                "3¶>6¶",
		plain + "6¶¶$$¶1+2+3¶$$¶That is the sum of it all.¶": "3¶>6¶",
		plain + "6¶3¶ is the only number here.¶":             "3¶>6¶",
		plain + "6¶a=[1,2,3]¶":                               "3¶>6¶?",
		plain + "¶There are none of them here.¶":             "3¶>There are none of them here.¶?",
		plain + "###¶---¶":                                   "3¶>###¶---¶",
		plain + "    #¶  ###¶":                               "3¶>    #¶  ###¶",
		markdown + "    3¶¶## Sample Output¶¶    6¶     7¶¶Since it is so.¶¶---¶":        "3¶>6¶ 7¶",
		markdown + "\t3¶¶---¶¶## Sample Output¶¶\t6¶¶***¶":                               "3¶>6¶",
		markdown + "3¶¶## Sample Output¶¶6¶¶---¶":                                        "3¶>6¶",
		markdown + "> 3¶¶## Sample Output¶¶> 6¶":                                         "3¶>6¶",
		markdown + "`3`¶¶## Sample Output¶¶`6`¶":                                         "3¶>6¶",
		markdown + "```¶3¶```¶## Sample Output¶```¶```¶None.¶":                           "3¶>",
		"<h3>Sample Input</h3><pre>3</pre><h3>Sample Output</h3><pre></pre><p>None.</p>": "3¶>",
		oneNumber + "Sample Input¶3¶¶There are three cows here.¶¶Sample Output¶6¶":       "3¶>6¶",
		old: "3¶>6¶", "<pre>" + old + "</pre>": "3¶>6¶",
	} {
		got := ""
		for _, s := range mustRead(t, strings.ReplaceAll(text, "¶", "\n")).Samples {
			got += strings.ReplaceAll(s.Input+">"+s.Output, "\n", "¶") + map[bool]string{true: "?"}[s.Unsure]
		}
		if got != want {
			t.Errorf("%q\ngives %q, want %q", text, got, want)
		}
	}
}

func TestNoSampleIsDroppedInSilence(t *testing.T) {
	for count, want := range map[int]int{150: 150, page.MostSamples + 1: page.MostSamples} {
		text := "Input\nOne integer n (1 <= n <= 9999).\n"
		for i := range count {
			text += fmt.Sprintf("```input%d\n%[1]d\n```\n```output%[1]d\n1\n```\n", i+1)
		}
		if s := mustRead(t, text); len(s.Samples) != want || (s.Notes != nil) != (want < count) || s.Format == "" {
			t.Errorf("of %d, it takes %d, with the notes %q", count, len(s.Samples), s.Notes)
		}
	}
}

func TestNumbersAsPeopleWriteThem(t *testing.T) {
	for written, want := range map[string]string{
		"2.10^5)": "1 <= n <= 2*10^5", "2 x 10^5)": "1 <= n <= 2*10^5", "2.10⁵)": "1 <= n <= 2*10^5", "2,5.10^5)": "1 <= n <= 2.5*10^5",
		"200.000)": "1 <= n <= 200000", "2⋅105)": "1 <= n <= 2*10^5",
		"105)":   "? 1 <= n <= 10^5   # or 105, as it was copied",
		"105-1)": "? 1 <= n <= 10^5-1   # or 105, as it was copied",
		"2.105)": "? 1 <= n <= 2*10^5   # or 105, as it was copied",
		"105). Print it modulo 109+7, which is at most that": "1 <= n <= 10^5",
	} {
		if got := mustRead(t, statementOf("One integer n (1≤n≤"+written+".", "Print it.", "1")).Format; !strings.Contains(got, "\n"+want+"\n") {
			t.Errorf("%s gives\n%s", written, got)
		}
	}
}

func TestSpacesAfterLinesChangeNothing(t *testing.T) {
	text := "Input\nOne integer n (1≤n≤9).\nOutput\nPrint n distinct integers p1,p2,…,pn (1≤pi≤n).\nExample\nInput\n3\nOutput\n2 3 1\n"
	want := mustRead(t, text).Format
	if got := mustRead(t, strings.ReplaceAll(text, "put\n", "put \n")).Format; got != want || !strings.Contains(got, "\np is distinct\n") {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestStrictEndsNarrowAnAlphabet(t *testing.T) {
	input := `The first line contains $n$ ($1 \le n \le 9$). Each of the next $n$ lines contains a string $a_i$ of length $n$ ($0 \le a_{i,j} < 2$).`
	if got := mustRead(t, statementOf(input, "Print it.", "2/01/00")).Format; !strings.Contains(got, `a in "01"`) {
		t.Error(got)
	}
}

// Each row is a section on the output, and the layout for it. The sample with -1 has one query.
func TestWordsDecideWhatMinusOneStandsFor(t *testing.T) {
	for output, want := range map[string]string{
		"For each query, print the half, or `-1` if there is none. Print $q$ lines.":     "\noutput:\n  repeat q\n",
		"If it cannot be done, print `-1`. Otherwise print $q$ lines, each with a half.": "\noutput:\n  either\n",
		"Print $q$ lines, or `-1`.": "  x\n\n1 <= q",
	} {
		text := "Input\nThe first line contains $q$ ($1 \\le q \\le 9$). Each of the next $q$ lines contains an integer $x$ ($1 \\le x \\le 9$).\n\nOutput\n" +
			output + "\n```input1\n3\n2\n8\n4\n```\n```output1\n1\n4\n2\n```\n```input2\n1\n5\n```\n```output2\n-1\n```\n"
		if got := mustRead(t, text).Format; !strings.Contains(got, want) {
			t.Errorf("%s gives\n%s", output, got)
		}
	}
}

func TestWordsThatAllRightAnswersShare(t *testing.T) {
	for _, c := range [][3]string{
		{"Print `Yes` if a path exists, and then its moves, `left` or `right`. Otherwise print `No`.", "Yes\nleft", "Yes No"},
		{"If there is no such order, print `-1`. Otherwise print the order.", "2 1", "-1"},
		{"Print `Impossible` if it cannot be done. Otherwise print the route.", "1 2", "Impossible"},
		{"If it is impossible, print `-1`. Otherwise print each sign, `1` or `-1`.", "1\n-1", ""},
		{"For each edge, print `YES` if you take it, and else `NO`.", "YES\nNO", ""},
	} {
		text := strings.TrimSuffix(statementOf("One integer $n$.", c[0]+" If there are several answers, print any.", "2"), "1\n") + c[1] + "\n"
		if got := strings.Join(mustRead(t, text).FixedWords, " "); got != c[2] {
			t.Errorf("%s gives %q", c[0], got)
		}
	}
}
