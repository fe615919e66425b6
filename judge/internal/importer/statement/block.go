package statement

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Some statements draw the input, as AtCoder's do:
//
//	N M
//	A_1 A_2 ... A_N
//	u_1 v_1
//	⋮
//	u_M v_M

// A drawnLine is one line of such a drawing.
type drawnLine struct {
	items  []drawnItem
	isDots bool
}

type drawnItem struct {
	name
	literal string
	dots    bool
	glued   bool // no space stands before it
}

var drawnPattern = regexp.MustCompile(`^(?:(\.\.+|⋮|:)|(\pL+'?(?:_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\d+|\pL))?'?)|"([^" ]+)"|(-?\d+|[-+?!]))`)

// drawn reads a line as part of a drawing, or reports that it is prose.
func drawn(text string) (l drawnLine, ok bool) {
	text = strings.TrimSpace(text)
	for glued := false; text != ""; {
		found := drawnPattern.FindStringSubmatch(text)
		if found == nil {
			return l, false
		}
		l.items = append(l.items, drawnItem{nameOf(strings.ReplaceAll(found[2], " ", "")), found[3] + found[4], found[1] != "", glued})
		rest := strings.TrimLeft(text[len(found[0]):], " ,")
		text, glued = rest, len(rest) == len(text)-len(found[0])
	}
	l.isDots = !slices.ContainsFunc(l.items, func(item drawnItem) bool { return !item.dots })
	words := slices.DeleteFunc(slices.Clone(l.items), func(item drawnItem) bool { return len(item.base) < 3 || item.subscripts != nil })
	return l, len(l.items) > 0 && len(words) < 3 && (l.isDots || !l.items[len(l.items)-1].dots || len(words) == 0)
}

// drawings returns the runs of drawn lines in the section on the input.
func (d *document) drawings() (all [][]drawnLine) {
	open := false
	for _, s := range d.sentences(inputSection) {
		l, ok := drawn(s.text)
		previous := ""
		if s.line > 0 {
			previous = d.lines[s.line-1].raw
		}
		switch {
		case !ok:
			open = false
		case open && !(previous == "" && l.items[0].literal != "") && !(d.lines[s.line].block > 0 && d.lines[s.line].block != d.lines[s.line-1].block):
			all[len(all)-1] = append(all[len(all)-1], l)
		default:
			all, open = append(all, []drawnLine{l}), true
		}
		s.drawn = ok
	}
	return all
}

var placeholder = regexp.MustCompile(`(?i)^(query|case|test|testcase|event|op|operation|q)\b`)

// drawnGroups reads the drawings. The first is the whole input; later ones are
// of each case, or of each kind of query.
func (d *document) drawnGroups() (groups []group) {
	drawings := d.drawings()
	if len(drawings) == 0 {
		return nil
	}
	groups = groupsOf(drawings[0])
	for drawings = drawings[1:]; len(groups) > 0; {
		last := groups[len(groups)-1]
		stands := len(last.fields) == 1 && last.repeat != "" && placeholder.MatchString(last.fields[0].stated.base) && (len(last.fields[0].stated.base) > 1 || len(drawings) > 0)
		if stands {
			groups = groups[:len(groups)-1]
		}
		isCases := len(groups) == 1 && says(ofCases, strings.Join(wordsOf(d.text(story, inputSection)), " ")) && len(groups[0].fields) <= 2
		var choices [][]field
		for _, l := range slices.Concat(drawings...) {
			if l.items[0].literal != "" {
				choices = append(choices, fieldsOf(l))
			}
		}
		switch {
		case isCases && len(drawings) > 0 && drawings[0][0].items[0].literal == "":
			groups[0].cases = true
			groups, drawings = append(groups, groupsOf(drawings[0])...), drawings[1:]
			continue
		case !stands:
		case len(choices) == 0 && len(drawings) > 0:
			inner := groupsOf(drawings[0])
			if len(inner) > 0 {
				inner[0].repeat, inner[0].span = last.repeat, len(inner)
			}
			groups = append(groups, inner...)
		default:
			groups = append(groups, group{repeat: last.repeat, choices: append(choices, d.statedChoices(choices, story, inputSection)...)})
		}
		break
	}
	return groups
}

func signature(l drawnLine) (bases []string) {
	for _, item := range l.items {
		if !item.dots && !slices.Contains(bases, item.base) {
			bases = append(bases, item.base)
		}
	}
	return bases
}

// groupsOf folds a drawing's runs of like lines into repeats.
func groupsOf(lines []drawnLine) (groups []group) {
	same := func(a, b drawnLine) bool { return !a.isDots && !b.isDots && slices.Equal(signature(a), signature(b)) }
	for i := 0; i < len(lines); {
		if lines[i].isDots {
			i++
			continue
		}
		last, hasDots := i, false
		for j := i + 1; j < len(lines); j++ {
			if same(lines[i], lines[j]) {
				last, hasDots = j, slices.ContainsFunc(lines[i:j], func(l drawnLine) bool { return l.isDots })
			}
		}
		period := 1
		for i+period < last && !lines[i+period].isDots && !same(lines[i], lines[i+period]) {
			period++
		}
		first, final := lines[i].items[0], lines[last].items[0]
		if len(first.subscripts) == 0 || len(final.subscripts) == 0 || !hasDots && (last-i < 3 && len(first.subscripts) == 1 || period > 1 || last == i) {
			groups = append(groups, group{fields: fieldsOf(lines[i])})
			i++
			continue
		}
		// The subscript that changes from line to line counts them.
		changing := 0
		if len(first.subscripts) == 2 && len(final.subscripts) == 2 && first.subscripts[0] == final.subscripts[0] {
			changing = 1
		}
		for k := range period {
			g := group{fields: fieldsOf(withoutSubscript(lines[min(last+k, len(lines)-1)], changing, lines[i+k]))}
			if k == 0 {
				g.repeat, g.first = rangeOf(first.subscripts[changing], final.subscripts[changing])
				g.span = period
			}
			groups = append(groups, g)
		}
		i = last + period
	}
	return groups
}

// withoutSubscript returns a repeat's last line with i for the subscript that
// counts its lines. If that line is unlike the first, the first is used.
func withoutSubscript(l drawnLine, at int, first drawnLine) drawnLine {
	if !slices.Equal(signature(l), signature(first)) || len(l.items) < len(first.items) {
		l = first
	}
	l.items = slices.Clone(l.items)
	for i, item := range l.items {
		if len(item.subscripts) > 0 {
			l.items[i].subscripts = slices.Clone(item.subscripts)
			l.items[i].subscripts[min(at, len(item.subscripts)-1)] = "i"
		}
	}
	return l
}

var innerSubscript = regexp.MustCompile(subscriptPattern)

// withoutPlaces writes a formula's names as fields have them: H_1 as H1, and K_i as K.
func withoutPlaces(formula string) string {
	return innerSubscript.ReplaceAllStringFunc(formula, func(subscript string) string {
		if fixed := nameOf("x" + subscript).fixed()[1:]; numbersOnly.MatchString(fixed) {
			return fixed
		}
		return ""
	})
}

// rangeOf returns how many places lie from one subscript to another, and field.first for them.
func rangeOf(from, to string) (count string, first int) {
	to = withoutPlaces(to)
	switch n, err := strconv.Atoi(to); {
	case from == "0" && err == nil:
		return strconv.Itoa(n + 1), -1
	case from == "0":
		return strings.Replace(to+"+1", "-1+1", "", 1), -1
	case from == "2":
		return strings.Replace(to+"-1", "+1-1", "", 1), 2
	}
	return to, 0
}

// fieldsOf reads one drawn line.
func fieldsOf(l drawnLine) (fields []field) {
	for i := 0; i < len(l.items); i++ {
		item, last, hasDots := l.items[i], i, false
		if item.dots {
			continue
		}
		for j := i + 1; j < len(l.items) && item.literal == "" && (l.items[j].dots || l.items[j].base == item.base); j++ {
			if l.items[j].dots {
				hasDots = true
			} else {
				last = j
			}
		}
		f := field{stated: item.name, literal: item.literal, name: item.fixed(), indexed: item.fixed() != item.whole(), sentence: -1}
		if final := l.items[last]; len(item.subscripts) > 0 && len(final.subscripts) > 0 && (hasDots && last > i || last-i > 3 && numbersOnly.MatchString(final.subscripts[len(final.subscripts)-1]) || last > i && final.glued) {
			f.name, f.stated.subscripts = item.base, nil
			f.count, f.first = rangeOf(item.subscripts[len(item.subscripts)-1], final.subscripts[len(final.subscripts)-1])
			if l.items[i+1].glued && !l.items[i+1].dots || final.glued && l.items[i+1].glued {
				f.count, f.length, f.kind = "", f.count, textual
			}
			i = last
		}
		fields = append(fields, f)
	}
	return fields
}

var statedChoice = regexp.MustCompile(`(?:^|: |, |or |and )"?(\d|[-+?!*]|[A-Za-z]+)"?((?: "?\pL{1,3}\d?'?` + subscriptPattern + `?"?)*)"? *(?:[:—(,;.]|-+ |$|or )`)

// statedChoices finds kinds of query that are given in the text, as in "1 l r: add one".
func (d *document) statedChoices(known [][]field, sections ...role) (choices [][]field) {
	for _, s := range d.sentences(sections...) {
		for _, found := range statedChoice.FindAllStringSubmatch(s.text, -1) {
			choice, names := []field{{literal: found[1]}}, strings.Fields(strings.ReplaceAll(found[2], `"`, ""))
			isStart := strings.HasPrefix(s.text, found[0]) || strings.Contains(found[0], `"`)
			if !isStart || !d.startsSampleLine(found[1], 1+len(names)) || slices.ContainsFunc(slices.Concat(known, choices), func(c []field) bool { return c[0].literal == found[1] }) {
				continue
			}
			for _, word := range names {
				choice = append(choice, field{name: nameOf(word).fixed(), stated: nameOf(word), sentence: s.index})
			}
			choices = append(choices, choice)
		}
	}
	return choices
}

func (d *document) startsSampleLine(word string, width int) bool {
	for _, sample := range d.samples {
		for text := range strings.Lines(sample.Input) {
			if tokens := strings.Fields(text); len(tokens) == width && tokens[0] == word {
				return true
			}
		}
	}
	return false
}
