package lex

import (
	"fmt"
	"strings"
	"testing"
)

func TestCommentsAndQuotedTextsAreOneToken(t *testing.T) {
	for _, c := range []struct {
		syntax     *Syntax
		text, want string
	}{
		{C, `a<<=1'000+1e-9//b`, `a|<<=|1'000|+|1e-9|//b`},
		{C, "u8R\"x()\"\n/*)x\";R", "u8R\"x()\"\n/*)x\"|;|R"},
		{C, "// a \\\nb\nc", "// a \\\nb|\n|c"},
		{C, `'"' "\"//" L'a'`, `'"'|"\"//"|L'a'`},
		{C, "don't\nx", "don|'|t|\n|x"},
		{Go, "`a\\` // b \\\nc", "`a\\`|// b \\|\n|c"},
		{Java, "\"\"\"\n\"a\"\n\"\"\"/*/ */", "\"\"\"\n\"a\"\n\"\"\"|/*/ */"},
		{Python, "a//=rb'#'#'\n\"\"\"\n'\"\"\" \\\nf", "a|//=|rb'#'|#'|\n|\"\"\"\n'\"\"\"|f"},
	} {
		var got []string
		for _, token := range c.syntax.Scan(c.text) {
			got = append(got, token.Text)
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%q gives %q", c.text, got)
		}
	}
}

func TestDirectivesAreFoundOnlyAtTheStartOfALineOfCode(t *testing.T) {
	all, endsInCode := Directives("/* a */ # define  A /* b */ (1+\\\n 2)\nauto s = R\"(\n#if\n)\";\n#endif // c\n")
	if got := fmt.Sprint(all, endsInCode); got != "[{0 37 1 define A (1+ 2) false} {58 70 6 endif  true}] false" {
		t.Errorf("got %s", got)
	}
}

func FuzzTokensCoverTheText(f *testing.F) {
	f.Add("#define A R\"(\n)\" /* */ 1'0 \\\n f(`'`, [\"\\")
	f.Fuzz(func(t *testing.T, text string) {
		Directives(text)
		for _, s := range []*Syntax{C, Go, Java, Rust, Python} {
			spaces := strings.NewReplacer(" ", "", "\t", "", "\r", "", "\f", "", "\v", "", "\\", "", "\n", "")
			if blanked := s.Blanked(text); len(blanked) != len(text) || spaces.Replace(blanked) != spaces.Replace(text) {
				t.Errorf("%q becomes %q", text, blanked)
			}
			for i, token := range s.Code(text) {
				if token.Closer < i {
					t.Errorf("%q: token %d closes at %d", text, i, token.Closer)
				}
			}
		}
	})
}
