package report

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/ui/editor"
)

// A Keyboard is the person at a terminal, who answers the questions of judge ask.
type Keyboard struct {
	*Terminal
	Editor *editor.Editor
}

func (k Keyboard) Show(q result.Question, number, of int) {
	if number == 1 {
		k.line("%s", k.paint(faint,
			"Type or paste each answer. You may also type /skip, /illegal or /stop."))
	}
	k.question(q, number, of)
}

func (t *Terminal) question(q result.Question, number, of int) {
	t.line("")
	t.line("Question %d of %d. %s", number, of, twoRows(q.Why))
	for _, row := range picturedRows(q.Named) {
		t.line("    %s", row)
	}
	if lines := visibleLines(q.Input); q.Named == nil {
		for _, line := range lines[:min(len(lines), 2*fewLines)] {
			t.line("    %s", clip(line, widest))
		}
		if q.Path != "" {
			t.line("    %s", t.paint(faint, "all of it: "+Visible(q.Path)))
		}
	}
	if q.Doubts != nil && (number == 1 || q.Failure != nil) {
		for _, line := range doubtLines(q.Doubts) {
			t.line("    %s", t.paint(yellow, clip(line, 2*widest)))
		}
	}
}

// oneLine puts an output on a line, with a slash for each line break.
func oneLine(output string) string {
	return cmp.Or(clip(strings.Join(visibleLines(strings.TrimRight(output, " \n")), " / "), 2*widest), "nothing")
}

func (k Keyboard) Prompt(p result.Prompt) (string, bool) {
	if p.Misspelt != "" {
		k.line("%s", k.paint(yellow, oneRow(p.Misspelt)))
	} else if p.About != "" && p.Kind != result.IsYoursRight {
		k.line("%s", k.paint(yellow, "That cannot be right: "+twoRows(p.About)))
	}
	if p.Kind == result.WhichRule && p.About+p.Misspelt == "" {
		k.line("Which rule does it break?")
		for i, choice := range p.Choices {
			k.line("  %d  %s", i+1, Visible(choice))
		}
	}
	if p.Kind == result.WhichRule && p.Choices == nil {
		return k.Editor.ReadLine("Type a fact, such as k <= n, or Enter for none: ")
	} else if p.Kind == result.IsItLegal {
		return k.Editor.ReadKey("Is it legal? (y/n) ", "ynYN")
	}
	return k.Editor.ReadLine(map[result.PromptKind]string{
		result.YourAnswer:   "Your answer (Enter shows the program's): ",
		result.WhichRule:    "Type a number, a fact of your own, or Enter for none: ",
		result.RightAnswer:  "The right answer: ",
		result.IsItRight:    "It prints " + oneLine(p.Output) + ". Is that right? (y/n) ",
		result.IsYoursRight: "It prints " + oneLine(p.Output) + ". Are you sure of " + oneLine(p.About) + "? (y/n) ",
	}[p.Kind])
}

func (k Keyboard) Tell(r result.Reply) {
	switch saved := "Saved as " + Visible(r.Saved); {
	case r.AddedAt != "":
		k.line("Added to %s.", Visible(r.AddedAt))
	case r.Illegal:
		k.line("It is left out. If no fact can say the rule, code can:")
		k.line("    %s new %s --helper gen", k.Command, k.argument(r.Dir))
	case r.Verdict == "":
		k.line("Skipped.")
	case r.Failure != nil:
		k.line("%s  %s.  %s", k.badge(r.Verdict, 0), twoRows(r.Failure.Reason), saved)
	default:
		k.line("%s  it prints %s.  %s", k.badge(r.Verdict, 0), oneLine(r.Output), saved)
	}
}

// asked closes judge ask. Where nobody could be asked, it first shows each question with the solution's output.
func (t *Terminal) asked(p result.Problem, asked *result.Asked) {
	if p.Err != nil {
		t.judged(p)
		return
	}
	for i := 0; i < len(asked.Questions) && !asked.Talked; i++ {
		t.question(asked.Questions[i], i+1, len(asked.Questions))
		if asked.Questions[i].Failure == nil {
			t.line("It prints %s", oneLine(asked.Questions[i].Output))
		}
	}
	t.line("")
	for _, note := range slices.Concat(asked.Warnings, asked.Notes) {
		t.line("note: %s", twoRows(note))
	}
	if asked.Unreached != nil {
		t.line("No input reached %s.", Visible(some(asked.Unreached)))
	}
	agreed := len(slices.DeleteFunc(slices.Clone(asked.Replies), func(r result.Reply) bool {
		return r.Verdict != verdict.AC
	}))
	switch {
	case asked.Verdict().Against():
		t.line("%s  It fails a question.  Again: %s --only %s",
			t.badge(asked.Verdict(), 0), t.again(p), asked.Replies[len(asked.Replies)-1].Name)
		if offer := t.offer(p); offer != "" {
			t.line("%s", offer)
		}
	case len(asked.Questions) == 0:
		t.line("No new input was found that is small enough to answer by hand.")
	case !asked.Talked:
		t.line("Nothing was saved. At a terminal, this command asks for your answers.")
	default:
		t.line("It agrees with you on %s.  More: %s ask %s%s",
			units.Plural(agreed, "question"), t.Command, t.target(p), t.Flags)
	}
}

type jsonQuestion struct {
	Input   string `json:"input"`
	Output  string `json:"output"`
	Why     string `json:"why"`
	Suspect bool   `json:"suspect,omitempty"`
}

// AskJSON prints the object of judge ask.
func AskJSON(to io.Writer, problems []result.Problem) error {
	out := struct {
		Questions []jsonQuestion `json:"questions"`
		Unreached []string       `json:"unreached"`
		Notes     []string       `json:"notes,omitempty"`
		Error     string         `json:"error,omitempty"`
	}{Questions: []jsonQuestion{}, Unreached: []string{}}
	for _, p := range problems {
		if asked, _ := p.Outcome.(*result.Asked); asked != nil {
			for _, q := range asked.Questions {
				out.Questions = append(out.Questions,
					jsonQuestion{q.Input, q.Output, q.Why, q.Failure != nil && q.Failure.IsSuspect()})
			}
			out.Unreached = append(out.Unreached, asked.Unreached...)
			out.Notes = append(out.Notes, asked.Notes...)
		}
		if p.Err != nil {
			out.Error = p.Err.Error()
		}
	}
	return printJSON(to, out)
}
