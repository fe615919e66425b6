package ask

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/model/compare"
)

// laidOut gives a typed answer its line breaks: the format's, or the typed ones, or else those
// of the stored answers. It reports false if they count, and nothing tells where they go.
func (t talk) laidOut(typed string) (answer string, ok bool) {
	tokens, rule, known := strings.Fields(typed), t.Referee.Problem.Rules.Compare, t.question.Output
	var stored []widths
	for _, test := range t.Referee.Problem.Tests {
		if len(test.Answers) > 0 && test.Size() <= driver.LargestEdited {
			text, _ := textfile.Read(test.Answers[0])
			stored, known = append(stored, widthsOf(string(text))), known+"\n"+string(text)
		}
	}
	var marked string
	if slices.Contains(strings.Fields(known), "/") { // a slash may then be a part of the answer, as in 9 / 4
		marked = cmp.Or(cutLike(tokens, known), typed)
	} else {
		marked = typedBreak.ReplaceAllString(" "+typed+" ", "\n")
	}
	tokens = strings.Fields(marked)
	if answer, ok = t.Inputs.LaidOut(blob.Text(t.question.Input), tokens, rule); ok {
		return answer, true
	} else if strings.Contains(marked, "\n") {
		return strings.Trim(marked, " \n") + "\n", true
	}
	lines, ok := likeliest(len(tokens), stored, widthsOf(t.question.Output))
	for _, n := range lines {
		answer, tokens = answer+strings.Join(tokens[:n], " ")+"\n", tokens[n:]
	}
	return answer, ok || rule.Mode == compare.Tokens || rule.Mode == compare.Float
}

// kindOf tells apart a slash, a word and a number.
func kindOf(token string) [2]bool {
	return [2]bool{token == "/", strings.ContainsFunc(token, unicode.IsLetter)}
}

// cutLike turns some slashes into line breaks, and keeps those that stand where a line of a stored answer has one. It
// returns "" if no such cut exists.
func cutLike(tokens []string, known string) (cut string) {
	for n := len(tokens); n > 0; n-- {
		if n < len(tokens) && tokens[n] != "/" || !slices.ContainsFunc(strings.Split(known, "\n"), func(line string) bool {
			return slices.EqualFunc(strings.Fields(line), tokens[:n],
				func(a, b string) bool { return kindOf(a) == kindOf(b) })
		}) {
			continue
		} else if n+1 < len(tokens) {
			cut = cutLike(tokens[n+1:], known)
		}
		if n+1 >= len(tokens) || cut != "" {
			return strings.Join(tokens[:n], " ") + "\n" + cut
		}
	}
	return ""
}

var typedBreak = regexp.MustCompile(` +/ +`)

// widths counts the tokens on each line of a text.
type widths []int

func widthsOf(text string) (w widths) {
	for line := range strings.Lines(strings.TrimRight(text, " \n")) {
		w = append(w, len(strings.Fields(line)))
	}
	return w
}

func (w widths) total() (n int) {
	for _, width := range w {
		n += width
	}
	return n
}

// A pattern is a first line of some width, and then lines of another. A width of 0 takes all that is left.
type pattern struct{ first, rest int }

// cut returns nil if so many tokens do not fill their lines.
func (p pattern) cut(tokens int) (w widths) {
	for width := p.first; tokens > 0; width = p.rest {
		w = append(w, cmp.Or(width, tokens))
		if tokens -= w[len(w)-1]; tokens < 0 {
			return nil
		}
	}
	return w
}

// likeliest cuts some tokens into lines by a pattern that every stored answer has. Where
// there are several, or none, the program's own lines decide. If they cannot, it reports false.
func likeliest(tokens int, stored []widths, printed widths) (widths, bool) {
	var fitting []widths
	for first := range mostTokens {
		for rest := range mostTokens {
			p := pattern{first, rest}
			isBroken := slices.ContainsFunc(stored, func(w widths) bool { return !slices.Equal(p.cut(w.total()), w) })
			if w := p.cut(tokens); w != nil && !isBroken && !slices.ContainsFunc(fitting, w.equal) {
				fitting = append(fitting, w)
			}
		}
	}
	switch {
	case len(fitting) == 1:
		return fitting[0], true
	case printed.total() == tokens && (fitting == nil || slices.ContainsFunc(fitting, printed.equal)):
		return printed, true
	}
	return widths{tokens}, tokens == 1
}

func (w widths) equal(other widths) bool { return slices.Equal(w, other) }
