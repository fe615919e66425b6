package referee

import (
	"bytes"
	"context"
	"time"

	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/inputs/format"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/verdict"
	"example.com/judgekit/judge/internal/verdict/compare"
)

const locateTime = 2 * time.Second

// LocateCase finds which of an input's cases a run failed on, or returns nil.
// Output has no marks between cases, so the solution is run on the first few.
func (r *Referee) LocateCase(ctx context.Context, solution *Solution, failed *Outcome, cases *format.Cases) *result.FailedCase {
	byDiff := failed.Diff != nil
	if cases == nil || !byDiff && failed.Verdict != verdict.RE && (failed.Verdict != verdict.WA || !r.CheckerWorksAlone(ctx)) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, locateTime)
	defer cancel()
	output := failed.Output.Range(0, failed.Output.Size())
	ends, consistent := map[int]int{0: 0, cases.Len(): len(output)}, true // of each prefix's output
	run := func(n int) verdict.Verdict {
		outcome, err := r.judgeProgram(ctx, solution.Program, Case{Input: blob.Of(cases.First(n)), Rules: failed.Case.Rules, LimitsOnly: byDiff || failed.Verdict == verdict.RE})
		printed := bytes.TrimRight(outcome.Output.Range(0, outcome.Output.Size()), " \n")
		consistent = consistent && err == nil && (!byDiff || bytes.HasPrefix(output, printed))
		ends[n] = len(printed)
		return outcome.Verdict
	}
	reaches := func(n int) bool {
		switch {
		case !byDiff:
			return run(n) == failed.Verdict
		case failed.Diff.GotEnded && n > 1: // the first case that adds nothing is to blame
			run(n)
			run(n - 1)
			return ends[n-1] == len(bytes.TrimRight(output, " \n"))
		}
		run(n)
		return int64(ends[n]) > failed.Diff.GotAt || len(output) == 0
	}
	// Failures are mostly early, so the search doubles before it halves.
	passes, fails := 0, cases.Len()
	for fails-passes > 1 && consistent {
		if n := min(2*passes+1, (passes+fails)/2); reaches(n) {
			fails = n
		} else {
			passes = n
		}
	}
	if !consistent {
		return nil
	}
	found := &result.FailedCase{Number: fails, Of: cases.Len(), Input: string(cases.Text(fails))}
	if byDiff {
		got := bytes.TrimLeft(output[ends[passes]:max(ends[passes], ends[fails])], "\n")
		want := afterTokens(failed.Case.Answer, len(bytes.Fields(output[:ends[passes]])))
		if fails < cases.Len() { // its part of the answer is taken to have as many lines
			lines := bytes.SplitAfterN(want, []byte("\n"), bytes.Count(bytes.TrimSpace(got), []byte("\n"))+2)
			want = bytes.Join(lines[:max(1, len(lines)-1)], nil)
		}
		if at, _ := r.rules(failed.Case).Compare.Compare(blob.Of(want), blob.Of(got)); !at.Match {
			found.Lines = compare.Explain(blob.Of(want), blob.Of(got), at).Lines
		}
	}
	return found
}

// afterTokens returns what follows the first n tokens of a text.
func afterTokens(text blob.Blob, n int) []byte {
	const space = " \t\n"
	rest := bytes.TrimLeft(text.Range(0, text.Size()), space)
	for ; n > 0 && bytes.ContainsAny(rest, space); n-- {
		rest = bytes.TrimLeft(rest[bytes.IndexAny(rest, space):], space)
	}
	return rest
}
