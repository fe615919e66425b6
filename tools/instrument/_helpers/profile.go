package main

import (
	jk__bytes "bytes"
	jk__hex "encoding/hex"
	jk__os "os"
	jk__pprof "runtime/pprof"
	jk__sync "sync"
	jk__time "time"
)

var (
	jk__profile jk__bytes.Buffer
	jk__once    jk__sync.Once
)

// This file is built first, so the profile covers the program's own initialisers.
var _ = jk__start()

func jk__start() error {
	jk__time.AfterFunc(jk__duration, func() { jk__exit(0) })
	return jk__pprof.StartCPUProfile(&jk__profile)
}

func jk__stop() {
	jk__once.Do(func() {
		jk__pprof.StopCPUProfile()
		jk__os.Stderr.WriteString("\x1eprofile\t" + jk__hex.EncodeToString(jk__profile.Bytes()) + "\n")
	})
}

func jk__exit(code int) {
	jk__stop()
	jk__os.Exit(code)
}
