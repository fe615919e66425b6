// The yardstick for problems/tablerecovery: ranks from counts. It trusts its input.
#include <stdio.h>
#include <string.h>

static char input[1 << 16], *at = input, *end = input, output[1 << 16], text[2001][8];
static unsigned short table[1000000];
static int count[2001], length[2001], row[1000], column[1000];

static inline int next(void) {
	if (end - at < 16) {
		size_t kept = end - at;
		memmove(input, at, kept);
		at = input, end = input + kept + fread(input + kept, 1, sizeof input - 1 - kept, stdin), *end = 0;
	}
	while (*at < '0') at++;
	int value = 0;
	while (*at >= '0') value = value * 10 + *at++ - '0';
	return value;
}

int main(void) {
	int n = next(), corner = 0;
	for (int i = 0; i < n * n; i++) count[table[i] = next()]++;
	while (count[table[corner]] != 1) corner++;
	for (int i = 0; i < n; i++) row[i] = count[table[i * n + corner % n]], column[i] = count[table[corner / n * n + i]];
	if (row[0] + column[n > 1 && row[0] + column[0] == n + 1] > n + 1)
		for (int i = 0; i < n; i++) row[i] = n + 1 - row[i], column[i] = n + 1 - column[i];
	for (int sum = 2; sum <= 2 * n; sum++) length[sum] = sprintf(text[sum], "%d ", sum);
	char *out = output;
	for (int r = 0; r < n; r++) {
		for (int c = 0, rank = row[r]; c < n; c++) memcpy(out, text[rank + column[c]], 8), out += length[rank + column[c]];
		out[-1] = '\n';
		if (r == n - 1 || out - output > 60000) fwrite(output, 1, out - output, stdout), out = output;
	}
}
