package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/build/cache"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/proc"
	"example.com/judgekit/judge/internal/report"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/suite"
	"example.com/judgekit/judge/internal/verdict"
)

// An invocation is one run of the command.
type invocation struct {
	options
	verb      *verb
	verbNamed bool
	arguments []string
	repeated  string // the flags that a rerun needs
	reported  bool   // the JSON object has been printed

	cache   *cache.Cache
	scratch *cache.Scratch
}

// open opens the cache and a scratch folder, which close tidies.
func (call *invocation) open() (err error) {
	if call.scratch == nil {
		if call.cache, err = cache.Open(); err == nil {
			call.scratch, err = call.cache.NewScratch()
		}
	}
	return err
}

// suite looks for compilers afresh on each call.
func (call *invocation) suite() (*suite.Suite, error) {
	if err := call.open(); err != nil {
		return nil, err
	}
	builder := &build.Builder{Cache: call.cache, Slots: proc.NewSlots(int(call.jobs)), Scratch: call.scratch}
	return &suite.Suite{Builder: builder, Overrides: call.Overrides, Only: call.only}, nil
}

func (call *invocation) close() {
	if call.scratch != nil {
		call.scratch.Remove()
		call.cache.Trim(cache.Bound)
	}
}

// command is how to start the judge again.
func command() string {
	if self, _ := os.Executable(); strings.Contains(filepath.ToSlash(self), "/go-build") {
		if _, err := os.Stat(filepath.Join("judge", "invocation.go")); err == nil {
			return "go run ./judge"
		}
	}
	return "judge"
}

func (call *invocation) terminal() *report.Terminal {
	return &report.Terminal{Out: os.Stdout, Err: os.Stderr, Command: command(), Flags: call.repeated, Verifying: call.verb.name == "verify", ProgressOnly: call.json}
}

// reporters returns first, and the others that the flags and CI ask for.
func (call *invocation) reporters(first report.Closer) report.All {
	all, annotations := report.All{first}, os.Stdout
	if call.json {
		all, annotations = append(all, &report.JSON{Out: os.Stdout, StressOnly: call.verb.name == "stress"}), os.Stderr
	}
	if call.junit != "" {
		all = append(all, &report.JUnit{Path: call.junit})
	}
	if report.UnderActions() {
		all = append(all, &report.GitHub{Out: annotations, SummaryPath: os.Getenv("GITHUB_STEP_SUMMARY")})
	}
	return all
}

// dirs returns the problems that the arguments and the shard name.
func (call *invocation) dirs() ([]string, error) {
	dirs, err := problem.Expand(call.arguments)
	if err != nil {
		return nil, err
	}
	if call.Solution != "" && len(dirs) > 1 && filepath.IsAbs(call.Solution) {
		return nil, fmt.Errorf("--solution names one file, and there are %d problems; name one folder", len(dirs))
	}
	if dirs = call.shard.of(dirs); len(dirs) == 0 {
		report.Say(os.Stderr, "this shard has no problems")
	}
	return dirs, nil
}

// each does a job on every problem, and reports it.
func (call *invocation) each(ctx context.Context, s *suite.Suite, job suite.Job, first report.Closer) (exitCode, []result.Problem, error) {
	dirs, err := call.dirs()
	if err != nil {
		return cannotJudge, nil, err
	}
	reporters := call.reporters(first)
	outcomes := s.Each(ctx, dirs, job, reporters)
	code := accepted
	for _, outcome := range outcomes {
		code = max(code, codeOf(outcome))
	}
	if ctx.Err() != nil && code != rejected { // half a report would read as a pass
		reporters.Progress("")
		return cannotJudge, outcomes, ctx.Err()
	}
	call.reported = true
	return code, outcomes, reporters.Close()
}

func codeOf(outcome result.Problem) exitCode {
	if outcome.Verdict == verdict.Error {
		return cannotJudge
	} else if outcome.Verdict.Against() {
		return rejected
	}
	return accepted
}

// judge is each, for the verbs that print to the terminal in the usual way.
func (call *invocation) judge(ctx context.Context, job func(*suite.Suite) suite.Job) (exitCode, error) {
	s, err := call.suite()
	if err != nil {
		return cannotJudge, err
	}
	code, _, err := call.each(ctx, s, job(s), call.terminal())
	return code, err
}

// wants checks the number of arguments.
func (call *invocation) wants(least, most int) error {
	if n := len(call.arguments); n < least || n > most {
		return fmt.Errorf("usage: judge %s %s; see judge %[1]s --help", call.verb.name, call.verb.arguments)
	}
	return nil
}
