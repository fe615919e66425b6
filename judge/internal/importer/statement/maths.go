package statement

import (
	"regexp"
	"slices"
	"strings"
)

const subscriptPattern = `(?:_(?:\{(?:[^{}]|\{[^{}]*\})*\}|[\pL\d]+))`

var (
	namePattern  = regexp.MustCompile(`\pL+\d*'?` + subscriptPattern + `?'?`)
	oneName      = regexp.MustCompile(`^` + namePattern.String() + `$`)
	digitGroups  = regexp.MustCompile(`\b\d{1,3}(?:[ ,']\d{3})+\b`)
	relationSign = regexp.MustCompile(` *(<=|>=|!=|<|>|=) *`)
	tightSign    = regexp.MustCompile(` *([*^/]) *`)
	// A sum's terms end and start as a number or a short name does.
	looseSum    = regexp.MustCompile(`((?:\b\pL|\d|[})|]|_\pL)) ?([-+]) ?(\d|\pL\b|\pL_|[(|])`)
	looseMinus  = regexp.MustCompile(`([(,<>=] ?|^)- (\d|\pL\b)`)
	looseBars   = regexp.MustCompile(`\| ?(\pL[^ |]*) ?\|`)
	looseCall   = regexp.MustCompile(`\b(min|max|frac|floor|ceil|sqrt) +([({])`)
	looseTimes  = regexp.MustCompile(`(\d) ?[x×] ?(10\^)`)
	shortDots   = regexp.MustCompile(`([<=,]) ?\.\. ?([<,])`)
	exponent    = regexp.MustCompile(`(\d)e(-?\d)`)
	englishWord = regexp.MustCompile(`(?:^|[^_\pL{])(\p{Ll}{2,})(?:$|[^_\pL\d])`)
	functions   = []string{"min", "max", "frac", "floor", "ceil", "sqrt", "mod", "sum", "abs", "len"}
)

func isRelation(word string) bool {
	return slices.Contains([]string{"<=", ">=", "!=", "<", ">", "="}, word)
}

// wordsOf splits a sentence into words, signs and punctuation. A formula
// without a comparison is one word, with no spaces in it.
func wordsOf(text string) (words []string) {
	text = outside.ReplaceAllStringFunc(text, func(part string) string {
		if part[0] == '"' {
			return " " + strings.ReplaceAll(part, " ", "\x00") + " "
		}
		part = digitGroups.ReplaceAllStringFunc(part, strings.NewReplacer(" ", "", ",", "", "'", "").Replace)
		part = tightSign.ReplaceAllString(looseTimes.ReplaceAllString(part, "$1*$2"), "$1")
		part = shortDots.ReplaceAllString(part, "$1 ... $2")
		part = looseCall.ReplaceAllString(looseBars.ReplaceAllString(part, "|$1|"), "$1$2")
		part = looseSum.ReplaceAllString(looseSum.ReplaceAllString(part, "$1$2$3"), "$1$2$3")
		return relationSign.ReplaceAllString(looseMinus.ReplaceAllString(strings.ReplaceAll(part, "—", " — "), "$1-$2"), " $1 ")
	})
	var word strings.Builder
	flush := func() {
		if word.Len() > 0 {
			words = append(words, strings.ReplaceAll(word.String(), "\x00", " "))
		}
		word.Reset()
	}
	for i := 0; i < len(text); i++ {
		group := bracketed(text[i:])
		switch c := text[i]; {
		case c == '"' && word.Len() == 0 && strings.Contains(text[i+1:], `" `):
			end := i + 2 + strings.Index(text[i+1:], `" `)
			word.WriteString(text[i:end])
			i = end - 1
		case group != "" && (c == '{' || !relationSign.MatchString(group) && !hasProse(group)):
			word.WriteString(strings.ReplaceAll(group, " ", ""))
			i += len(group) - 1
		case c == ' ':
			flush()
		case strings.HasPrefix(text[i:], "..."):
			word.WriteString("...")
			i += 2
		case strings.IndexByte("(),;:", c) >= 0 || c == '.' && (i+1 == len(text) || text[i+1] < '0' || text[i+1] > '9'):
			flush()
			words = append(words, string(c))
		default:
			word.WriteByte(c)
		}
	}
	flush()
	return words
}

// bracketed returns the group that a text starts with, or "".
func bracketed(text string) string {
	depth := 0
	for i := 0; i < min(len(text), 300) && (i > 0 || text[0] == '(' || text[0] == '{'); i++ {
		depth += strings.Count("({", text[i:i+1]) - strings.Count(")}", text[i:i+1])
		if depth == 0 {
			return text[:i+1]
		}
	}
	return ""
}

func hasProse(text string) bool {
	return slices.ContainsFunc(englishWord.FindAllStringSubmatch(text, -1), func(found []string) bool { return !slices.Contains(functions, found[1]) })
}

// A name is a variable as the statement writes it.
type name struct {
	base       string
	subscripts []string
}

func nameOf(word string) name {
	base, subscript, _ := strings.Cut(word, "_")
	if strings.HasSuffix(subscript, "'") {
		base, subscript = base+"'", strings.TrimSuffix(subscript, "'")
	}
	if strings.HasPrefix(subscript, "{") && strings.HasSuffix(subscript, "}") {
		subscript = subscript[1 : len(subscript)-1]
	}
	n := name{base: base}
	if len(subscript) == 2 && strings.Trim(subscript, "ij") == "" {
		subscript = subscript[:1] + "," + subscript[1:]
	}
	if subscript != "" {
		n.subscripts = splitTop(subscript, ',')
	}
	return n
}

// splitTop splits at a separator that stands outside all brackets.
func splitTop(text string, separator byte) (parts []string) {
	start := 0
	for i := 0; i < len(text); i++ {
		if group := bracketed(text[i:]); group != "" {
			i += len(group) - 1
		} else if text[i] == separator {
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:])
}

var notInName = regexp.MustCompile(`[^\pL\d']`)

// fixed returns the name with the subscripts that are not places, as x1 for x_{i,1}.
func (n name) fixed() string {
	fixed := slices.DeleteFunc(slices.Clone(n.subscripts), func(s string) bool { return strings.ContainsAny(s, "ijk") && len(s) < 4 })
	return n.base + notInName.ReplaceAllString(strings.Join(fixed, ""), "")
}

func (n name) whole() string {
	return n.base + notInName.ReplaceAllString(strings.Join(n.subscripts, ""), "")
}

// namesIn lists the names in a formula.
func namesIn(formula string) []string {
	return slices.DeleteFunc(namePattern.FindAllString(exponent.ReplaceAllString(formula, "$1$2"), -1), func(word string) bool {
		return slices.Contains(functions, nameOf(word).base)
	})
}

// isFormula reports a word that cannot be prose.
func isFormula(word string) bool {
	return word == "..." || word != "" && strings.ContainsAny(word, "0123456789_|") && !hasProse(word) && word[0] != '"' || !hasProse(word) && len(namesIn(word)) > 0 && word[0] != '"' && (len(word) < 4 || !oneName.MatchString(word))
}

// A chain is comparisons such as "1 <= l , r <= n", and where it stands in its sentence.
type chain struct {
	words    []string
	from, to int
	depth    int // of parentheses
}

// chainsOf finds a sentence's comparisons.
func chainsOf(words []string) (chains []chain) {
	at := func(i int) string {
		if i < 0 || i >= len(words) {
			return ""
		}
		return words[i]
	}
	isOperand := func(i int) bool {
		return isFormula(at(i)) || oneName.MatchString(at(i)) && (isRelation(at(i-1)) || isRelation(at(i+1))) || len(namesIn(at(i))) > 0 && !oneName.MatchString(at(i)) && (isRelation(at(i-1)) || isRelation(at(i+1)))
	}
	depth := 0
	for i := 0; i < len(words); i++ {
		depth += strings.Count("(", at(i)) - strings.Count(")", at(i))
		if !isOperand(i) {
			continue
		}
		from := i
		for (isRelation(at(i+1)) || at(i+1) == ",") && isOperand(i+2) {
			i += 2
		}
		for _, c := range splitChain(words, from, i+1) {
			if strings.HasPrefix(at(c.from-1), "sum") { // a summation sign
				c.from--
				c.words = slices.Concat([]string{"sum"}, c.words)
			}
			c.depth = depth
			chains = append(chains, c)
		}
	}
	return chains
}

// splitChain cuts a run of operands, signs and commas where one fact ends and another starts.
func splitChain(words []string, from, to int) (chains []chain) {
	isSimple := func(word string) bool { return oneName.MatchString(strings.Trim(word, "|")) || word == "..." }
	direction := func(run []string, last bool) string {
		signs := slices.DeleteFunc(slices.Clone(run), func(word string) bool { return !isRelation(word) })
		if last {
			slices.Reverse(signs)
		}
		return append(signs, " ")[0][:1]
	}
	for i := from + 1; i <= to; i += 2 {
		if i < to && words[i] != "," {
			continue
		}
		if i < to {
			before, after := direction(words[from:i], true), direction(words[i:to], false)
			isList := isSimple(words[i-1]) && isSimple(words[i+1]) && !slices.Contains(words[from:i], words[i+1])
			isSet := before == "=" && after == " " && numbersOnly.MatchString(words[i-1]) && numbersOnly.MatchString(words[i+1])
			signs := strings.Count(strings.Join(words[from:i], " "), before)
			if isSet || isList && (before == " " || before == after && (signs == 1 || words[i+1] == "..." || words[i-1] == "..." || i+2 < to && words[i+2] == ",") || after == " " && signs == 1) {
				continue
			}
		}
		if slices.ContainsFunc(words[from:i], isRelation) {
			chains = append(chains, chain{words: words[from:i], from: from, to: i})
		}
		from = i + 1
	}
	return chains
}
