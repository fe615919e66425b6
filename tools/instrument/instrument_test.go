package instrument_test

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/pprof/profile"

	"example.com/judgekit/tools/instrument"
)

func run(t *testing.T, files map[string][]byte, flags ...string) (stdout, stderr string) {
	t.Helper()
	dir := t.TempDir()
	files["go.mod"] = []byte("module m\ngo 1.24\n")
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var out, errors bytes.Buffer
	command := exec.Command("go", slices.Concat([]string{"run"}, flags, []string{"."})...)
	command.Dir, command.Stdout, command.Stderr = dir, &out, &errors
	if err := command.Run(); err != nil {
		t.Fatalf("%v\n%s\n%s", err, &errors, files["main.go"])
	}
	return out.String(), errors.String()
}

func withOverflowChecks(t *testing.T, text []byte, version string) map[string][]byte {
	t.Helper()
	files, err := instrument.Overflow(t.Context(), os.Environ(), text, version)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// Each program prints what it did before, and reports just the lines marked "// want".
func TestOverflow(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.go")
	for _, path := range paths {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			text, _ := os.ReadFile(path)
			version, flags := "", []string(nil)
			if strings.Contains(path, "old") {
				version, flags = "1.13", []string{"-gcflags=-lang=go1.13"}
			}
			plain, _ := run(t, map[string][]byte{"main.go": text}, flags...)
			checked, stderr := run(t, withOverflowChecks(t, text, version))
			if checked != plain || plain == "" {
				t.Errorf("it prints\n%s\nin place of\n%s", checked, plain)
			}
			var want, got []string
			for i, line := range strings.Split(string(text), "\n") {
				if _, what, marked := strings.Cut(line, "// want "); marked {
					want = append(want, fmt.Sprintf("main.go:%d %s", i+1, what))
				}
			}
			for _, report := range instrument.ReadOverflows(stderr) {
				got = append(got, report.Where+" "+report.What)
			}
			if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		})
	}
	if len(paths) == 0 {
		t.Fatal("no programs")
	}
}

// The helpers are held to math/big: on every pair of int8, and round the edges of the wider types.
func TestHelpersReportExactlyWhatDoesNotFit(t *testing.T) {
	helpers, _ := os.ReadFile("_helpers/overflow.go")
	main, _ := os.ReadFile("testdata/exhaustive/main.go")
	if out, _ := run(t, map[string][]byte{"main.go": main, "helpers.go": helpers}); out != "0 wrong\n" {
		t.Error(out)
	}
}

func TestALongRunThatMostlyWaitsHasNoProfile(t *testing.T) {
	for count, want := range map[int64]int{4: 0, 5: 1} {
		var data bytes.Buffer
		recorded := profile.Profile{DurationNanos: int64(time.Second), SampleType: []*profile.ValueType{{Type: "samples"}},
			Sample: []*profile.Sample{{Value: []int64{count}}}}
		recorded.Write(&data)
		if got := instrument.ReadProfile(fmt.Sprintf("\x1eprofile\t%x\n", data.Bytes())); len(got) != want {
			t.Errorf("%d samples give %v", count, got)
		}
	}
}

func TestProfileNamesTheHotLine(t *testing.T) {
	const program = `package main

import "os"

func main() {
	for x := uint64(3); x != 0; x = x*x%1000003 + 2 {
	}
	os.Exit(1)
}
`
	files, err := instrument.Profiled([]byte(program), "1.13", time.Second)
	if err != nil {
		t.Fatal(err)
	}
	_, stderr := run(t, files)
	samples := instrument.ReadProfile(stderr)
	if len(samples) == 0 {
		t.Fatal("no samples")
	}
	hottest := slices.MaxFunc(samples, func(a, b instrument.Sample) int { return cmp.Compare(a.Weight, b.Weight) })
	// On a busy machine, many samples fall in the runtime's preemption of that line.
	if !regexp.MustCompile(`\bmain\.go:6 (runtime\..*)?$`).MatchString(hottest.Where + " " + hottest.Called) {
		t.Errorf("got %+v", samples)
	}
}
