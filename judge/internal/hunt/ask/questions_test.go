package ask

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/judgetest/hunttest"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/proc"
)

func TestQuestionsAreSmallAndOneHasOnlyNegativeValues(t *testing.T) {
	h := hunttest.Of(t, "-- format.txt --\nn\na[n]\n3 <= n <= 1000\n-10^9 <= a <= 10^9\n-- main.py --\ninput()\nprint(max(0, *map(int, input().split())))\n")
	asked, err := Questions(t.Context(), Subject{h, func(int) bool { return true }}, 5)
	isNegative := func(q result.Question) bool { return strings.Count(q.Input, "-") == len(strings.Fields(q.Input))-1 }
	isLarge := func(q result.Question) bool {
		return len(strings.Fields(q.Input)) > mostTokens || regexp.MustCompile(`\d{4}`).MatchString(q.Input)
	}
	if err != nil || len(asked.Questions) != 5 || !slices.ContainsFunc(asked.Questions, isNegative) || slices.ContainsFunc(asked.Questions, isLarge) {
		t.Errorf("got %+v, %v", asked.Questions, err)
	}
}

func TestAShrunkSuspectIsAskedFirst(t *testing.T) {
	h := hunttest.Of(t, "-- format.txt --\nn\n1 <= n <= 10^6\n? n is lucky\n-- main.py --\nassert int(input()) < 4321 * 3\n")
	asked, err := Questions(t.Context(), Subject{h, func(int) bool { return true }}, 2)
	if err != nil || asked.Questions[0].Failure == nil || asked.Questions[0].Input != "12963\n" {
		t.Errorf("got %+v, %v", asked.Questions, err)
	}
}

func questionsOn(ctx context.Context, t *testing.T, archive string) []result.Question {
	t.Helper()
	asked, err := Questions(ctx, Subject{hunttest.Of(t, archive), func(int) bool { return true }}, 5)
	if err != nil || len(asked.Questions) != 5 || asked.Notes != nil {
		t.Fatalf("got %+v, %v", asked, err)
	}
	return asked.Questions
}

// No line or comparison shows that the last value is left out, but the edit that takes it in does.
func TestAQuestionTellsTheSolutionFromItsFix(t *testing.T) {
	if !proc.CanFork {
		t.Skip("Python has no worker here")
	}
	questions := questionsOn(t.Context(), t, "-- format.txt --\nn\na[n]\n2 <= n <= 1000\n0 <= a <= 1\n-- tests/1.in --\n4\n1 0 1 0\n-- tests/1.out --\n2\n"+
		"-- main.py --\nn = int(input())\nprint(input().split()[:n - 1].count('1'))\n")
	if q := questions[0]; !strings.HasSuffix(q.Input, "1\n") || !strings.Contains(q.Why, "main.py:2") {
		t.Errorf("got %+v", questions)
	}
}

func TestQuestionsThatTakeAComputerComeLast(t *testing.T) {
	for _, q := range questionsOn(t.Context(), t, "-- format.txt --\nn\n1 <= n <= 100\n-- main.py --\nn = int(input())\nprint(3 ** n if n < 50 else 7 ** n % 10**9)\n") {
		if len(q.Output) > len("729\n") {
			t.Errorf("it asks %+v", q)
		}
	}
}

func TestEditsThatLoopOrHangDoNotStopTheQuestions(t *testing.T) {
	// The clock runs, and however little fits in its time, there are five.
	questionsOn(clock.Start(t.Context()), t, "-- format.txt --\nn\n1 <= n <= 100\n-- tests/1.in --\n1\n-- tests/1.out --\n0\n"+
		"-- main.py --\nn, steps, big = int(input()), 0, 9\nwhile n > 1:\n    n //= 2\n    steps += 1\n    if n < 0: big **= big ** big\nprint(steps)\n")
}
