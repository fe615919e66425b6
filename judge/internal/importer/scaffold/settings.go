package scaffold

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/problem/site"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict/compare"
)

// Settings is what a new problem.toml says. Zero fields are left out.
type Settings struct {
	Site                                 *site.Site
	Time                                 time.Duration
	Memory, OutputLimit                  units.Size
	Compare                              compare.Mode
	CaseSensitive, IgnoreCase, AnyAnswer bool
	Absolute, Relative                   *float64
	Input, Output, URL                   string
	Protocol                             problem.Protocol
	CheckerFlags                         []string
	Interactive                          bool
	// TreeSite applies where Site is not set, and is then left to judgekit.toml.
	TreeSite *site.Site
}

// quoted writes a TOML string, whose escapes are fewer than Go's.
func quoted(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r < ' ' || r == 0x7f || r == '"' || r == '\\' {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

func size(s units.Size) string {
	if s%units.MB == 0 {
		return fmt.Sprintf(`"%d MB"`, s/units.MB)
	}
	return fmt.Sprintf(`"%d KB"`, s.KB())
}

// lines returns a line for each setting.
func (s Settings) lines() (lines []string) {
	set := func(when bool, key, value string) {
		if when {
			lines = append(lines, key+" = "+value)
		}
	}
	if s.Site != nil {
		set(true, "judge", quoted(s.Site.Name))
	}
	set(s.Time > 0, "time", `"`+strconv.FormatFloat(s.Time.Seconds(), 'f', -1, 64)+` s"`)
	set(s.Memory > 0, "memory", size(s.Memory))
	set(s.OutputLimit > 0, "output_limit", size(s.OutputLimit))
	set(s.Compare != "", "compare", quoted(string(s.Compare)))
	set(s.CaseSensitive || s.IgnoreCase, "ignore_case", strconv.FormatBool(s.IgnoreCase))
	set(s.AnyAnswer, "any_answer", "true")
	if s.Absolute != nil && s.Relative != nil && *s.Absolute == *s.Relative {
		set(true, "tolerance", fmt.Sprint(*s.Absolute))
	} else {
		for i, tolerance := range []*float64{s.Absolute, s.Relative} {
			if tolerance != nil {
				set(true, []string{"absolute", "relative"}[i]+"_tolerance", fmt.Sprint(*tolerance))
			}
		}
	}
	set(s.Input != "", "input", quoted(s.Input))
	set(s.Output != "", "output", quoted(s.Output))
	set(s.Interactive, "interactive", "true")
	set(s.Protocol != "", "protocol", quoted(string(s.Protocol)))
	var flags []string
	for _, flag := range s.CheckerFlags {
		flags = append(flags, quoted(flag))
	}
	set(flags != nil, "checker_flags", "["+strings.Join(flags, ", ")+"]")
	set(s.URL != "", "url", quoted(s.URL))
	return lines
}

// text returns the file. Limits that are not known stand as comments to fill in.
func (s Settings) text() string {
	applies := cmp.Or(s.Site, s.TreeSite, site.All[0])
	if s.TreeSite == nil {
		s.Site = applies
	}
	lines := s.lines()
	usual := Settings{Time: applies.Time, Memory: applies.Memory}.lines()
	for i, known := range []bool{s.Time > 0, s.Memory > 0} {
		if !known {
			lines = append(lines, "# "+usual[i])
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// over lays the settings over a template's own problem.toml.
func (s Settings) over(template blob.Blob) blob.Blob {
	lines := s.lines()
	ours := slices.Clone(lines)
	for line := range strings.Lines(string(template.Range(0, template.Size()))) {
		key, _, _ := strings.Cut(line, "=")
		if !slices.ContainsFunc(ours, func(own string) bool { return strings.HasPrefix(own, strings.TrimSpace(key)+" =") }) {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
		}
	}
	return blob.Of([]byte(strings.Join(lines, "\n") + "\n"))
}
