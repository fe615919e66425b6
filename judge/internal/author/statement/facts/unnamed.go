package facts

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/layout"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// adoptNames matches the layout's unnamed values with names that the statement bounds but the layout lacks. It goes
// by a noun that stands beside both, or else by order, if there are as many of each.
func (r *Reader) adoptNames() {
	isNamed := func(v *variable) bool { return v.Stated != nil }
	for _, stray := range r.strayNames(language.Story, language.Input, language.Constraints) {
		nouns := r.nounsBeside(stray)
		alike := slices.DeleteFunc(slices.Clone(r.variables), func(v *variable) bool {
			return isNamed(v) || v.isText || v.isSeries() != page.IsIndexed(stray) ||
				!slices.ContainsFunc(v.lineNouns, func(noun string) bool { return slices.Contains(nouns, noun) })
		})
		if len(r.strayNames(language.Story, language.Input, language.Constraints)) == 1 || len(alike) == 1 {
			r.adopt(stray, alike...)
		}
	}
	unnamed := slices.DeleteFunc(slices.Clone(r.variables), isNamed)
	strays := r.strayNames(language.Story, language.Input, language.Constraints)
	if len(strays) != len(unnamed) { // then only the lists may match
		unnamed = slices.DeleteFunc(unnamed, func(v *variable) bool { return !v.isSeries() || v.Name == "size" })
		strays = slices.DeleteFunc(strays, func(name *syntax.Expr) bool { return name.Subscripts == nil })
	}
	for i := 0; i < len(unnamed) && len(unnamed) == len(strays); i++ {
		// A bounded name is a number, so it may be a text's length but not the text.
		if !unnamed[i].isText || unnamed[i].Length == nil && r.hasConstraints() {
			r.adopt(strays[i], unnamed[i])
		}
	}
}

func (r *Reader) adopt(stray *syntax.Expr, values ...*variable) {
	for _, v := range values {
		name := page.Fixed(stray)
		if v.isList() {
			name = stray.Text
		}
		if v.Stated = syntax.Ref(name); len(values) > 1 || !layout.IsReserved(name) && r.position(name) < 0 {
			r.layout.Rename(v.Name, r.numbered(name, len(values) > 1))
		}
	}
}

// nounsBeside lists those of the story's clause that names a value first, and of the clause before its bracket.
func (r *Reader) nounsBeside(name *syntax.Expr) (nouns []string) {
	for _, s := range r.page.In(language.Story) {
		if at := slices.IndexFunc(s.Tokens, func(t page.Token) bool {
			return slices.ContainsFunc(t.Names(),
				name.Equal)
		}); at >= 0 {
			nouns = slices.Concat(nouns, nounsIn(s, s.ClauseAt(at)), nounsIn(s, s.ClauseAt(s.Opening(at)-1)))
		}
	}
	return nouns
}

// numbered returns a free name like this one. One of several always gets a number.
func (r *Reader) numbered(name string, isOneOfSeveral bool) string {
	free := name
	for n := 1; r.position(free) >= 0 || layout.IsReserved(free) || isOneOfSeveral && n == 1; n++ {
		free = name + strconv.Itoa(n)
	}
	return free
}

// strayNames lists the names that are bounded on both sides and are not in
// the layout, in the order in which they first stand.
func (r *Reader) strayNames(sections ...language.Section) (strays []*syntax.Expr) {
	var all []*syntax.Expr
	for _, s := range r.page.In(sections...) {
		for i, t := range s.Tokens {
			if s.Section != language.Story && !s.IsArticle(i) {
				all = append(all, t.Names()...)
			}
			if t.Kind != page.Comparison || len(t.Chain.Exprs()) < 3 || s.Section == language.Story &&
				(t.Depth == 0 || syntax.Find(syntax.Number, t.Chain.Exprs()...) == nil) {
				continue
			}
			for _, name := range slices.Concat(t.Chain.Groups[1:len(t.Chain.Signs)]...) {
				isListed := slices.ContainsFunc(strays, func(other *syntax.Expr) bool {
					return page.Fixed(other) == page.Fixed(name) ||
						other.Text == name.Text && syntax.Find(syntax.Ellipsis, t.Chain.Exprs()...) != nil
				})
				if name.Op == syntax.Name && r.resolve(name, s) == nil && !r.isPlace(name, s) && !isListed {
					strays = append(strays, name)
				}
			}
		}
	}
	firstAt := func(name *syntax.Expr) int {
		return slices.IndexFunc(all, func(other *syntax.Expr) bool { return page.Fixed(other) == page.Fixed(name) })
	}
	slices.SortStableFunc(strays, func(a, b *syntax.Expr) int { return firstAt(a) - firstAt(b) })
	return strays
}

// nameTheRest names each value that the statement gives no letter, a line at a time.
func (r *Reader) nameTheRest() {
	for _, v := range r.variables {
		if v.Stated != nil || !strings.HasPrefix(v.Name, layout.MadeUp) {
			continue
		}
		alike := slices.DeleteFunc(slices.Clone(r.variables), func(other *variable) bool {
			return other.Stated != nil || !strings.HasPrefix(other.Name, layout.MadeUp) ||
				other.Sentence != v.Sentence ||
				other.From != v.From || other.in != v.in || other.isText != v.isText
		})
		noun, letters := r.nounFor(v), r.lettersFor(alike)
		at := r.position(noun)
		if at >= 0 && r.variables[at].isText != v.isText && r.variables[at].Sentence == v.Sentence {
			noun = "" // it names another kind of value on this line
		}
		for i, each := range alike {
			if len(each.ownNouns) == 1 && asciiWord.MatchString(each.ownNouns[0]) {
				r.layout.Rename(each.Name, r.numbered(each.ownNouns[0], false))
			} else if noun != "" {
				r.layout.Rename(each.Name, r.numbered(noun, len(alike) > 1))
			} else {
				r.layout.Rename(each.Name, r.numbered(letters[i%len(letters)], false))
			}
			if len(alike) == 2 && (each.Name == "x" || each.Name == "y") { // the statement may use these unasked
				each.Stated = each.ref()
			}
		}
	}
}

var asciiWord = regexp.MustCompile(`^[a-z]{2,}$`)

// nounFor returns the last noun of the first phrase that says what a value is, as "height" in "n integers
// giving the tree heights". It is "" if there is none, or if the letters of points or edges are plainer.
func (r *Reader) nounFor(v *variable) (noun string) {
	s, words := r.wordsOn(v)
	if s == nil || r.joins(v) {
		return ""
	}
	for _, m := range s.Find(s.Cue(language.Gives)) {
		for i := m.To; m.From >= words.From && i < words.To &&
			(s.At(i).Kind == page.Word || s.At(i).Text == "ID"); i++ {
			if word := nounAt(s, i); word != "" && !s.Is(i, language.StringNoun, language.ListNoun) {
				noun = word
			} else if noun != "" || !s.Is(i, language.Function, language.Adjective) {
				break
			}
			switch {
			case s.Is(i, language.PairNoun) && v.in != nil && len(v.in.Body[0].Fields) > 1:
				return ""
			case s.Is(i, language.GridNoun) && v.isText:
				return "row"
			}
		}
		if asciiWord.MatchString(noun) && (r.things[noun] == nil || v.isText) {
			return noun
		}
		noun = ""
	}
	for i := words.From; i < words.To && v.isText; i++ {
		if s.Is(i, language.TextNoun) && !s.Is(i, language.StringNoun) && asciiWord.MatchString(nounAt(s, i)) {
			return nounAt(s, i)
		}
	}
	return ""
}

// lettersFor returns the usual letters for such values, such as x and y, except those that this statement uses.
func (r *Reader) lettersFor(alike []*variable) []string {
	v, letters := alike[0], "x y z w p q"
	switch {
	case v.isText:
		letters = "s t p q"
	case r.isCounter(v):
		letters = "n m k q"
	case v.isList() || v.in != nil && len(alike) == 1:
		letters = "a b c d e f"
	case len(alike) == 2 && r.joins(v):
		letters = "u v a b"
	case len(alike) == 2:
		letters = "x y"
	}
	free := slices.DeleteFunc(strings.Fields(letters), func(letter string) bool { return r.position(letter) >= 0 })
	if len(free) < len(alike) {
		return strings.Fields(letters)
	}
	return free
}
