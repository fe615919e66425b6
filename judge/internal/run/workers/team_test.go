package workers_test

import (
	"strings"
	"testing"
	"time"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/judgetest/hunttest"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/proc"
	"example.com/judgekit/judge/internal/run/workers"
	"example.com/judgekit/tools/worker"
)

// teamOf gives a worker to a program that counts its runs, and then executes its input.
func teamOf(t *testing.T) (*workers.Team, *workers.Participant) {
	if !proc.CanFork {
		t.Skip("needs fork")
	}
	h := hunttest.Of(t, "-- main.py --\nimport os, sys\nsys.runs = getattr(sys, 'runs', 0) + 1\nexec(input())\n")
	team := &workers.Team{Builder: h.Referee.Builder}
	p := team.Add(&workers.Participant{Program: h.Solution.Program, Env: build.RunEnv(),
		Limits: units.Limits{CPU: time.Minute, Memory: 256 * units.MB, Output: units.MB}})
	team.Build(t.Context())
	t.Cleanup(team.Close)
	return team, p
}

func request(code string) worker.Request { return worker.Request{Input: []byte(code + "\n")} }

func TestEachCaseStartsAfreshAndHasItsOwnEnding(t *testing.T) {
	_, p := teamOf(t)
	const inThread = "import threading; threading.Thread(target=lambda: 1 // 0).start()"
	for _, c := range []struct {
		code, output string
		crashes      bool
	}{
		{"print(sys.runs)", "1\n", false},
		{"1 // 0", "", true},
		{inThread, "", true},
		{"print(sys.runs)", "1\n", false},
	} {
		if got := p.Ask(t.Context(), request(c.code)); len(got) != 1 || string(got[0].Output) != c.output || (got[0].Ending == worker.Crashed) != c.crashes {
			t.Errorf("%s gives %+v", c.code, got)
		}
	}
}

func TestAWorkerThatHangsIsReplaced(t *testing.T) {
	_, p := teamOf(t)
	if got, late := p.AskWithin(t.Context(), time.Millisecond, request("while True: pass")); got != nil || !late {
		t.Errorf("got %+v, late: %v", got, late)
	}
	if got := p.Ask(t.Context(), request("print(7)")); len(got) != 1 || string(got[0].Output) != "7\n" {
		t.Errorf("then got %+v", got)
	}
}

func TestAWorkerThatKeepsDyingOrDisagreesIsDropped(t *testing.T) {
	for reason, harm := range map[string]func(*workers.Participant){
		"disagreed on seed 9": func(p *workers.Participant) { p.Disagreed(9) },
		"keeps dying": func(p *workers.Participant) {
			for range 20 {
				p.Ask(t.Context(), request("os.kill(os.getppid(), 9)"))
			}
		},
	} {
		team, p := teamOf(t)
		if harm(p); p.HasWorker() || !strings.Contains(strings.Join(team.Notes(true), ""), reason) {
			t.Errorf("want %q; it has a worker: %v, and the notes are %q", reason, p.HasWorker(), team.Notes(true))
		}
	}
}
