// Package instrument rewrites a Go program to report on itself as it runs: on
// signed overflow, or on where its time goes. Its standard output stays the
// same, and the reports go to standard error.
package instrument

import (
	"context"
	"go/token"

	"example.com/judgekit/tools/internal/load"
)

// Generated names start with this, which no ordinary name does.
const prefix = "jk__"

// loadMain type-checks a program of one file, which must have no errors.
func loadMain(ctx context.Context, env []string, text []byte) (*load.Package, *token.FileSet, error) {
	loader := load.New(ctx, env)
	p, err := loader.Standalone("main.go", text)
	if err != nil {
		return nil, nil, err
	}
	return p, loader.Fset, p.Err()
}

// withHelpers returns the files to build with the compiler's own version, so
// that they act as under goVersion, which may be "".
func withHelpers(source, helpers, goVersion string) map[string][]byte {
	if load.SharesLoopVariables(goVersion) {
		source = "//go:build go1.21\n\n//line main.go:1\n" + source
	}
	return map[string][]byte{"main.go": []byte(source), "helpers.go": []byte(helpers)}
}
