// Package facts turns a statement's sentences into facts about its layout. Each phrase gives candidates, which cost more
// the further they go beyond its words, and the cheapest that the samples obey is taken. A promise that cannot be read
// is kept as a note, which becomes a ? line.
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
	Doubt string // why it is unconfirmed, if it is
}

const (
	guessed       = "guessed from the samples"
	guessedNumber = "guessed from a number in the statement"
)

// A Reader reads the facts about one layout.
type Reader struct {
	Facts []*Fact

	page      *page.Page
	layout    *layout.Layout
	variables []*variable
	things    map[string]*things // by the singular of their noun

	// These check a claim against the samples. kinds say which values are texts, and which have decimals.
	nodes   []syntax.Node
	kinds   []syntax.Claim
	samples [][]byte

	described      []*page.Sentence // those that describe the input
	storyHasBounds bool             // in place of a list of constraints
	isCondition    bool             // only a subtask's condition is being read

	waiting        []candidate
	notes          []*page.Sentence               // sentences with a promise that no fact gives
	unorderedPairs []source                       // formulas that say that no edge is given twice, either way round
	smallTests     []syntax.Claim                 // the bounds that those of the large tests have replaced
	used           map[*page.Sentence][]page.Span // the words that need no more reading
	settled        map[*page.Sentence][]page.Span // phrases that are the whole point of their clause
}

// stages settle the names first. Bounds come before the graph, which is known by them, and a graph's words are read
// before "distinct", which they may hold.
var stages = []func(*Reader){
	(*Reader).nameQueries, (*Reader).findTexts, (*Reader).findThings, (*Reader).findNouns, (*Reader).adoptNames,
	(*Reader).nameTheRest, (*Reader).prepare, (*Reader).findLengthNames,
	(*Reader).readAllFormulas, (*Reader).readBounds, (*Reader).readGraph, (*Reader).readProperties,
	(*Reader).readTexts, (*Reader).account,
}

// Read finds the facts, and the sentences that say more than they do.
func Read(d *page.Page, l *layout.Layout) *Reader {
	r := &Reader{page: d, layout: l, things: map[string]*things{},
		used: map[*page.Sentence][]page.Span{}, settled: map[*page.Sentence][]page.Span{}}
	layout.EachField(l.Rows, func(f *layout.Field, in *layout.Row) {
		r.variables = append(r.variables, &variable{Field: f, in: in})
	})
	for _, stage := range stages {
		stage(r)
	}
	return r
}

// prepare follows the last change of a name. The sentences that describe the input are its sections, and promises
// wherever they stand. Without a section, the story's sentences that name a value stand for it.
func (r *Reader) prepare() {
	clear(r.things)
	r.findThings()
	r.nodes, r.kinds = layout.Nodes(r.layout.Rows), r.kindClaims()
	for _, sample := range r.page.Samples {
		r.samples = append(r.samples, []byte(sample.Input))
	}
	hasSection := len(r.page.In(language.Input)) > 0 || r.page.Items != nil
	for _, s := range r.page.Sentences {
		introduces := !hasSection && slices.ContainsFunc(r.variables,
			func(v *variable) bool { return v.Sentence == s.Index })
		promise := r.promiseIn(s)
		isPromise := (s.Section == language.Story || s.Section == language.Output) && promise >= 0 &&
			!slices.ContainsFunc(s.Tokens[:promise], func(t page.Token) bool { return t.Kind >= page.Formula })
		if !s.Drawn && (s.Section == language.Input || isConstraint(s) || introduces || isPromise) {
			r.described = append(r.described, s)
		}
	}
}

func (r *Reader) isStory(s *page.Sentence) bool {
	return s.Section == language.Story && !slices.Contains(r.described, s)
}

func (r *Reader) story() []*page.Sentence {
	return slices.DeleteFunc(r.page.In(language.Story), func(s *page.Sentence) bool { return !r.isStory(s) })
}

func (r *Reader) hasConstraints() bool { return len(r.page.In(language.Constraints)) > 0 }

// readRules reads the phrases of the rules that say that values differ, or those of all the others.
func (r *Reader) readRules(ofDistinct bool) {
	rules := slices.DeleteFunc(slices.Clone(r.page.Language.Rules), func(rule language.Rule) bool {
		return ofDistinct != (rule.About == language.Unequal || rule.About == language.APair)
	})
	for _, s := range slices.Concat(r.described, r.story()) {
		r.readPhrases(s, rules)
	}
}

func (r *Reader) readBounds() {
	r.readRules(false)
	r.readIndices()
	r.choose()
}

func (r *Reader) readProperties() {
	r.readRules(true)
	r.choose()
}

func (r *Reader) note(s *page.Sentence) {
	if !slices.Contains(r.notes, s) {
		r.notes = append(r.notes, s)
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
			return other.Claim.String() == claim.String()
		}) {
		r.Facts = append(r.Facts, f)
	}
	return f
}

// guess records a claim that only the samples suggest.
func (r *Reader) guess(claim syntax.Claim) { r.add(source{}, claim).Doubt = guessed }

// use marks the words of a source as read.
func (r *Reader) use(from source) { r.used[from.Sentence] = append(r.used[from.Sentence], from.Span) }

// settle marks a phrase such as "are distinct" as read, with its whole clause, whose other words only name the
// subject.
func (r *Reader) settle(from source) {
	r.use(from)
	r.settled[from.Sentence] = append(r.settled[from.Sentence], from.Span)
}

func (r *Reader) isUsed(s *page.Sentence, i int) bool {
	return overlaps(r.used[s], page.Span{From: i, To: i + 1})
}

func overlaps(spans []page.Span, other page.Span) bool {
	return slices.ContainsFunc(spans, func(span page.Span) bool { return span.From < other.To && span.To > other.From })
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

// claims lists the facts of one type.
func claims[T syntax.Claim](r *Reader) (all []T) {
	for _, f := range r.Facts {
		if claim, ok := f.Claim.(T); ok {
			all = append(all, claim)
		}
	}
	return all
}
