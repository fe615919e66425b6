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
	lineComment = regexp.MustCompile(`//.*`)
)

// support returns the prelude, and the definitions that code needs, in order.
func support(code string) string {
	prelude, _ := runtime.ReadFile("runtime/prelude.h")
	paragraphs := []string{lineComment.ReplaceAllString(string(prelude), "")}
	entries, _ := runtime.ReadDir("runtime")
	for _, entry := range entries {
		if text, _ := runtime.ReadFile("runtime/" + entry.Name()); entry.Name() != "prelude.h" {
			for paragraph := range strings.SplitSeq(string(text), "\n\n") {
				paragraphs = append(paragraphs, lineComment.ReplaceAllString(paragraph, ""))
			}
		}
	}
	definedIn := map[string]int{}
	for i, paragraph := range slices.Backward(paragraphs) {
		for _, name := range supportName.FindAllString(paragraph, -1) {
			definedIn[name] = i
		}
	}
	used := map[int]bool{0: true}
	use := func(text string) {
		for _, name := range supportName.FindAllString(text, -1) {
			used[definedIn[name]] = true
		}
	}
	use(code)
	// A definition uses only earlier ones, so one pass backwards finds them all.
	var kept []string
	for i, paragraph := range slices.Backward(paragraphs) {
		if used[i] {
			use(paragraph)
			kept = append(kept, paragraph)
		}
	}
	slices.Reverse(kept)
	return strings.Join(kept, "\n") + "\n"
}
