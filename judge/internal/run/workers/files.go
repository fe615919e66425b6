package workers

import (
	"bytes"
	"regexp"
	"slices"

	"example.com/judgekit/tools/worker"
)

// Files are those that a problem has in place of the standard streams. Each may be "".
type Files struct {
	Input, Output string
	// AreOptional is for a right program, which may use the streams all the same.
	AreOptional bool
}

// into returns the requests with each input in its file.
func (f Files) into(requests []worker.Request) []worker.Request {
	if f.Input+f.Output != "" {
		requests = slices.Clone(requests)
	}
	for i := 0; i < len(requests) && f.Input+f.Output != ""; i++ {
		r := &requests[i]
		if r.Wanted = f.Output; f.Input != "" {
			if r.Files = []worker.File{{Name: f.Input, Content: r.Input}}; !f.AreOptional {
				r.Input = nil
			}
		}
	}
	return requests
}

var tracePiece = regexp.MustCompile("\x1etrace[^\x1f]*\x1f")

// outputOf returns a case's answer, and then its trace.
func (f Files) outputOf(reply worker.Reply) []byte {
	if f.Output == "" || f.AreOptional && len(reply.Written) == 0 {
		return reply.Output
	}
	return append(reply.Written, bytes.Join(tracePiece.FindAll(reply.Output, -1), nil)...)
}
