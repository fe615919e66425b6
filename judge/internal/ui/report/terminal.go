package report

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/ui/screen"
)

// A problem lists this many tests, and then only this many more that need a look.
const (
	rowsListed   = 16
	troubleShown = 5
)

// A Terminal prints for a person: the verdict first and last, the reason in
// between, and the next step as a command.
type Terminal struct {
	Out, Err *os.File
	// Command is how the judge was started, and Flags what a rerun must repeat.
	Command, Flags string
	// Verbs are the words that the command would not take for a folder.
	Verbs []string
	// ProgressOnly leaves the results to another reporter.
	ProgressOnly bool
	// Verbose lists every test and note, however many screens that takes.
	Verbose bool
	// RoundWidth, if set, asks for one line a problem, and is the width of their names.
	RoundWidth int
	current    string // the problem in hand

	progressShown bool
	begun         bool
	nameWidth     int
	rows, trouble int
	unlisted      map[string]int // by badge
	ended         int            // problems
}

type colour string

const (
	red    colour = "1;31"
	green  colour = "1;32"
	yellow colour = "33"
	faint  colour = "2"
)

func interactive(file *os.File) (columns int, ok bool) {
	columns, ok = screen.Columns(file)
	return columns, ok && os.Getenv("TERM") != "dumb"
}

func (t *Terminal) paint(c colour, text string) string {
	if _, ok := interactive(t.Out); !ok || c == "" || text == "" || os.Getenv("NO_COLOR") != "" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

// badge is a verdict as a row shows it, padded to width, or as a closing line does.
func (t *Terminal) badge(v verdict.Verdict, width int) string {
	c, label := red, string(v)
	switch {
	case v == verdict.AC:
		c = green
	case v == verdict.Unchecked && width > 0:
		c, label = yellow, "?"
	case v == verdict.Unchecked:
		c = yellow
	}
	return t.paint(c, fmt.Sprintf("%-*s", width, label))
}

// checkBadge is badge for judge verify, whose checks are not verdicts.
func (t *Terminal) checkBadge(holds bool, width int) string {
	if holds {
		return t.paint(green, fmt.Sprintf("%-*s", width, "ok"))
	}
	return t.paint(red, "BAD")
}

func (t *Terminal) problemBadge(p result.Problem, width int) string {
	if verified, ok := p.Outcome.(*result.Verified); ok && p.Err == nil && len(verified.Checks) > 0 {
		return t.checkBadge(len(verified.Broken()) == 0, width)
	}
	if p.Judged().Slowest() != nil && p.Verdict() == verdict.Unchecked && !isSuspected(p) {
		return t.checkBadge(true, width)
	} else if isSuspected(p) && width == 0 {
		return t.paint(yellow, "SUSPECT")
	} else if isSuspected(p) {
		return t.badge(verdict.Unchecked, width)
	}
	return t.badge(p.Verdict(), width)
}

// line prints text that is already safe for a terminal.
func (t *Terminal) line(format string, values ...any) {
	t.Progress("")
	if t.ProgressOnly {
		return
	}
	text := strings.TrimRight(fmt.Sprintf(format, values...), " ")
	if UnderActions() {
		text = defuse(text)
	}
	fmt.Fprintln(t.Out, text)
}

func (t *Terminal) Progress(status string) {
	if status == "" && !t.progressShown {
		return
	}
	if columns, ok := interactive(t.Err); ok {
		t.progressShown = status != ""
		if t.progressShown {
			status = clip("  "+t.current+status+"…", max(columns, 20)-1)
		}
		fmt.Fprint(t.Err, "\r\x1b[K", status)
	}
}

// Clear makes room for a new round of --watch.
func (t *Terminal) Clear() {
	if _, ok := interactive(t.Out); ok && !t.ProgressOnly {
		fmt.Fprint(t.Out, "\x1b[H\x1b[2J")
	}
}

func (t *Terminal) Begin(header result.Header, outcome result.Outcome, names []string) {
	if t.RoundWidth > 0 {
		t.current = Visible(header.Dir) + ": "
		return
	}
	if t.ended > 0 {
		t.line("")
	}
	t.begun, t.rows, t.trouble, t.unlisted, t.nameWidth = true, 0, 0, map[string]int{}, len("stress")
	for _, name := range names {
		t.nameWidth = min(32, max(t.nameWidth, utf8.RuneCountInString(Visible(name))))
	}
	if _, underLimits := outcome.(*result.Judged); !underLimits {
		t.line("%s", Visible(header.Dir))
		return
	}
	stated := ""
	if memory := header.Stated.Memory; memory != 0 && memory != header.Limits.Memory {
		stated = " (stated: " + strings.ReplaceAll(memory.String(), ",", "") + ")"
	}
	if header.Subtask != "" {
		stated += "  subtask " + Visible(header.Subtask)
	}
	t.line("%s  %s  %s  %v%s", Visible(header.Dir), header.Site,
		units.Duration(header.Limits.CPU), header.Limits.Memory, stated)
}

// listed counts a row, and reports whether there is room for it.
func (t *Terminal) listed(badge string, needsLook bool) bool {
	if t.RoundWidth > 0 {
		return false
	}
	t.rows++
	if t.rows > rowsListed && !needsLook && !t.Verbose {
		t.unlisted[badge]++
		t.Progress(units.Plural(t.rows, "test"))
		return false
	}
	return true
}

func (t *Terminal) Test(test result.Test) {
	troubled := test.Verdict != verdict.AC && !test.Plausible || len(test.Warnings) > 0
	if t.listed(t.badge(test.Verdict, 0), troubled && t.trouble < troubleShown) {
		if t.line("%s", t.testRow(test)); troubled {
			t.trouble++
		}
	}
}

func (t *Terminal) testRow(test result.Test) string {
	badge, remarks := t.badge(test.Verdict, 3), test.Warnings
	switch {
	case test.Plausible:
		remarks = append([]string{test.Reason}, remarks...)
	case test.Verdict != verdict.Unchecked:
	case test.Suspected:
		remarks = []string{test.Reason}
	case test.Edge:
		badge, remarks = t.checkBadge(true, 3), append([]string{"answer not checked"}, remarks...)
	default:
		remarks = append([]string{"answer not checked", test.NoAnswer}, remarks...)
	}
	if test.Verdict == verdict.AC && test.Stderr.Size > 0 {
		remarks = append(remarks, fmt.Sprintf("%v on stderr", test.Stderr.Size))
	}
	row := t.row(badge, test.Name, fmt.Sprintf("%7s  %7s KB  ", units.Duration(test.CPU), units.Count(test.Memory.KB())))
	sizes, said := Visible(sizeOf(test)), Visible(strings.Join(remarks, "; "))
	if !t.Verbose {
		sizes = clip(sizes, max(t.columns()-widthOf(row+said)-3, 14))
	}
	return row + strings.TrimSpace(sizes+"  "+t.paint(yellow, said))
}

func (t *Terminal) Restart(why string) {
	if t.rows, t.trouble, t.unlisted = 0, 0, map[string]int{}; t.RoundWidth == 0 {
		t.line("  %s", t.paint(yellow, Visible(why)))
	}
}

func (t *Terminal) Check(check result.Check) {
	if t.listed(t.checkBadge(check.Holds, 0), !check.Holds || strings.HasPrefix(check.Name, "wrong/")) {
		t.line("%s", t.row(t.checkBadge(check.Holds, 3), check.Name, twoRows(check.Reason)))
	}
}

func (t *Terminal) row(badge, name, rest string) string {
	return fmt.Sprintf("  %s %-*s  %s", badge, t.nameWidth, Visible(name), rest)
}

func (t *Terminal) End(p result.Problem) {
	if t.RoundWidth > 0 {
		t.roundLine(p)
		return
	}
	switch outcome := p.Outcome.(type) {
	case *result.Ran:
		t.ran(p, outcome)
	case *result.Vetted:
		t.vetted(p, outcome)
	case *result.Exported:
		t.exported(p, outcome)
	case *result.Asked:
		t.asked(p, outcome)
	default:
		t.judged(p)
	}
	if p.Verdict() == verdict.Error {
		t.Progress("")
		Say(t.Err, excerpt(p.Err.Error()))
	}
	t.begun, t.ended = false, t.ended+1
}

func (t *Terminal) vetted(p result.Problem, vetted *result.Vetted) {
	lines := vetted.Notes
	if output := p.CompilerOutput(); output != "" {
		lines = strings.Split(excerpt(output), "\n")
	}
	for _, line := range lines {
		t.line("%s", visibleLines(line)[0])
	}
	for _, finding := range vetted.Findings {
		t.line("%s", findingLine(finding))
	}
}

// exported says how an export went; the source itself is not its to print.
func (t *Terminal) exported(p result.Problem, exported *result.Exported) {
	for _, warning := range exported.Warnings {
		t.line("%s %s", t.paint(yellow, "warning:"), Visible(warning))
	}
	t.explain(explanation(p, t.Verbose))
	badge, language := t.problemBadge(p, 0), exported.Language.Name
	passed := units.Plural(exported.Trial.Tally().Passed, "test")
	without := ""
	if exported.Dropped != nil {
		without = " without " + Visible(strings.Join(exported.Dropped, " "))
	}
	switch v := p.Verdict(); {
	case v.Against() && p.Err == nil && !exported.Trial.Failed():
		t.line("%s  %s, so with --strict nothing was exported.", badge,
			units.Plural(len(exported.Trial.Suspects), "suspect"))
	case v == verdict.CE:
		t.line("%s  %s cannot be made into one file that the site will compile%s; nothing was exported.",
			badge, Visible(p.Header.Solution), without)
	case v.Against() && without != "":
		t.line("%s  It fails%s, which the site will not have, so nothing was exported.", badge, without)
	case v.Against() && !exported.Translated:
		t.line("%s  It fails under the site's version of %s, so nothing was exported.", badge, language)
	case v.Against():
		t.line("%s  The %s fails, so nothing was exported. See whether the Go does too: %s",
			badge, language, t.again(p))
	case v == verdict.AC && exported.Trial.Stress != nil && exported.Translated:
		if exported.Trial.Tally().Passed > 0 {
			language += " passes " + passed + ", and"
		}
		t.line("%s  The %s agrees with the Go on %s.", badge, language, units.Plural(exported.Trial.Stress.Cases, "random case"))
	case v == verdict.AC:
		t.line("%s  The %s passes %s%s.", badge, language, passed, without)
	}
	switch trial := exported.Trial; {
	case exported.IsForSite && exported.Translated && p.Err == nil && !p.Verdict().Against():
		t.line("Submit it as %s, which the site takes. For the Go, add --lang go.", exported.Language.Name)
	case trial.Python == "" || p.Verdict().Against():
	case trial.NeedsPyPy:
		t.line("Submit it as PyPy, since it is too slow under CPython.")
	case trial.Python == lang.PyPy || exported.HasChoice:
		t.line("Submit it as %s.", trial.Python.Name())
	}
	t.Progress("")
}
