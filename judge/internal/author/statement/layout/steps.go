package layout

import (
	"slices"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// steps are tried in order on each token of a sentence. The first that returns true has read it.
// Those on lines are in lines.go, and those on names in names.go.
var steps = []func(*proseReader) bool{
	(*proseReader).aside,
	(*proseReader).forEachLine,
	(*proseReader).rangeOfLines,
	(*proseReader).countOfLines,
	(*proseReader).limitOnLength,
	(*proseReader).countOfValues,
	(*proseReader).countOfItems,
	(*proseReader).newLine,
	(*proseReader).moreValues,
	(*proseReader).kindNoun,
	(*proseReader).explanation,
	(*proseReader).quotedForm,
	(*proseReader).gluedCharacters,
	(*proseReader).tuple,
	(*proseReader).name,
}

// mostColumns is the most values that a line has by their own names. More of them are a list.
const mostColumns = 8

// aside skips brackets and comparisons, and records the names in them.
func (p *proseReader) aside() bool {
	t := p.At(p.i)
	if t.Depth == 0 && t.Kind != page.Comparison {
		return t.Text == "(" || t.Text == ")"
	}
	for _, name := range t.Names() {
		f := named(name, p.Index)
		if t.Chain != nil && syntax.Find(syntax.Ellipsis, t.Chain.Exprs()...) != nil && name.Subscripts != nil {
			f = named(syntax.Ref(name.Text, "i"), p.Index) // as in d_1 < ... < d_n
			p.bounds[f.Name] = bound{exists: true, ofValue: true}
		}
		if p.bounds[f.Name].exists && !p.known[f.Name] && !p.known[name.Text] && !hasField(p.onlyBounded, f.Name) {
			p.onlyBounded = append(p.onlyBounded, f)
		}
	}
	return true
}

// limitOnLength reads "at most 100 characters", which counts nothing.
func (p *proseReader) limitOnLength() bool {
	if p.countHere() == nil || !p.Is(p.i-1, language.StartsLimit) || !p.Is(p.noun(), language.CharacterNoun) {
		return false
	}
	if p.kind = AnyKind; p.isLineEmpty() {
		p.kind = Textual
	}
	return true
}

// countOfValues reads "n integers" and "m characters".
func (p *proseReader) countOfValues() bool {
	count, noun, last := p.countHere(), p.noun(), p.lastField()
	if count == nil || p.explaining || !p.Is(noun, language.NumberNoun, language.TextNoun, language.CharacterNoun) {
		return false
	}
	kind := Textual
	if p.Is(noun, language.NumberNoun) {
		kind = Numeric
	}
	switch width, isNumber := count.Whole(); {
	case isNumber && width <= mostColumns:
		p.kind, p.count, p.width = kind, Count{}, int(width)
	case p.Is(noun, language.CharacterNoun) && last.Kind == Textual:
		last.Length = count
	case p.Is(noun, language.CharacterNoun):
		p.kind, p.length = Textual, count
	case p.countsLastName(count):
		last.Count = Count{N: count}
	default:
		p.kind, p.count, p.width = kind, Count{N: count}, 0
	}
	p.afterName = false
	return true
}

// countsLastName tells "an array a of n integers" from "k, and then k integers", where a new list follows.
func (p *proseReader) countsLastName(count *syntax.Expr) bool {
	last := p.lastField()
	isOnThisLine := slices.ContainsFunc(syntax.Find(syntax.Name, count), func(name *syntax.Expr) bool {
		return name.Text == last.Name || name == count && hasField(p.current.fields, name.Text)
	})
	return last.Name != "" && !last.Count.IsSet() && !isOnThisLine && p.width == 0
}

// moreValues reads "followed by" or "and two integers x", which end the explanation of the value before.
func (p *proseReader) moreValues() bool {
	if !p.SaysIn(p.i, p.i+7, language.MoreValues) {
		return false
	}
	if p.isLineEmpty() && p.kind == Textual && p.length == nil && !p.count.IsSet() && p.width <= 1 {
		p.add(Field{}) // as in "a letter, followed by an integer"
		p.kind = AnyKind
	}
	p.explaining, p.afterName = false, false
	return true
}

// kindNoun reads a word such as "integers" or "string", which says what the next name is.
func (p *proseReader) kindNoun() bool {
	isNumber := p.Is(p.i, language.NumberNoun) && !p.explaining
	switch {
	case p.Is(p.i, language.TableNoun) && p.current.repeat.IsSet() && p.isLineEmpty() && !p.count.IsSet():
		p.count, p.kind = Count{Unknown: true}, Numeric
	case isNumber && p.followsUnnamedText():
		p.add(Field{})
		p.kind = Numeric
	case isNumber && p.kind == AnyKind:
		p.kind = Numeric
		p.count.Unknown = p.count.Unknown || p.isUncountedPlural()
	case p.Is(p.i, language.TextNoun) && !p.explaining && !p.refersBack():
		if p.kind == AnyKind || p.afterName {
			p.kind = Textual
		}
		p.afterName = false
	default:
		return false
	}
	return true
}

// followsUnnamedText reports the second noun of "a sign and an integer d".
func (p *proseReader) followsUnnamedText() bool {
	return p.kind == Textual && p.isLineEmpty() && p.Is(p.i-2, language.Conjunction) && !p.Is(p.i, language.Plural)
}

// isUncountedPlural reports a bare "integers", with no count before it and no name after it.
func (p *proseReader) isUncountedPlural() bool {
	isFollowed := p.At(p.i+1).Kind == page.Word || p.At(p.i+1).IsName()
	return p.Is(p.i, language.Plural) && p.width == 0 && !p.count.IsSet() && p.isLineEmpty() && !isFollowed
}

// refersBack reports words such as "the string" that mean a value which the line has already.
func (p *proseReader) refersBack() bool {
	return p.Is(p.i-1, language.Definite) && (!p.isLineEmpty() || p.kind != AnyKind)
}

// explanation reads a dash, or a word such as "where".
func (p *proseReader) explanation() bool {
	if !p.Is(p.i, language.Explanation) || p.isLineEmpty() && p.kind == AnyKind {
		return false
	}
	p.explaining, p.afterName = true, false
	return true
}
