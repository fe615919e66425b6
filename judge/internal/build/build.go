// Package build turns a source file into a program, as a judge's site would:
// alone, outside any module. Programs are cached by content, compiler and flags.
package build

import (
	"bytes"
	"context"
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
)

const (
	executable = "program" + proc.ExecutableSuffix
	originName = ".origin" // holds the folder that the program was built in
	outputName = ".output" // holds what the compiler printed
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
	Source  lang.Source
	Options lang.Options
	Key     cache.Key
	Text    []byte     // what was compiled
	Size    units.Size // of what would be pasted
	// Bundled lists the files that were made into one, if there were several.
	Bundled []string
	// Namespace is the package that the source declares, where that changes its name.
	Namespace string

	tool      *tool
	dir, name string
}

// Build builds a source, bundled if it has several files.
func (b *Builder) Build(ctx context.Context, source lang.Source, options lang.Options) (*Program, error) {
	text, err := textfile.Read(source.Path)
	if err != nil {
		return nil, err
	}
	if bundler := source.Language.Bundler; bundler == nil || !bundler.NeedsBundle(source.Path) {
		return b.BuildText(ctx, source, text, options)
	}
	bundled, err := b.Bundle(ctx, source)
	if err != nil {
		return nil, err
	}
	program, err := b.BuildText(ctx, source, bundled.Mapped, options)
	if err == nil && len(bundled.Files) > 1 {
		program.Size, program.Bundled = units.Size(len(bundled.Text)), bundled.Files
	}
	return program, err
}

// Bundle makes one file of a program, which is what would be pasted.
func (b *Builder) Bundle(ctx context.Context, source lang.Source) (*lang.Bundle, error) {
	env, err := b.Env(ctx, source.Language)
	if err != nil {
		return nil, err
	}
	return source.Language.Bundler.Bundle(ctx, env, source.Path)
}

// BuildText builds text as if it were the source's content. If the compiler is
// too old for the version in options, the program's has the newest that it knows.
func (b *Builder) BuildText(ctx context.Context, source lang.Source, text []byte, options lang.Options) (*Program, error) {
	language, name := source.Language, "main"
	if language.Entry != nil {
		if found := language.Entry.FindSubmatch(text); found != nil {
			name = string(found[1])
		}
	}
	files := lang.Files{}
	for _, path := range source.Beside {
		var err error
		if files[filepath.Base(path)], err = textfile.Read(path); err != nil {
			return nil, err
		}
	}
	files[name+language.Extensions[0]] = text
	var content []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		content = append(content, name, string(files[name]))
	}
	program := &Program{Source: source, Options: options, Text: text, Size: units.Size(len(text)), name: name}
	if language.Namespace != nil {
		program.Namespace = string(append(language.Namespace.FindSubmatch(text), nil, nil)[1])
	}
	if options.SiteHeaders != "" && bytes.Contains(text, []byte("<"+options.SiteHeaders)) {
		program.Options.OwnHeaders = true
	}
	for {
		err := b.make(ctx, program, func() (lang.Files, error) { return maps.Clone(files), nil }, content...)
		if err == nil && !options.OwnHeaders {
			err = program.refuseOwnFiles()
		}
		if err == nil || language.Older == nil || language.Older(program.Options.Version, err.Error()) == "" {
			return program, err
		}
		program.Options.Version = language.Older(program.Options.Version, err.Error())
	}
}

// Worker builds the variant of a program that answers many cases in one process.
func (b *Builder) Worker(ctx context.Context, from *Program) (*Program, error) {
	language := from.Source.Language
	program := &Program{Source: from.Source, name: "main"}
	return program, b.make(ctx, program, func() (lang.Files, error) {
		support, err := b.Cache.Get(cache.KeyOf("support", language.Worker.Recipe()), language.Worker.Support().Write)
		if err != nil {
			return nil, err
		}
		return language.Worker.Rewrite(ctx, b.env(language, false), from.Text, from.Options.Version, support)
	}, string(from.Key), language.Worker.Recipe())
}

// Variant builds a program again, in another way.
func (b *Builder) Variant(ctx context.Context, from *Program, variant lang.Variant) (*Program, error) {
	language := from.Source.Language
	if variant.Rewrite == nil {
		options := from.Options
		options.Flags, options.OwnHeaders = slices.Concat(options.Flags, variant.Flags), true // it has been held to the site's
		return b.BuildText(ctx, from.Source, from.Text, options)
	}
	program := &Program{Source: from.Source, name: "main"}
	return program, b.make(ctx, program, func() (lang.Files, error) {
		return variant.Rewrite(ctx, b.env(language, false), from.Text, from.Options.Version)
	}, string(from.Key), variant.Name, language.Worker.Recipe())
}

// make compiles the files, unless the cache holds a program for this content.
func (b *Builder) make(ctx context.Context, p *Program, files func() (lang.Files, error), content ...string) (err error) {
	language := p.Source.Language
	if p.tool, err = b.find(ctx, language); err != nil {
		return err
	}
	flags := language.AllFlags(p.Options)
	key := cache.KeyOf(slices.Concat([]string{p.tool.identity, strconv.FormatBool(p.Options.OwnHeaders)}, language.Build, language.Env, flags, content)...)
	fresh := false
	fill := func(dir string) error {
		defer b.Slots.Take()()
		files, err := files()
		if err != nil {
			return err
		}
		var sources []string
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if lang.Of(name) == language {
				sources = append(sources, "."+string(filepath.Separator)+name)
			}
		}
		for name, start := range p.tool.support {
			files[name] = slices.Concat(start, files[name])
		}
		files[originName] = []byte(dir)
		if err := files.Write(dir); err != nil {
			return err
		}
		began := time.Now()
		p.dir, fresh = dir, true
		if err := b.compile(ctx, p, p.expand(language.Build, 0, map[string][]string{"{flags}": flags, "{sources}": sources})); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, includesName), []byte(checksumIncludes(dir, began)), 0o666)
	}
	for {
		if p.dir, err = b.Cache.Get(key, fill); err != nil {
			return err
		}
		includes, _ := os.ReadFile(filepath.Join(p.dir, includesName))
		if fresh || string(includes) == checksumIncludes(p.dir, time.Now()) {
			p.Key = cache.KeyOf(string(key), string(includes))
			return nil
		}
		if err := b.Cache.Drop(key); err != nil {
			return err
		}
	}
}

// Missing returns an error if the program has left the cache since it was built.
func (p *Program) Missing() error {
	if _, err := os.Stat(filepath.Join(p.dir, originName)); err != nil {
		return fmt.Errorf("%s: its build was removed from the cache during the run; run the judge again", p.Source.Path)
	}
	return nil
}

var (
	machineFault  = regexp.MustCompile(`(?i)no space left|quota exceeded|file too large|read-only file system|: permission denied|signal: killed|killed signal`)
	linkerFault   = regexp.MustCompile(`(?i)undefined|undeclared|main package|multiple definition|relocation|too much data|too large`)
	missingHeader = regexp.MustCompile(`No such file|file not found`)
	packageHeader = regexp.MustCompile(`(?m)^# (command-line-arguments|solution)\n`)
)

func (b *Builder) compile(ctx context.Context, p *Program, argv []string) (err error) {
	if argv[0], err = lookPath(p.Source.Language, argv[0]); err != nil {
		return err
	}
	var output bytes.Buffer
	run, err := proc.Run(ctx, proc.Spec{Argv: argv, Dir: p.dir, Env: b.env(p.Source.Language, p.Options.OwnHeaders), Stdout: &output, MergeStderr: true, Limits: compilerLimits})
	if err != nil {
		return err
	} else if !run.Crashed() {
		return os.WriteFile(filepath.Join(p.dir, outputName), output.Bytes(), 0o666)
	}
	mentionsSource := bytes.Contains(output.Bytes(), []byte(p.fileName())) || bytes.Contains(output.Bytes(), []byte(filepath.Base(p.Source.Path)))
	text := strings.TrimSpace(packageHeader.ReplaceAllString(p.OwnPaths(output.String()), ""))
	if run.Stopped == proc.OutputLimit || run.Signal == "" && !machineFault.MatchString(text) && (mentionsSource || linkerFault.MatchString(text)) {
		if i := slices.IndexFunc(searchPaths, func(name string) bool { return os.Getenv(name) != "" }); i >= 0 && !p.Options.OwnHeaders && missingHeader.MatchString(text) {
			text += "\n" + searchPaths[i] + " is not used for a solution, since the site will not have it"
		}
		return &lang.CompileError{Path: p.Source.Path, Output: text}
	}
	return fmt.Errorf("%s: the compiler itself failed; check the disk, and that it works by hand:\n%s", p.Source.Path, strings.TrimSpace(run.Signal+"\n"+text))
}

// CompilerOutput returns the warnings of a build that succeeded.
func (p *Program) CompilerOutput() string {
	output, _ := os.ReadFile(filepath.Join(p.dir, outputName))
	return p.OwnPaths(string(output))
}

func (p *Program) fileName() string { return p.name + p.Source.Language.Extensions[0] }

// OwnPaths puts the user's path in place of the copy's, in a compiler's or a
// runtime's message.
func (p *Program) OwnPaths(message string) string {
	origin, _ := os.ReadFile(filepath.Join(p.dir, originName))
	prefixes := []string{`\./`, `\.\\`, regexp.QuoteMeta(p.dir) + `[/\\]`, regexp.QuoteMeta(filepath.ToSlash(string(origin))) + `/(?:\./)?`}
	copied := regexp.MustCompile(`(?m)(^|[\s"'(])(?:` + strings.Join(prefixes, "|") + `)?` + regexp.QuoteMeta(p.fileName()) + `\b`)
	message = copied.ReplaceAllString(message, "${1}"+strings.ReplaceAll(p.Source.Path, "$", "$$"))
	if !filepath.IsAbs(p.Source.Path) {
		return lang.Relative(message)
	}
	return message
}

// Command returns the arguments that run the program under a memory limit.
func (p *Program) Command(memory units.Size, arguments ...string) []string {
	return append(p.expand(p.Source.Language.Run, memory, map[string][]string{"{flags}": p.Options.RunFlags}), arguments...)
}

func (p *Program) expand(template []string, memory units.Size, lists map[string][]string) (argv []string) {
	values := [][2]string{{"{exe}", executable}, {"{name}", p.name}, {"{entry}", strings.TrimPrefix(p.Namespace+"."+p.name, ".")}, {"{deps}", depsName},
		{"{memory}", strconv.FormatInt(memory.KB(), 10)}, {"{tool}", p.tool.path}, {"{dir}", p.dir}}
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
