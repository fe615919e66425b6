package facts

import (
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/author/statement/language"
	"example.com/judgekit/judge/internal/author/statement/layout"
	"example.com/judgekit/judge/internal/author/statement/page"
	"example.com/judgekit/judge/internal/format/meaning"
	"example.com/judgekit/judge/internal/format/syntax"
	"example.com/judgekit/judge/internal/format/values"
)

// A Judging is how the problem's outputs are compared, as far as its rules depend on that.
type Judging struct {
	Tolerant, IgnoreCase bool
	// AnyAnswer is set if several outputs may be right, and SaysAny if the statement says so itself.
	AnyAnswer, SaysAny bool
}

// An outputReader describes the output, once the input's facts are settled.
type outputReader struct {
	*Reader
	Judging
	input   *meaning.Model
	samples []values.Input
	task
	// hasRival is set if a word such as -1 may stand for the whole answer, or for one of its values.
	hasRival bool
	query    layout.OutputQuery
	shape    *layout.Output
	outputs  []*variable
	rules    []*syntax.Fact
}

// addOutput adds the output's layout and rules to a file, if a layout reads every sample's answer
// and the statement's words bear it out. Nothing about the output is guessed.
func (r *Reader) addOutput(file *syntax.File, input *meaning.Model, judging Judging) {
	o := &outputReader{Reader: r, Judging: judging, input: input, task: taskOf(r.page, judging.IgnoreCase)}
	if !o.findShape() {
		return
	}
	layout.EachField(o.shape.Rows, func(f *layout.Field, in *layout.Row) {
		o.outputs = append(o.outputs, &variable{Field: f, in: in})
	})
	if o.readRules(); !o.isShapeSure() {
		return
	}
	output := &syntax.Output{Line: new(syntax.Line), Body: o.nodes()}
	for range len(o.rules) + 1 {
		blamed := o.blameRule(file, output)
		if blamed == nil {
			file.Output, file.Facts = output, append(file.Facts, o.rules...)
			return
		} else if at := slices.IndexFunc(o.rules, func(f *syntax.Fact) bool { return f.Line == blamed }); at >= 0 {
			o.rules = slices.Delete(o.rules, at, at+1)
		} else {
			return
		}
	}
}

// blameRule returns the first line that does not resolve, or that a sample's answer breaks, or nil.
func (o *outputReader) blameRule(file *syntax.File, output *syntax.Output) (blamed *syntax.Line) {
	m, err := meaning.ResolveOutput(file.Input, file.Facts, output, o.rules)
	if mistake, ok := err.(*syntax.Error); ok {
		return mistake.Line
	} else if err != nil {
		return output.Line
	}
	same := func(want, got string) bool { return o.IgnoreCase && strings.EqualFold(want, got) }
	for i, sample := range o.page.Samples {
		text := values.Output{Model: m, Input: o.samples[i],
			Text: strings.NewReader(sample.Output), Comparison: values.Comparison{Same: same}}
		if violation, _ := text.Check(); violation != nil {
			return violation.Fact
		}
	}
	return nil
}

func (o *outputReader) asks(cue language.Cue) bool {
	return slices.ContainsFunc(o.asked, func(s *page.Sentence) bool { return s.Says(cue) })
}

func (o *outputReader) outputSays(cue language.Cue) bool {
	return slices.ContainsFunc(o.page.In(language.Output), func(s *page.Sentence) bool { return s.Says(cue) })
}

// findShape looks for the answers' layout, first with fixed words such as -1 or YES taken out, and then without.
func (o *outputReader) findShape() bool {
	o.query = layout.OutputQuery{HasCases: o.input.CaseLoop() != nil, Stated: o.isStatedCount, Free: o.freeName}
	o.query.ByQuery = o.choices() != nil && (o.outputSays(language.EachQuery) || o.outputSays(language.Several))
	o.addCounts()
	if o.query.Answers == nil || slices.ContainsFunc(o.page.Samples, func(s page.Sample) bool { return s.Unsure }) {
		return false
	}
	showsValues := o.someAnswerHas(func(token string) bool { return !hasWord(o.words, token) })
	if showsValues && o.words != nil && !o.isLineByLine() && o.findShapeWithWords() {
		o.weighRival()
		return true
	}
	o.query.Lead, o.query.Refusals = "", nil
	o.shape = layout.FindOutput(o.query)
	showsOnlyRefusal := !showsValues && slices.Equal(o.words, []string{"-1"})
	return o.shape != nil && !showsOnlyRefusal
}

// findShapeWithWords first assumes that each fixed word replaces the answer, as NO does. It then tries each as a line
// above the answer, as YES is.
func (o *outputReader) findShapeWithWords() bool {
	for _, lead := range append([]string{""}, o.words...) {
		o.query.Lead = lead
		o.query.Refusals = slices.DeleteFunc(slices.Clone(o.words), func(word string) bool { return word == lead })
		if o.shape = layout.FindOutput(o.query); o.shape != nil && !o.shape.Open {
			return true
		}
	}
	return false
}

func (o *outputReader) someAnswerHas(holds func(token string) bool) bool {
	return slices.ContainsFunc(o.page.Samples, func(s page.Sample) bool {
		return slices.ContainsFunc(strings.Fields(s.Output), holds)
	})
}

// weighRival decides by the statement's words whether -1 replaces the whole answer or one value of a series.
func (o *outputReader) weighRival() {
	plain := o.query
	plain.Lead, plain.Refusals = "", nil
	rival := layout.FindOutput(plain)
	if o.query.Lead != "" || rival == nil || !rival.IsSeries() ||
		rival.Open && !o.query.ByQuery && !o.outputSays(language.EachQuery) {
		return
	}
	scope := o.scopeOf(o.query.Refusals[0])
	if o.hasRival = scope == unknownScope; scope == oneValue {
		o.query, o.shape = plain, rival
	}
}

// isLineByLine reports an output with a line for each query, in which a word such as -1 stands for one line only.
func (o *outputReader) isLineByLine() bool {
	shape := layout.FindOutput(o.query)
	return shape != nil && shape.IsSeries() &&
		slices.ContainsFunc(o.page.Samples, func(s page.Sample) bool {
			tokens := strings.Fields(s.Output)
			return len(tokens) > 1 && !o.query.HasCases &&
				slices.ContainsFunc(tokens[1:], func(token string) bool { return hasWord(o.words, token) })
		})
}

// addCounts lists the formulas that could count something, and their values in each case of each sample.
func (o *outputReader) addCounts() {
	host := o.input.CaseLoop()
	var sizes []*meaning.Variable
	for _, v := range o.input.Variables {
		isWhole := v.Kind == meaning.Integer || v.Kind == meaning.Text
		if v.Name != "" && isWhole && (v.Block == o.input.Root || v.Block == host) &&
			(host == nil || host.Count.Mentions(v) == 0) &&
			len(sizes) < 6 {
			sizes = append(sizes, v)
		}
	}
	for _, v := range sizes {
		n := o.variables[o.position(v.Name)].size()
		o.query.Counts = append(o.query.Counts, n, n.Plus(-1),
			n.Plus(1), syntax.Apply(syntax.Multiply, syntax.Int(2), n))
	}
	for _, sample := range o.page.Samples {
		input, _ := values.Read(o.input, []byte(sample.Input))
		answer := layout.Answer{Text: sample.Output}
		for known := range input.EachCase {
			numbers := map[string]int64{}
			for i, v := range sizes {
				for j, value := range []int64{known(v), known(v) - 1, known(v) + 1, 2 * known(v)} {
					numbers[o.query.Counts[4*i+j].String()] = value
				}
			}
			answer.Cases = append(answer.Cases, numbers)
		}
		o.samples, o.query.Answers = append(o.samples, input), append(o.query.Answers, answer)
	}
}

func (o *outputReader) freeName(name string) string {
	for o.position(name) >= 0 {
		name += "'"
	}
	return name
}

// nodes returns the layout, with its refusals as choices.
func (o *outputReader) nodes() []syntax.Node {
	word := func(text string) []layout.Row { return []layout.Row{{Fields: []layout.Field{{Literal: text}}}} }
	body := layout.Nodes(o.shape.Rows)
	if o.shape.Open {
		body = []syntax.Node{&syntax.Loop{Line: new(syntax.Line), Body: body}}
	}
	if o.query.Lead != "" {
		body = append(layout.Nodes(word(o.query.Lead)), body...)
	}
	if len(o.query.Refusals) == 0 {
		return body
	}
	either := &syntax.Either{Line: new(syntax.Line)}
	for _, refusal := range o.query.Refusals {
		either.Choices = append(either.Choices, layout.Nodes(word(refusal)))
	}
	either.Choices = append(either.Choices, body)
	return []syntax.Node{either}
}
