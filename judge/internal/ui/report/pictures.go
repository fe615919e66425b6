package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/format/values"
)

const (
	pictureRows, pictureColumns = 12, 36
	widestPictured              = 76
)

// picturedRows is namedRows, with a picture beside the tokens where the input has one that fits.
func picturedRows(parts []values.Named) []string {
	rows := namedRows(parts)
	first := slices.IndexFunc(parts, func(p values.Named) bool { return p.Shape > values.OfVertices })
	if first < 0 {
		return rows
	}
	items := slices.DeleteFunc(slices.Clone(parts), func(p values.Named) bool { return p.Shape != parts[first].Shape })
	if slices.ContainsFunc(items[1:], func(p values.Named) bool { return p.Names != "" }) { // of several cases
		return rows
	}
	picture := map[values.Shape]func(items, all []values.Named) []string{
		values.Edge: drawGraph, values.Interval: drawIntervals, values.Point: drawPoints,
	}[items[0].Shape](items, parts)
	left := 0
	for _, row := range rows[first : first+len(items)] {
		left = max(left, widthOf(row)+4)
	}
	if len(picture) > pictureRows || slices.ContainsFunc(picture,
		func(l string) bool { return left+widthOf(l) > widestPictured }) {
		return rows
	}
	rows = slices.Insert(rows, first+len(items), make([]string, max(0, len(picture)-len(items)))...)
	for i, line := range picture {
		rows[first+i] = strings.TrimRight(fmt.Sprintf("%-*s%s", left, rows[first+i], Visible(line)), " ")
	}
	return rows
}

// drawGraph hangs each part of a graph from its first vertex. An edge that leads back to a drawn vertex is dotted.
func drawGraph(edges, all []values.Named) (lines []string) {
	g, vertices := edges[0].Graph, edges[0].Vertices
	var labels []string
	for _, part := range all {
		if part.Shape == values.OfVertices && part.IsRow {
			labels = append(labels, strings.Join(part.Tokens, " "))
		} else if part.Shape == values.OfVertices && labels == nil {
			labels = slices.Clip(part.Tokens)
		}
	}
	isDrawn, isUsed := map[string]bool{}, make([]bool, len(edges))
	var draw func(vertex string) []string
	draw = func(vertex string) []string {
		lines, branches := []string{vertex}, [][]string(nil)
		if n, _ := strconv.ParseInt(vertex, 10, 64); n-g.First < int64(len(labels)) {
			lines[0] += " (" + labels[n-g.First] + ")"
		}
		isDrawn[vertex] = true
		for i, edge := range edges {
			end := slices.Index(edge.Tokens[:2], vertex)
			if end < 0 || isUsed[i] {
				continue
			}
			other, stroke, head := edge.Tokens[1-end], "─", ""
			isUsed[i] = true
			below := []string{other}
			if isDrawn[other] {
				stroke = "┄"
			} else {
				below = draw(other)
			}
			if g.Directed {
				head = []string{">", "<"}[end]
			}
			if link := stroke + head; len(edge.Tokens) > 2 {
				branches = append(branches, hang(stroke+strings.Join(edge.Tokens[2:], ",")+link+" ", below))
			} else {
				branches = append(branches, hang(link+" ", below))
			}
		}
		for i, branch := range branches {
			start, rest := "├", "│"
			if i == len(branches)-1 {
				start, rest = "└", " "
			}
			for _, line := range branch {
				lines, start = append(lines, start+line), rest
			}
		}
		return lines
	}
	for v := g.First; v < g.First+vertices && len(lines) <= pictureRows; v++ {
		if vertex := fmt.Sprint(v); !isDrawn[vertex] {
			lines = append(lines, draw(vertex)...)
		}
	}
	return lines
}

// hang puts a text before the first of some lines, and indents the others to match.
func hang(start string, lines []string) []string {
	for i := range lines {
		lines[i], start = start+lines[i], strings.Repeat(" ", widthOf(start))
	}
	return lines
}

// cells returns the place of the first two numbers of each item, on axes of at most so many cells, and those axes' ends.
func cells(items []values.Named, columns []int, most int) (at func(item, column int) int, least, greatest float64) {
	number := func(item, column int) float64 {
		n, _ := strconv.ParseFloat(items[item].Tokens[column], 64)
		return n
	}
	least, greatest = number(0, columns[0]), number(0, columns[0])
	for i := range items {
		for _, column := range columns {
			least, greatest = min(least, number(i, column)), max(greatest, number(i, column))
		}
	}
	scale := min(1, float64(most-1)/max(greatest-least, 1))
	return func(item, column int) int { return int((number(item, column)-least)*scale + 0.5) }, least, greatest
}

func drawIntervals(items, _ []values.Named) (lines []string) {
	at, _, _ := cells(items, []int{0, 1}, pictureColumns/2)
	for i := range items {
		bar := "•"
		if length := at(i, 1) - at(i, 0); length > 0 {
			bar = "├" + strings.Repeat("─", 2*length-1) + "┤"
		}
		lines = append(lines, strings.Repeat("  ", at(i, 0))+bar)
	}
	return lines
}

// drawPoints marks each with its number, and a cell that holds several with a star.
func drawPoints(items, _ []values.Named) (lines []string) {
	x, left, right := cells(items, []int{0}, pictureColumns/2)
	y, bottom, top := cells(items, []int{1}, pictureRows-4)
	marks, width, height := map[[2]int]byte{}, 0, 0
	for i := range items {
		cell, mark := [2]int{x(i, 0), y(i, 1)}, byte('*')
		if marks[cell] == 0 && i < 9 {
			mark = byte('1' + i)
		}
		marks[cell], width, height = mark, max(width, cell[0]), max(height, cell[1])
	}
	for row := height; row >= 0 && len(items) > 1; row-- {
		line := ""
		for column := range width + 1 {
			line += map[bool]string{true: "· ", false: string(marks[[2]int{column, row}]) + " "}[marks[[2]int{column,
				row}] == 0]
		}
		lines = append(lines, line)
	}
	if lines != nil {
		lines = append(lines, fmt.Sprintf("→ %v to %v, ↑ %v to %v", left, right, bottom, top))
	}
	return lines
}
