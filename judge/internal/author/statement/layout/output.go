package layout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/format/syntax"
)

// An Answer is a sample's answer, with the input's values that might count its lines or values in each case.
type Answer struct {
	Text  string
	Cases []map[string]int64 // by the text of the formula
}

// An OutputQuery is what is known before an output's layout is sought.
type OutputQuery struct {
	Answers []Answer
	// Counts are the formulas over the input that could count lines or
	// values. Stated marks those that the statement gives.
	Counts []*syntax.Expr
	Stated func(count *syntax.Expr) bool
	// Refusals stand alone in place of a case's answer, as -1 does. Lead stands above any other answer, as YES does.
	Refusals []string
	Lead     string
	HasCases bool
	// ByQuery is set where each query of some kind has a line, so that no formula need count them.
	ByQuery bool
	Free    func(name string) string // returns a name like this one that the input does not have
}

// An Output is the layout of one case's answer, when that is not a refusal.
type Output struct {
	Rows []Row
	// Open is set if the rows repeat to the end of the text.
	Open bool
	// Rivals counts the other layouts that fit as well.
	Rivals int
	Cases  int // that showed it
}

// IsSeries reports an output that is one list, or one run of like lines.
func (o *Output) IsSeries() bool {
	return o.Open || len(o.Rows) == 1 && (o.Rows[0].Body != nil || o.Rows[0].Fields[0].Count.IsSet())
}

// ownCount names the value by which an output counts its own lines, until FindOutput renames it.
const ownCount = "#"

const (
	widestLine = 5
	mostParts  = 3
)

// A part is one line or block of an output.
type part struct {
	row  Row
	cost int
}

// FindOutput returns the simplest layout that reads every answer, or nil.
func FindOutput(q OutputQuery) *Output {
	s := &outputSearch{OutputQuery: q, parts: q.parts(), cost: mostCost}
	for _, answer := range q.Answers {
		var lines [][]string
		for text := range strings.Lines(answer.Text) {
			if tokens := strings.Fields(text); len(tokens) > 0 {
				lines = append(lines, tokens)
			}
		}
		s.lines = append(s.lines, lines)
	}
	s.extend(nil, 0)
	isChance := s.best == nil ||
		q.ByQuery && !slices.ContainsFunc(s.best.Rows, func(r Row) bool {
			return r.Count.N != nil && q.Stated(r.Count.N)
		})
	for width := widestLine; width > 0 && isChance && !q.HasCases; width-- {
		if open := (&Output{Rows: []Row{{Fields: unnamed(width)}}, Open: true}); s.reads(open, false) {
			s.best = open
		}
	}
	if s.best != nil {
		s.best.Rows = s.named(s.best.Rows)
		s.reads(s.best, false)
	}
	return s.best
}

// parts lists what an output may be made of. A count that the statement gives is the likeliest.
func (q OutputQuery) parts() (all []part) {
	own := syntax.Ref(ownCount)
	list := func(count *syntax.Expr) Field { return Field{Count: Count{N: count}} }
	costOf := func(count *syntax.Expr) int {
		if count == own || q.Stated(count) {
			return 0
		}
		return 1 + oddness(count)
	}
	counter := Field{Name: ownCount}
	all = append(all, part{Row{Fields: []Field{counter}}, 2}, part{Row{Fields: []Field{counter, list(own)}}, 4},
		part{Row{Fields: []Field{{}, counter}}, 4})
	for width := 1; width <= widestLine; width++ {
		all = append(all, part{Row{Fields: unnamed(width)}, 2 + min(width-1, 1)})
	}
	for _, count := range append(slices.Clip(q.Counts), own) {
		repeat := func(cost int, fields ...Field) {
			all = append(all, part{
				Row{Count: Count{N: count}, Body: []Row{{Fields: fields}}}, 2 + cost + costOf(count),
			})
		}
		all = append(all, part{Row{Fields: []Field{list(count)}}, 2 + costOf(count)})
		for width := 1; width <= widestLine; width++ {
			repeat(min(width-1, 1), unnamed(width)...)
		}
		for _, inner := range q.Counts {
			if inner.Op == syntax.Name {
				repeat(1+costOf(inner), list(inner))
			}
		}
		if count != own {
			repeat(3, counter, list(own))
		}
	}
	return all
}

type outputSearch struct {
	OutputQuery
	lines [][][]string // of each answer
	parts []part
	best  *Output
	cost  int
	work  int
}

// extend tries each part after some rows, for as long as the first case of each answer starts that way.
func (s *outputSearch) extend(rows []Row, cost int) {
	for _, p := range s.parts {
		longer, cost := &Output{Rows: append(slices.Clip(rows), p.row)}, cost+p.cost
		if cost > s.cost || s.work > mostWork || !s.reads(longer, true) {
			continue
		}
		switch isWhole := usesOwnCount(longer.Rows) && s.reads(longer, false) && longer.Cases > 0; {
		case isWhole && (s.best == nil || cost < s.cost):
			s.best, s.cost = longer, cost
		case isWhole:
			s.best.Rivals++
		case len(longer.Rows) < mostParts:
			s.extend(longer.Rows, cost)
		}
	}
}

// usesOwnCount reports that the output's own count, if it has one, is read once and counts something.
func usesOwnCount(rows []Row) bool {
	reads, uses := 0, 0
	EachField(rows, func(f *Field, in *Row) {
		reads += costIf(f.Name == ownCount, 1)
		uses += costIf(f.Count.N.Is(ownCount) || in != nil && in.Count.N.Is(ownCount), 1)
	})
	return reads == min(uses, 1)
}

// reads reports whether a layout reads every answer, or only the start of each.
func (s *outputSearch) reads(o *Output, onlyStart bool) bool {
	o.Cases, s.work = 0, s.work+10
	for i, answer := range s.Answers {
		m := &matcher{lines: s.lines[i], work: &s.work}
		for _, numbers := range answer.Cases {
			if m.numbers, m.own = numbers, -1; m.take(s.Refusals...) {
				continue
			} else if s.Lead != "" && !m.take(s.Lead) || !o.Open && !m.rows(o.Rows) {
				return false
			}
			for o.Open && len(m.lines) > 0 {
				if !m.rows(o.Rows) {
					return false
				}
			}
			if o.Cases++; onlyStart {
				break
			}
		}
		if !onlyStart && len(m.lines) > 0 {
			return false
		}
	}
	return true
}

// A matcher checks only how many tokens each line has, which is far quicker than resolving a format for each guess.
type matcher struct {
	lines   [][]string
	numbers map[string]int64
	own     int64 // the output's own count, or -1
	work    *int
}

// take passes a line that is just one of some words.
func (m *matcher) take(words ...string) bool {
	if len(m.lines) == 0 ||
		!slices.ContainsFunc(words, func(word string) bool {
			return strings.EqualFold(word, strings.Join(m.lines[0], " "))
		}) {
		return false
	}
	m.lines = m.lines[1:]
	return true
}

func (m *matcher) count(c Count) int64 {
	if c.N == nil {
		return 1
	} else if n, isOfInput := m.numbers[c.N.String()]; isOfInput {
		return n
	}
	return m.own
}

func (m *matcher) rows(rows []Row) bool {
	for _, r := range rows {
		n := m.count(r.Count)
		if n < 0 || r.Body == nil && !m.line(r.Fields) || r.Body != nil && n > int64(len(m.lines)) {
			return false
		}
		for ; r.Body != nil && n > 0; n-- {
			if !m.rows(r.Body) {
				return false
			}
		}
	}
	return true
}

func (m *matcher) line(fields []Field) bool {
	if *m.work++; m.count(fields[0].Count) == 0 { // an empty list has no line
		return true
	} else if len(m.lines) == 0 {
		return false
	}
	tokens := m.lines[0]
	for _, f := range fields {
		n := m.count(f.Count)
		if n < 0 || n > int64(len(tokens)) {
			return false
		}
		if f.Name == ownCount || f.Kind == Numeric {
			var err error
			if m.own, err = strconv.ParseInt(tokens[0], 10, 64); err != nil || m.own < 0 {
				return false
			}
		}
		if f.Seen != nil {
			f.Seen.Tokens, f.Seen.Runs = append(f.Seen.Tokens, tokens[:n]...), append(f.Seen.Runs, tokens[:n])
		}
		tokens = tokens[n:]
	}
	m.lines = m.lines[1:]
	return len(tokens) == 0
}

// named returns a copy of rows in which each field has a name, and can be observed. Only the count is Numeric.
func (s *outputSearch) named(rows []Row) []Row {
	rows, values := copyRows(rows), 0
	EachField(rows, func(f *Field, _ *Row) { values += costIf(f.Name == "", 1) })
	n := 0
	EachField(rows, func(f *Field, _ *Row) {
		switch f.Seen, f.Sentence = new(Observation), -1; {
		case f.Name == ownCount:
			f.Kind = Numeric
		case values == 1:
			f.Name = s.Free("answer")
		default:
			n++
			f.Name = s.Free(fmt.Sprint("answer", n))
		}
	})
	(&Layout{Rows: rows}).Rename(ownCount, s.Free("count"))
	return rows
}

func copyRows(rows []Row) (copied []Row) {
	for _, r := range rows {
		r.Fields, r.Body = slices.Clone(r.Fields), copyRows(r.Body)
		copied = append(copied, r)
	}
	return copied
}
