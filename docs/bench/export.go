package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/txtar"
)

const sumsWithFscan = `package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, x, sum int
	for fmt.Fscan(in, &n); n > 0; n-- {
		fmt.Fscan(in, &x)
		sum += x
	}
	fmt.Println(sum)
}
`

// exported builds a Go program, and its export.
func exported(text []byte) (original, translated string, size kilobytes) {
	source := write(filepath.Join(newPath(), "main.go"), text)
	c := output(judge, "export", "--lang", "c", source)
	return goBuild(source), cBuild(write(newPath()+".c", c), "-std=c11"), kilobytes(len(c)+1023) >> 10
}

func exports() {
	for _, file := range txtar.Parse(read("docs/bench/testdata/garbage.txtar")).Files {
		name := strings.TrimSuffix(file.Name, ".go")
		original, translated, _ := exported(file.Data)
		if !bytes.Equal(output(original), output(translated)) {
			panic(name + ": the export disagrees")
		}
		t := medians(7, running(translated), running(original))
		ours, theirs := peak(os.DevNull, translated), peak(os.DevNull, original)
		row(name+": time, export / Go", ratio(t[0], t[1]), "≤ 1.2", "%v / %v", t[0], t[1])
		row("  memory / (2 × Go's + 8 MB)", ratio(ours, 2*theirs+8<<10), "≤ 1", "%v, and Go's %v", ours, theirs)
	}
	original, translated, size := exported([]byte(sumsWithFscan))
	input := write(newPath(), output(goBuild(write(newPath()+".go", []byte(plainGenerator)))))
	t := medians(7, on(input, translated), on(input, original))
	row("10⁶ numbers by Fscan: time, export / Go", ratio(t[0], t[1]), "", "%v / %v", t[0], t[1])
	row("  its source / 16 KB", ratio(size, 16), "≤ 1", "%v", size)
}
