package toolchain

import (
	_ "embed"
	"slices"

	"example.com/judgekit/judge/internal/base/lex"
)

// A Precompiled is a header that is slow enough to be compiled once and kept.
type Precompiled struct {
	// Text includes it.
	Text string
	// Build compiles {sources} to {exe}. Use is followed by the path of Text's
	// file, beside which the compiler finds the result, named with Suffix.
	Build  []string
	Use    []string
	Suffix string
}

var wholeLibrary = &Precompiled{
	Text:   "#include <bits/stdc++.h>\n",
	Build:  []string{"{tool}", "{flags}", "-c", "-x", "c++-header", "-o", "{exe}", "{sources}"},
	Use:    []string{"-Winvalid-pch", "-include"},
	Suffix: ".gch",
}

// Serves reports whether a source starts with the header, so that nothing of
// the author's, such as a #define or a #pragma, can change what it means.
func (p *Precompiled) Serves(text []byte, flags []string) bool {
	if p == nil || slices.Contains(flags, "-include") || slices.Contains(flags, "-imacros") {
		return false
	}
	all, _ := lex.Directives(string(text))
	first := slices.IndexFunc(all, func(d lex.Directive) bool { return d.Name != "line" || d.FollowsCode })
	return first >= 0 && all[first].IncludesAll() && !all[first].FollowsCode
}

//go:embed headers/stdc++.h
var wholeLibraryStandIn []byte
