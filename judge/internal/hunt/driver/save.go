package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/safefile"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/search"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

const (
	// A larger input is not saved among the user's tests if it can be made again.
	largestSaved    = 64 * units.KB
	wholeInputShown = 200 // bytes
)

// Conclude validates and shrinks a failure, and saves it as a test if it is sure. With findOnly, it only validates it.
func (h *Hunt) Conclude(ctx context.Context, found referee.Outcome, findOnly bool) (*result.Failure, error) {
	first := found.Case.From
	w, err := h.Workers(ctx, first)
	if err != nil {
		return nil, err
	} else if complaint, err := w.Inputs.Validate(ctx, first); err != nil || complaint != "" {
		return nil, cmp.Or(err, fmt.Errorf("%s: seed %d gives an input that %s refuses; fix one of them\n%s",
			filepath.Join(w.Referee.Problem.Dir, w.Inputs.MakerName()),
			first.Seed, w.Inputs.ValidatorName(), complaint))
	}
	// A crash needs no second program. But if the right program answers an input in doubt, it is more likely legal.
	if !w.Referee.Problem.RefusesInputs() &&
		(!found.Case.HasAnswer || found.Verdict != verdict.WA && first.Doubts == nil && first.Kind != inputs.Small) {
		w = w.Unanswered()
	}
	original := found
	found, note := w.reduce(ctx, found, findOnly)
	var passed []blob.Blob
	if found.Doubts.OfInput() != nil {
		var usual *referee.Outcome
		if sure := w.sureFailure(clock.Share(ctx, 1, 2), original, found); sure != nil {
			first = sure.Case.From
			found, note = w.reduce(ctx, *sure, findOnly)
		} else if usual, passed = w.usualFailure(clock.Share(ctx, 1, 3), found); usual != nil {
			found, note = w.reduce(ctx, *usual, findOnly)
		}
	}
	hash := found.Case.Input.Hash()
	saved := savedTest{name: problem.SavedPrefix + hash[:6]}
	canBeHadAgain := first.Kind != inputs.Small && !first.Guided
	if original.IsSuspect() { // the sure input that replaced it has no name
		canBeHadAgain = units.Size(found.Case.Input.Size()) > largestSaved
	}
	isWorthSaving := !canBeHadAgain || isShrinkable(found) && units.Size(found.Case.Input.Size()) <= largestSaved
	isUnwritten := strings.Contains(found.Reason+string(found.Run.Stderr), lang.Unwritten)
	if found.Convicts() && !findOnly && isWorthSaving && !isUnwritten {
		if saved, err = w.save(hash, found.Case, w.originOf(found.Case.From, first.Guided)); err != nil {
			w.Inputs.Team.Note("the failure could not be saved as a test: %v", err)
		}
	}
	failure := w.Referee.FailureOf(ctx, w.Solution, saved.name, saved.input, found)
	failure.Before, failure.After, failure.Method = search.SizeOf(first.Text), search.SizeOf(found.Case.Input), note
	failure.Seed, failure.Guided, failure.Saved = found.Case.From.Seed, first.Guided, saved.input
	if saved.input == "" {
		failure.Name = cmp.Or(first.Name, "stress")
	}
	if found.Doubts.OfInput() != nil && Editable(found.Case.From) {
		failure.Breaks = h.Breaks(found.Case.Input, passed)
	}
	failure.Symptom = fmt.Sprint(h.SymptomOf(found))
	if first.Guided {
		failure.Seed = w.Seed
	}
	switch {
	case !found.IsSuspect() || first.Kind == inputs.Given:
	case w.WasCalledIllegal(found):
		failure.Excuse = result.CalledIllegal
	case w.blamesFormat(ctx, found):
		failure.Excuse = result.TooCommon
	}
	if failure.Case != nil && failure.After.Bytes <= wholeInputShown {
		// its other cases could not be dropped, so they matter
		failure.Case.Input, failure.Case.Lines = "", nil
	}
	return failure, nil
}

func (h *Hunt) originOf(input inputs.Input, isGuided bool) string {
	switch {
	case input.Kind == inputs.Given:
		return "from judge shrink"
	case input.Kind == inputs.Edge && isGuided:
		return "from judge stress --slow"
	case isGuided:
		return fmt.Sprint("from the guided search of seed ", h.Seed)
	case input.Shrunk:
		return fmt.Sprint("seed ", input.Seed, " (shrunk)")
	}
	return fmt.Sprint("seed ", input.Seed)
}

type savedTest struct{ name, input string }

// save stores a case as a test, and leaves alone any file that is there.
func (h *Hunt) save(hash string, c referee.Case, origin string) (saved savedTest, err error) {
	var path string
	for length := 6; ; length += 2 {
		saved.name = problem.SavedPrefix + hash[:length]
		path = filepath.Join(h.Referee.Problem.TestsDir, saved.name)
		stored, err := blob.File(path + ".in")
		if err != nil || stored.Hash() == hash || length == len(hash) {
			break
		}
	}
	create := func(extension string, content blob.Blob) error {
		err := safefile.Create(path+extension, content)
		if errors.Is(err, fs.ErrExist) {
			return nil
		}
		return err
	}
	// The input goes first: alone it is a whole test, as brute/ answers it.
	answer, err := h.Referee.Answer(c)
	if err = cmp.Or(err, create(".in", c.Input)); err != nil {
		return saved, err
	}
	saved.input = path + ".in"
	// An answer that breaks a rule would put that rule in doubt.
	if c.HasAnswer && (!h.Inputs.HasOutputRules() ||
		h.Inputs.CheckOutput(c.Input, answer, h.Referee.Problem.Rules.Compare) == nil) {
		err = create(".out", answer)
	}
	err = cmp.Or(err, create(problem.OriginSuffix, blob.Text(origin+"\n")))
	return saved, err
}

// isShrinkable is false for a verdict on limits, which a smaller input would not show.
func isShrinkable(o referee.Outcome) bool { return o.Verdict == verdict.WA || o.Verdict == verdict.RE }

// reduce shrinks a failure. One in doubt leaves half of the time for weighing it.
func (w Workers) reduce(ctx context.Context, found referee.Outcome, findOnly bool) (_ referee.Outcome, note string) {
	if !isShrinkable(found) || findOnly {
		return found, ""
	}
	shrinking, floor := clock.Share(ctx, 19, 20), int64(0)
	if found.IsSuspect() {
		shrinking = clock.Share(ctx, 1, 2)
	}
	// A bug that needs a large input must not shrink into one that the user has called illegal.
	if found.Case.Input.Size() > LargestEdited && slices.Contains(w.Referee.Recall(illegalCauses), w.causeOf(found, false)) {
		floor = wholeInputShown
	}
	found, note = w.shrink(shrinking, found, floor)
	return w.rerun(clock.Within(ctx, 100*time.Millisecond), found, clock.Sample(ctx, mostReruns/5)), note
}
