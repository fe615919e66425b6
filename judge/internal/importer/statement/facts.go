package statement

import (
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
	r.keepLastSubtask()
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

// arithmetic finds a statement about a formula, as in "n-m is 0 or 1".
var arithmetic = regexp.MustCompile(`(?:^| )\|?\pL[^ {(]*[-+*]\|?\pL\S* (?:is|are|est) `)

// saysMore reports whether a sentence may say something of the input that no fact does.
func (r *factReader) saysMore(s *sentence, describesInput bool) bool {
	unread := r.unreadText(s)
	content := slices.DeleteFunc(slices.Clone(r.unread[s]), func(word string) bool {
		return says(filler, word) || !hasProse(strings.ToLower(word)) && !isRelation(word) && !strings.Contains(word, "formula") || isFormula(word) && len(word) < 3
	})
	switch {
	case s.section == constraintsSection && !s.drawn && arithmetic.MatchString(unread):
		return true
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
