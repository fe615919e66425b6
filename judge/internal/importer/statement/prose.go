package statement

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A proseReader lists the input's names from sentences such as "The second line
// contains n integers a_1, ..., a_n".
type proseReader struct {
	groups  []group
	current group
	known   map[string]bool // names that have been introduced
	bounded map[string]bool // names that some comparison is about
	// compared has the names that are bounded as they stand, and not by their length.
	compared map[string]bool
	// boundedAt is the first sentence on the input that has such a comparison.
	boundedAt map[string]int

	// What the words so far say of the next name.
	kind   kind
	count  string
	length string
	width  int
}

// proseGroups reads the section on the input, or the story if there is none.
func (d *document) proseGroups() []group {
	sentences := d.sentences(inputSection)
	if len(sentences) == 0 {
		sentences = d.sentences(story)
	}
	p := &proseReader{known: map[string]bool{}, bounded: map[string]bool{}, compared: map[string]bool{}, boundedAt: map[string]int{}}
	for _, s := range slices.Concat(sentences, d.sentences(constraintsSection)) {
		for _, c := range chainsOf(s.words) {
			for _, word := range namesIn(strings.Join(c.words, " ")) {
				if n := nameOf(word); n.fixed() != "i" && n.fixed() != "j" && slices.ContainsFunc(c.words, func(w string) bool { return w == "<=" || w == "<" || w == ">=" }) {
					if !p.bounded[n.fixed()] && s.section == inputSection {
						p.boundedAt[n.fixed()] = s.index
					}
					p.bounded[n.fixed()] = true
					p.compared[n.fixed()] = p.compared[n.fixed()] || slices.Contains(c.words, word)
				}
			}
		}
	}
	choices := d.statedChoices(nil, inputSection)
	if len(choices) < 2 {
		choices = d.statedChoices(nil, inputSection, story)
	}
	for _, s := range sentences {
		text := strings.Join(s.words, " ")
		isChoice := len(choices) > 1 && slices.ContainsFunc(slices.Concat(choices...), func(f field) bool { return f.sentence == s.index && f.literal == "" })
		isPromise := says(promise, strings.Join(s.words[:min(len(s.words), 7)], " "))
		isFirst := len(p.groups) == 0 && s.section == inputSection && len(chainsOf(s.words)) > 0
		if !isChoice && (isFirst || says(layoutVerb, text) && (!isPromise || len(p.groups) == 0)) {
			p.sentence(s)
		}
		if says(ofCases, text) && len(p.groups) == 1 && !oneName.MatchString(p.current.repeat) { // as in "2t lines of test cases follow"
			p.current.repeat = ""
		}
		if says(ofCases, text) && len(p.groups) > 0 && len(p.groups[0].fields) <= 2 && (len(p.groups) == 1 || strings.Contains(strings.ToLower(text), "each")) {
			p.groups[0].cases = true
		}
	}
	p.endLine(true)
	if last := len(p.groups) - 1; len(choices) > 1 && last >= 0 {
		for last > 0 && p.groups[last].repeat == "" {
			last--
		}
		if len(p.groups[last].fields) > 0 && last == len(p.groups)-1 || p.groups[last].repeat == "" {
			p.groups, last = append(p.groups, group{repeat: "?"}), len(p.groups)
			p.groups[last-1].choices = choices
		}
		p.groups[last].choices = choices
	}
	return p.groups
}

// endLine closes the current group. A count of lines waits for its names, unless forced.
func (p *proseReader) endLine(forced bool) {
	if len(p.current.fields) == 0 && (p.kind != anyKind || p.count+p.length != "") {
		p.count = strings.TrimPrefix(p.count, p.current.repeat+"*") // as in "n lines hold an n*m matrix"
		p.current.fields = slices.Repeat([]field{{kind: p.kind, count: p.count, length: p.length, sentence: p.current.first - 1}}, max(1, p.width))
	}
	p.current.first = 0
	if last := len(p.groups) - 1; last >= 0 && p.current.names(p.groups[last]) {
		p.groups[last].fields, p.current = p.current.fields, group{}
	}
	if len(p.current.fields) > 0 || forced && p.current.repeat != "" {
		p.groups, p.current = append(p.groups, p.current), group{}
	}
	p.kind, p.count, p.length, p.width = anyKind, "", "", 0
}

// names reports whether a group only names the values of the lines before it, as
// in "Each of m lines has two integers. The i-th line has u_i and v_i."
func (g group) names(before group) bool {
	isNamed := func(f field) bool { return f.name != "" }
	return before.repeat != "" && g.repeat == "" && len(before.fields) > 0 && !slices.ContainsFunc(before.fields, isNamed) &&
		len(g.fields) > 0 && g.fields[0].indexed && (len(g.fields) == len(before.fields) || before.fields[0].count == "?")
}

// countAt returns the count that a word gives, such as "n-1" or "two", or "".
func (p *proseReader) countAt(word string) string {
	if number := numberWords[strings.ToLower(word)]; number != "" {
		return number
	}
	if !isFormula(word) || strings.HasSuffix(word, "th") || word == "..." {
		return ""
	}
	word = innerSubscript.ReplaceAllStringFunc(word, func(subscript string) string { return nameOf("x" + subscript).fixed()[1:] })
	for _, each := range namesIn(word) {
		if !p.known[each] && !(len(each) == 2 && p.known[each[:1]] && p.known[each[1:]]) {
			return ""
		}
	}
	return word
}

func (p *proseReader) sentence(s *sentence) {
	words, depth, explaining, afterName := s.words, 0, false, false
	at := func(i int) string { return append(words[min(max(i, 0), len(words)):len(words):len(words)], "")[0] }
	hasLine := slices.ContainsFunc(words, func(word string) bool { return says(lineNoun, word) })
	p.current.joined = !hasLine && p.current.repeat == "" && len(p.groups) > 0
	var onlyBounded []field
	for i := 0; i < len(words); i++ {
		word, noun := words[i], i+1
		for says(adjective, at(noun)) && (says(adjective, at(noun+1)) || says(numberNoun, at(noun+1)) || says(textNoun, at(noun+1)) || !says(numberNoun, at(noun))) {
			noun++
		}
		if len(p.current.fields) == 0 {
			p.current.first = s.index + 1 // for a field with no name
		}
		count, n := p.countAt(word), nameOf(word)
		switch {
		case word == "—" && depth > 0 && !slices.Contains(words[i:], ")"): // a bracket was left open
			depth, explaining = 0, true
		case word == "(" || word == ")":
			depth += strings.Count("(", word) - strings.Count(")", word)
		case depth > 0 || isRelation(at(i+1)) || i > 0 && isRelation(at(i-1)):
			for _, each := range namesIn(word) {
				if n := nameOf(each); p.bounded[n.fixed()] && !p.known[n.fixed()] && !p.known[n.base] && isFormula(word) && !slices.ContainsFunc(onlyBounded, func(f field) bool { return f.name == n.fixed() }) {
					onlyBounded = append(onlyBounded, field{name: n.fixed(), stated: n, sentence: s.index, indexed: n.fixed() != n.whole()})
				}
			}
		case count != "" && !explaining && says(lineNoun, at(noun)) && strings.HasSuffix(at(noun), "s"):
			// A few lines are mostly told of one by one, unless each is said to be alike.
			alike := strings.EqualFold(at(i-4), "each") && at(i-3) == "of" || at(noun+1) == "," && at(noun+2) == "each"
			if _, err := strconv.Atoi(count); err != nil || len(count) > 1 || count > "3" || alike {
				p.endLine(count != p.current.repeat)
				p.current.repeat, p.current.joined = count, false
			}
			i, afterName = noun, false
		case count != "" && says(startsLimit, at(i-1)) && says(characterNoun, at(noun)):
			p.kind = textual
			if len(p.current.fields) > 0 {
				p.kind = anyKind
			}
		case count != "" && !explaining && p.counted(count, at(noun), len(p.current.fields) > 0 && !hasLine):
			afterName = false
		case says(lineNoun, word) && !explaining || says(lineNoun, word) && says(layoutVerb, at(i+1)):
			if len(p.current.fields) > 0 {
				p.endLine(false)
			}
			explaining, afterName = false, false
		case says(tableNoun, word) && p.current.repeat != "" && len(p.current.fields) == 0 && p.count == "":
			p.count, p.kind = "?", numeric
		case says(numberNoun, word) && !explaining && p.kind == textual && len(p.current.fields) == 0 && says(conjunction, at(i-2)) && !strings.HasSuffix(word, "s"):
			p.add(s, field{}) // as in "a sign and an integer d"
			p.kind = numeric
		case says(numberNoun, word) && !explaining && p.kind == anyKind:
			p.kind = numeric
			if strings.HasSuffix(word, "s") && p.width == 0 && p.count == "" && len(p.current.fields) == 0 && !oneName.MatchString(at(i+1)) {
				p.count = "?"
			}
		case says(textNoun, word) && !explaining && !strings.EqualFold(at(i-1), "the") || says(textNoun, word) && !explaining && len(p.current.fields) == 0 && p.kind == anyKind:
			if p.kind == anyKind || afterName {
				p.kind = textual
			}
			afterName = false
		case says(explanation, word) && (len(p.current.fields) > 0 || p.kind != anyKind):
			explaining, afterName = true, false
		case strings.Contains(word, "...") && word != "..." && strings.Contains(word, "_"): // characters, as in s_1s_2...s_n
			if l, ok := drawn(word); ok && !p.known[l.items[0].base] {
				p.add(s, fieldsOf(l)[0])
			}
		case word[0] == '(' && len(namesIn(word)) > 1 && strings.Contains(word, ",") && !explaining: // a pair
			for _, each := range namesIn(word) {
				if n := nameOf(each); !p.known[n.fixed()] {
					p.add(s, field{name: n.fixed(), stated: n, indexed: n.fixed() != n.whole()})
				}
			}
		case oneName.MatchString(word) && (isFormula(word) || p.bounded[word] && (at(i+1) == "(" || at(i+1) == "," || afterName || says(conjunction, at(i+1)))):
			f := field{name: n.fixed(), stated: n, indexed: n.fixed() != n.whole()}
			if last := seriesEnd(words, i); last > i {
				final := nameOf(words[last])
				f.name, f.indexed, f.stated.subscripts = n.base, false, nil
				f.count, f.first = rangeOf(n.subscripts[len(n.subscripts)-1], final.subscripts[len(final.subscripts)-1])
				i = last
			}
			introduced := i > 0 && (says(numberNoun, at(i-1)) || says(textNoun, at(i-1)) || says(adjective, at(i-1)) || at(i-1) == ":" || says(layoutVerb, at(i-1)) && !explaining && isFormula(word) && !says(filler, word)) || afterName || f.count != ""
			isWord := strings.Contains("a A y I", word) && !slices.Contains([]string{"(", ",", ".", "—", "", ";", ":", "of", "consisting"}, at(i+1)) && !says(conjunction, at(i+1))
			isLater := explaining && f.count == "" && p.boundedAt[f.name] > s.index
			if last := len(p.current.fields) - 1; last >= 0 && p.current.fields[last].kind == textual && says(lengthWord, at(i-1)) {
				p.current.fields[last].length, p.known[f.name] = f.name, true
				continue
			}
			again := p.known[f.name] && introduced && !explaining && p.current.repeat != "" && p.countAt(word) != p.current.repeat && !p.has(f.name)
			if j := slices.IndexFunc(p.current.fields, func(old field) bool { return old.name == f.name }); j >= 0 && f.count != "" {
				p.current.fields[j].count, p.current.fields[j].first = f.count, f.first
			} else if !isWord && !isLater && (!p.known[f.name] && (p.bounded[f.name] || introduced && (!explaining || len(p.current.fields) == 0)) || again) {
				p.add(s, f)
				afterName = true
			}
		case word != "," && !says(conjunction, word):
			afterName = false
		}
	}
	// Names may stand only in their bounds, as in "the number of rows (1 <= n <= 50)".
	for _, f := range onlyBounded {
		if !p.known[f.name] && (len(p.current.fields) == 0 || len(p.current.fields) < p.width || p.current.fields[0].stated.base == "") {
			p.add(s, f)
		}
	}
	p.endLine(false)
}

// counted takes in words such as "n integers", and reports whether they were such.
func (p *proseReader) counted(count, noun string, startsLine bool) bool {
	width, err := strconv.Atoi(count)
	isFew := err == nil && width <= 8
	switch {
	case says(characterNoun, noun) && !isFew:
		if last := len(p.current.fields) - 1; last >= 0 && p.current.fields[last].kind == textual {
			p.current.fields[last].length = count
		} else {
			p.kind, p.length = textual, count
		}
	case says(numberNoun, noun) || says(textNoun, noun) || says(characterNoun, noun):
		if last := len(p.current.fields) - 1; last >= 0 && !isFew && p.current.fields[last].count == "" && !strings.Contains(count, p.current.fields[last].name) && !p.has(count) && p.width == 0 {
			p.current.fields[last].count = count // as in "an array a of n integers"
			return true
		}
		p.kind, p.count, p.width = textual, count, 0
		if says(numberNoun, noun) {
			p.kind = numeric
		}
		if isFew {
			p.count, p.width = "", width
		}
	case err != nil && strings.HasSuffix(noun, "s") && len(noun) > 4 && !says(layoutVerb, noun) && !says(explanation, noun) && len(p.current.fields) == 0 && len(p.groups) > 0 && !(len(p.groups) == 1 && p.groups[0].cases):
		p.current.repeat = cmp.Or(p.current.repeat, count) // as in "then m edges follow"
	default:
		return false
	}
	return true
}

func (p *proseReader) has(name string) bool {
	return slices.ContainsFunc(p.current.fields, func(f field) bool { return f.name == name })
}

func (p *proseReader) add(s *sentence, f field) {
	f.sentence, f.kind, f.length = s.index, max(f.kind, p.kind), cmp.Or(f.length, p.length)
	if f.kind == textual && len(p.current.fields) > 0 && p.compared[f.name] { // as in "a word s and its weight w"
		f.kind = anyKind
	}
	if f.count == "" && f.length == "" && (p.count != "?" || f.indexed && p.current.repeat == "") {
		f.count = p.count
	}
	if f.count != "" && p.length != "" {
		f.count, f.length = "", f.count
	}
	p.current.fields, p.known[f.name], p.count, p.length = append(p.current.fields, f), true, "", ""
}

// seriesEnd returns where a run such as "a_1 , a_2 , ... , a_n" ends, or from if there is none.
func seriesEnd(words []string, from int) int {
	first, hasDots := nameOf(words[from]), false
	for i := from + 1; i < len(words) && len(first.subscripts) > 0; i++ {
		switch n := nameOf(strings.TrimPrefix(words[i], "...")); {
		case words[i] == "..." || words[i] == ".":
			hasDots = hasDots || words[i] == "..." || i+1 < len(words) && words[i+1] == "."
		case n.base == first.base && len(n.subscripts) > 0 && (hasDots || strings.HasPrefix(words[i], "...")):
			if i+2 < len(words) && words[i+1] == "," && nameOf(words[i+2]).base == first.base && strings.HasSuffix(n.subscripts[len(n.subscripts)-1], "-1") {
				continue
			}
			return i
		case words[i] != "," && n.base != first.base:
			return from
		}
	}
	return from
}
