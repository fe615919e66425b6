package facts

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/format/values"
)

const (
	mostRepairs = 60
	mostNotes   = 100
)

// Check resolves the facts, and tests them on the samples. A fact that fails becomes a note, and a missing bound is
// guessed. It returns a file that reads every sample, or nil.
func (r *Reader) Check(judging Judging) *syntax.File {
	file, m := r.resolveAll()
	if file != nil {
		r.addInvariants(file)
		file, m = r.resolveAll()
	}
	if file != nil {
		file.Facts = joinBounds(file.Facts, r.Facts)
		r.addOutput(file, m, judging)
		r.finish(file)
		r.addSubtasks(file)
	}
	return file
}

// resolveAll returns a file with a line for each fact, and its model, or nil.
func (r *Reader) resolveAll() (*syntax.File, *meaning.Model) {
	file, isGuessed := &syntax.File{Input: r.nodes}, map[string]bool{}
	for range mostRepairs {
		if file.Facts = nil; r.storyHasBounds {
			slices.SortStableFunc(r.Facts, func(a, b *Fact) int { return r.lastPosition(a) - r.lastPosition(b) })
		}
		for _, f := range r.Facts {
			file.Facts = append(file.Facts, r.node(f))
		}
		m, blamed, err := r.blame(file)
		missing, isMissing := errors.AsType[*meaning.Unbounded](err)
		at := slices.IndexFunc(file.Facts, func(f *syntax.Fact) bool { return f.Line == blamed })
		switch {
		case err == nil:
			return file, m
		case isMissing && !isGuessed[missing.Name] && r.position(missing.Name) >= 0:
			isGuessed[missing.Name] = true
			r.guessBound(missing)
		case isMissing || at < 0:
			return nil, nil
		default:
			r.drop(r.Facts[at])
		}
	}
	return nil, nil
}

// blame returns the model, or else the first line that does not resolve, or that a sample breaks.
func (r *Reader) blame(file *syntax.File) (*meaning.Model, *syntax.Line, error) {
	m, err := format.Resolve(context.Background(), file.Input, file.Facts, false)
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, mistake.Line, err
	} else if err != nil {
		return nil, nil, err
	}
	for _, sample := range r.samples {
		if _, violation := values.Read(m, sample); violation != nil {
			return nil, violation.Fact, violation
		}
	}
	return m, nil, nil
}

// node returns a fact as a line of the file. A power that copying may not have flattened puts it in doubt.
func (r *Reader) node(f *Fact) *syntax.Fact {
	doubt := f.Doubt
	for _, power := range slices.Sorted(maps.Keys(r.page.Powers)) {
		if r.page.Powers[power] && slices.ContainsFunc(syntax.Find(syntax.Power, f.Claim.Exprs()...),
			func(e *syntax.Expr) bool { return e.String() == power }) {
			doubt = "or " + strings.Replace(power, "^", "", 1) + ", as it was copied"
		}
	}
	return &syntax.Fact{Line: &syntax.Line{Unconfirmed: doubt != "", Comment: doubt}, Claims: []syntax.Claim{f.Claim}}
}

// drop takes out a fact, and keeps the sentence that it came from as a note.
func (r *Reader) drop(dropped *Fact) {
	r.Facts = slices.DeleteFunc(r.Facts, func(f *Fact) bool { return f == dropped })
	if dropped.From != nil && r.page.Language.Rules != nil &&
		slices.Contains(r.described, r.page.Sentences[dropped.From.Index]) {
		r.note(dropped.From)
	}
	// A text must keep an alphabet. A bound that is now missing shows when the file is resolved again.
	if set, ok := dropped.Claim.(*syntax.Set); ok && dropped.Doubt == "" {
		if at := r.position(set.Subjects[0].Text); at >= 0 && r.variables[at].isText {
			r.guessAlphabet(r.variables[at])
		}
	}
}

// finish moves the lines in doubt to the end of the file.
func (r *Reader) finish(file *syntax.File) {
	isSure := func(f *syntax.Fact) bool { return !f.Line.Unconfirmed }
	unsure := slices.DeleteFunc(slices.Clone(file.Facts), isSure)
	file.Facts = append(slices.DeleteFunc(file.Facts, func(f *syntax.Fact) bool { return !isSure(f) }), unsure...)
	if len(r.page.Samples) == 0 {
		file.AddNote("No sample confirms this layout.")
	} else if r.layout.Guessed {
		file.AddNote("The layout is partly guessed from the samples.")
	}
	if l := r.page.Language; l.Rules == nil {
		file.AddNote("Only the formulas of this statement were read, and its " + l.Name + " may say more.")
	}
	if r.page.Cut {
		file.AddNote("Some of the statement was too long to be read.")
	}
	slices.SortStableFunc(r.notes, func(a, b *page.Sentence) int { return a.Index - b.Index })
	for _, s := range r.notes[:min(len(r.notes), mostNotes)] {
		file.AddNote(s.Text)
	}
}

// lastPosition returns that of the last value in a fact, so that facts can stand in the layout's order.
func (r *Reader) lastPosition(f *Fact) (last int) {
	for _, name := range syntax.Find(syntax.Name, f.Claim.Exprs()...) {
		last = max(last, r.position(name.Text))
	}
	return last
}

// joinBounds writes on one line the bounds that one phrase gave to several numbers. from has each line's fact.
func joinBounds(lines []*syntax.Fact, from []*Fact) (joined []*syntax.Fact) {
	var open *syntax.Chain
	for i, line := range lines {
		c, _ := line.Claims[0].(*syntax.Chain)
		if c == nil || len(c.Exprs()) != 3 || len(c.Groups) != 3 || c.Groups[1][0].Op != syntax.Name ||
			c.Signs[0] != syntax.AtMost || c.Signs[1] != syntax.AtMost {
			joined, open = append(joined, line), nil
			continue
		}
		if open != nil && from[i].From == from[i-1].From && from[i].Span == from[i-1].Span &&
			*line.Line == *lines[i-1].Line &&
			c.Equal(syntax.Between(open.Groups[0][0], c.Groups[1][0], open.Groups[2][0])) {
			open.Groups[1] = append(open.Groups[1], c.Groups[1][0])
			continue
		}
		open = c.With(c.Exprs())
		open.Groups[1] = slices.Clip(open.Groups[1])
		joined = append(joined, &syntax.Fact{Line: line.Line, Claims: []syntax.Claim{open}})
	}
	return joined
}
