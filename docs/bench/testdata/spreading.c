// The yardstick for problems/spreading: a binary search over a sweep of equal
// squares. It trusts its input.
#include <stdint.h>
#include <stdio.h>

typedef int64_t i64;
typedef uint64_t u64;
typedef struct { uint32_t key, other; } house;
static char text[1 << 22], *at = text;
static house by_v[100000], by_u[100000], spare[100000];
static u64 active[1563], summary[25], top;
static i64 height, width, count;

static i64 next(void) {
	i64 value = 0;
	while (*at < '0') at++;
	while (*at >= '0') value = value * 10 + *at++ - '0';
	return value;
}

static void sort(house *from) {
	house *to = spare, *swap;
	for (int shift = 0; shift < 32; shift += 8, swap = from, from = to, to = swap) {
		int start[257] = {0};
		for (int i = 0; i < count; i++) start[(from[i].key >> shift & 255) + 1]++;
		for (int i = 1; i < 256; i++) start[i] += start[i - 1];
		for (int i = 0; i < count; i++) to[start[from[i].key >> shift & 255]++] = from[i];
	}
}

static inline i64 min(i64 a, i64 b) { return a < b ? a : b; }
static inline i64 max(i64 a, i64 b) { return a > b ? a : b; }

static inline i64 ramp(i64 k) {
	i64 rising = min(k = max(k, 0), width);
	return (rising * (rising + 1) >> 1) + (k - rising) * width;
}

static inline i64 wedge(i64 u, i64 v) {
	i64 split = min(max(((u + v) >> 1) + 1, 0), height);
	return ramp(width - u + split - 1) + ramp(width + v - split) - ramp(width + v - height);
}

static inline i64 before(int place) {
	int word = place / 64, group = word / 64;
	u64 found = active[word] & ((1ull << place % 64) - 1), words = summary[group] & ((1ull << word % 64) - 1);
	if (!found) {
		u64 groups = top & ((1ull << group) - 1);
		if (!words && !groups) return -(1ll << 40);
		if (!words) words = summary[group = 63 - __builtin_clzll(groups)];
		found = active[word = group * 64 + 63 - __builtin_clzll(words)];
	}
	return by_v[word * 64 + 63 - __builtin_clzll(found)].key - width;
}

static inline i64 after(int place) {
	int word = place / 64, group = word / 64;
	u64 found = active[word] & -(2ull << place % 64), words = summary[group] & -(2ull << word % 64);
	if (!found) {
		u64 groups = top & -(2ull << group);
		if (!words && !groups) return 1ll << 40;
		if (!words) words = summary[group = __builtin_ctzll(groups)];
		found = active[word = group * 64 + __builtin_ctzll(words)];
	}
	return by_v[word * 64 + __builtin_ctzll(found)].key - width;
}

static inline i64 toggle(int place, i64 u, i64 months) {
	int word = place / 64;
	u64 bit = 1ull << place % 64, word_bit = 1ull << word % 64;
	if (!((active[word] ^= bit) & ~bit) && !((summary[word / 64] ^= word_bit) & ~word_bit)) top ^= 1ull << word / 64;
	i64 v = by_v[place].key - width, low = max(v - months - 1, before(place) + months), high = min(v + months, after(place) - months - 1);
	return low < high ? wedge(u, high) - wedge(u, low) : 0;
}

int main(void) {
	if (!fread(text, 1, sizeof text - 1, stdin)) return 1;
	height = next(), width = next();
	i64 target = next(), low = 0, high = height + width - 2;
	count = next();
	for (int i = 0; i < count; i++) {
		i64 row = next() - 1, column = next() - 1;
		by_v[i] = (house){row - column + width, row + column};
	}
	sort(by_v);
	for (int i = 0; i < count; i++) by_u[i] = (house){by_v[i].other, i};
	sort(by_u);
	while (low < high) {
		i64 months = (low + high) / 2, grey = 0;
		for (int left = 0, entered = 0; left < count; left++) {
			i64 end = by_u[left].key + months + 1;
			for (; entered < count && by_u[entered].key - months < end; entered++) grey += toggle(by_u[entered].other, by_u[entered].key - months, months);
			grey -= toggle(by_u[left].other, end, months);
		}
		if (grey >= target) high = months;
		else low = months + 1;
	}
	printf("%lld\n", (long long)low);
}
