package mutate

import (
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/judgekit/tools/instrument"
)

func find(t testing.TB, language *Language, text string) *Set {
	t.Helper()
	var units []instrument.Unit
	if language == Go {
		var err error
		if units, err = instrument.Units(t.Context(), os.Environ(), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return Find(language, text, units, func(line int) int { return line })
}

func TestEditsAreMadeWhereTheyMakeSense(t *testing.T) {
	for _, c := range []struct {
		language    *Language
		text        string
		want, never []string // each is a part of an edited text
	}{
		{Python, "n, k = map(int, input().split())\nbest = 0\nfor i in range(n):\n    if i < k and best != 3: best = max(best, i - 1); k -= 1  # i < k\n",
			[]string{"range(n + 1)", "best = -1\n"},
			[]string{"for k in", "# i <= k", "n, best =", ": k = max", "map(n,"}},
		{Python, "for i in range(n):\n    if i < k and best != 3: best = max(best, i - 1); k -= 1\n",
			[]string{"i <= k and", "if i < k: best", "if best != 3: best", "if True:", "best = (i - 1)", "max(best, i);", "min(best", "; pass\n", "range(k)", "best != 4"},
			[]string{"not in"}},
		{Python, "s = 'a < b'\nx = sorted(a, key=lambda v: v + 10**9)\n", []string{"10**18", "v - 10"}, []string{"a <= b", "lambda a", "s=lambda"}},
		{Native, "#define N 5 < 6\nconst int M = 7;\nint f(int n) {\n  vector<int> a(n);\n  int s = 0;\n  for (int i = 1; i < n; i++) if (a[i] > s) s += a[i]; else break;\n  return s;\n}\n",
			[]string{"int s = 1;", "i = 0;", "i <= n", "a[i] >= s", "s -= a[i]", "a[i - 1] > s", "else continue", "return s + 1", "return n;", "s) ; else"},
			[]string{"5 <= 6", "M = 8", "vector<=", "return i;", "int s = i"}},
		{Native, "int f(int x, int y) { if (y && x) return x; return -y; }\n", []string{"return -x;", "return y;"}, []string{"x - 1)", "(y + 1"}},
		{Go, "package main\nconst m = 7\nfunc f(n int) int {\n\ts := 0\n\tfor i := range n {\n\t\tif i%2 == 0 || i > m {\n\t\t\ts += i\n\t\t}\n\t}\n\treturn s\n}\nfunc main() {}\n",
			[]string{"s := 1", "range n + 1", "if i > m {", "i >= m", "s += n", "if false {"}, []string{"m = 8", "}\n\t\n}"}},
	} {
		set := find(t, c.language, c.text)
		has := func(part string) bool {
			return slices.ContainsFunc(set.Edits, func(e Edit) bool { return strings.Contains(string(set.Apply(e)), part) })
		}
		for _, part := range c.want {
			if !has(part) {
				t.Errorf("no edit gives %q of\n%s", part, c.text)
			}
		}
		for _, part := range c.never {
			if has(part) {
				t.Errorf("an edit gives %q of\n%s", part, c.text)
			}
		}
	}
}

func TestAnEditIsDescribedSoThatItCanBeFound(t *testing.T) {
	set := find(t, Python, "if a[i] < n and a[j] < m:\n    total += 1\n")
	var all []string
	for _, e := range set.Edits {
		from, to := set.Describe(e)
		all = append(all, from+" => "+to)
	}
	for _, want := range []string{"if a[i] < n and a[j] < m: => if a[i] >= n and a[j] < m:", "total += 1 => ", "total += 1 => total += 2"} {
		if !slices.Contains(all, want) {
			t.Errorf("%q is not among %q", want, all)
		}
	}
}

func TestTypesAndSizesAreEditedByThemselves(t *testing.T) {
	set := find(t, Native, "int a[100], n;\nint main() {\n  int sum = 0;\n  for (int i = 0; i < n; i++) sum += a[i];\n}\n")
	var all []string
	for _, e := range append(set.Rebuilt(Wider), set.Rebuilt(Larger)...) {
		_, to := set.Describe(e)
		all = append(all, to)
	}
	if want := []string{"long long sum = 0;", "long long a[100], n;", "int a[210], n;", "int a[1010], n;"}; !slices.Equal(all, want) {
		t.Errorf("got %q, want %q", all, want)
	}
}

func TestAnErrorDropsTheEditOnItsLineAndElseTheUnit(t *testing.T) {
	set := find(t, Python, "x = 5\ny = 7\n")
	lineOf := func(part string) []int {
		before, _, _ := strings.Cut(string(set.Program()), part)
		return []int{1 + strings.Count(before, "\n")}
	}
	set.Drop(lineOf("x = 6"))
	if text := string(set.Program()); strings.Contains(text, "x = 6") || !strings.Contains(text, "x = 4") {
		t.Errorf("after the edit was dropped:\n%s", text)
	}
	set.Drop(lineOf("y = 7"))
	if text := string(set.Program()); strings.Contains(text, "y = 8") || !strings.Contains(text, "\ny = 7\n") || set.Drop([]int{2, 9999}) {
		t.Errorf("after the unit was dropped:\n%s", text)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("for i in range(n):\n    if not a[i] < 1e9: x = min(x, -1); break\n")
	f.Add("struct s { int f() { rep(i, n) if (a) x += [&] { return 1; }(); case 1: for (;;) ; } };")
	f.Fuzz(func(t *testing.T, text string) {
		for _, language := range []*Language{Python, Native} {
			set := find(t, language, text)
			set.Program()
			for _, e := range set.Edits {
				if set.Describe(e); string(set.Apply(e)) == text {
					t.Errorf("%+v changes nothing", e)
				}
			}
		}
	})
}

func TestWaysToWriteAreFoundInDeadCodeAndMacros(t *testing.T) {
	for _, c := range []struct {
		language   *Language
		text, want string
	}{
		{Python, "if 0: open(path, 'w')", "open"},
		{Python, "import os\nos.remove(path)", "remove"},
		{Python, "a = open(0).read().replace('open', '')  # open\nb.remove(1)", ""},
		{Native, "#define IO freopen(a, b, stdout)\n", "freopen"},
		{Native, "int main() { ofstream out(path); }", "ofstream"},
		{Native, "int main() { puts(R\"(\"fopen)\"); }", ""},
		{Go, "func main() { os.WriteFile(path, nil, 0) }", "WriteFile"},
		{Go, "func main() { heap.Remove(h, 0) }", ""},
	} {
		if got := c.language.WayToWrite(c.text); got != c.want {
			t.Errorf("%q gives %q", c.text, got)
		}
	}
}
