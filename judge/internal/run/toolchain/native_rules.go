package toolchain

import (
	"context"
	"fmt"
	"go/token"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
	"example.com/judgekit/judge/internal/base/textfile"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/result"
)

// A textRule finds offsets in C or C++ whose comments and quoted texts are blanked.
type textRule struct {
	name    string
	find    func(code string) []int
	applies func(lang.Options) bool // nil if it always does
	message string                  // {site} is the site's name, and {word} what was found
}

// firstGroup finds the places where a pattern's first group matches.
func firstGroup(pattern string) func(string) []int {
	compiled := regexp.MustCompile(pattern)
	return func(code string) (offsets []int) {
		for _, at := range compiled.FindAllStringSubmatchIndex(code, -1) {
			offsets = append(offsets, at[2])
		}
		return offsets
	}
}

func isOnWindows(o lang.Options) bool { return o.IsOnWindows }

var nativeRules = []textRule{{
	RefusedBuild, earlyTarget,
	func(o lang.Options) bool { return o.RefusesEarlyTarget },
	"{site}'s GCC 14 does not compile the library below #pragma GCC target; move that line below the includes",
}, {
	TooNewToBuild, beyondGCC7, func(o lang.Options) bool { return o.SiteVersion == "7.5" },
	"{word} needs a newer GCC than 7.5, which we assume that {site} has",
}, {
	"long", firstGroup(`\b(1[uU]?[lL] *<<|__builtin_(?:popcount|clz|ctz)l\b)`), isOnWindows,
	"long has only 32 bits on {site}, which runs Windows; use long long, 1LL, or the function that ends in ll",
}, {
	"rand", firstGroup(`\b(random_shuffle *\(|rand *\(\) *% *(?:[a-zA-Z]|\d{6}))`), isOnWindows,
	"rand gives at most 32,767 on {site}, which runs Windows; use mt19937, and shuffle",
}, {
	"streams", mixedStreams, nil,
	"after sync_with_stdio(false), C's streams and C++'s keep separate buffers, and get out of order; use one kind",
}, {
	"pow", widePowers, nil,
	"pow gives a double, which is not exact above 2^53, and this integer may be larger; multiply integers instead",
}}

const mostOfARule = 3

func lintNative(_ context.Context, l Linted) (findings []result.Finding, _ error) {
	source, _ := textfile.Read(l.Path)
	text := string(source)
	code := lex.C.Blanked(text, lex.Comment, lex.Quoted)
	add := func(rule string, at int, message string) {
		position := token.Position{
			Filename: l.Path, Line: lex.LineAt(text, at), Column: at - strings.LastIndexByte(text[:at], '\n'),
		}
		message = strings.NewReplacer("{site}", l.Site, "{word}", lex.C.Scan(code[at:]).At(0).Text).Replace(message)
		findings = append(findings, result.Finding{Position: position, Rule: rule, Severity: result.Warning,
			Message: message})
	}
	for _, rule := range nativeRules {
		if rule.applies == nil || rule.applies(l.Options) {
			offsets := rule.find(code)
			for _, at := range offsets[:min(len(offsets), mostOfARule)] {
				add(rule.name, at, rule.message)
			}
		}
	}
	if image, _ := readImage(l.Executable); image.static > l.Memory {
		add("toolarge", largestArray(code, image.largest), fmt.Sprintf(
			"global arrays take %v, and the limit is %v; a site may count even what is never touched", image.static, l.Memory))
	}
	return findings, nil
}

// largestArray returns the offset of the name that a linker's symbol stands for, or 0.
func largestArray(code, symbol string) int {
	all := lex.C.Code(code)
	return all.At(slices.IndexFunc(all, func(t lex.Token) bool {
		return t.Kind == lex.Name && (symbol == t.Text || strings.HasSuffix(symbol, fmt.Sprint(len(t.Text), t.Text)))
	})).Start
}

// earlyTarget finds a #pragma GCC target that stands above every #include.
func earlyTarget(code string) (offsets []int) {
	all, _ := lex.Directives(code)
	for _, d := range all {
		if d.Name == "include" {
			break
		} else if d.Name == "pragma" && strings.HasPrefix(d.Operand, "GCC target") {
			offsets = append(offsets, d.Start)
		}
	}
	return offsets
}

var (
	// GCC 7's library lacks these parts of C++17.
	addedAfterGCC7 = strings.Fields(`reduce transform_reduce inclusive_scan exclusive_scan transform_inclusive_scan
		transform_exclusive_scan for_each_n from_chars to_chars filesystem execution pmr`)
	beforeAUse = strings.Fields("= += -= *= ( , << >> + - / % == != < <= >= ? : ; { } ) return else")
)

// beyondGCC7 finds the uses of such names, but not of a program's own.
func beyondGCC7(code string) (offsets []int) {
	all, isOwn := lex.C.Code(code), map[string]bool{}
	for i, t := range all {
		switch before := all.At(i - 1); {
		case !t.Is(addedAfterGCC7...):
		case before.Is("::") && all.At(i-2).Is("std"), before.Is(beforeAUse...) && all.At(i+1).Is("(", "::"):
			offsets = append(offsets, t.Start)
		case !before.Is(".", "->", "::"):
			isOwn[t.Text] = true
		}
	}
	// A class may use a member above its declaration.
	return slices.DeleteFunc(offsets, func(at int) bool {
		name := lex.C.Scan(code[at:])[0].Text
		return (isOwn[name] || strings.Contains(code, "define "+name)) && !strings.HasSuffix(code[:at], "::")
	})
}

var (
	unsynced = regexp.MustCompile(`sync_with_stdio\s*\(\s*(?:false|0|NULL)\s*\)`)
	// Each pair is C's use of a stream and C++'s.
	streamUses = [][2]*regexp.Regexp{
		{regexp.MustCompile(`\b(?:printf|puts|putchar)\s*\(`), regexp.MustCompile(`\bcout\s*<<`)},
		{regexp.MustCompile(`\b(?:scanf|getchar|gets)\s*\(`),
			regexp.MustCompile(`\bcin\s*>>|getline\s*\(\s*(?:std::)?cin`)},
	}
)

// mixedStreams finds C's first use of each stream that C++ uses too. A macro may never be used, so none counts.
func mixedStreams(code string) (offsets []int) {
	plain := []byte(code)
	directives, _ := lex.Directives(code)
	for _, d := range directives {
		clear(plain[d.Start:d.End])
	}
	for _, uses := range streamUses {
		if at := uses[0].FindIndex(plain); at != nil && uses[1].Match(plain) && unsynced.MatchString(code) {
			offsets = append(offsets, at[0])
		}
	}
	return offsets
}

const wideTypes = `long\s+long(?:\s+int)?|u?int64_t|__int128`

var (
	wideAlias = regexp.MustCompile(`typedef\s+(?:unsigned\s+)?(?:` + wideTypes + `)\s+(\w+)|` +
		`(?:using|define)\s+(\w+)[\s=]+(?:unsigned\s+)?(?:` + wideTypes + `)`)
	// powerUse is a statement up to a call of pow with two plain arguments.
	powerUse = regexp.MustCompile(
		`([^;{}]*?)\b(pow)\s*\(((?:[^(),]|\([^()]*\))*),((?:[^(),]|\([^()]*\))*)\)\s*([;,]?)`)
	ownPower  = regexp.MustCompile(`\bpow\s*\(\s*\w[\w\s]*\s\w+\s*,`)
	target    = regexp.MustCompile(`(\w+)\s*(?:\[[^=]*\]\s*)?[-+*]?=[^=]`)
	fraction  = regexp.MustCompile(`[./]|sqrt`)
	isBareUse = regexp.MustCompile(`(?:\w\s*=|\([\w\s]+\))\s*(?:std::)?$`)
)

// widePowers finds the calls of pow whose result becomes a 64-bit integer. An int shows that the result is small.
func widePowers(code string) (offsets []int) {
	uses := powerUse.FindAllStringSubmatchIndex(code, -1)
	if uses == nil || ownPower.MatchString(code) {
		return nil
	}
	wide := wideTypes
	for _, alias := range wideAlias.FindAllStringSubmatch(code, -1) {
		wide += "|" + alias[1] + alias[2]
	}
	wideCast := regexp.MustCompile(`\(\s*(?:` + wide + `)\s*\)\s*\(?\s*(?:std::)?$`)
	for _, at := range uses {
		before, base := code[at[2]:at[3]], strings.TrimSpace(code[at[6]:at[7]])
		exponent := strings.TrimSpace(code[at[8]:at[9]])
		isWide := wideCast.MatchString(before)
		if name := target.FindStringSubmatch(before + " "); name != nil && !strings.Contains(before, "sqrt") {
			isWide = isWide || regexp.MustCompile(`\b(?:`+wide+`)\s+(?:[^;(){}]*,\s*)?`+name[1]+`\b`).MatchString(code)
		}
		b, baseErr := strconv.ParseFloat(base, 64)
		e, exponentErr := strconv.ParseFloat(exponent, 64)
		isSmall := baseErr == nil && exponentErr == nil && math.Pow(b, e) < 1<<53
		// A double holds each power of 2 or 10 that such an integer does, until something is done to it.
		isExact := (b == 2 || b == 10) && isBareUse.MatchString(before) &&
			(at[11] > at[10] || strings.HasSuffix(strings.TrimSpace(before), ")"))
		if isWide && !isSmall && !isExact && !fraction.MatchString(base+exponent) {
			offsets = append(offsets, at[4])
		}
	}
	return offsets
}
