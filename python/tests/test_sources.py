"""Where grids come from, and what is refused."""

import copy
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import plain
import pytest
from hypothesis import given

import dumbo

ROWS = [[1, 2, 3], [4, 5, 9]]
ARRAY = np.array(ROWS)


@pytest.mark.parametrize(
    "source",
    [
        "123\n459\n",
        "123/459",
        "123\r\n459".encode("utf-16"),
        ["123\n", "459\n"],
        [list("123"), list("459")],
        str(ARRAY),
        repr(ROWS),
        ((1, 2, 3), (4, 5, 9)),
        *(ARRAY.astype(code) for code in [*np.typecodes["AllInteger"], *"efdgO", ">i4", ">f8"]),
        np.asfortranarray(ARRAY, np.uint8),
        np.array([[9, 0, 5, 0, 4], [3, 0, 2, 0, 1]], np.uint8)[::-1, ::-2],
        np.ma.masked_array(ARRAY),
        pd.DataFrame(ROWS),
        dumbo.Grid(ROWS),
    ],
)
def test_one_grid_from_any_source(source):
    array = np.asarray(dumbo.Grid(source))
    assert (array.tolist(), array.dtype) == (ROWS, np.uint8)


@pytest.mark.parametrize(
    "level", [-1, -256, 10, 256, 266, 2**64 + 1, 5.5, np.nan, np.inf, None, "x"]
)
def test_a_bad_level_is_named(level):
    with pytest.raises(ValueError, match="row 1, column 2"):
        dumbo.Grid([[1, 2, 3], [4, 5, level]])
    with pytest.raises(ValueError, match=r"grid 1.* row 1, column 2"):
        dumbo.classify([ROWS, [[1, 2, 3], [4, 5, level]]])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: dumbo.Grid([[1, 2], [3]]), ValueError, "row 1 has 1 columns, not 2"),
        (lambda: dumbo.Grid([1, 2]), ValueError, "expected 2 dimensions"),
        (lambda: dumbo.Grid([[]]), ValueError, "at least one row"),
        (lambda: dumbo.Grid(Path("example.txt")), TypeError, "dumbo.read"),
        (lambda: dumbo.Grid(ARRAY + 0j), TypeError, "complex"),
        (lambda: dumbo.Grid(np.ma.masked_equal(ARRAY, 5)), ValueError, "row 1, column 1"),
        (lambda: dumbo.Grid(np.broadcast_to(1, (10**6, 10**6))), ValueError, "cells"),
        (lambda: dumbo.Grid("123\n4x6\n789"), ValueError, "line 2, column 2"),
        (lambda: dumbo.Grid(ROWS, threshold=5), ValueError, "row 1, column 2"),
        (lambda: dumbo.Grid(ROWS, threshold=265), ValueError, "threshold must be from 1 to 9"),
        (lambda: dumbo.Grid(ROWS, neighbors=6), ValueError, "neighbors must be 4 or 8"),
        (lambda: dumbo.Grid(ROWS).with_cell(2, 0, 1), IndexError, "row 2, column 0"),
        (lambda: dumbo.Grid(ROWS).with_cell(1, 0, 266), ValueError, "row 1, column 0"),
        (lambda: dumbo.Grid(ROWS)[0, -4], IndexError, "row 0, column -4 is outside the 3x2 grid"),
        (lambda: 9 in dumbo.Grid(ROWS), TypeError, "Grid"),
        (lambda: dumbo.Grid(ROWS).flashes(5, start=6), ValueError, "start=6 is after steps=5"),
        (lambda: dumbo.Grid(ROWS).history(0, start=1), ValueError, "which is the last step"),
        (lambda: dumbo.Grid(ROWS).avalanches(5, start=-1), ValueError, "start must be at least 0"),
        (lambda: dumbo.Grid(ROWS).avalanches(2**63, start=2**63), ValueError, "at most"),
        (lambda: dumbo.Grid(ROWS).solve(steps=0.5), ValueError, "steps must be a whole number"),
        (lambda: dumbo.Grid(ROWS).after(-1), ValueError, "steps must be at least 0"),
        (lambda: dumbo.Grid(ROWS).after(1.5), ValueError, "whole number"),
        (lambda: dumbo.Grid(ROWS).after(2**64), ValueError, "at most"),
        (lambda: dumbo.Grid(ROWS).history(5, every=0), ValueError, "every must be at least 1"),
        (lambda: dumbo.Grid(ROWS).history(10**15), MemoryError, "allocate"),
        (lambda: dumbo.Grid(ROWS).flashes(2**64 - 1), MemoryError, "too large"),
        (lambda: dumbo.Grid(ROWS).render("jpg"), ValueError, "format must be"),
        (lambda: dumbo.Grid(ROWS).render(region=(0, 0, 9, 9)), ValueError, "region"),
        (lambda: dumbo.Grid(ROWS).render(scale=2**40), ValueError, "scale"),
        (lambda: dumbo.generate(2**40, 2**40), ValueError, "cells"),
        (lambda: dumbo.generate(3, 3, levels=(5, 2)), ValueError, "levels"),
        (lambda: dumbo.census(0, 3, count=1), ValueError, "width must be at least 1"),
        (lambda: dumbo.hunt(3, 3, seconds=np.nan), ValueError, "seconds"),
        (lambda: dumbo.hunt(3, 3, start=ROWS), ValueError, "start from is 3x2, not 3x3"),
        (lambda: dumbo.read("missing.txt"), FileNotFoundError, "missing.txt"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=re.escape(words)):
        call()


def test_notes_are_warnings_at_the_callers_line(example):
    Path("pasted.txt").write_text(f"Here is my input:\n\n{example}\n\nThanks!\n")
    with pytest.warns(dumbo.ReadWarning, match="pasted.txt") as caught:
        assert dumbo.read(Path("pasted.txt")) == example
    assert caught[0].filename == __file__


def test_generated_grids_are_the_commands(command):
    for grid, flags in [
        (dumbo.generate(7, 4, 3), "7x4 --seed 3"),
        (dumbo.generate(7, 4, 3, 5, (2, 6)), "7x4 --seed 3 --index 5 --levels 2-6"),
        (dumbo.generate(7, 4, 3, levels=range(2, 7)), "7x4 --seed 3 --levels 2-6"),
        (dumbo.generate(7, 4, 3, threshold=4), "7x4 --seed 3 --threshold 4"),
        (dumbo.puzzle(3), "--puzzle --seed 3"),
    ]:
        assert command(f"generate {flags}") == f"{grid}\n"
    assert dumbo.generate(10, 10) != dumbo.generate(10, 10)


@given(plain.cases(12))
def test_a_grid_is_a_value(case):
    rows, rule = case
    grid = dumbo.Grid(rows, *rule)
    shown = eval(repr(grid), {"Grid": dumbo.Grid})
    assert len({grid, shown, pickle.loads(pickle.dumps(grid)), copy.deepcopy(grid)}) == 1
    assert (grid.threshold, grid.neighbors, grid.wrap) == rule
    assert dumbo.Grid(grid) == grid == grid.with_cell(np.uint8(0), np.int8(-1), rows[0][-1])
    assert grid != dumbo.Grid(rows, rule[0], 12 - rule[1], rule[2])


def test_a_grid_is_indexed_as_its_array():
    grid = dumbo.Grid(ROWS)
    levels = [grid[0, 1], grid[-1, -1], grid[np.uint8(1), np.int64(0)]]
    assert (levels, set(map(type, levels))) == ([2, 9, 4], {int})
    for index in (1, np.s_[:, 1], np.s_[:1, 1:], [0, 1], ARRAY > 3):
        assert np.array_equal(grid[index], ARRAY[index])


def test_nothing_changes_a_grid():
    source = np.array(ROWS, np.uint8)
    grid = dumbo.Grid(source)
    source[0, 0] = np.array(grid)[0, 0] = 7
    assert np.asarray(grid.with_cell(-1, 0, 8)).tolist() == [[1, 2, 3], [8, 5, 9]]
    with pytest.raises(ValueError, match="read-only"):
        np.asarray(grid)[0, 0] = 7
    with pytest.raises(ValueError, match="read-only"):
        grid[0][0] = 7
    with pytest.raises(AttributeError):
        grid.threshold = 5
    assert np.asarray(grid).tolist() == ROWS
