package ask

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/judgetest"
	"example.com/judgekit/judge/internal/judgetest/hunttest"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/helpers"
	"example.com/judgekit/judge/internal/run/referee"
)

// A typist replies with some lines, and then ends the input.
type typist struct {
	lines   []string
	prompts []result.Prompt
}

func (*typist) Show(result.Question, int, int) {}
func (*typist) Tell(result.Reply)              {}

func (p *typist) Prompt(prompt result.Prompt) (line string, ok bool) {
	if p.prompts = append(p.prompts, prompt); len(p.lines) == 0 {
		return "", false
	}
	line, p.lines = p.lines[0], p.lines[1:]
	return line, true
}

func TestWhatIsTypedDecidesWhatIsSaved(t *testing.T) {
	const folder = "-- main.py --\n-- format.txt --\nn\noutput:\n  x\n1 <= n <= 9\n0 <= x <= 50\n"
	for _, c := range []struct{ typed, settings, saved, verdict string }{
		{"2|4", "", "1>2 2>4", "UNCHECKED"},
		{"3|y|4", "", "1>3", "WA"}, // the talk ends at a wrong answer
		{"3|n|2|/stop", "", "1>2", "UNCHECKED"},
		{"99|abc|2", "", "1>2", "UNCHECKED"}, // one that breaks a rule is asked again
		{"|y||n|5|yes", "", "1>2 2>5", "WA"},
		{"/skip", "", "", "UNCHECKED"},
		{"/ILLEGAL", "", "", "UNCHECKED"},
		{"/skpi|/stop", "", "", "UNCHECKED"},
		{"|n|/stop", "", "1>", "WA"}, // what was called wrong is kept
		{"|n|/illegal|/stop", "", "", "UNCHECKED"},
		{"|n|5|/skip|/stop", "", "", "UNCHECKED"},
		{"|n|5|/stop", "", "1>", "WA"},
		{"y|n", "any_answer = true", "1>2 2>", "WA"},
	} {
		r := &referee.Referee{Builder: judgetest.Builder(t), Problem: judgetest.Problem(t, folder+"-- problem.toml --\n"+c.settings)}
		source, err := helpers.Open(t.Context(), r)
		asked := &result.Asked{Questions: []result.Question{{Input: "1\n", Output: "2\n"}, {Input: "2\n", Output: "4\n"}}}
		subject := Subject{Hunt: &driver.Hunt{Referee: r, Inputs: source, Progress: func(string) {}}}
		quiz := &Quiz{Asked: asked, behind: make([]backing, len(asked.Questions))}
		quiz.pool = &pool{Subject: subject, quiz: quiz}
		if err := errors.Join(err, Talk(t.Context(), quiz, &typist{lines: strings.Split(c.typed, "|")})); err != nil {
			t.Fatal(err)
		}
		var saved []string
		paths, _ := filepath.Glob(filepath.Join(r.Problem.TestsDir, "asked-*.in"))
		for _, path := range paths {
			input, _ := os.ReadFile(path)
			answer, _ := os.ReadFile(strings.TrimSuffix(path, "in") + "out")
			saved = append(saved, strings.TrimSpace(string(input))+">"+strings.TrimSpace(string(answer)))
		}
		if !slices.Equal(saved, strings.Fields(c.saved)) || string(asked.Verdict()) != c.verdict {
			t.Errorf("%s: saved %v, and the verdict is %s", c.typed, saved, asked.Verdict())
		}
		if skipped := strings.Count(c.typed, "/skip") + strings.Count(strings.ToUpper(c.typed), "/ILLEGAL"); len(subject.Referee.Recall(passedOver)) != skipped {
			t.Errorf("%s: %d are not to be asked again, want %d", c.typed, len(subject.Referee.Recall(passedOver)), skipped)
		}
	}
}

func TestAnAnswerOnOneLineGetsItsLineBreaks(t *testing.T) {
	const pairs = "output:\n  k\n  repeat k\n    x y\n"
	for _, c := range []struct{ layout, sample, printed, typed, want string }{
		{pairs, "0\n", "0\n", "2 1 2 3 4", "2\n1 2\n3 4\n"},
		{pairs, "0\n", "0\n", "1 1 / 2", "1\n1 2\n"},
		{"", "2\n4\n6\n", "2\n", "2 16 4", "2\n16\n4\n"},
		{"", "2 4 6\n", "1\n2\n", "3 4", "3 4\n"},
		{"", "2\n7 8\n", "1\n", "1 / 5 /", "1\n5\n"},
		{"", "5\n", "1\n2\n", "3 4", "3\n4\n"},
		{"", "6 / 3\n", "1\n", "9 / 4", "9 / 4\n"},
		{"", "YES\n6 / 3\n1 / 2\n", "1\n", "YES / 9 / 4", "YES\n9 / 4\n"},
		{"", "6 / 3\n", "1 / 1\n", "9 / 4 / 1 / 2", "9 / 4\n1 / 2\n"},
		{"", "5\n", "1\n", "3 4", ""}, // nothing tells
	} {
		folder := "-- main.py --\n-- problem.toml --\njudge = 'usaco'\n-- format.txt --\nn\n" + c.layout + "1 <= n <= 9\n"
		r := &referee.Referee{Builder: judgetest.Builder(t), Problem: judgetest.Problem(t, folder+"-- tests/a.in --\n3\n-- tests/a.out --\n"+c.sample)}
		source, _ := helpers.Open(t.Context(), r)
		got, ok := talk{Subject{Hunt: &driver.Hunt{Referee: r, Inputs: source}}, nil, result.Question{Input: "1\n", Output: c.printed}}.laidOut(c.typed)
		if ok != (c.want != "") || ok && got != c.want {
			t.Errorf("%q after the sample %q gives %q, %v", c.typed, c.sample, got, ok)
		}
	}
}

func TestAnIllegalInputTeachesTheFormat(t *testing.T) {
	h := hunttest.Of(t, "-- format.txt --\nn k\nh[n]\n? draft\n1 <= n, k <= 50\n1 <= h <= 9\n-- tests/1.in --\n3 2\n4 9 2\n-- tests/1.out --\n4\n"+
		"-- main.py --\nn, k = map(int, input().split())\nprint(sorted(input().split())[k - 1])\n")
	quiz, err := Questions(t.Context(), Subject{h, func(int) bool { return true }}, 3)
	if err != nil || quiz.Questions[0].Input != "1 2\n1\n" {
		t.Fatalf("got %+v, %v", quiz.Questions, err)
	}
	defer quiz.Close()
	person := &typist{lines: []string{"n", "k = 1", "h <= 9", "q < 2", "1", "/skip"}}
	if err := Talk(t.Context(), quiz, person); err != nil {
		t.Fatal(err)
	}
	var complaints []string
	for _, prompt := range person.prompts[2:5] {
		complaints = append(complaints, prompt.About)
	}
	text, _ := os.ReadFile(h.Referee.Problem.Format)
	if !slices.Equal(complaints[:2], []string{"in a stored test, k is 2", "this input obeys it"}) ||
		!strings.HasPrefix(complaints[2], "unknown name") || !strings.HasSuffix(string(text), "1 <= h <= 9\nk <= n\n") {
		t.Errorf("it said %q, and the format is\n%s", complaints, text)
	}
	for _, q := range quiz.Questions[1:] {
		if q.Failure != nil || len(quiz.Questions) != 3 {
			t.Errorf("it goes on with %+v", quiz.Questions)
		}
	}
}

func TestTheRuleThatNoPassingInputBreaksIsOfferedFirst(t *testing.T) {
	h := hunttest.Of(t, "-- format.txt --\nn k\nh[n]\n? draft\n1 <= n, k <= 5\n1 <= h <= 9\n"+
		"-- tests/1.in --\n4 3\n4 9 2 5\n-- tests/1.out --\n4\n-- main.py --\nprint(4)\n")
	for passing, want := range map[string]string{"2 3\n1 2\n": "h is distinct", "2 1\n1 1\n": "k <= n"} {
		p := &pool{candidates: []candidate{{input: inputs.Input{Text: blob.Text(passing)}}}}
		question, person := result.Question{Failure: new(verdict.Decision)}, &typist{lines: []string{""}}
		talk{Subject{Hunt: h}, person, question}.learn(t.Context(), blob.Text("2 3\n1 1\n"), p.passedBeside(question))
		if choices := person.prompts[0].Choices; choices[0] != want {
			t.Errorf("beside %q, it offers %q", passing, choices)
		}
	}
}
