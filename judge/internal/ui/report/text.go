// Package report prints results: for a terminal, as JSON, as JUnit XML and for
// GitHub Actions. Nothing else in the judge prints.
package report

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Visible writes out whatever a terminal would obey or hide.
func Visible(text string) string {
	var shown strings.Builder
	for i, r := range text {
		switch _, width := utf8.DecodeRuneInString(text[i:]); {
		case r == utf8.RuneError && width == 1:
			fmt.Fprintf(&shown, `\x%02x`, text[i])
		case unicode.IsPrint(r):
			shown.WriteRune(r)
		default:
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return shown.String()
}

// visibleLines is Visible for text whose lines and tabs are only layout.
func visibleLines(text string) []string {
	lines := strings.Split(strings.Trim(text, "\r\n"), "\n")
	for i, line := range lines {
		lines[i] = Visible(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    "))
	}
	return lines
}

// dotted shows the spaces that a reader cannot count.
func dotted(line string) string {
	return oddSpaces.ReplaceAllStringFunc(Visible(line), func(spaces string) string {
		return strings.Repeat("·", len(spaces))
	})
}

var oddSpaces = regexp.MustCompile(`^ +| +$| {2,}`)

func clip(text string, width int) string {
	if utf8.RuneCountInString(text) <= width {
		return text
	}
	return string([]rune(text)[:width-1]) + "…"
}

// oneRow and twoRows make a text visible, and cut it to so many rows of the widest screen.
func oneRow(text string) string  { return clip(Visible(text), widest) }
func twoRows(text string) string { return clip(Visible(text), 2*widest) }

// Word is Quote for a command that is only shown.
func Word(text string) string { return Visible(Quote(text)) }

var plainWord = regexp.MustCompile(`^[\pL\pN_./:=@%+,-]+$`)

// Quote makes one word of a shell command.
func Quote(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case os.PathSeparator == '\\':
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// UnderActions reports whether GitHub Actions is reading the output.
func UnderActions() bool { return os.Getenv("GITHUB_ACTIONS") == "true" }

// The runner obeys a line that starts with "::", or holds "##[" anywhere.
var workflowCommand = regexp.MustCompile(`(?m)^(\s*):(:)|(#)#(\[)`)

func defuse(text string) string {
	return workflowCommand.ReplaceAllString(text, `$1$3\$2$4`)
}

// Say prints a message that may hold anyone's text.
func Say(to io.Writer, message string) {
	text := strings.Join(visibleLines(message), "\n") + "\n"
	if UnderActions() {
		text = defuse(text)
	}
	io.WriteString(to, text)
}
