package inline

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
)

var (
	pathChange = regexp.MustCompile(
		`(?m)\b(?:sys\.path(?:\.append|\.insert|\.extend|\s*\+?=|\[.*?\]\s*=)|addsitedir)([^;\n]*)`)
	assignment = regexp.MustCompile(`(?m)^[ \t]*(\w+)[ \t]*=([^=\n].*)`)
)

// addedPaths returns the folders that a module adds to sys.path. It follows the usual
// ways to write them: literals, __file__, dirname, parent, and variables that hold these.
func addedPaths(file, text string) (dirs []string) {
	text = lex.Python.Blanked(text, lex.Comment)
	changes := pathChange.FindAllStringSubmatch(text, -1)
	if changes == nil {
		return nil
	}
	known := map[string]string{"__file__": file}
	known["home"], _ = os.UserHomeDir()
	for _, set := range assignment.FindAllStringSubmatch(text, -1) {
		if path := pathOf(set[2], known); path != "" {
			known[set[1]] = path
		}
	}
	for _, change := range changes {
		if dir := pathOf(change[1], known); filepath.IsAbs(dir) {
			dirs = append(dirs, dir)
		} else if dir != "" {
			dirs = append(dirs, filepath.Join(filepath.Dir(file), dir))
		}
	}
	return dirs
}

// pathOf evaluates an expression from left to right, or returns "".
func pathOf(expression string, known map[string]string) (path string) {
	up := 0 // calls of dirname that wait for their argument
	tokens := lex.Python.Code(expression)
	for i, t := range tokens {
		switch part := t.Text; {
		case part == "dirname":
			up++
		case part == "parent" || part == "pardir":
			path = filepath.Join(path, "..")
		case part == "parents":
			k, _ := strconv.Atoi(tokens.At(i + 2).Text)
			path = filepath.Join(path, strings.Repeat("../", min(k, deepest)+1))
		case t.Kind == lex.Quoted:
			if part = strings.Trim(strings.TrimLeft(part, "rR"), `"'`); strings.HasPrefix(part, "~/") {
				path, part = known["home"], part[2:]
			}
			path = filepath.Join(path, part)
		case known[part] != "":
			path, up = filepath.Join(path, known[part], strings.Repeat("../", up)), 0
		}
	}
	return path
}
