package scaffold

import (
	"cmp"
	"strings"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/site"
)

// lines returns a line for each of some settings that has no table.
func lines(settings problem.Config) []string {
	return strings.FieldsFunc(settings.Text(), func(r rune) bool { return r == '\n' })
}

// settingsText returns a new problem.toml. Limits that are not known stand as comments to fill in.
func (p *Plan) settingsText() string {
	s := p.Settings
	applies := cmp.Or(s.Site.Site, p.TreeSite, site.All[0])
	if p.TreeSite == nil {
		s.Site.Site = applies
	}
	text := s.Text()
	usual := lines(problem.Config{Time: problem.Duration(applies.Time), Memory: problem.Size(applies.Memory)})
	for i, isKnown := range []bool{s.Time > 0 || s.TimeMultiplier > 0, s.Memory > 0} {
		if !isKnown {
			text += "# " + usual[i] + "\n"
		}
	}
	return text
}

// settingsOver lays the settings over a template's own problem.toml.
func (p *Plan) settingsOver(template blob.Blob) string {
	text := p.Settings.Text()
	for line := range strings.Lines(template.String()) {
		key, _, _ := strings.Cut(line, "=")
		if !strings.Contains("\n"+p.Settings.Text(), "\n"+strings.TrimSpace(key)+" =") {
			text += line
		}
	}
	return text
}
