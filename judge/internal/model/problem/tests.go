package problem

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/base/units"
)

// These start the names of the tests that the kit made: a failure that stress saved, and a question that was answered.
const (
	SavedPrefix = "stress-"
	AskedPrefix = "asked-"
)

// IsMade reports such a test.
func (t Test) IsMade() bool {
	return t.Recipe == nil && (strings.HasPrefix(t.Name, SavedPrefix) || strings.HasPrefix(t.Name, AskedPrefix))
}

// Number returns that of an official test, which is named by one, or 0.
func (t Test) Number() int {
	number, _ := strconv.Atoi(path.Base(t.Name))
	return number
}

// A Test is a stored input or a recipe for one.
type Test struct {
	Name    string
	Input   string   // "" for a generated test
	Answers []string // its .out and .ans files
	// Rejected is the file of an output that the user has called wrong, or "".
	Rejected string
	Recipe   *Recipe
	Rules    *Rules
	// IsKept marks the input of an earlier failure, which lies in the cache and may not be legal.
	IsKept bool

	files string
}

// RejectedSuffix ends the name of a test's rejected output.
const RejectedSuffix = ".wrong"

// OriginSuffix ends the name of the file that says where a made test came from.
const OriginSuffix = ".seed"

// FilesSuffix ends the name of the folder of a test's own files.
const FilesSuffix = ".files"

func (p *Problem) readTests() error {
	var found bool
	if p.TestsDir, found = p.folder.find("tests"); found {
		if err := p.readStored(p.TestsDir, ""); err != nil {
			return err
		}
	}
	config, _ := p.folder.find(ConfigName)
	for _, recipe := range p.Config.Generate {
		if !p.Has(Gen) && p.Format == "" {
			return fmt.Errorf("%s: the generated test %q needs gen/ or %s; add one", config, recipe.Name, FormatName)
		}
		if recipe.Answer != "" && !p.Has(Role(recipe.Answer)) {
			return fmt.Errorf("%s: the generated test %q needs %s/; add it", config, recipe.Name, recipe.Answer)
		}
		if _, isTaken := p.TestNamed(recipe.Name); isTaken {
			return fmt.Errorf("%s: two tests are named %q; rename one", config, recipe.Name)
		}
		p.Tests = append(p.Tests, Test{Name: recipe.Name, Recipe: &recipe})
	}
	for _, group := range p.Config.Groups {
		if err := p.checkPatterns(group.Tests, "a [[group]]"); err != nil {
			return fmt.Errorf("%s: %w", config, err)
		}
	}
	for _, subtask := range p.Config.Subtasks {
		if err := p.checkPatterns(subtask.Tests, fmt.Sprintf("subtask %q", subtask.Name)); err != nil {
			return fmt.Errorf("%s: %w", config, err)
		}
	}
	return nil
}

func (p *Problem) checkPatterns(patterns []string, table string) error {
	for _, pattern := range patterns {
		if !slices.ContainsFunc(p.Tests, func(test Test) bool { return Matches(pattern, test.Name) }) {
			return fmt.Errorf("%q in %s matches no test; correct it or add one", pattern, table)
		}
	}
	return nil
}

func (p *Problem) readStored(dir, prefix string) error {
	if strings.Count(prefix, "/") > 16 {
		return fmt.Errorf("%s: folders nest too deep; is a link looping?", dir)
	}
	folder, err := readFolder(dir)
	if err != nil {
		return err
	}
	var inputs, strangers []string
	answers, files, rejected := map[string][]string{}, map[string]string{}, map[string]string{}
	for _, name := range folder.names {
		switch extension := strings.ToLower(filepath.Ext(name)); {
		case folder.dirs[name] && extension == FilesSuffix && folder.has(stem(name)+".in"):
			files[strings.ToLower(stem(name))] = filepath.Join(dir, name)
		case folder.dirs[name]:
			err = errors.Join(err, p.readStored(filepath.Join(dir, name), prefix+name+"/"))
		case extension == ".in":
			inputs = append(inputs, name)
		case extension == ".out" || extension == ".ans":
			key := strings.ToLower(stem(name))
			answers[key] = append(answers[key], filepath.Join(dir, name))
		case extension == RejectedSuffix:
			rejected[strings.ToLower(stem(name))] = filepath.Join(dir, name)
		case extension != OriginSuffix && extension != ".md":
			strangers = append(strangers, name)
		}
	}
	if len(strangers) > 0 {
		p.Warnings = append(p.Warnings, fmt.Sprintf("%s is not used (%d such in all); a test is NAME.in with NAME.out",
			filepath.Join(dir, strangers[0]), len(strangers)))
	}
	seen := map[string]string{}
	for _, name := range inputs {
		key := strings.ToLower(stem(name))
		if other := seen[key]; other != "" {
			return fmt.Errorf("%s: %s and %s differ only in letter case; rename one", dir, other, name)
		}
		seen[key] = name
		test := Test{Name: prefix + stem(name), Input: filepath.Join(dir, name), Answers: answers[key],
			Rejected: rejected[key], files: files[key]}
		if test.Name == Placeholder && isEmpty(test.Input) && len(test.Answers) == 1 && isEmpty(test.Answers[0]) {
			if len(inputs) == 1 {
				p.Notes = append(p.Notes,
					fmt.Sprintf("%s and its answer are still empty, and were skipped", test.Input))
			}
		} else {
			p.Tests = append(p.Tests, test)
		}
		delete(answers, key)
	}
	for _, name := range folder.names {
		if orphans := answers[strings.ToLower(stem(name))]; orphans != nil {
			return fmt.Errorf("%s: an answer with no input; add %s.in or remove it",
				orphans[0], stem(filepath.Base(orphans[0])))
		}
	}
	return err
}

// Placeholder names the empty test that a skeleton has, to paste a sample into.
const Placeholder = "sample"

func isEmpty(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() == 0
}

func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// Size returns the size of a test's input. A generated one counts as larger than any that is stored.
func (t Test) Size() units.Size {
	info, err := os.Stat(t.Input)
	if err != nil {
		return math.MaxInt64
	}
	return units.Size(info.Size())
}

// LargeInput is the size from which a test can show that a solution is slow.
const LargeInput = 64 * units.KB

// TestNamed finds a test.
func (p *Problem) TestNamed(name string) (Test, bool) {
	for _, test := range p.Tests {
		if test.Name == name {
			return test, true
		}
	}
	return Test{}, false
}

// TestsBySize returns the tests, the smallest first.
func (p *Problem) TestsBySize() []Test {
	sizes := map[string]units.Size{}
	for _, test := range p.Tests {
		sizes[test.Name] = test.Size()
	}
	return slices.SortedStableFunc(slices.Values(p.Tests), func(a, b Test) int {
		return cmp.Compare(sizes[a.Name], sizes[b.Name])
	})
}
