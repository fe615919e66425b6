package result

import (
	"example.com/judgekit/judge/internal/format/values"
	"example.com/judgekit/judge/internal/model/verdict"
)

// Asked is the outcome of judge ask.
type Asked struct {
	Remarks
	Questions []Question
	Unreached []string // the lines that no input reached, as main.go:31
	Replies   []Reply  // if a person was asked
	Talked    bool
}

// A Question is a tiny input, and what the solution prints for it.
type Question struct {
	Input, Output string
	Why           string // it was chosen; a sentence
	Named         []values.Named
	Doubts        verdict.Doubts // why it may not be legal
	// Failure is set if the run failed, so that no answer is needed. If it is in
	// doubt, the question is whether the input is legal.
	Failure *verdict.Decision
	Path    string // of an input that is too long to be shown whole
}

// A Prompt asks a person for one line.
type Prompt struct {
	Kind   PromptKind
	Output string // the solution's
	// About is the typed answer that is to be confirmed, or else the rule that the last one broke.
	About string
	// Misspelt says that the last line was no command, if it looked like one.
	Misspelt string
	Choices  []string // for WhichRule
}

// A PromptKind says what is asked.
type PromptKind int

const (
	YourAnswer   PromptKind = iota // before the output has been shown
	RightAnswer                    // after the person has called it wrong
	IsItRight                      // shows the output
	IsItLegal                      // of a suspect's input
	IsYoursRight                   // the typed answer differs
	WhichRule                      // an illegal input breaks
)

// A Reply is how one question was settled. With no verdict, it was skipped.
type Reply struct {
	Verdict     verdict.Verdict
	Failure     *verdict.Decision
	Output      string
	Name, Saved string // of the test, and its input's path
	Illegal     bool
	AddedAt     string // the line of the format that now rules it out
	Dir         string // the problem's, for an illegal input
}

// Verdict is against the solution only if a reply is.
func (a *Asked) Verdict() verdict.Verdict {
	if last := len(a.Replies) - 1; last >= 0 && a.Replies[last].Verdict.Against() {
		return a.Replies[last].Verdict
	}
	return verdict.Unchecked
}
