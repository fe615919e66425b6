package checked

import (
	"slices"
	"testing"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/judgetest/hunttest"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/judge/internal/run/toolchain"
)

func suspectsOf(t *testing.T, archive string) []*result.Failure {
	t.Helper()
	t.Parallel()
	search, err := Run(t.Context(), hunttest.Of(t, archive), nil, true)
	if err != nil {
		t.Fatal(err)
	}
	return search.Shrink(t.Context())
}

// unsteady prints something else each time, once its input is over 5.
const unsteady = "-- main.py --\nimport os\nprint(os.getpid() if int(input()) > 5 else 0)\n"

func TestAnOutputThatVariesIsASuspectOnAnInputThatShowsIt(t *testing.T) {
	found := suspectsOf(t, unsteady+"-- format.txt --\nn\n1 <= n <= 9\n-- tests/a.in --\n9\n")
	if len(found) != 1 || found[0].Kind != result.Unstable || found[0].Test.Evidence.Input != "6\n" {
		t.Errorf("got %+v", found)
	}
}

func TestAnIllegalInputShowsNothing(t *testing.T) {
	const generator = "-- gen/main.py --\nprint(9)\n-- validate/main.py --\nraise SystemExit(int(input()) > 5)\n"
	if found := suspectsOf(t, unsteady+generator); found != nil {
		t.Errorf("got %+v", found)
	}
}

func TestOutputsMayVaryWhereSeveralAreRight(t *testing.T) {
	if found := suspectsOf(t, unsteady+"-- problem.toml --\nany_answer = true\n-- tests/a.in --\n9\n"); found != nil {
		t.Errorf("got %+v", found)
	}
}

func TestACaseThatDependsOnTheOneBefore(t *testing.T) {
	found := suspectsOf(t, `-- main.py --
total = 0
for _ in range(int(input())):
    total += int(input())
    print(total)
-- format.txt --
t
cases t
  x
1 <= t, x <= 5
-- tests/a.in --
2
1
1
`)
	if len(found) != 1 || found[0].Kind == result.Unstable {
		t.Errorf("got %+v", found)
	}
}

func TestTheMostPreciseEndingOfACheckedRunIsGiven(t *testing.T) {
	var outcome referee.Outcome
	outcome.Reason = "SIGABRT"
	plain := endingOf(outcome, nil)
	outcome.Stderr = blob.Text("==7==ERROR: AddressSanitizer failed to allocate\n")
	said, found := endingOf(outcome, nil), endingOf(outcome, []toolchain.Fault{{What: "stack overflow"}})
	if plain != "SIGABRT" || said != "AddressSanitizer failed to allocate" || found != "stack overflow" {
		t.Errorf("got %q, %q and %q", plain, said, found)
	}
}

func TestTheLargeInputThatIsRunTwiceHasRandomValues(t *testing.T) {
	small, stored := &trial{name: "1"}, &trial{name: "2", large: true}
	equal, random := &trial{name: making.MaxGreatest, large: true}, &trial{name: making.MaxRandom, large: true}
	for _, test := range []struct{ all, want []*trial }{
		{[]*trial{small, equal, stored, random}, []*trial{small, random}},
		{[]*trial{stored, small, equal}, []*trial{small, stored}},
		{[]*trial{small}, []*trial{small}},
	} {
		if got := toRepeat(clock.Start(t.Context()), test.all); !slices.Equal(got, test.want) {
			t.Errorf("of %v got %v, want %v", test.all, got, test.want)
		}
	}
}
