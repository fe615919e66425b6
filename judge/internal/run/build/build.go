// Package build turns a source file into a program, as a judge's site would:
// alone, outside any module. Programs are cached by content, compiler and flags.
package build

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/cpu"

	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/measured"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/cache"
	"example.com/judgekit/judge/internal/run/javac"
	"example.com/judgekit/judge/internal/run/proc"
	"example.com/judgekit/judge/internal/run/toolchain"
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
	Javac   *javac.Compiler
	tools   sync.Map // a language's name, to its *toolSearch
	pending sync.Map // a precompiled header's key, to the function that starts making it
}

// Build builds a source, bundled if it has several files.
func (b *Builder) Build(ctx context.Context, source lang.Source, options lang.Options) (*Program, error) {
	var bundled *toolchain.Bundle
	var err error
	if bundler := toolchain.Of(source.Language).Bundler; bundler != nil && bundler.NeedsBundle(source.Path) {
		bundled, err = b.Bundle(ctx, source, options)
	} else {
		bundled, err = alone(source.Path)
	}
	var program *Program
	if err == nil {
		program, err = b.BuildBundle(ctx, source, *bundled, options)
	}
	if failed, ok := errors.AsType[*lang.CompileError](err); ok && bundled != nil {
		failed.Files = bundled.Files
	}
	return program, err
}

func alone(path string) (*toolchain.Bundle, error) {
	text, err := textfile.Read(path)
	return &toolchain.Bundle{Text: text, Mapped: text, Files: []string{path}}, err
}

// Bundle makes one file of a program, which is what would be pasted.
func (b *Builder) Bundle(ctx context.Context, source lang.Source, options lang.Options) (*toolchain.Bundle, error) {
	if toolchain.Of(source.Language).Bundler == nil {
		return alone(source.Path)
	}
	env, err := b.Env(ctx, source.Language)
	if err != nil {
		return nil, err
	}
	return toolchain.Of(source.Language).Bundler.Bundle(ctx, env, source.Path, options)
}

// BuildBundle builds a bundle as if it were the source's content. If the compiler is
// too old for the version in options, the program's has the newest that it knows.
func (b *Builder) BuildBundle(ctx context.Context, source lang.Source,
	bundled toolchain.Bundle, options lang.Options) (*Program, error) {
	text := bundled.Mapped
	language, entry := source.Language, lang.Entry{File: "main"}
	if language.Entry != nil {
		entry = language.Entry(text)
	}
	files := lang.Files{}
	for _, name := range source.Data {
		var err error
		if files[name], err = os.ReadFile(filepath.Join(filepath.Dir(source.Path), name)); err != nil {
			return nil, err
		}
	}
	for _, path := range source.Beside {
		var err error
		if files[filepath.Base(path)], err = textfile.Read(path); err != nil {
			return nil, err
		}
	}
	files[entry.File+language.Extensions[0]] = text
	var content []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		content = append(content, name, string(files[name]))
	}
	program := &Program{Source: source, Options: options, Bundle: bundled, Entry: entry, name: entry.File}
	if slices.ContainsFunc(options.SiteLibraries, func(l lang.Library) bool {
		return bytes.Contains(text, []byte("<"+l.Name+"/"))
	}) {
		program.Options.OwnHeaders = true
	}
	if language.Link != nil {
		program.Options.Linked = language.Link(text, options)
	}
	for {
		err := b.make(ctx, program, func() (lang.Files, error) { return maps.Clone(files), nil }, content...)
		if err == nil && !options.OwnHeaders {
			err = program.refuseOwnFiles()
		}
		isOlder := false
		if err != nil {
			program.Options, isOlder = language.ForOlderTool(program.Options, err.Error())
		}
		if !isOlder {
			return program, err
		}
	}
}

// Lint reads a program for what would go wrong on a site, whose name may be "".
func (b *Builder) Lint(ctx context.Context, p *Program, site string, memory units.Size) ([]result.Finding, error) {
	return p.Tools().Linter(ctx, toolchain.Linted{
		Path: p.Source.Path, Tool: p.tool.path, Executable: p.File(), Memory: memory, Files: p.Bundle.Files,
		Env: b.env(p.Source.Language, false), Options: p.Options, Site: site, Scratch: b.Scratch.Dir,
	})
}

// make compiles the files, unless the cache holds a program for this content.
func (b *Builder) make(ctx context.Context, p *Program,
	files func() (lang.Files, error), content ...string) (err error) {
	language := p.Source.Language
	if p.tool, err = b.find(ctx, language.Under(p.Options.Interpreter)); err != nil {
		return err
	}
	if !p.tool.isClang() {
		p.Options.Variant = slices.DeleteFunc(slices.Clone(p.Options.Variant), toolchain.IsClangOnly)
	}
	flags := language.AllFlags(p.Options)
	if language.StackFlags != nil {
		flags = slices.Concat(language.StackFlags(runtime.GOOS, p.tool.version, p.Options.Stack), flags)
	}
	if headers := p.Tools().Headers; headers != nil && p.tool.isClang() {
		dir, err := b.Cache.Get(cache.KeyOf("headers", fmt.Sprint(headers)), headers.Write)
		if err != nil {
			return err
		}
		flags = append(flags, "-idirafter", dir) // the compiler's own come first
	}
	key := cache.KeyOf(slices.Concat([]string{
		p.tool.identity, strconv.FormatBool(p.Options.OwnHeaders), processorFor(flags),
	},
		language.Build, language.Env, flags, p.Options.Objects, content)...)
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
		compile := b.compile
		if len(sources) == 1 && p.Tools().Precompiled.Serves(files[p.fileName()], flags) {
			compile = b.compileAhead
		}
		if err := compile(ctx, p, flags, sources); err != nil {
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

// processorFor tells this processor from others, if a build is made for it alone. A cache may move between machines.
func processorFor(flags []string) string {
	if slices.Contains(flags, "-march=native") {
		return fmt.Sprint(cpu.X86, cpu.ARM64)
	}
	return ""
}

var (
	machineFault = regexp.MustCompile(`(?i)no space left|quota exceeded|file too large|` +
		`read-only file system|: permission denied|signal: killed|killed signal`)
	linkerFault = regexp.MustCompile(
		`(?i)undefined|undeclared|main package|multiple definition|relocation|too much data|too large`)
	missingHeader = regexp.MustCompile(`No such file|file not found`)
	packageHeader = regexp.MustCompile(`(?m)^# (command-line-arguments|solution)\n`)
)

func (b *Builder) compile(ctx context.Context, p *Program, flags, sources []string) (err error) {
	argv := p.expand(p.Source.Language.Build, 0,
		map[string][]string{"{flags}": flags, "{sources}": slices.Concat(sources, p.Options.Objects)})
	if argv[0], err = lookPath(p.Source.Language, argv[0]); err != nil {
		return err
	}
	var output bytes.Buffer
	run, err := b.runCompiler(ctx, p, argv, &output)
	if err != nil {
		return err
	} else if !run.Crashed() {
		return os.WriteFile(filepath.Join(p.dir, outputName), output.Bytes(), 0o666)
	}
	mentionsSource := bytes.Contains(output.Bytes(), []byte(p.fileName())) ||
		slices.ContainsFunc(p.Paths(), func(path string) bool {
			return bytes.Contains(output.Bytes(), []byte(filepath.Base(path)))
		})
	text := strings.TrimSpace(packageHeader.ReplaceAllString(p.OwnPaths(output.String()), ""))
	if run.Stopped == measured.OutputLimit ||
		run.Signal == "" && !machineFault.MatchString(text) && (mentionsSource || linkerFault.MatchString(text)) {
		i := slices.IndexFunc(searchPaths, func(name string) bool { return os.Getenv(name) != "" })
		if i >= 0 && !p.Options.OwnHeaders &&
			missingHeader.MatchString(text) {
			text += "\n" + searchPaths[i] + " is not used for a solution, since the site will not have it"
		}
		if missing := lang.MissingGCC(p.Source.Path, text); missing != nil && p.tool.isClang() {
			return missing
		}
		if explain := p.Source.Language.Explain; explain != nil {
			text = explain(p.Bundle.Mapped, text)
		}
		return &lang.CompileError{Path: p.Source.Path, Output: text}
	}
	if len(p.Options.Added) > 0 && run.Signal == "" && !machineFault.MatchString(text) {
		return fmt.Errorf("%s: the compiler refuses to run; check your flags, which are %s\n%s",
			p.Source.Path, strings.Join(p.Options.Added, " "), text)
	}
	return fmt.Errorf("%s: the compiler itself failed; check the disk, and that it works by hand:\n%s",
		p.Source.Path, strings.TrimSpace(run.Signal+"\n"+text))
}

// runCompiler gives Java's builds to the compiler that stays alive, if that works.
func (b *Builder) runCompiler(ctx context.Context, p *Program, argv []string, output *bytes.Buffer) (measured.Run, error) {
	env := b.env(p.Source.Language, p.Options.OwnHeaders)
	if p.Source.Language.ID == lang.Java {
		b.startJavac(ctx, p)
		arguments := []string{"-cp", p.dir}
		for _, word := range argv[1:] {
			if strings.HasPrefix(word, ".") {
				word = filepath.Join(p.dir, word)
			}
			arguments = append(arguments, word)
		}
		if printed, ok, err := b.Javac.Run(ctx, arguments...); err == nil {
			output.WriteString(printed)
			return measured.Run{ExitCode: map[bool]int{false: 1}[ok]}, nil
		}
	}
	return proc.Run(ctx, proc.Spec{Argv: argv, Dir: p.dir, Env: env, Stdout: output, MergeStderr: true,
		Limits: compilerLimits})
}

// startJavac starts the compiler that stays alive, which is itself built once. A failure shows as a failed request.
func (b *Builder) startJavac(ctx context.Context, p *Program) {
	env := b.env(p.Source.Language, false)
	classes, err := b.Cache.Get(cache.KeyOf(p.tool.identity, javac.Source), func(dir string) error {
		compile := exec.CommandContext(ctx, "javac", "-J-XX:TieredStopAtLevel=1", "Resident.java")
		compile.Dir, compile.Env = dir, env
		return cmp.Or(lang.Files{"Resident.java": []byte(javac.Source)}.Write(dir), compile.Run())
	})
	if err == nil {
		b.Javac.Start(p.tool.path, env, classes)
	}
}

// Reason returns the first line of a build's error. A compiler's own message follows the words failed.
func Reason(err error, failed string) string {
	reason := err.Error()
	if refused, ok := errors.AsType[*lang.CompileError](err); ok {
		reason = failed + ": " + refused.Output
	}
	reason, _, _ = strings.Cut(strings.Replace(reason, ":\n", ": ", 1), "\n")
	return reason
}
