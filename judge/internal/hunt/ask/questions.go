// Package ask finds a few tiny inputs that are likely to expose a wrong answer, and
// has a person answer them.
//
// A guided search fills a pool with tiny inputs. Each has features: the blocks that it reaches, how
// comparisons come out on it, its kind of answer, and the mutants that answer it differently.
// Each question is then the input that adds most to what has been answered, of those that can be
// worked out by hand, and it is shrunk while it keeps what it was chosen for.
package ask

import (
	"context"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/hunt/mutants"
	"example.com/judgekit/judge/internal/hunt/stage"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/referee"
)

// A Subject is a solution, and what it is run with.
type Subject struct {
	*driver.Hunt
	// IsUsers tells the lines that the user wrote from the kit's reading code.
	IsUsers func(line int) bool
}

// A Quiz is the questions, with what it takes to tell which of them are alike.
type Quiz struct {
	*result.Asked
	behind []backing // of each question
	pool   *pool
}

// A backing is the candidate behind a question, and what it was chosen for.
type backing struct {
	outcome   referee.Outcome
	candidate candidate
}

// The search has this long, builds apart.
const searchTime = 2200 * time.Millisecond

var stages = stage.Table[*pool]{
	stage.Row("coverage of the stored tests", nil, 2, (*pool).runStored),
	stage.Row("mutants that pass them", nil, 4, (*pool).sieveMutants),
	stage.Row("candidates", nil, 8, (*pool).fill).Needed(),
	stage.Row("the input that suggestions disagree on", nil, 0, (*pool).addDisputed).Needed(),
	stage.Row("suspects", func(p *pool) bool { return p.Inputs.HasDoubts() }, 3, (*pool).addSuspects).Needed(),
	stage.Row("questions", nil, 2, (*pool).addQuestions).Needed(),
}

// Questions searches for up to count inputs to ask, beside the suspects.
func Questions(ctx context.Context, s Subject, count int) (*Quiz, error) {
	s.Progress("building")
	if err := s.Inputs.Prepare(ctx, 1); err != nil {
		return nil, err
	}
	if s.Inputs.Generator != nil {
		s.BuildWorkers(ctx)
	}
	p, notes := s.newPool(ctx)
	p.quiz, p.count = &Quiz{Asked: &result.Asked{Remarks: result.Remarks{Notes: notes}}, pool: p}, count
	_, err := stages.Run(clock.Within(ctx, searchTime), p)
	p.quiz.Unreached = p.unreached()
	return p.quiz, err
}

// Close stops the mutants.
func (q *Quiz) Close() { q.pool.mutants.close() }

// planAgain replaces the questions after one that was not answered. If the format has changed, it searches again.
func (q *Quiz) planAgain(ctx context.Context, after int, isChanged bool) error {
	p := q.pool
	q.Questions, q.behind = q.Questions[:after+1], q.behind[:after+1]
	p.candidates = slices.DeleteFunc(p.candidates, func(c candidate) bool { return !p.IsLegal(ctx, c.input) })
	again := stages[len(stages)-2:]
	if isChanged {
		again = stages[len(stages)-4:]
	}
	_, err := again.Run(clock.Within(ctx, searchTime/2), p)
	p.Progress("")
	return err
}

func (p *pool) addDisputed(ctx context.Context) error {
	text, _ := hex.DecodeString(strings.Join(p.Referee.Recall(mutants.Disputed), ""))
	input := inputs.Input{Kind: inputs.Given, Text: blob.Of(text)}
	if len(text) == 0 || p.quiz.Questions != nil || !p.accepts(input) || !p.IsLegal(ctx, input) {
		return nil
	}
	input.Doubts = p.Inputs.DoubtsOn(input.Text)
	outcome, err := p.Referee.Judge(ctx, p.Solution, referee.Case{Input: input.Text, From: input, LimitsOnly: true})
	if err == nil && p.isWorthAsking(outcome) {
		p.add(p.quiz, backing{outcome: outcome}, "The suggested edits disagree here.")
	}
	return err
}

func (p *pool) addSuspects(ctx context.Context) error {
	suspects, paths, err := p.suspects(ctx, p.candidates)
	for i, suspect := range suspects {
		// Its cause is asked about again only once the format has ruled out the earlier input.
		if !slices.ContainsFunc(p.quiz.behind, func(b backing) bool {
			return b.outcome.Failed() && p.CauseOf(b.outcome) == p.CauseOf(suspect) && p.IsLegal(ctx, b.outcome.Case.From)
		}) {
			p.add(p.quiz, backing{outcome: suspect}, "")
			p.quiz.Questions[len(p.quiz.Questions)-1].Path = paths[i]
		}
	}
	return err
}

func (p *pool) addQuestions(ctx context.Context) error {
	choice := newChooser(p.answered, p.candidates)
	for i, b := range p.quiz.behind {
		// A question that was passed over shows nothing, so another may take its place.
		if choice.asked = append(choice.asked, b.outcome.Case.From); i < len(p.quiz.Replies) &&
			p.quiz.Replies[i].Verdict != "" {
			choice.note(b.candidate)
		}
	}
	for hasWaited := false; len(p.quiz.Questions) < p.count; {
		c, ok := choice.next(2*len(p.quiz.Questions) < p.count)
		if !ok {
			break
		} else if c.run.Ending == explore.Unfinished && hasWaited { // one that runs out of time is enough
			continue
		}
		c = p.shrink(clock.Share(ctx, 1, p.count-len(p.quiz.Questions)), c, choice)
		outcome, err := p.Referee.Judge(ctx, p.Solution, referee.Case{Input: c.input.Text, From: c.input, LimitsOnly: true})
		if err != nil {
			return err
		} else if hasWaited = hasWaited || outcome.Verdict == verdict.TLE; p.isWorthAsking(outcome) {
			p.add(p.quiz, backing{outcome, c}, p.why(c, choice))
		}
		choice.note(c)
	}
	return nil
}

// novelIn returns the blocks and the kinds of answer that a candidate has, and that no stored test does.
func novelIn(c candidate, answered []candidate) []explore.Feature {
	return slices.DeleteFunc(slices.Clone(c.features), func(f explore.Feature) bool {
		return f.Kind != explore.Block && f.Kind != explore.Answer ||
			slices.ContainsFunc(answered, func(stored candidate) bool { return slices.Contains(stored.features, f) })
	})
}

// isWorthAsking leaves out a real run whose answer is too long to check,
// or that fails as one did which was called illegal.
func (s Subject) isWorthAsking(o referee.Outcome) bool {
	return o.Convicts() || s.isSettledByUser(o) ||
		(!o.Failed() || o.Doubts.Has(verdict.WrongRule)) && o.Output.Size() <= driver.LargestEdited
}

func (s Subject) add(quiz *Quiz, b backing, why string) {
	o, input := b.outcome, b.outcome.Case.From
	q := result.Question{Input: input.Text.String(), Why: why, Doubts: input.Doubts}
	q.Output = string(o.Output.Range(0, driver.LargestEdited))
	if parsed, ok := s.Inputs.Values(input.Text); ok && driver.Editable(input) {
		q.Named = parsed.Named()
	}
	if o.Convicts() || s.isSettledByUser(o) {
		q.Failure, q.Why = &o.Decision, fmt.Sprintf("It gets %s here: %s.", o.Verdict, o.Reason)
	}
	quiz.Questions, quiz.behind = append(quiz.Questions, q), append(quiz.behind, b)
}
