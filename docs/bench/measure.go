package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func output(argv ...string) []byte {
	command := exec.Command(argv[0], argv[1:]...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	text, err := command.Output()
	if err != nil {
		panic(fmt.Sprintf("%s: %v\n%s%s", argv, err, text, &stderr))
	}
	return text
}

var files int

func newPath() string {
	files++
	return filepath.Join(work, fmt.Sprint(files))
}

func write(path string, text []byte) string {
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	check(os.WriteFile(path, text, 0o666))
	return path
}

func read(path string) []byte {
	text, err := os.ReadFile(path)
	check(err)
	return text
}

func goBuild(source string) string {
	program := newPath()
	output("go", "build", "-o", program, source)
	return program
}

func cBuild(source string, flags ...string) string {
	program := newPath()
	output(slices.Concat([]string{"gcc", "-O2", "-o", program}, flags, []string{source, "-lm"})...)
	return program
}

// on returns a run of a program on a file, with its output discarded.
func on(input string, argv ...string) func() {
	return func() {
		file, err := os.Open(input)
		check(err)
		defer file.Close()
		command := exec.Command(argv[0], argv[1:]...)
		command.Stdin = file
		check(command.Run())
	}
}

func running(argv ...string) func() { return func() { output(argv...) } }

// medians times runs in turn, so that a change of load falls on all alike. The
// first round only warms the caches.
func medians(rounds int, runs ...func()) (times []time.Duration) {
	samples := make([][]time.Duration, len(runs))
	for range rounds + 1 {
		for i, run := range runs {
			began := time.Now()
			run()
			samples[i] = append(samples[i], time.Since(began))
		}
	}
	for _, each := range samples {
		times = append(times, slices.Sorted(slices.Values(each[1:]))[rounds/2].Round(10*time.Microsecond))
	}
	return times
}

func ratio[T ~int64 | ~float64](a, b T) float64 { return float64(a) / float64(b) }

type kilobytes int64

func (k kilobytes) String() string { return fmt.Sprintf("%d KB", k) }
