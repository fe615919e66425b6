package facts

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/syntax"
)

// A scoring is the subtasks that a statement lists.
type scoring struct {
	blocks     []*syntax.Subtask
	conditions [][]*page.Sentence // of each
	total      float64            // the points of the whole problem, if they are known
}

const (
	// mostSubtasks keeps a format within its number of lines. Any further tests fall to the rest.
	mostSubtasks = 120
	rest         = "rest"
)

// addSubtasks adds a block for each. A condition that cannot be read stays in its block, in doubt.
func (r *Reader) addSubtasks(file *syntax.File) {
	if r.smallTests != nil { // Prologin's two sets of bounds
		small := &syntax.Subtask{Name: "correction"}
		for _, claim := range r.smallTests {
			small.Facts = append(small.Facts, &syntax.Fact{Line: new(syntax.Line), Claims: []syntax.Claim{claim}})
		}
		if loads(file, small) {
			file.Subtasks = []*syntax.Subtask{small, {Name: "performance"}}
		}
		return
	}
	listed := r.findScoring()
	for i, block := range listed.blocks {
		for _, s := range listed.conditions[i] {
			facts, isWhole := r.readCondition(s)
			before := block.Facts
			if block.Facts = slices.Concat(before, facts); !loads(file, block) {
				block.Facts, isWhole = before, false
			}
			if !isWhole {
				block.Facts = append(block.Facts, file.Note(s.Text))
			}
		}
		if listed.total -= block.Worth(); !loads(file, block) { // as with the name 9-2
			block.Name, block.Facts = fmt.Sprint("part", i+1), append(block.Facts, file.Note("tests "+block.Name))
		}
		file.Subtasks = append(file.Subtasks, block)
	}
	// Where every listed subtask has conditions, other tests have none.
	switch isWhole := func(s *syntax.Subtask) bool { return s.Name == rest || s.Facts == nil }; {
	case listed.total > 0 && file.Subtasks != nil && listed.find(rest) < 0:
		file.Subtasks = append(file.Subtasks, &syntax.Subtask{Name: rest, Points: &listed.total})
	case file.Subtasks != nil && file.Subtasks[0].Tests() != nil && !slices.ContainsFunc(file.Subtasks, isWhole):
		file.Subtasks = append(file.Subtasks, &syntax.Subtask{Name: rest})
	}
}

// loads reports whether the file still resolves with this subtask added.
func loads(file *syntax.File, subtask *syntax.Subtask) bool {
	with := *file
	with.Subtasks = []*syntax.Subtask{subtask}
	_, err := format.Load(context.Background(), "", with.String())
	return err == nil
}

// otherCells are what a table has after a subtask's conditions, such as the subtasks that it needs.
var otherCells = regexp.MustCompile(`(?: ?\| [\d,— -]*)+\|?$| \|$`)

func (r *Reader) findScoring() (listed scoring) {
	if found := r.page.Language.Find(language.TotalScore, r.page.Text(language.Story, language.Scoring)); found != nil {
		listed.total, _ = strconv.ParseFloat(found[1], 64)
	}
	open, l := -1, r.page.Language
	for _, s := range items(r.page.In(language.Scoring)) {
		block, text := listed.start(l, s.Text)
		if block == nil && (open < 0 || s.StartsLine && (listed.conditions[open] != nil || s.AfterBlank)) {
			if open = -1; !l.Has(language.OfTests, text) {
				continue
			}
			block = &syntax.Subtask{Name: rest} // the sentence stays there, in doubt
		}
		if block != nil && len(listed.blocks) >= mostSubtasks {
			block, text = &syntax.Subtask{Name: rest}, ""
		}
		if block != nil && listed.find(block.Name) < 0 {
			listed.blocks, listed.conditions = append(listed.blocks, block), append(listed.conditions, nil)
		}
		if block != nil {
			open = listed.find(block.Name)
		}
		text = strings.TrimSpace(otherCells.ReplaceAllString(text, ""))
		if l.Has(language.Unconstrained, text) {
			open = -1
		} else if strings.Trim(text, ".:;,-*_|() ") != "" {
			listed.conditions[open] = append(listed.conditions[open], s.Constraint(strings.ReplaceAll(text, " | ", ", ")))
		}
	}
	return listed
}

func (listed *scoring) find(name string) int {
	return slices.IndexFunc(listed.blocks, func(block *syntax.Subtask) bool { return block.Name == name })
}

var (
	rangeWord   = regexp.MustCompile(` ?(?:-|—|through|to|à|\.+) ?`)
	looseNumber = regexp.MustCompile(`, ?\d+(?: ?[<>=*^]|\pL)`)
	listWord    = regexp.MustCompile(`,? (?:and|et|&) |, ?`)
)

// start returns the subtask that a sentence starts, if any, and the text of its conditions.
func (listed *scoring) start(l *language.Language, text string) (block *syntax.Subtask, conditions string) {
	name := strconv.Itoa(len(listed.blocks) + 1)
	if found := l.Find(language.SubtaskOfTests, text); found != nil {
		if loose := looseNumber.FindStringIndex(text); loose != nil && loose[0] < len(found[0]) &&
			loose[0] > strings.Index(text, found[1]) { // as in "tests 2-5, 1 <= n"
			found = l.Find(language.SubtaskOfTests, text[:loose[0]+1])
		}
		name = rangeWord.ReplaceAllString(listWord.ReplaceAllString(strings.ToLower(found[1]), ","), "-")
		return &syntax.Subtask{Name: name}, text[len(found[0]):]
	}
	if found := l.Find(language.OtherTests, text); found != nil {
		return &syntax.Subtask{Name: rest}, text[len(found[0]):]
	}
	if found := l.Find(language.SubtaskOfShare, text); found != nil {
		points, _ := strconv.ParseFloat(found[2], 64)
		earlier := 0.0
		for _, block := range listed.blocks {
			earlier += block.Worth()
		}
		// "In 20% of the tests, n <= 9. In 50%, n <= 99": the second share holds the first.
		if listed.total = 100; found[1] == "" && points > earlier {
			points -= earlier
		}
		return &syntax.Subtask{Name: name, Points: &points}, text[len(found[0]):]
	}
	for _, sign := range []language.Sign{language.PartialScore, language.SubtaskOfPoints} {
		if found := l.Find(sign, text); found != nil {
			points, _ := strconv.ParseFloat(found[1]+found[2], 64)
			return &syntax.Subtask{Name: name, Points: &points}, text[len(found[0]):]
		}
	}
	return nil, text
}

// readCondition reads one as if it were the only constraint, and reports whether its facts say all of it.
func (r *Reader) readCondition(s *page.Sentence) (facts []*syntax.Fact, isWhole bool) {
	alone := *r
	alone.Facts, alone.notes, alone.samples, alone.described, alone.isCondition = nil, nil, nil, []*page.Sentence{s}, true
	alone.readFormulas(s)
	alone.readPhrases(s, r.page.Language.Rules)
	alone.choose()
	for _, v := range keep(r.variables, func(v *variable) bool { return v.isText && alone.mentions(s, v) }) {
		if said := alone.alphabetIn(alone.described, v); said.charactersFor(nil) != nil && s.Says(language.Only) {
			alone.add(said.sources[0], &syntax.Set{Subjects: []*syntax.Expr{v.ref()}, Items: said.charactersFor(nil)})
			for _, at := range said.sources {
				alone.use(at)
			}
		}
	}
	for _, f := range alone.Facts {
		facts = append(facts, r.node(f))
	}
	return facts, !alone.saysMore(s) && alone.notes == nil && facts != nil
}

var nextItem = regexp.MustCompile(` (\(\d+ points?\) )`)

// items splits a list of subtasks that has lost its line breaks.
func items(sentences []*page.Sentence) (all []*page.Sentence) {
	for _, s := range sentences {
		if !strings.HasPrefix(s.Text, "(") {
			all = append(all, s)
			continue
		}
		for text := range strings.Lines(nextItem.ReplaceAllString(s.Text, "\n$1")) {
			all = append(all, s.Constraint(strings.TrimSpace(text)))
		}
	}
	return all
}
