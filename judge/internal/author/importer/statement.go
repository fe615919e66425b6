package importer

import (
	"fmt"

	"example.com/judgekit/judge/internal/author/scaffold"
	"example.com/judgekit/judge/internal/author/statement"
	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
)

// statementPlan returns the folder for a statement.
func statementPlan(s *statement.Statement) *scaffold.Plan {
	plan := &scaffold.Plan{Origin: "from a statement", Notes: s.Notes, Format: s.Format, Completes: true}
	plan.Settings = s.Config
	plan.Add(problem.StatementName, blob.Text(s.Markdown))
	if s.AnyAnswer && s.HasOutputRules {
		plan.Notes = append(plan.Notes,
			"an output that differs may be right too, so it is only held to the rules until you write check/: judge new DIR --helper check")
	} else if s.AnyAnswer {
		plan.Notes = append(plan.Notes,
			"an output that differs may be right too, so it is not checked until you write check/: judge new DIR --helper check")
	}
	for i, sample := range s.Samples {
		name := fmt.Sprint("sample-", i+1)
		plan.AddTest(name, blob.Text(sample.Input), new(blob.Text(sample.Output)))
		plan.Samples = append(plan.Samples, result.Sample{Input: sample.Input, Answer: sample.Output})
		if sample.Unsure {
			plan.Settings.CutAnswers = append(plan.Settings.CutAnswers, name)
			plan.Notes = append(plan.Notes,
				"the text does not show where the answer of "+name+
					" ends, so an output that ends elsewhere is only a suspect")
		}
	}
	return plan
}
