package report

import (
	"fmt"
	"strings"

	"example.com/judgekit/judge/internal/model/result"
)

// gapStep returns the step that closes a gap, safe to print.
func (t *Terminal) gapStep(p result.Problem, gap result.Gap) string {
	if gap.Rerun == nil {
		return clip(Visible(gap.Advice), widest)
	}
	flags := gap.Rerun.Flags
	if gap.Rerun.Subtask != "" {
		flags = "--subtask " + Visible(Quote(gap.Rerun.Subtask))
	}
	if gap.Rerun.Verb == "new" {
		return fmt.Sprintf("Next: %s new %s %s", t.Command, t.argument(p.Header.Dir), gap.Rerun.Flags)
	} else if gap.Rerun.Verb != "" { // it may not take this run's flags
		if p.Header.Subtask != "" {
			flags = "--subtask " + Visible(Quote(p.Header.Subtask))
		}
		return strings.TrimSpace(fmt.Sprintf("Next: %s %s %s %s", t.Command, gap.Rerun.Verb, t.target(p), flags))
	}
	return strings.TrimSpace(fmt.Sprintf("Next: %s %s%s %s", t.Command, t.target(p), t.Flags, flags))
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
