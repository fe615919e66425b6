// Package site is the table of judges' sites: what each makes of a statement's
// limits, and how it compares output. docs/judges.md gives each rule's source.
package site

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/lang"
)

// A Site is one row of the table.
type Site struct {
	Name  string
	Hosts []string // of its statements

	// Time and Memory apply where the problem states none.
	Time           time.Duration
	Memory, Output units.Size
	// Adjust turns stated limits into enforced ones; nil keeps them.
	Adjust  func(stated units.Limits, language lang.ID) units.Limits
	Compare compare.Rule

	Options    map[lang.ID]lang.Options // where they differ from the language's own
	Languages  []lang.ID                // nil if it takes them all
	SourceSize units.Size               // zero if unknown
	// SourceSizeAssumed marks a size that we have no source for.
	SourceSizeAssumed bool
	// Namespaces says that a solution may declare a package.
	Namespaces bool
	Stderr     StderrRule
	// Libraries are those that it has beside each language's own.
	Libraries map[lang.ID][]lang.Library
	// Interpreter is set if its only Python is not CPython.
	Interpreter    lang.Interpreter
	HasBothPythons bool
	IsOnWindows    bool
	InputIsPipe    bool // and not a file, whose size a program could ask for
	// PromisesInStory is set where even a list of constraints is often not all of them.
	PromisesInStory bool
	// SendsFixedLimits is set where the browser extension sends the same limits for every problem.
	SendsFixedLimits bool
}

// A StderrRule says how a site holds standard error to its limit on output.
type StderrRule int

const (
	StderrIsFree  StderrRule = iota
	StderrIsAdded            // to the output
	StderrIsApart            // each stream has that limit
)

// Charged returns what counts towards that limit.
func (r StderrRule) Charged(output, stderr units.Size) units.Size {
	return [...]units.Size{output, output + stderr, max(output, stderr)}[r]
}

// anyDigits lifts Python's limit on the digits of an integer, for a site that has none.
var anyDigits = []string{"-X", "int_max_str_digits=0"}

// All is the table; the first row is the default.
var All = []*Site{{
	Name: "local",
	Time: 2 * time.Second, Memory: 256 * units.MB, Output: 64 * units.MB,
	Compare: compare.Rule{Mode: compare.Tokens}, Namespaces: true,
}, {
	Name: "prologin", Hosts: []string{"prologin.org"},
	Time: time.Second, Memory: 256 * units.MB, Output: 4000 * units.KB,
	Adjust:  prologinLimits,
	Compare: compare.Rule{Mode: compare.Trimmed},
	Options: map[lang.ID]lang.Options{
		lang.Go:     {Version: "1.13", Assumed: true},
		lang.C:      {Version: "c11", Flags: []string{"-Wall", "-Wextra", "-O2"}},
		lang.CPP:    {Version: "c++17", Flags: []string{"-Wall", "-Wextra", "-O2"}},
		lang.Python: {RunFlags: []string{"-S"}},
		lang.Java:   {}, // the JVM's own small stack
		lang.Rust:   {Flags: []string{"-W", "warnings", "-C", "opt-level=3"}},
	},
	SourceSize: 2 * units.MB, Stderr: StderrIsApart, InputIsPipe: true, PromisesInStory: true,
}, {
	Name: "usaco", Hosts: []string{"usaco.org"},
	Time: 2 * time.Second, Memory: 256 * units.MB, Output: 64 * units.MB,
	Adjust: func(limits units.Limits, language lang.ID) units.Limits {
		if language == lang.Java || language == lang.Python {
			limits.CPU *= 2
		}
		return limits
	},
	Compare:   compare.Rule{Mode: compare.Exact},
	Languages: []lang.ID{lang.C, lang.CPP, lang.Java, lang.Python},
	Options: map[lang.ID]lang.Options{
		lang.Python: {SiteVersion: "3.6", RunFlags: anyDigits},
		lang.CPP:    {Version: "gnu++17", Flags: []string{"-O2"}, SiteVersion: "7.5"},
		lang.Java:   {Version: "11", Assumed: true, RunFlags: []string{"-Xss256m"}},
	},
	SourceSize: 100_000 - 1, SendsFixedLimits: true, PromisesInStory: true,
}, {
	Name: "coddy", Hosts: []string{"coddy.tech"},
	Time: time.Second, Memory: 256 * units.MB, Output: 64 * units.MB,
	Compare: compare.Rule{Mode: compare.Trimmed},
	Options: map[lang.ID]lang.Options{lang.Go: {Version: "1.13", Assumed: true}},
}, {
	Name: "codeforces", Hosts: []string{"codeforces.com", "codeforces.net", "codeforces.ml", "codeforc.es"},
	Time: 2 * time.Second, Memory: 256 * units.MB, Output: 64 * units.MB,
	Compare: compare.Rule{Mode: compare.Tokens},
	Options: map[lang.ID]lang.Options{
		lang.Go:     {Version: "1.22", Assumed: true},
		lang.C:      {Version: "c11", Flags: []string{"-O2", "-DONLINE_JUDGE"}},
		lang.CPP:    {Version: "c++23", Flags: []string{"-O2", "-DONLINE_JUDGE"}, RefusesEarlyTarget: true},
		lang.Java:   {RunFlags: []string{"-Xss64m", "-DONLINE_JUDGE=true"}},
		lang.Rust:   {Version: "2024", Assumed: true, Flags: []string{"-O", "--cfg", "ONLINE_JUDGE"}},
		lang.Python: {SiteVersion: "3.13"},
	},
	HasBothPythons: true, IsOnWindows: true,
	SourceSize: 64*units.KB - 1, SourceSizeAssumed: true,
}, {
	Name: "atcoder", Hosts: []string{"atcoder.jp"},
	Time: 2 * time.Second, Memory: 1024 * units.MB, Output: 64 * units.MB,
	Compare: compare.Rule{Mode: compare.Tokens},
	Options: map[lang.ID]lang.Options{
		lang.Go: {Version: "1.25"},
		lang.CPP: {Version: "gnu++23", Flags: []string{"-O2", "-march=native", "-DONLINE_JUDGE", "-DATCODER"},
			AssumedLimits: []string{
				"-fconstexpr-depth=1024", "-fconstexpr-loop-limit=524288", "-fconstexpr-ops-limit=2097152",
			}},
		lang.Python: {SiteVersion: "3.13", RunFlags: anyDigits},
		lang.C:      {Version: "gnu23", Assumed: true, Flags: []string{"-O2", "-DONLINE_JUDGE"}},
		lang.Java:   {MainClass: "Main", RunFlags: []string{"-Xss{stack}k", "-DONLINE_JUDGE=true"}},
		lang.Rust:   {Version: "2024", Assumed: true, Flags: []string{"-O"}},
	},
	Libraries: atCoderLibraries, HasBothPythons: true,
	SourceSize: 512 * units.KB, SourceSizeAssumed: true,
}, {
	Name: "kattis", Hosts: []string{"kattis.com"},
	Time: time.Second, Memory: 1024 * units.MB, Output: 8 * units.MB,
	Compare: compare.Rule{Mode: compare.Tokens, IgnoreCase: true},
	Options: map[lang.ID]lang.Options{
		lang.Go:   {Version: "1.24"},
		lang.C:    {Version: "gnu17", Flags: []string{"-O2"}},
		lang.CPP:  {Version: "gnu++23", Flags: []string{"-O2"}},
		lang.Java: {RunFlags: []string{"-Xss64m"}},
	},
	SourceSize: 128 * units.KB, Namespaces: true, Stderr: StderrIsAdded, Interpreter: lang.PyPy,
}, {
	Name: "cses", Hosts: []string{"cses.fi"},
	Time: time.Second, Memory: 512 * units.MB, Output: 64 * units.MB,
	Compare:    compare.Rule{Mode: compare.Tokens},
	Options:    map[lang.ID]lang.Options{lang.CPP: {Version: "c++20", Flags: []string{"-O2", "-Wall"}}},
	Languages:  []lang.ID{lang.C, lang.CPP, lang.Java, lang.Python, lang.Rust},
	SourceSize: 128 * units.KB, HasBothPythons: true,
}}

// IsUnknown reports the default, which stands for a site that was not named.
func (s *Site) IsUnknown() bool { return s.Name == All[0].Name }

// MayHavePyPy reports a site that has it, or that is not known.
func (s *Site) MayHavePyPy() bool {
	return s.HasBothPythons || s.Interpreter == lang.PyPy || s.IsUnknown()
}

func prologinLimits(limits units.Limits, language lang.ID) units.Limits {
	memory := limits.Memory + 4096*units.KB
	switch language {
	case lang.Go:
		limits.CPU += 100 * time.Millisecond
	case lang.Java:
		memory, limits.CPU = 5*limits.Memory+30000*units.KB, 4*limits.CPU+200*time.Millisecond
	case lang.Python:
		memory, limits.CPU = 5*limits.Memory+9000*units.KB, 15*limits.CPU
	}
	limits.Memory, limits.Wall = 4096*units.KB+2*memory, 3*limits.CPU
	return limits
}

// Names lists the judges.
func Names() (names []string) {
	for _, judge := range All {
		names = append(names, judge.Name)
	}
	return names
}

// Find returns the judge with a name, in any letter case.
func Find(name string) (*Site, error) {
	if i := slices.Index(Names(), strings.ToLower(strings.TrimSpace(name))); i >= 0 {
		return All[i], nil
	}
	return nil, fmt.Errorf("unknown judge %q; the judges are %s", name, strings.Join(Names(), ", "))
}

// ForHost returns the judge of a site, or the default.
func ForHost(host string) *Site {
	for _, judge := range All {
		for _, known := range judge.Hosts {
			if strings.HasSuffix("."+strings.ToLower(host), "."+known) {
				return judge
			}
		}
	}
	return All[0]
}

// Takes reports whether the judge accepts a language.
func (s *Site) Takes(language lang.ID) bool {
	return s.Languages == nil || slices.Contains(s.Languages, language)
}

// Limits returns what the judge enforces, given what the problem states.
func (s *Site) Limits(stated units.Limits, language lang.ID) units.Limits {
	limits := units.Limits{CPU: cmp.Or(stated.CPU, s.Time),
		Memory: cmp.Or(stated.Memory, s.Memory), Output: cmp.Or(stated.Output, s.Output)}
	if s.Adjust != nil {
		limits = s.Adjust(limits, language)
	}
	limits.Wall = cmp.Or(limits.Wall, max(3*limits.CPU, limits.CPU+time.Second))
	return limits
}
