// Package inputs makes, validates and shrinks a problem's inputs.
package inputs

import (
	"context"
	"time"

	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/stress/workers"
)

// A Source knows what a problem's inputs look like.
type Source interface {
	// Maker and Validator name what does each job, or are "" if nothing does.
	Maker() string
	Validator() string

	// Make returns the input that a recipe's arguments ask for.
	Make(ctx context.Context, arguments []string) (blob.Blob, error)
	// Validate returns what is wrong with an input, or "".
	Validate(ctx context.Context, input blob.Blob) (complaint string, err error)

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
	Text blob.Blob
	Seed int64
	// Shrunk says that the seed gave the input that this one was shrunk from.
	Shrunk bool
	// Audit is set where a worker made the text. It reports whether the real generator agrees.
	Audit func(context.Context) (bool, error)
}

// Open returns a problem's source of inputs.
func Open(r *referee.Referee) (Source, error) { return &programs{referee: r}, nil }

// OfTest returns a test's input as clean text, making it if need be.
func OfTest(ctx context.Context, r *referee.Referee, source Source, test problem.Test) (blob.Blob, error) {
	if test.Recipe == nil {
		return r.Load(test.Input)
	}
	var arguments []string
	for _, argument := range test.Recipe.Args {
		arguments = append(arguments, string(argument))
	}
	return source.Make(ctx, arguments)
}
