"""Runs one case of a sweep in a process of its own, so that its crash harms nothing else."""

import hashlib
import json
import math
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from cruor import _core
from cruor.arrays import Doubles, Indices
from cruor.scenes import to_json
from cruor.table import Row
from cruor.world import Backend, World

Measure = Callable[[World], Mapping[str, Any]]


@dataclass(frozen=True)
class Case:
    """It names no file, so any machine can run it."""

    scene: tuple[
        str, str, dict[str, tuple[Doubles, Indices]]
    ]  # as given, completed, and its meshes
    measure: bytes  # pickled
    backend: Backend
    threads: int
    timeout: float | None

    def digest(self, method: str) -> str:
        """Of all that its results depend on. `method` is what pickle misses of the measure."""
        _, completed, meshes = self.scene
        digest = hashlib.sha256(repr((_core.version, self.backend, method, completed)).encode())
        digest.update(self.measure)
        for vertices, triangles in meshes.values():
            digest.update(vertices.tobytes() + triangles.tobytes())
        return digest.hexdigest()


def failure(error: BaseException) -> Row:
    kind = "" if isinstance(error, _core.InputError) else f"{type(error).__name__}: "
    return {"error": f"{kind}{error}"}


def final_metrics(world: World) -> Row:
    """Run to the end, and give the last row of metrics.csv with the steps and the state's hash."""
    scene = world._native.scene()
    # Forces and pressures are means over the last frame, so readings are taken where that starts.
    if (frames := math.ceil(scene.duration * scene.frame_rate * (1 - 1e-12))) > 1:
        world.run((frames - 1) / scene.frame_rate)
        world.readings()
    world.run()
    return {**world.metrics(), "steps": world.statistics().steps, "state_hash": world.state_hash()}


def results_of(case: Case) -> Row:
    measure: Measure = pickle.loads(case.measure)
    measured = measure(World._of(_core.Scene.unpack(*case.scene), case.backend, case.threads))
    if not isinstance(measured, Mapping) or "error" in measured:
        raise TypeError('measure must return a dict of columns, none of them named "error"')
    return {
        column: None if isinstance(value, float | np.floating) and not np.isfinite(value) else value
        for column, value in measured.items()
    }


def serve() -> None:
    """Read a case from standard input, and write its results to standard output."""
    case = pickle.load(sys.stdin.buffer)

    def end_with_parent() -> None:
        os.read(0, 1)
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    with os.fdopen(os.dup(1), "w", encoding="utf-8") as reply:
        os.dup2(2, 1)  # so that a measure may print
        try:
            reply.write(to_json(results_of(case)))
        except Exception as error:
            reply.write(json.dumps(failure(error)))


def run_case(case: Case, stop: threading.Event | None = None) -> Row:
    """The results of a case, or its error."""
    deadline = time.monotonic() + (math.inf if case.timeout is None else case.timeout)
    with (
        tempfile.TemporaryFile() as reply,
        subprocess.Popen(
            [sys.executable, "-P", "-c", "import cruor.case; cruor.case.serve()"],
            stdin=subprocess.PIPE,
            stdout=reply,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,  # Ctrl-C is the sweep's to hear, and no failure of a case
        ) as process,
    ):
        assert process.stdin is not None
        with suppress(BrokenPipeError):
            process.stdin.write(pickle.dumps(case))
            process.stdin.flush()
        while process.returncode is None:
            if time.monotonic() > deadline or (stop and stop.is_set()):
                process.kill()
                return {"error": f"it did not end within {case.timeout} s"}
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
        with suppress(BrokenPipeError):
            process.stdin.close()
        if (status := process.returncode) < 0:
            return {"error": f"its process died of signal {-status} ({signal.strsignal(-status)})"}
        reply.seek(0)
        with suppress(ValueError):
            return dict(json.load(reply))
        return {"error": f"its process ended with status {status}, and no results"}
