// reference searches breadth first where the grid can be stored. Elsewhere it
// cuts the diamonds into diagonal strips, and sums each piece row by row.
package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"slices"
	"sort"
)

type house struct{ row, column int64 }

var height, width, target int64

func main() {
	in := bufio.NewReader(os.Stdin)
	var count int
	fmt.Fscan(in, &height, &width, &target, &count)
	houses := make([]house, count)
	for i := range houses {
		fmt.Fscan(in, &houses[i].row, &houses[i].column)
	}
	if height*width <= 16_000_000 {
		fmt.Println(flood(houses))
		return
	}
	slices.SortFunc(houses, func(a, b house) int { return cmp.Compare(a.row+a.column, b.row+b.column) })
	fmt.Println(sort.Search(int(height+width), func(t int) bool { return greyAfter(houses, int64(t)) >= target }))
}

func flood(houses []house) (months int) {
	grey, total := make([]bool, height*width), int64(0)
	var fresh, last []house
	paint := func(row, column int64) {
		if i := (row-1)*width + column - 1; row >= 1 && row <= height && column >= 1 && column <= width && !grey[i] {
			grey[i], fresh = true, append(fresh, house{row, column})
			total++
		}
	}
	for _, h := range houses {
		paint(h.row, h.column)
	}
	for ; total < target; months++ {
		last, fresh = fresh, last[:0]
		for _, h := range last {
			paint(h.row-1, h.column)
			paint(h.row+1, h.column)
			paint(h.row, h.column-1)
			paint(h.row, h.column+1)
		}
	}
	return months
}

// A strip is a range of row-column as wide as a diamond, so any diamond that
// meets it covers its low end or its high end.
type strip struct {
	// The diamonds that may yet cover most of each end, the oldest and widest first.
	ends [2][]cover
	// What has been covered of each end, from this row+column on.
	widths [2]int64
	since  int64
}

type cover struct {
	house int
	width int64
}

func greyAfter(houses []house, t int64) (total int64) {
	side, strips := 2*t+1, map[int64]*strip{}
	change := func(i int, u int64, enters bool) {
		first := houses[i].row - houses[i].column - t
		inset := (first%side + side) % side
		for end, width := range [2]int64{inset, side - inset} {
			low := first - inset + side*int64(1-end)
			s := strips[low]
			if s == nil {
				s = new(strip)
				strips[low] = s
			}
			covers, widths := s.ends[end], s.widths
			if enters {
				for len(covers) > 0 && covers[len(covers)-1].width <= width {
					covers = covers[:len(covers)-1]
				}
				covers = append(covers, cover{i, width})
			} else if covers[0].house == i {
				covers = covers[1:]
			}
			if s.ends[end], widths[end] = covers, 0; len(covers) > 0 {
				widths[end] = covers[0].width
			}
			if widths != s.widths {
				total += piece(s.since, u-1, low, low+s.widths[0]-1) + piece(s.since, u-1, low+max(s.widths[0], side-s.widths[1]), low+side-1)
				s.widths, s.since = widths, u
			}
		}
	}
	entered := 0
	for i, h := range houses {
		for ; entered < len(houses) && houses[entered].row+houses[entered].column-t <= h.row+h.column+t; entered++ {
			change(entered, houses[entered].row+houses[entered].column-t, true)
		}
		change(i, h.row+h.column+t+1, false)
	}
	return total
}

// piece counts houses with row+column in [u1, u2] and row-column in [v1, v2].
// A row's length is linear between the rows where two of its six bounds meet.
func piece(u1, u2, v1, v2 int64) (total int64) {
	length := func(row int64) int64 {
		return max(0, min(u2-row, row-v1, width)-max(u1-row, row-v2, 1)+1)
	}
	first, last := max((u1+v1)>>1, 1), min((u2+v2)>>1, height)
	if u1 > u2 || v1 > v2 || first > last {
		return 0
	}
	rows := append(make([]int64, 0, 16), first, last+1)
	for _, meet := range [...]int64{(u1 + v1) >> 1, (u1 + v2) >> 1, (u2 + v1) >> 1, u1 - 1, u2 - 1, u1 - width, u2 - width, v1 + 1, v2 + 1, v1 + width, v2 + width} {
		if first <= meet && meet <= last {
			rows = append(rows, meet, meet+1)
		}
	}
	slices.Sort(rows)
	rows = slices.Compact(rows)
	for i := 1; i < len(rows); i++ {
		total += (length(rows[i-1]) + length(rows[i]-1)) * (rows[i] - rows[i-1]) / 2
	}
	return total
}
