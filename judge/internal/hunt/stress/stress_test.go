package stress

import (
	"os"
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/judgetest/hunttest"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/result"
)

func stress(t *testing.T, archive string, cases int64) *result.Stress {
	t.Helper()
	t.Parallel()
	h := hunttest.Of(t, archive)
	report, failures, err := Run(t.Context(), h, Plan{Cases: cases})
	if err == nil && failures != nil {
		report.Failure, err = h.Conclude(t.Context(), failures[len(failures)-1], false)
	}
	if err != nil {
		t.Fatal(err)
	}
	return report
}

const (
	list     = "-- format.txt --\nn\na[n]\n1 <= n <= 6\n1 <= a <= 9\n"
	sum      = "input()\nprint(sum(map(int, input().split())))\n"
	setSum   = "input()\nprint(sum(set(map(int, input().split()))))\n"
	brute    = "-- brute/main.py --\n" + sum
	solution = "-- main.py --\n"
)

func TestARightSolutionPassesEverySeed(t *testing.T) {
	if got := stress(t, list+brute+solution+sum, 20); got.Failure != nil || got.Cases != 20 || got.NextSeed != 21 || got.Against != "brute/" {
		t.Errorf("got %+v", got)
	}
}

func TestAFailureIsShrunkAndSavedWithItsAnswer(t *testing.T) {
	failure := stress(t, list+brute+solution+setSum, 200).Failure
	input, _ := os.ReadFile(failure.Saved)
	answer, _ := os.ReadFile(strings.TrimSuffix(failure.Saved, "in") + "out")
	if string(input) != "2\n1 1\n" || string(answer) != "2\n" {
		t.Errorf("saved %q and %q", input, answer)
	}
}

func TestASuspectIsNotSaved(t *testing.T) {
	if got := stress(t, list+"? It is a guess.\n"+brute+solution+setSum, 200); got.Failed() || !got.Failure.IsSuspect() || got.Failure.Saved != "" {
		t.Errorf("got %+v", got.Failure)
	}
}

func TestASuspectDoesNotHideAnotherCause(t *testing.T) {
	const twoBugs = "n = int(input())\nif n == 3: raise KeyError\nif n == 4: raise IndexError\n"
	_, failures, err := Run(t.Context(), hunttest.Of(t, list+"? It is a guess.\n"+solution+twoBugs), Plan{Cases: 200})
	if err != nil || len(failures) != 2 {
		t.Errorf("got %d failures, %v", len(failures), err)
	}
}

func TestABrokenRuleNeedsNoSecondProgram(t *testing.T) {
	got := stress(t, list+"output:\n  x\nx <= 9\n"+solution+sum, 200)
	if input, _ := os.ReadFile(got.Failure.Saved); !got.Failed() || len(strings.Fields(string(input))) != 3 {
		t.Errorf("saved %q from %+v", input, got.Failure)
	}
}

func TestShrinkingKeepsTheKindOfFailure(t *testing.T) {
	const twoBugs = "n = int(input())\nif n == 1: raise KeyError\nif n >= 50: raise IndexError\n"
	h := hunttest.Of(t, "-- format.txt --\nn\n1 <= n <= 99\n"+solution+twoBugs)
	_, failed, _ := Given(t.Context(), h, inputs.Input{Kind: inputs.Given, Text: blob.Text("77\n")})
	if got, err := h.Conclude(t.Context(), failed, false); err != nil || got.Evidence.Input != "50\n" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTheGuidedSearchPassesNestedTestsOfLetters(t *testing.T) {
	t.Parallel()
	const nested = `package main

import "fmt"

func main() {
	var s string
	if fmt.Scan(&s); len(s) > 5 {
		if s[0] == 'q' {
			if s[1] == 'u' {
				if s[2] == 'i' {
					if s[3] == 'r' {
						if s[4] == 'k' {
							panic("found")
						}
					}
				}
			}
		}
	}
}
`
	plan := Plan{Guided: true}
	h := hunttest.Of(t, "-- format.txt --\ns\ns in a-z\n1 <= |s| <= 100\n-- main.go --\n"+nested)
	w, _ := h.Workers(t.Context(), inputs.Input{})
	r := &run{repeats: 1, Workers: w, Plan: plan}
	if r.tryEdits(t.Context()) != nil || r.failures == nil || r.cases > 40_000 {
		t.Errorf("after %d cases, it has %v", r.cases, r.failures)
	}
}
