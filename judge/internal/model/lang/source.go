package lang

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/base/textfile"
)

// A Source is a program as its author wrote it.
type Source struct {
	Path     string
	Language *Language
	// Beside lists the files that are built with it. A solution has only those that its problem includes.
	Beside []string
	// Data lists the other files that it may need, by slash-separated paths from its folder.
	Data []string
}

// A CompileError is the source's fault.
type CompileError struct {
	Path, Output string
	Files        []string // that the source is made of, as far as is known
}

func (e *CompileError) Error() string { return e.Path + " does not compile:\n" + e.Output }

// Relative shortens the paths in a message that lie below the current folder.
func Relative(message string) string {
	if here, err := os.Getwd(); err == nil && filepath.Dir(here) != here {
		// On Windows, Go and GCC write paths with forward slashes.
		return strings.NewReplacer(here+string(filepath.Separator), "", filepath.ToSlash(here)+"/", "").Replace(message)
	}
	return message
}

// Files maps slash-separated names to content.
type Files map[string][]byte

// Write puts the files in a folder.
func (files Files) Write(dir string) error {
	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// Unwritten stands in quotes in the one line of a skeleton that the user is to replace.
const Unwritten = "not written yet"

// A Place is a line of a file, with what a tool says of it.
type Place struct {
	File    string
	Line    int
	Message string
}

func (p Place) String() string { return fmt.Sprint(p.File, ":", p.Line) }

// LinesIn lists the lines of a file that a message names as path:line.
func LinesIn(message, path string) (lines []int) {
	place := regexp.MustCompile(regexp.QuoteMeta(strings.ToValidUTF8(path, "")) + `:(\d+)`)
	for _, found := range place.FindAllStringSubmatch(message, -1) {
		line, _ := strconv.Atoi(found[1])
		lines = append(lines, line)
	}
	return lines
}

var (
	placeInMessage = regexp.MustCompile(
		`(?m)^(?:(error.*)\n *--> | *)(\S.*?):(\d+)(?::\d+)?(?::(?: (.*?))?)?(?: \(-lang was.*)?$`)
	leadsToError = regexp.MustCompile(`^(warning|note|  +required|  +in )`)
)

// FirstError finds it in a compiler's output. It passes over warnings, and the lines that say how a header was reached.
func (e *CompileError) FirstError() (Place, bool) {
	for _, found := range placeInMessage.FindAllStringSubmatch(e.Output, -1) {
		line, _ := strconv.Atoi(found[3])
		if !leadsToError.MatchString(found[4]) && !strings.Contains(found[2], "from ") &&
			!strings.HasPrefix(found[2], "-->") {
			return Place{found[2], line, found[1] + found[4]}, true
		}
	}
	return Place{}, false
}

// PlaceAt reads one such as "main.go:17". With no line, it is the zero Place.
func PlaceAt(where string) (p Place) {
	colon := strings.LastIndexByte(where, ':')
	if line, err := strconv.Atoi(where[colon+1:]); colon >= 0 && err == nil {
		p.File, p.Line = where[:colon], line
	}
	return p
}

// SourceAt returns the line at a place such as "main.go:17", or "".
func SourceAt(where string) string {
	place := PlaceAt(where)
	text, _ := textfile.Read(place.File)
	if lines := strings.Split(string(text), "\n"); place.Line >= 1 && place.Line <= len(lines) {
		return strings.Join(strings.Fields(lines[place.Line-1]), " ")
	}
	return ""
}
