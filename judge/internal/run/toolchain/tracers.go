package toolchain

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/tools/instrument"
)

// A Tracer makes a program count its blocks and note how its comparisons come out. When
// it ends, the program adds to its output \x1etrace, three hexadecimal numbers for each
// site that it reached, and \x1f. The numbers are the site, its count and its orders.
type Tracer struct {
	Flags []string
	// Edit returns the text to build, and its sites by their numbers.
	Edit func(ctx context.Context, host Host, text []byte) ([]byte, Sites, error)
	// With no Edit, the compiler adds calls of Helpers. They are built apart, so that they do not trace themselves.
	Helpers     []byte
	HelperFlags []string
	// Locate finds the sites in the built program, where the compiler has placed them.
	Locate func(executable string, sources ...string) (Sites, error)
}

// Sites says where each site of a traced program is. Those in libraries are left out.
type Sites map[uint64]instrument.Site

var (
	//go:embed tracer/trace.c
	nativeTraceHelpers []byte
	//go:embed tracer/trace.py
	pythonTraceScript string
)

var goTracer = &Tracer{
	Edit: func(ctx context.Context, host Host, text []byte) ([]byte, Sites, error) {
		edited, list, err := instrument.Traced(ctx, host.Env, text)
		sites := Sites{}
		for i, site := range list {
			sites[uint64(i)] = site
		}
		return edited, sites, err
	},
}

var pythonTracer = &Tracer{
	Edit: func(ctx context.Context, host Host, text []byte) ([]byte, Sites, error) {
		command := exec.CommandContext(ctx, host.Tool, "-I", "-c", pythonTraceScript)
		command.Stdin, command.Env = bytes.NewReader(text), host.Env
		printed, err := command.Output()
		if err != nil {
			return nil, nil, fmt.Errorf("it could not be rewritten for tracing: %w", err)
		}
		first, edited, _ := bytes.Cut(printed, []byte("\n"))
		sites := Sites{}
		for pair := range slices.Chunk(strings.Fields(string(first)), 2) {
			line, _ := strconv.Atoi(pair[0])
			sites[uint64(len(sites))] = instrument.Site{Line: line, IsComparison: pair[1] == "1"}
		}
		return edited, sites, nil
	},
}

var nativeTracer = &Tracer{
	Flags: []string{
		"-O0", "-g1", "-w", "-fsanitize-coverage=trace-pc",
		"-fsanitize-coverage=trace-cmp", "-fno-sanitize-link-runtime",
	},
	Helpers: nativeTraceHelpers, HelperFlags: []string{"-c", "-O1", "-g", "-w", "-fPIC"}, Locate: locateCalls,
}
