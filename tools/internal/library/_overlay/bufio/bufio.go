package bufio

import "rt"

// ReadRune is what fmt calls for each character, so ASCII goes first.
func (b *Reader) ReadRune() (rune, int, error) {
	for b.err == nil && (b.r == b.w || b.buf[b.r] >= 0xc2 && b.r+rt.RuneLength(b.buf[b.r]) > b.w) {
		b.fill()
	}
	if b.lastRuneSize = -1; b.r == b.w {
		return 0, 0, b.readErr()
	}
	r, size := rune(b.buf[b.r]), 1
	if r >= 0x80 {
		decoded := rt.Decode(rt.Frozen(b.buf[b.r:b.w]))
		r, size = rune(decoded), int(decoded>>32)
	}
	b.r += size
	b.lastRuneSize = size
	b.lastByte = int(b.buf[b.r-1])
	return r, size, nil
}
