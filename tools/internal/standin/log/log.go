// Package log stands in for log, so that Fatal ends only the case.
package log

import (
	"io"
	real "log"

	"example.com/judgekit/tools/internal/standin/os"
	"example.com/judgekit/tools/internal/standin/process"
)

const (
	Ldate, Ltime, Lmicroseconds = real.Ldate, real.Ltime, real.Lmicroseconds
	Llongfile, Lshortfile       = real.Llongfile, real.Lshortfile
	LUTC, Lmsgprefix, LstdFlags = real.LUTC, real.Lmsgprefix, real.LstdFlags
)

type Logger struct{ *real.Logger }

func New(out io.Writer, prefix string, flags int) *Logger {
	return &Logger{real.New(out, prefix, flags)}
}

func (l *Logger) Fatal(v ...any)                 { l.Print(v...); os.Exit(1) }
func (l *Logger) Fatalf(format string, v ...any) { l.Printf(format, v...); os.Exit(1) }
func (l *Logger) Fatalln(v ...any)               { l.Println(v...); os.Exit(1) }

var standard = New(nil, "", 0)

func init() {
	process.BeforeEachCase(func() {
		SetOutput(os.Stderr)
		SetPrefix("")
		SetFlags(LstdFlags)
	})
}

func Default() *Logger { return standard }

var (
	SetFlags, SetPrefix, SetOutput, Print = standard.SetFlags, standard.SetPrefix, standard.SetOutput, standard.Print
	Printf, Println, Fatal, Fatalf        = standard.Printf, standard.Println, standard.Fatal, standard.Fatalf
	Fatalln, Panic, Panicf, Panicln       = standard.Fatalln, standard.Panic, standard.Panicf, standard.Panicln
)
