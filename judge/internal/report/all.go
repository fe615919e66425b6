package report

import (
	"errors"

	"example.com/judgekit/judge/internal/report/result"
)

// A Closer is a reporter with something to do when the run is over.
type Closer interface {
	result.Reporter
	Close() error
}

// All sends results to several reporters.
type All []Closer

func (all All) Begin(header result.Header) {
	for _, r := range all {
		r.Begin(header)
	}
}

func (all All) Test(test result.Test) {
	for _, r := range all {
		r.Test(test)
	}
}

func (all All) Progress(status string) {
	for _, r := range all {
		r.Progress(status)
	}
}

func (all All) End(p result.Problem) {
	for _, r := range all {
		r.End(p)
	}
}

func (all All) Close() (err error) {
	for _, r := range all {
		err = errors.Join(err, r.Close())
	}
	return err
}
