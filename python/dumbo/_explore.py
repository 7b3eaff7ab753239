"""Many grids: a stack of them, a census, or a hunt."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, cast, get_args

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments, _core, _sources
from ._arguments import Count, Levels, Outcome, Rule, exact, optional, zeros
from ._grid import Grid, generate

# Made once, since NumPy 1 drops a Ctrl-C that comes while it makes the type of a record.
_ROW, _LARGE_ROW = (
    np.dtype((np.record, [("part2", np.int64), ("period", period), ("outcome", "U12")]))
    for period in (np.uint64, object)
)


def classify(
    stack: ArrayLike,
    *,
    threshold: int | None = None,
    neighbors: int | None = None,
    wrap: bool | None = None,
    max_steps: Count | None = None,
) -> np.recarray[Any, Any]:
    """Part 2 for each grid of a list, or of an (n, height, width) array, on all cores.

    `Grid`s in a list bring their rule. An array has none, even if it was made of grids, and so
    follows `threshold=9, neighbors=8, wrap=False` unless another rule is given.

    The table has a row for each, with `part2` (0 for never, and for undecided), `period` (0 if
    undecided; uint64, or objects if one is too large for that) and `outcome`.
    """
    rule = _shared_rule(stack, threshold, neighbors, wrap)
    levels = _sources.levels(stack, ("grid", "row", "column"))
    found = zeros((len(levels), 3), np.uint64)
    large = _core.classify(levels, rule, optional("max_steps", max_steps), found)
    kinds, steps, periods = found.T
    row = _LARGE_ROW if large else _ROW
    blanks = np.array([(0, 0, name) for name in get_args(Outcome)], row)
    # Before NumPy 2.1, `take` refuses uint64.
    table = blanks.take(kinds.astype(np.intp))
    table["part2"] = steps
    table["period"] = periods
    for index, digits in large:
        table["period"][index] = int(digits)
    return cast("np.recarray[Any, Any]", table.view(np.recarray))


def _shared_rule(
    stack: ArrayLike, threshold: int | None, neighbors: int | None, wrap: bool | None
) -> Rule:
    items = enumerate(stack) if isinstance(stack, Sequence) else ()
    rules = {index: it._core.rule() for index, it in items if isinstance(it, Grid)}
    usual = next(iter(rules.values()), _arguments.CLASSIC)
    rule = _arguments.rule_over(usual, threshold, neighbors, wrap)
    for index, own in rules.items():
        if own != rule:
            spelled = "threshold={}, neighbors={}, wrap={}".format
            raise ValueError(
                f"grid {index} has another rule ({spelled(*own)}) than this call "
                f"({spelled(*rule)}); give the grids of one rule at a time"
            )
    return rule


@dataclass(frozen=True)
class Census:
    """What the grids of a seed come to. A list of censuses makes a `pandas.DataFrame`.

    `share` is the fraction that synchronize, and `interval` its 95% Wilson interval. `steps` has
    how many synchronize at each step, and `periods` how many of the others have each period.
    `latest` and `longest` are the grids with those records.
    """

    width: int = field(kw_only=True)
    height: int = field(kw_only=True)
    levels: tuple[int, int] = field(kw_only=True)
    threshold: int = field(kw_only=True)
    neighbors: int = field(kw_only=True)
    wrap: bool = field(kw_only=True)
    seed: int
    grids: int
    synchronized: int
    never: int
    undecided: int
    share: float = field(kw_only=True)
    interval: tuple[float, float] = field(kw_only=True)
    steps: dict[int, int] = field(repr=False)
    periods: dict[int, int] = field(repr=False)
    latest: Grid | None = field(repr=False)
    longest: Grid | None = field(repr=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle from version 1.1 has only the seed, the counts and the records. What those do
        # not tell is None.
        record = state["latest"] or state["longest"]
        settings = "width", "height", "threshold", "neighbors", "wrap"
        share, interval = _core.share(state["synchronized"], state["grids"])
        vars(self).update({name: getattr(record, name, None) for name in settings})
        vars(self).update(levels=None, share=share, interval=interval)
        vars(self).update(state)


def census(
    width: int,
    height: int,
    seed: int | None = None,
    *,
    count: Count,
    levels: Levels | None = None,
    threshold: int = _arguments.THRESHOLD,
    neighbors: int = _arguments.NEIGHBORS,
    wrap: bool = _arguments.WRAP,
    max_steps: Count | None = None,
) -> Census:
    """Classifies the grids 0 to `count - 1` of `generate`, on all cores."""
    size = _arguments.size(width, height)
    seed = _arguments.seed(seed)
    rule = _arguments.rule(threshold, neighbors, wrap)
    grids = _arguments.count("count", count, 1)
    limit = optional("max_steps", max_steps)
    it = json.loads(_core.census(size, seed, grids, _arguments.levels(levels), rule, limit))

    def counts(key: str) -> dict[int, int]:
        return {int(value): int(grids) for value, grids in it[key].items()}

    def grid(key: str) -> Grid | None:
        if not it[key]:
            return None
        index = int(it[key]["index"])
        return generate(
            *size, seed, index, levels, threshold=threshold, neighbors=neighbors, wrap=wrap
        )

    settings = it["settings"]
    synchronized = int(it["synchronized"])
    share, interval = _core.share(synchronized, grids)
    return Census(
        width=settings["width"],
        height=settings["height"],
        levels=tuple(settings["levels"]),
        threshold=settings["threshold"],
        neighbors=settings["neighbors"],
        wrap=settings["wrap"],
        seed=seed,
        grids=grids,
        synchronized=synchronized,
        never=int(it["never"]),
        undecided=int(it["undecided"]),
        share=share,
        interval=interval,
        steps=counts("steps"),
        periods=counts("periods"),
        latest=grid("latest"),
        longest=grid("longest"),
    )


@dataclass(frozen=True)
class Record:
    """A grid that was the best of a hunt after so many `tries`, with its proved cycle."""

    tries: int
    period: int
    transient: int
    part2: int | None
    grid: Grid


@dataclass(frozen=True)
class Hunt:
    """Each new best of a hunt, in order. `best` is the last, if any grid met the goal."""

    seed: int
    tries: int
    best: Record | None
    records: list[Record] = field(repr=False)


def hunt(
    width: int,
    height: int,
    seed: int | None = None,
    *,
    goal: Literal["period", "sync"] = "period",
    part1: Count | None = None,
    part2: Count | None = None,
    tries: Count | None = None,
    seconds: float | None = None,
    start: Grid | None = None,
    threshold: int = _arguments.THRESHOLD,
    neighbors: int = _arguments.NEIGHBORS,
    wrap: bool = _arguments.WRAP,
) -> Hunt:
    """Breeds grids for the longest period, or the latest synchronization, on all cores.

    With `part1`, `part2` or both, it looks instead for a grid with exactly those answers, and stops
    at the first. Otherwise it stops after `tries` or `seconds`, and with neither after 10 seconds.
    With `tries` alone, the result is always the same.
    """
    seed = _arguments.seed(seed)
    rule = _arguments.rule(threshold, neighbors, wrap)
    if goal != "period" and (part1, part2) != (None, None):
        raise ValueError("give either a goal, or part1 and part2")
    wanted = goal, optional("part1", part1, 0), optional("part2", part2, 1)
    if seconds is not None and not seconds > 0:
        raise ValueError(f"seconds must be above 0, not {seconds}")
    if start is not None and not isinstance(start, Grid):
        start = Grid(start, *rule)
    limits = optional("tries", tries, 1), seconds
    first = start._core if start else None
    made, found = _core.hunt(_arguments.size(width, height), seed, wanted, first, rule, limits)
    records = [
        Record(
            int(it["tries"]),
            int(it["period"]),
            int(it["transient"]),
            exact(it["part2"]),
            Grid([list(map(int, row)) for row in it["grid"]], *rule),
        )
        for it in map(json.loads, found)
    ]
    return Hunt(seed, made, records[-1] if records else None, records)
