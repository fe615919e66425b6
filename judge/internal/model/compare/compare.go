package compare

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/big"

	"example.com/judgekit/judge/internal/base/blob"
	"example.com/judgekit/judge/internal/base/textfile"
)

// A Result says whether two texts match, and if not, where they part.
type Result struct {
	Match         bool
	WantAt, GotAt int64
	// LayoutDiffers is set when tokens match but their line breaks do not.
	LayoutDiffers bool
}

// Compare checks got against the answer want.
func (r Rule) Compare(want, got blob.Blob) (result Result, err error) {
	if Identical(want, got) {
		return Result{Match: true}, nil
	}
	if r.Mode == Exact {
		want = textfile.WithoutBlankTail(want) // an editor may have added them
	}
	err = want.Read(func(wantText *io.SectionReader) error {
		return got.Read(func(gotText *io.SectionReader) error {
			w, g := newCursor(wantText), newCursor(gotText)
			if r.byTokens() {
				result = r.tokens(w, g)
			} else {
				result = r.text(w, g)
			}
			return errors.Join(w.err, g.err)
		})
	})
	return result, err
}

// Matches is Compare for texts that can surely be read.
func (r Rule) Matches(want, got blob.Blob) bool {
	found, _ := r.Compare(want, got)
	return found.Match
}

// Identical reports whether two texts have the same bytes.
func Identical(a, b blob.Blob) bool {
	if a.Size() != b.Size() {
		return false
	}
	if data, ok := a.Bytes(); ok {
		return bytes.Equal(data, b.All())
	}
	return b.Read(func(other *io.SectionReader) error {
		_, err := a.WriteTo(&matcher{other: other})
		return err
	}) == nil
}

type matcher struct {
	other io.Reader
	chunk []byte
}

func (m *matcher) Write(p []byte) (int, error) {
	m.chunk = append(m.chunk[:0], p...)
	if _, err := io.ReadFull(m.other, m.chunk); err != nil || !bytes.Equal(p, m.chunk) {
		return 0, errors.New("texts differ")
	}
	return len(p), nil
}

func (r Rule) same(a, b int) bool {
	return a == b || r.IgnoreCase && a|0x20 == b|0x20 && 'a' <= a|0x20 && a|0x20 <= 'z'
}

func (r Rule) tokens(want, got *cursor) (result Result) {
	for {
		if r.Mode == Strict {
			for isSpace(want.peek()) && want.peek() == got.peek() {
				want.at++
				got.at++
			}
			if isSpace(want.peek()) || isSpace(got.peek()) {
				return Result{WantAt: want.offset(), GotAt: got.offset()}
			}
		}
		wantBreaks, gotBreaks := want.skipSpace(), got.skipSpace()
		if want.peek() == end && got.peek() == end {
			result.Match = true
			return result
		}
		result.LayoutDiffers = result.LayoutDiffers || wantBreaks != gotBreaks
		mismatch := Result{WantAt: want.offset(), GotAt: got.offset()}
		if r.HasTolerance() {
			if wanted, value := want.number(), got.number(); wanted.text != nil && value.text != nil {
				if !r.close(wanted, value) {
					return mismatch
				}
				want.at += len(wanted.text)
				got.at += len(value.text)
				continue
			}
		}
		for inToken(want.peek()) && r.same(want.peek(), got.peek()) {
			want.at++
			got.at++
		}
		if inToken(want.peek()) || inToken(got.peek()) {
			if want.offset()-mismatch.WantAt > longToken {
				return Result{WantAt: want.offset(), GotAt: got.offset()}
			}
			return mismatch
		}
	}
}

func (r Rule) close(want, got number) bool {
	// The slack keeps a decimal difference of exactly the tolerance inside it.
	allowed := max(r.Absolute, r.Relative*math.Abs(want.value)) * (1 + 1e-9)
	gap, rounding := math.Abs(got.value-want.value), max(math.Abs(want.value), math.Abs(got.value))*0x1p-51
	if math.Abs(gap-allowed) > rounding || bytes.Equal(want.text, got.text) {
		return gap <= allowed
	}
	// A float64 is too coarse to tell, as with 10¹⁸ and 10¹⁸+1.
	exact := func(n number) *big.Float {
		value, _, err := big.ParseFloat(string(n.text), 10, 4*longestNumber, big.ToNearestEven)
		if err != nil {
			return big.NewFloat(n.value)
		}
		return value
	}
	difference := exact(got)
	return difference.Abs(difference.Sub(difference, exact(want))).Cmp(big.NewFloat(allowed)) <= 0
}

func (r Rule) text(want, got *cursor) Result {
	if r.Mode == Trimmed {
		want.skipSpace()
		got.skipSpace()
	}
	for previous := int('\n'); ; {
		for want.peek() != end && r.same(want.peek(), got.peek()) {
			previous = want.peek()
			want.at++
			got.at++
		}
		result := Result{WantAt: want.offset(), GotAt: got.offset()}
		if r.Mode == Exact {
			result.Match = want.peek() == got.peek() ||
				(previous != '\n' || result.GotAt == 0) &&
					(want.isLastNewline() && got.peek() == end || got.isLastNewline() && want.peek() == end)
			return result
		}
		if r.Mode == Lines {
			want.skipBlanks()
			if got.skipBlanks(); want.peek() == '\n' && got.peek() == '\n' {
				continue
			}
		}
		want.skipSpace()
		got.skipSpace()
		result.Match = want.peek() == end && got.peek() == end
		return result
	}
}
