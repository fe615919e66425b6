package csource

import (
	"embed"
	"regexp"
	"slices"
	"strings"
)

//go:embed runtime/*.h
var runtime embed.FS

var (
	supportName = regexp.MustCompile(`\b(go|GO)_\w\w+`)
	lineComment = regexp.MustCompile(`(?m)^[ \t]*//.*\n| *//.*`)
)

// A kind says what a program needs of the run-time support: a collector, and a stack of its own.
type kind struct{ collects, isDeep bool }

// lacks reports a paragraph that is marked for another kind of program.
func (k kind) lacks(paragraph string) bool {
	return strings.Contains(paragraph, map[bool]string{true: "With no collector:", false: "With a collector:"}[k.collects])
}

// support returns the prelude, and the paragraphs that code needs, in order.
func (k kind) support(code string) (kept []string) {
	var paragraphs []string
	entries, _ := runtime.ReadDir("runtime")
	for _, entry := range entries {
		text, _ := runtime.ReadFile("runtime/" + entry.Name())
		for paragraph := range strings.SplitSeq(string(text), "\n\n") {
			if !k.lacks(paragraph) {
				paragraphs = append(paragraphs, lineComment.ReplaceAllString(strings.TrimSpace(paragraph)+"\n", ""))
			}
		}
	}
	definedIn := map[string]int{}
	for i, paragraph := range slices.Backward(paragraphs) {
		for _, name := range supportName.FindAllString(paragraph, -1) {
			definedIn[name] = i
		}
	}
	used := map[int]bool{}
	use := func(text string) {
		for _, name := range supportName.FindAllString(text, -1) {
			used[definedIn[name]] = name != Start || used[definedIn[name]]
		}
	}
	use(code)
	// A definition uses only earlier ones, so one pass backwards finds them all. The prelude defines no such name.
	for i, paragraph := range slices.Backward(paragraphs) {
		if used[i] || !supportName.MatchString(paragraph) {
			use(paragraph)
			kept = append(kept, paragraph)
		}
	}
	slices.Reverse(kept)
	return kept
}
