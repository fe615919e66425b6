package inline

import (
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
)

func isPragmaOnce(d lex.Directive) bool { return d.Name == "pragma" && d.Operand == "once" }

// hasGuard reports whether #ifndef X, #define X and #endif enclose all the other directives, and the code before them.
func hasGuard(all []lex.Directive) bool {
	if len(all) < 3 || all[0].FollowsCode || all[1].Name != "define" {
		return false
	}
	test := macroTest.FindStringSubmatch(all[0].Name + " " + all[0].Operand)
	if test == nil || test[1] != "ifndef" && test[3] != "!" || test[2]+test[4] != all[1].Macro() {
		return false
	}
	depth := 0
	for i, d := range all {
		if strings.HasPrefix(d.Name, "if") {
			depth++
		} else if d.Name == "endif" {
			depth--
		}
		if (depth == 0) != (i == len(all)-1) || depth == 1 && strings.HasPrefix(d.Name, "el") {
			return false
		}
	}
	return true
}
