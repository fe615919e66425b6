package rt

func AppendRune(text []byte, r rune) []byte {
	switch {
	case uint32(r) < 0x80:
		return append(text, byte(r))
	case uint32(r) < 0x800:
		text = append(text, 0xc0|byte(r>>6))
	case uint32(r) > 0x10ffff || r>>11 == 0x1b:
		return append(text, "\ufffd"...)
	case r < 0x10000:
		text = append(text, 0xe0|byte(r>>12), 0x80|byte(r>>6)&63)
	default:
		text = append(text, 0xf0|byte(r>>18), 0x80|byte(r>>12)&63, 0x80|byte(r>>6)&63)
	}
	return append(text, 0x80|byte(r)&63)
}

func StringOfRune(r int64) string {
	if r != int64(rune(r)) {
		r = -1
	}
	return Frozen(AppendRune(nil, rune(r)))
}

func StringOfRunes[R ~int32](runes []R) string {
	text := make([]byte, 0, len(runes))
	for _, r := range runes {
		text = AppendRune(text, rune(r))
	}
	return Frozen(text)
}

func RunesOfString[R ~int32](s string) []R {
	runes := make([]R, 0, len(s))
	for _, r := range s {
		runes = append(runes, R(r))
	}
	return runes[:len(runes):len(runes)]
}

// RuneLength is how many bytes the first of a rune announces.
func RuneLength(first byte) int {
	if first < 0xc2 {
		return 1
	}
	return max(2, int(first>>4)-11)
}
