package stress

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/files/safefile"
	"example.com/judgekit/judge/internal/files/textfile"
	"example.com/judgekit/judge/internal/problem"
	"example.com/judgekit/judge/internal/referee"
	"example.com/judgekit/judge/internal/report/result"
	"example.com/judgekit/judge/internal/verdict"
)

// conclude validates, shrinks and saves a failure.
func (s *campaign) conclude(ctx context.Context, found *finding) (*result.Failure, error) {
	complaint, err := found.lane.desk.Validate(ctx, found.outcome.Case.Input)
	if err != nil {
		return nil, err
	}
	if complaint != "" {
		return nil, fmt.Errorf("%s: seed %d gives an input that validate/ refuses; fix one of them\n%s", s.gen.program.Source.Path, found.seed, complaint)
	}
	failure := &result.Failure{Before: extentOf(found.outcome.Case.Input)}
	original, _ := found.outcome.Case.Input.Hash()
	if v := found.outcome.Verdict; !s.plan.FindOnly && (v == verdict.WA || v == verdict.RE) {
		if failure.Method, err = s.minimize(ctx, found); err != nil {
			return nil, err
		}
	}
	hash, err := found.outcome.Case.Input.Hash()
	if err != nil {
		return nil, err
	}
	failure.Test = found.outcome.Result(problem.SavedPrefix + hash[:6])
	failure.Seed, failure.After = found.seed, extentOf(found.outcome.Case.Input)
	if !s.plan.FindOnly {
		origin := fmt.Sprintln("seed", found.seed)
		if hash != original && found.redrawn {
			origin = fmt.Sprintln("seed", found.seed, "(shrunk)")
		}
		if failure.Name, failure.Saved, err = s.save(found.lane.desk, hash, origin, found.outcome.Case); err != nil {
			s.note("the failure could not be saved as a test: %v", err)
		}
	}
	failure.Evidence = s.Evidence(s.solution.program, failure.Name, failure.Saved, found.outcome)
	return failure, nil
}

// save stores a case as a test, and leaves alone any file that is there.
func (s *campaign) save(desk *referee.Desk, hash, origin string, c referee.Case) (name, path string, err error) {
	for length := 6; ; length += 2 {
		name = problem.SavedPrefix + hash[:length]
		path = filepath.Join(s.Problem.TestsDir, name)
		stored, err := blob.File(path + ".in")
		if other, _ := stored.Hash(); err != nil || other == hash || length == len(hash) {
			break
		}
	}
	if c.ByHelper {
		if c.Answer, err = textfile.TrimLineEnds(c.Answer, desk.Spare("saved")); err != nil {
			return name, "", err
		}
	}
	// The input goes first: alone it is a whole test, as brute/ answers it.
	files := []struct {
		extension string
		content   blob.Blob
	}{{".in", c.Input}, {".out", c.Answer}, {".seed", blob.Of([]byte(origin))}}
	for i, file := range files {
		if file.extension == ".out" && !c.HasAnswer {
			continue
		}
		if err := safefile.Create(path+file.extension, file.content); err != nil && !errors.Is(err, fs.ErrExist) {
			if i == 0 {
				return name, "", err
			}
			return name, path + ".in", err
		}
	}
	return name, path + ".in", nil
}
