"""Set the particle-steps a second of 64 worlds of 500 particles beside those of one of 32,000.

usage: PYTHONPATH=build/release/python build/venv/bin/python bench/many_worlds.py [--threads N]

On a busy machine, give --threads 1 and read the figures in CPU time.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

import cruor
from cruor.envs import SuctionVectorEnv

WORLDS = 64
INTERVAL = 0.05  # s


def pool(scale: int) -> dict[str, Any]:
    """500 particles of blood times `scale` cubed, in a tray, stirred by a sucker that is off."""
    side, depth = 0.01 * scale, 0.005 * scale
    tray = {"box": {"min": [0, 0, 0], "max": [side, 4 * depth, side]}}
    sucker = {"name": "sucker", "kind": "suction", "flow_rate": "0.5 mL/s"}
    return {
        "spacing": "1 mm",
        "materials": {"blood": {"preset": "blood"}},
        "solids": [{"name": "tray", "hollow": True, "shape": tray}],
        "fluids": [{"material": "blood", "shape": tray, "volume": side * depth * side}],
        "tools": [{**sucker, "activation": 0, "position": [side / 2, depth + 0.002, side / 2]}],
    }


def block(scale: int) -> dict[str, Any]:
    """The same liquid with no surface and no wall: it drifts through a periodic box."""
    box = {"min": [0, 0, 0], "max": [0.01 * scale, 0.005 * scale, 0.01 * scale]}
    return {
        "spacing": "1 mm",
        "gravity": [0, 0, 0],
        "domain": {**box, "periodic": ["x", "y", "z"]},
        "fluids": [{"material": "blood", "shape": {"box": box}, "velocity": [0.02, 0, 0]}],
    }


class Case:
    def __init__(self, worlds: Sequence[cruor.World], step: Callable[[], object]) -> None:
        self.worlds, self.step = worlds, step
        self.rates: list[tuple[float, float]] = []

    def work(self) -> int:
        return sum(world.statistics().particle_steps for world in self.worlds)

    def time(self) -> None:
        work, wall, cpu = self.work(), time.perf_counter(), time.process_time()
        self.step()
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        work = self.work() - work
        self.rates.append((work / wall, work / cpu))


def in_envs(scale: int, count: int, threads: int) -> Case:
    envs = SuctionVectorEnv(count, scene=pool(scale), warm_up=0.1, scatter=0, threads=threads)
    envs.reset(seed=0)
    random = np.random.default_rng(0)

    def stir() -> None:
        speeds = random.uniform(-0.3, 0.3, (count, 4)) * np.array([1, 1, 1, 0])
        envs.step(speeds.astype(np.float32))

    return Case(envs.worlds, stir)


def in_worlds(scale: int, count: int, threads: int) -> Case:
    worlds = [cruor.World(block(scale), threads=1 if count > 1 else threads) for _ in range(count)]
    return Case(worlds, lambda: cruor.advance_all(worlds, INTERVAL, threads=threads))


def time_resets(threads: int) -> None:
    envs = SuctionVectorEnv(WORLDS, scene=pool(1), threads=threads)
    for name, overrides in (("", None), (" with an override", {"materials.blood.density": 1050})):
        start = time.process_time()
        for _ in range(3):
            envs.reset(options={"overrides": overrides})
        cost = (time.process_time() - start) / (3 * WORLDS)
        print(f"one world's reset{name}: {1e3 * cost:.2f} ms of CPU time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--threads", type=int, default=0, help="by default one for each core")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    print(f"{'million particle-steps a second':44}{'one':>7}{'many':>7}{'ratio':>7}")
    for name, make in (("pools, as environments", in_envs), ("periodic blocks", in_worlds)):
        cases = make(4, 1, options.threads), make(1, WORLDS, options.threads)
        for _ in range(options.rounds):
            for case in cases:
                case.time()
        medians = (np.median(case.rates, axis=0) / 1e6 for case in cases)
        for clock, one, many in zip(("wall", "CPU"), *medians, strict=True):
            print(f"{f'{name}, in {clock} time':44}{one:7.2f}{many:7.2f}{many / one:7.0%}")
    time_resets(options.threads)


if __name__ == "__main__":
    main()
