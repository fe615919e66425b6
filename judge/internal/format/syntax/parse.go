package syntax

import (
	"regexp"
	"slices"
	"strings"
)

const (
	mostLines   = 500
	longestLine = 1000
	deepestLoop = 8
)

var (
	beforeComment = regexp.MustCompile(`^(?:"[^"]*"|'[^' ]+'|[^#])*`)
	quoted        = regexp.MustCompile(`"[^"]*"`)
	factSign      = regexp.MustCompile(`[<>=]|\s(is|are|in|has|have)\s`)
	outputHeading = regexp.MustCompile(`^(?i)output ?:$`)
	matchFact     = regexp.MustCompile(`^(?i)match\s+(\pL.*)`)
)

// An indentedLine is a line of a layout.
type indentedLine struct {
	*Line
	indent int
}

// Parse reads the clean text of the file at path. An unconfirmed line that does not parse is kept as a note.
func Parse(path, text string) (*File, error) {
	file := new(File)
	return file, Catch(func() {
		var input, output []indentedLine
		layout := &input
		lines := file.takeSubtasks(splitLines(path, text))
		for i, line := range lines {
			// An unconfirmed heading is told from a note by the indented layout under it.
			hasBody := i+1 < len(lines) && lines[i+1].indent > line.indent
			switch {
			case outputHeading.MatchString(line.Text) && (!line.Unconfirmed || hasBody):
				if file.Output != nil {
					line.Fail("output: already stands on line %d; keep one of the two", file.Output.Line.Number)
				}
				file.Output, layout = &Output{Line: line.Line}, &output
			case line.Unconfirmed || file.Output != nil && matchFact.MatchString(line.Text),
				factSign.MatchString(normalize(quoted.ReplaceAllString(line.Text, `""`)) + " "):
				file.Facts = append(file.Facts, &Fact{Line: line.Line})
			default:
				*layout = append(*layout, line)
			}
		}
		p := &layoutParser{names: map[string]bool{}}
		file.Input = p.whole(input)
		if file.Output != nil {
			if file.Output.Body = p.whole(output); file.Output.Body == nil {
				file.Output.Line.Fail(
					"output: has nothing under it; write the output's lines there as names, such as: x")
			}
		}
		facts := slices.Clone(file.Facts)
		for _, subtask := range file.Subtasks {
			facts = append(facts, subtask.Facts...)
		}
		for _, fact := range facts {
			err := Catch(func() { fact.Claims = parseFact(fact.Line, p.knows, file.Output != nil) })
			if err != nil && !fact.Line.Unconfirmed && file.Input != nil {
				panic(err)
			}
		}
	})
}

var (
	// A # is one of some listed characters if it follows a comma or a sign, or if a comma follows it.
	listsHash = regexp.MustCompile(`\sin\s(?:.*(?:[^\pL\d\s"'}\])]|\b(?:or|and)))?\s*#|\sin\s.*(?:[^\s"']#|#\s*[,}])`)
	openList  = regexp.MustCompile(`\sin\s.*[^\pL\d\s"'] *,$`)
	anyWord   = regexp.MustCompile(`\pL\pL`)
)

// codeOf returns a line without its comment. In "s in ., #" there is none.
func codeOf(line string) string {
	code := beforeComment.FindString(line)
	rest, hasHash := strings.CutPrefix(line[len(code):], "#")
	rest = beforeComment.FindString(rest)
	all := code + "#" + rest
	if hasHash && listsHash.MatchString(all) && !anyWord.MatchString(strings.Replace(rest, " or ", "", 1)) {
		return all
	}
	return code
}

// splitLines returns the lines that are not blank or comments.
func splitLines(path, text string) (lines []indentedLine) {
	for i, raw := range strings.Split(text, "\n") {
		code := codeOf(raw)
		line := &Line{Path: path, Number: i + 1, Comment: strings.TrimSpace(strings.TrimPrefix(raw[len(code):], "#"))}
		line.Text, line.Unconfirmed = strings.CutPrefix(strings.TrimSpace(code), "?")
		if line.Text == "" && !line.Unconfirmed {
			continue
		} else if len(lines) >= mostLines || len(line.Text) > longestLine && !line.Unconfirmed {
			line.Fail("a format has at most %d lines of %d bytes; is this the right file?", mostLines, longestLine)
		}
		if line.Text = strings.TrimSpace(line.Text); !strings.HasPrefix(raw[len(code):], "#") { // a quote was left open
			line.Comment = strings.TrimSpace(raw[len(code):])
		}
		if !line.Unconfirmed && line.Comment != "" && openList.MatchString(line.Text) {
			line.Fail(`# starts a comment here; if it is one of the characters, put them in quotes, as in: s in ".#"`)
		}
		margin := raw[:strings.Index(raw, strings.TrimSpace(code))]
		lines = append(lines, indentedLine{line, len([]rune(strings.ReplaceAll(margin, "\t", "    ")))})
	}
	return lines
}

// ParseFact reads one more fact about the input.
func (f *File) ParseFact(text string) (*Fact, error) {
	names, fact := NamesOf(f.Input), &Fact{Line: &Line{Text: text}}
	err := Catch(func() {
		fact.Claims = parseFact(fact.Line, func(name string) bool { return slices.Contains(names, name) }, false)
	})
	return fact, err
}

// AddNote adds a Note, unless the file has it.
func (f *File) AddNote(text string) {
	note := f.Note(text)
	if !slices.ContainsFunc(f.Facts, func(other *Fact) bool { return other.Line.Text == note.Line.Text }) {
		f.Facts = append(f.Facts, note)
	}
}

// Note returns an unconfirmed line that Parse will not take for a fact about the layout.
func (f *File) Note(text string) *Fact {
	names, note := NamesOf(f.Input), &Fact{Line: &Line{Text: text, Unconfirmed: true}}
	if f.Output != nil {
		names = append(names, NamesOf(f.Output.Body)...)
	}
	isKnown := func(name string) bool { return slices.Contains(names, name) }
	line, read := &Line{Text: strings.TrimSpace(beforeComment.FindString(text))}, new(Fact)
	Catch(func() { read.Claims = parseFact(line, isKnown, true) })
	isUnknown := func(name *Expr) bool { return !isKnown(name.Text) && len(name.Text) > 2 }
	if read.Claims != nil && !slices.ContainsFunc(read.Names(), isUnknown) || outputHeading.MatchString(line.Text) {
		note.Line.Text = "The statement says: " + text
	}
	return note
}
