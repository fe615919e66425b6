package suite

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/problem"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/referee"
)

// Last is the name of the latest failure, sure or not, unless a stored test has it.
const Last = "last"

// rememberLast keeps the paths of the input and the answer of the failure that the report shows first.
func (t *trial) rememberLast() {
	judged, shown := t.judged, t.judged.Failure()
	for _, s := range slices.Concat([]*result.Failure{judged.Finding()}, judged.Suspects, judged.Excused) {
		if shown == nil && s != nil && s.Evidence != nil {
			shown = &s.Test
		}
	}
	if shown != nil {
		path, _ := filepath.Abs(shown.Evidence.InputPath)
		t.referee.Remember(Last, []string{path, shown.Evidence.AnswerPath})
	}
}

// lastTest returns the test that a name stands for, if that is Last: a stored one, or else one with the kept input.
func (t *Task) lastTest(name string) (test problem.Test, isLast bool, err error) {
	if test, isStored := t.problem.TestNamed(name); name != Last || isStored {
		return test, false, nil
	}
	paths := t.referee.Recall(Last)
	kept, err := os.Stat(append(paths, "")[0])
	if err != nil {
		return test, true, fmt.Errorf("%s: no failure has been kept, so nothing is named last; run judge %[1]s",
			t.problem.Dir)
	}
	for _, test := range t.problem.Tests {
		if stored, err := os.Stat(test.Input); err == nil && os.SameFile(stored, kept) {
			return test, true, nil
		}
	}
	return problem.Test{Name: Last, Input: paths[0], Answers: paths[1:], Rules: t.problem.Rules, IsKept: true}, true, nil
}

// FilesOf returns the sources of judge add as paths, which they are already unless the first is Last.
func (s *Suite) FilesOf(dir string, sources []string) ([]string, error) {
	p, _ := problem.Load(dir, problem.Overrides{})
	if p == nil || len(sources) == 0 || sources[0] != Last {
		return sources, nil
	}
	task := &Task{problem: p, referee: &referee.Referee{Builder: s.Builder, Problem: p}}
	test, _, err := task.lastTest(Last)
	files := slices.Concat([]string{test.Input}, sources[1:], test.Answers)
	return files[:min(2, len(files))], err
}

// Names returns those of a folder's tests and subtasks, for the shell to complete.
func (s *Suite) Names(ctx context.Context, dir string) (tests, subtasks []string) {
	p, _ := problem.Load(dir, problem.Overrides{})
	if p == nil {
		return nil, nil
	}
	tests = append(namesOf(p.Tests), Last)
	if source, err := inputs.Open(ctx, p, s.Builder.Scratch.Dir); err == nil {
		tests = append(tests, source.Edges()...)
		for _, subtask := range source.Subtasks() {
			subtasks = append(subtasks, subtask.Name)
		}
	}
	return tests, subtasks
}
