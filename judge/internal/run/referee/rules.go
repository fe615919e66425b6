package referee

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/format/search"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/verdict"
)

// HoldToRules takes what a comparison or a checker decided, and adds what
// the format's rules and the user say of the output.
func (r *Referee) HoldToRules(c Case, output blob.Blob, decided verdict.Decision) verdict.Decision {
	hasRules, rule := r.Inputs.HasOutputRules() && !c.Unread, r.rules(c).Compare
	// An output that only a checker has accepted may be quite unlike the answer.
	isAnswer := c.HasAnswer && decided.Verdict == verdict.AC &&
		(!r.Problem.Has(problem.Check) || sameTokens(c.Answer, output))
	switch {
	case c.RejectedPath != "" && sameTokens(c.Rejected, output):
		return verdict.Decision{Verdict: verdict.WA, Reason: "it still prints what you called wrong",
			Hint: "if that output is right after all, remove " + c.RejectedPath}
	case decided.Diff != nil && r.mayBeCut(c) && (decided.Diff.WantEnded || decided.Diff.GotEnded):
		decided.Doubts = verdict.Doubted(verdict.CutAnswer,
			"the import could not tell where this answer ends; check it, and take its name out of cut_answers in problem.toml")
		return decided
	case decided.Diff != nil && r.Problem.Config.AnyAnswer:
		return r.judgeOtherAnswer(c, output, decided)
	case decided.Verdict.Against() || !hasRules || c.From.Kind == inputs.Stored && isAnswer:
		// a stored answer outranks a rule
		return decided
	}
	if breach := r.Inputs.CheckOutput(c.Input, output, rule); breach != nil && !breach.IsDisproved {
		return decisionOf(breach)
	} else if !c.HasAnswer || isAnswer {
		return decided
	}
	// The checker knows best which choices are right, and outranks a guess.
	if breach, _ := r.Inputs.Mismatch(c.Input, c.Answer, output, rule, false); breach != nil && breach.Doubts == nil {
		return decisionOf(breach)
	}
	return decided
}

func sameTokens(a, b blob.Blob) bool { return compare.Rule{Mode: compare.Tokens}.Matches(a, b) }

// wordsIn lists the tokens of a text that are among some words, as those spell them.
// A number counts only alone on its line, since it may be a value anywhere else.
func wordsIn(text blob.Blob, words []string, ignoreCase bool) (found []string) {
	text.Read(func(from *io.SectionReader) error {
		lines := bufio.NewScanner(from)
		for lines.Buffer(nil, math.MaxInt); lines.Scan(); {
			for token := range strings.FieldsSeq(lines.Text()) {
				at := slices.IndexFunc(words, func(word string) bool {
					return word == token || ignoreCase && strings.EqualFold(word, token)
				})
				if at >= 0 && (strings.ContainsFunc(token, unicode.IsLetter) ||
					len(bytes.TrimSpace(lines.Bytes())) == len(token)) {
					found = append(found, words[at])
				}
			}
		}
		return nil
	})
	return found
}

// otherWord says which of the words that all right answers share an output gets wrong, or returns "".
func (r *Referee) otherWord(c Case, output blob.Blob) string {
	words, ignoreCase := r.Problem.Config.FixedWords, r.rules(c).Compare.IgnoreCase
	if words == nil || r.mayBeCut(c) {
		return ""
	}
	want, got := wordsIn(c.Answer, words, ignoreCase), wordsIn(output, words, ignoreCase)
	for len(want) > 0 && len(got) > 0 && want[0] == got[0] {
		want, got = want[1:], got[1:]
	}
	switch {
	case len(want) > 0 && len(got) > 0:
		return fmt.Sprintf("it has %q where the right answer has %q", got[0], want[0])
	case len(want) > 0:
		return fmt.Sprintf("it lacks a %q that the right answer has", want[0])
	case len(got) > 0:
		return fmt.Sprintf("it has a %q that the right answer lacks", got[0])
	}
	return ""
}

func decisionOf(breach *inputs.Breach) verdict.Decision {
	reason := fmt.Sprintf("line %d: %s; %s says: %s", breach.Line, breach.What, breach.Fact.Where(), breach.Fact.Text)
	return verdict.Decision{Verdict: verdict.WA, Reason: reason, Doubts: breach.Doubts}
}

// judgeOtherAnswer judges an output that differs from the answer, where several are right.
// That it differs is no evidence against it, but a rule that it breaks is.
func (r *Referee) judgeOtherAnswer(c Case, output blob.Blob, differs verdict.Decision) verdict.Decision {
	if reason := r.otherWord(c, output); reason != "" {
		return verdict.Decision{Verdict: verdict.WA, Reason: reason,
			Hint: "fixed_words in problem.toml lists the words that all right answers share"}
	} else if search.SizeOf(output).Tokens == 0 { // to print nothing is no answer
		return differs
	}
	other := verdict.Decision{
		Verdict: verdict.Unchecked, Reason: "another answer, which nothing checks", Plausible: true,
	}
	if rule := r.rules(c).Compare; r.Inputs.HasOutputRules() {
		breach, isKnown := r.Inputs.CheckOutput(c.Input, output, rule), true
		if breach == nil {
			breach, isKnown = r.Inputs.Mismatch(c.Input, c.Answer, output, rule, true)
		}
		// A rule that a stored answer breaks says nothing of this one.
		if breach != nil && !breach.IsDisproved {
			return decisionOf(breach)
		} else if isKnown && breach == nil {
			other.Reason, other.ObeysRules = "another answer, which obeys the rules", true
		}
	}
	r.seen.otherAnswer.Store(true)
	return other
}

// SawOtherAnswer reports that an output has differed from its answer, and that no checker could judge it.
func (r *Referee) SawOtherAnswer() bool { return r.seen.otherAnswer.Load() }

// Warnings returns what has been noticed of all the outputs so far.
func (r *Referee) Warnings() []string {
	if token := r.seen.shortNumber.Load(); token != nil {
		return []string{fmt.Sprintf("it prints %s, with fewer digits than the tolerance needs; "+
			"print more decimals, as with %%.12f", *token)}
	}
	return nil
}

var realNumber = regexp.MustCompile(`-?(\d+)\.(\d+)(?:[eE]([-+]?\d{1,3}))?`)

// noteShortNumbers looks at the start of an output for a number that was rounded by more than the tolerance.
func (r *Referee) noteShortNumbers(c Case, output blob.Blob) {
	rule := r.rules(c).Compare
	if !rule.HasTolerance() || c.Unread || r.seen.shortNumber.Load() != nil ||
		c.HasAnswer && compare.Identical(c.Answer, output) {
		return
	}
	for _, found := range realNumber.FindAllStringSubmatch(string(output.Range(0, 4<<10)), 50) {
		if isShort(found[1], found[2], found[3], rule) {
			r.seen.shortNumber.CompareAndSwap(nil, &found[0])
		}
	}
}

// isShort leaves alone a number such as 2.5, which is short because it is exact. The signs of
// rounding are the six digits of C++'s default, a fixed width's last zero, and a recurring digit.
func isShort(whole, fraction, exponent string, rule compare.Rule) bool {
	power, _ := strconv.Atoi(exponent)
	value, _ := strconv.ParseFloat(fmt.Sprintf("%s.%se%d", whole, fraction, power), 64)
	isRounded := len(strings.TrimLeft(whole+fraction, "0")) == 6 &&
		(len(fraction) > 1 && !strings.HasSuffix(fraction, "25") && !strings.HasSuffix(fraction, "75") ||
			exponent != "") ||
		len(fraction) > 1 &&
			slices.ContainsFunc([]string{"0", "33", "67"}, func(end string) bool {
				return strings.HasSuffix(fraction, end)
			})
	return isRounded && 0.5*math.Pow10(power-len(fraction)) > max(rule.Absolute, rule.Relative*value)
}

// mayBeCut reports an answer whose end the import could not tell.
func (r *Referee) mayBeCut(c Case) bool {
	return c.From.Kind == inputs.Stored && slices.Contains(r.Problem.Config.CutAnswers, c.From.Test.Name)
}
