// Package load parses and type-checks Go source. It works on text, in or out
// of a module, and takes the standard library from the user's own toolchain.
package load

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/go/gcexportdata"
)

// A Loader loads packages that share one file set.
type Loader struct {
	Fset *token.FileSet

	ctx      context.Context
	env      []string
	imported map[string]*types.Package
}

// New returns a loader that runs the go command in env.
func New(ctx context.Context, env []string) *Loader {
	return &Loader{Fset: token.NewFileSet(), ctx: ctx, env: env, imported: map[string]*types.Package{}}
}

// A File is source and its syntax.
type File struct {
	*ast.File
	Text []byte
}

// Offset returns where pos is in Text.
func (f File) Offset(pos token.Pos) int { return int(pos - f.FileStart) }

// A Package is checked source.
type Package struct {
	Files  []File
	Types  *types.Package
	Info   *types.Info
	Errors []types.Error
}

// Syntax returns the files' trees.
func (p *Package) Syntax() (trees []*ast.File) {
	for _, file := range p.Files {
		trees = append(trees, file.File)
	}
	return trees
}

// Qualifier names another package as this one's source usually does.
func (p *Package) Qualifier(other *types.Package) string {
	if other == p.Types {
		return ""
	}
	return other.Name()
}

// SharesLoopVariables reports a version of the language, such as "1.13", in which a loop has them once for all its rounds.
func SharesLoopVariables(goVersion string) bool {
	return goVersion != "" && version.Compare("go"+goVersion, "go1.22") < 0
}

// Err returns the first few type errors, or nil.
func (p *Package) Err() (err error) {
	for _, each := range p.Errors[:min(len(p.Errors), 10)] {
		err = errors.Join(err, each)
	}
	return err
}

// Parse parses one file.
func (l *Loader) Parse(name string, text []byte) (File, error) {
	tree, err := parser.ParseFile(l.Fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	return File{tree, text}, err
}

// Go runs the go command in dir and returns what it prints.
func (l *Loader) Go(dir string, arguments ...string) ([]byte, error) {
	command := exec.CommandContext(l.ctx, "go", arguments...)
	var stderr bytes.Buffer
	command.Dir, command.Stderr = dir, &stderr
	if command.Env = l.env; dir != os.TempDir() {
		// The user's module may need their workspace, proxy and toolchain.
		command.Env = slices.DeleteFunc(slices.Clone(l.env), func(entry string) bool {
			return (entry == "GOWORK=off" || entry == "GOPROXY=off") && !slices.Contains(os.Environ(), entry)
		})
	}
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", arguments[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return output, nil
}

// ImportPath returns the path that a spec imports.
func ImportPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value)
	return path
}

// exports maps an import path to its file of export data, if it is in the standard library.
// All loaders share it, since asking the go command takes longer than checking a solution.
var exports sync.Map

func exportOf(path string) string {
	file, _ := exports.Load(path)
	name, _ := file.(string)
	return name
}

// Standard reports whether the standard library has a package.
func (l *Loader) Standard(path string) bool { return exportOf(path) != "" || path == "unsafe" }

// FindStandard looks up which of the files' imports are in the standard library.
func (l *Loader) FindStandard(files ...File) error {
	var paths []string
	for _, file := range files {
		for _, spec := range file.Imports {
			path := ImportPath(spec)
			_, missing := os.Stat(exportOf(path)) // Go may have trimmed its cache since
			if missing != nil && path != "C" && path != "unsafe" && path != "" && !strings.Contains(path, ".") && path[0] != '-' {
				paths = append(paths, path)
			}
		}
	}
	if len(paths) == 0 {
		return nil
	}
	listing, err := l.Go(os.TempDir(),
		append([]string{
			"list", "-e", "-export", "-f", "{{if .Standard}}{{.ImportPath}} {{.Export}}{{end}}",
		}, paths...)...)
	for line := range strings.Lines(string(listing)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports.Store(path, file)
	}
	return err
}

// Import returns a package of the standard library, once FindStandard has seen it.
func (l *Loader) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if found := l.imported[path]; found != nil && found.Complete() {
		return found, nil
	}
	if !l.Standard(path) {
		return nil, errors.New("not in the standard library")
	}
	file, err := os.Open(exportOf(path))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	buffered := bufio.NewReader(file)
	var data io.Reader = buffered
	if start, _ := buffered.Peek(7); string(start) == "!<arch>" {
		//lint:ignore SA1019 Before Go 1.28, go list -export gives an archive.
		if data, err = gcexportdata.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	return gcexportdata.Read(data, l.Fset, l.imported, path)
}

// ImporterFunc adapts a function to types.Importer.
type ImporterFunc func(path string) (*types.Package, error)

func (f ImporterFunc) Import(path string) (*types.Package, error) { return f(path) }

// Check type-checks files as one package, for a version such as "go1.13" or "".
func (l *Loader) Check(path, goVersion string, files []File, importer types.Importer) *Package {
	p := &Package{Files: files, Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits:  map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
		Scopes:     map[ast.Node]*types.Scope{}, FileVersions: map[*ast.File]string{},
	}}
	config := types.Config{Importer: importer, GoVersion: goVersion,
		FakeImportC: true, Sizes: Sizes, Error: func(err error) {
			if each, ok := errors.AsType[types.Error](err); ok {
				p.Errors = append(p.Errors, each)
			}
		}}
	p.Types, _ = config.Check(path, l.Fset, p.Syntax(), p.Info)
	return p
}

// Sizes are those of a judge's 64-bit machine.
var Sizes = types.SizesFor("gc", "amd64")

// Standalone loads a program of one file. Type errors are left in the package.
func (l *Loader) Standalone(name string, text []byte) (*Package, error) {
	file, err := l.Parse(name, text)
	if err != nil {
		return nil, err
	}
	if err := l.FindStandard(file); err != nil {
		return nil, err
	}
	return l.Check("main", "", []File{file}, l), nil
}
