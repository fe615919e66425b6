package report

import (
	"cmp"
	"strings"

	"example.com/judgekit/judge/internal/model/result"
)

// gapStep returns the step that closes a gap, safe to print.
func (t *Terminal) gapStep(p result.Problem, gap result.Gap) string {
	if gap.Rerun == nil {
		return oneRow(gap.Advice)
	}
	verb, flags, subtask := gap.Rerun.Verb, gap.Rerun.Flags, gap.Rerun.Subtask
	command := t.again(p)
	if verb == "new" {
		command = t.Command + " new " + t.argument(p.Header.Dir)
	} else if verb != "" { // it may not take this run's flags
		command, subtask = t.Command+" "+verb+" "+t.target(p), cmp.Or(p.Header.Subtask, subtask)
	}
	if subtask != "" {
		flags = "--subtask " + Word(subtask)
	}
	return strings.TrimSpace("Next: " + command + " " + flags)
}

// stepOf is gapStep for a report that is read away from the command line.
func stepOf(p result.Problem, gap result.Gap) string {
	return (&Terminal{Command: "judge"}).gapStep(p, gap)
}

const sizesShown = 3

// sizeOf says how large a made test is, such as "n = 200,000", or is "".
func sizeOf(test result.Test) string {
	var sizes []string
	for _, size := range test.Sizes[:min(len(test.Sizes), sizesShown)] {
		sizes = append(sizes, size.String())
	}
	if sizes == nil && test.Made > 0 {
		return test.Made.String()
	}
	return strings.Join(sizes, ", ")
}
