package statement

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A fact is one line for format.txt.
type fact struct {
	text     string
	from     *sentence // nil if it comes from the samples
	doubt    string    // why it is unconfirmed, if it is
	fallback string    // the name whose missing bound it may supply; it is not used otherwise
}

const guessed = "guessed from the samples"

// A variable is a field of the chosen layout.
type variable struct {
	*field
	in     *row // the repeat round it, or nil
	seen   *observation
	isText bool
}

func (v *variable) isSeries() bool { return v.count != "" || v.in != nil }

// A factReader turns sentences into facts about a layout's variables.
type factReader struct {
	d         *document
	variables []*variable
	facts     []fact
	notes     []*sentence // that say something that no fact does
	bounded   map[*variable]bool
	// unread is each sentence's words, with those that a fact has covered blanked out.
	unread map[*sentence][]string
}

// resolve returns the variables that a name may mean in a sentence.
func (r *factReader) resolve(word string, s *sentence) (found []*variable) {
	n := nameOf(word)
	for _, matches := range []func(*variable) bool{
		func(v *variable) bool { return v.stated.whole() == n.whole() },
		func(v *variable) bool { return v.stated.fixed() == n.fixed() },
		func(v *variable) bool { return v.stated.fixed() == n.base && (v.isSeries() || v.isText) },
		func(v *variable) bool {
			return v.stated.base == n.base && (n.fixed() == n.base || len(n.subscripts) == 1 && len(n.fixed()) == 2 && n.subscripts[0] > "9")
		},
		func(v *variable) bool { return strings.EqualFold(v.stated.fixed(), n.fixed()) && s.section != story },
	} {
		for _, v := range r.variables {
			if v.stated.base == "" || !matches(v) || slices.ContainsFunc(found, func(other *variable) bool { return other.name == v.name }) {
				continue
			}
			// A name that is introduced again means the newer from then on.
			if len(found) > 0 && v.sentence >= 0 && found[0].stated.fixed() == v.stated.fixed() && s.section == inputSection {
				if v.sentence <= s.index {
					found[0] = v
				}
				continue
			}
			found = append(found, v)
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// measuredBy returns the first text whose length has this name, or nil.
func (r *factReader) measuredBy(name string) *variable {
	if i := slices.IndexFunc(r.variables, func(v *variable) bool { return v.isText && v.length == name }); i >= 0 {
		return r.variables[i]
	}
	return nil
}

var placeLetter = regexp.MustCompile(`^[ijk]$`)

// formulas rewrites mathematics in the layout's names: once for each variable
// that a name may mean. It returns none if a name is unknown.
func (r *factReader) formulas(maths string, s *sentence) (all []string, about []*variable) {
	names := namesIn(maths)
	// Subscripts are kept only where they tell elements apart, or name a place.
	keep := strings.Contains(maths, "...") || slices.ContainsFunc(names, func(a string) bool {
		return placeLetter.MatchString(a) && r.resolve(a, s) == nil || slices.ContainsFunc(names, func(b string) bool { return a != b && nameOf(a).base == nameOf(b).base })
	})
	for version, versions := 0, 1; version < versions; version++ {
		known := true
		all = append(all, namePattern.ReplaceAllStringFunc(maths, func(word string) string {
			found, n := r.resolve(word, s), nameOf(word)
			switch {
			case !slices.Contains(names, word) || found == nil && placeLetter.MatchString(word):
				return word
			case found == nil && len(n.base) == 2 && r.resolve(word[:1], s) != nil && r.resolve(word[1:], s) != nil:
				return r.resolve(word[:1], s)[0].name + "*" + r.resolve(word[1:], s)[0].name
			case found == nil && r.measuredBy(word) != nil:
				about = append(about, r.measuredBy(word))
				return "|" + r.measuredBy(word).name + "|"
			case found == nil:
				known = false
				return word
			}
			versions = max(versions, len(found))
			v := found[min(version, len(found)-1)]
			about = append(about, v)
			if v.isSeries() && v.stated.fixed() == n.base && n.subscripts != nil && (keep || n.fixed() != n.base && len(n.fixed()) == len(n.base)+1 && (n.subscripts[0] <= "9" || r.resolve(n.subscripts[0], s) != nil)) {
				return v.name + "_{" + innerSubscript.ReplaceAllString(strings.Join(n.subscripts, ","), "") + "}"
			}
			return v.name
		}))
		if !known {
			return nil, nil
		}
	}
	return all, about
}

func (r *factReader) add(s *sentence, format string, values ...any) {
	text := strings.NewReplacer(" , ", ", ", "^{", "^(", "_{i}", "_i").Replace(fmt.Sprintf(format, values...))
	text = regexp.MustCompile(`\^\(([^{}]*)\}`).ReplaceAllStringFunc(text, func(power string) string {
		if exponent := power[2 : len(power)-1]; oneName.MatchString(exponent) || strings.Trim(exponent, "0123456789") == "" {
			return "^" + exponent
		}
		return power[:len(power)-1] + ")"
	})
	left, right, _ := strings.Cut(text, " = ")
	if left != right && !slices.ContainsFunc(r.facts, func(f fact) bool { return f.text == text }) {
		r.facts = append(r.facts, fact{text: text, from: s})
	}
}

func (r *factReader) cover(s *sentence, from, to int) {
	for i := max(from, 0); i < min(to, len(s.words)); i++ {
		r.unread[s][i] = "·"
	}
}

// wordsAt returns which words a match in a sentence's unread text spans.
func (r *factReader) wordsAt(s *sentence, at []int) (from, to int) {
	offset := 0
	from = -1
	for i, word := range r.unread[s] {
		if offset >= at[0] && offset < at[1] {
			to = i + 1
			if from < 0 {
				from = i
			}
		}
		offset += len(word) + 1
	}
	return max(from, 0), to
}

func (r *factReader) unreadText(s *sentence) string { return strings.Join(r.unread[s], " ") }

// read finds the facts, and the sentences that say more than they do.
func (r *factReader) read() {
	described := r.d.sentences(inputSection, constraintsSection)
	if len(r.d.sentences(inputSection)) == 0 {
		described = slices.DeleteFunc(r.d.sentences(story, constraintsSection), func(s *sentence) bool {
			return s.section == story && !slices.ContainsFunc(r.variables, func(v *variable) bool { return v.sentence == s.index })
		})
	}
	described = slices.DeleteFunc(described, func(s *sentence) bool { return s.drawn })
	for _, s := range r.d.all {
		r.unread[s] = slices.Clone(s.words)
	}
	for _, s := range described {
		r.readSums(s)
		r.readChains(s)
	}
	for _, s := range r.d.sentences(story) {
		r.readStoryBounds(s)
	}
	r.readGraph(described)
	for _, s := range described {
		r.readPhrases(s)
	}
	r.readTexts(described)
	for _, s := range r.d.sentences(story, inputSection, constraintsSection, outputSection, noteSection) {
		if r.saysMore(s, slices.Contains(described, s)) {
			r.notes = append(r.notes, s)
		}
	}
}

var (
	tuplesDiffer = regexp.MustCompile(`^\((.+)\) != \((.+)\)$`)
	listed       = regexp.MustCompile(`^(\S+) = (-?\d+(?: , -?\d+)+)$`)
	member       = regexp.MustCompile(`(?:^| )((?:\S+ , )*\S+) in (\{[^ ]*\}|\[[^\]]*\])`)
	alternatives = regexp.MustCompile(`(?:^| )(\S+) = (-?\d+)(?: ,)? or (?:\S+ = )?(-?\d+)(?: |$)`)
)

// readChains makes facts of a sentence's comparisons.
func (r *factReader) readChains(s *sentence) {
	for _, pattern := range []*regexp.Regexp{member, alternatives} {
		if at := pattern.FindStringSubmatchIndex(r.unreadText(s)); at != nil {
			found := pattern.FindStringSubmatch(r.unreadText(s))
			subjects, about := r.formulas(found[1], s)
			sets, _ := r.formulas(strings.Join(found[2:], ", "), s)
			if len(about) > 0 && len(sets) > 0 && !about[0].isText && !(pattern == alternatives && r.bounded[about[0]]) {
				r.bound(s, subjects[0]+" in "+sets[0], about)
				r.coverMatch(s, at)
			}
		}
	}
	chains := chainsOf(r.unread[s])
	chains = slices.DeleteFunc(chains, func(c chain) bool {
		// A range of places, such as 1 <= i <= n, says nothing by itself.
		isPlaces := !slices.ContainsFunc(c.words, func(word string) bool {
			return strings.Contains(word, "_") && r.resolve(word, s) != nil && len(c.words) < 4
		}) &&
			slices.ContainsFunc(c.words, func(word string) bool { return placeLetter.MatchString(word) && r.resolve(word, s) == nil }) &&
			!slices.ContainsFunc(c.words[:len(c.words)-1], func(word string) bool { return strings.Contains(word, "_") })
		if isPlaces {
			r.cover(s, c.from, c.to)
			if c.from > 0 && says(condition, s.words[c.from-1]) {
				r.cover(s, c.from-1, c.from)
			}
		}
		return isPlaces
	})
	for _, c := range chains {
		maths := strings.Join(c.words, " ")
		scope := r.unread[s] // where a condition on it would stand
		if c.depth > 0 {
			scope = scope[max(0, c.from-3):min(len(scope), c.to+1)]
		}
		isConditional := says(condition, strings.Join(scope, " "))
		if tuples := tuplesDiffer.FindStringSubmatch(maths); tuples != nil && !isConditional {
			if names, _ := r.formulas(tuples[1], s); names != nil && nameOf(namesIn(tuples[1])[0]).base == nameOf(append(namesIn(tuples[2]), "")[0]).base {
				r.add(s, "%s is distinct", strings.ReplaceAll(names[0], ",", " "))
				r.cover(s, c.from, c.to)
			}
			continue
		}
		isEquation := !strings.ContainsAny(maths, "<>!")
		if set := listed.FindStringSubmatch(maths); set != nil {
			maths, isEquation = set[1]+" in "+set[2], false
		}
		if isEquation && s.section != constraintsSection && (c.depth == 0 || isConditional) && !says(promise, strings.Join(s.words, " ")) && !strings.Contains(maths, "|") {
			r.cover(s, c.from, c.to) // it explains what a value means
			continue
		}
		versions, about := r.formulas(strings.Replace(maths, " in ", " ∈ ", 1), s)
		if isConditional && (isEquation || !strings.Contains(maths, "<") || !slices.ContainsFunc(about, func(v *variable) bool { return !r.bounded[v] })) {
			continue
		}
		for _, version := range versions {
			r.bound(s, strings.Replace(version, " ∈ ", " in ", 1), about)
		}
		if versions != nil && !isConditional {
			r.cover(s, c.from, c.to)
		}
	}
}

func (r *factReader) coverMatch(s *sentence, at []int) {
	from, to := r.wordsAt(s, at)
	r.cover(s, from, to)
}

func (r *factReader) bound(s *sentence, text string, about []*variable) {
	r.add(s, "%s", text)
	for _, v := range about {
		r.bounded[v] = r.bounded[v] || !strings.Contains(text, "!=")
	}
}

// readStoryBounds takes bounds from the story, as USACO gives them, for names that have none.
func (r *factReader) readStoryBounds(s *sentence) {
	for _, c := range chainsOf(s.words) {
		maths := strings.Join(c.words, " ")
		versions, about := r.formulas(maths, s)
		if versions != nil && c.depth > 0 && len(c.words) >= 5 && strings.Contains(maths, "<") && slices.ContainsFunc(about, func(v *variable) bool { return !r.bounded[v] }) &&
			!slices.ContainsFunc(c.words, placeLetter.MatchString) {
			r.bound(s, versions[0], about)
			r.cover(s, c.from, c.to)
		}
	}
}

const longestSum = 30 // words

// readSums reads "the sum of n over all test cases does not exceed 10^5".
func (r *factReader) readSums(s *sentence) {
	for from := 0; from < len(s.words); from++ {
		if !says(total, s.words[from]) || from+1 < len(s.words) && isFormula(s.words[from+1]) && from+2 < len(s.words) && isRelation(s.words[from+2]) {
			continue
		}
		for to := from + 2; to <= min(len(s.words), from+longestSum); to++ {
			text := strings.Join(s.words[from:to], " ")
			found := find(atMost, text)
			if found == nil || !strings.HasSuffix(text, found[0]) {
				continue
			}
			limit, _ := r.formulas(found[1], s)
			var terms []string
			for _, word := range s.words[from+1 : to-1] {
				if term, about := r.formulas(word, s); isFormula(word) && len(about) > 0 && (word != "a" || !strings.Contains(text, " a single")) {
					if about[0].isText && !strings.Contains(word, "|") {
						term[0] = "|" + about[0].name + "|"
					}
					terms = append(terms, innerSubscript.ReplaceAllString(term[0], ""))
				}
			}
			if len(terms) == 0 && says(lengthWord, text) {
				for _, v := range r.variables {
					if v.isText {
						terms = append(terms, "|"+v.name+"|")
					}
				}
				if len(terms) > 1 { // each gets a share, so that together they fit
					limit = []string{fmt.Sprintf("floor((%s)/%d)", found[1], len(terms))}
				}
			}
			if len(limit) == 0 || len(terms) == 0 || !isFormula(found[1]) {
				break
			}
			if says(perCase, text) {
				limit[0] += " per case"
			}
			for _, term := range terms {
				r.add(s, "sum %s <= %s", term, limit[0])
			}
			r.cover(s, from, to)
			from = to - 1
			break
		}
	}
}

func (r *factReader) fits(v *variable, of subject, s *sentence) bool {
	switch of {
	case aText:
		return v.isText
	case aSeries:
		return v.isSeries()
	case unbounded:
		return !v.isText && (!r.bounded[v] || s.section == constraintsSection)
	}
	return !v.isText
}

// subjects returns the variables that a phrase is about: those named just before
// it, or else after it, or else those last introduced.
func (r *factReader) subjects(s *sentence, from, to int, of subject) (found []*variable) {
	collect := func(i, step int) {
		for ; i >= 0 && i < len(s.words); i += step {
			word := s.words[i]
			var named []*variable
			for _, each := range namesIn(word) {
				if isFormula(word) && (word != "a" && word != "A" || i+1 == len(s.words) || !hasProse(s.words[i+1]) || says(filler, s.words[i+1]) && !says(numberNoun, s.words[i+1]) && !says(textNoun, s.words[i+1])) {
					named = append(named, r.resolve(each, s)...)
				}
			}
			named = slices.DeleteFunc(named, func(v *variable) bool {
				return !r.fits(v, of, s) || r.unread[s][i] == "·" && of != aSeries && of != aText && len(found) > 0
			})
			if len(found) > 0 && len(named) == 0 && word != "," && word != "..." && !says(conjunction, word) {
				return
			}
			for _, v := range named {
				if !slices.Contains(found, v) {
					found = append(found, v)
				}
			}
		}
	}
	if of == aText || of == aSeries { // the phrase may hold the name, as in "the length of s is"
		collect(to-1, -1)
	} else {
		collect(from-1, -1)
	}
	if len(found) == 0 {
		collect(to, 1)
	}
	candidates := slices.DeleteFunc(slices.Clone(r.variables), func(v *variable) bool { return !r.fits(v, of, s) || of == unbounded && r.bounded[v] })
	if len(found) > 0 {
		return found
	}
	if len(candidates) == 1 && (s.section == constraintsSection || candidates[0].sentence <= s.index) || of == unbounded && s.section == constraintsSection {
		return candidates
	}
	latest := -1
	for _, v := range r.variables {
		if v.sentence <= s.index {
			latest = max(latest, v.sentence)
		}
	}
	return slices.DeleteFunc(candidates, func(v *variable) bool { return v.sentence != latest || latest < 0 || s.section == constraintsSection })
}

var numbering = regexp.MustCompile(`(?i)(numbered|indexed|numerated|numérotée?s?)( \S+){0,4} ?$`)

// readPhrases applies the languages' tables.
func (r *factReader) readPhrases(s *sentence) {
	for _, p := range phrases()[makesFact] {
		text := r.unreadText(s)
		for _, at := range p.FindAllStringSubmatchIndex(text, -1) {
			template, valid := p.fact, !numbering.MatchString(text[:at[0]])
			for i := len(at)/2 - 1; i > 0; i-- {
				value := text[max(at[2*i], 0):max(at[2*i+1], 0)]
				value = cmp.Or(numberWords[strings.ToLower(value)], value)
				if versions, _ := r.formulas(value, s); value != "" && value[0] != '"' && strings.Contains(template, fmt.Sprint("$", i)) {
					valid = valid && isFormula(value) && versions != nil
					value = append(versions, "")[0]
				}
				template = strings.ReplaceAll(template, fmt.Sprint("$", i), value)
			}
			from, to := r.wordsAt(s, at)
			if !valid || to == 0 || says(condition, strings.Join(r.unread[s][:from], " ")) && p.of != aText && p.of != ifUnbounded && !strings.Contains(template, " in ") {
				continue
			}
			var names []string
			for _, v := range r.subjects(s, from, to, p.of) {
				names = append(names, v.name)
			}
			if p.of == aPair {
				names = nil
				if u, v := r.pairAt(s); u != nil {
					names = []string{u.name + " " + v.name}
				}
			}
			for _, name := range names {
				r.add(s, "%s", strings.Join(strings.Fields(strings.ReplaceAll(template, "@", name)), " "))
				if last := &r.facts[len(r.facts)-1]; p.of == ifUnbounded && last.from == s && strings.HasSuffix(last.text, " <= "+name) && len(last.text) == len(name)+5 {
					last.fallback = name
				} else if p.of == aSeries && r.isTable(name) && last.from == s {
					last.doubt = "of each line; the statement may mean all the lines together"
				}
			}
			if len(names) > 0 || p.of == ifUnbounded || strings.Contains(template, "leading") {
				r.cover(s, from, to)
				break
			}
		}
	}
}

func (r *factReader) isTable(name string) bool {
	v := r.variables[r.position(name)]
	return v.count != "" && v.in != nil
}

// pairAt returns the first two numbers of the repeated line that a sentence is about.
func (r *factReader) pairAt(s *sentence) (u, v *variable) {
	named := func(v *variable) bool {
		return slices.ContainsFunc(namesIn(strings.Join(s.words, " ")), func(word string) bool { return strings.Contains(word, "_") && slices.Contains(r.resolve(word, s), v) })
	}
	for i := 1; i < len(r.variables); i++ {
		a, b := r.variables[i-1], r.variables[i]
		if a.in == nil || a.in != b.in || a.count+b.count != "" || a.in.body[0].choices != nil {
			continue
		}
		if named(a) && named(b) {
			return a, b
		}
		if (u == nil || a.in != u.in && a.sentence <= s.index && s.section == inputSection) && !a.isText && !b.isText {
			u, v = a, b
		}
	}
	return u, v
}

// saysMore reports whether a sentence may say something of the input that no fact does.
func (r *factReader) saysMore(s *sentence, describesInput bool) bool {
	unread := r.unreadText(s)
	content := slices.DeleteFunc(slices.Clone(r.unread[s]), func(word string) bool {
		return says(filler, word) || !hasProse(strings.ToLower(word)) && !isRelation(word) && !strings.Contains(word, "formula") || isFormula(word) && len(word) < 3
	})
	switch {
	case s.drawn || len(content) == 0 || says(proven, unread) && s.section != constraintsSection:
		return false
	case s.section == constraintsSection:
		return true
	case says(promise, unread):
		return s.section != noteSection || !says(task, unread)
	case describesInput:
		return strings.Contains(unread, missingFormula) || slices.ContainsFunc(content, isRelation) || says(property, unread)
	case s.section != story || slices.ContainsFunc(r.d.all, func(other *sentence) bool { return other.drawn }):
		return false // where the input is drawn, the constraints are complete
	}
	cue := find(storyCue, unread)
	return cue != nil && !says(task, unread) && !slices.ContainsFunc(r.facts, func(f fact) bool {
		return strings.Contains(f.text, strings.TrimSpace(cue[0])) || strings.Contains(f.text, "permutation") && strings.Contains(cue[0], "distinct") || strings.Contains(f.text, "tree") && !strings.Contains(cue[0], "permutation")
	})
}
