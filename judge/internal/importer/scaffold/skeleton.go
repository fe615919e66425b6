package scaffold

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/files/textfile"
	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/problem"
)

//go:embed skeleton/main.go skeleton/format.txt skeleton/gen/main.go skeleton/brute/main.go
var skeleton embed.FS

const (
	standardStreams = "source, sink := os.Stdin, os.Stdout"
	mostTemplated   = 200 // files
)

// AddSkeleton adds the programs to edit: the user's template, which is a main
// file or a folder, and ours for what that lacks.
func (p *Plan) AddSkeleton(template string) error {
	if p.Format != "" {
		p.Add(problem.FormatName, blob.Of([]byte(p.Format)))
	}
	if template != "" {
		if err := p.addTemplate(template); err != nil {
			return fmt.Errorf("the template cannot be used: %w", err)
		}
	}
	names := []string{"main.go"}
	if p.WithHelpers {
		names = append(names, problem.FormatName, "gen/main.go", "brute/main.go")
	}
	if p.Completes && !p.Settings.Interactive {
		names = append(names, problem.FormatName)
	}
	for _, name := range names {
		text, _ := skeleton.ReadFile("skeleton/" + name)
		p.Add(name, blob.Of([]byte(strings.Replace(string(text), standardStreams, p.Settings.streams(), 1))))
	}

	return nil
}

// streams is the skeleton's line that opens its input and output.
func (s Settings) streams() string {
	if s.Input == "" && s.Output == "" {
		return standardStreams
	}
	source, sink := "source := os.Stdin", "sink := os.Stdout"
	if s.Input != "" {
		source = "source, _ := os.Open(" + strconv.Quote(s.Input) + ")"
	}
	if s.Output != "" {
		sink = "sink, _ := os.Create(" + strconv.Quote(s.Output) + ")"
	}
	return source + "\n\t" + sink
}

func (p *Plan) addTemplate(template string) error {
	info, err := os.Stat(template)
	if err != nil {
		return err
	}
	add := func(name, path string) error {
		text, err := textfile.Read(path)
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
