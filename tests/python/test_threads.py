import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import cruor

FOR_EVER = 1e6


@contextmanager
def alarm(handler):
    """Another thread sends a signal, so it can do so only if the GIL is free."""
    before = signal.signal(signal.SIGUSR1, handler)
    timer = threading.Timer(0.15, signal.raise_signal, [signal.SIGUSR1])
    timer.start()
    try:
        yield
    finally:
        timer.join()
        signal.signal(signal.SIGUSR1, before)


@pytest.mark.parametrize(
    "run",
    [
        lambda worlds: worlds[0].advance(FOR_EVER),
        lambda worlds: worlds[0].run(FOR_EVER),
        lambda worlds: cruor.advance_all(worlds, FOR_EVER, threads=2),
    ],
)
def test_ctrl_c_stops_a_run_and_leaves_the_world_whole(dish, run):
    worlds = [cruor.World(dish, threads=1) for _ in range(3)]
    with pytest.raises(KeyboardInterrupt), alarm(signal.default_int_handler):
        run(worlds)
    assert worlds[0].advance(0.01)
    row = worlds[0].ledger()["blood"]
    assert row.initial + row.emitted == row.present + row.suctioned + row.escaped


def test_ctrl_c_reaches_a_batch_whose_first_world_is_done(dish):
    slow = {"solver.time_step": "1 us"}
    worlds = [cruor.World(dish, overrides, threads=1) for overrides in (None, slow)]
    with pytest.raises(KeyboardInterrupt), alarm(signal.default_int_handler):
        cruor.advance_all(worlds, 0.2, threads=2)
    assert worlds[1].time < 0.2


def test_a_handler_that_uses_the_running_world_gets_an_error_and_no_deadlock(dish):
    world = cruor.World(dish, threads=1)
    with pytest.raises(RuntimeError, match="handler"), alarm(lambda *_: world.particles()):
        world.advance(FOR_EVER)


def test_threads_take_turns_at_one_world(dish):
    shared, alone = cruor.World(dish, threads=1), cruor.World(dish, threads=1)

    def use(_):
        shared.advance(1 / 256)
        particles = shared.particles()
        return len(set(particles.id)) == len(particles), shared.surfaces()["blood"].volume > 0

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(use, range(24))) == {(True, True)}
    for _ in range(24):
        alone.advance(1 / 256)
    assert shared.state_hash() == alone.state_hash()


def test_the_interpreter_exits_cleanly_while_a_daemon_thread_steps(python):
    code = """
import threading, cruor
world, started = cruor.World({"spacing": "1 mm"}), threading.Event()
def step():
    while world.advance(0.01):
        started.set()
threading.Thread(target=step, daemon=True).start()
started.wait()
"""
    assert python("-c", code).stderr == ""
