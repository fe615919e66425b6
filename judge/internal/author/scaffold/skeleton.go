package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"example.com/judgekit/judge/internal/author/skeleton"
	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
)

//go:embed skeleton/format.txt skeleton/gen/main.go skeleton/brute/main.go
var examples embed.FS

const mostTemplated = 200 // files

// A Start is what the user starts a solution from. Either part may be unset.
type Start struct {
	Language *lang.Language
	// Template is a main file or a folder. Its main files in other languages are left out.
	Template string
}

// AddSkeleton adds the programs to edit in a folder: the user's template, and ours for what that lacks.
func (p *Plan) AddSkeleton(ctx context.Context, dir string, start Start) error {
	if p.Format != "" {
		p.Add(problem.FormatName, blob.Text(p.Format))
	}
	there := lookAt(dir)
	request, err := p.request(ctx, there, skeleton.Solution)
	if err != nil {
		p.Notes = append(p.Notes, "no reading code is written, since "+err.Error())
	}
	if lang.Of(start.Template) == nil {
		start.Language = cmp.Or(start.Language, there.language())
	}
	if start.Template != "" {
		if err := p.addTemplate(start, request); err != nil {
			return fmt.Errorf("the template cannot be used: %w", err)
		}
	}
	language := cmp.Or(start.Language, p.usualLanguage())
	if p.template == nil {
		p.addProgram("", language, request)
	}
	p.isOurs = func(name string, text []byte) bool { return isUntouched(lang.Of(name), text, request, p.template) }
	if p.WithHelpers || p.Completes && !p.Settings.Interactive {
		p.addExample(problem.FormatName)
	}
	if p.WithHelpers && language.ID == lang.Go {
		if request.InputFile, request.OutputFile = "", ""; request.Format != nil {
			request.Helper = problem.Brute
			p.addProgram("brute/", language, request)
		}
		p.addExample("gen/main.go")
		p.addExample("brute/main.go")
	}
	return nil
}

func (p *Plan) usualLanguage() *lang.Language {
	if taken := p.Settings.Languages; len(taken) > 0 { // take the first language that the problem allows
		return taken[0].Language
	}
	for _, language := range []*lang.Language{lang.Of(".go"), lang.Of(".cpp"), lang.Of(".py")} {
		if _, err := exec.LookPath(language.Tools[0]); err == nil { // a release needs no Go
			return language
		}
	}
	return lang.All[0]
}

func (p *Plan) addExample(name string) {
	text, _ := examples.ReadFile("skeleton/" + name)
	p.Add(name, blob.Of(text))
}

func (p *Plan) addProgram(folder string, language *lang.Language, request skeleton.Request) {
	text, err := skeleton.For(language).Write(request)
	p.noteShortfall(err)
	p.Add(folder+skeleton.For(language).Name, blob.Of(text))
}

func (p *Plan) noteShortfall(err error) {
	if err != nil && !slices.Contains(p.Notes, err.Error()) {
		p.Notes = append(p.Notes, err.Error())
	}
}

// AddHelper plans one helper and nothing else, in the solution's language unless another is given.
func (p *Plan) AddHelper(ctx context.Context, dir string, role problem.Role, language *lang.Language) error {
	there := lookAt(dir)
	if there.names == nil {
		return fmt.Errorf("%s is not a problem yet; make it first, with judge import or judge new", dir)
	}
	kind := map[problem.Role]skeleton.Role{problem.Check: skeleton.Checker, problem.Interact: skeleton.Interactor,
		problem.Gen: skeleton.Generator}[role]
	p.helper = role
	request, err := p.request(ctx, there, cmp.Or(kind, skeleton.Solution))
	if err != nil {
		return err
	}
	request.InputFile, request.OutputFile = "", "" // a helper may always use the streams
	request.Helper, language = role, cmp.Or(language, there.language(), lang.All[0])
	if role == problem.Gen && (language.ID == lang.C || language.ID == lang.Rust) {
		language = lang.Of(map[lang.ID]string{lang.C: ".cpp", lang.Rust: ".py"}[language.ID])
		p.Notes = append(p.Notes, "it is in "+language.Name+", as a generator can be started in Go, C++, Python and Java")
	}
	if role == problem.Gen {
		p.addLargeTest(there)
	}
	if request.Format == nil && !request.IsInteractive {
		p.Notes = append(p.Notes, "it has no reading code, since the folder has no format.txt that describes the input")
	} else if role == problem.Check && request.Format != nil && request.Format.Output == nil {
		p.Notes = append(p.Notes, "it does not read the output, since format.txt has no output: part")
	}
	p.addProgram(string(role)+"/", language, request)
	example, _ := examples.ReadFile("skeleton/" + string(role) + "/main.go")
	p.isOurs = func(name string, text []byte) bool {
		return example != nil && bytes.Equal(text, example) || isUntouched(lang.Of(name), text, request, nil)
	}
	return nil
}

// addLargeTest plans the [[generate]] test that runs a generator at full size, unless the folder has one.
func (p *Plan) addLargeTest(there existing) {
	path, text := there.read(problem.ConfigName)
	if config, err := problem.ParseConfig(path, string(text)); err == nil && config.Generate == nil {
		recipe := problem.Recipe{Name: "max", Args: []problem.Argument{"1", "max"}}
		p.appended = "\n" + problem.Config{Generate: []problem.Recipe{recipe}}.Text()
	}
}

func (p *Plan) addTemplate(start Start, request skeleton.Request) error {
	template := start.Template
	info, err := os.Stat(template)
	if err != nil {
		return err
	}
	add := func(name, path string) error {
		text, err := textfile.Read(path)
		if slot(name) == "main" && start.Language != nil && lang.Of(name) != start.Language {
			return err
		} else if slot(name) == "main" && p.template == nil {
			filled, shortfall := skeleton.For(lang.Of(name)).Fill(text, request)
			p.noteShortfall(shortfall)
			p.template, text = text, filled
		}
		p.Add(name, blob.Of(text))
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
