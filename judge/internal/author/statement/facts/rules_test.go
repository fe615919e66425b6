package facts

import (
	"slices"
	"strings"
	"testing"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/layout"
	"example.com/judgekit/judge/internal/author/statement/page"
)

// The corpus is read as the constraints of these inputs.
var inputs = map[*language.Language]string{
	language.English: "Input\nThe input is given in the following format:\nn m x\na_1 a_2 ... a_n\ns\nt\nu_1 v_1\n⋮\nu_@ v_@\n" +
		"Constraints\n1 <= n, m <= 9\n1 <= u_i, v_i <= n\ns and t are strings.\n",
	language.French: "Entrée\nn m x\na_1 a_2 ... a_n\ns\nu_1 v_1\n⋮\nu_@ v_@\n" +
		"Contraintes\n1 <= n, m <= 9\n1 <= u_i, v_i <= n\ns est une chaîne, et la ligne est la dernière de la liste.\n",
}

// An example is a phrase that a rule must read, the fact that it gives, and a phrase that the rule must not read.
type example struct{ rule, phrase, fact, other string }

var corpus = map[*language.Language][]example{
	language.English: {
		{"letters between", "s has between 2 and 8 letters.", "2 <= |s| <= 8", "x is between 2 and 8."},
		{"length between", "The length of s is between 2 and 8.", "2 <= |s| <= 8", "The length of s is between q and r."},
		{"letters at least and at most", "s has at least 2 and at most 8 characters.", "2 <= |s| <= 8", "There are at least 2 and at most 8 towns."},
		{"length at most", "The length of s does not exceed 50.", "|s| <= 50", "x does not exceed 50."},
		{"letters at most", "s has at most 50 letters.", "|s| <= 50", "There are at most 50 roads."},
		{"equal lengths", "s and t have equal lengths.", "|t| = |s|", "s and t need not have equal lengths."},
		{"odd length", "s is of odd length.", "|s|%2 = 1", "x is odd."},
		{"even length", "s is an even-length string.", "|s|%2 = 0", "x is even."},
		{"length as adjective", "s is a length-n string.", "|s| = n", "s is a length-q string."},
		{"length at least", "s has length at least 3.", "3 <= |s|", "x is at least 3."},
		{"of length", "s is a string of length n.", "|s| = n", "s is a string of length at most n."},
		{"length is", "The length of t is m.", "|t| = m", "The length of t is even."},
		{"of letters", "s consists of exactly 5 digits.", "|s| = 5", "s consists of digits."},
		{"no leading zero", "s has no leading zeros.", "s has no leading zero", "s may have leading zeros."},
		{"exactly one", `s contains exactly one "S".`, `s has one "S"`, `s contains exactly two "S".`},
		{"at least one", `s contains at least one "#".`, `s has at least one "#"`, `It is not guaranteed that s contains at least one "#".`},
		{"first character", `The first character of s is not "0".`, `s_1 != "0"`, `If the first character of s is "0", it is free.`},
		{"last character", `s ends with "b".`, `s_{|s|} = "b"`, `s ends with "ab".`},
		{"decimals", "x has at most 2 decimal places.", "x has 2 decimals", "x has at most 2 factors."},
		{"at most a length", "x does not exceed the length of s.", "x <= |s|", "x does not exceed n."},
		{"permutation from 0", "a is a permutation of 0, 1, ..., n-1.", "a is a permutation from 0", "a is a permutation of 1, 2, ..., n."},
		{"permutation", "a is a permutation of 1, 2, ..., n.", "a is a permutation", "a is not necessarily a permutation."},
		{"absolute value", "x does not exceed 9 in absolute value.", "|x| <= 9", "x does not exceed 9."},
		{"between", "x is between 2 and 8.", "2 <= x <= 8", "The towns are numbered from 1 to n."},
		{"in a range", "x is in the range [2, 8].", "2 <= x <= 8", "x is in the range n."},
		{"at most", "n+m is at most 16.", "n+m <= 16", "The sum of digits is at most one."},
		{"at least", "x is at least 3.", "3 <= x", "If x is at least 3, it is large."},
		{"one of", "x is 1, 2 or 5.", "x in 1, 2, 5", "x is n or m."},
		{"positive", "x is a positive integer.", "1 <= x", "x is not positive."},
		{"non-negative", "x is non-negative.", "0 <= x", "x is negative."},
		{"between", "x is in the range -5...1,000.", "-5 <= x <= 1000", "The towns are labeled 1...n."},
		{"even", "x even", "x is even", "x need not be even"},
		{"value for each case", "x = 0 if it is shut, and x = 1 if it is open.", "x in 0, 1", "x = 0 if it is shut."},
		{"distinct pairs", "All the pairs are distinct.", "u v is distinct", "The pairs are not necessarily distinct."},
		{"distinct", "All a_i are distinct.", "a is distinct", "The a_i are not necessarily distinct."},
		{"distinct", "n and m are different.", "n, m is distinct", "n and m count the different coins."},
		{"distinct", "u_i and v_i are different.", "u != v", "The sums of a are distinct."},
		{"disjoint", "The intervals [u_i, v_i] are disjoint.", "u v are disjoint", "The intervals [u_i, v_i] need not be disjoint."},
		{"sorted", "a is given in sorted order.", "a is sorted", "a is not necessarily in sorted order."},
		{"strictly increasing", "a is strictly increasing.", "a is increasing", "a is not strictly increasing."},
		{"non-increasing", "a is non-increasing.", "a is non-increasing", "a is non-decreasing."},
		{"non-decreasing", "a is sorted in non-decreasing order.", "a is sorted", "a need not be in non-decreasing order."},
		{"increasing order", "a is given in increasing order.", "a is increasing", "a is given in decreasing order."},
		{"even", "x is even.", "x is even", "x is not even."},
		{"odd", "n-m is odd.", "(n-m)%2 = 1", "If x is odd, nothing happens."},
		{"prime", "x is a prime.", "x is prime", "x is not a prime."},
		{"multiple", "x is not a multiple of 7.", "x%7 != 0", "x may not be a multiple of 7."},
		{"power of two", "x is a power of two.", "x is a power of 2", "x is a power of three."},

		{"both cases", "s consists of uppercase and lowercase letters.", "s in A-Z, a-z", "s consists of letters and spaces."},
		{"lower case", "s consists of lowercase letters.", "s in a-z", "s consists of uppercase letters."},
		{"upper case", "s consists of capital letters.", "s in A-Z", "s consists of small letters."},
		{"binary", "s is binary.", `s in "01"`, "s is decimal."},
		{"digits", "s consists of digits.", "s in 0-9", "s is digital."},
		{"question marks", "s consists of question marks.", `s in "?"`, "s is a question."},
		{"underscores", "s consists of underscores.", `s in "_"`, "s has a score."},
		{"plus signs", "s consists of pluses.", `s in "+"`, "s has a surplus."},
		{"minus signs", "s consists of hyphens.", `s in "-"`, "s has a terminus."},
		{"dots", "s consists of dots.", `s in "."`, "s has anecdotes."},
		{"spaces", "s consists of spaces.", `s in " "`, "s is separated by a space."},
		{"brackets", "s consists of parentheses.", `s in "()"`, "s has parents."},

		{"tree", "The edges form a tree.", "u v is a tree on n", "The edges need not form a tree."},
		{"forest", "The graph is a forest.", "u v is a forest on n", "The graph is not a forest."},
		{"simple", "The graph has no multiple edges.", "u v is a simple graph on n", "The graph may have multiple edges."},
		{"no loops", "There are no self-loops.", "u != v", "There may be self-loops."},
		{"connected", "One can travel between any two towns.", "u v is a connected graph on n", "The graph is not guaranteed to be connected."},
		{"acyclic", "The graph has no cycles.", "u v is a forest on n", "The graph has cycles."},
		{"directed", "It is a directed acyclic graph.", "u v is a directed acyclic graph on n", "It is a graph with no direction."},

		{"range of places", "", "", "1 <= i <= n"},
		{"kinds of query", "", "", "1 <= q <= 3"},
		{"range or -1", "1 <= a_i <= n or a_i = -1", "a != 0", "1 <= a_i <= n or a_i = -2"},
		{"member of a set", "x ∈ {1, 5}", "x in 1, 5", "x ∈ {n, 5}"},
		{"equal to one of", "x = 0 or x = 4", "x in 0, 4", "x = 0 or n = 4"},
		{"either differs", "u_i != u_j or v_i != v_j if i != j", "u v is distinct", "u_i != a_j or v_i != a_k"},
		{"tuples differ", "(n, m) != (1, 1)", "(n, m) != (1, 1)", "If x = 2, (n, m) != (1, 1)"},
		{"comparison", "a_1 + ... + a_n <= 99", "sum a <= 99", "a_i < u_{i+1}"},
		{"sum", "The sum of n does not exceed 50.", "sum n <= 50", "The sum of the scores does not exceed 50."},
	},
	language.French: {
		{"de longueur", "s est de longueur n.", "|s| = n", "s est de longueur q."},
		{"entre", "x est compris entre 2 et 8.", "2 <= x <= 8", "Les villes sont numérotées entre 1 et n."},
		{"au plus", "x ne dépasse pas 8.", "x <= 8", "x dépasse 8."},
		{"parmi", "x vaut 0 ou 1.", "x in 0, 1", "x vaut n ou m."},
		{"positif", "x est strictement positif.", "1 <= x", "x est positif."},
		{"distincts", "Les a_i sont distincts.", "a is distinct", "Les a_i ne sont pas forcément distincts."},
		{"une permutation", "a est une permutation.", "a is a permutation", "a n'est pas une permutation."},
		{"croissant", "a est trié dans l'ordre croissant.", "a is sorted", "a est dans l'ordre décroissant."},
		{"pair", "x est pair.", "x is even", "x est impair."},
		{"caractères au plus", "s ne dépasse pas 50 caractères.", "|s| <= 50", "x ne dépasse pas 50."},
		{"impair", "x est impair.", "x is odd", "x est pair."},
		{"minuscules", "s est en minuscules.", "s in a-z", "s est en majuscules."},
		{"majuscules", "s est en majuscules.", "s in A-Z", "s est en minuscules."},
		{"chiffres", "s est faite de chiffres.", "s in 0-9", "s est chiffrée."},
		{"arbre", "Le graphe est un arbre.", "u v is a tree on n", "Le graphe n'est pas un arbre."},
		{"connexe", "Le graphe est connexe.", "u v is a connected graph on n", "Le graphe n'est pas forcément connexe."},
		{"graphe simple", "C'est un graphe simple.", "u v is a simple graph on n", "Le problème est simple."},
		{"orienté", "C'est un graphe orienté connexe.", "u v is a connected directed graph on n", "C'est un graphe non orienté."},
	},
}

// factsOf returns the sure facts that a phrase gives, by the rules that gave them.
func factsOf(t *testing.T, l *language.Language, e example, phrase string) map[string][]string {
	edges := "m"
	if strings.Contains(e.fact, "tree") {
		edges = "{n-1}"
	}
	d := page.Read(strings.ReplaceAll(inputs[l], "@", edges) + phrase + "\n")
	if d.Language != l {
		t.Fatalf("%q is read as %s", phrase, d.Language.Name)
	}
	found := map[string][]string{}
	for _, f := range Read(d, layout.Find(d)).Facts {
		if f.From == d.Sentences[len(d.Sentences)-1] && f.Doubt != guessed {
			found[f.Rule], found[""] = append(found[f.Rule], f.Claim.String()), append(found[""], f.Claim.String())
		}
	}
	return found
}

func TestEachRuleReadsItsPhrasesAndNoOthers(t *testing.T) {
	for l, examples := range corpus {
		for _, e := range examples {
			// Several rules may share in a fact about a graph or an alphabet, which has the name of the first.
			got := factsOf(t, l, e, e.phrase)
			if e.phrase != "" && !slices.Contains(got[e.rule], e.fact) && !(strings.Contains(e.fact, "directed") && slices.Contains(got[""], e.fact)) {
				t.Errorf("%s reads %q as %q, want %q", e.rule, e.phrase, got, e.fact)
			}
			if got := factsOf(t, l, e, e.other); got[e.rule] != nil || e.phrase == "" && len(got) > 0 {
				t.Errorf("%s reads %q as %q, and must not", e.rule, e.other, got)
			}
		}
	}
}

func TestEachRuleIsInTheCorpus(t *testing.T) {
	for l, examples := range corpus {
		var names []string
		for _, rule := range l.Rules {
			names = append(names, rule.Name)
		}
		for _, rule := range l.Alphabets {
			names = append(names, rule.Name)
		}
		for _, rule := range l.Graphs {
			names = append(names, rule.Name)
		}
		for i := 0; l == language.English && i < len(formulaRules); i++ {
			names = append(names, formulaRules[i].name)
		}
		for _, name := range names {
			if !slices.ContainsFunc(examples, func(e example) bool { return e.rule == name }) {
				t.Errorf("the %s rule %q has no example", l.Name, name)
			}
		}
	}
}
