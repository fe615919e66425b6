package statement

import (
	"fmt"
	"strings"
	"testing"
)

func TestSubtasksAreReadInEachWording(t *testing.T) {
	ducks := usaco(`There are $N$ ducks ($1\le N\le 500$).`,
		`The first line contains $N$. The next has $N$ integers $a_i$ ($1\le a_i\le 99$).`, "2/3 4")
	for text, want := range map[string]string{
		"SCORING:\nInputs 2-4: $N\\le 10$\nInput 5: $a_i\\le 2$\nInputs 6-9: No additional constraints.":                                  "subtask 2-4:; N <= 10; subtask 5:; a <= 2; subtask 6-9:",
		"SCORING:\nTest cases 2-3 satisfy $N\\le 8$.Test cases 4-10 satisfy no additional constraints.":                                   "subtask 2-3:; N <= 8; subtask 4-10:",
		"SCORING:\nIn test cases 2-5, the ducks swim in a ring.\nTest cases 6-7 satisfy $N=3$.":                                           "subtask 2-5:; ? the ducks swim in a ring.; subtask 6-7:; N = 3; subtask rest:",
		"SCORING:\nInputs 2-3, 7, 9-11: $N\\le 10$\nThe remaining tests satisfy no additional constraints.":                               "subtask 2-3,7,9-11:; N <= 10; subtask rest:",
		"SCORING:\nIn tests 2-3, $2\\le N\\le 10$.\nTests 2-3 have $a_i\\le 2$.\nThe other tests satisfy $N\\le 50$.":                     "subtask 2-3:; 2 <= N <= 10; a <= 2; subtask rest:; N <= 50",
		"SCORING:\nInput 2: $N=1$\nAll but test 3 are random.":                                                                            "subtask 2:; N = 1; subtask rest:; ? All but test 3 are random.",
		"SCORING:\nIn 40% of the tests, $N\\le 20$.":                                                                                      "subtask 1 40:; N <= 20; subtask rest 60:",
		"Scoring\nSubtask 1 (30 points): $N\\le 7$.\nSubtask 2 (70 points): no additional constraints.":                                   "subtask 1 30:; N <= 7; subtask 2 70:",
		"## Scoring\n\n| Subtask | Points | Constraints |\n|---|---|---|\n| 1 | 25 | $N\\le 7$ |\n| 2 | 75 | No additional constraints |": "subtask 1 25:; N <= 7; subtask 2 75:",
		"Partial Score\n$200$ points will be awarded for passing the test set satisfying $N\\le 9$.\n\nScore : 500 points":                "subtask 1 200:; N <= 9; subtask rest 300:",
	} {
		s := mustRead(t, ducks+"\n"+text+"\n")
		whole, blocks, _ := strings.Cut(s.Format, "subtask")
		got := strings.NewReplacer("\n  ", "; ", "\n", "; ").Replace(strings.TrimSpace("subtask" + blocks))
		if got != want || strings.Contains(whole, "?") || !strings.Contains(whole, "N <= 500") {
			t.Errorf("%s\ngot  %s\nwant %s\nafter\n%s", text, got, want, whole)
		}
	}
}

func TestASpaceAtTheEndOfEveryLineChangesNothing(t *testing.T) {
	text := usaco("There are N ducks (1 ≤ N ≤ 500).", "The first line contains N.", "3") +
		"\nSCORING:\nInputs 2-4: N ≤ 10\nInputs 5-7: N ≤ 20\n"
	if got, want := mustRead(t, strings.ReplaceAll(text, "\n", " \n")).Format, mustRead(t, text).Format; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestManySubtasksAndFrenchOnesAreKept(t *testing.T) {
	many := usaco(`There are $N$ ducks ($1\le N\le 500$).`, `The first line contains $N$.`, "2") + "\nSCORING:\n"
	for n := 2; n < 42; n++ {
		many += fmt.Sprintf("Input %d: $N=%d$\n", n, n)
	}
	const french = "Entrée\nLa première ligne contient un entier $N$ ($1\\le N\\le 50$).\n\nSortie\nAffichez un entier.\n\n" +
		"Exemple d'entrée\n3\n\nExemple de sortie\n4\n\nSous-tâches\n\n- Entrées 2 à 3 et 5 : $N\\le 6$\n- Entrées 6-9 : aucune contrainte supplémentaire.\n"
	for text, want := range map[string]string{many: "subtask 41:\n  N = 41\n", french: "subtask 2-3,5:\n  N <= 6\nsubtask 6-9:\n"} {
		if got := mustRead(t, text).Format; !strings.Contains(got, want) {
			t.Errorf("got\n%s", got)
		}
	}
}
