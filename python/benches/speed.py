"""The package on one thread, in turns with NumPy and with the Rust library.

`.ci/figures python` builds the package and runs this, which prints a table of docs/performance.md.
"""

import os
import subprocess
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import dumbo

# Seconds, and a sum of the answers.
Timed = tuple[float, int]


def numpy_flashes(start: NDArray[np.uint8], steps: int) -> int:
    """Bytes, no copy of the levels, and a 3x3 sum in two passes."""
    levels = start.astype(np.int8)
    total = 0
    padded = np.zeros((len(start) + 2, len(start[0]) + 2), np.int8)
    wave = padded[1:-1, 1:-1].view(np.bool_)
    for _ in range(steps):
        levels += 1
        while flashes := np.count_nonzero(np.greater(levels, 9, out=wave)):
            total += int(flashes)
            rows = padded[:-2] + padded[1:-1] + padded[2:]
            # A cell that has flashed stays below 0 whatever its neighbors add.
            levels += rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - 64 * padded[1:-1, 1:-1]
        np.maximum(levels, 0, out=levels)
    return total


def timed(work: Callable[[], object]) -> Callable[[], Timed]:
    def run() -> Timed:
        start = time.perf_counter()
        answers = work()
        return time.perf_counter() - start, int(np.asarray(answers).sum())

    return run


def compare(work: str, ours: Callable[[], Timed], other: str, theirs: Callable[[], Timed]) -> None:
    turns = [(ours(), theirs()) for _ in range(5)]
    assert all(one[1] == two[1] for one, two in turns), "the answers differ"
    one, two = (min(seconds for seconds, _ in side) for side in zip(*turns, strict=True))
    print(f"| {work} | {one * 1e3:.1f} ms | {two / one:.3g} times as fast as {other} |")


def main() -> None:
    os.environ["RAYON_NUM_THREADS"] = "1"
    large = np.asarray(dumbo.generate(1024, 1024, seed=1))
    puzzles = [np.asarray(dumbo.puzzle(1, index)) for index in range(50)]
    stack = np.array([dumbo.generate(10, 10, 1, index) for index in range(100_000)])

    print("| From Python | Time | Compared |\n|---|---|---|")
    steps = timed(lambda: dumbo.Grid(large).flashes(200))
    compare("200 steps of 1024x1024", steps, "NumPy", timed(lambda: numpy_flashes(large, 200)))
    compare(
        "100 steps of each of 50 puzzle inputs",
        timed(lambda: [dumbo.Grid(puzzle).flashes(100) for puzzle in puzzles]),
        "NumPy",
        timed(lambda: [numpy_flashes(puzzle, 100) for puzzle in puzzles]),
    )

    line = ["cargo", "run", "--quiet", "--release", "--example", "timed"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as rust:

        def ask(work: str) -> Timed:
            assert rust.stdout
            print(work, file=rust.stdin, flush=True)
            seconds, total = rust.stdout.readline().split()
            return float(seconds), int(total)

        compare("200 steps of 1024x1024", steps, "Rust", lambda: ask("steps"))
        classify = timed(lambda: dumbo.classify(stack).part2)
        compare("`classify` of 100,000 grids of 10x10", classify, "Rust", lambda: ask("classify"))


if __name__ == "__main__":
    main()
