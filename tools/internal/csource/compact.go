package csource

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var cToken = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|//.*|/\*.*?\*/|\.?\d[\w.]*|\w+|\s+|.`)

func tokens(text string) []string { return cToken.FindAllString(text, -1) }

func counted(text string) map[string]int {
	counts := map[string]int{}
	for _, token := range tokens(text) {
		counts[token]++
	}
	return counts
}

// A packer shortens what the author did not write, since sites refuse large
// sources and nobody need read that part.
type packer struct {
	short   map[string]string
	aliases string // macros for long words that must keep their names
	aliased map[string]string
}

var (
	// untouched are no names, or are read where no alias would be looked through.
	untouched = regexp.MustCompile(`^(\d|\W|define|include|if(n?def)?$|else$|endif|std(bool|` +
		`def|int)|_+[A-Z]|__(clang|cplusplus|x86|aarch)|GO_EAGER)`)
	// foreign are the compiler's and its headers', beside the reserved words.
	foreign = regexp.MustCompile(`^(_|U?INT\d+_M|(noreturn|cold|noinline|unused|may_alias|no_sanitize_address)$)|_t$`)
)

// newPacker plans the names. Only the late part, which follows the author's, has aliases.
func newPacker(reserved []string, own, early, late string) *packer {
	p := &packer{short: map[string]string{}, aliased: map[string]string{}}
	inOwn, counts, inLate := counted(own), counted(early+late), counted(late)
	var names []string
	for _, first := range "abcdefghijklmnopqrstuvwxyzABCDEFGHJKLMNOPQRSTUVXYZ" {
		names = append(names, string(first))
	}
	for next := int64(0); len(names) < len(counts)+len(inOwn)+len(counts); next++ {
		names = append(names, string("ZYXQKJ"[next%6])+strconv.FormatInt(next/6, 36))
	}
	names = slices.DeleteFunc(names, func(name string) bool { return inOwn[name]+counts[name] > 0 })
	for _, token := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	}) {
		alias := "#define " + names[0] + " " + token + "\n"
		switch saved := (len(token) - len(names[0])) * inLate[token]; {
		case len(token) <= len(names[0]) || untouched.MatchString(token):
			continue
		case inOwn[token] == 0 && !foreign.MatchString(token) && !slices.Contains(reserved, token):
			p.short[token] = names[0]
		case saved > len(alias) && !strings.HasPrefix(token, "GO_"):
			p.aliases, p.aliased[token] = p.aliases+alias, names[0]
		default:
			continue
		}
		names = names[1:]
	}
	return p
}

// pack renames, and drops the white space that C does not need.
func (p *packer) pack(text string, isLate bool) string {
	const width = 150
	var packed strings.Builder
	last, column := "\n", 0
	breakLine := func() {
		if column > 0 {
			packed.WriteByte('\n')
		}
		last, column = "\n", 0
	}
	for line := range strings.Lines(text) {
		isDirective, spaced := strings.HasPrefix(line, "#"), true
		if isDirective {
			breakLine()
		}
		for i, token := range tokens(line) {
			if strings.TrimSpace(token) == "" {
				spaced = true
				continue
			}
			if isLate && p.aliased[token] != "" {
				token = p.aliased[token]
			} else if !strings.HasPrefix(line, "#include") && !strings.HasPrefix(line, "#pragma") {
				token = cmp.Or(p.short[token], token)
			}
			if spaced && column > width && !isDirective {
				breakLine()
			} else if spaced && (wouldJoin(last, token[0]) ||
				isDirective && i == 5) { // after a macro's name, a space counts
				packed.WriteByte(' ')
			}
			packed.WriteString(token)
			last, column, spaced = token, column+len(token), false
		}
		if isDirective {
			breakLine()
		}
	}
	breakLine()
	return packed.String()
}

// joins lists the pairs of marks that C would read as one token.
var joins = strings.Fields(
	"++ -- -> << >> <= >= == != && || += -= *= /= %= &= |= ^= /* // :: ## .. <: :> <% %> %: ?? .* >*")

func wouldJoin(last string, next byte) bool {
	isWord := func(c byte) bool {
		return c == '_' || c == '"' || c == '\'' || '0' <= c && c <= '9' || 'a' <= c|32 && c|32 <= 'z'
	}
	end := last[len(last)-1]
	// 0xe and + would make one number.
	return isWord(end) && isWord(next) || slices.Contains(joins, string([]byte{end, next})) ||
		last[0] == '0' && end|32 == 'e' && (next == '+' || next == '-')
}
