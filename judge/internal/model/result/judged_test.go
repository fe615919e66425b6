package result

import (
	"fmt"
	"testing"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/model/verdict"
)

func ran(v verdict.Verdict, size units.Size) Test {
	return Test{Name: fmt.Sprint(int(size)), Decision: verdict.Decision{Verdict: v}, Evidence: &Evidence{InputSize: size}}
}

func TestTheVerdictIsDerivedFromTheRuns(t *testing.T) {
	passed, unchecked := []Test{ran(verdict.AC, 1)}, []Test{ran(verdict.Unchecked, 1)}
	suspect := Suspect(Memory, "", verdict.Harmless, "")
	for i, c := range []struct {
		Judged
		want verdict.Verdict
	}{
		{Judged{Tests: passed}, verdict.AC},
		{Judged{Tests: unchecked}, verdict.Unchecked},
		{Judged{Tests: []Test{ran(verdict.TLE, 9), ran(verdict.AC, 1), ran(verdict.WA, 2), ran(verdict.RE, 2)}}, verdict.WA},
		{Judged{Tests: passed, Suspects: []*Failure{suspect}}, verdict.AC},
		{Judged{Tests: passed, Suspects: []*Failure{suspect}, Strict: true}, verdict.RE},
		{Judged{Tests: unchecked, Stress: &Stress{Cases: 5}}, verdict.Unchecked},
		{Judged{Stress: &Stress{Cases: 5, Against: "brute/"}}, verdict.AC},
		{Judged{Stress: &Stress{Against: "brute/"}}, verdict.Unchecked},
		{Judged{Tests: passed, Stress: &Stress{Failure: &Failure{Test: ran(verdict.WA, 3)}}}, verdict.WA},
		{Judged{Tests: passed, Stress: &Stress{Failure: suspect}}, verdict.AC},
	} {
		if got := c.Verdict(); got != c.want {
			t.Errorf("row %d gives %s, want %s", i, got, c.want)
		}
	}
}

func TestGrowthIsTheSlopeOfTheCosts(t *testing.T) {
	for cost, want := range map[float64]string{0.04: "as about n false", 0.16: "as about n² true", 0.01: "hardly at all with n false", 0.001: " false"} {
		g := Growth{
			{Size: meaning.Size{Name: "n", Value: 100}, Cost: 0.01},
			{Size: meaning.Size{Name: "n", Value: 400}, Cost: cost},
			{Size: meaning.Size{Name: "n", Value: 800}, Cost: 1, Stopped: true},
		}
		if got := fmt.Sprint(g.Rate(), " ", g.ReachesLimit()); got != want {
			t.Errorf("%v gives %q", cost, got)
		}
	}
}
