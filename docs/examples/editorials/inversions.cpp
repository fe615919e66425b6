// Counts the pairs that are out of order while it merge-sorts.
#include <algorithm>
#include <cstdio>
#include <vector>

long long count(std::vector<int>::iterator first, std::vector<int>::iterator last) {
	if (last - first < 2) return 0;
	auto middle = first + (last - first) / 2;
	long long pairs = count(first, middle) + count(middle, last);
	for (auto at = middle; at != last; ++at) pairs += middle - std::upper_bound(first, middle, *at);
	std::inplace_merge(first, middle, last);
	return pairs;
}

int main() {
	int n = 0;
	if (std::scanf("%d", &n) != 1) return 1;
	std::vector<int> a(n);
	for (int &x : a)
		if (std::scanf("%d", &x) != 1) return 1;
	std::printf("%lld\n", count(a.begin(), a.end()));
}
