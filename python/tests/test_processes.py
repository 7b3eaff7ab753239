"""Signals, threads, forks and memory. Work that is interrupted would far outlast the time limit."""

import signal
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

import dumbo

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no fork and no SIGINT")


def python(source):
    source = "import dumbo, numpy as np\n" + textwrap.dedent(source)
    done = subprocess.run(
        [sys.executable, "-c", source], capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "call",
    [
        "slow.solve()",
        "slow.cycle()",
        "slow.after(10**18)",
        "slow.flashes(10**8)",
        "slow.flashes(10**18, start=10**18)",
        "slow.history(10**6, every=10**5)",
        "slow.avalanches(10**8)",
        "slow.render(start=10**9, scale=1)",
        "dumbo.check(slow, part2=5)",
        "dumbo.classify([slow] * 8)",
        "dumbo.census(10, 10, count=10**12)",
        "dumbo.hunt(10, 10, seconds=1e6)",
    ],
)
def test_another_thread_runs_and_interrupts(call):
    printed = python(f"""
        import signal, sys, threading
        import dumbo._progress
        signal.signal(signal.SIGINT, signal.default_int_handler)
        slow = dumbo.generate(3000, 3000, seed=1, levels=(1, 8))
        at_work = threading.Event()
        dumbo._progress.StatusLine.show = lambda *_: at_work.set()
        def interrupt():
            at_work.wait()
            signal.raise_signal(signal.SIGINT)
        # The other thread then runs only if the call lets go of the GIL.
        sys.setswitchinterval(1000)
        threading.Thread(target=interrupt, daemon=True).start()
        try:
            {call}
        except KeyboardInterrupt:
            print(dumbo.Grid("99/99").solve().part2)
    """)
    assert printed == "1\n"


@pytest.mark.parametrize(
    "call",
    [
        "dumbo.Grid([[1, 2]])",
        "dumbo.Grid('12/34')",
        "dumbo.classify([grid, grid])",
        "grid.flashes(2)",
        "grid.history(2)",
        "grid.waves()",
        "grid.avalanches(9)",
        "grid.cycle().cell_periods",
        "grid.render(steps=2)",
        "dumbo.check(grid, part1=1)",
        "dumbo.census(3, 3, seed=1, count=2)",
        "dumbo.hunt(3, 3, seed=1, tries=2)",
    ],
)
def test_an_interrupt_anywhere_in_a_first_call_is_raised_as_itself(call):
    """A signal's handler can run whenever a Python function starts, also one that Rust calls."""
    printed = python(f"""
        import inspect, itertools, sys
        import numpy.ma  # NumPy would import it within the call, with thousands of functions.
        grid = dumbo.generate(3, 3, seed=1)
        def interrupt(frame, *_):
            # Python itself drops what is raised while it closes a generator.
            if not frame.f_code.co_flags & inspect.CO_GENERATOR and next(started) == moment:
                raise KeyboardInterrupt
        for moment in itertools.count():
            started = itertools.count()
            try:
                sys.settrace(interrupt)
                {call}
                break
            except KeyboardInterrupt:
                pass
        sys.settrace(None)
        print(moment, next(started))
    """)
    interrupts, functions = map(int, printed.split())
    assert interrupts >= functions > 0


@pytest.mark.parametrize("side", [10, 300])
def test_threads_that_share_steps_get_each_step_once(side):
    grid = dumbo.generate(side, side, seed=1)
    steps = grid.steps()
    grids = {dumbo.Grid(levels) for levels in grid.history(200)}

    def take(_):
        flashes = next(steps)
        assert steps.step > 0
        assert steps.grid in grids
        return flashes

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(take, range(200))) == sorted(grid.flashes(200))
    assert (steps.step, steps.grid) == (200, grid.after(200))


def test_a_fork_after_the_threads_have_started():
    printed = python("""
        import multiprocessing
        def work(grid):
            return grid.after(20), dumbo.census(10, 10, seed=1, count=2000)
        grid = dumbo.generate(2000, 2000, seed=1)
        here = work(grid)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(work, [grid] * 3) == [here] * 3)
    """)
    assert printed == "True\n"


def test_the_command_ends_at_an_interrupt(script):
    def default():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    line = [script, "trace", "example.txt", "--steps", "1e18"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, preexec_fn=default) as process:
        assert process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(
    "call",
    ["dumbo.generate(16384, 16384)", "grid.cycle()", "grid.waves()", "grid.avalanches(3)"],
)
def test_a_lack_of_memory_is_an_exception(call):
    printed = python(f"""
        import resource
        grid = dumbo.generate(4096, 4096, seed=1)
        grid.flashes(1)
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (80 << 20),) * 2)
        try:
            {call}
        except MemoryError:
            print("refused")
    """)
    assert printed == "refused\n"
