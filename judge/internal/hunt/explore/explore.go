package explore

import (
	"bytes"
	"cmp"
	"context"
	"hash/crc32"
	"math/bits"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/lex"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/values"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/run/build"
)

// A Feature is one thing that a run can do.
type Feature struct {
	Kind        FeatureKind
	Site, Value uint64
}

// A FeatureKind says what sort of thing.
type FeatureKind int

const (
	Block   FeatureKind = iota // it reaches a site
	Rounds                     // about so many times
	Edge                       // a comparison's sides are equal, or one apart
	Order                      // they are further apart, one way or the other
	Answer                     // it prints a kind of answer
	Signs                      // a list of the input has just these signs
	Shape                      // a variable is about so large, or a list has a repeat, or is out of order
	Differs                    // a mutant prints something else; the site is its number
)

// Features lists what a run did, at the sites that are the program's own.
func (t *Traced) Features(run Run) (all []Feature) {
	for _, hit := range run.Trace {
		if _, isOwn := t.Sites[hit.Site]; !isOwn {
			continue
		} else if hit.Orders == 0 {
			all = append(all, Feature{Block, hit.Site, 0},
				Feature{Rounds, hit.Site, min(hit.Count, uint64(bits.Len64(hit.Count))+1)})
		}
		for order := uint64(1); order <= hit.Orders; order *= 2 {
			if hit.Orders&order&(oneLess|equal|oneMore) != 0 {
				all = append(all, Feature{Edge, hit.Site, order})
			} else if hit.Orders&order != 0 {
				all = append(all, Feature{Order, hit.Site, order})
			}
		}
	}
	return append(all, Feature{Answer, uint64(run.Ending), kindOfAnswer(run.Output)})
}

var (
	largeNumber = regexp.MustCompile(`\d\d+|[2-9]`)
	longWord    = regexp.MustCompile(`\S{11,}`)
)

// kindOfAnswer tells apart the words of a short answer, 0, 1, other
// numbers and their signs, and how long a longer one is.
func kindOfAnswer(output []byte) uint64 {
	if tokens := bytes.Fields(output); len(tokens) > 2 {
		return uint64(bits.Len(uint(len(tokens))))
	}
	return uint64(crc32.ChecksumIEEE(longWord.ReplaceAll(largeNumber.ReplaceAll(output, []byte("2")), []byte("a"))))
}

// An Explorer proposes inputs, and builds on those that did something new.
type Explorer struct {
	source    *inputs.Source
	constants making.Constants
	// accepts limits the inputs that are proposed.
	accepts func(inputs.Input) bool

	random *rand.Rand
	kept   []inputs.Input
	// deepest are the inputs that reached a new block or came close at a new comparison, the latest last.
	deepest []inputs.Input
	seen    map[Feature]bool
	tried   map[string]bool
}

// New starts a search from some inputs, with a program's constants.
func New(source *inputs.Source, constants making.Constants, seed int64,
	from []inputs.Input, accepts func(inputs.Input) bool) *Explorer {
	e := &Explorer{source: source, constants: constants, accepts: accepts, kept: slices.Clone(from)}
	e.random, e.seen, e.tried = rand.New(rand.NewPCG(uint64(seed), 25)), map[Feature]bool{}, map[string]bool{}
	for _, input := range from {
		e.tried[input.Text.String()] = true
	}
	return e
}

const triesPerInput = 30

// Propose returns up to count inputs that have not been tried. It returns none once it seems to have run out of them.
func (e *Explorer) Propose(ctx context.Context, count int) (made []inputs.Input) {
	for tries := 0; len(made) < count && tries < triesPerInput*max(count, 10) && ctx.Err() == nil &&
		(e.source.Generator == nil || tries < count || !clock.IsOver(ctx)); tries++ {
		var input inputs.Input
		var ok bool
		// An edit may break a promise that gen/ keeps.
		if e.source.MakerName() != "" && (e.kept == nil || e.random.IntN(5) < 2 ||
			e.source.Generator != nil && e.source.Validator == nil) {
			input, ok = e.source.Random(ctx,
				making.Scale{Size: 1 + e.random.IntN(8), Magnitude: e.random.IntN(3)}, e.random)
		} else if e.kept != nil {
			input, ok = e.source.Mutate(ctx, e.parent(), e.random, e.constants)
		}
		if text := input.Text.String(); ok && !e.tried[text] && e.accepts(input) {
			e.tried[text], made = true, append(made, input)
		}
	}
	return made
}

// parent favours the latest inputs that got further, since the next step is most likely one edit from them.
func (e *Explorer) parent() inputs.Input {
	if n := len(e.deepest); n > 0 && e.random.IntN(2) == 0 {
		return e.deepest[n-1-e.random.IntN(1+e.random.IntN(min(n, 8)))]
	}
	return e.kept[e.random.IntN(len(e.kept))]
}

// Record keeps an input to build on, if it did something new, and now and then if it did not.
func (e *Explorer) Record(input inputs.Input, features []Feature) {
	isNew, isDeeper := false, false
	for _, f := range features {
		if !e.seen[f] {
			e.seen[f], isNew, isDeeper = true, true, isDeeper || f.Kind == Block || f.Kind == Edge
		}
	}
	if isDeeper {
		e.Favour(input)
	} else if isNew || e.random.IntN(20) == 0 {
		e.kept = append(e.kept, input)
	}
}

// Favour makes an input the first to be built on.
func (e *Explorer) Favour(input inputs.Input) {
	e.kept, e.deepest = append(e.kept, input), append(e.deepest, input)
}

// FeaturesOf lists those of an input itself. The value of Signs has 1 for negative values, 2 for zeros,
// and 4 for positive ones.
func FeaturesOf(source *inputs.Source, input inputs.Input) (all []Feature) {
	parsed, ok := source.Values(input.Text)
	if !ok {
		return nil
	}
	parsed.Rewrite(func(v *meaning.Variable, c *values.Column) {
		if len(c.Numbers) == 0 || slices.Contains(c.Numbers, values.Unset) {
			return
		}
		add := func(kind FeatureKind, value uint64) { all = append(all, Feature{kind, uint64(v.ID), value}) }
		var signs, largest uint64
		for _, n := range c.Numbers {
			signs, largest = signs|1<<(1+cmp.Compare(n, 0)), max(largest, uint64(max(n, -n)))
		}
		add(Shape, uint64(bits.Len64(largest)))
		if v.Kind != meaning.Integer || len(c.Numbers) == 1 {
			return
		} else if v.Bounds.Lo < 0 {
			add(Signs, signs)
		}
		if len(slices.Compact(slices.Sorted(slices.Values(c.Numbers)))) < len(c.Numbers) {
			add(Shape, hasRepeat)
		}
		if !slices.IsSorted(c.Numbers) {
			add(Shape, isUnsorted)
		}
	})
	return all
}

// These values of Shape lie above the lengths in bits.
const (
	hasRepeat = 65 + iota
	isUnsorted
)

// AllNegative is the value of Signs that is most often forgotten.
const AllNegative = 1

// So many constants of each kind are kept, and no longer text.
const mostConstants, longestConstant = 100, 12

// ConstantsOf returns the numbers and the short texts in a program's code.
func ConstantsOf(program *build.Program) (c making.Constants) {
	all := program.Source.Language.Syntax.Scan(string(program.Bundle.Text))
	for i, t := range all {
		written := strings.TrimRight(strings.NewReplacer("_", "", "'", "").Replace(t.Text), "uUlL")
		if t.Is("10") && all.At(i+1).Is("**") {
			written = "1e" + all.At(i+2).Text
		}
		n, err := strconv.ParseFloat(written, 64)
		if t.Kind == lex.Number && err == nil && n <= 1e18 && !slices.Contains(c.Numbers, int64(n)) {
			c.Numbers = append(c.Numbers, int64(n))
		} else if text := strings.Trim(t.Text, `"'`); t.Kind == lex.Quoted && text != "" &&
			len(text) <= longestConstant && !strings.ContainsAny(text, "\"'\\\n%") {
			c.Texts = append(c.Texts, text)
		}
	}
	c.Numbers, c.Texts = c.Numbers[:min(len(c.Numbers), mostConstants)], c.Texts[:min(len(c.Texts), mostConstants)]
	return c
}
