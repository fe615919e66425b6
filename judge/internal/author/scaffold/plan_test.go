package scaffold

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/judgetest"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
)

func apply(t *testing.T, archive string, p *Plan, tests ...string) (read func(string) string) {
	t.Helper()
	dir := judgetest.Folder(t, archive)
	for test := range slices.Chunk(tests, 3) {
		p.AddTest(test[0], blob.Text(test[1]), new(blob.Text(test[2])))
	}
	err := p.AddSkeleton(t.Context(), dir, Start{Language: lang.Of(".py")})
	if _, applyErr := p.Apply(t.Context(), dir); errors.Join(err, applyErr) != nil {
		t.Fatal(err, applyErr)
	}
	return func(name string) string {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		return string(text)
	}
}

func TestNothingOfTheUsersIsReplaced(t *testing.T) {
	p := &Plan{Completes: true, Format: "n\n1 <= n <= 9\n", Settings: problem.Config{Time: problem.Duration(time.Second), AnyAnswer: true}}
	read := apply(t, "-- main.py --\nmine\n-- problem.toml --\ntime = '7 s'\n-- tests/a.in --\n1\n-- tests/a.out --\n1\n", p, "a", "2\n", "4\n", "b", "1\n", "1\n")
	for name, want := range map[string]string{
		"main.py": "mine\n", "problem.toml": "any_answer = true\ntime = '7 s'\n", "format.txt": p.Format,
		"tests/a.in": "1\n", "tests/a-2.in": "2\n", "tests/a-2.out": "4\n", "tests/b.in": "",
	} {
		if got := read(name); got != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestATestsNameCannotLeaveTheFolder(t *testing.T) {
	if read := apply(t, "", new(Plan), "../../x", "1\n", "2\n", "nul", "3\n", "4\n"); read("tests/x.in") != "1\n" || read("tests/test-nul.in") != "3\n" {
		t.Error("a test is missing")
	}
}

func TestAFailedPlanLeavesNothing(t *testing.T) {
	dir, p := judgetest.Folder(t, "-- gen --\na file, where a folder is needed\n"), new(Plan)
	p.AddTest("a", blob.Text("1\n"), nil)
	p.Add("gen/main.go", blob.Blob{})
	_, err := p.Apply(t.Context(), dir)
	if left, _ := os.ReadDir(dir); err == nil || len(left) != 1 {
		t.Errorf("got %v, and %v", err, left)
	}
}

func TestPatternsMatchOnlyTheChosenTests(t *testing.T) {
	if got := patterns([]string{"a-1", "a-2", "b-1"}, []string{"a-1", "a-2", "b-1", "b-2"}); !slices.Equal(got, []string{"a-*", "b-1"}) {
		t.Errorf("got %q", got)
	}
}
