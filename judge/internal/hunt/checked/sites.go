package checked

import (
	"bytes"
	"context"
	"fmt"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/lex"
	"example.com/judgekit/judge/internal/model/verdict"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/judge/internal/run/toolchain"
)

// A siteCheck is a check that a program does the same under the site's system, and the inputs for it.
type siteCheck struct {
	check
	trials []*trial
}

// siteChecks builds those that concern the solution.
func (s *Search) siteChecks(ctx context.Context) (all []siteCheck) {
	plain := s.Solution.Program
	text, ownLines := plain.Bundle.Unmarked()
	for _, site := range plain.Tools().SiteChecks {
		if !site.Applies(plain.Options) || s.Referee.Problem.IsInteractive() {
			continue
		}
		where, there, trials := plain.Source.Path, new(*plain), s.trials
		if site.CRLF {
			trials, _ = s.stored(ctx)
		} else if at := site.Concerns(text); at < 0 {
			continue
		} else if line := ownLines[lex.LineAt(text, at)]; line > 0 {
			where = fmt.Sprint(where, ":", line)
		}
		var err error
		if site.Edit != nil {
			there, err = s.Referee.Builder.Variant(ctx, plain,
				toolchain.Variant{Edit: func(text []byte) []byte { return []byte(site.Edit(string(text))) }})
		}
		if err != nil {
			s.failSiteCheck(site, build.Reason(err, "that build failed"))
		} else {
			there.Options.MostStack = site.Stack
			all = append(all, siteCheck{s.onSite(site, there, where), trials})
		}
	}
	return all
}

func (s *Search) failSiteCheck(site toolchain.SiteCheck, why string) {
	s.unmade.Store(new(fmt.Sprintf("It was not checked whether %s, as %s.", site.What, why)))
}

func (s *Search) onSite(site toolchain.SiteCheck, there *build.Program, where string) check {
	advice := fmt.Sprintf(site.Advice, s.Referee.Problem.Site.Name)
	return func(ctx context.Context, input blob.Blob) []referee.Outcome {
		given := input
		if site.CRLF {
			given = blob.Of(bytes.ReplaceAll(input.All(), []byte("\n"), []byte("\r\n")))
		}
		other, err := s.Referee.Observe(ctx, there, given)
		if err != nil && ctx.Err() == nil {
			s.failSiteCheck(site, err.Error())
		}
		if err != nil || site.Kind.Verdict() == verdict.RE && other.Verdict != verdict.RE {
			return nil
		}
		here, ok := s.output(ctx, input)
		differs := other.Failed()
		if ok && !differs {
			other.Decision, differs = s.differs(ctx, here, other.Output)
		}
		// An output that varies anyway shows nothing of the system.
		if !ok || !differs || s.varies(2)(ctx, input) != nil {
			return nil
		}
		return []referee.Outcome{fault(other, site.Kind, where, site.What, advice)}
	}
}
