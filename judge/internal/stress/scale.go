package stress

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/files/blob"
	"example.com/judgekit/judge/internal/inputs"
	"example.com/judgekit/judge/internal/inputs/format"
	"example.com/judgekit/judge/internal/referee"
)

// A reach is what is known of the inputs that a brute force can do. A format's
// inputs grow with their seeds, and those that are too much for it are skipped.
type reach struct {
	mu      sync.Mutex
	beyond  []format.Scale // it is too slow for these, and for all that are larger both ways
	longest [5]int         // by magnitude, the greatest size that it did quickly
	fastest time.Duration  // of a real process; zero before the first
	fault   error          // the first that made an input be skipped
}

func (r *reach) excludes(scale format.Scale) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return scale.Size > 0 && slices.ContainsFunc(r.beyond, func(limit format.Scale) bool { return scale.Size >= limit.Size && scale.Magnitude >= limit.Magnitude })
}

func isTiny(scale format.Scale) bool { return scale.Size <= 3 && scale.Magnitude == 0 }

// record learns from the time that an answer took, over the program's start-up.
func (r *reach) record(scale format.Scale, took time.Duration) {
	const slow = 40 * time.Millisecond
	r.mu.Lock()
	defer r.mu.Unlock()
	switch longest := &r.longest[scale.Magnitude]; {
	case took < slow:
		*longest = max(*longest, scale.Size)
	case isTiny(scale) || scale.Size == 0:
	case scale.Magnitude > 0 && slices.Max(r.longest[:scale.Magnitude]) >= scale.Size: // its values are to blame
		r.beyond = append(r.beyond, format.Scale{Magnitude: scale.Magnitude})
	case slices.Max(r.longest[scale.Magnitude:]) > 0 && scale.Size > 3: // its length is
		r.beyond = append(r.beyond, format.Scale{Size: max(4, scale.Size*4/5)})
	default:
		r.beyond = append(r.beyond, scale)
	}
}

var errSkipped = errors.New("the input is skipped")

// answer has the real oracle answer an input. It returns errSkipped if the
// input is too much for it, or may be illegal and made it crash.
func (s *session) answer(ctx context.Context, input inputs.Input) (blob.Blob, error) {
	r, timeout := &s.reach, referee.ShortTimeout
	if r.excludes(input.Scale) {
		return blob.Blob{}, errSkipped
	}
	r.mu.Lock()
	startUp := r.fastest
	r.mu.Unlock()
	if input.Scale.Size > 0 && startUp > 0 {
		timeout = 400*time.Millisecond + 3*startUp
	}
	answer, took, err := s.referee.Solve(ctx, s.oracle.Program, timeout, referee.Case{Input: input.Text})
	fault, _ := errors.AsType[*referee.HelperError](err)
	if input.Scale.Size == 0 || err != nil && fault == nil || fault != nil && isTiny(input.Scale) && input.Doubt == "" && (!fault.TooSlow || startUp == 0) {
		return answer, err
	}
	r.mu.Lock()
	if fault == nil && (r.fastest == 0 || took < r.fastest) {
		r.fastest = max(took, time.Microsecond)
	}
	if fault != nil && (r.fault == nil || !fault.TooSlow) {
		r.fault = fault
	}
	r.mu.Unlock()
	switch {
	case fault == nil && startUp > 0:
		r.record(input.Scale, took-2*startUp)
	case fault != nil && (fault.TooSlow || input.Doubt == ""): // else the input may be illegal, at any size
		r.record(input.Scale, time.Hour)
	}
	if fault != nil {
		return answer, errSkipped
	}
	return answer, nil
}
