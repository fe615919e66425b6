package toolchain

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
)

// A Linter reads a program that builds, for what a run here cannot show. Its error is a *MissingLibraryError.
type Linter func(ctx context.Context, l Linted) ([]result.Finding, error)

// A Linted is a program, and where it is to be pasted.
type Linted struct {
	Path, Tool, Executable string
	Memory                 units.Size
	Files                  []string // its own and its libraries'
	Env                    []string
	Options                lang.Options
	// Site is "" if none was named.
	Site, Scratch string
}

// The findings of these rules would be refused by the site, so they are suspects in every run.
const (
	RefusedBuild  = "pragma"
	TooNewToBuild = "gcc"
	NoPackage     = "package"
	TooNew        = "toonew"
	OnlyUnix      = "unix"
)

//go:embed lint/lint.py
var pythonLintScript string

func lintPython(ctx context.Context, l Linted) (findings []result.Finding, _ error) {
	dir, err := os.MkdirTemp(l.Scratch, "lint")
	if err != nil {
		return nil, nil
	}
	defer os.RemoveAll(dir)
	system := "unix"
	if l.Options.IsOnWindows {
		system = "windows"
	}
	clean, arguments := lang.Files{}, []string{"-c", pythonLintScript, l.Options.SiteVersion, system}
	for i, path := range l.Files { // as they are run: with no BOM, and in UTF-8
		clean[strconv.Itoa(i)], _ = textfile.Read(path)
		arguments = append(arguments, strconv.Itoa(i))
	}
	clean.Write(dir)
	own, _ := filepath.Abs(filepath.Dir(l.Path))
	command := exec.CommandContext(ctx, l.Tool, arguments...)
	command.Dir, command.Env = dir,
		append(l.Env, "PYTHONPATH="+
			strings.Join(append(slices.Clone(l.Options.Library), own), string(os.PathListSeparator)))
	printed, _ := command.Output()
	for line := range strings.Lines(string(printed)) {
		var f result.Finding
		var file int
		parts := strings.SplitN(strings.TrimSpace(line), "\t", 5)
		if _, err := fmt.Sscan(line, &file, &f.Line, &f.Column, &f.Rule); err != nil || len(parts) < 5 ||
			file >= len(l.Files) {
			continue
		}
		f.Filename, f.Severity, f.Message = lang.Relative(l.Files[file]), result.Warning, parts[4]
		library := slices.IndexFunc(l.Options.Installable(), func(library lang.Library) bool {
			return library.Name == f.Message
		})
		switch {
		case f.Rule == "missing" && library >= 0:
			missing := &lang.MissingLibraryError{Path: l.Path, Library: l.Options.Installable()[library]}
			missing.Install = strings.ReplaceAll(missing.Install, "{tool}", l.Tool)
			return nil, missing
		case f.Rule == "missing" || f.Rule == NoPackage && (library >= 0 || l.Site == ""):
			continue
		case f.Rule == NoPackage:
			f.Message = fmt.Sprintf("%s is installed here, and we assume that %s lacks it; "+
				"copy its folder beside the solution, and it is bundled", f.Message, l.Site)
		case f.Rule == OnlyUnix:
			f.Message = fmt.Sprintf("Python has no %s on Windows, which %s runs", f.Message, l.Site)
		case f.Rule == TooNew:
			f.Message += fmt.Sprintf(", and we assume that %s has %s", l.Site, l.Options.SiteVersion)
		}
		findings = append(findings, f)
	}
	return slices.Compact(findings), nil
}
