// Package debug tunes nothing: the collector keeps its own pace, and the stack is large.
package debug

func SetGCPercent(int) int       { return 100 }
func SetMaxStack(int) int        { return 1_000_000_000 }
func SetMemoryLimit(int64) int64 { return 1<<63 - 1 }
func FreeOSMemory()              {}
