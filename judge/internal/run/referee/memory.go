package referee

import (
	"os"
	"path/filepath"
	"strings"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/safefile"
	"example.com/judgekit/judge/internal/run/cache"
)

// What a problem's next run should know is kept in the cache: its last failure, and what the user has called illegal
// or skipped.

func (r *Referee) memoryPath(name string) string {
	dir, _ := filepath.Abs(r.Problem.Dir)
	return filepath.Join(r.Builder.Cache.Folder(cache.KeyOf("passed over", dir)), name)
}

// Recall returns the lines that were kept under a name for this problem.
func (r *Referee) Recall(name string) []string {
	text, _ := os.ReadFile(r.memoryPath(name))
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
}

// Remember replaces them.
func (r *Referee) Remember(name string, lines []string) {
	safefile.Replace(r.memoryPath(name), blob.Text(strings.Join(lines, "\n")))
}
