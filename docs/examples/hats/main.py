n, k = map(int, input().split())
h = list(map(int, input().split()))
print(sum(h[i] <= h[j] for i in range(k) for j in range(i + 1, k)))
