package lang

import (
	"cmp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
)

// An Entry is where a program starts.
type Entry struct {
	// File is the name that the main file must have, without its extension.
	File string
	// Class has the main method, and starts with its package.
	Class string
	// PackageLine is the line that declares a package, or 0.
	PackageLine int
}

// javaEntry reads the types at the top level. The public one names the file, and is preferred if several have a main.
func javaEntry(text []byte) (e Entry) {
	var namespace, class, public, main, previous string
	depth, isPublic := 0, false
	for _, t := range lex.Java.Code(string(text)) {
		token := t.Text
		switch {
		case token == "{" || token == "(":
			depth++
		case token == "}" || token == ")":
			depth--
		case depth == 1 && previous == "void" && token == "main" &&
			(main == "" || class == public || class == "Main" && main != public):
			main = class
		case depth > 0:
		case token == "public":
			isPublic = true
		case previous == "package" && token != ";":
			namespace, e.PackageLine = namespace+token, lex.LineAt(string(text), t.Start)
			continue
		case slices.Contains([]string{"class", "interface", "enum", "record"}, previous) &&
			t.Kind == lex.Name:
			if class = token; isPublic {
				public, isPublic = cmp.Or(public, token), false
			}
		}
		previous = token
	}
	e.File = cmp.Or(public, main, "Main")
	e.Class = strings.TrimPrefix(namespace+"."+cmp.Or(main, e.File), ".")
	return e
}

// JavaFile returns the name that a source must be compiled under.
func JavaFile(text []byte) string { return javaEntry(text).File + ".java" }

// JavaClass returns the class that has a source's main method.
func JavaClass(text []byte) string { return javaEntry(text).Class }
