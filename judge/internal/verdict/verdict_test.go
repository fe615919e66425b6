package verdict

import (
	"strings"
	"testing"
	"time"

	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/proc"
	"example.com/judgekit/judge/internal/units"
)

func TestDecide(t *testing.T) {
	limits := units.Limits{CPU: time.Second, Memory: 100 * units.MB, Output: units.MB}
	for name, c := range map[string]struct {
		run     proc.Result
		want    Verdict
		warning string
	}{
		"well within":          {proc.Result{}, AC, ""},
		"at the time limit":    {proc.Result{CPU: time.Second}, AC, "100% of the time"},
		"at the memory limit":  {proc.Result{Memory: limits.Memory}, AC, "100% of the memory"},
		"at the output limit":  {proc.Result{Output: limits.Output}, AC, "100% of the output"},
		"just over time":       {proc.Result{CPU: time.Second + 1}, TLE, ""},
		"stopped for time":     {proc.Result{Stopped: proc.CPULimit, Signal: "SIGKILL"}, TLE, ""},
		"waiting":              {proc.Result{Stopped: proc.WallLimit, Signal: "SIGKILL"}, TLE, ""},
		"memory before all":    {proc.Result{Memory: limits.Memory + 1, Output: units.GB, CPU: time.Hour}, MLE, ""},
		"output before time":   {proc.Result{Output: limits.Output + 1, CPU: time.Hour}, OLE, ""},
		"an exit code":         {proc.Result{ExitCode: 1}, RE, ""},
		"a signal":             {proc.Result{Signal: "SIGSEGV"}, RE, ""},
		"the runtime ran out":  {proc.Result{ExitCode: 2, Stderr: []byte("fatal error: out of memory\n")}, MLE, ""},
		"it only said so":      {proc.Result{ExitCode: 2, Stderr: []byte("out of memory\n")}, RE, ""},
		"noise, and then exit": {proc.Result{Stderr: []byte("panic: no\n")}, AC, ""},
	} {
		checked := false
		got, err := Decide(c.run, limits, lang.Of("main.go"), func() (Decision, error) {
			checked = true
			return Decision{Verdict: AC}, nil
		})
		warnings := strings.Join(got.Warnings, "")
		if err != nil || got.Verdict != c.want || checked != (c.want == AC) || !strings.Contains(warnings, c.warning) || (warnings == "") != (c.warning == "") {
			t.Errorf("%s: %+v, %v; the output was checked: %v", name, got, err, checked)
		}
	}
}
