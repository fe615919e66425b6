package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict/compare"
)

const (
	widest        = 150
	compilerLines = 16
	stderrLines   = 6
)

// A detail is one labelled line of an explanation, safe to print.
type detail struct {
	colour      colour
	label, text string
}

func (d detail) String() string {
	if d.label == "" {
		return d.text
	}
	return fmt.Sprintf("  %-7s %s", d.label, d.text)
}

func (t *Terminal) explain(p result.Problem) {
	details := explanation(p)
	if len(details) == 0 {
		return
	}
	t.line("")
	for _, d := range details {
		if d.colour == "" {
			t.line("  %s", d)
		} else {
			t.line("  %s", t.paint(d.colour, d.String()))
		}
	}
	t.line("")
}

// Explanation returns why a problem failed, as plain lines.
func Explanation(p result.Problem) string {
	var lines []string
	for _, d := range explanation(p) {
		lines = append(lines, d.String())
	}
	return strings.Join(lines, "\n")
}

// excerpt keeps the start of a long message.
func excerpt(text string) string {
	lines := strings.Split(text, "\n")
	if len(lines) > compilerLines {
		lines = append(lines[:compilerLines], fmt.Sprintf("… and %s", units.Plural(len(lines)-compilerLines, "more line")))
	}
	for i := range lines {
		lines[i] = clip(lines[i], 4*widest)
	}
	return strings.Join(lines, "\n")
}

func explanation(p result.Problem) (details []detail) {
	if p.Compile != "" {
		for _, line := range visibleLines(excerpt(p.Compile)) {
			details = append(details, detail{text: line})
		}
	}
	if shown := p.Shown(); shown != nil {
		details = explainTest(*shown)
	} else if i := slices.IndexFunc(p.Tests, func(test result.Test) bool { return test.Diff != nil }); i >= 0 {
		details = explainTest(p.Tests[i])
	}
	if p.Stress != nil && p.Stress.Failure != nil {
		details = append(details, explainShrinking(p.Stress.Failure)...)
	}
	for _, finding := range p.Findings {
		details = append(details, detail{yellow, "vet", FindingLine(finding)})
	}
	return details
}

// FindingLine writes a finding as compilers write errors.
func FindingLine(f result.Finding) string {
	severity := ""
	if !f.Fails() {
		severity = string(f.Severity) + ": "
	}
	return Visible(fmt.Sprintf("%s:%d:%d: %s%s [%s]", f.File, f.Line, f.Column, severity, f.Message, f.Rule))
}

func labelled(c colour, label string, lines []string) (details []detail) {
	for _, line := range lines {
		details, label = append(details, detail{c, label, clip(line, widest)}), " "
	}
	return details
}

func explainTest(test result.Test) []detail {
	reason := visibleLines(test.Reason)
	heading := Visible(test.Name) + ": " + clip(reason[0], 2*widest)
	if diff := test.Diff; diff != nil {
		heading += fmt.Sprintf(": want %s, got %s", token(diff.Want, diff.WantEnded), token(diff.Got, diff.GotEnded))
	}
	details := append([]detail{{text: heading}}, labelled("", " ", reason[1:min(len(reason), stderrLines)])...)
	evidence := test.Evidence
	if evidence != nil {
		details = append(details, explainInput(evidence)...)
	}
	if test.Diff != nil {
		for _, line := range test.Diff.Lines {
			d := map[compare.Side]detail{compare.Both: {faint, " ", ""}, compare.Want: {green, "- want", ""}, compare.Got: {red, "+ got", ""}}[line.Side]
			if d.text = clip(dotted(line.Text), widest); line.Text == "" {
				d.text = "(blank line)"
			}
			details = append(details, d)
		}
	}
	if evidence != nil {
		for _, said := range evidence.Conversation {
			details = append(details, detail{"", map[bool]string{true: "you", false: "judge"}[said.BySolution], clip(dotted(said.Text), widest)})
		}
		if strings.TrimSpace(evidence.Stderr) != "" {
			details = append(details, labelled(faint, "stderr", stderrExcerpt(evidence.Stderr))...)
		}
		if evidence.OutputPath != "" {
			details = append(details, detail{faint, "output", Visible(evidence.OutputPath)})
		}
	}
	if test.Hint != "" {
		details = append(details, detail{yellow, "hint", Visible(test.Hint)})
	}
	return details
}

func token(text string, ended bool) string {
	if ended && text == "" {
		return "the end of the output"
	}
	return `"` + Visible(text) + `"`
}

func explainInput(evidence *result.Evidence) []detail {
	lines := strings.Split(strings.TrimSuffix(evidence.Input, "\n"), "\n")
	for i := range lines {
		lines[i] = Visible(lines[i])
	}
	switch joined := strings.Join(lines, " / "); {
	case evidence.InputSize == 0:
		return labelled("", "input", []string{"(empty)"})
	case evidence.Input != "" && len(joined) <= 68:
		return labelled("", "input", []string{joined})
	case evidence.Input != "" && len(lines) <= 8:
		return labelled("", "input", lines)
	}
	return []detail{{"", "input", fmt.Sprintf("%s (%v)", Visible(evidence.InputPath), evidence.InputSize)}}
}

// goFrame matches the function and the place of a frame in the program itself.
var goFrame = regexp.MustCompile(`(?m)^(main\.\S+)\(.*\n\t(.+:\d+)`)

// stderrExcerpt returns the tail, or of a Go trace the innermost frames.
func stderrExcerpt(stderr string) []string {
	before, trace, isTrace := strings.Cut(stderr, "\ngoroutine ")
	frames := goFrame.FindAllStringSubmatch(trace, stderrLines/2)
	if !isTrace || len(frames) == 0 {
		before, frames = stderr, nil
	}
	lines := visibleLines(before)
	lines = lines[max(0, len(lines)-stderrLines+len(frames)):]
	for _, frame := range frames {
		lines = append(lines, Visible("at "+frame[2]+" in "+frame[1]))
	}
	return lines
}

func explainShrinking(failure *result.Failure) (details []detail) {
	size := func(e result.Extent) string { return fmt.Sprintf("%s (%v)", units.Plural(e.Tokens, "token"), e.Bytes) }
	if failure.After != failure.Before {
		details = append(details, detail{"", "shrunk", "from " + size(failure.Before) + " to " + size(failure.After)})
	}
	if failure.Method != "" {
		details = append(details, detail{yellow, "note", Visible(failure.Method)})
	}
	if failure.Saved != "" {
		details = append(details, detail{"", "saved", Visible(failure.Saved)})
	}
	return details
}
