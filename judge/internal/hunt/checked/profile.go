package checked

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/referee"
	"example.com/judgekit/judge/internal/run/toolchain"
)

const (
	profileTime = 1500 * time.Millisecond
	hotLines    = 3
	leastShare  = 0.02
)

// These match the functions of Go, and the classes of Java, that are slow to read or to write.
var (
	reading = regexp.MustCompile(
		`^(fmt\.F?[sS]can|bufio\.\(\*(Reader|Scanner)\)|io\.Read|os\.\(\*File\)\.Read|syscall\.Read|java\.util\.Scanner)`)
	writing = regexp.MustCompile(
		`^(fmt\.F?[pP]rint|bufio\.\(\*Writer\)|os\.\(\*File\)\.Write|syscall\.Write|java\.io\.PrintStream)`)
)

// Profile finds where a slow run's time goes, or returns nil.
func Profile(ctx context.Context, r *referee.Referee, solution *referee.Solution, input blob.Blob) *result.Profile {
	profiler := solution.Tools().Profiler
	if profiler == nil {
		return nil
	}
	program, err := r.Builder.Variant(ctx, solution.Program, profiler.Profiled(min(r.Limits(solution.Program).CPU, profileTime)))
	if err != nil {
		return nil
	}
	outcome, _ := r.Observe(ctx, program, input)
	samples := profiler.Samples(ctx, toolchain.ProfiledRun{
		Stderr: stderrOf(program, outcome), Executable: program.File(), Source: program.Source, Bundle: program.Bundle,
	})
	profile := &result.Profile{Language: program.Source.Language.ID, Lines: []result.HotLine{}}
	shares, total := map[string]float64{}, 0.0
	for _, sample := range samples {
		total += sample.Weight
	}
	for _, sample := range samples {
		share := sample.Weight / total
		if shares[sample.Where] += share; reading.MatchString(sample.Called) {
			profile.Reading += share
		} else if writing.MatchString(sample.Called) && !strings.Contains(lang.SourceAt(sample.Where), "System.err") {
			profile.Writing += share
		}
	}
	if delete(shares, ""); len(shares) == 0 {
		return nil
	}
	for _, place := range slices.SortedFunc(maps.Keys(shares), func(a, b string) int {
		return cmp.Or(cmp.Compare(shares[b], shares[a]), cmp.Compare(a, b))
	}) {
		if where := program.OwnPaths(place); shares[place] >= leastShare && len(profile.Lines) < hotLines {
			profile.Lines = append(profile.Lines, result.HotLine{Where: where, Source: lang.SourceAt(where), Share: shares[place]})
		}
	}
	return profile
}
