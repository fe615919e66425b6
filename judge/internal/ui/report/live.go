package report

import (
	"bytes"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/ui/screen"
)

// Live shows what a solution prints, as it comes. On a terminal that stays text;
// a pipe or a file gets the bytes themselves.
type Live struct {
	Stdout, Stderr io.Writer

	out, err *stream
	speaker  string
}

// NewLive writes to two files, which may be one terminal.
func NewLive(stdout, stderr *os.File) *Live {
	l := &Live{out: newStream(stdout), err: newStream(stderr)}
	l.Stdout, l.Stderr = l.out, l.err
	return l
}

// Said shows a piece of a conversation, with its speaker at the start of each line.
func (l *Live) Said(bySolution bool, text []byte) {
	speaker := "judge  "
	if bySolution {
		speaker = "you    "
	}
	if speaker != l.speaker {
		l.out.endLine()
	}
	l.speaker = speaker
	for line := range bytes.Lines(text) {
		if !l.out.inLine {
			io.WriteString(l.out, speaker)
		}
		l.out.Write(line)
	}
}

// Close leaves the next message a line of its own.
func (l *Live) Close() {
	if l.out.onTerminal {
		l.out.endLine()
	}
	l.err.endLine()
}

type stream struct {
	file               *os.File
	onTerminal, inLine bool
	held               []byte // the start of a character
}

func newStream(file *os.File) *stream {
	_, onTerminal := screen.Columns(file)
	return &stream{file: file, onTerminal: onTerminal}
}

func (s *stream) endLine() {
	if s.inLine {
		io.WriteString(s, "\n")
	}
}

var notLayout = regexp.MustCompile(`[^\t\n -~]+\n?`)

func (s *stream) Write(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	text := p
	if s.inLine = p[len(p)-1] != '\n'; s.onTerminal {
		text, s.held = append(s.held, p...), nil
		for i := max(0, len(text)-utf8.UTFMax+1); i < len(text) && s.held == nil; i++ {
			if !utf8.FullRune(text[i:]) {
				text, s.held = text[:i], bytes.Clone(text[i:])
			}
		}
		text = notLayout.ReplaceAllFunc(text, func(odd []byte) []byte {
			if line, ended := bytes.CutSuffix(odd, []byte("\n")); ended {
				return []byte(Visible(strings.TrimSuffix(string(line), "\r")) + "\n")
			}
			return []byte(Visible(string(odd)))
		})
	}
	if UnderActions() {
		text = []byte(defuse(string(text)))
	}
	_, err := s.file.Write(text)
	return len(p), err
}

// ran closes judge run.
func (t *Terminal) ran(p result.Problem, ran *result.Ran) {
	test := ran.Test
	if p.Err != nil {
		if t.explain(explanation(p, true)); p.Verdict() == verdict.CE {
			t.line("%s  %s", t.badge(verdict.CE, 0), summary(p))
		}
		return
	}
	badge, remarks := t.badge(test.Verdict, 0), test.Warnings
	if test.Verdict == verdict.Unchecked {
		badge = t.checkBadge(true, 0)
	} else if test.Verdict.Against() {
		remarks = visibleLines(test.Reason)[:1]
		for _, d := range explainTest(test)[1:] {
			t.line("%s", t.paint(yellow, d.String()))
		}
	}
	if remarks = append(remarks, ran.Notes...); ran.Python == lang.PyPy {
		remarks = append(remarks, "under PyPy")
	}
	t.line("%s  %s  %s KB  %s", badge, units.Duration(test.CPU),
		units.Count(test.Memory.KB()), clip(strings.Join(remarks, "; "), 2*widest))
}
