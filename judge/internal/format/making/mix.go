package making

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/format/interval"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/values"
)

// A Mix is an edge test or a trap in which some variables have a pattern of their own.
// Unlike an input, it can be made at any scale. It never changes.
type Mix struct {
	model *meaning.Model
	base  edge
	// changes are by variable. Those of a size are in its share.
	changes map[*meaning.Variable]change
	seed    uint64
}

type change struct {
	pattern pattern
	share   share
	// filling, if set, is what every element is, or what a text repeats.
	filling string
}

// A share is how much of its range a variable uses.
type share int

const (
	whole share = iota
	half
	root
	few
	shares
)

func (s share) of(n int64) int64 {
	return []int64{n, n / 2, int64(math.Sqrt(float64(n))), min(n, 2)}[s]
}

// MixOf returns the edge test or trap with a name, or nil if it cannot be scaled.
func MixOf(m *meaning.Model, name string) *Mix {
	for _, mix := range Mixes(m, Constants{}) {
		if mix.base.name == name {
			return &mix
		}
	}
	return nil
}

// MediumSizes returns the sizes of an input that is a small copy of the largest, or nil if that cannot be made.
func MediumSizes(ctx context.Context, m *meaning.Model) []meaning.Size {
	input, err := Mix{model: m, base: edgesOf(m)[1]}.Make(ctx, 0.35)
	if err != nil || !slices.ContainsFunc(m.Variables, m.IsSize) {
		return nil
	}
	return input.Sizes()
}

// Mixes returns each edge test and each trap, but for those that are aimed at a library,
// and then the largest test with each variable full of each constant.
func Mixes(m *meaning.Model, constants Constants) (all []Mix) {
	for _, e := range slices.Concat(edgesOf(m)[1:], trapsOf(m, nil)) {
		if !strings.HasSuffix(e.name, "-collisions") {
			all = append(all, Mix{model: m, base: e})
		}
	}
	for _, v := range m.Variables {
		for _, filling := range constants.fitting(v) {
			if !isEnd(m, v) {
				all = append(all, Mix{m, all[0].base,
					map[*meaning.Variable]change{v: {pattern: all[0].base.style.pattern, filling: filling}}, 0})
			}
		}
	}
	return all
}

const mostFillings = 24

// fitting returns the constants that a variable may be, or be made of. The largest numbers are the most telling.
func (c Constants) fitting(v *meaning.Variable) (fillings []string) {
	for _, n := range slices.Backward(slices.Sorted(slices.Values(c.Numbers))) {
		if v.Kind == meaning.Integer && v.Depth == 0 && v.Bounds.Lo < n && n < v.Bounds.Hi {
			fillings = append(fillings, strconv.FormatInt(n, 10))
		}
	}
	for _, text := range c.Texts {
		if v.Kind == meaning.Text && strings.Trim(text, v.Alphabet) == "" && !slices.Contains(fillings, text) {
			fillings = append(fillings, text)
		}
	}
	return fillings[:min(len(fillings), mostFillings)]
}

var slowPatterns = []pattern{uniform, least, least, greatest, greatest,
	allEqual, ascending, ascending, descending, descending, fewValues,
	alternating, organPipe, zigzag, counting, counting, lastDiffers, middle, prime, manyDivisors}

var lonePatterns = []pattern{uniform, least, greatest, greatest, middle, prime, manyDivisors}

// Vary returns the mix with a change or two. bases are what Mixes returned.
func (x Mix) Vary(random *rand.Rand, bases []Mix) Mix {
	varied := Mix{x.model, x.base, map[*meaning.Variable]change{}, x.seed}
	maps.Copy(varied.changes, x.changes)
	free := slices.DeleteFunc(slices.Clone(x.model.Variables), func(v *meaning.Variable) bool {
		return v.Name == "" && !slices.Contains(v.Block.Loop.Variables, v) || isEnd(x.model, v)
	})
	for range 1 + random.IntN(3)/2 {
		if random.IntN(6) == 0 || len(free) == 0 {
			varied.base, varied.seed = bases[random.IntN(len(bases))].base, random.Uint64()
			continue
		}
		v := free[random.IntN(len(free))]
		c, isChanged := varied.changes[v]
		if !isChanged {
			c.pattern = x.base.style.pattern
		}
		if v.Depth > 0 && (v.Kind != meaning.Text || random.IntN(2) == 0) || v.Depth == 0 && random.IntN(4) == 0 {
			c.share = share(random.IntN(int(shares)))
		} else if !v.Block.Loop.IsSeries() && v.Kind != meaning.Text {
			c.pattern, varied.seed = lonePatterns[random.IntN(len(lonePatterns))], random.Uint64()
		} else {
			c.pattern, varied.seed = slowPatterns[random.IntN(len(slowPatterns))], random.Uint64()
		}
		c.filling = ""
		varied.changes[v] = c
	}
	return varied
}

// Make makes the input with every range raised to a power, from 0 to 1. A
// count n then is about n^power, as is all else.
func (x Mix) Make(ctx context.Context, power float64) (values.Input, error) {
	s := x.base.style.clone()
	s.caps, s.attempts = map[*meaning.Variable]int64{}, 6
	sized := newMaker(ctx, x.model, rand.New(rand.NewPCG(0, 0)), s)
	sized.prepare(0, nil)
	sized.estimateWhole()
	for _, v := range x.model.Variables {
		c, isChanged := x.changes[v]
		from, most := v.Bounds.Simplest(), max(v.Bounds.Hi, -v.Bounds.Lo)
		if v.Depth > 0 && !s.firstIsFull {
			most = min(most, sized.Known[v.ID].Hi)
		}
		if isChanged {
			s.looks[v] = look{pattern: c.pattern}
		}
		width := most - interval.Abs(from)
		if !v.IsWide() && !isEnd(x.model, v) && v.Kind != meaning.Hidden && v.Kind != meaning.Word && width > 0 {
			if width > 8 && power < 1 {
				width = max(8, int64(math.Pow(float64(width), power)))
			}
			if power < 1 || c.share != whole {
				s.caps[v] = interval.Abs(from) + c.share.of(width)
			}
		}
	}
	input, _, err := makeStyled(ctx, x.model, s, nil, rand.New(rand.NewPCG(x.seed, 3)))
	if err != nil || !slices.ContainsFunc(x.model.Variables, func(v *meaning.Variable) bool {
		return x.changes[v].filling != ""
	}) {
		return input, err
	}
	input, ok := input.Rewrite(x.fill).Repair(ctx)
	if !ok {
		return input, errors.New("the facts do not allow " + x.String())
	}
	return input, nil
}

func (x Mix) fill(v *meaning.Variable, c *values.Column) {
	filling := x.changes[v].filling
	n, _ := strconv.ParseInt(filling, 10, 64)
	for row, old := range c.Numbers {
		if filling != "" && old != values.Unset && v.Kind == meaning.Text {
			c.Texts[row] = strings.Repeat(filling, int(old)/len(filling)+1)[:old]
		} else if filling != "" && old != values.Unset {
			c.Numbers[row] = n
		}
	}
}

var patternNames = map[pattern]string{
	uniform: "random", least: "least", greatest: "greatest",
	allEqual: "all equal", ascending: "rising", descending: "falling",
	fewValues: "of few values", alternating: "alternating",
	wide: "far apart", organPipe: "rising, then falling", zigzag: "low and high by turns",
	counting: "counting up", lastDiffers: "equal but for the last", middle: "in the middle",
	prime: "prime", manyDivisors: "with many divisors",
}

// String says what it is like, such as "max-path; a rising; k at half its bound".
func (x Mix) String() string {
	parts := []string{x.base.name}
	for _, v := range x.model.Variables {
		c, isChanged := x.changes[v]
		name := v.Name
		if name == "" {
			name = "the kinds of line"
		}
		if c.filling != "" {
			parts = append(parts, name+" full of "+c.filling)
		} else if isChanged && c.pattern != x.base.style.pattern && (v.Depth == 0 || v.Kind == meaning.Text) {
			parts = append(parts, fmt.Sprint(name, " ", patternNames[c.pattern]))
		}
		if c.share != whole && v.Name != "" {
			parts = append(parts,
				v.Label()+[]string{"", " up to half its bound", " up to the root of its bound", " tiny"}[c.share])
		}
	}
	return strings.Join(parts, "; ")
}

// Constants are values that a program seems to care about.
type Constants struct {
	Numbers []int64
	Texts   []string
}
