"""The Dumbo Octopus automaton: fast steps, proved cycles and pictures, for NumPy.

>>> import dumbo
>>> dumbo.Grid("11111/19991/19191/19991/11111").solve()
Answers(part1=259, part2=6, outcome='synchronizes', period=10)
"""

from ._arguments import Outcome
from ._check import Report, check
from ._core import VERSION as _VERSION
from ._core import Undecided
from ._cycle import Cycle
from ._explore import Census, Hunt, Record, census, classify, hunt
from ._grid import Answers, Grid, Steps, generate, puzzle, read
from ._islands import Catalog, Extract, Island, Kind, Region
from ._picture import Picture
from ._sources import ReadWarning

__version__ = _VERSION

__all__ = [
    "Answers",
    "Catalog",
    "Census",
    "Cycle",
    "Extract",
    "Grid",
    "Hunt",
    "Island",
    "Kind",
    "Outcome",
    "Picture",
    "ReadWarning",
    "Record",
    "Region",
    "Report",
    "Steps",
    "Undecided",
    "census",
    "check",
    "classify",
    "generate",
    "hunt",
    "puzzle",
    "read",
]

# Pickles then hold these names, which last, and not those of the private modules.
for _name in set(__all__) - {"Outcome"}:
    globals()[_name].__module__ = __name__
