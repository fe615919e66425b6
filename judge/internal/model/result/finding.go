package result

import (
	"fmt"
	"go/token"
)

// A Finding is what vet says of a line.
type Finding struct {
	token.Position
	Rule, Message string
	Severity      Severity
}

// Where names its line, as main.go:17.
func (f Finding) Where() string { return fmt.Sprint(f.Filename, ":", f.Line) }

// A Severity is named as in JSON.
type Severity string

const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)
