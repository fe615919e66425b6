// Package os stands in for the part of os that a solution uses.
package os

import (
	"io"
	real "os"

	"example.com/judgekit/tools/internal/standin/process"
)

// A File is a standard stream, or one of the case's files.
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

// written is the number of the file that the case writes.
const written = 3

func Create(name string) (*File, error) {
	process.Create(name)
	return &File{written, new(bool), nil}, nil
}

func WriteFile(name string, content []byte, _ real.FileMode) error {
	f, _ := Create(name)
	_, err := f.Write(content)
	return err
}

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
	if f.number == 2 {
		process.PrintError(text)
	} else {
		process.Print(text, f.number == written)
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
