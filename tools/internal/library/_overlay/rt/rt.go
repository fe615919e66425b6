// Package rt is the bridge to C. A function with no body, such as Sqrt, is the
// run-time function go_sqrt, or is written by the translator for each type.
package rt

func Exit(code int)
func Read(fd int, into []byte) int
func Write(fd int, data []byte, n int) bool
func Buffer(size int) []byte

// Place copies some bytes to a place in others, if they fit.
func Place(into []byte, i int, some []byte) bool

func Open(path string, create bool) int
func Close(fd int)

func Sqrt(x float64) float64
func Floor(x float64) float64
func Ceil(x float64) float64
func Trunc(x float64) float64
func Abs(x float64) float64
func Bits64(x float64) uint64
func Float64(bits uint64) float64
func Bits32(x float32) uint32
func Float32(bits uint32) float32

func LeadingZeros(x uint64) int
func TrailingZeros(x uint64) int
func OnesCount(x uint64) int
func MulHigh(x, y uint64) uint64

// Now is in nanoseconds since 1970.
func Now() int64
func Nap(microseconds int64)

var randomState uint64

// Random is SplitMix64, started from the clock.
func Random() uint64 {
	if randomState == 0 {
		randomState = uint64(Now())
	}
	randomState += 0x9e3779b97f4a7c15
	x := (randomState ^ randomState>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Digits prints x with C's %e or %f, and returns the length that it needs.
func Digits(into []byte, x float64, verb byte, precision int) int

// Parse reads a number that ends in a zero byte, rounding to so many bits.
func Parse(text []byte, bits int) float64

// Frozen views bytes that will not change as a string.
func Frozen(data []byte) string

// Thawed views a string as bytes that will not be changed.
func Thawed(s string) []byte

// Decode returns the rune at the start of s, with its length in the high half.
func Decode(s string) int64

func TypeName(x any) string
func Length(slice any) int
func Swap(slice any, i, j int)

// Hash agrees with ==.
func Hash[K comparable](key K) uint64

// Overlap reports whether two slices share an element.
func Overlap[T any](a, b []T) bool
