package suite

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/judgetest"
	"example.com/judgekit/judge/internal/model/result"
)

type silent struct{}

func (silent) Begin(result.Header, result.Outcome, []string) {}
func (silent) Test(result.Test)                              {}
func (silent) Restart(string)                                {}
func (silent) Check(result.Check)                            {}
func (silent) Progress(string)                               {}
func (silent) End(result.Problem)                            {}

// outcomeOf names a problem's verdict, and the kinds of its suspects and its gaps.
func outcomeOf(p result.Problem) string {
	words := []string{string(p.Verdict())}
	for _, suspect := range p.Judged().Suspects {
		words = append(words, "suspect:"+string(suspect.Kind))
	}
	for _, gap := range p.Judged().Gaps {
		words = append(words, "gap:"+string(gap.Kind))
	}
	return strings.Join(words, " ")
}

const (
	sample     = "-- tests/a.in --\n1\n-- tests/a.out --\n1\n"
	echo       = "print(input())\n"
	lowEcho    = "print(min(int(input()), 8))\n" // it is wrong on the greatest input alone
	formatText = "-- format.txt --\nn\n1 <= n <= 9\n"
	guessed    = "-- format.txt --\nn\n? 1 <= n <= 9\n"
	right      = "-- reference/main.py --\n" + echo
	solution   = "-- main.py --\n"
)

func TestEdgeTestsConvictOnlyWhenSure(t *testing.T) {
	for _, c := range []struct {
		suite         Suite
		archive, want string
		saves         bool
	}{
		{Suite{Only: "max*"}, formatText + right + solution + lowEcho, "WA", true},
		{Suite{Only: "max*"}, guessed + right + solution + lowEcho, "AC suspect:wa", false},
		{Suite{Only: "max*", Strict: true}, guessed + right + solution + lowEcho, "WA suspect:wa", false},
		{Suite{Only: "max-greatest"}, formatText + right + solution + echo, "AC", false},
		{Suite{Only: "max-greatest"}, formatText + solution + lowEcho, "UNCHECKED gap:answers", false},
		{Suite{Quick: true}, formatText + solution + lowEcho, "AC gap:time", false},
		{Suite{Quick: true}, solution + echo, "AC gap:size", false},
		{Suite{Quick: true}, solution + "print(2)\n", "WA", false},
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			dir := judgetest.Folder(t, sample+c.archive)
			c.suite.Builder, c.suite.StopsClock = judgetest.Builder(t), true
			done := c.suite.Do(t.Context(), dir, (*Task).Test, silent{})
			saved, _ := filepath.Glob(filepath.Join(dir, "tests", "stress-*.in"))
			if got := outcomeOf(done); got != c.want || len(saved) > 0 != c.saves {
				t.Errorf("%s\ngives %s (%v), and saves %v; want %s", c.archive, got, done.Err, saved, c.want)
			}
		})
	}
}

func TestVerifyHoldsStoredTestsToTheFormat(t *testing.T) {
	for rules, want := range map[string]string{"output:\n  x\nx <= n\n": "valid", "output:\n  x\nx > n\n": "refuses its answer", "n > 1\n": "refuses it:"} {
		s := Suite{Builder: judgetest.Builder(t)}
		done := s.Do(t.Context(), judgetest.Folder(t, sample+solution+echo+formatText+rules), (*Task).Verify, silent{})
		if check := done.Outcome.(*result.Verified).Checks[0]; !strings.Contains(check.Reason, want) || check.Holds != (want == "valid") {
			t.Errorf("%q gives %+v", rules, check)
		}
	}
}

func TestScores(t *testing.T) {
	const archive = solution + echo + sample + "-- tests/b.in --\n1\n-- tests/b.out --\n2\n-- problem.toml --\n" +
		"[[subtask]]\nname = 'first'\npoints = 10\ntests = ['a']\n" +
		"[[subtask]]\nname = 'all'\npoints = 20\ntests = ['*']\n" +
		"[[subtask]]\nname = 'each'\npoints = 30\ntests = ['*']\neach = true\n"
	s := Suite{Builder: judgetest.Builder(t)}
	got := fmt.Sprint(s.Do(t.Context(), judgetest.Folder(t, archive), (*Task).Test, silent{}).Judged().Subtasks)
	if want := "[{first 10 10} {all 20 0} {each 30 15}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAStageThatIsLeftNoTimeMakesAGap(t *testing.T) {
	s := Suite{Builder: judgetest.Builder(t)}
	done := s.Do(t.Context(), judgetest.Folder(t, sample+solution+echo+formatText), func(task *Task, ctx context.Context) (result.Outcome, error) {
		return task.Test(clock.Within(ctx, 0))
	}, silent{})
	const want = "Left out to save time: edge tests, random cases, checked runs."
	if gaps := done.Judged().Gaps; !slices.ContainsFunc(gaps, func(gap result.Gap) bool { return gap.Reason == want }) {
		t.Errorf("got %+v", gaps)
	}
}
