"""Time Cruor beside SPlisHSPlasH's PyPI wheel on two dam breaks. Run it with ./dev peer."""

import argparse
import ctypes
import importlib
import importlib.metadata
import importlib.util
import itertools
import json
import math
import multiprocessing
import os
import re
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

PEER = "pysplishsplash"
CRUOR = Path(os.environ.get("CRUOR", Path(__file__).parents[1] / "build/release/cruor"))

SPACING = 0.05  # m
DENSITY = 1000  # kg/m3
KINEMATIC_VISCOSITY = 0.01  # m2/s
COMPRESSION = 0.001

# The peer's PCISPH needs particle walls and shorter steps.
PEER_SOLVERS: dict[str, dict[str, float]] = {
    "dfsph": {"simulationMethod": 4, "boundaryHandlingMethod": 2, "timeStepSize": 0.005},
    "pcisph": {"simulationMethod": 1, "boundaryHandlingMethod": 0, "timeStepSize": 0.002},
}


@dataclass(frozen=True)
class DamBreak:
    """A block of liquid at one end of a tank that it fills from side to side. Sizes are in m."""

    block: tuple[float, float, float]
    map_resolution: tuple[int, int, int]  # of the peer's volume map

    @property
    def tank(self) -> tuple[float, float, float]:
        return (3 * self.block[0], 1.5 * self.block[1], self.block[2])


CASES = {
    "10k": DamBreak((1, 1.25, 1), (32, 24, 18)),
    "100k": DamBreak((2.5, 2.5, 2), (62, 36, 25)),
}


@dataclass(frozen=True)
class Timing:
    particles: int
    pace: float  # wall seconds per simulated second


def cruor_scene(case: DamBreak, duration: float) -> dict[str, object]:
    tank = [round(math.ceil(side / SPACING) * SPACING, 6) for side in case.tank]
    liquid = {"density": DENSITY, "viscosity": DENSITY * KINEMATIC_VISCOSITY, "surface_tension": 0}
    walls = {"box": {"min": [0, 0, 0], "max": tank}}
    return {
        "spacing": SPACING,
        "duration": duration,
        "solver": {"density_tolerance": COMPRESSION},
        "materials": {"liquid": liquid},
        "solids": [{"name": "tank", "hollow": True, "slip": True, "shape": walls}],
        "fluids": [{"material": "liquid", "shape": {"box": {"min": [0, 0, 0], "max": case.block}}}],
    }


def peer_scene(case: DamBreak, solver: str) -> dict[str, object]:
    # The peer's walls stand off from its liquid, and it leaves a layer out of each block.
    tank = [side + gap * SPACING for side, gap in zip(case.tank, (4, 2.5, 2), strict=True)]
    start = [(SPACING - tank[0]) / 2, 0, (SPACING - tank[2]) / 2]
    end = [low + side + SPACING for low, side in zip(start, case.block, strict=True)]
    return {
        "Configuration": {
            **PEER_SOLVERS[solver],
            "particleRadius": SPACING / 2,
            "gravitation": [0, -9.81, 0],
            "cflMethod": 1,
            "cflFactor": 1,
            "cflMaxTimeStepSize": PEER_SOLVERS[solver]["timeStepSize"],
            solver.upper(): {"maxError": 100 * COMPRESSION},
        },
        "Materials": [
            {
                "id": "Fluid",
                "density0": DENSITY,
                "viscosityMethod": 1,
                "Standard viscosity": {"viscosity": KINEMATIC_VISCOSITY},
            }
        ],
        "RigidBodies": [
            {
                "geometryFile": "unit_box.obj",
                "translation": [0, (tank[1] - SPACING) / 2, 0],
                "scale": tank,
                "isWall": True,
                "mapInvert": True,
                "mapResolution": case.map_resolution,
                "samplingMode": 1,
            }
        ],
        "FluidBlocks": [{"id": "Fluid", "denseMode": 0, "start": start, "end": end}],
    }


def unit_box() -> str:
    corners = [f"v {x} {y} {z}\n" for x, y, z in itertools.product((-0.5, 0.5), repeat=3)]
    sides = [(1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4)]
    return "".join(corners + [f"f {a} {b} {c}\nf {a} {c} {d}\n" for a, b, c, d in sides])


def time_peer(scene: Path, duration: float) -> tuple[Timing, str]:
    """Return the pace of the peer's steps alone, and its number type. Needs a fresh process."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # The wheel crashes on import if its own copy of libGLdispatch is bound before the system's.
    ctypes.CDLL("libGL.so.1")
    peer = importlib.import_module(PEER)
    simulator = peer.Exec.SimulatorBase()
    simulator.init(
        sceneFile=str(scene),
        outputDir=str(scene.parent / "peer"),
        useGui=False,
        useCache=False,
        initialPause=False,
        stopAt=duration,
    )
    simulator.initSimulation()
    # The peer builds its walls inside runSimulation, so the clock starts after the first step.
    ticks: list[tuple[float, float]] = []
    simulator.addTimeStepCB(
        lambda: ticks.append((time.perf_counter(), peer.TimeManager.getCurrent().getTime())),
    )
    simulator.runSimulation()
    liquid = peer.Simulation.getCurrent().getFluidModel(0)
    pace = (ticks[-1][0] - ticks[0][0]) / (ticks[-1][1] - ticks[0][1])
    result = Timing(liquid.numActiveParticles(), pace), str(liquid.getPosition(0).dtype)
    simulator.cleanup()
    return result


def time_cruor(scene: Path, solver: str | None, threads: int) -> tuple[Timing, float]:
    """Return the pace of Cruor's whole process, and its mean compression."""
    out = scene.parent / "cruor"
    command = [f"{CRUOR}", "run", f"{scene}", f"--out={out}", f"--threads={threads}"]
    command += ["--write=none", *([f"--set=solver.pressure={solver}"] if solver else [])]
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    wall = time.perf_counter() - start
    summary = json.loads((out / "summary.json").read_text())
    return Timing(summary["particles"], wall / summary["simulated_s"]), summary["mean_compression"]


def describe_wheel(number_type: str) -> str:
    spec = importlib.util.find_spec(PEER)
    assert spec
    assert spec.origin
    code = subprocess.check_output(["objdump", "-d", "--no-show-raw-insn", spec.origin], text=True)
    avx, fused = (len(re.findall(pattern, code)) for pattern in (r"%ymm.*", r"\tvfn?m(?:add|sub)"))
    text = (
        f"The peer is {PEER} {importlib.metadata.version(PEER)}, computing in {number_type}. "
        f"Its binary has {avx} instructions on 256-bit AVX registers, and {fused} fused ones."
    )
    caveat = "\nIt is built without AVX: a lead over it is not the lead over the peer's AVX2 build."
    return text if avx else text + caveat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--case", choices=CASES, help="by default both")
    parser.add_argument("--pcisph", action="store_true", help="also time PCISPH against PCISPH")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--duration", type=float, default=1, help="simulated seconds")
    options = parser.parse_args()
    if options.duration < 0.01:
        parser.error("--duration must cover two of the peer's steps, 0.01 s")
    os.environ["OMP_NUM_THREADS"] = str(options.threads)

    print(f"Wall seconds per simulated second, on {options.threads} threads.")
    print("The peer is timed by its steps alone, and Cruor as a whole process.\n")
    print("case  peer's solver     peer  Cruor's solver    Cruor   ratio  Cruor's compression")
    pairings = [("dfsph", None), *([("pcisph", "pcisph")] if options.pcisph else [])]
    number_type = ""
    for name, (theirs, ours) in itertools.product(
        [options.case] if options.case else CASES, pairings
    ):
        with tempfile.TemporaryDirectory() as scratch:
            peer_file, cruor_file = Path(scratch, "peer.json"), Path(scratch, "cruor.json")
            Path(scratch, "unit_box.obj").write_text(unit_box())
            peer_file.write_text(json.dumps(peer_scene(CASES[name], theirs)))
            cruor_file.write_text(json.dumps(cruor_scene(CASES[name], options.duration)))
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                peer, number_type = process.submit(time_peer, peer_file, options.duration).result()
            cruor, compression = time_cruor(cruor_file, ours, options.threads)
        if peer.particles != cruor.particles:
            raise SystemExit(f"the peer has {peer.particles} particles, Cruor {cruor.particles}")
        print(
            f"{name:6}{theirs:13}{peer.pace:9.2f}  {ours or 'default':14}{cruor.pace:9.2f}"
            f"{peer.pace / cruor.pace:8.1f}  {compression:.3%}",
            flush=True,
        )
    print(f"\n{describe_wheel(number_type)}")


if __name__ == "__main__":
    main()
