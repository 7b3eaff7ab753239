import sys

rows = sys.stdin.read().split()
grid = {(r, c): int(n) for r, row in enumerate(rows) for c, n in enumerate(row)}
flashes = 0
for _ in range(100):
    for p in grid:
        grid[p] += 1
    while ready := [p for p in grid if grid[p] > 9]:
        r, c = p = ready[-1]
        grid[p] = 0
        flashes += 1
        for q in [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]:
            if q != p and q in grid:
                grid[q] += 1
print(flashes)
