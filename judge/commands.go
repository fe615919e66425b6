package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/judgekit/judge/internal/base/suggest"
	"example.com/judgekit/judge/internal/ui/report"
)

const about = `judge runs a solution under an online judge's limits, and says why it is wrong.

DIR is a problem folder, . by default; DIR/... is every problem below it.
In a folder of problems, judge gives a line for each.
Exit: 0 accepted, 1 a verdict against the solution or a finding, 2 could not judge,
3 a failure on an input that may not be legal.`

// parse reads the command line. The invocation has no verb if only help or
// completions were asked for, which it has printed.
func parse(words []string) (*invocation, error) {
	cobra.EnableCommandSorting, cobra.MousetrapHelpText = false, ""
	call := &invocation{options: options{jobs: int64(runtime.GOMAXPROCS(0)), port: -1, seed: 1}}
	root := call.commandOf(testVerb)
	root.Use, root.Long, root.Version, root.SilenceErrors, root.SilenceUsage = "judge [DIR...]",
		about, version(), true, true
	root.SetVersionTemplate("{{.Version}}\n")
	for _, v := range verbs() {
		root.AddCommand(call.commandOf(v))
		call.reserved = append(call.reserved, v.name)
	}
	call.reserved = append(call.reserved, "help", "completion")
	root.SetFlagErrorFunc(call.explain)
	root.SetArgs(append([]string{}, words...))
	chosen, err := root.ExecuteC()
	if err != nil {
		call.json = call.json || slices.Contains(words, "--json") // wherever it stands
	} else if chosen == root && len(call.arguments) > 0 {
		err = call.catchMisspeltVerb(call.arguments[0])
	}
	return call, err
}

func (call *invocation) commandOf(v *verb) *cobra.Command {
	c := &cobra.Command{
		Use: v.name + " " + v.arguments, Short: v.summary, Example: v.examples, Args: cobra.ArbitraryArgs,
		Run: func(_ *cobra.Command, arguments []string) { call.verb, call.arguments = v, arguments },
	}
	if v.takesTest {
		c.ValidArgsFunction = call.completeArguments
	}
	for _, f := range call.flags() {
		name, usage := f.name[2:], cmp.Or(f.usage, strings.Join(f.choices, ", "))
		if !slices.Contains(v.flags, f.name) {
			continue
		} else if f.on != nil {
			c.Flags().BoolVar(f.on, name, false, usage)
		} else {
			c.Flags().VarP(flagValue{f, call}, name, f.short, usage)
		}
		if f.name == "--only" || f.name == "--subtask" {
			c.RegisterFlagCompletionFunc(name, call.completeNames(f.name == "--only"))
		} else if f.choices != nil {
			c.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(f.choices, cobra.ShellCompDirectiveNoFileComp))
		}
	}
	return c
}

// A flagValue also notes the flags that a rerun needs.
type flagValue struct {
	flag
	call *invocation
}

func (v flagValue) String() string { return "" }
func (v flagValue) Type() string   { return v.value }

func (v flagValue) Set(value string) error {
	if v.repeat {
		v.call.repeated += " " + v.name + " " + report.Word(value)
	}
	return v.set(value)
}

// explain gives a mistake in the flags its way out.
func (call *invocation) explain(c *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	} else if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		for _, f := range call.flags() {
			names = append(names, f.name)
		}
		name := "--" + unknown.GetSpecifiedName()
		if nearest := suggest.Nearest(name, names); slices.Contains(names, name) {
			err = fmt.Errorf("%s does not take %s", c.CommandPath(), name)
		} else if nearest != "" {
			return fmt.Errorf("unknown flag %s; did you mean %s?", name, nearest)
		}
	}
	return fmt.Errorf("%w; see %s --help", err, c.CommandPath())
}

func (call *invocation) catchMisspeltVerb(first string) error {
	_, err := os.Stat(first)
	if err != nil && !strings.HasSuffix(first, "...") && suggest.Nearest(first, call.reserved) != "" {
		return fmt.Errorf("%s: no such folder or command; %s", first, suggest.Hint(first, call.reserved))
	}
	return nil
}
