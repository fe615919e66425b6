package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/search"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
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
	rank        rank
	isCut       bool // to the terminal's width
}

func (d detail) String() string {
	if d.label == "" {
		return d.text
	}
	return fmt.Sprintf("  %-7s %s", d.label, d.text)
}

// labelled gives the first of some lines a label. The later ones give way sooner.
func labelled(r rank, c colour, label string, lines ...string) (details []detail) {
	for i, line := range lines {
		details, label = append(details, detail{c, label, clip(line, 2*widest), max(r, rank(min(i, 2))), false}), " "
	}
	return details
}

// cut marks details whose ends can be spared.
func cut(details []detail) []detail {
	for i := range details {
		details[i].isCut = true
	}
	return details
}

// explain prints details where no screen is to be fitted.
func (t *Terminal) explain(details []detail) {
	p := &page{Terminal: t, width: t.columns()}
	p.addDetails(details)
	p.print(math.MaxInt)
}

func plain(details []detail) string {
	var lines []string
	for _, d := range details {
		lines = append(lines, d.String())
	}
	return strings.Join(lines, "\n")
}

// excerpt keeps the start of a long message.
func excerpt(text string) string {
	lines := strings.Split(text, "\n")
	if len(lines) > compilerLines {
		lines = append(lines[:compilerLines],
			fmt.Sprintf("… and %s", units.Plural(len(lines)-compilerLines, "more line")))
	}
	for i := range lines {
		lines[i] = clip(lines[i], 4*widest)
	}
	return strings.Join(lines, "\n")
}

// explanation returns why a problem failed. Unless it is to be whole, it leaves out what is seldom needed.
func explanation(p result.Problem, isWhole bool) (details []detail) {
	if output := p.CompilerOutput(); output != "" {
		for i, line := range visibleLines(excerpt(output)) {
			details = append(details, detail{text: line, rank: rank(min(i/4, 2))})
		}
	}
	judged := p.Judged()
	if failure := judged.Failure(); failure != nil {
		details = explainRun(*failure, judged.Chosen, isWhole)
	}
	if verified, ok := p.Outcome.(*result.Verified); ok {
		if i := slices.IndexFunc(verified.Checks, func(check result.Check) bool { return check.Diff != nil }); i >= 0 {
			details = explainTest(asTest(verified.Checks[i]))
		}
	}
	if shrunk := judged.Shrunk(); shrunk != nil {
		details = explainShrinking(details, shrunk)
	}
	var findings []detail
	for _, finding := range judged.Findings {
		findings = append(findings, labelled(useful, yellow, "vet", findingLine(finding))...)
	}
	if judged.Failed() {
		return slices.Concat(details, findings, explainProfile(judged.Profile), explainSuspects(judged, isWhole),
			explainPrinted(judged))
	}
	if judged.Profile != nil {
		details = append(details, detail{text: Visible(judged.Profile.Test) + ": where the time goes", rank: useful})
	}
	return slices.Concat(explainPrinted(judged), explainSuspects(judged, isWhole), findings, details,
		explainProfile(judged.Profile))
}

// Reading or writing is worth a hint from this share of the time.
const slowShare = 0.3

func explainProfile(profile *result.Profile) (details []detail) {
	if profile == nil {
		return nil
	}
	var lines []string
	for _, line := range profile.Lines {
		lines = append(lines,
			oneRow(fmt.Sprintf("%3.0f%%  %s  %s", 100*line.Share, line.Where, line.Source)))
	}
	details = cut(labelled(useful, "", "time", lines...))
	reading, writing := "a bufio.Scanner, and strconv.Atoi on its words", "a bufio.Writer"
	if profile.Language == lang.Java {
		reading, writing = "a BufferedReader and a StreamTokenizer in place of Scanner", "a PrintWriter"
	}
	if profile.Reading >= slowShare {
		details = append(details, labelled(important, yellow, "hint",
			fmt.Sprintf("%.0f%% of the time goes to reading; use %s", 100*profile.Reading, reading))...)
	}
	if profile.Writing >= slowShare {
		details = append(details, labelled(important, yellow, "hint",
			fmt.Sprintf("%.0f%% of the time goes to writing; use %s, and flush it once", 100*profile.Writing, writing))...)
	}
	return details
}

func sourceLine(source string) []detail {
	if source == "" {
		return nil
	}
	return cut(labelled(important, "", "source", Visible(source)))
}

// explainSuspects shows first, and in full, the one that is likeliest to be a failure.
// The others get their headings and their paths, and no doubt is given twice.
func explainSuspects(judged *result.Judged, isWhole bool) (details []detail) {
	order := func(s *result.Failure) units.Size {
		switch {
		case s == judged.Finding():
			return -1
		case s.Evidence != nil:
			return s.Evidence.InputSize
		case s.Source != "": // a compiler's warning says less than a run
			return math.MaxInt64
		}
		return 0
	}
	said := map[string]bool{}
	for i, s := range slices.SortedStableFunc(slices.Values(judged.Suspects),
		func(a, b *result.Failure) int { return cmp.Compare(order(a), order(b)) }) {
		for j, d := range explainSuspect(s, isWhole) {
			isLater := (i > 0 || judged.Failed()) && !isWhole
			if isWhy := d.label == "why"; isWhy && said[d.text] ||
				isLater && s.Doubts.AreOfInput() && j > 0 && d.label != "file" && d.label != "hint" {
				continue
			} else if said[d.text] = isWhy; isLater {
				d.rank = min(spare, d.rank+1+rank(min(j, 1)))
			}
			details = append(details, d)
		}
	}
	return details
}

func explainSuspect(s *result.Failure, isWhole bool) []detail {
	heading := "suspect " + strings.ToUpper(string(s.Kind))
	if s.Where != "" {
		heading += " at " + Visible(s.Where)
	}
	var why []detail
	for _, doubt := range s.Doubts {
		// The draft line is the reason only where there is no other.
		if doubt.Kind != verdict.Draft || len(s.Doubts) == 1 || isWhole {
			for _, d := range labelled(rank(min(len(why), 2))+important, yellow, "why", visibleLines(doubt.Why)...) {
				d.isCut = doubt.Line != nil
				why = append(why, d)
			}
		}
	}
	if s.Evidence == nil {
		return slices.Concat([]detail{{colour: yellow, text: heading}}, sourceLine(s.Source), why)
	}
	details := explainRun(s.Test, false, isWhole)
	if details[0].colour = yellow; s.Evidence.Crash == nil { // a crash's line starts with its place, which editors follow
		details[0].text = heading + " on " + details[0].text
	}
	return slices.Concat(details[:1], sourceLine(s.Source), details[1:], why)
}

// findingLine writes a finding as compilers write errors.
func findingLine(f result.Finding) string {
	severity := ""
	if f.Severity != result.Error {
		severity = string(f.Severity) + ": "
	}
	return Visible(fmt.Sprintf("%s:%d:%d: %s%s [%s]", f.Filename, f.Line, f.Column, severity, f.Message, f.Rule))
}

// explainShrinking adds to a failure's details how it was shrunk, and whether its input is now a test.
func explainShrinking(details []detail, failure *result.Failure) []detail {
	if at := slices.IndexFunc(details, func(d detail) bool { return d.label == "file" }); failure.Saved != "" {
		details[at].label = "saved"
	}
	size := func(e search.Size) string { return fmt.Sprintf("%s (%v)", units.Plural(e.Tokens, "token"), e.Bytes) }
	if failure.After.CompareLengths(failure.Before) != 0 {
		details = append(details, labelled(spare, "", "shrunk", "from "+size(failure.Before)+" to "+size(failure.After))...)
	}
	if failure.Method != "" {
		details = append(details, labelled(spare, yellow, "note", Visible(failure.Method))...)
	}
	return details
}

const doubtsShown = 3

func doubtLines(doubts verdict.Doubts) []string {
	lines := visibleLines(doubts[:min(len(doubts), doubtsShown)].String())
	if more := len(doubts) - doubtsShown; more > 0 {
		lines = append(lines, "and "+units.Plural(more, "more line"))
	}
	return lines
}
