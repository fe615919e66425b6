package toolchain

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/base/lex"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/javac"
	"example.com/judgekit/judge/internal/run/mutate"
	"example.com/judgekit/tools/instrument"
)

var (
	//go:embed java/JudgekitWorker.java
	javaServer []byte
	//go:embed java/probes.java.txt
	javaProbes string
)

// Each class loader would spend a millisecond on each place that joins texts, as javac builds them by default.
var plainJoins = []string{"-XDstringConcat=inline"}

var java = Tools{
	Server: &Server{Language: lang.Java, Text: javaServer, Kind: Loading, ProgramFlags: plainJoins, RunFlags: []string{
		"-XX:+IgnoreUnrecognizedVMOptions", "-XX:-PrintWarnings", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable",
		"-XX:TieredStopAtLevel=1", "-Xmn32m", "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote",
	}},
	Checked: &CheckedBuild{
		Variant: Variant{Name: javaProbes + javac.Source, Rewrite: checkJava}, Faults: reportedOverflows,
		Advice: map[result.Kind]string{"": "Java wraps round; if that is meant, end the line with // vet:ignore overflow"},
	},
	Tracer:     &Tracer{Flags: plainJoins, Edit: traceJava},
	Mutator:    &Mutator{mutate.Java, javaUnits, flagsOf(append(plainJoins, "-nowarn", "-Xmaxerrs", "9999"))},
	Profiler:   javaProfiler,
	Debugger:   jdb,
	SiteChecks: []SiteCheck{crlf},
}

// A wrapping is the text that goes before a node, in place of its operator, and after it. Only the middle may be "".
type wrapping struct{ before, middle, after string }

// wrapJava adds calls of the probes to a source, and keeps its lines as they are. wrap is given each node's operator.
func wrapJava(ctx context.Context, host Host, source []byte,
	wrap func(n javac.Node, sign string, line int) wrapping) ([]byte, error) {
	type edit struct {
		start, end, order int
		text              string
	}
	nodes, err := host.JavaNodes(ctx, source)
	text, edits := string(source), []edit{}
	tokens := lex.Java.Code(text)
	for i, n := range nodes {
		at, _ := slices.BinarySearchFunc(tokens, n.Middle, func(t lex.Token, offset int) int { return t.Start - offset })
		sign := tokens.At(at)
		w := wrap(n, sign.Text, lex.LineAt(text, n.Middle))
		// At one place, the inner nodes end first, and then the outer ones start.
		edits = append(edits, edit{n.Start, n.Start, i, w.before}, edit{n.End, n.End, -1 - i, w.after})
		if w.middle != "" {
			edits = append(edits, edit{sign.Start, sign.End, 0, w.middle})
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.order-b.order) })
	var out []byte
	at := 0
	for _, e := range edits {
		out, at = append(append(out, text[at:e.start]...), e.text...), e.end
	}
	return withProbes(append(out, text[at:]...)), err
}

func withProbes(text []byte) []byte {
	return append(text, strings.ReplaceAll(javaProbes, "FILE", lang.JavaFile(text))...)
}

func checkJava(ctx context.Context, host Host, text []byte, _ string) (lang.Files, error) {
	lines := strings.Split(string(text), "\n")
	checked, err := wrapJava(ctx, host, text, func(n javac.Node, sign string, line int) wrapping {
		after := fmt.Sprintf(", %d)", line)
		switch {
		case strings.Contains(lines[line-1], "vet:ignore overflow"):
		case n.Role == javac.Arithmetic:
			return wrapping{" Jk_.of(", ", '" + sign + "',", after}
		case n.Role == javac.Shift:
			return wrapping{" Jk_.shift(", ",", after}
		case n.Role == javac.Update && lex.LineAt(string(text), n.Start) == line:
			return wrapping{"", fmt.Sprintf("%s Jk_.right(%s, '%c',", sign, text[n.Start:n.Middle], sign[0]), after}
		case n.Role == javac.Narrowing:
			return wrapping{" Jk_.narrow(", "", after}
		}
		return wrapping{}
	})
	return lang.Files{lang.JavaFile(text): checked}, err
}

func traceJava(ctx context.Context, host Host, text []byte) ([]byte, Sites, error) {
	sites := Sites{}
	traced, err := wrapJava(ctx, host, text, func(n javac.Node, sign string, line int) wrapping {
		site := uint64(len(sites))
		switch n.Role {
		case javac.Block:
			sites[site] = instrument.Site{Line: lex.LineAt(string(text), n.Start)}
			return wrapping{fmt.Sprintf("{ Jk_.hit(%d); ", site), "", " }"}
		case javac.Comparison:
			sites[site] = instrument.Site{Line: line, IsComparison: true}
			return wrapping{" Jk_.compare(", ",", fmt.Sprintf(", %d) %s 0", site, sign)}
		}
		return wrapping{}
	})
	return traced, sites, err
}

func javaUnits(ctx context.Context, host Host, text []byte) (units []instrument.Unit, _ error) {
	kinds := map[javac.Role]instrument.UnitKind{
		javac.Statement: instrument.Statement, javac.Condition: instrument.Condition, javac.Value: instrument.Value,
	}
	nodes, err := host.JavaNodes(ctx, text)
	for _, n := range nodes {
		if kind, isUnit := kinds[n.Role]; isUnit {
			units = append(units, instrument.Unit{Start: n.Start, End: n.End, Kind: kind, Type: n.Type})
		}
	}
	slices.SortFunc(units, func(a, b instrument.Unit) int { return a.Start - b.Start })
	return units, err
}

var javaMain = regexp.MustCompile(`\bvoid\s+main\s*\([^{]*\{`)

// Its flags have a loop stop for each sample, which it would not in code that is fully optimised.
var javaProfiler = &Profiler{func(duration time.Duration) Variant {
	return Variant{RunFlags: []string{"-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1"},
		Edit: func(text []byte) []byte {
			return withProbes(javaMain.ReplaceAll(text, fmt.Appendf(nil, "$0 Jk_.profile(%d);", duration.Milliseconds())))
		}}
}, timedLines}
