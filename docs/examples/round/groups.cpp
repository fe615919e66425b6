// Groups: how many connected parts n people and m friendships make.
#include <cstdio>

#include "dsu.hpp"

int main() {
    int n, m, a, b;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    DSU friends(n + 1);
    while (m-- && scanf("%d %d", &a, &b) == 2) {
        n -= friends.join(a, b);
#ifdef LOCAL
        fprintf(stderr, "after %d-%d: %d\n", a, b, n);
#endif
    }
    printf("%d\n", n);
}
