package importer

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/judgekit/judge/internal/importer/scaffold"
	"example.com/judgekit/judge/internal/lang"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/problem/site"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict/compare"
)

const timeLimitFile = ".timelimit"

// wordList is a YAML list, or a string of words: the two formats differ.
type wordList []string

func (w *wordList) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = strings.Fields(node.Value)
		return nil
	}
	return node.Decode((*[]string)(w))
}

// kattisConfig is problem.yaml or a test group's settings, in either format.
type kattisConfig struct {
	Type       wordList `yaml:"type"`
	Validation wordList `yaml:"validation"`
	Flags      wordList `yaml:"validator_flags"`
	GroupFlags wordList `yaml:"output_validator_flags"`
	GroupArgs  wordList `yaml:"output_validator_args"`
	Limits     struct {
		Time   float64 `yaml:"time_limit"`
		Memory float64 `yaml:"memory"`
		Output float64 `yaml:"output"`
	} `yaml:"limits"`
}

func (t *tree) yaml(name string) (config kattisConfig, err error) {
	text, err := t.text(name)
	if err == nil {
		if err = yaml.Unmarshal(text, &config); err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
	}
	return config, err
}

func (t *tree) kattis(root string) (*scaffold.Plan, error) {
	config, err := t.yaml(root + "problem.yaml")
	if err != nil {
		return nil, err
	}
	kinds := slices.Concat(config.Type, config.Validation)
	for _, kind := range []string{"multi-pass", "submit-answer"} {
		if slices.Contains(kinds, kind) {
			return nil, fmt.Errorf("%s problems cannot be judged here", kind)
		}
	}
	plan := &scaffold.Plan{Origin: "from a Kattis package"}
	plan.Settings.Site, _ = site.Find("kattis")
	plan.Settings.Interactive = slices.Contains(kinds, "interactive")
	if slices.Contains(kinds, "scoring") {
		plan.Notes = append(plan.Notes, "its scoring is not imported: each test passes or fails")
	}
	flags, err := t.validatorFlags(plan, root, config.Flags)
	if err = errors.Join(err, t.kattisLimits(plan, root, config)); err != nil {
		return nil, err
	}
	if plan.Settings.Interactive || slices.Contains(kinds, "custom") || len(t.names(root+"output_validator/")) > 0 {
		plan.Settings.Protocol, plan.Settings.CheckerFlags = problem.Kattis, flags
		err = t.addValidator(plan, root)
	} else {
		err = defaultValidator(plan, flags)
	}
	if err != nil {
		return nil, err
	}
	pairs := slices.DeleteFunc(t.pairs(root+"data/"), func(p pair) bool {
		return !strings.HasPrefix(p.name, "sample/") && !strings.HasPrefix(p.name, "secret/")
	})
	if len(pairs) == 0 {
		return nil, errors.New("no tests in data/sample or data/secret; generate the package's tests first")
	}
	err = t.addTests(plan, pairs)
	plan.Unused = t.unused(root)
	return plan, err
}

var domjudgeTime = regexp.MustCompile(`(?m)^timelimit\s*=\s*['"]?([\d.]+)`)

func (t *tree) kattisLimits(plan *scaffold.Plan, root string, config kattisConfig) error {
	own, ownErr := t.text(root + timeLimitFile)
	ini, iniErr := t.text(root + "domjudge-problem.ini")
	seconds := strings.TrimSpace(string(own))
	if found := domjudgeTime.FindSubmatch(ini); seconds == "" && found != nil {
		seconds = string(found[1])
	}
	if config.Limits.Time != 0 {
		seconds = fmt.Sprint(config.Limits.Time)
	}
	var timeErr, memoryErr, outputErr error
	if seconds == "" {
		plan.Notes = append(plan.Notes, "the package states no time limit; set time in problem.toml")
	} else {
		plan.Settings.Time, timeErr = units.ParseDuration(seconds + " s")
	}
	plan.Settings.Memory, memoryErr = megabytes(config.Limits.Memory)
	plan.Settings.OutputLimit, outputErr = megabytes(config.Limits.Output)
	if err := errors.Join(ownErr, iniErr, timeErr, memoryErr, outputErr); err != nil {
		return fmt.Errorf("its limits: %w", err)
	}
	return nil
}

func megabytes(n float64) (units.Size, error) {
	if n == 0 {
		return 0, nil
	}
	return units.ParseSize(fmt.Sprint(n, " MB"))
}

// validatorFlags returns the flags of the secret tests, as a problem here has one set.
func (t *tree) validatorFlags(plan *scaffold.Plan, root string, flags []string) ([]string, error) {
	var chosen, deeper []string
	for _, name := range t.names(root + "data/") {
		if base := path.Base(name); base != "testdata.yaml" && base != "test_group.yaml" {
			continue
		}
		group, err := t.yaml(name)
		if err != nil {
			return nil, err
		}
		own, dir := slices.Concat(group.GroupFlags, group.GroupArgs), strings.TrimPrefix(path.Dir(name), root)
		if len(own) > 0 && (dir == "data/secret" || chosen == nil) {
			chosen = own
		}
		if len(own) > 0 {
			deeper = append(deeper, strings.Join(own, " "))
		}
	}
	if len(slices.Compact(deeper)) > 1 {
		plan.Notes = append(plan.Notes, "its groups have different validator flags; all tests use "+strings.Join(chosen, " "))
	}
	return slices.Concat(flags, chosen), nil
}

func defaultValidator(plan *scaffold.Plan, flags []string) error {
	settings := &plan.Settings
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; flag {
		case "case_sensitive":
			settings.CaseSensitive = true
		case "space_change_sensitive":
			settings.Compare = compare.Exact
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			i++
			value, err := strconv.ParseFloat(strings.Join(flags[i:min(i+1, len(flags))], ""), 64)
			if err != nil || !(value >= 0 && value < 1e18) {
				return fmt.Errorf("the validator flag %s needs a number after it", flag)
			}
			if value >= 1 && flag != "float_absolute_tolerance" {
				return fmt.Errorf("the validator flag %s %v would accept nearly any number; correct it", flag, value)
			}
			if flag != "float_relative_tolerance" {
				settings.Absolute = &value
			}
			if flag != "float_absolute_tolerance" {
				settings.Relative = &value
			}
		default:
			plan.Notes = append(plan.Notes, "the validator flag "+flag+" is unknown, and not used")
		}
	}
	if settings.Compare != "" && (settings.Absolute != nil || settings.Relative != nil) {
		settings.Compare = ""
		plan.Notes = append(plan.Notes, "space_change_sensitive does not go with a tolerance here; white space is not checked")
	}
	return nil
}

// addValidator copies the output validator's sources as check/ or interact/.
func (t *tree) addValidator(plan *scaffold.Plan, root string) error {
	role := problem.Check
	if plan.Settings.Interactive {
		role = problem.Interact
	}
	names := slices.Concat(t.names(root+"output_validator/"), t.names(root+"output_validators/"))
	main := slices.IndexFunc(names, func(name string) bool { return lang.Of(name) != nil })
	if main < 0 {
		return fmt.Errorf("its output validator is missing, or in none of these languages: %s", lang.MainFiles())
	}
	for _, name := range names {
		if path.Dir(name) != path.Dir(names[main]) || lang.Of(name) == nil && !problem.IsHeader(name) {
			if lang.Of(name) != nil {
				plan.Notes = append(plan.Notes, "only one output validator is used, so "+name+" checks nothing")
			}
			continue
		}
		content, err := t.take(name)
		if err != nil {
			return err
		}
		base := path.Base(name)
		if !plainSourceName.MatchString(base) { // others stay, as sources name each other
			base = scaffold.SafeName(strings.TrimSuffix(base, path.Ext(base)), "source") + path.Ext(base)
		}
		plan.Add(string(role)+"/"+base, content)
	}
	return nil
}

var plainSourceName = regexp.MustCompile(`^\w[\w.+-]{0,80}$`)
