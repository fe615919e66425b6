package workers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/proc"
	"example.com/judgekit/judge/internal/run/toolchain"
	"example.com/judgekit/tools/worker"
)

// A starter starts a worker in an empty folder, for requests with as many arguments as the one given.
type starter func(dir string, like worker.Request) (*process, error)

// buildWorker returns a starter for the kind of worker that the language has, or else why there is none.
func (p *Participant) buildWorker(ctx context.Context) (start starter, whyNot string) {
	if why := Lacks(p.Program); why != "" {
		return nil, why
	} else if p.Program.Tools().Worker != nil {
		return p.rewritten(ctx)
	}
	return p.served(ctx)
}

// Lacks says why no program of this one's language has a worker here, or is "".
func Lacks(program *build.Program) string {
	switch tools := program.Tools(); {
	case tools.Worker != nil:
	case tools.Server == nil:
		return program.Source.Language.Name + " has no worker"
	case tools.Server.Kind != toolchain.Loading && !proc.CanFork:
		return "this system cannot fork"
	}
	return ""
}

var missingMember = regexp.MustCompile(`undefined: (\S+)|(\S+) undefined`)

// rewritten builds a program that runs its main again for each case.
func (p *Participant) rewritten(ctx context.Context) (starter, string) {
	built, err := p.team.Builder.Worker(ctx, p.Program)
	if failed, ok := errors.AsType[*lang.CompileError](err); ok {
		if missing := missingMember.FindStringSubmatch(failed.Output); missing != nil {
			return nil, fmt.Sprintf("it uses %s%s, which has no stand-in", missing[1], missing[2])
		}
	}
	if err != nil {
		return nil, whyNotBuilt(err)
	}
	// One thread, as there is a worker for each core; and few collections where memory allows.
	env := build.Changed(p.Env, "GOMAXPROCS=1")
	if p.Limits.Memory >= 128*units.MB {
		env = build.Changed(env, "GOGC=200")
	}
	return func(dir string, _ worker.Request) (*process, error) {
		return startProcess(proc.Spec{Argv: built.Command(p.Limits.Memory), Dir: dir, Env: env, Confined: true}, p.Limits)
	}, ""
}

// served puts the program under a server.
func (p *Participant) served(ctx context.Context) (starter, string) {
	if slices.ContainsFunc(p.Program.Options.Added, lang.LinksStatically) {
		return nil, "-static leaves no way in for a fork server"
	}
	program, kind := p.Program, p.Program.Tools().Server.Kind
	server, err := p.team.Builder.Server(ctx, program)
	if flags := program.Tools().Server.ProgramFlags; err == nil && flags != nil && !program.Options.IsChanged {
		program, err = p.team.Builder.Variant(ctx, program, toolchain.Variant{Flags: flags})
	}
	if err != nil {
		return nil, whyNotBuilt(err)
	}
	return func(dir string, like worker.Request) (*process, error) {
		spec := proc.Spec{Argv: server.Command(p.Limits.Memory, p.Program.File()),
			Dir: dir, Env: p.Env, Stack: units.StackFor(p.Limits.Memory), Confined: p.Program.Options.IsChanged}
		limits := p.Limits
		if argv := program.Command(0); kind == toolchain.Loading {
			// Its heap has the limit, and it keeps its streams in files.
			spec.Argv, spec.OutputFile = server.Command(limits.Memory, argv[len(argv)-2:]...), filepath.Join(dir,
				cmp.Or(p.Files.Output, ".stdout"))
			spec.Limits.Output, limits.Memory = 64*units.MB, limits.Memory+units.GB/2
			return startProcess(spec, limits)
		} else if kind == toolchain.Preloaded {
			// The loader cannot take a path with a space in it. Binding at the start spares each case that work.
			const link = "./.server"
			if err := os.Symlink(server.File(), filepath.Join(dir, link)); err != nil {
				return nil, err
			}
			spec.Argv, spec.Env = p.Program.Command(p.Limits.Memory),
				build.Changed(p.Env, "LD_PRELOAD="+link, "DYLD_INSERT_LIBRARIES="+link, "LD_BIND_NOW=1")
		}
		if p.IsRough {
			spec.Env = build.Changed(spec.Env, "JUDGEKIT_IN_PLACE=1")
		}
		if like.Argument != "" {
			spec.Argv = append(spec.Argv, like.Argument)
		}
		spec.Argv = append(spec.Argv, like.Arguments...)
		return startProcess(spec, limits)
	}, ""
}

func whyNotBuilt(err error) string { return build.Reason(err, "its worker does not build") }

// IsForked reports a program whose cases would all be copies of one process.
func (p *Participant) IsForked() bool {
	server := p.Program.Tools().Server
	return server != nil && server.Kind != toolchain.Loading
}

// RecordsDraws reports whether it has a worker that can record and replay random draws.
func (p *Participant) RecordsDraws() bool { return p.HasWorker() && p.Program.Tools().Worker != nil }
