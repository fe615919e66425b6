package mutate

import (
	_ "embed"

	"example.com/judgekit/judge/internal/base/lex"
	"example.com/judgekit/tools/instrument"
)

// A Language says how a program is cut into units, and how one of a unit's texts is chosen as it runs.
type Language struct {
	syntax *lex.Syntax
	// findUnits is nil where the compiler lists them.
	findUnits func(*unitFinder)
	// hasBlocks says that types are named, and that braces bound a variable's scope.
	hasBlocks    bool
	narrow, wide string // types of 32 and of 64 bits
	longSuffix   string // of a number that needs 64 bits
	// always and never are conditions, and nothing is a statement.
	always, never, nothing string
	switches               map[instrument.UnitKind]choice
	// withHelpers adds to a program's text what its switches call.
	withHelpers func(text string) (at int, head, tail string)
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
	//go:embed helpers/switch.java.txt
	javaHelpers string
)

var (
	pythonValue = choice{"(\n({code}) if not _jk_at({unit}) else", "\n({code}) if _jk_edit == {edit} else", " 0\n)"}
	goValue     = choice{
		"func() {type} {\nif !jk__at({unit}) { return {code} }", "\nif jk__edit == {edit} { return {code} }",
		"\npanic(0) }()",
	}
	javaValue = choice{"(\n!Jk_.at({unit}) ? Jk_._{type}({code}) :", "\nJk_.edit == {edit} ? Jk_._{type}({code}) :",
		"\nJk_._{type}({code}))"}
)

var Python = &Language{
	syntax: lex.Python, always: "True", never: "False", nothing: "pass",
	findUnits: (*unitFinder).python,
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
	narrow: "int32", wide: "int64",
	syntax: lex.Go, always: "true", never: "false",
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
	narrow: "int", wide: "long long",
	syntax: lex.C, always: "1", never: "0", nothing: ";",
	findUnits: (*unitFinder).native, hasBlocks: true,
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

var Java = &Language{
	narrow: "int", wide: "long",
	syntax: lex.Java, always: "true", never: "false", nothing: ";", hasBlocks: true, longSuffix: "L",
	switches: map[instrument.UnitKind]choice{
		instrument.Statement: {
			"{\nif (!Jk_.at({unit})) { {code} }", "\nelse if (Jk_.edit == {edit}) { {code} }", "\nelse throw null; }",
		},
		instrument.Condition: javaValue, instrument.Value: javaValue,
	},
	withHelpers: func(string) (int, string, string) { return 0, "", javaHelpers },
}
