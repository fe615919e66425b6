package chacha8rand

// block makes four ChaCha8 blocks, with their words interleaved, as c2sp.org/chacha8rand has it.
func block(seed *[4]uint64, blocks *[32]uint64, counter uint32) {
	clear(blocks[:])
	for lane := range 4 {
		start := [16]uint32{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, 12: counter + uint32(lane)}
		for i := range 8 {
			start[4+i] = uint32(seed[i/2] >> (i % 2 * 32))
		}
		x := start
		for step := range 32 { // four columns, then four diagonals
			a, slant := step%4, step/4%2
			b, c, d := 4+(a+slant)%4, 8+(a+2*slant)%4, 12+(a+3*slant)%4
			x[a], x[b], x[c], x[d] = qr(x[a], x[b], x[c], x[d])
		}
		for i, word := range x {
			if 4 <= i && i < 12 {
				word += start[i]
			}
			blocks[2*i+lane/2] |= uint64(word) << (lane % 2 * 32)
		}
	}
}
