package rt

func Widen(z complex64) complex128  { return complex(float64(real(z)), float64(imag(z))) }
func Narrow(z complex128) complex64 { return complex(float32(real(z)), float32(imag(z))) }

func Negative(z complex128) complex128      { return complex(-real(z), -imag(z)) }
func Sum(y, z complex128) complex128        { return complex(real(y)+real(z), imag(y)+imag(z)) }
func Difference(y, z complex128) complex128 { return complex(real(y)-real(z), imag(y)-imag(z)) }

func Product(y, z complex128) complex128 {
	return complex(real(y)*real(z)-imag(y)*imag(z), real(y)*imag(z)+imag(y)*real(z))
}

// Quotient is Smith's method, with the infinities of C99's annex G. Go rounds the same.
func Quotient(y, z complex128) complex128 {
	a, b, c, d := real(y), imag(y), real(z), imag(z)
	var re, im float64
	if ratio := d / c; Abs(c) >= Abs(d) {
		re, im = (a+b*ratio)/(c+ratio*d), (b-a*ratio)/(c+ratio*d)
	} else {
		ratio = c / d
		re, im = (a*ratio+b)/(d+ratio*c), (b*ratio-a)/(d+ratio*c)
	}
	switch infinity := Float64(0x7ff << 52); {
	case re == re || im == im:
	case c == 0 && d == 0 && (a == a || b == b):
		re, im = signed(infinity, c)*a, signed(infinity, c)*b
	case (Abs(a) == infinity || Abs(b) == infinity) && c-c == 0 && d-d == 0:
		a, b = direction(a), direction(b)
		re, im = infinity*(a*c+b*d), infinity*(b*c-a*d)
	case (Abs(c) == infinity || Abs(d) == infinity) && a-a == 0 && b-b == 0:
		c, d = direction(c), direction(d)
		re, im = 0*(a*c+b*d), 0*(b*c-a*d)
	}
	return complex(re, im)
}

func signed(size, like float64) float64 { return Float64(Bits64(size) | Bits64(like)&(1<<63)) }

// direction is ±1 for an infinity, and ±0 for all else.
func direction(x float64) float64 {
	if x == x && x-x != 0 {
		return signed(1, x)
	}
	return signed(0, x)
}
