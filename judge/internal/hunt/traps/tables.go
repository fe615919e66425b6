package traps

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/run/build"
	"example.com/judgekit/judge/internal/run/toolchain"
)

// tableProbe prints how a hash table grows, given its load factor and the room that is reserved in it.
const tableProbe = `#include <cstdio>
#include <cstdlib>
#include <unordered_set>
int main(int, char **words) {
    std::unordered_set<long> table;
    table.max_load_factor(atof(words[1]));
    if (atol(words[2])) table.reserve(atol(words[2]));
    for (long keys = 1, least = 1; keys <= 200000; keys++) {
        long buckets = table.bucket_count();
        table.insert(keys);
        if (keys < 200000 && buckets == (long)table.bucket_count()) continue;
        printf("%ld %ld %ld\n", buckets, least, keys - 1);
        least = keys;
    }
}
`

var (
	loadFactor = regexp.MustCompile(`max_load_factor\( *(\d*\.?\d+)`)
	reserved   = regexp.MustCompile(`\.reserve\( *(?:1 *<< *(\d\d?)|([\d.e]+)) *\)|\.reserve\(`)
)

// LocalTables returns the bucket counts that a C++ program's hash table grows through with this compiler, or nil.
// Where the program reserves a size that is not a constant, count is used.
func LocalTables(ctx context.Context, b *build.Builder, of *build.Program, count int64) (tables []making.Table) {
	factor, room := "1", 0.0
	if found := loadFactor.FindStringSubmatch(of.Code()); found != nil {
		factor = found[1]
	}
	if found := reserved.FindStringSubmatch(of.Code()); found != nil {
		room = float64(count)
		if shift, err := strconv.Atoi(found[1]); err == nil {
			room = float64(int64(1) << min(shift, 30))
		} else if written, err := strconv.ParseFloat(found[2], 64); err == nil {
			room = written
		}
	}
	options := lang.Options{Flags: slices.DeleteFunc(slices.Clone(of.Options.Added),
		func(flag string) bool { return !strings.HasPrefix(flag, "-stdlib") })}
	probe, err := b.BuildBundle(ctx, lang.Source{Path: "the probe of hash tables", Language: of.Source.Language},
		toolchain.Bundle{Mapped: []byte(tableProbe)}, options)
	if err != nil {
		return nil
	}
	printed, _ := exec.CommandContext(ctx, probe.File(), factor, fmt.Sprint(int64(min(room, 1e7)))).Output()
	for line := range strings.Lines(string(printed)) {
		var t making.Table
		if _, err := fmt.Sscan(line, &t.Buckets, &t.Least, &t.Most); err == nil && t.Buckets > 1 {
			tables = append(tables, t)
		}
	}
	return tables
}

// Differ reports that the local bucket counts are not those of GCC 12 to 15, which the sites have.
func Differ(tables []making.Table, of *build.Program) bool {
	isTuned := loadFactor.MatchString(of.Code()) || reserved.MatchString(of.Code())
	return tables != nil && !isTuned &&
		!slices.ContainsFunc(tables, func(t making.Table) bool { return t.Buckets == 85229 })
}
