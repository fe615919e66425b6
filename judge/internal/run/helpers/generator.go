package helpers

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"sync/atomic"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/helpers/draws"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/judge/internal/run/workers"
	"example.com/judgekit/tools/worker"
)

// generator is gen/.
type generator struct {
	referee      *referee.Referee
	team         *workers.Team
	unrepeatable atomic.Bool // it gives different inputs for one seed
}

func (g *generator) Make(ctx context.Context, arguments []string) (blob.Blob, error) {
	gen, err := g.referee.Helper(ctx, problem.Gen)
	if err != nil {
		return blob.Blob{}, err
	}
	return g.referee.Cached(gen, append([]string{"input"}, arguments...), func() (blob.Blob, error) {
		return g.referee.Generate(ctx, gen, referee.LongTimeout, arguments...)
	})
}

var maxLiteral = regexp.MustCompile(`["']max["']`)

func (g *generator) TakesMax() bool {
	source, _ := textfile.Read(g.referee.Problem.Helpers[problem.Gen].Path)
	return maxLiteral.Match(source)
}

func (g *generator) join(ctx context.Context, firstSeed int64) error {
	gen, err := g.referee.Helper(ctx, problem.Gen)
	if err != nil {
		return err
	}
	limits := units.Limits{CPU: g.referee.Problem.Limits("").CPU, Memory: units.GB}
	participant := g.team.Add(&workers.Participant{Program: gen, Env: referee.GeneratorEnv(), Limits: limits})

	// The first seed is tried twice, and then those after it until one differs.
	const seeds = 20
	first, err := g.run(ctx, gen, firstSeed)
	for i := int64(0); i < seeds && err == nil; i++ {
		var next blob.Blob
		if next, err = g.run(ctx, gen, firstSeed+i); err == nil && !compare.Identical(first, next) {
			if i == 0 {
				g.unrepeatable.Store(true)
				if participant.IsForked() {
					participant.NoWorker = "it may seed itself once for each process"
				}
				g.team.Note("%s ignores its seed: the same seed gives different inputs, so a run cannot be repeated",
					gen.Source.Path)
			}
			return nil
		}
	}
	g.team.Note("%s ignores its seed: %d seeds gave the same input; seed it from its first argument",
		gen.Source.Path, seeds)
	return err
}

func (g *generator) run(ctx context.Context, gen *build.Program, seed int64) (blob.Blob, error) {
	return g.referee.Generate(ctx, gen, referee.ShortTimeout, strconv.FormatInt(seed, 10))
}

func (g *generator) participant(ctx context.Context) *workers.Participant {
	gen, _ := g.referee.Helper(ctx, problem.Gen)
	return g.team.Find(gen)
}

func (g *generator) Small(ctx context.Context, seed, count int64) (made []inputs.Input, err error) {
	gen := g.participant(ctx)
	var requests []worker.Request
	for i := int64(0); i < count && gen.HasWorker(); i++ {
		requests = append(requests, worker.Request{Argument: strconv.FormatInt(seed+i, 10)})
	}
	for i, reply := range gen.Ask(ctx, requests...) {
		if reply.Ending != worker.Finished {
			break
		}
		input := inputs.Input{Kind: inputs.Small, Text: blob.Of(reply.Output), Seed: seed + int64(i), ByGenerator: true}
		input.Audit = func(ctx context.Context) (bool, error) {
			real, err := g.run(ctx, gen.Program, input.Seed)
			agrees := err != nil || g.unrepeatable.Load() || compare.Identical(real, input.Text)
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
	text, err := g.run(ctx, gen.Program, seed)
	return []inputs.Input{{Kind: inputs.Small, Text: text, Seed: seed, ByGenerator: true}}, err
}

// Seeds are tried briefly even where draws can be shrunk: the seed itself may set a size.
const (
	fewSeeds  = 100
	mostSeeds = 5000
)

// Shrink simplifies the generator's random draws, or failing that tries other seeds.
func (g *generator) Shrink(ctx context.Context, from inputs.Input,
	onlyDraws bool, fails func(inputs.Input) bool) string {
	gen := g.participant(ctx)
	if onlyDraws && !gen.RecordsDraws() {
		return ""
	}
	ask := func(seed int64, request worker.Request) (draws.Case, bool) {
		request.Argument = strconv.FormatInt(seed, 10)
		replies := gen.Ask(ctx, request)
		if len(replies) == 0 || replies[0].Ending != worker.Finished {
			return draws.Case{}, false
		}
		return draws.CaseOf(blob.Of(replies[0].Output), replies[0].Draws), true
	}
	best, bestSeed, tried, drew := draws.CaseOf(from.Text, nil), from.Seed, int64(0), false
	for long, short := clock.Share(ctx, 1, 2), clock.Share(ctx, 1, 16); tried < int64(clock.Tries(ctx, mostSeeds)); tried++ {
		if tried > 0 && clock.IsOver(long) || best.Draws != nil && (tried > fewSeeds || clock.IsOver(short)) {
			break
		}
		seed := from.Seed + tried
		c, ok := ask(seed, worker.Request{Mode: worker.Record})
		if !ok {
			text, err := g.run(ctx, gen.Program, seed)
			if err != nil {
				break
			}
			c = draws.CaseOf(text, nil)
		}
		drew = drew || c.Draws != nil
		if (best.Draws == nil && c.Draws != nil || c.Smaller(best)) &&
			fails(inputs.Input{Kind: inputs.Small, Text: c.Input, Seed: seed, ByGenerator: true}) {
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
		return fmt.Sprintf("the shortest failure of %s; the generator's draws cannot be shrunk, as %s",
			units.Plural(tried, "seed"), why)
	}
	draws.Minimize(ctx, best, draws.Subject{
		Generate: func(replayed []worker.Draw, wrap bool) (draws.Case, bool) {
			return ask(bestSeed, worker.Request{Mode: worker.Replay, Draws: replayed, Wrap: wrap})
		},
		Fails: func(c draws.Case) bool {
			return fails(inputs.Input{
				Kind: inputs.Small, Text: c.Input, Seed: from.Seed, Shrunk: true, ByGenerator: true,
			})
		},
	})
	return ""
}
