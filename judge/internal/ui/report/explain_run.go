package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/values"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
)

func explainTest(test result.Test) []detail { return explainRun(test, false, true) }

// headingOf says where a run failed, and how. The differing tokens are left to the diff, if they are its whole lines.
func headingOf(test result.Test, withTokens bool) string {
	heading := Visible(test.Name)
	if test.Evidence != nil && test.Evidence.Crash != nil {
		heading = Visible(test.Evidence.Crash.Where)
	}
	if test.Case != nil {
		heading += fmt.Sprintf(", case %s of %s", units.Count(test.Case.Number), units.Count(test.Case.Of))
	}
	heading += ": " + clip(visibleLines(test.Reason)[0], 2*widest)
	if diff := test.Diff; diff != nil && (withTokens || len(diff.Lines) != 2 || diff.Lines[0].Text != diff.Want ||
		diff.Lines[1].Text != diff.Got) {
		heading += fmt.Sprintf(": want %s, got %s", token(diff.Want, diff.WantEnded), token(diff.Got, diff.GotEnded))
	}
	return heading
}

// explainRun shows more of standard error if the test was chosen alone.
func explainRun(test result.Test, chosen, isWhole bool) []detail {
	reason, evidence := visibleLines(test.Reason), cmp.Or(test.Evidence, new(result.Evidence))
	details := append([]detail{{text: headingOf(test, isWhole)}},
		labelled(important, "", " ", reason[1:min(len(reason), stderrLines)]...)...)
	if cause := test.Cause; cause != nil && (evidence.Crash == nil || evidence.Crash.Where != cause.Where) {
		details = slices.Concat(details, labelled(essential, yellow, "cause", Visible(cause.Where+": "+cause.What)),
			sourceLine(cause.Source))
	} else if evidence.Crash != nil {
		details = append(details, sourceLine(evidence.Crash.Source)...)
	}
	if test.Evidence != nil {
		details = append(details, explainInput(*evidence, test.Case)...)
	}
	if test.Diff != nil {
		lines := test.Diff.Lines
		if test.Case != nil && test.Case.Lines != nil {
			lines = test.Case.Lines
		}
		for _, line := range lines {
			d := map[compare.Side]detail{compare.Both: {colour: faint, label: "  both", rank: spare},
				compare.Want: {colour: green, label: "- want"}, compare.Got: {colour: red, label: "+ got"}}[line.Side]
			d.text = cmp.Or(clip(dotted(line.Text), widest), "(blank line)")
			details = append(details, d)
		}
	}
	for _, said := range evidence.Conversation {
		details = append(details, cut(labelled(important, "",
			map[bool]string{true: "you", false: "judge"}[said.BySolution], dotted(said.Text)))...)
	}
	details = append(details, explainStderr(evidence, chosen, isWhole)...)
	switch output := evidence.Output; {
	case test.Verdict == verdict.WA && test.Diff == nil && evidence.Conversation == nil &&
		output.Size > 0: // a checker or a rule refused it
		details = append(details, printedLines("", "output", output, fewLines)...)
	case output.Path != "" && (isWhole || test.Diff != nil && output.Size > units.Size(len(test.Diff.Got)+widest/2)):
		details = append(details, labelled(spare, faint, "output", Visible(output.Path))...)
	}
	for hint := range strings.Lines(test.Hint) {
		details = append(details, labelled(important, yellow, "hint", visibleLines(hint)...)...)
	}
	return details
}

// A traceback starts with one of these.
var traceback = regexp.MustCompile(`(?m)^(Traceback \(most|Exception in thread|panic: |fatal error: |thread .* panicked)`)

// explainStderr leaves out a traceback whose line has been named.
func explainStderr(evidence *result.Evidence, chosen, isWhole bool) (details []detail) {
	stderr, most := evidence.Stderr, stderrLines
	if at := traceback.FindStringIndex(stderr); chosen {
		most = chosenLines
	} else if evidence.Crash != nil && !isWhole {
		stderr = stderr[:append(at, 0)[0]]
	}
	lines, whole := stderrExcerpt(stderr, most)
	if strings.TrimSpace(stderr) != "" {
		details = cut(labelled(useful, faint, "stderr", lines...))
	}
	if !whole && evidence.StderrPath != "" {
		details = append(details, labelled(useful, faint, " ", "all of it: "+Visible(evidence.StderrPath))...)
	}
	return details
}

func token(text string, ended bool) string {
	if ended && text == "" {
		return "the end of the output"
	}
	return `"` + Visible(text) + `"`
}

// namedRows lays out an input under its names, with the values of a table in columns.
func namedRows(parts []values.Named) (rows []string) {
	width := 0
	var columns []int
	for i, part := range parts {
		width = max(width, widthOf(part.Names)+2)
		for j, token := range part.Tokens {
			if columns = append(columns, make([]int, max(0, j+1-len(columns)))...); part.Names == "" ||
				i+1 < len(parts) && parts[i+1].Names == "" {
				columns[j] = max(columns[j], len(token))
			}
		}
	}
	for i, part := range parts {
		tokens := slices.Clone(part.Tokens)
		for j := range tokens {
			if part.Names == "" || i+1 < len(parts) && parts[i+1].Names == "" {
				tokens[j] = fmt.Sprintf("%-*s", columns[j], tokens[j])
			}
		}
		rows = append(rows, fmt.Sprintf("%-*s%s", width, Visible(part.Names),
			Visible(strings.TrimRight(strings.Join(tokens, " "), " "))))
	}
	return rows
}

// explainInput shows a small input by its names, and else its start. Either way it gives the path.
func explainInput(evidence result.Evidence, failed *result.FailedCase) (details []detail) {
	path := labelled(essential, "", "file", Visible(evidence.InputPath))
	if failed != nil && failed.Input != "" {
		evidence.Input, evidence.Named = failed.Input[:min(len(failed.Input), 400)], nil
	}
	rows := picturedRows(evidence.Named)
	if rows == nil || len(evidence.Named) > fewLines+2 {
		const room = 66
		joined := Visible(strings.ReplaceAll(strings.TrimSuffix(evidence.Input, "\n"), "\n", " / "))
		if len(joined) > room {
			size := fmt.Sprintf(" (%v)", evidence.InputSize)
			joined = clip(joined, room-len(size)) + size
		}
		return append(labelled(important, "", "input", cmp.Or(joined, "(empty)")), path...)
	}
	for _, row := range rows {
		details = append(details, detail{text: "  " + row, rank: important, isCut: true})
	}
	return append(details, path...)
}

// goFrame matches the function and the place of a frame in the program itself.
var goFrame = regexp.MustCompile(`(?m)^(main\.\S+)\(.*\n\t(.+:\d+)`)

// stderrExcerpt returns the tail, with only the innermost frames of a Go trace. It
// reports whether that is all that the program itself wrote.
func stderrExcerpt(stderr string, most int) (lines []string, whole bool) {
	before, trace, isTrace := strings.Cut(stderr, "\ngoroutine ")
	frames := goFrame.FindAllStringSubmatch(trace, stderrLines/2)
	if !isTrace || len(frames) == 0 {
		before, frames = stderr, nil
	}
	all := visibleLines(before)
	for _, line := range all[max(0, len(all)-most+len(frames)):] {
		lines = append(lines, clip(line, widest))
	}
	whole = slices.Equal(lines, all)
	for _, frame := range frames {
		lines = append(lines, Visible("at "+frame[2]+" in "+frame[1]))
	}
	return lines, whole
}
