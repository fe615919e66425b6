package textfile

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"example.com/judgekit/judge/internal/base/blob"
)

func FuzzEveryEncodingGivesTheSameText(f *testing.F) {
	f.Add("1 2\né 😀\n\nx")
	f.Add("\xff\xfe1\x00\r")
	f.Fuzz(func(t *testing.T, text string) {
		if clean, err := Decode("f", blob.Text(text)); err == nil &&
			(bytes.Contains(clean, []byte("\r")) || len(clean) > 0 && clean[len(clean)-1] != '\n') {
			t.Errorf("%q is cleaned to %q", text, clean)
		}
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00\ufeff") {
			return
		}
		text += "\n"
		windows := "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
		little, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(windows)))
		big, _ := binary.Append(nil, binary.BigEndian, utf16.Encode([]rune(windows)))
		for _, saved := range [][]byte{[]byte(text), []byte(windows), []byte(strings.ReplaceAll(text, "\n", "\r")), little, big} {
			if clean, err := Decode("f", blob.Of(saved)); err != nil || string(clean) != text {
				t.Errorf("%q is read as %q, %v", saved, clean, err)
			}
		}
	})
}
