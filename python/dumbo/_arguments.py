"""Python's values as the plain ones that the core takes, and arrays for it to fill."""

import math
import operator
import secrets
import sys
from typing import Any, Literal, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core

Count = SupportsIndex | float
Levels = tuple[int, int] | range
Labels = Literal["none", "header", "index", "both"]
# In the order of the core's numbers for them.
Outcome = Literal["synchronizes", "never", "undecided"]
Rule = tuple[int, int, bool]

CLASSIC: Rule = _core.classic_rule()
THRESHOLD, NEIGHBORS, WRAP = CLASSIC

T = TypeVar("T", bound=np.generic)


def count(name: str, value: Count, least: int = 0, most: int = 2**64 - 1) -> int:
    """A whole number, which may be written as a float, such as 1e6."""
    if isinstance(value, float | np.floating):
        if not float(value).is_integer():
            raise ValueError(f"{name} must be a whole number, not {value}")
        value = int(value)
    try:
        whole = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}") from None
    if whole < least:
        raise ValueError(f"{name} must be at least {least}, not {whole}")
    if whole > most:
        raise ValueError(f"{name} must be at most {most}")
    return whole


def optional(name: str, value: Count | None, least: int = 0) -> int | None:
    return None if value is None else count(name, value, least)


def rule(threshold: int, neighbors: int, wrap: bool) -> Rule:
    return count("threshold", threshold), count("neighbors", neighbors), bool(wrap)


def rule_over(usual: Rule, threshold: int | None, neighbors: int | None, wrap: bool | None) -> Rule:
    """The usual rule, but for the parts that are given."""
    return rule(
        usual[0] if threshold is None else threshold,
        usual[1] if neighbors is None else neighbors,
        usual[2] if wrap is None else wrap,
    )


def span(start: Count | None, steps: Count, usual: int, most: int = 2**64 - 1) -> tuple[int, int]:
    """The first step and the last."""
    last = count("steps", steps, most=most)
    if start is None:
        return usual, last
    first = count("start", start)
    if first > last:
        raise ValueError(f"start={first} is after steps={last}, which is the last step")
    return first, last


def size(width: int, height: int) -> tuple[int, int]:
    return count("width", width, 1), count("height", height, 1)


def seed(value: int | None) -> int:
    return secrets.randbelow(_core.NEW_SEEDS) if value is None else count("seed", value)


def levels(value: Levels | None) -> tuple[int, int] | None:
    match value:
        case None:
            return None
        case range(step=1):
            low, high = value.start, value.stop - 1
        case (low, high) if not isinstance(value, range):
            pass
        case _:
            raise ValueError(f"levels must be the lowest and the highest, as in (1, 8): {value!r}")
    return count("a level", low, most=9), count("a level", high, most=9)


def zeros(shape: tuple[int, ...], dtype: type[T]) -> NDArray[T]:
    # Past this size NumPy raises a ValueError.
    if math.prod(shape) * np.dtype(dtype).itemsize > sys.maxsize:
        raise MemoryError(f"an array of shape {shape} is too large")
    return np.zeros(shape, dtype)


def exact(number: Any) -> int | None:
    """A number from the core's JSON, where a large one is a string."""
    return None if number is None else int(number)
