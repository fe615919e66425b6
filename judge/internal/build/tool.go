package build

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/proc"
)

// A tool is a compiler or interpreter that was found.
type tool struct {
	path     string
	identity string     // changes whenever its output might
	support  lang.Files // stand beside each source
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
	run, err := proc.Run(ctx, proc.Spec{Argv: append([]string{path}, language.Probe...), Dir: b.Scratch.Dir, Env: b.env(language, false), Stdout: &version, MergeStderr: true, Limits: compilerLimits})
	if err != nil {
		return nil, err
	}
	if run.Crashed() {
		return nil, fmt.Errorf("%s does not work; install %s\n%s", path, language.Install, bytes.TrimSpace(version.Bytes()))
	}
	if first, _, _ := strings.Cut(version.String(), "\n"); filepath.IsAbs(first) {
		path = strings.TrimSpace(first)
	}
	found := &tool{path: path, identity: stamp(path) + version.String()}
	if compiler, err := exec.LookPath(language.Build[0]); err == nil { // javac is not the tool that runs
		found.identity += stamp(compiler)
	}
	for _, name := range slices.Concat(compilerSettings, searchPaths) {
		found.identity += os.Getenv(name) + "\n"
	}
	if language.Support != nil {
		found.support = language.Support(version.String())
	}
	search.found = found
	return found, nil
}

func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano())
}
