// Package bufio is the part of bufio that reads and writes a file's bytes. It is used where a program needs no more.
package bufio

import (
	"errors"
	"io"
	"os"
	"rt"
)

var (
	ErrInvalidUnreadByte = errors.New("bufio: invalid use of UnreadByte")
	ErrBufferFull        = errors.New("bufio: buffer full")
	ErrNegativeCount     = errors.New("bufio: negative count")
)

// A Reader holds the bytes from next up to end. last is the one that may be unread, or -1.
type Reader struct {
	buf                 []byte
	fd, next, end, last int
}

func NewReader(f *os.File) *Reader { return NewReaderSize(f, 4096) }

func NewReaderSize(f *os.File, size int) *Reader {
	if size < 16 {
		size = 16
	}
	return &Reader{rt.Buffer(size), f.Number(), 0, 0, -1}
}

func (b *Reader) ReadByte() (byte, error) {
	if b.next == b.end {
		b.next = 0
		if b.end = rt.Read(b.fd, b.buf); b.end == 0 {
			return 0, io.EOF
		}
	}
	c := b.buf[b.next]
	b.next++
	b.last = int(c)
	return c, nil
}

func (b *Reader) UnreadByte() error {
	if b.last < 0 {
		return ErrInvalidUnreadByte
	}
	if b.next == 0 { // the input has ended since
		b.end = 1
	} else {
		b.next = b.next - 1
	}
	b.buf[b.next] = byte(b.last)
	b.last = -1
	return nil
}

func (b *Reader) Buffered() int { return b.end - b.next }

func (b *Reader) Peek(n int) ([]byte, error) {
	if n < 0 {
		return nil, ErrNegativeCount
	}
	b.last = -1
	for more := 1; more > 0 && b.Buffered() < min(n, len(b.buf)); b.end += more {
		b.end = copy(b.buf, b.buf[b.next:b.end])
		b.next = 0
		more = rt.Read(b.fd, b.buf[b.end:])
	}
	held := b.buf[b.next : b.next+min(n, b.Buffered())]
	if n > len(b.buf) {
		return held, ErrBufferFull
	} else if n > len(held) {
		return held, io.EOF
	}
	return held, nil
}

func (b *Reader) Discard(n int) (done int, err error) {
	if n < 0 {
		return 0, ErrNegativeCount
	}
	for done < n && err == nil {
		_, err = b.Peek(1)
		skipped := min(n-done, b.Buffered())
		b.next += skipped
		done += skipped
	}
	return done, err
}

type Writer struct {
	buf   []byte
	fd, n int
}

func NewWriter(f *os.File) *Writer { return NewWriterSize(f, 0) }

func NewWriterSize(f *os.File, size int) *Writer {
	if size <= 0 {
		size = 4096
	}
	return &Writer{rt.Buffer(size), f.Number(), 0}
}

func (b *Writer) Flush() error {
	rt.Write(b.fd, b.buf, b.n)
	b.n = 0
	return nil
}

func (b *Writer) WriteByte(c byte) error {
	if b.n == len(b.buf) {
		b.Flush()
	}
	b.buf[b.n] = c
	b.n++
	return nil
}

func (b *Writer) Write(p []byte) (int, error) {
	if rt.Place(b.buf, b.n, p) {
		b.n += len(p)
	} else {
		b.Flush()
		rt.Write(b.fd, p, len(p))
	}
	return len(p), nil
}

func (b *Writer) WriteString(s string) (int, error) { return b.Write(rt.Thawed(s)) }
