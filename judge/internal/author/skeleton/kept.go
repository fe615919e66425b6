package skeleton

import (
	"strings"
)

// LinesKept marks the lines of a solution, counted from 1, that are still those of its skeleton.
// The user may well write one such line again, so a line counts only beside a neighbour that it had there.
func LinesKept(skeleton, solution []byte) map[int]bool {
	pairsOf := func(text []byte) (pairs [][2]string) {
		last := ""
		for line := range strings.Lines(string(text)) {
			line = strings.Join(strings.Fields(line), "")
			pairs, last = append(pairs, [2]string{last, line}), line
		}
		return pairs
	}
	ours, theirs, isKept := pairsOf(skeleton), pairsOf(solution), map[int]bool{}
	for i, pair := range theirs {
		// A blank line or a brace shows nothing by itself, but the lines that go on as they did are kept too.
		for at := range ours {
			for n := 0; len(pair[0]) > 1 && len(pair[1]) > 1 && at+n < len(ours) && i+n < len(theirs) &&
				ours[at+n] == theirs[i+n]; n++ {
				isKept[i+n], isKept[i+n+1] = true, true
			}
		}
	}
	return isKept
}
