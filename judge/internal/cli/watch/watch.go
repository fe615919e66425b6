// Package watch notices when a problem's files are saved.
package watch

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/problem"
)

// One save is several events; it is over when they pause for this long.
const quiet = 25 * time.Millisecond

// A Watcher watches folders, not files, so that it sees editors that save by renaming.
type Watcher struct{ *fsnotify.Watcher }

// New watches folders and all below them.
func New(dirs []string) (*Watcher, error) {
	inner, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch for changes: %w", err)
	}
	w := &Watcher{inner}
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			dir = filepath.Dir(dir)
		}
		if err := w.addTree(dir); err != nil {
			w.Close()
			return nil, fmt.Errorf("%s: cannot watch for changes: %w", dir, err)
		}
	}
	return w, nil
}

func (w *Watcher) addTree(root string) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name != "." && problem.IsLitter(entry.Name()) {
			return fs.SkipDir
		}
		return w.Add(filepath.Join(root, name))
	})
}

// UntilSave returns a context that ends when the next save is over.
func (w *Watcher) UntilSave(ctx context.Context) context.Context {
	round, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		var settled <-chan time.Time
		for {
			select {
			case event := <-w.Events:
				if w.matters(event) {
					settled = time.After(quiet)
				}
			case <-w.Errors: // events were lost, and any of them may have been a save
				return
			case <-settled:
				return
			case <-ctx.Done():
				return
			}
		}
	}()
	return round
}

func (w *Watcher) matters(event fsnotify.Event) bool {
	name := filepath.Base(event.Name)
	ownSave := event.Has(fsnotify.Create) && strings.HasPrefix(name, problem.SavedPrefix)
	if event.Op == fsnotify.Chmod || problem.IsLitter(name) || ownSave {
		return false
	}
	if info, err := os.Stat(event.Name); err == nil && info.IsDir() {
		w.addTree(event.Name)
		entries, _ := os.ReadDir(event.Name)
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
			return w.matters(fsnotify.Event{Name: filepath.Join(event.Name, entry.Name()), Op: fsnotify.Create})
		})
	}
	return lang.Of(name) != nil || problem.IsHeader(name) || slices.Contains([]string{".toml", ".in", ".out", ".ans"}, strings.ToLower(filepath.Ext(name)))
}
