// A paragraph of these files defines the go_ and GO_ names that no earlier one has.
// It is copied into a program only if the program uses one of them. A go_ name of
// one letter is a macro's own variable. A comment may mark a paragraph as for one kind of program.

// Windows returns a count as an int, and elsewhere the low half of one is enough.
GO_LIBC int write(int, const void *, size_t);
// go_write sends the first n bytes, and reports whether it could.
static bool go_write(i64 fd, go_bytes data, i64 n) {
	for (i64 sent; n > 0; data.at += sent, n -= sent)
		if ((sent = write(fd, data.at, n)) < 0) return false;
	return true;
}

// An error counts as the end.
GO_LIBC int read(int, void *, size_t);
static i64 go_read(i64 fd, go_bytes into) {
	i64 n = read(fd, into.at, into.len);
	return n > 0 ? n : 0;
}

GO_LIBC int open(const char *, int, ...);
GO_LIBC int creat(const char *, unsigned);
static i64 go_open(go_string path, bool create) { return create ? creat((const char *)path.at, 0666) : open((const char *)path.at, 0); }

GO_LIBC int close(int);
static void go_close(i64 fd) { close((int)fd); }

GO_LIBC __attribute__((noreturn)) void _exit(int);
#define go_exit _exit

typedef struct go_deferred { void (*call)(void *); void *env; struct go_deferred *next; } go_deferred;
static go_deferred *go_pending;

static void go_run_deferred(go_deferred *down_to) {
	while (go_pending != down_to) {
		go_deferred top = *go_pending;
		go_pending = top.next;
		top.call(top.env);
	}
}

__attribute__((noreturn, cold)) static void go_stop(const char *why, i64 n);

#define go_fail(why) go_stop(why, sizeof why - 1)

__attribute__((noreturn)) static void go_panic(go_string why) { go_stop((const char *)why.at, why.len); }

// It is defined after the solution, which needs only to know of it.
#define go_say(text, n) go_write(2, (go_bytes){(u8 *)text, n, n}, n)
static void go_stop(const char *why, i64 n) {
	go_run_deferred(NULL);
	go_say("panic: ", 7), go_say(why, n), go_say("\n", 1);
	go_exit(2);
}

// Nanoseconds since 1970.
#ifdef _WIN32
GO_LIBC void __stdcall GetSystemTimeAsFileTime(i64 *);
static i64 go_now(void) { i64 t; GetSystemTimeAsFileTime(&t); return (t - 116444736000000000) * 100; }
#else
GO_LIBC int clock_gettime(int, void *);
static i64 go_now(void) { long t[2]; clock_gettime(0, t); return t[0] * (i64)1000000000 + t[1]; }
#endif

GO_LIBC int usleep(unsigned);
static void go_nap(i64 microseconds) { usleep((unsigned)microseconds); }

// The program's frames all lie below go_stack_top, as a volatile call is not inlined.
static uintptr_t go_stack_top;
static void go_main(void) {
	void (*volatile start)(void) = go_start;
	go_stack_top = (uintptr_t)__builtin_frame_address(0);
	start();
	go_exit(0);
}
// It runs on a stack of its own, of 1 GB like Go's. Only what it touches is resident.
#if (defined __x86_64__ || defined __aarch64__) && !defined _WIN32 && !defined __SANITIZE_ADDRESS__
GO_LIBC int mprotect(void *, size_t, int);
int main(void) {
	size_t size = 1 << 30;
	void *volatile low;
	while (!(low = __builtin_malloc(size))) size /= 2;
	if (size < 1 << 30) __builtin_free(low), low = __builtin_malloc(size /= 2); // address space is limited, so leave most of it to the heap
	mprotect((void *)(((uintptr_t)low | 65535) + 1), 1 << 18, 0);
	__asm__ volatile(
#ifdef __x86_64__
		"mov %0,%%rsp;call *%1"
#else
		"mov sp,%0\nblr %1"
#endif
		: : "r"(((uintptr_t)low + size) & -64), "r"(go_main) : "memory");
}
#else
int main(void) { go_main(); }
#endif
