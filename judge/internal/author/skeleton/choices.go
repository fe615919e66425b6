package skeleton

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/judgekit/judge/internal/format/meaning"
)

// labelsOf returns the words that a choice may start with, or nil if it may start with anything.
func labelsOf(branch *meaning.Block) (labels []string) {
	first := branch.Nodes[0]
	if first.Literal != "" {
		return []string{first.Literal}
	} else if first.Variable == nil || first.Branches != nil || branch.IsOutput() {
		return nil
	}
	for _, n := range first.Variable.Numbers {
		labels = append(labels, fmt.Sprint(n))
	}
	return append(labels, first.Variable.Words...)
}

// isSwitch reports choices of the input that their first words tell apart.
func isSwitch(either meaning.Node) (labels []string, ok bool) {
	for _, branch := range either.Branches {
		own := labelsOf(branch)
		if own == nil || branch.IsOutput() ||
			slices.ContainsFunc(own, func(label string) bool { return slices.Contains(labels, label) }) {
			return nil, false
		}
		labels = append(labels, own...)
	}
	return labels, true
}

func isNotNumber(label string) bool {
	_, err := strconv.ParseInt(label, 10, 31)
	return err != nil
}

// addChoices gives each either a value: its first word if that tells the
// choices apart, and else the choice's number from 1.
func (w *walker) addChoices(ofOutput bool, prefix string) {
	for _, b := range w.model.Blocks {
		for _, n := range b.Nodes {
			if n.Branches == nil || b.IsOutput() != ofOutput {
				continue
			}
			name, k := "choice", small
			labels, ok := isSwitch(n)
			if ok && w.Role != Generator {
				if name = "kind"; slices.ContainsFunc(labels, isNotNumber) {
					k = word
				}
			}
			v := w.addValue(prefix, name, k, loopsRound(b))
			if w.Role == Generator {
				v.Comment = "which of the choices, from 1"
			}
			asWord := &meaning.Variable{Kind: meaning.Word, Block: b, ID: n.Variable.ID}
			w.values[n.Variable], v.from, asWord.Words = v, []*meaning.Variable{asWord}, labels
		}
	}
}

func (w *walker) choose(either meaning.Node) string {
	choice := w.values[either.Variable]
	undeclared := slices.DeleteFunc(w.valuesIn(either), func(v *value) bool {
		return v == choice || !w.placeOf(v).Declares
	})
	declared := ""
	if len(undeclared) > 0 {
		declared = w.write("clear", statement{Places: w.declaring(undeclared...)})
	}
	if _, ok := isSwitch(either); !ok {
		return lines(declared, w.chooseByTaking(either))
	}
	read, subject := w.readValues(choice), w.placeOf(choice)
	s := statement{Places: []place{subject}}
	for _, branch := range either.Branches {
		for _, label := range labelsOf(branch) {
			copied := ""
			if first := w.values[branch.Nodes[0].Variable]; first != nil && first.Is("text") != choice.Is("text") {
				w.giveUp(branch.Line, "some choices start with a number, and some with a word")
			} else if first != nil && first.Is("text") {
				copied = w.write("copy", statement{Places: []place{w.placeOf(first)}, Text: subject.At})
			} else if first != nil {
				copied = w.placeOf(first).At + " = " + label + w.end
			}
			if choice.Is("text") {
				label = quoted(label)
			}
			if body := lines(copied, w.nodes(branch.Nodes[1:])); body != "" {
				s.Arms = append(s.Arms, arm{label, body})
			}
		}
	}
	if s.Arms == nil {
		return lines(declared, read)
	} else if w.Dialect != Python && (!choice.Is("text") || w.Dialect != C && w.Dialect != CPP) {
		return lines(declared, read, w.write("switch", s))
	}
	for i, a := range s.Arms { // the language has no switch for these
		s.Arms[i].Test = w.call("same", subject.At, a.Test)
	}
	return lines(declared, read, w.write("if", s))
}

// chooseByTaking tries each choice's fixed start in turn, and then the one choice that has none.
func (w *walker) chooseByTaking(either meaning.Node) string {
	choice := w.values[either.Variable]
	start := w.write("clear", statement{Places: w.declaring(choice)})
	var arms []arm
	var other *arm
	for i, branch := range either.Branches {
		chosen, first := fmt.Sprint(w.placeOf(choice).At, " = ", i+1, w.end), branch.Nodes[0].Literal
		how := takesWord
		if !isNotNumber(first) && branch.Nodes[1].EndsLine() { // another choice's first value may be this number too
			how = takesLine
		}
		test := w.take(how, first)
		if first == "" && other != nil ||
			first != "" && slices.ContainsFunc(arms, func(a arm) bool { return a.Test == test }) {
			w.giveUp(branch.Line, "its first word does not tell it from another choice")
		} else if first == "" {
			w.used = w.used[:len(w.used)-1]
			other = &arm{Body: lines(chosen, w.nodes(branch.Nodes))}
		} else {
			arms = append(arms, arm{test, lines(chosen, w.nodes(branch.Nodes[1:]))})
		}
	}
	if other == nil && w.Judges() {
		other = &arm{Body: w.blame("a word is none of those that may stand there")}
	}
	if other != nil && arms == nil {
		return lines(start, other.Body)
	} else if other != nil {
		arms = append(arms, *other)
	}
	return lines(start, w.write("if", statement{Arms: arms}))
}
