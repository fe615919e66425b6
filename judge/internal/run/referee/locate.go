package referee

import (
	"bytes"
	"context"
	"slices"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/format/values"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
)

const locateTime = 2 * time.Second

// A Split finds each case's part of an output. Output has no marks between cases,
// so the program is run on the first few, and must print a start of the whole.
type Split struct {
	// Broken says that a run failed or printed something else, so the parts mean nothing.
	Broken bool

	whole []byte
	cases *values.Cases
	run   func(blob.Blob) (Outcome, bool)
	ends  map[int]int // where the output of the first n cases ends
}

// NewSplit prepares to split an output. run runs the program, and reports whether it ended well.
func NewSplit(cases *values.Cases, output blob.Blob, run func(blob.Blob) (Outcome, bool)) *Split {
	whole := trimmedEnd(output)
	return &Split{whole: whole, cases: cases, run: run, ends: map[int]int{0: 0, cases.Len(): len(whole)}}
}

func trimmedEnd(output blob.Blob) []byte {
	return bytes.TrimRight(output.All(), " \n")
}

func (s *Split) end(n int) int {
	if _, known := s.ends[n]; !known {
		outcome, ok := s.run(blob.Of(s.cases.First(n)))
		printed := trimmedEnd(outcome.Output)
		s.ends[n], s.Broken = min(len(printed), len(s.whole)), s.Broken || !ok || !bytes.HasPrefix(s.whole, printed)
	}
	return s.ends[n]
}

// Part returns the lines of one case, counted from 1.
func (s *Split) Part(n int) []byte {
	part := bytes.TrimLeft(s.whole[s.end(n-1):max(s.end(n-1), s.end(n))], " ")
	if part = bytes.TrimLeft(part, "\n"); len(part) == 0 {
		return nil
	}
	return append(slices.Clip(part), '\n')
}

// LocateCase finds which of an input's cases a run failed on, or returns nil.
func (r *Referee) LocateCase(ctx context.Context, solution *Solution, failed Outcome) *result.FailedCase {
	diff, cases := failed.Diff, r.Inputs.Cases(failed.Case.Input)
	if cases == nil || diff == nil && failed.Verdict != verdict.RE &&
		(failed.Verdict != verdict.WA || !r.checkerWorksAlone(ctx)) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, locateTime)
	defer cancel()
	run := func(input blob.Blob) (Outcome, bool) {
		c := Case{Input: input, Rules: failed.Case.Rules, LimitsOnly: diff != nil || failed.Verdict == verdict.RE}
		outcome, err := r.judgeProgram(ctx, solution.Program, c)
		return outcome, err == nil
	}
	split := NewSplit(cases, failed.Output, run)
	hasFailure := func(n int) bool { // whether the first n cases have it
		switch {
		case diff == nil:
			outcome, ok := run(blob.Of(cases.First(n)))
			split.Broken = !ok
			return outcome.Verdict == failed.Verdict
		case diff.GotEnded && n > 1: // the first case that adds nothing is to blame
			return split.end(n-1) == len(split.whole)
		}
		return int64(split.end(n)) > diff.GotAt || len(split.whole) == 0
	}
	// Failures are mostly early, so the search doubles before it halves.
	passes, fails := 0, cases.Len()
	for fails-passes > 1 && !split.Broken {
		if n := min(2*passes+1, (passes+fails)/2); hasFailure(n) {
			fails = n
		} else {
			passes = n
		}
	}
	found := &result.FailedCase{Number: fails, Of: cases.Len(), Input: string(cases.Text(fails))}
	if diff != nil && !split.Broken {
		found.Lines = r.diffOfCase(failed.Case, split, fails)
	}
	if split.Broken {
		return nil
	}
	return found
}

// diffOfCase compares one case's part of an output with its part of the answer.
func (r *Referee) diffOfCase(c Case, split *Split, n int) []compare.Line {
	got, want := split.Part(n), afterTokens(c.Answer, len(bytes.Fields(split.whole[:split.end(n-1)])))
	if n < split.cases.Len() { // its part of the answer is taken to have as many lines
		lines := bytes.SplitAfterN(want, []byte("\n"), max(1, bytes.Count(got, []byte("\n")))+1)
		want = bytes.Join(lines[:max(1, len(lines)-1)], nil)
	}
	at, _ := r.rules(c).Compare.Compare(blob.Of(want), blob.Of(got))
	if at.Match {
		return nil
	}
	return compare.Explain(blob.Of(want), blob.Of(got), at).Lines
}

// afterTokens returns what follows the first n tokens of a text.
func afterTokens(text blob.Blob, n int) []byte {
	const space = " \t\n"
	rest := bytes.TrimLeft(text.All(), space)
	for ; n > 0 && bytes.ContainsAny(rest, space); n-- {
		rest = bytes.TrimLeft(rest[bytes.IndexAny(rest, space):], space)
	}
	return rest
}
