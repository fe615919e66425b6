package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/cache"
	"example.com/judgekit/judge/internal/run/javac"
	"example.com/judgekit/judge/internal/run/proc"
	"example.com/judgekit/judge/internal/suite"
	"example.com/judgekit/judge/internal/ui/report"
)

// An invocation is one run of the command.
type invocation struct {
	options
	verb      *verb
	arguments []string
	reserved  []string // the words that are taken for verbs
	repeated  string   // the flags that a rerun needs
	isRound   bool     // the one argument is a folder of problems
	reported  bool     // the JSON object has been printed

	interrupt func() // does what Ctrl-C does

	cache   *cache.Cache
	scratch *cache.Scratch
	javac   javac.Compiler
	builder *build.Builder // the latest suite's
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
	call.builder = &build.Builder{Cache: call.cache, Slots: proc.NewSlots(int(call.jobs)), Scratch: call.scratch,
		Javac: &call.javac}
	return &suite.Suite{
		Builder: call.builder, Overrides: call.Overrides, Only: call.only, Strict: call.strict, Quick: call.quick,
		Subtask: call.subtask, Suggest: call.suggest, StopsClock: os.Getenv("JUDGEKIT_NO_CLOCK") != "",
	}, nil
}

func (call *invocation) close() {
	if call.builder != nil {
		call.builder.Precompile()
	}
	if call.javac.Close(); call.scratch != nil {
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
	flags := call.repeated
	if call.strict {
		flags += " --strict"
	}
	return &report.Terminal{Out: os.Stdout, Err: os.Stderr, Command: command(),
		Flags: flags, Verbs: call.reserved, ProgressOnly: call.json, Verbose: call.verbose}
}

// report writes the reports that the flags and CI ask for.
func (call *invocation) report(problems []result.Problem) (err error) {
	annotations := os.Stdout
	if call.json {
		annotations, call.reported, err = os.Stderr, true, call.verb.printJSON(os.Stdout, problems)
	}
	if call.junit != "" {
		err = errors.Join(err, report.JUnit(call.junit, problems))
	}
	if report.UnderActions() {
		err = errors.Join(err, report.GitHub(annotations, os.Getenv("GITHUB_STEP_SUMMARY"), problems))
	}
	return err
}

// dirs returns the problems that the arguments and the shard name.
func (call *invocation) dirs() ([]string, error) {
	dirs, err := problem.Expand(call.arguments)
	if err != nil {
		return nil, err
	}
	if call.isRound = len(dirs) == 1 && call.Solution == "" && problem.Round(dirs[0]) != nil; call.isRound {
		dirs = problem.Round(dirs[0])
	}
	if call.verb.takesOneFolder && len(dirs) > 1 {
		return nil, fmt.Errorf("judge %s takes one folder; judge DIR/... gives each a short run", call.verb.name)
	} else if call.Solution != "" && len(dirs) > 1 && filepath.IsAbs(call.Solution) {
		return nil, fmt.Errorf("--solution names one file, and there are %d problems; name one folder", len(dirs))
	}
	if dirs = call.shard.of(dirs); len(dirs) == 0 {
		report.Say(os.Stderr, "this shard has no problems")
	}
	return dirs, nil
}

// each does a job on every problem, and reports it.
func (call *invocation) each(ctx context.Context, s *suite.Suite,
	job suite.Job) (code exitCode, problems []result.Problem, err error) {
	dirs, err := call.dirs()
	if err == nil && call.junit != "" {
		err = report.MayWriteJUnit(call.junit)
	}
	if err != nil {
		return cannotJudge, nil, err
	}
	terminal := call.terminal()
	for _, dir := range dirs {
		if call.isRound && call.verb.hasRoundView {
			terminal.RoundWidth = max(terminal.RoundWidth, utf8.RuneCountInString(dir))
		}
	}
	problems = s.Each(ctx, dirs, job, terminal)
	for _, p := range problems {
		if own := codeOf(p); code == accepted || code == suspected && own != accepted || own == cannotJudge {
			code = own
		}
	}
	if ctx.Err() != nil && code != rejected && code != suspected { // half a report would read as a pass
		terminal.Progress("")
		return cannotJudge, problems, ctx.Err()
	}
	call.verb.sumUp(terminal, problems)
	return code, problems, call.report(problems)
}

func codeOf(p result.Problem) exitCode {
	if p.Verdict() == verdict.Error {
		return cannotJudge
	} else if p.Verdict().Against() {
		return rejected
	} else if judged, ok := p.Outcome.(*result.Judged); ok && judged.Finding() != nil {
		return suspected
	}
	return accepted
}

// judge is each, for a verb that runs once.
func (call *invocation) judge(ctx context.Context, job suite.Job) (exitCode, error) {
	s, err := call.suite()
	if err != nil {
		return cannotJudge, err
	}
	code, _, err := call.each(ctx, s, job)
	return code, err
}

// wants checks the number of arguments.
func (call *invocation) wants(least, most int) error {
	if n := len(call.arguments); n < least || n > most {
		return fmt.Errorf("usage: judge %s %s; see judge %[1]s --help", call.verb.name, call.verb.arguments)
	}
	return nil
}
