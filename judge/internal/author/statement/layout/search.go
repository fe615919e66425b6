package layout

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A search looks for the layout that reads every sample to its end, and departs
// least from what the statement suggests. Each departure has a cost.
type search struct {
	samples []sample
	queue   [mostCost + 1][]proposal
	limit   int // of the cost
	work    int
	reached map[state]int
}

const (
	mostCost = 16
	// A layout that costs this much is marked as a guess.
	guessCost = 4

	searchedSamples = 100
	mostWork        = 500_000 // about one for each token read
	scanWork        = 40
	pushWork        = 5
)

// A proposal is the start of a layout, and the groups that it has yet to place.
type proposal struct {
	rows   []Row
	open   bool // its last row is a block that holds all the rest
	groups []group
	cost   int
	made   int // names made up
	final  bool
}

func (p proposal) with(cost int, groups []group, rows ...Row) proposal {
	p.cost, p.groups, p.rows = p.cost+cost, groups, slices.Clone(p.rows)
	if !p.open {
		p.rows = append(p.rows, rows...)
		return p
	}
	block := &p.rows[len(p.rows)-1]
	block.Body = slices.Concat(block.Body, rows)
	return p
}

// A state is all that decides how a proposal can go on.
type state struct {
	groups, fields int
	lines          int    // left in all the samples
	numbers        string // their names
	open           string // the count of the open block
}

// isNew reports whether no cheaper proposal has reached the same state. A few proposals with an open block may share
// a state, since only the block's first round has been read.
func (s *search) isNew(p proposal, next *remainder) bool {
	at := state{groups: len(p.groups), lines: next.inAll, numbers: strings.Join(sortedNames(next.numbers), " ")}
	if len(p.groups) > 0 {
		at.fields = len(p.groups[0].fields)
	}
	if p.open {
		at.open = p.rows[len(p.rows)-1].Count.N.Text
	}
	s.reached[at]++
	return s.reached[at] <= 1+costIf(p.open, 5)
}

// cheapest returns the best whole layout that costs no more than a limit, or nil.
func cheapest(groups []group, samples []page.Sample, limit int) *proposal {
	s := &search{samples: samplesOf(samples), limit: limit, reached: map[state]int{}}
	s.push(proposal{groups: groups})
	for cost := 0; cost <= limit && s.work < mostWork; {
		if len(s.queue[cost]) == 0 {
			cost++
			continue
		}
		p := s.queue[cost][0]
		s.queue[cost] = s.queue[cost][1:]
		if next := s.scan(p); next != nil && p.final {
			return &p
		} else if next != nil && s.isNew(p, next) {
			s.extend(p, next)
		}
	}
	return nil
}

func (s *search) push(p proposal) {
	s.work += pushWork
	if p.cost <= s.limit {
		s.queue[p.cost] = append(s.queue[p.cost], p)
	}
}

// extend proposes each way to go on.
func (s *search) extend(p proposal, next *remainder) {
	if len(p.rows) > 0 && !(p.open && len(p.rows[len(p.rows)-1].Body) == 0) {
		final := p
		final.final = true
		for _, g := range p.groups {
			final.cost += skipCost(g)
		}
		s.push(final)
	}
	if len(next.lines) > 0 && len(next.lines[0]) == 0 {
		s.push(p.with(0, p.groups, Row{}))
	}
	if len(p.groups) > 0 {
		s.push(p.with(skipCost(p.groups[0]), p.groups[1:]))
		s.place(p, p.groups[0], p.groups[1:], 0, next)
	}
	if len(p.groups) > 1 && !p.groups[1].repeat.IsSet() && p.groups[1].choices == nil && !p.groups[0].cases {
		// two groups on one line
		both := p.groups[0]
		both.fields = slices.Concat(both.fields, p.groups[1].fields)
		s.place(p, both, p.groups[2:], 1+costIf(!p.groups[1].joined, 1), next)
	}
	if len(next.tokens()) > 0 { // a line that the statement does not name
		s.place(p, group{}, p.groups, 3, next)
	}
}

func (r *remainder) tokens() []string {
	if len(r.lines) == 0 {
		return nil
	}
	return r.lines[0]
}

// mayStartWith is a quick test of a line's width, which saves most proposals from being made.
func (r *remainder) mayStartWith(line Row) bool {
	width := int64(0)
	for _, f := range line.Fields {
		switch n := f.Count.N; {
		case n == nil && !f.Spaces:
			width++
		case len(line.Fields) > 1 && n != nil && n.Op == syntax.Name && r.numbers[n.Text] > 0:
			width += r.numbers[n.Text]
		default:
			return true
		}
	}
	return line.Choices != nil || width == int64(len(r.tokens()))
}

func costIf(condition bool, cost int) int {
	if condition {
		return cost
	}
	return 0
}

// skipCost is low for a group that may have come from a sentence about something else.
func skipCost(g group) int {
	switch {
	case g.choices == nil && !slices.ContainsFunc(g.fields, func(f Field) bool { return f.Name != "" }):
		return 1
	case g.joined || len(g.fields) == 0:
		return 2
	}
	return 3
}

func sortedNames(numbers map[string]int64) []string { return slices.Sorted(maps.Keys(numbers)) }

// names returns the first few numbers that could count something.
func (r *remainder) names() (names []*syntax.Expr) {
	for _, name := range sortedNames(r.numbers)[:min(len(r.numbers), 8)] {
		names = append(names, syntax.Ref(name))
	}
	return names
}

// counts lists the counts that could be made of those numbers, the likeliest first.
func (r *remainder) counts() []*syntax.Expr {
	names := r.names()
	counts := slices.Repeat(names, 5)
	for i, n := range names {
		for j, count := range []*syntax.Expr{
			n.Plus(-1), n.Plus(1), syntax.Apply(syntax.Multiply, syntax.Int(2), n),
			syntax.Apply(syntax.Power, syntax.Int(2), n),
		} {
			counts[(j+1)*len(names)+i] = count
		}
	}
	return counts
}

// oddness is the extra cost of a count such as n-1, which is less likely than a bare name.
func oddness(count *syntax.Expr) int {
	switch {
	case count.Op == syntax.Name:
		return 0
	case count.Plus(1).Op == syntax.Name:
		return 1
	}
	return 2
}

// place proposes a group as one line, as repeated lines, or as the count of cases.
func (s *search) place(p proposal, g group, rest []group, cost int, next *remainder) {
	if p.open && p.rows[len(p.rows)-1].Count.N.Equal(g.repeat.N) { // the repeated lines are the cases themselves
		g.repeat = Count{}
	}
	counts := next.counts()
	for _, v := range variants(g, next) {
		p, rest, cost := p, rest, cost+v.cost
		if p.cost+cost > s.limit || v.cost > 0 && !next.mayStartWith(v.line) {
			continue
		}
		p.name(&v.line)
		if len(v.left) > 0 {
			rest = slices.Concat([]group{{fields: v.left}}, rest)
		}
		s.placeOnce(p, g, v.line, rest, cost+costIf(g.repeat.IsSet(), 3))
		span := max(0, g.span-1) + min(len(v.left), 1)
		if g.repeat.N != nil {
			s.repeated(p, Row{Count: g.repeat, Body: []Row{v.line}}, rest, cost, span)
		}
		for _, count := range counts {
			if cost := g.recountCost(cost, count); p.cost+cost <= s.limit && !count.Equal(g.repeat.N) &&
				next.mayStartWith(v.line) {
				s.repeated(p, Row{Count: Count{N: count}, Body: []Row{v.line}}, rest, cost, span)
			}
		}
		// A list may stand one element to a line.
		if fields := v.line.Fields; len(fields) == 1 && fields[0].Count.N != nil && !g.repeat.IsSet() {
			element := fields[0]
			element.Count = Count{}
			s.push(p.with(cost+1, rest, Row{Count: fields[0].Count, Body: []Row{{Fields: []Field{element}}}}))
		}
	}
}

// recountCost adds the cost of repeating a group by a count that the statement does not give.
func (g group) recountCost(cost int, count *syntax.Expr) int {
	cost += 3 + oddness(count)
	isIndexed := slices.ContainsFunc(g.fields, func(f Field) bool { return f.Indexed && !f.Count.IsSet() })
	switch {
	case g.repeat.N != nil:
		return max(cost, guessCost)
	case isIndexed || g.repeat.Unknown || g.choices != nil || len(g.fields) == 0:
		return cost - 2
	}
	return cost
}

// placeOnce proposes a line by itself, and also as the count of cases that repeats all the later lines.
func (s *search) placeOnce(p proposal, g group, line Row, rest []group, cost int) {
	if line.Choices == nil {
		s.push(p.with(cost+costIf(g.cases && !p.open, 3), rest, line))
	}
	if p.open || len(line.Fields) == 0 || len(line.Fields) > 3 || line.Fields[0].Count.IsSet() || len(p.rows) >= 3 {
		return
	}
	for i, f := range line.Fields {
		opened := p.with(cost+costIf(!g.cases || i > 0, 3), rest, line,
			Row{Count: Count{N: syntax.Ref(f.Name)}, Cases: g.cases})
		opened.open = true
		s.push(opened)
	}
}

// repeated proposes a repeat of one group, and repeats that take in the next groups too. The statement suggests span.
func (s *search) repeated(p proposal, r Row, rest []group, cost, span int) {
	for more := 0; ; more++ {
		s.push(p.with(cost+max(more-span, span-more), rest, r))
		if more == 3 || len(rest) == 0 || len(rest[0].fields) == 0 ||
			slices.ContainsFunc(rest[0].fields, func(f Field) bool { return f.Count.Unknown }) {
			return
		}
		inner := Row{Fields: rest[0].fields}
		p.name(&inner)
		if count := rest[0].repeat.N; count != nil && !count.Equal(r.Count.N) {
			inner = Row{Count: Count{N: count}, Body: []Row{inner}}
		}
		r.Body, rest = slices.Concat(r.Body, []Row{inner}), rest[1:]
	}
}

// MadeUp starts the name of a value that the statement does not name.
const MadeUp = "value"

// name makes up names for a line's fields that have none.
func (p *proposal) name(line *Row) {
	line.Fields, line.Choices = slices.Clone(line.Fields), slices.Clone(line.Choices)
	for i := range line.Choices {
		line.Choices[i] = slices.Clone(line.Choices[i])
	}
	EachField([]Row{*line}, func(f *Field, _ *Row) {
		if f.Name == "" {
			p.made++
			f.Name = fmt.Sprint(MadeUp, p.made)
		}
	})
}
