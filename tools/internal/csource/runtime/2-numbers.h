// Signed arithmetic is done unsigned, or through these, so that it wraps round.
#define GO_ADD(x, y) ((void)__builtin_add_overflow(x, y, &(x)))

#define GO_SUB(x, y) ((void)__builtin_sub_overflow(x, y, &(x)))

#define GO_MIN(T, a, b) ({ T go_a = (a), go_b = (b); go_a < go_b ? go_a : go_b; })

#define GO_MAX(T, a, b) ({ T go_a = (a), go_b = (b); go_a > go_b ? go_a : go_b; })

static inline u64 go_divisor(u64 b) {
	if (b == 0) go_fail("runtime error: integer divide by zero");
	return b;
}

static inline i64 go_div(i64 a, i64 b) { return b == -1 ? (i64)-(u64)a : a / (i64)go_divisor(b); }

static inline i64 go_mod(i64 a, i64 b) { return b == -1 ? 0 : a % (i64)go_divisor(b); }

static inline u64 go_count(i64 n) {
	if (n < 0) go_fail("runtime error: negative shift amount");
	return n;
}

static inline u64 go_shl(u64 x, u64 n) { return n < 64 ? x << n : 0; }

static inline u64 go_shr(u64 x, u64 n) { return n < 64 ? x >> n : 0; }

static inline i64 go_sar(i64 x, u64 n) { return x >> (n < 64 ? n : 63); }

// Out of range, these give what Go does on amd64.
static inline i64 go_to_i64(double x) { return x >= -9223372036854775808.0 && x < 9223372036854775808.0 ? (i64)x : INT64_MIN; }

static inline i32 go_to_i32(double x) { return x > -2147483649.0 && x < 2147483648.0 ? (i32)x : INT32_MIN; }

static inline u64 go_to_u64(double x) { return x < 9223372036854775808.0 ? (u64)go_to_i64(x) : (u64)go_to_i64(x - 9223372036854775808.0) | (u64)1 << 63; }

static inline double go_fmin(double a, double b) { return a != a || a < b || (a == b && __builtin_signbit(a)) ? a : b; }

static inline double go_fmax(double a, double b) { return a != a || a > b || (a == b && !__builtin_signbit(a)) ? a : b; }

#define go_sqrt __builtin_sqrt

#define go_floor __builtin_floor

#define go_ceil __builtin_ceil

#define go_trunc __builtin_trunc

#define go_abs __builtin_fabs

#define GO_PUN(From, To, x) ({ From go_a = (x); To go_b; __builtin_memcpy(&go_b, &go_a, sizeof go_b); go_b; })

#define go_bits64(x) GO_PUN(double, u64, x)

#define go_float64(x) GO_PUN(u64, double, x)

#define go_bits32(x) GO_PUN(float, u32, x)

#define go_float32(x) GO_PUN(u32, float, x)

static inline i64 go_leading_zeros(u64 x) { return x ? __builtin_clzll(x) : 64; }

static inline i64 go_trailing_zeros(u64 x) { return x ? __builtin_ctzll(x) : 64; }

static inline i64 go_ones_count(u64 x) {
	x -= x >> 1 & 0x5555555555555555u;
	x = (x & 0x3333333333333333u) + (x >> 2 & 0x3333333333333333u);
	return (i64)(((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
}

static inline u64 go_mul_high(u64 x, u64 y) {
#ifdef __SIZEOF_INT128__
	return (__uint128_t)x * y >> 64;
#else
	u64 middle = (x >> 32) * (u32)y + ((u64)(u32)x * (u32)y >> 32);
	return (x >> 32) * (y >> 32) + (middle >> 32) + (((u32)middle + (u32)x * (y >> 32)) >> 32);
#endif
}

static inline u64 go_mix(u64 hash, u64 x) {
	x = (x ^ hash ^ x >> 32) * 0x9e3779b97f4a7c15u;
	x = (x ^ x >> 29) * 0xd6e8feb86659fd93u;
	return x ^ x >> 32;
}

static i64 go_digits(go_bytes into, double x, u8 verb, i64 precision) {
	return __builtin_snprintf((char *)into.at, (size_t)into.len, verb == 'e' ? "%.*e" : verb == 'E' ? "%.*E" : "%.*f", (int)precision, x);
}

GO_LIBC double strtod(const char *, char **);
GO_LIBC float strtof(const char *, char **);
static double go_parse(go_bytes text, i64 bits) { return bits == 32 ? strtof((char *)text.at, NULL) : strtod((char *)text.at, NULL); }

// go_decimal writes a number at the start of at least 20 bytes.
static go_bytes go_decimal(go_bytes to, i64 n) {
	u64 rest = n < 0 ? -(u64)n : (u64)n;
	to.at[0] = n < 0 ? '-' : '0';
	to.len = n <= 0;
	for (u64 x = rest; x; x /= 10) to.len++;
	for (i64 i = to.len; rest; rest /= 10) to.at[--i] = (u8)('0' + rest % 10);
	return to;
}
