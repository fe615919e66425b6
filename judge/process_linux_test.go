package main

import (
	"bufio"
	testflag "flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

var soak = testflag.Int("soak", 10, "how many times to run each misbehaving program")

func misbehaving(t testing.TB, copies int, orders ...string) string {
	needs(t, "gcc")
	dir := t.TempDir()
	write(t, filepath.Join(dir, "main.c"), read(t, "testdata/shared/misbehave.c"))
	for i := range copies * len(orders) {
		write(t, filepath.Join(dir, "tests", fmt.Sprint(i, ".in")), orders[i%len(orders)]+"\n")
		write(t, filepath.Join(dir, "tests", fmt.Sprint(i, ".out")), "ok\n")
	}
	return dir
}

// A watched judge has its own temporary folder. Whatever it starts inherits
// that setting, which is how leftovers are found.
type watched struct {
	*exec.Cmd
	temporary string
}

func watchedJudge(t *testing.T, dir string, arguments ...string) watched {
	w := watched{judgeCommand(dir, arguments...), t.TempDir()}
	w.Env = append(os.Environ(), "TMPDIR="+w.temporary)
	return w
}

func (w watched) processes() (found []string) {
	paths, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range paths {
		if environment, _ := os.ReadFile(path); strings.Contains(string(environment), "TMPDIR="+w.temporary) {
			name, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "comm"))
			found = append(found, strings.TrimSpace(string(name)))
		}
	}
	return found
}

func (w watched) requireNoLeftovers(t *testing.T) {
	t.Helper()
	if files, _ := os.ReadDir(w.temporary); len(files) > 0 || len(w.processes()) > 0 {
		t.Errorf("left behind: files %v, processes %v", files, w.processes())
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > 2*time.Minute {
			t.Fatal("never happened:", what)
		}
	}
}

func TestMemoryIsTheProgramsOwn(t *testing.T) {
	t.Parallel()
	for _, setting := range []string{"JUDGEKIT_NO_PTRACE=", "JUDGEKIT_NO_PTRACE=1"} {
		for _, kb := range []int{0, 3000, 50_000} {
			command := judgeCommand(misbehaving(t, 1, fmt.Sprint("measure ", kb)), "--json")
			command.Env = append(os.Environ(), setting)
			test := finish(t, command).json(t).Problems[0].Tests[0]
			truth, _ := strconv.ParseInt(test.Got, 10, 64)
			if gap := max(test.Memory-truth, truth-test.Memory); truth == 0 || gap > max(300, truth/10) {
				t.Errorf("%s: measured %d KB; the program says %q", setting, test.Memory, test.Got)
			}
		}
	}
}

// With few descriptors allowed, a leak of one for each run ends in errors.
func TestMisbehavingProgramsLeaveNothing(t *testing.T) {
	for order, want := range map[string]string{
		"child": "AC", "daemon": "AC", "litter": "AC", "spin": "TLE", "sleep": "TLE", "child-spins": "TLE",
		"runaway": "MLE", "stack 99999999": "MLE", "flood": "OLE", "segfault": "RE",
	} {
		for _, setting := range []string{"JUDGEKIT_NO_PTRACE=", "JUDGEKIT_NO_PTRACE=1"} {
			t.Run(order+"/"+setting, func(t *testing.T) {
				t.Parallel()
				copies, limit := *soak, "5s"
				if want == "TLE" {
					copies, limit = max(2, copies/1000*1000), "10ms"
				}
				dir := misbehaving(t, copies, order)
				w := watchedJudge(t, dir, "--json", "-j", "2", "--judge", "prologin", "--time", limit, "--memory", "1MB")
				if order == "child-spins" { // no line of its own takes the time
					w.Args = append(w.Args, "--quick")
				}
				w.Path, w.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -n 48; exec "$@"`, "sh"}, w.Args...)
				w.Env = append(w.Env, setting)
				r := finish(t, w.Cmd)
				tests := r.json(t).Problems[0].Tests
				for _, test := range tests {
					if test.Verdict != want {
						t.Fatalf("test %s is %s, want %s", test.Name, test.Verdict, want)
					}
				}
				if w.requireNoLeftovers(t); len(tests) != copies {
					t.Errorf("%d of %d were judged: %s", len(tests), copies, r.stderr)
				}
			})
		}
	}
}

func TestABusyMachineMakesNoFalseVerdict(t *testing.T) {
	dir := misbehaving(t, *soak, "burn 30")
	judge(t, 0, dir, "--only", "0")
	for range 4 * runtime.NumCPU() {
		hog := exec.CommandContext(t.Context(), "sh", "-c", "while :; do :; done")
		if err := hog.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { hog.Wait() })
	}
	judge(t, 0, dir, "--judge", "prologin", "--time", "90ms", "-j", "8")
}

func TestInterruptingLeavesNothing(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		w := watchedJudge(t, misbehaving(t, 2, "spin"), "--time", "1m")
		if err := w.Start(); err != nil {
			t.Fatal(err)
		}
		eventually(t, "the solution starts", func() bool { return strings.Contains(fmt.Sprint(w.processes()), "program") })
		w.Process.Signal(signal)
		if w.Wait(); signal == syscall.SIGKILL {
			eventually(t, "the solution dies with the judge", func() bool { return len(w.processes()) == 0 })
		} else if w.requireNoLeftovers(t); w.ProcessState.ExitCode() != 130 {
			t.Errorf("exit %d", w.ProcessState.ExitCode())
		}
	}
}

func wrongSum(t testing.TB) string {
	dir := folder(t, "-- problem.toml --\n[[generate]]\nname = \"made\"\nargs = [2]\n")
	for name, shared := range map[string]string{"main.go": "skips-sevens.go", "gen/main.go": "gen.go", "brute/main.go": "sum.go"} {
		write(t, filepath.Join(dir, name), read(t, "testdata/shared", shared))
	}
	return dir
}

func withCache(command *exec.Cmd, cache string) *exec.Cmd {
	command.Env = append(os.Environ(), "JUDGEKIT_CACHE="+cache)
	return command
}

func TestKilledSharedOrDamagedCacheGivesTheRightVerdict(t *testing.T) {
	t.Parallel()
	dir, cache := wrongSum(t), t.TempDir()
	requireWrong := func() {
		if r := finish(t, withCache(judgeCommand(dir), cache)); r.code != 1 || !strings.Contains(r.stdout, "input   1 / 7\n") {
			t.Error(r)
		}
	}
	for delay := 20 * time.Millisecond; delay < 2*time.Second; delay *= 2 {
		w := watchedJudge(t, dir)
		w.Env = append(w.Env, "JUDGEKIT_CACHE="+cache)
		if err := w.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(delay)
		w.Process.Kill()
		w.Wait()
		eventually(t, "its compilers end", func() bool { return len(w.processes()) == 0 })
	}
	var both sync.WaitGroup
	both.Go(requireWrong)
	both.Go(requireWrong)
	both.Wait()
	for _, program := range glob(t, filepath.Join(cache, "*", "program")) {
		os.Truncate(program, 1000)
	}
	requireWrong()
	if r := finish(t, withCache(judgeCommand(dir, "cache", "--clear"), cache)); !strings.Contains(r.stdout, "holds 0 B") {
		t.Error(r)
	}
}

func TestNoHomeAndNoClone(t *testing.T) {
	t.Parallel()
	command := judgeCommand(wrongSum(t), "stress")
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "GOCACHE=" + os.Getenv("GOCACHE"), "TMPDIR=" + t.TempDir(), "GOPROXY=off"}
	if r := finish(t, command); r.code != 1 || strings.Contains(r.stdout, "warning") {
		t.Error(r)
	}
}

// inMounts runs a script with mounts of its own, which needs no root.
func inMounts(t *testing.T, dir, script string) ran {
	if exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "none", dir).Run() != nil {
		t.Skip("needs user namespaces")
	}
	command := exec.Command("unshare", "-rm", "sh", "-ec", script, "sh", judgePath)
	command.Dir = dir
	return finish(t, command)
}

func TestReadOnlyFolderStillGetsItsVerdict(t *testing.T) {
	t.Parallel()
	r := inMounts(t, wrongSum(t), `mount --bind -o ro . . && cd "$PWD" && exec "$1" stress`)
	if r.code != 1 || !strings.Contains(r.stdout, "could not be saved") || !strings.Contains(r.stdout, "1 / 7") {
		t.Error(r)
	}
}

func TestFullDiskIsNoVerdict(t *testing.T) {
	t.Parallel()
	large := strings.Repeat("line\n", 400_000)
	dir := folder(t, "-- small/.keep --\n-- tests/1.in --\n"+large+"-- tests/1.out --\n"+large+"-- main.go --\n"+read(t, "testdata/shared/cat.go"))
	judge(t, 0, dir)
	for _, variable := range []string{"TMPDIR", "JUDGEKIT_CACHE"} {
		r := inMounts(t, dir, `mount -t tmpfs -o size=300k none small; `+variable+`="$PWD/small" exec "$1"`)
		if r.code != 2 || !strings.Contains(r.stderr, "no space left") {
			t.Errorf("%s: %v", variable, r)
		}
	}
}

// lineReader starts a judge that runs until Ctrl-C, which the test's end sends.
func lineReader(t testing.TB, command *exec.Cmd) (await func(part string) string) {
	await = startReading(t, command)
	t.Cleanup(func() { command.Process.Signal(os.Interrupt) })
	return await
}

// startReading starts a judge, and returns a way to wait for a line of its
// output. The test's end waits for it to exit, with code 0.
func startReading(t testing.TB, command *exec.Cmd) (await func(part string) string) {
	output, err := command.StdoutPipe()
	if command.Stderr = command.Stdout; err != nil || command.Start() != nil {
		t.Fatal("cannot start the judge")
	}
	stuck := time.AfterFunc(3*time.Minute, func() { command.Process.Kill() })
	t.Cleanup(func() {
		defer stuck.Stop()
		if err := command.Wait(); err != nil {
			t.Error(err)
		}
	})
	lines := bufio.NewScanner(output)
	return func(part string) string {
		t.Helper()
		for lines.Scan() {
			if strings.Contains(lines.Text(), part) {
				return lines.Text()
			}
		}
		t.Fatalf("the judge never said %q", part)
		return ""
	}
}

func TestWatchCancelsAndRunsTheLastFailureFirst(t *testing.T) {
	t.Parallel()
	dir := folder(t,
		"-- tests/a.in --\n1 1\n-- tests/a.out --\n1\n-- tests/b.in --\n1 7\n-- tests/b.out --\n7\n-- main.go --\n"+read(t, "testdata/shared/skips-sevens.go"))
	await := lineReader(t, judgeCommand(dir, "--watch", "--time", "1h"))
	await("WA  1 of 2 failed")
	await("Watching")
	write(t, filepath.Join(dir, "main.go"), "package main\nfunc main() { for {} }\n")
	await("local")
	write(t, filepath.Join(dir, ".main.go.swp"), read(t, "testdata/shared/sum.go"))
	os.Rename(filepath.Join(dir, ".main.go.swp"), filepath.Join(dir, "main.go"))
	if first := await("  AC "); !strings.Contains(first, " b ") {
		t.Errorf("the first test was %q", first)
	}
	await("AC  2 tests passed")
}

func TestWatchFollowsLinksAndNewFolders(t *testing.T) {
	t.Parallel()
	right, wrong := read(t, "testdata/shared/sum.go"), read(t, "testdata/shared/skips-sevens.go")
	root := folder(t, "-- p/tests/1.in --\n1 7\n-- p/tests/1.out --\n7\n-- elsewhere/mine.go --\n"+right)
	dir := filepath.Join(root, "p")
	if err := os.Symlink("../elsewhere/mine.go", filepath.Join(dir, "main.go")); err != nil {
		t.Fatal(err)
	}
	await := lineReader(t, judgeCommand(dir, "--watch"))
	await("Watching")
	write(t, filepath.Join(root, "elsewhere", "mine.go"), wrong)
	await("WA  1 of 1 failed")
	write(t, filepath.Join(dir, "format.txt"), "n\n")
	await("n has no bounds")
	os.RemoveAll(dir)
	await("no such")
	tinyTests(t, dir, 2)
	await("AC  2 tests passed")
	write(t, filepath.Join(dir, "tests", "1.out"), "0\n")
	await("WA  1 of 2 failed")
}

func TestWatchFollowsHeadersAndTheTreesSettings(t *testing.T) {
	t.Parallel()
	needs(t, "gcc")
	root := folder(t, "-- p/tests/1.in --\n-- p/tests/1.out --\n7\n-- lib/n.h --\n#error broken\n-- judgekit.toml --\nflags = ['-Ilib']\n"+
		"-- p/main.c --\n#include <stdio.h>\n#include <n.h>\nint main(void) { printf(\"%d\", N); }\n")
	await := lineReader(t, judgeCommand(root, "--watch", "--quick", "p"))
	for _, step := range [][3]string{{"CE  ", "lib/n.h", "#ifndef N\n#define N 6\n#endif\n"}, {"WA  1 of", "judgekit.toml", "flags = ['-Ilib', '-DN=7']\n"}} {
		await(step[0])
		await("Watching")
		write(t, filepath.Join(root, step[1]), step[2])
	}
	await("AC  1 test passed")
}

func TestRunAnswersEachLineAsItComes(t *testing.T) {
	t.Parallel()
	command := judgeCommand(folder(t,
		"-- main.go --\npackage main\nimport \"fmt\"\nfunc main() { for n := 0; n < 2; { fmt.Scan(&n); fmt.Println(\"twice is\", 2*n) } }\n"), "run")
	typed, _ := command.StdinPipe()
	await := startReading(t, command)
	for n := range 3 {
		fmt.Fprintln(typed, n)
		await(fmt.Sprint("twice is ", 2*n))
	}
	await("ok  ")
}
