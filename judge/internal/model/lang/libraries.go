package lang

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
)

// A Library is one that a site has beside the language's own.
type Library struct {
	// Name is what a program imports: a folder of headers, a module, a crate, or the start of a package's path.
	Name string
	// Install says how to get it here.
	Install string
}

// A MissingLibraryError says that this machine lacks what the site has.
type MissingLibraryError struct {
	Path string
	Library
}

func (e *MissingLibraryError) Error() string {
	return fmt.Sprintf("%s uses %s, which the site has and this machine lacks; %s", e.Path, e.Name, e.Install)
}

// HasLibrary reports whether the site has what an import or an include names.
func (o Options) HasLibrary(name string) bool {
	return slices.ContainsFunc(o.SiteLibraries, func(l Library) bool {
		rest, ok := strings.CutPrefix(name, l.Name)
		return ok && (rest == "" || rest[0] == '/' || rest[0] == '.')
	})
}

var notFound = regexp.MustCompile(
	`(?m)^.*(No such file|file not found|no required module|cannot find (package|module|crate)|` +
		`not in any module|go\.mod|go\.sum|unresolved|undeclared crate|can't find crate|is not installed|does not exist).*$`)

// MissingIn returns the error for a library that a compiler's message says is missing, or nil.
func MissingIn(refused *CompileError, libraries []Library) error {
	for _, line := range notFound.FindAllString(refused.Output, -1) {
		for _, library := range libraries {
			if regexp.MustCompile(`[\s'"` + "`]" + regexp.QuoteMeta(library.Name) + `[\s/.'"` + "`:;]").MatchString(
				strings.TrimPrefix(line,
					refused.Path) + " ") {
				return &MissingLibraryError{refused.Path, library}
			}
		}
	}
	return nil
}

// linkCrates returns the flags for the site's crates that a program names, and that lie built in the user's folders.
func linkCrates(text []byte, options Options) (flags []string) {
	for _, library := range options.Installable() {
		for _, dir := range options.Library {
			built, _ := filepath.Glob(filepath.Join(dir, "lib"+library.Name+"[^_a-z0-9]*rlib"))
			if built != nil && strings.Contains(string(text), library.Name) {
				flags = append(flags, "--extern", library.Name+"="+built[0], "-L", dir)
			}
		}
	}
	return flags
}

// linkJars returns the class path of the site's libraries that lie in the user's folders.
func linkJars(_ []byte, options Options) []string {
	var jars []string
	for _, library := range options.Installable() {
		for _, dir := range options.Library {
			found, _ := filepath.Glob(filepath.Join(dir, library.Name+"*.jar"))
			jars = append(jars, found...)
		}
	}
	if jars == nil {
		return nil
	}
	return []string{"-cp", string(filepath.ListSeparator) + strings.Join(jars, string(filepath.ListSeparator))}
}

var outOfLineModule = regexp.MustCompile(`(?m)^[ \t]*(?:#\[.*\][ \t]*)?(?:pub(?:\(\w+\))? +)?mod +(\w+) *;`)

// explainRust replaces rustc's advice to create a module's file, which may well be there.
func explainRust(text []byte, output string) string {
	at := outOfLineModule.FindStringSubmatchIndex(lex.Rust.Blanked(string(text), lex.Comment))
	if at == nil || !strings.Contains(output, "E0583") {
		return output
	}
	place, _, _ := strings.Cut(append(regexp.MustCompile(`--> (.*)`).FindStringSubmatch(output), "", "")[1], "\n")
	return fmt.Sprintf(
		"%s: the site takes one file, and Rust's modules are not bundled; paste the module in, as mod %s { … }",
		place, text[at[2]:at[3]])
}

// Installable lists the libraries whose lack is this machine's fault.
func (o Options) Installable() []Library { return slices.Concat(o.SiteLibraries, o.UsualLibraries) }

var onlyInGCC = regexp.MustCompile(
	`error: .*?'?((?:ext|tr1|tr2|bits)/[\w/.+]+|__gnu_pbds|__gnu_cxx|_Find_first|_Find_next)\b`)

// MissingGCC returns the error for a program that another compiler refuses for using what only GCC has, or nil.
func MissingGCC(path, complaint string) error {
	found := onlyInGCC.FindStringSubmatch(complaint)
	if found == nil {
		return nil
	}
	const how = "it comes with GCC, which is used once it is installed (macOS: brew install gcc; Debian: apt install g++)"
	return &MissingLibraryError{path, Library{found[1], how}}
}
