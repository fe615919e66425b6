package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/author/scaffold"
	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/site"
)

// A Task is a problem as the Competitive Companion browser extension sends it.
type Task struct {
	Name, Group, URL string
	Interactive      bool
	MemoryLimit      float64 // MB
	TimeLimit        float64 // ms
	Tests            []struct{ Input, Output string }
	Input            stream
	Output           stream
}

type stream struct{ Type, FileName string }

// ParseTask reads the extension's JSON.
func ParseTask(text []byte) (task Task, err error) {
	if err := json.Unmarshal(text, &task); err != nil {
		return task, fmt.Errorf("not one problem in Competitive Companion's JSON: %w", err)
	}
	if task.Name == "" && task.Tests == nil {
		return task, errors.New(`not Competitive Companion's JSON, which has "name" and "tests"`)
	}
	if len(task.Tests) > MostFiles/2 {
		return task, fmt.Errorf("more than the %s tests that an import may have", units.Count(MostFiles/2))
	}
	return task, nil
}

// Plan returns the task's folder.
func (task Task) Plan() *scaffold.Plan {
	plan := &scaffold.Plan{Origin: "from Competitive Companion: " + task.Name}
	settings := &plan.Settings
	settings.URL, settings.Interactive, settings.Site.Site = task.URL, task.Interactive, site.All[0]
	if address, err := url.Parse(task.URL); err == nil {
		settings.Site.Site = site.ForHost(address.Hostname())
	}
	var memoryErr error
	timeErr := settings.Time.UnmarshalText(fmt.Append(nil, task.TimeLimit, " ms"))
	if settings.Memory, memoryErr = sizeOf(task.MemoryLimit, "MB"); timeErr != nil || memoryErr != nil {
		plan.Notes = append(plan.Notes, "a limit was missing or out of range; set it in problem.toml")
	}
	if settings.Site.SendsFixedLimits {
		settings.Time, settings.Memory = 0, 0
		plan.Notes = append(plan.Notes, "the extension does not send this site's limits, so its defaults hold; "+
			"to take them from the statement, copy it and run: judge import --paste DIR")
	}
	settings.Input, settings.Output = task.Input.file(plan, "input"), task.Output.file(plan, "output")
	if settings.Input != "" && settings.Input == settings.Output {
		settings.Output = ""
		plan.Notes = append(plan.Notes, "its output file has the input's name; standard output is used")
	}
	for i, test := range task.Tests {
		answer := blob.Text(test.Output)
		plan.AddTest(fmt.Sprint("sample-", i+1), blob.Text(test.Input), &answer)
	}
	if task.Interactive {
		plan.Notes = append(plan.Notes,
			"it is interactive: write its interactor with judge new DIR --helper interact, and make each sample an input for it")
	}
	if len(task.Tests) == 0 {
		plan.Notes = append(plan.Notes, "it came with no samples")
	}
	return plan
}

func (s stream) file(plan *scaffold.Plan, which string) (name problem.FileName) {
	if s.Type == "file" && name.UnmarshalText([]byte(s.FileName)) == nil {
		return name
	}
	if s.Type != "" && !strings.HasPrefix(s.Type, "std") {
		plan.Notes = append(plan.Notes, fmt.Sprintf("its %s file has no plain name; standard %[1]s is used", which))
	}
	return ""
}

// sizeOf reads a limit that is a number of some unit, where 0 is none.
func sizeOf(n float64, unit string) (size problem.Size, err error) {
	if n != 0 {
		err = size.UnmarshalText([]byte(strconv.FormatFloat(n, 'f', -1, 64) + " " + unit))
	}
	return size, err
}
