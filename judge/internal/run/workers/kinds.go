package workers

import (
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

// A starter starts a worker, for requests with as many arguments as the one given.
type starter func(like worker.Request) (Worker, error)

// buildWorker returns a starter for the kind of worker that the language has, or else why there is none.
func (p *Participant) buildWorker(ctx context.Context) (start starter, whyNot string) {
	switch language := p.Program.Source.Language; {
	case toolchain.Of(language).Worker != nil:
		return p.rewritten(ctx)
	case toolchain.Of(language).ForkServer == nil:
		return nil, language.Name + " has no worker"
	case !proc.CanFork:
		return nil, "this system cannot fork"
	}
	return p.forking(ctx)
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
	return func(worker.Request) (Worker, error) {
		dir, err := os.MkdirTemp(p.team.Builder.Scratch.Dir, "")
		if err != nil {
			return nil, err
		}
		return startProcess(proc.Spec{Argv: built.Command(p.Limits.Memory), Dir: dir, Env: env, Confined: true}, p.Limits)
	}, ""
}

// forking puts the program, as it is, under a fork server.
func (p *Participant) forking(ctx context.Context) (starter, string) {
	if slices.ContainsFunc(p.Program.Options.Added, lang.LinksStatically) {
		return nil, "-static leaves no way in for a fork server"
	}
	server, err := p.team.Builder.ForkServer(ctx, p.Program)
	if err != nil {
		return nil, whyNotBuilt(err)
	}
	return func(like worker.Request) (Worker, error) {
		dir, err := os.MkdirTemp(p.team.Builder.Scratch.Dir, "")
		if err != nil {
			return nil, err
		}
		spec := proc.Spec{Argv: server.Command(p.Limits.Memory, p.Program.File()),
			Dir: dir, Env: p.Env, Stack: units.StackFor(p.Limits.Memory), Confined: p.Program.Options.IsChanged}
		if p.Program.Tools().ForkServer.Preloaded {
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
		return startProcess(spec, p.Limits)
	}, ""
}

func whyNotBuilt(err error) string { return build.Reason(err, "its worker does not build") }

// IsForked reports a program whose cases would all be copies of one process.
func (p *Participant) IsForked() bool { return p.Program.Tools().Worker == nil }

// RecordsDraws reports whether it has a worker that can record and replay random draws.
func (p *Participant) RecordsDraws() bool { return p.HasWorker() && !p.IsForked() }
