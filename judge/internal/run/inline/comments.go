package inline

import (
	"bytes"
	"regexp"

	"example.com/judgekit/judge/internal/base/lex"
)

var notice = regexp.MustCompile(`(?i)licen[cs]e|copyright|SPDX|©|\(c\) *\d|public domain`)

// WithoutComments drops a C or C++ text's comments, and the lines that held nothing else. Licence notices stay whole.
func WithoutComments(text []byte) (kept []byte) {
	all, copied := lex.C.Scan(string(text)), 0
	for i := 0; i < len(all); i++ {
		first := i
		if all[i].Kind != lex.Comment {
			continue
		}
		isAlone := func(i int) bool { return (i == 0 || all[i-1].Kind == lex.LineEnd) && all.At(i+1).Kind == lex.LineEnd }
		for isAlone(i) && all.At(i+2).Kind == lex.Comment && all[i].Text[1] == '/' &&
			isAlone(i+2) { // a notice may have many lines
			i += 2
		}
		if start, end := all[first].Start, all[i].End; notice.Match(text[start:end]) {
			continue
		} else if kept, copied = append(kept, text[copied:start]...), end; isAlone(i) {
			kept, copied = bytes.TrimRight(kept, " \t"), all[i+1].End
		} else {
			kept = append(kept, ' ')
		}
	}
	return append(kept, text[copied:]...)
}
