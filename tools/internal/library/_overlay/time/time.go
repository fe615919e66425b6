// Package time measures and waits. It has no calendar.
package time

import (
	"rt"
	"strconv"
)

type Duration int64

const (
	Nanosecond  Duration = 1
	Microsecond          = 1000 * Nanosecond
	Millisecond          = 1000 * Microsecond
	Second               = 1000 * Millisecond
	Minute               = 60 * Second
	Hour                 = 60 * Minute
)

func (d Duration) Nanoseconds() int64  { return int64(d) }
func (d Duration) Microseconds() int64 { return int64(d / Microsecond) }
func (d Duration) Milliseconds() int64 { return int64(d / Millisecond) }
func (d Duration) Seconds() float64    { return d.in(Second) }
func (d Duration) Minutes() float64    { return d.in(Minute) }
func (d Duration) Hours() float64      { return d.in(Hour) }

func (d Duration) in(unit Duration) float64 { return float64(d/unit) + float64(d%unit)/float64(unit) }

func (d Duration) Abs() Duration { return max(d, -max(d, -1<<63+1)) }

func (d Duration) Truncate(unit Duration) Duration {
	if unit <= 0 {
		return d
	}
	return d - d%unit
}

func (d Duration) Round(unit Duration) Duration {
	toward := d.Truncate(unit)
	switch rest := (d - toward).Abs(); {
	case unit <= 0 || rest < unit-rest:
		return toward
	case d < 0:
		return max(toward, -1<<63+unit) - unit
	}
	return min(toward, 1<<63-1-unit) + unit
}

func (d Duration) String() string {
	text, n := "", uint64(d)
	if d < 0 {
		text, n = "-", -n
	}
	unit, name := uint64(Second), "s"
	switch {
	case n >= uint64(Hour):
		text += strconv.FormatUint(n/uint64(Hour), 10) + "h"
		n %= uint64(Hour)
		fallthrough
	case n >= uint64(Minute):
		text += strconv.FormatUint(n/uint64(Minute), 10) + "m"
		n %= uint64(Minute)
	case n >= uint64(Second) || n == 0:
	case n >= uint64(Millisecond):
		unit, name = uint64(Millisecond), "ms"
	case n >= uint64(Microsecond):
		unit, name = uint64(Microsecond), "µs"
	default:
		unit, name = 1, "ns"
	}
	fraction := "." + strconv.FormatUint(unit+n%unit, 10)[1:]
	for fraction != "" && fraction[len(fraction)-1] <= '0' {
		fraction = fraction[:len(fraction)-1]
	}
	return text + strconv.FormatUint(n/unit, 10) + fraction + name
}

// A Time counts nanoseconds from 1970; the zero Time is taken for that start.
type Time struct{ since Duration }

func Now() Time             { return Time{Duration(rt.Now())} }
func Since(t Time) Duration { return Now().Sub(t) }
func Until(t Time) Duration { return t.Sub(Now()) }

func Sleep(d Duration) {
	for end := Now().Add(d); d > 0; d = Until(end) {
		rt.Nap(min(d, Second/2).Microseconds() + 1)
	}
}

func (t Time) UTC() Time           { return t }
func (t Time) Unix() int64         { return int64(t.since / Second) }
func (t Time) UnixMilli() int64    { return t.since.Milliseconds() }
func (t Time) UnixMicro() int64    { return t.since.Microseconds() }
func (t Time) UnixNano() int64     { return int64(t.since) }
func (t Time) Second() int         { return int(t.Unix() % 60) }
func (t Time) Nanosecond() int     { return int(t.since % Second) }
func (t Time) Add(d Duration) Time { return Time{t.since + d} }
func (t Time) Sub(u Time) Duration { return t.since - u.since }
func (t Time) Before(u Time) bool  { return t.since < u.since }
func (t Time) After(u Time) bool   { return t.since > u.since }
func (t Time) Equal(u Time) bool   { return t == u }
func (t Time) IsZero() bool        { return t.since == 0 }

// String has no body, so that printing a Time is refused.
func (t Time) String() string
