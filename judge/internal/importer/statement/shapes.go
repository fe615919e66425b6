package statement

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// readGraph gathers what is said of a graph, wherever it stands, into one fact.
func (r *factReader) readGraph(described []*sentence) {
	var u, v *variable
	vertices := ""
	for i := 1; i < len(r.variables) && u == nil; i++ {
		a, b := r.variables[i-1], r.variables[i]
		if a.in == nil || a.in != b.in || a.isText || b.isText || a.count+b.count != "" || a.in.body[0].choices != nil {
			continue
		}
		// The ends of an edge are bounded by the number of vertices.
		bound := regexp.MustCompile(`\b` + regexp.QuoteMeta(b.name) + `\b[^=]* <=? (\pL\w*)(?:-1)?$`)
		for _, f := range r.facts {
			if found := bound.FindStringSubmatch(f.text); found != nil && found[1] != a.name && (a.seen == nil || slices.Contains(a.seen.above, found[1])) {
				vertices = found[1]
			}
		}
		if n, isTree := strings.CutSuffix(a.in.count, "-1"); isTree && oneName.MatchString(n) && (vertices != "" || !r.bounded[a]) {
			vertices = n
		}
		if vertices != "" {
			u, v = a, b
		}
	}
	if u == nil {
		return
	}
	words, source := map[string]bool{}, (*sentence)(nil)
	for _, s := range slices.Concat(described, r.d.sentences(story)) {
		isDescribed := slices.Contains(described, s)
		text := r.unreadText(s) // as it was, since one phrase may hold another
		for _, p := range phrases()[graphWord] {
			if !p.MatchString(text) || p.fact == "tree" && u.in.count != vertices+"-1" || !isDescribed && p.fact != "tree" && p.fact != "directed" && says(task, text) {
				continue
			}
			words[p.fact], source = true, cmp.Or(source, s)
			for at := p.FindStringIndex(r.unreadText(s)); at != nil; at = p.FindStringIndex(r.unreadText(s)) {
				r.coverMatch(s, at)
			}
		}
	}
	pair, doubt := u.name+" "+v.name, ""
	var graph []string
	switch hasFewest := u.in.count == vertices+"-1"; {
	case hasFewest && (words["tree"] || words["connected"]):
		graph = []string{"tree"}
	case hasFewest:
		graph, doubt = []string{"tree"}, guessed
	case words["forest"]:
		graph = []string{"forest"}
	default:
		graph = slices.DeleteFunc([]string{"simple", "connected", "directed", "acyclic"}, func(word string) bool { return !words[word] })
		if len(graph) == 0 || len(graph) == 1 && words["directed"] {
			return
		}
		graph = append(graph, "graph")
	}
	text := fmt.Sprintf("%s is a %s on %s", pair, strings.Join(graph, " "), vertices)
	if u.seen != nil && slices.Contains(slices.Concat(u.seen.tokens, v.seen.tokens), "0") {
		text += ", numbered from 0"
	}
	r.facts = append(r.facts, fact{text: text, from: source, doubt: doubt})
	r.bounded[u], r.bounded[v] = true, true
	for _, s := range described {
		for i, word := range s.words {
			if word == graph[0] && doubt == "" {
				r.cover(s, i, i+1)
			}
		}
	}
}

// readTexts says what each text is made of, and how long it is.
func (r *factReader) readTexts(described []*sentence) {
	for _, v := range r.variables {
		if !v.isText {
			continue
		}
		var tokens, lengths []string
		if v.seen != nil {
			tokens, lengths = v.seen.tokens, v.seen.lengths
		}
		about := slices.DeleteFunc(slices.Clone(described), func(s *sentence) bool {
			return !slices.Contains(r.subjects(s, len(s.words), len(s.words), aText), v) && !r.mentions(s, v)
		})
		made := fact{doubt: guessed, text: guessAlphabet(tokens)}
		for _, sentences := range [][]*sentence{about, described, r.d.sentences(story)} {
			if set, from := r.alphabetIn(sentences, tokens); set != "" {
				made = fact{text: set, from: from}
				break
			}
		}
		isWords := strings.HasPrefix(made.text, "{")
		made.text = v.name + " in " + strings.Trim(made.text, "{}")
		r.facts = append(r.facts, made)
		if isWords {
			continue
		}
		if stated, _ := r.formulas(v.length, new(sentence)); v.length != "" && stated != nil {
			r.add(nil, "|%s| = %s", v.name, stated[0])
		}
		hasLength := slices.ContainsFunc(r.facts, func(f fact) bool {
			return strings.Contains(innerSubscript.ReplaceAllString(f.text, ""), "|"+v.name+"|")
		})
		switch {
		case hasLength:
		case len(tokens) > 0 && !slices.ContainsFunc(tokens, func(token string) bool { return len(token) != 1 }):
			r.add(nil, "|%s| = 1", v.name)
		case len(lengths) > 0: // the last such name is the likeliest, as with a grid's width
			length := slices.MaxFunc(lengths, func(a, b string) int { return r.position(a) - r.position(b) })
			equal := fact{text: fmt.Sprintf("|%s| = %s", v.name, length)}
			if len(slices.MinFunc(tokens, byLength)) == len(slices.MaxFunc(tokens, byLength)) {
				equal.doubt = guessed
			}
			r.facts = append(r.facts, equal)
		default:
			longest := slices.MaxFunc(append([]string{"1"}, tokens...), byLength)
			r.facts = append(r.facts, fact{text: fmt.Sprintf("1 <= |%s| <= %s", v.name, roundedUp(int64(len(longest)))), doubt: guessed})
		}
	}
}

func byLength(a, b string) int { return len(a) - len(b) }

func (r *factReader) position(name string) int {
	return slices.IndexFunc(r.variables, func(v *variable) bool { return v.name == name })
}

func (r *factReader) mentions(s *sentence, v *variable) bool {
	return v.sentence == s.index || slices.ContainsFunc(s.words, func(word string) bool {
		return isFormula(word) && word != "a" && slices.ContainsFunc(namesIn(word), func(each string) bool { return slices.Contains(r.resolve(each, s), v) })
	})
}

// alphabetIn returns the characters that some sentences allow, if the samples
// keep to them; or in braces, the words that they list.
func (r *factReader) alphabetIn(sentences []*sentence, tokens []string) (set string, from *sentence) {
	var ranges, quoted []string
	characters, used := "", strings.Join(tokens, "")
	cover := []func(){}
	for _, s := range sentences {
		before := len(ranges) + len(quoted) + len(characters)
		text := strings.Join(s.words, " ")
		for _, p := range phrases()[alphabetPart] {
			if at := p.FindStringIndex(text); at != nil {
				ranges = append(ranges, strings.Split(p.fact, ", ")...)
				for i, word := range s.words {
					if strings.Contains(" "+text[at[0]:at[1]]+" ", " "+word+" ") {
						cover = append(cover, func() { r.cover(s, i, i+1) })
					}
				}
			}
		}
		for i, word := range s.words {
			characters += elided(s.words, i)
			// A copy from a browser has lost its quotes.
			if inner := strings.Trim(word, `"`); len(word) == 3 && word[0] == '"' || len(word) == 1 && strings.Contains(used, word) && r.resolve(word, s) == nil && word != "a" && !strings.Contains(text, `"`) {
				characters += inner
			} else if word[0] == '"' && len(inner) > 1 && !strings.ContainsAny(inner, ` "`) {
				quoted = append(quoted, inner)
			}
		}
		if from == nil && len(ranges)+len(quoted)+len(characters) > before {
			from = s
		}
	}
	if len(tokens) > 0 && len(quoted) > 0 && !slices.ContainsFunc(tokens, func(token string) bool { return !slices.Contains(quoted, token) }) && len(ranges) == 0 {
		return `{"` + strings.Join(slices.Compact(slices.Sorted(slices.Values(append(quoted, tokens...)))), `", "`) + `"}`, from
	}
	// Listed characters beat a class that they belong to, as in: the digits 0 and 1.
	allowed, parts := characters, []string{}
	for _, each := range slices.Compact(slices.Sorted(slices.Values(ranges))) {
		members := expand(each)
		listed, needed := among(characters, members), among(used, members)
		if (needed != "" || len(tokens) == 0) && (len(listed) < 2 || strings.Trim(needed, listed) != "") {
			if len(listed) == 2 && len(members) > 2 && strings.Trim(needed, expand(listed[:1]+"-"+listed[1:])) == "" { // the ends of a range
				each = listed[:1] + "-" + listed[1:]
			}
			allowed, parts = allowed+members, append(parts, each)
		}
	}
	if allowed == "" || strings.Trim(used, allowed) != "" || strings.Contains(characters, `"`) {
		return "", nil
	}
	extra := []byte(characters)
	slices.Sort(extra)
	if extra = slices.DeleteFunc(slices.Compact(extra), func(c byte) bool { return strings.Contains(allowed[len(characters):], string(c)) }); len(extra) > 0 {
		parts = append(parts, `"`+string(extra)+`"`)
	}
	for _, each := range cover {
		each()
	}
	return strings.Join(parts, ", "), from
}

var elision = regexp.MustCompile(`^"?(\w)"? , \.\.\. (?:, )?(?:\p{Ll}{2,3} )?"?(\w)"?(?: |$)`)

// elided returns the characters that a list such as "2, ..., or 9" stands for, if it starts at a word.
func elided(words []string, i int) string {
	if found := elision.FindStringSubmatch(strings.Join(words[i:min(i+6, len(words))], " ")); found != nil && unicode.IsDigit(rune(found[1][0])) == unicode.IsDigit(rune(found[2][0])) {
		return expand(found[1] + "-" + found[2])
	}
	return ""
}

// among returns the characters of a text that are members.
func among(text, members string) string {
	return string(slices.DeleteFunc([]rune(text), func(c rune) bool { return !strings.ContainsRune(members, c) }))
}

// expand lists the characters of "a-z", or of a text in quotes.
func expand(set string) (members string) {
	if set[0] == '"' {
		return strings.Trim(set, `"`)
	}
	for c := set[0]; c <= set[2] && c < 127; c++ {
		members += string(c)
	}
	return members
}

// guessAlphabet takes the samples' characters, and a whole class where they have many of it.
func guessAlphabet(tokens []string) string {
	used := []byte(strings.Join(tokens, ""))
	slices.Sort(used)
	used = slices.Compact(used)
	var parts []string
	for _, class := range []string{"a-z", "A-Z", "0-9"} {
		rest := slices.DeleteFunc(slices.Clone(used), func(c byte) bool { return c >= class[0] && c <= class[2] })
		if len(used)-len(rest) > 5 || len(tokens) == 0 && class == "a-z" {
			parts, used = append(parts, class), rest
		}
	}
	if rest := strings.ReplaceAll(string(used), `"`, ""); rest != "" {
		parts = append(parts, `"`+rest+`"`)
	}
	if slices.Contains(used, '"') {
		parts = append(parts, `'"'`)
	}
	return strings.Join(parts, ", ")
}
