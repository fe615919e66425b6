package ask

import (
	"cmp"
	"context"
	"slices"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

// A suspect needs no answer, only the word that its input is legal. So suspects are asked first.

const (
	lastSuspects = "suspects"
	suspectSeeds = 60
	// mostTried bounds the real runs that are spent on finding suspects with other causes.
	mostTried = 6
)

// RememberSuspects keeps the inputs of those that the user can settle, for the next judge ask.
func (s Subject) RememberSuspects(suspects []*result.Failure) {
	var paths []string
	for _, suspect := range suspects {
		if suspect.Evidence != nil && suspect.Doubts.AreOfInput() {
			paths = append(paths, suspect.Evidence.InputPath)
		}
	}
	if paths != nil || s.Referee.Recall(lastSuspects) != nil {
		s.Referee.Remember(lastSuspects, paths)
	}
}

// suspects returns one failure in doubt for each cause: the last run's, and else those that a short search finds.
func (s Subject) suspects(ctx context.Context,
	candidates []candidate) (all []referee.Outcome, paths []string, err error) {
	add := func(input inputs.Input, path string) {
		var c referee.Case
		var o referee.Outcome
		if c, err = s.Referee.CaseOf(ctx, input, s.Referee.CachedAnswer); err == nil {
			o, err = s.Referee.Judge(ctx, s.Solution, c)
		}
		isKnown := func(other referee.Outcome) bool { return s.CauseOf(other) == s.CauseOf(o) }
		if err == nil && s.isSettledByUser(o) && !slices.ContainsFunc(all, isKnown) {
			all, paths = append(all, o), append(paths, path)
		}
	}
	for _, path := range s.Referee.Recall(lastSuspects) {
		text, loadErr := s.Referee.Load(path)
		if loadErr == nil && err == nil && s.IsLegal(ctx, inputs.Input{Text: text}) {
			add(inputs.Input{Kind: inputs.Given, Text: text, Doubts: s.Inputs.DoubtsOn(text)}, path)
		}
	}
	crashes := s.crashes(ctx, candidates)
	for i := 0; i < min(len(crashes), mostTried) && err == nil; i++ {
		add(crashes[i], "")
	}
	return all, paths, err
}

func (s Subject) isSettledByUser(o referee.Outcome) bool {
	return o.Failed() && o.Doubts.AreOfInput() && !s.WasCalledIllegal(o) &&
		!slices.Contains(s.Referee.Recall(passedOver), o.Case.Input.Hash())
}

// crashes lists the inputs in doubt on which the traced build fails, the likeliest to be legal first.
// If no candidate is one, it tries the larger values that a question may not have.
func (s Subject) crashes(ctx context.Context, candidates []candidate) (all []inputs.Input) {
	for _, c := range candidates {
		if c.fails && c.input.Doubts != nil {
			all = append(all, c.input)
		}
	}
	slices.SortStableFunc(all, func(a, b inputs.Input) int {
		return cmp.Or(len(s.Inputs.Broken(a.Text))-len(s.Inputs.Broken(b.Text)), int(a.Text.Size()-b.Text.Size()))
	})
	if all == nil && s.Inputs.Generator == nil {
		all = s.largerCrash(ctx)
	}
	if all != nil {
		all[0] = s.shrinkCrash(ctx, all[0])
	}
	return all
}

func (s Subject) largerCrash(ctx context.Context) (all []inputs.Input) {
	var requests []making.Request
	for _, name := range s.Inputs.Edges() {
		request := (making.Request{Seed: 1, Style: name})
		if making.Estimate(s.Inputs.Format.Input, request) <= driver.LargestEdited {
			requests = append(requests, request)
		}
	}
	for seed := range int64(suspectSeeds) {
		requests = append(requests, making.Request{Seed: s.Seed + seed, Style: making.Small})
	}
	s.Drive(clock.Share(ctx, 1, 2), driver.Search{
		Name: "looking for suspects", From: driver.List(requests, s.Inputs.FromFormat),
		Build: s.Tracing(ctx, slowRun),
		Keep: func(t driver.Trial) bool {
			if t.Traced.Ending == explore.Crashed && t.Input.Doubts != nil {
				all = append(all, t.Input)
			}
			return all == nil
		},
	})
	return all
}

func (s Subject) shrinkCrash(ctx context.Context, crash inputs.Input) inputs.Input {
	crashOn := func(input inputs.Input) *referee.Outcome {
		return &referee.Outcome{Decision: verdict.Decision{Verdict: verdict.RE},
			Case: referee.Case{Input: input.Text, From: input}, Kind: result.KindOf(verdict.RE)}
	}
	smallest, _ := s.Minimize(ctx, *crashOn(crash),
		func(ctx context.Context, input inputs.Input) *referee.Outcome {
			runs := s.Traced(ctx).Run(ctx, slowRun, input.Text)
			if len(runs) == 0 || runs[0].Ending != explore.Crashed {
				return nil
			}
			return crashOn(input)
		})
	return smallest.Case.From
}
