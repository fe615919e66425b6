package syntax

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	phrase      = regexp.MustCompile(`^([^<>=]+?)\s+(in|is|are|has|have)\b\s*(.*?)\.?$`)
	subjectName = regexp.MustCompile(namePattern + `(?:\[[^\]]*\])*`)
	setItem     = regexp.MustCompile(`"([^"]*)"|'([^']+)'|([^\s,"]+)`)
	numberRange = regexp.MustCompile(`^\[(.+),(.+)\]$|^([^,"]+?)\.\.([^.,"][^,"]*)$`)
	dotIsListed = regexp.MustCompile(`[^\pL\d"'})]\.$`) // so it does not end a sentence
	perCase     = regexp.MustCompile(`\s+(?:(per|in each) case|over all(?: test)? cases)$`)
	article     = regexp.MustCompile(`^(?:an?|all|pairwise) +`)
)

func parseFact(line *Line, scope Scope, hasOutput bool) []Claim {
	text := strings.TrimSpace(normalize(line.Text[:min(len(line.Text), longestLine)]))
	found := phrase.FindStringSubmatch(text)
	if match := matchFact.FindStringSubmatch(text); hasOutput && match != nil && !factSign.MatchString(text+" ") {
		return []Claim{&Match{parseSubjects(line, match[1], scope)}}
	} else if found == nil {
		return parseChains(line, strings.TrimSuffix(text, "."), scope)
	}
	subject, verb, rest := found[1], found[2], found[3]
	if ends := numberRange.FindStringSubmatch(rest); verb == "in" && ends != nil {
		return parseChains(line, ends[1]+ends[3]+" <= "+subject+" <= "+ends[2]+ends[4], scope)
	}
	subjects := parseSubjects(line, subject, scope)
	if verb == "in" {
		if dotIsListed.MatchString(text) {
			rest += "."
		}
		return []Claim{&Set{subjects, parseItems(line, rest)}}
	}
	rest = article.ReplaceAllString(strings.Join(strings.Fields(rest), " "), "")
	if graph := parseGraph(line, subjects, rest, scope); graph != nil {
		return []Claim{graph}
	}
	property := parseProperty(line, rest, scope)
	property.Subjects = subjects
	isListed := !strings.Contains(subject, "(") &&
		(strings.Contains(subject, ",") || strings.Contains(subject, " and "))
	property.Together = property.Together || property.Kind == Distinct && property.Extent != Across &&
		len(subjects) > 1 && !isListed
	return []Claim{&property}
}

// parseChains reads comparisons such as "1 <= l, r <= n; l != r".
func parseChains(line *Line, text string, scope Scope) (claims []Claim) {
	ending := perCase.FindStringSubmatch(text)
	p := newParser(line, perCase.ReplaceAllString(text, ""), scope)
	for more := true; more; more = p.take(",") || p.take(";") || p.take("and") {
		chain := p.chain()
		if len(chain.Signs) == 0 {
			p.unexpected("a fact compares values, as in 1 <= n <= 100, or says what they are, as in a is sorted")
		}
		chain.PerCase = ending != nil && ending[1] != ""
		claims = append(claims, chain)
	}
	if p.token != "" {
		p.unexpected("end the fact before it, or start a comment with #")
	}
	return claims
}

func parseSubjects(line *Line, text string, scope Scope) (subjects []*Expr) {
	if rest := strings.Trim(subjectName.ReplaceAllString(text, ""), " ,()"); rest != "" {
		line.Fail("%q is not a list of names", text)
	}
	for _, name := range subjectName.FindAllString(text, -1) {
		if name != "and" {
			subjects = append(subjects, ParseExpr(line, name, scope))
		}
	}
	if len(subjects) == 0 {
		line.Fail("the fact names nothing; start it with a name")
	}
	return subjects
}

func parseItems(line *Line, set string) (items []Item) {
	if strings.HasPrefix(set, "{") && strings.HasSuffix(set, "}") {
		set = set[1 : len(set)-1]
	}
	all := setItem.FindAllStringSubmatch(set, -1)
	for _, found := range all {
		item := Item{Text: found[1] + found[2] + found[3], Quoted: found[3] == ""}
		if item.Text == "" || item.Text == "..." {
			line.Fail("list every choice, or write a range such as a-z")
		} else if item.Text != "or" || len(all) <= 2 {
			items = append(items, item)
		}
	}
	if len(items) == 0 {
		line.Fail(`nothing follows "in"; put characters such as # in quotes, as in: s in "#."`)
	}
	return items
}

var (
	plainProperties = map[string]Property{
		"integer": {Kind: Integer}, "integers": {Kind: Integer}, "decimal": {Kind: Decimal}, "real": {Kind: Decimal},
		"text": {Kind: AnyText}, "even": {Kind: Even}, "odd": {Kind: Odd}, "prime": {Kind: Prime},
		"disjoint": {Kind: Disjoint, Together: true}, "each value twice": {Kind: Repeated, N: 2},
		"each value twice but one": {Kind: Paired, N: 2},
	}
	orders = map[string]Relation{
		"sorted": AtMost, "non-decreasing": AtMost, "nondecreasing": AtMost,
		"increasing": Less, "strictly increasing": Less,
		"non-increasing": AtLeast, "nonincreasing": AtLeast, "decreasing": Greater, "strictly decreasing": Greater,
	}
	extents = map[string]Extent{"in each row": EachRow, "overall": Overall, "together": Across}

	multiple    = regexp.MustCompile(`^(?:multiples? of|divisible by) (.+)`)
	powersOf    = regexp.MustCompile(`^powers? of (two|[2-9]|10)$`)
	permutation = regexp.MustCompile(`^permutations?(?:,? (?:numbered )?(?:from|of) ([01])\b.*)?$`)
	decimalsOf  = regexp.MustCompile(`^(?:at most )?(\d{1,2}) decimals?(?: places?)?$`)
	hasOne      = regexp.MustCompile(`^(?:exactly |(at least ))?one "(.)"$`)
	repeated    = regexp.MustCompile(`^each value ([2-9]|[1-9]\d) times$`)
	distinct    = regexp.MustCompile(`^(?:distinct|unique)(?:,? (overall|in each row|together))?$`)
)

// parseProperty reads what follows "is" or "has".
func parseProperty(line *Line, text string, scope Scope) Property {
	lower := strings.ToLower(text)
	number := func(pattern *regexp.Regexp) int64 {
		n, _ := strconv.ParseInt(strings.Replace(cmp.Or(pattern.FindStringSubmatch(lower)[1], "1"),
			"two", "2", 1), 10, 64)
		return n
	}
	switch one := hasOne.FindStringSubmatch(text); {
	case plainProperties[lower].Kind != 0:
		return plainProperties[lower]
	case orders[lower] != 0:
		return Property{Kind: Ordered, Order: orders[lower]}
	case distinct.MatchString(lower):
		return Property{Kind: Distinct, Extent: extents[distinct.FindStringSubmatch(lower)[1]]}
	case multiple.MatchString(text):
		return Property{Kind: Multiple, Of: ParseExpr(line, multiple.FindStringSubmatch(text)[1], scope)}
	case powersOf.MatchString(lower):
		return Property{Kind: PowerOf, N: number(powersOf)}
	case repeated.MatchString(lower):
		return Property{Kind: Repeated, N: number(repeated)}
	case decimalsOf.MatchString(lower):
		return Property{Kind: Decimals, N: number(decimalsOf)}
	case permutation.MatchString(lower):
		return Property{Kind: Permutation, N: number(permutation)}
	case strings.HasPrefix(lower, "no leading zero"):
		return Property{Kind: NoLeadingZero}
	case one != nil && one[1] != "":
		return Property{Kind: HasSome, Text: one[2]}
	case one != nil:
		return Property{Kind: HasOne, Text: one[2]}
	}
	line.Fail("%q is not known; a fact may say even, odd, prime, distinct, sorted, increasing, a permutation, a multiple of k, "+
		"a tree on n, or a graph on n. Start the line with ? to keep it as a note", text)
	return Property{}
}

var (
	graphPhrase = regexp.MustCompile(
		`(?i)^((?:[a-z]+,? )*?)(tree|forest|dag|graph|multigraph)\b(?: on (.+?))?(?: vertices| nodes)?` +
			`(,? (?:numbered |indexed )?from [01]|,? 0-indexed)?$`)
	graphWords = []string{"simple", "connected", "directed", "undirected", "acyclic", "rooted", "weighted", "and"}
)

// parseGraph reads "a simple connected graph on n", or returns nil if the text names no graph.
func parseGraph(line *Line, subjects []*Expr, text string, scope Scope) *Graph {
	found := graphPhrase.FindStringSubmatch(text)
	if found == nil {
		return nil
	} else if len(subjects) != 2 || found[3] == "" {
		line.Fail("a graph names the two ends of an edge and its size, as in: u v is a tree on n")
	}
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(found[1], ",", "")))
	for _, word := range words {
		if !slices.Contains(graphWords, word) {
			line.Fail("a graph cannot be made %s; it may be simple, connected, directed and acyclic. "+
				"Start the line with ? to keep it as a note", word)
		}
	}
	is := func(word string) bool { return slices.Contains(words, word) || strings.EqualFold(word, found[2]) }
	return &Graph{
		From: subjects[0], To: subjects[1], Vertices: ParseExpr(line, found[3], scope),
		FromZero: strings.Contains(found[4], "0"),
		Tree:     is("tree"), Simple: is("simple"), Connected: is("connected") || is("tree"),
		Directed: is("directed") || is("rooted") ||
			is("dag"), Acyclic: is("acyclic") || is("tree") || is("forest") || is("dag"),
	}
}
