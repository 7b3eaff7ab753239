"""A kind is found by its name, and extracted as the command does it."""

import json
import pickle

import pytest

import dumbo

GRID = dumbo.generate(120, 80, seed=1)


def test_a_name_finds_the_islands_of_its_kind():
    catalog = GRID.cycle().islands()
    for kind in catalog.kinds:
        assert kind.name in catalog
        assert kind in catalog
        assert catalog[kind.name] == [island for island in catalog if island.name == kind.name]
        assert len(catalog[kind.name]) == kind.count
    assert catalog[0] in catalog
    assert "p1-1-0" not in catalog
    for find in [catalog.__getitem__, catalog.extract]:
        with pytest.raises(KeyError, match="p1-1-0"):
            find("p1-1-0")


def test_an_extract_is_the_commands(command, tmp_path):
    catalog = pickle.loads(pickle.dumps(GRID.cycle().islands()))
    kind = catalog.kinds[0]
    extract = pickle.loads(pickle.dumps(catalog.extract(kind)))
    assert extract == catalog.extract(kind.name) == catalog.extract(catalog[kind.name][-1])
    assert extract.island in extract.grid.cycle().islands()[kind.name]
    path = tmp_path / "island.gif"
    printed = command(f"islands --kind {kind.name} --extract --json -o {path}", GRID)
    assert json.loads(printed)["grid"] == str(extract.grid).split()
    assert extract.gif().data == path.read_bytes()


def test_an_extract_keeps_the_rule():
    catalog = dumbo.generate(100, 100, seed=1, wrap=True).cycle().islands()
    grid = catalog.extract(catalog.kinds[0]).grid
    assert grid.wrap
    assert catalog.kinds[0].name in grid.cycle().islands()
