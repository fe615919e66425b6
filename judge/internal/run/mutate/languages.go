package mutate

import (
	"context"
	_ "embed"

	"example.com/judgekit/judge/internal/base/lex"
	"example.com/judgekit/tools/instrument"
)

// A Language says how a program is cut into units, and how one of a unit's texts is chosen as it runs.
type Language struct {
	syntax *lex.Syntax
	units  unitLister
	// always and never are conditions, and nothing is a statement.
	always, never, nothing string
	switches               map[instrument.UnitKind]choice
	// withHelpers adds to a program's text what its switches call.
	withHelpers func(text string) (at int, head, tail string)
}

type unitLister func(ctx context.Context, env []string, text string, all tokens) ([]unit, error)

// fromTokens lists the units of a language that needs no compiler for it.
func fromTokens(find func(*unitFinder)) unitLister {
	return func(_ context.Context, _ []string, text string, all tokens) ([]unit, error) {
		f := &unitFinder{tokens: all, text: text}
		find(f)
		return f.found, nil
	}
}

// A choice is a switch: its start, each of its edits, and its end. Each edit begins a
// line, so that a compiler's error names it. {code} is the unit's text with the edit, if there is one.
type choice struct{ start, edit, end string }

var (
	//go:embed helpers/switch.c
	nativeHelpers string
	//go:embed helpers/switch.py
	pythonHelpers string
	//go:embed helpers/switch.go.txt
	goHelpers string
)

var (
	pythonValue = choice{"(\n({code}) if not _jk_at({unit}) else", "\n({code}) if _jk_edit == {edit} else", " 0\n)"}
	goValue     = choice{
		"func() {type} {\nif !jk__at({unit}) { return {code} }", "\nif jk__edit == {edit} { return {code} }",
		"\npanic(0) }()",
	}
)

var Python = &Language{
	syntax: lex.Python, always: "True", never: "False", nothing: "pass",
	units: fromTokens((*unitFinder).python),
	switches: map[instrument.UnitKind]choice{
		instrument.Statement: {
			"\n{indent}if not _jk_at({unit}): {code}", "\n{indent}elif _jk_edit == {edit}: {code}", "",
		},
		instrument.Condition: pythonValue, instrument.Value: pythonValue,
	},
	withHelpers: func(text string) (int, string, string) {
		return lex.PythonPreamble(text), pythonHelpers, "\n"
	},
}

var Go = &Language{
	syntax: lex.Go, always: "true", never: "false",
	units: func(ctx context.Context, env []string, text string, _ tokens) (all []unit, err error) {
		found, err := instrument.Units(ctx, env, []byte(text))
		for _, u := range found {
			all = append(all, unit{Unit: u, next: u.End})
		}
		return all, err
	},
	switches: map[instrument.UnitKind]choice{
		instrument.Statement: {
			"if !jk__at({unit}) {\n{code} ", "} else if jk__edit == {edit} {\n{code} ", "} else {\npanic(0) }",
		},
		instrument.Condition: goValue, instrument.Value: goValue,
	},
	withHelpers: func(text string) (int, string, string) {
		return lex.Go.Code(text).At(1).End, `; import (jk__os "os"; jk__fmt "fmt")`, goHelpers
	},
}

// Native is C and C++.
var Native = &Language{
	syntax: lex.C, always: "1", never: "0", nothing: ";",
	units: fromTokens((*unitFinder).native),
	switches: map[instrument.UnitKind]choice{
		instrument.Statement: {"{\nif (!jk_at({unit})) { {code} }", "\nelse if (jk_edit == {edit}) { {code} }", "\n}"},
		instrument.Condition: {"(\n!jk_at({unit}) ? !!({code}) :", "\njk_edit == {edit} ? !!({code}) :", " 0\n)"},
		// An edit of another type is an error on its own line, not at the next edit.
		instrument.Value: {
			"(\n!jk_at({unit}) ? ({code}) :", "\njk_edit == {edit} ? (1 ? ({code}) : ({written})) :", "\n({code}))",
		},
	},
	withHelpers: func(text string) (int, string, string) {
		// The helpers go below the whole library's header, so that its precompiled form can be used.
		if all, _ := lex.Directives(text); all != nil && all[0].IncludesAll() {
			return all[0].End, nativeHelpers, "\n"
		}
		return 0, nativeHelpers, "\n"
	},
}
