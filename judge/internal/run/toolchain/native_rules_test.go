package toolchain

import "testing"

func TestPowIsFoundOnlyWhereItMayBeInexact(t *testing.T) {
	for code, want := range map[string]int{
		"long long d = pow(a - b, 2) + pow(c, 2);":                           1,
		"typedef long long ll; ll s, t; t += pow(x, k);":                     1,
		"#define int long long\nint f() { int y = pow(x, 3); }":              1,
		"cout << (long long)pow(3, n);":                                      1,
		"long long most = pow(10, 18) + 7;":                                  1,
		"int d = pow(a, 2);":                                                 0,
		"long long mod = pow(10, 9) + 7, bit = pow(2, k);":                   0,
		"long long root = pow(n, 0.5);":                                      0,
		"long long d = sqrt(pow(a, 2));":                                     0,
		"long long n; double d = pow(n, 2);":                                 0,
		"long long pow(long long a, int k) { long long h = pow(a, k - 1); }": 0,
	} {
		if got := widePowers(code); len(got) != want {
			t.Errorf("%s: got %v, want %d", code, got, want)
		}
	}
}

func TestStreamsAreMixedOnlyInOneDirection(t *testing.T) {
	for code, want := range map[string]int{
		"ios::sync_with_stdio(0); cout << 1; printf(f);":                1,
		"ios::sync_with_stdio(false); cin >> n; scanf(f, &m);":          1,
		"ios::sync_with_stdio(false); cin >> n; printf(f, n);":          0,
		"cout << 1; printf(f);":                                         0,
		"#define say(x) printf(x)\nios::sync_with_stdio(0); cout << 1;": 0,
		"ios::sync_with_stdio(0); cout << 1; fprintf(stderr, f);":       0,
	} {
		if got := mixedStreams(code); len(got) != want {
			t.Errorf("%s: got %v, want %d", code, got, want)
		}
	}
}

func TestOnlyALoneLongIsNarrowed(t *testing.T) {
	const kept = `long long a = 1LL; long double b; puts("too long"); // long` + "\n"
	got := narrowLong.Edit(kept + `unsigned long int c = 5UL; long d = LONG_MAX; printf("%3ld %lld", d, std::stol(s));`)
	if want := kept + `unsigned c = 5U; signed d = INT_MAX; printf("%3d %lld", d, (signed)std::stol(s));`; got != want || narrowLong.Concerns(kept) != -1 {
		t.Errorf("got %s", got)
	}
}

func TestOnlyTheLibrarysNamesAreTooNewForGCC7(t *testing.T) {
	for code, want := range map[string]int{
		"cout << reduce(a, a + n);":                       1,
		"int reduce(int); int s = std::reduce(a, a + n);": 1,
		"int main() { inclusive_scan(a, b, c); }":         1,
		"int reduce(int x) { return reduce(x - 1); }":     0,
		"auto reduce = [] {}; reduce();":                  0,
		"struct F { F() { reduce(); } void reduce(); };":  0,
		"x = f.reduce();":                                 0,
	} {
		if got := beyondGCC7(code); len(got) != want {
			t.Errorf("%s: got %v, want %d", code, got, want)
		}
	}
}
