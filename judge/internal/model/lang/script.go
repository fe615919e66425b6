package lang

import (
	"regexp"

	"example.com/judgekit/judge/internal/base/lex"
)

// Script is the row of a helper that builds and runs itself, as a Kattis
// validator may: its folder has a script named build, one named run, or both.
var Script = &Language{
	ID: "script", Name: "A script", Extensions: []string{".sh"}, Syntax: lex.Python,
	Tools: []string{"sh"}, Install: "a POSIX shell (Windows: Git for Windows has one)",
	Probe: []string{"-c", ":"},
	Build: []string{"{tool}", "-c",
		`chmod -R u+x . && (test ! -f build || ./build) && chmod u+x run ||` +
			` (echo "{name}.sh: it failed, or left no file named run"; exit 1)`},
	Run:   []string{"{tool}", "-c", `exec "$0" "$@"`, "{dir}/run"},
	Crash: regexp.MustCompile(`(?m)^Traceback \(most recent call last\)`),
}
