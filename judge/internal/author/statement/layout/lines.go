package layout

import (
	"maps"
	"slices"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// startLines opens a run of repeated lines. If the run before has the same count and no names yet, it is continued,
// unless both are called "the next" lines.
func (p *proseReader) startLines(count *syntax.Expr) {
	isNext := p.Is(p.i-1, language.WhichLine) && p.current.sentence != nil &&
		p.current.sentence.Is(p.current.from-1, language.WhichLine)
	p.endLine(isNext || !count.Equal(p.current.repeat.N))
	p.current.repeat, p.current.joined, p.explaining = Count{N: count}, false, false
	p.markLine()
}

// markLine notes where the words on the current line start.
func (p *proseReader) markLine() { p.current.sentence, p.current.from = p.Sentence, p.i }

// forEachLine reads "For each i between 1 and m, line i+2 has" and "For each 1 <= i <= m, line".
func (p *proseReader) forEachLine() bool {
	if p.i > 0 || !p.Has(language.LineNoun) || p.current.repeat.IsSet() {
		return false
	}
	var last *syntax.Expr
	if found := p.Find(p.Cue(language.ForEachLine)); found != nil {
		last, p.i = p.At(found[0].Captures[0]).Expr, found[0].To-1
	} else if c := p.At(2).Chain; c != nil && p.Is(1, language.Every) && len(c.Exprs()) == 3 &&
		c.Exprs()[0].Equal(syntax.Int(1)) && c.Signs[1] == syntax.AtMost {
		last, p.i = c.Exprs()[2], 2
	}
	if count := p.asCount(last); count != nil {
		p.startLines(count)
	}
	return last != nil
}

// rangeOfLines reads "Lines 2..1+n".
func (p *proseReader) rangeOfLines() bool {
	if !p.Is(p.i, language.LineNoun) || !p.Is(p.i+2, language.Through) || p.explaining {
		return false
	}
	first, last := p.asCount(p.At(p.i+1).Expr), p.asCount(p.At(p.i+3).Expr)
	if first == nil || last == nil {
		return false
	}
	p.startLines(placesBetween(first, last))
	p.i += 3
	return true
}

// placesBetween returns last-first+1, with the terms that they share taken out.
func placesBetween(first, last *syntax.Expr) (count *syntax.Expr) {
	times, terms, constant := map[string]int64{}, map[string]*syntax.Expr{}, int64(1)
	var collect func(e *syntax.Expr, sign int64)
	collect = func(e *syntax.Expr, sign int64) {
		switch n, isNumber := e.Whole(); {
		case isNumber:
			constant += sign * n
		case e.Op == syntax.Add:
			collect(e.Args[0], sign)
			collect(e.Args[1], sign)
		case e.Op == syntax.Subtract:
			collect(e.Args[0], sign)
			collect(e.Args[1], -sign)
		case e.Op == syntax.Multiply && e.Args[0].Op == syntax.Number:
			factor, _ := e.Args[0].Whole()
			collect(e.Args[1], sign*factor)
		default:
			times[e.String()], terms[e.String()] = times[e.String()]+sign, e
		}
	}
	collect(last, 1)
	collect(first, -1)
	for _, text := range slices.Sorted(maps.Keys(terms)) {
		term := terms[text]
		if times[text] != 1 {
			term = syntax.Apply(syntax.Multiply, syntax.Int(times[text]), term)
		}
		if times[text] != 0 && count != nil {
			count = syntax.Apply(syntax.Add, count, term)
		} else if times[text] != 0 {
			count = term
		}
	}
	if count == nil {
		return syntax.Int(constant)
	}
	return count.Plus(constant)
}

// countOfLines reads "the next m lines".
func (p *proseReader) countOfLines() bool {
	count, noun := p.countHere(), p.noun()
	isNext := p.Is(p.i-1, language.WhichLine) && p.Is(noun+1, language.LayoutVerb)
	if count == nil || p.explaining && !isNext || !p.Is(noun, language.LineNoun) || !p.Is(noun, language.Plural) {
		return false
	}
	// A small fixed number of lines is usually described one by one, and is no repeat.
	if n, isNumber := count.Whole(); !isNumber || n > 3 || p.areLinesAlike(noun) {
		p.startLines(count)
	}
	p.i, p.afterName = noun, false
	return true
}

// areLinesAlike reports "each of the three lines", or lines in a sentence that names no value.
func (p *proseReader) areLinesAlike(noun int) bool {
	saysEach := p.Is(p.i-4, language.Each) && p.Is(p.i-3, language.Of) ||
		p.At(noun+1).Text == "," && p.Is(noun+2, language.Each)
	isBare := p.Is(p.i-1, language.WhichLine) && !p.Has(language.NumberNoun) && !p.Has(language.TextNoun) &&
		!slices.ContainsFunc(p.Tokens, func(t page.Token) bool { return t.Names() != nil && t.Text != "a" })
	return saysEach || isBare
}

// countOfItems reads "then m edges follow", of lines that are still to be described.
func (p *proseReader) countOfItems() bool {
	count, noun := p.countHere(), p.noun()
	_, isNumber := count.Whole()
	isItem := p.Is(noun, language.Plural) && len(p.At(noun).Text) > 4 &&
		!p.Is(noun, language.LayoutVerb, language.Explanation)
	countsCases := len(p.groups) == 1 && p.groups[0].cases
	if count == nil || isNumber || p.explaining || !isItem || !p.isLineEmpty() || len(p.groups) == 0 || countsCases {
		return false
	}
	if p.afterName = false; !p.current.repeat.IsSet() && !p.isAnnounced {
		p.current.repeat = Count{N: count}
		p.markLine()
	}
	return true
}

// newLine reads "the second line".
func (p *proseReader) newLine() bool {
	if !p.Is(p.i, language.LineNoun) || p.explaining && !p.Is(p.i+1, language.LayoutVerb) {
		return false
	}
	// "The next line" follows any repeated lines that an earlier sentence has described.
	isNext := p.Is(p.i-1, language.WhichLine) && !slices.Contains(p.language.Ordinals, p.At(p.i-1).Text) &&
		!p.Is(p.i, language.Plural) && !p.Is(p.i+1, language.Of) && p.current.sentence != p.Sentence
	if !p.isLineEmpty() || isNext {
		p.endLine(isNext)
	}
	isOne := !p.Is(p.i, language.Plural) && !p.current.repeat.IsSet()
	if isOne && (p.Is(p.i-1, language.WhichLine) || p.Is(p.i+1, language.WhichLine) || p.At(p.i+2).Text == ":") {
		p.isAnnounced = true
		p.markLine()
	}
	p.explaining, p.afterName = false, false
	return true
}

// A shape is what the words say of a line whose values they do not name.
type shape int

const (
	unstatedShape shape = iota
	columns             // a fixed few, as a point has
	list
	grid
)

// shape goes by the first noun that tells one.
func (g group) shape() shape {
	for i := g.from; g.sentence != nil && i < len(g.sentence.Tokens); i++ {
		switch {
		case g.sentence.Is(i, language.PairNoun):
			return columns
		case g.sentence.Is(i, language.ListNoun):
			return list
		case g.sentence.Is(i, language.GridNoun):
			return grid
		}
	}
	return unstatedShape
}
