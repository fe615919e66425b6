package scaffold

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
)

// Trust leaves the draft line out of the plan's format.
func (p *Plan) Trust() { p.Format, p.isTrusted = withoutDraft(p.Format), true }

func withoutDraft(format string) string {
	return strings.Replace(format, syntax.Draft().Marked()+"\n", "", 1)
}

// So many official tests show well enough what an input may be.
const leastOfficialTests = 8

// learn corrects a folder's format by its official tests, and takes out the draft line if they bear that out.
func (p *Plan) learn(ctx context.Context, written *result.Written) error {
	there, _ := problem.Load(written.Dir, problem.Overrides{})
	if there == nil || there.Format == "" {
		return nil
	}
	source, err := inputs.Open(ctx, there, os.TempDir())
	if err != nil || source.Format == nil {
		return nil
	}
	note := func(text string) { written.Notes = append(written.Notes, text) }
	official := len(slices.DeleteFunc(slices.Clone(there.Tests), func(test problem.Test) bool { return test.Number() == 0 }))
	if official > 0 && written.Tests+len(written.Format) > 0 {
		changes, err := source.LearnFromTests(ctx, official >= leastOfficialTests)
		if err != nil {
			changes = []string{"the guesses of the format were left, since " + err.Error()}
		}
		if written.Notes = append(written.Notes, changes...); source.Rejected() != "" {
			note("the format is wrong about " + source.Rejected())
		}
	}
	written.IsDraft = slices.ContainsFunc(source.Format.Unconfirmed, (*syntax.Line).IsDraft)
	switch {
	case !written.IsDraft || !p.isTrusted && (official < leastOfficialTests || source.Rejected() != ""):
		return nil
	case p.isTrusted:
		note("the draft line was taken out of " + problem.FormatName)
	case source.Unstated(ctx) != "":
		note(fmt.Sprintf("it stays a draft, as every test has %s, which the format does not say", source.Unstated(ctx)))
		return nil
	default:
		note(fmt.Sprintf("the format takes all %d official tests, so it is no longer a draft", official))
	}
	written.IsDraft, written.Format = false, withoutDraft(written.Format)
	return source.DropDraft(ctx)
}
