package values

import (
	"cmp"
	"maps"
	"slices"

	"example.com/judgekit/judge/internal/format/meaning"
)

// keeps reports whether a table's rows obey a promise.
func (t *Table) keeps(p *meaning.Promise) bool {
	first := t.Columns[p.First.Slot].Numbers
	rows := inOrder(first)
	if p.Second != nil {
		ends := t.Columns[p.Second.Slot].Numbers
		for i := 1; i < len(rows); i++ {
			if ends[rows[i-1]] >= first[rows[i]] {
				return false
			}
		}
		return true
	}
	counts := map[int64]int{}
	for _, n := range first {
		counts[n]++
	}
	others := slices.DeleteFunc(slices.Collect(maps.Values(counts)), func(count int) bool { return count == p.Times })
	return slices.Equal(others, []int{1}[:len(first)%p.Times%2])
}

// arrange moves a table's numbers a little, so that they obey a promise. They stay in their order.
func (t *Table) arrange(p *meaning.Promise, greatest int64) {
	first := t.Columns[p.First.Slot].Numbers
	rows := inOrder(first)
	if p.Second != nil {
		ends := t.Columns[p.Second.Slot].Numbers
		all := spread(slices.Concat(first, ends), greatest)
		for i, row := range rows {
			first[row], ends[row] = all[2*i], all[2*i+1]
		}
		return
	}
	// The value that stands once, if one does, has the rank of the first row's.
	groups := slices.Collect(slices.Chunk(rows, p.Times))
	if at := slices.Index(rows, 0) / p.Times * p.Times; len(rows)%p.Times > 0 {
		groups = slices.Concat(groups[:at/p.Times], [][]int{rows[at : at+1]},
			slices.Collect(slices.Chunk(rows[at+1:], p.Times)))
	}
	var wished []int64
	for _, group := range groups {
		wished = append(wished, first[group[0]])
	}
	for i, value := range spread(wished, greatest) {
		for _, row := range groups[i] {
			first[row] = value
		}
	}
}

// inOrder returns the rows of a column, from that of its least number.
func inOrder(numbers []int64) []int {
	rows := make([]int, len(numbers))
	for i := range rows {
		rows[i] = i
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(numbers[a], numbers[b]) })
	return rows
}

// spread sorts numbers, and moves apart those that are equal.
func spread(numbers []int64, greatest int64) []int64 {
	slices.Sort(numbers)
	for i := 1; i < len(numbers); i++ {
		numbers[i] = max(numbers[i], numbers[i-1]+1)
	}
	for i := range numbers {
		numbers[i] = min(numbers[i], greatest-int64(len(numbers)-1-i))
	}
	return numbers
}
