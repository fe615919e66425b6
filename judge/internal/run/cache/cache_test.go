package cache

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAnEntryIsFilledOnceAndAgainWhenDamaged(t *testing.T) {
	c, fills := &Cache{Dir: t.TempDir()}, 0
	get := func(wantFills int) string {
		t.Helper()
		dir, err := c.Get(KeyOf("a"), func(dir string) error {
			fills++
			return os.WriteFile(filepath.Join(dir, "file"), []byte("whole"), 0o666)
		})
		if text, _ := os.ReadFile(filepath.Join(dir, "file")); err != nil || fills != wantFills || string(text) != "whole" {
			t.Fatalf("%d fills, want %d; %q, %v", fills, wantFills, text, err)
		}
		return dir
	}
	broken := errors.New("broken")
	if _, err := c.Get(KeyOf("a"), func(string) error { return broken }); err != broken {
		t.Fatal(err)
	}
	get(1)
	os.WriteFile(filepath.Join(get(1), "file"), []byte("wrong"), 0o666)
	get(2)
	c.Drop(KeyOf("a"))
	get(3)
}

func TestKeysKeepTheirPartsApart(t *testing.T) {
	if KeyOf("ab", "c") == KeyOf("a", "bc") || KeyOf("a") == KeyOf("a", "") {
		t.Error("two lists of parts have one key")
	}
}

func TestTrimDropsTheOldestAndOnlyItsOwn(t *testing.T) {
	c, dirs := &Cache{Dir: t.TempDir()}, map[time.Duration]string{}
	for _, age := range []time.Duration{3 * time.Hour, 2 * time.Hour, time.Minute} {
		dirs[age], _ = c.Get(KeyOf(age.String()), func(dir string) error { return os.WriteFile(filepath.Join(dir, "file"), make([]byte, 1000), 0o666) })
		os.Chtimes(dirs[age], time.Time{}, time.Now().Add(-age))
	}
	foreign := filepath.Join(c.Dir, "notes.txt")
	os.WriteFile(foreign, nil, 0o666)
	exists := func(path string) bool { _, err := os.Stat(path); return err == nil }
	c.Trim(2500)
	if exists(dirs[3*time.Hour]) || !exists(dirs[2*time.Hour]) {
		t.Error("only the oldest should go")
	}
	if c.Trim(1); !exists(dirs[2*time.Hour]) {
		t.Error("it should not look again so soon")
	}
	os.Chtimes(filepath.Join(c.Dir, trimmedName), time.Time{}, time.Now().Add(-time.Hour))
	c.Trim(1)
	if exists(dirs[2*time.Hour]) || !exists(dirs[time.Minute]) {
		t.Error("only what is in use should stay")
	}
	if err := c.Clear(); err != nil || c.Size() != 0 || !exists(foreign) {
		t.Errorf("after Clear: %v, %v", err, c.Size())
	}
}
