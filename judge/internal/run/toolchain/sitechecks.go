package toolchain

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
)

// A SiteCheck runs a program as a site would, where the site's system differs from ours.
type SiteCheck struct {
	Applies func(lang.Options) bool
	// Concerns returns the offset of what in a source may behave differently there, or -1.
	// If it is nil, any program may, and no line is to blame.
	Concerns func(text string) int

	Edit  func(text string) string // nil if the build is the same
	Stack units.Size               // zero if it is as here
	CRLF  bool                     // it is given the stored tests, with such line ends

	Kind result.Kind
	// What describes a run that goes differently, and Advice is given the site's name.
	What, Advice string
}

func raisesRecursionLimit(text string) int {
	return strings.Index(lex.Python.Blanked(text, lex.Comment, lex.Quoted), "setrecursionlimit(")
}

// The size is that of python.exe.
var smallStack = SiteCheck{
	Applies: isOnWindows, Concerns: raisesRecursionLimit, Stack: 2 * units.MB,
	Kind: result.KindOf(verdict.RE), What: "it crashes with a stack of 2 MB",
	Advice: "%s runs Windows, where Python's stack is about that small; use a loop, or a thread with a larger stack",
}

//go:embed sitechecks/cached.py
var cachedRecursionScript string

// CachedRecursion returns the offset of a decorator that caches calls, in a program that recurses deeply, or -1.
// Python 3.12 and 3.13 cap such a recursion, whatever limit the program sets.
func CachedRecursion(text string) int {
	if raisesRecursionLimit(text) < 0 {
		return -1
	}
	code := lex.Python.Code(text)
	for i, t := range code {
		if t.Is("lru_cache", "cache") && code.At(i-1).Is("@", ".", "=") {
			return t.Start
		}
	}
	return -1
}

var cappedCache = SiteCheck{
	Applies:  func(o lang.Options) bool { return o.SiteVersion == "3.13" && o.Interpreter != lang.PyPy },
	Concerns: CachedRecursion, Edit: func(text string) string { return abovePython(cachedRecursionScript, text) },
	Kind: result.KindOf(verdict.RE), What: "it recurses more than 3,300 deep through a cache",
	Advice: "we assume that %s has CPython 3.13, which stops that whatever setrecursionlimit says; use a dict",
}

// abovePython returns a program that runs a script of ours, and then another program.
func abovePython(script, text string) string {
	at := lex.PythonPreamble(text)
	return fmt.Sprintf("%sexec(bytes.fromhex('%x'), {})\n%s", text[:at], script, text[at:])
}

// Windows turns CR LF into LF for C's streams, and for Python's text ones. So C and C++ need no such check.
var crlf = SiteCheck{
	Applies: isOnWindows, CRLF: true, Kind: result.KindOf(verdict.WA), What: "it goes wrong if lines end in CR LF",
	Advice: "we assume that the tests of %s have such line ends; strip each line, or read by words",
}

var pythonCRLF = func() SiteCheck {
	check := crlf
	check.Edit = func(text string) string {
		return abovePython("import sys; sys.stdin = sys.__stdin__ = open(0, closefd=False)", text)
	}
	return check
}()

var narrowLong = SiteCheck{
	Applies: isOnWindows, Edit: func(text string) string { edited, _ := withNarrowLong(text); return edited },
	Concerns: func(text string) int { _, first := withNarrowLong(text); return first },
	Kind:     result.Overflow, What: "its output changes if long has 32 bits",
	Advice: "%s runs Windows, where long has only 32 bits; use long long, %%lld, llabs and stoll",
}

var (
	longConversion = regexp.MustCompile(`(%[-+ #\d.*]*)l([diuxXo])`)
	longLiteral    = regexp.MustCompile(`^(\w*[^lL])[lL]([uU]?)$`)
	typeWords      = strings.Fields("unsigned signed int long double")
)

// withNarrowLong returns a program as it is where long has 32 bits, and the offset of the first change, or -1.
// It writes signed for int, which may be defined as long long.
func withNarrowLong(text string) (edited string, first int) {
	var out strings.Builder
	all, copied, first := lex.C.Scan(text), 0, -1
	for i := 0; i < len(all); i++ {
		t, start := all[i], all[i].Start
		if t.Is("std") && all.At(i+1).Is("::") && i+2 < len(all) {
			i += 2
			t = all[i]
		}
		for t.Is(typeWords...) && all.At(i+1).Is(typeWords...) {
			i++
		}
		old := text[start:all[i].End]
		narrow, isCall := old, all.At(i+1).Is("(") && !strings.HasSuffix(text[:start], ".")
		switch {
		case t.Kind == lex.Quoted:
			narrow = longConversion.ReplaceAllString(old, "$1$2")
		case t.Kind == lex.Number && !strings.Contains(strings.ToLower(old), "ll"):
			narrow = longLiteral.ReplaceAllString(old, "$1$2")
		case t.Is("LONG_MAX", "LONG_MIN", "ULONG_MAX"):
			narrow = strings.Replace(old, "LONG", "INT", 1)
		case t.Is("__builtin_popcountl", "__builtin_clzl", "__builtin_ctzl"):
			narrow = old[:len(old)-1]
		case isCall && t.Is("labs", "stol", "atol", "strtol", "lround", "lrint"):
			narrow = "(signed)" + old
		case isCall && t.Is("stoul", "strtoul"):
			narrow = "(unsigned)" + old
		case !t.Is(typeWords...) || strings.Count(old, "long") != 1 || strings.Contains(old, "double"):
		case strings.Contains(old, "unsigned"):
			narrow = "unsigned"
		default:
			narrow = "signed"
		}
		if narrow != old && first < 0 {
			first = start
		}
		out.WriteString(text[copied:start] + narrow)
		copied = all[i].End
	}
	return out.String() + text[copied:], first
}
