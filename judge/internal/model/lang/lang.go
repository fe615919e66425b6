// Package lang is the table of languages: how each is built and run.
package lang

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
	"example.com/judgekit/judge/internal/base/units"
)

// An ID names a language.
type ID string

const (
	Go     ID = "go"
	C      ID = "c"
	CPP    ID = "cpp"
	Python ID = "python"
	Java   ID = "java"
	Rust   ID = "rust"
)

// A Language is one row of the table. In its commands, {tool} is the compiler,
// {flags} and {sources} are lists, {deps} is a file for the paths that were included,
// {name} is the main file without its
// extension, {exe} the program to write, {dir} the folder that holds them,
// {jars} the rest of a class path, and {memory} and {stack} sizes in KB.
type Language struct {
	ID         ID
	Name       string
	Extensions []string // the first is the usual one
	Syntax     *lex.Syntax
	Tools      []string // the first on PATH that works is used
	// NumberedTool is followed by a version in the names of GCC, which is preferred to any other tool.
	NumberedTool string
	Install      string
	// Probe prints the tool's version. Where the tool may be a wrapper script,
	// it prints the path of the real one first, alone on a line.
	Probe   []string
	Options Options // unless the site has its own
	Build   []string
	Run     []string
	// VersionFlag is followed by a version of the language.
	VersionFlag string
	// Takes reports whether one of the user's flags is for this compiler, and
	// IncludeFlag is followed by a folder of headers.
	Takes       func(flag string) bool
	IncludeFlag string
	// StackFlags set the stack's size, on systems where it is fixed by linking.
	StackFlags func(system, compiler string, size units.Size) []string
	// HasPackages says that a program's other files are its bundler's to find.
	HasPackages bool
	// Older returns the version to try next if the compiler complains that it lacks one, and else the same.
	Older func(version, complaint string) string
	Env   []string // for building
	// Support returns the files that stand beside each source, given what Probe printed.
	Support func(version string) Files
	// Entry finds where a program starts, in a language in which the source says.
	Entry func(text []byte) Entry
	// Crash matches what the runtime prints when a program dies.
	Crash *regexp.Regexp
	// ThreadCrash matches what it prints when a thread dies, and the exit code may still be 0.
	ThreadCrash *regexp.Regexp

	// Link returns the flags for the site's libraries that a program uses.
	Link func(text []byte, options Options) []string
	// Explain rewords a compiler's message that would mislead.
	Explain func(text []byte, output string) string
}

// Options say how a site builds and runs a language.
type Options struct {
	// Version is the language's, such as "1.13" or "gnu++17"; "" is the compiler's own.
	Version string
	// Assumed marks a version that we guess the site to have, with no source.
	Assumed         bool
	Flags, RunFlags []string
	// AssumedLimits are flags that can only make a build fail, and that we have no sure source for.
	AssumedLimits []string
	// Added are the user's flags, which the site will not have, and Dropped those that were left out for that reason.
	Added, Dropped []string
	Stack          units.Size
	MostStack      units.Size // if set, no run has more
	// IsChanged marks a program whose text the kit has changed. It may write only in its own folder.
	IsChanged bool
	// Variant are the flags of another build, which beat all others.
	Variant []string
	// Library lists the folders of the user's own headers and modules.
	Library []string
	// OwnHeaders lets a build use this machine's headers, as a helper may.
	OwnHeaders bool
	// Linked are the flags for the site's libraries.
	Linked []string
	// Objects are files of our own to link in.
	Objects []string
	// Interpreter is set only if one was chosen.
	Interpreter Interpreter

	// SiteLibraries are not bundled, as the site has them. UsualLibraries are those that an unknown site may have.
	SiteLibraries, UsualLibraries []Library
	// SiteVersion is that of a language whose tools cannot be held to one.
	SiteVersion string
	SourceSize  units.Size // zero if unknown
	// RefusesEarlyTarget says that the site's library does not compile below #pragma GCC target.
	RefusesEarlyTarget, IsOnWindows bool
	// MainClass is set if the site starts a class by that name.
	MainClass string
}

var (
	javaCrash = regexp.MustCompile(`Exception in thread ".*`)
	rustCrash = regexp.MustCompile(`(?m)^thread .* (panicked at .*\n?.*|has overflowed its stack)`)
)

// LostThread reports whether standard error tells of a thread that died.
func (l *Language) LostThread(stderr []byte) bool {
	return l.ThreadCrash != nil && l.ThreadCrash.Match(stderr)
}

// All is the table.
var All = []*Language{{
	ID: Go, Name: "Go", Extensions: []string{".go"}, Syntax: lex.Go,
	Tools: []string{"go"}, Install: "Go from https://go.dev/dl",
	Probe: []string{
		"env", "GOVERSION", "GOROOT", "GOEXPERIMENT", "GOAMD64", "GOARM64", "GO386", "GOFIPS140", "CGO_ENABLED",
	},
	// Debugging information is a third of a build's time, and tracebacks do without it.
	Build: []string{"{tool}", "build", "-buildmode=exe", "-ldflags=-w", "{flags}", "-o", "{exe}", "{sources}"},
	Run:   []string{"{dir}/{exe}"},
	Env: []string{"GOFLAGS=-buildvcs=false", "GOGC=400", "GOTOOLCHAIN=local",
		"GOWORK=off", "GOPROXY=off", "GO111MODULE=on", "GOOS=", "GOARCH="},
	Crash:       regexp.MustCompile(`(?m)(panic|fatal error): .*`),
	VersionFlag: "-gcflags=-lang=go", Older: olderGo, Support: goModule,
	Takes: goFlag.MatchString, HasPackages: true,
}, {
	ID: C, Name: "C", Extensions: []string{".c"}, Syntax: lex.C,
	Tools: []string{"gcc", "clang", "cc"}, NumberedTool: "gcc-",
	Install: "gcc or clang (Debian: apt install gcc; macOS: xcode-select --install)",
	Probe:   []string{"--version"},
	Options: Options{Version: "gnu11", Flags: []string{"-O2"}}, VersionFlag: "-std=", Older: olderStandard,
	Build:      []string{"{tool}", "{flags}", "-MD", "-MF", "{deps}", "-o", "{exe}", "{sources}", "-lm"},
	Run:        []string{"{dir}/{exe}"},
	Crash:      regexp.MustCompile(`(?m)^panic: .*|Assertion .* failed|Assertion failed: .*`),
	StackFlags: stackFlags, Takes: takesAsCompiler(false), IncludeFlag: "-I",
}, {
	ID: CPP, Name: "C++", Extensions: []string{".cpp", ".cc", ".cxx", ".c++"}, Syntax: lex.C,
	Tools: []string{"g++", "clang++", "c++"}, NumberedTool: "g++-",
	Install: "g++ or clang++ (Debian: apt install g++; macOS: xcode-select --install)",
	Probe:   []string{"--version"},
	Options: Options{Version: "gnu++17", Flags: []string{"-O2"}}, VersionFlag: "-std=", Older: olderStandard,
	Build: []string{"{tool}", "{flags}", "-MD", "-MF", "{deps}", "-o", "{exe}", "{sources}"},
	Run:   []string{"{dir}/{exe}"},
	Crash: regexp.MustCompile(`(?m)^panic: .*|terminate called .*|` +
		`terminating (due to|with) .*|Assertion .* failed|Assertion failed: .*`),
	StackFlags: stackFlags, Takes: takesAsCompiler(true), IncludeFlag: "-I",
}, {
	ID: Python, Name: "Python", Extensions: []string{".py"}, Syntax: lex.Python,
	Tools:   []string{"python3", "python", "py"},
	Install: "Python 3 (Debian: apt install python3; or https://www.python.org/downloads)",
	// The path is printed as UTF-8, whatever the console's code page. Python 2 fails here.
	Probe:       []string{"-c", `import os, sys; sys.stdout.buffer.write(os.fsencode(sys.executable + "\n" + sys.version))`},
	Build:       []string{"{tool}", "-m", "py_compile", "{name}.py"},
	Run:         []string{"{tool}", "-B", "{flags}", "{dir}/{name}.py"},
	Crash:       regexp.MustCompile(`(?m)^(\w+\.)*(\w+Error|Exception|StopIteration)(: .*)?$`),
	ThreadCrash: regexp.MustCompile(`(Exception (ignored )?|Unhandled exception )in thread .*\nTraceback`),
}, {
	ID: Java, Name: "Java", Extensions: []string{".java"}, Syntax: lex.Java,
	Tools: []string{"java"}, Install: "a JDK (Debian: apt install default-jdk-headless)",
	Probe:   []string{"-version"},
	Build:   []string{"javac", "-encoding", "UTF-8", "-d", ".", "{flags}", "{sources}"},
	Options: Options{RunFlags: []string{"-Xss256m"}},
	Run: []string{"{tool}", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx{memory}k",
		"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8",
		"-Duser.language=en", "-Duser.country=US", "{flags}", "-cp", "{dir}{jars}", "{entry}"},
	Entry: javaEntry, VersionFlag: "--release=", Older: olderJava,
	Crash: javaCrash, ThreadCrash: javaCrash, Link: linkJars,
	Takes: javaFlag.MatchString,
}, {
	ID: Rust, Name: "Rust", Extensions: []string{".rs"}, Syntax: lex.Rust,
	Tools: []string{"rustc"}, Install: "Rust from https://rustup.rs",
	Probe:   []string{"--version", "--verbose"},
	Options: Options{Version: "2021", Flags: []string{"-O"}}, VersionFlag: "--edition=", Older: olderEdition,
	Build: []string{"{tool}", "{flags}", "--emit=link,dep-info={deps}", "-o", "{exe}", "{name}.rs"},
	Run:   []string{"{dir}/{exe}"},
	Crash: rustCrash, ThreadCrash: rustCrash,
	StackFlags: rustStackFlags, Takes: rustFlag.MatchString,
	Link: linkCrates, Explain: explainRust,
}}

// Of returns the language of a source file, or nil.
func Of(path string) *Language {
	extension := strings.ToLower(filepath.Ext(path))
	for _, language := range All {
		if slices.Contains(language.Extensions, extension) {
			return language
		}
	}
	return nil
}

// MainFiles lists the names that a solution may have.
func MainFiles() string {
	var names []string
	for _, language := range All {
		names = append(names, "main"+language.Extensions[0])
	}
	return strings.Join(names, ", ")
}

// IDs lists the languages.
func IDs() (ids []string) {
	for _, language := range All {
		ids = append(ids, string(language.ID))
	}
	return ids
}

// Named returns a language by its ID or by an extension, in any letter case.
func Named(name string) (*Language, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	if i := slices.Index(IDs(), strings.TrimSuffix(name, "3")); i >= 0 {
		return All[i], nil
	} else if language := Of("." + name); language != nil {
		return language, nil
	}
	return nil, fmt.Errorf("unknown language %q; the languages are %s", name, strings.Join(IDs(), ", "))
}

// goModule keeps out any module that the cache happens to lie in.
func goModule(version string) Files {
	if release := regexp.MustCompile(`go(1\.\d+)`).FindStringSubmatch(version); release != nil {
		return Files{"go.mod": []byte("module solution\n\ngo " + release[1] + "\n")}
	}
	return nil
}

// ToolNames lists Tools in the order to try them, with the numbered ones after the first, the newest first.
func (l *Language) ToolNames() []string {
	const newestGCC, oldestGCC = 25, 7
	var numbered []string
	for version := newestGCC; version >= oldestGCC && l.NumberedTool != ""; version-- {
		numbered = append(numbered, fmt.Sprint(l.NumberedTool, version))
	}
	return slices.Concat(l.Tools[:1], numbered, l.Tools[1:])
}
