package inputs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/model/problem"
)

// OfTest returns a test's input as clean text, making it if need be.
func (s *Source) OfTest(ctx context.Context, test problem.Test) (Input, error) {
	if test.Recipe == nil {
		text, err := textfile.Load(test.Input, s.scratch)
		input := Input{Kind: Stored, Text: text, Test: test}
		if test.IsKept {
			input.Kind, input.Doubts = Edge, s.DoubtsOn(text)
		} else if !s.named[test.Name] {
			input.Doubts = s.subtaskDoubts()
		}
		return input, err
	}
	var arguments []string
	for _, argument := range test.Recipe.Args {
		arguments = append(arguments, string(argument))
	}
	input, err := s.Make(ctx, arguments)
	input.Kind, input.Test = Recipe, test
	return input, err
}

// Make follows a recipe. A format takes a seed, the name of a size, and NAME=VALUE pins, in any order.
func (s *Source) Make(ctx context.Context, arguments []string) (Input, error) {
	if s.Generator != nil {
		text, err := s.Generator.Make(ctx, arguments)
		input := Input{Text: text, ByGenerator: true}
		if s.Format != nil {
			if parsed, err := read(s.Format.Unguessed(), text); err == nil {
				input.Sizes = parsed.Sizes()
			}
		}
		return input, err
	} else if s.Format == nil {
		return Input{}, fmt.Errorf("a generated test needs gen/, or a %s that is filled in; add one",
			problem.FormatName)
	}
	request := making.Request{Seed: 1, Style: making.Max}
	for _, argument := range arguments {
		if seed, err := strconv.ParseInt(argument, 10, 64); err == nil {
			request.Seed = seed
		} else if strings.Contains(argument, "=") {
			request.Pins = append(request.Pins, argument)
		} else {
			request.Style = argument
		}
	}
	return s.FromFormat(ctx, request)
}

// Edge makes an edge test's input.
func (s *Source) Edge(ctx context.Context, name string) (Input, error) {
	if seed, isOwn := strings.CutPrefix(name, ownLarge); isOwn {
		input, err := s.Make(ctx, []string{seed, making.Max})
		input.Kind, input.Name = Edge, name
		return input, err
	}
	request := making.Request{Seed: 1, Style: name, Tables: s.Tables}
	input, err := s.FromFormat(ctx, request)
	if input.Name = name; err == nil {
		input.Mix = making.MixOf(s.modelFor(&request), request.Style)
	}
	return input, err
}

// Small returns the small inputs of up to count seeds in a row, and at least one.
func (s *Source) Small(ctx context.Context, seed, count int64) (made []Input, err error) {
	if s.Generator != nil {
		return s.Generator.Small(ctx, seed, count)
	}
	for size := int64(0); int64(len(made)) < count && size < blob.InMemory; {
		input, err := s.FromFormat(ctx, making.Request{Seed: s.seedAt(seed + int64(len(made))), Style: making.Small})
		if err != nil {
			return nil, err
		}
		made, size = append(made, input), size+input.Text.Size()
	}
	return made, nil
}

// KeptSeeds is how many small inputs keep the invariants before any is free of them.
const KeptSeeds = 32

// seedAt returns a stress run's seed at a place. Most of the later ones are negative, which frees them of the invariants.
func (s *Source) seedAt(place int64) int64 {
	if place > KeptSeeds && place%3 != 0 && s.invariants() != nil {
		return -place
	}
	return place
}

// anySuffix ends the name of an edge test that is made again, free of the invariants.
const anySuffix = "-any"

// modelFor returns the model that a request is made from, and takes anySuffix off its style.
func (s *Source) modelFor(request *making.Request) *meaning.Model {
	style, isFree := strings.CutSuffix(request.Style, anySuffix)
	if request.Style = style; isFree || request.Seed < 0 || len(request.Pins) > 0 || !making.IsPlain(s.kept(), style) {
		return s.survey().model
	}
	return s.kept()
}

// ErrRefused marks inputs that the format makes and validate/ does not take.
var ErrRefused = errors.New("validate/ refuses what it makes")

// FromFormat makes an input that validate/ takes, if there is one.
func (s *Source) FromFormat(ctx context.Context, request making.Request) (Input, error) {
	if s.Format == nil {
		return Input{}, fmt.Errorf("%s: the size %q needs %s; write it, or give gen/ its own arguments",
			s.problem.Dir, request.Style, problem.FormatName)
	}
	input, tries := Input{Kind: Edge, Seed: request.Seed}, 200
	model := s.modelFor(&request)
	if request.Style == making.Small {
		input.Kind, input.Scale = Small, making.ScaleOf(request.Seed)
	}
	for ; request.Try < tries; request.Try++ {
		made, size, err := making.Make(ctx, model, s.packed(request))
		// The bounds may leave no room for so many cases, or for the invariants.
		if making.CannotMake(err) && request.IsSmall() {
			made, size, err = making.Make(ctx, model, request)
		}
		if free := s.survey().model; free != model && (making.CannotMake(err) ||
			!request.IsSmall() && 2*size < making.Estimate(free, request)) {
			made, size, err = making.Make(ctx, free, request)
		}
		if err != nil {
			return input, err
		}
		if input.Text = blob.Of(made.AppendText(make([]byte, 0, size))); !request.IsSmall() {
			input.Sizes = made.Sizes()
		}
		input.Doubts = s.weigh(made, input.Text)
		if allowed, err := s.allows(ctx, input); allowed || err != nil {
			return input, err
		}
		if input.Kind != Small { // a large one is slow to make, and no likelier to be taken next time
			tries = min(tries, 20, 1+(16<<10)/(1+int(input.Text.Size())))
		}
	}
	complaint, err := s.Validator.Complaint(ctx, input)
	return input, cmp.Or(err, fmt.Errorf("%s: %w, in %d tries; add the fact that it lacks, or write gen/\n%s",
		s.Format.Path, ErrRefused, tries, complaint))
}

// packedCases is how many cases every other small input has, where no brute force has to answer them.
const packedCases = 30

func (s *Source) packed(request making.Request) making.Request {
	cases, p := s.Format.Input.CaseLoop(), s.problem
	if cases == nil || cases.Uncounted || cases.Count.Variable == nil || !request.IsSmall() || len(request.Pins) > 0 ||
		request.Seed%2 != 0 ||
		p.Has(problem.Brute) || p.Has(problem.Reference) || p.IsInteractive() {
		return request
	}
	count := cases.Count.Variable
	request.Pins = []string{fmt.Sprintf("%s=%d", count.Name, max(count.Bounds.Lo, min(count.Bounds.Hi, packedCases)))}
	return request
}

func (s *Source) allows(ctx context.Context, input Input) (bool, error) {
	if s.Validator == nil {
		return true, nil
	}
	return s.Validator.Allows(ctx, input)
}

// textOf returns a stored test's input. It is empty if it cannot be read, which is reported when the test is run.
func (s *Source) textOf(test problem.Test) blob.Blob {
	text, _ := textfile.Load(test.Input, s.scratch)
	return text
}
