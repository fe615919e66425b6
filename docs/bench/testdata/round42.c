// The yardstick for problems/round42: round to the nearest, then repair the
// sums along cheapest paths. It trusts its input.
#include <stdio.h>

enum { FAR = 1 << 24 };
static char text[1 << 14], *at = text;
static int price[84][84], surplus[84], potential[84], distance[84], came_from[84];

static int next(void) {
	int value = 0;
	while (*at < '0') at++;
	while (*at >= '0') value = value * 10 + *at++ - '0';
	return value;
}

int main(void) {
	if (!fread(text, 1, sizeof text - 1, stdin)) return 1;
	int n = next(), clicks = 0;
	for (int r = 0; r < n; r++)
		for (int c = n; c < 2 * n; c++) {
			int down = next() % 42, up = 42 - down, change = down > up ? up : -down;
			price[r][c] = down && down <= up ? up - down : FAR;
			price[c][r] = down > up ? down - up : FAR;
			clicks += change < 0 ? -change : change;
			surplus[r] -= change, surplus[c] += change;
		}
	for (int source = 0; source < 2 * n; source++)
		while (surplus[source] > 0) {
			char settled[84] = {0};
			for (int i = 0; i < 84; i++) distance[i] = FAR;
			int from = source;
			for (distance[source] = 0; surplus[from] >= 0;) {
				int first = from < n ? n : 0, start = distance[from] + potential[from], best = FAR;
				settled[from] = 1;
				for (int to = first; to < first + n; to++) {
					int d = start + price[from][to] - potential[to];
					if (d < distance[to] && price[from][to] != FAR) distance[to] = d, came_from[to] = from;
				}
				for (int i = 0; i < 2 * n; i++)
					if (distance[i] <= best && !settled[i] && (distance[i] < best || surplus[i] < 0)) best = distance[i], from = i;
			}
			for (int i = 0; i < 2 * n; i++)
				if (settled[i]) potential[i] += distance[i] - distance[from];
			surplus[source] -= 42, surplus[from] += 42;
			for (int to = from; to != source; to = came_from[to]) {
				int *cost = &price[came_from[to]][to];
				clicks += *cost, price[to][came_from[to]] = -*cost, *cost = FAR;
			}
		}
	printf("%d\n", clicks);
}
