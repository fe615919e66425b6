package build

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/run/cache"
	"example.com/judgekit/judge/internal/run/proc"
	"example.com/judgekit/judge/internal/run/toolchain"
)

// A precompiled header takes seconds to make, so the build that first wants one
// goes without, and a compiler is left making it once the verdict is out. GCC
// marks the file as whole last, and Clang renames it, so half of one is never used.

const (
	headerName = "precompiled.h"
	// mostPending is enough for a solution and its checked build.
	mostPending = 2
)

// A header is the place of one precompiled header, which may not be there yet.
type header struct {
	*toolchain.Precompiled
	dir string
}

func (h header) path() string { return filepath.Join(h.dir, headerName) }

// isAbandoned reports one whose compiler must have ended by now.
func (h header) isAbandoned() bool {
	info, err := os.Stat(h.path())
	return err != nil || time.Since(info.ModTime()) > compilerLimits.Wall
}

// isReady reports whether it has been made from the system's headers as they now are.
func (h header) isReady() bool {
	if _, err := os.Stat(h.path() + h.Suffix); err != nil {
		if h.isAbandoned() {
			os.RemoveAll(h.dir)
		}
		return false
	}
	includes, _ := os.ReadFile(filepath.Join(h.dir, includesName))
	if string(includes) != checksumIncludes(h.dir, time.Now()) {
		os.RemoveAll(h.dir)
		return false
	}
	os.Chtimes(h.dir, time.Time{}, time.Now())
	return true
}

// Builds that differ only in these flags share a header.
var leavesHeaderAlone = regexp.MustCompile(`^-(w|ferror-limit=.*|Wl,.*)$`)

var blamesHeader = regexp.MustCompile(`\.gch\b|\bPCH\b|precompiled (header|file)`)

// compileAhead compiles a source that starts with its language's precompiled
// header. Whatever goes wrong with that, the plain build decides.
func (b *Builder) compileAhead(ctx context.Context, p *Program, flags, sources []string) error {
	key := cache.KeyOf(slices.Concat([]string{"header", p.tool.identity,
		strconv.FormatBool(p.Options.OwnHeaders), p.Tools().Precompiled.Text, processorFor(flags)},
		slices.DeleteFunc(slices.Clone(flags), leavesHeaderAlone.MatchString))...)
	h := header{p.Tools().Precompiled, b.Cache.Folder(key)}
	if h.isReady() {
		err := b.compile(ctx, p, slices.Concat(h.Use, []string{h.path()}, flags), sources)
		said := p.CompilerOutput()
		if failed, ok := errors.AsType[*lang.CompileError](err); ok {
			failed.Output = strings.ReplaceAll(failed.Output, p.shorten(h.path()), p.Source.Path)
			said = failed.Output
		} else if err == nil {
			err = h.lendIncludes(p.dir)
		}
		// With a warning alone, the compiler has read the header's text instead.
		isFaulty := blamesHeader.MatchString(said) || err != nil && !errors.As(err, new(*lang.CompileError))
		if isFaulty && ctx.Err() == nil && h.isAbandoned() {
			os.RemoveAll(h.dir)
		}
		if err == nil || !isFaulty {
			return err
		}
	}
	err := b.compile(ctx, p, flags, sources)
	if err == nil {
		b.pending.LoadOrStore(key, func() bool { return b.startHeader(h, p, flags) == nil })
	}
	return err
}

// startHeader leaves a compiler making a header. It depends on what the finished build p included.
func (b *Builder) startHeader(h header, p *Program, flags []string) error {
	files := lang.Files{headerName: []byte(h.Text)}
	for _, name := range []string{depsName, includesName} {
		var err error
		if files[name], err = os.ReadFile(filepath.Join(p.dir, name)); err != nil {
			return err
		}
	}
	// Making the folder claims the work, among judges too.
	if err := os.Mkdir(h.dir, 0o777); err != nil {
		return err
	}
	if err := files.Write(h.dir); err != nil {
		return err
	}
	argv := p.expand(h.Build, 0,
		map[string][]string{"{flags}": flags, "{sources}": {h.path()}, "{exe}": {h.path() + h.Suffix}})
	return proc.Detach(proc.Spec{
		Argv: argv, Dir: h.dir, Env: Changed(b.env(p.Source.Language, p.Options.OwnHeaders), "TMPDIR="+h.dir),
	})
}

// lendIncludes makes a build depend on the files behind the header, which its compiler did not list.
func (h header) lendIncludes(dir string) error {
	ours, err := os.ReadFile(filepath.Join(h.dir, depsName))
	theirs, _ := os.ReadFile(filepath.Join(dir, depsName))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, depsName), append(theirs, ours...), 0o666)
}

// Precompile starts making the headers that builds have lacked, and does not wait.
func (b *Builder) Precompile() {
	started := 0
	for key, start := range b.pending.Range {
		if b.pending.Delete(key); started < mostPending && start.(func() bool)() {
			started++
		}
	}
}
