// Package judgetest sets up problem folders for the quick tests of other packages.
package judgetest

import (
	"os"
	"os/exec"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/cache"
	"example.com/judgekit/judge/internal/run/javac"
	"example.com/judgekit/judge/internal/run/proc"
)

// Folder writes the files of a txtar archive to a new folder. Their programs are
// mostly Python, which needs no build, so the test is skipped without it.
func Folder(t testing.TB, archive string) string {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs python3")
	}
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	dir := t.TempDir()
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// Problem loads such a folder.
func Problem(t testing.TB, archive string) *problem.Problem {
	t.Helper()
	p, err := problem.Load(Folder(t, archive), problem.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Builder returns one with an empty cache.
func Builder(t testing.TB) *build.Builder {
	b := &build.Builder{
		Cache: &cache.Cache{Dir: t.TempDir()}, Slots: proc.NewSlots(2), Scratch: &cache.Scratch{Dir: t.TempDir()},
		Javac: new(javac.Compiler),
	}
	t.Cleanup(b.Javac.Close)
	return b
}
