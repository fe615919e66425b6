package statement

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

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
	if of == aNumber && from > 1 && r.isOfAnotherKind(s, from-1) {
		return nil
	}
	collect := func(i, step int) {
		for ; i >= 0 && i < len(s.words); i += step {
			word := s.words[i]
			var named []*variable
			if isFormula(word) && !isCount(s.words, i) && (word != "a" && word != "A" || i+1 == len(s.words) || !hasProse(s.words[i+1]) || says(filler, s.words[i+1]) && !says(numberNoun, s.words[i+1]) && !says(textNoun, s.words[i+1])) {
				for _, each := range namesIn(word) {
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

// isOfAnotherKind reports that what is said after a word is about a length, or
// about a name that is no number of the input. It is then true of no other.
func (r *factReader) isOfAnotherKind(s *sentence, last int) bool {
	if word := s.words[last]; isFormula(word) && len(namesIn(word)) > 0 {
		named := r.resolve(word, s)
		return !oneName.MatchString(word) || len(named) == 0 || named[0].isText
	}
	return says(lengthWord, strings.Join(s.words[max(0, last-4):last+1], " "))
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
				if number := numberWords[strings.ToLower(value)]; number != "" {
					value, valid = number, valid && p.of != unbounded // "at least one" counts things, and bounds no value
				}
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
				switch last := &r.facts[len(r.facts)-1]; {
				case last.from != s:
				case p.of == ifUnbounded && strings.HasSuffix(last.text, " <= "+name) && len(last.text) == len(name)+5:
					last.fallback = name
				case p.of == aSeries && r.isTable(name):
					last.doubt = "of each line; the statement may mean all the lines together"
				case p.of == aSeries && len(names) > 1 && strings.HasSuffix(template, "distinct"):
					last.doubt = "by itself; the statement may mean " + strings.Join(names, " and ") + " together"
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
		isLater := s.section == inputSection && a.sentence > s.index
		if (u == nil || a.in != u.in && s.section == inputSection) && !isLater && !a.isText && !b.isText {
			u, v = a, b
		}
	}
	return u, v
}
