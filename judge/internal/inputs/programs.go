package inputs

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"sync/atomic"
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
	"example.com/judgekit/judge/internal/verdict/compare"
	"example.com/judgekit/tools/worker"
)

// programs is the source that gen/ and validate/ are. Either may be absent.
type programs struct {
	referee      *referee.Referee
	unrepeatable atomic.Bool // gen/ gives different inputs for one seed
}

func (p *programs) Maker() string     { return p.folder(problem.Gen) }
func (p *programs) Validator() string { return p.folder(problem.Validate) }

func (p *programs) folder(role problem.Role) string {
	if !p.referee.Problem.Has(role) {
		return ""
	}
	return string(role) + "/"
}

func (p *programs) Doubt() string                 { return "" }
func (p *programs) Remarks() result.Remarks       { return result.Remarks{} }
func (p *programs) Edges() []string               { return nil }
func (p *programs) Cases(blob.Blob) *format.Cases { return nil }

func (p *programs) Edge(_ context.Context, name string, _ int64, _ []string) (Input, error) {
	return Input{}, fmt.Errorf("%s: the size %q needs %s; write it, or give gen/ its own arguments", p.referee.Problem.Dir, name, problem.FormatName)
}

func (p *programs) Make(ctx context.Context, arguments []string) (Input, error) {
	gen, err := p.referee.Helper(ctx, problem.Gen)
	if err != nil {
		return Input{}, err
	}
	text, err := p.referee.Cached(gen, append([]string{"input"}, arguments...), func() (blob.Blob, error) {
		return p.referee.Generate(ctx, gen, referee.LongTimeout, arguments...)
	})
	return Input{Text: text, ByGenerator: true}, err
}

func (p *programs) Validate(ctx context.Context, input Input) (string, error) {
	return p.referee.Validate(ctx, referee.Case{Input: input.Text, Rules: input.Rules})
}

func (p *programs) Join(ctx context.Context, team *workers.Team, firstSeed int64) error {
	if p.Maker() == "" {
		return nil
	}
	gen, err := p.referee.Helper(ctx, problem.Gen)
	if err != nil {
		return err
	}
	participant := team.Add(&workers.Participant{Program: gen, Env: referee.GeneratorEnv(), Limits: units.Limits{CPU: p.referee.Problem.Limits("").CPU, Memory: units.GB}})

	// The first seed is tried twice, and then those after it until one differs.
	const seeds = 20
	first, err := p.run(ctx, gen, firstSeed)
	for i := int64(0); i < seeds && err == nil; i++ {
		var next blob.Blob
		if next, err = p.run(ctx, gen, firstSeed+i); err == nil && !compare.Identical(first, next) {
			if i == 0 {
				p.unrepeatable.Store(true)
				if participant.IsForked() {
					participant.NoWorker = "it may seed itself once for each process"
				}
				team.Note("%s ignores its seed: the same seed gives different inputs, so a run cannot be repeated", gen.Source.Path)
			}
			return nil
		}
	}
	team.Note("%s ignores its seed: %d seeds gave the same input; seed it from its first argument", gen.Source.Path, seeds)
	return err
}

func (p *programs) run(ctx context.Context, gen *build.Program, seed int64) (blob.Blob, error) {
	return p.referee.Generate(ctx, gen, referee.ShortTimeout, strconv.FormatInt(seed, 10))
}

func (p *programs) generator(ctx context.Context, team *workers.Team) *workers.Participant {
	gen, _ := p.referee.Helper(ctx, problem.Gen)
	return team.Find(gen)
}

func (p *programs) Small(ctx context.Context, team *workers.Team, seed, count int64) (made []Input, err error) {
	gen := p.generator(ctx, team)
	var requests []worker.Request
	for i := int64(0); i < count && gen.HasWorker(); i++ {
		requests = append(requests, worker.Request{Argument: strconv.FormatInt(seed+i, 10)})
	}
	for i, reply := range gen.Ask(ctx, requests...) {
		if reply.Ending != worker.Finished {
			break
		}
		input := Input{Text: blob.Of(reply.Output), Seed: seed + int64(i), ByGenerator: true}
		input.Audit = func(ctx context.Context) (bool, error) {
			real, err := p.run(ctx, gen.Program, input.Seed)
			agrees := err != nil || p.unrepeatable.Load() || compare.Identical(real, input.Text)
			if !agrees {
				gen.Disagreed(input.Seed)
			}
			return agrees, err
		}
		made = append(made, input)
	}
	if len(made) > 0 {
		return made, nil
	}
	text, err := p.run(ctx, gen.Program, seed)
	return []Input{{Text: text, Seed: seed, ByGenerator: true}}, err
}

// Seeds are tried briefly even where draws can be shrunk: the seed itself may set a size.
const (
	fewSeeds  = 100
	mostSeeds = 5000
)

// Shrink simplifies the generator's random draws, or failing that tries other seeds.
func (p *programs) Shrink(ctx context.Context, team *workers.Team, from Input, allowed time.Duration, fails func(Input) bool) string {
	gen := p.generator(ctx, team)
	ask := func(seed int64, request worker.Request) (shrink.Case, bool) {
		request.Argument = strconv.FormatInt(seed, 10)
		replies := gen.Ask(ctx, request)
		if len(replies) == 0 || replies[0].Ending != worker.Finished {
			return shrink.Case{}, false
		}
		return shrink.CaseOf(blob.Of(replies[0].Output), replies[0].Draws), true
	}
	best, bestSeed, tried, drew := shrink.CaseOf(from.Text, nil), from.Seed, int64(0), false
	for began := time.Now(); ctx.Err() == nil && tried < mostSeeds; tried++ {
		if elapsed := time.Since(began); elapsed > allowed/2 || best.Draws != nil && (tried > fewSeeds || elapsed > allowed/16) {
			break
		}
		seed := from.Seed + tried
		c, ok := ask(seed, worker.Request{Mode: worker.Record})
		if !ok {
			text, err := p.run(ctx, gen.Program, seed)
			if err != nil {
				break
			}
			c = shrink.CaseOf(text, nil)
		}
		drew = drew || c.Draws != nil
		if (best.Draws == nil && c.Draws != nil || c.Smaller(best)) && fails(Input{Text: c.Input, Seed: seed, ByGenerator: true}) {
			best, bestSeed = c, seed
		}
	}
	if best.Draws == nil {
		why := "it does not draw from math/rand"
		if drew {
			why = "no seed failed a second time"
		} else if gen.IsForked() {
			why = "it is not Go"
		} else if !gen.HasWorker() {
			why = cmp.Or(gen.NoWorker, "its worker was dropped")
		}
		return fmt.Sprintf("the shortest failure of %s; the generator's draws cannot be shrunk, as %s", units.Plural(tried, "seed"), why)
	}
	shrink.Minimize(ctx, best, shrink.Subject{
		Generate: func(draws []worker.Draw, wrap bool) (shrink.Case, bool) {
			return ask(bestSeed, worker.Request{Mode: worker.Replay, Draws: draws, Wrap: wrap})
		},
		Fails: func(c shrink.Case) bool {
			return fails(Input{Text: c.Input, Seed: from.Seed, Shrunk: true, ByGenerator: true})
		},
		SearchTime: allowed / 4,
	})
	return ""
}
