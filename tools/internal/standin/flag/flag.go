// Package flag stands in for flag, with a fresh set of flags for each case.
package flag

import (
	real "flag"
	"io"

	"example.com/judgekit/tools/internal/standin/os"
	"example.com/judgekit/tools/internal/standin/process"
)

var set = new(real.FlagSet)

func init() {
	process.BeforeEachCase(func() {
		*set = real.FlagSet{}
		set.SetOutput(io.Discard)
	})
}

func Parse() {
	if set.Parse(os.Args[1:]) != nil {
		os.Exit(2)
	}
}

var (
	Arg, Args, NArg, Bool       = set.Arg, set.Args, set.NArg, set.Bool
	Int, Int64, Float64, String = set.Int, set.Int64, set.Float64, set.String
	IntVar                      = set.IntVar
)
