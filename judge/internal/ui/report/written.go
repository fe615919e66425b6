package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/result"
)

func some(names []string) string {
	const shown = 7
	if len(names) > shown {
		return fmt.Sprintf("%s and %s more", strings.Join(names[:shown], ", "), units.Count(len(names)-shown))
	}
	return strings.Join(names, ", ")
}

// Added says where a test went.
func (t *Terminal) Added(added result.Added) {
	for _, note := range added.Notes {
		t.line("note: %s", twoRows(note))
	}
	what := "Saved " + strings.Join(added.Wrote, " and ")
	if len(added.Wrote) == 0 {
		what = "It is there already, as " + added.Name
	}
	t.line("%s.  Next: %s %s --only %s", Visible(what), t.Command, t.argument(added.Dir), Word(added.Name))
}

// Written says what went into problem folders, and what to do next. Those that got the same share their lines.
func (t *Terminal) Written(all ...result.Written) {
	var dirs []string
	for i, w := range all {
		dirs = append(dirs, w.Dir)
		if i+1 == len(all) || !slices.Equal(w.Wrote, all[i+1].Wrote) || len(w.Kept)+len(all[i+1].Kept) > 0 {
			w.Dir, dirs = strings.Join(dirs, " "), nil
			t.written(w)
		}
	}
	if len(all) > 0 {
		w := all[0]
		var steps []string
		if w.IsDraft && w.Origin != "" {
			Say(t.Out, fmt.Sprintf("Compare %s with the statement, correct it, and delete its draft line.\n"+
				"Until then, a failure on an input that it made is only a suspect.", Visible(filepath.Join(w.Dir,
				"format.txt"))))
		}
		if !w.IsSolved {
			steps = append(steps, "write "+Visible(filepath.Join(w.Dir, w.Solution)))
		}
		if w.NeedsSample {
			steps = append(steps, fmt.Sprintf("save a sample with %s add %s", t.Command, t.argument(w.Dir)))
		}
		Say(t.Out, fmt.Sprintf("Next: %s %s", strings.TrimPrefix(strings.Join(steps, ", ")+", then run: ",
			", then run: ")+t.Command, t.argument(w.Dir)))
	}
}

const (
	samplesShown = 6
	sampleWidth  = 28
)

// startOf puts the start of a text on one line.
func startOf(text string) string {
	return cmp.Or(clip(strings.ReplaceAll(strings.TrimRight(text[:min(len(text), 200)], "\n"), "\n", " / "),
		sampleWidth), "(nothing)")
}

func (t *Terminal) written(w result.Written) {
	to := t.Out
	line := func(label, text string) {
		if text != "" {
			Say(to, fmt.Sprintf("  %-9s %s", label, twoRows(text)))
		}
	}
	Say(to, strings.TrimSpace(Visible(w.Dir)+"  "+Visible(w.Origin)))
	if w.Tests > 0 {
		line("took", units.Plural(w.Tests, "test"))
	}
	for _, sample := range w.Samples[:min(len(w.Samples), w.Tests, samplesShown)] {
		line("", fmt.Sprintf("%-*s  gives  %s", sampleWidth, startOf(sample.Input), startOf(sample.Answer)))
	}
	line("wrote", some(w.Wrote))
	line("kept", some(w.Kept))
	line("added", strings.Join(w.Added, "; "))
	if len(w.Wrote)+len(w.Added)+w.Tests == 0 {
		line("nothing", "was changed")
	}
	line("not used", some(w.Unused))
	label := "format"
	for text := range strings.Lines(w.Format) {
		if text = strings.TrimSuffix(text, "\n"); text != "" {
			line(label, clip(text, widest))
			label = ""
		}
	}
	if unconfirmed := strings.Count(w.Format, "\n? "); unconfirmed > 0 && !w.IsDraft {
		line("note", units.Plural(unconfirmed, "line")+
			" with ? to check; until then, a failure that rests on one is only a suspect")
	}
	for _, note := range w.Notes {
		line("note", strings.ReplaceAll(note, "judge new DIR ", t.Command+" new "+Quote(w.Dir)+" "))
	}
}
