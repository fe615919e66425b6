// Package build turns a source file into a program, as a judge's site would:
// alone, outside any module. Programs are cached by content, compiler and flags.
package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/build/cache"
	"example.com/judgekit/judge/internal/files/textfile"
	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/proc"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/tools/bundle"
)

const (
	executable = "program" + proc.ExecutableSuffix
	originName = ".origin" // holds the folder that the program was built in
)

var compilerLimits = units.Limits{Wall: 5 * time.Minute, Memory: 4 * units.GB, Output: 16 * units.MB}

// A Builder builds programs, and remembers which compilers it found.
type Builder struct {
	Cache   *cache.Cache
	Slots   *proc.Slots
	Scratch *cache.Scratch
	tools   sync.Map // lang.ID to *toolSearch
}

// A Program is a built source.
type Program struct {
	Source lang.Source
	Key    cache.Key
	Text   []byte     // what was compiled
	Size   units.Size // of what would be pasted
	// Bundled lists the files that were made into one, if there were several.
	Bundled []string

	tool      *tool
	dir, name string
}

// A CompileError is the source's fault.
type CompileError struct{ Path, Words string }

func (e *CompileError) Error() string { return e.Path + " does not compile:\n" + e.Words }

// Files maps slash-separated names to content.
type Files map[string][]byte

// Build builds a source, with flags in place of the language's own unless nil.
func (b *Builder) Build(ctx context.Context, source lang.Source, flags []string) (*Program, error) {
	text, err := textfile.Read(source.Path)
	if err != nil {
		return nil, err
	}
	if source.Language.ID != lang.Go || !bundle.Needed(source.Path, textfile.Read) {
		return b.BuildText(ctx, source, text, flags)
	}
	bundled, err := b.Bundle(ctx, source)
	if err != nil {
		return nil, err
	}
	program, err := b.BuildText(ctx, source, bundled.Mapped, flags)
	if err == nil && len(bundled.Files) > 1 {
		program.Size, program.Bundled = units.Size(len(bundled.Text)), bundled.Files
	}
	return program, err
}

// Bundle makes one file of a Go program, which is what would be pasted.
func (b *Builder) Bundle(ctx context.Context, source lang.Source) (*bundle.Result, error) {
	if err := b.Require(ctx, source.Language); err != nil {
		return nil, err
	}
	bundled, err := bundle.Bundle(ctx, b.Env(source.Language), source.Path, textfile.Read)
	if refused, ok := errors.AsType[*bundle.Error](err); ok {
		return nil, &CompileError{Path: source.Path, Words: Relative(refused.Error())}
	}
	return bundled, err
}

// Relative shortens the paths in a message that lie below the current folder.
func Relative(message string) string {
	if here, err := os.Getwd(); err == nil && filepath.Dir(here) != here {
		return strings.ReplaceAll(message, here+string(filepath.Separator), "")
	}
	return message
}

// BuildText builds text as if it were the source's content.
func (b *Builder) BuildText(ctx context.Context, source lang.Source, text []byte, flags []string) (*Program, error) {
	language, name := source.Language, "main"
	if language.Entry != nil {
		if found := language.Entry.FindSubmatch(text); found != nil {
			name = string(found[1])
		}
	}
	files := Files{}
	for _, path := range source.Beside {
		var err error
		if files[filepath.Base(path)], err = textfile.Read(path); err != nil {
			return nil, err
		}
	}
	files[name+language.Extensions[0]] = text
	if flags == nil {
		flags = language.Flags
	}
	program := &Program{Source: source, Text: text, Size: units.Size(len(text)), name: name}
	return program, b.make(ctx, program, flags, nil, func() (Files, error) { return files, nil }, files.parts()...)
}

// Derive builds a Go program that rewrite makes from another. It calls rewrite
// only if nothing is cached for that program and recipe.
func (b *Builder) Derive(ctx context.Context, from *Program, recipe string, rewrite func() (Files, error)) (*Program, error) {
	program := &Program{Source: from.Source, name: "main"}
	return program, b.make(ctx, program, nil, []string{"."}, rewrite, string(from.Key), recipe)
}

func (files Files) parts() (parts []string) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		parts = append(parts, name, string(files[name]))
	}
	return parts
}

func (b *Builder) make(ctx context.Context, p *Program, flags, sources []string, files func() (Files, error), content ...string) (err error) {
	language := p.Source.Language
	if p.tool, err = b.find(ctx, language); err != nil {
		return err
	}
	p.Key = cache.KeyOf(slices.Concat([]string{p.tool.identity}, language.Build, language.Env, flags, content)...)
	p.dir, err = b.Cache.Get(p.Key, func(dir string) error {
		defer b.Slots.Take()()
		files, err := files()
		if err != nil {
			return err
		}
		if sources == nil {
			for _, name := range slices.Sorted(maps.Keys(files)) {
				if lang.Of(name) == language {
					sources = append(sources, "."+string(filepath.Separator)+name)
				}
			}
		}
		for name, start := range p.tool.support {
			files[name] = slices.Concat(start, files[name])
		}
		files[originName] = []byte(dir)
		if err := files.Write(dir); err != nil {
			return err
		}
		p.dir = dir
		return b.compile(ctx, p, p.expand(language.Build, 0, map[string][]string{"{flags}": flags, "{sources}": sources}))
	})
	return err
}

// Write puts the files in a folder.
func (files Files) Write(dir string) error {
	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

var (
	machineFault  = regexp.MustCompile(`(?i)no space left|quota exceeded|file too large|read-only file system|: permission denied|signal: killed|killed signal`)
	linkerFault   = regexp.MustCompile(`(?i)undefined|undeclared|main package|multiple definition|relocation|too much data|too large`)
	packageHeader = regexp.MustCompile(`(?m)^# (command-line-arguments|solution)\n`)
)

func (b *Builder) compile(ctx context.Context, p *Program, argv []string) (err error) {
	if argv[0], err = lookPath(p.Source.Language, argv[0]); err != nil {
		return err
	}
	var words bytes.Buffer
	run, err := proc.Run(ctx, proc.Spec{Argv: argv, Dir: p.dir, Env: b.Env(p.Source.Language), Stdout: &words, MergeStderr: true, Limits: compilerLimits})
	if err != nil || !run.Crashed() {
		return err
	}
	mentionsSource := bytes.Contains(words.Bytes(), []byte(p.fileName())) || bytes.Contains(words.Bytes(), []byte(filepath.Base(p.Source.Path)))
	text := strings.TrimSpace(packageHeader.ReplaceAllString(p.OwnPaths(words.String()), ""))
	if run.Stopped == proc.OutputLimit || run.Signal == "" && !machineFault.MatchString(text) && (mentionsSource || linkerFault.MatchString(text)) {
		return &CompileError{Path: p.Source.Path, Words: text}
	}
	return fmt.Errorf("%s: the compiler itself failed; check the disk, and that it works by hand:\n%s", p.Source.Path, strings.TrimSpace(run.Signal+"\n"+text))
}

func (p *Program) fileName() string { return p.name + p.Source.Language.Extensions[0] }

// OwnPaths puts the user's path in place of the copy's, in a compiler's or a
// runtime's message.
func (p *Program) OwnPaths(message string) string {
	origin, _ := os.ReadFile(filepath.Join(p.dir, originName))
	prefixes := []string{`\./`, `\.\\`, regexp.QuoteMeta(p.dir) + `[/\\]`, regexp.QuoteMeta(filepath.ToSlash(string(origin))) + `/`}
	copied := regexp.MustCompile(`(?m)(^|[\s"'(])(?:` + strings.Join(prefixes, "|") + `)?` + regexp.QuoteMeta(p.fileName()) + `\b`)
	if message = copied.ReplaceAllString(message, "${1}"+strings.ReplaceAll(p.Source.Path, "$", "$$")); !filepath.IsAbs(p.Source.Path) {
		return Relative(message)
	}
	return message
}

// Command returns the arguments that run the program under a memory limit.
func (p *Program) Command(memory units.Size, arguments ...string) []string {
	return append(p.expand(p.Source.Language.Run, memory, nil), arguments...)
}

func (p *Program) expand(template []string, memory units.Size, lists map[string][]string) (argv []string) {
	values := [][2]string{{"{exe}", executable}, {"{name}", p.name}, {"{memory}", strconv.FormatInt(memory.KB(), 10)}, {"{tool}", p.tool.path}, {"{dir}", p.dir}}
	for _, word := range template {
		if list, ok := lists[word]; ok {
			argv = append(argv, list...)
			continue
		}
		for _, value := range values {
			word = strings.Replace(word, value[0], value[1], 1)
		}
		argv = append(argv, word)
	}
	return argv
}
