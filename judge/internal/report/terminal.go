package report

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"example.com/judgekit/judge/internal/proc"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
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
	// Verifying words the results as checks of the tests, not of the solution.
	Verifying bool
	// ProgressOnly leaves the results to another reporter.
	ProgressOnly bool

	progressShown bool
	begun         bool
	nameWidth     int
	rows, trouble int
	unlisted      map[verdict.Verdict]int
	problems      []result.Problem
}

type colour string

const (
	red    colour = "1;31"
	green  colour = "1;32"
	yellow colour = "33"
	faint  colour = "2"
)

func interactive(file *os.File) (columns int, ok bool) {
	columns, ok = proc.Terminal(file)
	return columns, ok && os.Getenv("TERM") != "dumb"
}

func (t *Terminal) paint(c colour, text string) string {
	if _, ok := interactive(t.Out); !ok || os.Getenv("NO_COLOR") != "" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

func (t *Terminal) badge(v verdict.Verdict, width int) string {
	c, label := red, string(v)
	switch {
	case t.Verifying && v == verdict.AC:
		c, label = green, "ok"
	case t.Verifying && v == verdict.WA:
		label = "BAD"
	case v == verdict.AC:
		c = green
	case v == verdict.Unchecked && width > 0:
		c, label = yellow, "?"
	case v == verdict.Unchecked:
		c = yellow
	}
	return t.paint(c, fmt.Sprintf("%-*s", width, label))
}

// line prints text that is already safe for a terminal.
func (t *Terminal) line(format string, values ...any) {
	if t.Progress(""); t.ProgressOnly {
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
		if t.progressShown = status != ""; t.progressShown {
			status = clip("  "+status+"…", max(columns, 20)-1)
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

func (t *Terminal) Begin(header result.Header) {
	if len(t.problems) > 0 {
		t.line("")
	}
	t.begun, t.rows, t.trouble, t.unlisted, t.nameWidth = true, 0, 0, map[verdict.Verdict]int{}, len("stress")
	for _, name := range header.Names {
		t.nameWidth = min(32, max(t.nameWidth, utf8.RuneCountInString(Visible(name))))
	}
	if header.Site == "" || t.Verifying {
		t.line("%s", Visible(header.Dir))
		return
	}
	stated := ""
	if memory := header.Stated.Memory; memory != 0 && memory != header.Limits.Memory {
		stated = " (stated: " + strings.ReplaceAll(memory.String(), ",", "") + ")"
	}
	t.line("%s  %s  %s  %v%s", Visible(header.Dir), header.Site, units.Duration(header.Limits.CPU), header.Limits.Memory, stated)
}

func (t *Terminal) Test(test result.Test) {
	troubled := test.Verdict != verdict.AC || len(test.Warnings) > 0
	if t.rows++; t.rows > rowsListed && (!troubled || t.trouble >= troubleShown) && !(t.Verifying && (troubled || strings.HasPrefix(test.Name, "wrong/"))) {
		t.unlisted[test.Verdict]++
		t.Progress(units.Plural(t.rows, "test"))
		return
	}
	if troubled {
		t.trouble++
	}
	remark := t.paint(yellow, Visible(strings.Join(test.Warnings, "; ")))
	if len(test.Warnings) == 0 {
		remark = ""
	}
	if test.Verdict == verdict.Unchecked {
		remark = strings.TrimSpace(t.paint(yellow, "not checked: "+test.Reason) + " " + remark)
	}
	if t.Verifying {
		t.row(test.Verdict, test.Name, clip(Visible(test.Reason), 160))
	} else {
		t.row(test.Verdict, test.Name, fmt.Sprintf("%7s  %7s KB  %s", units.Duration(test.CPU), units.Count(test.Memory.KB()), remark))
	}
}

func (t *Terminal) row(v verdict.Verdict, name, rest string) {
	t.line("  %s %-*s  %s", t.badge(v, 3), t.nameWidth, Visible(name), rest)
}

func (t *Terminal) End(p result.Problem) {
	defer func() { t.begun, t.problems = false, append(t.problems, p) }()
	if !t.begun && p.Err == nil {
		t.Begin(p.Header)
	}
	if t.begun {
		t.endRows(p)
	}
	for _, warning := range p.Warnings {
		t.line("  %s %s", t.paint(yellow, "warning:"), Visible(warning))
	}
	for _, note := range p.Notes {
		t.line("  note: %s", Visible(note))
	}
	if p.Err != nil {
		t.Progress("")
		Say(t.Err, excerpt(p.Err.Error()))
		return
	}
	t.explain(p)
	t.line("%s  %s", t.badge(p.Verdict, 0), t.closing(p))
}

func (t *Terminal) endRows(p result.Problem) {
	var unlisted []string
	for _, v := range verdict.All {
		if n := t.unlisted[v]; n > 0 {
			unlisted = append(unlisted, units.Count(n)+" "+t.badge(v, 0))
		}
	}
	if len(unlisted) > 0 {
		t.line("  and %s; --json lists all", strings.Join(unlisted, ", "))
	}
	if s := p.Stress; s != nil {
		if s.Failure == nil {
			t.row(verdict.AC, "stress", fmt.Sprintf("%s against %s/ in %s", units.Plural(s.Cases, "case"), s.Against, units.Duration(s.Elapsed)))
		} else {
			t.row(s.Failure.Verdict, "stress", fmt.Sprintf("seed %d, after %s", s.Failure.Seed, units.Plural(s.Cases, "case")))
		}
		for _, note := range s.Notes {
			t.line("  %s %s", t.paint(yellow, "warning:"), Visible(note))
		}
	}
	for _, subtask := range p.Subtasks {
		t.line("  subtask %s: %g of %g", Visible(subtask.Name), subtask.Score, subtask.Points)
	}
}

func (t *Terminal) closing(p result.Problem) string {
	dir := Visible(Quote(p.Dir))
	if p.NamedAsFile {
		dir = Visible(Quote(p.Solution))
	}
	if strings.HasPrefix(dir, "-") {
		dir = "./" + dir
	}
	summary := Summary(p)
	switch shown := p.Shown(); {
	case t.Verifying:
		failed := p.Count(verdict.Verdict.Against)
		return fmt.Sprintf("%d of %s hold.", len(p.Tests)-failed, units.Plural(len(p.Tests), "check"))
	case shown != nil && (p.Stress == nil || p.Stress.Failure.Saved != ""):
		return fmt.Sprintf("%s  Again: %s %s%s --only %s", summary, t.Command, dir, t.Flags, Visible(Quote(shown.Name)))
	case p.ExportTo != "":
		return fmt.Sprintf("%s  %s takes no Go: %s export --lang %s %s", summary, p.Site, t.Command, p.ExportTo, dir)
	case p.Verdict == verdict.AC && len(p.Tests) == 0 && p.Stress != nil:
		return fmt.Sprintf("%s  More: %s stress %s%s --seed %d", summary, t.Command, dir, t.Flags, p.Stress.NextSeed)
	}
	return summary
}

// Summary says in a sentence or two how a problem went.
func Summary(p result.Problem) string {
	var text string
	switch failed, passed := p.Count(verdict.Verdict.Against), p.Count(verdict.AC.Is); {
	case p.Err != nil:
		text, _, _ = strings.Cut(p.Err.Error(), "\n")
		return Visible(text)
	case p.Verdict == verdict.CE:
		return Visible(p.Solution) + " does not compile."
	case failed > 0:
		text = fmt.Sprintf("%s of %s failed", units.Count(failed), units.Count(len(p.Tests)))
	case p.Stress != nil && p.Stress.Failure != nil:
		text = "A random case failed"
	case p.Stress != nil && len(p.Tests) == 0:
		text = units.Plural(p.Stress.Cases, "random case") + " passed"
	default:
		text = units.Plural(passed, "test") + " passed"
	}
	if unchecked := p.Count(verdict.Unchecked.Is); unchecked > 0 {
		text += fmt.Sprintf(", %s not checked", units.Count(unchecked))
	}
	if flagged := p.Flagged(); flagged > 0 {
		text += ", " + units.Count(flagged) + " with a warning"
	}
	if won, possible := p.Score(); len(p.Subtasks) > 0 {
		text += fmt.Sprintf("; score %g of %g", won, possible)
	}
	return text + "."
}

// Close sums up a run of several problems.
func (t *Terminal) Close() error {
	t.Progress("")
	if len(t.problems) < 2 {
		return nil
	}
	t.line("")
	good, worst := 0, verdict.AC
	for _, p := range t.problems {
		if p.Verdict == verdict.AC {
			good++
			continue
		}
		if t.line("  %s %s", t.badge(p.Verdict, 3), Visible(p.Dir)); worst == verdict.AC || worst == verdict.Unchecked || p.Verdict == verdict.Error {
			worst = p.Verdict
		}
	}
	t.line("%s  %d of %d problems passed.", t.badge(worst, 0), good, len(t.problems))
	return nil
}

// Exported says how an export went; the source itself is not its to print.
func (t *Terminal) Exported(p result.Problem, language string) {
	for _, warning := range p.Warnings {
		t.line("%s %s", t.paint(yellow, "warning:"), Visible(warning))
	}
	t.Progress("")
	t.explain(p)
	switch {
	case p.Err != nil:
		Say(t.Err, excerpt(p.Err.Error()))
	case p.Verdict == verdict.CE:
		t.line("%s  %s cannot be made into one file that compiles; nothing was exported.", t.badge(p.Verdict, 0), Visible(p.Solution))
	case p.Verdict.Against():
		t.line("%s  The %s fails, so nothing was exported. See whether the Go does too: %s %s%s", t.badge(p.Verdict, 0), language, t.Command, Visible(Quote(p.Dir)), t.Flags)
	case p.Verdict == verdict.AC && p.Stress != nil:
		t.line("%s  The %s passes %s, and agrees with the Go on %s.", t.badge(p.Verdict, 0), language, units.Plural(p.Count(verdict.AC.Is), "test"), units.Plural(p.Stress.Cases, "random case"))
	case p.Verdict == verdict.AC && len(p.Tests) > 0:
		t.line("%s  The %s passes %s.", t.badge(p.Verdict, 0), language, units.Plural(p.Count(verdict.AC.Is), "test"))
	}
}
