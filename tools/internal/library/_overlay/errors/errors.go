package errors

type errorString struct{ s string }

func (e *errorString) Error() string { return e.s }

// A standard error is one that a library declares. The translator makes it in place
// of calling New, so that it needs no memory.
type standard string

func (e standard) Error() string { return string(e) }

func New(text string) error { return &errorString{text} }

var ErrUnsupported = New("unsupported operation")

func Unwrap(err error) error {
	if wrapper, ok := err.(interface{ Unwrap() error }); ok {
		return wrapper.Unwrap()
	}
	return nil
}

func Is(err, target error) bool {
	if err == nil || target == nil {
		return err == target
	}
	for ; err != nil; err = Unwrap(err) {
		if own, ok := err.(interface{ Is(error) bool }); err == target || ok && own.Is(target) {
			return true
		}
	}
	return false
}
