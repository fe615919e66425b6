package main

import (
	"github.com/spf13/cobra"
)

// completeNames offers the names of the tests, or else of the subtasks, of the folder that is the first argument.
func (call *invocation) completeNames(ofTests bool) cobra.CompletionFunc {
	return func(c *cobra.Command, arguments []string, _ string) ([]string, cobra.ShellCompDirective) {
		s, err := call.suite()
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		defer call.close()
		tests, subtasks := s.Names(c.Context(), append(arguments, ".")[0])
		return map[bool][]string{true: tests, false: subtasks}[ofTests], cobra.ShellCompDirectiveNoFileComp
	}
}

// completeArguments offers files for the folder, and tests after it.
func (call *invocation) completeArguments(c *cobra.Command, arguments []string, typed string) ([]string,
	cobra.ShellCompDirective) {
	if len(arguments) != 1 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	names, _ := call.completeNames(true)(c, arguments, typed)
	return names, cobra.ShellCompDirectiveDefault
}
