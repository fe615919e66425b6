package load

import (
	"go/token"
	"regexp"
	"slices"
	"strings"
)

var ignore = regexp.MustCompile(`^// ?vet:ignore\s+([\w,]+)`)

// Silenced returns a test for the lines that have //vet:ignore RULE at their end, or alone above them.
func (p *Package) Silenced(fset *token.FileSet, rule string) func(token.Pos) bool {
	lines := map[token.Position]bool{}
	for _, file := range p.Files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				place, rules := fset.PositionFor(comment.Pos(), false), ignore.FindStringSubmatch(comment.Text)
				if rules == nil || !slices.Contains(strings.Split(rules[1], ","), rule) {
					continue
				}
				lines[token.Position{Filename: place.Filename, Line: place.Line}] = true
				if strings.TrimSpace(string(file.Text[place.Offset-place.Column+1:place.Offset])) == "" {
					lines[token.Position{Filename: place.Filename, Line: place.Line + 1}] = true
				}
			}
		}
	}
	return func(pos token.Pos) bool {
		at := fset.PositionFor(pos, false)
		return lines[token.Position{Filename: at.Filename, Line: at.Line}]
	}
}
