// Package search edits an input and repairs it, so that it stays legal: at random, or to shrink it.
package search

import (
	"context"
	"slices"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/values"
)

// A shrinker holds the smallest input that still fails. It takes no more steps once ctx ends.
type shrinker struct {
	Best  values.Input
	Gains int // how many times Best has changed

	ctx   context.Context
	size  Size
	fails func(text []byte) bool
}

// Offer reports whether a legal input is the new best.
func (s *shrinker) Offer(input values.Input) bool {
	text := input.Text()
	size := SizeOf(blob.Of(text))
	if !size.Below(s.size) || !s.fails(text) {
		return false
	}
	s.Best, s.size = input, size
	s.Gains++
	return true
}

// Try repairs a draft and offers it.
func (s *shrinker) Try(draft values.Draft) bool {
	if s.ctx.Err() != nil {
		return false
	}
	input, ok := draft.Repair(s.ctx)
	return ok && s.Offer(input)
}

// edit tries the best input with one table changed, if it still has that table.
func (s *shrinker) edit(a values.Address, change func(*values.Table)) bool {
	return s.Best.At(a) != nil && s.Try(s.Best.Edit(a, change))
}

// rewrite tries the best input with every column passed through change.
func (s *shrinker) rewrite(change func(v *meaning.Variable, c *values.Column)) bool {
	return s.Try(s.Best.Rewrite(change))
}

// eachColumn visits each variable in each run of its loop, as the input shrinks.
func (s *shrinker) eachColumn(visit func(values.Address, *meaning.Variable)) {
	var walk func(values.Address)
	walk = func(a values.Address) {
		for _, v := range a.Loop.Variables {
			if v.Name != "" && v.Kind != meaning.Hidden && s.ctx.Err() == nil && s.Best.At(a) != nil {
				visit(a, v)
			}
		}
		for _, inner := range s.Best.Model.Inner(a.Loop) {
			for row := 0; s.Best.At(a) != nil && row < s.Best.At(a).Rows && s.ctx.Err() == nil; row++ {
				walk(values.Address{Loop: inner, Rows: append(slices.Clone(a.Rows), row)})
			}
		}
	}
	walk(values.Address{Loop: s.Best.Model.Root})
}

// cell returns a value, which is unset if the input no longer has it.
func (s *shrinker) cell(a values.Address, v *meaning.Variable, row int) int64 {
	if t := s.Best.At(a); t != nil && row < t.Rows && s.ctx.Err() == nil {
		return t.Columns[v.Slot].Numbers[row]
	}
	return values.Unset
}

func (s *shrinker) eachCell(visit func(a values.Address, v *meaning.Variable, row int)) {
	s.eachCellOf(func(*meaning.Variable) bool { return true }, visit)
}

func (s *shrinker) eachCellOf(wanted func(*meaning.Variable) bool,
	visit func(a values.Address, v *meaning.Variable, row int)) {
	s.eachColumn(func(a values.Address, v *meaning.Variable) {
		for row := 0; wanted(v) && s.Best.At(a) != nil && row < s.Best.At(a).Rows && s.ctx.Err() == nil; row++ {
			if s.cell(a, v, row) != values.Unset {
				visit(a, v, row)
			}
		}
	})
}
