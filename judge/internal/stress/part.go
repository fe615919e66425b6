package stress

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/build/cache"
	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/tools/worker"
)

// A part is one of the three programs, and its worker while that is trusted.
type part struct {
	program *build.Program
	env     []string
	worker  atomic.Pointer[build.Program]
	deaths  atomic.Int32
	// slowBecause says why it has no worker.
	slowBecause string
}

// A worker that dies this often on cases that pass costs more than it saves.
const mostDeaths = 4

var errDisagreement = errors.New("a worker and the real program disagree")

// hireWorkers builds a worker for each part that can have one.
func (s *campaign) hireWorkers(ctx context.Context) {
	s.progress("building workers")
	parts := []*part{s.gen, s.brute, s.solution}
	var group sync.WaitGroup
	for _, p := range parts {
		if p.program != nil {
			group.Go(func() { p.slowBecause = s.hire(ctx, p) })
		}
	}
	group.Wait()
	for _, p := range parts {
		if p.slowBecause != "" && !s.plan.ProcessesOnly {
			s.noteSlow(p, p.slowBecause)
		}
	}
}

var missingMember = regexp.MustCompile(`undefined: (\S+)|(\S+) undefined`)

func (s *campaign) hire(ctx context.Context, p *part) (whyNot string) {
	config, language := s.Problem.Config, p.program.Source.Language
	switch {
	case language.ID != lang.Go:
		return "it is " + language.Name + ", not Go"
	case p != s.gen && s.Problem.Has(problem.Interact):
		return "the problem is interactive"
	case p != s.gen && config.Input+config.Output != "":
		return "the problem uses files"
	}
	version := ""
	if p == s.solution || p.program == s.plan.Against {
		version = string(config.Go)
	}
	built, err := s.Derive(ctx, p.program, worker.Recipe(), func() (build.Files, error) {
		support, err := s.Cache.Get(cache.KeyOf(worker.Recipe()), build.Files(worker.Support()).Write)
		if err != nil {
			return nil, err
		}
		return worker.Rewrite(ctx, s.Env(language), p.program.Text, version, support)
	})
	if err == nil {
		p.worker.Store(built)
		return ""
	}
	reason := err.Error()
	if failed, ok := errors.AsType[*build.CompileError](err); ok {
		if missing := missingMember.FindStringSubmatch(failed.Words); missing != nil {
			return fmt.Sprintf("it uses %s%s, which has no stand-in", missing[1], missing[2])
		}
		reason = "its worker does not build: " + failed.Words
	}
	reason, _, _ = strings.Cut(reason, "\n")
	return reason
}

// dismiss sends a part back to real processes, and says so once.
func (s *campaign) dismiss(p *part, reason string) {
	if p.worker.Swap(nil) != nil {
		s.noteSlow(p, reason)
	}
}

func (s *campaign) noteSlow(p *part, reason string) {
	s.note("%s runs a process for each case: %s", p.program.Source.Path, reason)
}

func (s *campaign) disagree(p *part, seed int64) error {
	s.dismiss(p, fmt.Sprintf("its worker and the real program disagreed on seed %d", seed))
	return errDisagreement
}
