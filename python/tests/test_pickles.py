"""Pickles last. Those in `data` are named for the version that wrote them, and its NumPy.

The two of version 1.1 are from commit 8beddfc, under NumPy 1.23 and 2.4.
"""

import dataclasses
import importlib.util
import pickle
from pathlib import Path

import numpy as np
import pytest

import dumbo

GRID = dumbo.Grid("123/450", threshold=5, neighbors=4, wrap=True)

FROM_1_1 = [
    "1.1-numpy1",
    pytest.param(
        "1.1-numpy2",
        marks=pytest.mark.skipif(
            not importlib.util.find_spec("numpy._core"),
            reason="it holds arrays that this NumPy cannot load",
        ),
    ),
]


def stored(name):
    return pickle.loads((Path(__file__).parent / "data" / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", [*FROM_1_1, "1.2-numpy2"])
def test_a_stored_grid_loads(name):
    assert stored(name)["grid"] == GRID


@pytest.mark.parametrize("name", FROM_1_1)
def test_stored_results_load(name):
    old = stored(name)
    assert old["answers"] == GRID.solve()
    cycle = dumbo.generate(20, 15, seed=1).cycle()
    assert (old["cycle"], repr(old["cycle"])) == (cycle, repr(cycle))
    assert np.array_equal(old["cycle"].cell_periods, cycle.cell_periods)
    assert list(old["catalog"]) == list(cycle.islands()) != []
    assert old["kinds"] == old["catalog"].kinds == cycle.islands().kinds
    census = dumbo.census(5, 4, seed=1, count=20, wrap=True)
    assert old["census"] == dataclasses.replace(census, levels=None)
    assert old["hunt"].best.grid.cycle().period == old["hunt"].best.period


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_holds_nothing_of_numpy(protocol):
    cycle = dumbo.generate(20, 15, seed=1).cycle()
    catalog = cycle.islands()
    assert cycle.cell_periods.shape == catalog.labels.shape == np.asarray(cycle.grid).shape
    census = dumbo.census(np.int64(5), 4, seed=1, count=20, wrap=np.True_)
    for value in (GRID, cycle, catalog, census, dumbo.hunt(4, 4, seed=1, tries=50)):
        written = pickle.dumps(value, protocol)
        assert b"numpy" not in written
        assert repr(pickle.loads(written)) == repr(value)
    assert pickle.loads(pickle.dumps(census, protocol)) == census
