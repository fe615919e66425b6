package scaffold

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/files/textfile"
	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/problem"
)

//go:embed skeleton/format.txt skeleton/gen/main.go skeleton/brute/main.go
var skeleton embed.FS

const mostTemplated = 200 // files

// A Start is what the user starts a solution from. Either part may be unset.
type Start struct {
	Language *lang.Language
	// Template is a main file or a folder. Its main files in other languages are left out.
	Template string
}

// AddSkeleton adds the programs to edit: the user's template, and ours for what that lacks.
func (p *Plan) AddSkeleton(start Start) error {
	if p.Format != "" {
		p.Add(problem.FormatName, blob.Of([]byte(p.Format)))
	}
	if start.Template != "" {
		if err := p.addTemplate(start); err != nil {
			return fmt.Errorf("the template cannot be used: %w", err)
		}
	}
	usual := lang.All[0]
	if taken := p.Settings.Languages; len(taken) > 0 { // in the table's order
		usual, _ = lang.Named(taken[0])
	}
	main := cmp.Or(start.Language, usual).Skeleton
	p.Add(main.Name(), blob.Of(main.Text(p.Settings.Input, p.Settings.Output)))
	var names []string
	if p.WithHelpers || p.Completes && !p.Settings.Interactive {
		names = append(names, problem.FormatName)
	}
	for _, helper := range []string{"gen/main.go", "brute/main.go"} {
		if p.WithHelpers && lang.Of(helper) == lang.Of(main.Name()) {
			names = append(names, helper)
		}
	}
	for _, name := range names {
		text, _ := skeleton.ReadFile("skeleton/" + name)
		p.Add(name, blob.Of(text))
	}
	return nil
}

func (p *Plan) addTemplate(start Start) error {
	template := start.Template
	info, err := os.Stat(template)
	if err != nil {
		return err
	}
	add := func(name, path string) error {
		text, err := textfile.Read(path)
		if slot(name) != "main" || start.Language == nil || lang.Of(name) == start.Language {
			p.Add(name, blob.Of(text))
		}
		return err
	}
	if !info.IsDir() {
		language := lang.Of(template)
		if language == nil {
			return fmt.Errorf("%s: unknown language; name it like %s", template, lang.MainFiles())
		}
		return add("main"+language.Extensions[0], template)
	}
	return fs.WalkDir(os.DirFS(template), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case problem.IsLitter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case problem.IsLitter(entry.Name()) || entry.IsDir():
			return nil
		case len(p.files) >= mostTemplated:
			return fmt.Errorf("%s has more than %d files; is it the right folder?", template, mostTemplated)
		}
		return add(name, filepath.Join(template, name))
	})
}
