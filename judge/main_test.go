package main

import (
	"bytes"
	"encoding/json"
	"errors"
	testflag "flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// judgePath is the real command, built once. All tests share one fresh cache.
var judgePath string

var full = testflag.Bool("full", false, "run all the planted faults and bugs, not a part of each kind")

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "judgekit-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	judgePath = filepath.Join(dir, "judge")
	if runtime.GOOS == "windows" {
		judgePath += ".exe"
	}
	build := exec.Command("go", "build", "-ldflags=-w", fmt.Sprint("-race=", underRace()), "-o", judgePath, ".")
	if output, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprint(err, string(output)))
	}
	goCache, _ := exec.Command("go", "env", "GOCACHE").Output()
	os.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
	os.Setenv("JUDGEKIT_CACHE", filepath.Join(dir, "cache"))
	os.Setenv("JUDGEKIT_NO_CLOCK", "1") // a search then ends by its count of cases, however busy the machine is
	os.Setenv("GOGC", "400")            // the judge then collects less often; it passes this on to no solution
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	for _, name := range []string{"GITHUB_ACTIONS", "JUDGEKIT_TEMPLATE", "NO_COLOR"} {
		os.Unsetenv(name)
	}
	// Some tests wait for a timeout, and a core would stand idle meanwhile. The flag overrides this.
	testflag.Set("test.parallel", fmt.Sprint(runtime.GOMAXPROCS(0)+1))
	m.Run()
}

func underRace() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

type ran struct {
	stdout, stderr string
	code           int
}

func (r ran) String() string { return fmt.Sprintf("exit %d\n%s%s", r.code, r.stdout, r.stderr) }

func judgeCommand(dir string, arguments ...string) *exec.Cmd {
	command := exec.Command(judgePath, arguments...)
	command.Dir = dir
	return command
}

func finish(t testing.TB, command *exec.Cmd) ran {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return ran{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// judge runs the command in dir, and requires an exit code.
func judge(t testing.TB, code int, dir string, arguments ...string) ran {
	t.Helper()
	r := finish(t, judgeCommand(dir, arguments...))
	if r.code != code {
		t.Fatalf("judge %s: want exit %d, got %v", strings.Join(arguments, " "), code, r)
	}
	return r
}

// jsonReport is the JSON of both judge test and judge stress.
type jsonReport struct {
	Problems []struct {
		Dir, Verdict string
		Tests        []struct {
			Name, Verdict, Got string
			CPU                float64 `json:"cpu_ms"`
			Memory             int64   `json:"memory_kb"`
		}
	}
	Cases    int64
	Seconds  float64
	Warnings []string
	Failure  *struct {
		Verdict, Input string
		Seed           int64
	}
}

func (r ran) json(t testing.TB) (report jsonReport) {
	t.Helper()
	if err := json.Unmarshal([]byte(r.stdout), &report); err != nil {
		t.Fatalf("%v in %v", err, r)
	}
	return report
}

// folder writes a txtar archive's files to a new folder.
func folder(t testing.TB, archive string) string {
	t.Helper()
	dir := t.TempDir()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		write(t, filepath.Join(dir, file.Name), string(file.Data))
	}
	return dir
}

func write(t testing.TB, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// copyOf copies a folder, since a failure is saved into it.
func copyOf(t testing.TB, source string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(source)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return paths
}

func needs(t testing.TB, tools ...string) {
	t.Helper()
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip("needs", tool)
		}
	}
}
