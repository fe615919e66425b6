// Package slow looks for the legal input on which a solution takes longest.
//
// It times the edge tests and some traps, counts the steps of mixes of them at a small size, and times the
// best of those at full size. What time is left goes to mixes that are timed, since steps leave out a library's work.
package slow

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/hunt/stage"
	"example.com/judgekit/judge/internal/hunt/traps"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

// So many of the slowest mixes are built on.
const mixesKept = 6

type search struct {
	*driver.Hunt
	*result.Slowest
	edges  []string
	bases  []making.Mix
	random *rand.Rand
	cases  int64
	timed  []referee.Outcome // the slowest first
}

// ends reports a failure that ends the search. One that is aimed at a library does not, as a sure one may yet be found.
func ends(o referee.Outcome) bool { return o.Failed() && !o.Doubts.Has(verdict.UnusualTest) }

var stages = stage.Table[*search]{
	stage.Row("edge tests and traps", nil, 40, (*search).timeEdges),
	stage.Row("counting steps", (*search).mayCount, 5, (*search).timeCountedMixes),
	stage.Row("editing values", (*search).mayCount, 3, (*search).editValues),
	stage.Row("timing mixes", (*search).goesOn, 3, (*search).timeMixes),
	stage.Row("other sizes", (*search).hasTimed, 1, (*search).measureGrowth).Needed(),
}

// Search returns the slowest run that it finds before the deadline. Its report has no Slowest if nothing could be run.
func Search(ctx context.Context, h *driver.Hunt, edges []string) (*result.Stress, referee.Outcome, error) {
	s := &search{Hunt: h, Slowest: new(result.Slowest), edges: edges,
		bases: making.Mixes(h.Inputs.Format.Input, h.Constants()), random: rand.New(rand.NewPCG(uint64(h.Seed), 27))}
	began, err := time.Now(), h.Inputs.Prepare(ctx, h.Seed)
	if err == nil {
		_, err = stages.Run(ctx, s)
	}
	if err != nil || !s.hasTimed() {
		return new(result.Stress), referee.Outcome{}, err
	}
	worst := s.timed[0]
	s.What, s.CPU, worst.Case.From.Guided = worst.Case.From.Name, worst.Run.CPU, true
	s.Input = h.Referee.Evidence(h.Solution, "slowest", "", worst).InputPath
	return &result.Stress{Cases: s.cases, Elapsed: time.Since(began), Slowest: s.Slowest}, worst, nil
}

func (s *search) hasTimed() bool { return s.timed != nil }
func (s *search) goesOn() bool   { return s.timed == nil || !ends(s.timed[0]) }
func (s *search) mayCount() bool { return s.goesOn() && !s.Referee.Problem.IsInteractive() }

func (s *search) drive(ctx context.Context, search driver.Search) error {
	if !s.goesOn() {
		return nil
	}
	found, err := s.Drive(ctx, search)
	s.cases += found.Cases
	return err
}

func (s *search) time(ctx context.Context, from driver.Source) error {
	return s.drive(ctx, driver.Search{Name: "timing", From: from, Build: s.Timing(), Keep: s.keepTimed})
}

func (s *search) timeEdges(ctx context.Context) error {
	err := s.time(ctx, driver.List(s.edges, s.Inputs.Edge))
	if i := slices.IndexFunc(s.timed, func(o referee.Outcome) bool { return !traps.Is(o.Case.From.Name) }); i >= 0 {
		s.SlowestEdge = s.timed[i].Run.CPU
	}
	return err
}

func (s *search) measureGrowth(ctx context.Context) error {
	s.Progress("timing it at other sizes")
	s.Slowest.Growth = s.Hunt.Growth(ctx, s.timed[0])
	return nil
}

func (s *search) timeMixes(ctx context.Context) error {
	return s.time(ctx, driver.Each(func() driver.Maker { return s.maker(s.varyTimed(), 1) }))
}

func (s *search) keepTimed(t driver.Trial) bool {
	// A suspect that is no TLE most likely has an illegal input, so it is passed over.
	if t.Skipped != nil || t.IsSuspect() && t.Verdict != verdict.TLE {
		return true
	}
	at := 0
	for at < len(s.timed) && !ends(t.Outcome) && s.timed[at].Run.CPU >= t.Run.CPU {
		at++
	}
	s.timed = slices.Insert(s.timed, at, t.Outcome)
	s.timed = s.timed[:min(len(s.timed), 40)]
	return !ends(t.Outcome)
}

func (s *search) maker(mix making.Mix, power float64) driver.Maker {
	return func(ctx context.Context) (inputs.Input, error) { return s.Inputs.OfMix(ctx, mix, power) }
}

func (s *search) full(ctx context.Context, mix making.Mix) (inputs.Input, error) {
	return s.maker(mix, 1)(ctx)
}

// varyTimed builds on one of the slowest mixes, or now and then on any that it started from.
func (s *search) varyTimed() making.Mix {
	from := s.bases[s.random.IntN(len(s.bases))]
	at := s.random.IntN(1 + s.random.IntN(mixesKept))
	if at < len(s.timed) && s.timed[at].Case.From.Mix != nil && s.random.IntN(4) > 0 {
		from = *s.timed[at].Case.From.Mix
	} else if s.random.IntN(2) == 0 {
		return from
	}
	return from.Vary(s.random, s.bases)
}
