package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/judgekit/judge/internal/importer/scaffold"
	"example.com/judgekit/judge/internal/units"
)

func some(names []string) string {
	const shown = 7
	if len(names) > shown {
		return fmt.Sprintf("%s and %s more", strings.Join(names[:shown], ", "), units.Count(len(names)-shown))
	}
	return strings.Join(names, ", ")
}

// Written says what went into a problem folder, and what to do next.
func (t *Terminal) Written(w scaffold.Outcome) {
	to := t.Out
	line := func(label, text string) {
		if text != "" {
			Say(to, fmt.Sprintf("  %-9s %s", label, clip(Visible(text), 2*widest)))
		}
	}
	Say(to, strings.TrimSpace(Visible(w.Dir)+"  "+Visible(w.Origin)))
	if w.Tests > 0 {
		line("took", units.Plural(w.Tests, "test"))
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
	if unconfirmed := strings.Count(w.Format, "\n? "); unconfirmed > 0 {
		line("note", units.Plural(unconfirmed, "line")+" with ? to check; until then, a failure on a made input is only a suspect")
	}
	for _, note := range w.Notes {
		line("note", note)
	}
	next := "write " + Visible(filepath.Join(w.Dir, w.Solution))
	if w.NeedsSample {
		next += ", paste a sample into tests/sample.in and .out"
	}
	Say(to, fmt.Sprintf("Next: %s, then run: %s %s", next, t.Command, t.argument(w.Dir)))
}
