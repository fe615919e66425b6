// Package blob holds an input or output: in memory while it is small, and in
// a file beyond that, so that the judge's memory does not grow with it.
package blob

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
)

// InMemory is the size up to which content stays in memory.
const InMemory = 256 << 10

// A Blob is unchanging content. The zero Blob is empty.
type Blob struct {
	data []byte // all of it, unless it is large
	path string // a file with the same content, if there is one
	size int64
	// owner keeps a temporary file for as long as any copy of the Blob lives.
	owner *tempFile
}

// Of wraps data.
func Of(data []byte) Blob { return Blob{data: data, size: int64(len(data))} }

// Text wraps a string.
func Text(text string) Blob { return Of([]byte(text)) }

// File refers to a file's content.
func File(path string) (Blob, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Blob{}, err
	}
	if !info.Mode().IsRegular() { // reading a pipe might never end
		return Blob{}, fmt.Errorf("%s: not a regular file", path)
	}
	if info.Size() > InMemory {
		return Blob{path: path, size: info.Size()}, nil
	}
	data, err := os.ReadFile(path)
	return Blob{data: data, path: path, size: int64(len(data))}, err
}

// OnDisk refers to a file without reading it.
func OnDisk(path string, size int64) Blob { return Blob{path: path, size: size} }

func (b Blob) Size() int64 { return b.size }

// Bytes returns the content if it is in memory.
func (b Blob) Bytes() ([]byte, bool) { return b.data, int64(len(b.data)) == b.size }

// Read calls use with the content.
func (b Blob) Read(use func(*io.SectionReader) error) error {
	if data, ok := b.Bytes(); ok {
		return use(io.NewSectionReader(bytes.NewReader(data), 0, b.size))
	}
	defer runtime.KeepAlive(b.owner)
	file, err := os.Open(b.path)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(io.NewSectionReader(file, 0, b.size))
}

// WriteTo implements io.WriterTo.
func (b Blob) WriteTo(w io.Writer) (n int64, err error) {
	if data, ok := b.Bytes(); ok {
		written, err := w.Write(data)
		return int64(written), err
	}
	err = b.Read(func(r *io.SectionReader) error {
		n, err = io.Copy(w, r)
		return err
	})
	return n, err
}

// Range returns the bytes from start to end, as far as they can be read.
func (b Blob) Range(start, end int64) []byte {
	end = min(end, b.size)
	start = min(max(start, 0), end)
	if data, ok := b.Bytes(); ok {
		return data[start:end]
	}
	part, n := make([]byte, end-start), 0
	b.Read(func(r *io.SectionReader) (err error) {
		n, err = r.ReadAt(part, start)
		return err
	})
	return part[:n]
}

// All returns the whole content, which should not be large.
func (b Blob) All() []byte { return b.Range(0, b.size) }

func (b Blob) String() string { return string(b.All()) }

// Prefix returns the first size bytes.
func (b Blob) Prefix(size int64) Blob {
	if data, ok := b.Bytes(); ok {
		return Of(data[:size])
	}
	return Blob{path: b.path, size: size, owner: b.owner}
}

// Path names a file with the content, writing it to fallback if there is none.
// The name holds only while the Blob is reachable.
func (b Blob) Path(fallback string) (string, error) {
	if info, err := os.Stat(b.path); err == nil && info.Size() == b.size {
		return filepath.Abs(b.path)
	}
	return fallback, b.Copy(fallback)
}

// Copy writes the content to a scratch file.
func (b Blob) Copy(path string) error {
	os.Remove(path) // on ext4, truncating a file forces a write to disk
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = b.WriteTo(file)
	return cmp.Or(err, file.Close())
}

// Hash returns the content's SHA-256 in hexadecimal. A file that cannot be read is reported where it is used.
func (b Blob) Hash() string {
	hash := sha256.New()
	b.WriteTo(hash)
	return hex.EncodeToString(hash.Sum(nil))
}
