// Package wire is what the judge and a worker say to each other: a batch of
// requests, then a batch of replies, each as one frame. The servers, in
// C, Python and Java, write the same frames.
package wire

import (
	"encoding/binary"
	"errors"
	"io"
	"time"
)

// A Mode says what happens to a program's random draws.
type Mode byte

const (
	Plain  Mode = iota
	Record      // the draws are sent back with the reply
	Replay      // they are taken from the request, and returned
)

// A Draw is one random choice; 0 is its simplest value.
type Draw struct {
	Site  uint32 // where in the program it was made
	Value uint64
	Bound uint64 // Value is below it; 0 stands for 2⁶⁴
}

// A Request is one case to run.
type Request struct {
	Argument string // none if empty
	Input    []byte
	Mode     Mode
	Draws    []Draw
	// Wrap takes a replayed value modulo its bound, instead of capping it.
	Wrap bool
	// Arguments follow Argument, and may name Files, which the case can read.
	Arguments []string
	Files     []File
	// Wanted names the file that the case is to write, if any.
	Wanted string
}

// A File exists for one case.
type File struct {
	Name    string
	Content []byte
}

// An Ending is how a case ended.
type Ending byte

const (
	Finished  Ending = iota
	Crashed          // a panic, or an exit with a code other than 0
	Abandoned        // too much output, too many draws, or a need for the real system
)

// A Reply is what a case did.
type Reply struct {
	Ending  Ending
	Elapsed time.Duration
	Output  []byte
	Draws   []Draw
	// ExitCode is what os.Exit was given, if it was called.
	ExitCode int
	// Stderr is the start of standard error, up to StderrKept.
	Stderr []byte
	// Written is what the wanted file then holds.
	Written []byte
}

// StderrKept is enough for a checker's message.
const StderrKept = 1024

// A Batch answers the first requests of a frame: a slow worker stops early.
type Batch struct {
	Replies []Reply
	PeakKB  uint64
}

// A Conn reads and writes frames. Requests last until it reads again.
type Conn struct {
	In  io.Reader
	Out io.Writer

	sent, received, rest []byte
	broken               bool
}

const (
	headerSize   = 4
	largestFrame = 256 << 20
)

var errFrame = errors.New("malformed frame")

func (c *Conn) WriteRequests(requests []Request) error {
	for _, request := range requests {
		wrap := uint64(0)
		if request.Wrap {
			wrap = 1
		}
		c.putBytes([]byte(request.Argument))
		c.putBytes(request.Input)
		c.put(uint64(request.Mode)<<1 | wrap)
		c.putDraws(request.Draws)
		c.put(uint64(len(request.Arguments)))
		for _, argument := range request.Arguments {
			c.putBytes([]byte(argument))
		}
		c.put(uint64(len(request.Files)))
		for _, file := range request.Files {
			c.putBytes([]byte(file.Name))
			c.putBytes(file.Content)
		}
		c.putBytes([]byte(request.Wanted))
	}
	return c.flush()
}

func (c *Conn) ReadRequests() (requests []Request, err error) {
	for err = c.fill(); err == nil && len(c.rest) > 0; {
		request := Request{Argument: string(c.takeBytes()), Input: c.takeBytes()}
		flags := c.take()
		request.Mode, request.Wrap, request.Draws = Mode(flags>>1), flags&1 == 1, c.takeDraws()
		for range c.takeLength() {
			request.Arguments = append(request.Arguments, string(c.takeBytes()))
		}
		for range c.takeLength() {
			request.Files = append(request.Files, File{string(c.takeBytes()), c.takeBytes()})
		}
		request.Wanted = string(c.takeBytes())
		requests = append(requests, request)
	}
	return requests, c.check(err)
}

// AddReply adds to the frame that FinishBatch sends, and returns its size so far.
func (c *Conn) AddReply(reply Reply) int {
	c.put(uint64(reply.Ending) + 1)
	c.put(uint64(reply.Elapsed))
	c.putBytes(reply.Output)
	c.putDraws(reply.Draws)
	c.put(uint64(reply.ExitCode))
	c.putBytes(reply.Stderr)
	c.putBytes(reply.Written)
	return len(c.sent)
}

func (c *Conn) FinishBatch(peakKB uint64) error {
	c.put(0)
	c.put(peakKB)
	return c.flush()
}

func (c *Conn) ReadBatch() (batch Batch, err error) {
	c.received = nil // the replies keep the buffer
	if err := c.fill(); err != nil {
		return batch, err
	}
	for ending := c.take(); ending != 0; ending = c.take() {
		batch.Replies = append(batch.Replies,
			Reply{
				Ending(ending - 1), time.Duration(c.take()), c.takeBytes(), c.takeDraws(), int(c.take()), c.takeBytes(),
				c.takeBytes(),
			})
	}
	batch.PeakKB = c.take()
	return batch, c.check(nil)
}

func (c *Conn) begin() {
	if len(c.sent) == 0 {
		c.sent = append(c.sent, make([]byte, headerSize)...)
	}
}

func (c *Conn) put(n uint64) {
	c.begin()
	c.sent = binary.AppendUvarint(c.sent, n)
}

func (c *Conn) putBytes(data []byte) {
	c.put(uint64(len(data)))
	c.sent = append(c.sent, data...)
}

func (c *Conn) putDraws(draws []Draw) {
	c.put(uint64(len(draws)))
	for _, draw := range draws {
		c.put(uint64(draw.Site))
		c.put(draw.Value)
		c.put(draw.Bound)
	}
}

func (c *Conn) flush() error {
	c.begin()
	binary.LittleEndian.PutUint32(c.sent, uint32(len(c.sent)-headerSize))
	_, err := c.Out.Write(c.sent)
	c.sent = c.sent[:0]
	return err
}

func (c *Conn) fill() error {
	var header [headerSize]byte
	if _, err := io.ReadFull(c.In, header[:]); err != nil {
		return err
	}
	size := binary.LittleEndian.Uint32(header[:])
	if size > largestFrame {
		return errFrame
	}
	if cap(c.received) < int(size) {
		c.received = make([]byte, size+size/4)
	}
	c.rest = c.received[:size]
	_, err := io.ReadFull(c.In, c.rest)
	return err
}

func (c *Conn) check(err error) error {
	if err == nil && c.broken {
		return errFrame
	}
	return err
}

func (c *Conn) take() uint64 {
	n, size := binary.Uvarint(c.rest)
	if size <= 0 {
		c.rest, c.broken = nil, true
		return 0
	}
	c.rest = c.rest[size:]
	return n
}

func (c *Conn) takeLength() int {
	n := c.take()
	if n > uint64(len(c.rest)) {
		c.rest, c.broken = nil, true
		return 0
	}
	return int(n)
}

func (c *Conn) takeBytes() []byte {
	n := c.takeLength()
	data := c.rest[:n:n]
	c.rest = c.rest[n:]
	return data
}

func (c *Conn) takeDraws() (draws []Draw) {
	for n := c.takeLength(); n > 0; n-- {
		draws = append(draws, Draw{uint32(c.take()), c.take(), c.take()})
	}
	return draws
}
