"""The grid, and what can be asked of it."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arguments, _core, _sources
from ._arguments import Count, Labels, Levels, Outcome, Rule, count, exact, optional, zeros
from ._core import Grid as _Core
from ._cycle import Cycle
from ._islands import RegionLike, region_text
from ._picture import MOST_SHOWN, Format, Picture

_AVALANCHE = np.dtype(
    [(name, np.int64) for name in ("step", "size", "waves", "row", "column", "triggers")]
)

# A larger grid's `repr` has no levels.
_MOST_PRINTED = 1000


@dataclass(frozen=True)
class Answers:
    """Both parts of the puzzle. `part2` is None unless the grid synchronizes, and `period` is None
    if its outcome is undecided."""

    part1: int
    part2: int | None
    outcome: Outcome
    period: int | None


class Grid:
    """Levels and their rule. A grid never changes, and can be hashed and pickled.

    `source` is text in any form that the command reads, a list of lines, nested lists or a 2-D
    array. For text, `width` cuts a single row into rows, and `labels` says which of a table's first
    row and column are labels. The rule is `threshold=9, neighbors=8, wrap=False`, or that of a
    source that is a grid, unless it is given.
    """

    __slots__ = ("_array", "_core")
    _array: NDArray[np.uint8] | None
    _core: _Core

    def __new__(
        cls,
        source: ArrayLike,
        threshold: int | None = None,
        neighbors: int | None = None,
        wrap: bool | None = None,
        *,
        width: int | None = None,
        labels: Labels | None = None,
    ) -> Grid:
        usual = source._core.rule() if isinstance(source, Grid) else _arguments.CLASSIC
        rule = _arguments.rule_over(usual, threshold, neighbors, wrap)
        if file := _sources.text_file(source):
            return cls._of(_sources.read(file, "", rule, width, labels))
        if width is not None or labels is not None:
            raise ValueError("width and labels apply only to text")
        return cls._of(_core.from_levels(_sources.levels(source), rule))

    @classmethod
    def _of(cls, core: _Core) -> Grid:
        grid = object.__new__(cls)
        grid._core = core
        grid._array = None
        return grid

    @classmethod
    def _from_bytes(cls, levels: bytes, shape: tuple[int, int], rule: Rule) -> Grid:
        """Pickles call this, so its name and its arguments last. They hold no array, since one
        from NumPy 2 does not load under NumPy 1.25 or earlier."""
        return cls._of(_core.from_levels(np.frombuffer(levels, np.uint8).reshape(shape), rule))

    @property
    def shape(self) -> tuple[int, int]:
        """The height and the width."""
        return self._core.shape()

    @property
    def height(self) -> int:
        return self.shape[0]

    @property
    def width(self) -> int:
        return self.shape[1]

    @property
    def threshold(self) -> int:
        """A cell flashes above this level."""
        return self._core.rule()[0]

    @property
    def neighbors(self) -> int:
        """A flash reaches so many cells: 4 or 8."""
        return self._core.rule()[1]

    @property
    def wrap(self) -> bool:
        """Whether opposite edges touch."""
        return self._core.rule()[2]

    def _place(self, row: SupportsIndex, column: SupportsIndex) -> tuple[int, int]:
        height, width = self.shape
        row, column = operator.index(row), operator.index(column)
        if not (-height <= row < height and -width <= column < width):
            raise IndexError(f"row {row}, column {column} is outside the {width}x{height} grid")
        return row % height, column % width

    @overload
    def __getitem__(self, index: tuple[int | np.integer[Any], int | np.integer[Any]]) -> int: ...
    @overload
    def __getitem__(self, index: object) -> Any: ...
    def __getitem__(self, index: Any) -> Any:
        """The level at `[row, column]`. Any other index is as for `np.asarray(grid)`."""
        match index:
            case tuple([int() | np.integer() as row, int() | np.integer() as column]):
                return int(np.asarray(self)[self._place(row, column)])
        return np.asarray(self)[index]

    # Python would otherwise iterate by index, and `9 in grid` would compare 9 with whole rows.
    __iter__ = None

    def with_cell(self, row: int, column: int, level: int) -> Grid:
        """A grid with one level changed. Negative indices count from the end."""
        place = self._place(row, column)
        level = count(f"the level at row {row}, column {column}", level, most=self.threshold)
        return self._of(self._core.with_cell(*place, level))

    def solve(self, steps: Count | None = None, *, max_steps: Count | None = None) -> Answers:
        """The flashes in 100 steps, or in `steps`, and the first step in which all cells flash.

        Part 1 is found as by `total_flashes`, and so may raise `Undecided`.
        """
        it = json.loads(
            self._core.solve(optional("steps", steps), optional("max_steps", max_steps))
        )
        return Answers(int(it["part1"]), exact(it["part2"]), it["outcome"], exact(it["period"]))

    def after(self, steps: Count, *, max_steps: Count | None = None) -> Grid:
        """The grid after some steps. A far one is reached by a jump, or raises `Undecided`."""
        last = count("steps", steps)
        limit = optional("max_steps", max_steps)
        return self._of(self._core.after(last, limit)) if last else self

    def predecessor(self) -> Grid | None:
        """A grid that becomes this one in a step. None means that there is none."""
        core = self._core.predecessor()
        return None if core is None else self._of(core)

    def total_flashes(self, steps: Count, *, max_steps: Count | None = None) -> int:
        """The flashes of the first steps together, found as for `after`."""
        return self._core.total_flashes(count("steps", steps), optional("max_steps", max_steps))

    def steps(self) -> Steps:
        """The flashes of step 1, step 2, and so on without end."""
        return Steps(self)

    def flashes(
        self, steps: Count, *, start: Count | None = None, max_steps: Count | None = None
    ) -> NDArray[np.int64]:
        """The flashes of each step from 1, or from `start`, up to step `steps`. Step 0 has none."""
        first, last = _arguments.span(start, steps, 1)
        counts = zeros((last - first + 1,), np.int64)
        before = self.after(max(first - 1, 0), max_steps=max_steps)
        _core.flashes(before._core, counts if first else counts[1:])
        return counts

    def history(
        self,
        steps: Count,
        every: Count = 1,
        *,
        start: Count | None = None,
        max_steps: Count | None = None,
    ) -> NDArray[np.uint8]:
        """The levels at step 0, or at `start`, and then every so many steps up to step `steps`, as
        (time, height, width)."""
        first, last = _arguments.span(start, steps, 0)
        stride = count("every", every, 1)
        limit = optional("max_steps", max_steps)
        frames = zeros(((last - first) // stride + 1, *self.shape), np.uint8)
        _core.history(self.after(first, max_steps=limit)._core, stride, limit, frames)
        return frames

    def waves(self) -> NDArray[np.int32]:
        """For each cell, the wave of the next step in which it flashes, from 1; or 0 for none."""
        numbers = zeros(self.shape, np.int32)
        _core.waves(self._core, numbers)
        return numbers

    def avalanches(
        self, steps: Count, *, start: Count | None = None, max_steps: Count | None = None
    ) -> NDArray[np.void]:
        """A table of the joined sets of cells that flash in each step from 1, or from `start`, up
        to step `steps`. Its fields are `step`, `size`, `waves`, `row`, `column` and `triggers`.

        All flashes that touch are joined, whether or not one set off the other. `triggers` counts
        those of the first wave, which needed no other.
        """
        first, last = _arguments.span(start, steps, 1, most=np.iinfo(np.int64).max)
        skipped = max(first - 1, 0)
        before = self.after(skipped, max_steps=max_steps)
        table = _core.avalanches(before._core, last - skipped).view(_AVALANCHE)
        table["step"] += skipped
        return table

    def cycle(self, *, max_steps: Count | None = None) -> Cycle:
        """Proves what the grid does for ever, or raises `Undecided`."""
        return Cycle(self, optional("max_steps", max_steps))

    def render(
        self,
        format: Format = "gif",
        *,
        start: Count | None = None,
        steps: Count | None = None,
        every: Count | None = None,
        region: RegionLike | None = None,
        scale: int | None = None,
        digits: bool = False,
        waves: bool = False,
        fps: int | None = None,
        theme: Literal["dark", "light"] | None = None,
        max_steps: Count | None = None,
    ) -> Picture:
        """An animation ("gif"), the grid after `steps` ("png") or a plot of the flashes ("svg").

        The arguments are the flags of `dumbo render`, with `start` for `--from`.
        """
        options = {
            "format": format,
            "start": optional("start", start),
            "steps": optional("steps", steps),
            "every": optional("every", every, 1),
            "region": region_text(region),
            "scale": optional("scale", scale, 1),
            "digits": bool(digits),
            "waves": bool(waves),
            "fps": optional("fps", fps, 1),
            "theme": theme,
            "max_steps": optional("max_steps", max_steps),
        }
        return Picture(format, _core.render(self._core, options))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if self._array is None:
            # Over `bytes`, it cannot be made writable.
            self._array = np.frombuffer(self._core.levels(), np.uint8)
        return self._array.reshape(self.shape).astype(dtype or np.uint8, copy=bool(copy))

    def __eq__(self, other: object) -> bool:
        return self._core == other._core if isinstance(other, Grid) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._core)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._from_bytes, (self._core.levels(), self.shape, self._core.rule())

    def __str__(self) -> str:
        return self._core.text()

    def __repr__(self) -> str:
        names = "threshold", "neighbors", "wrap"
        settings = zip(names, self._core.rule(), _arguments.CLASSIC, strict=True)
        rule = "".join(f", {name}={own}" for name, own, classic in settings if own != classic)
        if self.width * self.height > _MOST_PRINTED:
            return f"<Grid {self.width}x{self.height}{rule}>"
        if min(self.shape) == 1:
            return f"Grid({np.asarray(self).tolist()}{rule})"
        return "Grid('" + str(self).replace("\n", "/") + f"'{rule})"

    def _repr_png_(self) -> bytes | None:
        return _core.portrait(self._core) if max(self.shape) <= MOST_SHOWN else None


class Steps(Iterator[int]):
    """The flashes of each step, from `Grid.steps`. Of threads that share it, one gets each step."""

    def __init__(self, grid: Grid) -> None:
        self._core = _core.Steps(grid._core)

    def __next__(self) -> int:
        return self._core.next()

    @property
    def step(self) -> int:
        """The number of steps taken."""
        return self._core.step()

    @property
    def grid(self) -> Grid:
        """The grid after them."""
        return Grid._of(self._core.grid())


def read(
    path: str | os.PathLike[str],
    *,
    threshold: int = _arguments.THRESHOLD,
    neighbors: int = _arguments.NEIGHBORS,
    wrap: bool = _arguments.WRAP,
    width: int | None = None,
    labels: Labels | None = None,
) -> Grid:
    """Finds the grid in a file, as the command does. The reader's notes are `ReadWarning`s."""
    rule = _arguments.rule(threshold, neighbors, wrap)
    name = os.fspath(path)
    with open(name, "rb") as file:
        return Grid._of(_sources.read(file, f"{name}: ", rule, width, labels))


def generate(
    width: int,
    height: int,
    seed: int | None = None,
    index: Count = 0,
    levels: Levels | None = None,
    *,
    threshold: int = _arguments.THRESHOLD,
    neighbors: int = _arguments.NEIGHBORS,
    wrap: bool = _arguments.WRAP,
) -> Grid:
    """The random grid that `dumbo generate` prints. `levels` is the lowest and the highest."""
    core = _core.generate(
        *_arguments.size(width, height),
        _arguments.seed(seed),
        count("index", index),
        _arguments.levels(levels),
        _arguments.rule(threshold, neighbors, wrap),
    )
    return Grid._of(core)


def puzzle(seed: int | None = None, index: Count = 0) -> Grid:
    """A practice input: 10x10, levels 1 to 8, synchronizing at a step from 200 to 800."""
    return Grid._of(_core.puzzle(_arguments.seed(seed), count("index", index)))
