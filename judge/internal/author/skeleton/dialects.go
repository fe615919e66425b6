package skeleton

import (
	"embed"
	"regexp"

	"example.com/judgekit/judge/internal/model/lang"
)

//go:embed templates plain/main.go
var files embed.FS

// A Dialect is how one language spells reading code. Its statements are in a file of templates/.
type Dialect struct {
	// Name is the main file's.
	Name      string
	templates string
	// reserved are the keywords, and the names that the written code needs.
	reserved string
	types    [kinds]string
	// calls spells an operation, given its operands.
	calls   map[string]string
	end     string // of a statement
	isCamel bool
	// isFixed sizes a solution's arrays from the bounds.
	isFixed bool
	// quick lists the helpers that a solution has without a reader of lines. It is nil if there is only that reader.
	quick []helper
	// header ends the lines that must stay first in a user's template.
	header *regexp.Regexp
}

// A helper is a function that is written only if it is used.
type helper string

const (
	readsInt   helper = "int"
	readsInts  helper = "ints"
	readsReal  helper = "real"
	readsWord  helper = "word"
	readsLine  helper = "line"
	skipsWord  helper = "skip"
	hasMore    helper = "more"
	takesWord  helper = "take"
	takesLine  helper = "takeLine"
	writesInt  helper = "writeInt"
	writesReal helper = "writeReal"
	writesWord helper = "writeWord"
)

const cWords = "auto break case char const continue default do double else enum extern float for goto if inline " +
	"int long register restrict return short signed sizeof static struct switch typedef union unsigned " +
	"void volatile while asm typeof bool true false EOF NULL stdin stdout stderr errno assert linux " +
	"unix main solve reader freopen "

var (
	Go = &Dialect{
		Name: "main.go", templates: "go.tmpl", isCamel: true, isFixed: true,
		header: regexp.MustCompile(`(?ms)\A.*^(?:import \([^)]*\)|import |package )[^\n]*\n`),
		reserved: "break case chan const continue default defer else fallthrough for func go goto if import interface " +
			"map package range return select struct switch type var _ init main solve int int64 byte bool " +
			"string float64 len make append panic nil true false bufio bytes fmt os strconv strings in out " +
			"source sink more take takeLine skipWord digits letters lettersUsed reader newReader readInt " +
			"readFloat readWord readLine writeInt writeFloat writeWord",
		types: [kinds]string{"int", "int", "int", "float64", "[]byte", "[]byte"},
		calls: map[string]string{"length": "len(%s)"},
		quick: []helper{readsInt, readsInts, readsReal, readsWord, readsLine, skipsWord, hasMore, takesWord, takesLine},
	}
	C = &Dialect{
		Name: "main.c", templates: "c.tmpl", end: ";", isFixed: true,
		reserved: cWords +
			"READ scanf strlen strcmp calloc realloc more letters letters_used read_int read_real read_word " +
			"read_line take take_line",
		types: [kinds]string{"int", "long long", "int", "double", "char", "char"},
		calls: map[string]string{"length": "(int)strlen(%s)", "long": "(long long)%s", "count": "(int)(%s)",
			"same": "!strcmp(%s, %s)", "differ": "strcmp(%s, %s)"},
		quick: []helper{readsInt, readsInts, readsReal, readsWord, readsLine, skipsWord, hasMore},
	}
	CPP = &Dialect{
		Name: "main.cpp", templates: "cpp.tmpl", end: ";",
		reserved: cWords +
			"alignas alignof and and_eq bitand bitor catch class compl concept constexpr decltype delete " +
			"explicit export friend mutable namespace new noexcept not not_eq nullptr operator or or_eq private " +
			"protected public requires template this throw try typeid typename using virtual xor xor_eq cin " +
			"cout vector string getline ws std element Reader",
		types: [kinds]string{"int", "long long", "int", "double", "string", "string"},
		calls: map[string]string{"length": "(int)%s.size()", "long": "(long long)%s", "count": "(int)(%s)"},
		quick: []helper{readsInt, readsInts, readsReal, readsWord, readsLine, skipsWord, hasMore},
	}
	Python = &Dialect{
		Name: "main.py", templates: "python.tmpl",
		reserved: "False None True and as assert async await break class continue def del elif else except finally " +
			"for from global if import in is lambda nonlocal not or pass raise return try while with yield _ " +
			"sys re main solve print int float len range next words reader Reader read_int read_ints read_float " +
			"read_word islice",
		calls: map[string]string{
			"length": "len(%s)", "divide": "%s // %s", "or": "%s or %s", "and": "%s and %s", "not": "not %s", "comment": "#",
		},
		quick: []helper{readsInt, readsInts, readsReal, readsWord, skipsWord},
	}
	Java = &Dialect{
		Name: "Main.java", templates: "java.tmpl", end: ";", isCamel: true,
		header: regexp.MustCompile(`(?ms)\A(?:.*?^\s*public (?:final )?class|.*^(?:final )?class) [^{]*\{[^\n]*\n`),
		reserved: "abstract assert boolean break byte case catch char class const continue default do double else " +
			"enum extends final finally float for goto if implements import instanceof int interface long " +
			"native new package private protected public return short static strictfp super switch synchronized " +
			"this throw throws transient try void volatile while true false null _ java args reader out String " +
			"System Arrays Math",
		types: [kinds]string{"int", "long", "int", "double", "String", "String"},
		calls: map[string]string{"length": "%s.length()", "long": "(long) %s", "count": "(int) (%s)",
			"same": "%s.equals(%s)", "differ": "!%s.equals(%s)"},
	}
	Rust = &Dialect{
		Name: "main.rs", templates: "rust.tmpl", end: ";",
		reserved: "as async await break const continue crate dyn else enum " +
			"extern false fn for gen if impl in let loop match mod move mut pub " +
			"ref return self Self static struct super trait true try type unsafe " +
			"use where while abstract become box do final macro override " +
			"priv typeof unsized virtual yield _ None Some Ok Err reader out args",
		types: [kinds]string{"i64", "i64", "usize", "f64", "String", "String"},
		calls: map[string]string{
			"length": "%s.len()", "widen": "(%s as i64)", "long": "(%s as i64)", "count": "((%s) as usize)",
		},
	}
)

// usualCalls serve where a dialect has none of its own.
var usualCalls = map[string]string{
	"divide": "%s / %s", "or": "%s || %s", "and": "%s && %s", "not": "!%s",
	"same": "%s == %s", "differ": "%s != %s", "comment": "//", "widen": "%s",
}

// judgesWords are reserved in a checker and an interactor.
const judgesWords = " accept reject fail finish send"

// helpersWords are reserved in any helper.
const helpersWords = "reject illegal fill between sized put space line random rng isMax is_max endLine end_line"

// For returns a language's dialect.
func For(language *lang.Language) *Dialect {
	return map[lang.ID]*Dialect{
		lang.Go: Go, lang.C: C, lang.CPP: CPP, lang.Python: Python, lang.Java: Java, lang.Rust: Rust,
	}[language.ID]
}
