// Package toolchain has what the kit can do with a program in each language, beyond building and running it.
package toolchain

import (
	"context"

	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/inline"
	"example.com/judgekit/judge/internal/run/javac"
	"example.com/judgekit/tools/vet"
	"example.com/judgekit/tools/worker"
)

// Tools are one language's. Each is nil where the language has none.
type Tools struct {
	Bundler     Bundler
	Worker      WorkerBuilder
	Server      *Server
	Precompiled *Precompiled
	Vetter      Vetter
	Translator  Translator
	Checked     *CheckedBuild
	Profiler    *Profiler
	Tracer      *Tracer
	Linter      Linter
	SiteChecks  []SiteCheck
	// Headers stand in for those of GCC, under another compiler.
	Headers  lang.Files
	Mutator  *Mutator
	Debugger *Debugger
}

var native = Tools{
	Bundler: inliner(inlineHeaders), Server: nativeForks, Checked: sanitized, Tracer: nativeTracer,
	Profiler: nativeProfiler, Linter: lintNative, Precompiled: wholeLibrary,
	Mutator: nativeMutator, Debugger: nativeDebugger, SiteChecks: []SiteCheck{narrowLong},
	Headers: lang.Files{"bits/stdc++.h": wholeLibraryStandIn},
}

// Of returns a language's tools.
func Of(language *lang.Language) Tools {
	switch language.ID {
	case lang.Go:
		return Tools{
			Bundler: golang{}, Worker: worker.Rewrite, Vetter: golang{}, Translator: translateGo,
			Checked:  overflowCheckedGo,
			Profiler: goProfiler, Tracer: goTracer, Mutator: goMutator, Debugger: delve, SiteChecks: []SiteCheck{crlf},
		}
	case lang.C, lang.CPP:
		return native
	case lang.Python:
		return Tools{
			Bundler: pythonModules{inlineModules}, Server: pythonForks,
			Tracer: pythonTracer, Profiler: pythonProfiler, Debugger: pdb,
			Linter: lintPython, Mutator: pythonMutator, SiteChecks: []SiteCheck{smallStack, cappedCache, pythonCRLF},
		}
	case lang.Rust:
		return Tools{Server: rustForks, Debugger: rustDebugger, Checked: overflowCheckedRust, SiteChecks: []SiteCheck{crlf}}
	case lang.Java:
		return java
	case lang.Script.ID: // its files are all data, and run may not be text
		return Tools{Bundler: inliner(func(path string, _ inline.Search, _ lang.Options) (*Bundle, error) {
			return &Bundle{Files: []string{path}}, nil
		})}
	}
	return Tools{}
}

// A Host is what a program is rewritten with: its compiler or interpreter, and the environment for that.
type Host struct {
	Tool string
	Env  []string
	// JavaNodes lists those of a Java source.
	JavaNodes func(ctx context.Context, text []byte) ([]javac.Node, error)
}

// A WorkerBuilder rewrites a program to answer many cases in one process. It is told the folder of worker.Support.
type WorkerBuilder func(ctx context.Context, env []string, text []byte, version, support string) (map[string][]byte, error)

// A Vetter reads a solution for what would go wrong on a site.
type Vetter interface {
	Vet(ctx context.Context, env []string, path string, site vet.Site) ([]result.Finding, error)
	// TooNew finds what a version lacks and the compiler does not refuse by itself.
	TooNew(ctx context.Context, env []string, path string, text []byte, version string) ([]result.Finding, error)
	// Differs finds where a program may behave differently under a version than under the newest.
	Differs(ctx context.Context, env []string, path string, text []byte, version string) ([]result.Finding, error)
}

// A Translator turns a program of one file into text that is both C and C++.
type Translator func(ctx context.Context, env []string, path string, text []byte, version string) ([]byte, error)
