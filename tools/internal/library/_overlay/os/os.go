package os

import (
	"errors"
	"io"
	"rt"
)

// A File reads ahead, so that reading a byte at a time costs no system call.
type File struct {
	fd     int
	unread []byte
	buffer []byte
}

var (
	ahead  [4096]byte
	Stdin  = &File{}
	Stdout = &File{fd: 1}
	Stderr = &File{fd: 2}

	// Args is as a judge runs a solution: with none.
	Args = []string{"main"}

	ErrInvalid = errors.New("invalid argument")
)

func Exit(code int) { rt.Exit(code) }

func Open(name string) (*File, error)   { return open(name, false) }
func Create(name string) (*File, error) { return open(name, true) }

func open(name string, create bool) (*File, error) {
	fd := rt.Open(name+"\x00", create)
	if fd < 0 {
		return nil, errors.New("open " + name + ": no such file or directory")
	}
	return &File{fd: fd, buffer: make([]byte, len(ahead))}, nil
}

func ReadFile(name string) ([]byte, error) {
	file, err := Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

func (f *File) Read(p []byte) (n int, err error) {
	if f == nil {
		return 0, ErrInvalid
	}
	if f.fd == 0 {
		f.buffer = ahead[:]
	}
	if len(f.unread) == 0 && len(p) < 512 && len(p) > 0 {
		f.unread = f.buffer[:rt.Read(f.fd, f.buffer)]
	} else if len(f.unread) == 0 {
		n = rt.Read(f.fd, p)
	}
	if n == 0 {
		n = copy(p, f.unread)
		f.unread = f.unread[n:]
	}
	if n <= 0 && len(p) > 0 {
		return 0, io.EOF
	}
	return n, nil
}

func (f *File) Write(p []byte) (int, error) {
	if !rt.Write(f.Number(), p, len(p)) {
		return 0, ErrInvalid
	}
	return len(p), nil
}

// Number is for the small bufio.
func (f *File) Number() int {
	if f == nil {
		return -1
	}
	return f.fd
}

func (f *File) WriteString(s string) (int, error) { return f.Write(rt.Thawed(s)) }

func (f *File) Close() error {
	if f == nil || f.fd < 0 {
		return ErrInvalid
	}
	rt.Close(f.fd)
	f.fd, f.unread = -1, nil
	return nil
}
