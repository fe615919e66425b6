// Package clipboard reads and writes the system's clipboard.
package clipboard

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"example.com/judgekit/judge/internal/proc"
)

// tools are tried in order; one that finds no display fails, and the next is tried.
var tools = [][]string{
	{"pbcopy"}, {"wl-copy"}, {"xclip", "-selection", "clipboard"}, {"xsel", "--clipboard", "--input"},
	{"powershell.exe", "-NoProfile", "-Command", "[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard ([Console]::In.ReadToEnd())"},
}

// Copy uses the system's tool, or else asks the terminal, and says which.
func Copy(ctx context.Context, text []byte) (how string, err error) {
	for _, tool := range tools {
		limited, cancel := context.WithTimeout(ctx, 10*time.Second)
		command := exec.CommandContext(limited, tool[0], tool[1:]...)
		command.Stdin = bytes.NewReader(text)
		err := command.Run()
		if cancel(); err == nil {
			return tool[0], nil
		}
	}
	terminal := os.Stderr
	if _, ok := proc.Terminal(terminal); !ok {
		if terminal, err = os.OpenFile("/dev/tty", os.O_WRONLY, 0); err != nil {
			return "", errors.New("--copy found no clipboard tool and no terminal; install wl-clipboard or xclip, or use -o FILE")
		}
		defer terminal.Close()
	}
	_, err = fmt.Fprintf(terminal, "\x1b]52;c;%s\a", base64.StdEncoding.EncodeToString(text))
	return "the terminal (OSC 52), if it allows that", err
}

var pasteTools = [][]string{
	{"pbpaste"}, {"wl-paste", "--no-newline"}, {"xclip", "-selection", "clipboard", "-o"}, {"xsel", "--clipboard", "--output"},
	{"powershell.exe", "-NoProfile", "-Command", "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw"},
}

// Paste returns the clipboard's text, through the system's tool.
func Paste(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	for _, tool := range pasteTools {
		if text, err := exec.CommandContext(ctx, tool[0], tool[1:]...).Output(); err == nil {
			return text, nil
		}
	}
	return nil, errors.New("--paste found no clipboard to read; install wl-clipboard or xclip, or write - in its place and paste into the terminal")
}
