package mutate

import (
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
)

var reserved = strings.Fields(`_ and or not if else elif for while in is lambda yield return break continue as def
	class try except finally with async await import from global nonlocal pass del assert raise
	None True False true false nil self this const auto int long char bool double float unsigned void sizeof
	str string byte rune int32 int64 float64 var func range map make std cin cout cerr endl vector pair set queue
	new delete public private protected struct static typedef using namespace template typename operator
	boolean final null System Math Integer Long String Arrays Collections`)

// scopesOf returns, for each token that is a variable, the tokens in which it may be named. It is empty for the others.
func scopesOf(language *Language, all tokens) []run {
	isOther := map[string]bool{} // a function, a module or a type
	for i, t := range all {
		next, before := all.at(i+1), all.at(i-1)
		isType := language.hasBlocks && next.Kind == lex.Name && !next.Is("and", "or")
		if !before.Is(".", "->") && (next.Is("::") || isType || before.Is("import", "from", "def", "func", "class")) {
			isOther[t.Text] = true
		}
	}
	// GCC reports a name that is out of scope only once, so each use would cost a build. In C,
	// a name is taken to be declared where it is first met.
	scopes, latest, ends := make([]run, len(all)), map[string]run{}, []int{len(all)}
	for i, t := range all {
		for ends[len(ends)-1] < i {
			ends = ends[:len(ends)-1]
		}
		if language.hasBlocks && t.Is("{", "(") {
			ends = append(ends, max(i, min(all.scopeEnd(i), ends[len(ends)-1])))
		}
		if t.Kind != lex.Name || t.Is(reserved...) || isOther[t.Text] || all.at(i-1).Is(".", "->", "::") ||
			all.at(i+1).Is("(") {
			continue
		} else if latest[t.Text].to <= i {
			latest[t.Text] = run{i, ends[len(ends)-1]}
		}
		if scopes[i] = latest[t.Text]; language == Python {
			scopes[i].from = 0
		}
	}
	return scopes
}

// scopeEnd returns the last token of a block, or of what a round bracket heads.
func (all tokens) scopeEnd(open int) int {
	if all[open].Is("(") {
		open = all.find(run{all[open].Closer + 1, len(all)}, "{", ";", ")")
	}
	return all.at(open).Closer
}

func (e *editor) isVariable(i int) bool { return i >= 0 && i < len(e.scopes) && e.scopes[i] != run{} }

const (
	// So many other variables are tried in place of each, of those within so many tokens.
	nearbyVariables = 4
	nearbyTokens    = 400
)

// swapVariable tries the nearest others that are used in the same way: indexed, with a member, or whole.
func (e *editor) swapVariable(i int) {
	useOf := func(j int) string {
		if next := e.at(j + 1); next.Is("[", ".") {
			return next.Text
		}
		return ""
	}
	tried := []string{e.tokens[i].Text}
	for distance := 1; distance < nearbyTokens && len(tried) <= nearbyVariables; distance++ {
		for _, j := range []int{i - distance, i + distance} {
			if e.isVariable(j) && e.scopes[j].from <= i && i < e.scopes[j].to && useOf(j) == useOf(i) &&
				!e.tokens[j].Is(tried...) {
				tried = append(tried, e.tokens[j].Text)
				e.replace(Variable, run{i, i + 1}, e.tokens[j].Text)
			}
		}
	}
}
