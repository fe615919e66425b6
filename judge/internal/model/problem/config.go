package problem

import (
	"cmp"
	"errors"
	"fmt"
	"go/version"
	"maps"
	"math"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"example.com/judgekit/judge/internal/base/suggest"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/site"
)

// ConfigName is the settings file of a problem folder.
const ConfigName = "problem.toml"

// Config is problem.toml. Each field's type refuses a bad value as it is read,
// so that the error has a line.
type Config struct {
	Site        SiteName         `toml:"judge,omitempty"`
	Time        Duration         `toml:"time,omitzero"`
	Memory      Size             `toml:"memory,omitzero"`
	OutputLimit Size             `toml:"output_limit,omitzero"`
	AnyAnswer   bool             `toml:"any_answer,omitempty"`
	FixedWords  []string         `toml:"fixed_words"`
	CutAnswers  []string         `toml:"cut_answers"`
	Input       FileName         `toml:"input,omitempty"`
	Output      FileName         `toml:"output,omitempty"`
	URL         string           `toml:"url,omitempty"`
	Protocol    Protocol         `toml:"protocol,omitempty"`
	Interactive bool             `toml:"interactive,omitempty"`
	Go          GoVersion        `toml:"go,omitempty"`
	Java        JavaVersion      `toml:"java,omitempty"`
	Python      lang.Interpreter `toml:"python,omitempty"`
	Export      LanguageName     `toml:"export,omitempty"`
	Flags       Words            `toml:"flags"`
	Allocation  Allocation       `toml:"allocation,omitempty"`
	Subtasks    []Subtask        `toml:"subtask"`
	Generate    []Recipe         `toml:"generate"`
	Groups      []Group          `toml:"group"`
	Checking

	// These serve whole packages.
	Include        FileName       `toml:"include,omitempty"`
	Accepted       FileName       `toml:"accepted,omitempty"`
	Untimed        []FileName     `toml:"untimed"`
	Languages      []LanguageName `toml:"languages"`
	SourceLimit    Size           `toml:"source_limit,omitzero"`
	TimeMultiplier float64        `toml:"time_multiplier,omitzero"`
	TimeResolution Duration       `toml:"time_resolution,omitzero"`
}

// A Subtask scores when all its tests pass, or with Each, a share for each that does.
type Subtask struct {
	Name   string   `toml:"name"`
	Points float64  `toml:"points"`
	Tests  []string `toml:"tests"`
	Each   bool     `toml:"each,omitempty"`
}

// HasValidPoints reports whether they are from 0 to 10^9.
func (s Subtask) HasValidPoints() bool { return s.Points >= 0 && s.Points <= 1e9 }

// Covers reports whether a test belongs to the subtask.
func (s Subtask) Covers(test string) bool { return matchesAny(s.Tests, test) }

func matchesAny(patterns []string, test string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Matches(pattern, test) })
}

// Matches reports whether a test's name is, or fits, a shell pattern.
func Matches(pattern, test string) bool {
	matched, _ := path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(test, "/", "\x00"))
	return matched || pattern == test
}

// A Recipe makes a large test on demand.
type Recipe struct {
	Name   string     `toml:"name"`
	Args   []Argument `toml:"args"`
	Answer AnswerFrom `toml:"answer,omitempty"`
}

type (
	SiteName struct{ *site.Site }

	Duration    time.Duration
	Size        units.Size
	Tolerance   float64
	FileName    string
	Protocol    string
	GoVersion   string
	JavaVersion string
	Allocation  string
	Argument    string // a number may stand for its text
	AnswerFrom  Role
	Words       []string // of a compiler's flags
)

const (
	Testlib Protocol = "testlib"
	Kattis  Protocol = "kattis"

	// FixedAllocation turns on vet's rule against allocating.
	FixedAllocation Allocation = "fixed"
)

func (j *SiteName) UnmarshalText(text []byte) (err error) {
	j.Site, err = site.Find(string(text))
	return err
}

func (d *Duration) UnmarshalText(text []byte) error {
	value, err := units.ParseDuration(string(text))
	*d = Duration(value)
	return err
}

func (s *Size) UnmarshalText(text []byte) error {
	value, err := units.ParseSize(string(text))
	*s = Size(value)
	return err
}

func (t *Tolerance) UnmarshalTOML(value any) error {
	if _, err := fmt.Sscanln(fmt.Sprint(value), (*float64)(t)); err != nil || !(*t >= 0) || math.IsInf(float64(*t), 0) {
		return fmt.Errorf("%v is not a tolerance; write it like 1e-6", value)
	}
	return nil
}

func (a *Argument) UnmarshalTOML(value any) error {
	switch value.(type) {
	case string, int64:
		*a = Argument(fmt.Sprint(value))
		return nil
	}
	return fmt.Errorf("write the argument %v in quotes", value)
}

func (w *Words) UnmarshalTOML(value any) error {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	*w = Words{}
	for _, word := range list {
		*w = append(*w, fmt.Sprint(word))
	}
	_, err := lang.ParseFlags(*w, ".")
	return err
}

func (f *FileName) UnmarshalText(text []byte) error {
	if *f = FileName(text); *f == "." || *f == ".." || strings.ContainsAny(string(text), "/\\:\x00") {
		return fmt.Errorf("%q is not a plain file name such as \"cow.in\"", text)
	}
	return nil
}

func (v *GoVersion) UnmarshalText(text []byte) error {
	language := version.Lang("go" + strings.TrimPrefix(strings.ToLower(strings.TrimSpace(string(text))), "go"))
	if !strings.HasPrefix(language, "go1.") || version.Compare(language, "go1.999") > 0 {
		return errors.New(`write the Go version in quotes, like "1.13"`)
	}
	*v = GoVersion(strings.TrimPrefix(language, "go"))
	return nil
}

func (p *Protocol) UnmarshalText(text []byte) error { return oneOf(p, text, Testlib, Kattis) }

func (a *Allocation) UnmarshalText(text []byte) error { return oneOf(a, text, FixedAllocation, "free") }

func (a *AnswerFrom) UnmarshalText(text []byte) error {
	return oneOf(a, text, AnswerFrom(Reference), AnswerFrom(Brute))
}

func oneOf[T ~string](value *T, text []byte, first, second T) error {
	if *value = T(strings.ToLower(strings.TrimSpace(string(text)))); *value != first && *value != second {
		return fmt.Errorf("%q must be %q or %q", text, first, second)
	}
	return nil
}

var wrongType = regexp.MustCompile(`^toml: line (\d+) \(last key "(.*)"\): (.*)`)

// ParseConfig reads the clean text of the file at path.
func ParseConfig(path, text string) (Config, error) {
	config, err := decode[Config](path, text)
	if err != nil {
		return config, err
	} else if err := config.check(); err != nil {
		return config, fmt.Errorf("%s: %w", path, err)
	}
	return config, nil
}

func decode[T Config | treeFile](path, text string) (config T, err error) {
	meta, err := toml.Decode(text, &config)
	if parse, ok := errors.AsType[toml.ParseError](err); ok {
		if parse.LastKey != "" {
			parse.Message = parse.LastKey + ": " + parse.Message
		}
		lines := strings.Split(text, "\n")
		if unquoted.MatchString(lines[min(max(parse.Position.Line, 1), len(lines))-1]) {
			parse.Message += `; text goes in straight quotes, like time = "1 s"`
		}
		return config, fmt.Errorf("%s:%d: %s", path, parse.Position.Line, parse.Message)
	} else if err != nil {
		return config, fmt.Errorf("%s:%s", path, wrongType.ReplaceAllString(err.Error(), "$1: $2: $3"))
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return config, unknownKey(path, text, unknown[0], reflect.TypeFor[T]())
	}
	return config, nil
}

var unquoted = regexp.MustCompile(`^[^=]*=\s*[^"'\[\s]`)

func unknownKey(path, text string, key toml.Key, table reflect.Type) error {
	name, top := key[len(key)-1], keysOf(table)
	for field := range table.Fields() {
		if len(key) > 1 && field.Tag.Get("toml") == strings.ToLower(key[0]) && field.Type.Kind() == reflect.Slice &&
			field.Type.Elem().Kind() == reflect.Struct {
			table = field.Type.Elem()
		}
	}
	hint := suggest.Hint(name, keysOf(table))
	if len(key) > 1 && slices.Contains(top, name) {
		hint = "move it above the first [[" + key[0] + "]]"
	}
	if at := regexp.MustCompile(`(?m)^[ \t\["']*` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) +
		`["' \t]*[=\].]`).FindStringIndex(text); at != nil {
		path += fmt.Sprint(":", 1+strings.Count(text[:at[0]], "\n"))
	}
	return fmt.Errorf("%s: unknown key %q; %s", path, name, hint)
}

func keysOf(table reflect.Type) (keys []string) {
	for field := range table.Fields() {
		if field.Anonymous {
			keys = append(keys, keysOf(field.Type)...)
		} else {
			key, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
			keys = append(keys, key)
		}
	}
	return keys
}

func (c *Config) check() error {
	if err := c.Checking.check(); err != nil {
		return err
	}
	for _, group := range c.Groups {
		if len(group.Tests) == 0 {
			return errors.New(`each [[group]] needs tests, like tests = ["small-*"]`)
		} else if err := group.check(); err != nil {
			return fmt.Errorf("in the [[group]] of %q, %w", group.Tests[0], err)
		}
	}
	if c.TimeMultiplier != 0 && !IsTimeMultiplier(c.TimeMultiplier) {
		return errors.New("time_multiplier must be from 1 to 1000")
	}
	if c.Input != "" && c.Input == c.Output {
		return errors.New("input and output must name different files")
	}
	for _, recipe := range c.Generate {
		if recipe.Name == "" || len(recipe.Args) == 0 {
			return errors.New(
				`each [[generate]] needs a name, and args with the seed first, like args = ["1", "n=1000"]`)
		}
	}
	for _, subtask := range c.Subtasks {
		if subtask.Name == "" || len(subtask.Tests) == 0 || !subtask.HasValidPoints() {
			return errors.New(`each [[subtask]] needs a name, points of 0 or more, and tests, like tests = ["small-*"]`)
		}
	}
	return nil
}

// options lays the problem's settings over its site's, and those over each language's.
func (c *Config) options(s *site.Site, tree Tree, flags lang.Flags) map[lang.ID]lang.Options {
	all := map[lang.ID]lang.Options{}
	for _, language := range lang.All {
		all[language.ID] = language.Options
	}
	maps.Copy(all, s.Options)
	if c.Go != "" {
		all[lang.Go] = lang.Options{Version: string(c.Go)}
	}
	if java := all[lang.Java]; c.Java != "" {
		java.Version, java.Assumed = string(c.Java), false
		all[lang.Java] = java
	}
	python := all[lang.Python]
	python.Interpreter = cmp.Or(c.Python, tree.Python)
	all[lang.Python] = python
	for _, language := range lang.All {
		all[language.ID] = language.With(s.Complete(language.ID, all[language.ID]), flags)
	}
	return all
}

// IsTimeMultiplier reports whether time_multiplier may have a value.
func IsTimeMultiplier(n float64) bool { return n >= 1 && n <= 1000 }

var javaVersion = regexp.MustCompile(`^(?:1\.)?([1-9]\d?)(?:\.[\d._]+)?$`)

func (v *JavaVersion) UnmarshalText(text []byte) error {
	found := javaVersion.FindStringSubmatch(strings.TrimSpace(string(text)))
	if found == nil {
		return errors.New(`write the Java version in quotes, like "17"`)
	}
	*v = JavaVersion(found[1])
	return nil
}

// HasVersionKey reports whether the settings can name a language's version.
func HasVersionKey(language lang.ID) bool { return language == lang.Go || language == lang.Java }
