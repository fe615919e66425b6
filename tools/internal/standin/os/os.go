// Package os stands in for the part of os that a solution uses.
package os

import (
	"io"
	real "os"

	"example.com/judgekit/tools/internal/standin/process"
)

// A File is a standard stream, or one of the case's files opened for reading.
type File struct {
	number uintptr
	closed *bool
	unread *[]byte
}

var (
	Stdin, Stdout, Stderr *File
	Args                  []string

	closed [3]bool
)

func init() {
	process.BeforeEachCase(func() {
		closed = [3]bool{}
		Stdin, Stdout, Stderr = NewFile(0, ""), NewFile(1, ""), NewFile(2, "")
		Args = []string{real.Args[0]}
		if process.Case.Argument != "" {
			Args = append(Args, process.Case.Argument)
		}
		Args = append(Args, process.Case.Arguments...)
	})
}

func NewFile(number uintptr, _ string) *File {
	return &File{number, &closed[number], &process.Case.Input}
}

func ReadFile(name string) ([]byte, error) {
	for _, file := range process.Case.Files {
		if file.Name == name {
			return append([]byte{}, file.Content...), nil
		}
	}
	process.Abandon()
	return nil, nil
}

func Open(name string) (*File, error) {
	content, err := ReadFile(name)
	return &File{0, new(bool), &content}, err
}

// A checker writes a file to say why it rejects, which a real process then repeats.

func WriteFile(string, []byte, real.FileMode) error { process.Abandon(); return nil }
func Create(string) (*File, error)                  { process.Abandon(); return nil, nil }

func Exit(code int)                        { process.Exit(code) }
func Getenv(name string) string            { return real.Getenv(name) }
func LookupEnv(name string) (string, bool) { return real.LookupEnv(name) }

func (f *File) Read(p []byte) (int, error) {
	if *f.closed || f.number != 0 {
		return 0, real.ErrClosed
	}
	n := copy(p, *f.unread)
	*f.unread = (*f.unread)[n:]
	if n == 0 && len(p) > 0 {
		return 0, io.EOF
	}
	return n, nil
}

func (f *File) Write(p []byte) (int, error)       { return write(f, p) }
func (f *File) WriteString(s string) (int, error) { return write(f, s) }

func write[T string | []byte](f *File, text T) (int, error) {
	if *f.closed || f.number == 0 {
		return 0, real.ErrClosed
	}
	if f.number == 1 {
		process.Print(text)
	} else {
		process.PrintError(text)
	}
	return len(text), nil
}

func (f *File) Close() error {
	if *f.closed {
		return real.ErrClosed
	}
	*f.closed = true
	return nil
}
