package ask

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/hunt/mutants"
	"example.com/judgekit/judge/internal/model/inputs"
)

// The pool takes so many candidates at most. A run that takes longer than slowRun is given up.
const (
	mostCandidates = 600
	slowRun        = 400 * time.Millisecond
	batchSize      = 8
	mostStored     = 30
)

// A candidate is an input that could be asked, and what the solution did on it.
type candidate struct {
	input    inputs.Input
	run      explore.Run
	features []explore.Feature
	// fails is set if it crashed or broke a sure rule, which needs no answer to be wrong.
	fails   bool
	isUsual bool // it keeps the invariants
	steps   uint64
}

// A pool is what the solution does on the stored tests that have an answer, and on new inputs.
type pool struct {
	Subject
	answered, candidates []candidate

	traced  *explore.Traced
	mutants *survivors
	accepts func(inputs.Input) bool
	stored  []inputs.Input
	quiz    *Quiz
	count   int // of the questions that are wanted
}

// newPool builds the traced build and the mutants side by side. Its notes say which of them it lacks.
func (s Subject) newPool(ctx context.Context) (p *pool, notes []string) {
	p = &pool{Subject: s}
	var building sync.WaitGroup
	var err error
	building.Go(func() { p.mutants, err = s.buildMutants(ctx) })
	p.traced = s.Traced(ctx)
	if building.Wait(); p.traced.Untraced != "" {
		notes = append(notes, p.traced.Untraced+", so the questions may miss lines that no test reaches")
	} else if err != nil {
		notes = append(notes, fmt.Sprintf("%v, so the questions were chosen by the lines that they reach", err))
	}
	return p, notes
}

// runStored finds out what the answered tests cover.
func (p *pool) runStored(ctx context.Context) error {
	stored, isSmall := p.SmallStored(ctx), p.isSmallEnough(ctx)
	skipped := p.Referee.Recall(passedOver)
	for _, input := range stored {
		skipped = append(skipped, input.Text.Hash())
	}
	p.accepts = func(input inputs.Input) bool {
		return isSmall(input) && !slices.Contains(skipped, input.Text.Hash())
	}
	p.stored = slices.Clone(stored)
	_, err := p.Drive(ctx, driver.Search{
		Name: "choosing questions", Build: p.Tracing(ctx, slowRun),
		From: driver.Given(slices.DeleteFunc(stored, func(input inputs.Input) bool { return input.Test.Answers == nil })...),
		Keep: func(t driver.Trial) bool {
			p.answered = append(p.answered, p.candidateOf(t))
			return len(p.answered) < mostStored
		},
	})
	return err
}

func (p *pool) sieveMutants(ctx context.Context) error {
	p.mutants.sieve(ctx, p.answered)
	return nil
}

// fill searches for candidates.
func (p *pool) fill(ctx context.Context) error {
	explorer, build := p.Explorer(p.stored, p.accepts), p.Tracing(ctx, slowRun)
	build.Run = p.mutants.run
	before := len(p.candidates)
	_, err := p.Drive(ctx, driver.Search{
		Name: "choosing questions", From: driver.Edits(ctx, explorer), Build: build, Batch: batchSize,
		Keep: func(t driver.Trial) bool {
			c := p.candidateOf(t)
			explorer.Record(c.input, c.features)
			p.candidates = append(p.candidates, c)
			return len(p.candidates) < before+clock.Tries(ctx, mostCandidates)
		},
	})
	if len(p.candidates) < 2*p.count || !slices.ContainsFunc(p.candidates, func(c candidate) bool {
		return c.run.Ending != explore.Unfinished
	}) {
		// It is slow on any input, as when it starts with a large table. The questions can only be random.
		for _, input := range explorer.Propose(ctx, mostStored) {
			p.candidates = append(p.candidates, p.candidateOf(driver.Trial{Input: input}))
		}
	}
	return err
}

func (p *pool) candidateOf(t driver.Trial) candidate {
	c := candidate{input: t.Input, run: t.Traced, features: append(p.Features(t), p.mutants.featuresOf(t)...)}
	c.isUsual = p.Inputs.KeepsInvariants(c.input.Text)
	c.fails = c.run.Ending != explore.Unfinished && mutants.IsRuledOut(p.Hunt, c.input, c.run)
	for _, hit := range c.run.Trace {
		if _, isOwn := p.traced.Sites[hit.Site]; isOwn {
			c.steps += hit.Count
		}
	}
	return c
}

// shrink returns a cheaper input that tells the same mutants apart, and that has what else is new in this one.
func (p *pool) shrink(ctx context.Context, best candidate, choice *chooser) candidate {
	needed := slices.DeleteFunc(slices.Clone(best.features), func(f explore.Feature) bool {
		return f.Kind != explore.Differs && f.Kind != explore.Answer && !choice.isNew(f)
	})
	// With no mutant and no new coverage to keep, every question would shrink to the same input.
	isHeld := best.fails || slices.ContainsFunc(needed, func(f explore.Feature) bool {
		return (f.Kind == explore.Differs || f.Kind == explore.Block) && choice.isNew(f)
	})
	if !isHeld || best.run.Elapsed > clock.Left(ctx)/4 || !p.traced.HasWorker() {
		return best
	}
	limited, stop := clock.Spend(ctx, 0)
	defer stop()
	p.Inputs.Shrink(limited, best.input, func(input inputs.Input) bool {
		if !p.accepts(input) || choice.wasAsked(input) {
			return false
		}
		// Stopping a run would kill its worker, so the deadline applies only between runs.
		t := driver.Trial{Input: input, Traced: p.traced.Run(ctx, slowRun, input.Text)[0]}
		p.mutants.runOnly(ctx, &t, needed)
		c := p.candidateOf(t)
		isAlike := c.fails == best.fails && choice.costOf(c).compare(choice.costOf(best)) <= 0 &&
			!slices.ContainsFunc(needed, func(f explore.Feature) bool { return !slices.Contains(c.features, f) })
		if isAlike {
			best = c
		}
		return isAlike
	})
	return best
}

// unreached lists the user's lines that no run covered.
func (p *pool) unreached() (places []string) {
	reached := map[int]bool{0: true}
	for _, c := range slices.Concat(p.answered, p.candidates) {
		for _, hit := range c.run.Trace {
			reached[p.traced.Sites[hit.Site].Line] = true
		}
	}
	if len(reached) == 1 { // no run left a trace
		return nil
	}
	source, _ := textfile.Read(p.Solution.Source.Path)
	lines, missed := strings.Split(string(source), "\n"), map[int]uint64{}
	for number, site := range p.traced.Sites {
		// A compiler gives the line of a closing brace to its clean-up code for exceptions.
		if !reached[site.Line] && !site.IsComparison && site.Line <= len(lines) && p.IsUsers(site.Line) &&
			strings.Trim(lines[site.Line-1], " \t};") != "" {
			missed[site.Line] = number
		}
	}
	for _, line := range slices.Sorted(maps.Keys(missed)) {
		places = append(places, p.traced.Where(missed[line]))
	}
	return places
}
