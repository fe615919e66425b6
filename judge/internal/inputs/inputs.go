// Package inputs makes, validates and shrinks a problem's inputs. Its two kinds
// of source are format.txt, and the programs gen/ and validate/.
package inputs

import (
	"context"
	"fmt"
	"time"

	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/files/textfile"
	"example.com/judgekit/judge/internal/inputs/format"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/stress/workers"
)

// A Source knows what a problem's inputs look like.
type Source interface {
	// Maker and Validator name what does each job, or are "" if nothing does.
	Maker() string
	Validator() string

	// Doubt says why an input that it makes or shrinks may not be legal, or is "".
	Doubt() string
	Remarks() result.Remarks

	// Make returns the input that a recipe's arguments ask for.
	Make(ctx context.Context, arguments []string) (Input, error)
	// Edges names the inputs at the extremes, and Edge makes one.
	Edges() []string
	Edge(ctx context.Context, name string, seed int64, pins []string) (Input, error)
	// Cases takes apart an input of several independent cases, or returns nil.
	Cases(input blob.Blob) *format.Cases
	// Validate returns what is wrong with an input, or "".
	Validate(ctx context.Context, input Input) (complaint string, err error)

	// Join adds its programs to a stress run's team, before Small or Shrink is called.
	Join(ctx context.Context, team *workers.Team, firstSeed int64) error
	// Small returns the small inputs of up to count seeds in a row, and at least one.
	Small(ctx context.Context, team *workers.Team, seed, count int64) ([]Input, error)
	// Shrink offers smaller and smaller inputs to fails, for about as long as
	// allowed. It returns a note if it had to make do with a weak method.
	Shrink(ctx context.Context, team *workers.Team, from Input, allowed time.Duration, fails func(Input) bool) (note string)
}

// An Input is a text, and where it came from.
type Input struct {
	Text        blob.Blob
	Seed        int64
	ByGenerator bool // gen/ made it
	Doubt       string
	Rules       *problem.Rules // a test's
	// Scale is set on a small input that may be too much for a brute force.
	Scale format.Scale
	// Shrunk says that the seed gave the input that this one was shrunk from.
	Shrunk bool
	// Audit is set where a worker made the text. It reports whether the real generator agrees.
	Audit func(context.Context) (bool, error)
}

// Open returns a problem's source of inputs.
func Open(r *referee.Referee) (Source, error) {
	source, path := &programs{referee: r}, r.Problem.Format
	if path == "" {
		return source, nil
	}
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	f, err := format.Parse(path, string(text))
	if f == nil || err != nil {
		return source, err
	}
	return describedBy(f, source), nil
}

// OfTest returns a test's input as clean text, making it if need be.
func OfTest(ctx context.Context, r *referee.Referee, source Source, test problem.Test) (Input, error) {
	if test.Recipe == nil {
		text, err := r.Load(test.Input)
		return Input{Text: text, Rules: test.Rules}, err
	}
	if source.Maker() == "" {
		return Input{}, fmt.Errorf("a generated test needs gen/, or a %s that is filled in; add one", problem.FormatName)
	}
	var arguments []string
	for _, argument := range test.Recipe.Args {
		arguments = append(arguments, string(argument))
	}
	input, err := source.Make(ctx, arguments)
	input.Rules = test.Rules
	return input, err
}
