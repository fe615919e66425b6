// Package textfile reads files as people save them. Clean text is UTF-8 with
// no byte-order mark, and ends each line, the last too, with a line feed.
package textfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"example.com/judgekit/judge/internal/files/blob"
)

// Read returns a small file as clean text.
func Read(path string) ([]byte, error) {
	raw, err := blob.File(path)
	if err != nil {
		return nil, err
	}
	return Decode(path, raw)
}

// Decode returns a small file's content as clean text.
func Decode(path string, raw blob.Blob) ([]byte, error) {
	const largest = 16 << 20
	if raw.Size() > largest {
		return nil, fmt.Errorf("%s: larger than the 16 MB that a source or settings file may be", path)
	}
	var text bytes.Buffer
	if err := raw.Read(func(r *io.SectionReader) error { return Clean(&text, r) }); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text.Bytes(), nil
}

// Load returns a file of any size as clean text. A large one that needs
// cleaning is copied to spare.
func Load(path, spare string) (blob.Blob, error) {
	raw, err := blob.File(path)
	if err != nil {
		return raw, err
	}
	if isClean(raw) {
		return raw, nil
	}
	spool := blob.Spool{Path: spare}
	err = raw.Read(func(r *io.SectionReader) error { return Clean(&spool, r) })
	text, closeErr := spool.Finish()
	if err = errors.Join(err, closeErr); err != nil {
		return text, fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

func isClean(raw blob.Blob) bool {
	if raw.Size() == 0 {
		return true
	}
	order, mark := encodingOf(raw.Range(0, 4))
	if order != nil || mark > 0 || !bytes.Equal(raw.Range(raw.Size()-1, raw.Size()), []byte("\n")) {
		return false
	}
	_, err := raw.WriteTo(returnFinder{})
	return err == nil
}

type returnFinder struct{}

func (returnFinder) Write(p []byte) (int, error) {
	if bytes.IndexByte(p, '\r') >= 0 {
		return 0, errors.New("carriage return")
	}
	return len(p), nil
}

// encodingOf returns UTF-16's byte order, or nil, and the length of the mark.
func encodingOf(head []byte) (order binary.ByteOrder, mark int) {
	switch {
	case bytes.HasPrefix(head, []byte("\xef\xbb\xbf")):
		return nil, 3
	case bytes.HasPrefix(head, []byte("\xff\xfe")):
		return binary.LittleEndian, 2
	case bytes.HasPrefix(head, []byte("\xfe\xff")):
		return binary.BigEndian, 2
	case len(head) >= 2 && head[1] == 0:
		return binary.LittleEndian, 0
	case len(head) >= 2 && head[0] == 0:
		return binary.BigEndian, 0
	}
	return nil, 0
}

var errEncoding = errors.New("neither UTF-8 nor UTF-16 text; save it as UTF-8")

// Clean copies src to dst as clean text.
func Clean(dst io.Writer, src io.Reader) error {
	in, out := bufio.NewReader(src), lineWriter{Writer: bufio.NewWriter(dst), last: '\n'}
	head, _ := in.Peek(4)
	order, mark := encodingOf(head)
	in.Discard(mark)
	var err error
	for err == nil {
		if order == nil {
			var c byte
			if c, err = in.ReadByte(); err == nil {
				out.put(c)
			}
			continue
		}
		var r rune
		if r, err = readUTF16(in, order); err == nil {
			for _, c := range []byte(string(r)) {
				out.put(c)
			}
		}
	}
	if err != io.EOF {
		return err
	}
	for ; out.returns > 1; out.returns-- {
		out.WriteByte('\n')
	}
	if out.last != '\n' {
		out.put('\n')
	}
	return out.Flush()
}

func readUTF16(in *bufio.Reader, order binary.ByteOrder) (rune, error) {
	units, err := in.Peek(4)
	if len(units) == 0 {
		return 0, err
	}
	if len(units) == 1 || order.Uint16(units) == 0 {
		return 0, errEncoding
	}
	r, width := rune(order.Uint16(units)), 2
	if utf16.IsSurrogate(r) && len(units) == 4 {
		r, width = utf16.DecodeRune(r, rune(order.Uint16(units[2:]))), 4
	}
	in.Discard(width)
	return r, nil
}

// lineWriter turns CR LF, CR CR LF and a lone CR into LF.
type lineWriter struct {
	*bufio.Writer
	last    byte
	returns int
}

func (w *lineWriter) put(c byte) {
	w.last = c
	if c == '\r' {
		w.returns++
		return
	}
	for ; w.returns > 0 && c != '\n'; w.returns-- {
		w.WriteByte('\n')
	}
	w.returns = 0
	w.WriteByte(c)
}

// WithoutBlankTail drops the blank lines that end clean text.
func WithoutBlankTail(text blob.Blob) blob.Blob {
	const step = 4096
	keep := int64(0) // just past the earliest line feed of the blank tail
	for end := text.Size(); end > 0; end -= step {
		part := text.Range(end-step, end)
		content := len(bytes.TrimRight(part, " \t\n"))
		if feed := bytes.IndexByte(part[content:], '\n'); feed >= 0 {
			keep = end - int64(len(part)-content-feed-1)
		}
		if content > 0 {
			if keep == 0 || keep == text.Size() {
				return text
			}
			return text.Prefix(keep)
		}
	}
	return blob.Blob{}
}

// TrimLineEnds drops the spaces and tabs that end each line.
func TrimLineEnds(text blob.Blob, spare string) (blob.Blob, error) {
	return trimLineEnds(text, spare, " \t\r")
}

func trimLineEnds(text blob.Blob, spare, cutset string) (blob.Blob, error) {
	spool := blob.Spool{Path: spare}
	err := text.Read(func(r *io.SectionReader) error {
		in, out := bufio.NewReader(r), bufio.NewWriter(&spool)
		var blanks []byte
		for {
			switch c, err := in.ReadByte(); {
			case err == io.EOF:
				return out.Flush()
			case err != nil:
				return err
			case strings.IndexByte(cutset, c) >= 0:
				blanks = append(blanks, c)
			default:
				if c != '\n' {
					out.Write(blanks)
				}
				blanks = blanks[:0]
				out.WriteByte(c)
			}
		}
	})
	trimmed, closeErr := spool.Finish()
	return trimmed, errors.Join(err, closeErr)
}

// WithoutReturns undoes the CR LF of a program that prints in Windows text mode.
func WithoutReturns(text blob.Blob, spare string) (blob.Blob, error) {
	return trimLineEnds(text, spare, "\r")
}
