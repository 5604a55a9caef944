"""One simulation, and all that can be done to it and read from it."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Self

from numpy.typing import ArrayLike

from cruor import _core, arrays, records
from cruor._core import InputError
from cruor.arrays import Doubles, points, vector
from cruor.records import Picture, Pose, Wrench
from cruor.scenes import Overrides, SceneLike, edits_of, load, text_of
from cruor.snapshot import Snapshot

Backend = Literal["cpu", "cuda", "plain"]


@dataclass(frozen=True, eq=False)
class Haptics:
    """A channel that carries the force on one solid to a device's loop, and outlives its world."""

    _native: _core.Channel

    def query(
        self,
        position: ArrayLike,
        rotation: ArrayLike = (0, 0, 0, 1),
        velocity: ArrayLike = (0, 0, 0),
        spin: ArrayLike = (0, 0, 0),
    ) -> Wrench:
        """The wrench at the device's newest pose. It does not wait for a step that is under way."""
        pose = vector("position", position), vector("rotation", rotation, 4)
        return Wrench(
            *self._native.query(*pose, vector("velocity", velocity), vector("spin", spin))
        )


class World:
    """A simulation of a scene file, of a dict with the same keys, or from a snapshot.

    `overrides` map paths to values, as `cruor run --set` takes them. `threads=0` means one for each
    core. Bad input raises `InputError` and changes nothing. Threads that share a world take turns.
    """

    def __init__(
        self,
        scene: SceneLike | Snapshot,
        overrides: Overrides | None = None,
        *,
        backend: Backend = "cpu",
        threads: int = 0,
    ) -> None:
        self._threads = threads
        self._native = (
            _core.World(scene._native, edits_of(overrides), backend, threads)
            if isinstance(scene, Snapshot)
            else _core.World(load(scene, overrides), backend, threads)
        )

    @classmethod
    def _of(cls, scene: _core.Scene, backend: Backend, threads: int) -> Self:
        world = cls.__new__(cls)
        world._threads, world._native = threads, _core.World(scene, backend, threads)
        return world

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), backend=self.backend, threads=self._threads), (self.snapshot(),)

    def __repr__(self) -> str:
        return f"<cruor.World at {self.time:g} s, with {self.statistics().particles} particles>"

    @property
    def time(self) -> float:
        return self._native.time()

    @property
    def spacing(self) -> float:
        return self._native.spacing()

    @property
    def backend(self) -> Backend:
        return self._native.backend()

    @property
    def materials(self) -> list[str]:
        return self._native.materials()

    @property
    def solids(self) -> list[str]:
        """The scene's own, and then those of the eye, the tissues and the tools."""
        return self._native.solids()

    def scene(self) -> dict[str, Any]:
        """The scene as it is now, with every default filled in."""
        return dict(json.loads(self._native.scene().json()))

    def advance(self, seconds: float, *, budget: float | None = None) -> bool:
        """Move on by `seconds`, in as many steps as that takes.

        Once `budget` seconds of the clock are spent it starts no more steps, and returns False;
        `time` says how far it got. After Ctrl-C too, the world is whole at an earlier time.
        """
        return self._native.advance(seconds, budget)

    def run(self, until: float | None = None, *, budget: float | None = None) -> bool:
        """Go on to a time, by default the scene's duration, in the very steps of `cruor run`."""
        return self._native.run_to(
            self._native.scene().duration if until is None else until, budget
        )

    def frames(self) -> Iterator[float]:
        """Run to the scene's duration, and yield the time: now, and then at each frame."""
        duration = self._native.scene().duration
        yield self.time
        while self.time < (1 - 1e-12) * duration:
            self._native.advance_frame()
            yield self.time

    def add(self, **part: Any) -> None:
        """Add entries as a scene lists them, as in `add(tools=[{...}])`. Fluids are poured now."""
        self._native.add(text_of(part))

    def remove(self, name: str) -> None:
        """Remove a solid, source, drain, probe, tool, tissue, camera or light."""
        self._native.remove(name)

    def set(self, overrides: Overrides) -> None:
        """Change the scene and go on, as in `set({"solids.liver.contact_angle": "40 deg"})`."""
        self._native.set(edits_of(overrides))

    def add_particles(
        self, material: str, positions: ArrayLike, velocities: ArrayLike | None = None
    ) -> int:
        """Add particles of a material or a preset, and return how many that was."""
        return self._native.add_particles(
            material, points("positions", positions), points("velocities", velocities)
        )

    def remove_liquid(self, shape: Mapping[str, Any] | None = None, material: str = "") -> int:
        """Book the liquid in a shape, or all of it, as drained. Return the count of particles."""
        drain = {"spacing": self.spacing, "drains": [{"name": "shape", "shape": shape}]}
        return self._native.remove_liquid(None if shape is None else load(drain), material)

    def set_activation(self, name: str, value: float) -> None:
        """Scale a tool's or a source's flow or power, from 0 to 1, in place of its keys."""
        self._native.set_activation(name, value)

    def set_flow_rate(self, name: str, value: float) -> None:
        """Of a source or a tool, in m3/s."""
        self._native.set_rate(name, _core.World.Rate.flow_rate, value)

    def set_pressure(self, name: str, value: float) -> None:
        """Of a source, in Pa."""
        self._native.set_rate(name, _core.World.Rate.pressure, value)

    def set_power(self, name: str, value: float) -> None:
        """Of a cautery, in W."""
        self._native.set_rate(name, _core.World.Rate.power, value)

    def set_gravity(self, gravity: ArrayLike) -> None:
        self._native.set_gravity(vector("gravity", gravity))

    def pose(self, name: str) -> Pose:
        return Pose(*self._native.pose(name))

    def move(
        self, name: str, position: ArrayLike, rotation: ArrayLike | None = None, *, seconds: float
    ) -> None:
        """Sweep a solid or a tool to a `Pose` over the coming `seconds`, in place of its keys."""
        turn = None if rotation is None else vector("rotation", rotation, 4)
        self._native.place(name, vector("position", position), turn, seconds)

    def teleport(self, name: str, position: ArrayLike, rotation: ArrayLike | None = None) -> None:
        """Put it there at once, with no speed. Liquid that it lands in is eased out."""
        turn = None if rotation is None else vector("rotation", rotation, 4)
        self._native.place(name, vector("position", position), turn, None)

    def deform(self, name: str, vertices: ArrayLike, *, seconds: float) -> None:
        """Take each vertex of a deformable solid to a new place over the coming `seconds`."""
        self._native.deform(name, points("vertices", vertices), seconds)

    def remesh(
        self, name: str, vertices: ArrayLike, triangles: ArrayLike, rest: ArrayLike | None = None
    ) -> None:
        """Give it new triangles at once. `rest` is where each vertex was as it was defined."""
        self._native.remesh(name, arrays.mesh(vertices, triangles), points("rest", rest))

    def haptics(self, name: str, *, gain: float = 1, force_limit: float = 3) -> Haptics:
        return Haptics(self._native.haptics(name, gain, force_limit))

    def snapshot(self) -> Snapshot:
        return Snapshot(self._native.snapshot())

    def restore(self, snapshot: Snapshot, overrides: Overrides | None = None) -> None:
        if not isinstance(snapshot, Snapshot):
            raise TypeError("restore takes a Snapshot, such as Snapshot.read(file) gives")
        self._native.restore(snapshot._native, edits_of(overrides))

    def particles(self) -> records.Particles:
        return records.Particles(**self._native.particles())

    def device_particles(self) -> records.DeviceParticles:
        """A copy that stays on the GPU if the world is there, for DLPack."""
        return records.DeviceParticles(**self._native.device_particles())

    def surfaces(self) -> dict[str, records.Surface]:
        """By the first material of each, as the scene's `surface` keys shape them."""
        return {name: records.Surface(**mesh) for name, mesh in self._native.surfaces().items()}

    def mesh(self, name: str) -> records.Mesh:
        return records.Mesh(**self._native.mesh(name))

    def nearest(self, name: str, point: ArrayLike) -> tuple[float, Doubles]:
        """The distance from a solid to a point, which is negative inside, and the normal there."""
        return self._native.nearest(name, vector("point", point))

    def stains(self, name: str, *, film: bool = False) -> records.Stains:
        """What lasts, or the wet film on it. Stains are laid from the first call or picture on."""
        return records.Stains(**self._native.stains(name, film))

    def burns(self, name: str) -> records.Burns:
        return records.Burns(**self._native.burns(name))

    def readings(self) -> records.Readings:
        """Volumes, probes, forces, and the measures of an operation or an eye."""
        return records.readings_of(self._native.readings())

    def metrics(self) -> dict[str, float | None]:
        """The readings and the ledger, as a row of the metrics.csv of `cruor run`."""
        columns, cells = csv.reader(io.StringIO(self._native.metrics()))
        values = (float(cell) if cell else None for cell in cells)
        return dict(zip(columns, values, strict=True))

    def ledger(self) -> dict[str, records.LedgerRow]:
        return {name: records.LedgerRow(**row) for name, row in self._native.ledger().items()}

    def statistics(self) -> records.Statistics:
        return records.Statistics(**self._native.statistics())

    def state_hash(self) -> str:
        """Equal for two worlds whose particles have the same bits, as in summary.json."""
        return self._native.state_hash()

    def render(self) -> dict[str, Picture]:
        """A picture from each camera, by its name. If the scene has none, "camera" frames it."""
        return {name: Picture(*layers) for name, layers in self._native.render().items()}


def advance_all(worlds: Iterable[World], seconds: float, *, threads: int = 0) -> None:
    """Advance many worlds side by side in one call. Make each with `threads=1`."""
    natives = [world._native for world in worlds]
    if len(set(natives)) < len(natives):
        raise InputError("worlds: one of them is there twice")
    _core.Crew(threads).advance(natives, seconds)
