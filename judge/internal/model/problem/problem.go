// Package problem reads a problem folder. It runs nothing.
package problem

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/site"
)

// A Role is a helper program's job, and the name of its folder.
type Role string

const (
	Gen       Role = "gen"
	Brute     Role = "brute"
	Reference Role = "reference"
	Validate  Role = "validate"
	Check     Role = "check"
	Interact  Role = "interact"
)

// Roles lists them all.
var Roles = []Role{Gen, Brute, Reference, Validate, Check, Interact}

// FormatName is the file that describes a problem's input.
const FormatName = "format.txt"

// StatementName is where an import keeps the statement, for the user to read.
const StatementName = "statement.md"

// Overrides are the flags that beat problem.toml.
type Overrides struct {
	Site     SiteName
	Time     Duration
	Memory   Size
	Compare  compare.Mode
	Solution string
	Against  string // a program that is taken as right, in place of brute/ and reference/
}

// A Problem is a folder, read.
type Problem struct {
	Dir      string
	Config   Config
	Tree     Tree
	Site     *site.Site
	Stated   units.Limits // zero where nothing is stated
	Rules    *Rules       // of an input that is no stored test
	Solution lang.Source
	Helpers  map[Role]lang.Source
	// Validators are validate/, or else the programs in its folders. The first is among the Helpers.
	Validators []Validator
	Format     string // the path of its format.txt, if it has one
	TestsDir   string
	Tests      []Test
	Warnings   []string
	Notes      []string

	options map[lang.ID]lang.Options
	folder  folder
}

// ErrNoSolution marks a folder that is whole but for its solution.
var ErrNoSolution = errors.New("no solution")

// CheckFolder refuses a folder that is missing, or that holds problems and is none.
func CheckFolder(dir string) error {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such folder; judge new makes one", dir)
	} else if err == nil && !info.IsDir() {
		return fmt.Errorf("%s: not a folder; name the problem's", dir)
	} else if round := Round(dir); round != nil {
		return fmt.Errorf("%s: it holds %s; name one, such as %s", dir, units.Plural(len(round), "problem"), round[0])
	}
	return nil
}

// Load reads the folder dir.
func Load(dir string, overrides Overrides) (*Problem, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s: neither a folder nor a source file; name the problem's folder", dir)
	} else if err := CheckFolder(dir); err != nil && (overrides.Solution == "" || !isDir(dir)) {
		return nil, err
	}
	folder, err := readFolder(dir)
	if err != nil {
		return nil, err
	}
	p := &Problem{Dir: dir, folder: folder, Helpers: map[Role]lang.Source{}}
	if err := p.readSettings(overrides); err != nil {
		return nil, err
	}
	for _, role := range Roles {
		if err := p.findHelper(role); err != nil {
			return nil, err
		}
	}
	if overrides.Against != "" {
		against, err := SourceAt(p.locate(overrides.Against))
		if err != nil {
			return nil, err
		}
		p.Helpers[Brute], p.Helpers[Reference] = against, against
	}
	if path, ok := folder.find(FormatName); ok {
		p.Format = path
	} else if path, ok := folder.find(FormatName + ".txt"); ok {
		return nil, fmt.Errorf("%s: rename it to %s", path, FormatName)
	}
	if err := p.readTests(); err != nil {
		return nil, err
	}
	p.settleRules(overrides.Compare)
	for _, role := range []Role{Brute, Reference} {
		if p.Has(role) {
			p.Helpers[role] = p.withIncluded(p.Helpers[role])
		}
	}
	if err = p.findSolution(overrides.Solution); err == nil {
		p.Solution = p.withIncluded(p.Solution)
	}
	return p, err
}

func (p *Problem) findHelper(role Role) error {
	dir, ok := p.folder.find(string(role))
	if !ok || !isDir(dir) {
		return nil
	}
	read := helperIn
	if p.Config.Protocol == Kattis && (role == Check || role == Interact || role == Validate) {
		read = packagedHelperIn
	}
	source, warnings, err := read(dir)
	if role == Validate && err == nil && isWritten(source) {
		p.Validators = []Validator{{Source: source}}
	} else if role == Validate && errors.Is(err, errNoProgram) {
		if err = p.findValidators(dir); err == nil && len(p.Validators) == 0 {
			err = errNoProgram
		} else if err == nil {
			source = p.Validators[0].Source
		}
	}
	// Without these two, the tests would be judged by other rules; a recipe asks for its generator.
	hasFormat := p.hasFormat()
	needed := role == Check || role == Interact || role == Gen && len(p.Config.Generate) > 0 && !hasFormat
	switch {
	case !needed && errors.Is(err, errNoProgram):
		p.Notes = append(p.Notes, dir+" holds no program, so it is not used")
	case err != nil:
		return err
	case role == Gen && hasFormat && !isWritten(source): // format.txt makes the inputs in place of an unwritten gen/
	case (!needed || role == Check) && !isWritten(source):
		p.Notes = append(p.Notes, source.Path+" is not written yet, so it is not used")
	default:
		p.Helpers[role], p.Warnings = source, append(p.Warnings, warnings...)
	}
	return nil
}

var formatLine = regexp.MustCompile(`(?m)^\s*[^#\s]`)

// IsFilledIn reports whether the text of a format.txt is more than comments.
func IsFilledIn(format []byte) bool { return formatLine.Match(format) }

func (p *Problem) hasFormat() bool {
	path, found := p.folder.find(FormatName)
	text, err := textfile.Read(path)
	return found && (err != nil || IsFilledIn([]byte(text))) // an error is reported where it is parsed
}

func (p *Problem) readSettings(overrides Overrides) (err error) {
	if p.Tree, err = FindTree(p.Dir); err != nil {
		return err
	}
	if path, ok := p.folder.find(ConfigName); ok {
		text, err := textfile.Read(path)
		if err != nil {
			return err
		}
		if p.Config, err = ParseConfig(path, string(text)); err != nil {
			return err
		}
	} else if path, ok := p.folder.find(ConfigName + ".txt"); ok {
		return fmt.Errorf("%s: rename it to %s", path, ConfigName)
	}
	config := p.Config
	p.Site = cmp.Or(overrides.Site.Site, config.Site.Site, p.Tree.Site, site.All[0])
	if err := p.readPackage(filepath.Join(p.Dir, ConfigName)); err != nil {
		return err
	}
	flags, err := p.Tree.flags(config.Flags, p.Dir)
	if err != nil {
		return err
	}
	for _, flag := range flags {
		if flag.IsLibrary() && !isDir(flag[1]) {
			p.Warnings = append(p.Warnings,
				fmt.Sprintf("flags names %s, which is no folder; a path starts from the file that it stands in",
					lang.Relative(flag[1])))
		}
	}
	p.options = config.options(p.Site, p.Tree, flags)
	p.Stated = units.Limits{
		CPU:    time.Duration(cmp.Or(overrides.Time, config.Time)),
		Memory: units.Size(cmp.Or(overrides.Memory, config.Memory)),
		Output: units.Size(config.OutputLimit),
	}
	return nil
}

// locate finds a path of the command line, from here or else from the folder.
func (p *Problem) locate(path string) string {
	if _, err := os.Stat(path); err != nil && !filepath.IsAbs(path) {
		if _, err := os.Stat(filepath.Join(p.Dir, path)); err == nil {
			return filepath.Join(p.Dir, path)
		}
	}
	return path
}

func (p *Problem) findSolution(path string) (err error) {
	if path != "" {
		p.Solution, err = SourceAt(p.locate(path))
		return err
	}
	mains := p.folder.mains()
	if len(mains) == 0 {
		return fmt.Errorf("%s: %w; add one of %s, or name a file with --solution",
			p.Dir, ErrNoSolution, lang.MainFiles())
	}
	solution, warnings := choose(mains, " is not judged; name it with --solution")
	p.Solution, p.Warnings = solution, append(p.Warnings, warnings...)
	return nil
}

// SourceAt returns the solution that a file, or a folder with one, holds.
func SourceAt(path string) (lang.Source, error) {
	if isDir(path) {
		source, _, err := helperIn(path)
		source.Beside = nil
		return source, err
	}
	if _, err := os.Stat(path); err != nil {
		return lang.Source{}, fmt.Errorf("%s: no such file", path)
	}
	if lang.Of(path) == nil {
		return lang.Source{}, fmt.Errorf("%s: unknown language; a solution is named like %s", path, lang.MainFiles())
	}
	return lang.Source{Path: path, Language: lang.Of(path)}, nil
}

// Exists reports whether a folder is a problem: a solution, and something to judge it by.
func Exists(dir string) bool {
	folder, _ := readFolder(dir)
	return len(folder.mains()) > 0 &&
		slices.ContainsFunc([]string{"tests", ConfigName, FormatName, string(Gen)}, folder.has)
}

// OwnSolution returns the path of the folder's main file, or "".
func (p *Problem) OwnSolution() string { return append(p.folder.mains(), lang.Source{})[0].Path }

// Has reports whether the problem has a helper.
func (p *Problem) Has(role Role) bool {
	_, ok := p.Helpers[role]
	return ok
}

// IsInteractive reports whether a solution talks to an interactor, which then judges it.
func (p *Problem) IsInteractive() bool { return p.Has(Interact) }

// Options returns how the site builds a solution.
func (p *Problem) Options(language *lang.Language) lang.Options {
	options := p.options[language.ID]
	options.Stack = units.StackFor(p.Limits(language.ID).Memory)
	return options
}

// Limits returns what the judge enforces on a solution.
func (p *Problem) Limits(language lang.ID) units.Limits { return p.Site.Limits(p.Stated, language) }

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IllegalCode is the exit code by which a brute force says that an input breaks a promise. Automake skips a test by it.
const IllegalCode = 77

// RefusesInputs reports a brute force that calls its function illegal.
func (p *Problem) RefusesInputs() bool {
	source, _ := textfile.Read(p.Helpers[Brute].Path)
	return bytes.Count(source, []byte("illegal(")) > 1
}

// HelperCommand returns the command that starts a helper for it.
func (p *Problem) HelperCommand(role Role) string {
	return fmt.Sprintf("judge new %s --helper %s", p.Dir, role)
}

// PastedAs returns the language that a Go solution is pasted in.
func (p *Problem) PastedAs() *lang.Language {
	if p.Config.Export.Language != nil || p.Site.Takes(lang.Go) {
		return cmp.Or(p.Config.Export.Language, p.Solution.Language)
	}
	return lang.Of(".cpp")
}
