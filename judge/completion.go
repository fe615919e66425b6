package main

import (
	"context"
	"fmt"
	"strings"
)

var completionVerb = &verb{
	name: "completion", arguments: "SHELL", summary: "print completions for bash, zsh or fish",
	examples: "source <(judge completion bash)\nsource <(judge completion zsh)\njudge completion fish | source",
}

// Set here, since the scripts list the verbs, this one among them.
func init() { completionVerb.run = printCompletion }

func printCompletion(_ context.Context, call *invocation) (exitCode, error) {
	if err := call.wants(1, 1); err != nil {
		return cannotJudge, err
	}
	switch shell := call.arguments[0]; shell {
	case "bash":
		fmt.Print(bashCompletion())
	case "zsh":
		fmt.Print("autoload -U +X compinit bashcompinit\n(( $+functions[compdef] )) || compinit\nbashcompinit\n" + bashCompletion())
	case "fish":
		fmt.Print(fishCompletion())
	default:
		return cannotJudge, fmt.Errorf("no completion for %q; the shells are bash, zsh and fish", shell)
	}
	return accepted, nil
}

func bashCompletion() string {
	var values, flags strings.Builder
	for _, f := range new(options).flags() {
		if f.value != "" {
			fmt.Fprintf(&values, "\t%s) offer=%q ;;\n", f.name, strings.Join(f.choices, " "))
		}
	}
	for _, v := range verbs() {
		fmt.Fprintf(&flags, "\t\t%s) offer=%q ;;\n", v.name, strings.Join(v.flags, " ")+" --help")
	}
	return fmt.Sprintf(`_judge() {
	local word=${COMP_WORDS[COMP_CWORD]} offer=
	case ${COMP_WORDS[COMP_CWORD-1]} in
%s	completion) offer="bash zsh fish" ;;
	*) if [[ $word == -* ]]; then
		case ${COMP_WORDS[1]} in
%s		*) offer=%q ;;
		esac
	elif [[ $COMP_CWORD == 1 ]]; then
		offer=%q
	fi ;;
	esac
	COMPREPLY=($(compgen -W "$offer" -- "$word"))
}
complete -o default -o plusdirs -F _judge judge
`, &values, &flags, strings.Join(verbs()[0].flags, " ")+" --help", strings.Join(verbNames(), " "))
}

func fishCompletion() string {
	var script strings.Builder
	for i, v := range verbs() {
		fmt.Fprintf(&script, "complete -c judge -n __fish_use_subcommand -a %s -d %q\n", v.name, v.summary)
		condition := "__fish_seen_subcommand_from " + v.name
		if i == 0 {
			condition = "true"
		}
		for _, f := range new(options).flagsOf(v) {
			option := "-s " + f.name[1:]
			if long, ok := strings.CutPrefix(f.name, "--"); ok {
				option = "-l " + long
			}
			if f.choices != nil {
				option += fmt.Sprintf(" -x -a %q", strings.Join(f.choices, " "))
			} else if f.value != "" {
				option += " -r"
			}
			fmt.Fprintf(&script, "complete -c judge -n %q %s -d %q\n", condition, option, strings.ReplaceAll(f.usage, "$", ""))
		}
	}
	return script.String()
}
