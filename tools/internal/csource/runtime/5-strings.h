#define GO_STR(s) ((go_string){(const u8 *)s, sizeof s - 1})

static inline go_string go_substring(go_string s, i64 low, i64 high) {
	go_bounds(low, high, s.len, s.len);
	if (low) s.at += low;
	s.len = high - low;
	return s;
}

static inline go_string go_suffix(go_string s, i64 low) { return go_substring(s, low, s.len); }

static inline i64 go_compare(go_string a, go_string b) {
	i64 n = a.len < b.len ? a.len : b.len, order = n ? __builtin_memcmp(a.at, b.at, (size_t)n) : 0;
	return order ? order : a.len - b.len;
}

static inline bool go_same(go_string a, go_string b) { return a.len == b.len && go_compare(a, b) == 0; }

static inline go_string go_smin(go_string a, go_string b) { return go_compare(a, b) <= 0 ? a : b; }

static inline go_string go_smax(go_string a, go_string b) { return go_compare(a, b) >= 0 ? a : b; }

static go_string go_join(go_string a, go_string b) {
	if (!a.len || !b.len) return a.len ? a : b;
	u8 *joined = (u8 *)go_alloc(a.len + b.len, go_unzeroed);
	go_move(joined, a.at, a.len);
	go_move(joined + a.len, b.at, b.len);
	return (go_string){joined, a.len + b.len};
}

static inline go_string go_frozen(go_bytes b) { return (go_string){b.at, b.len}; }

static inline go_bytes go_thawed(go_string s) { return (go_bytes){(u8 *)s.at, s.len, s.len}; }

static go_bytes go_bytes_of(go_string s) {
	go_bytes b = GO_MAKE(go_unzeroed, go_bytes, s.len, s.len);
	go_move(b.at, s.at, s.len);
	return b;
}

static inline go_string go_string_of(go_bytes b) { return go_frozen(go_bytes_of(go_frozen(b))); }

// The rune at the start of s, with its length in the high half.
static inline i64 go_decode(go_string s) {
	if (!s.len) return 0xfffd;
	if (s.at[0] < 0x80) return (i64)1 << 32 | s.at[0];
	i64 invalid = (i64)1 << 32 | 0xfffd, n = s.at[0] < 0xe0 ? 2 : s.at[0] < 0xf0 ? 3 : 4, r = s.at[0] & 0x7f >> n;
	if (s.at[0] < 0xc2 || s.at[0] > 0xf4 || s.len < n) return invalid;
	for (i64 i = 1; i < n; i++) {
		if (s.at[i] >> 6 != 2) return invalid;
		r = r << 6 | (s.at[i] & 63);
	}
	return (n == 3 && (r < 0x800 || r >> 11 == 0x1b)) || (n == 4 && (r < 0x10000 || r > 0x10ffff)) ? invalid : n << 32 | r;
}

static u64 go_hash_string(go_string s) {
	u64 hash = 0;
	for (i64 i = 0; i < s.len; i++) hash = (hash ^ s.at[i]) * 0x100000001b3u + (hash >> 40);
	return go_mix(hash, s.len);
}
