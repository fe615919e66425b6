package statement

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/facts"
	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/model/lang"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/site"
)

// siteSigns tell a site by its own wording.
var siteSigns = []struct {
	name string
	sign *regexp.Regexp
}{
	{"codeforces", regexp.MustCompile(`(?i)time limit per test`)},
	{"atcoder",
		regexp.MustCompile(`(?m)Time Limit: [\d.]+ sec /|^Score ?: .{1,30} points|` +
			`is given from Standard Input in the following format`)},
	{"usaco", regexp.MustCompile(
		`INPUT FORMAT \(|Problem credits:|PROBLEM NAME:|\bUSACO\b|` +
			`\b(?:Bessie|Farmer John)\b(?s:.*)(?:SAMPLE INPUT|Auteur du problème)`)},
	{"prologin", regexp.MustCompile(`\bPrologin\b|Utilisation mémoire maximum|Maximum memory usage`)},
	{"coddy", regexp.MustCompile(`\bCoddy\b`)},
	{"kattis", regexp.MustCompile(`\bKattis\b`)},
}

func (s *Statement) readSettings(d *page.Page) {
	all, rules := d.Text(), d.Text(language.Story, language.Input, language.Output, language.Note)
	for _, known := range siteSigns {
		if s.Site.Site == nil && known.sign.MatchString(all) {
			s.Site.Site, _ = site.Find(known.name)
		}
	}
	if found := d.Language.Find(language.TimeLimit, all); found != nil {
		s.Time.UnmarshalText(withUnit(found, "ms", "s"))
	}
	if found := d.Language.Find(language.MemoryLimit, all); found != nil {
		s.Memory.UnmarshalText(withUnit(found, "KB", "MB", "GB"))
	}
	if found := d.Language.Find(language.InputFile, all); found != nil {
		s.Input = problem.FileName(found[1])
	}
	if found := d.Language.Find(language.OutputFile, all); found != nil && found[1] != string(s.Input) {
		s.Output = problem.FileName(found[1])
	}
	if found := d.Language.Find(language.FileStem, all); found != nil && s.Input == "" {
		s.Input, s.Output = problem.FileName(found[1]+".in"), problem.FileName(found[1]+".out")
	}
	// Coddy shows the lesson's editor, which may be for C.
	if s.Site.Site != nil && s.Site.Name == "coddy" && strings.Contains(d.Markdown, "stdio.h") {
		s.Export.Language = lang.Of(".c")
	}
	s.readMultiples(d, all)
	s.Interactive = d.Language.Has(language.Interactive, all)
	if d.Language.Has(language.AnyCase, rules) {
		s.IgnoreCase = new(true)
	}
	s.saysAny = saysAny(d, rules, all)
	s.AnyAnswer = s.saysAny || asksForConstruction(d, rules) && !d.Language.Has(language.UniqueAnswer, rules)
	if s.readTolerance(d); s.AnyAnswer {
		s.FixedWords = facts.SharedWords(d, s.IgnoreCase != nil)
	}
}

// saysAny reports a statement that says itself that several answers are right.
// The whole text is searched beside the rules, since it also has what explains each sample.
func saysAny(d *page.Page, rules, all string) bool {
	return d.Language.Has(language.AnyAnswer, d.Text(language.Output)) ||
		d.Language.Has(language.AnyAnswerElsewhere, rules+"\n"+all)
}

// withUnit spells a captured number with the unit whose group has matched.
func withUnit(found []string, units ...string) []byte {
	unit := units[slices.IndexFunc(found[2:], func(unit string) bool { return unit != "" })]
	return []byte(strings.Replace(found[1], ",", ".", 1) + unit)
}

var (
	severalTokens = regexp.MustCompile(`\S +\S`)
	answerWord    = regexp.MustCompile(`[^\s\d.,/:+-]{2,}`)
	smallNumber   = regexp.MustCompile(`(?:10\^\{? ?- ?|1[eE]-)(\d+)|\b(0\.0+[1-9])\b`)
	longDecimal   = regexp.MustCompile(`\d\.\d{4}`)
)

func someAnswer(d *page.Page, holds func(answer string) bool) bool {
	return slices.ContainsFunc(d.Samples, func(sample page.Sample) bool { return holds(sample.Output) })
}

// asksForConstruction reports a problem that may well have several right answers, and does not say so.
func asksForConstruction(d *page.Page, rules string) bool {
	output, has := d.Text(language.Output), d.Language.Has
	hasList := someAnswer(d, severalTokens.MatchString)
	// If a sample's answer has a word that the statement does not give, the solver must have built it.
	lower := strings.ToLower(rules)
	hasOwnText := someAnswer(d, func(answer string) bool {
		return slices.ContainsFunc(answerWord.FindAllString(answer, 20), func(word string) bool {
			return !strings.Contains(lower, strings.ToLower(word))
		})
	})
	reachesOptimum := hasOwnText && has(language.Optimum, output) ||
		(hasList || hasOwnText) && has(language.WitnessFollows, output)
	switch {
	case reachesOptimum && !has(language.FixedOrder, rules):
		return true
	case hasList:
		return (has(language.AlwaysSolvable, rules) || has(language.Witness, output)) &&
			!has(language.FixedOrder, output)
	}
	return has(language.AlwaysSolvable, rules) && !has(language.OneAnswer, output)
}

func (s *Statement) readTolerance(d *page.Page) {
	for _, sentence := range slices.Concat(d.In(language.Output), d.In(language.Story), d.In(language.Note)) {
		if !d.Language.Has(language.Tolerance, sentence.Text) {
			continue
		}
		allowed := 0.0
		if found := smallNumber.FindStringSubmatch(sentence.Text); found != nil {
			allowed, _ = strconv.ParseFloat(cmp.Or(found[2], "1e-"+found[1]), 64)
		} else if found := d.Language.Find(language.DecimalPlaces, sentence.Text); found != nil {
			allowed, _ = strconv.ParseFloat("1e-"+found[1], 64)
		}
		if allowed <= 0 || allowed >= 1 {
			continue
		}
		isAbsolute := d.Language.Has(language.AbsoluteError, sentence.Text)
		isRelative := d.Language.Has(language.RelativeError, sentence.Text)
		switch tolerance := new(problem.Tolerance(allowed)); {
		case isAbsolute == isRelative:
			s.Tolerance = tolerance
		case isAbsolute:
			s.AbsoluteTolerance = tolerance
		default:
			s.RelativeTolerance = tolerance
		}
		return
	}
	// A tolerance that could not be read must not make a right answer wrong.
	if someAnswer(d, longDecimal.MatchString) {
		s.AnyAnswer = true
		s.Notes = append(s.Notes,
			"its answers have decimals, but no tolerance was found; set tolerance in problem.toml, in place of any_answer")
	}
}

// readMultiples reads a limit that is given only as twice or half the site's usual one.
func (s *Statement) readMultiples(d *page.Page, all string) {
	factor := func(sign language.Sign) float64 {
		if found := d.Language.Find(sign, all); found != nil && s.Site.Site != nil {
			return map[string]float64{"half": 0.5, "twice": 2, "double": 2}[strings.ToLower(found[1])]
		}
		return 0
	}
	if times := factor(language.TimeMultiple); times > 0 && s.Time == 0 {
		s.Time = problem.Duration(float64(s.Site.Time) * times)
	}
	if times := factor(language.MemoryMultiple); times > 0 && s.Memory == 0 {
		s.Memory = problem.Size(float64(s.Site.Memory) * times)
	}
}
