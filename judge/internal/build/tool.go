package build

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/judgekit/judge/internal/build/cache"
	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/proc"
)

// A tool is a compiler or interpreter that was found.
type tool struct {
	path     string
	identity string // changes whenever its output might
	support  Files  // stand beside each source
}

type toolSearch struct {
	sync.Mutex
	found *tool
}

// A MissingToolError says what to install.
type MissingToolError struct {
	Language *lang.Language
	Tool     string
}

func (e *MissingToolError) Error() string {
	return fmt.Sprintf("%s needs %s, which is not on PATH; install %s", e.Language.Name, e.Tool, e.Language.Install)
}

func lookPath(language *lang.Language, names ...string) (string, error) {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", &MissingToolError{language, names[0]}
}

// settings are the variables that change what a compiler makes.
var settings = []string{"GOROOT", "GOEXPERIMENT", "GOAMD64", "GOARM64", "CGO_ENABLED", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"}

var goVersion = regexp.MustCompile(`go(1\.\d+)`)

func (b *Builder) find(ctx context.Context, language *lang.Language) (*tool, error) {
	stored, _ := b.tools.LoadOrStore(language.ID, new(toolSearch))
	search := stored.(*toolSearch)
	search.Lock()
	defer search.Unlock()
	if search.found != nil {
		return search.found, nil
	}
	path, err := lookPath(language, language.Tools...)
	if err != nil {
		return nil, err
	}
	var version bytes.Buffer
	run, err := proc.Run(ctx, proc.Spec{Argv: append([]string{path}, language.Probe...), Dir: b.Scratch.Dir, Env: b.Env(language), Stdout: &version, MergeStderr: true, Limits: compilerLimits})
	if err != nil {
		return nil, err
	}
	if run.Crashed() {
		return nil, fmt.Errorf("%s does not work; install %s\n%s", path, language.Install, bytes.TrimSpace(version.Bytes()))
	}
	if first, _, _ := strings.Cut(version.String(), "\n"); filepath.IsAbs(first) {
		path = strings.TrimSpace(first)
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	found := &tool{path: path, identity: fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano(), version.String())}
	for _, name := range settings {
		found.identity += os.Getenv(name) + "\n"
	}
	if release := goVersion.FindStringSubmatch(version.String()); language.ID == lang.Go && release != nil {
		// It keeps out any module that the cache happens to lie in.
		found.support = Files{"go.mod": []byte("module solution\n\ngo " + release[1] + "\n")}
	}
	search.found = found
	return found, nil
}

// Require checks that a language's compiler is there, and works.
func (b *Builder) Require(ctx context.Context, language *lang.Language) error {
	_, err := b.find(ctx, language)
	return err
}

// Env returns the environment for a language's compiler.
func (b *Builder) Env(language *lang.Language) []string {
	changes := append([]string{"TMPDIR=" + b.Scratch.Dir, "GOTMPDIR=" + b.Scratch.Dir}, language.Env...)
	if home, _ := os.UserCacheDir(); os.Getenv("GOCACHE") == "" && !usable(home) || os.Getenv("GOCACHE") == "off" {
		changes = append(changes, "GOCACHE="+filepath.Join(b.Cache.Dir, cache.GoBuilds))
	}
	if _, err := os.UserHomeDir(); err != nil {
		changes = append(changes, "GOPATH="+cmp.Or(os.Getenv("GOPATH"), filepath.Join(b.Scratch.Dir, "gopath")))
	}
	return Changed(os.Environ(), changes...)
}

func usable(cacheHome string) bool {
	return cacheHome != "" && cache.Writable(filepath.Join(cacheHome, "go-build")) == nil
}

// Changed returns an environment with NAME=VALUE changes.
func Changed(env []string, changes ...string) []string {
	return append(slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.ContainsFunc(changes, func(change string) bool { return strings.HasPrefix(change, name+"=") })
	}), changes...)
}
