#pragma once
#include <numeric>
#include <vector>

struct DSU {
    std::vector<int> parent;
    explicit DSU(int n) : parent(n) { std::iota(parent.begin(), parent.end(), 0); }

    int find(int v) { return parent[v] == v ? v : parent[v] = find(parent[v]); }

    // join reports whether a and b were apart.
    bool join(int a, int b) {
        a = find(a), b = find(b);
        parent[a] = b;
        return a != b;
    }
};
