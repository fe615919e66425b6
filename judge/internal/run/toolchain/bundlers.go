package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/run/inline"
)

// A Bundle is a program as one file.
type Bundle = inline.Result

// A Bundler makes one file of a program and the user's own libraries.
type Bundler interface {
	// NeedsBundle may say at little cost that a file stands alone.
	NeedsBundle(path string) bool
	// Bundle may return the files that it has read along with an error.
	Bundle(ctx context.Context, env []string, path string, options lang.Options) (*Bundle, error)
}

// An inliner is a Bundler that only reads files.
type inliner func(path string, search inline.Search, options lang.Options) (*Bundle, error)

func (inliner) NeedsBundle(string) bool { return true }

func (run inliner) Bundle(_ context.Context, _ []string, path string, options lang.Options) (*Bundle, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	bundled, err := run(absolute,
		inline.Search{Dirs: options.Library, Read: textfile.Read, OnSite: options.HasLibrary}, options)
	if errors.As(err, new(*inline.Error)) {
		err = &lang.CompileError{Path: path, Output: lang.Relative(err.Error())}
	}
	return bundled, err
}

// pythonModules is the Bundler for Python.
type pythonModules struct{ inliner }

func inlineModules(path string, search inline.Search, _ lang.Options) (*Bundle, error) {
	return inline.Modules(path, search)
}

func (m pythonModules) Bundle(ctx context.Context, env []string, path string, options lang.Options) (*Bundle, error) {
	bundled, err := m.inliner.Bundle(ctx, env, path, options)
	if err != nil || len(bundled.Unfound) == 0 {
		return bundled, err
	}
	const notInstalled = `import sys, importlib.util as u; del sys.path[0]; print(*[m for m in sys.argv[1:] if not u.find_spec(m)][:1])`
	for _, tool := range lang.Of(".py").Tools {
		output, err := exec.CommandContext(ctx, tool,
			append([]string{"-E", "-c", notInstalled}, bundled.Unfound...)...).Output()
		if name := strings.TrimSpace(string(output)); err == nil && name != "" {
			return bundled, fmt.Errorf(
				"%s: it changes sys.path and imports %s, which was not found, so it cannot be made one file; "+
					"name the library's folder with -I DIR", path, name)
		} else if err == nil {
			break
		}
	}
	return bundled, nil
}

func inlineHeaders(path string, search inline.Search, options lang.Options) (*Bundle, error) {
	onSite := map[string]bool{}
	for i, flag := range slices.Concat(options.Added, options.Dropped, options.Flags) {
		if definition, ok := strings.CutPrefix(flag, "-D"); ok {
			name, _, _ := strings.Cut(definition, "=")
			onSite[name] = i >= len(options.Added)+len(options.Dropped)
		}
	}
	bundled, err := inline.Headers(path, search, onSite)
	if err != nil || options.SourceSize == 0 || units.Size(len(bundled.Text)) <= options.SourceSize {
		return bundled, err
	}
	search.Read = func(file string) ([]byte, error) {
		text, err := textfile.Read(file)
		if file != path {
			text = inline.WithoutComments(text)
		}
		return text, err
	}
	if shorter, err := inline.Headers(path, search, onSite); err == nil &&
		units.Size(len(shorter.Text)) <= options.SourceSize {
		bundled.Text = shorter.Text
	}
	return bundled, nil
}
