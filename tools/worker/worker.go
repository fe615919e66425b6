// Package worker rewrites a Go program into one that stays alive and runs its
// main again for each case, as a fresh process would.
//
// Global initialisers and init functions move into a function that runs before
// each case. The packages through which a program reaches its process (os, fmt,
// log, flag, rand, debug) are swapped for stand-ins. Any other package must be
// known to keep no state; a program that needs one that is not is refused.
package worker

import (
	"bytes"
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"example.com/judgekit/tools/internal/edit"
	"example.com/judgekit/tools/internal/load"
	"example.com/judgekit/tools/internal/standin"
	"example.com/judgekit/tools/internal/standin/wire"
)

// The messages that a worker reads on standard input and answers on standard output.
type (
	Request = wire.Request
	Reply   = wire.Reply
	Batch   = wire.Batch
	Draw    = wire.Draw
	File    = wire.File
	Conn    = wire.Conn
	Mode    = wire.Mode
)

const (
	Plain  = wire.Plain
	Record = wire.Record
	Replay = wire.Replay

	Finished  = wire.Finished
	Crashed   = wire.Crashed
	Abandoned = wire.Abandoned
)

const (
	// The stand-ins are a module of their own, in a folder that does not move,
	// so that Go compiles them once for all workers.
	standinModule = "example.com/standin"
	// Generated names start with this, which no ordinary name does.
	prefix = "jk__"
)

var standins = map[string]string{
	"os": "os", "fmt": "fmt", "log": "log", "flag": "flag",
	"runtime/debug": "debug", "math/rand": "rand", "math/rand/v2": "randv2",
}

var stateless = strings.Fields(`
	bufio bytes cmp container/heap container/list container/ring crypto/md5 crypto/sha1 crypto/sha256
	encoding/binary encoding/hex errors hash hash/crc32 hash/fnv index/suffixarray io io/ioutil iter maps math
	math/big math/bits math/cmplx reflect regexp runtime slices sort strconv strings sync sync/atomic text/tabwriter
	time unicode unicode/utf16 unicode/utf8 unsafe`)

// allowedOnly lists the safe members of packages that also have unsafe ones.
var allowedOnly = map[string][]string{
	"runtime":   {"GC", "KeepAlive", "Error", "GOOS", "GOARCH"},
	"io/ioutil": {"ReadAll", "Discard", "NopCloser"},
}

// An UnsafeError says why a program must run as real processes.
type UnsafeError struct{ Reason string }

func (e *UnsafeError) Error() string { return e.Reason }

// Rewrite returns the worker's files for a program that compiles, with the lines
// to add to go.mod. goVersion is its language version or "", and supportDir
// holds the files of Support.
func Rewrite(ctx context.Context, env []string, text []byte, goVersion, supportDir string) (map[string][]byte, error) {
	p, err := load.New(ctx, env).Standalone("main.go", text)
	if err != nil {
		return nil, err
	}
	if reason := hazard(p); reason != "" {
		return nil, &UnsafeError{reason}
	}
	source := (&rewriter{Package: p, Buffer: edit.Buffer{File: p.Files[0]}, imports: map[string]string{}}).rewrite()
	if load.SharesLoopVariables(goVersion) {
		source = "//go:build go1.21\n\n" + source
	}
	return map[string][]byte{
		"main.go":  []byte(source),
		"serve.go": fmt.Appendf(nil, serve, standinModule+"/process"),
		"go.mod":   fmt.Appendf(nil, "require %s v0.0.0\nreplace %[1]s => %q\n", standinModule, supportDir),
	}, nil
}

// The worker never leaves init, so that main keeps its name.
const serve = `package main

import ` + prefix + `process %q

func init() { ` + prefix + `process.Serve(` + prefix + `start, main) }
`

// Support returns the module that every worker is built with.
func Support() map[string][]byte {
	files := map[string][]byte{"go.mod": []byte("module " + standinModule + "\n\ngo 1.22\n")}
	fs.WalkDir(standin.Source, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
			text, _ := standin.Source.ReadFile(name)
			files[name] = bytes.ReplaceAll(text,
				[]byte("example.com/judgekit/tools/internal/standin"), []byte(standinModule))
		}
		return nil
	})
	return files
}

func hazard(p *load.Package) (reason string) {
	file := p.Files[0]
	for _, spec := range file.Imports {
		if path := load.ImportPath(spec); path == "C" {
			return "it uses cgo"
		} else if standins[path] == "" && !slices.Contains(stateless, path) {
			return "it imports " + path + ", whose state cannot be reset"
		}
	}
	if err := p.Err(); err != nil {
		return err.Error()
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			for _, directive := range []string{"//go:debug", "//go:linkname", "//go:build go1"} {
				if strings.HasPrefix(comment.Text, directive) {
					return "it has a " + directive + " line"
				}
			}
		}
	}
	for node := range ast.Preorder(file.File) {
		switch node := node.(type) {
		case *ast.GoStmt:
			return "it starts goroutines, which may outlive main"
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				if selector, ok := target.(*ast.SelectorExpr); ok {
					target = selector.Sel
				}
				if name, ok := target.(*ast.Ident); ok {
					if object := foreign(p, name); object != nil && standins[object.Pkg().Path()] == "" {
						return "it changes " + object.Pkg().Name() + "." + name.Name
					}
				}
			}
		case *ast.Ident:
			if object := foreign(p, node); object != nil {
				allowed, limited := allowedOnly[object.Pkg().Path()]
				if limited && !slices.Contains(allowed, node.Name) ||
					object.Pkg().Path() == "time" && node.Name == "AfterFunc" {
					return "it uses " + object.Pkg().Name() + "." + node.Name
				}
			}
		}
	}
	return ""
}

// foreign returns the package-level object of another package that name refers to.
func foreign(p *load.Package, name *ast.Ident) types.Object {
	if object := p.Info.Uses[name]; object != nil && object.Pkg() != nil && object.Pkg() != p.Types &&
		object.Parent() == object.Pkg().Scope() {
		return object
	}
	return nil
}

type rewriter struct {
	*load.Package
	edit.Buffer
	imports map[string]string // path to the name that generated code uses
}

func swapped(path string) string {
	if name := standins[path]; name != "" {
		return standinModule + "/" + name
	}
	return path
}

func (r *rewriter) qualify(p *types.Package) string {
	if p == r.Types {
		return ""
	}
	return r.importAs(swapped(p.Path()))
}

func (r *rewriter) importAs(path string) string {
	if r.imports[path] == "" {
		r.imports[path] = fmt.Sprint(prefix, len(r.imports))
	}
	return r.imports[path]
}

func (r *rewriter) rewrite() string {
	var reset, initialise, inits strings.Builder
	names := map[types.Object]string{}
	for _, spec := range r.File.Imports {
		r.ReplaceNode(spec.Path, fmt.Sprintf("%q", swapped(load.ImportPath(spec))))
	}
	for i, declaration := range r.File.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv == nil && function.Name.Name == "init" {
			r.ReplaceNode(function.Name, fmt.Sprint(prefix, "init", i))
			fmt.Fprint(&inits, prefix, "init", i, "()\n")
		}
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.VAR {
			continue
		}
		var bare strings.Builder
		for _, spec := range group.Specs {
			spec := spec.(*ast.ValueSpec)
			for _, name := range spec.Names {
				object := r.Info.Defs[name]
				if names[object] = name.Name; name.Name == "_" {
					names[object] = fmt.Sprint(prefix, "blank", name.Pos())
				}
				fmt.Fprintf(&bare, "var %s %s\n", names[object], r.typeText(spec, object))
				fmt.Fprintf(&reset, "%s.Zero(&%s)\n", r.importAs(standinModule+"/process"), names[object])
			}
		}
		r.ReplaceNode(group, bare.String())
	}
	for _, step := range r.Info.InitOrder {
		var targets []string
		for _, variable := range step.Lhs {
			targets = append(targets, names[variable])
		}
		fmt.Fprintf(&initialise, "%s = %s\n", strings.Join(targets, ", "), r.Node(step.Rhs))
	}
	head := "package main"
	for _, path := range slices.Sorted(maps.Keys(r.imports)) {
		head += fmt.Sprintf("; import %s %q", r.imports[path], path)
	}
	return fmt.Sprintf("%s%s\nfunc %sstart() {\n%s%s%s}\n", head,
		r.Range(r.File.Name.End(), r.File.FileEnd), prefix, &reset, &initialise, &inits)
}

func (r *rewriter) typeText(spec *ast.ValueSpec, variable types.Object) string {
	if spec.Type != nil {
		return r.Node(spec.Type)
	}
	return types.TypeString(variable.Type(), r.qualify)
}
