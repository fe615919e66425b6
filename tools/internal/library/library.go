// Package library loads a program together with the source of the standard
// packages that can be translated with it.
//
// Most come from the user's GOROOT. The files in _overlay replace what cannot:
// whole packages that need reflection or the runtime, and single functions
// written with unsafe or assembly. Package rt there is the bridge to C.
package library

import (
	"bytes"
	"embed"
	"go/ast"
	"go/build"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/tools/internal/load"
)

//go:embed all:_overlay
var overlay embed.FS

var (
	fromGOROOT = strings.Fields(
		`bufio bytes cmp container/heap container/list container/ring io iter maps math math/big math/bits math/cmplx
		math/rand math/rand/v2 slices sort strconv strings unicode unicode/utf16 unicode/utf8
		internal/byteorder internal/chacha8rand internal/strconv internal/stringslite`)
	replaced = strings.Fields(
		`errors fmt io/ioutil log os rt runtime runtime/debug sync time internal/bytealg internal/reflectlite`)
)

// A Program is a main package and its libraries.
type Program struct {
	Fset *token.FileSet
	Main *load.Package
	// Libraries has each package after those that it imports.
	Libraries []*load.Package
	// Licence is Go's, which must go with anything translated from GOROOT.
	Licence string

	loader  *load.Loader
	goroot  string
	isSmall bool
	err     error
}

// Load loads the program in one file.
// It has the small bufio if that is enough: the program type-checks with it, and reads no file by itself as well.
func Load(loader *load.Loader, path string, text []byte) (*Program, error) {
	if bytes.Contains(text, []byte(`"bufio"`)) && !needsWholeBufio.Match(text) {
		if p, err := loadWith(loader, path, text, true); err != nil || p.Main.Errors == nil {
			return p, err
		}
	}
	return loadWith(loader, path, text, false)
}

var needsWholeBufio = regexp.MustCompile(`"(fmt|io|io/ioutil|log)"|\.Read\b|\.Close\b`)

func loadWith(loader *load.Loader, path string, text []byte, isSmall bool) (*Program, error) {
	goroot, err := loader.Go(os.TempDir(), "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	p := &Program{Fset: loader.Fset, loader: loader, isSmall: isSmall, goroot: strings.TrimSpace(string(goroot))}
	for _, dir := range []string{
		p.goroot, filepath.Dir(p.goroot), "/usr/share/licenses/go", "/usr/share/licenses/golang",
	} {
		if licence, err := os.ReadFile(filepath.Join(dir, "LICENSE")); err == nil && p.Licence == "" {
			p.Licence = string(licence)
		}
	}
	if p.Licence == "" {
		p.Licence = "Copyright 2009 The Go Authors. Used under the BSD licence at https://go.dev/LICENSE"
	}
	file, err := loader.Parse(path, text)
	if err != nil {
		return nil, err
	}
	p.Import("rt")
	// What is not translated is still named properly when it is refused.
	others := &ast.File{Imports: slices.DeleteFunc(slices.Clone(file.Imports),
		func(spec *ast.ImportSpec) bool { return translated(load.ImportPath(spec)) })}
	if err := loader.FindStandard(load.File{File: others}); err != nil {
		return nil, err
	}
	p.Main = loader.Check("main", "", []load.File{file}, p)
	return p, p.err
}

func translated(path string) bool {
	return slices.Contains(fromGOROOT, path) || slices.Contains(replaced, path)
}

// Package returns a library that is loaded, or nil.
func (p *Program) Package(path string) *load.Package {
	if i := slices.IndexFunc(p.Libraries, func(each *load.Package) bool { return each.Types.Path() == path }); i >= 0 {
		return p.Libraries[i]
	}
	return nil
}

// FromGOROOT reports whether a place is in Go's own source.
func (p *Program) FromGOROOT(pos token.Pos) bool {
	return strings.HasPrefix(p.Fset.File(pos).Name(), filepath.Join(p.goroot, "src"))
}

// Import implements types.Importer. A library may have type errors, in the
// parts that need packages which are not here; reaching one is a refusal.
func (p *Program) Import(path string) (*types.Package, error) {
	if !translated(path) {
		return p.loader.Import(path)
	}
	if p.Package(path) == nil {
		files, err := p.files(path)
		if err != nil {
			p.err = err
			return nil, err
		}
		checked := p.loader.Check(path, "", files, p)
		p.Libraries = append(p.Libraries, checked)
	}
	return p.Package(path).Types, nil
}

func (p *Program) files(path string) (files []load.File, err error) {
	overridden, isWhole := map[string]bool{}, slices.Contains(replaced, path)
	if p.isSmall && path == "bufio" {
		path, isWhole = "small/bufio", true
	}
	entries, _ := overlay.ReadDir("_overlay/" + path)
	for _, entry := range entries {
		if text, err := overlay.ReadFile("_overlay/" + path + "/" + entry.Name()); err == nil {
			file, err := p.loader.Parse(path+"/"+entry.Name(), text)
			if err != nil {
				return nil, err
			}
			for _, declaration := range file.Decls {
				overridden[functionName(declaration)] = true
			}
			files = append(files, file)
		}
	}
	if isWhole {
		return files, nil
	}
	// A 64-bit system for which these packages have no assembly.
	context := build.Context{GOOS: "linux", GOARCH: "mips64le", Compiler: "gc",
		BuildTags: []string{"math_big_pure_go"}, ReleaseTags: build.Default.ReleaseTags}
	listed, err := context.ImportDir(filepath.Join(p.goroot, "src", path), 0)
	if err != nil {
		return nil, err
	}
	for _, name := range listed.GoFiles {
		text, err := os.ReadFile(filepath.Join(listed.Dir, name))
		if err != nil {
			return nil, err
		}
		file, err := p.loader.Parse(filepath.Join(listed.Dir, name), text)
		if err != nil {
			return nil, err
		}
		file.Decls = slices.DeleteFunc(file.Decls, func(declaration ast.Decl) bool {
			return functionName(declaration) != "" && overridden[functionName(declaration)]
		})
		files = append(files, file)
	}
	return files, nil
}

func functionName(declaration ast.Decl) string {
	function, ok := declaration.(*ast.FuncDecl)
	if !ok {
		return ""
	}
	if function.Recv != nil {
		return types.ExprString(function.Recv.List[0].Type) + "." + function.Name.Name
	}
	return function.Name.Name
}
