package inline

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
)

// Headers puts the user's headers in place of the lines that include them. onSite
// says which macros the site defines and which it lacks: a header under a
// condition that is false there stays out of the text to paste.
func Headers(path string, search Search, onSite map[string]bool) (*Result, error) {
	result := &Result{}
	for _, mapped := range []bool{true, false} {
		x := &expander{
			search: search, mapped: mapped, result: result, placed: map[string][][]int{}, known: map[string]bool{},
		}
		if !mapped {
			maps.Copy(x.known, onSite)
		}
		if err := x.expand(path, nil, 0); err != nil {
			return result, err
		}
		if result.Text = x.out.Bytes(); mapped {
			result.Mapped = result.Text
		}
	}
	if len(result.Files) == 1 {
		result.Mapped = result.Text
	}
	return result, nil
}

// An expander writes one text. It evaluates no expression, so a header may be
// written more than once; its own guard then keeps the compiler from reading it twice.
type expander struct {
	search Search
	mapped bool
	result *Result
	out    bytes.Buffer
	known  map[string]bool
	// placed lists, for each guarded header, the branches that it was written in.
	placed          map[string][][]int
	branches, reads int
}

// A branch is one arm of a conditional.
type branch struct {
	id          int
	dead, taken bool // surely skipped; this arm or an earlier one is surely read
}

const mostReads = 20_000

var (
	includeOperand = regexp.MustCompile(`^(?:"([^"]+)"|<([^>]+)>)`)
	macroTest      = regexp.MustCompile(`^(?:(ifn?def) (\w+)|(?:if|elif) (!?) ?(?:defined ?\(? ?(\w+) ?\)?|(\w+)))$`)
)

func (x *expander) expand(path string, outer []branch, depth int) error {
	real, _ := filepath.EvalSymlinks(path)
	if x.isPlaced(real, outer) {
		return nil
	}
	x.result.addFile(path)
	text, err := x.search.Read(path)
	if err != nil {
		return err
	}
	all, endsInCode := lex.Directives(string(text))
	guarded, once := hasGuard(all) && !endsInCode, depth > 0 && slices.ContainsFunc(all, isPragmaOnce)
	if x.reads++; guarded || once {
		x.placed[real] = append(x.placed[real], idsOf(outer))
	}
	if once {
		fmt.Fprintf(&x.out, "#ifndef ONCE_%[1]X\n#define ONCE_%[1]X\n", crc32.ChecksumIEEE(text))
		defer x.out.WriteString("#endif\n")
	}
	x.mark(path, 1)
	open, copied := slices.Clone(outer), 0
	for i, d := range all {
		x.out.Write(text[copied:d.Start])
		copied = d.End
		header := ""
		if d.Name == "include" && !slices.ContainsFunc(open, func(b branch) bool { return b.dead }) {
			header = x.find(d.Operand, filepath.Dir(path))
		}
		switch {
		case header != "" && (depth >= deepest || x.reads > mostReads || x.out.Len() > largest):
			return &Error{path, d.Line, "the includes never end; give " + filepath.Base(header) + " a #pragma once"}
		case header != "":
			if err := x.expand(header, open, depth+1); err != nil {
				return err
			}
		case !isPragmaOnce(d) || !once:
			x.out.Write(text[d.Start:d.End])
		}
		if !guarded || i > 0 && i < len(all)-1 {
			open = x.follow(d, open, len(outer))
		}
		// The compiler reads no #line in a branch that it skips, so each branch's end needs one.
		if header != "" || isPragmaOnce(d) || d.Name == "endif" || strings.HasPrefix(d.Name, "el") {
			x.mark(path, d.Line+bytes.Count(text[d.Start:d.End], []byte("\n")))
		}
	}
	x.out.Write(text[copied:])
	return nil
}

var inCString = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "?", `\?`)

func (x *expander) mark(path string, line int) {
	if x.mapped {
		fmt.Fprintf(&x.out, "#line %d \"%s\"\n", line, inCString.Replace(path))
	}
}

func idsOf(branches []branch) (ids []int) {
	for _, b := range branches {
		ids = append(ids, b.id)
	}
	return ids
}

// isPlaced reports whether a guarded header was written in a branch that is still open.
func (x *expander) isPlaced(path string, open []branch) bool {
	ids := idsOf(open)
	return slices.ContainsFunc(x.placed[path], func(earlier []int) bool {
		return len(earlier) <= len(ids) && slices.Equal(earlier, ids[:len(earlier)])
	})
}

// follow returns the branches that are open after a directive. The first few are other files'.
func (x *expander) follow(d lex.Directive, open []branch, inherited int) []branch {
	var before branch
	switch {
	case d.Name == "define" || d.Name == "undef":
		delete(x.known, d.Macro())
		return open
	case strings.HasPrefix(d.Name, "if"):
	case len(open) == inherited || d.Name != "endif" && !strings.HasPrefix(d.Name, "el"):
		return open
	case d.Name == "endif":
		return open[:len(open)-1]
	default:
		before, open = open[len(open)-1], open[:len(open)-1]
	}
	holds, sure := false, false
	if test := macroTest.FindStringSubmatch(d.Name + " " + d.Operand); test != nil {
		holds, sure = x.known[test[2]+test[4]+test[5]]
		sure = sure && (test[5] == "" || !holds) // a macro's value is not known
		holds = holds != (test[1] == "ifndef" || test[3] == "!")
	}
	x.branches++
	return append(open, branch{x.branches, before.taken || sure && !holds, before.taken || sure && holds})
}

// find returns the user's header that an include names, or "".
func (x *expander) find(operand, beside string) string {
	found, dirs := includeOperand.FindStringSubmatch(operand), x.search.Dirs
	if found == nil {
		return ""
	}
	name := found[1] + found[2]
	if !x.mapped && x.search.isOnSite(name) {
		return ""
	} else if filepath.IsAbs(name) {
		dirs = []string{""}
	} else if found[1] != "" {
		dirs = append([]string{beside}, dirs...)
	}
	for _, dir := range dirs {
		if path := filepath.Join(dir, name); isFile(path) {
			return path
		}
	}
	return ""
}
