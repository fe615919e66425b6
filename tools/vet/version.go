package vet

import (
	"context"

	"golang.org/x/tools/go/analysis"

	"example.com/judgekit/tools/internal/load"
	"example.com/judgekit/tools/internal/passes/toonew"
)

// TooNew finds what a program of one file, which compiles, takes from a library
// newer than a Go such as "1.13".
func TooNew(ctx context.Context, env []string, path string, text []byte, goVersion string) ([]Finding, error) {
	return checkText(ctx, env, path, text, toonew.Library(goVersion))
}

// SharedLoops finds where such a program may behave differently under that Go
// than under the newest, the likeliest place first.
func SharedLoops(ctx context.Context, env []string, path string, text []byte, goVersion string) ([]Finding, error) {
	return checkText(ctx, env, path, text, toonew.SharedLoops(goVersion))
}

func checkText(ctx context.Context, env []string, path string,
	text []byte, rule *analysis.Analyzer) ([]Finding, error) {
	loader := load.New(ctx, env)
	program, err := loader.Standalone(path, text)
	if err != nil || program.Err() != nil { // as with cgo, whose names are unknown here
		return nil, err
	}
	return run(loader.Fset, program, rule), nil
}
