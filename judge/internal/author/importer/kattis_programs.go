package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/scaffold"
	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
)

// kattisCode is the format's name for a language.
func kattisCode(language *lang.Language) string {
	if language.ID == lang.Python {
		return "python3"
	}
	return string(language.ID)
}

// programName is the name of a program's folder here.
func programName(name string) string {
	if lang.Of(ownExtension(name)) != nil {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return scaffold.SafeName(name, "program")
}

// ownExtension rewrites the two that mean something else here, or nothing.
func ownExtension(name string) string {
	if better, ok := map[string]string{".C": ".cpp", ".py3": ".py"}[path.Ext(name)]; ok {
		return strings.TrimSuffix(name, path.Ext(name)) + better
	}
	return name
}

var plainName = regexp.MustCompile(`^\w([\w.+-]{0,80}\w)?$`)

// keptName leaves a plain name as it is, since files name each other.
func keptName(name string) string {
	if plainName.MatchString(name) && !scaffold.IsDevice(name) {
		return name
	}
	return scaffold.SafeName(name, "file")
}

// takeAll takes files by their names below a prefix.
func (k *kattisPackage) takeAll(prefix string, names []string, withConstants bool) (map[string]blob.Blob, error) {
	files := map[string]blob.Blob{}
	for _, name := range names {
		content, err := k.take(name)
		if err != nil {
			return nil, err
		}
		if withConstants && len(k.config.Constants) > 0 && content.Size() <= int64(largestProgram) {
			content = blob.Text(k.constants.Replace(content.String()))
		}
		parts := strings.Split(strings.TrimPrefix(name, prefix), "/")
		for i, part := range parts {
			parts[i] = keptName(part)
		}
		if name = strings.Join(parts, "/"); withConstants {
			name = ownExtension(name)
		}
		files[name] = content
	}
	return files, nil
}

// A larger file in a program's folder is data, and has no constants to replace.
const largestProgram = 16 * units.MB

// A kattisProgram is a file, or a folder of them.
type kattisProgram struct {
	name, prefix string // the prefix is what its files' names start with
	files        []string
}

// programs lists those in a folder.
func (k *kattisPackage) programs(dir string) (programs []kattisProgram) {
	places := map[string]int{}
	for _, file := range k.names(k.root + dir + "/") {
		name, _, nested := strings.Cut(strings.TrimPrefix(file, k.root+dir+"/"), "/")
		if _, known := places[name]; !known {
			places[name], programs = len(programs), append(programs,
				kattisProgram{name: name, prefix: k.root + dir + "/"})
			if nested {
				programs[places[name]].prefix += name + "/"
			}
		}
		programs[places[name]].files = append(programs[places[name]].files, file)
	}
	return programs
}

func (p kattisProgram) has(name string) bool { return slices.Contains(p.files, p.prefix+name) }
func (p kattisProgram) isScript() bool       { return p.has("build") || p.has("run") }

// sources returns those at its top, or none if they are not all in one language that is known.
func (k *kattisPackage) sources(p kattisProgram) (sources []string, language *lang.Language) {
	for _, file := range p.files {
		name := ownExtension(strings.TrimPrefix(file, p.prefix))
		if own := lang.Of(name); own != nil && !strings.Contains(name, "/") {
			content, _ := k.files[file]()
			if language != nil && own != language || python2.Match(content.Range(0, 100)) {
				return nil, nil
			}
			sources, language = append(sources, name), own
		}
	}
	return sources, language
}

var python2 = regexp.MustCompile(`^#!.*python2`)

// takeHelper takes a validator, or returns nil if it cannot be run here.
func (k *kattisPackage) takeHelper(p kattisProgram) (map[string]blob.Blob, error) {
	if _, language := k.sources(p); language == nil && !p.isScript() {
		return nil, nil
	}
	k.plan.Settings.Protocol = problem.Kattis
	return k.takeAll(p.prefix, p.files, true)
}

// addOutputValidator copies it as check/ or interact/.
func (k *kattisPackage) addOutputValidator() error {
	k.isCustom = k.plan.Settings.Interactive || k.config.is("custom") || len(k.names(k.root+"output_validator/")) > 0 ||
		!k.isLegacy && len(k.names(k.root+"output_validators/")) > 0
	if !k.isCustom {
		return nil
	}
	var found []kattisProgram
	for _, dir := range []string{"output_validator", "output_validators"} {
		whole := kattisProgram{prefix: k.root + dir + "/", files: k.names(k.root + dir + "/")}
		if sources, _ := k.sources(whole); (len(sources) > 0 || whole.isScript()) &&
			(dir == "output_validator" || len(sources) == 1 && len(k.programs(dir)) == len(whole.files)) {
			found = append(found, whole)
		} else {
			found = append(found,
				slices.DeleteFunc(k.programs(dir), func(p kattisProgram) bool { return notes.MatchString(p.name) })...)
		}
	}
	if len(found) > 1 {
		return fmt.Errorf("it has %d output validators, and only one can run here; join them into one", len(found))
	}
	files, err := k.takeHelper(append(found, kattisProgram{})[0])
	if err != nil || files == nil {
		return cmp.Or(err,
			fmt.Errorf("its output validator is missing, or has no run script and is in none of these languages: %s",
				lang.MainFiles()))
	}
	for _, content := range files {
		if k.config.is("score") ||
			k.config.is("scoring") && writesScore.Match(content.Range(0, int64(largestProgram))) {
			return errors.New("its output validator gives scores, and here a test only passes or fails")
		}
	}
	role := problem.Check
	if k.plan.Settings.Interactive {
		role = problem.Interact
	}
	k.plan.AddFolder(string(role), files)
	return nil
}

var (
	writesScore = regexp.MustCompile(`score(_multiplier)?\.txt`)
	notes       = regexp.MustCompile(`(?i)^readme|\.(md|txt)$`)
)

// addInputValidators copies each to a folder of validate/.
func (k *kattisPackage) addInputValidators() error {
	var left []string
	for _, p := range slices.Concat(k.programs("input_validators"), k.programs("input_format_validators")) {
		files, err := k.takeHelper(p)
		if err != nil {
			return err
		} else if files != nil {
			k.plan.AddFolder(k.freeFolder(string(problem.Validate), p.name), files)
		} else if !notes.MatchString(p.name) {
			left = append(left, p.name)
		}
	}
	if len(left) > 0 {
		k.plan.Notes = append(k.plan.Notes,
			"judge verify cannot run the input validator "+strings.Join(left, ", ")+"; verdicts do not depend on it")
	}
	return nil
}

func (k *kattisPackage) freeFolder(parent, name string) string {
	folder := parent + "/" + programName(name)
	for n := 2; k.plan.Has(folder); n++ {
		folder = fmt.Sprint(parent, "/", programName(name), "-", n)
	}
	return folder
}

// addIncluded copies the files that go with every solution.
func (k *kattisPackage) addIncluded() error {
	folders := map[string]string{"default": "default"}
	for _, language := range lang.All {
		folders[kattisCode(language)] = string(language.ID)
	}
	for _, code := range slices.Sorted(maps.Keys(folders)) {
		prefix := k.root + "include/" + code + "/"
		files, err := k.takeAll(prefix, k.names(prefix), true)
		if err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			language := lang.Of(name)
			isMain := strings.EqualFold(strings.Trim(strings.TrimSuffix(name, path.Ext(name)), "_"), "main")
			switch {
			case language == nil && !problem.IsHeader(name): // data
			case strings.Contains(name, "/") ||
				isMain && language != nil && language.ID != lang.C && language.ID != lang.CPP && language.ID != lang.Go:
				return fmt.Errorf("include/%s/%s is a solution's entry point, or lies in a subfolder, "+
					"which cannot be built here; remove include/%[1]s to use other languages", code, name)
			case isMain && language != nil: // here "main" names the solution, so this file is renamed
				files["driver"+path.Ext(name)] = files[name]
				delete(files, name)
			}
			k.plan.Settings.Include = "include"
		}
		k.plan.AddFolder("include/"+folders[code], files)
	}
	return nil
}
