// Picture runs the README's story in tmux, and draws the screen as docs/run.svg.
// Run it from the repository's top:
//
//	go run ./docs/picture
package main

import (
	"fmt"
	"html"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const columns, rows = 104, 120

var work string

func run(argv ...string) string {
	printed, err := exec.Command(argv[0], argv[1:]...).CombinedOutput()
	if err != nil {
		log.Fatalf("%v: %v\n%s", argv, err, printed)
	}
	return string(printed)
}

func tmux(words ...string) string {
	return run(append([]string{"tmux", "-u", "-f", os.DevNull, "-S", filepath.Join(work, "socket")}, words...)...)
}

var prompt = regexp.MustCompile(`(?m)(^\$|program's\):|none:|\(y/n\))\s*\z`)

// enter types a line, and returns the screen once it asks for the next.
func enter(line string) string {
	tmux("send-keys", line, "Enter")
	for range 300 {
		time.Sleep(200 * time.Millisecond)
		if screen := tmux("capture-pane", "-p"); prompt.MatchString(screen) {
			return strings.TrimSpace(screen)
		}
	}
	log.Fatalf("no prompt followed %q", line)
	return ""
}

// envious answers the last question on the screen, as its reader would.
func envious(screen string) (pairs int) {
	questions := regexp.MustCompile(`N K +\d+ (\d+)\n +h +(.*)`).FindAllStringSubmatch(screen, -1)
	last := questions[len(questions)-1]
	k, _ := strconv.Atoi(last[1])
	var heights []int
	for _, word := range strings.Fields(last[2])[:k] {
		h, _ := strconv.Atoi(word)
		for _, earlier := range heights {
			if earlier < h {
				pairs++
			}
		}
		heights = append(heights, h)
	}
	return pairs
}

func main() {
	var err error
	if work, err = os.MkdirTemp("", "judgekit-picture-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(work)
	run("go", "build", "-o", filepath.Join(work, "judge"), "./judge")
	run(filepath.Join(work, "judge"), "import", "docs/examples/hats/statement.txt", filepath.Join(work, "hats"), "--lang", "python")
	run("cp", "docs/examples/hats/main.py", filepath.Join(work, "hats"))
	tmux("new-session", "-d", "-x", fmt.Sprint(columns), "-y", fmt.Sprint(rows), "-c", work,
		`PATH="$PWD:$PATH" JUDGEKIT_CACHE="$PWD/cache" PS1='$ ' exec sh`)
	defer tmux("kill-server")
	time.Sleep(time.Second)
	enter("judge hats --subtask 2-4 > log; clear")
	for screen := enter("judge ask hats --subtask 2-4"); !strings.HasSuffix(screen, "$"); {
		switch {
		case strings.HasSuffix(screen, "legal? (y/n)"):
			screen = enter("n")
		case strings.HasSuffix(screen, "(y/n)"):
			screen = enter("y")
		case strings.HasSuffix(screen, "none:"):
			screen = enter("1")
		default:
			screen = enter(fmt.Sprint(envious(screen)))
		}
	}
	enter("judge hats --subtask 2-4 --suggest")
	screen := strings.TrimSuffix(strings.TrimSpace(tmux("capture-pane", "-p", "-e")), "\n$")
	screen = strings.ReplaceAll(screen, work+"/", "")
	if err := os.WriteFile("docs/run.svg", []byte(drawn(strings.Split(screen, "\n"))), 0o666); err != nil {
		log.Fatal(err)
	}
}

var (
	styledText = regexp.MustCompile(`(?:\x1b\[([\d;]*)m)?([^\x1b]*)`)
	colours    = map[string]string{"31": "#ff7b72", "32": "#56d364", "33": "#e3b341", "2": "#8b949e"}
)

func drawn(lines []string) string {
	const plain, height = "#e6edf3", 17
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="monospace" font-size="13">`+"\n",
		8*columns+24, height*len(lines)+24)
	svg.WriteString(`<rect width="100%" height="100%" rx="6" fill="#0d1117"/>` + "\n")
	colour := plain
	for i, line := range lines {
		fmt.Fprintf(&svg, `<text x="12" y="%d" xml:space="preserve">`, 24+height*i)
		for _, part := range styledText.FindAllStringSubmatch(line, -1) {
			for code := range strings.SplitSeq(part[1], ";") {
				if code == "0" || code == "39" {
					colour = plain
				} else if colours[code] != "" {
					colour = colours[code]
				}
			}
			if part[2] != "" {
				fmt.Fprintf(&svg, `<tspan fill="%s">%s</tspan>`, colour, html.EscapeString(part[2]))
			}
		}
		svg.WriteString("</text>\n")
	}
	return svg.String() + "</svg>\n"
}
