package toolchain

import (
	"context"

	"example.com/judgekit/judge/internal/run/mutate"
	"example.com/judgekit/tools/instrument"
)

// A Mutator builds one program that holds many small edits of a source.
type Mutator struct {
	*mutate.Language
	// Units, if set, asks the compiler for them. Otherwise they are found from the tokens.
	Units func(ctx context.Context, host Host, text []byte) ([]instrument.Unit, error)
	// Flags make the compiler report every error. They are given the version of the language.
	Flags func(version string) []string
}

func flagsOf(flags []string) func(string) []string { return func(string) []string { return flags } }

var (
	pythonMutator = &Mutator{mutate.Python, nil, flagsOf(nil)}
	nativeMutator = &Mutator{mutate.Native, nil, flagsOf([]string{"-w", "-ferror-limit=0"})}
	goMutator     = &Mutator{mutate.Go, goUnits, func(version string) []string {
		if version == "" {
			return []string{"-gcflags=-e"}
		}
		return []string{"-gcflags=-e -lang=go" + version}
	}}
)

func goUnits(ctx context.Context, host Host, text []byte) ([]instrument.Unit, error) {
	return instrument.Units(ctx, host.Env, text)
}
