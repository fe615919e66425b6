package scaffold

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/safefile"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
)

var draftLine = regexp.MustCompile(`(?im)^[ \t]*\?[ \t]*draft[ \t]*(#.*)?\r?(\n|\z)`)

// Trust leaves the draft line out of the plan's format.
func (p *Plan) Trust() { p.Format, p.isTrusted = draftLine.ReplaceAllString(p.Format, ""), true }

// So many official tests show well enough what an input may be.
const leastOfficialTests = 8

// settleDraft takes the draft line out of a folder's format, if its official tests bear that out.
func (p *Plan) settleDraft(ctx context.Context, written *result.Written) error {
	there, _ := problem.Load(written.Dir, problem.Overrides{})
	if there == nil || there.Format == "" {
		return nil
	}
	text, _ := textfile.Read(there.Format)
	official := slices.DeleteFunc(slices.Clone(there.Tests), func(test problem.Test) bool { return test.Number() == 0 })
	if written.IsDraft = draftLine.Match(text); !written.IsDraft || len(official) < leastOfficialTests && !p.isTrusted {
		return nil
	}
	note := fmt.Sprintf("the format takes all %d official tests, so it is no longer a draft", len(official))
	if p.isTrusted {
		note = "the draft line was taken out of " + problem.FormatName
	} else if source, err := inputs.Open(ctx, there, os.TempDir()); err != nil || source.Format == nil ||
		!source.TakesAll() {
		return nil
	} else if fact := source.Unstated(ctx); fact != "" {
		written.Notes = append(written.Notes,
			fmt.Sprintf("it stays a draft, as every test has %s, which the format does not say", fact))
		return nil
	}
	written.IsDraft, written.Format, written.Notes = false, draftLine.ReplaceAllString(written.Format,
		""), append(written.Notes, note)
	return safefile.Replace(there.Format, blob.Of(draftLine.ReplaceAll(text, nil)))
}
