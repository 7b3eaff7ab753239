"""Islands, censuses, hunts, checks and pictures are the command's."""

import json
import pickle
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dumbo

LARGE = dumbo.generate(120, 80, seed=1)


def test_undecided():
    assert LARGE.solve(max_steps=120) == dumbo.Answers(LARGE.solve().part1, None, "undecided", None)
    assert dumbo.classify([LARGE], max_steps=120).tolist() == [(0, 0, "undecided")]
    with pytest.raises(dumbo.Undecided, match="max_steps"):
        LARGE.cycle(max_steps=120)
    for call in (LARGE.flashes, LARGE.history, LARGE.avalanches):
        with pytest.raises(dumbo.Undecided, match="max_steps"):
            call(1e18, start=1e18, max_steps=120)
    with pytest.raises(dumbo.Undecided, match="max_steps"):
        LARGE.solve(steps=1e18, max_steps=120)
    with pytest.raises(dumbo.Undecided) as raised:
        LARGE.after(1e18, max_steps=120)
    assert type(pickle.loads(pickle.dumps(raised.value))) is dumbo.Undecided


def test_islands(command):
    cycle = LARGE.cycle()
    printed = json.loads(command("islands --json", LARGE))
    islands = pickle.loads(pickle.dumps(cycle.islands()))
    assert len(islands) == printed["islands"] > 10
    kinds = [(kind.name, kind.count, str(kind.region)) for kind in islands.kinds]
    assert kinds == [(kind["name"], kind["count"], kind["region"]) for kind in printed["kinds"]]
    assert np.array_equal(islands.labels > 0, islands.sea_period % cycle.cell_periods != 0)
    for number, island in enumerate(islands, 1):
        assert np.count_nonzero(islands.labels[island.region.slices] == number) == island.cells
        assert np.lcm.reduce(cycle.cell_periods[islands.labels == number]) == island.period


def test_a_census_is_the_classified_grids():
    grids = [dumbo.generate(9, 7, seed=4, index=index) for index in range(1500)]
    table = dumbo.classify(np.array(grids))
    census = dumbo.census(9, 7, seed=4, count=1500)
    assert census.steps == Counter(table.part2[table.outcome == "synchronizes"].tolist())
    assert census.periods == Counter(table.period[table.outcome == "never"].tolist())
    assert (census.synchronized, census.undecided) == (np.count_nonzero(table.part2), 0)
    assert census.latest == grids[table.part2.argmax()]
    assert census.longest.cycle().period == table.period.max()
    assert len(dumbo.classify(np.zeros((0, 3, 3)))) == 0


def test_a_sweep_of_censuses_is_a_table_of_what_the_command_prints(command):
    sweep = {
        "6x4": dumbo.census(6, 4, seed=3, count=300),
        "5x7 --levels 1-8 --wrap": dumbo.census(5, 7, seed=3, count=300, levels=(1, 8), wrap=True),
        "3x3 --threshold 5 --neighbors 4": dumbo.census(
            3, 3, 3, count=300, threshold=5, neighbors=4
        ),
    }
    table = pd.DataFrame(list(sweep.values()))
    assert table.loc[:, "width":"seed"].to_numpy().tolist() == [
        [6, 4, (0, 9), 9, 8, False, 3],
        [5, 7, (1, 8), 9, 8, True, 3],
        [3, 3, (0, 5), 5, 4, False, 3],
    ]
    for flags, row in zip(sweep, table.itertuples(), strict=True):
        low, high = row.interval
        line = f"synchronize {row.synchronized} {row.share:.3%} {low:.3%} to {high:.3%}"
        assert line in " ".join(command(f"census {flags} --seed 3 --count 300").split())


def test_a_list_of_grids_is_classified_under_their_rule():
    grids = [dumbo.generate(10, 10, seed=1, index=index, wrap=True) for index in range(20)]
    answers = [grid.solve().part2 or 0 for grid in grids]
    assert dumbo.classify(grids).part2.tolist() == answers
    assert dumbo.classify(tuple(grids), threshold=9).part2.tolist() == answers
    assert dumbo.classify(np.array(grids), wrap=True).part2.tolist() == answers
    assert dumbo.classify(np.array(grids)).part2.tolist() != answers
    with pytest.raises(ValueError, match=r"grid 0 has another rule .*wrap=True.*wrap=False"):
        dumbo.classify(grids, wrap=False)
    with pytest.raises(ValueError, match="grid 20 has another rule"):
        dumbo.classify([*grids, dumbo.puzzle(1)])
    with pytest.raises(ValueError, match="grid 1 has 80 rows, not 10"):
        dumbo.classify([dumbo.puzzle(1), LARGE])


@pytest.mark.parametrize("first", [0, 1, 7, 10**18])
def test_a_late_start_is_the_commands(example, command, first):
    last = first + 9

    def traced(flags):
        printed = command(f"trace --from {first} --steps {last} --json {flags}", example)
        return [json.loads(line) for line in printed.splitlines()]

    assert example.flashes(last, start=first).tolist() == [it["flashes"] for it in traced("")]
    history = example.history(last, every=4, start=first)
    assert [str(dumbo.Grid(it)).split() for it in history] == [
        it["grid"] for it in traced("--every 4")
    ]
    avalanches = pd.DataFrame(example.avalanches(last, start=first)).to_dict("records")
    assert avalanches == [{**it, "step": int(it["step"])} for it in traced("--avalanches")] != []
    assert f"Part 1: {example.solve(steps=last).part1}\n" in command(f"--steps {last}", example)


def test_a_hunt(command):
    hunt = dumbo.hunt(6, 6, seed=2, tries=3000)
    assert hunt.best.grid.cycle().period == hunt.best.period > hunt.records[0].period
    assert str(hunt.best.grid).split()[0] in command("hunt 6x6 --seed 2 --tries 3000 --json")
    late = dumbo.hunt(6, 6, seed=2, goal="sync", tries=3000).best
    assert late.grid.solve().part2 == late.part2
    assert dumbo.hunt(6, 6, seed=2, tries=10**15, seconds=0.01).tries < 10**15


def test_a_hunt_to_order():
    made = dumbo.hunt(10, 10, seed=1, part1=1656, part2=195, tries=10**6)
    answers = made.best.grid.solve()
    assert (answers.part1, answers.part2, len(made.records)) == (1656, 195, 1)
    assert dumbo.hunt(4, 4, seed=1, part1=5, tries=100).best is None
    with pytest.raises(ValueError, match="either a goal"):
        dumbo.hunt(4, 4, goal="sync", part2=5)


def test_tables_go_into_pandas():
    islands = LARGE.cycle().islands()
    for table, columns in [
        (dumbo.classify([LARGE]), "part2 period outcome"),
        (LARGE.avalanches(5), "step size waves row column triggers"),
        (islands, "name period cells region"),
        (islands.kinds, "name period cells count region"),
        (dumbo.hunt(4, 4, seed=1, tries=500).records, "tries period transient part2 grid"),
    ]:
        frame = pd.DataFrame(table)
        assert (list(frame.columns), len(frame)) == (columns.split(), len(table))


def test_answers_are_checked(example, command):
    report = dumbo.check(example, part1=1550)
    assert (report.correct, bool(report)) == (False, False)
    assert report.mistakes == ["negative-index-wraps"]
    assert str(report).split("\n")[:2] == command("check --part1 1550", example, 1).split("\n")[:2]
    assert report.part1 == {"given": 1550, "verdict": "too-low", "answer": None}
    assert "1656" not in str(report)
    assert "1656" in str(dumbo.check(example, part1=1550, reveal=True))
    assert dumbo.check(example, 1656, 195)
    assert dumbo.check(LARGE, part2="never")
    assert dumbo.check(LARGE, part2="never", max_steps=120).correct is None


@pytest.mark.parametrize("first", [0, 1])
def test_arrays_are_checked(example, first):
    assert dumbo.check(example, trace=example.history(20)[first:])
    wrapped = dumbo.Grid(example, wrap=True).history(20)[first:]
    report = dumbo.check(example, trace=(array.astype(float) for array in wrapped))
    assert (report.correct, report.first_wrong_step) == (False, 2)
    assert report.mistakes
    assert report.counterexample is None


def test_arrays_with_levels_that_no_grid_has_are_checked(example):
    right = example.history(5)[1:].astype(int)
    report = dumbo.check(example, trace=np.where(right == 0, 1, right))
    assert (report.first_wrong_step, report.correct) == (2, False)
    for other in (-1, 300, 5.5, np.nan):
        with pytest.raises(ValueError, match=f"item 1 has {other} at row 0, column 2"):
            dumbo.check(example, trace=np.where(right == 0, other, right))
    assert dumbo.check(example, trace=right[:, :-1]).symptoms == ["size"]
    with pytest.raises(ValueError, match="item 0 has 1"):
        dumbo.check(example, trace=right[0])


def test_pictures(example, command):
    cycle = example.cycle()
    for picture, line in [
        (example.render(steps=9, digits=True), "render -o it.gif --steps 9 --digits"),
        (example.render("png", region=(1, 2, 3, 4)), "render -o it.png --region 1,2,3x4"),
        (example.render("svg", theme="light"), "render -o it.svg --theme light"),
        (cycle.map(legend=True), "cycle --map it.png --legend"),
    ]:
        command(line, example)
        picture.save(f"ours.{picture.format}")
        assert (
            Path(f"ours.{picture.format}").read_bytes() == Path(f"it.{picture.format}").read_bytes()
        )
    with pytest.raises(ValueError, match=r"\.gif"):
        example.render().save("ours.png")
    with pytest.raises(FileNotFoundError, match="nowhere"):
        example.render().save("nowhere/ours.gif")
