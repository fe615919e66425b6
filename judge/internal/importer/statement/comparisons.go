package statement

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	tuplesDiffer = regexp.MustCompile(`^\((.+)\) != \((.+)\)$`)
	fixedStart   = regexp.MustCompile(`^(-?\d+) = (\S+_\S+) <=? .* \.\.\. `) // as in 0 = a_1 < ... < a_n
	listed       = regexp.MustCompile(`^(\S+) = (-?\d+(?: , -?\d+)+)$`)
	member       = regexp.MustCompile(`(?:^| )((?:\S+ , )*\S+) in (\{[^ ]*\}|\[[^\]]*\])`)
	alternatives = regexp.MustCompile(`(?:^| )(\S+) = (-?\d+)(?: ,)? or (?:\S+ = )?(-?\d+)(?: |$)`)
)

// readChains makes facts of a sentence's comparisons.
func (r *factReader) readChains(s *sentence) {
	r.readMissingValues(s)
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
			if first := fixedStart.FindStringSubmatch(version); first != nil {
				r.add(s, "%s = %s", first[2], first[1])
				version = strings.Replace(version, " = ", " <= ", 1)
			}
			r.bound(s, strings.Replace(version, " ∈ ", " in ", 1), about)
		}
		if versions != nil && !isConditional {
			r.cover(s, c.from, c.to)
		}
	}
}

var orMissing = regexp.MustCompile(`(?:^| )(?:([01]) <= (\S+) <= (\S+) or (\S+) = -1|(\S+) = -1 or ([01]) <= (\S+) <= (\S+))(?: |$)`)

// readMissingValues reads "1 <= a <= n or a = -1", either way round.
func (r *factReader) readMissingValues(s *sentence) {
	found := orMissing.FindStringSubmatch(r.unreadText(s))
	if found == nil || found[2]+found[7] != found[4]+found[5] {
		return
	}
	bounds, about := r.formulas("-1 <= "+found[2]+found[7]+" <= "+found[3]+found[8], s)
	if len(about) == 0 {
		return
	}
	r.bound(s, bounds[0], about)
	if found[1]+found[6] == "1" {
		r.add(s, "%s != 0", about[0].name)
	}
	r.coverMatch(s, orMissing.FindStringIndex(r.unreadText(s)))
}

var upperBound = regexp.MustCompile(`^(.* <=? )\d[\d*^]*$`)

// keepLastSubtask keeps the last of some bounds that differ only in their limit,
// as subtasks' do. Together they would allow only the smallest tests.
func (r *factReader) keepLastSubtask() {
	last := map[string]*fact{} // by all of its text but the limit
	for i := len(r.facts) - 1; i >= 0; i-- {
		f := &r.facts[i]
		switch found := upperBound.FindStringSubmatch(f.text); {
		case found == nil || strings.HasPrefix(f.text, "sum "):
		case last[found[1]] == nil:
			last[found[1]] = f
		case last[found[1]].from != f.from:
			last[found[1]].doubt, f.text = "the statement gives other bounds too, as for subtasks", ""
		}
	}
	r.facts = slices.DeleteFunc(r.facts, func(f fact) bool { return f.text == "" })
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
			for i, word := range s.words[from+1 : to-1] {
				if term, about := r.formulas(word, s); isFormula(word) && len(about) > 0 && !isCount(s.words, from+1+i) && (word != "a" || !strings.Contains(text, " a single")) {
					if about[0].isText && !strings.Contains(word, "|") {
						term[0] = "|" + about[0].name + "|"
					}
					terms = append(terms, innerSubscript.ReplaceAllString(term[0], ""))
				}
			}
			if len(terms) == 0 && says(lengthWord, text) {
				for _, v := range r.summedTexts() {
					terms = append(terms, "|"+v.name+"|")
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

// summedTexts returns those that a sum of lengths is about: the texts with no length of their own, or else all.
func (r *factReader) summedTexts() []*variable {
	texts := slices.DeleteFunc(slices.Clone(r.variables), func(v *variable) bool { return !v.isText })
	if open := slices.DeleteFunc(slices.Clone(texts), func(v *variable) bool { return v.length != "" }); len(open) > 0 {
		return open
	}
	return texts
}

// isCount reports a word that counts what follows, as n does in "n distinct integers".
func isCount(words []string, i int) bool {
	for i++; i < len(words) && says(adjective, words[i]) && !strings.HasSuffix(words[i], "s"); {
		i++
	}
	return i < len(words) && strings.HasSuffix(words[i], "s") && (says(numberNoun, words[i]) || says(textNoun, words[i]) || says(characterNoun, words[i]))
}
