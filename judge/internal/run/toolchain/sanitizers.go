package toolchain

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/model/result"
)

// SanitizerEnv is in every run's environment. A leak is no fault on a site, and
// the check for one refuses to be traced. A fork server is loaded ahead of the sanitizer.
var SanitizerEnv = []string{
	"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:allow_addr2line=1:" +
		"allocator_may_return_null=1:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:verify_asan_link_order=0",
	"UBSAN_OPTIONS=print_stacktrace=1:allow_addr2line=1", "LSAN_OPTIONS",
}

var sanitized = &CheckedBuild{
	Variant: Variant{Name: "sanitizers",
		Flags: strings.Fields(`-O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow
		-fno-sanitize=nonnull-attribute -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST
		-Wreturn-type -Wuninitialized -Wsequence-point -Wformat`)},
	Advice: map[result.Kind]string{"": "a checked build found this; the site's build may run on, and may then be wrong"},
	Faults: sanitizerFaults, Warnings: seriousWarnings, ExplainsCrashes: true,
}

var (
	sanitizerReport = regexp.MustCompile(`(?m)(\S.*?:\d+)(?::\d+)?: runtime error: (.*)$|` +
		`ERROR: AddressSanitizer: (?:attempting )?([\w-]+).*$`)
	failedAssertion = regexp.MustCompile(
		`(?m)(?:(\w+)(?:<[^\n]*?>)?::(operator\[\]|\w+)\([^\n]*)?Assertion .(.*). failed|what\(\): +(.*)`)
	indexFrame    = regexp.MustCompile(`__replacement_assert.*\n.* in std::(?:__cxx11::basic_)?(\w+)<.*::operator\[\]`)
	muslAssertion = regexp.MustCompile(`(?m)^Assertion failed: (.*?)(?: \(\S+: .*: \d+\)|, function .*)$`)
	uncaught      = regexp.MustCompile(`(?m)terminating (?:due to|with) uncaught exception of type (.*)`)
	libcxxTrap    = regexp.MustCompile(`(?m)^ +#0 .*?(?:c\+\+/v1/.* failed: (.*?)(?: \(/.*)?$|c\+\+/v1/|std::__1::)`)
	memoryAccess  = regexp.MustCompile(`(READ|WRITE) (?:of size|memory access)`)
	overrun       = regexp.MustCompile(`is located \d+ bytes (?:to the )?(?:right of|` +
		`left of|after|before) global variable '(\w+)'|'(\w+)' .*<== Memory access`)
	overflowWords = regexp.MustCompile(
		`overflow|cannot be represented|outside the range of representable|shift exponent \d+ is too large`)
	memoryWords = regexp.MustCompile(
		`out of bounds|null pointer|insufficient space|misaligned|pointer (index|overflow)`)
)

var addressFaults = map[string]string{
	"heap-buffer-overflow": "outside an array on the heap", "stack-buffer-overflow": "outside an array",
	"stack-buffer-underflow":        "outside an array",
	"dynamic-stack-buffer-overflow": "outside an array",
	"global-buffer-overflow":        "outside an array", "container-overflow": "past a vector's end",
	"heap-use-after-free":    "memory that was freed, as when a vector grows",
	"stack-use-after-scope":  "a variable after its block",
	"stack-use-after-return": "a variable after its function returned", "SEGV": "an address that is not the program's",
}

// sanitizerFaults reads each report's cause, and its innermost line in the user's source.
func sanitizerFaults(stderr string, paths ...string) (faults []Fault) {
	ownLine := OwnLine(paths)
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
		} else if addressFaults[found[3]] != "" &&
			found[3] != "SEGV" { // with no symbolizer there is no line, but the fault is sure
			fault.Where = paths[0]
			faults = append(faults, fault)
		} else if found[3] == "ILL" || found[3] == "TRAP" {
			faults = append(faults, Fault{result.Memory, paths[0], "the program traps, as libc++ does on a bad index"})
		}
	}
	return faults
}

// OwnLine returns a pattern that captures a place in one of some files.
func OwnLine(paths []string) *regexp.Regexp {
	var quoted []string
	for _, path := range paths {
		quoted = append(quoted, regexp.QuoteMeta(strings.ToValidUTF8(path, "")))
	}
	return regexp.MustCompile(`(?m)(?:^|[\s(])((?:` + strings.Join(quoted, "|") + `):\d+)`)
}

func undefinedFault(message string) Fault {
	switch {
	case memoryWords.MatchString(message):
		return Fault{Kind: result.Memory, What: message}
	case overflowWords.MatchString(message):
		return Fault{Kind: result.Overflow, What: message}
	}
	return Fault{Kind: result.Undefined, What: message}
}

func addressFault(name, report, before string) Fault {
	switch assertion := failedAssertion.FindStringSubmatch(before); {
	case name == "stack-overflow":
		return Fault{Kind: Crash, What: "the stack is full; the recursion is too deep, or never ends"}
	case name == "FPE":
		return Fault{Kind: result.Undefined, What: "division by zero"}
	case name == "ABRT" && assertion != nil && assertion[2] == "operator[]":
		return Fault{
			Kind: result.Memory, What: "an index is outside this " + strings.TrimPrefix(assertion[1], "basic_"),
		}
	case name == "ABRT" && assertion != nil && assertion[2] != "" && strings.Contains(assertion[0], "std::"):
		return Fault{Kind: result.Memory,
			What: assertion[1] + "::" + assertion[2] + " needs " +
				strings.NewReplacer("this->", "", "__", "").Replace(assertion[3])}
	case name == "ABRT" && assertion != nil:
		return Fault{Kind: Crash, What: cmp.Or(assertion[4], "an assertion failed: "+assertion[3])}
	case name == "ABRT" && indexFrame.MatchString(report): // GCC 11 prints its assertion to standard output
		return Fault{Kind: result.Memory, What: "an index is outside this " + indexFrame.FindStringSubmatch(report)[1]}
	case name == "ABRT":
		return Fault{Kind: Crash, What: abortReason(before)}
	case name == "ILL" || name == "TRAP":
		return trapFault(report)
	case addressFaults[name] == "":
		return Fault{Kind: result.Memory, What: strings.ReplaceAll(name, "-", " ")}
	}
	what := "it reads " + addressFaults[name]
	if access := memoryAccess.FindStringSubmatch(report); access != nil && access[1] == "WRITE" {
		what = "it writes " + addressFaults[name]
	}
	if array := overrun.FindStringSubmatch(report); array != nil && strings.HasSuffix(what, "an array") {
		what = strings.TrimSuffix(what, "an array") + array[1] + array[2]
	}
	return Fault{Kind: result.Memory, What: what}
}

func abortReason(said string) string {
	if found := muslAssertion.FindStringSubmatch(said); found != nil {
		return "an assertion failed: " + found[1]
	} else if found := uncaught.FindStringSubmatch(said); found != nil {
		return found[1]
	}
	return "the program aborts here"
}

// trapFault reads a trap's innermost frames. A hardened libc++ traps on a bad index, and prints nothing.
func trapFault(report string) Fault {
	if found := libcxxTrap.FindStringSubmatch(report); found != nil {
		return Fault{Kind: result.Memory, What: cmp.Or(found[1], "a check of libc++ fails, as on a bad index")}
	}
	return Fault{Kind: Crash, What: "the program aborts here"}
}

var (
	warningLine = regexp.MustCompile(`(?m)^(.+:\d+):\d+: warning: (.*) \[-W([\w-]+)=?\]$`)
	serious     = []string{"return-type", "uninitialized", "sequence-point", "unsequenced",
		"overflow", "integer-overflow", "shift-count-overflow", "aggressive-loop-optimizations"}
	// Most mismatches in a format do no harm on a 64-bit machine; one of width does.
	wrongWidth = regexp.MustCompile(
		`type .(?:unsigned )?int ?\*?.,? but.* .(?:unsigned )?(?:long long|long (?:unsigned )?(?:int )?\*)` +
			`|type .int.,? but.* .u?int64_t|type .long long(?: int)? ?\*?.,? but.* .int ?\*?.$`)
)

func seriousWarnings(output string, paths ...string) (faults []Fault) {
	ownLine := OwnLine(paths)
	for _, found := range warningLine.FindAllStringSubmatch(output, -1) {
		if ownLine.FindString(found[1]) == found[1] &&
			(slices.Contains(serious, found[3]) || found[3] == "format" && wrongWidth.MatchString(found[2])) {
			faults = append(faults, Fault{result.Undefined, found[1], found[2]})
		}
	}
	return faults
}
