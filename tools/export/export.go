// Package export translates a Go program into one file that is valid as both
// C11 and C++17, with GNU extensions.
//
// Its stages: library loads the program with the source of what it imports,
// lower turns what can run into C statements, and csource prints them with the
// run-time support that they use.
//
// The result keeps Go's meaning: calls are made in Go's order, integers wrap round, arrays and structs
// are values, and a panic runs the deferred calls and exits with 2. Library code comes from GOROOT, so an
// unstable sort orders ties as Go does. A conservative mark-and-sweep collector frees memory; it follows
// pointers into an object and just past its end, and is left out of a program that never allocates.
//
// The tests compare the output and exit status with Go's, for the programs in testdata, for seeded random
// ones, and for each way to put a variable beside a call that changes it. With -full, each is built as C,
// as C++ with a collection at every allocation, and with sanitizers. -compilers and -programs name others.
package export

import (
	"context"

	"example.com/judgekit/tools/internal/library"
	"example.com/judgekit/tools/internal/load"
	"example.com/judgekit/tools/internal/lower"
)

// A Refusal names the file, line and construct that cannot be translated.
type Refusal = lower.Refusal

// ToC translates a program of one file, which must compile. goVersion is its
// language version, such as "1.13", or "" for the newest.
func ToC(ctx context.Context, env []string, path string, text []byte, goVersion string) ([]byte, error) {
	program, err := library.Load(load.New(ctx, env), path, text)
	if err != nil {
		return nil, err
	}
	file, err := lower.Lower(program, load.SharesLoopVariables(goVersion))
	if err != nil {
		return nil, err
	}
	return file.Print(), nil
}
