package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/safefile"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
)

type writer struct {
	result.Written
	listings  map[string][]string // of each folder, from before anything was written
	claimed   map[string]bool     // test names, in lower case
	testFiles map[string]string   // paths, by name in lower case
	made      []string
	tables    string            // the end of a new problem.toml
	longer    map[string][]byte // the folder's own files that are to gain lines
	outdated  []string          // skeletons, in whose place one in another language is written
}

func newWriter(dir string) *writer {
	return &writer{Written: result.Written{Dir: filepath.Clean(dir)}, listings: map[string][]string{},
		claimed: map[string]bool{}, longer: map[string][]byte{}}
}

// undo removes what was written before an error.
func (w *writer) undo(err error) error {
	for _, made := range slices.Backward(w.made) {
		os.Remove(made)
	}
	return fmt.Errorf("%w; nothing was changed", err)
}

func (w *writer) apply(ctx context.Context, p *Plan) error {
	if info, err := os.Stat(w.Dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a folder", w.Dir)
	}
	safefile.Sweep(w.Dir)
	safefile.Sweep(w.path("tests"))
	if err := w.addTests(ctx, p); err != nil {
		return err
	}
	files := slices.Clone(p.files)
	if i := slices.IndexFunc(files, func(f file) bool { return slot(f.name) == problem.ConfigName }); i >= 0 {
		files[i].content = blob.Text(p.settingsOver(files[i].content) + w.tables)
	} else if p.helper == "" {
		files = append(files, file{problem.ConfigName, blob.Text(p.settingsText() + w.tables)})
	}
	if p.helper == "" && len(p.tests) == 0 && len(w.list("tests")) == 0 && !p.Has("tests") {
		w.NeedsSample = true
		files = append(files, file{name: "tests/" + problem.Placeholder + ".in"},
			file{name: "tests/" + problem.Placeholder + ".out"})
	}
	for _, f := range files {
		if err := w.addFile(f, p); err != nil {
			return err
		}
	}
	if p.appended != "" {
		text, _ := textfile.Read(w.path(problem.ConfigName))
		w.longer[w.path(problem.ConfigName)], w.Added = append(text, p.appended...), []string{"a [[generate]] test, max"}
	}
	// These come last, since nothing after them can fail and need them undone.
	for _, path := range slices.Sorted(maps.Keys(w.longer)) {
		if err := safefile.Replace(path, blob.Of(w.longer[path])); err != nil {
			return err
		}
	}
	for _, path := range w.outdated {
		os.Remove(path)
	}
	return nil
}

// replaceSkeleton puts a program in place of one that nobody has touched.
func (w *writer) replaceSkeleton(name string, f file, p *Plan) (replaced bool, err error) {
	text, readErr := os.ReadFile(w.path(name))
	info, statErr := os.Lstat(w.path(name))
	planned := f.content.All()
	isProgram := slot(f.name) == "main" || p.helper != ""
	if !isProgram || p.isOurs == nil || readErr != nil || statErr != nil || !info.Mode().IsRegular() ||
		bytes.Equal(text, planned) ||
		!p.isOurs(name, text) {
		return false, nil
	}
	if lang.Of(name) == lang.Of(f.name) {
		w.longer[w.path(name)], w.Wrote = planned, append(w.Wrote, name)
		return true, nil
	}
	w.outdated, w.Wrote, w.Solution = append(w.outdated, w.path(name)), append(w.Wrote, f.name), f.name
	return true, w.create(f.name, f.content)
}

// addTests stores the plan's tests, and settles the tables that name them.
func (w *writer) addTests(ctx context.Context, p *Plan) error {
	final, others := map[string]string{}, []string(nil)
	for _, name := range w.list("tests") {
		if strings.EqualFold(path.Ext(name), ".in") {
			others = append(others, strings.TrimSuffix(name, path.Ext(name)))
		}
	}
	for _, t := range p.tests {
		if p.Completes && w.hasInput(t.Input) {
			continue
		}
		given := t.Name
		t.Name = SafeName(given, "test")
		name, err := w.addTest(t)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		final[given] = name
	}
	w.tables = p.tables(final, others)
	return nil
}

// hasInput reports whether the folder has a test with this input, white space aside.
func (w *writer) hasInput(input blob.Blob) bool {
	return slices.ContainsFunc(w.list("tests"), func(name string) bool {
		there, err := blob.File(w.path("tests/" + name))
		return err == nil && strings.EqualFold(path.Ext(name), ".in") &&
			compare.Rule{Mode: compare.Tokens}.Matches(input, there)
	})
}

// complete adds what a statement says to a file that says nothing of it. All its lines stay.
func (w *writer) complete(name string, p *Plan) (replaced bool) {
	text, err := textfile.Read(w.path(name))
	if info, statErr := os.Lstat(w.path(name)); err != nil || statErr != nil || !info.Mode().IsRegular() {
		return false
	}
	if slot(name) == problem.FormatName && p.Format != "" && !problem.IsFilledIn(text) {
		if example, _ := examples.ReadFile("skeleton/" + problem.FormatName); bytes.Equal(text, example) {
			text = nil
		}
		w.longer[w.path(name)], w.Format, w.Wrote = append(text, p.Format...), p.Format, append(w.Wrote, name)
		return true
	}
	if slot(name) != problem.ConfigName {
		return false
	}
	own := text
	for _, line := range slices.Backward(lines(p.Settings)) {
		key, _, _ := strings.Cut(line, " =")
		if strings.HasSuffix(key, "tolerance") {
			key = `\w*tolerance`
		}
		longer := append([]byte(line+"\n"), text...)
		if _, err := problem.ParseConfig(name, string(longer)); err == nil &&
			!regexp.MustCompile(`(?mi)^\s*"?`+key+`"?\s*=`).Match(own) {
			text, w.longer[w.path(name)], w.Added = longer, longer, append([]string{line}, w.Added...)
		}
	}
	return false
}

// list returns a folder's names as they were at first.
func (w *writer) list(folder string) []string {
	names, known := w.listings[folder]
	if !known {
		entries, _ := os.ReadDir(w.path(folder))
		for _, entry := range entries {
			if !problem.IsLitter(entry.Name()) {
				names = append(names, entry.Name())
			}
		}
		w.listings[folder] = names
	}
	return names
}

// path spells a name as the folder does: it may have Tests for tests.
func (w *writer) path(name string) string {
	first, rest, _ := strings.Cut(name, "/")
	if name != "" {
		i := slices.IndexFunc(w.list(""), func(there string) bool { return strings.EqualFold(there, first) })
		if i >= 0 {
			first = w.list("")[i]
		}
	}
	return filepath.Join(w.Dir, first, filepath.FromSlash(rest))
}

func (w *writer) addFile(f file, p *Plan) error {
	folder, _ := path.Split(f.name)
	there := w.list(strings.TrimSuffix(folder, "/"))
	name := f.name
	if top, _, _ := strings.Cut(name, "/"); slices.Contains(problem.Roles, problem.Role(top)) &&
		!slices.ContainsFunc(there, func(other string) bool { return slot(folder+other) == slot(name) }) {
		// the user's program stays whole
		if own := slices.IndexFunc(w.list(top), func(other string) bool { return lang.Of(other) != nil }); own >= 0 {
			folder, there, name = top+"/", w.list(top), top+"/"+w.list(top)[own]
		}
	}
	i := slices.IndexFunc(there, func(other string) bool { return slot(folder+other) == slot(name) })
	if i >= 0 {
		name = folder + there[i]
	}
	if slot(name) == "main" || p.helper != "" {
		text, err := textfile.Read(w.path(name))
		w.Solution, w.IsSolved = name, err == nil && len(text) > 0 && !bytes.Contains(text, []byte(lang.Unwritten))
	}
	if i < 0 {
		if top, rest, _ := strings.Cut(name, "/"); !strings.Contains(rest, "/") {
			w.Wrote = append(w.Wrote, name)
		} else if !slices.Contains(w.Wrote, top+"/") {
			w.Wrote = append(w.Wrote, top+"/")
		}
		if slot(name) == problem.FormatName {
			w.Format = p.Format
		}
		return w.create(name, f.content)
	}
	if replaced, err := w.replaceSkeleton(name, f, p); replaced || p.Completes && w.complete(name, p) {
		return err
	}
	if !slices.Contains(w.Kept, name) {
		w.Kept = append(w.Kept, name)
	}
	if slot(name) == problem.ConfigName {
		text, _ := textfile.Read(w.path(name))
		if missing := slices.DeleteFunc(lines(p.Settings), func(line string) bool {
			return strings.Contains(string(text), line) || slices.Contains(w.Added, line)
		}); len(missing) > 0 {
			w.Notes = append(w.Notes, name+" is yours, and does not say: "+strings.Join(missing, "; "))
		}
		if !strings.Contains(string(text), w.tables) {
			w.Notes = append(w.Notes,
				name+" is yours, and lacks the groups or subtasks; import into a new folder to see them")
		}
	}
	return nil
}

// addTest takes the first name that is free, or that holds this very test.
func (w *writer) addTest(t Test) (name string, err error) {
	for n := 1; ; n++ {
		if name = t.Name; n > 1 {
			name = fmt.Sprint(name, "-", n)
		}
		if w.claimed[strings.ToLower(name)] {
			continue
		}
		input, answer := w.stored(name, ".in"), w.storedAnswer(name)
		if input != "" && !holds(input, t.Input) ||
			answer != "" && (input == "" || t.Answer != nil && !holds(answer, *t.Answer)) {
			continue
		}
		w.claimed[strings.ToLower(name)] = true
		lacking := map[string]blob.Blob{}
		if input == "" {
			lacking[".in"] = t.Input
		}
		if answer == "" && t.Answer != nil {
			lacking[".out"] = *t.Answer
		}
		if w.stored(name, problem.FilesSuffix) == "" {
			for file, content := range t.Files {
				lacking[problem.FilesSuffix+"/"+file] = content
			}
		}
		w.Tests += min(len(lacking), 1)
		for _, suffix := range slices.Sorted(maps.Keys(lacking)) {
			if err := w.create("tests/"+name+suffix, lacking[suffix]); err != nil {
				return name, err
			}
		}
		return name, nil
	}
}

// stored returns the path of a test's file, in any letter case, or "".
func (w *writer) stored(name, extension string) string {
	if w.testFiles == nil {
		w.testFiles = map[string]string{}
		for _, there := range w.list("tests") {
			w.testFiles[strings.ToLower(there)] = w.path("tests/" + there)
		}
	}
	return w.testFiles[strings.ToLower(name+extension)]
}

func (w *writer) storedAnswer(name string) string {
	return cmp.Or(w.stored(name, ".out"), w.stored(name, ".ans"))
}

func holds(path string, content blob.Blob) bool {
	there, err := blob.File(path)
	return err == nil && compare.Identical(there, content)
}

func (w *writer) create(name string, content blob.Blob) error {
	target := w.path(name)
	for dir := filepath.Dir(target); dir != w.Dir && dir != "."; dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("%s is a link, and nothing is written through one; make it a folder", dir)
		}
	}
	if err := w.makeFolder(filepath.Dir(target)); err != nil {
		return err
	}
	if err := safefile.Create(target, content); err != nil {
		return err
	}
	w.made = append(w.made, target)
	return nil
}

func (w *writer) makeFolder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := w.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	w.made = append(w.made, dir)
	return nil
}
