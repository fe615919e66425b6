// Package javac keeps Java's compiler alive, which makes each build after the first several times as quick.
// It also lists a source's nodes, from that compiler's own typed tree.
package javac

import (
	"context"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"example.com/judgekit/judge/internal/run/proc"
)

// Source is the program that stays alive.
//
//go:embed Resident.java
var Source string

// ErrMissing is for a Java that cannot run the compiler within itself.
var ErrMissing = errors.New("that needs java to be a JDK's, of version 11 or later")

// A Compiler serves one request at a time, from Start until Close.
type Compiler struct {
	mu                sync.Mutex
	requests, replies *os.File
	stop              func()
}

// Start runs it from a folder that holds its classes. It does nothing the second time.
func (c *Compiler) Start(java string, env []string, classes string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stop != nil {
		return
	}
	spec := proc.Spec{Dir: classes, Env: env, Argv: []string{java, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
		"-XX:-UsePerfData", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-Xss64m", "-cp", classes, "Resident"}}
	// A failure here shows as a failed request.
	spec.Stdin, c.requests, _ = os.Pipe()
	c.replies, spec.RawStdout, _ = os.Pipe()
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { proc.Run(ctx, spec) })
	c.stop = func() { cancel(); running.Wait(); c.requests.Close(); c.replies.Close() }
}

func (c *Compiler) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stop != nil {
		c.stop()
	}
}

// Run is javac with some arguments. Its paths must be absolute.
func (c *Compiler) Run(ctx context.Context, arguments ...string) (printed string, ok bool, err error) {
	ended := make(chan string, 1)
	go func() { // a request that is given up still ends, so the compiler stays warm
		c.mu.Lock()
		defer c.mu.Unlock()
		request, size := strings.Join(arguments, "\x00"), uint32(0)
		c.requests.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(request))), request...))
		binary.Read(c.replies, binary.BigEndian, &size)
		reply, _ := io.ReadAll(io.LimitReader(c.replies, int64(size)))
		ended <- string(reply)
	}()
	select {
	case <-ctx.Done():
		return "", false, ctx.Err()
	case reply := <-ended:
		if reply == "" {
			return "", false, ErrMissing
		}
		return reply[1:], reply[0] == '0', nil
	}
}

// A Role says what can be done with a node.
type Role string

const (
	Arithmetic Role = "arithmetic" // + - or * of whole numbers
	Shift      Role = "shift"      // to the left
	Update     Role = "update"     // += -= or *=, of a target that can be read twice
	Narrowing  Role = "narrowing"  // a long that is cast to int
	Comparison Role = "comparison" // of whole numbers
	Block      Role = "block"      // a statement that may start one
	// These are the units of mutants.
	Statement Role = "statement"
	Condition Role = "condition"
	Value     Role = "value"
)

// A Node is a part of a source, by its offsets. Its first operand ends at Middle.
type Node struct {
	Role               Role
	Start, Middle, End int
	Type               string
}

// Listing returns a source's nodes in the form that is cached.
func (c *Compiler) Listing(ctx context.Context, text []byte) (string, error) {
	printed, _, err := c.Run(ctx, "", string(text))
	return printed, err
}

// Nodes reads a listing. Each comes before those that it holds.
func Nodes(printed string) (all []Node) {
	for line := range strings.Lines(printed) {
		var n Node
		fmt.Sscan(line, &n.Role, &n.Start, &n.Middle, &n.End, &n.Type)
		all = append(all, n)
	}
	return all
}
