package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/judgekit/judge/internal/base/units"
)

// A report takes at most so many lines beyond its stored tests.
const linesOfPass, linesOfFailure = 12, 24

// A rank says how soon a line gives way when the screen is full: the highest first.
type rank int

const (
	essential rank = iota
	important
	useful
	spare
)

// A page collects the lines of a report, so that it can be fitted to one screen.
type page struct {
	*Terminal
	lines []pageLine
	width int
}

type pageLine struct {
	text string
	rank rank
}

var colours = regexp.MustCompile("\x1b\\[[0-9;]*m")

func widthOf(text string) int { return utf8.RuneCountInString(colours.ReplaceAllString(text, "")) }

func (p *page) add(r rank, format string, values ...any) {
	p.lines = append(p.lines, pageLine{strings.TrimRight(fmt.Sprintf(format, values...), " "), r})
}

// addStep adds a sentence and the step that follows from it. A command that does not fit beside it gets a line of its own.
func (p *page) addStep(r rank, sentence, step string) {
	if step == "" || widthOf(sentence+step)+2 <= p.width {
		p.add(r, "%s  %s", sentence, step)
	} else {
		p.add(r, "%s\n    %s", sentence, step)
	}
}

func (p *page) addDetails(details []detail) {
	if len(details) > 0 {
		p.add(useful, "")
		for _, d := range details {
			if d.isCut && !p.Verbose {
				d.text = clip(d.text, max(p.width-widthOf(d.String())+widthOf(d.text)-2, 20))
			}
			p.add(d.rank, "  %s", p.paint(d.colour, d.String()))
		}
		p.add(useful, "")
	}
}

// print leaves out the least needed lines, the later ones first, until the rest fit.
func (p *page) print(most int) {
	height := func() (rows int) {
		for _, line := range p.lines {
			for text := range strings.SplitSeq(line.text, "\n") {
				rows += max(1, (widthOf(text)+p.width-1)/p.width)
			}
		}
		return rows
	}
	hidden := 0
	for r := spare; r > essential && !p.Verbose; r-- {
		for i := len(p.lines) - 1; i >= 0 && height()+min(hidden, 1) > most; i-- {
			if p.lines[i].rank == r {
				hidden += min(len(p.lines[i].text), 1)
				p.lines = slices.Delete(p.lines, i, i+1)
			}
		}
	}
	if hidden > 0 {
		p.add(essential, "    %s", p.paint(faint, "--verbose shows "+units.Plural(hidden, "more line")+"."))
	}
	for _, line := range p.lines {
		p.line("%s", line.text)
	}
}

func (t *Terminal) columns() int {
	if columns, ok := interactive(t.Out); ok && columns > 0 {
		return columns
	}
	return widest
}
