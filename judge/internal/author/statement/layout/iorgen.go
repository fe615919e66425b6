package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// An itemReader turns the items of Prologin's wording into rows. Copied text does
// not show where a struct's fields end, so the samples decide that.
type itemReader struct {
	items  []page.Item
	widths []int             // how many fields each struct has, in order
	names  map[string]string // each one's latest unique spelling
	spaces bool              // texts run to the end of their lines
}

const mostFields = 6

// fromItems returns the layout of an input in that wording, or nil.
func fromItems(d *page.Page) *proposal {
	structs := 0
	for i, item := range d.Items {
		if item.Kind == page.Struct && i > 0 && d.Items[i-1].Kind == page.Elements {
			structs++
		}
	}
	s := &search{samples: samplesOf(d.Samples)}
	for _, spaces := range []bool{false, true} {
		for widths := slices.Repeat([]int{1}, structs); d.Items != nil && widths != nil &&
			s.work < mostWork; widths = nextWidths(widths) {
			r := &itemReader{d.Items, widths, map[string]string{}, spaces}
			p := proposal{final: true}
			for len(r.items) > 0 {
				p.rows = append(p.rows, r.rows("")...)
			}
			if len(p.rows) > 0 && s.scan(p) != nil {
				return &p
			}
		}
	}
	return nil
}

// nextWidths returns the next way to divide the fields among the structs, or nil after the last.
func nextWidths(widths []int) []int {
	for i, width := range widths {
		if width < mostFields {
			return slices.Concat(slices.Repeat([]int{1}, i), []int{width + 1}, widths[i+1:])
		}
	}
	return nil
}

// rows reads the next item. An element takes the name of its list.
func (r *itemReader) rows(list string) (rows []Row) {
	if len(r.items) == 0 {
		return nil
	}
	item := r.items[0]
	r.items, item.Name = r.items[1:], cmp.Or(item.Name, list)
	switch item.Kind {
	case page.Elements:
		return []Row{{Count: Count{N: r.size(item)}, Body: r.rows(cmp.Or(item.Name, "element"))}}
	case page.Struct:
		if list != "" && len(r.widths) > 0 { // in no list, its fields are as any other lines
			width := r.widths[0]
			for r.widths = r.widths[1:]; width > 0; width-- {
				rows = append(rows, r.rows("")...)
			}
		}
		return rows
	case page.Line:
		rows = []Row{{}}
		for _, field := range item.Fields {
			rows[0].Fields = append(rows[0].Fields, r.field(field))
		}
		return rows
	}
	return []Row{{Fields: []Field{r.field(item)}}}
}

func (r *itemReader) size(item page.Item) *syntax.Expr {
	if n, err := strconv.ParseInt(item.Size, 10, 64); err == nil {
		return syntax.Int(n)
	}
	return syntax.Ref(r.names[item.Size])
}

func (r *itemReader) field(item page.Item) Field {
	f := named(syntax.Ref(cmp.Or(page.OneWord(item.Name), "value")), -1)
	switch f.Kind = Textual; item.Kind {
	case page.Number:
		f.Kind = Numeric
	case page.Numbers:
		f.Kind, f.Count = Numeric, Count{N: r.size(item)}
	case page.Character:
		f.Length = syntax.Int(1)
	case page.Characters:
		f.Length, f.Spaces = r.size(item), r.spaces
	case page.Text:
		f.Longest, f.Spaces = r.size(item), r.spaces
	}
	if earlier := r.names[item.Name]; earlier != "" || IsReserved(f.Name) {
		f.Name += strings.Repeat("'", strings.Count(earlier, "'")+1)
	}
	r.names[item.Name] = f.Name
	return f
}
