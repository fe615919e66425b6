package lang

import (
	"cmp"
	"embed"
	"fmt"
	"path"
	"strings"
)

//go:embed skeleton/main.go skeleton/other
var skeletons embed.FS

// A Skeleton is a main file to start from.
type Skeleton struct {
	file string // under skeleton/
	// openInput and openOutput are the lines for a problem that uses files. They follow the line after.
	after, openInput, openOutput string
}

// filesLine marks their place where no other line does, and is dropped.
const filesLine = "{files}"

// Name is the file's in a problem folder.
func (s Skeleton) Name() string { return strings.TrimSuffix(path.Base(s.file), ".txt") }

// Text returns it for a problem's file names, where "" is the standard stream.
func (s Skeleton) Text(input, output string) (text []byte) {
	whole, _ := skeletons.ReadFile("skeleton/" + s.file)
	for line := range strings.Lines(string(whole)) {
		code := strings.TrimSpace(line)
		if code != filesLine {
			text = append(text, line...)
		}
		for _, stream := range [][2]string{{s.openInput, input}, {s.openOutput, output}} {
			if code == cmp.Or(s.after, filesLine) && stream[1] != "" {
				text = append(text, strings.Replace(line, code, fmt.Sprintf(stream[0], stream[1]), 1)...)
			}
		}
	}
	return text
}

var (
	goSkeleton     = Skeleton{"main.go", "source, sink := os.Stdin, os.Stdout", "source, _ = os.Open(%q)", "sink, _ = os.Create(%q)"}
	cSkeleton      = Skeleton{"other/main.c.txt", "", `if (!freopen(%q, "r", stdin)) return 1;`, `if (!freopen(%q, "w", stdout)) return 1;`}
	cppSkeleton    = Skeleton{"other/main.cpp.txt", "", cSkeleton.openInput, cSkeleton.openOutput}
	pythonSkeleton = Skeleton{"other/main.py.txt", "", "sys.stdin = open(%q)", `sys.stdout = open(%q, "w")`}
	javaSkeleton   = Skeleton{"other/Main.java.txt", "", "System.setIn(new FileInputStream(%q));", "System.setOut(new PrintStream(%q));"}
	rustSkeleton   = Skeleton{"other/main.rs.txt", "", "let mut source = std::fs::File::open(%q).unwrap();", "let sink = std::fs::File::create(%q).unwrap();"}
)
