package layout

import (
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/format/values"
)

// A sample is an input, whole and as the tokens of each line.
type sample struct {
	text   []byte
	lines  [][]string
	joined bool // its answer follows
}

func samplesOf(all []page.Sample) (samples []sample) {
	for _, each := range all {
		text := strings.TrimRight(each.Input, "\n")
		s := sample{text: []byte(text + "\n"), joined: each.Joined}
		for line := range strings.Lines(text) {
			s.lines = append(s.lines, strings.Fields(line))
		}
		samples = append(samples, s)
	}
	return samples
}

// A scanner reads samples by a layout that has no facts yet.
type scanner struct {
	model  *meaning.Model
	fields []*Field // by the id of their variables
}

// newScanner returns nil if a count names something that is not read before it.
func newScanner(rows []Row) *scanner {
	m, err := meaning.ResolveLayout(Nodes(rows))
	if err != nil {
		return nil
	}
	s, id := &scanner{m, make([]*Field, len(m.Variables))}, 0
	EachField(rows, func(f *Field, _ *Row) {
		for m.Variables[id].Name == "" {
			id++
		}
		if f.Spaces {
			m.Variables[id].Alphabet = " "
		}
		s.fields[id] = f
		id++
	})
	// The number of cases counts nothing within one.
	if cases := m.CaseLoop(); cases != nil && slices.ContainsFunc(m.Blocks, func(b *meaning.Block) bool {
		return b != cases && b.Within(cases) && b.Count.Mentions(meaning.VariablesOf(cases.Count)[0]) > 0
	}) {
		return nil
	}
	return s
}

func (s *scanner) fits(v *meaning.Variable, token []byte, _ values.Prefix) bool {
	return s.fields[v.ID].Kind != Numeric || IsNumber(string(token))
}

// IsNumber reports a whole number or a decimal.
func IsNumber(token string) bool {
	digits := strings.Replace(strings.TrimPrefix(token, "-"), ".", "", 1)
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

// numbers returns the whole numbers that have been read and are still in force within a block.
func (s *scanner) numbers(within *meaning.Block, before int, read values.Prefix) map[string]int64 {
	known := map[string]int64{}
	for _, v := range s.model.Variables[:before] {
		if n, ok := read.Value(v); ok && v.Name != "" && within.Within(v.Block) && s.fields[v.ID].Kind != Textual {
			known[v.Name] = n
		}
	}
	if cases := s.model.CaseLoop(); cases != nil && within.Within(cases) {
		delete(known, meaning.VariablesOf(cases.Count)[0].Name)
	}
	return known
}

// A remainder is what a sample has left after the start of a layout.
type remainder struct {
	lines   [][]string
	numbers map[string]int64
	inAll   int // lines left in all the samples
}

// scan reads the samples by a proposal. It returns nil if one does not fit. Otherwise it returns the unread part of
// the sample that has most lines left.
func (s *search) scan(p proposal) *remainder {
	rows, isPartial := p.rows, p.open && !p.final
	if len(rows) == 0 {
		longest := slices.MaxFunc(append(slices.Clip(s.samples), sample{}), func(a, b sample) int {
			return len(a.lines) - len(b.lines)
		})
		return &remainder{lines: longest.lines, inAll: -1}
	}
	last := &rows[len(rows)-1]
	if isPartial { // only the first round can be read by a part of the block
		rows = slices.Clone(rows)
		rows[len(rows)-1].Count.N = syntax.Apply(syntax.Min, last.Count.N, syntax.Int(1))
	}
	s.work += scanWork
	sc := newScanner(rows)
	if sc == nil {
		return nil
	}
	within := sc.model.Root
	if isPartial {
		within = within.Nodes[len(within.Nodes)-1].Loop
	}
	longest := new(remainder)
	for i, each := range s.samples {
		read, ok := values.ReadPrefix(sc.model, each.text,
			func(v *meaning.Variable, token []byte, sofar values.Prefix) bool {
				s.work++
				n, _ := sofar.Value(v)
				isTooMany := isPartial && last.Count.N.Is(v.Name) && n > int64(len(each.lines))
				return !isTooMany && sc.fits(v, token, sofar)
			})
		left := each.lines[min(read.Lines, len(each.lines)):]
		if !ok || p.final && len(left) > 0 != each.joined {
			return nil
		} else if i == 0 || len(left) > len(longest.lines) {
			longest.lines, longest.numbers = left, sc.numbers(within, len(sc.model.Variables), read)
		}
		longest.inAll += len(left)
	}
	return longest
}

// splitJoined ends the input of each joined sample where the layout ends.
func splitJoined(rows []Row, samples []page.Sample) {
	sc := newScanner(rows)
	for i, each := range samplesOf(samples) {
		if read, _ := values.ReadPrefix(sc.model, each.text, sc.fits); each.joined {
			lines := strings.SplitAfter(samples[i].Input, "\n")
			samples[i].Input, samples[i].Output = strings.Join(lines[:read.Lines],
				""), strings.Join(lines[read.Lines:], "")
			samples[i].Output, samples[i].Joined = strings.TrimLeft(samples[i].Output, "\n"), false
		}
	}
}

// observe records in each field what the samples show of it.
func observe(rows []Row, samples []page.Sample) {
	sc, seen, places := newScanner(rows), map[string]*Observation{}, map[string]int64{}
	for _, each := range samplesOf(samples) {
		values.ReadPrefix(sc.model, each.text, func(v *meaning.Variable, token []byte, sofar values.Prefix) bool {
			earlier := sc.numbers(v.Block, v.ID, sofar)
			if seen[v.Name] == nil {
				seen[v.Name] = &Observation{Lengths: sortedNames(earlier), Above: sortedNames(earlier)}
			}
			o := seen[v.Name]
			value, _ := strconv.ParseInt(string(token), 10, 64)
			if place, _ := sofar.Value(v.Block.Loop.Place); place <= places[v.Name] || o.Runs == nil {
				o.Runs = append(o.Runs, nil)
			}
			places[v.Name], _ = sofar.Value(v.Block.Loop.Place)
			o.Tokens, o.Runs[len(o.Runs)-1] = append(o.Tokens,
				string(token)), append(o.Runs[len(o.Runs)-1], string(token))
			o.Lengths = slices.DeleteFunc(o.Lengths, func(name string) bool {
				return earlier[name] != int64(len(token))
			})
			o.Above = slices.DeleteFunc(o.Above, func(name string) bool { return earlier[name] < value })
			return true
		})
	}
	EachField(rows, func(f *Field, _ *Row) {
		if f.Seen = seen[f.Name]; f.Seen == nil {
			f.Seen = new(Observation)
		}
	})
}
