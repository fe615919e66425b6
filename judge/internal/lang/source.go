package lang

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"example.com/judgekit/tools/vet"
)

// A Source is a program as its author wrote it.
type Source struct {
	Path     string
	Language *Language
	// Beside lists the files that are built with it. A solution has only those that its problem includes.
	Beside []string
	// Data lists the other files that it may need, by slash-separated paths from its folder.
	Data []string
}

// A CompileError is the source's fault.
type CompileError struct {
	Path, Output string
	Files        []string // that the source is made of, as far as is known
}

func (e *CompileError) Error() string { return e.Path + " does not compile:\n" + e.Output }

// Relative shortens the paths in a message that lie below the current folder.
func Relative(message string) string {
	if here, err := os.Getwd(); err == nil && filepath.Dir(here) != here {
		// On Windows, Go and GCC write paths with forward slashes.
		return strings.NewReplacer(here+string(filepath.Separator), "", filepath.ToSlash(here)+"/", "").Replace(message)
	}
	return message
}

// Files maps slash-separated names to content.
type Files map[string][]byte

// Write puts the files in a folder.
func (files Files) Write(dir string) error {
	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// A WorkerBuilder rewrites a program to answer many cases in one process.
type WorkerBuilder interface {
	// Recipe changes whenever a rewritten program might.
	Recipe() string
	// Support is the code that all workers share. Rewrite is told its folder.
	Support() Files
	Rewrite(ctx context.Context, env []string, text []byte, version, supportDir string) (Files, error)
}

// A Vetter reads a solution for what would go wrong on a site.
type Vetter interface {
	Vet(ctx context.Context, env []string, path string, site vet.Site) ([]vet.Finding, error)
	// TooNew finds what a version lacks and the compiler does not refuse by itself.
	TooNew(ctx context.Context, env []string, path string, text []byte, version string) ([]vet.Finding, error)
	// Differs finds where a program may behave differently under a version than under the newest.
	Differs(ctx context.Context, env []string, path string, text []byte, version string) ([]vet.Finding, error)
}

// A Translator turns a program of one file into text that is both C and C++.
type Translator interface {
	Writes(ID) bool
	Translate(ctx context.Context, env []string, path string, text []byte, version string) ([]byte, error)
}
