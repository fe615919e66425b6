package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"example.com/judgekit/judge/internal/base/clock"
	"example.com/judgekit/judge/internal/base/units"
	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/hunt/checked"
	"example.com/judgekit/judge/internal/hunt/driver"
	"example.com/judgekit/judge/internal/hunt/edges"
	"example.com/judgekit/judge/internal/hunt/slow"
	"example.com/judgekit/judge/internal/hunt/stress"
	"example.com/judgekit/judge/internal/hunt/traps"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/run/referee"
)

// selectedEdges names the edge tests to run, among the format's and some traps. A stored test keeps its name for itself.
func (t *Task) selectedEdges(traps ...string) []string {
	return t.selected(append(t.inputs.Edges(), traps...))
}

func (t *Task) selected(names []string) []string {
	only, stored := t.suite.Only, namesOf(t.problem.Tests)
	return slices.DeleteFunc(names, func(name string) bool {
		return only != "" && !problem.Matches(only, name) || slices.Contains(stored, name)
	})
}

// namedTraps returns the trap that --only names in full, which is run whatever the source is like.
func (t *Task) namedTraps() []string {
	return slices.DeleteFunc(t.inputs.Traps(), func(name string) bool { return name != t.suite.Only })
}

// likelyTraps names those that the source shows a sign of, and readies what they need.
func (t *trial) likelyTraps(ctx context.Context) []string {
	if t.inputs.Traps() == nil {
		return nil
	}
	m, program := t.inputs.Format.Input, t.solution.Program
	names, _ := traps.For(program, m)
	if slices.Contains(names, making.MapCollisions) {
		count := int64(0)
		for _, size := range m.Greatest() {
			count = max(count, size.Value)
		}
		if t.inputs.Tables = traps.LocalTables(ctx, t.suite.Builder, program, count); traps.Differ(t.inputs.Tables,
			program) {
			t.judged.Warnings = append(t.judged.Warnings,
				"this compiler's hash tables have other sizes than those of GCC 12 to 15, so other keys would be slow on the site")
		}
	}
	return names
}

func (t *trial) hasEdges() bool { return !t.isRejected() && t.inputs.Edges() != nil }

func (t *trial) runEdges(ctx context.Context) error {
	return t.runNamed(ctx, "edge test", slices.Compact(t.selectedEdges(append(t.likelyTraps(ctx), t.namedTraps()...)...)))
}

// hasOtherTraps is false for a translation, whose original has had them, and for what is too slow already.
func (t *trial) hasOtherTraps() bool {
	return t.goesOn() && t.inputs.Traps() != nil && t.referee.Original == nil &&
		!slices.ContainsFunc(t.seen, t.hunt.IsTooSlow)
}

func (t *trial) runOtherTraps(ctx context.Context) error {
	_, others := traps.For(t.solution.Program, t.inputs.Format.Input)
	return t.runNamed(ctx, "trap", t.selected(others))
}

// runNamed runs edge tests or traps, up to the first sure failure.
func (t *trial) runNamed(ctx context.Context, noun string, names []string) error {
	if len(names) == 0 {
		return nil
	}
	judged := t.judged
	late, err := edges.Run(ctx, t.hunt, t.inputs.Source, names, func(e driver.Trial) {
		hash := e.Input.Text.Hash()
		switch {
		case errors.Is(e.Skipped, inputs.ErrRefused):
			t.refused = append(t.refused, e.Input.Name)
		case e.Skipped != nil:
			if why := fmt.Sprint(" was not run: ", e.Skipped); !strings.Contains(strings.Join(judged.Warnings, ""), why) {
				judged.Warnings = append(judged.Warnings, e.Input.Name+why)
			}
		case !t.hashes[hash] || e.Convicts():
			t.hashes[hash] = true
			t.addRow(e.Input.Name, e.Outcome)
		}
	})
	if late > 0 {
		t.leftOut = append(t.leftOut, units.Plural(late, noun))
	}
	return err
}

// addRow lists a run on a made input among the tests.
func (t *trial) addRow(name string, o referee.Outcome) {
	test := o.Result(name)
	if test.IsSearched = true; t.judged.Chosen {
		t.keepPrinted(&test, o, true)
	}
	if t.judged.Tests = append(t.judged.Tests, test); o.Failed() {
		t.addFailure(o, len(t.judged.Tests)-1)
	}
}

func (t *trial) addFailure(o referee.Outcome, row int) {
	if t.hunt.Note(&t.seen, o) {
		t.pending = append(t.pending, pending{o, row})
	} else {
		t.failed = append(t.failed, failedInput{"", o.Case.Input, o.Decision})
	}
}

func (t *trial) hasRandomCases() bool {
	return t.goesOn() && stress.Possible(t.lifetime, t.referee, t.inputs)
}

// runRandomCases has fixed seeds, so that CI repeats.
func (t *trial) runRandomCases(ctx context.Context) error {
	plan := stress.Plan{Cases: 1000, Least: 300}
	if t.referee.Original != nil {
		plan = stress.Plan{Cases: 200, Least: 200}
	}
	err := t.runPlan(ctx, plan)
	if s := t.judged.Stress; err == nil && s.Cases < s.Wanted && s.Skipped.Crashed == 0 && t.pending == nil &&
		clock.IsOver(ctx) {
		t.leftOut = append(t.leftOut, fmt.Sprintf("%s of %s random cases", units.Count(s.Wanted-s.Cases),
			units.Count(s.Wanted)))
	}
	return err
}

func (t *trial) runPlan(ctx context.Context, plan stress.Plan) (err error) {
	var failures driver.Failures
	t.judged.Stress, failures, err = stress.Run(ctx, t.hunt, plan)
	for _, o := range failures {
		t.judged.Stress.Suspected = true
		t.addFailure(o, ofStress)
	}
	return err
}

// editsOnly reports that nothing makes inputs. The guided search can still edit the stored ones.
func (t *trial) editsOnly() bool { return t.inputs.MakerName() == "" }

func (t *trial) needRandomCases(ctx context.Context) error {
	switch p := t.problem; {
	case !t.editsOnly() && !stress.Possible(ctx, t.referee, t.inputs):
		return fmt.Errorf("%s: stress needs answers; %s", p.Dir, answersAdvice)
	case t.editsOnly() && (t.asked.Cases > 0 || len(p.Tests) == 0 || !t.hasRightProgram(ctx) || p.IsInteractive()):
		return fmt.Errorf("%s: stress needs inputs; describe them in %s, or write gen/main.go, which prints one for a seed",
			p.Dir, problem.FormatName)
	}
	return nil
}

func (t *trial) stress(ctx context.Context) error {
	return t.runPlan(clock.Within(ctx, cmp.Or(t.asked.For, clock.Forever)),
		stress.Plan{Cases: t.asked.Cases, Guided: t.asked.Cases == 0})
}

func (t *trial) findSlowest(ctx context.Context) (err error) {
	var worst referee.Outcome
	t.judged.Stress, worst, err = slow.Search(clock.Within(ctx, t.asked.For), t.hunt,
		append(t.inputs.Edges(), t.likelyTraps(ctx)...))
	if err == nil && t.judged.Stress.Slowest == nil {
		return fmt.Errorf("%s: no large input could be made and run; judge %[1]s says why", t.problem.Dir)
	} else if worst.Failed() {
		t.addFailure(worst, ofStress)
	}
	return err
}

// runGiven runs a file of the user's, to be shrunk.
func (t *trial) runGiven(ctx context.Context, path string) error {
	text, err := t.referee.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such file; name the input that fails", path)
	} else if err != nil {
		return err
	}
	input := inputs.Input{Kind: inputs.Given, Text: text, Doubts: t.inputs.DoubtsOn(text)}
	if complaint, err := t.inputs.Validate(ctx, input); complaint != "" || err != nil {
		return cmp.Or(err, fmt.Errorf("%s: %s; correct the input, or %s", path, complaint, t.inputs.ValidatorName()))
	}
	report, o, err := stress.Given(ctx, t.hunt, input)
	if err == nil {
		if t.judged.Stress, report.Given = report, path; o.Failed() {
			t.addFailure(o, ofStress)
		}
	}
	return err
}

func (t *trial) hasChecks() bool { return t.goesOn() && !t.findOnly }

// runChecks looks for the faults that passing tests do not show. Once a made input has failed in doubt, random ones
// would too.
func (t *trial) runChecks(ctx context.Context) (err error) {
	t.announce("looking for faults that the tests do not show")
	if t.checks, err = checked.Run(ctx, t.hunt, t.judged.Tests, t.pending == nil); err == nil && t.checks.LeftOut > 0 {
		t.leftOut = append(t.leftOut, "the checks of "+units.Plural(t.checks.LeftOut, "input"))
	}
	return err
}
