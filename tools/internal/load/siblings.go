package load

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A ReadFunc returns a source file as UTF-8.
type ReadFunc func(path string) ([]byte, error)

// Siblings lists the other files of a program: those beside its main file, in
// package main, that are not programs themselves.
func Siblings(path string, read ReadFunc) (paths []string) {
	dir := filepath.Dir(path)
	entries, _ := os.ReadDir(dir)
	context := build.Default
	context.OpenFile = func(path string) (io.ReadCloser, error) {
		text, err := read(path)
		return io.NopCloser(bytes.NewReader(text)), err
	}
	for _, entry := range entries {
		name := entry.Name()
		if name == filepath.Base(path) || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		if matches, _ := context.MatchFile(dir, name); !matches {
			continue
		}
		text, _ := read(filepath.Join(dir, name))
		if tree, _ := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution); tree != nil &&
			tree.Name.Name == "main" && !HasMain(tree) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// HasMain reports whether a file declares func main.
func HasMain(file *ast.File) bool {
	return slices.ContainsFunc(file.Decls, func(declaration ast.Decl) bool {
		function, ok := declaration.(*ast.FuncDecl)
		return ok && function.Recv == nil && function.Name.Name == "main"
	})
}

var standardRoots = strings.Fields(`
	archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag fmt
	go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime slices sort
	strconv strings structs sync syscall testing text time unicode unique unsafe weak`)

// LooksStandard guesses at once what FindStandard would ask the toolchain.
func LooksStandard(path string) bool {
	root, _, _ := strings.Cut(path, "/")
	return slices.Contains(standardRoots, root)
}
