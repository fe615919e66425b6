package mutate

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/lex"
	"example.com/judgekit/tools/instrument"
)

// A Kind is a sort of edit.
type Kind int

const (
	Comparison Kind = iota // <= for <
	Constant               // one more or less, or a larger infinity
	Offset                 // n + 1 for n
	Operator               // - for +, max for min, continue for break
	Variable               // another one
	Half                   // of a condition or a sum, or one side of min or max
	Deletion               // of a statement
	Forced                 // a condition that always holds, or never
	Turned                 // > or >= for <
	Sign                   // -x for x
	Larger                 // an array
	Wider                  // an integer type
)

// Odds says how many of 100,000 edits of a kind are a real fix; docs/performance.md has the method.
// Those that were never seen to be one have 10. The last two are tried only on a failure that points to them.
func (k Kind) Odds() float64 {
	return []float64{690, 420, 110, 190, 42, 170, 120, 10, 110, 10, 690, 690}[k]
}

var (
	comparisons = map[string][]string{
		"<": {"<=", "!="}, "<=": {"<", "=="}, ">": {">=", "!="}, ">=": {">", "=="}, "==": {"<=", ">="}, "!=": {"<", ">"},
	}
	turned = map[string][]string{
		"<": {">", ">="}, "<=": {">=", ">"}, ">": {"<", "<="}, ">=": {"<=", "<"}, "==": {"!="}, "!=": {"=="},
	}
	operators = map[string][]string{
		"+": {"-"}, "-": {"+"}, "*": {"+"}, "+=": {"-=", "="}, "-=": {"+="}, "++": {"--"}, "--": {"++"},
		"/": {"%"}, "//": {"%"}, "%": {"/"}, "&": {"%", "|"}, "|": {"^"}, "^": {"|"},
		"&&": {"||"}, "||": {"&&"}, "and": {"or"}, "or": {"and"}, "min": {"max"}, "max": {"min"},
		"true": {"false"}, "false": {"true"}, "True": {"False"}, "False": {"True"},
		"break": {"continue"}, "continue": {"break"}, "any": {"all"}, "all": {"any"},
		"bisect_left": {"bisect_right"}, "bisect_right": {"bisect_left"},
		"lower_bound": {"upper_bound"}, "upper_bound": {"lower_bound"},
	}
	assignments = strings.Fields("= := += -= *= /= //= %= &= |= ^= <<= >>= **=")
	separators  = append(strings.Fields(", : ; ? return if else for in is lambda yield"), assignments...)
	// A statement that starts with one of these is not edited.
	declaring = strings.Fields("import from global nonlocal pass del assert raise goto")
	reading   = strings.Fields("input stdin readline cin scanf Scan Scanf Fscan Fscanf next nextInt nextLong nextLine readLine")
)

// An editor lists the edits of one source.
type editor struct {
	tokens
	*Language
	text        string
	scopes      []run // by token
	unit        run   // the one being edited
	isCondition bool
	made        []Edit
}

// replace adds an edit of some tokens, if they are all the unit's.
func (e *editor) replace(kind Kind, r run, to string) {
	if e.unit.from <= r.from && r.from < r.to && r.to <= e.unit.to {
		e.made = append(e.made, Edit{Kind: kind, start: e.tokens[r.from].Start, end: e.tokens[r.to-1].End, to: to})
	}
}

func (e *editor) textOf(r run) string { return e.text[e.tokens[r.from].Start:e.tokens[r.to-1].End] }

func (e *editor) editsOf(u unit) []Edit {
	r := e.within(u.Start, u.End)
	first := e.at(r.from)
	if e.unit, e.made = r, nil; r.from == r.to || first.Is(declaring...) || first.Kind == lex.Quoted && r.to == r.from+1 {
		return nil
	}
	if e.isCondition = u.Kind == instrument.Condition; e.isCondition {
		e.replace(Forced, r, e.always)
		e.replace(Forced, r, e.never)
	} else if u.Kind == instrument.Statement && (!first.Is("return") || e.Language == Python) {
		e.replace(Deletion, r, e.nothing)
	}
	isBound, readsInput, assignment := e.boundNames(r), e.has(r, reading...), e.find(r, assignments...)
	for i := r.from; i < r.to; i++ {
		e.editToken(i, isBound, u.Kind == instrument.Statement && i == assignment)
		if e.isVariable(i) && !isBound[i] && !readsInput {
			e.swapVariable(i)
		}
	}
	if !readsInput {
		e.editGroup(r, isBound)
	}
	return e.made
}

// boundNames marks the tokens that are given a value. In Python, another name there would change a scope.
func (e *editor) boundNames(r run) map[int]bool {
	isBound := map[int]bool{}
	mark := func(from, to int) {
		for i := from; i < to; i++ {
			if isBound[i] = true; e.tokens[i].Is("[") && i > from && !e.tokens[i-1].Is(",", "=") {
				i = max(i, e.tokens[i].Closer-1) // an index is only read
			}
		}
	}
	targets := e.split(r, assignments...)
	mark(r.from, targets[len(targets)-1].from)
	for i := r.from; i < r.to; i++ {
		if e.tokens[i].Is("for", "lambda") {
			mark(i, e.find(run{i, r.to}, "in", ":"))
		} else if e.at(i+1).Is("=", ":=") {
			isBound[i] = true
		}
	}
	return isBound
}

func (e *editor) editToken(i int, isBound map[int]bool, isAssignment bool) {
	t, alone := e.tokens[i], run{i, i + 1}
	if !e.hasBlocks || e.endsOperand(i-1) { // else it may be a template's bracket
		for _, to := range comparisons[t.Text] {
			e.replace(Comparison, alone, to)
		}
		for _, to := range turned[t.Text] {
			e.replace(Turned, alone, to)
		}
	}
	if isBinary := e.endsOperand(i - 1); t.Is("-") && !isBinary {
		e.replace(Sign, run{i, i + 2}, e.at(i+1).Text)
	} else if t.Kind == lex.Name || isBinary {
		for _, to := range operators[t.Text] {
			e.replace(Operator, alone, to)
		}
	}
	switch {
	case t.Is("=") && isAssignment && e.at(i-1).Is("]"):
		e.replace(Operator, alone, "+=")
	case t.Is("not", "!") && !e.at(i-1).Is("is"):
		e.replace(Operator, run{i, i + 2}, e.at(i+1).Text)
	case t.Is("in") && e.Language == Python && !e.at(i-1).Is("not") && !isBound[i-1]:
		e.replace(Operator, alone, "not in")
	case t.Kind == lex.Number:
		e.editNumber(i)
	case t.Is("min", "max") && e.at(i+1).Is("(") && !e.at(i-1).Is(".", "::"):
		if sides := e.split(e.inside(i+1), ","); len(sides) == 2 &&
			e.find(e.inside(i+1), "=", "*", "for") == sides[1].to {
			for _, side := range slices.DeleteFunc(sides, func(side run) bool { return side.from == side.to }) {
				e.replace(Half, run{i, e.tokens[i+1].Closer + 1}, e.bracketed(side))
			}
		}
	}
}

func (e *editor) bracketed(r run) string {
	if e.find(r, "+", "-", "if", "?", "|", "^", "&", "<<", ">>") < r.to {
		return "(" + e.textOf(r) + ")"
	}
	return e.textOf(r)
}

func (e *editor) endsOperand(i int) bool {
	return i >= 0 && (e.isVariable(i) || e.tokens[i].Kind == lex.Number || e.tokens[i].Is(")", "]") || e.at(i-1).Is("."))
}

var (
	integer    = regexp.MustCompile(`^(0|[1-9]\d*)(?i:l?l?)$`)
	powerOfTen = regexp.MustCompile(`^\de(\d+)$`)
)

const infinity = "1000000000000000000"

func (e *editor) editNumber(i int) {
	t, before, alone := e.tokens[i], e.at(i-1), run{i, i + 1}
	if power := powerOfTen.FindStringSubmatch(t.Text); power != nil && power[1] != "18" {
		e.replace(Constant, alone, "1e18")
	}
	found := integer.FindStringSubmatch(t.Text)
	if found == nil {
		return
	}
	switch digits := len(found[1]); {
	case before.Is("**") && e.at(i-2).Is("10") && !t.Is("18"):
		e.replace(Constant, run{i - 2, i + 1}, "10**18")
	case digits > 3 && digits < len(infinity):
		e.replace(Constant, alone, infinity+e.longSuffix)
	case t.Is("0") && before.Is("=", ":="):
		e.replace(Constant, alone, "-1000000000")
	}
	for _, step := range []int64{1, -1} {
		n, _ := new(big.Int).SetString(found[1], 10)
		isTerm := before.Is("+", "-") && e.endsOperand(i-2) && !e.at(i+1).Is("*", "/", "//", "%", "**")
		if n.Add(n, big.NewInt(step)); n.Sign() == 0 && isTerm { // n - 1 becomes n, not n - 0
			e.replace(Constant, run{i - 2, i + 1}, e.tokens[i-2].Text)
		} else if n.Sign() == 0 && before.Is("-") && !e.endsOperand(i-2) {
			e.replace(Constant, run{i - 1, i + 1}, "0")
		} else if n.Sign() >= 0 || !before.Is("+", "-") {
			e.replace(Constant, alone, n.String()+t.Text[len(found[1]):])
		}
	}
}

// editGroup edits the expressions of a unit or of a bracket, and then those in its brackets.
func (e *editor) editGroup(r run, isBound map[int]bool) {
	for _, expression := range e.split(r, separators...) {
		terms := e.split(expression, "and", "or", "&&", "||")
		for i, term := range terms {
			if term.from == term.to {
				break
			} else if i > 0 {
				e.replace(Half, run{terms[i-1].from, term.to}, e.textOf(terms[i-1]))
			}
			if i == 1 {
				e.replace(Half, run{terms[0].from, term.to}, e.textOf(term))
			}
			for _, side := range e.split(term, "<", "<=", ">", ">=", "==", "!=") {
				if last := side.to - 1; side.from <= last && !isBound[last] && e.mayBeNumber(side) &&
					(side != term || len(terms) == 1 && !(e.isCondition && side == e.unit)) { // a truth is no number
					if side.from == last {
						e.replace(Sign, side, "-"+e.textOf(side))
					}
					e.replace(Offset, side, e.textOf(side)+" + 1")
					e.replace(Offset, side, e.textOf(side)+" - 1")
					e.dropTerms(side)
				}
			}
		}
	}
	for i := r.from; i < r.to; i = e.tokens[i].Closer + 1 {
		if e.tokens[i].Closer > i {
			e.editGroup(e.inside(i), isBound)
		}
	}
}

// mayBeNumber passes over an operand that ends in a constant, which has its own edits, and a call that stands alone.
func (e *editor) mayBeNumber(r run) bool {
	last, before := e.tokens[r.to-1], e.at(r.from-1)
	isCall := last.Is(")") && !before.Is("(", "[", ",", "return") && !before.Is(assignments...) &&
		comparisons[before.Text] == nil && comparisons[e.at(r.to).Text] == nil
	isConstant := last.Kind == lex.Number && (r.to == r.from+1 || e.at(r.to-2).Is("+", "-"))
	return e.endsOperand(r.to-1) && !isCall && !isConstant && !e.tokens[r.from].Is("*", "[", "not", "!", "&")
}

// dropTerms tries each half of a sum of two.
func (e *editor) dropTerms(sum run) {
	if terms := e.split(sum, "+"); len(terms) == 2 && terms[0].from < terms[0].to {
		e.replace(Half, sum, e.textOf(terms[0]))
		e.replace(Half, sum, e.textOf(terms[1]))
	}
}
