package toolchain

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/tools/instrument"
)

// A Profiler makes a program say where its time goes.
type Profiler struct {
	// Profiled returns a variant that stops itself after a duration.
	Profiled func(time.Duration) Variant
	Samples  func(context.Context, ProfiledRun) []Sample
}

// A Sample is some time that a run spent at a line.
type Sample = instrument.Sample

// A ProfiledRun is a run of that variant.
type ProfiledRun struct {
	Stderr, Executable string
	Source             lang.Source
	Bundle             Bundle
}

var (
	//go:embed profiler/profile.c
	nativeProfileHelpers string
	//go:embed profiler/profile.py
	pythonProfileScript string
)

var pythonProfiler = &Profiler{func(duration time.Duration) Variant {
	return Variant{Edit: func(text []byte) []byte {
		return fmt.Appendf(nil, "SOURCE, SECONDS = \"%x\", %f\n%s", text, duration.Seconds(), pythonProfileScript)
	}}
}, timedLines}

// A timedLine is a line of the program, its time, and in Java the class that it called.
var timedLine = regexp.MustCompile(`\x1eline (\d+) ([\d.]+) ?(\S*)`)

func timedLines(_ context.Context, run ProfiledRun) (all []Sample) {
	for _, found := range timedLine.FindAllStringSubmatch(run.Stderr, -1) {
		line, _ := strconv.Atoi(found[1])
		weight, _ := strconv.ParseFloat(found[2], 64)
		if line = run.Bundle.OwnLine(line); line > 0 {
			all = append(all, Sample{Where: fmt.Sprint(run.Source.Path, ":", line), Called: found[3], Weight: weight})
		}
	}
	return all
}

var nativeProfiler = &Profiler{func(duration time.Duration) Variant {
	return Variant{Flags: []string{"-g1", "-w", "-no-pie", fmt.Sprint("-DJK_MILLISECONDS=", duration.Milliseconds())},
		Edit: func(text []byte) []byte { return append([]byte(nativeProfileHelpers), text...) }}
}, sampledStacks}

var (
	sampledStack = regexp.MustCompile(`\x1estack(.*)`)
	placeInFile  = regexp.MustCompile(`^(.*):([1-9]\d*)`)
)

// sampledStacks gives each sample to its innermost line that is the user's, be that in a function that was inlined.
func sampledStacks(ctx context.Context, run ProfiledRun) (all []Sample) {
	stacks, addresses := sampledStack.FindAllStringSubmatch(run.Stderr, -1), ""
	for _, stack := range stacks {
		addresses += stack[1]
	}
	command := exec.CommandContext(ctx, "addr2line", "-a", "-i", "-e", run.Executable)
	command.Stdin = strings.NewReader(
		strings.Join(slices.Compact(slices.Sorted(slices.Values(strings.Fields(addresses)))), "\n") + "\n")
	listing, _ := command.Output()
	places, address := map[string]string{}, ""
	for line := range strings.Lines(string(listing)) {
		found := placeInFile.FindStringSubmatch(line)
		switch {
		case strings.HasPrefix(line, "0x"):
			address = strings.TrimLeft(strings.TrimSpace(line[2:]), "0")
		case found == nil || places[address] != "":
		case slices.Contains(run.Bundle.Files, found[1]):
			places[address] = lang.Relative(found[0])
		case filepath.Base(found[1]) == "main"+run.Source.Language.Extensions[0]:
			places[address] = run.Source.Path + ":" + found[2]
		}
	}
	for _, stack := range stacks {
		where := ""
		for _, address := range strings.Fields(stack[1]) {
			where = cmp.Or(where, places[address])
		}
		all = append(all, Sample{Where: where, Weight: 1})
	}
	return all
}
