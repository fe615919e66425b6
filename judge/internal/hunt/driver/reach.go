package driver

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/format/making"
	"example.com/judgekit/judge/internal/model/inputs"
	"example.com/judgekit/judge/internal/model/result"
	"example.com/judgekit/judge/internal/run/referee"
)

// A reach records how large an input the right program can answer quickly. A format's inputs grow with their seeds,
// and those beyond its reach are skipped.
type reach struct {
	mu      sync.Mutex
	beyond  []making.Scale // it timed out on these, so any with no smaller size and values is skipped
	longest [5]int         // by magnitude, the greatest size that it did quickly
	// fastest is its least time as a worker, and as a process. Each is zero before the first run.
	fastest [2]time.Duration
	// paused counts the slow answers, by magnitude. One alone may be a pause of the runtime.
	paused  [5]int
	skipped result.Skipped
}

// A runner is the way in which a program is run.
type runner int

const (
	asWorker runner = iota
	asProcess
)

const (
	// An answer that takes this much longer than the fastest is too slow for stress.
	slowAnswer = 30 * time.Millisecond
	// It is waited for this long, beyond three times the fastest.
	workerTimeout, processTimeout = 120 * time.Millisecond, 400 * time.Millisecond
)

// excludes reports whether an input is to be skipped, and counts it if so.
func (r *reach) excludes(scale making.Scale) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	excluded := !scale.IsTiny() && slices.ContainsFunc(r.beyond, func(limit making.Scale) bool {
		return scale.Size >= limit.Size && scale.Magnitude >= limit.Magnitude
	})
	if excluded {
		r.skipped.Slow++
	}
	return excluded
}

// isProven reports whether an input of at least this size and magnitude was answered quickly.
func (r *reach) isProven(scale making.Scale) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return scale.IsTiny() || slices.Max(r.longest[scale.Magnitude:]) >= scale.Size
}

// timeout returns how long to wait for an answer. It returns otherwise if the wait must not be cut short.
func (r *reach) timeout(scale making.Scale, by runner, otherwise time.Duration) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	if scale.Size == 0 || r.fastest[by] == 0 { // gen/ made it, or nothing is known yet
		return otherwise
	}
	return [...]time.Duration{workerTimeout, processTimeout}[by] + 3*r.fastest[by]
}

// record learns from the time that an answer took.
func (r *reach) record(scale making.Scale, by runner, took time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fastest[by] = min(cmp.Or(r.fastest[by], took), max(took, time.Microsecond))
	if took-2*r.fastest[by] < slowAnswer {
		r.longest[scale.Magnitude] = max(r.longest[scale.Magnitude], scale.Size)
	} else if r.paused[scale.Magnitude]++; r.paused[scale.Magnitude] > 1 && r.longest[scale.Magnitude] < scale.Size ||
		took > 3*slowAnswer {
		r.limit(scale)
	}
}

// limit excludes the inputs that are likely to be as slow as one that timed out.
func (r *reach) limit(scale making.Scale) {
	switch {
	case scale.IsTiny():
	case scale.Magnitude > 0 && slices.Max(r.longest[:scale.Magnitude]) >= scale.Size: // its values are to blame
		r.beyond = append(r.beyond, making.Scale{Magnitude: scale.Magnitude})
	case slices.Max(r.longest[scale.Magnitude:]) > 0 && scale.Size > 3: // its length is to blame
		r.beyond = append(r.beyond, making.Scale{Size: max(4, scale.Size*4/5)})
	default:
		r.beyond = append(r.beyond, scale)
	}
}

// skip counts an input that the right program did not answer.
func (r *reach) skip(input inputs.Input, fault *referee.HelperError) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if fault.IsIllegal {
		r.skipped.Illegal++
		return
	} else if fault.TooSlow {
		r.skipped.Slow++
	} else {
		r.skipped.Crashed, r.skipped.How = r.skipped.Crashed+1, fault.Who+" "+fault.What
	}
	if fault.TooSlow || input.Doubts == nil { // else the input may be illegal, at any size
		r.limit(input.Scale)
	}
}

func (r *reach) skips() result.Skipped {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.skipped
}

// distrust forgets which inputs were quick. Each is then sent in a batch of its own, until a similar one has been
// quick.
func (r *reach) distrust() {
	r.mu.Lock()
	defer r.mu.Unlock()
	clear(r.longest[:])
}
