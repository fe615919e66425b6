// Package cache keeps built programs and generated tests between runs.
//
// An entry is a folder named by a hash of all that went into it. It is filled
// under another name and renamed, and checked against its seal on each use, so
// that judges can share the cache and a damaged entry is simply made again.
// When the cache is full, the least recently used entries go, but never one of the last ten minutes.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"example.com/judgekit/judge/internal/run/proc"
)

const (
	sealName    = ".seal"
	draftPrefix = "draft-"
	keyLength   = 32
)

// A Key names an entry.
type Key string

// KeyOf hashes everything that an entry depends on.
func KeyOf(parts ...string) Key {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return Key(hex.EncodeToString(hash.Sum(nil))[:keyLength])
}

// A Cache is a folder of entries.
type Cache struct {
	Dir     string
	filling sync.Map // Key to *sync.Mutex
}

// Open uses $JUDGEKIT_CACHE or the user's cache folder, and failing those a
// private folder among the temporary files.
func Open() (*Cache, error) {
	dir := os.Getenv("JUDGEKIT_CACHE")
	if base, err := os.UserCacheDir(); dir == "" && err == nil {
		dir = filepath.Join(base, "judgekit")
	}
	if dir == "" || Writable(dir) != nil {
		dir = filepath.Join(os.TempDir(), fmt.Sprintf("judgekit-cache-%d", os.Getuid()))
		if err := Writable(dir); err != nil {
			return nil, fmt.Errorf("no place for the cache: %w; set JUDGEKIT_CACHE to a writable folder", err)
		}
		if info, err := os.Lstat(dir); err != nil || !proc.Private(info) {
			return nil, fmt.Errorf("%s is not yours alone; set JUDGEKIT_CACHE to a folder of your own", dir)
		}
	}
	dir, err := filepath.Abs(dir)
	return &Cache{Dir: dir}, err
}

// Writable makes a folder if need be, and checks that files can be made in it.
func Writable(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, draftPrefix)
	if err != nil {
		return err
	}
	probe.Close()
	return os.Remove(probe.Name())
}

// Folder returns the place of an entry that its user writes freely, unsealed.
func (c *Cache) Folder(key Key) string { return filepath.Join(c.Dir, string(key)) }

// Get returns an entry's folder, calling fill on an empty one if it is missing.
func (c *Cache) Get(key Key, fill func(dir string) error) (string, error) {
	entry := c.Folder(key)
	if intact(entry) {
		os.Chtimes(entry, time.Time{}, time.Now())
		return entry, nil
	}
	lock, _ := c.filling.LoadOrStore(key, new(sync.Mutex))
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	if intact(entry) { // another goroutine has just filled it
		return entry, nil
	}
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return "", err
	}
	draft, err := os.MkdirTemp(c.Dir, draftPrefix)
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(draft)
	if err := fill(draft); err != nil {
		return "", err
	}
	seal, err := sealOf(draft)
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(draft, sealName), []byte(seal), 0o666); err != nil {
		return "", err
	}
	// Another judge may be ahead, or a damaged entry in the way.
	if os.Rename(draft, entry) == nil || intact(entry) {
		return entry, nil
	}
	discard(entry)
	if err := robustio.Rename(draft, entry); err != nil && !intact(entry) {
		return "", fmt.Errorf("%w; run judge cache --clear", err)
	}
	return entry, nil
}

// Drop removes an entry that is out of date.
func (c *Cache) Drop(key Key) error { return discard(c.Folder(key)) }

func intact(entry string) bool {
	stored, err := os.ReadFile(filepath.Join(entry, sealName))
	if err != nil {
		return false
	}
	seal, err := sealOf(entry)
	return err == nil && seal == string(stored)
}

func sealOf(dir string) (string, error) {
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == sealName {
			return err
		}
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return err
		}
		fmt.Fprintln(sum, name, info.Size(), info.Mode()&0o100)
		_, err = io.Copy(sum, file)
		return err
	})
	return hex.EncodeToString(sum.Sum(nil)), err
}

// discard renames first, so that no judge sees half an entry.
func discard(entry string) error {
	trash := filepath.Join(filepath.Dir(entry), fmt.Sprintf("%s%d-%s", draftPrefix, os.Getpid(), filepath.Base(entry)))
	if os.Rename(entry, trash) != nil {
		trash = entry
	}
	return os.RemoveAll(trash)
}
