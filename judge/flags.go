package main

import (
	"encoding"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/site"
)

// options holds what the flags say.
type options struct {
	problem.Overrides
	json, watch, copy, clear, strict, quick, paste, slow, suggest bool
	trust, verbose, print                                         bool
	only, junit, output, template                                 string
	name, size, subtask                                           string
	language                                                      problem.LanguageName
	jobs, port, cases, seed, count                                int64
	duration, shrink                                              problem.Duration
	helper                                                        problem.Role
	shard                                                         shard
}

// A flag is one row of the table that parsing, help and completion all read.
type flag struct {
	name, short, value, usage string
	choices                   []string
	repeat                    bool // a rerun needs it too
	set                       func(string) error
	on                        *bool // in place of set, for a switch
}

func (o *options) flags() []flag {
	return []flag{
		{name: "--time", value: "DURATION", usage: "the stated time limit, such as 1s",
			repeat: true, set: parsed(&o.Time)},
		{name: "--memory", value: "SIZE", usage: "the stated memory limit, such as 64MB",
			repeat: true, set: parsed(&o.Memory)},
		{name: "--judge", value: "NAME", choices: site.Names(), repeat: true, set: parsed(&o.Site)},
		{name: "--compare", value: "MODE", choices: compare.Modes, repeat: true, set: parsed(&o.Compare)},
		{name: "--solution", value: "FILE", usage: "use this file in place of main.go",
			repeat: true, set: text(&o.Solution)},
		{name: "--against", value: "FILE", usage: "take this program as right, in place of brute/",
			repeat: true, set: text(&o.Against)},
		{name: "--subtask", value: "NAME", usage: "use only the inputs of this subtask of format.txt",
			repeat: true, set: text(&o.subtask)},
		{name: "--quick", usage: "run only the stored and [[generate]] tests", on: &o.quick},
		{name: "--suggest", usage: "if a test fails, look for one small edit that passes them all", on: &o.suggest},
		{name: "--size", value: "SIZE", usage: "small (the default), max, or the name of an edge test",
			choices: []string{"small", "max"}, set: text(&o.size)},
		{name: "--only", value: "PATTERN",
			usage: "run only the tests with this name, such as 'sample*'", set: text(&o.only)},
		{name: "--strict", usage: "count a suspect as a failure", on: &o.strict},
		{name: "--jobs", short: "j", value: "N",
			usage: "run N programs at once (default: one for each core)", set: number(&o.jobs, 1, 256)},
		{name: "--watch", usage: "judge again on each save", on: &o.watch},
		{name: "--json", usage: "print one JSON object", on: &o.json},
		{name: "--junit", value: "FILE", usage: "also write a JUnit XML report", set: text(&o.junit)},
		{name: "--shard", value: "I/N", usage: "take only part I of N of the problems", set: parsed(&o.shard)},
		{name: "--for", value: "DURATION",
			usage: "stop after this long (default 5s, or never with --cases)", set: parsed(&o.duration)},
		{name: "--slow", usage: "search for the slowest legal input, for 20s unless --for is given", on: &o.slow},
		{name: "--cases", value: "N", usage: "stop after N cases", set: number(&o.cases, 1, 1<<60)},
		{name: "--count", value: "N", usage: "ask N questions (default 5)", set: number(&o.count, 1, 100)},
		{name: "--seed", value: "N", usage: "the first seed (default 1)", set: number(&o.seed, -1<<60, 1<<60)},
		{name: "--shrink", value: "DURATION",
			usage: "shrink a failure for at most this long (default 4s)", set: parsed(&o.shrink)},
		{name: "--lang", value: "LANGUAGE", choices: lang.IDs(), set: parsed(&o.language)},
		{name: "--name", value: "NAME",
			usage: "the test's; for listen, a pattern of {site} {contest} {letter} {title} {name}", set: text(&o.name)},
		{name: "--output", short: "o", value: "FILE",
			usage: "write to FILE, not to standard output", set: text(&o.output)},
		{name: "--copy", usage: "put the result on the clipboard", on: &o.copy},
		{name: "--paste", usage: "read the clipboard, in place of the first file", on: &o.paste},
		{name: "--trust", usage: "leave the draft line out of format.txt", on: &o.trust},
		{name: "--print", usage: "print the debugger's command, and do not run it", on: &o.print},
		{name: "--verbose", usage: "list every test and note", on: &o.verbose},
		{name: "--template", value: "PATH",
			usage: "your own main file, or a folder of files (default: $JUDGEKIT_TEMPLATE)", set: text(&o.template)},
		{name: "--helper", value: "ROLE", choices: helperNames, set: choice(&o.helper, helperNames)},
		{name: "--port", value: "N", usage: "listen on this port (default: a free one that the extension tries)",
			set: number(&o.port, 0, 65535)},
		{name: "--clear", usage: "remove everything in it", on: &o.clear},
	}
}

func parsed(into encoding.TextUnmarshaler) func(string) error {
	return func(value string) error { return into.UnmarshalText([]byte(value)) }
}

func text(into *string) func(string) error {
	return func(value string) error {
		*into = value
		if value == "" {
			return errors.New("the value is empty")
		}
		return nil
	}
}

var helperNames = []string{
	string(problem.Brute), string(problem.Check), string(problem.Interact), string(problem.Reference),
	string(problem.Gen), string(problem.Validate),
}

func choice(into *problem.Role, names []string) func(string) error {
	return func(value string) error {
		*into = problem.Role(strings.ToLower(strings.TrimSuffix(value, "/")))
		if !slices.Contains(names, string(*into)) {
			return fmt.Errorf("%q is none of %s", value, strings.Join(names, ", "))
		}
		return nil
	}
}

func number(into *int64, low, high int64) func(string) error {
	return func(value string) (err error) {
		if *into, err = strconv.ParseInt(value, 10, 64); err != nil || *into < low || *into > high {
			return fmt.Errorf("%q is not a whole number from %d to %d", value, low, high)
		}
		return nil
	}
}
