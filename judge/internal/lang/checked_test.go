package lang

import (
	"slices"
	"strings"
	"testing"
)

var sanitizerReports = map[string][]Fault{
	"p/main.cpp:7:9: runtime error: division by zero\n": {{Undefined, "p/main.cpp:7", "division by zero"}},
	"/usr/include/numeric:9:3: runtime error: signed integer overflow: 2 + 3\n  #0 0x1 in sum /usr/include/numeric:9\n  #1 0x2 in main p/main.cpp:4\n": {
		{Overflow, "p/main.cpp:4", "signed integer overflow: 2 + 3"}},
	"==1==ERROR: AddressSanitizer: global-buffer-overflow on address\nWRITE of size 4\n  #0 0x1 in main p/main.cpp:5\n0x9 is located 0 bytes after global variable 'cnt' defined in 'p/main.cpp:2:5'\n": {
		{Memory, "p/main.cpp:5", "it writes outside cnt"}},
	"==1==ERROR: AddressSanitizer: stack-overflow on address\n  #0 0x1 in f p/main.cpp:3:1\n": {{Crash, "p/main.cpp:3", "the stack is full; the recursion is too deep, or never ends"}},
	// With no line of the user's, the fault may be the sanitizer's own.
	"==1==ERROR: AddressSanitizer: SEGV on unknown address\n  #0 0x1 in _start (/lib/ld.so)\n": nil,
	"debug: p/main.cpp:3 reached\n": nil,
}

func TestSanitizerReports(t *testing.T) {
	for report, want := range sanitizerReports {
		if got := sanitizerFaults(report, "p/main.cpp"); !slices.Equal(got, want) {
			t.Errorf("%s\ngot %q, want %q", report, got, want)
		}
	}
}

func FuzzFaults(f *testing.F) {
	for report := range sanitizerReports {
		f.Add(report)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, fault := range slices.Concat(sanitizerFaults(text, "p/main.cpp"), seriousWarnings(text, "p/main.cpp"), overflowCheckedRust.Faults(text, "p/main.cpp")) {
			if !strings.HasPrefix(fault.Where, "p/main.cpp") {
				t.Errorf("%q is not in the user's source", fault.Where)
			}
		}
	})
}
