package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"example.com/judgekit/judge/internal/build/cache"
	"example.com/judgekit/judge/internal/cli/watch"
	"example.com/judgekit/judge/internal/report"
)

// keepJudging judges again on each save, until it is interrupted.
func (call *invocation) keepJudging(ctx context.Context) (exitCode, error) {
	dirs, err := call.dirs()
	if err != nil {
		return cannotJudge, err
	}
	watcher, err := watch.New(dirs)
	if err != nil {
		return cannotJudge, err
	}
	defer watcher.Close()
	if call.Solution != "" {
		watcher.Add(filepath.Dir(call.Solution))
	}
	lastFailure := map[string]string{}
	for ctx.Err() == nil {
		s, err := call.suite()
		if err != nil {
			return cannotJudge, err
		}
		s.First = lastFailure
		round, terminal := watcher.UntilSave(ctx), call.terminal()
		terminal.Clear()
		_, outcomes, err := call.each(round, s, s.Test, terminal)
		if err != nil && !errors.Is(err, context.Canceled) {
			report.Say(os.Stderr, err.Error())
		}
		for _, outcome := range outcomes {
			if shown := outcome.Shown(); shown != nil {
				lastFailure[outcome.Dir] = shown.Name
			}
			for _, source := range outcome.Sources {
				watcher.Add(filepath.Dir(source))
			}
		}
		if round.Err() == nil {
			report.Say(os.Stderr, "Watching for changes; Ctrl-C stops.")
		}
		<-round.Done()
		call.cache.Trim(cache.Bound)
	}
	return accepted, nil
}
