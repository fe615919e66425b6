package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/cache"
	"example.com/judgekit/judge/internal/run/toolchain"
)

// A Debugging is a debugger's command, and the folder that is ready for it.
type Debugging struct {
	Dir       string
	Env, Argv []string // Env holds only what is added
}

var definesSolve = regexp.MustCompile(`(?m)^\s*(\w+ +)*(func|def|fn|void|int) +solve\(\)`)

// Debug returns the job of judge debug, which fills in a session for a test or a file.
func Debug(source string, into *Debugging) Job {
	return func(t *Task, ctx context.Context) (_ result.Outcome, err error) {
		ran, p, session := new(result.Ran), t.problem, toolchain.Session{StopAt: "main"}
		debugger := t.tools.Debugger
		if p.IsInteractive() || debugger == nil {
			return ran, fmt.Errorf("%s: a debugger cannot be given its input; use judge run", p.Dir)
		}
		installed := slices.IndexFunc(debugger.Tools, func(name string) bool {
			_,
				err := exec.LookPath(name)
			return err == nil
		})
		if debugger.Tools != nil && installed < 0 {
			return ran, fmt.Errorf("debugging %s needs %s, which is not on PATH; run %s",
				p.Solution.Language.Name, debugger.Tools[0], debugger.Install)
		}
		input, err := t.loadInput(ctx, source)
		if err != nil {
			return ran, err
		}
		t.listener.Progress("building")
		defer t.listener.Progress("")
		solution, err := t.referee.Solution(ctx, p.Solution)
		if err != nil {
			return ran, err
		}
		program := solution.Program
		session.Path, _ = filepath.Abs(p.Solution.Path)
		if debugger.Variant != nil {
			program, err = t.suite.Builder.Variant(ctx, program, debugger.Variant(session.Path, program.Options.Version))
		}
		if err != nil {
			return ran, err
		}
		if run, _ := t.referee.Observe(ctx, program, input); run.Verdict == verdict.RE ||
			sanitizerSpoke.Match(run.Run.Stderr) {
			session.StopAt = ""
		} else if definesSolve.MatchString(program.Code()) {
			session.StopAt = "solve"
		}
		session.Program, session.Library = program.Command(t.header.Limits.Memory), program.Options.Library
		session.Tool = append(debugger.Tools, session.Program[0])[max(installed, 0)]
		arguments, files := debugger.Start(session)
		*into = Debugging{Argv: append([]string{session.Tool}, arguments...), Env: debugger.Env,
			Dir: t.suite.Builder.Cache.Folder(cache.KeyOf("debug", session.Path))}
		return ran, t.prepareFolder(into.Dir, files, input, t.rulesOf(source))
	}
}

var sanitizerSpoke = regexp.MustCompile(`:\d+: runtime error: `)

func (t *Task) loadInput(ctx context.Context, source string) (blob.Blob, error) {
	opened, err := t.openInput(ctx, source)
	if err != nil {
		return blob.Blob{}, err
	}
	defer opened.Close()
	return blob.Collect(t.suite.Builder.Scratch.Dir, func(to io.Writer) error { return textfile.Copy(to, opened) })
}

// prepareFolder connects the input as the problem has it: on standard input, or in its file.
func (t *Task) prepareFolder(dir string, files lang.Files, input blob.Blob, rules *problem.Rules) error {
	err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o700), files.Write(dir),
		blob.Blob{}.Copy(filepath.Join(dir, toolchain.DebugInput)))
	for _, folder := range []string{t.problem.Included(t.problem.Solution.Language), cmp.Or(rules, t.problem.Rules).Files} {
		if folder != "" {
			err = cmp.Or(err, os.CopyFS(dir, os.DirFS(folder)))
		}
	}
	return cmp.Or(err, input.Copy(filepath.Join(dir, cmp.Or(string(t.problem.Config.Input), toolchain.DebugInput))))
}
