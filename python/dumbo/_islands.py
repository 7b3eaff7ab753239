"""The catalog of a cycle's islands."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import count, optional, zeros
from ._picture import Picture

if TYPE_CHECKING:
    from ._cycle import Cycle
    from ._grid import Grid


class Region(NamedTuple):
    """A rectangle of cells. It prints as the command takes it."""

    row: int
    column: int
    width: int
    height: int

    @property
    def slices(self) -> tuple[slice, slice]:
        """The index that cuts it out of an array."""
        return slice(self.row, self.row + self.height), slice(self.column, self.column + self.width)

    def __str__(self) -> str:
        return f"{self.row},{self.column},{self.width}x{self.height}"


RegionLike = tuple[int, int, int, int] | str


def region_text(region: RegionLike | None) -> str | None:
    if region is None or isinstance(region, str):
        return region
    if len(region) != len(Region._fields):
        raise ValueError(f"region must be ({', '.join(Region._fields)})")
    return str(Region(*map(count, Region._fields, region)))


@dataclass(frozen=True)
class Island:
    """One island, with the `name` of its kind and its number of `cells`."""

    name: str
    period: int
    cells: int
    region: Region


@dataclass(frozen=True)
class Kind:
    """The islands that are the same but for a move, a turn, a mirroring or a shift in time. `cells`
    and `region` are those of one."""

    name: str
    period: int
    cells: int
    count: int
    region: Region


@dataclass(frozen=True)
class Extract:
    """A small `grid` in which an `island` lives on, from `Catalog.extract`."""

    grid: Grid
    island: Island

    def gif(self) -> Picture:
        """A period of the island, or as much as the limits allow, with a line around its cells."""
        return Picture("gif", _core.island_gif(self.grid._core, self.island.name))


def _fields(entry: dict[str, Any]) -> dict[str, Any]:
    region = Region(*map(int, entry["region"].replace("x", ",").split(",")))
    return {**entry, "period": int(entry["period"]), "region": region}


class Catalog(Sequence[Island]):
    """The islands in reading order, from `Cycle.islands`, and their `kinds`, commonest first.
    `longest` is the kind with the longest period. `catalog[name]` lists the islands of a kind."""

    def __init__(self, cycle: Cycle) -> None:
        self._cycle = cycle
        it = json.loads(self._core.json())
        self.sea_period: int = it["sea_period"]
        self.kinds = [Kind(**_fields(entry)) for entry in it["kinds"]]
        self.longest = Kind(**_fields(it["longest"])) if it["longest"] else None
        self._islands: list[dict[str, Any]] = it["all"]

    @cached_property
    def _core(self) -> _core.Catalog:
        return self._cycle._core.islands()

    @cached_property
    def labels(self) -> NDArray[np.int32]:
        """For each cell, 1 plus the index of its island, or 0 in the sea."""
        labels = zeros(self._cycle.grid.shape, np.int32)
        self._core.labels(labels)
        labels.flags.writeable = False
        return labels

    def sheet(self, kinds: int | None = None) -> Picture:
        """A picture of one kind from each of up to 36 families, or of the commonest `kinds`."""
        return Picture("png", self._core.sheet(optional("kinds", kinds, 1)))

    def extract(self, kind: str | Kind | Island) -> Extract | None:
        """A small grid in which an island of this kind lives on, or None if none is found."""
        name = kind.name if isinstance(kind, Kind | Island) else kind
        if not self._has(name):
            raise KeyError(name)
        found = self._cycle._core.extract(self._core, name)
        if found is None:
            return None
        grid, listing = found
        return Extract(self._cycle.grid._of(grid), Island(**_fields(json.loads(listing)["island"])))

    def _has(self, name: str) -> bool:
        return any(kind.name == name for kind in self.kinds)

    def __contains__(self, item: object) -> bool:
        if isinstance(item, str):
            return self._has(item)
        return item in self.kinds if isinstance(item, Kind) else super().__contains__(item)

    def __len__(self) -> int:
        return len(self._islands)

    @overload
    def __getitem__(self, index: int) -> Island: ...
    @overload
    def __getitem__(self, index: slice | str) -> list[Island]: ...
    def __getitem__(self, index: int | slice | str) -> Island | list[Island]:
        if isinstance(index, str):
            if not self._has(index):
                raise KeyError(index)
            return [Island(**_fields(entry)) for entry in self._islands if entry["name"] == index]
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        return Island(**_fields(self._islands[index]))

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value for name, value in vars(self).items() if name not in ("_core", "labels")
        }

    def __repr__(self) -> str:
        return f"<Catalog islands={len(self)} kinds={len(self.kinds)} sea_period={self.sea_period}>"

    def _repr_png_(self) -> bytes | None:
        return self.sheet().data if self.kinds else None
