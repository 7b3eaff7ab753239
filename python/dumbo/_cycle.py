"""A proved cycle."""

from __future__ import annotations

import json
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Outcome, exact, optional, zeros
from ._islands import Catalog, RegionLike, region_text
from ._picture import MOST_SHOWN, Picture

if TYPE_CHECKING:
    from ._grid import Grid


class Cycle:
    """What a grid does for ever, from `Grid.cycle`: after `transient` steps it repeats every
    `period`. `part2` is the step at which it synchronizes, or None."""

    def __init__(self, grid: Grid, max_steps: int | None) -> None:
        self.grid = grid
        self._max_steps = max_steps
        it = json.loads(self._core.json)
        self.transient = int(it["transient"])
        self.period = int(it["period"])
        self.period_factors: dict[int, int] = dict(it["period_factors"])
        self.flashes_per_cycle = int(it["flashes_per_cycle"])
        self.outcome: Outcome = it["outcome"]
        self.part2 = exact(it["part2"])

    @cached_property
    def _core(self) -> _core.Cycle:
        return _core.Cycle(self.grid._core, self._max_steps)

    @cached_property
    def cell_periods(self) -> NDArray[np.int64]:
        """The period of each cell, as (height, width)."""
        periods = zeros(self.grid.shape, np.int64)
        self._core.cell_periods(periods)
        periods.flags.writeable = False
        return periods

    def islands(self) -> Catalog:
        """The joined sets of cells whose periods do not divide the commonest one."""
        return Catalog(self)

    def map(
        self, *, region: RegionLike | None = None, scale: int | None = None, legend: bool = False
    ) -> Picture:
        """Each cell in the color of its period."""
        where = region_text(region)
        side = optional("scale", scale, 1)
        return Picture("png", self._core.map(self.grid._core, where, side, bool(legend)))

    def __eq__(self, other: object) -> bool:
        return self.grid == other.grid if isinstance(other, Cycle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.grid)

    def __getstate__(self) -> dict[str, Any]:
        # A copy has the figures, and proves the cycle again if it is asked for more.
        cached = "_core", "cell_periods"
        return {name: value for name, value in vars(self).items() if name not in cached}

    def __repr__(self) -> str:
        return f"<Cycle transient={self.transient} period={self.period} outcome={self.outcome!r}>"

    def _repr_png_(self) -> bytes | None:
        return self.map(legend=True).data if max(self.grid.shape) <= MOST_SHOWN else None
