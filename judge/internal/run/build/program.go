package build

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/run/cache"
	"example.com/judgekit/judge/internal/run/toolchain"
)

// A Program is a built source.
type Program struct {
	Source  lang.Source
	Options lang.Options
	Key     cache.Key
	// Bundle is what was compiled, and what would be pasted.
	Bundle toolchain.Bundle
	Entry  lang.Entry

	tool      *tool
	dir, name string
	arguments []string
}

// Missing returns an error if the program has left the cache since it was built.
func (p *Program) Missing() error {
	if _, err := os.Stat(filepath.Join(p.dir, originName)); err != nil {
		return fmt.Errorf("%s: its build was removed from the cache during the run; run the judge again", p.Source.Path)
	}
	return nil
}

// CompilerOutput returns the warnings of a build that succeeded.
func (p *Program) CompilerOutput() string {
	output, _ := os.ReadFile(filepath.Join(p.dir, outputName))
	return p.OwnPaths(string(output))
}

func (p *Program) fileName() string { return p.name + p.Source.Language.Extensions[0] }

// Paths lists the source and its parts, as OwnPaths writes them.
func (p *Program) Paths() []string {
	paths := []string{p.Source.Path}
	for _, path := range p.Bundle.Files {
		paths = append(paths, p.shorten(path))
	}
	return paths
}

// OwnPaths puts the user's path and lines in place of the copy's, in a compiler's or a
// runtime's message.
func (p *Program) OwnPaths(message string) string {
	message = strings.ReplaceAll(message, "\r\n", "\n")
	origin, _ := os.ReadFile(filepath.Join(p.dir, originName))
	prefixes := []string{`\./`, `\.\\`, regexp.QuoteMeta(p.dir) + `[/\\]`,
		regexp.QuoteMeta(filepath.ToSlash(string(origin))) + `/(?:\./)?`}
	copied := regexp.MustCompile(
		`(?m)(^|[\s"'(])(?:` + strings.Join(prefixes, "|") + `)?` + regexp.QuoteMeta(p.fileName()) +
			`\b(?:", line (\d+))?`)
	message = p.shorten(copied.ReplaceAllStringFunc(message, func(place string) string {
		found := copied.FindStringSubmatch(place)
		switch line, err := strconv.Atoi(found[2]); {
		case err != nil:
			return found[1] + p.Source.Path
		case line > p.Bundle.After+p.Bundle.Added:
			return fmt.Sprint(found[1], p.Source.Path, `", line `, line-p.Bundle.Added)
		case line > p.Bundle.After:
			return fmt.Sprint(found[1], `<bundle>", line `, line)
		}
		return found[1] + p.Source.Path + `", line ` + found[2]
	}))
	return pythonPlace.ReplaceAllString(message, "$1:$2:")
}

// Python's places are written as a compiler's are, which editors can follow.
var pythonPlace = regexp.MustCompile(`File "([^"<\n]+)", line (\d+),?`)

func (p *Program) shorten(message string) string {
	if filepath.IsAbs(p.Source.Path) {
		return message
	}
	if absolute, err := filepath.Abs(p.Source.Path); err == nil {
		message = strings.NewReplacer(absolute, p.Source.Path,
			filepath.ToSlash(absolute), p.Source.Path).Replace(message)
	}
	return lang.Relative(message)
}

// Command returns the arguments that run the program under a memory limit.
func (p *Program) Command(memory units.Size, arguments ...string) []string {
	flags := p.expand(p.Options.RunFlags, memory, nil)
	return slices.Concat(p.expand(p.Source.Language.Run, memory, map[string][]string{"{flags}": flags}),
		p.arguments, arguments)
}

// With returns the program with an argument that each of its runs is given.
func (p Program) With(argument string) *Program {
	p.arguments = []string{argument}
	return &p
}

// File returns what the last word of its command names: the executable, or the script.
func (p *Program) File() string {
	argv := p.Command(0)
	return argv[len(argv)-1]
}

func (p *Program) expand(template []string, memory units.Size, lists map[string][]string) (argv []string) {
	values := strings.NewReplacer("{exe}", executable, "{name}", p.name, "{entry}", p.Entry.Class, "{deps}", depsName,
		"{memory}", fmt.Sprint(memory.KB()), "{stack}", fmt.Sprint(min(memory, units.GB).KB()), // the JVM takes no more
		"{jars}", strings.TrimPrefix(strings.Join(p.Options.Linked, ""), "-cp"), "{tool}", p.tool.path, "{dir}", p.dir)
	for _, word := range template {
		if list, ok := lists[word]; ok {
			argv = append(argv, list...)
		} else {
			argv = append(argv, values.Replace(word))
		}
	}
	return argv
}

// Tools returns those of its language.
func (p *Program) Tools() toolchain.Tools { return toolchain.Of(p.Source.Language) }

// Code returns its text with the comments and the quoted texts blanked.
func (p *Program) Code() string {
	return p.Source.Language.Syntax.Blanked(string(p.Bundle.Text), lex.Comment, lex.Quoted)
}

var pythonRelease = regexp.MustCompile(`\n(3\.\d+)\.`)

// PythonRelease returns that of the interpreter which runs it, such as "3.13", or "".
func (p *Program) PythonRelease() string {
	return append(pythonRelease.FindStringSubmatch(p.tool.version), "", "")[1]
}

// CrashedAt returns the innermost line of the user's that a traceback names, as main.go:17, or "".
func (p *Program) CrashedAt(stderr []byte) string {
	trace := p.OwnPaths(string(stderr))
	places := toolchain.OwnLine(p.Paths()).FindAllStringSubmatch(trace, -1)
	if strings.Contains(trace, "most recent call last") {
		slices.Reverse(places)
	}
	return append(places, []string{"", ""})[0][1]
}
