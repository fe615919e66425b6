// Package process is a worker's main loop, and the state of the process that
// each case believes it is.
package process

import (
	"os"
	"runtime"
	"time"

	"example.com/judgekit/tools/internal/standin/wire"
)

const (
	// A batch ends early past either of these, so that the judge can tell slow from hung.
	batchTime = 50 * time.Millisecond
	batchSize = 1 << 20

	largestOutput = 8 << 20
)

var (
	// Case is the request being served. Its Input shrinks as it is read.
	Case wire.Request

	reply  wire.Reply
	exited bool
	resets []func()
)

// BeforeEachCase registers a stand-in's reset.
func BeforeEachCase(reset func()) { resets = append(resets, reset) }

// Serve runs start and main for each request. It never returns.
func Serve(start, main func()) {
	// The caller is locked to its thread, which would make each hand-over a system call.
	go func() {
		conn := &wire.Conn{In: os.Stdin, Out: os.Stdout}
		for {
			requests, err := conn.ReadRequests()
			if err != nil {
				os.Exit(0)
			}
			began := time.Now()
			for _, Case = range requests {
				runCase(start, main)
				if conn.AddReply(reply) > batchSize || time.Since(began) > batchTime {
					break
				}
			}
			conn.FinishBatch(peakKB())
		}
	}()
	select {}
}

var caseEnded = make(chan struct{}, 1)

func runCase(start, main func()) {
	began := time.Now()
	reply, exited = wire.Reply{Output: reply.Output[:0], Draws: reply.Draws[:0], Stderr: reply.Stderr[:0],
		Written: reply.Written[:0]}, false
	for _, reset := range resets {
		reset()
	}
	go func() {
		defer func() {
			if recover(); !exited {
				reply.Ending = wire.Crashed
			}
			caseEnded <- struct{}{}
		}()
		start()
		main()
		exited = true
	}()
	<-caseEnded
	reply.Elapsed = time.Since(began)
	clearing.learn(reply.Elapsed)
}

// Exit ends the case. Deferred calls do run, but nothing they print counts.
func Exit(code int) {
	if !exited {
		reply.ExitCode = code
	}
	if code == 0 {
		end(wire.Finished)
	}
	end(wire.Crashed)
}

// Abandon ends a case that only a real process can run.
func Abandon() { end(wire.Abandoned) }

func end(how wire.Ending) {
	if !exited {
		exited, reply.Ending = true, how
	}
	runtime.Goexit()
}

// PrintError adds to standard error.
func PrintError[T string | []byte](text T) {
	if !exited {
		reply.Stderr = append(reply.Stderr, text[:min(len(text), wire.StderrKept-len(reply.Stderr))]...)
	}
}

// Print adds to standard output, or to the wanted file.
func Print[T string | []byte](text T, isToFile bool) {
	to := &reply.Output
	if isToFile {
		to = &reply.Written
	}
	if len(*to)+len(text) > largestOutput {
		end(wire.Abandoned)
	}
	if !exited {
		*to = append(*to, text...)
	}
}

// Create starts the wanted file. Only a real process can write another, or write it twice.
func Create(name string) {
	if name != Case.Wanted || len(reply.Written) > 0 {
		Abandon()
	}
}
