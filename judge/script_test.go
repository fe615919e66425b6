package main

import (
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/testscript"
)

// abilities are the scripts' conditions on the toolchain. Each holds if its command succeeds.
var abilities = map[string][]string{
	"limits-constexpr": {"g++", "-fconstexpr-ops-limit=9", "-E", "-x", "c++", os.DevNull},
	"has-libc++":       {"clang++", "-stdlib=libc++", "-include", "cstddef", "-E", "-x", "c++", os.DevNull},
	"real-gcc":         {"sh", "-c", "g++ --version | grep -q 'Free Software'"},
	// Python 3.12 and 3.13 stop a deep recursion through C by a count, whatever the stack.
	"python-recurses": {"python3", "-c", "import sys; sys.exit((3, 12) <= sys.version_info < (3, 14))"},
}

// TestScripts runs testdata/script. Beside testscript's own commands:
//
//	judge CODE ARGS...   runs the judge, which must exit with CODE
//	put FILE TEXT        writes TEXT, with Go's escapes
//	replace FILE OLD NEW changes a part of FILE, as an editor would
//	utf16 FILE           saves FILE again as PowerShell would
//	lines N              requires at most N lines on standard output
//	capture NAME GLOB    sets $NAME to the one file that matches
//
// $SHARED holds programs that many scripts use, and $ROOT is the repository.
func TestScripts(t *testing.T) {
	root, _ := filepath.Abs("..")
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			for _, name := range []string{"JUDGEKIT_CACHE", "JUDGEKIT_NO_CLOCK", "GOCACHE", "GOGC", "GORACE", "HOME", "LocalAppData", "USERPROFILE", "RUSTUP_HOME", "PYENV_ROOT"} {
				env.Setenv(name, os.Getenv(name))
			}
			env.Setenv("ROOT", root)
			env.Setenv("JUDGE", judgePath)
			env.Setenv("SHARED", filepath.Join(root, "judge", "testdata", "shared"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			command, ok := abilities[name]
			if !ok {
				return false, errors.New("unknown condition")
			}
			return exec.Command(command[0], command[1:]...).Run() == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"judge": func(ts *testscript.TestScript, _ bool, args []string) {
				code, err := 0, ts.Exec(judgePath, args[1:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); ok {
					code, err = exit.ExitCode(), nil
				}
				if ts.Check(err); strconv.Itoa(code) != args[0] {
					ts.Fatalf("exit %d, want %s", code, args[0])
				}
			},
			"put": func(ts *testscript.TestScript, _ bool, args []string) {
				text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[1], `"`, `\"`) + `"`)
				ts.Check(err)
				ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o777))
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
			},
			"replace": func(ts *testscript.TestScript, _ bool, args []string) {
				if !strings.Contains(ts.ReadFile(args[0]), args[1]) {
					ts.Fatalf("%s lacks %s", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(ts.ReadFile(args[0]), args[1], args[2], 1)), 0o666))
			},
			"utf16": func(ts *testscript.TestScript, _ bool, args []string) {
				units := utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n")))
				text, _ := binary.Append(nil, binary.LittleEndian, units)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), text, 0o666))
			},
			"lines": func(ts *testscript.TestScript, _ bool, args []string) {
				most, _ := strconv.Atoi(args[0])
				if text := ts.ReadFile("stdout"); strings.Count(text, "\n") > most || len(text) > 160*most {
					ts.Fatalf("more than %d lines", most)
				}
			},
			"capture": func(ts *testscript.TestScript, _ bool, args []string) {
				paths, _ := filepath.Glob(ts.MkAbs(args[1]))
				if len(paths) != 1 {
					ts.Fatalf("%s matches %q", args[1], paths)
				}
				ts.Setenv(args[0], paths[0])
			},
		},
	})
}
