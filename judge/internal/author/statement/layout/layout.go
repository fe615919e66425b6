// Package layout finds the layout of a statement's input. It lists the names that
// a drawing or the prose gives, and searches for a way to read the samples by them.
package layout

import (
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A Layout reads every sample to its end.
type Layout struct {
	Rows []Row
	// Guessed is set if it departs far from what the statement says.
	Guessed bool
}

// A Row is one line of a layout, or a block of them.
type Row struct {
	Fields  []Field // none, with no body, for a blank line
	Choices [][]Field
	Count   Count
	Body    []Row
	Cases   bool
}

// A Field is one name of the input, and what the statement suggests of it.
type Field struct {
	Name     string       // unique; "" until one is made up
	Stated   *syntax.Expr // as the statement writes it, or nil
	Sentence int          // that introduces it, or -1
	From     int          // the token of that sentence at which the words on its line start
	Kind     Kind
	Literal  string
	Count    Count        // if it is a list
	Length   *syntax.Expr // if it is a text of a stated length
	Longest  *syntax.Expr // if only its greatest length is stated
	Indexed  bool         // it has a subscript such as i
	Spaces   bool         // it is a text that runs to the end of its line
	byChance bool         // only the samples say whether its line is a list or has fixed columns
	Seen     *Observation // is set once the layout is found
}

// A Kind is what the words beside a name say that it is.
type Kind int

const (
	AnyKind Kind = iota
	Numeric
	Textual
)

// A Count says how many lines or elements there are. The zero value stands for a single one.
type Count struct {
	N       *syntax.Expr
	Shift   int64 // the first place, less one
	Unknown bool  // there are several, and the statement does not say how many
}

// IsSet reports a count of several things.
func (c Count) IsSet() bool { return c.N != nil || c.Unknown }

// An Observation is what the samples show of one name.
type Observation struct {
	Tokens []string
	Runs   [][]string // the same tokens, a list at a time
	// Lengths names the earlier values that always equal its length. Above names those that it never exceeds.
	Lengths, Above []string
}

// A group is the names that the statement gives together, as for one line.
type group struct {
	fields  []Field
	choices [][]Field
	repeat  Count // the stated count of such lines
	span    int   // how many groups repeat together, if more than one
	cases   bool  // its first name counts independent cases
	joined  bool  // nothing says that it starts a new line
	// The words on it start at this token of this sentence, which is nil for a drawing.
	sentence *page.Sentence
	from     int
}

// Find returns the layout that fits the statement best, or nil if none reads the
// samples. It parts each sample whose input and answer were joined.
func Find(d *page.Page) *Layout {
	best := fromItems(d)
	readings := slices.DeleteFunc([][]group{drawnGroups(d), proseGroups(d)}, func(groups []group) bool {
		return len(groups) == 0
	})
	limit := mostCost
	for _, groups := range append(readings, nil) { // the last has only the samples to go by
		if best != nil && (best.cost < guessCost || groups == nil) {
			break
		}
		found := cheapest(uniqueNames(groups), d.Samples[:min(len(d.Samples), searchedSamples)], limit)
		if found != nil {
			best, limit = found, found.cost-1
		}
	}
	if best == nil {
		return nil
	}
	if slices.ContainsFunc(d.Samples, func(s page.Sample) bool { return s.Joined }) && best.cost >= guessCost {
		return nil // a guess must not decide what an answer is
	}
	splitJoined(best.rows, d.Samples)
	observe(best.rows, d.Samples)
	return &Layout{Rows: best.rows, Guessed: best.cost >= guessCost || hasRival(best.rows)}
}

// hasRival reports a line that may be either a few fixed columns or a list: the words do not say, and in the samples
// some count always equals its width.
func hasRival(rows []Row) (found bool) {
	var earlier []*Field
	EachField(rows, func(f *Field, in *Row) {
		if f.byChance && len(f.Seen.Runs) > 0 {
			width := len(f.Seen.Runs[0])
			if f.Count.IsSet() {
				found = found || width <= mostUnnamed &&
					!slices.ContainsFunc(f.Seen.Runs, func(run []string) bool { return len(run) != width })
			} else if in != nil {
				found = found || slices.ContainsFunc(earlier, func(count *Field) bool {
					return slices.Equal(slices.Compact(slices.Clone(count.Seen.Tokens)),
						[]string{strconv.Itoa(len(in.Body[0].Fields))})
				})
			}
		}
		if in == nil {
			earlier = append(earlier, f)
		}
	})
	return found
}

// EachField visits the named fields in order, with the innermost repeat round each, or nil.
func EachField(rows []Row, visit func(f *Field, in *Row)) { eachField(rows, nil, visit) }

func eachField(rows []Row, around *Row, visit func(f *Field, in *Row)) {
	for i := range rows {
		r, inner := &rows[i], around
		for _, fields := range append([][]Field{r.Fields}, r.Choices...) {
			for j := range fields {
				if fields[j].Literal == "" {
					visit(&fields[j], around)
				}
			}
		}
		if !r.Cases {
			inner = r
		}
		eachField(r.Body, inner, visit)
	}
}

// Nodes returns rows as a format's tree has them.
func Nodes(rows []Row) (nodes []syntax.Node) {
	for _, r := range rows {
		switch {
		case r.Count.N != nil:
			nodes = append(nodes,
				&syntax.Loop{Line: new(syntax.Line), Cases: r.Cases, Count: r.Count.node(), Body: Nodes(r.Body)})
		case r.Choices != nil:
			either := &syntax.Either{Line: new(syntax.Line)}
			for _, choice := range r.Choices {
				either.Choices = append(either.Choices, []syntax.Node{lineOf(choice)})
			}
			nodes = append(nodes, either)
		default:
			nodes = append(nodes, lineOf(r.Fields))
		}
	}
	return nodes
}

func (c Count) node() syntax.Count {
	if c.Shift == 0 {
		return syntax.Count{To: c.N}
	}
	return syntax.Count{From: syntax.Int(c.Shift + 1), To: c.N.Plus(c.Shift)}
}

func lineOf(fields []Field) *syntax.Row {
	row := &syntax.Row{Line: new(syntax.Line)}
	for _, f := range fields {
		field := syntax.Field{Word: f.Literal}
		if f.Literal == "" {
			field.Names = []string{f.Name}
		}
		if f.Literal == "" && f.Count.N != nil {
			field.Counts = []syntax.Count{f.Count.node()}
		}
		row.Fields = append(row.Fields, field)
	}
	return row
}

// named returns the field that a name of the statement introduces.
func named(name *syntax.Expr, sentence int) Field {
	return Field{Name: page.Fixed(name), Stated: name, Indexed: page.IsIndexed(name), Sentence: sentence}
}

var reserved = strings.Fields(
	"in is are has have and sum min max mod abs len of repeat cases either floor ceil sqrt frac")

// IsReserved reports a name that a format cannot use as it stands.
func IsReserved(name string) bool { return slices.Contains(reserved, name) }

// uniqueNames renames a name that is introduced twice, or that a format reserves.
func uniqueNames(groups []group) []group {
	groups, uses := slices.Clone(groups), map[string]int{}
	rename := func(fields []Field, shared map[string]string) []Field {
		fields = slices.Clone(fields)
		for i, f := range fields {
			if f.Name == "" || f.Literal != "" {
				continue
			}
			if shared[f.Name] == "" || hasField(fields[:i], shared[f.Name]) {
				uses[f.Name]++
				shared[f.Name] = f.Name + strings.Repeat("'", uses[f.Name]-1)
				if IsReserved(f.Name) {
					shared[f.Name] += "'"
				}
			}
			fields[i].Name = shared[f.Name]
		}
		return fields
	}
	for i, g := range groups {
		shared := map[string]string{} // a line and its choices are readings of one thing
		groups[i].fields, groups[i].choices = rename(g.fields, shared), slices.Clone(g.choices)
		for j, choice := range g.choices {
			groups[i].choices[j] = rename(choice, shared)
		}
	}
	return groups
}

func hasField(fields []Field, name string) bool {
	return slices.ContainsFunc(fields, func(f Field) bool { return f.Name == name })
}

// Rename changes a name wherever it stands.
func (l *Layout) Rename(from, to string) {
	inCount := func(c *Count) {
		if c.N != nil {
			c.N = c.N.Replace(func(name *syntax.Expr) *syntax.Expr {
				if name.Text == from {
					return syntax.Ref(to)
				}
				return name
			})
		}
	}
	EachField(l.Rows, func(f *Field, in *Row) {
		if inCount(&f.Count); f.Name == from {
			f.Name = to
		}
		if in != nil {
			inCount(&in.Count)
		}
		if f.Seen != nil {
			for _, names := range [][]string{f.Seen.Above, f.Seen.Lengths} {
				if at := slices.Index(names, from); at >= 0 {
					names[at] = to
				}
			}
		}
	})
}
