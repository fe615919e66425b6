// Package facts turns a statement's sentences into facts about its layout, and checks them against the samples. A
// promise that it cannot read is kept as a note, which becomes a ? line.
package facts

import (
	"slices"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/layout"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A Fact is a claim about the input, and where it came from.
type Fact struct {
	Claim syntax.Claim
	Rule  string         // the name of the rule that read it
	From  *page.Sentence // nil if it comes from the samples
	Span  page.Span
	// Negated is set if the sentence denies the claim. A format cannot say that, so it becomes a note.
	Negated bool
	Doubt   string // why it is unconfirmed, if it is

	fallback string // if set, it is used only where this name has no other bound
}

const (
	guessed       = "guessed from the samples"
	guessedNumber = "guessed from a number in the statement"
)

// A Reader reads the facts about one layout.
type Reader struct {
	Facts []*Fact

	page           *page.Page
	layout         *layout.Layout
	variables      []*variable
	described      []*page.Sentence               // those that describe the input
	notes          []*page.Sentence               // sentences with a promise that no fact gives
	remarks        []string                       // doubts that come from no sentence
	unorderedPairs []source                       // formulas that say that no edge is given twice, either way round
	read           map[*page.Sentence][]page.Span // the words that a rule has read, whether or not its fact was new
	settled        map[*page.Sentence][]page.Span // phrases that are the whole point of their clause
	bounded        map[string]bool
	counted        map[string]*variable      // by the singular of what it counts
	smallTests     []syntax.Claim            // the bounds that those of the large tests have replaced
	storyHasBounds bool                      // in place of a list of constraints
	used           map[*page.Sentence][]bool // the tokens that a fact has come from
}

// Read finds the facts, and the sentences that say more than they do.
func Read(d *page.Page, l *layout.Layout) *Reader {
	r := &Reader{page: d, layout: l, bounded: map[string]bool{}, counted: map[string]*variable{},
		settled: map[*page.Sentence][]page.Span{},
		read:    map[*page.Sentence][]page.Span{}, used: map[*page.Sentence][]bool{}}
	for _, s := range d.Sentences {
		r.used[s] = make([]bool, len(s.Tokens))
	}
	layout.EachField(l.Rows, func(f *layout.Field, in *layout.Row) {
		r.variables = append(r.variables, &variable{Field: f, in: in})
	})
	r.nameQueries()
	r.findTexts()
	r.findNouns()
	r.adoptNames()
	r.nameTheRest()
	r.findDescribed()
	r.findLengthNames()
	for _, s := range r.described {
		r.readSums(s)
		r.readFormulas(s)
	}
	r.widenToLargeTests()
	r.keepLastSubtask()
	for _, s := range r.takeBrackets() {
		r.readFormulas(s)
		r.described = append(r.described, s)
	}
	r.readRanges()
	r.readStory()
	r.readIndices()
	r.readGraph()
	for _, s := range r.described {
		for _, rule := range d.Language.Rules {
			r.readRule(s, rule)
		}
	}
	r.readGiven()
	r.readTexts()
	r.account()
	return r
}

// findDescribed takes the sections on the input, and promises wherever they stand. Without
// a section, the story's sentences that name a value stand for it.
func (r *Reader) findDescribed() {
	hasSection := len(r.page.In(language.Input)) > 0 || r.page.Items != nil
	for _, s := range r.page.Sentences {
		introduces := !hasSection &&
			slices.ContainsFunc(r.variables, func(v *variable) bool { return v.Sentence == s.Index })
		isPromise := (s.Section == language.Story || s.Section == language.Output) && r.promiseIn(s) >= 0 &&
			r.promiseIn(s) < 8
		if !s.Drawn && (s.Section == language.Input || s.Section == language.Constraints ||
			s.Section == language.LargeConstraints ||
			introduces || isPromise) {
			r.described = append(r.described, s)
		}
	}
}

// A source is the words that a rule has read.
type source struct {
	rule string
	*page.Sentence
	page.Span
}

// add records a claim, unless it is known already. It returns the fact, for the caller to qualify.
func (r *Reader) add(from source, claim syntax.Claim) *Fact {
	f := &Fact{Claim: claim, Rule: from.rule, From: from.Sentence, Span: from.Span}
	chain, _ := claim.(*syntax.Chain)
	isEmpty := chain != nil && len(chain.Exprs()) == 2 && chain.Signs[0] == syntax.Equal &&
		chain.Groups[0][0].Equal(chain.Groups[1][0])
	if !isEmpty &&
		!slices.ContainsFunc(r.Facts, func(other *Fact) bool {
			return !other.Negated && other.Claim.String() == claim.String()
		}) {
		r.Facts = append(r.Facts, f)
	}
	return f
}

// guess records a claim that only the samples suggest.
func (r *Reader) guess(claim syntax.Claim) { r.add(source{}, claim).Doubt = guessed }

// use marks the words of a source as read.
func (r *Reader) use(from source) {
	if from.rule != "" {
		r.read[from.Sentence] = append(r.read[from.Sentence], from.Span)
	}
	for i := max(from.From, 0); i < min(from.To, len(from.Tokens)); i++ {
		r.used[from.Sentence][i] = true
	}
}

// settle marks a phrase such as "are distinct" as read, with its whole clause, whose other words only name the
// subject.
func (r *Reader) settle(from source) {
	r.use(from)
	r.settled[from.Sentence] = append(r.settled[from.Sentence], from.Span)
}

func (r *Reader) isUsed(s *page.Sentence, i int) bool {
	return i >= 0 && i < len(s.Tokens) && r.used[s][i]
}

// unread returns those matches of a pattern that no rule has read yet.
func (r *Reader) unread(s *page.Sentence, pattern *language.Pattern) []page.Match {
	return slices.DeleteFunc(s.Find(pattern), func(m page.Match) bool {
		return slices.ContainsFunc(append([]int{m.From}, m.Captures...), func(i int) bool { return r.isUsed(s, i) })
	})
}

// says reports a cue among the unread words of a span.
func (r *Reader) says(s *page.Sentence, within page.Span, cue language.Cue) bool {
	return slices.ContainsFunc(r.unread(s, r.page.Language.Cues[cue]), func(m page.Match) bool {
		return m.From >= within.From && m.To <= within.To && !r.isUsed(s, m.To-1)
	})
}

// claims lists the facts of one type that are not negated.
func claims[T syntax.Claim](r *Reader) (all []T) {
	for _, f := range r.Facts {
		if claim, ok := f.Claim.(T); ok && !f.Negated {
			all = append(all, claim)
		}
	}
	return all
}
