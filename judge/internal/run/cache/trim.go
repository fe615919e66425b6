package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/base/units"
)

const (
	// Bound is the size to which the cache is trimmed.
	Bound = 2 * units.GB
	// inUse spares what another judge may be running.
	inUse = 10 * time.Minute
	// abandoned is the age at which a draft must be a killed judge's.
	abandoned   = time.Hour
	trimmedName = ".trimmed"
	// GoBuilds holds Go's own cache when the user has no place for it.
	GoBuilds = "go-build"
)

type entry struct {
	path  string
	size  units.Size
	used  time.Time
	draft bool
}

// entries lists only what the cache made, oldest first: the folder may be shared.
func (c *Cache) entries() (all []entry) {
	names, _ := os.ReadDir(c.Dir)
	for _, name := range names {
		info, err := name.Info()
		draft := strings.HasPrefix(name.Name(), draftPrefix)
		isKey := len(name.Name()) == keyLength && strings.Trim(name.Name(), "0123456789abcdef") == ""
		if err != nil || !draft && !isKey {
			continue
		}
		e := entry{path: filepath.Join(c.Dir, name.Name()), used: info.ModTime(), draft: draft}
		filepath.WalkDir(e.path, func(_ string, file fs.DirEntry, err error) error {
			if err == nil && !file.IsDir() {
				if info, err := file.Info(); err == nil {
					e.size += units.Size(info.Size())
				}
			}
			return nil
		})
		all = append(all, e)
	}
	slices.SortFunc(all, func(a, b entry) int { return a.used.Compare(b.used) })
	return all
}

// Size returns the space that the entries take.
func (c *Cache) Size() units.Size { return total(c.entries()) }

func total(entries []entry) (size units.Size) {
	for _, e := range entries {
		size += e.size
	}
	return size
}

// Trim drops the least recently used entries beyond bound. Looking at them all
// takes time, so it does nothing while the last look is recent.
func (c *Cache) Trim(bound units.Size) {
	mark := filepath.Join(c.Dir, trimmedName)
	if info, err := os.Stat(mark); err == nil && time.Since(info.ModTime()).Abs() < inUse {
		return
	}
	os.WriteFile(mark, []byte("The time of this file is that of the last trim.\n"), 0o666)
	entries := c.entries()
	size := total(entries)
	for _, e := range entries {
		if age := time.Since(e.used); e.draft && age > abandoned || !e.draft && size > bound && age > inUse {
			discard(e.path)
			size -= e.size
		}
	}
}

// Clear drops every entry.
func (c *Cache) Clear() (err error) {
	for _, e := range c.entries() {
		err = errors.Join(err, discard(e.path))
	}
	return err
}
