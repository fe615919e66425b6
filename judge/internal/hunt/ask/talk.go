package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/safefile"
	"example.com/judgekit/judge/internal/base/suggest"
	"example.com/judgekit/judge/internal/format"
	"example.com/judgekit/judge/internal/hunt/explore"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/model/verdict"
)

// A Person is shown questions, and types replies.
type Person interface {
	Show(q result.Question, number, of int)
	// Prompt returns a line, or false at the end of the input.
	Prompt(prompt result.Prompt) (string, bool)
	Tell(result.Reply)
}

// These may be typed at any prompt. No answer starts with a slash and a letter.
const (
	skipWord    = "/skip"
	illegalWord = "/illegal"
	stopWord    = "/stop"
)

// A leaving is a reply that ends a question with no answer.
type leaving struct{ word string }

func (l leaving) Error() string { return l.word }

// passedOver names the hashes of the inputs that were skipped or called illegal.
const passedOver = "hashes"

// Talk asks each question, and saves each answer at once. It ends at the first that shows the solution to be wrong.
// After one that is not answered, the rest are planned again.
func Talk(ctx context.Context, quiz *Quiz, person Person) error {
	s := quiz.pool.Subject
	for i := 0; i < len(quiz.Questions); i++ {
		t, input := talk{s, person, quiz.Questions[i]}, quiz.behind[i].outcome.Case.Input
		person.Show(t.question, i+1, len(quiz.Questions))
		reply, err := t.settle()
		left, _ := errors.AsType[leaving](err)
		switch {
		case left.word == stopWord || ctx.Err() != nil:
			return ctx.Err()
		case left.word != "":
			s.Referee.Remember(passedOver, append(s.Referee.Recall(passedOver), input.Hash()))
			if reply = (result.Reply{Illegal: left.word == illegalWord, Dir: s.Referee.Problem.Dir}); reply.Illegal {
				reply.AddedAt, err = t.learn(ctx, input, quiz.pool.passedBeside(t.question))
			}
		case err != nil:
			return err
		}
		if reply.Illegal && reply.AddedAt == "" {
			quiz.pool.dropAlike(quiz.behind[i])
		}
		quiz.Replies = append(quiz.Replies, reply)
		if person.Tell(reply); reply.Verdict.Against() || err == (leaving{stopWord}) {
			break
		} else if left.word != "" {
			if err := quiz.planAgain(ctx, i, reply.AddedAt != ""); err != nil {
				return err
			}
		}
	}
	return nil
}

// mostOffered bounds the invariants that a person has to read.
const mostOffered = 6

// learn asks which rule an illegal input breaks, and adds that to the format. It returns where, or "".
func (t talk) learn(ctx context.Context, illegal blob.Blob, passed []blob.Blob) (where string, err error) {
	broken := t.Breaks(illegal, passed)
	prompt := result.Prompt{Kind: result.WhichRule, Choices: broken[:min(len(broken), mostOffered)]}
	for t.Inputs.Format != nil && t.Inputs.Generator == nil {
		fact, err := t.read(prompt)
		if n, _ := strconv.Atoi(fact); n >= 1 && n <= len(prompt.Choices) {
			fact = prompt.Choices[n-1]
		} else if fact == "" {
			return "", err
		}
		if where, err = t.Inputs.AddFact(ctx, strings.TrimSpace(fact), illegal); err == nil {
			return where, nil
		}
		prompt.About = err.Error()
	}
	return "", nil
}

// passedBeside lists the candidates that pass, if a question fails. An invariant that they break is less likely its cause.
func (p *pool) passedBeside(q result.Question) (passed []blob.Blob) {
	for _, c := range p.candidates {
		if q.Failure != nil && !c.fails {
			passed = append(passed, c.input.Text)
		}
	}
	return passed
}

// dropAlike takes out the candidates that are likely to be illegal for the same reason as a question that is.
func (p *pool) dropAlike(bad backing) {
	if bad.outcome.Failed() {
		p.CallIllegal(bad.outcome)
	}
	novel, broken := novelIn(bad.candidate, p.answered), p.Inputs.Broken(bad.outcome.Case.Input)
	p.candidates = slices.DeleteFunc(p.candidates, func(c candidate) bool {
		return slices.ContainsFunc(c.features, func(f explore.Feature) bool { return slices.Contains(novel, f) }) ||
			slices.ContainsFunc(broken, func(i format.Invariant) bool {
				return i.IsBrokenBy(c.input.Text.All())
			}) ||
			slices.ContainsFunc(c.input.Doubts, func(d verdict.Doubt) bool {
				return d.Kind == verdict.IllegalInput && slices.Contains(bad.outcome.Case.From.Doubts.Lines(), d.Line)
			})
	})
}

// A talk is one question being settled.
type talk struct {
	Subject
	person   Person
	question result.Question
}

func (t talk) prompt(kind result.PromptKind, about string) (string, error) {
	return t.read(result.Prompt{Kind: kind, Output: t.question.Output, About: about})
}

func (t talk) read(prompt result.Prompt) (string, error) {
	words := []string{skipWord, illegalWord, stopWord}
	for {
		line, ok := t.person.Prompt(prompt)
		switch word := strings.ToLower(strings.Trim(line, " \t")); {
		case !ok:
			return "", leaving{stopWord}
		case slices.Contains(words, word):
			return "", leaving{word}
		case !command.MatchString(word):
			return strings.TrimRight(line, " \t"), nil
		default:
			prompt.Misspelt = fmt.Sprintf("%s is no command; %s", word, suggest.Hint(word, words))
		}
	}
}

var command = regexp.MustCompile(`^[/\\]\pL\pL`)

func (t talk) agrees(kind result.PromptKind, about string) (bool, error) {
	for {
		line, err := t.prompt(kind, about)
		line = strings.ToLower(strings.TrimSpace(line))
		if err != nil || slices.Contains([]string{"y", "yes", "n", "no"}, line) {
			return strings.HasPrefix(line, "y"), err
		}
	}
}

func (t talk) settle() (result.Reply, error) {
	p := t.Referee.Problem
	switch {
	case t.question.Failure != nil:
		if t.question.Failure.IsSuspect() {
			if isLegal, err := t.agrees(result.IsItLegal, ""); !isLegal {
				return result.Reply{}, cmp.Or[error](err, leaving{illegalWord})
			}
		}
		return t.save(t.question.Failure.Verdict, "", "")
	case !p.Config.AnyAnswer && !p.Has(problem.Check):
		answer, err := t.answer(result.YourAnswer)
		if err != nil || answer != "" {
			return t.saveAnswer(answer, err)
		}
	}
	isRight, err := t.agrees(result.IsItRight, "")
	if err != nil {
		return result.Reply{}, err
	} else if isRight {
		return t.save(verdict.AC, answerSuffix, t.question.Output)
	} else if !p.Config.AnyAnswer && !p.Has(problem.Check) {
		// /stop keeps the user's word that the output is wrong, where /skip and /illegal take it back.
		if answer, err := t.answer(result.RightAnswer); err != (leaving{stopWord}) && (answer != "" || err != nil) {
			return t.saveAnswer(answer, err)
		}
	}
	// No answer was given, but the output is known to be wrong.
	return t.save(verdict.WA, problem.RejectedSuffix, t.question.Output)
}

const answerSuffix = ".out"

// answer asks until an answer is the program's, or has been confirmed. It is "" if nothing was typed.
func (t talk) answer(kind result.PromptKind) (string, error) {
	for complaint := ""; ; {
		typed, err := t.prompt(kind, complaint)
		if err != nil || typed == "" {
			return "", err
		}
		answer, isLaidOut := t.laidOut(typed)
		if complaint = t.brokenRule(answer); complaint == "" && !isLaidOut {
			complaint = `line breaks count here; type " / " for each, or end a single line with " /"`
		}
		if complaint != "" {
			continue
		} else if t.matches(answer) {
			return answer, nil
		} else if isMeant, err := t.agrees(result.IsYoursRight, answer); isMeant || err != nil {
			return answer, err
		}
	}
}

func (t talk) saveAnswer(answer string, err error) (result.Reply, error) {
	if err != nil {
		return result.Reply{}, err
	} else if t.matches(answer) { // the program's may have more digits
		return t.save(verdict.AC, answerSuffix, t.question.Output)
	}
	return t.save(verdict.WA, answerSuffix, answer)
}

// lenient is the problem's comparison, with no regard for white space.
func (t talk) lenient() compare.Rule {
	rule := t.Referee.Problem.Rules.Compare
	if rule.Mode = compare.Tokens; t.Referee.Problem.Rules.Compare.HasTolerance() {
		rule.Mode = compare.Float
	}
	return rule
}

func (t talk) matches(answer string) bool {
	return t.Referee.Problem.Rules.Compare.Matches(blob.Text(answer), blob.Text(t.question.Output))
}

// brokenRule names a sure rule that a typed answer breaks, or is "".
func (t talk) brokenRule(answer string) string {
	if !t.Inputs.HasOutputRules() {
		return ""
	}
	breach := t.Inputs.CheckOutput(blob.Text(t.question.Input), blob.Text(answer), t.lenient())
	if breach == nil || breach.Doubts != nil {
		return ""
	}
	return fmt.Sprintf("%s; %s says: %s", breach.What, breach.Fact.Where(), breach.Fact.Text)
}

// save stores the question as a test, under the first name that is free. A text goes beside it if it has a suffix.
func (t talk) save(v verdict.Verdict, suffix, text string) (result.Reply, error) {
	dir := t.Referee.Problem.TestsDir
	reply := result.Reply{Verdict: v, Output: t.question.Output, Failure: t.question.Failure}
	for n := 1; ; n++ {
		reply.Name = fmt.Sprint(problem.AskedPrefix, n)
		if taken, _ := fs.Glob(os.DirFS(dir), reply.Name+".*"); taken != nil {
			continue
		}
		reply.Saved = filepath.Join(dir, reply.Name+".in")
		err := safefile.Create(reply.Saved, blob.Text(t.question.Input))
		if err == nil && suffix != "" {
			err = safefile.Create(filepath.Join(dir, reply.Name+suffix), blob.Text(text))
		}
		if subtask := t.Inputs.HeldTo; err == nil && subtask != "" {
			err = safefile.Create(filepath.Join(dir, reply.Name+problem.OriginSuffix),
				blob.Text(inputs.AskedIn(subtask)))
		}
		if !errors.Is(err, fs.ErrExist) {
			return reply, err
		}
	}
}
