typedef struct { const char *name; size_t element; } go_type; // element is a slice's element size

// A value of up to three words lies in the interface itself; a larger one is pointed to.
typedef struct { const go_type *type; u64 words[3]; } go_any;

#define GO_BOX(type, T, ...) ({ T go_v = (__VA_ARGS__); go_any go_x = {&type, {0}}; __builtin_memcpy(go_x.words, &go_v, sizeof go_v); go_x; })

#define GO_UNBOX(T, x) ({ T go_v; __builtin_memcpy(&go_v, (x).words, sizeof go_v); go_v; })

static inline void go_assert(bool holds) {
	if (!holds) go_fail("interface conversion: the value has another type");
}

static go_string go_type_name(go_any x) { return (go_string){(const u8 *)x.type->name, (i64)__builtin_strlen(x.type->name)}; }

static i64 go_length(go_any slice) {
	go_assert(slice.type && slice.type->element);
	return GO_UNBOX(go_bytes, slice).len;
}

static inline void go_swap(go_any slice, i64 i, i64 j) {
	size_t size = slice.type->element, done = 0;
	u8 *a = GO_UNBOX(go_bytes, slice).at + i * size, *b = a + (j - i) * (i64)size, spare[8];
	for (; done + 8 <= size; done += 8) go_move(spare, a + done, 8), go_move(a + done, b + done, 8), go_move(b + done, spare, 8);
	for (; done < size; done++) spare[0] = a[done], a[done] = b[done], b[done] = spare[0];
}
