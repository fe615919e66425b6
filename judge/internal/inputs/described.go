package inputs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/build"
	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/inputs/format"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/stress/shrink"
	"example.com/judgekit/judge/internal/stress/workers"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/tools/worker"
)

// described is the source that format.txt is. Where gen/ or validate/ exists,
// it leaves their jobs to them.
type described struct {
	referee  *referee.Referee
	format   *format.Format
	programs *programs
	// rejected says which stored test the format refuses, or is "".
	rejected func() string
}

func describedBy(f *format.Format, p *programs) *described {
	d := &described{referee: p.referee, format: f, programs: p}
	d.rejected = sync.OnceValue(func() string {
		for _, test := range d.referee.Problem.Tests {
			if input, err := d.referee.Load(test.Input); err == nil {
				if violation := d.check(input); violation != nil {
					return fmt.Sprintf("%s, %v", test.Input, violation)
				}
			}
		}
		return ""
	})
	return d
}

func bytesOf(input blob.Blob) []byte { return input.Range(0, input.Size()) }

func (d *described) check(input blob.Blob) error {
	if units.Size(input.Size()) > format.Largest {
		return fmt.Errorf("it is larger than the %v that a format can read", format.Largest)
	}
	if violation := d.format.Check(bytesOf(input)); violation != nil {
		return violation
	}
	return nil
}

func (d *described) Maker() string     { return cmp.Or(d.programs.Maker(), problem.FormatName) }
func (d *described) Validator() string { return cmp.Or(d.programs.Validator(), problem.FormatName) }
func (d *described) Edges() []string   { return d.format.Edges() }

func (d *described) Doubt() string {
	switch unconfirmed := d.format.Unconfirmed; {
	case d.programs.Validator() != "":
		return ""
	case d.rejected() != "":
		return d.format.Path + " rejects a stored test, so this input may not be legal"
	case len(unconfirmed) > 0:
		return fmt.Sprintf("this input may break a ? line of %s, such as line %d: %s", d.format.Path, unconfirmed[0].Number, unconfirmed[0].Text)
	}
	return ""
}

func (d *described) Remarks() (remarks result.Remarks) {
	if rejected := d.rejected(); rejected != "" {
		remarks.Warnings = []string{fmt.Sprintf("%s rejects a stored test, so it is in doubt: %s", problem.FormatName, rejected)}
	}
	for _, line := range d.format.Unconfirmed {
		remarks.Notes = append(remarks.Notes, fmt.Sprintf("%s:%d: ? %s", d.format.Path, line.Number, line.Text))
	}
	return remarks
}

func (d *described) Cases(input blob.Blob) *format.Cases {
	if units.Size(input.Size()) > format.Largest {
		return nil
	}
	return d.format.Cases(bytesOf(input))
}

func (d *described) Validate(ctx context.Context, input Input) (string, error) {
	if d.programs.Validator() != "" {
		return d.programs.Validate(ctx, input)
	}
	err := d.check(input.Text)
	// A generator may break its lines as it likes, and outranks a format in doubt.
	if violation, _ := errors.AsType[*format.Violation](err); err == nil || input.ByGenerator && (violation == nil || violation.OfLayout || d.rejected() != "") {
		return "", nil
	}
	return err.Error(), nil
}

// Make takes a seed, the name of a size, and NAME=VALUE pins, in any order.
func (d *described) Make(ctx context.Context, arguments []string) (Input, error) {
	if d.programs.Maker() != "" {
		return d.programs.Make(ctx, arguments)
	}
	request := format.Request{Seed: 1, Style: "max"}
	for _, argument := range arguments {
		if seed, err := strconv.ParseInt(argument, 10, 64); err == nil {
			request.Seed = seed
		} else if strings.Contains(argument, "=") {
			request.Pins = append(request.Pins, argument)
		} else {
			request.Style = argument
		}
	}
	return d.make(ctx, nil, request)
}

func (d *described) Edge(ctx context.Context, name string, seed int64, pins []string) (Input, error) {
	return d.make(ctx, nil, format.Request{Seed: seed, Style: name, Pins: pins})
}

// ErrRefused marks inputs that the format makes and validate/ does not take.
var ErrRefused = errors.New("validate/ refuses what it makes")

// make makes an input that validate/ takes, if there is one.
func (d *described) make(ctx context.Context, team *workers.Team, request format.Request) (Input, error) {
	input, tries := Input{Seed: request.Seed, Doubt: d.Doubt()}, 200
	if request.Style == "small" {
		input.Scale = format.ScaleOf(request.Seed)
	}
	for ; request.Try < tries; request.Try++ {
		text, err := d.format.Make(request)
		if err != nil {
			return input, err
		}
		input.Text = blob.Of(text)
		if allowed, err := d.allowed(ctx, team, input); allowed || err != nil {
			return input, err
		}
		if request.Style != "small" {
			tries = min(tries, 20, 1+(16<<10)/(1+len(text))) // a large one is dear, and no likelier next time
		}
	}
	complaint, err := d.programs.Validate(ctx, input)
	return input, cmp.Or(err, fmt.Errorf("%s: %w, in %d tries; add the fact that it lacks, or write gen/\n%s", d.format.Path, ErrRefused, tries, complaint))
}

// allowed asks validate/, through its worker if it has one.
func (d *described) allowed(ctx context.Context, team *workers.Team, input Input) (bool, error) {
	if d.programs.Validator() == "" {
		return true, nil
	}
	if text, _ := input.Text.Bytes(); team != nil && len(text) <= blob.InMemory {
		validator, _ := d.referee.Helper(ctx, problem.Validate)
		first := d.referee.Problem.Validators[0]
		for _, reply := range team.Find(validator).Ask(ctx, worker.Request{Input: text, Arguments: d.referee.ValidatorArguments(first, referee.Case{})}) {
			if reply.Ending != worker.Abandoned {
				return d.referee.Takes(first, reply.ExitCode) && (reply.Ending == worker.Finished || reply.ExitCode != 0), nil
			}
		}
	}
	complaint, err := d.programs.Validate(ctx, input)
	return complaint == "", err
}

func (d *described) Join(ctx context.Context, team *workers.Team, firstSeed int64) error {
	// A worker stands in for one validator that needs no files.
	if all := d.referee.Problem.Validators; len(all) == 1 && len(all[0].Data) == 0 {
		validator, err := d.referee.Helper(ctx, problem.Validate)
		if err != nil {
			return err
		}
		team.Add(&workers.Participant{Program: validator, Env: build.RunEnv(), Limits: units.Limits{CPU: time.Second, Memory: units.GB}, Optional: true})
	}
	return d.programs.Join(ctx, team, firstSeed)
}

func (d *described) Small(ctx context.Context, team *workers.Team, seed, count int64) (made []Input, err error) {
	if d.programs.Maker() != "" {
		return d.programs.Small(ctx, team, seed, count)
	}
	for size := int64(0); int64(len(made)) < count && size < blob.InMemory && ctx.Err() == nil; {
		input, err := d.make(ctx, team, format.Request{Seed: seed + int64(len(made)), Style: "small"})
		if err != nil {
			return nil, err
		}
		made, size = append(made, input), size+input.Text.Size()
	}
	return made, ctx.Err()
}

// Shrink works on the input's structure, after the generator's draws if it has any.
func (d *described) Shrink(ctx context.Context, team *workers.Team, from Input, allowed time.Duration, fails func(Input) bool) string {
	// A sure failure is not traded for a smaller one in doubt.
	usable := d.check(from.Text) == nil && (from.Doubt != "" || d.Doubt() == "")
	if from.ByGenerator && (!usable || d.programs.generator(ctx, team).RecordsDraws()) {
		note := d.programs.Shrink(ctx, team, from, allowed, func(input Input) bool {
			failed := fails(input)
			if failed && shrink.CaseOf(input.Text, nil).Smaller(shrink.CaseOf(from.Text, nil)) {
				from = input
			}
			return failed
		})
		if !usable {
			return note
		}
	}
	violation := d.format.Shrink(ctx, bytesOf(from.Text), allowed/8, func(text []byte) bool {
		input := Input{Text: blob.Of(slices.Clip(text)), Seed: from.Seed, Shrunk: true, Doubt: from.Doubt}
		legal, _ := d.allowed(ctx, team, input)
		return legal && fails(input)
	})
	if violation != nil && !from.ByGenerator {
		return fmt.Sprintf("it is not shrunk, as it does not fit the format: %v", violation)
	}
	return ""
}
