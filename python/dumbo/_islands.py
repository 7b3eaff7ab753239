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


def _fields(entry: dict[str, Any]) -> dict[str, Any]:
    region = Region(*map(int, entry["region"].replace("x", ",").split(",")))
    return {**entry, "period": int(entry["period"]), "region": region}


class Catalog(Sequence[Island]):
    """The islands in reading order, from `Cycle.islands`, and their `kinds`, commonest first.
    `longest` is the kind with the longest period."""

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
        """A picture of the commonest kinds."""
        return Picture("png", self._core.sheet(optional("kinds", kinds, 1)))

    def __len__(self) -> int:
        return len(self._islands)

    @overload
    def __getitem__(self, index: int) -> Island: ...
    @overload
    def __getitem__(self, index: slice) -> list[Island]: ...
    def __getitem__(self, index: int | slice) -> Island | list[Island]:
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
