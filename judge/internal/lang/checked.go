package lang

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/tools/instrument"
)

// A Variant is another build of a program: with more flags, or from rewritten text.
type Variant struct {
	Name    string // tells it from other variants in the cache
	Flags   []string
	Rewrite func(ctx context.Context, env []string, text []byte, version string) (Files, error)
}

// A CheckedBuild checks itself as it runs. Its readers are given text with the
// user's own paths in it, and the paths of the source and its parts.
type CheckedBuild struct {
	Variant
	// Faults reads a run's standard error, and Warnings the compiler's output.
	Faults, Warnings func(text string, paths ...string) []Fault
	// Advice says why a fault may be harmless, and what to do then.
	Advice string
	// ExplainsCrashes says that a plain build's crash names no line, and this one's does.
	ExplainsCrashes bool
}

// A Fault is what a checked build found at a line.
type Fault struct {
	Kind        FaultKind
	Where, What string
}

// A FaultKind is named as in JSON.
type FaultKind string

const (
	Overflow  FaultKind = "overflow"
	Memory    FaultKind = "memory"
	Undefined FaultKind = "undefined"
	// Crash explains a plain run that died. Alone it proves nothing, since a checked build needs more stack.
	Crash FaultKind = "crash"
)

// A Profiler makes a program say where its time goes.
type Profiler interface {
	// Profiled returns a variant that stops itself after a duration.
	Profiled(time.Duration) Variant
	ReadProfile(stderr string) *instrument.Profile
}

// SanitizerEnv is in every run's environment. A leak is no fault on a site, and
// the check for one refuses to be traced. A fork server is loaded ahead of the sanitizer.
var SanitizerEnv = []string{
	"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:verify_asan_link_order=0",
	"UBSAN_OPTIONS=print_stacktrace=1", "LSAN_OPTIONS",
}

var sanitized = &CheckedBuild{
	Variant: Variant{Name: "sanitizers", Flags: strings.Fields(`-O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow
		-fno-sanitize=nonnull-attribute -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST
		-Wreturn-type -Wuninitialized -Wsequence-point -Wformat`)},
	Advice: "a checked build found this; the site's build may run on, and may then be wrong",
	Faults: sanitizerFaults, Warnings: seriousWarnings, ExplainsCrashes: true,
}

var (
	sanitizerReport = regexp.MustCompile(`(?m)(\S.*?:\d+)(?::\d+)?: runtime error: (.*)$|ERROR: AddressSanitizer: (?:attempting )?([\w-]+).*$`)
	failedAssertion = regexp.MustCompile(`(?m)(?:(\w+)(?:<[^\n]*?>)?::(operator\[\]|\w+)\([^\n]*)?Assertion .(.*). failed|what\(\): +(.*)`)
	memoryAccess    = regexp.MustCompile(`(READ|WRITE) (?:of size|memory access)`)
	overrun         = regexp.MustCompile(`is located \d+ bytes (?:to the )?(?:right of|left of|after|before) global variable '(\w+)'|'(\w+)' .*<== Memory access`)
	overflowWords   = regexp.MustCompile(`overflow|cannot be represented|outside the range of representable|shift exponent \d+ is too large`)
	memoryWords     = regexp.MustCompile(`out of bounds|null pointer|insufficient space|misaligned|pointer (index|overflow)`)
)

var addressFaults = map[string]string{
	"heap-buffer-overflow": "outside an array on the heap", "stack-buffer-overflow": "outside an array", "stack-buffer-underflow": "outside an array",
	"dynamic-stack-buffer-overflow": "outside an array", "global-buffer-overflow": "outside an array", "container-overflow": "past a vector's end",
	"heap-use-after-free": "memory that was freed, as when a vector grows", "stack-use-after-scope": "a variable after its block",
	"stack-use-after-return": "a variable after its function returned", "SEGV": "an address that is not the program's",
}

// sanitizerFaults reads each report's cause, and its innermost line in the user's source.
func sanitizerFaults(stderr string, paths ...string) (faults []Fault) {
	ownLine := ownLine(paths)
	starts := sanitizerReport.FindAllStringSubmatchIndex(stderr, 20)
	for i, at := range starts {
		report := stderr[at[0]:]
		if i+1 < len(starts) {
			report = stderr[at[0]:starts[i+1][0]]
		}
		found := sanitizerReport.FindStringSubmatch(report)
		fault := undefinedFault(found[2])
		if found[2] == "" {
			fault = addressFault(found[3], report, stderr[max(0, at[0]-4096):at[0]])
		}
		if line := ownLine.FindStringSubmatch(report); line != nil {
			fault.Where = line[1]
			faults = append(faults, fault)
		}
	}
	return faults
}

func ownLine(paths []string) *regexp.Regexp {
	var quoted []string
	for _, path := range paths {
		quoted = append(quoted, regexp.QuoteMeta(strings.ToValidUTF8(path, "")))
	}
	return regexp.MustCompile(`(?m)(?:^|\s)((?:` + strings.Join(quoted, "|") + `):\d+)`)
}

func undefinedFault(message string) Fault {
	switch {
	case memoryWords.MatchString(message):
		return Fault{Kind: Memory, What: message}
	case overflowWords.MatchString(message):
		return Fault{Kind: Overflow, What: message}
	}
	return Fault{Kind: Undefined, What: message}
}

func addressFault(name, report, before string) Fault {
	switch assertion := failedAssertion.FindStringSubmatch(before); {
	case name == "stack-overflow":
		return Fault{Kind: Crash, What: "the stack is full; the recursion is too deep, or never ends"}
	case name == "FPE":
		return Fault{Kind: Undefined, What: "division by zero"}
	case name == "ABRT" && assertion != nil && assertion[2] == "operator[]":
		return Fault{Kind: Memory, What: "an index is outside this " + strings.TrimPrefix(assertion[1], "basic_")}
	case name == "ABRT" && assertion != nil && assertion[2] != "" && strings.Contains(assertion[0], "std::"):
		return Fault{Kind: Memory, What: assertion[1] + "::" + assertion[2] + " needs " + strings.NewReplacer("this->", "", "__", "").Replace(assertion[3])}
	case name == "ABRT" && assertion != nil:
		return Fault{Kind: Crash, What: cmp.Or(assertion[4], "an assertion failed: "+assertion[3])}
	case name == "ABRT" || name == "ILL":
		return Fault{Kind: Crash, What: "the program aborts here"}
	case addressFaults[name] == "":
		return Fault{Kind: Memory, What: strings.ReplaceAll(name, "-", " ")}
	}
	what := "it reads " + addressFaults[name]
	if access := memoryAccess.FindStringSubmatch(report); access != nil && access[1] == "WRITE" {
		what = "it writes " + addressFaults[name]
	}
	if array := overrun.FindStringSubmatch(report); array != nil && strings.HasSuffix(what, "an array") {
		what = strings.TrimSuffix(what, "an array") + array[1] + array[2]
	}
	return Fault{Kind: Memory, What: what}
}

var (
	warningLine = regexp.MustCompile(`(?m)^(.+:\d+):\d+: warning: (.*) \[-W([\w-]+)=?\]$`)
	serious     = []string{"return-type", "uninitialized", "sequence-point", "unsequenced", "overflow", "integer-overflow", "shift-count-overflow", "aggressive-loop-optimizations"}
	// Most mismatches in a format do no harm on a 64-bit machine; one of width does.
	wrongWidth = regexp.MustCompile(`type .int ?\*?., but.* .long long|type .long long int ?\*?., but.* .int ?\*?.$`)
)

func seriousWarnings(output string, paths ...string) (faults []Fault) {
	ownLine := ownLine(paths)
	for _, found := range warningLine.FindAllStringSubmatch(output, -1) {
		if ownLine.FindString(found[1]) == found[1] && (slices.Contains(serious, found[3]) || found[3] == "format" && wrongWidth.MatchString(found[2])) {
			faults = append(faults, Fault{Undefined, found[1], found[2]})
		}
	}
	return faults
}

var rustOverflow = regexp.MustCompile(`panicked at (?:(.+:\d+):\d+:\n(attempt to .* with overflow)|'(attempt to .* with overflow)', (.+:\d+):\d+)`)

var overflowCheckedRust = &CheckedBuild{
	Variant: Variant{Name: "overflow checks", Flags: []string{"-C", "overflow-checks=on"}},
	Advice:  "the site's build wraps round; if that is meant, use a wrapping_ method",
	Faults: func(stderr string, paths ...string) []Fault {
		found := rustOverflow.FindStringSubmatch(stderr)
		if found == nil {
			return nil
		}
		where := found[1] + found[4]
		if !strings.HasPrefix(where, paths[0]+":") { // in the library, as with sum
			where = paths[0]
		}
		return []Fault{{Overflow, where, found[2] + found[3]}}
	},
}
