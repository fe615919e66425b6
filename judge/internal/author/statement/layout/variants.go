package layout

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A variant is one reading of a group as a line.
type variant struct {
	line Row
	cost int
	left []Field // for the next line
}

func lineVariant(cost int, fields ...Field) variant {
	return variant{line: Row{Fields: fields}, cost: cost}
}

func unnamed(n int) []Field { return slices.Repeat([]Field{{Sentence: -1}}, n) }

// variants lists the ways to read a group as a line like the next in the samples.
func variants(g group, next *remainder) (all []variant) {
	if g.choices != nil {
		all = append(all, variant{line: Row{Choices: g.choices}})
	}
	if choices := choicesIn(next.lines, g); choices != nil {
		all = append(all, variant{line: Row{Choices: choices}, cost: guessCost})
	}
	if len(g.fields) == 0 {
		return append(all, unnamedVariants(g, next)...)
	}
	if tokens := next.tokens(); len(g.fields) == 1 && g.fields[0].Name == "" && slices.ContainsFunc(tokens, isText) &&
		slices.ContainsFunc(tokens, IsNumber) && len(tokens) <= mostUnnamed { // the words told the kind of only one
		all = append(all, lineVariant(1, slices.Repeat([]Field{g.blank()}, len(tokens))...))
	} else if len(g.fields) == 1 && g.fields[0].Name == "" && len(tokens) == 2 &&
		g.shape() == columns { // "a pair of strings"
		all = append(all, lineVariant(1, g.fields[0], g.fields[0]))
	}
	all = append(all, listVariants(g, next)...)
	all = append(all, mixedVariants(g, next.tokens())...)
	return slices.DeleteFunc(append(all, widthVariants(g.fields, len(next.tokens()))...), func(v variant) bool {
		return slices.ContainsFunc(v.line.Fields, func(f Field) bool { return f.Count.Unknown })
	})
}

// mostUnnamed is the widest line that is read as columns which nothing names.
const mostUnnamed = 4

// blank returns a field of a group that the words do not name.
func (g group) blank() Field {
	if g.sentence == nil {
		return Field{Sentence: -1}
	}
	return Field{Sentence: g.sentence.Index, From: g.from}
}

// unnamedVariants reads a line whose values have no names. The words' shape is the cheapest.
func unnamedVariants(g group, next *remainder) (all []variant) {
	tokens, shape, f := next.tokens(), g.shape(), g.blank()
	isSeries, hasText := shape == list || shape == grid, slices.ContainsFunc(tokens, isText)
	if width := len(tokens); width > 0 && width <= mostUnnamed {
		column := f
		column.byChance = shape != columns && width > 1 && !hasText
		if shape == grid && next.startsGrid() {
			column.Kind = Textual
		}
		all = append(all, lineVariant(1+costIf(isSeries && width > 1 ||
			width > 1 && slices.ContainsFunc(next.names(), g.counts), 1), slices.Repeat([]Field{column}, width)...))
	}
	for _, count := range next.counts() {
		elements := f
		elements.Count, elements.byChance = Count{N: count}, !isSeries && g.repeat.IsSet()
		if cost := 1 + oddness(count) + costIf(shape == columns, 1); g.counts(count) {
			all = slices.Insert(all, 0, lineVariant(1, elements))
		} else {
			all = append(all, lineVariant(cost, elements))
		}
	}
	if len(tokens) > 0 {
		size, elements := f, f
		size.Name, elements.Count = "size", Count{N: syntax.Ref("size")}
		all = append(all, lineVariant(guessCost-costIf(shape == list, 1), size, elements))
	}
	if f.Kind, f.Spaces = Textual, true; hasText {
		all = append(all, lineVariant(guessCost-costIf(next.hasCountedLength(), 3+costIf(len(tokens) == 1, -1)), f))
	}
	return all
}

// counts reports a name that the words on a single line count things by, as in "the widths of the N jars".
func (g group) counts(name *syntax.Expr) bool {
	for i := g.from; g.sentence != nil && !g.repeat.IsSet() && i < len(g.sentence.Tokens); i++ {
		if g.sentence.At(i).Expr.Equal(name) && g.sentence.Is(i+1, language.Plural) {
			return true
		}
	}
	return false
}

func isText(token string) bool { return !IsNumber(token) }

// startsGrid reports lines that are each one token of the same length.
func (r *remainder) startsGrid() bool {
	return len(r.lines) > 1 && len(r.lines[0]) == 1 && len(r.lines[1]) == 1 &&
		len(r.lines[0][0]) > 2 && len(r.lines[0][0]) == len(r.lines[1][0])
}

// hasCountedLength reports a line with as many characters as an earlier number says.
func (r *remainder) hasCountedLength() bool {
	return slices.Contains(slices.Collect(maps.Values(r.numbers)), int64(len(strings.Join(r.tokens(), " "))))
}

// mixedVariants reads a line of words and numbers, of which the statement has named only the numbers.
func mixedVariants(g group, tokens []string) []variant {
	var mixed []Field
	numbers := g.fields
	for _, token := range tokens {
		if word := g.blank(); isText(token) {
			word.Kind = Textual
			mixed = append(mixed, word)
		} else if len(numbers) == 0 || numbers[0].Kind == Textual || numbers[0].Count.IsSet() {
			return nil
		} else {
			mixed, numbers = append(mixed, numbers[0]), numbers[1:]
		}
	}
	if len(numbers) > 0 || len(mixed) == len(g.fields) || len(mixed) > len(g.fields)+2 {
		return nil
	}
	return []variant{lineVariant(1, mixed...)}
}

// listVariants keeps the fields, and varies whether one of them is a list, and of what length.
func listVariants(g group, next *remainder) (all []variant) {
	fields, shape := g.fields, g.shape()
	add := func(cost, i int, change func(*Field)) {
		copied := slices.Clone(fields)
		change(&copied[i])
		all = append(all, lineVariant(cost, copied...))
	}
	last := len(fields) - 1
	all = append(all, lineVariant(0, fields...))
	if last > 0 && fields[last].Kind == Numeric { // "integers" may have been said of only some of them
		add(1, last, func(f *Field) { f.Kind = AnyKind })
	}
	at := slices.IndexFunc(fields, func(f Field) bool { return f.Count.IsSet() })
	if at >= 0 { // its elements may be characters with no spaces between
		add(2, at, func(f *Field) { f.Count, f.Length, f.Kind = Count{}, f.Count.N, Textual })
		isOnePerLine := g.repeat.N != nil && g.repeat.N.Equal(fields[at].Count.N)
		add(3-costIf(isOnePerLine, 2), at, func(f *Field) { f.Count = Count{} })
	} else if at = last; fields[last].Kind == Textual {
		add(2-costIf(next.hasCountedLength(), 1), last, func(f *Field) { f.Spaces = true })
		if fields[last].Length != nil {
			add(1, last, func(f *Field) { f.Count, f.Length, f.Kind = Count{N: f.Length}, nil, AnyKind })
		}
	}
	counts, place := next.counts(), syntax.Ref("i")
	for _, f := range fields[:at] {
		counts = append(counts, syntax.Ref(f.Name))
	}
	for i, name := range next.names() { // the rows of a triangle
		if left := syntax.Apply(syntax.Subtract, name, place); i == 0 {
			counts = append(counts, place, left, left.Plus(1), place.Plus(-1))
		} else {
			counts = append(counts, left, left.Plus(1))
		}
	}
	cost := guessCost // the words speak of one value, or of another count
	if f := fields[at]; f.Count.Unknown || f.Count.N == nil && f.Indexed {
		cost = 1
	} else if f.Count.N != nil || shape == list || shape == grid || g.sentence == nil || f.Name == "" {
		cost = 3
	}
	for _, count := range counts {
		add(cost+oddness(count), at, func(f *Field) { f.Count = Count{N: count} })
	}
	return all
}

// widthVariants drops fields, moves them to the next line, or adds some.
func widthVariants(fields []Field, width int) (all []variant) {
	for keep := 1; keep < len(fields); keep++ {
		all = append(all, lineVariant(2+len(fields)-keep, fields[:keep]...),
			variant{Row{Fields: fields[:keep]}, 1, fields[keep:]})
	}
	if len(fields) > 1 {
		all = append(all, lineVariant(3, fields[1:]...))
	}
	if missing := width - len(fields); missing > 0 && missing <= 3 {
		all = append(all, lineVariant(3+missing, slices.Concat(fields, unnamed(missing))...))
	}
	return all
}

// choicesIn returns the kinds of line among some, if each kind has its own first
// word and its own length, as queries do.
func choicesIn(lines [][]string, g group) (choices [][]Field) {
	widths := map[string]int{}
	for _, tokens := range lines {
		if len(tokens) == 0 || widths[tokens[0]] != 0 && widths[tokens[0]] != len(tokens) ||
			widths[tokens[0]] == 0 && len(widths) == 5 {
			break
		} else if n, err := strconv.Atoi(tokens[0]); err == nil && (n < 0 || n > 5) ||
			strings.Contains(tokens[0], `"`) {
			break
		}
		widths[tokens[0]] = len(tokens)
	}
	if all := slices.Collect(maps.Values(widths)); len(all) < 2 || slices.Min(all) == slices.Max(all) {
		return nil
	}
	for _, first := range slices.Sorted(maps.Keys(widths)) {
		choice := slices.Concat([]Field{{Literal: first}}, unnamed(widths[first]-1))
		if i := slices.IndexFunc(g.choices, func(stated []Field) bool {
			return stated[0].Literal == first && len(stated) == len(choice)
		}); i >= 0 {
			choice = g.choices[i]
		} else if len(g.fields) >= len(choice) && g.fields[0].Name == "" { // the words name the longest kind's values
			copy(choice[1:], g.fields[1:])
		}
		choices = append(choices, choice)
	}
	return choices
}
