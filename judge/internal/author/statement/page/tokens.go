package page

import (
	"regexp"
	"strings"

	"example.com/judgekit/judge/internal/format/syntax"
)

// A Token is a word, a mark of punctuation, or a parsed formula.
type Token struct {
	Kind TokenKind
	Text string // a formula's has no spaces
	// Expr is a formula, or the one that a word such as "n-digit" holds.
	Expr  *syntax.Expr
	Chain *syntax.Chain // of a comparison
	Depth int           // of the parentheses round it
}

// A TokenKind says what a token is.
type TokenKind int

const (
	Mark TokenKind = iota // also what lies beyond a sentence's ends
	Word
	Quoted
	Formula
	Comparison
	GluedSeries // characters with no spaces between, as in s_1s_2...s_n
)

// IsName reports a formula that is just a name.
func (t Token) IsName() bool { return t.Kind == Formula && t.Expr.Op == syntax.Name }

// IsSign reports a sign of comparison that belongs to no formula.
func (t Token) IsSign() bool { return t.Kind == Mark && strings.ContainsAny(t.Text, "<=>") }

// Names lists the names in a formula or a comparison.
func (t Token) Names() []*syntax.Expr {
	switch t.Kind {
	case Formula:
		return syntax.Find(syntax.Name, t.Expr)
	case Comparison:
		return syntax.Find(syntax.Name, t.Chain.Exprs()...)
	}
	return nil
}

const script = `_(?:\{[^{}]*\}|[\pL\d])`

var (
	quotedText  = regexp.MustCompile(`^"[^"]{1,40}"`)
	gluedSeries = regexp.MustCompile(`^\pL` + script + `(?:\pL` + script + `)+ ?\.\.\.+ ?(?:\pL` + script + `)+`)
	wordText    = regexp.MustCompile(`^[\pL\d]+(?:['-]\pL\pL+|'\pL)*`)
	wordEnding  = regexp.MustCompile(`^(?:-?\p{Ll}\p{Ll}+|'s\b)(?:-\pL+)*`)
	markText    = regexp.MustCompile(`^(?:<=|>=|!=|\[formula\]|.)`)
	shortDots   = regexp.MustCompile(`([<=,+]) ?\.\. ?([<,+])`)
	rangeDots   = regexp.MustCompile(`(\d|\b\pL) ?\.{2,3} ?(\d|\pL\b)`)
	millions    = regexp.MustCompile(`\b(\d+) millions?\b`)
	billions    = regexp.MustCompile(`\b(\d+) (?:billion|milliards?)\b`)
	needless    = regexp.MustCompile(`(_\pL|\})'s\b|( (?:to|and) )\+`) // as in "the a_i's" and "-9 to +9"
	calledAt    = regexp.MustCompile(`\b(\p{Lu})\(([ij])\)`)           // B(i), for B_i
	// Statements often leave out one of the signs beside the dots, and put a space in a product.
	signBeforeDots = regexp.MustCompile(`([^ <=>,+.]) ?\.\.\.+ ?(<=?|>=?|\+)`)
	signAfterDots  = regexp.MustCompile(`(<=?|>=?|\+) ?\.\.\.+ ?(\pL)`)
	spacedProduct  = regexp.MustCompile(`(<= ?|[^<]= ?)(\p{Lu}|\d) (\p{Lu})($|[,).])`)
	congruence     = regexp.MustCompile(`(\([^()]*\)|\S+) +(?:equiv|≡) *(\d+) *\(? *p?mod *\{?(\w+)\}?(?: *\))?`)
)

// tokenize splits a sentence, once, into words and formulas.
func tokenize(text string) (tokens []Token) {
	text = rangeDots.ReplaceAllString(shortDots.ReplaceAllString(text, "$1 ... $2"), "$1 ... $2")
	text = needless.ReplaceAllString(text, "$1$2")
	text = billions.ReplaceAllString(millions.ReplaceAllString(text, "$1*10^6"), "$1*10^9")
	text = calledAt.ReplaceAllString(strings.ReplaceAll(text, " 1*10^", " 10^"), "${1}_$2")
	text = signAfterDots.ReplaceAllString(signBeforeDots.ReplaceAllString(text, "$1 $2 ... $2"), "$1 ... $1 $2")
	text = congruence.ReplaceAllString(spacedProduct.ReplaceAllString(text, "$1$2*$3$4"), "$1 % $3 = $2")
	for depth := 0; text != ""; {
		t, length := firstToken(text)
		if t.Text == ")" {
			depth = max(0, depth-1)
		} else if t.Text == "—" && !strings.Contains(text, ")") { // a bracket was left open
			depth = 0
		}
		if t.Depth = depth; t.Text == "(" {
			depth++
		}
		tokens, text = append(tokens, t), strings.TrimLeft(text[length:], " ")
	}
	return tokens
}

func firstToken(text string) (t Token, length int) {
	if quoted := quotedText.FindString(text); quoted != "" {
		return Token{Kind: Quoted, Text: quoted}, len(quoted)
	} else if series := gluedSeries.FindString(text); series != "" {
		return Token{Kind: GluedSeries, Text: strings.ReplaceAll(series, " ", "")}, len(series)
	}
	e, chain, length := syntax.Scan(text)
	switch ending := wordEnding.FindString(text[length:]); {
	case chain != nil:
		return Token{Kind: Comparison, Text: strings.ReplaceAll(chain.String(), " ", ""), Chain: chain}, length
	case e != nil && ending != "": // as in i-th
		return Token{
			Kind: Word, Text: strings.ReplaceAll(text[:length], " ", "") + ending, Expr: e,
		}, length + len(ending)
	case e != nil:
		return Token{Kind: Formula, Text: strings.ReplaceAll(e.String(), " ", ""), Expr: e}, length
	}
	word := wordText.FindString(text)
	if word == "" {
		mark := markText.FindString(text)
		return Token{Kind: Mark, Text: mark}, max(1, len(mark))
	}
	if rest, isJoined := strings.CutPrefix(text[len(word):], "-"); isJoined && !strings.HasPrefix(rest, " ") {
		// as in length-n
		if e, _, length := syntax.Scan(rest); e != nil {
			return Token{
				Kind: Word, Text: word + "-" + strings.ReplaceAll(rest[:length], " ", ""), Expr: e,
			}, len(word) + 1 + length
		}
	}
	return Token{Kind: Word, Text: word}, len(word)
}
