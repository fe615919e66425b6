package toolchain

import (
	"cmp"
	_ "embed"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/model/lang"
)

// DebugInput is the file, in a session's folder, that holds the standard input.
const DebugInput = ".stdin"

// A Debugger starts a program with its input connected, and keeps the keyboard.
type Debugger struct {
	Tools   []string // the first on PATH is used; with none, it is the language's own
	Install string
	Env     []string
	// Variant is given the absolute path of the user's file, and the version of the language.
	Variant func(path, version string) Variant
	// Start returns the debugger's arguments, and the files that it needs in its folder.
	Start func(Session) ([]string, lang.Files)
}

// A Session is one run under a debugger.
type Session struct {
	Tool    string   // the debugger's name
	Program []string // the command that runs it otherwise
	Path    string   // of the user's file
	Library []string
	// StopAt is the function to stop in. It is "" if the program crashes, and is to stop there.
	StopAt string
}

// haltOnReport makes a sanitizer's first report stop the program.
var haltOnReport = []string{"ASAN_OPTIONS=detect_leaks=0:abort_on_error=1", "UBSAN_OPTIONS=halt_on_error=1:abort_on_error=1"}

var (
	//go:embed debugger/crash.star
	delveCrash []byte
	//go:embed debugger/crash.gdb
	gdbCrash []byte
	//go:embed debugger/start.py
	pdbStart []byte
)

func startingWith(format, path string) func([]byte) []byte {
	return func(text []byte) []byte { return append(fmt.Appendf(nil, format, filepath.ToSlash(path)), text...) }
}

var delve = &Debugger{
	Tools: []string{"dlv"}, Install: "go install github.com/go-delve/delve/cmd/dlv@latest",
	Variant: func(path, version string) Variant {
		flags := "-gcflags=-N -l"
		if version != "" {
			flags += " -lang=go" + version
		}
		return Variant{Flags: []string{flags, "-ldflags="}, Edit: startingWith("//line %s:1\n", path)}
	},
	Start: func(s Session) ([]string, lang.Files) {
		script := "source .crash.star\n"
		if s.StopAt != "" {
			script = "break main." + s.StopAt + "\ncontinue\n"
		}
		return []string{"exec", "--allow-non-terminal-interactive", "--init", ".init", "-r", "stdin:" + DebugInput,
				s.Program[0]},
			lang.Files{".init": []byte(script), ".crash.star": delveCrash}
	},
}

const gdbInstall = "apt install gdb on Debian, or xcode-select --install on macOS"

var (
	nativeDebugger = &Debugger{[]string{"gdb", "lldb"}, gdbInstall, haltOnReport, func(path, _ string) Variant {
		return Variant{Flags: append(slices.Clip(sanitized.Flags), "-O0", "-g", "-w"),
			Edit: startingWith("#line 1 %q\n", path)}
	}, startNative}
	rustDebugger = &Debugger{nativeDebugger.Tools, gdbInstall, nil, func(path, _ string) Variant {
		return Variant{Flags: []string{"-g", "-Copt-level=0", "-Cpanic=abort", "--remap-path-prefix=main.rs=" + path}}
	}, func(s Session) ([]string, lang.Files) {
		if s.StopAt != "" {
			s.StopAt = "main::" + s.StopAt
		}
		return startNative(s)
	}}
)

func startNative(s Session) ([]string, lang.Files) {
	if s.Tool == "lldb" {
		return []string{"-o", "breakpoint set -n " + cmp.Or(s.StopAt, "abort"), "-o", "process launch -i " + DebugInput,
			s.Program[0]}, nil
	}
	script := "set confirm off\nrun < " + DebugInput + "\n" + string(gdbCrash)
	if s.StopAt != "" {
		script = "break " + s.StopAt + "\n" + script
	}
	return []string{"-q", "-x", ".init", s.Program[0]}, lang.Files{".init": []byte(script)}
}

var pdb = &Debugger{Start: func(s Session) ([]string, lang.Files) {
	return append([]string{"-B", ".start.py", s.Path, s.StopAt}, s.Library...), lang.Files{".start.py": pdbStart}
}}

var javaStdin = regexp.MustCompile(`(java\.io\.)?FileDescriptor\.in\b`)

// jdb cannot connect an input, so the program starts in a class that does.
var jdb = &Debugger{
	Tools: []string{"jdb"}, Install: "apt install default-jdk-headless on Debian",
	Variant: func(string, string) Variant {
		return Variant{Flags: []string{"-g"}, Edit: func(text []byte) []byte {
			return fmt.Appendf(javaStdin.ReplaceAll(text, []byte("Jk_.in")), `
class Jk_ {
    static java.io.FileDescriptor in;
    public static void main(String[] args) throws Throwable {
        in = new java.io.FileInputStream(%q).getFD();
        System.setIn(new java.io.BufferedInputStream(new java.io.FileInputStream(in)));
        %s.main(args);
    }
}`, DebugInput, lang.JavaClass(text))
		}}
	},
	Start: func(s Session) ([]string, lang.Files) {
		path, class := s.Program[len(s.Program)-2], s.Program[len(s.Program)-1]
		script := "run\n"
		if s.StopAt != "" {
			script = "stop in " + class + "." + s.StopAt + "\n" + script
		}
		flags := slices.DeleteFunc(slices.Clone(s.Program), func(word string) bool {
			return !strings.HasPrefix(word, "-Xss") && !strings.HasPrefix(word, "-D")
		})
		return append(flags, "-sourcepath", filepath.Dir(s.Path), "-classpath", path,
				class[:strings.LastIndex(class, ".")+1]+"Jk_"),
			lang.Files{"jdb.ini": []byte(script)}
	},
}
