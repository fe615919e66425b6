// Package scaffold adds files to a problem folder: all of them or none, and
// never in place of one that the user has touched.
package scaffold

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/site"
)

// A Plan is what a folder is to gain.
type Plan struct {
	Settings problem.Config // with no tables
	// TreeSite applies where the settings name none, and is then left to judgekit.toml.
	TreeSite *site.Site
	Origin   string   // what it was made from
	Unused   []string // the parts of that which have no place
	Notes    []string
	Samples  []result.Sample // to be shown, since they were cut out of a text
	// Format is the text of format.txt, if one is known.
	Format string
	// Completes adds to a folder's own problem.toml the keys that it lacks, and leaves
	// out a test that the folder has under any name.
	Completes bool
	// WithHelpers adds gen/ and brute/ to the skeleton.
	WithHelpers bool
	// RulesByTest says that each test has its own rules; Settings then has the most usual.
	RulesByTest bool
	Subtasks    []problem.Subtask // they name their tests as the plan was given them

	isTrusted bool
	files     []file
	tests     []Test
	// helper, if set, is all that is to be written.
	helper problem.Role
	// appended is to be added at the end of problem.toml.
	appended string
	// template is the user's main file, before it was given reading code.
	template []byte
	// isOurs reports a program of the folder's that nobody has touched, so that it may be replaced.
	isOurs func(name string, text []byte) bool
}

type file struct {
	name    string // slash-separated, and local
	content blob.Blob
}

// A Test is one to be stored, under a name from anywhere.
type Test struct {
	Name   string
	Input  blob.Blob
	Answer *blob.Blob // may be nil
	Rules  problem.Group
	// Files are its own, by safe slash-separated names.
	Files map[string]blob.Blob
}

// slot names what a file stands for. A folder has one program in each role,
// so main.py fills the slot of main.go, and check/x.cpp that of check/main.go.
func slot(name string) string {
	dir, base := path.Split(strings.ToLower(name))
	if lang.Of(base) != nil && strings.TrimSuffix(base, path.Ext(base)) == "main" {
		return dir + "main"
	}
	return dir + base
}

// Add plans a file, unless its slot is taken. Its name must be safe already.
func (p *Plan) Add(name string, content blob.Blob) {
	if !slices.ContainsFunc(p.files, func(f file) bool { return slot(f.name) == slot(name) }) {
		p.files = append(p.files, file{name, content})
	}
}

// AddTest plans a test that has only an input, and perhaps an answer.
func (p *Plan) AddTest(name string, input blob.Blob, answer *blob.Blob) {
	p.AddTests(Test{Name: name, Input: input, Answer: answer})
}

// Has reports whether a folder is planned.
func (p *Plan) Has(folder string) bool {
	return slices.ContainsFunc(p.files, func(f file) bool { return strings.HasPrefix(f.name, folder+"/") })
}

// AddTests plans tests.
func (p *Plan) AddTests(tests ...Test) { p.tests = append(p.tests, tests...) }

// AddFolder plans a folder's files, by safe slash-separated names.
func (p *Plan) AddFolder(folder string, files map[string]blob.Blob) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		p.files = append(p.files, file{folder + "/" + name, files[name]})
	}
}

// Apply writes the plan into dir. If that fails, what it wrote is removed.
func (p *Plan) Apply(ctx context.Context, dir string) (result.Written, error) {
	w := newWriter(dir)
	w.Origin, w.Unused, w.Notes, w.Samples = p.Origin, p.Unused, p.Notes, p.Samples
	if err := w.apply(ctx, p); err != nil {
		return w.Written, w.undo(err)
	}
	err := p.learn(ctx, &w.Written)
	return w.Written, err
}
