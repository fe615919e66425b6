// With no collector: only the package's variables are allocated, once.
#define go_alloc(size, kind) __builtin_calloc((size) + 1, 1)

// With no collector: the kind of memory does not matter.
#define go_unzeroed 0

// With a collector: it is defined after the solution. Only the second kind of memory is scanned.
enum { go_flat, go_pointers, go_unzeroed };
static inline void *go_alloc(size_t size, int kind);

// With a collector: it is conservative, and marks and sweeps. A chunk holds one large object, or
// many of one size, with a mark for each. Nothing is swept: a pool hands out the
// runs of slots that the last collection left unmarked.
typedef struct go_chunk { struct go_chunk *next; struct go_pool *pool; u8 *at; size_t size, count, cursor; u8 kind, live, marks[]; } go_chunk;
typedef struct go_pool { u8 *next, *end; go_chunk *chunks; } go_pool;
typedef struct { uintptr_t *at; size_t len, cap; } go_list;
typedef uintptr_t __attribute__((may_alias)) go_word;
enum { go_least_budget = 2 << 20 };
#ifndef GO_EAGER // a test sets it, to collect at every allocation
#define GO_EAGER 0
#endif
static go_pool go_pools[128];
static go_list go_chunks, go_gray;
static go_chunk *go_dead;
static i64 go_budget = go_least_budget; // the bytes to allocate before the next collection
static void go_roots(void);
GO_LIBC void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
static void *go_enough(void *p) {
	if (!p) go_fail("out of memory");
	return p;
}
static void go_push(go_list *list, uintptr_t x) {
	if (list->len == list->cap) list->at = (uintptr_t *)go_enough(__builtin_realloc(list->at, (list->cap += list->cap + 64) * sizeof x));
	list->at[list->len++] = x;
}
static int go_by_address(const void *a, const void *b) { return *(go_word *)a < *(go_word *)b ? -1 : 1; }
// go_mark takes an address anywhere in an object.
static void go_mark(uintptr_t p) {
	uintptr_t *low = go_chunks.at;
	if (!go_chunks.len || p < *low) return;
	for (size_t n = go_chunks.len; n > 1; n -= n / 2) low += low[n / 2] <= p ? n / 2 : 0;
	go_chunk *c = (go_chunk *)*low;
	size_t i = (p - (uintptr_t)c->at) / c->size;
	if (i >= c->count || c->marks[i]) return;
	c->marks[i] = c->live = 1;
	go_budget += c->size;
	p = (uintptr_t)c->at + i * c->size;
	if (c->kind == go_pointers) go_push(&go_gray, p), go_push(&go_gray, p + c->size);
}
// On the stack, the compiler may have kept only the end of an object. In the heap,
// such a pointer belongs to an empty slice, and is never followed.
__attribute__((no_sanitize_address)) static void go_scan(uintptr_t from, uintptr_t to, bool ends) {
	for (; from < to; from += sizeof from) {
		go_mark(*(go_word *)from);
		if (ends) go_mark(*(go_word *)from - 1);
	}
}
static void go_root(const void *at, size_t size) {
	go_budget += size;
	go_scan((uintptr_t)at, (uintptr_t)at + size, false);
}
// go_bury frees dead chunks only as new ones need their room, or the C library would return it to the system each time.
static void go_bury(i64 size) {
	for (go_chunk *c; size > 0 && (c = go_dead); __builtin_free(c)) go_dead = c->next, size -= c->size * c->count;
}
__attribute__((noinline)) static void go_collect(void) {
	uintptr_t bottom = (uintptr_t)&bottom;
	size_t kept = 0;
	go_bury(INT64_MAX);
	go_budget = go_stack_top - bottom;
	__builtin_memset(go_pools, 0, sizeof go_pools);
	if (go_chunks.len) qsort(go_chunks.at, go_chunks.len, sizeof bottom, go_by_address);
	for (size_t i = 0; i < go_chunks.len; i++) {
		go_chunk *c = (go_chunk *)go_chunks.at[i];
		__builtin_memset(c->marks, c->cursor = c->live = 0, c->count);
	}
	go_scan(bottom, go_stack_top, true);
	go_mark((uintptr_t)go_pending);
	go_roots();
	while (go_gray.len) go_gray.len -= 2, go_scan(go_gray.at[go_gray.len], go_gray.at[go_gray.len + 1], false);
	for (size_t i = 0; i < go_chunks.len; i++) {
		go_chunk *c = (go_chunk *)go_chunks.at[i], **list = !c->live ? &go_dead : c->pool ? &c->pool->chunks : NULL;
		if (c->live) go_chunks.at[kept++] = (uintptr_t)c;
		if (list) c->next = *list, *list = c;
	}
	go_chunks.len = kept;
	if (go_budget < go_least_budget) go_budget = go_least_budget;
}
__attribute__((noinline)) static void *go_refill(go_pool *pool, size_t size, int kind) {
	if ((go_budget -= size) < 0 || GO_EAGER) {
		__builtin_unwind_init(); // puts the callers' registers on the stack
		__asm__ volatile("" : : : "memory");
		go_collect();
	}
	for (;;) {
		go_chunk *c = pool ? pool->chunks : NULL;
		if (!c) {
			size_t count = pool ? 32768 / size : 1, head = (sizeof *c + count + 15) & -16, all = head + count * size;
			go_bury(all);
			c = (go_chunk *)go_enough(pool || kind == go_unzeroed ? __builtin_malloc(all) : __builtin_calloc(all, 1));
			__builtin_memset(c, 0, head);
			c->pool = pool, c->at = (u8 *)c + head, c->size = size, c->count = count, c->kind = kind;
			go_push(&go_chunks, (uintptr_t)c);
			if (!pool) return c->at;
			pool->chunks = c;
		}
		size_t first = c->cursor, last;
		while (first < c->count && c->marks[first]) first++;
		for (last = first; last < c->count && !c->marks[last];) last++;
		if (first < (c->cursor = last)) {
			u8 *run = c->at + first * size;
			pool->next = run + size, pool->end = c->at + last * size;
			go_budget -= pool->end - pool->next;
			return __builtin_memset(run, 0, pool->end - run);
		}
		pool->chunks = c->next;
	}
}
// Sizes up to 4 KB are rounded up to one of eight in each doubling.
static inline void *go_alloc(size_t size, int kind) {
	if (!size) return &go_budget;
	if (size > 4096) return go_refill(NULL, size, kind);
	size_t shift = 28 - __builtin_clz(--size | 64), step = size >> shift;
	go_pool *pool = go_pools + (8 * shift + step - 24) * 2 + kind % 2;
	size = (step + 1) << shift;
	return pool->next == pool->end || GO_EAGER ? go_refill(pool, size, kind) : (pool->next += size) - size;
}

// A small global is copied, since taking its address would slow every use of it.
#define GO_ROOT(x) { GO_AUTO go_x = x; go_root(&go_x, sizeof x); }

// A loop may address an array from before its start. This keeps the starts on the stack meanwhile.
#define GO_KEEP(...) const void *volatile go_k[] = {__VA_ARGS__}; __asm__("" : : "m"(go_k))
