package stress

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"sync/atomic"
	"time"

	"example.com/judgekit/judge/internal/inputs"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/stress/shrink"
	"example.com/judgekit/judge/internal/units"
	"example.com/judgekit/judge/internal/verdict"
)

const shrinkTime = 4 * time.Second

// isShrinkable leaves out the verdicts on limits, which a smaller input would not show.
func isShrinkable(failed referee.Outcome) bool {
	v := failed.Failure().Verdict
	return v == verdict.WA || v == verdict.RE
}

// minimize returns the smallest input found that fails as the first did, and a
// note if it may not be the smallest there is. Whatever it keeps has been
// validated, and has failed as a real process.
func (s *session) minimize(ctx context.Context, first failure) (best failure, note string) {
	if s.plan.ProcessesOnly {
		s.progress("building workers")
		s.team.Build(ctx)
	}
	best, bestSize, kind := first, shrink.CaseOf(first.input.Text, nil), s.kindOf(first.outcome)
	var tokens atomic.Int64
	tokens.Store(int64(bestSize.Tokens))
	defer s.showProgress(func() string {
		return fmt.Sprintf("shrinking: %s; Ctrl-C keeps the best so far", units.Plural(tokens.Load(), "token"))
	})()
	allowed := cmp.Or(s.plan.Shrink, shrinkTime)
	ctx, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()

	firstHash, _ := first.input.Text.Hash()
	known := map[string]bool{firstHash: true}
	note = s.source.Shrink(ctx, s.team, first.input, allowed, func(input inputs.Input) bool {
		hash, _ := input.Text.Hash()
		if failed, ok := known[hash]; ok {
			return failed
		}
		outcome, _ := s.decide(ctx, s.screen(ctx, input)[0], false)
		if outcome != nil && s.kindOf(*outcome) == kind {
			complaint, err := s.source.Validate(ctx, input)
			known[hash] = err == nil && complaint == ""
		} else {
			known[hash] = false
		}
		if size := shrink.CaseOf(input.Text, nil); known[hash] && !bestSize.Smaller(size) {
			best, bestSize = failure{input, *outcome}, size
			tokens.Store(int64(size.Tokens))
		}
		return known[hash]
	})
	if note == "" && ctx.Err() != nil {
		note = "shrinking stopped early; --shrink 30s, on judge stress or judge shrink, may find a smaller one"
	}
	return best, note
}

var numbers = regexp.MustCompile(`-?(0x[0-9a-f]+|\d+)`)

// kindOf tells failures apart: by verdict, and a crash by its message without the numbers.
func (s *session) kindOf(outcome referee.Outcome) string {
	sure, outcome := outcome.Suspect == nil, *outcome.Failure()
	if outcome.Verdict != verdict.RE {
		return fmt.Sprint(sure, outcome.Verdict)
	}
	line := verdict.CrashLine(outcome.Run, s.solution.Program.Source.Language)
	return fmt.Sprint(sure, outcome.Run.ExitCode, outcome.Run.Signal, numbers.ReplaceAllString(line, ""))
}
