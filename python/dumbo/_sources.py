"""Text and arrays as levels."""

import io
import math
import operator
import warnings
from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _core
from ._arguments import Labels, Rule


class ReadWarning(UserWarning):
    """A note from the reader: where it found the grid, or what it left out."""


def text_file(source: object) -> BinaryIO | None:
    """The source as a file, if it is text or a list of lines."""
    if isinstance(source, list | tuple) and source and all(isinstance(it, str) for it in source):
        source = "\n".join(line.rstrip("\r\n") for line in source)
    if isinstance(source, str):
        source = source.encode(errors="replace")
    return io.BytesIO(source) if isinstance(source, bytes | bytearray) else None


def read(
    file: BinaryIO, prefix: str, rule: Rule, width: int | None, labels: Labels | None
) -> _core.Grid:
    """Reads a grid for a public function, whose caller gets the warnings."""
    width = _arguments.optional("width", width, 1)
    try:
        grid, notes = _core.read(file, rule, width, labels)
    except ValueError as error:
        raise ValueError(f"{prefix}{error}") from None
    for note in notes:
        warnings.warn(prefix + note, ReadWarning, stacklevel=3)
    return grid


def levels(source: Any, axes: Sequence[str] = ("row", "column")) -> NDArray[np.uint8]:
    """A new array in C order. Which bytes are levels is for the core to say."""
    try:
        array = np.asarray(source)
    except ValueError:
        _refuse_if_ragged(source, axes)
        raise
    if array.ndim == 0 or array.dtype.kind not in "biufOUS":
        kind = f"an array of {array.dtype}" if array.ndim else type(source).__name__
        raise TypeError(f"expected levels, not {kind}; dumbo.read opens a file")
    if array.ndim != len(axes):
        raise ValueError(f"expected {len(axes)} dimensions ({', '.join(axes)}), not {array.ndim}")
    _core.check_size(array.shape[-1], array.shape[-2])
    numbers = array if array.dtype.kind in "biuf" else np.vectorize(_number, "d")(array)
    with np.errstate(invalid="ignore"):
        cast: NDArray[np.uint8] = numbers.astype(np.uint8, order="C")
    is_masked = np.ma.is_masked(source)
    if array.dtype != np.uint8 or is_masked:
        changed = source.mask if is_masked else cast != numbers
        if changed.any():
            index = np.unravel_index(changed.argmax(), array.shape)
            value = "a mask" if is_masked else repr(array.item(index))
            raise ValueError(f"the cell at {_place(axes, index)} has {value}, which is no level")
    return cast


def _number(cell: Any) -> float:
    try:
        return float(cell)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _place(axes: Sequence[str], index: Sequence[Any]) -> str:
    return ", ".join(f"{axis} {at}" for axis, at in zip(axes, index, strict=False))


def _refuse_if_ragged(source: Any, axes: Sequence[str]) -> None:
    parts: list[tuple[tuple[int, ...], Any]] = [((), source)]
    for axis in axes:
        # A `Grid` has no length of its own.
        parts = [(at, np.asarray(it) if hasattr(it, "__array__") else it) for at, it in parts]
        lengths = [operator.length_hint(part) for _, part in parts]
        for (index, _), length in zip(parts, lengths, strict=True):
            if length != lengths[0]:
                raise ValueError(
                    f"{_place(axes, index)} has {length} {axis}s, not {lengths[0]}"
                ) from None
        if not lengths or not lengths[0]:
            return
        parts = [((*index, at), it) for index, part in parts for at, it in enumerate(part)]
