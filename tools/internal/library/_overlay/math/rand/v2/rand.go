package rand

import "rt"

func runtime_rand() uint64 { return rt.Random() }
