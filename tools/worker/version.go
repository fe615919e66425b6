package worker

import (
	"fmt"
	"hash/crc64"
	"io"
	"os"
	"sync"
	"time"
)

// Recipe changes whenever a rewritten program might, so it belongs in a cache key.
// It is a checksum of the running program, which covers all the code that rewrites.
var Recipe = sync.OnceValue(func() string {
	sum := crc64.New(crc64.MakeTable(crc64.ECMA))
	path, _ := os.Executable()
	self, err := os.Open(path)
	if err == nil {
		defer self.Close()
		_, err = io.Copy(sum, self)
	}
	if err != nil {
		return time.Now().String() // nothing cached can be trusted
	}
	return fmt.Sprint(sum.Sum64())
})
