package export_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/judgekit/tools/export"
)

var (
	full      = flag.Bool("full", false, "build every program in every way, not a fifth of them in one")
	extra     = flag.String("programs", "", "a txtar archive of more programs, NAME.go with NAME.in")
	compilers = flag.String("compilers", "gcc,clang", "the C compilers to build with, where they are installed")
)

// A build is one way to compile a translation. An eager one collects at every allocation.
type build struct {
	command []string
	eager   bool
}

// warnings leaves out those of what Go allows, or checks as the program runs.
const warnings = ` -Wall -Wextra -Werror -Wno-unused -Wno-unused-parameter -Wno-unused-but-set-parameter
	-Wno-sign-compare -Wno-misleading-indentation -Wno-tautological-compare -Wno-infinite-recursion -Wno-type-limits -Wno-address
	-Wno-bool-compare -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread -Wno-builtin-declaration-mismatch`

func builds() (all []build) {
	for compiler := range strings.SplitSeq(*compilers, ",") {
		if _, err := exec.LookPath(compiler); err == nil {
			warnings := map[bool]string{true: " -w", false: warnings}[strings.HasPrefix(compiler, "clang")]
			all = append(all, build{strings.Fields(compiler + " -xc -std=c11 -O2" + warnings), false},
				build{strings.Fields(compiler + " -xc++ -std=c++17 -O2" + warnings), true})
		}
	}
	return append(all, build{strings.Fields("gcc -xc -std=c11 -fsanitize=address,undefined -fno-sanitize-recover=all"), false})
}

func run(t *testing.T, dir, input string, argv ...string) (stdout, stderr string, code int) {
	t.Helper()
	command := exec.Command(argv[0], argv[1:]...)
	var out, errOut bytes.Buffer
	command.Dir, command.Stdin, command.Stdout, command.Stderr = dir, strings.NewReader(input), &out, &errOut
	command.Env = append(os.Environ(), "ASAN_OPTIONS=detect_stack_use_after_return=0:detect_leaks=0:exitcode=99", "UBSAN_OPTIONS=exitcode=99")
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return out.String(), errOut.String(), command.ProcessState.ExitCode()
}

func mustRun(t *testing.T, dir string, argv ...string) {
	t.Helper()
	if _, words, code := run(t, dir, "", argv...); code != 0 {
		t.Fatalf("%s:\n%.700s", argv, words)
	}
}

// agree requires that the Go program and its translation print the same and
// exit the same. The nth program is built in the nth way.
func agree(t *testing.T, n int, source []byte, input string) {
	if _, err := exec.LookPath("g++"); err != nil || runtime.GOOS != "linux" {
		t.Skip("needs gcc and g++ on Linux")
	}
	t.Parallel()
	dir := t.TempDir()
	translated, err := export.ToC(t.Context(), os.Environ(), "main.go", source, "")
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "main.go"), source, 0o666),
		os.WriteFile(filepath.Join(dir, "main.txt"), translated, 0o666)); err != nil {
		t.Fatal(err)
	}
	mustRun(t, dir, "go", "build", "-ldflags=-s -w", "-o", "original", "main.go")
	want, _, wantCode := run(t, dir, input, "./original")
	if t.Logf("%d bytes", len(translated)); want == "" {
		t.Fatal("the program prints nothing, so it shows nothing")
	}
	for i, build := range builds() {
		if !*full && i != n%len(builds()) {
			continue
		}
		stack := "8192" // the program brings its own, except under a sanitizer
		if slices.Contains(build.command, "-fsanitize=address,undefined") {
			stack = "1000000"
		}
		mustRun(t, dir, append(build.command, fmt.Sprint("-DGO_EAGER=", map[bool]int{true: 1}[build.eager]),
			"-o", "translated", "main.txt", "-lm", "-Wl,--as-needed", "-lstdc++")...)
		if got, stderr, code := run(t, dir, input, "sh", "-c", "ulimit -s "+stack+"; exec ./translated"); got != want || code != wantCode {
			wantLines, gotLines, line := strings.Split(want+"\n(end)", "\n"), strings.Split(got+"\n(end)", "\n"), 0
			for line < min(len(wantLines), len(gotLines))-1 && wantLines[line] == gotLines[line] {
				line++
			}
			t.Fatalf("%v: exit %d, want %d; line %d is\n%s\nwant\n%s\n%.2000s", build, code, wantCode, line+1, gotLines[line], wantLines[line], stderr)
		}
	}
}

func TestTranslationsAgreeWithGo(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	if *extra != "" {
		archives = []string{*extra}
	}
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		inputs := map[string]string{}
		for _, file := range archive.Files {
			inputs[file.Name] = string(file.Data)
		}
		for n, file := range archive.Files {
			if name, isProgram := strings.CutSuffix(file.Name, ".go"); isProgram && (*full || *extra != "" || crc32.ChecksumIEEE([]byte(name))%5 == 0) {
				t.Run(name, func(t *testing.T) { agree(t, n, file.Data, inputs[name+".in"]) })
			}
		}
	}
}

func TestRefusalsNameTheLineAndConstruct(t *testing.T) {
	for _, c := range []struct{ imports, statement, want string }{
		{"", "go main()", "goroutine"},
		{"", "c := make(chan int, 1); c <- 1", "channel"},
		{"", "defer func() { recover() }()", "recover"},

		{"reflect", "println(reflect.TypeOf(1).Name())", "reflect.TypeOf"},
		{"unsafe", "x := 1; println(*(*byte)(unsafe.Pointer(&x)))", "unsafe.Pointer"},
		{"regexp", `println(regexp.QuoteMeta("a"))`, "regexp.QuoteMeta"},
		{"time", "println(time.Now().Year())", "Year"},
		{"os", `println(os.Getenv("X"))`, "os.Getenv"},
		{"fmt", `fmt.Printf("%q", "x")`, "%q"},
		{"fmt", "fmt.Print(T(1)) }; type T int; func (T) Format(fmt.State, rune) {", "Format method"},
		{"fmt", "fmt.Scan(new(T)) }; type T int; func (*T) Scan(fmt.ScanState, rune) error { return nil", "Scan method"},
		{"iter", "iter.Pull(func(func(int) bool) {})", "iter.Pull"},
		{"slices", "for range slices.Values([]int{1}) { return }", "return inside a range"},
	} {
		source := "package main\n\nfunc main() {\n" + c.statement + "\n}\n"
		if c.imports != "" {
			source = strings.Replace(source, "\n\n", fmt.Sprintf("\nimport %q\n", c.imports), 1)
		}
		text, err := export.ToC(t.Context(), os.Environ(), "main.go", []byte(source), "")
		if refusal, ok := errors.AsType[*export.Refusal](err); !ok || text != nil || refusal.Place.Line != 4 || !strings.Contains(refusal.Construct, c.want) {
			t.Errorf("%s: want a refusal of %s on line 4, got %v", c.statement, c.want, err)
		}
	}
}

func TestEveryRefusalIsListed(t *testing.T) {
	_, err := export.ToC(t.Context(), os.Environ(), "main.go", []byte(`package main
import ("fmt"; "iter"; "reflect"; "slices")
func main() {
	go first()
	fmt.Printf("%q", reflect.TypeOf(1).Name())
}
func first() {
	for range slices.Values([]int{1}) { return }
	iter.Pull(func(func(int) bool) {})
	second()
}
func second() { recover() }
func neverRuns() { go main() }
`), "")
	got := regexp.MustCompile(`(?m)^main\.go:(\d+):\d+: cannot translate .*`).ReplaceAllString(fmt.Sprint(err), "$1")
	if got != "4\n5\n5\n8\n9\n12" {
		t.Error(err)
	}
}

func TestFilesAreShort(t *testing.T) {
	translate := func(imports, body string) []byte {
		text, err := export.ToC(t.Context(), os.Environ(), "main.go", []byte("package main\nimport ("+imports+")\nfunc main() {\n"+body+"\n}\n"), "")
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	sums := translate(`"bufio"; "fmt"; "os"`, `in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
		defer out.Flush()
		var n, sum int
		fmt.Fscan(in, &n)
		a := make([]int, n)
		for i := range a { fmt.Fscan(in, &a[i]); sum += a[i] }
		fmt.Fprintln(out, sum)`)
	fixed := translate(`"os"`, "os.Stdin.Read(buffer[:]); os.Stdout.Write(buffer[:1]) }\nvar buffer [9]byte\nfunc _() {")
	// Only the collector sorts.
	if len(sums) > 16<<10 || !bytes.Contains(sums, []byte("qsort")) || bytes.Contains(fixed, []byte("qsort")) {
		t.Errorf("%d bytes, and with no allocation %d", len(sums), len(fixed))
	}
}

func TestAProgramThatAllocatesNothingIsPlain(t *testing.T) {
	const start = "package main\nimport (\"bufio\"; \"os\")\nvar out = bufio.NewWriter(os.Stdout)\nvar a [9][9]int\n"
	for body, want := range map[string][2]string{
		"for i := 0; i < 9; i++ { for j := range 8 { a[i][j+1] = i * j } }": {"a.at[i].at[j + 1] = i * j;", "asm|qsort|#define . |Copyright"},
		"for i := 0; i <= 9; i++ { a[0][i]++ }":                             {"go_index(i, 9)", "asm|qsort"},
		"for i := 0; i < 9; i++ { i += 3; a[0][i]++ }":                      {"go_index(i, 9)", "asm|qsort"},
		"if a[0][0]++; a[0][0] < 9 { main() }":                              {"__asm__", "qsort|#define . "},
		"a[0][0] = len(make([]int, a[1][1]))":                               {"qsort", `(?s)(qsort|#define . ).*-- The solution`},
	} {
		text, err := export.ToC(t.Context(), os.Environ(), "main.go", []byte(start+"func main() {\ndefer out.Flush()\n"+body+"\n}\n"), "")
		if err != nil || !bytes.Contains(text, []byte(want[0])) || regexp.MustCompile(want[1]).Match(text) {
			t.Errorf("%s: want %q and no %q, got %v\n%s", body, want[0], want[1], err, text)
		}
	}
}

func TestKeepsNamesAndComments(t *testing.T) {
	text, err := export.ToC(t.Context(), os.Environ(), "main.go", []byte(`// Header.
package main

const limit = 7

// halve rounds down.
func halve(height int) int {
	// Inside.
	return height / limit // Beside.
}

func main() { println(halve(4)) }
`), "")
	want := "// halve rounds down.\nstatic i64 halve(i64 height) {\n\t// Inside.\n\treturn height / limit; // Beside.\n}\n"
	if err != nil || !bytes.HasPrefix(text, []byte("// Header.\n")) || !bytes.Contains(text, []byte(want)) || bytes.Contains(text, []byte("go_grow")) {
		t.Errorf("%v\n%s", err, text)
	}
}

// Whatever type-checks is translated or refused for a stated reason.
func FuzzFrontEnd(f *testing.F) {
	f.Add("package main\nfunc main() { x := []int{1}; for i, v := range x { x[i] = v<<2 + len(x) }; switch { case true: break } }")
	f.Add("package main\ntype T struct{ a [2]*T; m map[string]any }\nfunc (t T) f(...int) (r T) { defer t.f(1); return }\nfunc main() { g := T{}.f; _, _ = g().m[`a`].(T) }")
	f.Add("package main\nfunc id[T any](x T) T { return x }\nfunc main() { L: for i := 0.5; id(i) < 3; i++ { func() { i-- }(); continue L } }")
	f.Fuzz(func(t *testing.T, source string) {
		if !compilesAlone(source) {
			t.Skip()
		}
		_, err := export.ToC(context.Background(), os.Environ(), "main.go", []byte(source), "")
		if _, refused := errors.AsType[*export.Refusal](err); err != nil && (!refused || strings.Contains(err.Error(), "fault of the translator")) {
			t.Fatal(err)
		}
	})
}

func compilesAlone(source string) bool {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "main.go", source, 0)
	if err != nil || file.Name.Name != "main" || len(file.Imports) > 0 {
		return false
	}
	pkg, err := new(types.Config).Check("main", fset, []*ast.File{file}, nil)
	return err == nil && pkg.Scope().Lookup("main") != nil
}
