package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/run/cache"
	"example.com/judgekit/judge/internal/run/javac"
	"example.com/judgekit/judge/internal/run/mutate"
	"example.com/judgekit/judge/internal/run/proc"
	"example.com/judgekit/judge/internal/run/toolchain"
	"example.com/judgekit/tools/instrument"
	"example.com/judgekit/tools/worker"
)

// Worker builds the variant of a program that answers many cases in one process.
func (b *Builder) Worker(ctx context.Context, from *Program) (*Program, error) {
	program := &Program{Source: from.Source, Options: lang.Options{IsChanged: true}, name: "main"}
	return program, b.make(ctx, program, func() (lang.Files, error) {
		support, err := b.Cache.Get(cache.KeyOf("support", worker.Recipe()), lang.Files(worker.Support()).Write)
		if err != nil {
			return nil, err
		}
		return from.Tools().Worker(ctx, b.host(from).Env, from.Bundle.Mapped, from.Options.Version, support)
	}, string(from.Key), worker.Recipe())
}

// Server builds the server of a program's language.
func (b *Builder) Server(ctx context.Context, of *Program) (*Program, error) {
	server := of.Tools().Server
	language, _ := lang.Named(string(cmp.Or(server.Language, of.Source.Language.ID)))
	options := lang.Options{Flags: server.Flags,
		RunFlags: slices.Concat(of.Options.RunFlags, server.RunFlags), Interpreter: of.Options.Interpreter}
	return b.BuildBundle(ctx, lang.Source{Path: "the server", Language: language},
		toolchain.Bundle{Mapped: server.Text}, options)
}

// host returns what a program is rewritten with.
func (b *Builder) host(p *Program) toolchain.Host {
	nodes := func(ctx context.Context, text []byte) ([]javac.Node, error) {
		dir, err := b.Cache.Get(cache.KeyOf(javac.Source, string(text)), func(dir string) error {
			b.startJavac(ctx, p)
			listing, err := b.Javac.Listing(ctx, text)
			return cmp.Or(err, os.WriteFile(filepath.Join(dir, outputName), []byte(listing), 0o666))
		})
		listing, _ := os.ReadFile(filepath.Join(dir, outputName))
		return javac.Nodes(string(listing)), err
	}
	return toolchain.Host{Tool: p.tool.path, Env: b.env(p.Source.Language, false), JavaNodes: nodes}
}

// Variant builds a program again, in another way.
func (b *Builder) Variant(ctx context.Context, from *Program, variant toolchain.Variant) (*Program, error) {
	if variant.Rewrite == nil {
		options := from.Options
		// the plain build has already been held to the site's version
		options.Variant, options.OwnHeaders, options.IsChanged = variant.Flags, true, variant.Edit != nil
		options.RunFlags = slices.Concat(options.RunFlags, variant.RunFlags)
		bundled := from.Bundle
		if variant.Edit != nil {
			bundled.Mapped = variant.Edit(bundled.Mapped)
		}
		return b.BuildBundle(ctx, from.Source, bundled, options)
	}
	program := &Program{Source: from.Source, Entry: from.Entry, name: from.name,
		Options: lang.Options{IsChanged: true, RunFlags: from.Options.RunFlags, Linked: from.Options.Linked}}
	return program, b.make(ctx, program, func() (lang.Files, error) {
		return variant.Rewrite(ctx, b.host(from), from.Bundle.Mapped, from.Options.Version)
	}, string(from.Key), variant.Name, worker.Recipe())
}

// Traced builds a program again, so that it reports what it does, and says where its sites are.
func (b *Builder) Traced(ctx context.Context, from *Program) (_ *Program, sites toolchain.Sites, err error) {
	tracer, bundled, options := from.Tools().Tracer, from.Bundle, from.Options
	options.Variant, options.IsChanged = tracer.Flags, true
	if tracer.Edit != nil {
		bundled.Mapped, sites, err = tracer.Edit(ctx, b.host(from), bundled.Mapped)
	} else {
		var helpers *Program
		helpers, err = b.BuildBundle(ctx, lang.Source{Path: "the tracer", Language: from.Source.Language},
			toolchain.Bundle{Mapped: tracer.Helpers}, lang.Options{Flags: tracer.HelperFlags})
		if err == nil {
			options.Objects = []string{helpers.File()}
		}
	}
	if err != nil {
		return nil, nil, err
	}
	program, err := b.BuildBundle(ctx, from.Source, bundled, options)
	if err == nil && tracer.Locate != nil {
		sites, err = tracer.Locate(program.File(), program.fileName(), filepath.Base(from.Source.Path))
	}
	for number, site := range sites {
		site.Line = bundled.OwnLine(site.Line)
		sites[number] = site
	}
	return program, sites, err
}

// A compiler may hide errors behind others, and Python reports only one at a time.
const mostMutatedBuilds = 6

// Mutated builds one program that holds the edits of another, on the lines of its main file that are editable.
func (b *Builder) Mutated(ctx context.Context, from *Program,
	isEditable func(line int) bool) (*Program, *mutate.Set, error) {
	language, mutator, bundled, options := from.Source.Language, from.Tools().Mutator, from.Bundle, from.Options
	if mutator == nil {
		return nil, nil, fmt.Errorf("%s cannot be edited; the other languages can", language.Name)
	}
	text, ownLines := bundled.Unmarked()
	if word := mutator.WayToWrite(text); word != "" && !proc.CanConfine() {
		return nil, nil, fmt.Errorf("it uses %s, and this system cannot keep a mutant from writing to your files", word)
	}
	var units []instrument.Unit
	if mutator.Units != nil {
		var err error
		if units, err = mutator.Units(ctx, b.host(from), []byte(text)); err != nil {
			return nil, nil, err
		}
	}
	set := mutate.Find(mutator.Language, text, units, func(line int) int {
		if !isEditable(ownLines[line]) {
			return 0
		}
		return ownLines[line]
	})
	options.Variant, options.IsChanged = mutator.Flags(options.Version), true
	bundled.After, bundled.Added = 0, 0
	for builds := 1; ; builds++ {
		bundled.Mapped = set.Program()
		program, err := b.BuildBundle(ctx, from.Source, bundled, options)
		var lines []int
		if refused, ok := errors.AsType[*lang.CompileError](err); ok {
			lines = lang.LinesIn(refused.Output, from.Source.Path)
		}
		if err == nil || builds == mostMutatedBuilds || !set.Drop(lines) {
			return program, set, err
		}
	}
}
