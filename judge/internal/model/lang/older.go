package lang

import (
	"regexp"
	"slices"
	"strings"
)

var (
	lacksStandard = regexp.MustCompile(`(unrecognized command.line option|invalid value) .*-std=`)
	// Compilers knew each standard under a draft's name first.
	olderStandards = strings.NewReplacer("++23", "++2b", "++2b", "++20",
		"++20", "++2a", "++2a", "++17", "++17", "++14", "++14", "++11", "17", "11", "23", "2x", "2x", "17")
	newestGo     = regexp.MustCompile(`for -lang: max known version is "?go([\d.]+)`)
	lacksRelease = regexp.MustCompile(`invalid flag: --release|release version \d+ not supported`)
	lacksEdition = regexp.MustCompile("`--edition` must be one of|edition 2024 is unstable")

	// A build does without these if its compiler does not know them.
	optionalFlag = regexp.MustCompile(`^-(march=native|fconstexpr-|fsanitize-coverage=trace-cmp|fno-sanitize-link)`)
	unknownFlag  = regexp.MustCompile(`(?m)^.*error: .*(unrecognized|unknown argument|does not support|unsupported).*`)
)

func olderStandard(version, complaint string) string {
	if lacksStandard.MatchString(complaint) {
		return olderStandards.Replace(version)
	}
	return version
}

func olderGo(version, complaint string) string {
	return append(newestGo.FindStringSubmatch(complaint), version, version)[1]
}

func olderJava(version, complaint string) string {
	if lacksRelease.MatchString(complaint) {
		return ""
	}
	return version
}

func olderEdition(version, complaint string) string {
	if version == "2024" && lacksEdition.MatchString(complaint) {
		return "2021"
	}
	return version
}

// ForOlderTool returns the options without what a compiler complains that it lacks, and whether that is anything.
func (l *Language) ForOlderTool(o Options, complaint string) (Options, bool) {
	before, refusals := l.AllFlags(o), strings.Join(unknownFlag.FindAllString(complaint, -1), "\n")
	isRefused := func(flag string) bool { // GCC may name only the value
		_, value, _ := strings.Cut(flag, "=")
		return optionalFlag.MatchString(flag) &&
			(strings.Contains(refusals, flag) || strings.Contains(refusals, "‘"+value+"’"))
	}
	for _, flags := range []*[]string{&o.Flags, &o.AssumedLimits, &o.Variant} {
		*flags = slices.DeleteFunc(slices.Clone(*flags), isRefused)
	}
	if l.Older != nil {
		o.Version = l.Older(o.Version, complaint)
	}
	return o, !slices.Equal(before, l.AllFlags(o))
}
