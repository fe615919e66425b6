package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"example.com/judgekit/judge/internal/author/skeleton"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/site"
)

// An existing is what a folder has already, which a skeleton must fit.
type existing struct {
	dir   string
	names []string
}

func lookAt(dir string) existing {
	entries, _ := os.ReadDir(dir)
	there := existing{dir: dir}
	for _, entry := range entries {
		there.names = append(there.names, entry.Name())
	}
	return there
}

// read returns the file in a slot. Its path is "" if there is none.
func (e existing) read(wanted string) (path string, text []byte) {
	if i := slices.IndexFunc(e.names, func(name string) bool { return slot(name) == wanted }); i >= 0 {
		path = filepath.Join(e.dir, e.names[i])
		text, _ = textfile.Read(path)
	}
	return path, text
}

// language returns the solution's, or nil.
func (e existing) language() *lang.Language {
	path, _ := e.read("main")
	return lang.Of(path)
}

// request gathers what a skeleton depends on. The folder's own format and
// settings beat the plan's, as they will be kept.
func (p *Plan) request(ctx context.Context, there existing, role skeleton.Role) (r skeleton.Request, err error) {
	path, text := there.read(problem.ConfigName)
	config, _ := problem.ParseConfig(path, string(text))
	s := p.Settings
	r = skeleton.Request{
		Role: role, InputFile: string(cmp.Or(config.Input, s.Input)),
		OutputFile: string(cmp.Or(config.Output, s.Output)),
		IsInteractive: config.Interactive || s.Interactive || slices.Contains(there.names, string(problem.Interact)) ||
			p.Has(string(problem.Interact)),
		IsKattis:    cmp.Or(config.Protocol, s.Protocol) == problem.Kattis,
		IgnoresCase: cmp.Or(config.Site.Site, s.Site.Site, p.TreeSite, site.All[0]).Compare.IgnoreCase,
	}
	if config.IgnoreCase != nil {
		r.IgnoresCase = *config.IgnoreCase
	}
	if path, text = there.read(problem.FormatName); !problem.IsFilledIn(text) {
		path, text = problem.FormatName, []byte(p.Format)
	}
	if !r.IsInteractive || role != skeleton.Solution || p.helper == problem.Validate {
		r.Format, err = format.Load(ctx, path, string(text))
	}
	return r, err
}

// isUntouched reports a program that is byte for byte what would have been written with no format.
func isUntouched(language *lang.Language, text []byte, r skeleton.Request, template []byte) bool {
	if language == nil {
		return false
	}
	r.Format = nil
	return bytes.Equal(text, template) && template != nil ||
		slices.ContainsFunc([]skeleton.Request{r, {Role: r.Role}}, func(r skeleton.Request) bool {
			ours, _ := skeleton.For(language).Write(r)
			return bytes.Equal(text, ours)
		})
}
