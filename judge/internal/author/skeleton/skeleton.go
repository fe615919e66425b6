// Package skeleton writes the programs that a user starts from, with the code that
// reads a format's input. One walk over the format serves every language.
package skeleton

import (
	"bytes"
	"errors"
	"fmt"
	goformat "go/format"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/model/problem"
)

// A Role is what a program is for.
type Role string

const (
	Solution   Role = "solution" // as brute/ and reference/ are too
	Checker    Role = "checker"
	Interactor Role = "interactor"
	Generator  Role = "generator"
)

// A Request says what to write.
type Request struct {
	Role Role
	// Helper names the folder, if it is one. A brute force and a validator are solutions that can refuse an input.
	Helper problem.Role
	// Format is nil if none is known. An interactive problem's solution has none, since it never sees the test.
	Format *format.Format
	// InputFile and OutputFile are "" for the standard streams.
	InputFile, OutputFile string
	IsInteractive         bool
	// IsKattis and IgnoresCase concern a checker or an interactor.
	IsKattis, IgnoresCase bool
}

// A Shortfall says why a part of the format has no reading code.
type Shortfall struct{ Reason string }

func (s *Shortfall) Error() string { return s.Reason }

// Write returns a whole program. If the error is a *Shortfall, the program is still usable, but reads less.
func (d *Dialect) Write(r Request) ([]byte, error) {
	w, err := d.walk(r, nil)
	var text []byte
	switch {
	case r.Role == Generator:
		text = []byte(tidy(w.piece(d.Name+" gen", w)) + "\n")
	case d == Go && w.IsPlain():
		text = append(plainGo(r), tidy(w.Refusal())...)
	default:
		text = []byte(tidy(w.piece("file", w)) + "\n")
	}
	if formatted, err := goformat.Source(text); d == Go && err == nil {
		text = formatted
	}
	return text, err
}

// plainGo returns the Go skeleton that has every helper, since nothing is known of the input.
func plainGo(r Request) []byte {
	text, _ := files.ReadFile("plain/main.go")
	const after = "\tsource, sink := os.Stdin, os.Stdout\n"
	lines := after
	if r.InputFile != "" {
		lines += fmt.Sprintf("\tsource, _ = os.Open(%q)\n", r.InputFile)
	}
	if r.OutputFile != "" {
		lines += fmt.Sprintf("\tsink, _ = os.Create(%q)\n", r.OutputFile)
	}
	return bytes.Replace(text, []byte(after), []byte(lines), 1)
}

var placeInTemplate = regexp.MustCompile(`(?m)^([ \t]*)(?://|#|/\*).*judgekit:read.*\n?`)

// Fill puts the reading code into a user's template, in place of the comment that holds judgekit:read.
func (d *Dialect) Fill(template []byte, r Request) ([]byte, error) {
	at := placeInTemplate.FindSubmatchIndex(template)
	if at == nil || r.Format == nil {
		return template, nil
	}
	w, err := d.walk(r, template)
	if w.Format == nil {
		return template, err
	}
	indent, start := string(template[at[2]:at[3]]), 0
	if d.header != nil {
		start = slices.Max(append(d.header.FindIndex(template[:at[0]]), 0))
	}
	code := tidy(w.piece("inserted", w))
	if strings.HasPrefix(indent, "\t") {
		code = leadingSpaces.ReplaceAllStringFunc(code, func(spaces string) string {
			return strings.Repeat("\t", len(spaces)/4)
		})
	}
	part := func(name string) []byte {
		if text := tidy(w.piece(name, w)); text != "" {
			return []byte(text + "\n")
		}
		return nil
	}
	text := slices.Concat(template[:start], part("before"), template[start:at[0]],
		[]byte(indented(indent, code)+"\n"), template[at[1]:], part("after"))
	if formatted, err := goformat.Source(text); d == Go && err == nil {
		text = formatted
	}
	return text, err
}

var (
	leadingSpaces = regexp.MustCompile(`(?m)^ +`)
	lineStart     = regexp.MustCompile(`(?m)^(.)`)
	blankLine     = regexp.MustCompile(`(?m)^[ \t]*~$`)
)

func indented(indent, text string) string { return lineStart.ReplaceAllString(text, indent+"$1") }

// tidy turns each line that is only a ~ into a blank one. The templates' own blank lines are dropped.
func tidy(text string) string { return blankLine.ReplaceAllString(text, "") }

// walk reads as much of the format as can be written. A checker may have its input read, and not its output.
func (d *Dialect) walk(r Request, template []byte) (w *walker, first error) {
	for {
		w = newWalker(d, r, template, r.Role != Solution || d.quick == nil)
		err := w.run()
		if err == nil && !w.ByLines && slices.ContainsFunc(w.used, d.lacks) {
			w = newWalker(d, r, template, true)
			err = w.run()
		}
		if _, falls := errors.AsType[*Shortfall](err); !falls || r.Format == nil {
			return w, errors.Join(first, err)
		}
		if first = err; r.Role == Checker && r.Format.Output != nil {
			without := *r.Format
			without.Output, r.Format = nil, &without
		} else {
			r.Format = nil
		}
	}
}

func (d *Dialect) lacks(h helper) bool {
	return !slices.Contains(d.quick, h) && !slices.Contains([]helper{writesInt, writesReal, writesWord}, h)
}
