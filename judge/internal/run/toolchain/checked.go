package toolchain

import (
	"context"
	"regexp"
	"strings"

	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
)

// A Variant is another build of a program: with more flags, or from rewritten text.
type Variant struct {
	Name            string // tells it from other variants in the cache
	Flags, RunFlags []string
	Edit            func(text []byte) []byte
	Rewrite         func(ctx context.Context, host Host, text []byte, version string) (lang.Files, error)
}

// IsClangOnly reports a variant's flag that GCC has no need of, and refuses.
func IsClangOnly(flag string) bool {
	return flag == "-ferror-limit=0" || flag == "-fno-sanitize-link-runtime"
}

// A CheckedBuild checks itself as it runs. Its readers are given text with the
// user's own paths in it, and the paths of the source and its parts.
type CheckedBuild struct {
	Variant
	// Faults reads a run's standard error, and Warnings the compiler's output.
	Faults, Warnings func(text string, paths ...string) []Fault
	// Advice says why a fault may be harmless, and what to do then. That under "" is for any kind.
	Advice map[result.Kind]string
	// ExplainsCrashes says that a plain build's crash names no line, and this one's does.
	ExplainsCrashes bool
}

// A Fault is what a checked build found at a line.
type Fault struct {
	Kind        result.Kind
	Where, What string
}

// Crash explains a plain run that died. Alone it proves nothing, since a checked build needs more stack.
const Crash result.Kind = "crash"

var rustOverflow = regexp.MustCompile(`panicked at (?:(.+:\d+):\d+:\n(attempt to .* with overflow)|` +
	`'(attempt to .* with overflow)', (.+:\d+):\d+)`)

var overflowCheckedRust = &CheckedBuild{
	Variant: Variant{Name: "overflow checks", Flags: []string{"-C", "overflow-checks=on"}},
	Advice:  map[result.Kind]string{"": "the site's build wraps round; if that is meant, use a wrapping_ method"},
	Faults: func(stderr string, paths ...string) []Fault {
		found := rustOverflow.FindStringSubmatch(stderr)
		if found == nil {
			return nil
		}
		where := found[1] + found[4]
		if !strings.HasPrefix(where, paths[0]+":") { // the overflow is in a library function, such as sum
			where = paths[0]
		}
		return []Fault{{result.Overflow, where, found[2] + found[3]}}
	},
}
