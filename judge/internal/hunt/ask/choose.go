package ask

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/inputs"
)

// weights say what each kind of feature is worth, if no answered input has had it.
var weights = map[explore.FeatureKind]float64{
	explore.Block: 8, explore.Differs: 4, explore.Answer: 3, explore.Edge: 2,
	explore.Signs: 1, explore.Shape: 1, explore.Order: 1,
}

const (
	// Each answered input with a feature multiplies its worth by this. It is not zero, as one right answer does not
	// prove a line right.
	keptWorth = 0.25
	// A cheaper question is preferred if it has this share of the best one's worth.
	nearlyBest = 0.98
	// A question that takes this much effort has half the worth of one that takes none.
	halvingEffort = 10
)

// A chooser picks candidates, each time the one that adds most to what has been answered.
type chooser struct {
	left       []candidate
	seen       map[explore.Feature]int
	asked      []inputs.Input
	leastSteps uint64
}

// newChooser leaves out the failures that are in doubt, which are suspects.
func newChooser(answered, candidates []candidate) *chooser {
	choice := &chooser{seen: map[explore.Feature]int{}, leastSteps: math.MaxUint64}
	for _, c := range answered {
		choice.note(c)
	}
	for _, c := range candidates {
		if !c.fails || c.input.Doubts == nil {
			choice.left = append(choice.left, c)
		}
		if c.run.Ending == explore.Finished {
			choice.leastSteps = min(choice.leastSteps, c.steps)
		}
	}
	return choice
}

// note counts a candidate as answered.
func (choice *chooser) note(c candidate) {
	choice.asked = append(choice.asked, c.input)
	for _, feature := range c.features {
		choice.seen[feature]++
	}
}

func (choice *chooser) wasAsked(input inputs.Input) bool {
	return slices.ContainsFunc(choice.asked, func(asked inputs.Input) bool {
		return compare.Identical(asked.Text, input.Text)
	})
}

func (choice *chooser) isNew(f explore.Feature) bool {
	return choice.seen[f] == 0 && weights[f.Kind] > 0
}

func (choice *chooser) worthOf(f explore.Feature) float64 {
	weight := weights[f.Kind]
	if f.Kind == explore.Signs && f.Value == explore.AllNegative { // coverage cannot show a case that the program forgot
		weight = weights[explore.Block]
	}
	return weight * math.Pow(keptWorth, float64(choice.seen[f]))
}

// next takes a failure first, as it needs no answer. A question that is too hard to do by hand comes last.
// An early one keeps the invariants.
func (choice *chooser) next(isEarly bool) (candidate, bool) {
	choice.left = slices.DeleteFunc(choice.left, func(c candidate) bool { return choice.wasAsked(c.input) })
	group := choice.left
	for _, isPreferred := range []func(candidate) bool{
		func(c candidate) bool { return c.fails },
		func(c candidate) bool { return !choice.costOf(c).takesComputer },
		func(c candidate) bool { return c.isUsual || !isEarly },
	} {
		if slices.ContainsFunc(group, isPreferred) {
			group = slices.DeleteFunc(slices.Clone(group), func(c candidate) bool { return !isPreferred(c) })
		}
	}
	if len(group) == 0 {
		return candidate{}, false
	}
	worths, costs := make([]float64, len(group)), make([]cost, len(group))
	for i, c := range group {
		for _, feature := range c.features {
			worths[i] += choice.worthOf(feature)
		}
		costs[i] = choice.costOf(c)
		worths[i] /= 1 + float64(costs[i].effort)/halvingEffort
	}
	most := slices.Max(worths)
	best := slices.Index(worths, most)
	for i, c := range group {
		isGoodEnough := worths[i] >= nearlyBest*most && c.run.Ending != explore.Unfinished || costs[i].takesComputer
		if isGoodEnough && costs[i].compare(costs[best]) < 0 {
			best = i
		}
	}
	choice.asked = append(choice.asked, group[best].input)
	return group[best], true
}

// why says what a candidate adds.
func (p *pool) why(c candidate, choice *chooser) string {
	novel := slices.DeleteFunc(slices.Clone(c.features), func(f explore.Feature) bool { return !choice.isNew(f) })
	if c.run.Ending == explore.Unfinished {
		return "It is a random input, as the program is too slow to study."
	} else if len(novel) == 0 {
		return "Few tests take the same way through the program."
	}
	f := slices.MaxFunc(novel, func(a, b explore.Feature) int {
		return cmp.Compare(choice.worthOf(a), choice.worthOf(b))
	})
	switch where := p.traced.Where(f.Site); {
	case f.Kind == explore.Differs:
		return fmt.Sprintf("A slip at %s would show here, and on no test.", p.mutants.commonestPlace(novel))
	case f.Kind == explore.Answer:
		return "No test has an answer of this kind."
	case f.Kind == explore.Signs:
		return "No test has a list with just these signs."
	case f.Kind == explore.Shape:
		return "No test has values like these."
	case where == "":
		return "No test takes the same way through the program."
	case f.Kind == explore.Block:
		return fmt.Sprintf("No test reaches %s.", where)
	case f.Kind == explore.Edge:
		return fmt.Sprintf("It lies on the edge of a comparison at %s.", where)
	default:
		return fmt.Sprintf("No test has a comparison at %s come out this way.", where)
	}
}
