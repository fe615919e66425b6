package inline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
)

// importer serves the modules to Python's own import, so that each keeps its
// names, and runs only when and if it is imported.
const importer = `class _Bundled:
    from importlib.machinery import ModuleSpec as Spec
    modules = {}

    def find_spec(self, name, path=None, target=None):
        if name in self.modules:
            return self.Spec(name, self, is_package=self.modules[name][1])

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        module.__file__, _, text = self.modules[module.__name__]
        exec(compile(text, module.__file__, "exec", dont_inherit=True), module.__dict__)


%s__import__("sys").meta_path.insert(-1, _Bundled())

`

// A module is one of the user's. A package with no __init__.py has no path.
type module struct {
	name, path string
	dir        string // set for a package
	text       []byte
}

// Modules puts the user's modules at the top of a Python program.
func Modules(path string, search Search) (*Result, error) {
	result := &Result{Files: []string{path}}
	text, err := search.Read(path)
	if err != nil {
		return result, err
	}
	c := &collector{search: search, main: path, found: map[string]*module{}}
	c.search.Dirs = append([]string{filepath.Dir(path)}, search.Dirs...)
	if err := c.scan(&module{path: path, text: text}); err != nil {
		return result, err
	}
	result.Unfound = c.unfound(string(text))
	var pasted, mapped strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c.found)) {
		m := c.found[name]
		result.addFile(cmp.Or(m.path, path))
		isPackage, short := "False", strings.ReplaceAll(name, ".", "/")+".py"
		if m.dir != "" {
			isPackage, short = "True", strings.ReplaceAll(name, ".", "/")+"/__init__.py"
		}
		const entry = "_Bundled.modules[%q] = %q, %s, '''\\\n%s'''\n"
		quoted := strings.NewReplacer(`\`, `\\`, `'''`, `\'\'\'`).Replace(string(m.text))
		if !search.isOnSite(name) {
			fmt.Fprintf(&pasted, entry, name, short, isPackage, quoted)
		}
		fmt.Fprintf(&mapped, entry, name, cmp.Or(m.path, short), isPackage, quoted)
	}
	if result.Text, result.Mapped = text, text; len(result.Files) > 1 {
		top := text[:lex.PythonPreamble(string(text))]
		with := func(modules string) []byte {
			return slices.Concat(top, fmt.Appendf(nil, importer, modules), text[len(top):])
		}
		if result.Mapped = with(mapped.String()); pasted.Len() > 0 {
			result.Text = with(pasted.String())
		}
		result.After, result.Added = bytes.Count(top, []byte("\n")),
			bytes.Count(result.Mapped, []byte("\n"))-bytes.Count(text, []byte("\n"))
	}
	return result, nil
}

const dotted = `[\pL\pN_.]`

var (
	importLine = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]*(` + dotted +
		`+)[ \t]+)?import\b[ \t]*(\([^)]*\)|[^\n;]*)`)
	importedName = regexp.MustCompile(`(?:^\(?|,)\s*(` + dotted + `+|\*)`)
	plainImport  = regexp.MustCompile(`(?m)^(?:from[ \t]+(\w+)|import[ \t]+(\w+))`)
)

// A collector finds the user's modules that a program can import.
type collector struct {
	search Search
	main   string
	found  map[string]*module
}

func (c *collector) scan(m *module) error {
	c.search.Dirs = append(c.search.Dirs, addedPaths(m.path, string(m.text))...)
	for _, statement := range importLine.FindAllStringSubmatch(
		lex.Python.Blanked(string(m.text), lex.Comment, lex.Quoted), -1) {
		from := m.absolute(statement[1])
		for _, imported := range importedName.FindAllStringSubmatch(statement[2], -1) {
			if err := c.load(strings.TrimPrefix(from+"."+imported[1], ".")); err != nil {
				return err
			}
		}
	}
	return nil
}

// unfound lists the imports that surely run after a change to sys.path, and that were not found.
func (c *collector) unfound(text string) (names []string) {
	code := lex.Python.Blanked(text, lex.Comment, lex.Quoted)
	if at := pathChange.FindStringIndex(code); at != nil {
		for _, found := range plainImport.FindAllStringSubmatch(code[at[0]:], -1) {
			if name := found[1] + found[2]; c.found[name] == nil {
				names = append(names, name)
			}
		}
	}
	return names
}

// absolute resolves the dots that start a relative name.
func (m *module) absolute(name string) string {
	rest, parts := strings.TrimLeft(name, "."), strings.Split(m.name, ".")
	up := len(name) - len(rest)
	if up == 0 {
		return name
	} else if m.dir != "" {
		up--
	}
	return strings.Trim(strings.Join(append(parts[:max(0, len(parts)-up)], rest), "."), ".")
}

// load takes the user's modules along a dotted name.
func (c *collector) load(name string) (err error) {
	var chain []*module
	dirs, parts := c.search.Dirs, strings.Split(name, ".")
	for i := 0; i < min(len(parts), deepest) && dirs[0] != ""; i++ {
		if parts[i] == "*" && i > 0 {
			return c.loadNamed(chain[i-1])
		}
		m := locate(strings.Join(parts[:i+1], "."), parts[i], dirs)
		if m == nil || m.path == c.main { // in a program named random.py, that name means the library's
			break
		}
		chain, dirs = append(chain, m), []string{m.dir}
		if m.path == "" || c.found[m.name] != nil { // a bare folder counts only once a module in it does
			continue
		}
		for _, above := range chain {
			c.found[above.name] = cmp.Or(c.found[above.name], above)
		}
		if m.text, err = c.search.Read(m.path); err == nil {
			err = c.scan(m)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// loadNamed takes the modules that a package may list in __all__.
func (c *collector) loadNamed(parent *module) (err error) {
	entries, _ := os.ReadDir(parent.dir)
	for _, entry := range entries {
		stem := strings.TrimSuffix(entry.Name(), ".py")
		if loaded := c.found[parent.name]; loaded != nil && stem != "*" && bytes.Contains(loaded.text, []byte(stem)) {
			err = errors.Join(err, c.load(parent.name+"."+stem))
		}
	}
	return err
}

// locate searches as Python does: a package, then a file, and last of all a bare folder.
func locate(name, last string, dirs []string) (bare *module) {
	for _, dir := range dirs {
		path := filepath.Join(dir, last)
		switch info, err := os.Stat(path); {
		case last == "":
		case isFile(filepath.Join(path, "__init__.py")):
			return &module{name: name, path: filepath.Join(path, "__init__.py"), dir: path}
		case isFile(path + ".py"):
			return &module{name: name, path: path + ".py"}
		case bare == nil && err == nil && info.IsDir():
			bare = &module{name: name, dir: path}
		}
	}
	return bare
}
