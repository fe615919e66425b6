package facts

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/format/values"
)

// An evidence is what may show that an invariant of some kind is a promise. People like their samples sorted, distinct
// and small, so nothing shows that of the other kinds.
type evidence struct {
	cue      language.Cue // in the words on its values
	byChance bool         // it is enough that chance does not explain it
}

var evidenceOf = map[format.InvariantKind]evidence{
	format.Permutation: {language.OfOrdering, true}, format.Interval: {language.OfIntervals, true},
	format.Connection: {language.OfRoutes, false}, format.Pattern: {language.OfPairs, true},
}

// An invariant is no chance if so many redrawn sets of samples all break it.
const redraws = 400

// addInvariants guesses those of the samples that the words point to, or that chance does not explain. It takes the
// weakest of each family, so that ties are still tried.
func (r *Reader) addInvariants(file *syntax.File) {
	f, err := format.Of(context.Background(), "", file)
	if err != nil || r.samples == nil || r.hasConstraints() && r.page.Language == language.English && !r.storyHasBounds {
		return
	}
	family := 0
	for _, i := range slices.Backward(f.Invariants(r.samples, slices.Collect(maps.Keys(evidenceOf))...)) {
		if i.Family == family || !r.isPromised(f.Input, i) {
			continue
		}
		// The bounds are guessed again, as it may give a better one.
		with := *r
		with.Facts, with.notes = slices.DeleteFunc(slices.Clone(r.Facts), isGuessedBound), nil
		with.guess(i.Claims[0])
		if file, m := with.resolveAll(); file != nil && with.notes == nil && f.Fits(m) {
			r.Facts, f.Input, family = with.Facts, m, i.Family
		}
	}
}

func isGuessedBound(f *Fact) bool { return f.Rule == guessedBound }

// isPromised draws the samples' values again, each within the range that it has there. Where the words point to an
// invariant, it is enough that the format does not imply it.
func (r *Reader) isPromised(m *meaning.Model, i format.Invariant) bool {
	hasCue := r.pointsTo(i)
	if !hasCue && !evidenceOf[i.Kind].byChance {
		return false
	}
	var samples []values.Input
	for _, text := range r.samples {
		sample, _ := values.Read(m, text)
		samples = append(samples, sample)
	}
	random, obeyed := rand.New(rand.NewPCG(1, 1)), 0
	redraw := func(v *meaning.Variable, c *values.Column) {
		least, greatest := slices.Min(append(c.Numbers, 1<<40)), slices.Max(append(c.Numbers, -1<<40))
		for row := 0; row < len(c.Numbers) && v.Kind == meaning.Integer && v.Depth == 0 && least > -1<<40 &&
			greatest < 1<<40; row++ {
			c.Numbers[row] = least + random.Int64N(greatest-least+1)
		}
	}
	for range redraws {
		isBroken := slices.ContainsFunc(samples, func(sample values.Input) bool {
			drawn, ok := sample.Rewrite(redraw).Repair(context.Background())
			return ok && i.IsBrokenBy(drawn.Text())
		})
		if !isBroken {
			obeyed++
		}
		if isBroken == hasCue || obeyed > redraws/20 {
			return isBroken
		}
	}
	return true
}

// pointsTo reports a cue in a sentence that describes or names an invariant's first value, or for a graph in a promise.
func (r *Reader) pointsTo(i format.Invariant) bool {
	v := r.variables[r.position(i.Names()[0].Text)]
	isColumn := !v.isList() && v.in != nil && len(v.in.Body[0].Fields) > 1
	return slices.ContainsFunc(r.page.In(language.Story, language.Input), func(s *page.Sentence) bool {
		if !s.Says(evidenceOf[i.Kind].cue) || isColumn && (i.Kind == format.Permutation || i.Kind == format.Pattern) {
			return false
		} else if i.Kind == format.Connection {
			return r.promiseIn(s) >= 0
		}
		return r.mentions(s, v) || v.hasNounIn(s) || len(keep(r.variables, (*variable).isSeries)) == 1
	})
}
