"""Every answer, against the plain step."""

import itertools
import math

import numpy as np
import plain
import pytest
from hypothesis import given

import dumbo


@given(plain.cases(20))
def test_steps(case):
    rows, rule = case
    grid = dumbo.Grid(rows, *rule)
    history = grid.history(12)
    flashes = grid.flashes(12)
    steps = grid.steps()
    avalanches = grid.avalanches(12)
    assert history[0].tolist() == rows
    for number in range(1, 13):
        before = steps.grid
        rows, waves = plain.step(rows, *rule)
        assert before.waves().tolist() == waves
        assert next(steps) == flashes[number - 1] == np.count_nonzero(waves)
        assert history[number].tolist() == rows
        assert (steps.step, steps.grid) == (number, dumbo.Grid(rows, *rule))
        assert grid.after(number) == steps.grid
        found = avalanches[avalanches["step"] == number]
        assert found["size"].sum() == np.count_nonzero(waves)
        assert found["waves"].max(initial=0) == np.max(waves)
        assert found["triggers"].sum() == np.count_nonzero(np.equal(waves, 1))
        assert plain.step(np.asarray(steps.grid.predecessor()).tolist(), *rule)[0] == rows
    assert np.array_equal(grid.history(11, every=4), history[:12:4])
    assert grid.total_flashes(12) == grid.solve(steps=12).part1 == flashes.sum()
    assert np.array_equal(grid.flashes(12, start=5), flashes[4:])
    assert np.array_equal(grid.history(12, every=3, start=5), history[5::3])
    assert np.array_equal(grid.avalanches(12, start=5), avalanches[avalanches["step"] >= 5])
    assert len(grid.flashes(0)) == len(grid.avalanches(0)) == 0


@pytest.mark.parametrize("rule", [(3, 8, False), (4, 4, True)])
def test_a_grid_has_a_predecessor_exactly_if_one_steps_to_it(rule):
    every = [[[a, b], [c, d]] for a, b, c, d in itertools.product(range(rule[0] + 1), repeat=4)]
    reached = [plain.step(rows, *rule)[0] for rows in every]
    for rows in every:
        grid = dumbo.Grid(rows, *rule)
        before = grid.predecessor()
        assert (before and before.after(1)) == (grid if rows in reached else None)


@given(plain.cases(6))
def test_cycles(case):
    rows, rule = case
    states, transient = plain.orbit(rows, *rule)
    loop = np.array(states[transient:])
    period = len(states) - transient

    def state(step):
        return states[step if step < transient else transient + (step - transient) % period]

    part2 = next((step for step in range(1, len(states) + 1) if not np.any(state(step))), None)
    outcome = "never" if part2 is None else "synchronizes"
    part1 = sum(row.count(0) for step in range(1, 101) for row in state(step))
    grid = dumbo.Grid(rows, *rule)
    assert grid.solve() == dumbo.Answers(part1, part2, outcome, period)
    assert np.asarray(grid.after(10**18)).tolist() == state(10**18)

    cycle = grid.cycle()
    assert (cycle.transient, cycle.period, cycle.part2) == (transient, period, part2)
    assert cycle.flashes_per_cycle == np.count_nonzero(loop == 0)
    assert math.prod(prime**power for prime, power in cycle.period_factors.items()) == period
    repeats = [(np.roll(loop, shift, 0) == loop).all(0) for shift in range(1, period + 1)]
    assert np.array_equal(cycle.cell_periods, np.argmax(repeats, 0) + 1)

    threshold, neighbors, wrap = rule
    table = dumbo.classify([rows], threshold=threshold, neighbors=neighbors, wrap=wrap)
    assert table.tolist() == [(part2 or 0, period, outcome)]
