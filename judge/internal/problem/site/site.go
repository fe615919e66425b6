// Package rules is the table of judges: what each makes of a statement's
// limits, and how it compares output. docs/judges.md gives each rule's source.
package site

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict/compare"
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

	Flags      map[lang.ID][]string // where they differ from the language's own
	Languages  []lang.ID            // nil if it takes them all
	Go         string               // the Go version that vet holds code to; "" for any
	SourceSize units.Size           // zero if unknown
	// IgnoreSentTime is set where the browser extension's time limit is wrong.
	IgnoreSentTime bool
}

// All is the table; the first row is the default.
var All = []*Site{{
	Name: "local",
	Time: 2 * time.Second, Memory: 256 * units.MB, Output: 64 * units.MB,
	Compare: compare.Rule{Mode: compare.Tokens},
}, {
	Name: "prologin", Hosts: []string{"prologin.org"},
	Time: time.Second, Memory: 256 * units.MB, Output: 4000 * units.KB,
	Adjust: func(limits units.Limits, language lang.ID) units.Limits {
		limits.Memory = 4096*units.KB + 2*(limits.Memory+4096*units.KB)
		if language == lang.Go {
			limits.CPU += 100 * time.Millisecond
		}
		limits.Wall = 3 * limits.CPU
		return limits
	},
	Compare: compare.Rule{Mode: compare.Trimmed},
	Flags: map[lang.ID][]string{
		lang.C:   {"-std=c11", "-Wall", "-Wextra", "-O2"},
		lang.CPP: {"-std=c++17", "-Wall", "-Wextra", "-O2"},
	},
	Go: "1.13",
}, {
	Name: "usaco", Hosts: []string{"usaco.org"},
	Time: 2 * time.Second, Memory: 256 * units.MB, Output: 64 * units.MB,
	Adjust: func(limits units.Limits, language lang.ID) units.Limits {
		if language == lang.Java || language == lang.Python {
			limits.CPU *= 2
		}
		return limits
	},
	Compare:    compare.Rule{Mode: compare.Exact},
	Languages:  []lang.ID{lang.C, lang.CPP, lang.Java, lang.Python},
	SourceSize: 100_000 - 1, IgnoreSentTime: true,
}, {
	Name: "coddy", Hosts: []string{"coddy.tech"},
	Time: time.Second, Memory: 256 * units.MB, Output: 64 * units.MB,
	Compare: compare.Rule{Mode: compare.Trimmed},
	Go:      "1.13",
}, {
	Name: "codeforces", Hosts: []string{"codeforces.com"},
	Time: 2 * time.Second, Memory: 256 * units.MB, Output: 64 * units.MB,
	Compare: compare.Rule{Mode: compare.Tokens},
	Flags: map[lang.ID][]string{
		lang.C:   {"-std=c11", "-O2", "-DONLINE_JUDGE"},
		lang.CPP: {"-std=c++20", "-O2", "-DONLINE_JUDGE"},
	},
	Go: "1.22", SourceSize: 64*units.KB - 1,
}, {
	Name: "atcoder", Hosts: []string{"atcoder.jp"},
	Time: 2 * time.Second, Memory: 1024 * units.MB, Output: 64 * units.MB,
	Compare: compare.Rule{Mode: compare.Tokens},
	Flags: map[lang.ID][]string{
		lang.CPP: {"-std=gnu++20", "-O2", "-DONLINE_JUDGE", "-DATCODER"},
	},
	Go: "1.20", SourceSize: 512 * units.KB,
}, {
	Name: "kattis", Hosts: []string{"kattis.com"},
	Time: time.Second, Memory: 1024 * units.MB, Output: 8 * units.MB,
	Compare: compare.Rule{Mode: compare.Tokens, IgnoreCase: true},
	Go:      "1.24", SourceSize: 128 * units.KB,
}}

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
	limits := units.Limits{CPU: cmp.Or(stated.CPU, s.Time), Memory: cmp.Or(stated.Memory, s.Memory), Output: cmp.Or(stated.Output, s.Output)}
	if s.Adjust != nil {
		limits = s.Adjust(limits, language)
	}
	limits.Wall = cmp.Or(limits.Wall, max(3*limits.CPU, limits.CPU+time.Second))
	return limits
}
