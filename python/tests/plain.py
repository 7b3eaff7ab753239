"""The rule in plain Python, and random grids to hold the package to it."""

from hypothesis import strategies as st


def around(row, column, height, width, neighbors, wrap):
    for down, right in [(d, r) for d in (-1, 0, 1) for r in (-1, 0, 1) if d or r]:
        r, c = row + down, column + right
        if (neighbors == 8 or not (down and right)) and (
            wrap or (0 <= r < height and 0 <= c < width)
        ):
            yield r % height, c % width


def step(rows, threshold=9, neighbors=8, wrap=False):
    """The next levels, and the wave in which each cell flashed, or 0."""
    height, width = len(rows), len(rows[0])
    levels = [[level + 1 for level in row] for row in rows]
    waves = [[0] * width for _ in rows]
    cells = [(r, c) for r in range(height) for c in range(width)]
    number = 0
    while wave := [(r, c) for r, c in cells if levels[r][c] > threshold and not waves[r][c]]:
        number += 1
        for cell in wave:
            waves[cell[0]][cell[1]] = number
            for r, c in around(*cell, height, width, neighbors, wrap):
                levels[r][c] += 1
    return [[0 if level > threshold else level for level in row] for row in levels], waves


def orbit(rows, *rule):
    """Every state up to the first that repeats, and the step at which that one first stood."""
    states = []
    seen = {}
    while (key := str(rows)) not in seen:
        seen[key] = len(states)
        states.append(rows)
        rows = step(rows, *rule)[0]
    return states, seen[key]


@st.composite
def cases(draw, most):
    """Levels, and a rule that they fit."""
    rule = draw(st.integers(1, 9)), draw(st.sampled_from([4, 8])), draw(st.booleans())
    width, height = (draw(st.integers(1, most)) for _ in range(2))
    random = draw(st.randoms(use_true_random=True))
    return [[random.randint(0, rule[0]) for _ in range(width)] for _ in range(height)], rule
