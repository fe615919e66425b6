package statement

import (
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/judgekit/judge/internal/base/units"
)

func usaco(story, input, sample string) string {
	return story + "\n\nINPUT FORMAT (pipe stdin):\n" + input + "\n\nOUTPUT FORMAT (pipe stdout):\nPrint the answer.\n\n" +
		"SAMPLE INPUT:\n" + strings.ReplaceAll(sample, "/", "\n") + "\nSAMPLE OUTPUT:\n4\n"
}

// aboutInput returns the format's lines that are not about the output, parted by semicolons.
func aboutInput(s *Statement) string {
	return strings.Join(slices.DeleteFunc(strings.Split(s.Format, "\n"), func(line string) bool {
		return line == "" || strings.Contains(line, "output") || strings.Contains(line, "answer")
	}), "; ")
}

// Each row is a story, a section on the input, a sample, and the whole of what must be read.
func TestBoundsStandInTheStoryAndInWords(t *testing.T) {
	const ducks, first = `There are $N$ ducks ($1\le N\le 50$). `, `The first line contains $N$. `
	for _, c := range [][4]string{
		{`There are $N$ ducks ($3\le N\le 99$, $N$ odd).`, first, "3", "N; 3 <= N <= 99; N is odd"},
		{`There are $N$ ducks ($N\le 700$).`, first, "3", "N; N <= 700; ? 1 <= N   # guessed from the samples"},
		{"`N` ducks `(1≤N≤2,000)` swim.", "The first line has `N`, and the next has `N` integers `di` `(0≤di≤9)`.", "2/0 7",
			"N; d[N]; 1 <= N <= 2000; 0 <= d <= 9"},
		{ducks + `Each has a speed $v_i$ ($0\le v_i\le 10^{12}$).`,
			first + `Each of the next $N$ lines has two integers giving the speeds of a couple.`, "1/5 6",
			"N; repeat N;   v1 v2; 1 <= N <= 50; 0 <= v1, v2 <= 10^12"},
		{ducks + `Each has an age in the range 0..30.`, "* Line 1: N.\n\n* Lines 2..N+1: Each line gives the age of a duck.", "2/3/4",
			"N; repeat N;   age; 1 <= N <= 50; 0 <= age <= 30"},
		{ducks + `There are $M$ nests ($1\le M\le 9$).`, "* Line 1: The integers N and M.\n\n* Lines 2..1+N: Each line has a height, in the range 1..70." +
			"\n\n* Lines 2+N..1+N+M: Each line gives the size of a nest, a positive integer at most 1 million.", "1 1/4/9",
			"N M; repeat N;   a; repeat M;   size; 1 <= N <= 50; 1 <= M <= 9; 1 <= a <= 70; size <= 10^6; 1 <= size"},
		{`There are $N$ ponds ($2\le N\le 50$) and $M$ canals ($1\le M\le 99$).`,
			`The first line contains $N$ and $M$. The next $M$ lines each give the two ponds that a canal connects.`, "3 1/1 3",
			"N M; repeat M;   u v; 2 <= N <= 50; 1 <= M <= 99; 1 <= u, v <= N"},
		{ducks, first + `The next line has a string of $N$ letters, each in the range C through F.`, "2/CD",
			`N; s; 1 <= N <= 50; |s| = N; s in "CDEF"`},
		{ducks, first + `Each of the next $N$ lines has the $(x,y)$ coordinates of a duck ($0\le x,y\le 99$). All $x$ coordinates are distinct, and all $y$ coordinates are distinct.`,
			"2/0 1/1 0", "N; repeat N;   x y; 1 <= N <= 50; x is distinct; 0 <= x, y <= 99; y is distinct"},
		{ducks + `Duck $i$ follows duck $a_i$ ($a_i\neq i$).`, first + `The next line has $a_1,\ldots,a_N$.`, "2/2 1",
			"N; a[N]; 1 <= N <= 50; a_i != i; 1 <= a <= N"},
		{ducks + `Each is R (red), T (teal) or W (white).`, first + `The next line has a string of length $N$.`, "2/RW",
			`N; s; 1 <= N <= 50; |s| = N; s in "RTW"`},
		{ducks, first + `Each of the next $N$ lines has either L or R, followed by an integer $d$ ($1\le d\le 9$).`, "2/L 1/R 2",
			`N; repeat N;   s d; 1 <= N <= 50; s in "LR"; |s| = 1; 1 <= d <= 9`},
		{ducks, first + `Each of the next $N$ lines starts with $K$ ($1\le K\le 5$), followed by $K$ distinct integers in the range $1\ldots 9$.`,
			"2/2 1 2/2 2 3", "N; repeat N;   K a[K]; 1 <= N <= 50; 1 <= K <= 5; 1 <= a <= 9; a is distinct in each row"},
		{ducks, first + `For each $i$ from $1$ to $N$, line $i+1$ contains $a_i$ and $b_i$ ($1\le a_i,b_i\le 9$).`, "1/2 3",
			"N; repeat N;   a b; 1 <= N <= 50; 1 <= a, b <= 9"},
		{ducks + `They sit at distinct integer positions $x_1,\dots,x_N$.`,
			first + `The next $N$ lines contain $x_1\ldots x_N$, each in the range $0\ldots 10^9$.`, "2/8/5",
			"N; repeat N;   x; 1 <= N <= 50; 0 <= x <= 10^9; x is distinct"},
	} {
		if got := aboutInput(mustRead(t, usaco(c[0], c[1], c[2]))); got != c[3] {
			t.Errorf("%s %s\ngot  %s\nwant %s", c[0], c[1], got, c[3])
		}
	}
}

// Each row is a story, a section on the input, a sample, and words that must stand on a line in doubt.
func TestAGuessIsMarked(t *testing.T) {
	const ducks = `There are $N$ ducks ($1\le N\le 50$). `
	for _, c := range [][4]string{
		{ducks + "A duck may weigh as much as 4000 grams.", "The first line contains $N$. The second has $N$ integers.", "2/60 70", "a <= 4000"},
		{ducks, "The first line contains $N$. Each of the next $N$ lines describes a duck.", "2/1 2/3 4", "layout is partly guessed"},
		{ducks, "The first line contains $N$. The next $N$ lines describe the map.", "3/101/111/110", `in "01"`},
		{ducks, "The first line contains $N$. Then come $N$ lines, each a command.", "3/1 5/2 6 7/1 4", "layout is partly guessed"},
	} {
		s := mustRead(t, usaco(c[0], c[1], c[2]))
		if !slices.ContainsFunc(strings.Split(s.Format, "\n"), func(line string) bool {
			return strings.HasPrefix(line, "? ") && strings.Contains(line, c[3])
		}) {
			t.Errorf("%s %s\nhas no doubt on %q:\n%s", c[0], c[1], c[3], s.Format)
		}
	}
}

func TestAWordDecidesBetweenAListAndColumns(t *testing.T) {
	for words, want := range map[string]string{"the ranking list of a duck": "[N]", "the coordinates of a duck": "  x y"} {
		s := mustRead(t, usaco(`There are $N$ ducks ($1\le N\le 50$).`, "The first line contains $N$. The next $N$ lines each contain "+words+".", "2/1 2/2 1"))
		if !strings.Contains(s.Format, want) || strings.Contains(s.Format, "layout is") {
			t.Errorf("%s: want a sure %q in\n%s", words, want, s.Format)
		}
	}
}

func TestALengthMayBeFollowedByALineWithSpaces(t *testing.T) {
	s := mustRead(t, "## Entrée\n\n+ Sur la première ligne, un entier $N$, la taille du texte.\n+ Sur la deuxième ligne, le texte.\n\n"+
		"## Contraintes\n\n+ Le texte ne dépasse pas $500$ caractères.\n\n## Exemple d'entrée\n\n    7\n    un chat\n\n## Exemple de sortie\n\n    2\n")
	if got := aboutInput(s); !strings.HasPrefix(got, "N; texte; |texte| <= 500; |texte| = N; ? texte in ") {
		t.Error(got)
	}
}

func TestUSACOsNotesAndOldHeadings(t *testing.T) {
	for note, want := range map[string][2]int{
		"The time limit for this problem is 3s, 1.5 times the default. The memory limit for this problem is 512MB.": {3, 512},
		"Note: the time limit for this problem is twice the default.":                                               {4, 0},
		"The time and memory limits are twice the default.":                                                         {4, 512},
	} {
		s := mustRead(t, usaco(note, "The first line contains $N$.", "3"))
		if time.Duration(s.Time) != time.Duration(want[0])*time.Second || units.Size(s.Memory) != units.Size(want[1])*units.MB {
			t.Errorf("%s: got %v and %v", note, s.Time, s.Memory)
		}
	}
	for _, head := range []string{"PROBLEM NAME: duck\n\nINPUT FORMAT:", "INPUT: (file duck.in)\nOUTPUT: (file duck.out)\nINPUT:"} {
		s := mustRead(t, "Farmer John has N ducks.\n\n"+head+"\n\n* Line 1: N.\n\nSAMPLE INPUT:\n\n3\n\nSAMPLE OUTPUT:\n\n4\n")
		if s.Input != "duck.in" || s.Output != "duck.out" || s.Site.Site == nil || s.Site.Name != "usaco" {
			t.Errorf("%q gives %s", head, summary(s))
		}
	}
}

func TestTheKeptStatementReadsTheSameAndHasNoMarkup(t *testing.T) {
	s := mustRead(t, usaco("There are $N$ ducks ($1\\le N\\le 50$). <script>x</script> ![a](javascript:b) \x1b[2J", "The first line contains $N$.", "3"))
	if strings.Contains(s.Markdown, "<script") || strings.Contains(s.Markdown, "](") || strings.Contains(s.Markdown, "\x1b") {
		t.Errorf("markup is left in %q", s.Markdown)
	}
	if again := mustRead(t, s.Markdown); summary(again) != summary(s) {
		t.Errorf("%s\nreads as\n%s\nnot\n%s", s.Markdown, summary(again), summary(s))
	}
}

func TestAnAnswerIsPartedFromAnExplanationOnItsLine(t *testing.T) {
	text := usaco(`There are $N$ ducks ($1\le N\le 50$).`, `The first line contains $N$.`, "3")
	s := mustRead(t, strings.TrimSpace(text)+" In this example, the ducks could swim in a ring that looks\nlike a square.\n")
	if sample := s.Samples[0]; sample.Output != "4\n" || !sample.Unsure {
		t.Errorf("got %+v", sample)
	}
}

func TestABlockUnderALaterHeadingIsNoAnswer(t *testing.T) {
	s := mustRead(t, "## Input\n\nOne integer $n$.\n\nSample Input\n\n    3\n\nSample Output\n\n    9\n\n---\n\n## Ideas\n\n```\nsquare(n)\n```\n")
	if sample := s.Samples[0]; sample.Input != "3\n" || sample.Output != "9\n" {
		t.Errorf("got %+v", sample)
	}
}

// Each row has two readings that the samples allow, and the costs decide between them.
func TestTheCheapestReadingIsTaken(t *testing.T) {
	const ducks, first = `There are $N$ ducks ($1\le N\le 50$). `, `The first line contains $N$. `
	const pairs = first + `Each of the next $N$ lines contains $a$ and $b$. `
	for _, c := range [][4]string{
		{ducks, pairs + `Here $a$ is between 1 and 70, and $b$ is between 1 and 90.`, "1/2 3", "1 <= a <= 70; 1 <= b <= 90"},
		{ducks, first + `Each of the next $N$ lines contains $w$ (its width) and $d$ (its depth). ` +
			`The depth is between 1 and 70. The width is between 1 and 90.`, "1/2 3", "1 <= w <= 90; 1 <= d <= 70"},
		{ducks, first + `The next line contains $N$ weights. The last line contains $N$ ages. ` +
			`Each age is between 1 and 90. Each weight is between 1 and 70.`, "1/2/3", "1 <= a <= 70; 1 <= b <= 90"},
		{ducks, first + `The next line contains $N$ integers. Each is between 1 and 70. ` +
			`The last line contains $N$ integers. Each is between 1 and 90.`, "1/2/3", "1 <= a <= 70; 1 <= b <= 90"},
		{`There are ducks.`, `The only line contains $N$ and $K$.` + "\n\n" + `All are between 1 and 70.`, "2 3", "1 <= N, K <= 70"},
		{`There are $N$ ducks ($1\le N\le 50$), with weights $w_i$. If the weights are distinct, they are happy.`,
			first + `The next line contains $w_1,\ldots,w_N$ ($1\le w_i\le 99$).`, "2/2 3", "1 <= w <= 99"},
		{`There are $N$ ducks ($1\le N\le 50$), with weights $w_i$. He wants the weights to be distinct.`,
			first + `The next line contains $w_1,\ldots,w_N$ ($1\le w_i\le 99$).`, "2/2 3", "? w is distinct"},
		{`There are $N$ ducks at distinct positions $x_1,\ldots,x_N$.`,
			`The first line contains $N$ ($1\le N\le 50$). The next line contains $x_1,\ldots,x_N$ ($1\le x_i\le 99$).`, "2/2 3",
			"? x is distinct   # guessed from the statement's words"},
		{`A pond has $N$ stones, numbered $1\ldots N$ ($1\le N\le 50$), and $M$ planks ($1\le M\le 9$).`,
			`The first line contains $N$ and $M$. Each of the next $M$ lines gives the two stones that a plank connects.`,
			"3 1/3 1", "<= N"},
		{ducks, first + `Each of the next $N$ lines contains $p$ and $q$ ($1\le q\le 9$). The price $p$ that $q$ asks lies between 50 and 70.`,
			"1/60 3", "50 <= p <= 70"},
		{ducks, first + `Each of the next $N$ lines contains the number of moves $k$ ($k\ge 1$). A duck makes at most 70 moves.`,
			"1/2", "k <= 70"},
		{ducks + `For example, the weights $w_i$ are distinct.`, first + `The next line contains $w_1,\ldots,w_N$ ($1\le w_i\le 99$).`,
			"2/2 3", "1 <= w <= 99"},
		{ducks + `Ann has weights $w_i$, and she wants the ponds to be distinct.`,
			first + `The next line contains $w_1,\ldots,w_N$ ($1\le w_i\le 99$).`, "2/2 3", "1 <= w <= 99"},
		{`Two words are given.`, `The input has two strings $s$ and $t$. The strings $s$ and $t$ are not empty and have the same length, ` +
			`which is at most 9. Both consist of lowercase letters.`, "ab/cd", "|t| = |s|"},
	} {
		got := aboutInput(mustRead(t, usaco(c[0], c[1], c[2])))
		if !strings.Contains(got, c[3]) || strings.Contains(got, "?") != strings.Contains(c[3], "?") || strings.Contains(got, "; w is distinct") {
			t.Errorf("%s %s\ngot  %s\nwant %s", c[0], c[1], got, c[3])
		}
	}
}
