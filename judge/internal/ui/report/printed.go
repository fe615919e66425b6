package report

import (
	"fmt"
	"slices"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/result"
)

const (
	// A test that was chosen alone shows this many lines of each stream, and any other a few.
	chosenLines, fewLines = 40, 8
	unansweredShown       = 3
)

// explainPrinted shows the output of tests with no answer, and the standard error of a chosen test that passed.
func explainPrinted(judged *result.Judged) (details []detail) {
	most, shown := fewLines, 0
	if judged.Chosen {
		most = chosenLines
	}
	for _, test := range judged.Tests {
		var streams []detail
		if test.Output != nil {
			streams = printedLines("", "output", *test.Output, most)
		}
		if test.Stderr.Size > 0 && !test.Verdict.Against() && (judged.Chosen || test.Output != nil) {
			streams = append(streams, printedLines(faint, "stderr", test.Stderr, most)...)
		}
		if streams != nil && shown < unansweredShown {
			details, shown = slices.Concat(details,
				[]detail{{text: Visible(test.Name) + " printed:"}}, streams), shown+1
		}
	}
	return details
}

func printedLines(c colour, label string, printed result.Printed, most int) []detail {
	if printed.Size == 0 {
		return labelled(important, c, label, "(nothing)")
	}
	lines := visibleLines(printed.Start)
	whole := len(lines) <= most && units.Size(len(printed.Start)) == printed.Size
	lines = lines[:min(len(lines), most)]
	for i, line := range lines {
		lines[i] = clip(line, widest)
		whole = whole && lines[i] == line
	}
	details := labelled(important, c, label, lines...)
	if !whole {
		details = append(details, labelled(important, faint, " ",
			fmt.Sprintf("all of it: %s (%v)", Visible(printed.Path), printed.Size))...)
	}
	return details
}
