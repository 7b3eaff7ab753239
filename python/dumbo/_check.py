"""Why a solution is wrong."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import Count, optional
from ._grid import Grid
from ._report_html import html_of
from ._watcher import answering


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found. It prints as the command does, and is true only if all is right.

    `correct` is None if part 2 is undecided. The fields are as in `dumbo check --json`.
    """

    correct: bool | None
    mistakes: list[str]
    symptoms: list[str]
    kernel: list[list[int]] | None
    first_wrong_step: int | None
    part1: dict[str, int | str | None] | None
    part2: dict[str, int | str | None] | None
    counterexample: dict[str, Any] | None
    _text: str
    _html: str

    def __bool__(self) -> bool:
        # Of a failed assertion, pytest shows a few words of each value, but all that was printed.
        if self.correct is not True and "PYTEST_CURRENT_TEST" in os.environ:
            print(self._text)
        return self.correct is True

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._html


def check(
    grid: ArrayLike | None = None,
    part1: Count | None = None,
    part2: Count | Literal["never"] | None = None,
    trace: str | Iterable[ArrayLike] | None = None,
    *,
    step: Callable[[Any], object] | None = None,
    load: Callable[[str], object] | None = None,
    reveal: bool = False,
    max_steps: Count | None = None,
) -> Report:
    """Judges your answers for a grid, your grids, or your step, without telling the right answers.

    `trace` is what your program printed, or its levels after every step, with or without step 0.

    `step` is a function that takes one step, and needs no `grid`. It is given nested lists, or what
    `load` makes of a grid's text. It changes its argument or returns the next grid, and may return
    the number of flashes too.
    """
    if grid is not None and not isinstance(grid, Grid):
        if callable(grid):
            raise TypeError("a function is given by name: check(step=my_step)")
        grid = Grid(grid)
    has_results = part1 is not None or part2 is not None or trace is not None
    if step is not None:
        if has_results:
            raise ValueError("step is checked by itself, without part1, part2 or trace")
        if not callable(step):
            raise TypeError(f"step must be a function, not {type(step).__name__}")
        core = None if grid is None else grid._core
        return _report(*_core.check_step(core, answering(step, load), bool(reveal)))
    if load is not None:
        raise ValueError("load makes the argument of step; give step too")
    if not has_results:
        raise ValueError("there is nothing to check; give part1, part2, trace or step")
    if grid is None:
        raise ValueError("give the grid that your results are for")
    sync = None if part2 == "never" else optional("part2", part2)
    given = optional("part1", part1), sync, part2 == "never"
    output = None if trace is None else _printed(grid, trace).encode(errors="replace")
    limit = optional("max_steps", max_steps)
    return _report(*_core.check(grid._core, given, output, bool(reveal), limit))


def _report(fields: str, text: str, blocks: str) -> Report:
    it = json.loads(fields)
    found = {key: value for key, value in it.items() if key in Report.__dataclass_fields__}
    return Report(**found, _text=text.rstrip("\n"), _html=html_of(json.loads(blocks)))


def _printed(grid: Grid, trace: str | Iterable[ArrayLike]) -> str:
    """Arrays as a program might print them: a line each, which names the step."""
    if isinstance(trace, str):
        return trace
    # A wrong program may have levels above 9. Each array is copied before it changes.
    arrays = [np.array(array) for array in trace]
    for index, array in enumerate(arrays):
        if array.ndim != 2:
            raise ValueError(f"trace: a grid has 2 dimensions, but item {index} has {array.ndim}")
        for row, column in np.argwhere(~np.isin(array, range(100))):
            value = array.item(row, column)
            place = f"row {row}, column {column}"
            raise ValueError(f"trace: item {index} has {value!r} at {place}, which is no level")
    first = 0 if arrays and np.array_equal(arrays[0], grid) else 1
    return "".join(f"Step {step}: {it.tolist()}\n" for step, it in enumerate(arrays, first))
