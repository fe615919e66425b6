package inputs

import (
	"fmt"
	"io"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/format/values"
	"example.com/judgekit/judge/internal/model/compare"
	"example.com/judgekit/judge/internal/model/verdict"
)

// A Breach is where an output breaks a rule of the format.
type Breach struct {
	*values.Violation
	Doubts verdict.Doubts
	// IsDisproved is set if a stored answer breaks the same rule.
	IsDisproved bool
}

// outputRules are a format's, with what the stored answers say of them.
type outputRules struct {
	// sure lacks the bounds that are in doubt, so that breaking one does not hide a surer failure further on.
	sure *meaning.Model
	// broken has the stored test whose answer breaks a rule, by the rule's line. The layout's is that of "output:".
	broken map[*syntax.Line]string
	first  string // what the first such answer does
}

// HasOutputRules reports whether the format describes the output.
func (s *Source) HasOutputRules() bool { return s != nil && s.Format != nil && s.Format.Output != nil }

func (s *Source) surveyAnswers() outputRules {
	rules := outputRules{broken: map[*syntax.Line]string{}}
	rules.sure = s.Format.OutputWithout(func(line *syntax.Line) bool { return line.Unconfirmed })
	model := s.Format.Output
	for _, test := range s.problem.Tests {
		if len(test.Answers) == 0 {
			continue
		}
		input := s.textOf(test)
		answer, _ := textfile.Load(test.Answers[0], s.scratch)
		for {
			violation := s.violationOf(model, input, answer, test.Rules.Compare)
			if violation == nil || rules.broken[s.ruleOf(violation)] != "" {
				break
			} else if rules.broken[s.ruleOf(violation)] = test.Answers[0]; rules.first == "" {
				rules.first = fmt.Sprintf("%s, %v", test.Answers[0], violation)
			}
			model = s.Format.OutputWithout(func(line *syntax.Line) bool { return rules.broken[line] != "" })
			rules.sure = s.Format.OutputWithout(func(line *syntax.Line) bool {
				return line.Unconfirmed || rules.broken[line] != ""
			})
		}
	}
	return rules
}

func (s *Source) ruleOf(violation *values.Violation) *syntax.Line {
	if violation.OfLayout {
		return s.Format.Output.Output.Line
	}
	return violation.Fact
}

// outputOf prepares to read an output against an input. It reports false if the format does not read that input.
func (s *Source) outputOf(m *meaning.Model, input blob.Blob, rule compare.Rule) (values.Output, bool) {
	parsed, err := read(s.Format.Input, input)
	same := func(want, got string) bool { return rule.Matches(blob.Text(want), blob.Text(got)) }
	comparison := values.Comparison{Lines: rule.Mode != compare.Tokens && rule.Mode != compare.Float, Same: same}
	return values.Output{Model: m, Input: parsed, Comparison: comparison}, err == nil
}

func (s *Source) violationOf(m *meaning.Model, input, text blob.Blob, rule compare.Rule) (violation *values.Violation) {
	if output, ok := s.outputOf(m, input, rule); ok {
		text.Read(func(from *io.SectionReader) (err error) {
			output.Text = from
			violation, err = output.Check()
			return err
		})
	}
	return violation
}

// breachOf adds the doubt of the rule, or of the layout by which it was read.
func (s *Source) breachOf(violation *values.Violation) *Breach {
	if violation == nil {
		return nil
	}
	for _, line := range []*syntax.Line{s.Format.Output.Output.Line, violation.Fact} {
		why := line.Where() + " starts with ?"
		if test := s.outputRules().broken[line]; test != "" {
			why = fmt.Sprintf("%s breaks %s too", test, line.Where())
		} else if !line.Unconfirmed {
			continue
		}
		doubt := verdict.Doubt{Kind: verdict.WrongRule, Line: line, Why: why + ", so that rule may be wrong"}
		return &Breach{violation, verdict.Doubts{doubt}, s.outputRules().broken[line] != ""}
	}
	return &Breach{Violation: violation}
}

// CheckOutput returns a rule that an output breaks, a sure one if there is any, or nil.
func (s *Source) CheckOutput(input, text blob.Blob, rule compare.Rule) *Breach {
	breach := s.breachOf(s.violationOf(s.Format.Output, input, text, rule))
	if breach == nil || breach.Doubts == nil || breach.OfLayout {
		return breach
	} else if surer := s.breachOf(s.violationOf(s.outputRules().sure, input, text, rule)); surer != nil &&
		surer.Doubts == nil {
		return surer
	}
	return breach
}

// Mismatch returns where an output that obeys the rules departs from a right answer in what
// all right answers share. It reports false if that cannot be told, as the answer itself breaks them.
func (s *Source) Mismatch(input, answer, text blob.Blob, rule compare.Rule, choices bool) (breach *Breach, known bool) {
	want, known := s.outputOf(s.Format.Output, input, rule)
	if !known || s.violationOf(s.Format.Output, input, answer, rule) != nil {
		return nil, false
	}
	var violation *values.Violation
	got := want
	answer.Read(func(wanted *io.SectionReader) error {
		return text.Read(func(printed *io.SectionReader) (err error) {
			want.Text, got.Text = wanted, printed
			violation, err = values.Mismatch(want, got, choices)
			return err
		})
	})
	return s.breachOf(violation), true
}

// outputRemarks returns what the user should know of the output's rules.
func (s *Source) outputRemarks() (warnings []string) {
	if s.HasOutputRules() && s.outputRules().first != "" {
		return []string{
			"a stored answer breaks a rule of the output, so that rule is not used: " + s.outputRules().first,
		}
	}
	return nil
}

// LaidOut gives an answer's tokens the line breaks of the output's layout. It
// reports false if that is in doubt, or does not fit.
func (s *Source) LaidOut(input blob.Blob, tokens []string, rule compare.Rule) (string, bool) {
	if !s.HasOutputRules() || s.breachOf(&values.Violation{Fact: s.Format.Output.Output.Line}).Doubts != nil {
		return "", false
	} else if output, ok := s.outputOf(s.outputRules().sure, input, rule); ok {
		return output.LaidOut(tokens)
	}
	return "", false
}
