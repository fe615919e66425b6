__attribute__((noreturn)) static void go_nil(void) { go_fail("runtime error: nil pointer dereference"); }

#define GO_PTR(p) ({ GO_AUTO go_p = (p); if (!go_p) go_nil(); go_p; })

#define GO_CALL(f, ...) GO_PTR((f).call)((f).env, __VA_ARGS__)

#define GO_CALL0(f) GO_PTR((f).call)((f).env)

// In these macros, p is 1 if the memory may hold pointers.
#define GO_NEW(p, T) ((T *)go_alloc(sizeof(T), p))

#define GO_HEAP(p, T, ...) ({ T *go_p = GO_NEW(p, T); *go_p = (__VA_ARGS__); go_p; })

// A call that is deferred once needs no memory.
#define GO_DEFER(name, call, env) go_deferred name = {call, env, go_pending}; go_pending = &name

static void go_defer(void (*call)(void *), void *env) {
	go_deferred *top = GO_NEW(1, go_deferred);
	top->call = call, top->env = env, top->next = go_pending;
	go_pending = top;
}

static inline i64 go_index(u64 i, u64 len) {
	if (i >= len) go_fail("index out of range");
	return (i64)i;
}

#define GO_AT(s, i) (s).at[go_index(i, (s).len)]

static inline size_t go_room(i64 len, i64 cap, size_t element) {
	if (len < 0 || len > cap || (u64)cap > ((u64)1 << 47) / element) go_fail("runtime error: makeslice: len out of range");
	return (size_t)cap * element;
}

#define GO_MAKE(p, S, n, m) ({ S go_s; go_s.len = (n), go_s.cap = (m); go_s.at = (__typeof__(go_s.at))go_alloc(go_room(go_s.len, go_s.cap, sizeof *go_s.at), p); go_s; })

static inline void go_move(void *to, const void *from, size_t size) {
	if (size) __builtin_memmove(to, from, size);
}

#define GO_LIST(p, S, T, ...) ({ T go_i[] = {__VA_ARGS__}; S go_l = GO_MAKE(p, S, sizeof go_i / sizeof(T), go_s.len); go_move(go_l.at, go_i, sizeof go_i); go_l; })

// The arguments of a variadic call, which last as long as the call.
#ifdef __cplusplus
#define GO_ARGS(S, T, n, ...) S{go_temporary<T, n>({__VA_ARGS__}), n, n}
template <class T, size_t n> static inline T *go_temporary(T (&&items)[n]) { return items; }
#else
#define GO_ARGS(S, T, n, ...) (S){(T[]){__VA_ARGS__}, n, n}
#endif

static inline void go_bounds(u64 low, u64 high, u64 most, u64 cap) {
	if (low > high || high > most || most > cap) go_fail("runtime error: slice bounds out of range");
}

#define GO_SLICE3(s, low, high, most) ({ GO_AUTO go_s = (s); i64 go_l = (low), go_h = (high), go_m = (most); go_bounds(go_l, go_h, go_m, go_s.cap); if (go_l) go_s.at += go_l; go_s.len = go_h - go_l, go_s.cap = go_m - go_l; go_s; })

#define GO_SLICE(s, low, high) GO_SLICE3(s, low, high, go_s.cap)

#define GO_FROM(s, low) GO_SLICE3(s, low, go_s.len, go_s.cap)

// Capacities follow Go's up to 32 KB. Beyond, they double: pages that are not touched cost nothing.
__attribute__((noinline)) static go_bytes go_grow(const void *old, i64 len, i64 cap, i64 needed, size_t element, int kind) {
	static const u16 classes[] = {8, 16, 24, 32, 48, 64, 80, 96, 112, 128, 144, 160, 176, 192, 208, 224, 240, 256, 288, 320, 352, 384, 416, 448, 480, 512, 576, 640, 704, 768, 896, 1024, 1152, 1280, 1408, 1536, 1792, 2048, 2304, 2688, 3072, 3200, 3456, 4096, 4864, 5376, 6144, 6528, 6784, 6912, 8192, 9472, 9728, 10240, 10880, 12288, 13568, 14336, 16384, 18432, 19072, 20480, 21760, 24576, 27264, 28672, 32768};
	if (needed > 2 * cap) cap = needed;
	else if (cap < 256 || cap * element >= 32768) cap *= 2;
	while (cap < needed) cap += (cap + 768) / 4;
	size_t size = go_room(len, cap, element), i = 0;
	if (size <= 32768) {
		while (classes[i] < size) i++;
		size = classes[i];
	}
	go_bytes grown = {(u8 *)go_alloc(size, kind), len, (i64)(size / element)};
	go_move(grown.at, old, len * element);
	return grown;
}

#define GO_RESERVE(p, s, n) if (__builtin_expect(s.cap - s.len < n, 0)) { go_bytes go_g = go_grow(s.at, s.len, s.cap, s.len + n, sizeof *s.at, p); s.at = (__typeof__(s.at))go_g.at, s.cap = go_g.cap; }

#define GO_APPEND(p, s, x) ({ GO_AUTO go_s = (s); __typeof__(go_s.at[0]) go_x = (x); GO_RESERVE(p, go_s, 1) go_s.at[go_s.len++] = go_x; go_s; })

#define GO_EXTEND(p, s, more) ({ GO_AUTO go_s = (s); GO_AUTO go_t = (more); GO_RESERVE(p, go_s, go_t.len) if (go_t.len) go_move(go_s.at + go_s.len, go_t.at, go_t.len * sizeof *go_s.at); go_s.len += go_t.len; go_s; })

#define GO_COPY(to, from) ({ GO_AUTO go_s = (to); GO_AUTO go_t = (from); i64 go_n = go_s.len < go_t.len ? go_s.len : go_t.len; go_move(go_s.at, go_t.at, go_n * sizeof *go_s.at); go_n; })

#define GO_CLEAR(s) ({ GO_AUTO go_s = (s); if (go_s.len) __builtin_memset(go_s.at, 0, go_s.len * sizeof *go_s.at); })

#define go_overlap(a, b) ((a).len && (b).len && (uintptr_t)(a).at < (uintptr_t)((b).at + (b).len) && (uintptr_t)(b).at < (uintptr_t)((a).at + (a).len))

#define go_buffer(n) ((go_bytes){(u8 *)go_alloc(n, 0), n, n})

#define go_place(to, i, p) (p.len <= to.len - i && (!p.len || __builtin_memcpy(to.at + i, p.at, p.len)))
